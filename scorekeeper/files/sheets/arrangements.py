"""Tables that are not one column a player: two nights side by side, or a plus and a minus column each."""

from itertools import accumulate, pairwise

from msgspec import structs

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Block
from scorekeeper.files.sheets.cells import EMPTY, cell, meaning
from scorekeeper.files.sheets.lines import Values
from scorekeeper.files.sheets.numbers import SAMPLE
from scorekeeper.files.sheets.tabs import Row


def plain_tables(block: Block) -> list[Block]:
    names = [at for at, text in enumerate(block.header) if text and not meaning(text)]
    if len(names) < 4 or block.turned:
        return [block]
    return _side_by_side(block, names) or [_with_minus_columns(block, names)]


def _values(block: Block, columns: list[int]) -> list[Values]:
    return [[row.at(at).number for at in columns] for row in block.rows[:SAMPLE]]


def _balances(rows: list[Values]) -> bool:
    scored = [row for row in rows if any(row)]
    return sum(not shapes.total(row) for row in scored) * 2 > len(scored)


def _side_by_side(block: Block, names: list[int]) -> list[Block]:
    """A table begins where the names begin again. Each keeps its columns' letters."""
    header = [text.casefold() for text in block.header]
    groups: list[list[int]] = [[]]
    for at in names:
        seen = {header[other] for other in groups[-1]}
        if header[at] in seen or (len(seen) >= 4 and not header[at - 1] and _balances(_values(block, groups[-1]))):
            groups.append([])
        groups[-1].append(at)
    if (
        len(groups) < 2
        or any(len(group) < 4 for group in groups)
        or any(a[-1] + 1 == b[0] for a, b in pairwise(groups))
    ):
        return []
    # The last name may be a game value under a letter.
    candidates = [[_values(block, part) for part in (group, group[:-1])] for group in groups]
    tables = [next(filter(_balances, parts), []) for parts in candidates]
    if not all(tables) or any(_restates(*pair) or _restates(*pair[::-1]) for pair in pairwise(tables)):
        return []
    cuts = [0]
    for left, right in pairwise(groups):
        between = range(left[-1] + 1, right[0])
        gaps = [at for at in between if not header[at] and not any(row.at(at).text for row in block.rows)]
        cuts.append(gaps[-1] + 1 if gaps else max(left[-1] + 1, right[0] - groups[0][0]))
    width = max(len(row.cells) for row in (*block.titles, *block.rows))
    return [_part(block, start, end) for start, end in pairwise([*cuts, width])]


def _restates(one: list[Values], other: list[Values]) -> bool:
    """Whether `other` is the running total of `one`, or the same in money."""
    if len(one[0]) != len(other[0]):
        return False
    rows = [row for row in zip(one, accumulate(one, shapes.plus), other, strict=True) if any(row[0]) and any(row[2])]
    same = sum(
        shapes.agree(theirs, running)
        or all((a or 0) * shapes.size(theirs) == (b or 0) * shapes.size(own) for a, b in zip(own, theirs, strict=True))
        for own, running, theirs in rows
    )
    return same * 2 > len(rows)


def _part(block: Block, start: int, end: int) -> Block:
    def cut(row: Row) -> Row:
        return Row(row.number, (EMPTY,) * start + row.cells[start:end])

    titles = [cut(row) if sum(bool(one.date) for one in row.cells) > 1 else row for row in block.titles]
    rows = [row for row in map(cut, block.rows) if any(one.text for one in row.cells)]
    return Block(block.tab, titles, [""] * start + block.header[start:end], rows)


def _with_minus_columns(block: Block, names: list[int]) -> Block:
    """Each name spans two columns, for points won and points lost."""
    names = [at for at in names if not any(block.header[at + 1 : at + 2])]
    if len(names) < 4:
        return block
    pairs = zip(_values(block, names), _values(block, [at + 1 for at in names]), strict=True)
    rows = [list(zip(plus, minus, strict=True)) for plus, minus in pairs if any(plus) or any(minus)]
    fitting = sum(
        all((won or 0) >= 0 and not (won and lost) for won, lost in row)
        and not sum((won or 0) - abs(lost or 0) for won, lost in row)
        for row in rows
    )
    if fitting * 2 <= len(rows):
        return block

    def merged(row: Row) -> Row:
        cells = [row.at(at) for at in range(max(len(row.cells), names[-1] + 2))]
        for at in names:
            won, lost = cells[at], cells[at + 1]
            if lost.number is not None and won.kind in ("empty", "out", "number"):
                won = cell(str((won.number or 0) - abs(lost.number)))
            elif won.kind == "empty":
                won = lost
            cells[at : at + 2] = won, EMPTY
        return Row(row.number, tuple(cells))

    return structs.replace(block, rows=[merged(row) for row in block.rows])
