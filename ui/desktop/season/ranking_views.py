"""One ranking: its standings with the chart, and its statistics."""

from collections.abc import Sequence
from itertools import permutations

from msgspec import structs
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from scorekeeper.i18n import _, plural
from scorekeeper.season.ranking import Ranking
from scorekeeper.tables import cell_text
from scorekeeper.text import DOT, listed, short_date
from ui.desktop.kit.basics import card, column, fill, holder, row, scrolling
from ui.desktop.kit.chart import Chart
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.theme import colours, scale
from ui.desktop.season.cards import TALL, CardText, highlight, table_card

_NAME, _VALUE = 1, 2
_PODIUM = 3
_PODIUM_FROM_HEIGHT = 420
# Players. Beyond many, the chart needs the whole height, and the results by night are mostly empty cells.
_FEW, _MANY = 5, 12
_LATEST_NIGHTS = 60
_NAME_HEIGHT = 14
_ROW_HEIGHT = 32
_TITLES_IN_A_ROW = 4
_HALF_WIDTH = 600


class StandingsView(QWidget):
    """`notice` stands above the table."""

    def __init__(self, ranking: Ranking, notice: QWidget | None = None) -> None:
        super().__init__()
        course = ranking.course
        self.figures = FiguresView(pixels=17, grows=True, roomy=True)
        self.figures.show_table(
            ranking.table,
            bold=(_NAME, _VALUE),
            muted=[at for at, one in enumerate(ranking.standings) if one.place is None],
            marks={(at, _NAME): colours().player(name, course) for at, name in enumerate(course)},
        )
        self.chart = Chart()
        self.chart.setMinimumHeight(max(110, _NAME_HEIGHT * len(course)))
        labels = [short_date(night.date) for night in ranking.nights]
        if ranking.rule.is_mean:
            self.chart.show_series(course, labels)
        else:
            self.chart.show_series({name: _from_zero(values) for name, values in course.items()}, ["", *labels])
        table = card(column((self.figures, 1), CardText(ranking.description, "muted"), margin=14))
        self._podium = holder(row(*((one, 1) for one in _podium(ranking)), spacing=12))
        self._has_podium, self._has_dropped = bool(ranking.ranks), any(ranking.dropped.values())
        left = column(*([notice] if notice else []), self._podium, (table, 6), spacing=12)
        heading = CardText(_("Course of the season") + DOT + ranking.value_label, "heading")
        chart = card(column(heading, (scrolling(self.chart), 1), margin=14))
        self.results = table_card(ranking.results_table(_LATEST_NIGHTS), fit=False)
        right = column((chart, 5), spacing=12)
        # A short table leaves more room than the chart does.
        (left if len(course) <= _FEW and not self._has_dropped else right).addWidget(self.results, 5)
        self._halves = row(holder(left), holder(right), spacing=12)
        self.setLayout(self._halves)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The table comes first: it takes the width it needs from the chart, and the height from the podium."""
        share = min(max(50, round(100 * (self.figures.natural_width * scale(self) + 60) / self.width())), 68)
        self._halves.setStretch(0, share)
        self._halves.setStretch(1, 100 - share)
        needed = _PODIUM_FROM_HEIGHT + _ROW_HEIGHT * (len(self.figures.table.rows) - 6)
        self._podium.setVisible(self._has_podium and self.height() >= min(max(needed, _PODIUM_FROM_HEIGHT), TALL))
        has_room = self.height() >= TALL and len(self.figures.table.rows) <= _MANY
        self.results.setVisible(self.height() >= _PODIUM_FROM_HEIGHT if self._has_dropped else has_room)


def _from_zero(values: list[float | None]) -> list[float | None]:
    """A line starts at 0 just before the player's first night."""
    absent = values.count(None)
    return [*values[:absent], 0, *values[absent:]]


def _podium(ranking: Ranking) -> list[QWidget]:
    """Those who share a place share a card."""
    table = ranking.table
    cards: list[QWidget] = []
    for place in range(1, _PODIUM + 1):
        if rows := [cells for cells in table.rows if cells[0] == place]:
            names = [name for name, own in ranking.ranks.items() if own == place]
            detail = f"{ranking.value_label}: {cell_text(rows[0][_VALUE])}"
            caption = _("Champion") if place == 1 and ranking.closed else _("Place {place}").format(place=place)
            if place == 1 and ranking.unfinished and not ranking.closed:
                caption += DOT + _("provisional")
            cards.append(highlight(caption, ", ".join(names), detail, leading=place == 1, players=names))
    return cards


def _holders(holder: str, names: Sequence[str]) -> Sequence[str]:
    """A title is held by a player or a pair."""
    named = [name for name in names if name in holder]
    return next((some for count in (1, 2) for some in permutations(named, count) if listed(some) == holder), ())


def statistics_view(ranking: Ranking) -> QWidget:
    statistics = ranking.statistics
    titles = QGridLayout()
    titles.setSpacing(12)
    for at, title in enumerate(statistics.titles):
        made = highlight(title.name, title.holder, title.detail, players=_holders(title.holder, ranking.names))
        titles.addWidget(made, *divmod(at, _TITLES_IN_A_ROW))
    for at in range(_TITLES_IN_A_ROW):
        titles.setColumnStretch(at, 1)
    page = column(titles, spacing=12)
    half_empty = None
    for table in statistics.tables:
        made = table_card(table)
        if made.findChildren(FiguresView)[0].natural_width > _HALF_WIDTH:
            page.addWidget(made)
        elif half_empty is None:
            half_empty = row((made, 1), spacing=12)
            page.addLayout(half_empty)
        else:
            half_empty.addWidget(made, 1)
            half_empty = None
    count = len(ranking.nights)
    heading = plural("Points of {count} night", "Points of {count} nights", count)
    table = structs.replace(ranking.nights_table, title=heading, note=_("An empty cell: absent."))
    if ranking.rule.drops or ranking.by_round:
        table = ranking.results_table()
    if ranking.bonuses:
        page.addWidget(table_card(ranking.bonus_table))
    nights = table_card(table, fit=count <= 12)
    if count > 12:
        nights.setFixedHeight(480)
    fill(page, nights, None)
    return scrolling(holder(page))
