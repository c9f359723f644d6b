"""A table's totals from its paper, typed blind: its number, then each total, each with Enter."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from scorekeeper.app.desk import Desk, TableStatus
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.text import DOT, short_names, signed
from ui.desktop.kit.basics import Text, card, column, holder, row
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.choices import PageField
from ui.desktop.kit.context import Context
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.theme import font

Key = Qt.Key

# How many letters the names above the totals have together.
_LETTERS_ABREAST = 120


class TotalField(PageField):
    """Enter and its neighbours on the number pad all mean "next", and a minus may come before or after the digits."""

    entered, left, overruled = Signal(), Signal(), Signal()

    def __init__(self) -> None:
        super().__init__(maxLength=9, alignment=Qt.AlignmentFlag.AlignRight)
        self.setFont(font(21, True))
        self.caption = Text(pixels=13, colour="muted")
        self.frame = holder(column(self.caption, self, spacing=1))

    def name(self, text: str, short: str = "") -> None:
        self.caption.set_text(short or text)
        self.setAccessibleName(text)

    def take(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, typed, text = event.key(), event.text(), self.text()
        if key in (Key.Key_Return, Key.Key_Enter):
            forced = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if not event.isAutoRepeat():
                (self.overruled if forced else self.entered).emit()
        elif key == Key.Key_Up or (key == Key.Key_Backspace and not text):
            self.left.emit()
        elif typed in (" ", ",", "+"):
            if text and not self.hasSelectedText():
                self.entered.emit()
        elif typed == "-" and text and not self.hasSelectedText():
            self.selectAll()
            self.insert(text[1:] if text.startswith("-") else "-" + text)
        elif not (typed and typed.isprintable()) or typed in "-0123456789":
            super().keyPressEvent(event)


class SheetBar(QWidget):
    turned = Signal()

    def __init__(self, context: Context, desk: Desk) -> None:
        super().__init__()
        self._context, self._desk = context, desk
        self.round = 0
        self.card: TableStatus | None = None
        # What the next Enter stores, after the bar has asked about it.
        self._offered: list[str] | None = None
        self.number = TotalField()
        self.number.name(_("Table"))
        self.number.frame.setFixedWidth(74)
        self.number.entered.connect(self._read_number)
        self.number.textEdited.connect(lambda: self._load(None))
        self._boxes: list[TotalField] = []
        self._totals = row()
        self.message = Text(pixels=14, colour="muted")
        self.save = ActionChip("", self._save, tone="primary", pixels=15)
        self.save.setFixedSize(168, 42)
        self.overrule = ActionChip(
            _("Enter it anyway") + " (" + key_hint(_("Ctrl+Enter")) + ")", self._overrule, "", "red", 13
        )
        self.open = ActionChip(_("Score hand by hand") + " (F2) ›", self.open_table, tone="quiet", pixels=13)
        self._idle = Text(pixels=15)
        self._idle.setFixedHeight(42)
        for part in (self.overrule, self.open, self.message):
            part.setFixedHeight(26)
        boxes = row(self.number.frame, (self._totals, 9), (column(None, self._idle), 90), column(None, self.save))
        self._row = boxes
        inner = column(boxes, row((self.message, 1), self.overrule, self.open), spacing=3)
        inner.setContentsMargins(12, 6, 12, 4)
        self.setLayout(column(card(inner)))
        self.setFocusProxy(self.number)
        self._load(None)

    @property
    def boxes(self) -> list[TotalField]:
        return self._boxes[: len(self.card.players)] if self.card else []

    def show_round(self, number: int) -> None:
        """What is half typed stays, unless other people sit at its table now."""
        before, self.round = self.round, number
        tables = len(self._desk.standings.scores[number - 1])
        if number < self._desk.round:
            text = _("What you type here goes to round {round}. Esc leads back to round {latest}.")
            self._idle.set_text(text.format(round=number, latest=self._desk.round), "warning")
        else:
            self._idle.set_text(_("Type the table's number and Enter, then each total with Enter."), "muted")
        if number != before or (self.card and self.card.table > tables):
            self.clear()
        elif self.card:
            now = self._desk.results.card(number, self.card.table)
            if (now.players, now.sheet) != (self.card.players, self.card.sheet):
                self.choose(now.table)

    def clear(self) -> bool:
        """True if there was something typed."""
        typed = any(box.isModified() for box in self.boxes)
        self.number.clear()
        self.number.setFocus()
        self._load(None)
        return typed

    def choose(self, table: int, name: str = "") -> None:
        self.number.setText(str(table))
        self._read_number(name)

    def open_table(self) -> None:
        if self.card is None:
            self._read_number()
        if self.card:
            self._context.open_night(self.card.night_id)

    def _read_number(self, name: str = "") -> None:
        if not self.number.text().isdecimal():
            return
        try:
            found = self._desk.results.card(self.round, int(self.number.text()))
            if found.state == "bye":
                raise Refused(_("{name} has a bye.").format(name=found.players[0]))
        except Refused as refusal:
            self._load(None)
            self._object(str(refusal), self.number)
            return
        self._load(found)
        self.boxes[found.players.index(name) if name in found.players else 0].take()

    def _load(self, found: TableStatus | None) -> None:
        self.card = found
        names = found.players if found else ()
        short = short_names(names, _LETTERS_ABREAST // max(len(names), 4))
        while len(self._boxes) < len(names):
            self._add_box()
        for at, box in enumerate(self._boxes):
            box.frame.setVisible(at < len(names))
            if found and at < len(names):
                box.name(names[at], short[names[at]])
                box.setText(str(found.sheet[at]) if found.sheet else "")
        self._idle.setVisible(not found)
        self._row.setStretch(2, 0 if found else 90)
        self.save.setVisible(bool(found))
        self.open.setVisible(bool(found))
        self._calm()
        self.turned.emit()

    def _add_box(self) -> None:
        box, at = TotalField(), len(self._boxes)
        before = self._boxes[-1] if at else self.number
        box.entered.connect(lambda: self._next(at))
        box.left.connect(before.take)
        box.overruled.connect(self._overrule)
        box.textEdited.connect(self._calm)
        self._totals.addWidget(box.frame, 1)
        QWidget.setTabOrder(before, box)
        self._boxes.append(box)

    def _calm(self) -> None:
        self._offered = None
        self.overrule.hide()
        self.save.set(text=_("Enter the totals") + "  ↵")
        for box in self._boxes:
            box.caption.set_text(box.caption.text(), "muted")
        known = self.card and self.card.sheet
        self.message.set_text(
            _("This table has totals already. New ones take their place.") if known else "", "warning"
        )

    def _object(self, text: str, box: TotalField) -> None:
        # Whoever types blind has to hear it.
        QApplication.beep()
        self.message.set_text(text, "red")
        box.take()

    def _next(self, at: int) -> None:
        if self._offered or at + 1 == len(self.boxes):
            self._save()
        elif self.boxes[at].text():
            self.boxes[at + 1].take()

    def _overrule(self) -> None:
        self._offered = None
        self._save(overrule=True)

    def _save(self, overrule: bool = False) -> None:
        found, results = self.card, self._desk.results
        if found is None:
            return
        if empty := next((box for box in self.boxes if not box.text().strip("-")), None):
            self._object(_("The total of {name} is missing.").format(name=empty.caption.text()), empty)
            return
        typed = self._offered or [box.text() for box in self.boxes]
        try:
            sheet = results.check(self.round, found.table, typed)
            if sheet.sum and not overrule:
                self._query(sheet.message, sheet.totals, sheet.slips[0].fixes if sheet.slips else {})
                return
            if (
                found.state == "done"
                and tuple(sheet.totals.values()) != found.sheet
                and not (self._offered or overrule)
            ):
                # A mistyped table number must not wipe out another table's result.
                self._offer(typed, _("Replace"))
                old = DOT.join(total for _name, total in found.lines)
                text = _("Table {table} was done, with {totals}. Replace them?").format(table=found.table, totals=old)
                self._object(text, self.boxes[-1])
                return
            # Storing redraws the round, and the last sheet of one turns the page.
            self.card, number = None, self.round
            results.enter(number, found.table, typed, overrule)
        except Refused as refusal:
            self.card = found
            if not self._context.refused(refusal):
                self._object(str(refusal), self.boxes[-1])
            return
        self.clear()
        lines = DOT.join(" ".join(line) for line in results.card(number, found.table).lines)
        text = "✓ " + _("Table {table} is entered: {totals}").format(table=found.table, totals=lines)
        self.message.set_text(text, "accent")
        if not self.isVisible():
            self._context.say(text)

    def _offer(self, totals: list[str], words: str) -> None:
        self._offered = totals
        self.save.set(text=words + "  ↵")

    def _query(self, message: str, totals: dict[str, int], fixes: dict[str, int]) -> None:
        suspects = [box for box, name in zip(self.boxes, totals, strict=True) if name in fixes]
        for box in suspects:
            box.caption.set_text(box.caption.text(), "red")
        if fixes:
            words = _("Enter {total}").format(total=", ".join(map(signed, fixes.values())))
            self._offer([str(total) for total in (totals | fixes).values()], words)
        self.overrule.show()
        self._object(message, (suspects or self.boxes)[0])
