"""One booking of the Kasse; a fine may go to several players at once."""

from itertools import pairwise

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from scorekeeper import limits
from scorekeeper.app import kasse
from scorekeeper.app.archive import Archive
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.bookings import CASH_ALONE, MOST_BOOKED, Booking, BookingKind
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.statement import kind_name
from scorekeeper.text import euros
from ui.desktop.kit.basics import button, card, column, holder, label, literal, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import DateField, form
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.kit.money_field import MoneyField

_ABREAST = 3


def explanations() -> dict[BookingKind, str]:
    """In the order of the menu."""
    return {
        "payment": _("A player pays into the Kasse, in part or in advance."),
        "transfer": _("One player pays another. The Kasse has no part in it."),
        "fine": _("It is added to what the player owes the Kasse."),
        "spending": _("Money leaves the box, such as for a trip."),
        "income": _("Money that nobody owed comes into the box, such as a gift."),
        "payout": _("A player gets a prize or a credit from the box."),
        "opening": _("What was in the box when the season began. It replaces the cash carried over."),
        "debt": _("What a player owed the Kasse before it was kept here."),
        "waived": _("The player owes the Kasse this much less, without paying."),
    }


def ask_booking(context: Context, season_id: int, ledger: Ledger, kind: BookingKind) -> None:
    if BookingDialog(context.window, context.archive, season_id, ledger, kind).run():
        context.say(key_hint(_("Booked. Ctrl+Z takes it back.")))


class BookingDialog(Dialog):
    def __init__(self, parent: QWidget, archive: Archive, season_id: int, ledger: Ledger, kind: BookingKind) -> None:
        super().__init__(parent, kind_name(kind), 560, 560 if kind == "fine" else 0)
        self._archive, self._season_id, self._ledger, self._kind = archive, season_id, ledger, kind
        names = sorted({*ledger.names, *(one.name for one in archive.players() if not one.retired)}, key=alphabetical)
        self.name, self.other, self.note = QComboBox(self), QComboBox(self), QComboBox(editable=True)
        self.amount, self.day = (
            MoneyField(0, MOST_BOOKED, least=int(kind != "opening")),
            DateField(kasse.first_day(archive, season_id) if kind == "opening" else None),
        )
        self.players = {name: QCheckBox(literal(name)) for name in names} if kind == "fine" else {}
        self._usual = kasse.usual_amounts(archive, kind)
        self.note.addItems(list(self._usual))
        self.note.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.note.setCompleter(None)  # type: ignore[arg-type]
        if field := self.note.lineEdit():
            field.setMaxLength(limits.TITLE_LETTERS)

        people = [(_("Who pays"), self.name), (_("To whom"), self.other)] if kind == "transfer" else []
        people = people or ([] if kind in (*CASH_ALONE, "fine") else [(_("Player"), self.name)])
        self.name.hide()
        self.other.hide()
        for _caption, choice in people:
            choice.addItems(names)
            choice.show()
        fields = [*people, (_("What for"), self.note), (_("Amount"), self.amount), (_("Date"), self.day)]
        in_box = [_("{cash} is in the box.").format(cash=euros(ledger.cash))] * (kind in ("spending", "payout"))
        self.add(label(" ".join([explanations()[kind], *in_box]), "muted"), form(*fields))
        for (_caption, before), (_next, after) in pairwise(fields):
            self.setTabOrder(before, after)
        if kind == "fine":
            self._add_players()
            self._take_usual(self.note.currentText())
        else:
            self.note.setEditText("")
        self.note.textActivated.connect(self._take_usual)
        if people:
            self._propose(None)
            self.name.textActivated.connect(self._propose)
        self.add_cancel()
        self.add_confirm(_("Book it"), lambda: kasse.book(archive, season_id, self.bookings()))
        (self.amount if kind == "opening" else fields[0][1]).setFocus()
        self.amount.selectAll()

    def bookings(self) -> list[Booking]:
        ticked = [name for name, box in self.players.items() if box.isChecked()]
        return [
            Booking(
                kind=self._kind,
                cents=self.amount.cents(),
                date=self.day.day(),
                name=name,
                other=self.other.currentText(),
                note=self.note.currentText(),
            )
            for name in (ticked if self._kind == "fine" else [self.name.currentText()])
        ]

    def _add_players(self) -> None:
        grid = QGridLayout()
        for at, box in enumerate(self.players.values()):
            grid.addWidget(box, at // _ABREAST, at % _ABREAST)
        self.absent = button(_("Tick who was absent that day"), self._tick_absent, "quiet")
        inner = column(scrolling(holder(column(grid, None))), row(self.absent, None), margin=12)
        self.add((card(inner), 1))

    def _tick_absent(self) -> None:
        absent = kasse.absentees(self._archive, self._season_id, self.day.day())
        self.error.setText(_("No night of that day was missed by a regular player."))
        self.error.setVisible(not absent)
        for name in absent:
            self.players[name].setChecked(True)

    def _take_usual(self, note: str) -> None:
        if self._kind == "fine" and note in self._usual:
            self.amount.set_cents(self._usual[note])

    def _propose(self, name: str | None) -> None:
        if proposal := self._ledger.open.proposal(self._kind, name, self.day.day()):
            self.name.setCurrentText(proposal.name)
            self.other.setCurrentText(proposal.other)
        self.amount.set_cents(proposal.cents if proposal else 0)
