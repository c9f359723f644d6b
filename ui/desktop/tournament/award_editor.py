"""The list of prizes in kind and fixed sums."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from scorekeeper import limits
from scorekeeper.app.desk import Desk
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.report.prizes import awards_table
from scorekeeper.text import DOT, euros
from scorekeeper.tournament.model import MOST_FEE, Award, Tournament
from scorekeeper.tournament.prize_giving import groups, is_for_a_place
from ui.desktop.kit.basics import button, card, column, holder, label, row
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import form, typed_over
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.money_field import MoneyField
from ui.desktop.tournament.pasting import PasteAwards


class AwardsDialog(Dialog):
    """Each change is stored at once, and undone at the desk."""

    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, _("Prizes in kind and fixed sums"), 900, 600)
        self._desk = desk
        self.list, self.summary = FiguresView(pixels=14), label(role="muted")
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.list.doubleClicked.connect(self._change)
        self.new, self.paste = button(_("Add a prize …"), self._new), button(_("Paste a list …"), self._paste)
        self.change, self.remove = button(_("Change …"), self._change), button(_("Remove"), self._remove)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        tools = row(self.new, self.paste, None, self.change, self.remove)
        self.add(tools, (card(column(self.list, margin=6)), 1), self.summary)
        QShortcut(QKeySequence.StandardKey.Paste, self).activated.connect(lambda: self._paste(pasted=True))
        self.add_button(_("Close"), self.accept, primary=True)
        self._show()

    def _show(self) -> None:
        self._awards = self._desk.settings.awards
        self.list.show_table(awards_table(self._desk.settings, self._awards), texts=(0, 1, 2))
        words = [plural("{count} prize", "{count} prizes", len(self._awards))]
        words.append(plural("{count} player", "{count} players", len(self._desk.tournament.present)))
        if cents := sum(one.cents for one in self._awards if not one.donor):
            words.append(_("{money} comes out of the Startgeld").format(money=euros(cents)))
        hint = _(
            "A ham for the winner, a Trostpreis, a bottle for the best of each round: add them, or paste your list."
        )
        self.summary.setText(DOT.join(words) if self._awards else hint)
        self._enable()

    def _enable(self) -> None:
        self.change.setEnabled(len(self.list.chosen_rows()) == 1)
        self.remove.setEnabled(bool(self.list.chosen_rows()))

    def _store(self, new: Sequence[Award], instead_of: Sequence[Award] = ()) -> None:
        try:
            self._desk.prizes.exchange_awards(instead_of, new)
        finally:
            self._show()

    def _new(self) -> None:
        place = max((one.place for one in self._awards if is_for_a_place(one)), default=0) + 1
        AwardDialog(self, self._desk.tournament, Award(place=place), lambda new: self._store([new])).run()

    def _change(self) -> None:
        if len(rows := self.list.chosen_rows()) == 1:
            old = self._awards[rows[0]]
            AwardDialog(self, self._desk.tournament, old, lambda new: self._store([new], [old])).run()

    def _paste(self, *, pasted: bool = False) -> None:
        dialog = PasteAwards(self, self._desk.settings, self._store)
        if pasted:
            dialog.field.paste()
        dialog.run()

    def _remove(self) -> None:
        try:
            self._store([], [self._awards[at] for at in self.list.chosen_rows()])
        except Refused as refusal:
            self.show_refusal(refusal)


class AwardDialog(Dialog):
    def __init__(self, parent: QWidget, tournament: Tournament, old: Award, use: Callable[[Award], object]) -> None:
        super().__init__(parent, _("Prize"), 560)
        self.what = QLineEdit(old.what, maxLength=limits.TITLE_LETTERS, placeholderText=_("such as a ham"))
        self.donor = QLineEdit(old.donor, maxLength=limits.TITLE_LETTERS, placeholderText=_("optional"))
        self.cents = MoneyField(old.cents, MOST_FEE)
        self.place = QSpinBox(minimum=1, maximum=limits.TOURNAMENT_PLAYERS, value=abs(old.place))
        self._offered = old.place
        self.place.setAccessibleName(_("Place"))
        typed_over(self.place)
        self.end = QComboBox()
        self.end.addItems([_("from the top"), _("from the end, as a Trostpreis")])
        self.end.setAccessibleName(_("Place"))
        self.end.setCurrentIndex(old.place < 0)
        self.round = QComboBox()
        rounds = (_("Round {number}").format(number=at + 1) for at in range(tournament.settings.rounds))
        self.round.addItems([_("Final ranking"), *rounds])
        self.round.setCurrentIndex(old.round or 0)
        self._groups = dict(sorted(groups(tournament.settings).items()))
        self.among = QComboBox()
        self.among.addItems([_("Everyone"), _("Only those ticked"), *self._groups])
        self.among.setCurrentIndex(old.among is not None)
        self.names = QListWidget()
        self.names.setAccessibleName(_("Only those ticked"))
        self.names.setMinimumHeight(190)
        self.ticks = {name: QListWidgetItem(name, self.names) for name in sorted(tournament.players, key=alphabetical)}
        self._tick(old.among or ())
        self.among.currentIndexChanged.connect(self._choose_group)
        if not (old.what or old.cents):
            # The next free place is meant for the final ranking alone.
            for box in (self.end, self.round, self.among):
                box.activated.connect(self._first_place)
        fields = form(
            (_("Prize"), self.what),
            (_("Donor"), self.donor),
            (_("Amount"), self.cents),
            (_("Place"), holder(row(self.place, (self.end, 1)))),
            (_("Decided by"), self.round),
            (_("Who competes"), self.among),
        )
        self.add(fields, (self.names, 1))
        self.names.setVisible(old.among is not None)
        self.add_cancel()
        self.add_confirm(_("Apply"), lambda: use(self._award()))
        self.what.setFocus()

    def _first_place(self) -> None:
        if self.place.value() == self._offered:
            self.place.setValue(1)

    def _tick(self, names: Sequence[str]) -> None:
        for name, item in self.ticks.items():
            item.setCheckState(Qt.CheckState.Checked if name in names else Qt.CheckState.Unchecked)

    def _choose_group(self, at: int) -> None:
        if at > 1:
            self._tick(list(self._groups.values())[at - 2])
        self.names.setVisible(at > 0)

    def _award(self) -> Award:
        ticked = tuple(name for name, item in self.ticks.items() if item.checkState() == Qt.CheckState.Checked)
        if self.among.currentIndex() and not ticked:
            raise Refused(_("Tick those who compete for this prize."))
        if not (self.what.text().strip() or self.cents.cents()):
            raise Refused(_("It needs a thing or an amount."))
        return Award(
            what=self.what.text().strip(),
            donor=self.donor.text().strip(),
            cents=self.cents.cents(),
            place=-self.place.value() if self.end.currentIndex() else self.place.value(),
            among=ticked if self.among.currentIndex() else None,
            round=self.round.currentIndex() or None,
        )
