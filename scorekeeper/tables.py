"""A report's table, and its cells as a player reads them. Every medium words a cell here."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from msgspec import Struct, structs

from scorekeeper.text import decimal, euros, number, signed

Cell = str | int | float | None
# Stands for a figure that is still to come.
PENDING = "…"


class ReportTable(Struct, frozen=True):
    """Rows of cells under a header. Rows and columns are named by their index."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    # The columns whose floats are shares from 0 to 1.
    percent: tuple[int, ...] = ()
    note: str = ""
    # Row and column of each figure in brackets: it does not count, or it was not played for.
    struck: frozenset[tuple[int, int]] = frozenset()
    # Whether floats are euros.
    euros: bool = False
    # The columns that write a plus.
    signed: tuple[int, ...] = ()
    # The columns that are shown only where money was asked for.
    private: tuple[int, ...] = ()
    # The rows that stand out, such as the leaders or a total.
    strong: tuple[int, ...] = ()
    # A ranking begins with place and name. These are the columns that rank, the deciding one first.
    ranked_by: tuple[int, ...] = ()
    # In a ranking, the columns that add up to its total.
    parts: tuple[int, ...] = ()
    # The columns that need no head where a row becomes a line of text.
    self_evident: tuple[int, ...] = ()

    def only(self, columns: Sequence[int]) -> "ReportTable":
        moved = {old: new for new, old in enumerate(columns)}

        def kept(some: Sequence[int]) -> tuple[int, ...]:
            return tuple(moved[at] for at in some if at in moved)

        return structs.replace(
            self,
            header=tuple(self.header[at] for at in columns),
            rows=tuple(tuple(row[at] for at in columns) for row in self.rows),
            struck=frozenset((row, moved[at]) for row, at in self.struck if at in moved),
            percent=kept(self.percent),
            signed=kept(self.signed),
            private=kept(self.private),
            ranked_by=kept(self.ranked_by),
            parts=kept(self.parts),
            self_evident=kept(self.self_evident),
        )

    def without_money(self) -> "ReportTable":
        return self.only([at for at in range(len(self.header)) if at not in self.private])

    def brief(self) -> "ReportTable":
        """A ranking with no more than a chat has room for: place, name, what ranks, and prize money."""
        return self.only([0, 1, *self.ranked_by, *self.private])


class Placing(Struct, frozen=True, gc=False):
    """A ranking's row where room is short. `figure` decides, and `aside` is what decides next, if anything."""

    place: int | None
    name: str
    figure: str
    aside: str = ""


def placings(ranking: ReportTable) -> list[Placing]:
    return [
        Placing(
            row[0] if isinstance(row[0], int) else None,
            str(row[1]),
            *(text_at(ranking, at, column) for column in ranking.ranked_by[:2]),
        )
        for at, row in enumerate(ranking.rows)
    ]


def leading_rows(places: Sequence[int | None]) -> tuple[int, ...]:
    """Those in first place; none where all are level."""
    first = tuple(at for at, place in enumerate(places) if place == 1)
    return first if len(first) < len(places) else ()


def hundredths(value: float) -> float:
    """Rounded as at school and in a spreadsheet: 0.125 is 0.13. A whole number stays one."""
    return value if isinstance(value, int) else float(Decimal(str(value)).quantize(Decimal("0.01"), ROUND_HALF_UP))


def cell_text(cell: Cell, *, percent: bool = False, money: bool = False) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    if percent:
        return f"{decimal(cell * 100, 0)}\N{NO-BREAK SPACE}%"
    if isinstance(cell, float):
        return euros(round(cell * 100)) if money else decimal(cell, 2)
    return number(cell)


def text_at(table: ReportTable, row: int, column: int) -> str:
    cell = table.rows[row][column]
    if isinstance(cell, int) and column in table.signed:
        text = signed(cell)
    else:
        text = cell_text(cell, percent=column in table.percent, money=table.euros or column in table.private)
    return f"({text})" if text and (row, column) in table.struck else text


def table_texts(table: ReportTable) -> list[list[str]]:
    return [[text_at(table, row, at) for at in range(len(cells))] for row, cells in enumerate(table.rows)]


def is_text_column(table: ReportTable, column: int) -> bool:
    return any(isinstance(row[column], str) and row[column] != PENDING for row in table.rows)


def for_spreadsheet(table: ReportTable, order: Sequence[int] = ()) -> str:
    """The header and the rows, in `order` if there is one, parted by tabs, so that figures are pasted as numbers."""

    def text(cell: Cell, percent: bool, struck: bool = False) -> str:
        if struck and cell is not None:
            # Excel would read round brackets as a minus.
            return f"[{text(cell, percent)}]"
        if isinstance(cell, str):
            words = " ".join(cell.split())
            # A spreadsheet would take these for the start of a formula or of a quoted cell.
            return "'" + words if words.startswith(("=", "+", "-", "@", '"')) else words
        return cell_text(cell, percent=percent).replace("−", "-").replace("\N{NO-BREAK SPACE}", "")

    lines = [[text(head, False) for head in table.header]]
    lines += [
        [text(cell, at in table.percent, (row, at) in table.struck) for at, cell in enumerate(table.rows[row])]
        for row in order or range(len(table.rows))
    ]
    return "".join("\t".join(line) + "\n" for line in lines)
