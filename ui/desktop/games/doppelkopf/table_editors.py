"""Editors for what happens between hands: a throw-in, coming, going and overruling."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QLineEdit, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.games.doppelkopf import names, seats
from scorekeeper.games.doppelkopf.entries import Adjust, Join, Leave, Redeal
from scorekeeper.games.doppelkopf.rules import CLOSING_ROUNDS, MOST_HANDS, MOST_POT
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.kit.basics import column, holder, label, row
from ui.desktop.kit.choices import Choices
from ui.desktop.kit.context import Context


def _line(title: str, *controls: QWidget) -> QWidget:
    caption = label(title, "muted")
    caption.setFixedWidth(130)
    for control in controls:
        control.setAccessibleName(control.accessibleName() or title)
    stretches = any(isinstance(control, Choices) for control in controls)
    line = holder(row(caption, *((control, int(stretches)) for control in controls), *[None] * (not stretches)))
    line.setMaximumHeight(50)
    return line


def _form(*lines: QWidget | QLayout) -> QLayout:
    return column(*((line, 9) for line in lines), None, spacing=8)


class RedealEditor(Editor):
    def build(self) -> None:
        self.reason = Choices(keys=True)
        self.reason.changed.connect(self.changed)
        self.setLayout(_form(_line(_("Why?"), self.reason)))

    def title(self) -> str:
        return _("Thrown in")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Redeal)

    def load(self, state: DokoState, entry: Entry | None) -> None:
        nines = [_("5 nines")] if state.rules.nines else []
        self.reason.offer([_("5 kings"), *nines, _("Misdeal"), _("Armut not taken")])

    def entry(self) -> Entry:
        return Redeal(note=self.reason.value or "")

    def take_key(self, event: QKeyEvent) -> bool:
        return self.reason.take_key(event)


class JoinEditor(Editor):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._names: list[str] = []

    def build(self) -> None:
        self.name = QLineEdit(maxLength=limits.NAME_LETTERS)
        self.name.setMinimumWidth(280)
        self.known, self.after = Choices(), Choices(keys=True)
        self.name.textChanged.connect(self.changed)
        self.known.changed.connect(lambda: self.name.setText(self.known.value or ""))
        self.after.changed.connect(self.changed)
        lines = _line(_("Who is coming?"), self.name), _line("", self.known), _line(_("To the left of"), self.after)
        self.setLayout(_form(*lines))

    def title(self) -> str:
        return _("Someone joins")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Join)

    def offered(self, state: DokoState) -> bool:
        return len(state.present) < seats.MOST

    def load(self, state: DokoState, entry: Entry | None) -> None:
        everyone = self._context.archive.players()
        self._names = [*state.totals, *(player.name for player in everyone)]
        likely = dict.fromkeys([*state.totals, *(player.name for player in everyone if not player.retired)])
        self.known.offer([name for name in likely if name not in state.present][:6])
        self.after.offer(state.present, [entry.after] if isinstance(entry, Join) else state.present[-1:])
        self.name.setText(entry.player if isinstance(entry, Join) else "")

    def entry(self) -> Entry:
        if not self.name.text().strip():
            raise Incomplete(_("Who is coming?"))
        if self.after.chips and self.after.value is None:
            raise Incomplete(_("To whose left?"))
        return Join(player=known_spelling(self.name.text(), self._names), after=self.after.value)

    def take_key(self, event: QKeyEvent) -> bool:
        return self.after.take_key(event)

    def first_field(self) -> QWidget:
        return self.name


class LeaveEditor(Editor):
    def build(self) -> None:
        self.player = Choices(keys=True)
        self.player.changed.connect(self.changed)
        self.setLayout(_form(_line(_("Who is leaving?"), self.player)))

    def title(self) -> str:
        return _("Someone leaves")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Leave)

    def load(self, state: DokoState, entry: Entry | None) -> None:
        self.player.offer(state.present, [entry.player] if isinstance(entry, Leave) else [])

    def entry(self) -> Entry:
        if self.player.value is None:
            raise Incomplete(_("Who is leaving?"))
        return Leave(player=self.player.value)

    def take_key(self, event: QKeyEvent) -> bool:
        return self.player.take_key(event)


class AdjustEditor(Editor):
    """Topf and Bock show what they are; only what is changed becomes part of the entry."""

    def build(self) -> None:
        self._state: DokoState
        self._given = Adjust()
        self.pot, self.bock = QSpinBox(maximum=MOST_POT), QSpinBox(maximum=MOST_HANDS)
        self.dealer, self.waive, self.skip = Choices(keys=True), Choices(several=True), Choices(several=True)
        for box in (self.pot, self.bock):
            box.valueChanged.connect(self.changed)
            box.setFixedWidth(110)
        for choices in (self.dealer, self.waive, self.skip):
            choices.changed.connect(self.changed)
        self._pot_line = _line(_("Points in the Topf"), self.pot)
        self._waive_line, self._skip_line = _line(_("Waive the duties of"), self.waive), _line(_("Skip"), self.skip)
        numbers = row(self._pot_line, _line(_("Bock hands to come"), self.bock))
        self.setLayout(_form(numbers, _line(_("Next dealer"), self.dealer), self._waive_line, self._skip_line))

    def title(self) -> str:
        return _("Overrule: dealer, Bock, Topf, duties")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Adjust)

    def load(self, state: DokoState, entry: Entry | None) -> None:
        given = entry if isinstance(entry, Adjust) else Adjust()
        self._state, self._given = state, given
        self.pot.setValue((state.pot or 0) if given.pot is None else given.pot)
        self.bock.setValue(len(state.bock) if given.bock is None else given.bock)
        self.dealer.offer(state.present, [given.dealer])
        owing = [name for name in state.totals if state.owed[name] or state.debts_of(name) or name in given.waive]
        self.waive.offer(owing, given.waive)
        rounds = [*filter(state.closing_left, state.rules.closing_rounds), *given.skip]
        self.skip.offer({kind: names.kind(kind) for kind in rounds}, given.skip)
        self._pot_line.setVisible(state.pot is not None)
        self._waive_line.setVisible(bool(owing))
        self._skip_line.setVisible(bool(rounds))

    def entry(self) -> Entry:
        state, pot, bock = self._state, self.pot.value(), self.bock.value()
        entry = Adjust(
            pot=pot if state.pot is not None and (pot != state.pot or self._given.pot is not None) else None,
            bock=bock if bock != len(state.bock) or self._given.bock is not None else None,
            dealer=self.dealer.value,
            waive=tuple(self.waive.values),
            skip=tuple(kind for kind in CLOSING_ROUNDS if kind in self.skip.values),
        )
        if entry == Adjust():
            raise Incomplete(_("What does the table decide?"))
        return entry

    def take_key(self, event: QKeyEvent) -> bool:
        return self.dealer.take_key(event)

    def first_field(self) -> QWidget:
        field = self.bock if self._state.pot is None else self.pot
        field.selectAll()
        return field
