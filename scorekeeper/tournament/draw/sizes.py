"""Which tables a number of players gives."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import listed


class TableSizes(NamedTuple):
    """The usual size of a table, how many it takes to play at one, and how many may."""

    size: int
    fewest: int
    most: int

    @property
    def has_byes(self) -> bool:
        return self.size == 2

    def tables_for(self, count: int) -> int:
        """Those left over make larger tables if the usual one is the smallest, and else smaller ones. 0 if neither."""
        tables = count // self.size if self.fewest == self.size else -(-count // self.size)
        return tables if tables * self.fewest <= count <= tables * self.most else 0


def layout_of(table_size: int, player_range: tuple[int, int]) -> TableSizes:
    fewest, most = player_range
    if table_size == 2:
        return TableSizes(2, 2, 2)
    return (
        TableSizes(table_size, table_size, most) if fewest >= table_size else TableSizes(table_size, fewest, table_size)
    )


def table_sizes(count: int, layout: TableSizes) -> tuple[int, ...]:
    """The larger tables come last, and so does a bye, which is a table of one."""
    if count < layout.fewest:
        cause = _("Too few players for a draw: it takes at least {fewest}, not {count}.")
        raise Refused(cause.format(fewest=layout.fewest, count=count))
    if layout.has_byes:
        return (2,) * (count // 2) + (1,) * (count % 2)
    if not (tables := layout.tables_for(count)):
        cause = _("{count} players cannot be shared out to tables of {fewest} to {most}.")
        raise Refused(cause.format(count=count, fewest=layout.fewest, most=layout.most))
    size, larger = divmod(count, tables)
    return (size,) * (tables - larger) + (size + 1,) * larger


def sizes_in_words(sizes: Sequence[int]) -> str:
    """'8 tables of 4 and 1 table of 5'."""
    return listed(
        _("a bye")
        if size == 1
        else ngettext("{count} table of {size}", "{count} tables of {size}", count).format(count=count, size=size)
        for size, count in Counter(sizes).items()
    )
