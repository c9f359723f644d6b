"""What a spreadsheet said of each night that came from it. It is a field of the night's record, and so travels."""

import datetime
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import TypeGuard

import msgspec
from msgspec import Struct, structs

from scorekeeper.games.entries import Entry, Manual
from scorekeeper.games.night import Night
from scorekeeper.history.changes import MOVED, Fields
from scorekeeper.history.fields import plain
from scorekeeper.history.night_fields import SAID, is_tournament, read_night, read_sheet
from scorekeeper.records import StoredNight
from scorekeeper.store import Store

# The `source` of a night that has the field. Other imported nights have a fingerprint there.
FROM_SHEET = "sheet"


def is_hand(entry: Entry) -> TypeGuard[Manual]:
    return isinstance(entry, Manual) and any(entry.points.values())


class SheetVersion(Struct, frozen=True, omit_defaults=True, gc=False):
    """A night as a spreadsheet had it.

    `names` are as the sheet has them, and `players` whom they mean: by id in the record, else by today's name.
    `rows` has the points of each hand that has any, in the order of the names. `sheets` are the ids of the sheets that
    hold the night; there is none for a night of an earlier release. `gone` is set once its sheet has dropped it.
    """

    names: tuple[str, ...]
    players: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]
    date: datetime.date | None = None
    sheets: tuple[str, ...] = ()
    gone: bool = False

    @classmethod
    def of(cls, night: Night) -> "SheetVersion":
        hands = [entry.points for entry in night.entries if is_hand(entry)]
        names = tuple(dict.fromkeys([*night.players, *(name for hand in hands for name in hand)]))
        return cls(names, names, tuple([tuple([hand.get(name, 0) for name in names]) for hand in hands]), night.date)

    def fields(self, ids: Mapping[str, str]) -> Fields:
        """A name that has become no player has no id."""
        return {SAID: plain(structs.replace(self, players=tuple(ids.get(name, "") for name in self.players)))}


class SheetMemory:
    def __init__(self, store: Store) -> None:
        self._store, self._names = store, store.players.names_by_uid()
        self._aliases = defaultdict(list)
        for alias, uid in store.nights.aliases().items():
            self._aliases[uid].append(alias)

    def former_names(self) -> dict[str, str]:
        """Each name that a player has had, or that was merged into him, with today's. Its last bearer counts."""
        named = []
        for uid, name in self._names.items():
            record = self._store.log.record(f"player:{uid}")
            had = zip(record.times, (edit.fields.get("name") for edit in record.edits), strict=True)
            named += [(time, old, name) for time, old in had if isinstance(old, str)]
        return {old: name for _time, old, name in sorted(named)}

    def moved(self) -> list[tuple[StoredNight, str | None]]:
        """The nights that have left for another group, as deleted ones, each with its `source`."""
        sql = "SELECT id, uid FROM night_ids WHERE id NOT IN (SELECT id FROM nights) ORDER BY uid"
        found = []
        for night_id, uid in self._store.database.rows(sql):
            fields = self._store.log.shown(f"night:{uid}").fields
            if fields.get("deleted") == MOVED and not is_tournament(fields):
                night = read_night(fields).renamed(self._names)
                found.append((StoredNight(night_id, night, 0, deleted=True, uid=uid), fields.get("source")))
        return found

    def said_of(self, uid: str, imported: bool) -> SheetVersion | None:
        """Else what it said of a night that counts once with this one, else an imported night's first version."""
        for one in [uid] * imported + self._aliases.get(uid, []):
            with suppress(msgspec.ValidationError):
                said = msgspec.convert(self._store.log.shown(f"night:{one}").fields.get(SAID), SheetVersion)
                if {len(said.players), *map(len, said.rows)} == {len(said.names)}:
                    return self._under_todays_names(said)
        return self._first_version(uid) if imported else None

    def _under_todays_names(self, said: SheetVersion) -> SheetVersion:
        players = (self._names.get(uid) or name for uid, name in zip(said.players, said.names, strict=True))
        return structs.replace(said, players=tuple(players))

    def _first_version(self, uid: str) -> SheetVersion | None:
        fields = self._store.log.record(f"night:{uid}").edits[0].fields
        night, earlier = read_night(fields), read_sheet(fields["game"], fields).earlier
        first = (earlier.get(at, (entry,))[0] for at, entry in enumerate(night.entries))
        night = structs.replace(night, entries=tuple(filter(None, first)))
        if not night.from_paper:
            return None
        sql = """SELECT players.uid, label FROM nights JOIN seats ON night_id = nights.id
            JOIN players ON players.id = player_id WHERE nights.uid = ?"""
        said, labels = SheetVersion.of(night), dict(self._store.database.rows(sql, [uid]))
        names = tuple(labels.get(one) or self._names.get(one, one) for one in said.players)
        return self._under_todays_names(structs.replace(said, names=names))
