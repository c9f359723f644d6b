"""The row in which a hand's result is chosen or typed."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Band
from scorekeeper.games.doppelkopf.value import MARGINS, band_of
from scorekeeper.i18n import _
from ui.desktop.games.doppelkopf import keys
from ui.desktop.games.doppelkopf.draft import Draft
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.painting import RIGHT


class _NumberField(QLineEdit):
    """Letters and Space stay the panel's keys while a number is typed."""

    def __init__(self, name: str) -> None:
        super().__init__(placeholderText=name, maxLength=8, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(name)
        self.setProperty("role", "small")
        self.setFixedSize(112, 24)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if text and text.isprintable() and text not in "0123456789-":
            event.ignore()
        else:
            super().keyPressEvent(event)


class ResultRow(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._draft: Draft
        self.problem: Refused | None = None
        self.bands: dict[Band, Chip] = {}
        for band, margin in MARGINS.items():
            text = names.step(abs(margin) - 1).replace(" ", "\n") if margin else "120:120"
            chip = Chip(
                text,
                partial(self.choose, band),
                keys.shown(keys.BANDS[band]),
                "green" if margin > 0 else "red" if margin else "plain",
            )
            chip.setAccessibleName(names.margin(margin))
            self.bands[band] = chip
        self.re_augen, self.kontra_augen = _NumberField(_("Re's Augen")), _NumberField(_("Kontra's Augen"))
        self.value = _NumberField(_("Value for Re"))
        self.value.setToolTip(_("Counted in your head, before Bock. With a minus if Re lost."))
        self._fields = [self.re_augen, self.kontra_augen, self.value]
        for field in self._fields:
            field.textEdited.connect(partial(self._typed, field))
        above = row(
            (Text(_("Re holds Kontra to …"), 13, "accent", bold=True), 4),
            (Text(_("Space:"), 11, "muted", align=RIGHT), 2),
            *self._fields,
            (Text(_("Kontra holds Re to …"), 13, "red", bold=True, align=RIGHT), 5),
            spacing=4,
        )
        self.setLayout(column(above, (row(*((chip, 1) for chip in self.bands.values()), spacing=5), 1), spacing=3))

    def load(self, draft: Draft) -> None:
        self._draft, self.problem = draft, None
        self._fill(None)

    def choose(self, band: Band) -> None:
        self._draft.choose_result(band)
        self.load(self._draft)
        self.changed.emit()

    def next_field(self) -> bool:
        """Move on to the next field; False after the last."""
        at = next((at for at, field in enumerate(self._fields, 1) if field.hasFocus()), 0)
        if at < len(self._fields):
            self._fields[at].setFocus()
            self._fields[at].selectAll()
        return at < len(self._fields)

    def _typed(self, field: QLineEdit, text: str) -> None:
        draft, self.problem = self._draft, None
        draft.choose_result(None)
        try:
            number = int(text.replace("−", "-"))
        except ValueError:
            self.problem = Refused(_("“{text}” is not a number.").format(text=text)) if text.strip(" -") else None
        else:
            if field is self.value and abs(number) <= limits.POINTS:
                draft.value = number
            elif field is self.value:
                self.problem = Refused(_("“{field}” can be at most {0}.").format(limits.POINTS, field=_("Value")))
            elif 0 <= number <= 240:
                draft.result = number if field is self.re_augen else 240 - number
            else:
                self.problem = Refused(_("A side has 0 to 240 Augen."))
        self._fill(field)
        self.changed.emit()

    def _fill(self, typed_in: QLineEdit | None) -> None:
        draft = self._draft
        augen = draft.result if isinstance(draft.result, int) else None
        for field, number in zip(
            self._fields, (augen, None if augen is None else 240 - augen, draft.value), strict=True
        ):
            text = "" if number is None else str(number)
            if field is not typed_in and field.text() != text:
                field.setText(text)
        chosen = None if draft.result is None else band_of(draft.result, draft.state.rules.nines)
        for band, chip in self.bands.items():
            chip.set(chosen=band == chosen)
