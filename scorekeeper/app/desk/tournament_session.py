"""One stored tournament with its current standings. Every change that the desk makes is committed here."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.archive import Archive, ArchiveChanged, Event
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.night import Night, Score
from scorekeeper.games.seating import Join
from scorekeeper.i18n import _
from scorekeeper.records import Label, Place, Register, StoredTable, StoredTournament
from scorekeeper.store import Store
from scorekeeper.tournament.model import Tournament, TournamentSettings, at_table
from scorekeeper.tournament.standings import Standings, standings
from scorekeeper.tournament.table_play import check_was_played


class DeskChanged(Struct, frozen=True):
    """Comes after the commit, whoever made it: this desk, a table's screen, a phone or another window (`outside`).

    `tables` are those whose entries or seats changed. `plan`: the sign-up, the settings, the draw or the rounds did.
    `room`: the clock or what the projector is to show did. After any of them, look at `desk.gone`.
    """

    tournament_id: int
    tables: tuple[Place, ...] = ()
    plan: bool = False
    room: bool = False
    outside: bool = False


class RoomState(Struct, frozen=True):
    """Remembered, but never undone. The clock is that of `round`: `seconds`, and the time `since` it last started."""

    round: int = 0
    seconds: float = 0
    since: float | None = None
    on_break: bool = False
    hidden: bool = False
    revealed: int | None = None
    projected: bool = False


class TournamentSession:
    """`standings` is always as stored: it has the `tournament`, each table's score and the ranking."""

    stored: StoredTournament
    standings: Standings
    # What was counted last, stored or not. It spares counting a change again once it has been read back.
    _latest: Standings

    def __init__(self, archive: Archive, tournament_id: int) -> None:
        self.archive, self.id = archive, tournament_id
        self.listeners: list[Callable[[DeskChanged], object]] = []
        stored = archive.store.tournaments.get(tournament_id)
        if stored is None:
            raise Refused(_("This is no longer there. It may have been changed in another window."))
        self._take(stored, None)
        self.room_state = self._read_room()
        archive.listeners.append(self._heard)

    def close(self) -> None:
        if self._heard in self.archive.listeners:
            self.archive.listeners.remove(self._heard)

    @property
    def tournament(self) -> Tournament:
        return self.standings.tournament

    @property
    def settings(self) -> TournamentSettings:
        return self.tournament.settings

    @property
    def register(self) -> Register:
        return self.stored.register

    @property
    def round(self) -> int:
        """The latest round that has begun; 0 before the first."""
        return len(self.tournament.rounds)

    @property
    def running(self) -> bool:
        """The latest round has a table that is not finished."""
        return bool(self.round) and not all(table.finished for table in self.standings.scores[-1])

    @property
    def gone(self) -> bool:
        """Deleted, or its import undone."""
        return self.stored.deleted

    @property
    def revision(self) -> int:
        """Rises with every change of the tournament or of one of its tables."""
        return max(self._revisions.values())

    def table(self, round_number: int, table: int) -> Score:
        scores = self.standings.scores
        if not 1 <= round_number <= len(scores):
            raise Refused(_("Round {round} has not begun.").format(round=round_number))
        if not 1 <= table <= len(scores[round_number - 1]):
            raise Refused(_("Round {round} has no table {table}.").format(round=round_number, table=table))
        return scores[round_number - 1][table - 1]

    def night_id(self, round_number: int, table: int) -> int:
        return self.night(round_number, table).id

    def night(self, round_number: int, table: int) -> StoredTable:
        self.table(round_number, table)
        return self.stored.tables[round_number - 1][table - 1]

    # Undo. A table's own screen has its own; a result from paper can be taken back at either.

    def steps(self) -> tuple[str | None, str | None]:
        """The names of what `undo` and `redo` would do."""
        return self.archive.steps(self.id)

    def undo(self) -> None:
        self.archive.undo(self.id)

    def redo(self) -> None:
        self.archive.redo(self.id)

    # For the desk's parts

    def commit(self, label: Label, tournament: Tournament | None = None, register: Register | None = None) -> None:
        """Check, store and announce, as one named undo step."""
        counted = self._latest = standings(tournament or self.tournament, self.standings)
        for number, (old, new) in enumerate(zip(self.tournament.rounds, counted.tournament.rounds, strict=False), 1):
            for table, (before, after) in enumerate(zip(old, new, strict=False), 1):
                if before is not after:
                    with at_table(number, table):
                        check_was_played(before, after)
        with self.writing() as store, store.history.change(self.id, label) as change:
            if self.gone:
                raise Refused(_("This was deleted. Restore it on the season page."))
            if store.tournaments.revisions(self.id) != self._revisions:
                raise Stale(_("This was changed elsewhere in the meantime. Try again."))
            store.tournaments.write(change, self.stored, counted, register or self.register)
            old_day, day = self.tournament.date, counted.tournament.date
            # Like a night, one that is filed under its year moves to the new one.
            if (
                old_day
                and day
                and day != old_day
                and store.seasons.get(self.stored.season_id).name == str(old_day.year)
            ):
                store.nights.file(change, [self.id], {"season": store.seasons.obtain(change, str(day.year))})

    @contextmanager
    def writing(self) -> Iterator[Store]:
        """One transaction, and one event after it."""
        try:
            with self.archive.changing() as store, store.database.writing():
                yield store
        except Stale:
            self._catch_up(outside=True)
            raise

    def commit_table(self, label: Label, round_number: int, table: int, night: Night) -> None:
        tables = list(self.tournament.rounds[round_number - 1])
        tables[table - 1] = night
        self.commit(label, with_round(self.tournament, round_number, tables))

    def set_room(self, **changes: object) -> None:
        with self.writing() as store:
            store.preferences.set(self._room_key, msgspec.to_builtins(replace(self._read_room(), **changes)))

    # Keeping up

    @property
    def _room_key(self) -> str:
        return f"room.{self.id}"

    def _read_room(self) -> RoomState:
        return msgspec.convert(self.archive.preference(self._room_key, {}), RoomState)

    def _take(self, stored: StoredTournament, before: Standings | None) -> None:
        self.standings = self._latest = standings(stored.tournament, before)
        self.stored = stored
        self._revisions = {stored.id: stored.revision} | {one.id: one.revision for one in self._tables()}
        self.archive.watch(self._revisions)

    def _tables(self) -> list[StoredTable]:
        return [one for row in self.stored.tables for one in row]

    def _heard(self, event: Event) -> None:
        if isinstance(event, ArchiveChanged):
            self._catch_up(event.outside)

    def _catch_up(self, outside: bool) -> None:
        store, old, room, players = self.archive.store, self._revisions, self.room_state, self.tournament.players
        with store.database.reading():
            now = store.tournaments.revisions(self.id)
            changed = {one for one, revision in now.items() if old.get(one) != revision}
            plan = self.id in changed or now.keys() != old.keys()
            stored = store.tournaments.get(self.id, self._tables()) if plan else self._with_fresh(changed)
            if (stored is None or stored.deleted) and (same := self.archive.same_night(self.stored)):
                # It may have come to count once with another laptop's.
                self.id, stored, plan = same.id, same, plan or same.id != self.id
            self.room_state = self._read_room()
        if stored is None:
            plan, self.stored = not self.gone, replace(self.stored, deleted=True)
        elif plan or changed:
            self._take(stored, self._latest)
        tables = tuple(one.place for one in self._tables() if one.id in changed)
        plan = plan or players != self.tournament.players
        if tables or plan or room != self.room_state:
            for listener in self.listeners.copy():
                listener(DeskChanged(self.id, tables, plan, room != self.room_state, outside))

    def _with_fresh(self, changed: Collection[int]) -> StoredTournament | None:
        """Only the tables that changed are read again, and only those are counted again."""
        if not changed:
            return self.stored
        own, store = self.stored, self.archive.store
        fresh = {one.id: one for one in store.tournaments.tables(changed)}
        before = [one for one in self._tables() if one.id in changed]
        if any(isinstance(entry, Join) for one in (*before, *fresh.values()) for entry in one.night.entries):
            return store.tournaments.get(self.id, self._tables())
        tables = tuple(tuple([fresh.get(one.id, one) for one in row]) for row in own.tables)
        rounds = [list(row) for row in own.tournament.rounds]
        for one in fresh.values():
            rounds[one.place.round - 1][one.place.table - 1] = replace(one.night, date=None, title="")
        tournament = replace(own.tournament, rounds=tuple(map(tuple, rounds)))
        return replace(own, tournament=tournament, tables=tables)


def with_round(tournament: Tournament, round_number: int, tables: Collection[Night]) -> Tournament:
    rounds = tournament.rounds
    return replace(tournament, rounds=(*rounds[: round_number - 1], tuple(tables), *rounds[round_number:]))
