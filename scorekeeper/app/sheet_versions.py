"""One night as the sheet had it at the last import, as it has it now, and as it is stored: what is to be done."""

from typing import Literal

from msgspec import Struct, structs

from scorekeeper.games.entries import Entry, Manual
from scorekeeper.games.night import Night
from scorekeeper.store.sheet_memory import Said

# A date that only the file's name gives is no change to a night of so many hands, which cannot be equal by chance.
_UNMISTAKABLE = 4
Hands = list[dict[str, int]]


class SheetUpdate(Struct, frozen=True):
    """`night` is what the stored one becomes if the sheet's change is taken."""

    kind: Literal["none", "added", "changed"]
    night: Night


def _hands(said: Said, names: tuple[str, ...]) -> Hands:
    return [{name: points for name, points in zip(names, row, strict=True) if points} for row in said.rows]


def _scores(entry: Entry) -> bool:
    return isinstance(entry, Manual) and any(entry.points.values())


def agree(stored: Night, file: Night, dated_by_name: bool) -> bool:
    """In date and points, however the players are seated."""
    ours, theirs = Said.of(stored), Said.of(file)
    same_date = dated_by_name or file.date in (None, stored.date)
    return same_date and _hands(ours, ours.names) == _hands(theirs, theirs.names)


def update_of(stored: Night, before: Said, now: Said, file: Night, dated_by_name: bool) -> SheetUpdate:
    """`file` is the night that `now` tells of, under the players' names."""
    kept, ours = _hands_kept(before, now), Said.of(stored)
    here, theirs = _hands(ours, ours.names), _hands(now, now.players)
    only_renamed = dated_by_name and kept is not None and (kept >= _UNMISTAKABLE or before.date is None)
    redated = now.date not in (None, before.date, stored.date) and not only_renamed
    night = structs.replace(stored, date=now.date) if redated else stored
    if kept == len(theirs) or (here == theirs and set(ours.names) == set(now.players)):
        return SheetUpdate("changed" if redated else "none", night)
    if kept is not None and stored.from_paper:
        # Hands that were added here as well must not come twice, and others may be the same ones mistyped.
        both = max(len(here) - kept, 0)
        if here[kept:] == theirs[kept : kept + both] and not _was_moved_up(here, theirs, kept):
            night = _continued(night, file, kept + both)
            return SheetUpdate("changed" if redated else "added" if night != stored else "none", night)
    if stored.game != file.game:
        night = structs.replace(night, game=file.game, rules=file.rules)
    seats = stored.players if set(stored.players) == set(file.players) else file.players
    return SheetUpdate("changed", structs.replace(night, players=seats, entries=_with_notes(file, stored)))


def _hands_kept(before: Said, now: Said) -> int | None:
    """How many hands the sheet had, if it still begins with just those, and has the same players in them."""
    for were, are in ((before.players, now.players), (before.names, now.names)):
        old, new = _hands(before, were), _hands(now, are)
        if not before.sheets:
            # Earlier releases took a 0 for attending, and read some sheets from the bottom up.
            if old in (new[: len(old)], new[::-1]):
                return len(old)
        elif old == new[: len(old)] and (set(were) == set(are) or (set(were) < set(are) and len(new) > len(old))):
            return len(old)
    return None


def _was_moved_up(here: Hands, theirs: Hands, kept: int) -> bool:
    """Whether a hand was deleted here and the sheet's next one typed in, so that the count hides it."""
    return 0 < len(here) <= kept and here[-1] != theirs[len(here) - 1] and here[-1] in theirs[kept:]


def _continued(stored: Night, file: Night, hands: int) -> Night:
    """With what follows the file's first so many hands."""
    places = [at for at, entry in enumerate(file.entries) if _scores(entry)]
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
