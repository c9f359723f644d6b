"""What becomes of the nights and tournaments in some files. Two equal nights in one file are two; in two files, one."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Arrival, Choice, Conflict, Fate
from scorekeeper.app.questions import Side
from scorekeeper.app.sameness import (
    AnyTarget,
    ImportTarget,
    Index,
    TournamentTarget,
    fingerprint,
    first_version,
    seat_names,
)
from scorekeeper.app.sheet_import import SheetImport
from scorekeeper.app.tournament_sameness import Parting, combined, one_begins_the_other, same_occasion
from scorekeeper.errors import Refused
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.report import night_heading
from scorekeeper.games.night import Night, Score, score
from scorekeeper.games.tally import Tally
from scorekeeper.history.changes import TRASH
from scorekeeper.i18n import _
from scorekeeper.names import respellings
from scorekeeper.records import Register, StoredNight, StoredTournament
from scorekeeper.store.comparing import first_difference
from scorekeeper.store.new_change import NewChange
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings, standings
from scorekeeper.tournament.versions import renamings


class FileImport:
    """`prefer` is for every night that differs, or goes by a conflict's key."""

    def __init__(
        self,
        archive: Archive,
        readings: Sequence[Reading],
        season: str | None,
        prefer: Choice | Mapping[str, Choice] | None,
    ) -> None:
        self._store, self._season, self._prefer = archive.store, season, prefer
        self._index, self._players = Index(), dict.fromkeys(self._store.players.names())
        nights = self._store.nights
        if any(reading.nights for reading in readings):
            sources = nights.sources()
            for stored in (*nights.of_season(None), *nights.deleted()):
                if isinstance(stored, StoredNight):
                    self._index.add(ImportTarget(stored, sources.get(stored.id)))
                else:
                    self._index.add_tournament(TournamentTarget(stored, sources.get(stored.id)))
            self._index.add_aliases(nights.aliases())
        has_sheets = any(found.from_sheet for reading in readings for found in reading.nights)
        self._sheets = SheetImport(self._store, self._index, season, self._choice) if has_sheets else None
        self.files = [self._take(reading) for reading in readings]
        self.notes = self._sheets.notes if self._sheets else []
        self.remembered = self._sheets.remembered if self._sheets else {}

    def _take(self, reading: Reading) -> list[Arrival]:
        if self._sheets and any(found.from_sheet for found in reading.nights):
            arrivals = self._sheets.take(reading, self._players)
            self._players |= {name: None for one in arrivals if not one.skipped for name in one.score.made}
            return arrivals
        for found in reading.nights:
            others = self._index.by_uid if isinstance(found.score, Standings) else self._index.tournaments
            if found.uid and (clash := others.get(found.uid)):
                text = _("{night} has the id of {other}, but only one of them is a tournament.")
                raise Refused(text.format(night=night_heading(found.score.head), other=night_heading(clash.now.head)))
        used, arrivals = set[AnyTarget](), []
        for found in reading.nights:
            if isinstance(found.score, Standings):
                arrival = self._meet_tournament(found, found.score, used)
            elif table := self._index.tables.get(found.uid):
                arrival = _known_table(Tally.of(found.score), table)
            else:
                arrival = self._meet(found, Tally.of(found.score), used)
            arrivals.append(arrival)
            used.add(arrival.target)
            if not arrival.skipped:
                self._players |= dict.fromkeys([*arrival.target.now.head.players, *arrival.score.made])
        return arrivals

    def _choice(self, key: str) -> Choice | None:
        return self._prefer.get(key) if isinstance(self._prefer, Mapping) else self._prefer

    def _side(self, uid: str) -> Side | None:
        choice = self._choice(uid)
        return None if choice == "both" else choice

    # Nights

    def _as_seated_in(self, given: Tally, target: ImportTarget) -> Tally:
        """Another name on a seat is a player who was renamed or merged here."""
        seats = seat_names(given, target.tally, self._players)
        return given.renamed(respellings(given.totals, self._players, seats))

    def _meet(self, found: FoundNight, given: Tally, used: set[AnyTarget]) -> Arrival:
        if found.uid and (twin := self._index.by_uid.get(found.uid)):
            return self._merge(twin, self._as_seated_in(given, twin))
        file = given.renamed(respellings(given.totals, self._players))

        def is_free(target: ImportTarget) -> bool:
            # A start that was abandoned and deleted must not keep out the night that was then played.
            return target not in used and not target.now.deleted

        for target in filter(is_free, self._index.repeated_by(given.night, file.night)):
            if _same_entries(target.now.counted(), (seated := self._as_seated_in(given, target)).counted()):
                return Arrival("known", file, target)
            return self._merge(target, seated, is_earlier=True)
        for target in filter(is_free, self._index.begun_like(file.night)):
            seated = file.renamed(respellings(file.totals, target.tally.totals))
            if _one_begins_the_other(target.now.counted(), counted := seated.counted()) or self._is_earlier(
                target, counted
            ):
                return self._merge(target, seated)
        fate: Fate = "similar" if self._index.has_similar(file.night) else "new"
        target = ImportTarget.new(file, found.uid, fingerprint(given.night), self._season or found.season)
        self._index.add(target)
        return Arrival(fate, file, target)

    def _is_earlier(self, target: ImportTarget, file: Score) -> bool:
        stored = target.before
        versions = (
            [first_version(stored), *self._store.nights.earlier_versions(stored, len(file.rows))] if stored.id else []
        )
        return any(isinstance(one, Night) and _is_version(one, file) for one in versions)

    def _merge(self, target: ImportTarget, given: Tally, is_earlier: bool = False) -> Arrival:
        now, night = target.now, target.now.night
        stored = now.counted()
        file = stored if given.night == night else given.counted()
        at, length, side = first_difference(stored, file), len(stored.rows), self._side(now.uid)
        same_table = (stored.night.rules, stored.night.players) == (file.night.rules, file.night.players)
        goes_on = at is None and len(file.rows) > length
        fate: Fate
        if at is None and not goes_on and (same_table or len(file.rows) < length or side != "file"):
            fate = "known"
        elif side != "file" and (is_earlier or self._is_earlier(target, file)):
            fate = "outdated"
        elif goes_on and same_table:
            fate = "continued"
            night = score(structs.replace(night, entries=night.entries + file.night.entries[length:])).night
        elif side is None:
            return Arrival("differs", given, target, Conflict(now.uid, Tally.of(stored), given, at))
        elif side == "stored":
            fate = "kept"
        else:
            fate, night = "replaced", file.night
        target.now = structs.replace(now, night=night, deleted=False)
        if fate in ("continued", "replaced"):
            self._index.add(target)
        return Arrival("restored" if now.deleted else fate, given, target)

    # Tournaments

    def _meet_tournament(self, found: FoundNight, given: Standings, used: set[AnyTarget]) -> Arrival:
        twin, source = self._index.tournaments.get(found.uid or ""), fingerprint(given.tournament)
        sure = renamings(given.tournament, twin.now.tournament) if twin else {}
        file = standings(given.tournament.renamed(respellings(given.tournament.players, self._players, sure)), given)
        fate: Fate = "similar" if self._index.in_company(structs.replace(file.head, players=(*file.made,))) else "new"
        for target in [] if twin else self._index.tournaments.values():
            if target in used or target.now.deleted:
                continue
            if target.source == source:
                return Arrival("known", file, target)
            if same_occasion(target.now.tournament, file.tournament):
                if one_begins_the_other(target.standings, file):
                    twin = target
                    break
                fate = "similar"
        if twin:
            return self._merge_tournament(twin, file)
        new = StoredTournament(id=0, uid=found.uid or "", season_id=0, tournament=file.tournament)
        target = TournamentTarget(new, source, self._season or found.season)
        target.standings = file
        self._index.add_tournament(target)
        return Arrival(fate, file, target)

    def _merge_tournament(self, target: TournamentTarget, file: Standings) -> Arrival:
        stored, now, side = target.standings, target.now, self._side(target.now.uid)
        both = combined(stored, file)
        fate: Fate = "known" if both is stored else "continued"
        if both is not stored and side != "file" and self._is_earlier_tournament(target.before, file.tournament):
            fate, both = "outdated", stored
        elif isinstance(both, Parting):
            if side is None:
                return Arrival("differs", file, target, Conflict(now.uid, both.stored, both.file, both.index))
            fate, both = ("kept", stored) if side == "stored" else ("replaced", file)
        elif side == "file" and both is stored and file.tournament.rounds == stored.tournament.rounds:
            fate, both = "known" if file == stored else "replaced", file
        register = now.register if both is stored else _register_for(both.tournament, now)
        target.now = structs.replace(now, tournament=both.tournament, register=register, tables=(), deleted=False)
        target.standings = both
        return Arrival("restored" if now.deleted else fate, file, target)

    def _is_earlier_tournament(self, stored: StoredTournament, file: Tournament) -> bool:
        length = sum(len(night.entries) for tables in file.rounds for night in tables)
        versions = self._store.nights.earlier_versions(stored, length) if stored.id else ()
        return any(
            isinstance(one, Tournament) and (one.players, one.rounds) == (file.players, file.rounds) for one in versions
        )

    # Storing

    def write(self, change: NewChange) -> None:
        nights = self._store.nights
        writer = nights.writer(change)
        changed = dict.fromkeys(one.target for arrivals in self.files for one in arrivals if not one.skipped)
        changed |= dict.fromkeys(self._sheets.put_aside if self._sheets else ())
        for target in changed:
            uid, more = target.now.uid or None, {"source": target.source}
            if target.now.id:
                nights.file(change, [target.now.id], {"deleted": TRASH if target.now.deleted else None})
            if isinstance(target, TournamentTarget) and target.now.id:
                writer.rewrite_tournament(target.before, target.standings, target.now.register)
            elif isinstance(target, TournamentTarget):
                uid = writer.create_tournament(target.standings, Register(), target.season, uid, more)
            elif not target.now.id and target in self.remembered:
                uid = writer.create_from_sheet(target.tally, target.season, self.remembered[target], target.now.deleted)
            elif not target.now.id:
                uid = writer.create(target.tally, target.season, uid, more)
            else:
                names = [*writer.overwrite(target.before, target.now.counted())]
                if target in self.remembered:
                    names += writer.follow_date(target.before, target.now.night.date)
                    names += writer.remember(target.now.uid, self.remembered[target])
                change.parts += [(target.now.id, f"night:{uid}", names)] if names else []
            target.now = structs.replace(target.now, uid=uid)
        for target, said in self.remembered.items():
            if target not in changed:
                writer.remember(target.now.uid, said)


def _register_for(tournament: Tournament, stored: StoredTournament) -> Register:
    """A proposal is void once a further round has begun."""
    paid = tuple(name for name in stored.register.paid if name in tournament.players)
    same_round = len(tournament.rounds) == len(stored.tournament.rounds)
    return structs.replace(stored.register if same_round else Register(), paid=paid)


def _known_table(found: Tally, table: ImportTarget) -> Arrival:
    """A table that was saved as a night file must not count beside its tournament."""
    if first_difference(table.now.counted(), found.counted()) is not None or len(found.night.entries) > len(
        table.now.night.entries
    ):
        text = _("{night} is a table of a stored tournament, with other entries. Correct it at the tournament's desk.")
        raise Refused(text.format(night=night_heading(found.night)))
    return Arrival("known", found, table)


def _same_entries(one: Score, other: Score) -> bool:
    return len(one.rows) == len(other.rows) and first_difference(one, other) is None


def _is_version(night: Night, file: Score) -> bool:
    try:
        return len(night.entries) == len(file.rows) and _same_entries(score(night), file)
    except Refused:
        return False


def _one_begins_the_other(one: Score, other: Score) -> bool:
    shorter = min(one, other, key=lambda night: len(night.rows))
    return first_difference(one, other) is None and (len(one.rows) == len(other.rows) or not shorter.finished)
