"""How a game tells of its rows, its state and its rules. It decides nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic

from scorekeeper.games.base import D, R, Row, Rules, S
from scorekeeper.games.entries import End, Manual, StandIn
from scorekeeper.games.finding import Finder
from scorekeeper.games.wording import Chapter, DutyRow, HandWords, Setting, SheetForm, SheetLine, Statistics
from scorekeeper.i18n import _
from scorekeeper.tables import Cell
from scorekeeper.text import signed


class Words(ABC, Generic[R, S, D]):
    """The methods called `own_…` get the game's own entries only."""

    has_finder: ClassVar[bool] = False
    presets: Mapping[str, R]

    # Rows

    def line(self, row: Row[S, D]) -> SheetLine:
        if isinstance(row.entry, Manual):
            return SheetLine(row.entry.note or _("Points"))
        if isinstance(row.entry, End):
            return SheetLine(row.entry.note or _("Night ended"))
        if isinstance(row.entry, StandIn):
            return SheetLine(self.verdict(row))
        return self.own_line(row)

    def sheet_form(self, rules: R) -> SheetForm:
        return SheetForm()

    def sheet_line(self, row: Row[S, D]) -> SheetLine:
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

    def explanation(self, row: Row[S, D], sum_label: str = "") -> str:
        """`sum_label` stands before a sum that would run into the verdict's figure, as in 'wins 3. 1 won'."""
        sentences = [self.verdict(row), *self.arithmetic(row)]
        if sum_label and len(sentences) > 1 and sentences[1].lstrip("(−")[:1].isdigit():
            sentences[1] = f"{sum_label}: {sentences[1]}"
        return " ".join(text if text.endswith((".", "!")) else text + "." for text in sentences)

    def warning_texts(self, row: Row[S, D]) -> list[str]:
        return [
            _("The night was already over.") if code == "after_end" else self.own_warning(row, code)
            for code in row.warnings
        ]

    def row_name(self, row: Row[S, D]) -> str:
        """'Hand 7', as undo and corrections call a row."""
        return self.line(row).caption if row.number is None else self.play_name(row.number)

    def sentence(self, row: Row[S, D]) -> str:
        """'Hand 7: Anna wins 3', as a notice tells of a row."""
        return ": ".join(dict.fromkeys([self.row_name(row), self.verdict(row)]))

    @abstractmethod
    def play_name(self, number: int) -> str: ...

    @abstractmethod
    def own_line(self, row: Row[S, D]) -> SheetLine: ...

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

    # The state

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

    # The rules

    @abstractmethod
    def preset_name(self, preset: str) -> str: ...

    def rules_name(self, rules: Rules) -> str:
        return self.preset_name(rules.preset) if rules == self.presets[rules.preset] else _("Own rules")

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
    def rules_summary(self, rules: R, name: str = "") -> str:
        """The rules in force, in a line or two. Where it would say "Own rules", it has the group's `name` for them."""

    # Many nights

    @abstractmethod
    def statistics(self, nights: Iterable[Sequence[Row[S, D]]]) -> Statistics:
        """The game's own figures over the rows of many nights, oldest first. They come one by one, and only once."""

    @abstractmethod
    def hand_words(self, roles: Iterable[str]) -> HandWords:
        """With a label for each of `roles`."""
