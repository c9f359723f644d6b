"""What everyone glances at: the sentence, Topf, Bock and the players."""

from scorekeeper.games.board import Board, Face, Gauge, places
from scorekeeper.games.doppelkopf import announcing, names
from scorekeeper.games.doppelkopf.hand_draft import Chosen
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, signed

_MOST_TAGS = 3


def board(state: DokoState, hand: Chosen) -> Board:
    place = places(state.totals)
    return Board(
        headline=announcing.headline(state, letters=13),
        subline=DOT.join(filter(None, [announcing.progress(state), announcing.reminder(state)])),
        gauges=tuple(filter(None, [_pot(state), _bock(state)])),
        faces=tuple(_face(state, hand, name, place[name]) for name in state.present),
    )


def _pot(state: DokoState) -> Gauge | None:
    if state.pot is not None:
        full = state.rules.pot or 0
        return Gauge(_("Topf"), f"{state.pot} / {full}" if state.pot else _("empty"), state.pot / max(1, full))
    if state.hands_in_all is not None:
        return Gauge(_("Hands"), f"{state.played} / {state.hands_in_all}", state.played / max(1, state.hands_in_all))
    return None


def _bock(state: DokoState) -> Gauge | None:
    if left := len(state.bock):
        detail = ngettext("{count} hand left", "{count} hands left", left).format(count=left)
        return Gauge(f"BOCK ×{2**state.doublings}", detail, lit=True)
    return Gauge(_("no Bock")) if state.rules.bock_triggers else None


def _face(state: DokoState, hand: Chosen, name: str, place: str) -> Face:
    turn, roomy, four = state.turn, len(state.present) <= 5, hand.playing(state)
    played, owed = state.pflichtsoli_played.get(name, ()), state.owed[name]
    tags = [(f"✓ {names.solo(solo)[: None if roomy else 3]}" if solo else "✓", True) for solo in played]
    tags += [(_("Pflicht open") if roomy else _("Pflicht"), False)] * owed
    if len(tags) > (_MOST_TAGS if roomy else 2):
        tags = [(_("Pflicht: {count} open").format(count=owed), not owed)]
    if state.rules.pflichtsoli and not tags:
        tags = [(_("no Pflicht"), True)]
    debts, resting = announcing.debts_text(state, name), bool(four) and name not in four
    return Face(
        name=name,
        key=str(state.present.index(name) + 1),
        total=signed(state.totals[name]),
        place=place,
        role=_("deals") if name == (hand.dealer or turn.dealer) else _("sits out") if resting else "",
        tags=tuple(tags),
        footer=_("Replay: {solos}").format(solos=debts) if debts else _("no Nachspiel") if state.present_debts else "",
        alert=bool(debts),
        mark="Re" if name in hand.side else "",
        resting=resting,
    )
