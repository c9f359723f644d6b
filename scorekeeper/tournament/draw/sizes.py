"""Which tables a number of players gives."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum

from scorekeeper.errors import Refused
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import listed


class Layout(Enum):
    FOURS = "fours"
    UP_TO_FOUR = "up_to_four"
    PAIRS = "pairs"

    @property
    def fewest(self) -> int:
        """How many it takes to play at a table."""
        return 4 if self is Layout.FOURS else 2

    @property
    def most(self) -> int:
        return {Layout.FOURS: 7, Layout.UP_TO_FOUR: 4, Layout.PAIRS: 2}[self]


def layout_of(table_size: int, min_players: int) -> Layout:
    if table_size == 2:
        return Layout.PAIRS
    return Layout.FOURS if min_players >= 4 else Layout.UP_TO_FOUR


def table_sizes(count: int, layout: Layout) -> tuple[int, ...]:
    """The larger tables come last, and so does a bye, which is a table of one."""
    if count < layout.fewest:
        cause = _("Too few players for a draw: it takes at least {fewest}, not {count}.")
        raise Refused(cause.format(fewest=layout.fewest, count=count))
    if layout is Layout.PAIRS:
        return (2,) * (count // 2) + (1,) * (count % 2)
    tables = count // 4 if layout is Layout.FOURS else (count + 3) // 4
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
