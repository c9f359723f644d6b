"""What the desk does that needs a question first, and the menu for one person."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QMenu, QSpinBox

from scorekeeper import limits
from scorekeeper.app.desk import Desk, Drawn
from scorekeeper.app.editing import Editing
from scorekeeper.i18n import _, pgettext
from scorekeeper.names import alphabetical
from ui.desktop.kit.background import Progress, run_long
from ui.desktop.kit.basics import add_item, label, literal
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask, ask_name, tell
from ui.desktop.kit.fields import form, typed_over
from ui.desktop.tournament.award_editor import AwardsDialog
from ui.desktop.tournament.moving import MoveDialog


class Actions:
    def __init__(self, context: Context, desk: Desk) -> None:
        self._context, self._desk, self._people = context, desk, desk.people

    def trying(self, action: Callable[..., object], *arguments: Any) -> Callable[[], bool]:
        return partial(self._context.attempt, partial(action, *arguments))

    def _dialog(self, title: str, width: int = 480) -> Dialog:
        return Dialog(self._context.window, title, width)

    def draw(self, anew: bool = False) -> None:
        known = _("The players' cards have been printed. A new draw makes nearly all of them wrong.")
        if (
            anew
            and self._desk.told.has_cards
            and not ask(self._context.window, _("Draw again"), known, _("Draw again"))
        ):
            return

        def run() -> None:
            drawing = self._desk.rounds.drawing(anew)

            def work(progress: Progress) -> Drawn:
                return drawing(lambda share: progress(round(share * 100), 100))

            if drawn := run_long(self._context.window, _("Drawing the tables …"), work):
                self._desk.rounds.propose(drawn)

        self._context.attempt(run)

    def edit_awards(self) -> None:
        AwardsDialog(self._context.window, self._desk).run()

    def add_person_items(self, menu: QMenu, name: str, round_number: int = 0) -> None:
        desk, people, person = self._desk, self._people, self._people.person(name)
        add_item(menu, literal(name), lambda: None).setEnabled(False)
        add_item(menu, _("Withdraw") if person.here else _("Check in"), partial(self.come_or_go, name, not person.here))
        if desk.settings.fee:
            text = _("Has not paid yet") if person.paid else _("Has paid")
            add_item(menu, text, self.trying(people.set_paid, [name], not person.paid))
        if self._desk.rounds.open_to(name):
            add_item(menu, _("Change places …"), partial(self.swap, name, round_number))
        if person.standing:
            add_item(menu, _("Penalty …"), partial(self.penalise, name, round_number))
        for at in dict.fromkeys(at for at, _points, _reason in desk.results.penalties(name)):
            text = _("Take back the penalty of round {round}").format(round=at)
            add_item(menu, text, self.trying(desk.results.pardon, at, name))
        if person.excluded:
            add_item(menu, _("Take back the disqualification"), self.trying(people.exclude, name, False))
        elif person.standing:
            add_item(menu, _("Disqualify"), partial(self.exclude, name))
        menu.addSeparator()
        add_item(menu, _("Team and home club …"), partial(self.set_groups, name))
        add_item(menu, _("Fixed table …"), partial(self.fix, name))
        add_item(menu, _("Keep apart from …"), partial(self.keep_apart, name))
        for group in (group for group in desk.settings.apart if name in group):
            text = _("No longer apart from {names}").format(names=", ".join(one for one in group if one != name))
            add_item(menu, literal(text), self.trying(people.keep_apart, group, False))
        menu.addSeparator()
        add_item(menu, _("Correct the spelling …"), partial(self.rename, name))
        if person.seats:
            add_item(menu, _("It was someone else …"), partial(self.mistook, name))
        if not person.standing:
            add_item(menu, _("Strike off the list"), self.trying(people.remove, name))

    # Coming and going

    def latecomer(self) -> None:
        field = self._names([person.name for person in self._people.all() if not person.here], self._people.known())
        field.setEditable(True)
        field.setEditText("")
        if self._dialog(_("Who has come?")).ask(field, yes=_("Next"), focus=field) and field.currentText().strip():
            self._context.attempt(partial(self.admit, field.currentText()))

    def admit(self, typed: str) -> None:
        done = self._people.sign_up([typed], here=False)
        for name in (*done.new, *done.already):
            self.come_or_go(name, coming=True)

    def come_or_go(self, name: str, coming: bool) -> None:
        move = self._people.check_in if coming else self._people.withdraw
        if self._desk.running:
            MoveDialog(self._context.window, self._desk, name, coming).run()
        else:
            self._context.attempt(lambda: self._announce(move([name])))

    def exclude(self, name: str) -> None:
        if self._context.attempt(lambda: self._announce(self._people.exclude(name))):
            self._context.say(
                _("{name} is disqualified. His results stay, without a place or a prize.").format(name=name)
            )

    def _announce(self, moves: tuple[str, ...]) -> None:
        if len(moves) > 1:
            tell(self._context.window, _("The seating has changed"), "\n".join(moves))
        elif moves:
            self._context.say(moves[0])

    def mistook(self, name: str) -> None:
        field = self._names([one.name for one in self._people.all() if not one.standing and one.name != name])
        self._dialog(_("Who is playing instead of {name}?").format(name=name)).ask(
            label(_("Seats and results go to this name from the sign-up."), "muted"),
            field,
            yes=_("Apply"),
            action=lambda: self._people.mistook(name, field.currentText()),
            focus=field,
        )

    # Seats

    def swap(self, name: str, round_number: int = 0) -> None:
        rounds, other = self._rounds(self._desk.rounds.open_to(name), round_number), QComboBox()
        played = label(_("For two who sat in each other's place: what was written down stays with the seat."), "muted")

        def offer() -> None:
            other.clear()
            played.setVisible(rounds.currentData() <= self._desk.round)
            for seat in self._desk.rounds.seats(rounds.currentData()):
                if seat.name != name:
                    other.addItem(f"{seat.name} · " + _("Table {number}").format(number=seat.table), seat.name)

        rounds.currentIndexChanged.connect(offer)
        dialog = self._dialog(_("{name} changes places").format(name=name))
        dialog.add(form((_("Round"), rounds), (_("With"), other)), played)
        offer()
        dialog.ask(
            yes=_("Swap"),
            action=lambda: self.swap_with(rounds.currentData(), name, other.currentData()),
            focus=other,
        )

    def swap_with(self, round_number: int, name: str, other: str) -> None:
        known = self._desk.rounds.known
        self._desk.rounds.swap(round_number, name, other)
        if self._desk.rounds.known < known:
            self._context.say(_("The later rounds have to be drawn again, or people would meet twice."))

    def fix(self, name: str) -> None:
        editing = Editing(lambda: self._people.person(name).fixed)
        table = QSpinBox(maximum=limits.TOURNAMENT_PLAYERS, value=editing.shown or 0)
        table.setSpecialValueText(_("any"))
        table.selectAll()
        typed_over(table)
        self._dialog(_("Fixed table of {name}").format(name=name)).ask(
            form((_("Table"), table)),
            self._redrawn(),
            yes=_("Apply"),
            action=lambda: self._people.fix(name, editing.result(table.value() or None)),
            focus=table,
        )

    def keep_apart(self, name: str) -> None:
        other = self._names([one for one in self._desk.tournament.players if one != name])
        self._dialog(_("{name} is not to sit with …").format(name=name)).ask(
            other,
            self._redrawn(),
            yes=_("Apply"),
            action=lambda: self._people.keep_apart([name, other.currentText()]),
            focus=other,
        )

    def set_groups(self, name: str) -> None:
        editing = Editing(lambda: self._people.person(name))
        person, settings = editing.shown, self._desk.settings

        def apply() -> None:
            new = editing.result(structs.replace(person, team=team.currentText(), club=club.currentText()))
            self._people.set_groups(name, new.team, new.club)

        team, club = self._names(list(settings.teams)), self._names(list(set(settings.clubs.values())))
        for field, text in ((team, person.team), (club, person.club)):
            field.setEditable(True)
            # Completion would turn a new “Leer” into the known “Leer II”.
            field.setCompleter(None)  # type: ignore[arg-type]
            field.setEditText(text)
        self._dialog(_("Team and home club of {name}").format(name=name)).ask(
            form((pgettext("tournament", "Team"), team), (_("Home club"), club)),
            label(_("A team's members sit apart, and are ranked together. The home club is for the lists."), "muted"),
            yes=_("Apply"),
            action=apply,
            focus=team,
        )

    def _redrawn(self) -> QLabel:
        if self._desk.told.is_known:
            text = _("As few players as will do get another seat.")
        else:
            text = _("Rounds that have not begun will have to be drawn again.")
        return label(text * bool(self._desk.rounds.plan), "muted")

    def rename(self, name: str) -> None:
        title = _("New name for {name}, in every night").format(name=name)
        ask_name(self._context.window, title, name, partial(self._people.rename, name))

    def penalise(self, name: str, round_number: int = 0) -> None:
        played = [seat.round for seat in self._people.person(name).seats if not seat.proposed]
        rounds = self._rounds(played or [self._desk.round], round_number or self._desk.round)
        points = QSpinBox(minimum=-limits.POINTS, maximum=limits.POINTS, value=1)
        points.selectAll()
        typed_over(points)
        reason = QLineEdit(maxLength=limits.TITLE_LETTERS, placeholderText=_("optional"))
        self._dialog(_("Penalty for {name}").format(name=name)).ask(
            form((_("Round"), rounds), (_("Penalty points"), points), (_("Reason"), reason)),
            label(_("The result gets worse by this much. Nobody else gains."), "muted"),
            yes=_("Apply"),
            action=lambda: self._desk.results.penalise(rounds.currentData(), name, points.value(), reason.text()),
            focus=points,
        )

    @staticmethod
    def _rounds(numbers: list[int], chosen: int) -> QComboBox:
        box = QComboBox()
        for number in numbers:
            box.addItem(_("Round {number}").format(number=number), number)
        box.setCurrentIndex(max(0, box.findData(chosen)))
        return box

    @staticmethod
    def _names(*groups: list[str]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(_("Name"))
        box.addItems([name for group in groups for name in sorted(group, key=alphabetical)])
        return box
