"""One table, read strictly by its layout."""

import datetime
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.cells import EMPTY, NO_ROW, Spreadsheet, TabCell, TabRow, cell, letters
from scorekeeper.files.sheets.dates import NO_YEAR, find_date, goes_on, parsed, year_in
from scorekeeper.files.sheets.evidence import Points, agreement, balanced, plus, steps_of, total
from scorekeeper.files.sheets.layout import BY_PLAYER, PLAYED, ColumnRole, SheetLayout, TableLayout
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.words import FIRST_NAME, NOT_THE_DAY, meaning, name_in
from scorekeeper.i18n import _
from scorekeeper.limits import ENTRIES, NOTE_LETTERS, POINTS
from scorekeeper.text import DOT, listed, long_date, number


class NightOnSheet(Struct):
    """A night as the sheet has it: each entry's points, by name as written, and its note."""

    date: datetime.date | None
    title: str = ""
    players: dict[str, None] = {}
    entries: list[tuple[dict[str, int], str]] = []
    rows: dict[int, None] = {}

    @property
    def idle(self) -> set[str]:
        """Those who have nothing but zeros."""
        return self.players.keys() - {name for points, _note in self.entries for name in points if points[name]}

    def drop(self, names: set[str]) -> None:
        self.players = {name: None for name in self.players if name not in names}
        self.entries = [({n: points[n] for n in points if n not in names}, note) for points, note in self.entries]


def totals_of(evenings: Iterable[NightOnSheet]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for name, own in (pair for evening in evenings for points, _note in evening.entries for pair in points.items()):
        totals[name] = totals.get(name, 0) + own
    return totals


def placed(table: TableLayout, finding: Finding, row: int | None = None, column: int | None = None) -> Finding:
    """The finding with its place before its text. `row` and `column` are the table's."""
    line = _("Column {letter}") if table.turned else _("Row {number}")
    places = {_("Tab “{name}”"): table.tab, line: row}
    said = {"name": table.tab, "letter": letters(row or 0), "number": row}
    place = ", ".join(text.format(**said) for text, given in places.items() if given)
    spot = TabSpot(table.tab, column, row) if table.turned else TabSpot(table.tab, row, column)
    return Finding(f"{place}: {finding.text}" if place else finding.text, finding.topic, finding.blocking, spot)


def rows_of(sheet: Spreadsheet, table: TableLayout) -> list[TabRow]:
    rows = sheet.tabs[table.tab].columns if table.turned else sheet.tabs[table.tab].rows
    edges = (table.first, (table.last or 1 << 30) + 1)
    rows = rows[slice(*(bisect_left(rows, edge, key=lambda row: row.number) for edge in edges))]
    return rows if (table.left, table.right) == (1, None) else clipped(rows, table)


def clipped(rows: list[TabRow], table: TableLayout) -> list[TabRow]:
    """Without the cells beside the table."""
    inside = (TabRow(row.number, (EMPTY,) * (table.left - 1) + row.cells[table.left - 1 : table.right]) for row in rows)
    return [row for row in inside if any(one.text for one in row.cells)]


def net(table: TableLayout, row: TabRow, column: int) -> int | None:
    """A cell's number, less the minus points beside it."""
    minus = row.at(column + 1).number if table.columns.get(column + 1) == "minus" else None
    return row.at(column).number if minus is None else (row.at(column).number or 0) - abs(minus)


def label_of(row: TabRow) -> str | None:
    """What the word that a row begins with means."""
    first = next((one for one in row.cells if one.text), None)
    return meaning(first.text) if first and first.kind in ("word", "date") else None


class TableReader:
    """`before` has the players' totals at the end of the tables before, by folded name."""

    def __init__(self, sheet: Spreadsheet, layout: SheetLayout, table: TableLayout, before: Counter[str]) -> None:
        self._sheet, self._layout, self.table, self._before = sheet, layout, table, before
        self.findings: list[Finding] = []
        self.evenings: list[NightOnSheet] = []
        self._columns = {role: table.having(role) for role in set(table.columns.values())}
        rows = rows_of(sheet, table)
        self._header = next((row for row in rows if row.number == table.header), NO_ROW)
        self._date_by_titles(rows)
        self._night, self._time, self._open = "", "", False
        body = [row for row in rows if table.row_role(row.number) not in ("title", "header")]
        if self._columns.keys() & {"player", "points"}:
            (self._by_player if table.kind in BY_PLAYER else self._by_column)(body)
        elif row := next((row for row in body if len(row.where("number")) > 2), None):
            self._say(_("No players' points were found in the table that starts here."), row, "layout")
        # Formulas that were filled down in advance leave nights of nothing but zeros.
        self.evenings = [one for one in self.evenings if len(one.idle) < len(one.players)]
        for evening in self.evenings if table.zero_is_absent else ():
            evening.drop(evening.idle)

    def _date_by_titles(self, rows: list[TabRow]) -> None:
        table, layout = self.table, self._layout
        above = [row for row in reversed(rows) if table.row_role(row.number) in ("title", "header")]
        titles = [row.at(at) for row in above for at in row.where("word", "date", "number")]
        titles += [row.at(at) for at in reversed(table.having("title")) for row in rows]
        # A form's one field "Date:" may also stand below or beside the points.
        fields = [row.at(at) for row in rows for at in row.where("date") if meaning(row.at(at - 1).text) == "date"]
        titles += [] if fields[1:] else fields
        texts = [*(one.text for one in titles if not NOT_THE_DAY.search(one.text)), table.tab]
        self._year, self._first_month = year_in(" ".join([*texts, self._sheet.name, str(layout.date)]))
        days = filter(None, (find_date(text, layout.month_first) for text in texts))
        # "Januar 2026" in a title gives way to the tab's "9.1.".
        self._day = self._with_year(max(days, key=lambda day: (day.day > 1, day.year > NO_YEAR), default=None))

    def _say(self, text: str, row: TabRow | None = None, topic: str | None = None) -> None:
        self.findings.append(placed(self.table, Finding(text, topic), row.number if row else None))

    def _ask(self, text: str, topic: str | None, row: TabRow | None = None, column: int | None = None) -> None:
        self.findings.append(placed(self.table, Finding(text, topic, True), row.number if row else None, column))

    def _cells(self, row: TabRow, role: ColumnRole) -> list[TabCell]:
        return [row.at(at) for at in self._columns.get(role, ()) if row.at(at).kind not in ("empty", "out")]

    def _text(self, row: TabRow, role: ColumnRole) -> str:
        return DOT.join(one.text for one in self._cells(row, role)) if role in self._columns else ""

    def _with_year(self, day: datetime.date | None, in_order: bool = False) -> datetime.date | None:
        """A season's title places every date. Otherwise, among dates `in_order`, January follows December."""
        by_season = self._first_month == 7 and day and day.year == NO_YEAR
        if day and day.year == NO_YEAR:
            year = self._year + (day.month < self._first_month)
            if not (day := parsed(f"{year}-{day.month}-{day.day}") if self._year else None):
                self._say(_("A date has no year, so its night is stored without a date."), topic="date")
            elif year > self._year and not by_season:
                self._say(_("A date has no year, and was read as {date}.").format(date=long_date(day)))
        if day and not by_season:
            self._year, self._first_month = day.year, day.month - 7 if in_order else 1
        return day

    def _date(self, one: TabCell, row: TabRow) -> datetime.date | None:
        if count := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", one.text):
            return self._sheet.day_zero + datetime.timedelta(int(count[1]))
        written = one.text if re.fullmatch(r"\d\d?[./]\d\d?", one.text) else one.date
        if not (day := parsed(written, self._layout.month_first)):
            self._say(_("“{text}” is not a date.").format(text=one.text[:40]), row, "date")
        if year := year_in(self._text(row, "year"))[0]:
            self._year, self._first_month = year, 1
        day = self._with_year(day, self.table.kind not in BY_PLAYER)
        small_hours, self._time = goes_on(one.text, self._time), one.text
        return self._day if day and self._day and small_hours and (day - self._day).days == 1 else day

    def _played(self, body: list[TabRow]) -> Iterator[tuple[TabRow, str]]:
        """The rows that bear on the points. Meanwhile it keeps track of the date, and of where a night ends."""
        for row, dated in self._in_order(body):
            role = self.table.row_role(row.number)
            if role == "ignore":
                text = _("This row was left out: it is not a hand.")
                self._say(_("This column was left out: it holds no points.") if self.table.turned else text, row)
            elif role == "repeat":
                self._say(_("Rows that repeat the results of other tables were left out."))
            elif role == "night":
                self._open = False
                self._day = next((self._date(row.at(at), row) for at in row.where("date")), self._day)
            elif role in PLAYED:
                same_night = self.table.kind == "tournament" or self._stays(dated)
                self._open &= same_night and role != "start" and self.table.kind != "nights"
                if row.number not in self.table.rows and label_of(row) == "sum":
                    self._ask(_("This row is labelled as a sum, but the layout counts it."), "layout", row)
                yield row, "points"
            elif role != "remark":
                yield row, role

    def _in_order(self, body: list[TabRow]) -> list[tuple[TabRow, TabRow]]:
        """Each row with the one that dates it. A date that is written once may stand by a night's last hand."""
        rows = body[::-1] if self.table.upwards else body
        played = [row for row in rows if row.where("number") and self.table.row_role(row.number) in PLAYED]
        ends, dating = [bool(self._cells(row, "date")) for row in played[:1] + played[-2:]], list(rows)
        by_last = ends[-1:] == [True] if self.table.upwards else ends == [False, False, True]
        for at in reversed(range(len(rows) - 1)) if by_last else ():
            dating[at] = rows[at] if self._cells(rows[at], "date") else dating[at + 1]
        return list(zip(rows, dating, strict=True))

    def _stays(self, row: TabRow) -> bool:
        """Whether the row's date and night are those before. A date that cannot be read still parts the nights."""
        before, dates = (self._day, self._night), self._cells(row, "date")
        dates = [cell(".".join(one.text for one in dates))] if len(dates) == 3 and dates[0].number else dates
        day = self._date(dates[0], row) if dates else self._day
        unread = dates[0].text if dates and not day and re.search(r"\d", dates[0].text) else ""
        day, night = day or (None if unread else self._day), self._text(row, "night") + unread
        self._day, self._night = day, night or (self._night if day == self._day else "")
        return before == (self._day, self._night)

    def _evening(self, row: TabRow, begun: NightOnSheet | None = None) -> NightOnSheet:
        if not (begun or self._open):
            self.evenings.append(NightOnSheet(self._day))
        limits.check_nights(len(self.evenings))
        evening, self._open = begun or self.evenings[-1], True
        if len(evening.entries) > ENTRIES:
            raise Refused(_("A night holds at most {limit} entries.").format(limit=ENTRIES))
        evening.rows[row.number] = None
        evening.title = evening.title or self._text(row, "place")
        return evening

    def _is_readable(self, row: TabRow, column: int, name: str) -> bool:
        one = row.at(column)
        if one.kind in ("number", "empty", "out") and abs(one.number or 0) <= POINTS:
            return True
        said = {"text": one.text[:40], "name": name}
        if one.number:
            self._ask(_("Points lie between −{limit} and {limit}.").format(limit=POINTS), None, row, column)
        elif one.text in self.table.sitting_out:
            self._say(_("“{text}” under {name} was read as sitting out.").format(**said))
        elif one.kind == "error":
            text = _("The cell of {name} holds an error, or a formula without a saved value.")
            self._ask(text.format(name=name), "layout", row, column)
        else:
            self._ask(_("“{text}” under {name} is not a whole number.").format(**said), "columns", row, column)
        return not one.number

    def _by_player(self, body: list[TabRow]) -> None:
        """Names stand in the rows. Each column of points is an entry, and so is each time that a name comes again."""
        names, points, paired = self.table.having("name"), self.table.having("points"), self.table.has_pairs
        names.sort(key=lambda at: not paired and not FIRST_NAME.match(self._header.at(at).text))
        seats = [([name], [own]) for name, own in zip(names, points, strict=True)] if paired else [(names, points)]
        self._begun: dict[object, NightOnSheet] = {}
        self._seen: Counter[tuple[int, str]] = Counter()
        for row, role in self._played(body):
            for named, columns in seats if role == "points" else ():
                self._seat(row, " ".join(filter(None, (row.at(at).text for at in named))), columns, paired)
        entries = [(evening, entry) for evening in self.evenings for entry, _note in evening.entries]
        for evening, entry in entries if balanced(entry.values() for _evening, entry in entries) else ():
            self._check_zero(TabRow(min(evening.rows), ()), list(entry), list(entry.values()))

    def _seat(self, row: TabRow, name: str, columns: list[int], paired: bool) -> None:
        values = {n: own for n, at in enumerate(columns) if (own := self._value(row, at, name, "points")) is not None}
        if values and not name:
            self._ask(_("These points have no name beside them."), "layout", row)
        elif values:
            # A list may be sorted by name, so the rows of a night need not follow each other.
            key = (self._day, self._night) if row.number not in self.table.rows else row.number
            evening = self._begun[key] = self._evening(row, self._begun.get(key) if self._day or self._night else None)
            evening.players[name] = None
            start = len(evening.rows) - 1 if paired else self._seen[id(evening), name]
            self._seen[id(evening), name] += len(columns)
            evening.entries += [({}, "") for _new in range(len(evening.entries), start + max(values) + 1)]
            for at, value in values.items():
                evening.entries[start + at][0][name] = evening.entries[start + at][0].get(name, 0) + value

    def _name(self, column: int) -> str:
        """As the header has it, or as the layout names the column's letter."""
        given = {folded(old): new.strip() for old, new in self._layout.names.items()}
        header = name_in(self._header.at(column - self.table.shift).text)
        label = header or _("Column {letter}").format(letter=letters(column))
        chosen = label if folded(label) in given else given.get(folded(letters(column)))
        if not chosen and not header:
            text = _("{column} holds a player's points but has no name.")
            self._ask(text.format(column=label), "names", None, column)
        return chosen or label

    def _by_column(self, body: list[TabRow]) -> None:
        columns = self.table.having("player")
        names = list(map(self._name, columns))
        self._zeros, self._earlier = [0] * len(names), [self._before[folded(name)] for name in names]
        self._standing = self._earlier if self.table.carried else self._zeros
        self._of_night = self._of_part = self._of_table = self._carry = self._zeros
        self._written: list[tuple[TabRow, Points]] = []
        takers = {"sum": self._take_sum, "carry": self._take_carry, "points": self._take_points}
        for row, role in self._played(body):
            if role == "names":
                names = [name_in(row.at(at).text) or name for at, name in zip(columns, names, strict=True)]
            elif set(values := [self._value(row, *seat, role) for seat in zip(columns, names, strict=True)]) != {None}:
                takers[role](row, names, values)
        for evening in self.evenings:
            evening.players = dict.fromkeys(filter(evening.players.__contains__, names)) | evening.players
        for row, gapped in self._written if balanced(values for _row, values in self._written) else ():
            self._check_zero(row, names, gapped)

    def _take_carry(self, row: TabRow, _names: list[str], values: Points) -> None:
        if any(values) and agreement(values, self._of_table) < 1:
            self._say(_("Points carried over from earlier nights are not imported."), row)
        self._standing = self._carry = plus(values, self._zeros)

    def _take_points(self, row: TabRow, names: list[str], values: Points) -> None:
        table, running = self.table, self.table.kind == "running" or self.table.carried
        if len(set(names)) < len(names):
            return self._ask(_("Two columns belong to “{name}”.").format(name=max(names, key=names.count)), "columns")
        goes_on = self._open or table.carried or self._standing is self._carry
        standing = self._standing if goes_on and table.rows.get(row.number) != "anew" else self._zeros
        points = steps_of([values], standing)[0] if running else values
        self._standing = plus(standing, points)
        if table.rows:
            sums = (self._of_night if self._open else self._zeros, self._of_part, self._of_table)
            self._of_night, self._of_part, self._of_table = (plus(one, points) for one in sums)
        self._written.append((row, self._standing if running else values))
        named = {name: value for name, value in zip(names, points, strict=True) if value is not None}
        evening = self._evening(row)
        evening.players |= dict.fromkeys(named)
        return evening.entries.append((named, self._text(row, "note")[:NOTE_LETTERS]))

    def _value(self, row: TabRow, column: int, name: str, role: str) -> int | None:
        if role == "points" and self.table.columns.get(column + 1) == "minus":
            self._is_readable(row, column + 1, name)
        return net(self.table, row, column) if role != "points" or self._is_readable(row, column, name) else None

    def _check_zero(self, row: TabRow, names: list[str], values: Points) -> None:
        if gap := total(values):
            culprits = [name for name, value in zip(names, values, strict=True) if value and value * 2 == gap > 0]
            text = _("The points add up to {sum}, not to zero. Imported as written.")
            if len(culprits) == 1:
                text = _("The points add up to {sum}, not to zero. Has {name} lost a minus sign? Imported as written.")
            self._say(text.format(sum=number(gap), name="".join(culprits)), row)

    def _take_sum(self, row: TabRow, names: list[str], values: Points) -> None:
        dates = [row.at(at) for at in row.where("date") if not NOT_THE_DAY.search(row.at(at).text)]
        if dates and self._open and not self.evenings[-1].date:
            self.evenings[-1].date, self._open = self._date(dates[0], row), False
        whole, earlier = self._of_table, (self._earlier, self._carry)
        sums = (self._of_night, self._of_part, whole, self._standing, *(plus(whole, one) for one in earlier))
        counted, self._of_part = max(sums, key=lambda one: agreement(values, one)), self._zeros
        differences = [
            _("{name} {written} instead of {counted}").format(name=name, written=number(own), counted=number(other))
            for name, own, other in zip(names, values, counted, strict=True)
            if own is not None and own != other
        ]
        if differences and self._written and not {*row.where("word")} & {*self._columns["player"]}:
            text = _("The sum row differs from the rows: {differences}. The rows count.")
            self._say(text.format(differences=listed(differences)), row)
