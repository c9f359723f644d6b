"""Beside the tables: the search, and under it the ranking, whom the search has found, or one person."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from scorekeeper.app.desk import Desk, FoundSeat, Person
from scorekeeper.i18n import _, pgettext
from scorekeeper.names import alphabetical, name_key
from scorekeeper.report.prizes import team_table, who_counts
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tables import placings
from scorekeeper.text import DOT, number
from scorekeeper.tournament.report import has_results, points_format, ranking_title
from ui.desktop.kit.basics import Text, button, card, clear, column, fill, holder, label, row, scrolling
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.choices import PageField
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.lines import Lines, ListLine
from ui.desktop.tournament.sign_up import remarks


def _where(seat: FoundSeat) -> str:
    if not seat.seat:
        return _("Table {number}").format(number=seat.table) + ", " + _("has left")
    return _("bye") if seat.bye else _("Table {table}, seat {seat}").format(table=seat.table, seat=seat.seat)


class Side(QWidget):
    # A person is shown, or with '' no longer.
    found = Signal(str)
    known_picked = Signal(str)
    seat_picked = Signal(object)

    def __init__(self, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._desk, self._actions = desk, actions
        self._round, self._typed, self._picked = 0, "", ""
        self.person = ""
        self.search = PageField(placeholderText=key_hint(_("Find a player (Ctrl+F)")), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.textChanged.connect(lambda: self.pick(""))
        self.search.returnPressed.connect(self._pick_first)
        self.heading, self._aside = Text(pixels=16, bold=True), label(role="muted", wrap=False)
        self.lines = Lines(_("Ranking"))
        self.lines.picked.connect(lambda name: self.known_picked.emit(name) if self._offers_known else self.pick(name))
        self.players = Chip(_("Players"), lambda: self._choose(teams=False))
        self.teams = Chip(pgettext("tournament", "Teams"), lambda: self._choose(teams=True))
        self._which = holder(row(self.players, self.teams, spacing=4))
        self.players.set(chosen=True)
        for chip in (self.players, self.teams):
            chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notes = label(role="muted")
        self._details = column(spacing=6)
        self._stack = QStackedLayout()
        self.setLayout(column(card(column(self.search, (self._stack, 1), margin=12, spacing=10))))
        self._stack.addWidget(
            holder(column(row((self.heading, 1), self._aside), self._which, (self.lines, 1), self.notes))
        )
        self._stack.addWidget(scrolling(holder(self._details)))

    @property
    def _offers_known(self) -> bool:
        return not (self.search.text().strip() or self._round) and bool(self._desk.people.known())

    def show_round(self, round_number: int) -> None:
        self._round = round_number
        self._show()

    def narrow_known(self, typed: str) -> None:
        self._typed = name_key(typed)
        self._show()

    def pick(self, name: str) -> None:
        self._picked = name
        self._show()

    def _choose(self, teams: bool) -> None:
        self.players.set(chosen=not teams)
        self.teams.set(chosen=teams)
        self._show()

    def leave(self) -> None:
        self.search.clear()
        self.pick("")

    def _pick_first(self) -> None:
        if found := self._desk.people.search(self.search.text()):
            self.pick(found[0].name)

    def _show(self) -> None:
        desk, wanted = self._desk, self.search.text().strip()
        found = desk.people.search(wanted) if wanted else []
        name = self._picked if self._picked in desk.tournament.players else found[0].name if len(found) == 1 else ""
        self._stack.setCurrentIndex(bool(name))
        if name:
            self._show_person(desk.people.person(name))
        elif wanted:
            self._list(_("Found") if found else _("Nobody by that name"), "", [self._hit(one) for one in found])
        elif self._offers_known:
            known = sorted((one for one in desk.people.known() if self._typed in name_key(one)), key=alphabetical)
            self._list(_("Known players"), "", [ListLine("", one, "", "+") for one in known])
        elif not self._round:
            people = sorted(desk.people.all(), key=lambda one: alphabetical(one.name))
            self._list(_("Signed up") if people else "", "", [self._hit(one) for one in people])
        elif self._round <= desk.rounds.known and not has_results(*desk.standings.scores):
            seats = [ListLine("", seat.name, _where(seat), "") for seat in desk.rounds.seats(self._round)]
            self._list(_("Who sits where?"), "", seats)
        else:
            self._show_ranking()
        if name != self.person:
            self.person = name
            self.found.emit(name)

    def _list(self, heading: str, aside: str, lines: list[ListLine], ranking: bool = False) -> None:
        self._which.setVisible(ranking and bool(self._desk.standings.teams))
        self.heading.set_text(heading)
        self._aside.setText(aside)
        self.lines.show_lines(lines)
        hidden = [_("The room does not see the standings.")] * self._desk.room.hidden
        money = self._desk.people.money_in_words() if self._desk.tournament.players else []
        counting = [who_counts(self._desk.standings)] if self._desk.settings.teams else []
        self.notes.setText("\n".join(hidden + counting + money))
        self.notes.setVisible(bool(self.notes.text()))

    def _show_ranking(self) -> None:
        desk, away = self._desk, set(self._desk.settings.away)
        of_teams = self.teams.chosen and bool(desk.standings.teams)
        table = team_table(desk.standings) if of_teams else ranking_table(desk.standings)
        lines = [
            ListLine(str(one.place or ""), one.name, one.aside, one.figure, one.name in away) for one in placings(table)
        ]
        if not of_teams:
            lines += [ListLine("", one.name, _("disqualified"), "", True) for one in desk.standings.excluded]
        deciding = table.header[table.ranked_by[0]] if len(table.ranked_by) > 1 else ""
        aside = deciding or (_("provisional") if desk.rounds.missing() else "")
        self._list(ranking_title(desk.standings), aside, lines, ranking=True)

    def _hit(self, person: Person) -> ListLine:
        seat = next((seat for seat in person.seats if seat.round == self._round), None)
        return ListLine("", person.name, _where(seat) if seat else person.team or person.club, "", not person.here)

    def _show_person(self, person: Person) -> None:
        desk, actions, name, standing = self._desk, self._actions, person.name, person.standing
        points, seats = points_format(desk.tournament), {seat.round: seat for seat in person.seats}
        for at, table in enumerate(standing.tables if standing else (), 1):
            if table:
                # Whoever has left a table has no seat there, but still a result.
                seats.setdefault(at, FoundSeat(name, at, table, 0, False, False))
        clear(self._details)
        fill(self._details, label(name, "heading"))
        if seat := seats.get(self._round):
            fill(self._details, label(_where(seat), "title"))
        facts = (
            [_("Place {rank} with {total}").format(rank=standing.rank, total=points(standing.total))]
            if standing and standing.rank
            else []
        )
        facts += remarks(person) + [_("Startgeld is unpaid")] * (name in desk.people.unpaid())
        fill(self._details, label(DOT.join(facts), "muted"))
        for at in range(1, desk.rounds.known + 1):
            seat = seats.get(at)
            words = [_("Round {number}").format(number=at), _where(seat) if seat else _("no seat")]
            if (
                standing
                and at <= desk.round
                and (not standing.tables[at - 1] or (seat and desk.results.card(at, seat.table).sheet))
            ):
                words.append(points(standing.results[at - 1]))
            line = button(DOT.join(words), partial(self.seat_picked.emit, seat))
            line.setEnabled(bool(seat))
            line.setToolTip(_("Enter or correct this result") if at <= desk.round else "")
            fill(self._details, line)
        for at, penalty, reason in desk.results.penalties(name):
            words = [_("Round {number}").format(number=at), reason, number(penalty)]
            fill(self._details, label(DOT.join(words), "warning"))
        move = button(_("Change places …"), partial(actions.swap, name, self._round))
        move.setEnabled(bool(desk.rounds.open_to(name)))
        penalise = button(_("Penalty …"), partial(actions.penalise, name, self._round))
        penalise.setEnabled(bool(standing))
        go = button(_("Withdraw") if person.here else _("Check in"), partial(actions.come_or_go, name, not person.here))
        more = button(_("More"), lambda: None)
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(partial(actions.add_person_items, menu, name, self._round))
        self._details.addSpacing(8)
        fill(
            self._details, row(move, penalise), row(go, more), None, button(_("Close") + " (Esc)", self.leave, "quiet")
        )
