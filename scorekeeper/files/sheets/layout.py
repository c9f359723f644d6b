"""How a spreadsheet is to be read, as plain data."""

import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from scorekeeper.errors import Refused
from scorekeeper.games import DEFAULT_GAME
from scorekeeper.i18n import _

Kind = Literal["hands", "running", "nights", "players", "tournament"]
ColumnRole = Literal[
    "player", "minus", "name", "points", "date", "year", "night", "note", "place", "title", "number", "total", "ignore"
]
RowRole = Literal["points", "start", "anew", "names", "night", "sum", "carry", "remark", "repeat", "ignore"]
TabReason = Literal["chosen", "hidden", "summary", "money", "counts", "no_points"]
Place = Annotated[int, Meta(ge=1, le=2_000_000)]
PLAYED = ("points", "start", "anew")
BY_PLAYER = ("players", "tournament")


class LayoutData(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TableLayout(LayoutData, frozen=True, kw_only=True):
    """Rows and columns count from 1. In a `turned` table, the tab's columns are the rows, and its rows the columns.

    Rows above the `header` are titles. Other rows hold points, and columns are left out, unless they have a role here.
    `shift` says how far right of its name a player's column is; `carried`, that totals go on from the night before.
    """

    tab: str = ""
    kind: Kind = "hands"
    carried: bool = False
    turned: bool = False
    upwards: bool = False
    first: Place = 1
    last: Place | None = None
    left: Place = 1
    right: Place | None = None
    header: Place | None = None
    shift: int = 0
    columns: dict[Place, ColumnRole] = {}
    rows: dict[Place, RowRole] = {}
    sitting_out: tuple[str, ...] = ()
    zero_is_absent: bool = False
    game: str = DEFAULT_GAME
    preset: str | None = None

    def having(self, role: ColumnRole) -> list[int]:
        return sorted(column for column, own in self.columns.items() if own == role)

    @property
    def has_pairs(self) -> bool:
        """Whether each column of names has its own points. Two side by side are a first name and a surname."""
        names, points = self.having("name"), self.having("points")
        return len(names) == len(points) > 1 and (len(names) > 2 or points[0] < names[1] < points[1])

    def covers(self, row: int | None, column: int | None) -> bool:
        in_rows = row is None or self.first <= row <= (self.last or row)
        return in_rows and (column is None or self.left <= column <= (self.right or column))

    def row_role(self, row: int) -> RowRole | Literal["header", "title"]:
        if row == self.header:
            return "header"
        return self.rows.get(row) or ("title" if row < (self.header or 0) else "points")


class SheetLayout(LayoutData, frozen=True, kw_only=True):
    """`names` says who a header or a column's letter is. `date` is for nights that the sheet does not date."""

    tables: tuple[TableLayout, ...] = ()
    skipped_tabs: dict[str, TabReason] = {}
    encoding: str | None = None
    names: dict[str, str] = {}
    penalty: bool = False
    month_first: bool = False
    date: datetime.date | None = None
    cells: dict[str, str] = {}


class Choices(LayoutData, frozen=True, kw_only=True):
    """What a person tells the proposer. Columns go by header or letter; `players` names all the players' columns."""

    rows: Kind | None = None
    players: tuple[str, ...] = ()
    roles: dict[str, ColumnRole] = {}
    names: dict[str, str] = {}
    penalty: bool = False
    last_row: Literal["sum", "points"] | None = None
    month_first: bool | None = None
    date: datetime.date | None = None
    game: str | None = None
    skipped_tabs: tuple[str, ...] = ()
    answers: tuple[int, ...] = ()
    encoding: str | None = None


# The layouts that a group has settled, each with one table, by the words of that table's header.
Habits = dict[str, SheetLayout]


def encode_layout(layout: SheetLayout) -> bytes:
    return msgspec.json.format(msgspec.json.encode(layout)) + b"\n"


def decode_layout(data: bytes) -> SheetLayout:
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=SheetLayout)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(_("This is no layout: {cause}").format(cause=error)) from None
