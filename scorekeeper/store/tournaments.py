"""Stored tournaments.

A tournament is a row of `nights` without entries, so it is filed, renamed, deleted and undone like a night. Its tables
are nights that are `part_of` it.
"""

import datetime
from collections.abc import Collection, Sequence

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games.night import Night, Score
from scorekeeper.i18n import _
from scorekeeper.records import Label, Register, StoredTable, StoredTournament, Versions
from scorekeeper.store.database import Database
from scorekeeper.store.history import Change, History, as_json, raise_revisions
from scorekeeper.store.marks import new_uid
from scorekeeper.store.nights import Nights, head_columns
from scorekeeper.store.reading import read_nights, read_tables
from scorekeeper.store.seasons import Seasons
from scorekeeper.tournament.model import Tournament, at_table, check_one_table_each, table_name
from scorekeeper.tournament.standings import Standings, score_table


class Tournaments:
    def __init__(self, database: Database, history: History, nights: Nights, seasons: Seasons) -> None:
        self._database = database
        self._history = history
        self._nights = nights
        self._seasons = seasons
        history.checks.append(self._check_replayed)

    def get(self, tournament_id: int, known: Sequence[StoredTable] = ()) -> StoredTournament | None:
        """The `known` tables that have not changed are not read again."""
        found = read_nights(self._database, "id = ?", [tournament_id], known=known)
        return next((one for one in found if isinstance(one, StoredTournament)), None)

    def tables(self, night_ids: Collection[int]) -> list[StoredTable]:
        return read_tables(self._database, "id IN (SELECT value FROM json_each(?))", [as_json(list(night_ids))])

    def revisions(self, tournament_id: int) -> dict[int, int]:
        """Of the tournament and each of its tables."""
        sql = "SELECT id, revision FROM nights JOIN revisions ON night_id = id WHERE id = ?1 OR part_of = ?1"
        return dict(self._database.rows(sql, [tournament_id]))

    def begin(self, counted: Standings, register: Register, season: str | None, **columns: object) -> int:
        """Not an undo step."""
        with self._database.writing():
            change = Change(self._database)
            tournament_id = self.create(change, counted, register, season, **columns)
            raise_revisions(self._database, change.edits)
        return tournament_id

    def create(
        self, change: Change, counted: Standings, register: Register, season: str | None, **columns: object
    ) -> int:
        """The names must be in the known players' spelling."""
        tournament = counted.tournament
        season_id = self._seasons.obtain(change, season or str((tournament.date or datetime.date.today()).year))
        head = {"season_id": season_id, "uid": new_uid()} | columns | head_columns(tournament.head, {})
        blank = StoredTournament(
            id=change.create("nights", head),
            uid=str(head["uid"]),
            season_id=season_id,
            ranked=bool(columns.get("ranked", 1)),
            tournament=tournament,
        )
        self._write_tables(change, blank, counted, lambda: _("Import"))
        self._write_plan(change, blank.id, tournament, register, 0)
        return blank.id

    def write(
        self, change: Change, old: StoredTournament, counted: Standings, register: Register, label: Label
    ) -> None:
        """Store what differs from `old`. What changes at a table is a step there too, under `label`."""
        self._write_tables(change, old, counted, label)
        if _plan(old.tournament, old.register) != _plan(counted.tournament, register):
            # With the step counted, undo cannot skip a step and take back what that one rests on.
            self._write_plan(change, old.id, counted.tournament, register, old.step + 1)

    def _write_tables(self, change: Change, old: StoredTournament, counted: Standings, label: Label) -> None:
        tournament = counted.tournament
        before = {(one.place.round, one.place.table): one for row in old.tables for one in row}
        self._nights.seat(change, old.id, tournament.players)
        for at, tables in enumerate(counted.scores, 1):
            for table, score in enumerate(tables, 1):
                stored = before.pop((at, table), None)
                if stored is None:
                    self._add_table(change, old, at, table, score, tournament.date)
                elif _played(stored.night) != _played(score.night):
                    self._rewrite_table(change, stored, score, label)
        for stored in before.values():
            self._remove_table(change, stored)

    def _write_plan(self, change: Change, own_id: int, tournament: Tournament, register: Register, step: int) -> None:
        labels = self._nights.seat(change, own_id, tournament.players)
        state = {"settings": tournament.settings.renamed(labels), "register": register.renamed(labels), "step": step}
        change.update("nights", {"id": own_id}, head_columns(tournament.head, labels) | {"tournament": as_json(state)})
        self._unseat(change, own_id, tournament.players)

    def add_versions(self, change: Change, tournament_id: int, theirs: Sequence[StoredTable]) -> None:
        """Take over the earlier versions that another database's tables have of the entries that are the same here."""
        if not theirs:
            return
        # A table that this change has made is read only once it has a revision.
        raise_revisions(self._database, change.edits)
        tables = read_tables(self._database, "part_of = ?", [tournament_id])
        ours = {(one.place.round, one.place.table): one for one in tables}
        for their in theirs:
            if own := ours.get((their.place.round, their.place.table)):
                entries = own.night.entries
                same = {at: old for at, old in their.earlier.items() if their.night.entries[at] in entries[at : at + 1]}
                more = {at: old for at, old in same.items() if len(old) > len(own.earlier.get(at, ()))}
                if more and own.night.players == their.night.players:
                    self._nights.overwrite(change, own, score_table(own.night), own.earlier | more)

    def _add_table(
        self, change: Change, head: StoredTournament, at: int, table: int, score: Score, date: datetime.date | None
    ) -> None:
        named = structs.replace(score, night=structs.replace(score.night, date=date, title=table_name(at, table)))
        season = self._seasons.get(head.season_id).name
        self._nights.create(change, named, season, {}, part_of=head.id, round=at, number=table, ranked=int(head.ranked))

    def _rewrite_table(self, change: Change, stored: StoredTable, score: Score, label: Label) -> None:
        old = stored.night
        score = structs.replace(score, night=structs.replace(score.night, date=old.date, title=old.title))
        if (old.players, old.rules) == (score.night.players, score.night.rules):
            with self._history.part(change, stored.id, label) as part:
                self._nights.overwrite(part, stored, score, _versions(stored, score.night))
        else:
            # Seats and rules concern the other tables too, so this is undone at the desk alone.
            self._nights.overwrite(change, stored, score, stored.earlier if old.entries == score.night.entries else {})
            self._unseat(change, stored.id, score.totals)

    def _remove_table(self, change: Change, stored: StoredTable) -> None:
        for position in range(len(stored.night.entries)):
            change.delete("entries", {"night_id": stored.id, "position": position})
        self._unseat(change, stored.id, ())
        change.delete("nights", {"id": stored.id})

    def _unseat(self, change: Change, night_id: int, staying: Collection[str]) -> None:
        """A name that was a slip of the finger does not stay behind as a known player."""
        sql = "SELECT label, name, id FROM seats JOIN players ON id = player_id WHERE night_id = ?"
        for label, name, player_id in self._database.rows(sql, [night_id]):
            if name not in staying:
                change.delete("seats", {"night_id": night_id, "label": label})
                booked = self._database.rows("SELECT 1 FROM bookings WHERE ? IN (player_id, other_id)", [player_id])
                if not (booked or self._database.rows("SELECT 1 FROM seats WHERE player_id = ? LIMIT 1", [player_id])):
                    change.delete("players", {"id": player_id})

    def _check_replayed(self, night_ids: Collection[int]) -> None:
        """The desk and each table have their own undo, and neither may make the other's work impossible."""
        rounds = """SELECT DISTINCT part_of, round FROM nights
            WHERE part_of IS NOT NULL AND id IN (SELECT value FROM json_each(?))"""
        for tournament_id, at in self._database.rows(rounds, [as_json(list(night_ids))]):
            scores = []
            try:
                tables = read_tables(self._database, "part_of = ? AND round = ?", [tournament_id, at])
                for table, stored in enumerate(tables, 1):
                    with at_table(at, table):
                        scores.append(score_table(stored.night))
                check_one_table_each(at, [score.totals for score in scores])
            except Refused as refusal:
                raise Refused(_("That no longer fits what was entered since. {cause}").format(cause=refusal)) from None


def _plan(tournament: Tournament, register: Register) -> tuple[object, ...]:
    seating = [[night.players for night in tables] for tables in tournament.rounds]
    return tournament.head, tournament.settings, register, seating


def _played(night: Night) -> tuple[object, ...]:
    return night.players, night.rules, night.entries


def _versions(stored: StoredTable, night: Night) -> dict[int, Versions]:
    """An entry that gives way to another of its kind is remembered, as in any correction."""
    earlier = {}
    for at, (old, new) in enumerate(zip(stored.night.entries, night.entries, strict=False)):
        if type(old) is type(new) and (versions := (*stored.earlier.get(at, ()), *([old] if old != new else []))):
            earlier[at] = versions
    return earlier
