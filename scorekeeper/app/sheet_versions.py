"""One night as the sheet had it at the last import, as it has it now, and as it is stored: what is to be done."""

from typing import Literal

from msgspec import Struct, structs

from scorekeeper.app.hands import UNMISTAKABLE, Hand, differences, hands_in, hands_of
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night
from scorekeeper.store.sheet_memory import SheetVersion, is_hand


class SheetUpdate(Struct, frozen=True):
    """`night` is what the stored one becomes if the sheet's change is taken."""

    kind: Literal["none", "added", "changed"]
    night: Night


def agree(stored: Night, file: Night, dated_by_name: bool) -> bool:
    """In date and points, however the players are seated."""
    return (dated_by_name or file.date in (None, stored.date)) and hands_of(stored) == hands_of(file)


def update_of(stored: Night, before: SheetVersion, now: SheetVersion, file: Night, dated_by_name: bool) -> SheetUpdate:
    """`file` is the night that `now` tells of, under the players' names."""
    kept, ours = _hands_kept(before, now), SheetVersion.of(stored)
    here, theirs = hands_in(ours.rows, ours.names), hands_in(now.rows, now.players)
    only_renamed = dated_by_name and kept is not None and (kept >= UNMISTAKABLE or before.date is None)
    redated = now.date not in (None, before.date, stored.date) and not only_renamed
    night = structs.replace(stored, date=now.date) if redated else stored
    if kept == len(theirs) or (here == theirs and set(ours.names) == set(now.players)):
        return SheetUpdate("changed" if redated else "none", night)
    if kept is not None and stored.from_paper and (typed := _added_on_both_sides(here, theirs, kept)) is not None:
        night = _continued(night, file, kept + typed)
        return SheetUpdate("changed" if redated else "added" if night != stored else "none", night)
    if stored.game != file.game:
        night = structs.replace(night, game=file.game, rules=file.rules)
    seats = stored.players if set(stored.players) == set(file.players) else file.players
    return SheetUpdate("changed", structs.replace(night, players=seats, entries=_with_notes(file, stored)))


def _hands_kept(before: SheetVersion, now: SheetVersion) -> int | None:
    """How many hands the sheet had, if it still begins with just those, and has the same players in them."""
    for were, are in ((before.players, now.players), (before.names, now.names)):
        old, new = hands_in(before.rows, were), hands_in(now.rows, are)
        if not before.sheets:
            # Earlier releases took a 0 for attending, and read some sheets from the bottom up.
            if old in (new[: len(old)], new[::-1]):
                return len(old)
        elif old == new[: len(old)] and (set(were) == set(are) or (set(were) < set(are) and len(new) > len(old))):
            return len(old)
    return None


def _added_on_both_sides(here: list[Hand], theirs: list[Hand], kept: int) -> int | None:
    """How many of the hands that follow the sheet's first `kept` were typed in here too.

    None if that cannot be told: other hands at the end may be the same ones mistyped, and a last hand that was
    corrected into one of them may be that one.
    """
    gained = theirs[kept:]
    at_end = [(old, new) for old, new in differences(theirs[:kept], here) if new.stop == len(here)]
    old, new = at_end[0] if at_end else (range(0), range(len(here), len(here)))
    corrected, typed = here[new.start :][: len(old)], here[new.start + len(old) :][: len(gained)]
    return len(typed) if typed == gained[: len(typed)] and not set(corrected) & set(gained) else None


def _continued(stored: Night, file: Night, hands: int) -> Night:
    """With what follows the file's first so many hands."""
    places = [at for at, entry in enumerate(file.entries) if is_hand(entry)]
    if hands == len(places):
        return stored
    added = file.entries[places[hands] : -1]
    players = dict.fromkeys([*stored.players, *(name for entry in added for name in entry.names())])
    return structs.replace(stored, players=tuple(players), entries=(*stored.entries[:-1], *added, stored.entries[-1]))


def _with_notes(file: Night, stored: Night) -> tuple[Entry, ...]:
    """A note that was written here stays with a hand that stays."""
    noted = {at: entry for at, entry in enumerate(stored.entries) if entry.note}
    return tuple(
        noted[at] if at in noted and structs.replace(noted[at], note="") == entry else entry
        for at, entry in enumerate(file.entries)
    )
