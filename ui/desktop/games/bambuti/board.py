"""What is always in view: whose turn it is, the plays left, both players and the masks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from scorekeeper.games.bambuti import describing
from scorekeeper.games.bambuti.state import SCORING_CARDS, BambutiState
from scorekeeper.games.base import AnyGame, AnyRow
from scorekeeper.i18n import _, pgettext
from scorekeeper.text import DOT, listed, number
from ui.desktop.games.bambuti.colours_dialog import ColoursDialog
from ui.desktop.games.bambuti.felt import Felt, Outlook, Place, Spot
from ui.desktop.games.bambuti.marker_table import MarkerTable, show_marker_table
from ui.desktop.games.bambuti.palette import Palette
from ui.desktop.kit.basics import Text, column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.player_card import Face, PlayerCard


def spots_of(state: BambutiState) -> dict[Place, Spot]:
    rows = enumerate(state.rows.values())
    return {(side, slot): Spot(card) for side, cards in rows for slot, card in enumerate(cards, 1)}


def seats_of(state: BambutiState) -> tuple[str, ...]:
    """The two sides of the table. A night copied from paper can have any number of players."""
    return (*state.players, "")[:2]


class Board(QWidget):
    def __init__(self, game: AnyGame, tints: Palette) -> None:
        super().__init__()
        self._game, self.tints = game, tints
        self.headline, self.subline = Text(pixels=26, bold=True), Text(colour="muted")
        self.subline.setMinimumHeight(18)
        self.banner = Chip("", lambda: None, tone="gold", pixels=17)
        self.banner.set(chosen=True, visible=False)
        self.banner.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.banner.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.table_chip = Chip(_("All markers"), lambda: show_marker_table(self.window()), "M")
        self.colours_chip = Chip(_("Colours"), lambda: ColoursDialog(self.window(), tints).run(), "I")
        self.cards = [PlayerCard(), PlayerCard()]
        for card in self.cards:
            card.setCursor(Qt.CursorShape.ArrowCursor)
            card.setMinimumSize(205, 72)
        self.outlook = Outlook()
        self.felt, self.marker_table, self._stack = Felt(tints), MarkerTable(), QStackedWidget()
        self._stack.addWidget(self.felt)
        self._stack.addWidget(self.marker_table)
        words = column((self.headline, 3), (self.subline, 2), spacing=0)
        top = row((words, 1), self.banner, self.table_chip, self.colours_chip)
        players = column((self.cards[0], 11), (self.outlook, 5), (self.cards[1], 11), spacing=5)
        self.setLayout(column((top, 1), (row((players, 26), (self._stack, 74)), 6)))

    def show_state(self, state: BambutiState, pad: bool) -> None:
        self._state = state
        self._stack.setCurrentWidget(self.marker_table if pad else self.felt)
        for chip in (self.table_chip, self.colours_chip):
            chip.set(visible=not pad)
        headline = self._game.headline(state)
        if state.finished:
            subline = ""
        elif pad:
            headline, subline = _("Write down each scoring"), _("Both get the sum of the markers on their side")
        elif state.rows:
            subline = self._game.play_name(state.played + 1) + DOT + describing.plays_left(state)
        else:
            headline, subline = _("Lay out both rows"), _("The highest mask in the centre, falling outwards")
        self.headline.set_text(headline)
        self.subline.set_text(subline)
        self.show_draft(spots_of(state))

    def show_draft(self, spots: dict[Place, Spot], draft: AnyRow | None = None) -> None:
        """The table with an entry in the making; `draft` is its row once it is complete."""
        state = self._state
        after: BambutiState = draft.after if draft else state
        self.felt.show_spots(seats_of(state), spots)
        for side, card in enumerate(self.cards):
            card.setVisible(side < len(state.players))
            if side < len(state.players):
                name = state.players[side]
                card.show_face(self._face(side, name))
                card.show_mark(
                    pgettext("bambuti", "to play") if name == state.turn and not state.finished else "", False
                )
        self.outlook.setVisible(bool(after.rows))
        self.outlook.show_points(_("A scoring then") if draft else _("A scoring now"), after.scoring_now)
        names = listed(map(describing.scoring_name, after.scorings))
        # The last turn's scoring stays up until the next mask is in hand.
        busy = draft is None and any(spot.light for spot in spots.values())
        self.banner.set(text=f"{names}!", visible=bool(names) and not busy)

    def _face(self, side: int, name: str) -> Face:
        state = self._state
        total = number(state.totals[name])
        if not state.rows:
            return Face(name=name, colour=side, total=total)
        left = state.scoring_cards[name]
        tags = tuple((_("Wertungskarte"), True) if at < left else (_("played"), False) for at in range(SCORING_CARDS))
        return Face(name=name, colour=side, total=total, tags=tags)

    def take_key(self, event: QKeyEvent) -> bool:
        return press_chip(event, self.table_chip, self.colours_chip)


def letter_of(event: QKeyEvent) -> str:
    return chr(event.key()) if 0 < event.key() < 128 else ""


def press_chip(event: QKeyEvent, *chips: Chip) -> bool:
    for chip in chips:
        if chip.key == letter_of(event) and not chip.isHidden():
            chip.click()
            return True
    return False
