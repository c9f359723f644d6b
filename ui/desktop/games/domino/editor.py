"""What both Domino editors share: chips for a draft's choices, the field for pips and tiles, and the focus."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QSizePolicy

from scorekeeper.games.domino.typed import Sum
from scorekeeper.games.draft import PLAYER, Choice, ChoiceGroup, Draft, DraftContext
from ui.desktop.games.contract import Editor
from ui.desktop.games.domino.tiles import TileRow
from ui.desktop.kit.basics import clear, column, holder
from ui.desktop.kit.chip import Chip, Tone
from ui.desktop.kit.choices import Choose
from ui.desktop.kit.painting import Painter
from ui.desktop.kit.theme import colours, font, scale


class Pick(Chip):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A button would take Down for Tab."""
        event.ignore() if event.key() == Qt.Key.Key_Down else super().keyPressEvent(event)


class MouseChip(Chip):
    """For the mouse alone, since the keyboard types into the field."""

    def sizeHint(self) -> QSize:
        return QSize(36, 26)


class PipsField(QLineEdit):
    """Letters in `commands` stay the table's keys. `total` shows what the text adds up to."""

    entered = Signal()

    def __init__(self, group: str, choose: Choose, total: TileRow) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, maxLength=2_000)
        self.total, self.commands, self._edge = total, b"", ""
        self.setStyleSheet("padding: 2px")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.textEdited.connect(partial(choose, group))

    def show_text(self, text: str, added: Sum, current: bool = False, hint: str = "") -> None:
        if text != self.text():
            self.setText(text)
        if (edge := "red" if added.wrong else "accent" if current else "") != self._edge:
            self._edge = edge
            self.update()
        if text.strip():
            pips = "?" if added.pips is None else added.pips
            self.total.show_terms(added.drawn, f"= {pips}", "red" if added.wrong else "ink")
        else:
            self.total.show_terms((), hint if current else "", "muted")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._edge:
            with Painter(self) as painter:
                painter.box(QRectF(self.rect()), None, getattr(colours(), self._edge), 8, 2.5)

    def sizeHint(self) -> QSize:
        return QSize(80, round(34 * scale(self)))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 26)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFont(font(round(16 * scale(self)), True))
        super().resizeEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Qt hands the focus round while a draft is drawn. Only where it stays has someone chosen.
        QTimer.singleShot(0, self, lambda: self.entered.emit() if self.hasFocus() else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in list(self.commands) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)


class PipsEditor(Editor):
    """It is built anew for other players or another set."""

    now: DraftContext
    draft: Any = None

    def __init__(self) -> None:
        super().__init__()
        self.chips: dict[tuple[str, str], Chip] = {}
        self._shape: object = None
        self._box = column()
        self.setLayout(self._box)

    def build(self, groups: Mapping[str, ChoiceGroup]) -> QLayout:
        raise NotImplementedError

    def draw(self, groups: Mapping[str, ChoiceGroup]) -> None:
        raise NotImplementedError

    def caption(self, group: str, choice: Choice) -> tuple[str, str]:
        """The text and the key on a chip."""
        return choice.label, choice.key

    def chip(self, group: str, value: str, tone: Tone = "plain", pixels: int = 14, kind: type[Chip] = Pick) -> Chip:
        chip = self.chips[group, value] = kind("", partial(self.chose.emit, group, value), tone=tone, pixels=pixels)
        chip.setFocusPolicy(Qt.FocusPolicy.NoFocus if isinstance(chip, MouseChip) else Qt.FocusPolicy.TabFocus)
        return chip

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        moved = self.draft != replace(draft, note="")
        self.now, self.draft = now, replace(draft, note="")
        if (shape := (now.present, now.state.rules.set)) != self._shape:
            self._shape, self.chips = shape, {}
            clear(self._box)
            self._box.addWidget(built := holder(self.build(groups)))
            built.show()
        offered = {(group.id, choice.value): choice for group in groups.values() for choice in group.choices}
        for place, chip in self.chips.items():
            chip.set(visible=place in offered)
            if choice := offered.get(place):
                text, key = self.caption(place[0], choice)
                chip.set(text=text, key=key, chosen=choice.picked)
                chip.setAccessibleName(choice.spoken or choice.label)
        self.draw(groups)
        field, typing = self.first_field(), isinstance(self.window().focusWidget(), QLineEdit)
        if field and self.isVisible() and (moved or not typing):
            field.setFocus()

    def take_key(self, event: QKeyEvent) -> bool:
        """Up and Down move between the fields and the players."""
        focus = self.window().focusWidget()
        players = [chip for (group, _value), chip in self.chips.items() if group in (PLAYER, "blocked")]
        if event.key() == Qt.Key.Key_Up and isinstance(focus, PipsField):
            next((chip for chip in players if chip.chosen), players[0]).setFocus()
        elif event.key() == Qt.Key.Key_Down and isinstance(focus, Pick):
            (self.first_field() or self.findChildren(PipsField)[0]).setFocus()
        else:
            return False
        return True
