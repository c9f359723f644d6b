"""What everyone glances at: the sentence, Topf, Bock and the players."""

from itertools import groupby

from msgspec.structs import replace

from scorekeeper.games.board import Board, Face, Gauge, places
from scorekeeper.games.doppelkopf import announcing, names
from scorekeeper.games.doppelkopf.adjust_drafts import BockDraft, LastRoundDraft, PotDraft
from scorekeeper.games.doppelkopf.bock import by_call_only
from scorekeeper.games.doppelkopf.hand_draft import Chosen
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.draft import DraftContext
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, short_names, signed

_MOST_TAGS = 3


def board(now: DraftContext, hand: Chosen, seats: tuple[str, ...]) -> Board:
    state: DokoState = now.state
    place, keys = places(now), now.seat_keys()
    # One player may still get a partner, so he is the soloist only once the solo is said.
    alone = len(hand.side) == 1 and not hand.undecided(state)
    coming = [] if state.finished else [announcing.progress(state), announcing.reminder(state)]
    return Board(
        headline=announcing.headline(
            state, 13, hand.played_as(state) if alone else None, hand.side[0] if alone else None
        ),
        subline=DOT.join(filter(None, coming)),
        gauges=tuple(filter(None, [_pot(state), _last_round(state), _bock(state)])),
        faces=tuple(replace(_face(state, hand, name), place=place[name], key=keys.get(name, "")) for name in seats),
        movable=True,
    )


def _pot(state: DokoState) -> Gauge | None:
    if state.pot is not None:
        full = state.rules.pot or 0
        detail = f"{state.pot} / {full}" if state.pot else _("empty")
        return Gauge(_("Topf"), detail, state.pot / max(1, full), opens=PotDraft())
    if (total := state.hands_in_all) is not None:
        opens = LastRoundDraft() if state.turn.phase == "open" else None
        return Gauge(_("Hands"), f"{state.played} / {total}", state.played / max(1, total), opens=opens)
    return None


def _hands_left(count: int) -> str:
    return ngettext("{count} hand left", "{count} hands left", count).format(count=count)


def _last_round(state: DokoState) -> Gauge | None:
    if state.hands_left and state.turn.phase == "open":
        return Gauge(_("Last round"), _hands_left(state.hands_left), opens=LastRoundDraft())
    return None


def _bock(state: DokoState) -> Gauge | None:
    if not state.bock:
        return (
            Gauge(_("no Bock"), opens=BockDraft()) if state.rules.bock_triggers or by_call_only(state.rules) else None
        )
    points = state.rules.bock_points
    runs = [
        (f"×{2**level}" if points is None else f"+{level * points}", len(list(run)))
        for level, run in groupby(state.bock_levels)
    ]
    (worth, count), *later = runs
    detail = _hands_left(count)
    if later:
        queue = [_("{count} at {worth}").format(count=hands, worth=then) for then, hands in later[:2]]
        detail = _("{count} left, then {queue}").format(count=count, queue=", ".join(queue + ["…"] * (len(later) > 2)))
    return Gauge(f"BOCK {worth}", detail, lit=True, opens=BockDraft())


def _played(solo: str, roomy: bool) -> str:
    """On a narrow card the tick gives way to the word; the pill is filled either way."""
    return f"✓ {solo}" if roomy else short_names([solo], 8)[solo]


def _face(state: DokoState, hand: Chosen, name: str) -> Face:
    turn, roomy, four = state.turn, len(state.present) <= 5, hand.playing(state)
    played, owed = state.pflichtsoli_played.get(name, ()), state.owed[name]
    tags = [(_played(names.solo(solo), roomy) if solo else "✓", True) for solo in played]
    tags += [(_("Pflicht open") if roomy else _("Pflicht"), False)] * owed
    if len(tags) > (_MOST_TAGS if roomy else 2):
        tags = [(_("Pflicht: {count} open").format(count=owed), not owed)]
    if state.rules.pflichtsoli and not tags:
        tags = [(_("no Pflicht"), True)]
    debts, resting = announcing.debts_text(state, name), bool(four) and name not in four and not state.finished
    holder = state.rules.hochzeit_points and hand.side[:1] == (name,) and hand.played_as(state) == "hochzeit"
    role = _("deals") if name == (hand.dealer or turn.dealer) else _("sits out") if resting else ""
    return Face(
        name=name,
        total=signed(state.totals[name]),
        role="" if state.finished else role,
        tags=tuple(tags),
        footer=_("Replay: {solos}").format(solos=debts) if debts else _("no Nachspiel") if state.present_debts else "",
        alert=bool(debts),
        mark=names.kind("hochzeit") if holder else "Re" if name in hand.side else "",
        resting=resting,
    )
