"""What each cell is under a layout, in words. Rows and columns are the tab's own, counted from 1."""

from typing import NamedTuple, get_args

from scorekeeper.files.sheets.cells import TabCell, letters
from scorekeeper.files.sheets.layout import BY_PLAYER, PLAYED, ColumnRole, Kind, RowRole, SheetLayout, TableLayout
from scorekeeper.files.sheets.reader import TAB_REASONS
from scorekeeper.i18n import _, pgettext

POINTS = ("player", "minus", "points", "start", "anew")
NAMES = ("header", "names", "name")
DATES = ("date", "year", "night")
TEXTS = ("title", "note", "place")


class RowOrColumn(NamedTuple):
    """A row or a column of a tab."""

    number: int
    is_row: bool

    @property
    def name(self) -> str:
        if self.is_row:
            return _("Row {number}").format(number=self.number)
        return _("Column {letter}").format(letter=letters(self.number))


def role_words() -> dict[str, tuple[str, str]]:
    """One word for the sheet's margin, and the whole of it."""
    return {
        "header": (_("Names"), _("Names and headers")),
        "title": (_("Title"), _("Title")),
        "player": (_("Player"), _("A player's points")),
        "minus": (pgettext("role", "Minus"), _("Minus points of the player before")),
        "name": (_("Name"), _("The player's name")),
        "points": (_("Points"), _("Points")),
        "start": (pgettext("role", "New night"), _("Points that begin a new night")),
        "anew": (pgettext("role", "From zero"), _("Running totals that begin again at zero")),
        "names": (_("Names"), _("New names from here on")),
        "date": (_("Date"), _("Date")),
        "year": (_("Year"), _("The year of the dates")),
        "night": (_("Night"), _("Tells the nights apart")),
        "note": (_("Note"), _("Note")),
        "place": (pgettext("role", "Place"), _("Where it was played")),
        "ignore": (pgettext("role", "Left out"), _("Left out: not points")),
        "number": (pgettext("role", "Number"), _("Left out: numbering")),
        "total": (pgettext("role", "Sum"), _("Left out: follows from the points")),
        "sum": (pgettext("role", "Sum"), _("Left out: a sum, which is checked")),
        "carry": (pgettext("role", "Carried"), _("Left out: carried over")),
        "remark": (pgettext("role", "Text"), _("Left out: text without points")),
        "repeat": (pgettext("role", "Repeat"), _("Left out: repeats another table")),
        "outside": (pgettext("role", "Left out"), _("Left out: in no table")),
    }


def kind_words() -> dict[tuple[Kind, bool], str]:
    """By a table's `kind` and `carried`."""
    return {
        ("hands", False): _("One hand"),
        ("running", False): _("Running totals"),
        ("running", True): _("Running totals of all nights"),
        ("nights", False): _("A whole night"),
        ("nights", True): _("The standings after a night"),
        ("players", False): _("One player's night"),
        ("tournament", False): _("One player's tournament"),
    }


def kind_of(table: TableLayout) -> tuple[Kind, bool]:
    carried = table.carried and table.kind not in BY_PLAYER
    return "running" if carried and table.kind == "hands" else table.kind, carried


def line_role(table: TableLayout | None, line: RowOrColumn) -> str:
    if table is None:
        return "outside"
    return table.row_role(line.number) if line.is_row != table.turned else table.columns.get(line.number, "ignore")


def roles_for(table: TableLayout, is_row: bool) -> list[str]:
    """What a row or a column of the tab may be, the usual first."""
    if is_row != table.turned:
        own = ["points", "header", *get_args(RowRole)]
    else:
        listed, wide = ["points", "name", "minus"], ["player", "minus"]
        own = listed if table.kind in BY_PLAYER else wide
        own = own + [role for role in get_args(ColumnRole) if role not in listed + wide]
    return list(dict.fromkeys([own[0], "ignore", *own]))


class TabRoles:
    """The roles of one tab's cells. It is asked for every cell on screen, so it keeps each row's tables."""

    def __init__(self, layout: SheetLayout, tab: str) -> None:
        self._skipped = layout.skipped_tabs.get(tab)
        self.tables = [] if self._skipped else [table for table in layout.tables if table.tab == tab]
        self._in_row: dict[int, list[TableLayout]] = {}

    def table_at(self, row: int, column: int) -> TableLayout | None:
        if row not in self._in_row:
            self._in_row[row] = [one for one in self.tables if _covers(one, row, None)]
        return next((one for one in self._in_row[row] if _covers(one, row, column)), None)

    def begins_beside(self, row: int, column: int) -> bool:
        """Whether a table begins at this cell, with another to its left."""
        table = self.table_at(row, column) if column > 1 else None
        return table is not None and self.table_at(row, column - 1) not in (None, table)

    def role(self, row: int, column: int) -> str:
        """A key of `role_words`."""
        table = self.table_at(row, column)
        if table is None:
            return "outside"
        if table.turned:
            row, column = column, row
        across, down = table.row_role(row), table.columns.get(column, "ignore")
        return down if across in PLAYED or down == "title" else across

    def reason(self, row: int, column: int, cell: TabCell) -> str:
        if self._skipped:
            return _(TAB_REASONS[self._skipped])
        table, role = self.table_at(row, column), self.role(row, column)
        if table and role in POINTS and (cell.kind == "out" or cell.text in table.sitting_out):
            return _("No points: sitting out")
        return role_words()[role][1]


def _covers(table: TableLayout, row: int, column: int | None) -> bool:
    return table.covers(column, row) if table.turned else table.covers(row, column)
