"""The strict reader: cells and a layout in, nights out. What does not fit the layout is a question."""

import datetime
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, Found, Reading
from scorekeeper.files.sheets import evidence, limits
from scorekeeper.files.sheets.cells import Cell, letters
from scorekeeper.files.sheets.dates import NO_YEAR, find_date, parsed
from scorekeeper.files.sheets.layout import BY_PLAYER, Layout, Table
from scorekeeper.files.sheets.naming import folded, spelled
from scorekeeper.files.sheets.tabs import Row, Sheet
from scorekeeper.files.sheets.words import NOT_THE_DAY, meaning, name_in
from scorekeeper.games import game_named
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.i18n import N_, _
from scorekeeper.limits import NOTE_LETTERS, POINTS, TITLE_LETTERS
from scorekeeper.text import DOT, listed, number

_UNNAMED_TAB = re.compile(r"(?i)(tabelle|sheet|blatt|tabellenblatt)? ?\d*")
TAB_REASONS = {
    "chosen": N_("The tab was left out, as chosen."),
    "hidden": N_("The tab is hidden and was left out."),
    "summary": N_("This looks like a summary of the other tabs and was left out."),
    "money": N_("The tab holds money, not points, and was left out."),
    "counts": N_("The tab counts things other than points and was left out."),
    "no_points": N_("No players' points were found here, so the tab was left out."),
}


class Evening(Struct):
    """A night as the sheet has it: each entry's row, points by name as written, and note."""

    date: datetime.date | None
    title: str = ""
    players: dict[str, None] = {}
    entries: list[tuple[int, dict[str, int], str]] = []

    @property
    def totals(self) -> Counter[str]:
        totals = Counter(dict.fromkeys(self.players, 0))
        for _row, points, _note in self.entries:
            totals.update(points)
        return totals


def placed(text: str, tab: str, row: int | None = None, turned: bool = False) -> str:
    places = [_("Tab “{name}”").format(name=tab)] if tab else []
    if row:
        places.append(
            _("Column {letter}").format(letter=letters(row)) if turned else _("Row {number}").format(number=row)
        )
    return ": ".join(filter(None, [", ".join(places), text]))


def rows_of(sheet: Sheet, table: Table) -> list[Row]:
    tab = sheet.tabs[table.tab]
    rows = tab.columns if table.turned else tab.rows
    start, end = (
        bisect_left(rows, at, key=lambda row: row.number) for at in (table.first, (table.last or 1 << 30) + 1)
    )
    return rows[start:end]


class TableReader:
    """`before` has the players' totals at the end of the tables before, by folded name."""

    def __init__(self, sheet: Sheet, layout: Layout, table: Table, before: Counter[str]) -> None:
        self._sheet, self._layout, self.table, self._before = sheet, layout, table, before
        self.findings: list[Finding] = []
        self.evenings: list[Evening] = []
        rows = rows_of(sheet, table)
        self._header = next((row for row in rows if row.number == table.header), Row(0, ()))
        self._roles = {
            role: table.having(role) for role in ("date", "night", "note", "place", "title", "name", "points")
        }
        above = [row for row in reversed(rows) if table.row_role(row.number) in ("title", "header")]
        titles = [row.at(at) for row in above for at in row.where("word", "date", "number") if table.covers(None, at)]
        titles += [row.at(at) for at in reversed(self._roles["title"]) for row in rows]
        texts = [*(one.text for one in titles if not NOT_THE_DAY.search(one.text)), table.tab]
        years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", " ".join([*texts, sheet.name]))
        self._year = int(years[0]) if years else None
        days = [day for text in texts if (day := find_date(text, layout.month_first))]
        # "Januar 2026" in a title gives way to the tab's "9.1.".
        self._day = self._with_year(max(days, key=lambda day: (day.day > 1, day.year > NO_YEAR), default=None))
        self._night, self._open = "", False
        body = [row for row in rows if table.row_role(row.number) not in ("title", "header")]
        (self._by_player if table.kind in BY_PLAYER else self._by_column)(body[::-1] if table.upwards else body)
        # Formulas that were filled down in advance leave nights of nothing but zeros.
        self.evenings = [
            one for one in self.evenings if one.date or any(any(own.values()) for _row, own, _note in one.entries)
        ]

    def say(self, text: str, row: Row | None = None, topic: str | None = None, blocking: bool = False) -> None:
        self.findings.append(
            Finding(placed(text, self.table.tab, row.number if row else None, self.table.turned), topic, blocking)
        )

    def _with_year(self, day: datetime.date | None) -> datetime.date | None:
        if day and day.year == NO_YEAR:
            day = parsed(f"{self._year}-{day.month}-{day.day}") if self._year else None
            if not day:
                self.say(_("A date has no year, so its night is stored without a date."), topic="date")
        self._year = day.year if day else self._year
        return day

    def _date(self, one: Cell, row: Row) -> datetime.date | None:
        if count := re.fullmatch(r"([2-6]\d{4})(?:[.,]\d+)?", one.text):
            return self._sheet.day_zero + datetime.timedelta(int(count[1]))
        day = parsed(
            one.date or (one.text if re.fullmatch(r"\d\d?[./]\d\d?", one.text) else ""), self._layout.month_first
        )
        if not day:
            self.say(_("“{text}” is not a date.").format(text=one.text[:40]), row, "date")
        day = self._with_year(day)
        small_hours = re.search(r"(?i)[ t]0?[0-5]:\d\d(?<!00:00)(?!.*pm)", one.text)
        return self._day if day and self._day and small_hours and (day - self._day).days == 1 else day

    def _played(self, body: list[Row]) -> Iterator[tuple[Row, str]]:
        """The rows that bear on the points. Meanwhile it keeps track of the date, and of where a night ends."""
        for row in body:
            role = self.table.row_role(row.number)
            if role == "ignore":
                self.say(_("This row was left out: it is not a hand."), row)
            elif role == "repeat":
                self.say(_("Rows that repeat the results of other tables were left out."))
            elif role == "night":
                self._open = False
                self._day = next((self._date(row.at(at), row) for at in row.where("date")), self._day)
            elif role in ("points", "start"):
                dates = [row.at(at) for at in self._roles["date"] if row.at(at).kind not in ("empty", "out")]
                day = (self._date(dates[0], row) if dates else None) or self._day
                night = self._text(row, "night") or self._night
                moved = (day, night) != (self._day, self._night) and self.table.kind != "tournament"
                self._open &= not (moved or role == "start" or self.table.kind == "nights")
                self._day, self._night = day, night
                if row.number not in self.table.rows and label_of(row) == "sum":
                    self.say(_("This row is labelled as a sum, but the layout counts it."), row, "layout", True)
                yield row, "points"
            elif role != "remark":
                yield row, role

    def _text(self, row: Row, role: str) -> str:
        return DOT.join(row.at(at).text for at in self._roles[role] if row.at(at).kind not in ("empty", "out"))

    def _evening(self, row: Row) -> Evening:
        if not self._open:
            self._open = True
            self.evenings.append(Evening(self._day))
            if len(self.evenings) > limits.NIGHTS:
                raise limits.too_many_nights()
        self.evenings[-1].title = self.evenings[-1].title or self._text(row, "place")
        return self.evenings[-1]

    def _number(self, row: Row, column: int, name: str) -> int | None:
        one = row.at(column)
        if one.kind == "error":
            text = _("The cell of {name} holds an error, or a formula without a saved value.")
            self.say(text.format(name=name), row, "layout", True)
        elif one.text in self.table.sitting_out:
            self.say(_("“{text}” under {name} was read as sitting out.").format(text=one.text[:40], name=name))
        elif one.kind not in ("number", "empty", "out"):
            self.say(
                _("“{text}” under {name} is not a whole number.").format(text=one.text[:40], name=name),
                row,
                "columns",
                True,
            )
        elif abs(one.number or 0) > POINTS:
            self.say(_("Points lie between −{limit} and {limit}.").format(limit=POINTS), row, None, True)
            return None
        return one.number

    def _by_player(self, body: list[Row]) -> None:
        """A row is one player's. Each column of points is an entry, and so is each time that a name comes again."""
        seen: Counter[str] = Counter()
        columns = self._roles["points"]
        for row, role in self._played(body):
            name = " ".join(filter(None, (row.at(at).text for at in self._roles["name"])))
            values = [self._number(row, at, name) for at in columns] if role == "points" else []
            if all(value is None for value in values):
                continue
            if not name:
                self.say(_("These points have no name beside them."), row, "layout", True)
                continue
            evening = self._evening(row)
            seen = seen if evening.entries else Counter()
            evening.players[name] = None
            for at, value in enumerate(values, seen[name] * len(columns)):
                if at == len(evening.entries):
                    evening.entries.append((row.number, {}, ""))
                if value is not None:
                    evening.entries[at][1][name] = value
            seen[name] += 1

    def _names(self, columns: list[int]) -> list[str]:
        given = {folded(old): new.strip() for old, new in self._layout.names.items()}
        names = []
        for at in columns:
            header, label = (
                name_in(self._header.at(at - self.table.shift).text),
                _("Column {letter}").format(letter=letters(at)),
            )
            chosen = given.get(folded(header or label)) or given.get(folded(letters(at)))
            if not chosen and not header:
                self.say(
                    _("{column} holds a player's points but has no name.").format(column=label), None, "names", True
                )
            names.append((header or label) if folded(header or label) in given else chosen or header or label)
        return names

    def _by_column(self, body: list[Row]) -> None:
        table, columns = self.table, self.table.having("player")
        names = self._names(columns)
        lost = [table.columns.get(at + 1) == "minus" for at in columns]
        zeros = [0] * len(columns)
        earlier = [self._before[folded(name)] for name in names]
        standing: evidence.Points = earlier if table.carried else zeros
        running = table.kind == "running" or table.carried
        of_night, of_part, of_table, carry = zeros, zeros, zeros, zeros
        written: list[tuple[Row, evidence.Points]] = []
        for row, role in self._played(body):
            values = [row.at(at).number for at in columns]
            if role == "names":
                names = [name_in(row.at(at).text) or name for at, name in zip(columns, names, strict=True)]
                continue
            if role == "points":
                values = [self._number(row, at, name) for at, name in zip(columns, names, strict=True)]
            for seat, at in enumerate(columns):
                if lost[seat] and (minus := self._number(row, at + 1, names[seat])) is not None:
                    values[seat] = (values[seat] or 0) - abs(minus)
            if all(value is None for value in values):
                continue
            if role == "sum":
                sums = [
                    of_night,
                    of_part,
                    of_table,
                    standing,
                    evidence.plus(of_table, earlier),
                    evidence.plus(of_table, carry),
                ]
                if written and all(row.at(at).kind != "word" for at in columns):
                    self._check_sum(row, names, values, sums)
                of_part = zeros
            elif role == "carry":
                if any(values) and evidence.agreement(values, of_table) < 1:
                    self.say(_("Points carried over from earlier nights are not imported."), row)
                standing = carry = evidence.plus(values, zeros)
                of_night = of_night if self._open else zeros
            else:
                if not self._open:
                    of_night = zeros
                    standing = standing if table.carried or standing is carry else zeros
                points = evidence.steps([values], standing)[0] if running else values
                standing = evidence.plus(standing, points)
                of_night, of_part, of_table = (evidence.plus(one, points) for one in (of_night, of_part, of_table))
                written.append((row, standing if running else values))
                evening = self._evening(row)
                if len(set(names)) < len(names):
                    self.say(
                        _("Two columns belong to “{name}”.").format(name=max(names, key=names.count)),
                        None,
                        "columns",
                        True,
                    )
                    return
                named = {name: value for name, value in zip(names, points, strict=True) if value is not None}
                evening.players |= dict.fromkeys(named)
                evening.entries.append((row.number, named, self._text(row, "note")[:NOTE_LETTERS]))
        for evening in self.evenings:
            evening.players = {name: None for name in names if name in evening.players} | evening.players
        if evidence.balanced(values for _row, values in written):
            for row, gapped in written:
                self._check_zero(row, names, gapped)

    def _check_zero(self, row: Row, names: list[str], values: evidence.Points) -> None:
        if gap := evidence.total(values):
            culprits = [name for name, value in zip(names, values, strict=True) if value and value * 2 == gap > 0]
            text = _("The points add up to {sum}, not to zero. Imported as written.")
            if len(culprits) == 1:
                text = _("The points add up to {sum}, not to zero. Has {name} lost a minus sign? Imported as written.")
            self.say(text.format(sum=number(gap), name="".join(culprits)), row)

    def _check_sum(self, row: Row, names: list[str], values: evidence.Points, sums: Sequence[evidence.Points]) -> None:
        counted = max(sums, key=lambda one: evidence.agreement(values, one))
        differences = [
            _("{name} {written} instead of {counted}").format(
                name=name, written=number(own), counted=number(other or 0)
            )
            for name, own, other in zip(names, values, counted, strict=True)
            if own not in (None, other) and own is not None
        ]
        if differences:
            self.say(
                _("The sum row differs from the rows: {differences}. The rows count.").format(
                    differences=listed(differences)
                ),
                row,
            )


def label_of(row: Row) -> str | None:
    """What the word that a row begins with means."""
    first = next((one for one in row.cells if one.text), None)
    return meaning(first.text) if first and first.kind in ("word", "date") else None


def read_tables(sheet: Sheet, layout: Layout) -> Iterator[TableReader]:
    before: Counter[str] = Counter()
    nights = 0
    for table in layout.tables:
        if table.tab not in sheet.tabs:
            raise Refused(_("There is no tab “{name}”.").format(name=table.tab))
        if table.tab not in layout.skipped_tabs:
            reader = TableReader(sheet, layout, table, before)
            for evening in reader.evenings:
                before.update({folded(name): points for name, points in evening.totals.items()})
            if (nights := nights + len(reader.evenings)) > limits.NIGHTS:
                raise limits.too_many_nights()
            yield reader


def read(sheet: Sheet, layout: Layout, known: Sequence[str] = ()) -> Reading:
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


def _left_out(sheet: Sheet, layout: Layout) -> Iterator[Finding]:
    tables: dict[str, list[Table]] = {name: [] for name in sheet.tabs}
    for table in layout.tables:
        tables[table.tab].append(table)
    for name, tab in sheet.tabs.items():
        if name in layout.skipped_tabs:
            yield from [Finding(placed(_(TAB_REASONS[layout.skipped_tabs[name]]), name), "tabs")] * bool(tab.rows)
        elif not any(table.turned for table in tables[name]):
            covered = {row.number for table in tables[name] for row in rows_of(sheet, table)}
            if row := next((row for row in tab.rows if row.number not in covered and row.where("number")), None):
                text = _("The layout says nothing about the numbers here.")
                yield Finding(placed(text, name, row.number), "layout", blocking=not tables[name])


def _add_night(
    reading: Reading, sheet: Sheet, layout: Layout, table: Table, evening: Evening, known: Sequence[str]
) -> None:
    names = reading.names
    for name in [name for name in evening.players if name not in names]:
        given = (new.strip() for old, new in layout.names.items() if folded(old) == folded(name))
        names[name] = next(given, "") or spelled(name, [*known, *names.values()])
        if len(names) > limits.NAMES:
            raise Refused(_("A file holds at most {limit} names.").format(limit=limits.NAMES))
    by_name = None if evening.date or layout.date else find_date(sheet.name, layout.month_first)
    by_name = by_name if by_name and by_name.year > NO_YEAR else None
    date, sign, game = evening.date or layout.date or by_name, -1 if layout.penalty else 1, game_named(table.game)
    if table.preset and table.preset not in game.presets:
        raise Refused(_("The preset “{name}” is unknown.").format(name=table.preset[:40]))
    entries = [
        Manual(points={names[name]: sign * value for name, value in points.items()}, note=note)
        for _row, points, note in evening.entries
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
    reading.nights.append(Found(score(night), table.tab, True, bool(by_name)))
