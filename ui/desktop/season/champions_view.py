"""The roll of champions."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from scorekeeper.app.seasons import Championship
from scorekeeper.games.wording import Figures
from scorekeeper.i18n import _, pgettext
from scorekeeper.text import DOT, listed
from ui.desktop.kit.basics import column, holder, row, scrolling
from ui.desktop.season.cards import highlight, table_card


def champions_view(roll: Sequence[Championship]) -> QWidget:
    """`roll` has the latest first."""
    reigning: dict[str, QWidget] = {}
    won: dict[str, list[str]] = {}
    rows = []
    for one in roll:
        ranking, names = one.ranking, listed(one.ranking.leaders)
        if ranking.key not in reigning:
            caption = ranking.title + DOT + one.season.name
            reigning[ranking.key] = highlight(
                caption, names, ranking.winning_figure, leading=True, players=ranking.leaders
            )
        second = listed(name for name, place in ranking.ranks.items() if place == 2)
        rows.append((one.season.name, ranking.title, names, ranking.winning_figure, second))
        for name in ranking.leaders:
            won.setdefault(name, []).append(one.season.name)
    header = (_("Season"), _("Game"), _("Champion"), _("Result"), _("Runner-up"))
    titles = tuple((name, len(won[name]), won[name][0]) for name in sorted(won, key=lambda name: -len(won[name])))
    tables = row(
        (table_card(Figures(_("Roll of champions"), header, tuple(rows))), 2),
        (
            table_card(
                Figures(_("Championships"), (_("Player"), pgettext("won", "Championships"), _("Most recently")), titles)
            ),
            1,
        ),
        spacing=12,
    )
    return scrolling(holder(column(row(*((one, 1) for one in reigning.values()), spacing=12), (tables, 1), spacing=12)))
