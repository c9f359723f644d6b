"""A play: colour, value, place."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from scorekeeper.games.bambuti import describing
from scorekeeper.games.bambuti.entries import Pass, Play
from scorekeeper.games.bambuti.masks import colour_of, value_of
from scorekeeper.games.bambuti.plays import PLACE_WARNINGS
from scorekeeper.games.bambuti.state import BambutiState
from scorekeeper.games.base import AnyGame, AnyRow
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _, pgettext
from ui.desktop.games.bambuti.board import Board, letter_of, press_chip, spots_of
from ui.desktop.games.bambuti.felt import PLACE_KEYS, PLACES, Place, Spot
from ui.desktop.games.bambuti.picker import Picker
from ui.desktop.games.contract import Editor, Incomplete
from ui.desktop.kit.basics import column, row
from ui.desktop.kit.chip import Chip


class PlayEditor(Editor):
    def __init__(self, game: AnyGame, board: Board) -> None:
        super().__init__()
        self._game, self._board = game, board
        self._player: str | None = None
        self._place: Place | None = None
        self._on: set[str] = set()
        self.picker = Picker(board.tints)
        self.scoring_card = Chip(_("Wertungskarte"), lambda: self._toggle("card"), "K", "gold")
        self.anyway = Chip(_("Lay it anyway"), lambda: self._toggle("anyway"), "L", "red")
        self.passing = Chip(pgettext("bambuti", "Pass"), lambda: self._toggle("pass"), "P")
        self.players = [Chip("", lambda: self._choose_player(0), "H"), Chip("", lambda: self._choose_player(1), "J")]
        options = row(*self.players, None, self.anyway, self.passing, self.scoring_card, spacing=6)
        self.setLayout(column((self.picker, 5), (options, 2), spacing=6))
        self.picker.changed.connect(self._card_changed)
        board.felt.picked.connect(self._clicked)

    def title(self) -> str:
        return _("Lay a mask")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Play | Pass)

    def offered(self, state: BambutiState) -> bool:
        return bool(state.rows)

    def load(self, state: BambutiState, entry: Entry | None) -> None:
        self._state, self._player, self._place, self._on = state, state.turn, None, set()
        self.picker.reset(state.laid)
        if isinstance(entry, Pass):
            self._player, self._on = entry.player, {"pass"}
        elif isinstance(entry, Play):
            self._player, self._place = entry.player, (state.players.index(entry.owner), entry.slot)
            self._on = {"anyway", "card"} if entry.scoring_card else {"anyway"}
            self.picker.reset(state.laid, colour_of(entry.card), value_of(entry.card))
        self._board.show_state(state, pad=False)
        self._refresh()

    def entry(self) -> Entry:
        if self._player is None:
            raise Incomplete(_("Who is younger? Choose who starts"))
        if "pass" in self._on:
            return Pass(player=self._player)
        card = self.picker.card()
        if self._place is None:
            raise Incomplete(_("{mask}: choose one of the lit places").format(mask=self._board.tints.card_name(card)))
        draft = self._try(self._player, card, self._place)
        if (reason := self._reason(draft)) and "anyway" not in self._on:
            raise Incomplete(reason)
        return draft.entry

    def take_key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Backspace:
            if self._place:
                self._choose_place(None)
            else:
                self.picker.step_back()
        elif place := PLACE_KEYS.get(letter_of(event)):
            self._choose_place(place)
        else:
            chips = (self.scoring_card, self.anyway, self.passing, *self.players)
            return self.picker.take_key(event) or press_chip(event, *chips) or self._board.take_key(event)
        return True

    def _try(self, player: str, card: str, place: Place) -> AnyRow:
        owner = self._state.players[place[0]]
        foreign = None if owner == player else owner
        play = Play(player=player, card=card, slot=place[1], row=foreign, scoring_card="card" in self._on)
        return self._game.step(self._state, play)

    def _reason(self, draft: AnyRow) -> str:
        return " ".join(self._game.own_warning(draft, code) for code in PLACE_WARNINGS if code in draft.warnings)

    def _toggle(self, option: str) -> None:
        self._on ^= {option}
        self._refresh()

    def _choose_player(self, side: int) -> None:
        self._player = self._state.players[side]
        self._refresh()

    def _clicked(self, side: int, slot: int) -> None:
        if self.isVisible():
            self._choose_place((side, slot))

    def _choose_place(self, place: Place | None) -> None:
        self._place = place
        self._card_changed()

    def _card_changed(self) -> None:
        self._on -= {"anyway", "pass"}
        self._refresh()

    def _refresh(self) -> None:
        state, player, passing = self._state, self._player, "pass" in self._on
        spots, draft = spots_of(state), None
        if player and not passing and (card := self.picker.free_card()):
            drafts = {place: self._try(player, card, place) for place in PLACES}
            spots = {place: self._lit(spots[place].card, drafts[place]) for place in PLACES}
            draft = drafts[self._place] if self._place else None
        forbidden = bool(draft and self._reason(draft))
        if forbidden and "anyway" not in self._on:
            draft = None
        elif draft and self._place:
            spots = spots_of(draft.after)
        if self._place and not passing:
            spot = spots[self._place]
            spots[self._place] = Spot(spot.card, "chosen", spot.remark, spot.reason)
        self._board.show_draft(spots, draft)

        for name, chip in zip(state.players, self.players, strict=True):
            chip.set(text=name if len(name) <= 18 else name[:17] + "…", chosen=name == player)
        self.anyway.set(visible=forbidden, chosen="anyway" in self._on)
        self.passing.set(chosen=passing)
        self.scoring_card.set(chosen="card" in self._on and not passing)
        in_hand = player is not None and state.scoring_cards[player] > 0
        self.scoring_card.setEnabled(not passing and (in_hand or "card" in self._on))
        self.changed.emit()

    def _lit(self, card: str, draft: AnyRow) -> Spot:
        words = {"colour_mismatch": _("other colour"), "equal_values": _("same value"), "row_order": _("out of order")}
        for code in PLACE_WARNINGS:
            if code in draft.warnings:
                return Spot(card, "closed", words[code], self._reason(draft))
        return Spot(card, "open", _("Symmetry") if "symmetry" in describing.scorings(draft) else "")
