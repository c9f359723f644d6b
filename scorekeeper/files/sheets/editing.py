"""What a person's click makes of a layout."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from scorekeeper.files.sheets.blocks import block_of
from scorekeeper.files.sheets.cells import NO_ROW, Spreadsheet, TabRow, letters
from scorekeeper.files.sheets.columns import column_ways, columns_of, roles_of
from scorekeeper.files.sheets.layout import BY_PLAYER, ColumnRole, Kind, RowRole, SheetLayout, TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.roles import RowOrColumn
from scorekeeper.files.sheets.rows import TableBody
from scorekeeper.files.sheets.table_reader import rows_of
from scorekeeper.files.sheets.words import name_in

Tables = Sequence[TableLayout]


def with_tables(layout: SheetLayout, tables: Tables, **changes: Any) -> SheetLayout:
    return _replaced(layout, [(table, structs.replace(table, **changes)) for table in tables])


def alike(layout: SheetLayout, table: TableLayout) -> list[TableLayout]:
    """The table, and then the others that count and are kept the same way. A group makes each night's the same."""
    way = (table.turned, table.kind, table.game)
    counted = (one for one in layout.tables if one.tab not in layout.skipped_tabs and one != table)
    return [table, *(one for one in counted if (one.turned, one.kind, one.game) == way)]


def with_role(sheet: Spreadsheet, layout: SheetLayout, tables: Tables, line: RowOrColumn, role: Any) -> SheetLayout:
    """The line is one of the first table's. In the others, the column under the same header changes with it."""
    table, number = tables[0], line.number
    if line.is_row == table.turned:
        header = block_of(sheet, table).header
        twins = [(one, _twin(header, number, block_of(sheet, one).header, one)) for one in tables[1:]]
        return _replaced(layout, [(one, _with_column(one, at, role)) for one, at in [(table, number), *twins] if at])
    if role == "header":
        return _replaced(layout, [(table, _with_header(sheet, table, number))])
    if number != table.header:
        return with_tables(layout, [table], rows=table.rows | {number: role})
    titles: dict[int, RowRole] = {row.number: "remark" for row in rows_of(sheet, table) if row.number < number}
    return with_tables(layout, [table], header=None, shift=0, rows=titles | table.rows | {number: role})


def with_kind(sheet: Spreadsheet, layout: SheetLayout, tables: Tables, kind: Kind, carried: bool) -> SheetLayout:
    """Between a column for each player and a row for each, the columns' roles do not carry over."""
    pairs = [(table, structs.replace(table, kind=kind, carried=carried)) for table in tables]
    same = (kind in BY_PLAYER) == (tables[0].kind in BY_PLAYER)
    return _replaced(layout, [(old, new if same else sketched(sheet, new)) for old, new in pairs])


def with_direction(sheet: Spreadsheet, layout: SheetLayout, tables: Tables, turned: bool, upwards: bool) -> SheetLayout:
    """A tab that is turned becomes one table, whose roles begin afresh."""
    if turned == tables[0].turned:
        return with_tables(layout, tables, upwards=upwards)
    kind: Kind = "hands" if tables[0].kind in BY_PLAYER else tables[0].kind
    blank = TableLayout(kind=kind, turned=turned, upwards=upwards, game=tables[0].game, preset=tables[0].preset)
    new = {table.tab: sketched(sheet, structs.replace(blank, tab=table.tab)) for table in tables}
    made = {id(own): own for own in (new.get(one.tab, one) for one in layout.tables)}
    return structs.replace(layout, tables=tuple(made.values()))


def with_new_table(sheet: Spreadsheet, layout: SheetLayout, table: TableLayout, number: int) -> SheetLayout:
    """One that begins at this row and is headed by it. `table`, in which the row lay, ends above it."""
    upper = {at: role for at, role in table.rows.items() if at < number}
    header = table.header if (table.header or 0) < number else None
    ended = structs.replace(table, last=number - 1, rows=upper, header=header)
    lower = {at: role for at, role in table.rows.items() if at > number}
    new = sketched(sheet, structs.replace(table, first=number, header=number, rows=lower))
    at = layout.tables.index(table)
    return structs.replace(layout, tables=(*layout.tables[:at], ended, new, *layout.tables[at + 1 :]))


def table_before(layout: SheetLayout, table: TableLayout, beside: bool) -> TableLayout | None:
    """The one directly to its left, or above it, to which it could be joined."""
    others = [one for one in layout.tables if (one.tab, one.turned) == (table.tab, table.turned)]
    if beside:
        left = (one for one in others if one.left < table.left and (one.first, one.last) == (table.first, table.last))
        return max(left, key=lambda one: one.left, default=None)
    above = (one for one in others if one.first < table.first and (one.left, one.right) == (table.left, table.right))
    return max(above, key=lambda one: one.first, default=None)


def joined(sheet: Spreadsheet, layout: SheetLayout, before: TableLayout, table: TableLayout) -> SheetLayout:
    if before.left < table.left:
        whole = structs.replace(before, right=table.right, columns=before.columns | table.columns)
    else:
        rows = rows_of(sheet, structs.replace(table, first=(before.last or 0) + 1))
        roles: dict[int, RowRole] = {row.number: "remark" for row in rows if row.number < (table.header or table.first)}
        roles |= {table.header: "names"} if table.header else {}
        columns = table.columns | before.columns
        whole = structs.replace(before, last=table.last, columns=columns, rows=before.rows | roles | table.rows)
    tables = (whole if one == before else one for one in layout.tables if one != table)
    return structs.replace(layout, tables=tuple(tables))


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
    header = block_of(sheet, table).header
    written = {at: name_in(header.at(at - table.shift).text) for at in [column, *table.having("player")]}
    is_own = written[column] and list(map(folded, written.values())).count(folded(written[column])) == 1
    return written[column] if is_own else letters(column)


def headed(sheet: Spreadsheet, table: TableLayout) -> TableLayout:
    """Without roles. If it has no header, that is its wordiest row at the top."""
    rows = rows_of(sheet, table)[:10]
    wordy = max(rows, key=lambda row: len(row.where("word")) - len(row.where("number")), default=NO_ROW)
    found = wordy.number if len(wordy.where("word")) > max(1, len(wordy.where("number"))) else None
    return structs.replace(table, header=table.header or found, columns={}, rows={}, shift=0)


def sketched(sheet: Spreadsheet, table: TableLayout) -> TableLayout:
    """First roles for a person to correct, by the look of the cells alone."""
    block = block_of(sheet, headed(sheet, table))
    columns = columns_of(block)
    free = [one for one in columns if one.numeric and not one.role]
    named = [one for one in free if one.may_be_name or not block.header.cells]
    listed = column_ways(block, columns, free, set())[0] if free and table.kind in BY_PLAYER else {}
    block.set(columns=next(iter(listed.values()))["columns"] if listed else roles_of(block, columns, player=named))
    TableBody(block).by_words(())
    return structs.replace(block.table, rows=block.table.rows | table.rows)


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
