"""The end of a round: who went out, what the others still hold, the set to tap and a number pad."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from scorekeeper.games.domino import tiles, typed
from scorekeeper.games.domino.drafts import LEFT, RoundDraft
from scorekeeper.games.draft import PLAYER, ChoiceGroup
from scorekeeper.i18n import _
from ui.desktop.games.domino.editor import MouseChip, PipsEditor, PipsField
from ui.desktop.games.domino.tiles import TileButton, TileRow
from ui.desktop.kit.basics import Text, column, row


class RoundEditor(PipsEditor):
    draft: RoundDraft

    def build(self, groups: Mapping[str, ChoiceGroup]) -> QLayout:
        names = list(self.now.state.present)
        self.fields = {name: PipsField(LEFT + name, self.chose.emit, TileRow(24, 15)) for name in names}
        for name, field in self.fields.items():
            field.setAccessibleName(_("Left over: {name}").format(name=name))
            field.entered.connect(partial(self._entered, name))
        outs = [*(self.chip(PLAYER, name) for name in names), self.chip("blocked", "blocked", "red")]
        lines: list[list[QWidget]] = [
            [Text(groups[PLAYER].label, 13, "muted"), *outs],
            [Text(groups["hand"].label, 13, "muted"), *self.fields.values(), self.chip("fives", "fives", "gold")],
            [Text(), *(field.total for field in self.fields.values())],
        ]
        seats, pad = QGridLayout(), QGridLayout()
        seats.setSpacing(5)
        pad.setSpacing(4)
        for line, widgets in enumerate(lines):
            seats.setRowStretch(line, (3, 3, 2)[line])
            for at, widget in enumerate(widgets):
                seats.addWidget(widget, line, at)
                seats.setColumnStretch(at, 0 < at <= len(names))
        for at, sign in enumerate(choice.value for choice in groups["pad"].choices):
            chip = self.chip("pad", sign, "plain" if sign.isdigit() else "green", 15, MouseChip)
            pad.addWidget(chip, at // 4, at % 4, 1, 4 if at == 12 else 1)
        return column((seats, 7), (row((self._rack(groups), 4), (pad, 1), spacing=14), 12), spacing=4)

    def _rack(self, groups: Mapping[str, ChoiceGroup]) -> QLayout:
        suit, tile = partial(self.chose.emit, "suit"), partial(self.chose.emit, "tile")
        self.suits = [TileButton(int(choice.value), suit, numbered=True) for choice in groups["suit"].choices]
        large = bool(self.suits)
        self.tiles = [TileButton((0, 0), tile, upright=large, numbered=large) for _choice in groups["tile"].choices]
        lines = [self.suits, self.tiles] if large else [self.tiles[at : at + 7] for at in range(0, 28, 7)]
        rows = [row(*((button, 1) for button in line), spacing=0) for line in lines]
        return column((rows[0], 5 if large else 9), *((line, 9) for line in rows[1:]), spacing=0)

    def draw(self, groups: Mapping[str, ChoiceGroup]) -> None:
        names, texts, holders = list(self.fields), self.draft.texts(self.now), self.draft.holders(self.now)
        keys = self.now.seat_keys()
        for button, choice in zip(self.suits, groups["suit"].choices, strict=True):
            button.show_term(button.term, chosen=choice.picked)
        for button, choice in zip(self.tiles, groups["tile"].choices, strict=True):
            [tile] = typed.tiles_in(choice.value)
            held_by = holders[tiles.upright(tile)] if choice.picked else ""
            button.show_term(tile, holder=keys.get(held_by), name=held_by)
        hint = _("tap tiles, or type 3+6+2") if len(names) <= 4 else _("tap or type")
        for name, field in self.fields.items():
            text = texts.get(name, "")
            field.commands = b"FR" if "fives" in groups else b""
            field.setEnabled(name in texts)
            field.setPlaceholderText("?" if name in texts else _("Domino!") if len(names) <= 5 else "–")
            field.show_text(text, typed.leftover_sum(text, self.now.state.rules), name == self.draft.current, hint)

    def _entered(self, name: str) -> None:
        if name != self.draft.current:
            self.chose.emit("hand", name)

    def first_field(self) -> PipsField | None:
        return self.fields.get(self.draft.current or "")

    def take_key(self, event: QKeyEvent) -> bool:
        enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if enter and isinstance(self.window().focusWidget(), PipsField) and (name := self.draft.wanting(self.now)):
            self.chose.emit("hand", name)
            return True
        return super().take_key(event)
