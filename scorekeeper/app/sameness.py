"""When a night that arrives is one that is already here, and where two versions of a night part."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

import msgspec
from msgspec import structs

from scorekeeper.files.found import FoundNight
from scorekeeper.files.sheets.naming import folded
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import Night, Score
from scorekeeper.names import name_key
from scorekeeper.records import StoredNight, StoredTournament
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings


class Held:
    """A night that is stored, or is about to be. `now` is what the import makes of it; a new night's id is 0."""

    def __init__(self, now: StoredNight, source: str | None, season: str | None = None) -> None:
        self.before = self.now = now
        self.source, self.season = source, season

    @cached_property
    def score(self) -> Score:
        return self.now.counted()


class HeldTournament:
    def __init__(self, now: StoredTournament, source: str | None, season: str | None = None) -> None:
        self.before = self.now = now
        self.source, self.season = source, season

    @cached_property
    def standings(self) -> Standings:
        return self.now.counted()


AnyHeld = Held | HeldTournament


class Index:
    def __init__(self) -> None:
        self.by_uid: dict[str | None, Held] = {}
        self.tournaments: dict[str | None, HeldTournament] = {}
        self.tables: dict[str | None, Held] = {}
        self._by_mark: dict[object, list[Held]] = defaultdict(list)

    def add_tournament(self, held: HeldTournament) -> None:
        self.tournaments[held.now.uid or f"new {len(self.tournaments)}"] = held
        self.tables |= {one.uid: Held(one, None) for tables in held.now.tables for one in tables}

    def add_aliases(self, same_as: Mapping[str, str]) -> None:
        """A night that counts once with another goes by both their ids."""
        self.by_uid |= {uid: self.by_uid[own] for uid, own in same_as.items() if own in self.by_uid}
        self.tournaments |= {uid: self.tournaments[own] for uid, own in same_as.items() if own in self.tournaments}

    def add(self, held: Held) -> None:
        """A night is known both as it came in and as it stands now, after corrections and renaming."""
        stored, night = held.now, held.now.night
        self.by_uid[stored.uid] = held
        versions = [night, first_version(stored)] if stored.earlier else [night]
        marks = {held.source, _company(night), _head(night), (_head(night), _opening(night))}
        marks |= _columns(night) if held.source and stored.id else set()
        for mark in marks.union(map(fingerprint, versions), map(_points, versions)) - {None}:
            self._by_mark[mark].append(held)

    def repeated_by(self, found: FoundNight, night: Night) -> Iterator[Held]:
        """The nights that are, or once were, just what was found. `night` has it in the known players' spelling."""
        for version in {id(one): one for one in (night, found.score.head)}.values():
            yield from self._by_mark[fingerprint(version)]
        yield from self._by_mark[first_fingerprint(found.score.head)]
        if found.from_sheet:
            yield from (held for held in self._by_mark[_points(night)] if _is_same_sheet(found, held))

    def read_otherwise(self, night: Night) -> list[Held]:
        """The nights that came from the same table, but with a player's column more or less."""
        ours = _columns(night)
        near = {held: _columns(held.now.night) for column in ours for held in self._by_mark[column]}
        return [held for held, theirs in near.items() if (ours < theirs or theirs < ours) and len(ours & theirs) > 2]

    def begun_like(self, night: Night) -> list[Held]:
        """The nights with this game, date, players and rules that may also share its entries."""
        head = _head(night)
        return (
            self._by_mark[head, _opening(night)] + self._by_mark[head, None] if night.entries else self._by_mark[head]
        )

    def has_company(self, night: Night) -> bool:
        return bool(night.date) and any(not held.now.deleted for held in self._by_mark[_company(night)])


def seat_names(theirs: Score, ours: Score, others: Collection[str]) -> dict[str, str]:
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


def _points(night: Night) -> tuple[tuple[int, ...], ...] | None:
    """Each player's column of a night from paper, without his name and without rows of zeros."""
    if not night.from_paper:
        return None
    rows = [entry.points for entry in night.entries if isinstance(entry, Manual) and any(entry.points.values())]
    columns = [tuple(row.get(name, 0) for row in rows) for name in night.players]
    # Penalty points are the same night whether or not they were turned into minus points.
    if all(value <= 0 for column in columns for value in column):
        columns = [tuple(-value for value in column) for column in columns]
    return (tuple(sorted(map(len, columns)))[:1], *sorted(filter(any, columns)))


def _columns(night: Night) -> set[object]:
    """Each player's points on a night from paper, where they are enough to know it by."""
    rows = [entry.points for entry in night.entries if isinstance(entry, Manual)] if night.from_paper else []
    columns = ((night.date, folded(name), *(row.get(name, 0) for row in rows)) for name in night.players)
    return set(columns) if len(rows) > 2 else set()


def _company(night: Night) -> object:
    return night.game, night.date, frozenset(map(folded, night.players))


def _is_same_sheet(found: FoundNight, held: Held) -> bool:
    """For two nights with equal points: whether date and names leave them one night."""
    night, stored = found.score.head, held.now.night
    long = len(night.entries) > 4
    undecided = night.date is None or stored.date is None or (found.dated_by_name and long)
    swapped = (
        night.date
        and stored.date
        and (night.date.year, night.date.day, night.date.month) == stored.date.timetuple()[:3]
    )
    if night.date != stored.date and not undecided and not swapped:
        return False
    # Some names may have been matched to known players, or changed since.
    ours, theirs = (
        {(folded(name)[:1], abs(total)) for name, total in one.made.items()} for one in (found.score, held.score)
    )
    return len(ours & theirs) * 2 > len(ours)
