"""The sign-up: name after name, who is here, and who has paid."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QWidget

from scorekeeper import limits
from scorekeeper.app.desk import Desk, Entrant, Person, read_entrants
from scorekeeper.i18n import _
from scorekeeper.text import DOT, listed
from ui.desktop.kit.basics import Text, button, card, column, row
from ui.desktop.kit.choices import PageField
from ui.desktop.kit.context import Context
from ui.desktop.kit.painting import CENTRE, CanvasButton, Painter
from ui.desktop.kit.theme import Colours, font
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.grid import Grid
from ui.desktop.tournament.pasting import PastePlayers


def remarks(person: Person) -> list[str]:
    return [
        *[_("disqualified")] * person.excluded,
        *[_("not here")] * (not person.here),
        *filter(None, dict.fromkeys([person.team, person.club])),
        *[_("stays at table {table}").format(table=person.fixed)] * bool(person.fixed),
        *[_("apart from {names}").format(names=listed(person.apart_from))] * bool(person.apart_from),
    ]


class PersonTile(CanvasButton):
    """A tick for being here, the name, and the Startgeld. A click on the name offers all else."""

    ticked, paid, menu_wanted = Signal(), Signal(), Signal(QPoint)

    def __init__(self) -> None:
        super().__init__(focus=Qt.FocusPolicy.NoFocus)
        self.name, self.here = "", False
        self.has_paid: bool | None = None
        self._remark = ""
        self.clicked.connect(lambda: self.ticked.emit())

    def show_person(self, person: Person, fee: bool) -> None:
        now = person.name, person.here, person.paid if fee else None, DOT.join(remarks(person))
        if now != (self.name, self.here, self.has_paid, self._remark):
            self.name, self.here, self.has_paid, self._remark = now
            owing = _("unpaid") if self.has_paid is False else ""
            self.setAccessibleName(", ".join(filter(None, [self.name, self._remark, owing])))
            self.mark(self.here)
            self.update()

    @property
    def tick(self) -> QRectF:
        return QRectF(0, 0, self.height(), self.height())

    @property
    def purse(self) -> QRectF:
        width = 0 if self.has_paid is None else self.height() * 1.6
        return QRectF(self.width() - width, 0, width, self.height())

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        painter.box(rect, c.card if self.here else c.page, c.line, 10)
        inset = rect.height() / 4
        tick = self.tick.adjusted(inset, inset, -inset, -inset)
        painter.box(tick, c.accent if self.here else c.card, None if self.here else c.muted, 5)
        painter.text(tick, "✓" * self.here, 14 * grown, c.on_accent, bold=True, align=CENTRE)
        words = rect.adjusted(rect.height() - 2, 2, -self.purse.width() - 3, -2)
        if self._remark:
            painter.text(words.adjusted(0, words.height() * 0.55, 0, 0), self._remark, 11 * grown, c.muted)
            words.setHeight(words.height() * 0.6)
        painter.text(words, self.name, 14 * grown, c.ink if self.here else c.muted, bold=self.here)
        if self.has_paid is not None:
            pill = self.purse.adjusted(0, inset, -6, -inset)
            painter.box(pill, c.accent_soft if self.has_paid else c.gold_soft, radius=pill.height() / 2)
            text, ink = ("✓ €", c.accent) if self.has_paid else (_("unpaid"), c.warning)
            painter.text(pill, text, 12 * grown, ink, bold=True, align=CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if self.tick.contains(event.position()):
            self.ticked.emit()
        elif self.purse.contains(event.position()):
            self.paid.emit()
        else:
            self.menu_wanted.emit(self.mapToGlobal(self.rect().bottomLeft()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())


class NameField(PageField):
    list_pasted = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = QApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if len(read_entrants(text).entrants) > 1:
            self.list_pasted.emit(text)
        else:
            super().keyPressEvent(event)


class SignUpView(QWidget):
    def __init__(self, context: Context, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._context, self._desk, self._actions = context, desk, actions
        self.name = NameField(placeholderText=_("Type a name, then Enter"), maxLength=limits.NAME_LETTERS)
        self.name.setAccessibleName(_("Name"))
        self.name.setFont(font(18))
        self.name.returnPressed.connect(self._add_typed)
        self.name.list_pasted.connect(self.paste)
        self.here = QCheckBox(_("is here already"))
        self.here.setChecked(True)
        self.all_paid = button(_("All have paid"), self._pay_all, "quiet")
        adding = button(_("Add"), self._add_typed), button(_("Paste a list …"), self.paste)
        self.awards = button(_("Prizes …"), actions.edit_awards, "quiet")
        self.grid = Grid(self._tile, 225)
        self._hint = Text(pixels=14, colour="muted")
        welcome = _("Who is playing?") + "\n" + _("Type name after name, or paste a list. Latecomers can still join.")
        self._welcome = Text(welcome, 20, "muted", align=CENTRE)
        entry = card(row((self.name, 1), self.here, *adding, margin=10, spacing=10))
        self.setLayout(
            column(entry, (self._welcome, 9), (self.grid, 1), row((self._hint, 1), self.all_paid, self.awards))
        )
        self.setFocusProxy(self.name)

    def _tile(self) -> PersonTile:
        tile, people, actions = PersonTile(), self._desk.people, self._actions
        tile.ticked.connect(lambda: actions.come_or_go(tile.name, coming=not tile.here))
        tile.paid.connect(lambda: self._context.attempt(lambda: people.set_paid([tile.name], not tile.has_paid)))
        tile.menu_wanted.connect(lambda point: self._offer(tile.name, point))
        return tile

    def show_people(self) -> None:
        people = self._desk.people.all()
        for tile, person in zip(self.grid.hold(len(people), 38), people, strict=True):
            tile.show_person(person, bool(self._desk.settings.fee))
        hint = _(
            "Only those with a tick are drawn. Click a name for a team, a fixed table, to keep people apart, and more."
        )
        self._hint.set_text(hint if people else "")
        self._welcome.setVisible(not people)
        self.awards.setVisible(bool(people) and not self._desk.settings.evening)
        self.all_paid.setVisible(bool(self._desk.people.unpaid()))

    def _pay_all(self) -> None:
        self._context.attempt(lambda: self._desk.people.set_paid(self._desk.people.unpaid()))

    def _offer(self, name: str, point: QPoint) -> None:
        menu = QMenu(self)
        self._actions.add_person_items(menu, name)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(point)

    def add(self, name: str) -> bool:
        if self._desk.running and self.here.isChecked():
            return self._context.attempt(lambda: self._actions.admit(name))
        return self._context.attempt(lambda: self._sign_up([Entrant(name)]))

    def _add_typed(self) -> None:
        if self.name.text().strip() and self.add(self.name.text()):
            self.name.clear()
        self.name.setFocus()

    def _sign_up(self, entrants: Sequence[Entrant]) -> None:
        done = self._desk.people.enter(entrants, self.here.isChecked())
        if done.already:
            self._context.say(_("Already on the list: {names}").format(names=listed(done.already)))
        for tile in self.grid.tiles:
            if tile.name in (done.new or done.already)[-1:]:
                self.grid.ensureWidgetVisible(tile, 0, 0)

    def paste(self, text: str = "") -> None:
        self.name.setFocus()
        PastePlayers(self, text, self._desk.settings.clubs, self._sign_up).run()
