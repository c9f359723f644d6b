"""The two rows of masks, face to face, with the markers between them."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from scorekeeper.games.bambuti.board import Felt, Spot
from scorekeeper.games.bambuti.drafts import PLACES
from scorekeeper.games.bambuti.masks import SLOTS, colour_of
from scorekeeper.games.bambuti.palette import Looks, card_name
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.drawing import INK, draw_card, draw_marker
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.painting import CENTRE, RIGHT, Canvas, CanvasButton, Painter
from ui.desktop.kit.theme import Colours

_LIT = QColor("#7dffc0")


class PlaceButton(CanvasButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.spot, self._tint, self._key = Spot(), "", key
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_spot(self, spot: Spot, looks: Looks, where: str) -> None:
        card, tint = (card_name(looks, spot.card), looks[colour_of(spot.card)].tint) if spot.card else ("", "")
        self.setAccessibleName(", ".join(filter(None, [where, card, spot.reason or spot.remark])))
        self.setToolTip(tooltip("\n".join(filter(None, [card, spot.reason]))))
        self.mark(spot.light == "chosen")
        if (spot, tint) != (self.spot, self._tint):
            self.spot, self._tint = spot, tint
            self.update()

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        spot = self.spot
        spare = max(0.0, whole.width() - whole.height() * 1.25) / 2
        halo = whole.adjusted(spare, 0, -spare, 0)
        rect = halo.adjusted(5 * grown, 5 * grown, -5 * grown, -5 * grown)
        if spot.light in ("open", "chosen"):
            chosen = spot.light == "chosen"
            painter.box(halo, None, c.gold if chosen else _LIT, 14 * grown, 4)
        if self.hasFocus():
            painter.box(halo, None, c.on_felt, 14 * grown, 2)
        if spot.card:
            painter.setOpacity(0.55 if spot.light == "closed" else 1)
            draw_card(painter, rect, spot.card, QColor(self._tint))
            painter.setOpacity(1)
        else:
            painter.box(rect, c.felt.darker(125), c.felt.lighter(170), 10 * grown)
        corner = QRectF(rect.left(), rect.top() + 2, rect.width() - 6 * grown, 13 * grown)
        painter.text(corner, self._key, 11 * grown, INK if spot.card else c.felt_muted, bold=True, align=RIGHT)
        if spot.remark:
            narrow = rect.width() < 80
            strip = rect.adjusted(0, rect.height() - (26 if narrow else 20) * grown, 0, 0)
            words = spot.remark.replace(" ", "\n", 1) if narrow else spot.remark
            fill, ink = (INK, c.on_felt) if spot.light == "closed" else (c.gold, c.on_gold)
            painter.box(strip, fill, radius=8 * grown)
            painter.text(strip.adjusted(2, 0, -2, 0), words, 12 * grown, ink, bold=True, align=CENTRE)


class Marker(Canvas):
    """`points` is None while a mask of the pair is missing."""

    def __init__(self, slot: int) -> None:
        super().__init__()
        self.points: int | None = None
        self._slot, self._name, self._fresh = slot, "", False

    def show_points(self, points: int | None, players: tuple[str, ...], fresh: bool) -> None:
        name = players[points < 0] if points else ""
        words = _("{points} for {name}").format(points=abs(points), name=name) if points else ""
        self.setAccessibleName(_("Marker {slot}").format(slot=self._slot) + f": {words or '–'}")
        self.setToolTip(tooltip(words))
        if (points, name, fresh) != (self.points, self._name, self._fresh):
            self.points, self._name, self._fresh = points, name, fresh
            self.update()

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        rect = whole.adjusted(0, 2, 0, -2)
        beside = rect.adjusted(max(0, rect.width() / 2 - rect.height() * 0.6 - 14), 0, 0, 0)
        painter.text(beside, str(self._slot), 12 * grown, c.felt_muted)
        if self.points:
            edge = c.gold if self._fresh else c.on_felt
            draw_marker(painter, rect, abs(self.points), self.points < 0, self._name, edge)
        else:
            reach = rect.height() * 0.3
            painter.setPen(QPen(c.gold if self._fresh else c.felt.lighter(190), 1.5, Qt.PenStyle.DashLine))
            painter.drawEllipse(rect.center(), reach, reach)
            painter.text(rect, "" if self.points is None else "0", reach * 1.1, c.felt_muted, align=CENTRE)


class Outlook(Canvas):
    """What a scoring would give each side: the sums of the markers, drawn as two more."""

    def __init__(self) -> None:
        super().__init__()
        self.points: dict[str, int] = {}
        self._caption = ""
        self.setMinimumHeight(34)

    def show_points(self, caption: str, points: dict[str, int]) -> None:
        if (caption, points) == (self._caption, self.points):
            return
        self._caption, self.points = caption, points
        shares = (_("{points} for {name}").format(points=share, name=name) for name, share in points.items())
        self.setAccessibleName(f"{caption}: {', '.join(shares)}")
        self.update()

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        width = min(whole.height() * 1.15, whole.width() * 0.27)
        painter.box(whole, c.gold_soft, radius=12 * grown)
        room = whole.adjusted(12 * grown, 2, -2 * width - 8, -2)
        painter.text(room, self._caption, 15 * grown, c.ink, bold=True, wrap=True)
        for side, (name, share) in enumerate(self.points.items()):
            box = QRectF(whole.right() - (2 - side) * width - 4, 4, width, whole.height() - 8)
            draw_marker(painter, box, share, side, name, c.gold_soft)


class MaskRows(Canvas):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.places = {place: PlaceButton(place) for place in PLACES}
        self.markers = {slot: Marker(slot) for slot in SLOTS}
        self.setMinimumSize(380, 170)
        self.setAccessibleName(_("The masks on the table"))
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 6)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(3)
        for place, (side, slot) in PLACES.items():
            self.places[place].clicked.connect(lambda _checked=False, place=place: self.picked.emit(place))
            grid.addWidget(self.places[place], 2 * side, slot - 1)
        for slot, pointer in self.markers.items():
            grid.addWidget(pointer, 1, slot - 1)
            grid.setColumnStretch(slot - 1, 1)
        for at, share in enumerate((2, 1, 2)):
            grid.setRowStretch(at, share)

    def show_felt(self, players: tuple[str, ...], felt: Felt) -> None:
        for place, (side, slot) in PLACES.items():
            where = _("{name}, place {slot}").format(name=players[side], slot=slot)
            self.places[place].show_spot(felt.spots[place], felt.looks, where)
        chosen = [PLACES[place][1] for place, spot in felt.spots.items() if spot.light == "chosen"]
        for slot, points in zip(SLOTS, felt.markers, strict=True):
            self.markers[slot].show_points(points, players, points is not None and slot in chosen)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        painter.box(rect, c.felt, radius=12 * grown)
