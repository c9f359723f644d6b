"""The strict reader: cells and a layout in, nights out. What does not fit the layout is a question."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, FoundNight, Reading
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.dates import NO_YEAR, find_date
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.naming import folded, spelled
from scorekeeper.files.sheets.table_reader import NightOnSheet, TableReader, placed, rows_of, totals_of
from scorekeeper.games import game_named
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.games.tally import Tally
from scorekeeper.i18n import N_, _
from scorekeeper.limits import POINTS, TITLE_LETTERS
from scorekeeper.text import long_date

_UNNAMED_TAB = re.compile(r"(?i)(tabelle|sheet|blatt|tabellenblatt)? ?\d*")
TAB_REASONS = {
    "chosen": N_("The tab was left out, as chosen."),
    "hidden": N_("The tab is hidden and was left out."),
    "summary": N_("This looks like a summary of the other tabs and was left out."),
    "money": N_("The tab holds money, not points, and was left out."),
    "counts": N_("The tab counts things other than points and was left out."),
    "no_points": N_("No players' points were found here, so the tab was left out."),
}


def read(sheet: Spreadsheet, layout: SheetLayout, known: Sequence[str] = ()) -> Reading:
    """Never refuses: what stands in the way is among the reading's questions, so that another layout can settle it."""
    reading, by_name = Reading(), find_date(sheet.name, layout.month_first)
    by_name = by_name if by_name and by_name.year > NO_YEAR else None
    before: Counter[str] = Counter()
    try:
        for table in layout.tables:
            if table.tab not in sheet.tabs:
                raise Refused(_("There is no tab “{name}”.").format(name=table.tab))
            if table.tab not in layout.skipped_tabs:
                reader = TableReader(sheet, layout, table, before)
                before.update({folded(name): points for name, points in totals_of(reader.evenings).items()})
                reading.findings += reader.findings
                _add_names(reading, layout, reader.evenings, known)
                reading.nights += [_night(layout, table, one, reading.names, by_name) for one in reader.evenings]
        reading.findings += [*_odd_years(reading.nights), *_left_out(sheet, layout)]
    except Refused as refusal:
        reading.findings.append(Finding(refusal.cause, blocking=True))
    if not reading.nights and not reading.questions:
        text = _("No points were found. A sheet needs a row of names with the players' points below them.")
        reading.findings.append(Finding(text, "layout", blocking=True))
    reading.findings = list(dict.fromkeys(reading.findings))
    return reading


def _left_out(sheet: Spreadsheet, layout: SheetLayout) -> Iterator[Finding]:
    covered: dict[str, set[int]] = defaultdict(set)
    for table in layout.tables:
        rows = sheet.tabs[table.tab].rows if table.turned else rows_of(sheet, table)
        covered[table.tab] |= {row.number for row in rows}
    for name, tab in sheet.tabs.items():
        if name in layout.skipped_tabs and tab.rows:
            yield placed(TableLayout(tab=name), Finding(_(TAB_REASONS[layout.skipped_tabs[name]]), "tabs"))
        elif row := next((row for row in tab.rows if row.number not in covered[name] and row.where("number")), None):
            finding = Finding(_("The layout says nothing about the numbers here."), "layout", not covered[name])
            yield placed(TableLayout(tab=name), finding, row.number)


def _odd_years(nights: list[FoundNight]) -> Iterator[Finding]:
    """A year that lies ahead, or far from the file's others, is most likely mistyped."""
    days = sorted(filter(None, (night.score.head.date for night in nights)))
    years = Counter(day.year for day in days)
    for day in days:
        near = sum(years[year] for year in range(day.year - 5, day.year + 6))
        if (near * 2 <= len(days) and near < 3) or not 1950 <= day.year <= datetime.date.today().year + 1:
            yield Finding(_("Is the year of {date} mistyped? Imported as written.").format(date=long_date(day)))


def _add_names(reading: Reading, layout: SheetLayout, evenings: list[NightOnSheet], known: Sequence[str]) -> None:
    names = reading.names
    limits.check_nights(len(reading.nights) + len(evenings))
    for name in (name for evening in evenings for name in evening.players if name not in names):
        given = (new.strip() for old, new in layout.names.items() if folded(old) == folded(name))
        names[name] = next(given, "") or spelled(name, [*known, *names.values()])
        if "\ufffd" in names[name]:
            text = _("“{name}” has a letter that could not be read in this encoding.").format(name=name)
            reading.findings.append(Finding(text, "encoding", blocking=True))
        if len(names) > limits.NAMES:
            raise Refused(_("A file holds at most {limit} names.").format(limit=limits.NAMES))


def _night(
    layout: SheetLayout, table: TableLayout, evening: NightOnSheet, names: dict[str, str], by_name: datetime.date | None
) -> FoundNight:
    date, game = evening.date or layout.date or by_name, game_named(table.game)
    if (preset := table.preset or next(iter(game.presets))) not in game.presets:
        raise Refused(_("The preset “{name}” is unknown.").format(name=preset[:40]))
    sign = -1 if layout.penalty else 1
    entries = [Manual(points={names[n]: sign * own[n] for n in own}, note=note) for own, note in evening.entries]
    if any(abs(value) > POINTS for entry in entries for value in entry.points.values()):
        raise Refused(_("Points lie between −{limit} and {limit}.").format(limit=POINTS))
    night = Night(
        game=game.key,
        players=tuple(map(names.__getitem__, evening.players)),
        rules=game.presets[preset],
        entries=(*entries, End()),
        date=date,
        title=(evening.title or ("" if date or _UNNAMED_TAB.fullmatch(table.tab) else table.tab))[:TITLE_LETTERS],
    )
    return FoundNight(Tally.of(score(night)), table.tab, True, bool(by_name) and date is by_name)
