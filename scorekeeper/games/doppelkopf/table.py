"""Coming, going, changing seats and overruling."""

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games import seating
from scorekeeper.games.doppelkopf import bock, seats
from scorekeeper.games.doppelkopf.entries import Adjust, Seats
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import check_known
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import _
from scorekeeper.text import listed


def join(state: DokoState, entry: Join) -> DokoState:
    name = entry.player
    owes = state.rules.pflichtsoli if state.turn.phase == "open" else 0
    return structs.replace(
        seating.joined(state, entry, seats.MOST),
        due_dealer=state.due_dealer or name,
        owed=state.owed | {name: state.owed.get(name, owes)},
    )


def leave(state: DokoState, entry: Leave) -> DokoState:
    after = seating.left(state, entry)
    if entry.player != state.due_dealer:
        return after
    dealer = seats.clockwise(state.present, entry.player) if after.present else ""
    return structs.replace(after, due_dealer=dealer, redeals=0)


def change_seats(state: DokoState, entry: Seats) -> DokoState:
    for name in entry.order:
        state.check_present(name)
    if sorted(entry.order) != sorted(state.present):
        raise Refused(
            _("The new seats must name everyone at the table once: {names}.").format(names=listed(state.present))
        )
    return structs.replace(state, present=entry.order)


def adjust(state: DokoState, entry: Adjust) -> DokoState:
    if entry.pot is not None:
        if state.pot is None:
            raise Refused(_("This night has no Topf."))
        state = structs.replace(state, pot=entry.pot)
    if entry.bock is not None:
        state = structs.replace(state, bock=bock.set_by_the_table(entry.bock))
    if entry.dealer is not None:
        state.check_present(entry.dealer)
        state = structs.replace(state, due_dealer=entry.dealer, redeals=0)
    if entry.hands_left is not None:
        state = structs.replace(state, hands_left=entry.hands_left)
    for name in entry.waive:
        check_known(name, state.totals)
    return structs.replace(
        state,
        owed=state.owed | dict.fromkeys(entry.waive, 0),
        debts=tuple(debt for debt in state.debts if debt[0] not in entry.waive),
        skipped=state.skipped.union(entry.skip),
    )
