"""Splitting a table into two side by side, each put before the proposer as a sheet of its own, and joining two."""

from collections.abc import Sequence

from msgspec import structs

from scorekeeper.files.sheets.layout import RowRole, SheetLayout, TableLayout
from scorekeeper.files.sheets.table_reader import label_of, rows_of
from scorekeeper.files.sheets.tabs import Spreadsheet, Tab


def cut_out(sheet: Spreadsheet, part: TableLayout) -> Spreadsheet:
    """Only the part's cells, each in its place."""
    return structs.replace(sheet, tabs={part.tab: Tab(part.tab, rows_of(sheet, _facing(part, turned=False)))})


def put_back(sheet: Spreadsheet, part: TableLayout, tables: Sequence[TableLayout]) -> list[TableLayout]:
    """The tables of a part that was cut out, kept within it."""
    kept = []
    for table in tables:
        area = _facing(part, table.turned)
        own = structs.replace(table, first=max(table.first, area.first), last=table.last or area.last)
        own = structs.replace(own, left=max(table.left, area.left), right=table.right or area.right)
        # The neighbour's "Summe" stands in this table's row too.
        rows = (row for row in rows_of(sheet, own) if own.row_role(row.number) == "points" and label_of(row) == "sum")
        played: dict[int, RowRole] = {row.number: "points" for row in rows}
        kept.append(structs.replace(own, rows=own.rows | played))
    return kept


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


def _facing(area: TableLayout, turned: bool) -> TableLayout:
    if area.turned == turned:
        return area
    return TableLayout(tab=area.tab, turned=turned, first=area.left, last=area.right, left=area.first, right=area.last)
