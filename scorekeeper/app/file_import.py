"""What becomes of the nights and tournaments in some files. Two equal nights in one file are two; in two files, one."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Arrival, Choice, Conflict, Fate
from scorekeeper.app.questions import Side
from scorekeeper.app.sameness import AnyHeld, Held, HeldTournament, Index, fingerprint, first_version, seat_names
from scorekeeper.app.sheet_import import SheetImport
from scorekeeper.app.tournament_sameness import Parting, combined, one_begins_the_other, same_occasion
from scorekeeper.errors import Refused
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.report import night_heading
from scorekeeper.games.night import Night, Score, score
from scorekeeper.games.tally import Tally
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
                    self._index.add(Held(stored, sources.get(stored.id)))
                else:
                    self._index.add_tournament(HeldTournament(stored, sources.get(stored.id)))
            self._index.add_aliases(nights.aliases())
        has_sheets = any(found.from_sheet for reading in readings for found in reading.nights)
        self._sheets = SheetImport(self._store, self._index, season, self._choice) if has_sheets else None
        self.files = [self._take(reading) for reading in readings]
        self.notes = self._sheets.notes if self._sheets else []
        self.remembered = self._sheets.remembered if self._sheets else {}

    def _take(self, reading: Reading) -> list[Arrival]:
        if self._sheets and any(found.from_sheet for found in reading.nights):
            arrivals = self._sheets.take(reading.nights, self._players)
            self._players |= {name: None for one in arrivals if not one.skipped for name in one.score.made}
            return arrivals
        for found in reading.nights:
            others = self._index.by_uid if isinstance(found.score, Standings) else self._index.tournaments
            if found.uid and (clash := others.get(found.uid)):
                text = _("{night} has the id of {other}, but only one of them is a tournament.")
                raise Refused(text.format(night=night_heading(found.score.head), other=night_heading(clash.now.head)))
        used, arrivals = set[AnyHeld](), []
        for found in reading.nights:
            if isinstance(found.score, Standings):
                arrival = self._meet_tournament(found, found.score, used)
            elif table := self._index.tables.get(found.uid):
                arrival = _known_table(Tally.of(found.score), table)
            else:
                arrival = self._meet(found, Tally.of(found.score), used)
            arrivals.append(arrival)
            used.add(arrival.held)
            if not arrival.skipped:
                self._players |= dict.fromkeys([*arrival.held.now.head.players, *arrival.score.made])
        return arrivals

    def _choice(self, key: str) -> Choice | None:
        return self._prefer.get(key) if isinstance(self._prefer, Mapping) else self._prefer

    def _side(self, uid: str) -> Side | None:
        choice = self._choice(uid)
        return None if choice == "both" else choice

    # Nights

    def _as_seated_in(self, given: Tally, held: Held) -> Tally:
        """Another name on a seat is a player who was renamed or merged here."""
        seats = seat_names(given, held.tally, self._players)
        return given.renamed(respellings(given.totals, self._players, seats))

    def _meet(self, found: FoundNight, given: Tally, used: set[AnyHeld]) -> Arrival:
        if found.uid and (twin := self._index.by_uid.get(found.uid)):
            return self._merge(twin, self._as_seated_in(given, twin))
        file = given.renamed(respellings(given.totals, self._players))

        def is_free(held: Held) -> bool:
            # A start that was abandoned and deleted must not keep out the night that was then played.
            return held not in used and not held.now.deleted

        for held in filter(is_free, self._index.repeated_by(given.night, file.night)):
            if _same_entries(held.now.counted(), (seated := self._as_seated_in(given, held)).counted()):
                return Arrival("known", file, held)
            return self._merge(held, seated, is_earlier=True)
        for held in filter(is_free, self._index.begun_like(file.night)):
            seated = file.renamed(respellings(file.totals, held.tally.totals))
            if _one_begins_the_other(held.now.counted(), counted := seated.counted()) or self._is_earlier(
                held, counted
            ):
                return self._merge(held, seated)
        fate: Fate = "similar" if self._index.in_company(file.night) else "new"
        held = Held.new(file, found.uid, fingerprint(given.night), self._season or found.season)
        self._index.add(held)
        return Arrival(fate, file, held)

    def _is_earlier(self, held: Held, file: Score) -> bool:
        stored = held.before
        versions = (
            [first_version(stored), *self._store.nights.earlier_versions(stored, len(file.rows))] if stored.id else []
        )
        return any(isinstance(one, Night) and _is_version(one, file) for one in versions)

    def _merge(self, held: Held, given: Tally, is_earlier: bool = False) -> Arrival:
        now, night = held.now, held.now.night
        stored = now.counted()
        file = stored if given.night == night else given.counted()
        at, length, side = first_difference(stored, file), len(stored.rows), self._side(now.uid)
        same_table = (stored.night.rules, stored.night.players) == (file.night.rules, file.night.players)
        goes_on = at is None and len(file.rows) > length
        fate: Fate
        if at is None and not goes_on and (same_table or len(file.rows) < length or side != "file"):
            fate = "known"
        elif side != "file" and (is_earlier or self._is_earlier(held, file)):
            fate = "outdated"
        elif goes_on and same_table:
            fate = "continued"
            night = score(structs.replace(night, entries=night.entries + file.night.entries[length:])).night
        elif side is None:
            return Arrival("differs", given, held, Conflict(now.uid, Tally.of(stored), given, at))
        elif side == "stored":
            fate = "kept"
        else:
            fate, night = "replaced", file.night
        held.now = structs.replace(now, night=night, deleted=False)
        if fate in ("continued", "replaced"):
            self._index.add(held)
        return Arrival("restored" if now.deleted else fate, given, held)

    # Tournaments

    def _meet_tournament(self, found: FoundNight, given: Standings, used: set[AnyHeld]) -> Arrival:
        twin, source = self._index.tournaments.get(found.uid or ""), fingerprint(given.tournament)
        sure = renamings(given.tournament, twin.now.tournament) if twin else {}
        file = standings(given.tournament.renamed(respellings(given.tournament.players, self._players, sure)), given)
        fate: Fate = "new"
        for held in [] if twin else self._index.tournaments.values():
            if held in used or held.now.deleted:
                continue
            if held.source == source:
                return Arrival("known", file, held)
            if same_occasion(held.now.tournament, file.tournament):
                if one_begins_the_other(held.standings, file):
                    twin = held
                    break
                fate = "similar"
        if twin:
            return self._merge_tournament(twin, file)
        new = StoredTournament(id=0, uid=found.uid or "", season_id=0, tournament=file.tournament)
        held = HeldTournament(new, source, self._season or found.season)
        held.standings = file
        self._index.add_tournament(held)
        return Arrival(fate, file, held)

    def _merge_tournament(self, held: HeldTournament, file: Standings) -> Arrival:
        stored, now, side = held.standings, held.now, self._side(held.now.uid)
        both = combined(stored, file)
        fate: Fate = "known" if both is stored else "continued"
        if both is not stored and side != "file" and self._is_earlier_tournament(held.before, file.tournament):
            fate, both = "outdated", stored
        elif isinstance(both, Parting):
            if side is None:
                return Arrival("differs", file, held, Conflict(now.uid, both.stored, both.file, both.index))
            fate, both = ("kept", stored) if side == "stored" else ("replaced", file)
        elif side == "file" and both is stored and file.tournament.rounds == stored.tournament.rounds:
            fate, both = "known" if file == stored else "replaced", file
        register = now.register if both is stored else _register_for(both.tournament, now)
        held.now = structs.replace(now, tournament=both.tournament, register=register, tables=(), deleted=False)
        held.standings = both
        return Arrival("restored" if now.deleted else fate, file, held)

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
        changed = dict.fromkeys(one.held for arrivals in self.files for one in arrivals if not one.skipped)
        for held in changed:
            uid, more = held.now.uid or None, {"source": held.source}
            if held.now.id:
                nights.file(change, [held.now.id], {"deleted": None})
            if isinstance(held, HeldTournament) and held.now.id:
                writer.rewrite_tournament(held.before, held.standings, held.now.register)
            elif isinstance(held, HeldTournament):
                uid = writer.create_tournament(held.standings, Register(), held.season, uid, more)
            elif not held.now.id and held in self.remembered:
                uid = writer.create_from_sheet(held.tally, held.season, self.remembered[held])
            elif not held.now.id:
                uid = writer.create(held.tally, held.season, uid, more)
            else:
                names = [*writer.overwrite(held.before, held.now.counted())]
                if held in self.remembered:
                    names += writer.follow_date(held.before, held.now.night.date)
                    names += writer.remember(held.now.uid, self.remembered[held])
                change.parts += [(held.now.id, f"night:{uid}", names)] if names else []
            held.now = structs.replace(held.now, uid=uid)
        for held, said in self.remembered.items():
            if held not in changed:
                writer.remember(held.now.uid, said)


def _register_for(tournament: Tournament, stored: StoredTournament) -> Register:
    """A proposal is void once a further round has begun."""
    paid = tuple(name for name in stored.register.paid if name in tournament.players)
    same_round = len(tournament.rounds) == len(stored.tournament.rounds)
    return structs.replace(stored.register if same_round else Register(), paid=paid)


def _known_table(found: Tally, table: Held) -> Arrival:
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
