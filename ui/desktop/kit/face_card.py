"""A player's card: name, total, place and duties, readable across the table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from scorekeeper.games.board import Face
from ui.desktop.kit.painting import CENTRE, LEFT, RIGHT, CanvasButton, Painter, fit, text_width
from ui.desktop.kit.theme import Colours, colours, scale


class CardGeometry(NamedTuple):
    """Where things stand on every card of a table, and how large."""

    key: QRectF
    name: QRectF
    total: QRectF
    role: QRectF
    place: QRectF
    tags: QRectF
    bar: QRectF
    footer: QRectF
    narrow: bool
    name_size: int
    total_size: int


@lru_cache(maxsize=64)
def _plan(
    width: int, height: int, grown: float, texts: tuple[tuple[str, str], ...], tags: bool, bar: bool, footer: bool
) -> CardGeometry:
    pad = (12 if width > 150 else 7) * grown
    inner = QRectF(0, 0, width, height).adjusted(pad, 7 * grown, -pad, -7 * grown)
    narrow = width < 165 * grown
    shares = [34 if narrow else 27, 30 if narrow else 42, 13 * narrow, 19 * tags, 9 * bar, 17 * footer]
    bands, top = [], inner.top()
    for share in shares:
        bands.append(QRectF(inner.left(), top, inner.width(), inner.height() * share / sum(shares)))
        top = bands[-1].bottom()
    name, total, below = bands[:3]
    # On a narrow card the name needs the whole line, so the key goes beside the total.
    line = total if narrow else name
    size = min(24 * grown, line.height(), line.width() / 5)
    key = QRectF(line.left(), line.center().y() - size / 2, size, size)
    line.setLeft(line.left() + size * 1.3)
    if narrow:
        half = below.width() / 2
        place, role = below.adjusted(0, 0, -half, 0), below.adjusted(half - 4, 0, 0, 0)
    else:
        side = total.adjusted(total.width() * 0.62, 0, 0, 0)
        total.setRight(side.left() - 2)
        role, place = side.adjusted(0, 1, 0, -side.height() / 2), side.adjusted(0, side.height() / 2, 0, 0)
    name_size = min(_size(text, name, 20 * grown, wrap=True) for text, _total in texts)
    total_size = min(_size(text, total, min(total.height() * 0.9, 64 * grown), wrap=False) for _name, text in texts)
    return CardGeometry(key, name, total, role, place, bands[3], bands[4], bands[5], narrow, name_size, total_size)


def _size(text: str, rect: QRectF, pixels: float, wrap: bool) -> int:
    return fit(text, int(rect.width()), int(rect.height()), round(pixels), True, wrap)[0]


class PlayerCard(CanvasButton):
    def __init__(self) -> None:
        super().__init__()
        self.face = Face(name="", total="")
        self._painted: CardGeometry | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_face(self, face: Face) -> None:
        self.face, self._painted = face, None
        words = [face.name, face.total, face.place, face.mark, face.role]
        words += [*(tag for tag, _done in face.tags), face.footer]
        self.setAccessibleName(", ".join(word for word in words if word))
        self.mark(bool(face.mark))
        self.update()

    def follow_plan(self) -> None:
        if self._painted and self._painted != self.plan():
            self.update()

    def _table(self) -> list["PlayerCard"]:
        """The cards that lie beside this one, and itself."""
        parent = self.parentWidget()
        beside = [child for child in parent.children() if isinstance(child, PlayerCard)] if parent else []
        return [card for card in beside if not card.isHidden()] or [self]

    def plan(self) -> CardGeometry:
        cards = self._table()
        faces = [card.face for card in cards]
        return _plan(
            min(card.width() for card in cards),
            min(card.height() for card in cards),
            scale(self),
            tuple((face.name, face.total) for face in faces),
            any(face.tags for face in faces),
            any(face.progress is not None for face in faces),
            any(face.footer for face in faces),
        )

    def sizeHint(self) -> QSize:
        return QSize(150, 130)

    def minimumSizeHint(self) -> QSize:
        return QSize(70, 96)

    def paint(self, painter: Painter, whole: QRectF, c: Colours, grown: float) -> None:
        face = self.face
        plan = self._painted = self.plan()
        ink = c.muted if self.face.resting else c.ink
        fill = c.accent_soft if self.face.mark else c.page if self.face.resting else c.card
        painter.box(whole, fill, c.accent if self.face.mark else c.line, 12 * grown, 2.5 if self.face.mark else 1)
        painter.box(plan.key, c.player(face.name), radius=plan.key.width() / 4)
        painter.text(plan.key, face.key, plan.key.width() * 0.6, c.card, bold=True, align=CENTRE)
        painter.text(plan.name, face.name, plan.name_size, ink, bold=True, wrap=True)
        painter.text(plan.total, face.total, plan.total_size, ink, bold=True)
        # Where both do not fit on one line, the mark says more than the place.
        crowded = plan.narrow and text_width(face.mark, round(11 * grown), True) > plan.role.width() - 8
        self._paint_role(painter, plan.role.united(plan.place) if crowded else plan.role)
        size, align = (12, LEFT) if plan.narrow else (13, RIGHT)
        if not crowded:
            painter.text(plan.place, face.place, size * grown, c.muted, align=align)
        self._paint_tags(painter, plan.tags.adjusted(0, 2, 0, -1))
        if face.progress is not None:
            track = QRectF(plan.bar.left(), plan.bar.center().y() - 3, plan.bar.width(), 6 * grown)
            painter.box(track, c.line, radius=3)
            track.setWidth(track.width() * max(0, min(1, face.progress)))
            painter.box(track, c.player(face.name), radius=3)
        painter.text(plan.footer, face.footer, 13 * grown, c.red if face.alert else c.muted, wrap=True)

    def _paint_role(self, painter: Painter, rect: QRectF) -> None:
        c, grown = colours(), scale(self)
        text = self.face.mark or self.face.role
        if text:
            height = min(rect.height(), 23 * grown)
            width = min(rect.width(), text_width(text, round(13 * grown), True) + 16 * grown)
            pill = QRectF(rect.right() - width, rect.center().y() - height / 2, width, height)
            painter.box(
                pill, c.accent if self.face.mark else None if self.face.resting else c.gold_soft, radius=height / 2
            )
            ink = c.on_accent if self.face.mark else c.muted if self.face.resting else c.ink
            painter.text(pill.adjusted(2, 0, -2, 0), text, 13 * grown, ink, bold=True, align=CENTRE)

    def _paint_tags(self, painter: Painter, rect: QRectF) -> None:
        c, tags = colours(), self.face.tags
        for at, (text, done) in enumerate(tags):
            width = (rect.width() + 4) / len(tags)
            pill = QRectF(rect.left() + at * width, rect.top(), width - 4, rect.height())
            painter.box(pill, c.line if done else None, None if done else c.muted, 6)
            room = pill.adjusted(3 * scale(self), 0, -3 * scale(self), 0)
            painter.text(room, text, 12 * scale(self), c.ink if done else c.muted, bold=done, align=CENTRE)


def show_faces(cards: Sequence[PlayerCard], faces: Sequence[Face]) -> None:
    """The cards of a table share one plan, so a new face can also change the cards beside it."""
    changed = [(card, face) for card, face in zip(cards, faces, strict=False) if card.face != face]
    for card, face in changed:
        card.show_face(face)
    if changed:
        for card in cards:
            card.follow_plan()
