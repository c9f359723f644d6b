"""What the whole table reads: who opens and with what, the way to the goal, and everyone's total."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from scorekeeper.games.domino import announcing
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.night import ranks
from scorekeeper.i18n import _
from scorekeeper.text import listed, number
from ui.desktop.games.domino.drawing import draw_tile, fitted
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.painting import RIGHT, draw_box, draw_text, painter_for
from ui.desktop.kit.player_card import Face, PlayerCards
from ui.desktop.kit.theme import colours, scale


class OpeningTile(QWidget):
    """The double that opens, or is looked for first, on a piece of felt."""

    def __init__(self) -> None:
        super().__init__()
        self.double = 0

    def sizeHint(self) -> QSize:
        return QSize(round(100 * scale(self)), 52)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, tile, pad = QRectF(self.rect()), (self.double, self.double), 7 * scale(self)
        with painter_for(self) as painter:
            draw_box(painter, rect, colours().felt, radius=10 * scale(self))
            draw_tile(painter, fitted(rect.adjusted(pad, pad, -pad, -pad), tile), tile)


class Goal(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption, self.figure, self._share = "", "", 0.0

    def show_goal(self, caption: str, figure: str, share: float) -> None:
        self.caption, self.figure, self._share = caption, figure, max(0, min(1, share))
        self.setAccessibleName(f"{caption} {figure}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(round(190 * scale(self)), 52)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect, grown = colours(), QRectF(self.rect()), scale(self)
        words = rect.adjusted(13 * grown, 3, -13 * grown, -rect.height() * 0.36)
        track = QRectF(words.left(), rect.height() * 0.7, words.width(), 7 * grown)
        with painter_for(self) as painter:
            draw_box(painter, rect, c.card, c.line, 10 * grown)
            draw_text(painter, words.adjusted(0, 0, -words.width() * 0.6, 0), self.caption, 14 * grown, c.muted)
            right = words.adjusted(words.width() * 0.4, 0, 0, 0)
            draw_text(painter, right, self.figure, 20 * grown, c.ink, bold=True, align=RIGHT)
            draw_box(painter, track, c.line, radius=3.5)
            track.setWidth(track.width() * self._share)
            draw_box(painter, track, c.accent, radius=3.5)


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.subline = Text("", 26, bold=True), Text("", 14, "muted")
        self.opening, self.goal, self.cards = OpeningTile(), Goal(), PlayerCards()
        words = column((self.headline, 5), (self.subline, 3), spacing=0)
        self.setLayout(column((row((words, 1), self.opening, self.goal, spacing=10), 2), (self.cards, 5), spacing=10))

    def show_state(self, state: DominoState) -> None:
        rules = state.rules
        self.headline.set_text(announcing.headline(state))
        self.subline.set_text("" if state.finished else announcing.subline(state))
        self.opening.double = rules.set if state.engine is None else state.engine
        self.opening.setAccessibleName(announcing.opening(state))
        self.opening.setVisible(not state.finished and state.starter is None)
        self.opening.update()
        if rules.goal:
            best = max(state.totals.values())
            self.goal.show_goal(_("Target"), f"{number(best)} / {rules.goal}", best / rules.goal)
        elif rules.rounds:
            left = _("{count} to go").format(count=state.rounds_left)
            self.goal.show_goal(_("Rounds"), left, state.played / rules.rounds)
        self.cards.show_faces([_face(state, seat, name) for seat, name in enumerate(state.totals)])


def _face(state: DominoState, seat: int, name: str) -> Face:
    total, goal, to_go = state.totals[name], state.rules.goal, state.to_go(name)
    begun = any(state.totals.values())
    partners = [other for other in state.side_of(name) if other != name]
    if to_go is not None:
        footer = _("{count} to go").format(count=to_go) if to_go else _("target reached")
    elif behind := total - min(state.totals.values()):
        footer = _("{count} behind").format(count=behind)
    else:
        footer = _("in the lead") if begun else ""
    if partners:
        footer = _("{way} · with {partner}").format(way=footer, partner=listed(partners))
    return Face(
        name=name,
        colour=seat,
        total=number(total),
        key=str(seat + 1),
        place=_("Place {place}").format(place=ranks(state.totals, state.rules.penalty)[name]) if begun else "",
        role=_("opens") if name == state.starter and not state.finished else "",
        footer=footer,
        progress=None if goal is None or to_go is None else 1 - to_go / goal,
    )
