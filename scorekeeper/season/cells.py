"""A table's cells as a player reads them, the same in window, paper and terminal."""

from decimal import ROUND_HALF_UP, Decimal

from scorekeeper.games.wording import Cell, ReportTable
from scorekeeper.text import aligned, decimal, euros, number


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


def text_at(table: ReportTable, row: int, column: int, *, money: bool = False) -> str:
    """With `money`, floats are euros."""
    text = cell_text(table.rows[row][column], percent=column in table.percent, money=money)
    return f"({text})" if text and (row, column) in table.struck else text


def table_texts(table: ReportTable, *, money: bool = False) -> list[list[str]]:
    return [[text_at(table, row, at, money=money) for at in range(len(cells))] for row, cells in enumerate(table.rows)]


def is_text_column(table: ReportTable, column: int) -> bool:
    return any(isinstance(row[column], str) for row in table.rows)


def plain_text(table: ReportTable, *, money: bool = False) -> str:
    """Title, aligned columns and note, for a terminal."""
    left = [at for at in range(len(table.header)) if is_text_column(table, at)]
    lines = aligned([table.header, *table_texts(table, money=money)], left)
    return "\n".join([table.title, "", *lines, "", table.note]).rstrip()
