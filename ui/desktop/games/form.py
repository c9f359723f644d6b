"""Any draft, drawn as a line for each of its groups."""

from collections.abc import Mapping
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext
from ui.desktop.games.contract import Editor
from ui.desktop.kit.basics import Text, clear, column, holder, label, row, scrolling
from ui.desktop.kit.choices import ChoiceRow, DraftField
from ui.desktop.kit.theme import font, scale

_FIELDS_A_LINE = 4
_CAPTION = 140
# Up to so many lines there is room for large ones.
_FEW_LINES = 3


class DraftForm(Editor):
    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, ChoiceRow] = {}
        self.fields: dict[str, DraftField] = {}
        self._hints: dict[str, QLabel] = {}
        self._shape: object = None
        self._first: DraftField | None = None
        self._large = False
        self._lines = column()
        self.setLayout(column(scrolling(holder(column(self._lines, None)))))

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        shown = [group for group in groups.values() if group.choices or group.hint or group.text is not None]
        if (shape := [(group.id, group.label, bool(group.choices)) for group in shown]) != self._shape:
            asked = self._shape is not None and [
                one.id for one in shown if one.text == "" and not one.numeric and one.id not in self.fields
            ]
            self._shape = shape
            self._build(shown)
            # A question that a choice has just brought up is the next thing to answer.
            if asked:
                self.fields[asked[0]].show()
                self.fields[asked[0]].setFocus()
        for group in shown:
            for widgets in (self.rows, self.fields):
                if group.id in widgets:
                    widgets[group.id].show_group(group)
            if group.id in self._hints:
                self._hints[group.id].setText(group.hint)

    def _build(self, groups: list[ChoiceGroup]) -> None:
        clear(self._lines)
        lines = sum(bool(one.choices) + (one.text is not None) for one in groups)
        self._large = lines <= _FEW_LINES
        pixels = 18 if self._large else 14
        self.rows = {
            one.id: ChoiceRow(self.chose.emit, spread=len(one.choices) > 2, narrowest=180, pixels=pixels)
            for one in groups
            if one.choices
        }
        self.fields = {one.id: DraftField(self.chose.emit) for one in groups if one.text is not None}
        self._hints = {one.id: label() for one in groups if one.hint and not one.choices}
        for widget in (*self.fields.values(), *self._hints.values()):
            widget.setFont(font(round((pixels if isinstance(widget, DraftField) else 14) * scale(self))))
        self._first = self.fields.get(groups[0].id) if groups else None
        several = sum(group.numeric and not group.choices for group in groups) > 1
        for numeric, run in groupby(groups, lambda group: group.numeric):
            if numeric and several:
                self._add_numbers(list(run))
                continue
            for group in run:
                parts = [each[group.id] for each in (self.fields, self.rows, self._hints) if group.id in each]
                for at, part in enumerate(parts):
                    self._add_line("" if at else group.label, part)

    def _add_line(self, title: str, part: QWidget) -> None:
        if isinstance(part, QLabel) and not title:
            self._lines.addWidget(part)
            return
        grown = scale(self)
        caption = label(title, "" if self._large else "muted")
        caption.setFont(font(round((16 if self._large else 14) * grown), bold=self._large))
        caption.setFixedWidth(round(_CAPTION * grown))
        part.setMinimumHeight(round((60 if self._large and isinstance(part, ChoiceRow) else 40) * grown))
        self._lines.addLayout(row(caption, (part, 1), *[None] * isinstance(part, DraftField)))

    def _add_numbers(self, groups: list[ChoiceGroup]) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(round(_CAPTION * scale(self)) + 8, 0, 0, 0)
        for at, group in enumerate(groups):
            grid.addLayout(
                column(Text(group.label, 13, "muted"), self.fields[group.id], spacing=2), *divmod(at, _FIELDS_A_LINE)
            )
        for at in range(_FIELDS_A_LINE):
            grid.setColumnStretch(at, 1)
        self._lines.addLayout(grid)

    def first_field(self) -> QWidget | None:
        if self._first:
            self._first.selectAll()
        return self._first
