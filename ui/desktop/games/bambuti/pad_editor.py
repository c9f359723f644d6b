"""The pad: one line for each scoring."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from scorekeeper.games.bambuti.drafts import MARKERS, PadDraft
from scorekeeper.games.common_drafts import POINTS
from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.choices import ChoiceRow, Choose, DraftField, key_name
from ui.desktop.kit.theme import font


class SumField(DraftField):
    """Leaves the `keys` to the table."""

    def __init__(self, choose: Choose) -> None:
        super().__init__(choose)
        self.keys: list[str] = []
        self.setFont(font(18, True))
        self.setPlaceholderText(_("9 or 3+5+1"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore() if key_name(event)[-1:] in self.keys else super().keyPressEvent(event)


class PadEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[int] = []
        self.names = [Text(pixels=17, bold=True) for _side in (0, 1)]
        self.fields = [SumField(self.chose.emit) for _side in (0, 1)]
        self.markers = [ChoiceRow(self.chose.emit, even=200) for _side in (0, 1)]
        self.options = [ChoiceRow(self.chose.emit) for _side in (0, 1)]
        sides = zip(self.names, self.fields, self.markers, strict=True)
        lines = ((row((name, 3), (field, 3), (markers, 11), spacing=6), 5) for name, field, markers in sides)
        self.setLayout(column(*lines, (row(self.options[0], None, self.options[1]), 4), spacing=6))

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        assert isinstance(draft, PadDraft)
        self._waiting, options = draft.waiting(now), groups["option"].choices
        for side, (name, field) in enumerate(zip(draft.texts(now), self.fields, strict=True)):
            points = groups[POINTS + name]
            self.names[side].set_text(points.label)
            field.show_group(points)
            field.keys = [one.key for one in options if not one.closed]
            self.markers[side].show_group(groups[MARKERS + name])
            for chip in self.markers[side].chips.values():
                chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.options[side].show_group(ChoiceGroup("option", "", options[side : side + 1]))

    def first_field(self) -> QWidget:
        return self.fields[0]

    def take_key(self, event: QKeyEvent) -> bool:
        if event.text().isdigit():
            field = next((field for field in self.fields if not field.text()), self.fields[-1])
            field.setFocus()
            field.insert(event.text())
            return True
        if self._waiting and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.fields[self._waiting[0]].setFocus()
            return True
        return False
