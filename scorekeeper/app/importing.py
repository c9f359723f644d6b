"""Storing imported nights once only, however their file was renamed or saved again."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, structs

from scorekeeper.app.archive import Archive
from scorekeeper.files.sheets.findings import Found
from scorekeeper.files.sheets.naming import folded
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import Night, score
from scorekeeper.store.backups import back_up
from scorekeeper.store.nights import fingerprint


class Standing(Struct, frozen=True):
    """How a night stands to those stored. "similar" is new, but its date and players are a stored night's."""

    status: Literal["new", "similar", "known"]
    night_id: int | None = None
    twin: Night | None = None


class _Known(Struct, frozen=True):
    key: int
    night_id: int | None
    night: Night


def compare(archive: Archive, files: Sequence[Sequence[Found]]) -> list[list[Standing]]:
    """Two equal nights in one file are two nights; in two files they are one."""
    index: dict[object, list[_Known]] = defaultdict(list)

    def remember(known: _Known, *versions: Night) -> None:
        marks = {mark for night in versions for mark in (fingerprint(night), _points(night)) if mark}
        for mark in {*marks, _company(known.night)}:
            index[mark].append(known)

    for stored in archive.store.nights.of_season(None):
        first = [stored.earlier.get(at, (entry,))[0] for at, entry in enumerate(stored.night.entries)]
        as_it_came = structs.replace(stored.night, entries=tuple(filter(None, first)))
        remember(_Known(stored.id, stored.id, stored.night), stored.night, as_it_came)
    result, count = [], 0
    for nights in files:
        standings, used = [], set()
        for found in nights:
            night = found.score.night
            twins = index[fingerprint(night)]
            if found.from_sheet:
                twins = twins + [known for known in index[_points(night)] if _is_same(found, known.night)]
            if twin := next((known for known in twins if known.key not in used), None):
                used.add(twin.key)
                standings.append(Standing("known", twin.night_id, twin.night))
            else:
                standings.append(Standing("similar" if night.date and index[_company(night)] else "new"))
        for found, standing in zip(nights, standings, strict=True):
            if standing.status != "known":
                count += 1
                remember(_Known(-count, None, found.score.night), found.score.night)
        result.append(standings)
    return result


def import_nights(
    archive: Archive, files: Sequence[Sequence[Found]], season: str | None = None
) -> list[list[Standing]]:
    """All or none, as one undo step, after a backup."""
    if any(standing.status != "known" for standings in compare(archive, files) for standing in standings):
        back_up(archive.store.database, "import")
    with archive.changing() as store, store.database.writing():
        compared = compare(archive, files)
        # A known night goes in as it is stored, so that the store counts it and skips it.
        scores = [
            [score(standing.twin) if standing.twin else found.score for found, standing in zip(*pair, strict=True)]
            for pair in zip(files, compared, strict=True)
        ]
        ids = iter(store.nights.add_all(scores, season))
    return [[_settled(standing, next(ids)) for standing in standings] for standings in compared]


def _settled(standing: Standing, night_id: int | None) -> Standing:
    return Standing(standing.status, night_id) if night_id else Standing("known", standing.night_id)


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


def _company(night: Night) -> object:
    return night.game, night.date, frozenset(map(folded, night.players))


def _is_same(found: Found, stored: Night) -> bool:
    """For two nights with equal points: whether date and names leave them one night."""
    night = found.score.night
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
        {(folded(name)[0], abs(total)) for name, total in one.totals.items()} for one in (found.score, score(stored))
    )
    return len(ours & theirs) * 2 > len(ours)
