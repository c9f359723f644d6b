"""The tab with a row for each night. It sums the entries, and the tables and the money draw on it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.files.workbook.cells import Formula, Link, Streamed, Value, plus, quoted
from scorekeeper.files.workbook.entries import CAPTION, Placed
from scorekeeper.files.workbook.worksheet import Format, Worksheet
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.nights import SeasonNight, ranking_title, round_name
from scorekeeper.text import listed

_GAME, _FIRST_PLAYER = 2, 4


class NightsTab:
    """Other tabs find a night by its number, so this one can be sorted."""

    def __init__(self, nights: Sequence[SeasonNight]) -> None:
        self.worksheet = Worksheet(_("Nights"), landscape=True)
        self.area = self.worksheet.ahead(len(nights))
        self._nights = nights
        self._placed: Sequence[Placed] = ()
        self._numbers = {night.id: number for number, night in enumerate(nights, 1)}
        names = sorted({name for night in nights for name in night.written}, key=alphabetical)
        self._columns = {name: at for at, name in enumerate(names, _FIRST_PLAYER)}
        self._last_player = _FIRST_PLAYER + len(names) - 1

    def number(self, night: SeasonNight) -> int | None:
        """None for a night of a closed table that was changed or removed since."""
        number = self._numbers.get(night.id)
        now = self._nights[number - 1] if number else None
        same = now and now.written == night.written and night.rounds in ((), now.rounds)
        return number if same else None

    def points(self, number: str, name: str) -> str:
        """A player's points on the night whose number is in that cell."""
        return f"SUMIF({self.area.whole(0)},{number},{self.area.whole(self._columns[name])})"

    def round_points(self, number: str, night: SeasonNight, round_: int, name: str) -> str:
        """A player's points in one round of the tournament whose number is in that cell."""
        entries = self._placed[self._numbers[night.id] - 1]
        tab, which = entries.area, quoted(round_name(round_))
        return f"SUMIFS({tab.whole(entries.columns[name])},{tab.whole(0)},{number},{tab.whole(CAPTION)},{which})"

    def everyones_points(self, number: str) -> str:
        players = self.area.whole(_FIRST_PLAYER, self._last_player)
        return f"INDEX({players},MATCH({number},{self.area.whole(0)},0),0)"

    def fill(self, placed: Sequence[Placed]) -> None:
        self._placed = placed
        header = (
            *(_("Night"), _("Date"), _("Game"), _("Sheet"), *self._columns),
            *(_("In front"), _("Played"), _("Title"), _("Finished"), _("Ranked")),
        )
        rows = Streamed(len(placed), lambda: self._rows(placed))
        formats: dict[int, Format] = dict.fromkeys(self._columns.values(), "points")
        self.worksheet.listing(header, rows, formats, self._totals(len(header) - 1))

    def _rows(self, placed: Sequence[Placed]) -> Iterator[list[Value]]:
        for at, (night, entries) in enumerate(zip(self._nights, placed, strict=True)):
            tab, points = entries.area, {}
            for name, total in night.written.items():
                text = f"SUMIF({tab.whole(0)},{self.area.here.cell(at, 0)},{tab.whole(entries.columns[name])})"
                points[name] = Formula(plus(text, total - entries.made[name]), total)
            sheet = tab.block(entries.rows, 0, max(entries.columns.values(), default=0))
            link = Link(sheet, _("To the sheet")) if entries.rows else None
            outcome = (listed(night.leaders) or None, night.played or None, night.title or None)
            flags = (_("yes") if flag else _("no") for flag in (night.finished, night.ranked))
            head = (at + 1, night.date, ranking_title(night.key), link)
            yield [*head, *map(points.get, self._columns), *outcome, *flags]

    def _totals(self, ranked: int) -> list[list[Value]]:
        """A row for each table, since the points of different games do not add up."""
        sums: dict[str, Counter[str]] = defaultdict(Counter)
        for night in self._nights:
            if night.ranked:
                sums[night.key].update(night.written)
        here, count, rows = self.area.here, self.area.count + 1, []
        yes = quoted(_("yes"))
        for at, (key, totals) in enumerate(sums.items(), count):
            which = f"{here.down(_GAME, count)},{here.cell(at, _GAME)},{here.down(ranked, count)},{yes}"
            row: list[Value] = [_("Total"), None, ranking_title(key), None]
            for name, column in self._columns.items():
                row.append(
                    Formula(f"SUMIFS({here.down(column, count)},{which})", totals[name]) if name in totals else None
                )
            rows.append([*row, *[None] * (ranked - len(row)), _("yes")])
        return rows
