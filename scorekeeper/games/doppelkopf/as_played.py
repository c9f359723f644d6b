"""Keeping later hands as they were played, since people bid on the Bock and the Topf they saw."""

from msgspec import structs

from scorekeeper.games.doppelkopf.entries import Adjust
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.rules import MOST_HANDS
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
    if old.detail.hand.bock is None and old.detail.bock != state.doublings:
        entry = structs.replace(entry, bock=old.detail.bock)
    pot = old.before.pot
    if pot is not None and state.pot is not None and bool(pot) != bool(state.pot):
        return Adjust(pot=pot, note=_("Kept as played")), entry
    return (entry,)


def resume(old: DokoState, state: DokoState) -> tuple[Entry, ...]:
    # `adjust` can write single-Bock hands only, so a queue with Doppelbock stays as recomputed.
    expected = [len(causes) for causes in old.bock]
    same = expected == [len(causes) for causes in state.bock]
    if same or old.finished or max(expected, default=1) > 1 or len(expected) > MOST_HANDS:
        return ()
    return (Adjust(bock=len(expected), note=_("Kept as played")),)
