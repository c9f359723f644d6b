"""When a night that arrives is one that is already here, and where two versions of a night part."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.files.sheets.naming import folded
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import Night, Score
from scorekeeper.games.tally import Tally
from scorekeeper.names import name_key
from scorekeeper.records import StoredNight, StoredTournament
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings, standings


class ImportTarget:
    """A night that is stored, or is about to be. `now` is what the import makes of it; a new night's id is 0."""

    def __init__(self, now: StoredNight, source: str | None, season: str | None = None) -> None:
        self.before = self.now = now
        self.source, self.season = source, season
        self._tally: Tally | None = None

    @classmethod
    def new(cls, tally: Tally, uid: str | None, source: str, season: str | None) -> "ImportTarget":
        target = cls(StoredNight(0, tally.night, 0, uid=uid or ""), source, season)
        target._tally = tally
        return target

    @property
    def tally(self) -> Tally:
        if not self._tally or self._tally.night is not self.now.night:
            self._tally = Tally.of(self.now.counted())
        return self._tally


class TournamentTarget:
    def __init__(self, now: StoredTournament, source: str | None, season: str | None = None) -> None:
        self.before = self.now = now
        self.source, self.season = source, season

    @cached_property
    def standings(self) -> Standings:
        return self.now.counted()

    @cached_property
    def results(self) -> list[Mapping[str, int]]:
        """What a sheet may have noted of it: points with and without missed rounds, also from before corrections."""
        found = [self.standings]
        with suppress(Refused):
            rounds = tuple(tuple(map(first_version, tables)) for tables in self.before.tables)
            found.append(standings(self.before.tournament.with_rounds(rounds), self.standings))
        return [points for one in found for points in (one.made, one.totals)]


AnyTarget = ImportTarget | TournamentTarget


class Index:
    """A night's marks are worked out only once a night file asks for them."""

    def __init__(self) -> None:
        self.nights: dict[ImportTarget, None] = {}
        self.by_uid: dict[str | None, ImportTarget] = {}
        self.tournaments: dict[str | None, TournamentTarget] = {}
        self.tables: dict[str | None, ImportTarget] = {}
        self._by_mark: dict[object, list[ImportTarget]] = defaultdict(list)
        self._by_company: dict[object, list[ImportTarget]] = defaultdict(list)
        self._by_day: dict[object, list[TournamentTarget]] = defaultdict(list)
        self._unmarked: list[ImportTarget] = []

    def add_tournament(self, target: TournamentTarget) -> None:
        self.tournaments[target.now.uid or f"new {len(self.tournaments)}"] = target
        if (head := target.now.head).date:
            self._by_day[head.game, head.date].append(target)
        self.tables |= {one.uid: ImportTarget(one, None) for tables in target.now.tables for one in tables}

    def add_aliases(self, same_as: Mapping[str, str]) -> None:
        """A night that counts once with another goes by both their ids."""
        self.by_uid |= {uid: self.by_uid[own] for uid, own in same_as.items() if own in self.by_uid}
        self.tournaments |= {uid: self.tournaments[own] for uid, own in same_as.items() if own in self.tournaments}

    def add(self, target: ImportTarget) -> None:
        """Also after it has changed."""
        self.nights[target] = None
        self.by_uid[target.now.uid] = target
        self._unmarked.append(target)
        if target.now.night.date:
            self._by_company[_company(target.now.night)].append(target)

    def _marked(self, mark: object) -> list[ImportTarget]:
        """A night is known both as it came in and as it stands now, after corrections and renaming."""
        for target in self._unmarked:
            stored, night = target.now, target.now.night
            versions = [night, first_version(stored)] if stored.earlier else [night]
            head = _head(night)
            for own in {target.source, head, (head, _opening(night)), *map(fingerprint, versions)}:
                self._by_mark[own].append(target)
        self._unmarked.clear()
        return self._by_mark.get(mark, [])

    def repeated_by(self, given: Night, night: Night) -> Iterator[ImportTarget]:
        """The nights that are, or once were, just what is given. `night` has it in the known players' spelling."""
        for mark in dict.fromkeys([fingerprint(night), fingerprint(given), first_fingerprint(given)]):
            yield from self._marked(mark)

    def begun_like(self, night: Night) -> list[ImportTarget]:
        """The nights with this game, date, players and rules that may also share its entries."""
        head = _head(night)
        if not night.entries:
            return self._marked(head)
        return self._marked((head, _opening(night))) + self._marked((head, None))

    def in_company(self, night: Night) -> list[ImportTarget]:
        """The nights with this game, date and players."""
        return [target for target in self._by_company.get(_company(night), ()) if not target.now.deleted]

    def at_tables(self, night: Night) -> list[TournamentTarget]:
        """The evenings and tournaments with this game and date, at whose tables just these players sat."""
        players = set(map(folded, night.players))
        that_day = (one for one in self._by_day.get((night.game, night.date), ()) if not one.now.deleted)
        return [one for one in that_day if set(map(folded, one.standings.made)) == players]

    def played_at_tables(self, sheet: Tally) -> TournamentTarget | None:
        return next((one for one in self.at_tables(sheet.night) if sheet.totals in one.results), None)

    def has_similar(self, night: Night) -> bool:
        return bool(self.in_company(night) or self.at_tables(night))


def seat_names(theirs: Score | Tally, ours: Score | Tally, others: Collection[str]) -> dict[str, str]:
    """In two versions of one night, another name on a seat is a renamed player, unless it is one of `others`."""
    if len(theirs.night.players) != len(ours.night.players) or set(theirs.night.players) == set(ours.night.players):
        pairs = [(name, name) for name in theirs.night.players if name in ours.totals]
    else:
        pairs = list(zip(theirs.night.players, ours.night.players, strict=True))
    joined = ([name for name in one.totals if name not in one.night.players] for one in (theirs, ours))
    pairs += [(name, name if name in ours.totals else own) for name, own in zip(*joined, strict=False)]
    return {name: own for name, own in pairs if name in ours.totals or name not in others or _alike(name, own)}


def _alike(name: str, other: str) -> bool:
    return name_key(name) == name_key(other)


def first_version(stored: StoredNight) -> Night:
    """Before its entries were corrected."""
    first = [stored.earlier.get(at, (entry,))[0] for at, entry in enumerate(stored.night.entries)]
    return structs.replace(stored.night, entries=tuple(filter(None, first)))


def fingerprint(night: Night | Tournament | dict[str, Any]) -> str:
    """The same for a night however its file was spelled."""
    return hashlib.sha256(msgspec.json.encode(night, order="sorted")).hexdigest()


def first_fingerprint(night: Night) -> str:
    """As the first release marked an imported night. Rules that came later would change the mark."""
    first = """preset bock_per_trigger bock_triggers calls closing_rounds distinct_pflichtsoli extras forced_solos
        gegen_die_alten hands_per_player kadamu_must_seat max_bock max_redeals nines pflichtsoli pot pot_takes
        replay_calls replays solo_extras solos writing award blocked double_blank fives scoring set target teams"""
    rules = msgspec.to_builtins(night.rules)
    return fingerprint(structs.asdict(night) | {"rules": {key: rules[key] for key in first.split() if key in rules}})


def _head(night: Night) -> object:
    return night.game, night.date, tuple(map(name_key, night.players)), msgspec.json.encode(night.rules)


def _opening(night: Night) -> object:
    """Spares comparing each undated night from paper with every other."""
    if not night.entries:
        return None
    first = night.entries[0]
    return tuple(sorted(first.points.values())) if isinstance(first, Manual) else ()


def _company(night: Night) -> object:
    return night.game, night.date, tuple(sorted(map(folded, night.players)))
