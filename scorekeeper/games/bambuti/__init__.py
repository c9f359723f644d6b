"""Bambuti."""

from typing import Any

from msgspec import structs

from scorekeeper.games.bambuti import describing, plays
from scorekeeper.games.bambuti.entries import Layout, Pass, Play
from scorekeeper.games.bambuti.plays import BambutiOutcome, BambutiRow, Move
from scorekeeper.games.bambuti.state import SCORING_CARDS, BambutiState
from scorekeeper.games.bambuti.tournament_rules import BambutiTournamentRules
from scorekeeper.games.base import Game, Rules, on_demand
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _


class Bambuti(Game[Rules, BambutiState, Move]):
    key = "bambuti"
    title = "Bambuti"
    entry_types = (Layout, Play, Pass)
    presets = {"standard": Rules(preset="standard")}
    tournament_rules = BambutiTournamentRules()

    own_line = staticmethod(describing.line)
    own_verdict = staticmethod(describing.verdict)
    own_arithmetic = staticmethod(describing.arithmetic)
    own_warning = staticmethod(describing.warning)
    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(describing.headline)
    status = staticmethod(describing.status)

    rules_page = on_demand(__name__, "rules_page.chapters")
    statistics = on_demand(__name__, "statistics.statistics")
    parts = on_demand(__name__, "parts.parts")
    hand_words = on_demand(__name__, "parts.hand_words")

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

    def play_name(self, number: int) -> str:
        return _("Play {number}").format(number=number)

    def open_duties(self, state: BambutiState) -> list[str]:
        return [describing.plays_left(state)] if state.rows and state.plays_left else []

    def preset_name(self, preset: str) -> str:
        return _("Standard rules")

    def rules_summary(self, rules: Rules) -> str:
        return _("32 plays, two Wertungskarten each. Symmetry, a Wertungskarte and the last play score for both.")
