"""A player's card: name, total, place and duties, readable across the table."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from scorekeeper.games.board import Face
from ui.desktop.kit.basics import row
from ui.desktop.kit.painting import CENTRE, RIGHT, draw_box, draw_text, painter_for, text_width
from ui.desktop.kit.theme import colours, scale


class PlayerCard(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.face = Face(name="", colour=0, total="")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_face(self, face: Face) -> None:
        if face != self.face:
            self.face = face
            words = [face.name, face.total, face.place, face.role, *(tag for tag, _done in face.tags), face.footer]
            self.setAccessibleName(", ".join(word for word in words if word))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(150, 130)

    def minimumSizeHint(self) -> QSize:
        return QSize(70, 96)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, face, whole, grown = colours(), self.face, QRectF(self.rect()), scale(self)
        pad = (12 if whole.width() > 150 else 7) * grown
        inner = whole.adjusted(pad, 7 * grown, -pad, -7 * grown)
        narrow = whole.width() < 165 * grown
        shares = [34 if narrow else 27, 30 if narrow else 42, 13 * narrow, 19 * bool(face.tags)]
        shares += [9 * (face.progress is not None), 17 * bool(face.footer)]
        bands, top = [], inner.top()
        for share in shares:
            bands.append(QRectF(inner.left(), top, inner.width(), inner.height() * share / sum(shares)))
            top = bands[-1].bottom()
        name, total, below, tags, bar, footer = bands
        ink = c.muted if self.face.resting else c.ink
        with painter_for(self) as painter:
            fill = c.accent_soft if self.face.mark else c.page if self.face.resting else c.card
            draw_box(
                painter, whole, fill, c.accent if self.face.mark else c.line, 12 * grown, 2.5 if self.face.mark else 1
            )
            # On a narrow card the name needs the whole line, so the key goes beside the total.
            self._paint_key(painter, total if narrow else name)
            draw_text(painter, name, face.name, 20 * grown, ink, bold=True, wrap=True)
            if narrow:
                half = below.width() / 2
                draw_text(painter, below.adjusted(0, 0, -half, 0), face.place, 12 * grown, c.muted)
                self._paint_role(painter, below.adjusted(half - 4, 0, 0, 0))
            else:
                side = total.adjusted(total.width() * 0.62, 0, 0, 0)
                total.setRight(side.left() - 2)
                self._paint_role(painter, side.adjusted(0, 1, 0, -side.height() / 2))
                draw_text(
                    painter, side.adjusted(0, side.height() / 2, 0, 0), face.place, 13 * grown, c.muted, align=RIGHT
                )
            draw_text(painter, total, face.total, min(total.height() * 0.9, 64 * grown), ink, bold=True)
            self._paint_tags(painter, tags.adjusted(0, 2, 0, -1))
            if face.progress is not None:
                track = QRectF(bar.left(), bar.center().y() - 3, bar.width(), 6 * grown)
                draw_box(painter, track, c.line, radius=3)
                track.setWidth(track.width() * max(0, min(1, face.progress)))
                draw_box(painter, track, c.player(face.colour), radius=3)
            draw_text(painter, footer, face.footer, 13 * grown, c.red if face.alert else c.muted, wrap=True)

    def _paint_key(self, painter: QPainter, line: QRectF) -> None:
        """At the start of `line`, which is left with the remaining room."""
        size = min(24 * scale(self), line.height(), line.width() / 5)
        badge = QRectF(line.left(), line.center().y() - size / 2, size, size)
        draw_box(painter, badge, colours().player(self.face.colour), radius=size / 4)
        draw_text(painter, badge, self.face.key, size * 0.6, colours().card, bold=True, align=CENTRE)
        line.setLeft(line.left() + size * 1.3)

    def _paint_role(self, painter: QPainter, rect: QRectF) -> None:
        c, grown = colours(), scale(self)
        text = self.face.mark or self.face.role
        if text:
            height = min(rect.height(), 23 * grown)
            width = min(rect.width(), text_width(text, round(13 * grown), True) + 16 * grown)
            pill = QRectF(rect.right() - width, rect.center().y() - height / 2, width, height)
            draw_box(
                painter,
                pill,
                c.accent if self.face.mark else None if self.face.resting else c.gold_soft,
                radius=height / 2,
            )
            ink = c.on_accent if self.face.mark else c.muted if self.face.resting else c.ink
            draw_text(painter, pill.adjusted(2, 0, -2, 0), text, 13 * grown, ink, bold=True, align=CENTRE)

    def _paint_tags(self, painter: QPainter, rect: QRectF) -> None:
        c, tags = colours(), self.face.tags
        for at, (text, done) in enumerate(tags):
            width = (rect.width() + 4) / len(tags)
            pill = QRectF(rect.left() + at * width, rect.top(), width - 4, rect.height())
            draw_box(painter, pill, c.line if done else None, None if done else c.muted, 6)
            room = pill.adjusted(2, 0, -2, 0)
            draw_text(painter, room, text, 12 * scale(self), c.ink if done else c.muted, bold=done, align=CENTRE)


class PlayerCards(QWidget):
    """The cards side by side, in the order of their faces."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[PlayerCard] = []
        self._row = row()
        self.setLayout(self._row)

    def show_faces(self, faces: Sequence[Face]) -> None:
        while len(self.cards) < len(faces):
            card = PlayerCard()
            card.clicked.connect(lambda _checked=False, card=card: self.picked.emit(card.face.name))
            self.cards.append(card)
            self._row.addWidget(card, 1)
        while len(self.cards) > len(faces):
            self.cards[-1].hide()
            self.cards.pop().deleteLater()
        for card, face in zip(self.cards, faces, strict=True):
            card.show_face(face)

    def card_of(self, name: str) -> PlayerCard:
        return next(card for card in self.cards if card.face.name == name)
