"""The two rows of masks, face to face, with the markers between them."""

from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from scorekeeper.games.bambuti.masks import SLOTS, colour_of, marker
from scorekeeper.i18n import _
from ui.desktop.games.bambuti.drawing import INK, draw_card, draw_marker
from ui.desktop.games.bambuti.palette import Palette
from ui.desktop.kit.basics import tooltip
from ui.desktop.kit.painting import CENTRE, RIGHT, draw_box, draw_text, painter_for
from ui.desktop.kit.theme import colours, scale

# A side (0 above, 1 below) and a slot.
Place = tuple[int, int]
PLACES: list[Place] = [(side, slot) for side in (0, 1) for slot in SLOTS]
PLACE_KEYS = dict(zip("QWERTXCVBN", PLACES, strict=True))
_LIT = QColor("#7dffc0")


class Spot(Struct, frozen=True):
    """What a place shows: `remark` is written on it, `reason` is the full sentence behind that."""

    card: str = ""
    light: Literal["", "open", "closed", "chosen"] = ""
    remark: str = ""
    reason: str = ""


class PlaceButton(QAbstractButton):
    def __init__(self, tints: Palette, key: str) -> None:
        super().__init__()
        self.spot, self._tints, self._key = Spot(), tints, key
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_spot(self, spot: Spot, where: str) -> None:
        card = self._tints.card_name(spot.card) if spot.card else ""
        self.setAccessibleName(", ".join(filter(None, [where, card, spot.reason or spot.remark])))
        self.setToolTip(tooltip("\n".join(filter(None, [card, spot.reason]))))
        if spot != self.spot:
            self.spot = spot
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, spot, grown = colours(), self.spot, scale(self)
        halo = QRectF(self.rect())
        spare = max(0.0, halo.width() - halo.height() * 1.25) / 2
        halo.adjust(spare, 0, -spare, 0)
        rect = halo.adjusted(5 * grown, 5 * grown, -5 * grown, -5 * grown)
        with painter_for(self) as painter:
            if spot.light in ("open", "chosen"):
                chosen = spot.light == "chosen"
                draw_box(painter, halo, None, c.gold if chosen else _LIT, 14 * grown, 4)
            if self.hasFocus():
                draw_box(painter, halo, None, c.on_felt, 14 * grown, 2)
            if spot.card:
                painter.setOpacity(0.55 if spot.light == "closed" else 1)
                draw_card(painter, rect, spot.card, self._tints.tint(colour_of(spot.card)))
                painter.setOpacity(1)
            else:
                draw_box(painter, rect, c.felt.darker(125), c.felt.lighter(170), 10 * grown)
            corner = QRectF(rect.left(), rect.top() + 2, rect.width() - 6 * grown, 13 * grown)
            draw_text(
                painter, corner, self._key, 11 * grown, INK if spot.card else c.felt_muted, bold=True, align=RIGHT
            )
            if spot.remark:
                narrow = rect.width() < 80
                strip = rect.adjusted(0, rect.height() - (26 if narrow else 20) * grown, 0, 0)
                words = spot.remark.replace(" ", "\n", 1) if narrow else spot.remark
                fill, ink = (INK, c.on_felt) if spot.light == "closed" else (c.gold, c.on_gold)
                draw_box(painter, strip, fill, radius=8 * grown)
                draw_text(painter, strip.adjusted(2, 0, -2, 0), words, 12 * grown, ink, bold=True, align=CENTRE)


class Marker(QWidget):
    """`points` is None while a mask of the pair is missing."""

    def __init__(self, slot: int) -> None:
        super().__init__()
        self.points: int | None = None
        self._slot, self._fresh = slot, False

    def show_points(self, points: int | None, players: tuple[str, ...], fresh: bool) -> None:
        words = _("{points} for {name}").format(points=abs(points), name=players[points < 0]) if points else ""
        self.setAccessibleName(_("Marker {slot}").format(slot=self._slot) + f": {words or '–'}")
        self.setToolTip(tooltip(words))
        if (points, fresh) != (self.points, self._fresh):
            self.points, self._fresh = points, fresh
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect = colours(), QRectF(self.rect()).adjusted(0, 2, 0, -2)
        with painter_for(self) as painter:
            draw_text(
                painter,
                rect.adjusted(max(0, rect.width() / 2 - rect.height() * 0.6 - 14), 0, 0, 0),
                str(self._slot),
                12 * scale(self),
                c.felt_muted,
            )
            if self.points:
                edge = c.gold if self._fresh else c.on_felt
                draw_marker(painter, rect, abs(self.points), self.points < 0, edge)
            else:
                reach = rect.height() * 0.3
                painter.setPen(QPen(c.gold if self._fresh else c.felt.lighter(190), 1.5, Qt.PenStyle.DashLine))
                painter.drawEllipse(rect.center(), reach, reach)
                draw_text(painter, rect, "" if self.points is None else "0", reach * 1.1, c.felt_muted, align=CENTRE)


class Outlook(QWidget):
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

    def paintEvent(self, event: QPaintEvent) -> None:
        c, whole, grown = colours(), QRectF(self.rect()), scale(self)
        width = min(whole.height() * 1.15, whole.width() * 0.27)
        with painter_for(self) as painter:
            draw_box(painter, whole, c.gold_soft, radius=12 * grown)
            room = whole.adjusted(12 * grown, 2, -2 * width - 8, -2)
            draw_text(painter, room, self._caption, 15 * grown, c.ink, bold=True, wrap=True)
            for side, share in enumerate(self.points.values()):
                box = QRectF(whole.right() - (2 - side) * width - 4, 4, width, whole.height() - 8)
                draw_marker(painter, box, share, side, c.gold_soft)


class Felt(QWidget):
    picked = Signal(int, int)

    def __init__(self, tints: Palette) -> None:
        super().__init__()
        self.places = {place: PlaceButton(tints, key) for key, place in PLACE_KEYS.items()}
        self.markers = {slot: Marker(slot) for slot in SLOTS}
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 6, 8, 6)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(3)
        for (side, slot), button in self.places.items():
            button.clicked.connect(lambda _checked=False, place=(side, slot): self.picked.emit(*place))
            grid.addWidget(button, 2 * side, slot - 1)
        for slot, pointer in self.markers.items():
            grid.addWidget(pointer, 1, slot - 1)
            grid.setColumnStretch(slot - 1, 1)
        for at, share in enumerate((2, 1, 2)):
            grid.setRowStretch(at, share)
        tints.changed.connect(self.update)

    def show_spots(self, players: tuple[str, ...], spots: dict[Place, Spot]) -> None:
        for (side, slot), button in self.places.items():
            where = _("{name}, place {slot}").format(name=players[side], slot=slot)
            button.show_spot(spots.get((side, slot), Spot()), where)
        for slot, pointer in self.markers.items():
            upper, lower = (self.places[side, slot].spot for side in (0, 1))
            points = marker(upper.card, lower.card) if upper.card and lower.card else None
            pointer.show_points(points, players, points is not None and "chosen" in (upper.light, lower.light))

    def minimumSizeHint(self) -> QSize:
        return QSize(380, 170)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painter_for(self) as painter:
            draw_box(painter, QRectF(self.rect()), colours().felt, radius=12 * scale(self))
