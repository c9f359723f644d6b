"""Coming, going, changing seats and overruling."""

from msgspec import structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import bock, seats
from scorekeeper.games.doppelkopf.entries import Adjust, Join, Leave, Seats
from scorekeeper.games.doppelkopf.hands import check_present
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import check_known, check_name
from scorekeeper.i18n import _
from scorekeeper.text import listed


def join(state: DokoState, entry: Join) -> DokoState:
    name, present = entry.player, state.present
    check_name(name)
    if name in present:
        raise Refused(_("{name} is already at the table.").format(name=name))
    if len(present) >= seats.MOST:
        raise Refused(_("There is no room for an eighth player."))
    if name not in state.totals and len(state.totals) >= limits.PLAYERS:
        raise Refused(_("A night holds at most {limit} players.").format(limit=limits.PLAYERS))
    if entry.after is not None:
        check_present(entry.after, state)
    elif present:
        raise Refused(_("The field “{0}” is missing.").format("after"))
    at = 0 if entry.after is None else present.index(entry.after) + 1
    owes = state.rules.pflichtsoli if state.turn.phase == "open" else 0
    return structs.replace(
        state,
        present=(*present[:at], name, *present[at:]),
        due_dealer=state.due_dealer or name,
        totals=state.totals | {name: state.totals.get(name, 0)},
        owed=state.owed | {name: state.owed.get(name, owes)},
    )


def leave(state: DokoState, entry: Leave) -> DokoState:
    check_present(entry.player, state)
    present = tuple(name for name in state.present if name != entry.player)
    if entry.player == state.due_dealer:
        dealer = seats.clockwise(state.present, entry.player) if present else ""
        state = structs.replace(state, due_dealer=dealer, redeals=0)
    return structs.replace(state, present=present)


def change_seats(state: DokoState, entry: Seats) -> DokoState:
    for name in entry.order:
        check_present(name, state)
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
        check_present(entry.dealer, state)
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
