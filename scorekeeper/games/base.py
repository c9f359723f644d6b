"""What a game has to provide. Store, season, paper and export know a game through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, structs

from scorekeeper.games.entries import End, Entry, Manual, StandIn, check_known, check_name
from scorekeeper.games.finding import Finder
from scorekeeper.games.tournament_rules import TournamentRules
from scorekeeper.games.wording import Chapter, DutyRow, HandWords, Line, Part, Setting, SheetForm, Statistics
from scorekeeper.i18n import _
from scorekeeper.tables import Cell
from scorekeeper.text import signed


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    preset: str


# `gc=False`: states and rows form no cycles, so the collector need not track a season's worth of them.
class State(Struct, frozen=True, kw_only=True, gc=False):
    """A night between two entries. Each game adds its own fields; no state's dict is ever changed in place."""

    totals: dict[str, int]
    played: int = 0
    ended: bool = False
    finished: bool = False
    # For a player, who plays his cards just now.
    stand_ins: dict[str, str] = {}

    @property
    def resting(self) -> tuple[str, ...]:
        """Those at the table who have no part in the next play."""
        return ()

    def standing_in(self, among: Container[str]) -> list[str]:
        text = _("{name} for {player}")
        return [text.format(name=name, player=player) for player, name in self.stand_ins.items() if player in among]


R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
D = TypeVar("D")


class Outcome(Struct, Generic[S, D], frozen=True, gc=False):
    """What a game makes of one of its own entries. `detail` is the arithmetic, as data."""

    state: S
    points: dict[str, int] = {}
    detail: D | None = None
    warnings: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


class Row(Struct, Generic[S, D], frozen=True, gc=False):
    entry: Entry
    before: S
    after: S
    points: dict[str, int]
    detail: D | None
    warnings: tuple[str, ...]
    winners: tuple[str, ...]

    @property
    def number(self) -> int | None:
        return self.after.played if self.entry.is_numbered else None


def on_demand(package: str, path: str, *, takes_game: bool = False) -> Callable[..., Any]:
    """A game's method that is `"module.function"` of its package, loaded at first use to keep the start quick."""
    module, name = path.split(".")

    def method(game: object, *args: object) -> Any:
        function = getattr(import_module(f"{package}.{module}"), name)
        return function(game, *args) if takes_game else function(*args)

    return method


class Game(ABC, Generic[R, S, D]):
    key: ClassVar[str]
    title: ClassVar[str]
    entry_types: ClassVar[tuple[type[Entry], ...]]
    # Whether the first of a night's players deals first.
    has_dealer: ClassVar[bool] = False
    has_finder: ClassVar[bool] = False
    # The first is the default.
    presets: Mapping[str, R]
    tournament_rules: TournamentRules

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

    # Words. The methods that a game overrides get its own entries only.

    def line(self, row: Row[S, D]) -> Line:
        if isinstance(row.entry, Manual):
            return Line(row.entry.note or _("Points"))
        if isinstance(row.entry, End):
            return Line(row.entry.note or _("Night ended"))
        if isinstance(row.entry, StandIn):
            return Line(self.verdict(row))
        return self.own_line(row)

    def sheet_form(self, rules: R) -> SheetForm:
        return SheetForm()

    def sheet_line(self, row: Row[S, D]) -> Line:
        """The line with the columns of `sheet_form` filled in."""
        return self.line(row)

    def duty_grid(self, rows: Sequence[Row[S, D]], state: S) -> list[DutyRow]:
        return []

    def verdict(self, row: Row[S, D]) -> str:
        if isinstance(row.entry, Manual):
            return ", ".join(f"{name} {signed(points)}" for name, points in row.points.items()) or _("No points")
        if isinstance(row.entry, End):
            return _("The night ends here")
        if isinstance(row.entry, StandIn):
            text = _("{name} stands in for {player}") if row.entry.name else _("{player} plays again")
            return text.format(name=row.entry.name, player=row.entry.player)
        return self.own_verdict(row)

    def arithmetic(self, row: Row[S, D]) -> list[str]:
        if isinstance(row.entry, Manual):
            return [_("The points are added as they stand.")]
        if isinstance(row.entry, End):
            return self.still_open(row.before)
        if isinstance(row.entry, StandIn):
            return (
                [_("Everything still counts for {player}.").format(player=row.entry.player)] if row.entry.name else []
            )
        return self.own_arithmetic(row)

    def explanation(self, row: Row[S, D]) -> str:
        sentences = [self.verdict(row), *self.arithmetic(row)]
        return " ".join(text if text.endswith((".", "!")) else text + "." for text in sentences)

    def warning_texts(self, row: Row[S, D]) -> list[str]:
        return [
            _("The night was already over.") if code == "after_end" else self.own_warning(row, code)
            for code in row.warnings
        ]

    def row_name(self, row: Row[S, D]) -> str:
        """'Hand 7', as undo and corrections call a row."""
        return self.line(row).caption if row.number is None else self.play_name(row.number)

    @abstractmethod
    def play_name(self, number: int) -> str: ...

    @abstractmethod
    def own_line(self, row: Row[S, D]) -> Line: ...

    @abstractmethod
    def own_verdict(self, row: Row[S, D]) -> str:
        """Who gets what, in one short sentence without a full stop."""

    @abstractmethod
    def own_arithmetic(self, row: Row[S, D]) -> list[str]:
        """The sum first, then whatever else explains it."""

    def own_warning(self, row: Row[S, D], code: str) -> str:
        return code

    def effects(self, row: Row[S, D]) -> list[str]:
        """What the row does beyond the points, such as 'Topf 16 → 4'."""
        return []

    def columns(self, row: Row[S, D]) -> dict[str, Cell]:
        """The game's own columns of the workbook's tab of entries, by header."""
        return {}

    @abstractmethod
    def headline(self, state: S) -> str:
        """What the table does now."""

    def status(self, state: S) -> dict[str, str]:
        """What a correction can change apart from the totals, by label."""
        return {}

    def open_duties(self, state: S) -> list[str]:
        return []

    def still_open(self, state: S) -> list[str]:
        """The open duties as one sentence, or nothing."""
        duties = self.open_duties(state)
        return [_("Still open: {duties}").format(duties="; ".join(duties))] if duties else []

    @abstractmethod
    def preset_name(self, preset: str) -> str: ...

    def rules_name(self, rules: Rules) -> str:
        name = self.preset_name(rules.preset)
        return name if rules == self.presets[rules.preset] else _("{preset}, adapted").format(preset=name)

    def settings(self) -> list[Setting]:
        return []

    def idle_settings(self, rules: R) -> set[str]:
        """The settings that have no effect under the others."""
        return set()

    def finder(self) -> Finder[R]:
        """The first step of the rule finder, in a game that `has_finder`."""
        raise NotImplementedError

    def sample(self, rules: R) -> list[str]:
        """Sentences about a sample hand that show what the settings do."""
        return []

    @abstractmethod
    def rules_page(self, rules: R) -> list[Chapter]: ...

    @abstractmethod
    def rules_summary(self, rules: R) -> str:
        """The rules in force, in a line or two."""

    @abstractmethod
    def statistics(self, nights: Iterable[Sequence[Row[S, D]]]) -> Statistics:
        """The game's own figures over the rows of many nights, oldest first. They come one by one, and only once."""

    @abstractmethod
    def parts(self, rows: Sequence[Row[S, D]]) -> Iterable[tuple[Row[S, D], Sequence[Part]]]:
        """Who took which part in the rows of a night. Summaries keep this, so a change must raise their `COUNTING`."""

    @abstractmethod
    def hand_words(self, roles: Iterable[str]) -> HandWords:
        """With a label for each of `roles`."""


def _stood_in(state: S, entry: StandIn) -> S:
    check_known(entry.player, state.totals)
    stand_ins = {player: name for player, name in state.stand_ins.items() if player != entry.player}
    if entry.name is not None:
        check_name(entry.name)
        stand_ins[entry.player] = entry.name
    return structs.replace(state, stand_ins=stand_ins)


AnyGame = Game[Any, Any, Any]
AnyRow = Row[Any, Any]
