"""What a cell can hold, and how a formula names other cells. No formula ever holds a user's text."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol

from msgspec import Struct, structs
from xlsxwriter.utility import xl_col_to_name

from scorekeeper.tables import Cell

Plain = Cell | datetime.date
# Excel has no days before 1900, and miscounts that year's first two months.
FIRST_DAY = datetime.date(1900, 3, 1)


class Formula(Struct, frozen=True, gc=False):
    """`value` is Scorekeeper's own result, stored with it for programs that do not calculate."""

    text: str
    value: float


class Link(Struct, frozen=True, gc=False):
    """To cells of the same workbook."""

    target: str
    value: str | int


Value = Plain | Formula | Link


def plain(value: Value) -> Plain:
    return value.value if isinstance(value, Formula | Link) else value


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Sequence[Value]]: ...


class Streamed(Struct, frozen=True):
    """Rows that are made anew whenever they are read, so that they are never all in memory."""

    count: int
    make: Callable[[], Iterable[Sequence[Value]]]

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Sequence[Value]]:
        return iter(self.make())


class Area(Struct, frozen=True):
    """Where a table stands. `header_row` counts from 1; the methods' rows and columns count from 0 in its body."""

    worksheet: str
    header_row: int
    count: int

    @property
    def here(self) -> "Area":
        """For formulas on its own tab. Excel sorts them wrongly if they name the tab."""
        return structs.replace(self, worksheet="")

    def cell(self, row: int, column: int) -> str:
        return f"{self._tab}{letter(column)}{self.header_row + 1 + row}"

    def across(self, row: int, first: int, last: int) -> str:
        number = self.header_row + 1 + row
        return f"{self._tab}${letter(first)}{number}:${letter(last)}{number}"

    def down(self, column: int, count: int | None = None) -> str:
        """Its first `count` rows, by default all."""
        return self.block(range(self.count if count is None else count), column, column)

    def block(self, rows: range, first: int, last: int) -> str:
        top = self.header_row + 1
        return f"{self._tab}${letter(first)}${top + rows.start}:${letter(last)}${top + max(rows.start, rows.stop - 1)}"

    def whole(self, first: int, last: int | None = None) -> str:
        """Entire columns, which take in the rows that someone adds."""
        return f"{self._tab}${letter(first)}:${letter(first if last is None else last)}"

    @property
    def _tab(self) -> str:
        return f"'{self.worksheet}'!" if self.worksheet else ""


def letter(column: int) -> str:
    return str(xl_col_to_name(column))


def quoted(word: str) -> str:
    """One of the program's own words, in a formula."""
    return '"' + word.replace('"', '""') + '"'


def plus(text: str, constant: int) -> str:
    return f"{text}{constant:+}" if constant else text


def place(area: Area, row: int, count: int, criteria: Sequence[tuple[int, bool]]) -> str:
    """Among the first `count` rows, by columns that each say whether the lowest is best. Later ones break ties."""
    if len(criteria) == 1:
        column, lowest = criteria[0]
        return f"RANK({area.cell(row, column)},{area.down(column, count)},{int(lowest)})"
    better = ""
    for column, lowest in reversed(criteria):
        others, own = area.down(column, count), area.cell(row, column)
        better = f"({others}{'<' if lowest else '>'}{own})" + (f"+({others}={own})*({better})" if better else "")
    return f"1+SUMPRODUCT({better})"


def award(place: str, points: Sequence[int]) -> str:
    """The place points for the place in that cell."""
    return "INDEX({" + ",".join(map(str, [*points, 0])) + "}" + f",1,MIN({place},{len(points) + 1}))"
