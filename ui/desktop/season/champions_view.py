"""The roll of champions."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from scorekeeper.season.lists import Championship, championships_won, roll_of_champions
from scorekeeper.text import DOT, listed
from ui.desktop.kit.basics import column, holder, row, scrolling
from ui.desktop.season.cards import highlight, table_card


def champions_view(roll: Sequence[Championship]) -> QWidget:
    """`roll` has the latest first."""
    reigning: dict[str, QWidget] = {}
    for one in roll:
        if (table := one.ranking).key not in reigning:
            caption, names = table.title + DOT + one.season.name, table.leaders
            reigning[table.key] = highlight(caption, listed(names), table.winning_figure, leading=True, players=names)
    tables = row((table_card(roll_of_champions(roll)), 2), (table_card(championships_won(roll)), 1), spacing=12)
    return scrolling(holder(column(row(*((one, 1) for one in reigning.values()), spacing=12), (tables, 1), spacing=12)))
