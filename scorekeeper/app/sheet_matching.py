"""Which stored night each night of a spreadsheet is, and which earlier sheets the file is a new version of."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from scorekeeper.app.hands import UNMISTAKABLE, Hand, equal_in_order, hands_in
from scorekeeper.app.sameness import ImportTarget
from scorekeeper.store.sheet_memory import SheetVersion

# Stands for the sheets of earlier releases, which did not note which nights came in together.
EARLIER_RELEASE = ""
# So many nights are held against one. It keeps the work in line with the file's length.
_MOST_COMPARED = 40


class Points(Struct, frozen=True, gc=False):
    """A night as it is compared: those who have any points, in the order of their keys, and a row for each hand."""

    date: datetime.date | None
    players: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, said: SheetVersion, key: Callable[[str], str]) -> "Points":
        seats = sorted((key(name), at) for at, name in enumerate(said.names) if any(row[at] for row in said.rows))
        rows = tuple([tuple([row[at] for _key, at in seats]) for row in said.rows])
        return cls(said.date, tuple([key for key, _at in seats]), rows)

    def hands(self) -> list[Hand]:
        return hands_in(self.rows, self.players)

    def columns(self, start: int = 0, end: int | None = None) -> tuple[tuple[int, ...], ...]:
        """Without names. Penalty points are the same whether or not they were turned into minus points."""
        rows = self.rows[start:end]
        sign = -1 if all(value <= 0 for row in rows for value in row) else 1
        return tuple(sorted(tuple([sign * own for own in column]) for column in zip(*rows, strict=True) if any(column)))

    def lookup_keys(self) -> list[int]:
        """Two nights that match share one of these."""
        hands = self.hands()
        named = map(tuple, (hands[:1], hands[:2], hands[1:3], hands[2:4], hands[-2:]))
        nameless = (self.columns(at, at + 3) for at in range(min(len(hands) - 2, 4)))
        return [hash(one) for one in (self.date, self.columns(), *named, *nameless) if one]


class SheetNight(Struct, eq=False):
    """One of the file, or a stored one. A stored one that came from no sheet has no `said`."""

    game: str
    points: Points
    said: SheetVersion | None
    target: ImportTarget | None = None

    @property
    def sheets(self) -> tuple[str, ...]:
        return (self.said.sheets or (EARLIER_RELEASE,)) if self.said else ()

    @property
    def deleted(self) -> bool:
        return bool(self.target and self.target.now.deleted)


class Matches(Struct):
    """`pairs` go by the night's index in the file. `sheets` are those that it is a new version of, nearest first."""

    pairs: dict[int, SheetNight]
    sheets: list[str]
    gone: list[SheetNight]


def _most_players(one: Points, other: Points) -> bool:
    return len(set(one.players) & set(other.players)) * 2 > min(len(one.players), len(other.players))


def _equal_figures(one: Points, other: Points) -> float:
    """The share of the shorter one's figures that stand at the same place in the other."""
    pairs = list(zip(one.hands(), other.hands(), strict=False))
    return sum(len(ours & theirs) for ours, theirs in pairs) / (sum(max(map(len, pair)) for pair in pairs) or 1)


def _goes_on(new: SheetNight, old: SheetNight) -> bool:
    """On the same date, or without any, one is the beginning of the other."""
    if (new.game, new.points.date) != (old.game, old.points.date) or not (new.points.rows and old.points.rows):
        return False
    return all(one == other for one, other in zip(new.points.hands(), old.points.hands(), strict=False))


def _same_hands(new: SheetNight, old: SheetNight) -> bool:
    return (new.points.players, new.points.rows) == (old.points.players, old.points.rows)


def _same_figures(new: SheetNight, old: SheetNight) -> bool:
    """In whichever columns, among half of the same players. Under another date it takes most, or one of two.

    A short night must be equal as a whole.
    """
    one, other = new.points, old.points
    same_day = one.date == other.date and len({*one.players} & {*other.players}) * 2 >= len(one.players)
    if not (same_day or _most_players(one, other) or len({*one.players, *other.players}) == 3):
        return False
    shorter = min(len(one.rows), len(other.rows))
    if shorter >= UNMISTAKABLE:
        return one.columns(0, shorter) == other.columns(0, shorter)
    return (shorter > 2 or one.date == other.date is not None) and one.columns() == other.columns()


def _most_hands(new: SheetNight, old: SheetNight) -> bool:
    """The first few, or most of them in their order. A name that only one has may be the other's, mended."""
    one, other = new.points, old.points
    if new.game != old.game or not _most_players(one, other):
        return False
    both = set(one.players) & set(other.players)
    ours, theirs = (hands_in(own.rows, [name if name in both else "" for name in own.players]) for own in (one, other))
    if ours[UNMISTAKABLE - 1 :] and ours[:UNMISTAKABLE] == theirs[:UNMISTAKABLE]:
        return True
    enough = max(min(len(ours), len(theirs)) // 2, 1 if one.date == other.date else 2)
    return equal_in_order(ours, theirs) > enough


def _same_day(new: SheetNight, old: SheetNight) -> bool:
    one, other = new.points, old.points
    same_table = one.date == other.date is not None and _most_players(one, other)
    return same_table and (new.game == old.game or _equal_figures(one, other) > 0.5)


# The surest first.
_EVIDENCE = (_goes_on, _same_hands, _same_figures, _most_hands, _same_day)


def _likeness(new: SheetNight, old: SheetNight) -> int:
    """How sure it is that the two are one night; 0 if nothing says so."""
    return next((len(_EVIDENCE) - at for at, holds in enumerate(_EVIDENCE) if holds(new, old)), 0)


def _may_be_rewritten(new: SheetNight, old: SheetNight) -> int:
    """Only for a night that has left a sheet while another has come. The import will ask."""
    one, other = new.points, old.points
    if new.game != old.game or not _most_players(one, other):
        return 0
    return _equal_figures(one, other) >= 0.5 or one.date is other.date is None


class StoredNights:
    """The stored nights that a sheet's may be."""

    def __init__(self) -> None:
        self._equal: dict[Points, list[SheetNight]] = defaultdict(list)
        self._equal_now: dict[Points, list[SheetNight]] = defaultdict(list)
        self._by_key: dict[int, list[SheetNight]] = defaultdict(list)
        self._without_keys: list[SheetNight] = []
        self._in_sheet: dict[str, dict[SheetNight, None]] = defaultdict(dict)

    def add(self, night: SheetNight, now: Points | None = None) -> None:
        """Also after it has changed. `now` is how it stands here, if that is not what its sheet said."""
        if now:
            self._equal_now[now].append(night)
        if night.said:
            self._equal[night.points].append(night)
            self._without_keys.append(night)
        for sheet in night.sheets:
            self._in_sheet[sheet][night] = None

    def match(self, file: Sequence[SheetNight], sure: dict[int, SheetNight]) -> Matches:
        """An equal night is the same whichever sheet it came from. All else holds only within a sheet."""
        pairs = self._pairs(file, sure, lambda _old: True)
        counts = Counter(sheet for old in pairs.values() for sheet in old.sheets)
        members = {sheet: self._members(sheet, file, pairs.values()) for sheet, _count in counts.most_common()}
        sheets = [sheet for sheet, nights in members.items() if _is_new_version(file, nights, pairs)]
        earlier = dict.fromkeys(old for sheet in sheets for old in members[sheet])
        if not all(old in earlier for old in pairs.values()):
            pairs = self._pairs(file, sure, earlier.__contains__)
            self._pair_equal(file, pairs, lambda _old: True)
        _pair_rewritten(file, earlier, pairs)
        taken = set(pairs.values())
        if EARLIER_RELEASE in sheets and len(taken.intersection(members[EARLIER_RELEASE])) * 2 <= len(
            members[EARLIER_RELEASE]
        ):
            # Most of them are then from other files, and were never in this one.
            earlier = {old: None for old in earlier if EARLIER_RELEASE not in old.sheets}
        return Matches(pairs, sheets, [old for old in earlier if old not in taken])

    def doubles(self, file: Sequence[SheetNight], matches: Matches) -> dict[int, SheetNight]:
        """By index in the file, a second stored night that is like one which has found its own."""
        taken, others = set(matches.pairs.values()), StoredNights()
        for old in dict.fromkeys(old for nights in self._in_sheet.values() for old in nights):
            if old.said and old not in taken and not (old.deleted or old.said.gone):
                others.add(old)
        found = others._pairs(file, {}, lambda _old: True)
        _pair_rewritten(file, [old for old in matches.gone if not old.deleted], found)
        return {at: old for at, old in found.items() if at in matches.pairs}

    def of_earlier_releases(self) -> list[SheetNight]:
        return [old for old in self._in_sheet[EARLIER_RELEASE] if EARLIER_RELEASE in old.sheets and not old.deleted]

    def _members(self, sheet: str, file: Sequence[SheetNight], matched: Collection[SheetNight]) -> list[SheetNight]:
        """Of an earlier release's nights, those with the file's players in the seasons that it reaches into."""
        nights = [old for old in self._in_sheet[sheet] if sheet in old.sheets]
        if sheet != EARLIER_RELEASE:
            return nights
        found = set(matched)
        seasons = {(old.game, old.target.now.season_id) for old in found if old.target}
        everyone = Points(None, tuple({name for new in file for name in new.points.players}), ())
        near = (old for old in nights if old.target and (old.game, old.target.now.season_id) in seasons)
        return [old for old in near if old in found or _most_players(old.points, everyone)]

    def _pairs(
        self, file: Sequence[SheetNight], sure: dict[int, SheetNight], wanted: Callable[[SheetNight], bool]
    ) -> dict[int, SheetNight]:
        pairs = dict(sure)
        self._pair_equal(file, pairs, wanted)
        taken, left = set(pairs.values()), [at for at in range(len(file)) if at not in pairs]
        if left:
            for old in (old for old in self._without_keys if old not in taken):
                for key in old.points.lookup_keys():
                    self._by_key[key].append(old)
            self._without_keys = [old for old in self._without_keys if old in taken]

        def near(new: SheetNight) -> Iterator[SheetNight]:
            for key in new.points.lookup_keys():
                free = (old for old in reversed(self._by_key.get(key, ())) if old not in taken and wanted(old))
                yield from reversed(list(islice(free, _MOST_COMPARED)))

        if self._by_key:
            _pair_best(file, ((at, old) for at in left for old in dict.fromkeys(near(file[at]))), _likeness, pairs)
        return pairs

    def _pair_equal(
        self, file: Sequence[SheetNight], pairs: dict[int, SheetNight], wanted: Callable[[SheetNight], bool]
    ) -> None:
        taken = set(pairs.values())
        for index in (self._equal, self._equal_now):
            waiting: dict[tuple[Points, str], Iterator[SheetNight]] = {}
            for at, new in enumerate(file):
                if at not in pairs and new.points in index:
                    if (key := (new.points, new.game)) not in waiting:
                        found = (old for old in index[new.points] if wanted(old) and _is_open_to(new, old))
                        waiting[key] = iter(sorted(found, key=lambda old: old.deleted))
                    if old := next((old for old in waiting[key] if old not in taken), None):
                        pairs[at] = old
                        taken.add(old)


def _is_open_to(new: SheetNight, old: SheetNight) -> bool:
    """What was deleted for being read as the wrong game must not keep the right reading out."""
    return new.game == old.game or not old.deleted


def _is_new_version(file: Sequence[SheetNight], nights: Sequence[SheetNight], pairs: dict[int, SheetNight]) -> bool:
    """More than half of the shorter one's nights match. At just half, a night that seems rewritten decides."""
    members, shorter = set(nights), min(len(file), len(nights))
    own = {at: old for at, old in pairs.items() if old in members}
    if len(own) * 2 == shorter:
        _pair_rewritten(file, nights, own)
    return len(own) * 2 > shorter


def _pair_rewritten(file: Sequence[SheetNight], nights: Iterable[SheetNight], pairs: dict[int, SheetNight]) -> None:
    taken = set(pairs.values())
    gone, come = [old for old in nights if old not in taken], [at for at in range(len(file)) if at not in pairs]
    gone = [old for old in gone if not (old.said and old.said.gone)]
    reach = _MOST_COMPARED if len(gone) > _MOST_COMPARED else len(come) + len(gone)
    near = ((at, old) for place, at in enumerate(come) for old in gone[max(place - reach, 0) : place + reach])
    _pair_best(file, near, _may_be_rewritten, pairs)


def _pair_best(
    file: Sequence[SheetNight],
    candidates: Iterable[tuple[int, SheetNight]],
    likeness: Callable[[SheetNight, SheetNight], int],
    pairs: dict[int, SheetNight],
) -> None:
    """The likest first, and equally like ones in their order."""
    rated = [
        ((-sureness, -_equal_figures(file[at].points, old.points), old.deleted), at, old)
        for at, old in candidates
        if _is_open_to(file[at], old) and (sureness := likeness(file[at], old))
    ]
    taken = set(pairs.values())
    for _order, at, old in sorted(rated, key=lambda one: one[0]):
        if at not in pairs and old not in taken:
            pairs[at] = old
            taken.add(old)
