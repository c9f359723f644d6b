"""Bringing over another database's bookings, each once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from msgspec import structs

from scorekeeper.app.sameness import AnyHeld
from scorekeeper.app.sources import DatabaseReading
from scorekeeper.i18n import plural
from scorekeeper.names import respellings
from scorekeeper.store import Store
from scorekeeper.store.history import Change
from scorekeeper.store.kasse import Filed


class KasseImport:
    """A booking is known by its uid, or else by its content: two treasurers may each have noted the same payment."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._held = {one.booking.uid: one for one in store.kasse.filed()}
        self._coming: dict[str, Filed] = {}
        self._cancelled: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._coming or self._cancelled)

    def take(
        self, other: DatabaseReading, helds: Sequence[AnyHeld], renamed: Mapping[str, str], known: Collection[str]
    ) -> list[str]:
        """`helds` are `other.nights` as they are here, and `known` the players. Gives notes for the user."""
        theirs, seasons = other.bookings, self._homes(other, helds)
        nights = {found.uid: held.now.uid for found, held in zip(other.nights, helds, strict=True)}
        # One at a time, since two of their players may have been merged here.
        booked = {name for one in theirs for name in (one.booking.name, one.booking.other) if name}
        names = {name: respellings([name], known, renamed)[name] for name in booked}
        their_uids = {one.booking.uid for one in theirs}
        ours_alone = Counter(
            _content(one) for uid, one in self._held.items() if uid not in their_uids and not one.cancelled
        )
        came = cancelled = 0
        for one in theirs:
            uid = one.booking.uid
            if own := self._held.get(uid):
                if one.cancelled and not own.cancelled:
                    self._held[uid] = structs.replace(own, cancelled=True)
                    self._cancelled.append(uid)
                    cancelled += 1
            elif not one.cancelled:
                here = structs.replace(
                    one,
                    booking=one.booking.renamed(names),
                    season=seasons.get(one.season, one.season),
                    night_uid=one.night_uid and nights.get(one.night_uid, one.night_uid),
                )
                if ours_alone[_content(here)]:
                    ours_alone[_content(here)] -= 1
                else:
                    self._held[uid] = self._coming[uid] = here
                    came += 1
        notes = {
            plural(
                "{count} booking of the Kasse comes along.", "{count} bookings of the Kasse come along.", came
            ): came,
            plural(
                "{count} booking was cancelled in the other database, and is cancelled here too.",
                "{count} bookings were cancelled in the other database, and are cancelled here too.",
                cancelled,
            ): cancelled,
        }
        return [note for note, count in notes.items() if count]

    def _homes(self, other: DatabaseReading, helds: Sequence[AnyHeld]) -> dict[str, str]:
        """A season that has no namesake here is the one in which most of its nights are."""
        ours = {season.id: season.name for season in self._store.seasons.all()}
        homes: dict[str, Counter[str]] = defaultdict(Counter)
        for found, held in zip(other.nights, helds, strict=True):
            if found.season and found.season not in ours.values():
                homes[found.season][ours.get(held.now.season_id) or held.season or found.season] += 1
        return {name: counted.most_common(1)[0][0] for name, counted in homes.items()}

    def carry_out(self, change: Change) -> None:
        store = self._store
        for one in self._coming.values():
            store.kasse.add(change, store.seasons.obtain(change, one.season), one.booking, one.night_uid)
        store.kasse.cancel(change, self._cancelled)


def _content(filed: Filed) -> tuple[object, ...]:
    one = filed.booking
    return one.kind, one.cents, one.name, one.other, one.note, filed.night_uid or one.date
