"""One round: its tables as cards, and below them the sheet to type or, before it begins, the draw."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from scorekeeper.app.desk import Desk, TableStatus
from scorekeeper.i18n import _
from scorekeeper.tournament.table_play import play_of
from ui.desktop.kit.basics import Text, add_item, button, card, column, row
from ui.desktop.kit.context import Context
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.cards import Mood, TableCard, TableFace, card_height
from ui.desktop.tournament.grid import Grid
from ui.desktop.tournament.sheet_bar import SheetBar

_LOOKS: dict[str, tuple[str, Mood]] = {
    "missing": ("", "waiting"),
    "playing": ("", "busy"),
    "done": ("✓ ", "good"),
    "wrong_sum": ("! ", "bad"),
    "bye": ("", "good"),
}


def _title(table: int, players: int) -> str:
    return _("Table {number}").format(number=table) if players > 1 else _("Bye")


def _face(one: TableStatus) -> TableFace:
    sign, mood = _LOOKS["missing" if play_of(one.score) == "not_played" else one.state]
    state = "" if one.state == "bye" else sign + one.status
    progress = one.progress if one.state == "playing" else None
    return TableFace(
        one.table, _title(one.table, len(one.lines)), one.lines, state, mood, progress, one.notes, one.by_phone
    )


class RoundView(QWidget):
    def __init__(self, context: Context, desk: Desk, actions: Actions) -> None:
        super().__init__()
        self._context, self._desk, self._actions = context, desk, actions
        self.round = self._room = 0
        self._faces: list[TableFace] = []
        self._held = self._found = ""
        self.grid = Grid(self._card, 190, growth=5)
        self.bar = SheetBar(context, desk)
        self.bar.turned.connect(self._mark)
        self.quality = Text(pixels=15, bold=True, wrap=True)
        self._hint = Text(pixels=14, colour="muted")
        self.again = button(_("Draw again"), lambda: actions.draw(anew=True))
        self.rest = button(_("Draw the remaining rounds"), actions.draw)
        self.enough = button(_("No further round"), actions.trying(desk.end_early))
        words = column((self.quality, 1), self._hint, spacing=0)
        self._draw = card(row((words, 1), self.enough, self.rest, self.again, margin=(14, 8, 14, 8)))
        self._draw.setFixedHeight(84)
        self.setLayout(column((self.grid, 1), self.bar, self._draw))

    def _card(self) -> TableCard:
        made = TableCard()
        made.picked.connect(self._pick)
        made.opened.connect(self._open)
        made.menu_wanted.connect(self._offer)
        return made

    @property
    def begun(self) -> bool:
        return self.round <= self._desk.round

    def show_round(self, number: int) -> None:
        desk, self.round, self._held = self._desk, number, ""
        if self.begun:
            self._faces = [_face(one) for one in desk.results.cards(number)]
        else:
            self._faces = [
                TableFace(at, _title(at, len(names)), tuple((name, "") for name in names))
                for at, names in enumerate(desk.rounds.seating(number), 1)
            ]
            self.quality.set_text(desk.rounds.in_words(number))
        self._room = max(len(face.seats) for face in self._faces)
        self.grid.hold(len(self._faces), card_height(self._room))
        self.rest.setVisible(desk.rounds.partly_drawn)
        self.enough.setVisible(desk.settings.evening and bool(desk.round))
        self._draw.setVisible(not self.begun)
        self.bar.setVisible(self.begun)
        if self.begun:
            self.bar.show_round(number)
        self._mark()

    def point_at(self, name: str) -> None:
        self._found = name
        self._mark()
        for tile in self.grid.tiles:
            if tile.face.marked:
                self.grid.ensureWidgetVisible(tile, 0, 0)

    def let_go(self) -> None:
        self._held = ""
        self._mark()

    def _mark(self) -> None:
        chosen, marked = self.bar.card.table if self.bar.card and self.begun else 0, self._held or self._found
        for tile, face in zip(self.grid.tiles, self._faces, strict=True):
            here = any(name == marked for name, _total in face.seats)
            tile.show_face(face._replace(chosen=face.number == chosen, marked=marked if here else "", room=self._room))
            if face.number == chosen:
                self.grid.ensureWidgetVisible(tile, 0, 0)
        held = _("Now click whoever changes places with {name}.").format(name=self._held)
        self._hint.set_text(held if self._held else _("To swap two players, click one and then the other."))

    def _pick(self, table: int, name: str) -> None:
        if self.begun:
            self.bar.choose(table)
        elif name and self._held not in ("", name):
            self._context.attempt(lambda: self._actions.swap_with(self.round, self._held, name))
        else:
            self._held = "" if name == self._held else name
            self._mark()

    def _open(self, table: int, name: str) -> None:
        self.bar.open_table() if self.begun else self._pick(table, name)

    def _offer(self, table: int, name: str, point: QPoint) -> None:
        menu, results = QMenu(self), self._desk.results
        if self.begun and (one := results.card(self.round, table)).state != "bye":
            add_item(menu, _("Enter the totals"), lambda: self.bar.choose(table))
            add_item(menu, _("Score hand by hand"), lambda: self._context.open_night(one.night_id))
            if not one.score.finished:
                text = _("End this table as it stands") if one.state == "playing" else _("This table did not play")
                add_item(menu, text, self._actions.trying(results.end, self.round, table))
        if name:
            menu.addSeparator()
            self._actions.add_person_items(menu, name, self.round)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(point)
