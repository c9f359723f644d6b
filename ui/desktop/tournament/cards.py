"""A table's card: who sits there, what each has, and how far it is."""

from itertools import zip_longest
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent

from scorekeeper.i18n import _
from scorekeeper.text import short_names
from ui.desktop.kit.painting import CENTRE, RIGHT, CanvasButton, Painter, text_width
from ui.desktop.kit.theme import Colours

Mood = Literal["good", "busy", "waiting", "bad"]
_HEAD, _LINE, _FOOT = 30, 18, 5
# The room for a letter in the smallest type that can still be read.
_LETTER_PIXELS = 6


class TableFace(NamedTuple):
    number: int = 0
    title: str = ""
    seats: tuple[tuple[str, str], ...] = ()
    state: str = ""
    mood: Mood = "waiting"
    progress: float | None = None
    notes: tuple[str, ...] = ()
    by_phone: bool = False
    chosen: bool = False
    marked: str = ""
    # The seats of the round's largest table, so that all its cards have the same size of type.
    room: int = 4


def card_height(seats: int) -> int:
    return _HEAD + _LINE * seats + _FOOT


def paint_pill(painter: Painter, room: QRectF, text: str, mood: Mood, c: Colours, grown: float) -> None:
    """At the right end of `room`."""
    fill, ink = {
        "good": (c.accent_soft, c.accent),
        "busy": (c.blue_soft, c.blue),
        "waiting": (c.gold_soft, c.warning),
        "bad": (c.red_soft, c.red),
    }[mood]
    width, height = min(room.width(), text_width(text, round(12 * grown), True) + 18 * grown), 20 * grown
    pill = QRectF(room.right() - width, room.center().y() - height / 2, width, height)
    painter.box(pill, fill, radius=height / 2)
    painter.text(pill.adjusted(4, 0, -4, 0), text, 12 * grown, ink, bold=True, align=CENTRE)


class TableCard(CanvasButton):
    """Each signal has the table's number and the name under the mouse, if there is one."""

    picked = Signal(int, str)
    opened = Signal(int, str)
    menu_wanted = Signal(int, str, QPoint)

    def __init__(self) -> None:
        super().__init__(focus=Qt.FocusPolicy.NoFocus)
        self.face = TableFace()
        self.lines: dict[str, QRectF] = {}
        self.clicked.connect(lambda: self.picked.emit(self.face.number, ""))

    def show_face(self, face: TableFace) -> None:
        if face != self.face:
            self.face = face
            noted = zip_longest(face.seats, face.notes, fillvalue="")
            seats = (" ".join([*seat, note]).strip() for seat, note in noted)
            self.setAccessibleName(
                ", ".join([face.title, face.state, *[_("Entered on a phone.")] * face.by_phone, *seats])
            )
            self.mark(face.chosen)
            self.update()

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        face = self.face
        edge = c.accent if face.chosen else c.red if face.mood == "bad" else c.line
        painter.box(rect, c.card, edge, 12, 2.5 if face.chosen else 1)
        zoom = min(rect.height() / card_height(face.room), rect.width() / 185, 1.9 * grown)
        head = QRectF(12, 3 * zoom, rect.width() - 22, (_HEAD - 4) * zoom)
        painter.text(head, face.title, 15 * zoom, c.ink, bold=True)
        if face.by_phone:
            head.setLeft(head.left() + text_width(face.title, round(15 * zoom), True))
            painter.phone(QRectF(head.left() + 3, head.center().y() - 7 * zoom, 12 * zoom, 14 * zoom), c.blue)
            head.setLeft(12 + 13 * zoom)
        if face.state:
            room = head.adjusted(text_width(face.title, round(15 * zoom), True) + 6, 0, 0, 0)
            paint_pill(painter, room, face.state, face.mood, c, min(zoom, 1.25 * grown))
        if face.progress:
            painter.box(QRectF(12, rect.height() - 5, (rect.width() - 24) * min(1, face.progress), 3), c.blue, radius=1)
        self.lines = {}
        short = short_names([name for name, _total in face.seats], int(rect.width() - 40) // _LETTER_PIXELS)
        step = min((rect.height() / zoom - _HEAD - _FOOT) / face.room, 2 * _LINE)
        for at, (name, total) in enumerate(face.seats):
            line = self.lines[name] = QRectF(12, (_HEAD + at * step) * zoom, rect.width() - 24, step * zoom)
            marked = name == face.marked
            if marked:
                painter.box(line.adjusted(-6, 0, 6, 0), c.gold, radius=5)
            ink, taken = c.on_gold if marked else c.ink, text_width(total, round(14 * zoom), True) + 6
            if note := face.notes and face.notes[at]:
                width = min(text_width(note, round(11 * zoom)) + 4, line.width() * 0.4)
                room = QRectF(line.right() - taken - width, line.top(), width, line.height())
                painter.text(room, note, 11 * zoom, ink if marked else c.warning, align=RIGHT)
                taken += round(width) + 4
            painter.text(line.adjusted(0, 0, -taken, 0), short[name], 13.5 * zoom, ink, bold=marked)
            painter.text(line, total, 14 * zoom, ink, bold=True, align=RIGHT)

    def _name_at(self, point: QPointF) -> str:
        return next((name for name, line in self.lines.items() if line.contains(point)), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self.face.number, self._name_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit(self.face.number, self._name_at(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.face.number, self._name_at(event.pos().toPointF()), event.globalPos())
