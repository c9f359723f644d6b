"""The strict reader: cells and a layout in, nights out. What does not fit the layout is a question."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, FoundNight, Reading
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.dates import NO_YEAR, find_date
from scorekeeper.files.sheets.layout import SheetLayout, TableLayout
from scorekeeper.files.sheets.naming import folded, spelled
from scorekeeper.files.sheets.table_reader import Evening, TableReader, placed, rows_of, totals_of
from scorekeeper.files.sheets.tabs import Spreadsheet
from scorekeeper.games import game_named
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.i18n import N_, _
from scorekeeper.limits import POINTS, TITLE_LETTERS

_UNNAMED_TAB = re.compile(r"(?i)(tabelle|sheet|blatt|tabellenblatt)? ?\d*")
TAB_REASONS = {
    "chosen": N_("The tab was left out, as chosen."),
    "hidden": N_("The tab is hidden and was left out."),
    "summary": N_("This looks like a summary of the other tabs and was left out."),
    "money": N_("The tab holds money, not points, and was left out."),
    "counts": N_("The tab counts things other than points and was left out."),
    "no_points": N_("No players' points were found here, so the tab was left out."),
}


def read_tables(sheet: Spreadsheet, layout: SheetLayout) -> Iterator[TableReader]:
    before: Counter[str] = Counter()
    nights = 0
    for table in layout.tables:
        if table.tab not in sheet.tabs:
            raise Refused(_("There is no tab “{name}”.").format(name=table.tab))
        if table.tab not in layout.skipped_tabs:
            reader = TableReader(sheet, layout, table, before)
            before.update({folded(name): points for name, points in totals_of(reader.evenings).items()})
            if (nights := nights + len(reader.evenings)) > limits.NIGHTS:
                raise limits.too_many_nights()
            yield reader


def read(sheet: Spreadsheet, layout: SheetLayout, known: Sequence[str] = ()) -> Reading:
    """Never refuses: what stands in the way is among the reading's questions, so that another layout can settle it."""
    reading = Reading()
    try:
        for reader in read_tables(sheet, layout):
            reading.findings += reader.findings
            for evening in reader.evenings:
                _add_night(reading, sheet, layout, reader.table, evening, known)
        reading.findings += _left_out(sheet, layout)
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


def _add_night(
    reading: Reading,
    sheet: Spreadsheet,
    layout: SheetLayout,
    table: TableLayout,
    evening: Evening,
    known: Sequence[str],
) -> None:
    names = reading.names
    for name in [name for name in evening.players if name not in names]:
        given = (new.strip() for old, new in layout.names.items() if folded(old) == folded(name))
        names[name] = next(given, "") or spelled(name, [*known, *names.values()])
        if "\ufffd" in names[name]:
            text = _("“{name}” has a letter that could not be read in this encoding.").format(name=name)
            reading.findings.append(Finding(text, "encoding", blocking=True))
        if len(names) > limits.NAMES:
            raise limits.too_many_names()
    by_name = None if evening.date or layout.date else find_date(sheet.name, layout.month_first)
    by_name = by_name if by_name and by_name.year > NO_YEAR else None
    date, sign, game = evening.date or layout.date or by_name, -1 if layout.penalty else 1, game_named(table.game)
    if table.preset and table.preset not in game.presets:
        raise Refused(_("The preset “{name}” is unknown.").format(name=table.preset[:40]))
    entries = [
        Manual(points={names[name]: sign * value for name, value in points.items()}, note=note)
        for points, note in evening.entries
    ]
    night = Night(
        game=game.key,
        players=tuple(names[name] for name in evening.players),
        rules=game.presets[table.preset or next(iter(game.presets))],
        entries=(*entries, End()),
        date=date,
        title=(evening.title or ("" if date or _UNNAMED_TAB.fullmatch(table.tab) else table.tab))[:TITLE_LETTERS],
    )
    if any(abs(value) > POINTS for entry in entries for value in entry.points.values()):
        raise Refused(_("Points lie between −{limit} and {limit}.").format(limit=POINTS))
    reading.nights.append(FoundNight(score(night), table.tab, True, bool(by_name)))
