"""Keeping later hands as they were played, since people bid on the Bock and the Topf they saw.

What is still to come follows from the corrected night, in which those hands have used up their places in the queue.
"""

from collections.abc import Callable, Sequence

from msgspec import structs

from scorekeeper.games.doppelkopf.entries import Adjust, Hand
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.entries import Entry
from scorekeeper.i18n import _


def pinned(row: DokoRow) -> Entry:
    if row.detail is None:
        return row.entry
    return structs.replace(row.detail.hand, dealer=row.detail.dealer, players=row.detail.players)


def as_played(old: DokoRow, state: DokoState) -> tuple[Entry, ...]:
    entry = pinned(old)
    if old.detail is None:
        return (entry,)
    if old.detail.hand.bock is None and old.detail.bock != state.doublings_for(old.detail.hand.sort):
        entry = structs.replace(entry, bock=old.detail.bock)
    ruling = Adjust(
        pot=_kept_limit(old.before.pot, state.pot), hands_left=_kept_limit(old.before.hands_left, state.hands_left)
    )
    return (entry,) if ruling == Adjust() else (structs.replace(ruling, note=_("Kept as played")), entry)


def _kept_limit(old: int | None, new: int | None) -> int | None:
    """The old limit of open play, where just one of the two has run out."""
    return old if old is not None and new is not None and bool(old) != bool(new) else None


def resume(unruled: DokoState, state: DokoState) -> tuple[Entry, ...]:
    """A Topf that was refilled for the hands already played does not last for further ones."""
    return (Adjust(pot=0, note=_("Kept as played")),) if unruled.pot == 0 and state.pot else ()


def with_deal_moved(
    step: Callable[[DokoState, Entry], DokoRow], state: DokoState, later: Sequence[tuple[Entry, DokoRow | None]]
) -> list[Entry]:
    """One hand more or less was dealt, so every dealer who was merely taken as due is another one.

    Who played never changes: where the other dealer would mean other players, the hand stays as written and the
    deal is put right at the end.
    """
    entries, rotated = [], state
    for entry, old in later:
        written = as_due = entry
        turn = rotated.turn
        if isinstance(entry, Hand) and old and turn.phase == "open":
            was = old.before.turn
            if was.phase == "open" and (entry.dealer, entry.players) == (was.dealer, was.players):
                as_due = structs.replace(entry, dealer=turn.dealer)
                if set(turn.players) == set(was.players):
                    written = as_due = structs.replace(as_due, players=turn.players)
        entries.append(written)
        state, rotated = step(state, written).after, step(rotated, as_due).after
    if rotated.due_dealer != state.due_dealer and not state.finished:
        entries.append(Adjust(dealer=rotated.due_dealer, note=_("The deal follows the correction")))
    return entries
