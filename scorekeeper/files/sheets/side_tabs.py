"""Tabs and rows that are no nights: summaries, the kitty, addresses."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec import Struct

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Block, Reporter, count_numbers
from scorekeeper.files.sheets.cells import meaning
from scorekeeper.files.sheets.dates import find_date
from scorekeeper.files.sheets.findings import Finding, Reading
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table import Evening
from scorekeeper.files.sheets.tabs import Tab
from scorekeeper.i18n import _

_SUMMARY = re.compile(r"(?i)übersicht|uebersicht|gesamt|statisti|auswertung|rangliste|summary|overview|standings|total")

Result = frozenset[tuple[str, int]]


class Part(Struct):
    """What was made of one tab."""

    tab: Tab
    evenings: list[Evening]
    findings: list[Finding]
    other_game: bool

    @property
    def names(self) -> set[str]:
        return {folded(name) for evening in self.evenings for name in evening.players}

    @property
    def is_sound(self) -> bool:
        """Most rows sum to zero or have the shape of a hand."""
        rows = [list(row.values()) for evening in self.evenings for row, _note in evening.rows if any(row.values())]
        side = shapes.side_of(rows)
        return sum(not sum(row) or (len(row) > 2 and shapes.is_hand(row, side)) for row in rows) * 2 > len(rows)

    @property
    def is_named_summary(self) -> bool:
        name = self.tab.name
        return bool(_SUMMARY.search(name)) and not find_date(name) and not any(one.date for one in self.evenings)


def without_side_tabs(parts: list[Part], reading: Reading) -> list[Evening]:
    """The evenings of the tabs that hold nights. Their findings go to `reading`; of any other tab, one line does."""
    main = [part for part in parts if part.evenings and not part.is_named_summary]
    regulars = {name for part in main if part.is_sound for name in part.names}
    evenings = []
    for part in parts:
        report = Reporter(reading, Block(part.tab.name, [], [], []))
        odd = bool(regulars and part.evenings) and not part.is_sound and not part.other_game
        if main and part.is_named_summary and any(map(count_numbers, part.tab.rows)):
            report.say(_("This looks like a summary of the other tabs and was left out."))
        elif odd and (not part.names & regulars or meaning(part.tab.name) == "figure"):
            report.say(_("No players' points were found here, so the tab was left out."))
        else:
            if odd:
                report.say(_("These numbers are of another kind than the other tabs' points."), topic="tabs")
            if part.tab.name and not part.evenings and not part.findings and any(map(count_numbers, part.tab.rows)):
                report.say(_("No players' points were found here, so the tab was left out."))
            reading.findings += part.findings
            evenings += part.evenings
    return evenings


def without_repeats(evenings: list[Evening]) -> list[Evening]:
    """A row that repeats a night of another table, a day of it, or the sum of all, is no night of its own."""
    tables: dict[int, list[Evening]] = defaultdict(list)
    for evening in evenings:
        tables[id(evening.report)].append(evening)
    dated: set[tuple[object, Result]] = set()
    detailed: set[Result] = set()
    days: dict[object, Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    repeats = set()
    for table in sorted(tables.values(), key=lambda table: -max(len(evening.rows) for evening in table)):
        lone_rows = all(len(evening.rows) == 1 for evening in table)
        summed = _result(overall)
        # The season's course ends on the sum of all nights.
        is_course = lone_rows and len(table) > 1 and _result(table[-1].totals) == summed
        for evening in table:
            own, day = _result(evening.totals), _day(evening)
            same_day = day and ((day, own) in dated or own == _result(days[day]))
            if own and (is_course or same_day or (lone_rows and (own in detailed or (detailed and own == summed)))):
                evening.report.say(_("Rows that repeat the results of other tables were left out."))
                repeats.add(id(evening))
        for evening in table:
            if id(evening) not in repeats:
                own = _result(evening.totals)
                dated.add((_day(evening), own))
                days[_day(evening)].update(dict(own))
                overall.update(dict(own))
                if not lone_rows:
                    detailed.add(own)
    return [evening for evening in evenings if id(evening) not in repeats]


def _result(totals: Mapping[str, int]) -> Result:
    return frozenset((folded(name), points) for name, points in totals.items() if points)


def _day(evening: Evening) -> tuple[int | None, int, int | None] | None:
    date = evening.date
    return (date.year, date.month, date.day) if date else None
