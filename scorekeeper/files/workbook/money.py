"""What a night's points cost, as formulas where a cell can say it."""

from collections.abc import Callable, Iterator
from functools import partial

from scorekeeper.files.workbook.cells import Area, Formula, Streamed, Value
from scorekeeper.files.workbook.nights import NightsTab
from scorekeeper.files.workbook.worksheet import Worksheet, column_sums, totals_row
from scorekeeper.i18n import _
from scorekeeper.season.money import NightMoney, SeasonMoney

_FIRST_PLAYER = 3


def amounts(
    money: NightMoney, totals: dict[str, int], lowest_wins: bool, points: Callable[[str], str], everyone: str
) -> dict[str, Value]:
    """In euros. Where players settle with each other and odd cents or a cap were shared out, they are numbers."""
    rate, sign = money.settings, -1 if lowest_wins else 1
    if rate.mode == "settle":
        count, whole = len(totals), sum(totals.values())
        exact = {name: sign * (total * count - whole) * rate.cents for name, total in totals.items()}
        if exact != {name: cents * count for name, cents in money.balances.items()}:
            return {name: cents / 100 for name, cents in money.balances.items()}
    level = {"settle": f"-AVERAGE({everyone})", "gap": f"-{'MIN' if lowest_wins else 'MAX'}({everyone})"}
    found: dict[str, Value] = {}
    for name, cents in money.balances.items():
        text = f"ROUND(({points(name)}{level.get(rate.mode, '')})*{sign * rate.cents / 100},2)"
        text = f"MIN(0,{text})" if rate.mode == "minus" else text
        found[name] = Formula(text if rate.cap is None else f"MAX({-rate.cap / 100},{text})", cents / 100)
    return found


class MoneyTab:
    """A row for each night that was played for money."""

    def __init__(self, money: SeasonMoney, nights: NightsTab) -> None:
        self.worksheet = Worksheet(_("Money by night"), landscape=True)
        self._columns = {name: at for at, name in enumerate(money.names, _FIRST_PLAYER)}
        self._area = self.worksheet.ahead(len(money.nights))
        header = (_("Night"), _("Date"), _("Game"), *money.names, *([_("Kasse")] if money.has_box else []))
        rows = Streamed(len(money.nights), lambda: self._rows(money, nights, self._area.here))
        euros = range(_FIRST_PLAYER, len(header))
        totals = totals_row(self._area, column_sums(rows, euros), listing=True)
        self.worksheet.listing(header, rows, dict.fromkeys(euros, "money"), [totals])

    def amount(self, number: str, name: str) -> str:
        """What a player gets on the night whose number is in that cell."""
        return f"SUMIF({self._area.whole(0)},{number},{self._area.whole(self._columns[name])})"

    def _rows(self, money: SeasonMoney, nights: NightsTab, here: Area) -> Iterator[list[Value]]:
        for at, (night, paid) in enumerate(money.nights):
            number = here.cell(at, 0)
            everyone = nights.everyones_points(number)
            cells = amounts(paid, night.written, night.lowest_wins, partial(nights.points, number), everyone)
            if night.byes:
                cells = {name: cents / 100 for name, cents in paid.balances.items()}
            row = [nights.number(night), night.date, night.game.title, *map(cells.get, self._columns)]
            if money.has_box:
                row.append(Formula(f"-SUM({here.across(at, _FIRST_PLAYER, len(row) - 1)})", paid.kasse / 100))
            yield row
