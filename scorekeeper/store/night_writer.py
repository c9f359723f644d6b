"""Turns a counted night or tournament into the fields that differ from what is stored."""

import datetime
import sys
import uuid
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from msgspec import structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.decoding import checked
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score
from scorekeeper.games.tally import Tally
from scorekeeper.history.changes import GONE, MOVED, TRASH, Fields, digest
from scorekeeper.history.fields import PLAYER_ID
from scorekeeper.history.night_fields import (
    Sheet,
    aligned,
    head_fields,
    plan_fields,
    sheet_fields,
    table_fields,
    table_prefix,
)
from scorekeeper.records import Register, StoredNight, StoredTournament, Versions
from scorekeeper.store.database import Database, as_json
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import Players
from scorekeeper.store.seasons import Seasons
from scorekeeper.store.sheet_memory import FROM_SHEET, SheetVersion
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings

Origins = Sequence[int | None]
# So many first hands tell a spreadsheet's night from another of its date, however many follow.
_FIRST_HANDS = 3


class NightWriter:
    """A new night without a `uid` gets one that follows from how it began, so two laptops add the same one."""

    def __init__(self, database: Database, change: NewChange, players: Players, seasons: Seasons) -> None:
        self._database, self._change, self._players, self._seasons = database, change, players, seasons
        self._values: dict[str, object] = {}
        self._numbers: dict[str, Iterator[int]] = {}

    def _shared(self, fields: Fields) -> Fields:
        """Thousands of new nights have the same rules and many equal hands, which are then held only once."""
        return {sys.intern(name): self._values.setdefault(as_json(one), one) for name, one in fields.items()}

    def create(self, score: Score | Tally, season: str | None, uid: str | None, more: Fields) -> str:
        night, ids = score.night, self._players.in_night(self._change, None, score.totals)
        sheet = Sheet(night.players, tuple(checked(score.game, entry) for entry in night.entries)).renamed(ids)
        fields = sheet_fields({}, sheet)
        return self._make(night, head_fields({}, night) | fields | more, season, uid, fields)

    def create_from_sheet(self, score: Tally, season: str | None, said: SheetVersion, deleted: bool) -> str:
        """Its end lies far off, so that the hands which it gains get the same numbers on every laptop."""
        night, ids = score.night, self._players.in_night(self._change, None, score.totals)
        sheet = Sheet(night.players, tuple(checked(score.game, entry) for entry in night.entries)).renamed(ids)
        fields = sheet_fields({}, sheet)
        fields[f"entry/{2 * limits.ENTRIES}"] = fields.pop(f"entry/{len(sheet.entries)}")
        more = said.fields(ids) | {"source": FROM_SHEET} | ({"deleted": TRASH} if deleted else {})
        return self._make(night, head_fields({}, night) | fields | more, season, None, sheet.entries[:_FIRST_HANDS])

    def remember(self, uid: str, said: SheetVersion) -> Collection[str]:
        also_unseated = {name: player for player, name in self._players.names_by_uid().items()}
        fields = said.fields(also_unseated | self._players.known(self._change)) | {"source": FROM_SHEET}
        return self._change.set(f"night:{uid}", fields)

    def follow_date(self, old: StoredNight, day: datetime.date | None) -> Collection[str]:
        """A night filed under its year moves to the new one."""
        year = (old.night.date or datetime.date.today()).year
        if not day or day.year == year or self._seasons.get(old.season_id).name != str(year):
            return ()
        return self._change.set(f"night:{old.uid}", {"season": self._seasons.obtain(self._change, str(day.year))})

    def create_tournament(
        self, counted: Standings, register: Register, season: str | None, uid: str | None, more: Fields
    ) -> str:
        ids = self._players.in_night(self._change, None, counted.tournament.players)
        tournament, tables = counted.tournament.renamed(ids), dict[str, object]()
        for at, row in enumerate(tournament.rounds, 1):
            for table, night in enumerate(row, 1):
                tables |= table_fields({}, table_prefix(at, table), Sheet(night.players, night.entries))
        fields = plan_fields({}, tournament, register.renamed(ids), len(tournament.rounds)) | tables | more
        return self._make(tournament.head, fields, season, uid, [tournament.players, tables])

    def _make(self, head: Night, fields: Fields, season: str | None, uid: str | None, played: object) -> str:
        change = self._change
        if uid is None:
            began = digest(head.game, head.date, played)
            numbers = self._numbers.setdefault(began, count())
            uids = (str(uuid.uuid5(uuid.NAMESPACE_OID, f"{began} {number}")) for number in numbers)
            uid = next(one for one in uids if _is_free(change.fields(f"night:{one}")))
        season_uid = self._seasons.obtain(change, season or str((head.date or datetime.date.today()).year))
        change.make(
            f"night:{uid}", self._shared(fields) | {"season": season_uid, "turn": change.turn()}, {"deleted": GONE}
        )
        return uid

    def rewrite(
        self,
        old: StoredNight,
        score: Score,
        earlier: dict[int, Versions],
        by_phone: frozenset[int],
        origins: Origins | None,
    ) -> Collection[str]:
        """`origins` has each entry's old index, if that is known. Gives the names of the fields that were written."""
        whole = old.place.tournament_id if old.place else old.id
        record = f"night:{self._database.rows('SELECT uid FROM nights WHERE id = ?', [whole])[0][0]}"
        prefix = table_prefix(old.place.round, old.place.table) if old.place else ""
        ids, fields = self._players.in_night(self._change, whole, score.totals), self._change.narrowed(record, prefix)
        origins = aligned(old.night.entries, score.night.entries) if origins is None else origins
        sheet = Sheet(score.night.players, _as_written(old.night, score, origins), earlier, by_phone).renamed(ids)
        if old.place:
            new = table_fields(fields, prefix, sheet, origins)
        else:
            same_head = structs.replace(score.night, entries=()) == structs.replace(old.night, entries=())
            new = sheet_fields(fields, sheet, origins) | ({} if same_head else head_fields(fields, score.night))
        return self._change.set(record, new)

    def overwrite(self, old: StoredNight, score: Score) -> Collection[str]:
        """Changes only the entries that differ, and keeps what they said before."""
        game, entries = score.game, old.night.entries
        before = [game.pinned(row) for row in old.counted().rows] if entries and old.night.game == game.key else []
        after = [game.pinned(row) for row in score.rows]
        origins, earlier, by_phone = aligned(before, after), {}, set()
        for at, origin in enumerate(origins):
            if origin is not None:
                same = before[origin] == after[at] or entries[origin] == score.night.entries[at]
                replaced = () if same or type(after[at]) is not type(before[origin]) else (entries[origin],)
                earlier[at] = (*old.earlier.get(origin, ()), *replaced)
                by_phone |= {at} if same and origin in old.by_phone else set()
        return self.rewrite(old, score, earlier, frozenset(by_phone), origins)

    def rewrite_tournament(self, old: StoredTournament, counted: Standings, register: Register) -> None:
        """What changes in a table's entries is a step at that table too. Seats and rules concern the whole round."""
        change, record, tournament = self._change, f"night:{old.uid}", counted.tournament
        ids = self._players.in_night(change, old.id, tournament.players)
        before = {(one.place.round, one.place.table): one for row in old.tables for one in row}
        new = Fields()

        def seat(at: int, table: int, sheet: Sheet | None) -> Fields:
            return table_fields(change.narrowed(record, prefix := table_prefix(at, table)), prefix, sheet)

        for at, tables in enumerate(counted.scores, 1):
            for table, score in enumerate(tables, 1):
                stored, night = before.pop((at, table), None), score.night
                if stored is None or stored.night.players != night.players:
                    new |= seat(at, table, _moved(old, at, night).renamed(ids))
                elif stored.night.entries != night.entries:
                    names = list(self.overwrite(stored, score))
                    change.parts += [(stored.id, record, names)] if stored.night.rules == night.rules else []
        for at, table in before:
            new |= seat(at, table, None)
        if _plan(old.tournament, old.register) != _plan(tournament, register):
            new |= plan_fields(
                change.narrowed(record),
                structs.replace(tournament, rounds=()).renamed(ids),
                register.renamed(ids),
                len(tournament.rounds),
            )
        self._keep_signed_up(record, {name: new[name] for name in change.set(record, new)})

    def _keep_signed_up(self, record: str, written: Fields) -> None:
        """Seating someone or taking his Startgeld builds on his sign-up."""
        about = {
            name: value
            for name, value in written.items()
            if value is not None and not name.startswith(("draw", "proposed/"))
        }
        fields = self._change.narrowed(record)
        names = [f"signed_up/{uid}" for uid in sorted(set(PLAYER_ID.findall(as_json(about))))]
        if kept := {name: fields[name] for name in names if fields.get(name)}:
            self._change.write(record, kept)


def _is_free(fields: Fields) -> bool:
    return not fields or (fields.get("deleted") in (GONE, MOVED) and not fields.get("same_as"))


def _as_written(old: Night, score: Score, origins: Origins) -> tuple[Entry, ...]:
    """An entry that counts the same as it was written stays so. Spelling it out would be a change to ask about."""
    game, entries = score.game, []
    for row, entry, origin in zip(score.rows, score.night.entries, origins, strict=True):
        was = None if origin is None else old.entries[origin]
        if was != entry:
            try:
                same = was is not None and game.pinned(game.step(row.before, was)) == game.pinned(row)
            except Refused:
                same = False
            entry = was if was is not None and same else checked(game, entry)
        entries.append(entry)
    return tuple(entries)


def _moved(old: StoredTournament, round_number: int, night: Night) -> Sheet:
    """A table that only has another number keeps what is known of its entries."""
    for one in old.tables[round_number - 1] if round_number <= len(old.tables) else ():
        if night.entries and (one.night.players, one.night.entries) == (
            night.players,
            night.entries[: len(one.night.entries)],
        ):
            return Sheet(night.players, night.entries, one.earlier, one.by_phone)
    return Sheet(night.players, night.entries)


def _plan(tournament: Tournament, register: Register) -> object:
    return structs.replace(tournament, rounds=()), register, len(tournament.rounds)
