"""What a person's click makes of a layout."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.layout import BY_PLAYER, ColumnRole, Kind, RowRole, SheetLayout, TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.roles import RowOrColumn
from scorekeeper.files.sheets.table_reader import label_of, rows_of
from scorekeeper.files.sheets.tabs import Spreadsheet, TabRow
from scorekeeper.files.sheets.words import ROUND, meaning, name_in

_SAMPLE = 200


def with_table(layout: SheetLayout, table: TableLayout, **changes: Any) -> SheetLayout:
    return _replaced(layout, [(table, structs.replace(table, **changes))])


def with_tables(layout: SheetLayout, tables: Sequence[TableLayout], **changes: Any) -> SheetLayout:
    return _replaced(layout, [(table, structs.replace(table, **changes)) for table in tables])


def with_tab(layout: SheetLayout, tab: str, counts: bool) -> SheetLayout:
    """A tab that is to count and has no table yet gets one."""
    skipped = {name: reason for name, reason in layout.skipped_tabs.items() if name != tab}
    if not counts:
        return structs.replace(layout, skipped_tabs=skipped | {tab: "chosen"})
    new = () if any(table.tab == tab for table in layout.tables) else (TableLayout(tab=tab),)
    return structs.replace(layout, skipped_tabs=skipped, tables=layout.tables + new)


def alike(layout: SheetLayout, table: TableLayout) -> list[TableLayout]:
    """The table, and then the others that count and are kept the same way. A group makes each night's the same."""
    way = (table.turned, table.kind, table.game)
    counted = (one for one in layout.tables if one.tab not in layout.skipped_tabs and one != table)
    return [table, *(one for one in counted if (one.turned, one.kind, one.game) == way)]


def with_role(
    sheet: Spreadsheet, layout: SheetLayout, tables: Sequence[TableLayout], line: RowOrColumn, role: Any
) -> SheetLayout:
    """The line is one of the first table's. In the others, the column under the same header changes with it."""
    table, number = tables[0], line.number
    if line.is_row == table.turned:
        header = _header(sheet, table)
        twins = [(one, _twin(header, number, _header(sheet, one), one)) for one in tables[1:]]
        pairs = [(one, _with_column(one, at, role)) for one, at in [(table, number), *twins] if at]
        return _replaced(layout, pairs)
    if role == "header":
        return _replaced(layout, [(table, _with_header(sheet, table, number))])
    if number != table.header:
        return with_table(layout, table, rows=table.rows | {number: role})
    titles: dict[int, RowRole] = {row.number: "remark" for row in rows_of(sheet, table) if row.number < number}
    return with_table(layout, table, header=None, shift=0, rows=titles | table.rows | {number: role})


def with_kind(
    sheet: Spreadsheet, layout: SheetLayout, tables: Sequence[TableLayout], kind: Kind, carried: bool
) -> SheetLayout:
    """Between a column for each player and a row for each, the columns' roles do not carry over."""
    pairs = []
    for table in tables:
        new = structs.replace(table, kind=kind, carried=carried)
        pairs.append((table, new if (kind in BY_PLAYER) == (table.kind in BY_PLAYER) else sketched(sheet, new)))
    return _replaced(layout, pairs)


def with_direction(
    sheet: Spreadsheet, layout: SheetLayout, tables: Sequence[TableLayout], turned: bool, upwards: bool
) -> SheetLayout:
    """A tab that is turned becomes one table, whose roles begin afresh."""
    if turned == tables[0].turned:
        return with_tables(layout, tables, upwards=upwards)
    by_tab = {table.tab: table for table in tables}
    made: list[TableLayout] = []
    for one in layout.tables:
        if one.tab not in by_tab:
            made.append(one)
        elif one == by_tab[one.tab]:
            kind: Kind = "hands" if one.kind in BY_PLAYER else one.kind
            new = TableLayout(tab=one.tab, kind=kind, turned=turned, upwards=upwards, game=one.game, preset=one.preset)
            made.append(sketched(sheet, new))
    return structs.replace(layout, tables=tuple(made))


def with_new_table(
    sheet: Spreadsheet, layout: SheetLayout, tab: str, table: TableLayout | None, number: int, column: int = 1
) -> SheetLayout:
    """One that begins at this row and is headed by it. `table`, in which the row lay, ends above it.

    Outside any table, it takes the room around `column` that the others leave.
    """
    if table:
        upper = {at: role for at, role in table.rows.items() if at < number}
        header = table.header if (table.header or 0) < number else None
        ended = structs.replace(table, last=number - 1, rows=upper, header=header)
        lower = {at: role for at, role in table.rows.items() if at > number}
        new = sketched(sheet, structs.replace(table, first=number, header=number, rows=lower))
        at = layout.tables.index(table)
        return structs.replace(layout, tables=(*layout.tables[:at], ended, new, *layout.tables[at + 1 :]))
    beside = [one for one in layout.tables if one.tab == tab and one.covers(number, None)]
    left = max((one.right + 1 for one in beside if one.right and one.right < column), default=1)
    right = min((one.left - 1 for one in beside if one.left > column), default=None)
    below = [one for one in layout.tables if one.tab == tab and one.first > number]
    below = [one for one in below if one.left <= (right or one.left) and left <= (one.right or left)]
    last = min((one.first - 1 for one in below), default=None)
    like = next((one for one in layout.tables if one.tab == tab), TableLayout())
    new = TableLayout(
        tab=tab, turned=like.turned, first=number, last=last, header=number, game=like.game, preset=like.preset
    )
    new = structs.replace(new, left=left, right=right)
    later = [one for one in beside if one.left > column] + below
    at = layout.tables.index(later[0]) if later else len(layout.tables)
    return structs.replace(layout, tables=(*layout.tables[:at], sketched(sheet, new), *layout.tables[at:]))


def without_table(layout: SheetLayout, table: TableLayout) -> SheetLayout:
    return structs.replace(layout, tables=tuple(one for one in layout.tables if one != table))


def without_rows(layout: SheetLayout, rows: Sequence[tuple[TableLayout, int]]) -> SheetLayout:
    """Each row is counted as in its table."""
    roles = {id(table): dict(table.rows) for table in layout.tables}
    for table, number in rows:
        roles[id(table)][number] = "ignore"
    return structs.replace(layout, tables=tuple(structs.replace(one, rows=roles[id(one)]) for one in layout.tables))


def with_names(layout: SheetLayout, names: dict[str, str]) -> SheetLayout:
    """An empty name takes back the one that was given."""
    keys = set(map(folded, names))
    kept = {key: name for key, name in layout.names.items() if folded(key) not in keys}
    return structs.replace(layout, names=kept | {key: name.strip() for key, name in names.items() if name.strip()})


def name_key(sheet: Spreadsheet, table: TableLayout, column: int) -> str:
    """What `SheetLayout.names` knows a player's column by: its header, or its letter if that does not tell it apart."""
    header = _header(sheet, table)
    written = {at: name_in(header.at(at - table.shift).text) for at in [column, *table.having("player")]}
    is_own = written[column] and list(map(folded, written.values())).count(folded(written[column])) == 1
    return written[column] if is_own else letters(column)


def sketched(sheet: Spreadsheet, table: TableLayout) -> TableLayout:
    """First roles for a person to correct, by the look of the cells alone."""
    rows = rows_of(sheet, table)
    if not table.header:
        wordy = max(rows[:10], key=lambda row: len(row.where("word")) - len(row.where("number")), default=None)
        heads = wordy and len(wordy.where("word")) > max(1, len(wordy.where("number")))
        table = structs.replace(table, header=wordy.number if wordy and heads else None)
    header = _header(sheet, table)
    body = [row for row in rows if table.row_role(row.number) not in ("title", "header")]
    columns = _sketched_columns(table, header, [row for row in body[:_SAMPLE] if row.where("number")])
    roles: dict[int, RowRole] = {}
    for row in body:
        if not row.where("number", "fraction", "error"):
            roles[row.number] = "night" if row.where("date") else "remark"
        elif label_of(row) == "sum":
            roles[row.number] = "sum"
    return structs.replace(table, columns=columns, rows=roles | table.rows, shift=0)


def _sketched_columns(table: TableLayout, header: TabRow, rows: list[TabRow]) -> dict[int, ColumnRole]:
    columns: dict[int, ColumnRole] = {}
    listed, sums = table.kind in BY_PLAYER, []
    for at in range(table.left, (table.right or max((len(row.cells) for row in rows), default=0)) + 1):
        kinds, text = Counter(row.at(at).kind for row in rows), header.at(at).text
        said = meaning(name_in(text))
        if kinds["date"] > kinds["number"] + kinds["word"]:
            columns[at] = "date"
        elif kinds["word"] > kinds["number"]:
            if listed and "name" not in columns.values() and said in (None, "name"):
                columns[at] = "name"
        elif kinds["number"] and (text or not header.cells):
            if not said or (listed and ROUND.fullmatch(text)):
                columns[at] = "points" if listed else "player"
            elif said == "sum":
                sums.append(at)
    return columns | dict.fromkeys(sums[:1] if listed and "points" not in columns.values() else (), "points")


def _with_header(sheet: Spreadsheet, table: TableLayout, number: int) -> TableLayout:
    rows = rows_of(sheet, table)
    roles = {at: role for at, role in table.rows.items() if at > number}
    if not any(row.where("number") for row in rows if row.number > number):
        # Names along the bottom: what stands above them is no title.
        above = [row.number for row in rows if row.number < number and row.where("number")]
        roles |= {at: table.rows.get(at, "points") for at in above}
    new = structs.replace(table, header=number, shift=0, rows=roles)
    return new if table.having("player") or table.having("points") else sketched(sheet, new)


def _with_column(table: TableLayout, at: int, role: ColumnRole) -> TableLayout:
    # Only the first column of dates would be read.
    others = {column: "ignore" if own == role == "date" else own for column, own in table.columns.items()}
    return structs.replace(table, columns=others | {at: role})


def _header(sheet: Spreadsheet, table: TableLayout) -> TabRow:
    at = table.header or 0
    return next(iter(rows_of(sheet, structs.replace(table, first=at, last=at)) if at else ()), TabRow(0, ()))


def _twin(header: TabRow, column: int, other: TabRow, table: TableLayout) -> int | None:
    """Where the other table has this column."""
    texts, others = ([folded(one.text) for one in row.cells] for row in (header, other))
    if texts == others and table.covers(None, column):
        return column
    text = folded(header.at(column).text)
    found = [at for at, own in enumerate(others, 1) if text and own == text and table.covers(None, at)]
    return found[0] if len(found) == 1 else None


def _replaced(layout: SheetLayout, pairs: list[tuple[TableLayout, TableLayout]]) -> SheetLayout:
    new = {(old.tab, old.first, old.left): table for old, table in pairs}
    return structs.replace(layout, tables=tuple(new.get((one.tab, one.first, one.left), one) for one in layout.tables))
