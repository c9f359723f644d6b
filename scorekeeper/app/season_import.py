"""What another database's seasons hold besides nights and settings, and what of it this one lacks."""

from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.sameness import AnyHeld
from scorekeeper.i18n import _
from scorekeeper.records import Season
from scorekeeper.season.record import Record
from scorekeeper.store import Store
from scorekeeper.store.history import Change


class Extras(Struct, frozen=True):
    """`records` go by season id. `ordered` has the ids of the nights of each day that was put in order."""

    records: dict[int, Record] = {}
    ordered: list[list[int]] = []

    @classmethod
    def of(cls, store: Store) -> "Extras":
        records = {season.id: store.seasons.record(season.id) for season in store.seasons.all()}
        days = groupby(store.nights.put_in_order_by_hand(), lambda row: row[0])
        return cls(records, [[night_id for _day, night_id in rows] for _day, rows in days])


class _Coming(Struct):
    theirs: Season
    is_new: bool
    record: Record
    nights: Mapping[int, AnyHeld]


class SeasonImport:
    """Points between nights are added, and what either side has withdrawn stays so.

    A closing comes along unless the season has nights or points here that it was not made with.
    """

    def __init__(self, store: Store, notes: list[str]) -> None:
        self._store = store
        self._coming: dict[str, _Coming] = {}
        self._orders: list[list[AnyHeld]] = []
        self._notes = notes

    def __bool__(self) -> bool:
        return bool(self._coming or self._orders)

    def take(self, theirs: Season, own: Season | None, record: Record, nights: Mapping[int, AnyHeld]) -> None:
        """`record` has this database's names. `nights` are by their id in the other."""
        here = [held for held in nights.values() if held.season == theirs.name and not held.now.id]
        if (own and own.closed) or not (own or here or theirs.begun):
            return
        name = own.name if own else theirs.name
        had = self._store.seasons.record(own.id) if own else Record()
        left, offered = had.without(*record.withdrawn), record.without(*had.withdrawn)
        known = {bonus.uid for bonus in left.bonuses}
        bonuses = tuple(bonus for bonus in offered.bonuses if bonus.uid not in known)
        closing, removed = offered.closing, left.bonuses != had.bonuses
        if record.closing and not closing:
            self._notes.append(_("The season “{name}” was reopened here, and stays open.").format(name=name))
        if offered.bonuses != record.bonuses:
            self._notes.append(_("Points that were removed from the season “{name}” stay removed.").format(name=name))
            closing = None
        if removed:
            text = _("Points of the season “{name}” were removed in the other database, and are removed here too.")
            self._notes.append(text.format(name=name))
        if closing and own:
            covered = {nights[one.id].now.id for one in closing.nights if one.id in nights}
            if known - {bonus.uid for bonus in record.bonuses} or self._store.nights.ranked_ids(own.id) - covered:
                text = _("The season “{name}” is closed in the other database. Here it has more, and stays open.")
                self._notes.append(text.format(name=name))
                closing = None
        if bonuses:
            self._notes.append(_("The points given or taken in the season “{name}” come along.").format(name=name))
        if closing:
            self._notes.append(_("The season “{name}” is closed, as in the other database.").format(name=name))
        if bonuses or closing or removed or not own:
            both = replace(left, bonuses=left.bonuses + bonuses, closing=closing)
            self._coming.setdefault(name, _Coming(theirs, not own, both, nights))

    def take_order(self, extras: Extras, nights: Mapping[int, AnyHeld]) -> None:
        """A day that was put in order here keeps that order."""
        settled = {night_id for _day, night_id in self._store.nights.put_in_order_by_hand()}
        for day in extras.ordered:
            order = [nights[night_id] for night_id in day if night_id in nights]
            if len(order) > 1 and not any(held.now.id in settled for held in order):
                self._orders.append(order)

    def carry_out(self, change: Change) -> None:
        """After the nights are stored."""
        seasons = self._store.seasons
        for name, coming in self._coming.items():
            season_id, theirs, record = seasons.obtain(change, name), coming.theirs, coming.record
            if coming.is_new:
                columns = {"begun": theirs.begun and theirs.begun.isoformat()}
                change.update("seasons", {"id": season_id}, columns)
            if record.closing:
                ids = {their_id: held.now.id for their_id, held in coming.nights.items()}
                nights = (replace(one, id=ids.get(one.id, 0), season_id=season_id) for one in record.closing.nights)
                record = replace(record, closing=replace(record.closing, nights=tuple(nights)))
            seasons.write(change, season_id, record, theirs.closed if record.closing else None)
        for order in self._orders:
            self._store.nights.put_in_order(change, [held.now.id for held in order if held.now.id])
