"""Editors for the entries that every game has: a free line, and the end."""

from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.games.base import AnyGame, Penalty
from scorekeeper.games.entries import End, Entry, Manual
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.kit.basics import Text, clear, column, holder, label, scrolling
from ui.desktop.kit.choices import Choices


class ManualEditor(Editor):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self.fields: dict[str, QSpinBox] = {}
        self._written: set[str] = set()
        self._penalties: list[Penalty] = []

    def build(self) -> None:
        self.offender, self.size_of_penalty = Choices(keys=True), Choices()
        self.offender.changed.connect(self._fill_penalty)
        self.size_of_penalty.changed.connect(self._fill_penalty)
        self._penalty = holder(column(label(_("Penalty for"), "muted"), self.offender, self.size_of_penalty, spacing=6))
        self._grid = QGridLayout()
        self.setLayout(column(self._penalty, (scrolling(holder(column(self._grid, None))), 1)))

    def title(self) -> str:
        return _("Penalty or free line")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Manual)

    def load(self, state: Any, entry: Entry | None) -> None:
        points = entry.points if isinstance(entry, Manual) else {}
        self._written = set(points)
        self._penalties = self._game.penalties(state)
        self._penalty.setVisible(bool(self._penalties))
        if self._penalties:
            self.offender.offer(list(self._penalties[0].points))
            sizes = {str(at): penalty.label for at, penalty in enumerate(self._penalties)}
            self.size_of_penalty.offer(sizes, ["0"])
        clear(self._grid)
        self.fields = {}
        for at, name in enumerate(state.totals):
            field = self.fields[name] = QSpinBox(minimum=-limits.POINTS, maximum=limits.POINTS)
            field.setValue(points.get(name, 0))
            field.setAccessibleName(name)
            field.valueChanged.connect(lambda _value: self.changed.emit())
            self._grid.addLayout(column(Text(name, bold=True), field, spacing=2), at // 4, at % 4)

    def _fill_penalty(self) -> None:
        if self.offender.value and self.size_of_penalty.value:
            points = self._penalties[int(self.size_of_penalty.value)].points[self.offender.value]
            for name, field in self.fields.items():
                field.setValue(points.get(name, 0))

    def entry(self) -> Entry:
        points = {name: field.value() for name, field in self.fields.items() if field.value() or name in self._written}
        if not points:
            raise Incomplete(_("Who gets how many points?"))
        fined = self.offender.value if self._penalties else None
        return Manual(points=points, note=_("Penalty: {name}").format(name=fined) if fined else "")

    def take_key(self, event: QKeyEvent) -> bool:
        return self.offender.take_key(event)

    def first_field(self) -> QWidget | None:
        return None if self._penalties else next(iter(self.fields.values()))


class EndEditor(Editor):
    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game

    def build(self) -> None:
        self._duties = label(role="warning")
        text = _("The night ends with the points as they stand. Whatever is still owed is listed on the sheet.")
        self.setLayout(
            column(
                label(text), label(_("To go on another day, choose “Adjourn” instead."), "muted"), self._duties, None
            )
        )

    def title(self) -> str:
        return _("End the night")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, End)

    def offered(self, state: Any) -> bool:
        return not state.finished

    def load(self, state: Any, entry: Entry | None) -> None:
        self._duties.setText("\n".join(self._game.open_duties(state)))

    def entry(self) -> Entry:
        return End()
