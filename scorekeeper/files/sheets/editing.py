"""Each cell's role under a layout, and changing it. Rows and columns are the tab's own, counted from 1."""

from typing import Any, get_args

from msgspec import structs

from scorekeeper.files.sheets.layout import BY_PLAYER, ColumnRole, Layout, RowRole, Table
from scorekeeper.i18n import _

LEFT_OUT = ("number", "total", "sum", "carry", "remark", "repeat", "ignore", "outside")


def role_words() -> dict[str, str]:
    return {
        "header": _("Names and headers"),
        "title": _("Title"),
        "player": _("A player's points"),
        "minus": _("Minus points of the player before"),
        "name": _("The player's name"),
        "points": _("Points"),
        "start": _("Points that begin a new night"),
        "names": _("New names from here on"),
        "date": _("Date"),
        "night": _("Tells the nights apart"),
        "note": _("Note"),
        "place": _("Where it was played"),
        "number": _("Left out: numbering"),
        "total": _("Left out: follows from the points"),
        "sum": _("Left out: a sum, which is checked"),
        "carry": _("Left out: carried over"),
        "remark": _("Left out: text without points"),
        "repeat": _("Left out: repeats another table"),
        "ignore": _("Left out: not points"),
        "outside": _("Left out: in no table"),
    }


def table_at(layout: Layout, tab: str, row: int | None = None, column: int | None = None) -> Table | None:
    own = (table for table in layout.tables if table.tab == tab and tab not in layout.skipped_tabs)
    return next((one for one in own if one.covers(*((column, row) if one.turned else (row, column)))), None)


def role_at(layout: Layout, tab: str, row: int, column: int) -> str:
    """A key of `role_words`."""
    table = table_at(layout, tab, row, column)
    if table is None:
        return "outside"
    if table.turned:
        row, column = column, row
    across, down = table.row_role(row), table.columns.get(column, "ignore")
    return down if across in ("points", "start") or down == "title" else across


def line_role(table: Table, number: int, is_row: bool) -> str:
    return table.row_role(number) if is_row != table.turned else table.columns.get(number, "ignore")


def roles_for(table: Table, is_row: bool) -> list[str]:
    """What a row or column of the tab may be, in the order in which clicks go through them."""
    if is_row != table.turned:
        return ["points", "ignore", *(one for one in get_args(RowRole) if one not in ("points", "ignore")), "header"]
    own = ["points", "ignore", "name"] if table.kind in BY_PLAYER else ["player", "ignore", "minus"]
    return own + [role for role in get_args(ColumnRole)[4:] if role != "ignore"]


def with_role(layout: Layout, table: Table, number: int, is_row: bool, role: Any = None) -> Layout:
    """Without `role`, the row or column gets the next one."""
    if role is None:
        roles, now = roles_for(table, is_row), line_role(table, number, is_row)
        role = roles[(roles.index(now) + 1) % len(roles) if now in roles else 0]
    if is_row == table.turned:
        return with_table(layout, table, columns=table.columns | {number: role})
    if role == "header":
        rows = {at: own for at, own in table.rows.items() if at > number}
        return with_table(layout, table, header=number, shift=0, rows=rows)
    header = None if number == table.header else table.header
    return with_table(layout, table, header=header, rows=table.rows | {number: role})


def with_table(layout: Layout, table: Table, **changes: Any) -> Layout:
    tables = (structs.replace(one, **changes) if one == table else one for one in layout.tables)
    return structs.replace(layout, tables=tuple(tables))


def with_tab(layout: Layout, tab: str, counts: bool) -> Layout:
    """A tab that is to count and has no table yet gets one."""
    skipped = {name: reason for name, reason in layout.skipped_tabs.items() if name != tab}
    if not counts:
        return structs.replace(layout, skipped_tabs=skipped | {tab: "chosen"})
    new = () if any(table.tab == tab for table in layout.tables) else (Table(tab=tab),)
    return structs.replace(layout, skipped_tabs=skipped, tables=layout.tables + new)


def turned(layout: Layout, table: Table) -> Layout:
    """The tab as one table that runs the other way, with no roles yet."""
    new = Table(tab=table.tab, turned=not table.turned, header=1, game=table.game, preset=table.preset)
    tables = (new if one == table else one for one in layout.tables if one == table or one.tab != table.tab)
    return structs.replace(layout, tables=tuple(tables))
