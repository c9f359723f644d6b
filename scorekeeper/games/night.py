"""A night, and the one fold that turns it into a score."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct, structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES, game_named
from scorekeeper.games.base import AnyRow, Rules
from scorekeeper.games.entries import End, Entry, Manual, check_name
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _

Number = TypeVar("Number", int, float)


class Night(Struct, frozen=True, kw_only=True):
    game: str
    players: tuple[str, ...]
    rules: Rules
    entries: tuple[Entry, ...] = ()
    date: datetime.date | None = None
    title: str = ""

    @property
    def from_paper(self) -> bool:
        """Points alone, and over. Any number of people may stand on such a sheet."""
        entries = self.entries
        return len(entries) > 1 and isinstance(entries[-1], End) and all(isinstance(e, Manual) for e in entries[:-1])

    def renamed(self, names: Mapping[str, str]) -> "Night":
        return structs.replace(
            self,
            players=tuple(names.get(name, name) for name in self.players),
            entries=tuple(entry.renamed(names) for entry in self.entries),
        )


class PointsLine(Struct, frozen=True, gc=False):
    note: str
    points: dict[str, int]


class Result(Protocol):
    """What a night's `Score` and a tournament's `Standings` both tell."""

    @property
    def head(self) -> Night:
        """Game, rules, players, date and title, as they are shown."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def lowest_wins(self) -> bool: ...

    @property
    def finished(self) -> bool: ...

    @property
    def made(self) -> dict[str, int]:
        """Each player's points at the table, or tables."""

    @property
    def ranks(self) -> dict[str, int]: ...

    @property
    def best_first(self) -> list[str]: ...

    @property
    def lines(self) -> Sequence[PointsLine]:
        """A line for each of a night's entries, or of a tournament's rounds."""

    @property
    def sittings(self) -> Sequence[tuple[AnyRow, ...]]:
        """A night's rows, or those of each table at which something was written."""


class Score(Struct, frozen=True):
    """A night that has been counted to its end, so it holds nothing impossible."""

    night: Night
    rows: tuple[AnyRow, ...]
    state: Any

    @property
    def game(self) -> AnyGame:
        return GAMES[self.night.game]

    @property
    def totals(self) -> dict[str, int]:
        totals: dict[str, int] = self.state.totals
        return totals

    @property
    def head(self) -> Night:
        return self.night

    @property
    def made(self) -> dict[str, int]:
        return self.totals

    @property
    def lines(self) -> list[PointsLine]:
        return [PointsLine(row.entry.note, row.points) for row in self.rows]

    @property
    def sittings(self) -> list[tuple[AnyRow, ...]]:
        return [self.rows]

    @property
    def finished(self) -> bool:
        return bool(self.state.finished)

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.night.rules)

    @property
    def ranks(self) -> dict[str, int]:
        return ranks(self.totals, self.lowest_wins)

    @property
    def absent(self) -> frozenset[str]:
        return self.game.absent(self.rows, self.totals)

    @property
    def places(self) -> dict[str, int]:
        """The ranks among those who attended."""
        absent = self.absent
        return ranks({name: total for name, total in self.totals.items() if name not in absent}, self.lowest_wins)

    @property
    def best_first(self) -> list[str]:
        """Equal totals stay in seat order, and the absent come last."""
        places = self.places
        return sorted(self.totals, key=lambda name: places.get(name, len(places) + 1))

    @property
    def leaders(self) -> list[str]:
        return [name for name, place in self.places.items() if place == 1]

    @property
    def winners(self) -> list[str]:
        """All who share the first place, as partners do. If that is everyone, it is a draw."""
        leaders = self.leaders
        return [] if len(leaders) == len(self.places) > 1 else leaders

    def state_before(self, index: int) -> Any:
        return self.rows[index].before if index < len(self.rows) else self.state

    def course(self) -> dict[str, list[int | None]]:
        """Each player's total at the start and after every row with points; None before he joined."""
        steps = [self.state_before(0).totals, *[row.after.totals for row in self.rows if row.points]]
        return {name: [totals.get(name) for totals in steps] for name in self.totals}

    def with_entry(self, entry: Entry) -> "Score":
        night = structs.replace(self.night, entries=(*self.night.entries, entry))
        _check_night(night, self.game)
        row = self.game.step(self.state, entry)
        return Score(night, (*self.rows, row), row.after)


def rounded(whole: int, count: int) -> int:
    """Their quotient, with halves away from 0."""
    size = (2 * abs(whole) + count) // (2 * count)
    return size if whole > 0 else -size


def ranks(totals: Mapping[str, Number], lowest_wins: bool) -> dict[str, int]:
    """Two who tie for first are both 1, and the next is 3."""
    order = sorted(totals.values(), reverse=not lowest_wins)
    return {name: order.index(total) + 1 for name, total in totals.items()}


def score(night: Night) -> Score:
    game = game_named(night.game)
    _check_night(night, game)
    state = game.settle(game.start(night.rules, night.players))
    rows: list[AnyRow] = []
    try:
        for entry in night.entries:
            rows.append(game.step(state, entry))
            state = rows[-1].after
    except Refused as refusal:
        refusal.entry = len(rows) + 1
        raise
    return Score(night, tuple(rows), state)


def _check_night(night: Night, game: AnyGame) -> None:
    if len(night.entries) > limits.ENTRIES:
        raise Refused(_("A night holds at most {limit} entries.").format(limit=limits.ENTRIES))
    if len(night.title) > limits.TITLE_LETTERS:
        raise Refused(_("The title is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS))
    game.check_rules(night.rules)
    low, high = (1, limits.PLAYERS) if night.from_paper else game.player_range(night.rules)
    if not low <= len(night.players) <= high:
        text = _("{game} needs {low} players here, not {count}.")
        if low != high:
            text = _("{game} needs {low} to {high} players here, not {count}.")
        raise Refused(text.format(game=game.title, low=low, high=high, count=len(night.players)))
    for name in night.players:
        check_name(name)
        if night.players.count(name) > 1:
            raise Refused(_("The name “{name}” is there twice.").format(name=name))
