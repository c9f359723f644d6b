"""Bringing over what is missing, and never storing the same night twice."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

import msgspec
from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.arrivals import Arrival, Conflict, Fate, Side, Unsettled
from scorekeeper.app.kasse_import import KasseImport
from scorekeeper.app.sameness import AnyHeld, Held, HeldTournament, Index, first_difference, seat_names
from scorekeeper.app.season_import import SeasonImport
from scorekeeper.app.sources import DatabaseReading
from scorekeeper.app.tournament_sameness import (
    Parting,
    combined,
    combined_register,
    one_begins_the_other,
    same_occasion,
    table_versions,
)
from scorekeeper.errors import Refused
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.importing import SheetReading
from scorekeeper.files.report import night_heading
from scorekeeper.files.sheets.layout import Habits
from scorekeeper.games import GAMES
from scorekeeper.games.base import Rules
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _, plural
from scorekeeper.names import respellings
from scorekeeper.records import ARCHIVE, Player, Register, StoredNight, StoredTournament, Versions
from scorekeeper.store.backups import back_up
from scorekeeper.store.history import as_json
from scorekeeper.store.nights import fingerprint
from scorekeeper.store.reading import renamed_versions
from scorekeeper.tournament.standings import Standings, standings
from scorekeeper.tournament.versions import renamings

# For every night that differs, or by a night's uid.
Preference = Side | Mapping[str, Side] | None
_LAYOUTS, _MOST_LAYOUTS = "import_layouts", 40


class Plan:
    """What an import would do. Two equal nights in one file are two nights; in two files they are one."""

    def __init__(
        self, archive: Archive, readings: Sequence[Reading], season: str | None = None, prefer: Preference = None
    ) -> None:
        self._store, self._season, self._prefer = archive.store, season, prefer
        self._index, self._kasse = Index(), KasseImport(self._store)
        self._players = dict.fromkeys(self._store.players.names())
        self._marked: list[Player] = []
        self._season_settings: dict[str, dict[str, Any]] = {}
        self._rule_sets: dict[tuple[str, str], Rules] = {}
        self.notes: list[str] = []
        self._seasons = SeasonImport(self._store, self.notes)
        sources = self._store.nights.sources()
        for stored in (*self._store.nights.of_season(None), *self._store.nights.deleted()):
            if isinstance(stored, StoredNight):
                self._index.add(Held(stored, sources.get(stored.id)))
            else:
                self._index.add_tournament(HeldTournament(stored, sources.get(stored.id)))
        self.files = [self._take(reading) for reading in readings]
        self.arrivals = [arrival for arrivals in self.files for arrival in arrivals]
        self.count = len({arrival.held for arrival in self.arrivals if not arrival.skipped})
        self.changes_something = bool(
            self.count or self._kasse or self._seasons or self._season_settings or self._rule_sets
        )

    def check_settled(self) -> None:
        if found := [(at, one.conflict) for at, arrivals in enumerate(self.files) for one in arrivals if one.conflict]:
            raise Unsettled(found)

    def _take(self, reading: Reading) -> list[Arrival]:
        other = reading if isinstance(reading, DatabaseReading) else None
        for found in reading.nights:
            others = self._index.tournaments if isinstance(found.score, Score) else self._index.by_uid
            if clash := others.get(found.uid):
                text = _("{night} has the id of {other}, but only one of them is a tournament.")
                raise Refused(text.format(night=night_heading(found.score.head), other=night_heading(clash.now.head)))
        # The nights that both sides have show who was renamed or merged on one of them.
        theirs = {player.name for player in other.players} if other else None
        seats = {
            held: seat_names(found.score, held.score, self._players if theirs is None else self._two(held, theirs))
            for found in reading.nights
            if isinstance(found.score, Score) and (held := self._index.by_uid.get(found.uid))
        }
        renamed = {name: own for names in seats.values() for name, own in names.items()}
        renamed |= {name: name for names in seats.values() for name, own in names.items() if name == own}
        used, known_before, arrivals = set[AnyHeld](seats), set(self._players), []
        for found in reading.nights:
            twin = self._index.by_uid.get(found.uid)
            if isinstance(found.score, Standings):
                arrival = self._meet_tournament(found, found.score, renamed, other, used)
            elif table := self._index.tables.get(found.uid):
                arrival = _known_table(found.score, table)
            else:
                names = respellings(found.score.totals, self._players, renamed | (seats.get(twin, {}) if twin else {}))
                arrival = self._meet(found, _renamed(found.score, names), names, twin, other, used)
            arrivals.append(arrival)
            used.add(arrival.held)
            if not arrival.skipped:
                self._players |= dict.fromkeys([*arrival.held.now.head.players, *arrival.score.made])
        if other:
            self._marked += [player for player in other.players if player.name in self._players.keys() - known_before]
            self._take_settings(other, arrivals, renamed)
            self.notes += self._kasse.take(other, [one.held for one in arrivals], renamed, self._players)
        return arrivals

    def _two(self, held: Held, theirs: set[str]) -> Mapping[str, None]:
        """If a player of this night is unknown over there, another name on his seat is his, even one known here."""
        return self._players if theirs >= held.score.totals.keys() else {}

    def _meet(
        self,
        found: FoundNight,
        file: Score,
        names: dict[str, str],
        twin: Held | None,
        other: DatabaseReading | None,
        used: set[AnyHeld],
    ) -> Arrival:
        theirs = cast(StoredNight, other.stored[found.uid or ""]) if other else StoredNight(0, file.night, 0)
        if twin is None:
            for held in self._index.repeated_by(found, file.night):
                if held not in used and (other or not held.now.deleted):
                    return Arrival("deleted" if held.now.deleted else "known", file, held)
            for held in self._index.read_otherwise(file.night) if found.from_sheet else []:
                if held not in used and not held.now.deleted:
                    text = _("{night} is stored with a player more or less. To import it anew, delete it first.")
                    self.notes.append(text.format(night=night_heading(held.now.night)))
                    return Arrival("known", file, held)
            for held in [] if found.from_sheet else self._index.begun_like(file.night):
                # A start that was abandoned and deleted must not keep out the night that was then played.
                if held not in used and (not held.now.deleted or (other and len(held.score.rows) >= len(file.rows))):
                    seated = respellings(file.totals, held.score.totals)
                    if _one_begins_the_other(held.score, _renamed(file, seated)):
                        twin, file, names = held, _renamed(file, seated), {a: seated[b] for a, b in names.items()}
                        break
        earlier = {at: renamed_versions(versions, names) for at, versions in theirs.earlier.items()}
        if twin is not None:
            return Arrival("deleted", file, twin) if other and twin.now.deleted else self._merge(twin, file, earlier)
        fate: Fate = "similar" if self._index.has_company(file.night) and not other else "new"
        new = StoredNight(0, file.night, 0, theirs.ranked, earlier=earlier, uid=found.uid or str(uuid.uuid4()))
        held = Held(new, fingerprint(found.score.head), self._season or found.season)
        held.score = file
        self._index.add(held)
        return Arrival(fate, file, held)

    def _merge(self, held: Held, file: Score, earlier: dict[int, Versions]) -> Arrival:
        stored, now = held.score, held.now
        at, length = first_difference(stored, file), len(stored.rows)
        side = self._side(now.uid)
        same_table = (stored.night.rules, stored.night.players) == (file.night.rules, file.night.players)
        fate: Fate
        if at is None and same_table and len(file.rows) > length:
            fate = "continued"
            held.score = score(structs.replace(now.night, entries=now.night.entries + file.night.entries[length:]))
            earlier = earlier | now.earlier
        elif at is None and (same_table or len(file.rows) < length or (len(file.rows) == length and side != "file")):
            fate, earlier = "known", now.earlier
        elif side is None:
            return Arrival("differs", file, held, Conflict(now.uid, stored, file, at))
        elif side == "stored":
            fate, earlier = "kept", now.earlier
        else:
            fate, held.score = "replaced", file
            for at, (old, new) in enumerate(zip(stored.rows, file.rows, strict=False)):
                lost = () if stored.game.pinned(old) == file.game.pinned(new) else (old.entry,)
                if stored.game is file.game and (versions := (*now.earlier.get(at, ()), *lost)):
                    earlier[at] = versions
        held.now = structs.replace(now, night=held.score.night, earlier=earlier, deleted=False)
        if fate in ("continued", "replaced"):
            self._index.add(held)
        return Arrival("restored" if now.deleted else fate, file, held)

    def _side(self, uid: str) -> Side | None:
        return self._prefer.get(uid) if isinstance(self._prefer, Mapping) else self._prefer

    def _meet_tournament(
        self,
        found: FoundNight,
        given: Standings,
        sure: dict[str, str],
        other: DatabaseReading | None,
        used: set[AnyHeld],
    ) -> Arrival:
        twin, source = self._index.tournaments.get(found.uid), fingerprint(given.tournament)
        if twin:
            sure = sure | renamings(given.tournament, twin.now.tournament)
        names = respellings(given.tournament.players, self._players, sure)
        file = standings(given.tournament.renamed(names), given)
        new = StoredTournament(id=0, uid=found.uid or str(uuid.uuid4()), season_id=0, tournament=file.tournament)
        theirs = cast(StoredTournament, other.stored[found.uid or ""]) if other else new
        register = theirs.register.renamed(names)
        versions = table_versions(theirs, names)
        fate: Fate = "new"
        for held in [] if twin else self._index.tournaments.values():
            if held in used or (held.now.deleted and not other):
                continue
            if held.source == source:
                return Arrival("deleted" if held.now.deleted else "known", file, held)
            if same_occasion(held.now.tournament, file.tournament):
                if one_begins_the_other(held.standings, file):
                    twin = held
                    break
                fate = "new" if other else "similar"
        if twin and other and twin.now.deleted:
            return Arrival("deleted", file, twin)
        if twin:
            twin.table_versions += versions
            return self._merge_tournament(twin, file, register)
        held = HeldTournament(structs.replace(new, ranked=theirs.ranked), source, self._season or found.season)
        held.table_versions = versions
        _hold(held, file, register)
        self._index.add_tournament(held)
        return Arrival(fate, file, held)

    def _merge_tournament(self, held: HeldTournament, file: Standings, register: Register) -> Arrival:
        stored, now, side = held.standings, held.now, self._side(held.now.uid)
        both = combined(stored, file)
        fate: Fate = "known" if both is stored else "continued"
        if isinstance(both, Parting):
            if side is None:
                return Arrival("differs", file, held, Conflict(now.uid, both.stored, both.file, both.index))
            fate, both = ("kept", stored) if side == "stored" else ("replaced", file)
        elif side == "file" and both is stored and file.tournament.rounds == stored.tournament.rounds:
            fate, both = "known" if file == stored else "replaced", file
        own = now.register
        _hold(
            held, both, own if both is stored else combined_register(own, register, both.tournament, stored.tournament)
        )
        return Arrival("restored" if now.deleted else fate, file, held)

    def _take_settings(self, other: DatabaseReading, arrivals: list[Arrival], names: Mapping[str, str]) -> None:
        by_id = {other.stored[found.uid or ""].id: one.held for found, one in zip(other.nights, arrivals, strict=True)}
        self._seasons.take_order(other.extras, by_id)
        ours = {season.id: season for season in self._store.seasons.all()}
        by_name = {season.name: season for season in ours.values()}
        their_names = {season.name for season in other.seasons}
        for season in other.seasons:
            nights = [
                one.held for found, one in zip(other.nights, arrivals, strict=True) if found.season == season.name
            ]
            # A season that only one side has under this name, but whose nights the other has, was renamed.
            homes = Counter(held.now.season_id for held in nights if held.now.season_id in ours)
            renamed = (ours[id_] for id_, _count in homes.most_common(1) if ours[id_].name not in their_names)
            own = by_name.get(season.name) or next(renamed, None)
            name = own.name if own else season.name
            coming = [] if self._season else [held for held in nights if not held.now.id]
            for held in coming:
                held.season = name
            if not self._season:
                record = other.extras.records[season.id]
                record = record.renamed(respellings(sorted(record.names), self._players, names))
                self._seasons.take(season, own, record, by_id)
            if (season.settings and not own.settings) if own else coming or (season.begun and not self._season):
                self._season_settings.setdefault(name, season.settings)
                if season.settings:
                    self.notes.append(_("The settings of the season “{name}” come along.").format(name=name))
        for (game, name), rules in other.rule_sets.items():
            if name not in self._store.preferences.rule_sets(GAMES[game]) and (game, name) not in self._rule_sets:
                self._rule_sets[game, name] = rules
                self.notes.append(_("The saved rules “{name}” come along.").format(name=name))
        for uid, theirs in other.stored.items():
            if (
                theirs.deleted
                and (own_night := self._index.by_uid.get(uid) or self._index.tournaments.get(uid))
                and not own_night.now.deleted
            ):
                text = _("{night} is deleted in the other database. Here it stays until you delete it.")
                self.notes.append(text.format(night=night_heading(own_night.now.head)))

    def _label(self) -> str:
        return plural("Import {count} night", "Import {count} nights", self.count) if self.count else _("Import")

    def carry_out(self) -> None:
        store = self._store
        with store.history.change(ARCHIVE, self._label) as change:
            for held in dict.fromkeys(arrival.held for arrival in self.arrivals if not arrival.skipped):
                columns = {"uid": held.now.uid, "source": held.source, "ranked": int(held.now.ranked)}
                if isinstance(held, HeldTournament):
                    counted, register = held.standings, held.now.register
                    if held.now.id:
                        store.nights.update_all(change, [held.now.id], {"deleted": 0})
                        store.tournaments.write(change, held.before, counted, register, lambda: _("Import"))
                    else:
                        night_id = store.tournaments.create(change, counted, register, held.season, **columns)
                        held.now = structs.replace(held.now, id=night_id)
                    store.tournaments.add_versions(change, held.now.id, held.table_versions)
                    continue
                now = held.now
                if not now.id:
                    night_id = store.nights.create(change, held.score, held.season, now.earlier, **columns)
                    held.now = structs.replace(now, id=night_id)
                    continue
                change.update("nights", {"id": now.id}, {"deleted": 0})
                if now.night != held.before.night:
                    with store.history.part(change, now.id, lambda: _("Import")) as part:
                        store.nights.overwrite(part, held.before, held.score, now.earlier)
            for player in self._marked:
                if player_id := store.players.id_of(player.name):
                    marks = {"guest": int(player.guest), "retired": int(player.retired)}
                    change.update("players", {"id": player_id}, marks)
            for name, settings in self._season_settings.items():
                change.update("seasons", {"id": store.seasons.obtain(change, name)}, {"settings": as_json(settings)})
            self._seasons.carry_out(change)
            for (game, name), rules in self._rule_sets.items():
                change.insert("rule_sets", {"game": game, "name": name}, {"rules": as_json(rules)})
            self._kasse.carry_out(change)


def import_nights(
    archive: Archive, readings: Sequence[Reading], season: str | None = None, prefer: Preference = None
) -> Plan:
    """All or none, as one undo step, between two backups."""
    database = archive.store.database
    version = database.outside_version()
    plan = Plan(archive, readings, season, prefer)
    plan.check_settled()
    if plan.changes_something:
        back_up(database, "import")
        with archive.changing(), database.writing():
            if database.outside_version() != version:
                plan = Plan(archive, readings, season, prefer)
                plan.check_settled()
            plan.carry_out()
        # The nights are stored, whether or not the disk has room for another copy.
        with suppress(Refused):
            back_up(database, "imported")
    if settled := {key: one for own in readings if isinstance(own, SheetReading) for key, one in own.habits.items()}:
        kept = [(key, one) for key, one in remembered_layouts(archive).items() if key not in settled]
        archive.remember(_LAYOUTS, msgspec.to_builtins(dict([*kept, *settled.items()][-_MOST_LAYOUTS:]), str_keys=True))
    return plan


def remembered_layouts(archive: Archive) -> Habits:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(archive.store.preferences.get(_LAYOUTS, {}), Habits, str_keys=True)
    return {}


def _hold(held: HeldTournament, counted: Standings, register: Register) -> None:
    held.now = structs.replace(held.now, tournament=counted.tournament, register=register, tables=(), deleted=False)
    held.standings = counted


def _known_table(found: Score, table: Held) -> Arrival:
    """A table that was saved as a night file must not count beside its tournament."""
    if first_difference(table.score, found) is not None or len(found.rows) > len(table.score.rows):
        text = _("{night} is a table of a stored tournament, with other entries. Correct it at the tournament's desk.")
        raise Refused(text.format(night=night_heading(found.night)))
    return Arrival("known", found, table)


def _renamed(one: Score, names: Mapping[str, str]) -> Score:
    return one if all(old == new for old, new in names.items()) else score(one.night.renamed(names))


def _one_begins_the_other(one: Score, other: Score) -> bool:
    shorter = min(one, other, key=lambda night: len(night.rows))
    return first_difference(one, other) is None and (len(one.rows) == len(other.rows) or not shorter.finished)
