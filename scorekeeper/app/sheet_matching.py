"""Which stored night each night of a spreadsheet is, and which earlier sheets the file is a new version of."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from scorekeeper.app.sameness import ImportTarget
from scorekeeper.store.sheet_memory import Said

# Stands for the sheets of earlier releases, which did not note which nights came in together.
UNNOTED = ""
# So many nights are held against one. It keeps the work in line with the file's length.
_MOST_COMPARED = 40


class Points(Struct, frozen=True, gc=False):
    """A night as it is compared: those who have any points, in the order of their keys, and a row for each hand."""

    date: datetime.date | None
    players: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, said: Said, key: Callable[[str], str]) -> "Points":
        seats = sorted((key(name), at) for at, name in enumerate(said.names) if any(row[at] for row in said.rows))
        rows = tuple([tuple([row[at] for _key, at in seats]) for row in said.rows])
        return cls(said.date, tuple([key for key, _at in seats]), rows)

    def hands(self) -> list[set[tuple[str, int]]]:
        return [{cell for cell in zip(self.players, row, strict=True) if cell[1]} for row in self.rows]

    def columns(self) -> tuple[tuple[int, ...], ...]:
        """Without names. Penalty points are the same whether or not they were turned into minus points."""
        sign = -1 if all(value <= 0 for row in self.rows for value in row) else 1
        return tuple(sorted(tuple([sign * value for value in column]) for column in zip(*self.rows, strict=True)))

    def marks(self) -> list[int]:
        """Two nights that match share one of these."""
        hands = [frozenset(hand) for hand in self.hands()]
        runs = [hands[:1], hands[:2], hands[1:3], hands[2:4], hands[-2:]]
        return [hash(one) for one in (self.date, self.columns(), *map(tuple, runs)) if one]


class SheetNight(Struct, eq=False):
    """One of the file, or a stored one. A stored one that came from no sheet has no `said`."""

    game: str
    points: Points
    said: Said | None
    target: ImportTarget | None = None

    @property
    def sheets(self) -> tuple[str, ...]:
        return (self.said.sheets or (UNNOTED,)) if self.said else ()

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


def _equal_from_the_start(ours: Iterable[object], theirs: Iterable[object]) -> int:
    equal = [one == other for one, other in zip(ours, theirs, strict=False)]
    return [*equal, False].index(False)


def _likeness(new: SheetNight, old: SheetNight) -> int:
    """How sure it is that the two are one night; 0 if nothing says so. A few hands can be equal by chance."""
    one, other = new.points, old.points
    ours, theirs = one.hands(), other.hands()
    shorter, same_date, same_game = min(len(ours), len(theirs)), one.date == other.date, new.game == old.game
    first = _equal_from_the_start(ours, theirs)
    around_a_gap = min(shorter, first + _equal_from_the_start(reversed(ours), reversed(theirs)))
    equal = max(around_a_gap, sum(hand == their for hand, their in zip(ours, theirs, strict=False)))
    same_day = same_date and one.date is not None
    evidence = [
        same_game and same_date and first == shorter > 0,
        ours == theirs,
        one.columns() == other.columns() and _most_players(one, other) and (shorter > 2 or same_day),
        same_game and (first > 3 or (equal * 2 > shorter and equal > (1 if same_date else 2))),
        same_day and _most_players(one, other) and (same_game or _equal_figures(one, other) > 0.5),
    ]
    return len(evidence) - evidence.index(True) if any(evidence) else 0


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
        self._marked: dict[int, list[SheetNight]] = defaultdict(list)
        self._unmarked: list[SheetNight] = []
        self._in_sheet: dict[str, dict[SheetNight, None]] = defaultdict(dict)

    def add(self, night: SheetNight, now: Points | None = None) -> None:
        """Also after it has changed. `now` is how it stands here, if that is not what its sheet said."""
        if now:
            self._equal_now[now].append(night)
        if night.said:
            self._equal[night.points].append(night)
            self._unmarked.append(night)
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
        if UNNOTED in sheets and len(taken.intersection(members[UNNOTED])) * 2 <= len(members[UNNOTED]):
            # Most of them are then from other files, and were never in this one.
            earlier = {old: None for old in earlier if UNNOTED not in old.sheets}
        return Matches(pairs, sheets, [old for old in earlier if old not in taken])

    def _members(self, sheet: str, file: Sequence[SheetNight], matched: Collection[SheetNight]) -> list[SheetNight]:
        """Of an earlier release's nights, those with the file's players in the seasons that it reaches into."""
        nights = [old for old in self._in_sheet[sheet] if sheet in old.sheets]
        if sheet != UNNOTED:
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
            for old in (old for old in self._unmarked if old not in taken):
                for mark in old.points.marks():
                    self._marked[mark].append(old)
            self._unmarked = [old for old in self._unmarked if old in taken]

        def near(new: SheetNight) -> Iterator[SheetNight]:
            for mark in new.points.marks():
                free = (old for old in reversed(self._marked.get(mark, ())) if old not in taken and wanted(old))
                yield from reversed(list(islice(free, _MOST_COMPARED)))

        if self._marked:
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
