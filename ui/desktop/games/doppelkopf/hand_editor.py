"""The panel in which a hand is entered."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import ABSAGEN, SOLO_KINDS, Hand, Kind, Side
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, SOLOS
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _
from ui.desktop.games.contract import Editor
from ui.desktop.games.doppelkopf import keys
from ui.desktop.games.doppelkopf.board import Board
from ui.desktop.games.doppelkopf.draft import HOCHZEIT_ALONE, Draft
from ui.desktop.games.doppelkopf.result_row import ResultRow
from ui.desktop.kit.basics import Text, column, holder, laid_out_once, row
from ui.desktop.kit.chip import Chip, Tone
from ui.desktop.kit.choices import digit
from ui.desktop.kit.context import Context

_FUNCTION_KEYS: dict[int, str] = {Qt.Key.Key_F4: "F4", Qt.Key.Key_F6: "F6"}
_SIDES: tuple[Side, ...] = ("re", "kontra")
_KINDS: tuple[Kind, ...] = (*SOLO_KINDS, "normal", *HOCHZEIT_ALONE, "armut")


class HandEditor(Editor):
    def __init__(self, context: Context, board: Board, thrown_in: Editor) -> None:
        super().__init__()
        self._context, self._board = context, board
        self.draft: Draft
        board.cards.picked.connect(lambda name: self._do(self._pick, name) if self.isVisible() else None)

        def chip(text: str, key: str, change: Callable[..., object], *arguments: object) -> Chip:
            return Chip(text, partial(self._do, change, *arguments), key)

        self.kinds = {kind: chip("", "", lambda kind: self.draft.choose_kind(kind), kind) for kind in _KINDS}
        self.solos = {
            solo: chip(names.solo(solo), keys.SOLO_KEYS[solo], lambda solo: self.draft.choose_solo(solo), solo)
            for solo in SOLOS
        }
        self.calls = {
            (side, word): chip(
                word if word.isdigit() else names.call(word),
                "",
                lambda *call: self.draft.choose_call(*call),
                side,
                word,
            )
            for side in _SIDES
            for word in (side, *ABSAGEN)
        }
        self.extras = {
            (side, extra): chip("", "", lambda *made: self.draft.add_extra(*made), side, extra)
            for side in _SIDES
            for extra in MOST_EXTRAS
        }
        self.free = chip("", keys.FREE, self._one_more_free)
        self.last_trick = chip(_("Last trick was the first"), keys.LAST_TRICK, self._flip, "last_trick")
        self.triggers_bock = chip(_("Starts a Bockrunde"), keys.CALL, self._flip, "triggers_bock")
        self.anyway = chip(_("anyway …"), "F6", self._flip, "anyway")
        self.line_up = chip(_("Dealer, Bock …"), "F7", self._ask_line_up)
        self.thrown_in = Chip(_("Thrown in"), lambda: self.editor_wanted.emit(thrown_in), "F4", "quiet", 13)
        self.anyway.set(tone="quiet")
        for one in self.solos.values():
            one.setMaximumWidth(220)
        self.result = ResultRow()
        self.result.changed.connect(self._show)
        self._solo_hint, self._call_hint, self._extra_hint = (Text(pixels=13, colour="muted") for _hint in range(3))

        kinds = row(
            *self.kinds.values(), self.free, self.last_trick, None, self.line_up, self.thrown_in, self.anyway, spacing=5
        )
        solos = row(*((one, 1) for one in self.solos.values()), (self._solo_hint, 1), spacing=5)
        extra_halves = _halves(self.extras)
        self._call_sides, self._extra_sides = _side_by_side(_halves(self.calls)), _side_by_side(extra_halves)
        self._layouts = [kinds, solos, *extra_halves]
        calls = row((self._call_sides, 1), self.triggers_bock, (self._call_hint, 1))
        extras = row((self._extra_sides, 1), (self._extra_hint, 1))
        lines = [(_("Game"), kinds, 10), (_("Solo"), solos, 10), (_("Augen"), row(self.result), 21)]
        lines += [(_("Calls"), calls, 10), (_("Extras"), extras, 10)]
        self.setLayout(column(*((_line(title, controls), share) for title, controls, share in lines), spacing=6))

    def title(self) -> str:
        return _("Enter a hand")

    def edits(self, entry: Entry) -> bool:
        return isinstance(entry, Hand)

    def load(self, state: DokoState, entry: Entry | None) -> None:
        self.draft = Draft(state, entry if isinstance(entry, Hand) else None)
        self.result.load(self.draft)
        self._show()

    def entry(self) -> Entry:
        if self.result.problem:
            raise self.result.problem
        return self.draft.hand()

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self._show()

    def _pick(self, name: str) -> None:
        if name in self.draft.four or name in self.draft.re:
            self.draft.pick(name)
        elif self.draft.four:
            self._context.say(_("{name} sits this hand out. If not, choose “anyway”.").format(name=name))

    def _flip(self, attribute: str) -> None:
        setattr(self.draft, attribute, not getattr(self.draft, attribute))

    def _one_more_free(self) -> None:
        self.draft.free = (self.draft.free + 1) % 4

    def _ask_line_up(self) -> None:
        from ui.desktop.games.doppelkopf.line_up import LineUp

        if self.draft.four:
            LineUp(self, self.draft).run()

    def _show(self) -> None:
        self._board.show_draft(self.draft)
        with laid_out_once(self._layouts):
            self._show_kinds()
            self._show_solos()
            self._show_calls()
            self._show_extras()
        self.changed.emit()

    def _show_solos(self) -> None:
        draft = self.draft
        offered, owed = draft.solos(), draft.owed_solos()
        for solo, chip in self.solos.items():
            chip.set(visible=solo in offered, chosen=solo == draft.solo, tone="gold" if solo in owed else "plain")
        self._solo_hint.setVisible(not offered or len(offered) < 4)
        self._solo_hint.set_text("" if offered else _("Choose a single player, and the solos appear here"))

    def _show_extras(self) -> None:
        draft = self.draft
        extras = draft.offered_extras()
        for (side, extra), chip in self.extras.items():
            count, key = draft.extras[side].count(extra), keys.EXTRA_KEYS[extra]
            text = f"{count}× {names.extra(extra)}" if count > 1 else names.extra(extra)
            chip.set(
                visible=extra in extras, chosen=count > 0, text=text, key=_for(side, key), tone=_tone(side, count > 0)
            )
        self._extra_sides.setVisible(bool(extras))
        self._extra_hint.setVisible(not extras)
        self._extra_hint.set_text(
            _("None are paid in this hand") if draft.value is None else _("Included in the value")
        )

    def _show_kinds(self) -> None:
        draft = self.draft
        offered, current = draft.kinds(), draft.kind
        pair = "normal" in offered
        solo_kinds = [kind for kind in offered if kind in SOLO_KINDS]
        following = next(iter(solo_kinds), None)
        if current in solo_kinds:
            following = solo_kinds[(solo_kinds.index(current) + 1) % len(solo_kinds)]
        undecided = current in SOLO_KINDS and not (draft.solo or draft.chosen_kind == current or draft.solos_only)
        for kind, chip in self.kinds.items():
            key = (keys.PAIR_KEYS if pair else keys.ALONE_KEYS).get(kind, "")
            if kind == following and (kind != current or undecided):
                key = keys.NEXT_KIND
            text = names.kind(kind)
            if kind == "hochzeit" and not pair:
                text = _("Hochzeit alone")
            elif kind == "lustsolo" and "nachspiel" in offered and not draft.anyway:
                text = _("New Lustsolo")
            chip.set(visible=kind in offered, chosen=kind == current and not undecided, text=text, key=key)
        sau = current == "schwarze_sau"
        self.free.set(visible=sau, chosen=draft.free > 0, text=_("Free players: {count}").format(count=draft.free))
        self.last_trick.set(visible=sau and draft.value is None, chosen=draft.last_trick)
        self.anyway.set(chosen=draft.anyway)
        self.thrown_in.set(visible=not draft.anyway)
        turn = draft.state.turn
        overruled = (draft.dealer, draft.four, draft.bock) != (turn.dealer, turn.players, None)
        self.line_up.set(visible=draft.anyway or overruled, chosen=overruled)

    def _show_calls(self) -> None:
        draft = self.draft
        for (side, word), chip in self.calls.items():
            ladder = [side, *ABSAGEN]
            called = draft.calls[side]
            chosen = called is not None and ladder.index(word) <= ladder.index(called)
            chip.set(
                chosen=chosen,
                key=_for(side, keys.CALL) if word == draft.next_call(side) else " ",
                tone=_tone(side, chosen),
            )
        offered, counted = draft.offers_calls(), draft.value is not None
        self._call_sides.setVisible(offered)
        self.triggers_bock.set(
            visible=counted or draft.triggers_bock, chosen=draft.triggers_bock, key=keys.CALL if counted else ""
        )
        self._call_hint.setVisible(not offered)
        self._call_hint.set_text(
            _("The value includes the calls, but not Bock") if counted else _("No calls in this hand")
        )

    def take_key(self, event: QKeyEvent) -> bool:
        draft, code = self.draft, event.key()
        key = chr(code).replace("Y", "Z") if 32 < code < 127 else _FUNCTION_KEYS.get(code, "")
        side: Side = "kontra" if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else "re"
        number, present = digit(event), draft.state.present
        if code == Qt.Key.Key_Space:
            if not self.result.next_field():
                self.focus_wanted.emit()
        elif number and number <= len(present):
            self._do(self._pick, present[number - 1])
        elif code == Qt.Key.Key_F7:
            self._do(self._ask_line_up)
        elif key == keys.CALL and draft.offers_calls():
            self._do(draft.calls.__setitem__, side, draft.next_call(side))
        elif band := next((band for band, own in keys.BANDS.items() if own == key), None):
            self.result.choose(band)
        elif key == "F4":
            self.thrown_in.click()
        else:
            return self._click(_for(side, key)) or self._click(key) if key else False
        return True

    def _click(self, key: str) -> bool:
        """A key does what the chip does that shows it."""
        chips = [*self.kinds.values(), *self.solos.values(), *self.extras.values()]
        for chip in (*chips, self.free, self.last_trick, self.triggers_bock, self.anyway):
            if chip.key == key and chip.isVisibleTo(self):
                chip.click()
                return True
        return False


def _for(side: Side, key: str) -> str:
    return key if side == "re" else keys.KONTRA + key


def _tone(side: Side, chosen: bool) -> Tone:
    return "red" if side == "kontra" and chosen else "plain"


def _halves(chips: Mapping[tuple[Side, Any], Chip]) -> list[QHBoxLayout]:
    return [row(*(chip for (own, _what), chip in chips.items() if own == side), spacing=4) for side in _SIDES]


def _side_by_side(layouts: list[QHBoxLayout]) -> QWidget:
    halves = [holder(layout) for layout in layouts]
    for half in halves:
        half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return holder(row(*((half, 1) for half in halves), spacing=22))


def _line(title: str, controls: QHBoxLayout) -> QWidget:
    """Every line keeps its height whatever it shows, so nothing jumps under a finger."""
    caption = Text(title, 13, "muted")
    caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    inner = holder(controls)
    inner.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    inner.setMinimumHeight(controls.minimumSize().height() if controls.count() == 1 else 28)
    return holder(row((caption, 1), (inner, 12), spacing=4))
