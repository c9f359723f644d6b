"""Muggins / All Fives: a score in one tap, a calculator for the open ends, and the steal."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLayout

from scorekeeper.games.domino import typed
from scorekeeper.games.domino.drafts import AMOUNT, ERASE, FivesDraft
from scorekeeper.games.draft import PLAYER, Choice, ChoiceGroup
from scorekeeper.i18n import _
from ui.desktop.games.domino.editor import MouseChip, PipsEditor, PipsField
from ui.desktop.games.domino.tiles import TileButton, TileRow
from ui.desktop.kit.basics import Text, column, row


class _Amount(MouseChip):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A tap books at once, so the second half of a double click must not book again."""


class FivesEditor(PipsEditor):
    draft: FivesDraft

    @property
    def _crowded(self) -> bool:
        """Then each player's row has his Muggins, since the names would not fit side by side."""
        return len(self.now.state.present) > 4

    def caption(self, group: str, choice: Choice) -> tuple[str, str]:
        if self._crowded:
            return _("Muggins!") if group == "thief" else choice.label, ""
        return super().caption(group, choice)

    def build(self, groups: Mapping[str, ChoiceGroup]) -> QLayout:
        names, highest = list(self.now.state.present), self.now.state.rules.set
        self._advice = Text("", 13, "muted")
        scores = column(self._advice, spacing=4)
        thieves = {name: self.chip("thief", name, "gold") for name in names}
        for name in names:
            amounts = [
                self.chip(AMOUNT + name, one.value, "green", 17, _Amount) for one in groups[AMOUNT + name].choices
            ]
            line = row((self.chip(PLAYER, name), 6), *((chip, 2) for chip in amounts), spacing=4)
            if self._crowded:
                line.addWidget(thieves[name], 4)
            scores.addLayout(line, 1)

        end, double = partial(self.chose.emit, "end"), partial(self.chose.emit, "double")
        self.halves = [TileButton(pips, end, numbered=highest > 9) for pips in range(highest + 1)]
        self.doubles = [TileButton((pips, pips), double, upright=True) for pips in range(highest + 1)]
        self.field = PipsField("ends", self.chose.emit, TileRow(34, 22))
        self.field.commands = b"MR"
        self.field.setAccessibleName(groups["ends"].label)
        self.field.setPlaceholderText(groups["ends"].hint)
        calculator = column(
            Text(groups["end"].label, 13, "muted"),
            (row(*((button, 1) for button in self.halves), spacing=0), 4),
            (row(*((button, 1) for button in self.doubles), spacing=0), 6),
            row((self.field, 1), self.chip("erase", ERASE, "green", 15, MouseChip), spacing=4),
            self.field.total,
            spacing=4,
        )
        onward = row(None, self.chip("round", "round", "primary"))
        if self._crowded:
            return row((scores, 7), (column((calculator, 1), onward), 5 if highest == 6 else 7), spacing=20)
        steal = row(Text(groups["thief"].label, 13, "muted"), *((chip, 1) for chip in thieves.values()), spacing=4)
        top = row((scores, 6), (calculator, 5 if highest == 6 else 8), spacing=20)
        bottom = row((steal, 6), (onward, 5), spacing=20)
        return column((top, 1), bottom, spacing=10)

    def draw(self, groups: Mapping[str, ChoiceGroup]) -> None:
        self._advice.set_text(groups[PLAYER].label, "warning" if self.draft.thief else "muted")
        for button, choice in zip(self.doubles, groups["double"].choices, strict=True):
            button.show_term(button.term, chosen=choice.picked)
        self.field.show_text(self.draft.text, typed.ends_sum(self.draft.text, self.now.state.rules))

    def first_field(self) -> PipsField | None:
        return self.field if self.draft.player else None
