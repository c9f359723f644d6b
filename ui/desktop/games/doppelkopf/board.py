"""What everyone glances at: the sentence, Topf, Bock and the players."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from scorekeeper.games.doppelkopf import announcing, names
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.night import ranks
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, signed
from ui.desktop.games.doppelkopf.draft import Draft
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.painting import CENTRE, RIGHT, draw_box, draw_text, painter_for
from ui.desktop.kit.player_card import Face, PlayerCards
from ui.desktop.kit.theme import colours, scale

_MOST_TAGS = 3


class _Gauge(QWidget):
    """The Topf or the hands left, with a bar; or Bock, in gold while it lasts."""

    def __init__(self) -> None:
        super().__init__()
        self.words = ("", "")
        self._share: float | None = None
        self._lit = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_words(self, title: str, detail: str, share: float | None = None, lit: bool = False) -> None:
        if ((title, detail), share, lit) != (self.words, self._share, self._lit):
            self.words, self._share, self._lit = (title, detail), share, lit
            self.setAccessibleName(f"{title} {detail}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, rect, grown = colours(), QRectF(self.rect()), scale(self)
        (title, detail), lit = self.words, self._lit
        upper = QRectF(10, rect.height() * 0.1, rect.width() - 20, rect.height() * 0.48)
        lower = QRectF(10, upper.bottom(), upper.width(), rect.height() * 0.32)
        with painter_for(self) as painter:
            draw_box(painter, rect, c.gold if lit else c.card, None if lit else c.line, 10)
            if self._share is not None:
                draw_text(painter, upper.adjusted(0, 0, -upper.width() * 0.62, 0), title, 14 * grown, c.muted)
                draw_text(
                    painter,
                    upper.adjusted(upper.width() * 0.38, 0, 0, 0),
                    detail,
                    21 * grown,
                    c.ink,
                    bold=True,
                    align=RIGHT,
                )
                bar = QRectF(lower.left(), lower.center().y() - 4 * grown, lower.width(), 8 * grown)
                draw_box(painter, bar, c.line, radius=4 * grown)
                bar.setWidth(bar.width() * min(1, self._share))
                draw_box(painter, bar, c.accent, radius=4 * grown)
            elif lit:
                draw_text(painter, upper, title, 21 * grown, c.on_gold, bold=True, align=CENTRE)
                draw_text(painter, lower, detail, 13 * grown, c.on_gold, align=CENTRE)
            else:
                draw_text(painter, rect, title, 14 * grown, c.muted, align=CENTRE)


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = Text(pixels=26, bold=True, wrap=True)
        self.progress = Text(pixels=13, colour="muted")
        self.pot, self.bock = _Gauge(), _Gauge()
        self.cards = PlayerCards()
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row((self.headline, 35), (self.pot, 9), (self.bock, 7))
        self.setLayout(column((top, 25), (self.progress, 9), (self.cards, 67), spacing=4))

    def show_state(self, state: DokoState) -> None:
        self.headline.set_text(announcing.headline(state, letters=13))
        self.progress.set_text(DOT.join(filter(None, [announcing.progress(state), announcing.reminder(state)])))
        self._show_gauges(state)
        places = ranks(state.totals)
        self.cards.show_faces([_face(state, name, places[name]) for name in state.present])
        self.cards.show_marks(
            {}, [name for name in state.present if state.turn.players and name not in state.turn.players]
        )

    def show_draft(self, draft: Draft) -> None:
        resting = [name for name in draft.state.present if draft.four and name not in draft.four]
        self.cards.show_marks(dict.fromkeys(draft.re, "Re"), resting)

    def _show_gauges(self, state: DokoState) -> None:
        rules = state.rules
        if state.pot is not None:
            full = rules.pot or 0
            self.pot.show_words(
                _("Topf"), f"{state.pot} / {full}" if state.pot else _("empty"), state.pot / max(1, full)
            )
        elif state.hands_in_all is not None:
            self.pot.show_words(
                _("Hands"), f"{state.played} / {state.hands_in_all}", state.played / max(1, state.hands_in_all)
            )
        self.pot.setVisible(state.pot is not None or state.hands_in_all is not None)
        if left := len(state.bock):
            detail = ngettext("{count} hand left", "{count} hands left", left).format(count=left)
            self.bock.show_words(f"BOCK ×{2**state.doublings}", detail, lit=True)
        else:
            self.bock.show_words(_("no Bock"), "")
        self.bock.setVisible(bool(rules.bock_triggers or state.bock))


def _face(state: DokoState, name: str, place: int) -> Face:
    turn, roomy = state.turn, len(state.present) <= 5
    played, owed = state.pflichtsoli_played.get(name, ()), state.owed[name]
    tags = [(f"✓ {names.solo(solo)[: None if roomy else 3]}" if solo else "✓", True) for solo in played]
    tags += [(_("Pflicht open") if roomy else _("Pflicht"), False)] * owed
    if len(tags) > (_MOST_TAGS if roomy else 2):
        tags = [(_("Pflicht: {count} open").format(count=owed), not owed)]
    if state.rules.pflichtsoli and not tags:
        tags = [(_("no Pflicht"), True)]
    debts = announcing.debts_text(state, name)
    footer = _("Replay: {solos}").format(solos=debts) if debts else _("no Nachspiel") if state.present_debts else ""
    role = _("deals") if name == turn.dealer else _("sits out") if turn.players and name not in turn.players else ""
    return Face(
        name=name,
        colour=list(state.totals).index(name),
        key=str(state.present.index(name) + 1),
        total=signed(state.totals[name]),
        place=_("Place {place}").format(place=place) if any(state.totals.values()) else "",
        role=role,
        tags=tuple(tags),
        footer=footer,
        alert=bool(debts),
    )
