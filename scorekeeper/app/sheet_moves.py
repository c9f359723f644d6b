"""Points that a spreadsheet would store in one night while another holds them. Such nights are one question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.app.hands import Hand, equal_in_order, only_in
from scorekeeper.app.sheet_matching import SheetNight
from scorekeeper.files.sheets.cells import Spreadsheet, TabRow
from scorekeeper.files.sheets.evidence import Points, steps_of
from scorekeeper.files.sheets.limits import COLUMNS
from scorekeeper.files.sheets.naming import folded
from scorekeeper.store.sheet_memory import SheetVersion

# So many hands of a night are looked for, among so many lines after its players' names.
_FIRST_HANDS, _FIRST_LINES = 5, 10
_MOST_SHIFTED = 40


def exchanging_hands(nights: Sequence[tuple[list[Hand], list[Hand]]]) -> list[list[int]]:
    """Given each night's hands as stored and as they would be, the groups of indexes between which hands move."""
    changed = {at: (stored, new) for at, (stored, new) in enumerate(nights) if stored and stored != new}
    lost = {}
    for at, (stored, new) in changed.items():
        hands = only_in(stored, new)
        # A mended figure is no hand lost, and neither is a column that was mended in all nights.
        if len(new) < len(stored) or (len(hands) > 2 and len(changed) <= _MOST_SHIFTED):
            lost[at] = hands
    losers = defaultdict(set)
    for at, hands in lost.items():
        for hand in hands:
            losers[hand].add(at)
    groups: dict[int, frozenset[int]] = {}
    for at, (stored, new) in enumerate(nights):
        gained = only_in(new, stored) if lost and new != stored else []
        for loser in {loser for hand in gained for loser in losers[hand]} - {at}:
            if _have_moved(lost[loser], gained, is_new=not stored):
                group = groups.get(at, frozenset([at])) | groups.get(loser, {loser})
                groups |= dict.fromkeys(group, group)
    return sorted(map(sorted, set(groups.values())))


def _have_moved(lost: list[Hand], gained: list[Hand], is_new: bool) -> bool:
    """A whole new night holds any one or two hands by chance. Earlier releases read some sheets upwards."""
    fewer, more = sorted((lost, gained), key=len)
    equal = max(equal_in_order(own, more) for own in (fewer, fewer[::-1])) if fewer[1:] else fewer[0] in more
    return equal * 2 > len(fewer) and (equal > 2 or not is_new or len(gained) <= len(lost))


def read_from(sheet: Spreadsheet, nights: Sequence[SheetNight]) -> list[SheetNight]:
    """Those whose first figures stand beneath or beside their players' names, whatever these are taken for today."""
    by_names = defaultdict(list)
    for night in nights:
        if night.said:
            by_names[tuple(map(folded, night.said.names))].append((night, night.said))
    found = []
    for words, lines in _headers(sheet) if by_names else ():
        for names in (names for names in by_names if all(name in words for name in names)):
            rows = [row for line in lines if any(row := [line.at(words[name]).number for name in names])]
            found += [night for night, said in by_names[names] if _begins_in(rows, said)]
    return list(dict.fromkeys(found))


def _headers(sheet: Spreadsheet) -> Iterator[tuple[dict[str, int], list[TabRow]]]:
    """Each row or column with words: where they stand, and the lines that follow."""
    for tab in sheet.tabs.values():
        for lines in (tab.rows, tab.columns if tab.rows and tab.rows[-1].number <= COLUMNS else []):
            for at, line in enumerate(lines, 1):
                if len(words := {folded(line.at(place).text): place for place in line.where("word")[::-1]}) > 1:
                    yield words, lines[at : at + _FIRST_LINES]


def _begins_in(rows: Sequence[Points], night: SheetVersion) -> bool:
    """Each figure is its cell or that cell's step from the one before, all with the same sign."""
    figures = [figure for hand in night.rows[:_FIRST_HANDS] for figure in hand]
    both = zip(rows, steps_of(rows), strict=True)
    cells = [(cell or 0, step or 0) for row, steps in both for cell, step in zip(row, steps, strict=True)]
    starts = range(0, len(cells) - len(figures) + 1, len(night.names)) if figures else ()
    return any(
        all(sign * figure in own for figure, own in zip(figures, cells[start:], strict=False))
        for start in starts
        for sign in (1, -1)
    )
