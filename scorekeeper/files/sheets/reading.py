"""A whole spreadsheet, read into nights."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.arrangements import plain_tables
from scorekeeper.files.sheets.blocks import Block, Reporter, count_numbers, find_blocks
from scorekeeper.files.sheets.cells import column_letters, meaning
from scorekeeper.files.sheets.columns import Columns
from scorekeeper.files.sheets.dates import Written, find_date, find_year, month_comes_first
from scorekeeper.files.sheets.findings import Choices, Finding, Found, Reading
from scorekeeper.files.sheets.lines import find_lines
from scorekeeper.files.sheets.naming import folded, spelled
from scorekeeper.files.sheets.side_tabs import Part, without_repeats, without_side_tabs
from scorekeeper.files.sheets.table import Evening, read_table
from scorekeeper.files.sheets.tabs import Tab
from scorekeeper.games import GAMES, game_named
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.i18n import _
from scorekeeper.limits import PLAYERS, POINTS, TITLE_LETTERS
from scorekeeper.text import long_date

_USUAL_GAME = next(iter(GAMES))
_UNNAMED_TAB = re.compile(r"(?i)(tabelle|sheet|blatt|tabellenblatt)? ?\d*")


def read_sheet(tabs: list[Tab], file_name: str, choices: Choices, known: Sequence[str] = ()) -> Reading:
    """Never refuses: what stands in the way is among the reading's questions, so that a choice can settle it."""
    reading = _Reader(tabs, file_name, choices, known).reading
    if any(question.topic == "rows" for question in reading.questions) and reading.row_kinds in (
        {"hands"},
        {"running"},
    ):
        # A group keeps all its tabs one way, so the clear ones speak for a short one.
        return _Reader(tabs, file_name, structs.replace(choices, rows=reading.row_kinds.pop()), known).reading
    return reading


class _Reader:
    def __init__(self, tabs: list[Tab], file_name: str, choices: Choices, known: Sequence[str]) -> None:
        self.reading = Reading()
        self._file_name = file_name
        self._choices = choices
        self._known = list(known)
        self._matched: set[str] = set()
        self._standing: dict[str, int] = {}
        self._tables = 0
        skipped = {name.casefold() for name in choices.skipped_tabs}
        tabs = [tab for tab in tabs if tab.name.casefold() not in skipped]
        try:
            evenings = without_side_tabs([self._read_tab(tab) for tab in tabs], self.reading)
            if len(evenings) > limits.NIGHTS:
                raise limits.too_many_nights()
        except Refused as refusal:
            self._ask(refusal.cause)
            return
        self._add_nights(without_repeats(evenings))
        for key in [*choices.players, *choices.roles]:
            if key not in self._matched and self.reading.columns and not choices.skipped_tabs:
                self._ask(_("There is no column “{column}”.").format(column=key))
        if not self.reading.nights and not self.reading.questions:
            text = _("No points were found. A sheet needs a row of names with the players' points below them.")
            self.reading.findings.append(Finding(text, "columns" if self.reading.columns else None, blocking=True))
        self.reading.findings = list(dict.fromkeys(self.reading.findings))

    def _ask(self, text: str) -> None:
        self.reading.findings.append(Finding(text, blocking=True))

    def _read_tab(self, tab: Tab) -> Part:
        blocks = [table for block in find_blocks(tab) for table in plain_tables(block)]
        evenings = [evening for block in blocks for evening in self._read_block(block)]
        findings, self.reading.findings = self.reading.findings, []
        return Part(tab, evenings, findings, any(map(self._game_of, blocks)))

    def _read_block(self, block: Block) -> list[Evening]:
        report = Reporter(self.reading, block)
        lines = find_lines(block, report)
        if not any(line.role == "points" for line in lines):
            if len(lines) != 1 or self._tables:
                return []
            # Nothing but the night's result.
            lines[0].role = "points"
        self._tables += 1
        days = {one.date for line in lines for one in line.row.cells}
        if self._tables > limits.NIGHTS or len(days) > limits.NIGHTS * 2:
            raise limits.too_many_nights()
        if len(self.reading.names) > limits.NAMES:
            raise Refused(_("A file holds at most {limit} names.").format(limit=limits.NAMES))
        columns = Columns(lines, self._choices, report)
        self._matched |= columns.matched
        for column in columns.described():
            if column.role == "player" or column.label not in self.reading.columns:
                self.reading.columns[column.label] = column
        if len(columns.players) > PLAYERS:
            report.ask(_("A table has at most {limit} players.").format(limit=PLAYERS), "columns")
            return []
        if len(columns.players) < 2 or (not any(block.header) and len(lines) < 2):
            if self._tables > 1 and not block.tab:
                report.say(_("No players' points were found in the table that starts here."), lines[0].row, "columns")
            return []
        for title in block.titles:
            if count_numbers(title) >= 4 and not any(meaning(one.text) for one in title.cells):
                report.say(_("This row stands above the names and was left out."), title)
        self._name_players(columns, report)
        choices = structs.replace(self._choices, game=self._game_of(block))
        evenings = read_table(lines, columns, choices, self._standing, report)
        for evening in evenings:
            for name, points in evening.totals.items():
                self._standing[name.casefold()] = self._standing.get(name.casefold(), 0) + points
        return evenings

    def _game_of(self, block: Block) -> str | None:
        """None for the usual game, whose rows are held to its shapes."""
        words = " ".join([*(one.text for row in block.titles for one in row.cells), block.tab, self._file_name])
        key = self._choices.game or next((key for key in GAMES if key in words.lower()), None)
        return None if key == _USUAL_GAME else key

    def _name_players(self, columns: Columns, report: Reporter) -> None:
        given = {folded(old): new.strip() for old, new in self._choices.names.items()}
        names = self.reading.names
        for at in columns.players:
            label, header = columns.label(at), columns.header[at]
            chosen = given.get(folded(label)) or (label != header and given.get(folded(column_letters(at))))
            if not chosen and not header:
                report.ask(_("{column} holds a player's points but has no name.").format(column=label), "names")
            names[label] = chosen or spelled(header or label, self._known)
            if names[label] not in self._known:
                self._known.append(names[label])
        for name, count in Counter(names[columns.label(at)] for at in columns.players).items():
            if count > 1:
                report.ask(_("Two columns belong to “{name}”.").format(name=name), "columns")

    def _add_nights(self, evenings: list[Evening]) -> None:
        choices = self._choices
        dates = [evening.date or _date_above(evening.report.block) for evening in evenings]
        by_name = find_date(self._file_name)
        month_first = choices.month_first
        if month_first is None:
            month_first = month_comes_first(date for date in [*dates, by_name] if date)
        years = [date.year for date in dates[:50] if date and date.year]
        doubted = False
        for evening, own in zip(evenings, dates, strict=True):
            block, written = evening.report.block, own or (None if choices.date else by_name)
            titles = [one.text for row in block.titles for one in row.cells]
            year = find_year([*titles, block.tab, self._file_name]) or next(iter(years), None)
            date = (written and written.resolved(bool(month_first), year)) or choices.date
            if written and written.month and not date:
                evening.report.say(_("A date has no year, so its night is stored without a date."), topic="date")
            if written and written.is_ambiguous and month_first is None and not doubted:
                doubted = True
                text = _("Day and month could be either way round. The date was read as {date}.")
                evening.report.say(text.format(date=long_date(date)), topic="date_order")
            game = game_named(self._game_of(block) or _USUAL_GAME)
            title = evening.title or ("" if _UNNAMED_TAB.fullmatch(block.tab) or date else block.tab[:TITLE_LETTERS])
            entries = [Manual(points=points, note=note) for points, note in evening.rows]
            night = Night(
                game=game.key,
                players=tuple(evening.players),
                rules=next(iter(game.presets.values())),
                entries=(*entries, End()),
                date=date,
                title=title,
            ).renamed(self.reading.names)
            if len(set(night.players)) < len(night.players):
                continue
            try:
                if any(abs(value) > POINTS for entry in entries for value in entry.points.values()):
                    raise Refused(_("Points lie between −{limit} and {limit}.").format(limit=POINTS))
                self.reading.nights.append(Found(score(night), block.tab, True, own is None and bool(written)))
            except Refused as refusal:
                evening.report.ask(refusal.cause, None)


def _date_above(block: Block) -> Written | None:
    """The title nearest to the names, or the tab's name. "As of" and "printed on" are not the night's date."""
    cells = [one for row in reversed(block.titles) for one in row.cells if one.date]
    asides = re.compile(r"(?i)stand\b|export|erstellt|gedruckt|created|printed|generated|seit\b|since\b")
    dates = [one.date for one in cells if not asides.search(one.text)] + [find_date(block.tab)]
    found = [date for date in dates if date]
    return max(found, key=lambda date: (bool(date.day), bool(date.year)), default=None)
