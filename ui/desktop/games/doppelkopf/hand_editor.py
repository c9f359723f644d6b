"""The panel in which a hand is entered. Each of its lines is a row of the keyboard."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from scorekeeper.games.doppelkopf.hand_draft import FIELDS, VALUE
from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor
from ui.desktop.kit.basics import Text, column, holder, row
from ui.desktop.kit.choices import ChoiceRow, DraftField
from ui.desktop.kit.painting import RIGHT
from ui.desktop.kit.theme import font, scale

Policy = QSizePolicy.Policy
_SHARES = {"kind": 10, "solo": 10, "band": 21, "re:call": 10, "re:extra": 10, "own": 10}


class HandEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        choose = self.chose.emit
        rows = self.rows = {id_: ChoiceRow(choose, spread=True) for id_ in ("switch", "more")}
        # "Exception" offers every kind, which takes two lines.
        rows["kind"] = ChoiceRow(choose, a_line=4)
        rows["kind"].setSizePolicy(Policy.Maximum, Policy.Preferred)
        rows |= {id_: ChoiceRow(choose, even=220) for id_ in ("solo", "band")}
        rows["own"] = ChoiceRow(choose, a_line=6)
        self._captions = {id_: Text(pixels=13, colour="muted") for id_ in _SHARES}
        self._hints = {id_: Text(pixels=13, colour="muted") for id_ in ("solo", "re:call", "re:extra", "own")}
        self.fields = {id_: DraftField(choose) for id_ in FIELDS}
        for field in self.fields.values():
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setProperty("role", "small")
        self.fields[VALUE].setToolTip(_("Counted in your head, before Bock. With a minus if Re lost."))
        above = row(
            (Text(_("Re has more Augen"), 13, "accent", bold=True), 4),
            (Text(_("Space:"), 11, "muted", align=RIGHT), 2),
            *self.fields.values(),
            (Text(_("Kontra has more Augen"), 13, "red", bold=True, align=RIGHT), 5),
            spacing=4,
        )
        lines: dict[str, QLayout] = {
            "kind": row(rows["kind"], rows["switch"], None, rows["more"], spacing=5),
            "solo": row((rows["solo"], 1), (self._hints["solo"], 1)),
            "band": column(above, (rows["band"], 1), spacing=3),
        }
        for what in ("call", "extra"):
            halves = {f"{side}:{what}": ChoiceRow(choose, spread=True) for side in ("re", "kontra")}
            for half in halves.values():
                half.setSizePolicy(Policy.Ignored, Policy.Preferred)
            rows |= halves
            lines[f"re:{what}"] = row(
                *((part, 1) for part in (*halves.values(), self._hints[f"re:{what}"])), spacing=22
            )
        lines["own"] = row((rows["own"], 1), (self._hints["own"], 1))
        self._lines = {id_: self._line(id_, line) for id_, line in lines.items()}
        self.setLayout(column(*((line, _SHARES[id_]) for id_, line in self._lines.items()), spacing=6))

    def _line(self, id_: str, controls: QLayout) -> QWidget:
        """Every line keeps its height whatever it shows, so nothing jumps under a finger."""
        self._captions[id_].setSizePolicy(Policy.Ignored, Policy.Preferred)
        inner = holder(controls)
        inner.setSizePolicy(Policy.Ignored, Policy.Ignored)
        inner.setMinimumHeight(54 if id_ == "band" else 28)
        return holder(row((self._captions[id_], 1), (inner, 12), spacing=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        grown = scale(self)
        for field in self.fields.values():
            field.setFixedSize(round(112 * grown), round(24 * grown))
            field.setFont(font(round(12 * grown)))

    def show_draft(self, now: DraftContext, draft: Draft, groups: Mapping[str, ChoiceGroup]) -> None:
        for id_, chips in self.rows.items():
            chips.show_group(groups[id_])
            chips.setVisible(bool(groups[id_].choices))
        self._lines["own"].setVisible(bool(groups["own"].label))
        for id_ in ("kind", "solo", "own"):
            self._lines[id_].setMinimumHeight(max(28, self.rows[id_].minimumSizeHint().height()))
        for id_, field in self.fields.items():
            field.show_group(groups[id_])
            field.setPlaceholderText(groups[id_].label)
        for id_, caption in self._captions.items():
            caption.set_text(groups[id_].label)
        for id_, hint in self._hints.items():
            hint.set_text(groups[id_].hint)
            hint.setVisible(not groups[id_].choices)

    def take_key(self, event: QKeyEvent) -> bool:
        """Space goes from field to field, and after the last back to the keys."""
        if event.key() != Qt.Key.Key_Space:
            return False
        fields = list(self.fields.values())
        at = next((at for at, field in enumerate(fields, 1) if field.hasFocus()), 0)
        if at < len(fields):
            fields[at].setFocus()
            fields[at].selectAll()
        else:
            self.focus_wanted.emit()
        return True
