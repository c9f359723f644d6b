"""A game's rules. Store, season, paper and export know a game through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from msgspec import structs

from scorekeeper.games.base import D, Outcome, R, Row, S
from scorekeeper.games.entries import End, Entry, Manual, StandIn, check_known, check_name
from scorekeeper.games.tournament_rules import TournamentRules
from scorekeeper.games.wording import Part
from scorekeeper.games.words import Words


class Game(ABC, Generic[R, S, D]):
    key: ClassVar[str]
    title: ClassVar[str]
    entry_types: ClassVar[tuple[type[Entry], ...]]
    # Whether the first of a night's players deals first.
    has_dealer: ClassVar[bool] = False
    # Whether a sheet may number its rounds downwards, as by the double that opens each.
    counts_rounds_down: ClassVar[bool] = False
    # The first is the default.
    presets: Mapping[str, R]
    tournament_rules: TournamentRules

    @property
    @abstractmethod
    def words(self) -> Words[R, S, D]:
        """Loaded when they are first needed: a window that opens at a table speaks of one game only."""

    # The rules

    @abstractmethod
    def player_range(self, rules: R) -> tuple[int, int]: ...

    @property
    def most_players(self) -> int:
        """Under any preset."""
        return max(self.player_range(rules)[1] for rules in self.presets.values())

    def check_rules(self, rules: R) -> None:
        """Refuse settings that contradict each other."""

    def lowest_wins(self, rules: R) -> bool:
        return False

    @abstractmethod
    def start(self, rules: R, players: tuple[str, ...]) -> S:
        """Must cope with any number of players: a night copied from paper is not held to `player_range`."""

    @abstractmethod
    def play(self, state: S, entry: Entry) -> Outcome[S, D]:
        """Apply one of `entry_types`. `step` adds the points, counts `played` and warns of `after_end`."""

    def settle(self, state: S) -> S:
        """Work out what follows from a state, `finished` above all."""
        return structs.replace(state, finished=state.ended)

    def step(self, state: S, entry: Entry) -> Row[S, D]:
        outcome: Outcome[S, D]
        if isinstance(entry, Manual):
            for name in entry.points:
                check_known(name, state.totals)
            outcome = Outcome(state, entry.points)
        elif isinstance(entry, End):
            outcome = Outcome(structs.replace(state, ended=True))
        elif isinstance(entry, StandIn):
            outcome = Outcome(_stood_in(state, entry))
        else:
            outcome = self.play(state, entry)
        totals = outcome.state.totals.copy()
        for name, points in outcome.points.items():
            totals[name] += points
        after = self.settle(structs.replace(outcome.state, totals=totals, played=state.played + entry.is_numbered))
        warnings = outcome.warnings
        if state.finished and entry.is_play:
            warnings = (*warnings, "after_end")
        return Row(entry, state, after, outcome.points, outcome.detail, tuple(sorted(warnings)), outcome.winners)

    def took_part(self, row: Row[S, D]) -> Iterable[str]:
        """Who played in a numbered row."""
        return row.points

    def absent(self, rows: Sequence[Row[S, D]], totals: Mapping[str, int]) -> frozenset[str]:
        """In a night that has hands: who took part in none and has no points."""
        missing, hands = {name for name, total in totals.items() if not total}, False
        for row in rows:
            if row.entry.is_numbered:
                hands = True
                missing.difference_update(self.took_part(row))
                if not missing:
                    break
        return frozenset(missing if hands else ())

    @abstractmethod
    def parts(self, rows: Sequence[Row[S, D]]) -> Iterable[tuple[Row[S, D], Sequence[Part]]]:
        """Who took which part in the rows of a night. Summaries keep this, so a change must raise their `COUNTING`."""

    def penalties(self, state: S, offender: str) -> list[dict[str, int]]:
        """Ready-made free lines, the mildest first."""
        return []

    # Corrections

    def pinned(self, row: Row[S, D]) -> Entry:
        """The row's entry with all spelled out that a correction before it must not change."""
        return row.entry

    def as_played(self, old: Row[S, D], state: S) -> tuple[Entry, ...]:
        """The entries, ending in the row's own, that let a play keep its old conditions in a corrected `state`."""
        return (self.pinned(old),)

    def resume_as_played(self, unruled: S, state: S) -> tuple[Entry, ...]:
        """What ends the rulings that `as_played` added. Without them the night would now be `unruled`."""
        return ()

    def with_deal_moved(self, state: S, later: Sequence[tuple[Entry, Row[S, D] | None]]) -> list[Entry]:
        """The entries behind an inserted or deleted hand, each given with its old row; more may be added at the end."""
        return [entry for entry, _old in later]

    # `score --json`

    @abstractmethod
    def row_json(self, row: Row[S, D]) -> dict[str, Any]: ...

    @abstractmethod
    def next_json(self, state: S) -> dict[str, Any]: ...


def _stood_in(state: S, entry: StandIn) -> S:
    check_known(entry.player, state.totals)
    stand_ins = {player: name for player, name in state.stand_ins.items() if player != entry.player}
    if entry.name is not None:
        check_name(entry.name)
        stand_ins[entry.player] = entry.name
    return structs.replace(state, stand_ins=stand_ins)


AnyGame = Game[Any, Any, Any]
