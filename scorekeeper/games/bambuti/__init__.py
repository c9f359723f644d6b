"""Bambuti."""

from functools import cached_property
from typing import Any

from msgspec import structs

from scorekeeper.games.bambuti import parts, plays
from scorekeeper.games.bambuti.entries import Layout, Pass, Play
from scorekeeper.games.bambuti.plays import BambutiOutcome, BambutiRow, Move
from scorekeeper.games.bambuti.state import PRESETS, SCORING_CARDS, BambutiState
from scorekeeper.games.bambuti.tournament_rules import BambutiTournamentRules
from scorekeeper.games.base import Rules
from scorekeeper.games.entries import Entry
from scorekeeper.games.game import Game
from scorekeeper.games.words import Words


class Bambuti(Game[Rules, BambutiState, Move]):
    key = "bambuti"
    title = "Bambuti"
    entry_types = (Layout, Play, Pass)
    presets = PRESETS
    tournament_rules = BambutiTournamentRules()

    parts = staticmethod(parts.parts)

    @cached_property
    def words(self) -> Words[Rules, BambutiState, Move]:
        from scorekeeper.games.bambuti.words import BambutiWords

        return BambutiWords()

    def player_range(self, rules: Rules) -> tuple[int, int]:
        return 2, 2

    def start(self, rules: Rules, players: tuple[str, ...]) -> BambutiState:
        cards = dict.fromkeys(players, SCORING_CARDS)
        return BambutiState(totals=dict.fromkeys(players, 0), players=players, scoring_cards=cards)

    def settle(self, state: BambutiState) -> BambutiState:
        return structs.replace(state, finished=state.ended or not state.plays_left)

    def play(self, state: BambutiState, entry: Entry) -> BambutiOutcome:
        if isinstance(entry, Layout):
            return plays.lay_out(state, entry)
        if isinstance(entry, Pass):
            return plays.pass_turn(state, entry)
        assert isinstance(entry, Play)
        return plays.play_mask(state, entry)

    def took_part(self, row: BambutiRow) -> tuple[str, ...]:
        return row.before.players

    def row_json(self, row: BambutiRow) -> dict[str, Any]:
        return {"markers": row.after.markers, "scorings": row.detail.scorings} if row.detail else {}

    def next_json(self, state: BambutiState) -> dict[str, Any]:
        return {"player": state.turn, "cards_left": state.plays_left, "scoring_cards": state.scoring_cards}
