"""A spreadsheet on its way from the proposed layout to one that a person has settled.

A question stays open until it is answered or a change settles the very thing it asks; no other click dismisses it.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from msgspec import Struct, structs

from scorekeeper.files.found import Finding, Reading, TabSpot
from scorekeeper.files.importing import SheetReading, Source, read_sheet
from scorekeeper.files.sheets import editing, split_table
from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.corrections import corrected
from scorekeeper.files.sheets.differences import LayoutChange, applied, differences
from scorekeeper.files.sheets.layout import Choices, SheetLayout, TableLayout
from scorekeeper.files.sheets.proposer import Doubt, propose
from scorekeeper.files.sheets.reader import read
from scorekeeper.files.sheets.roles import POINTS, RowOrColumn, TabRoles, kind_of, kind_words, line_role, role_words
from scorekeeper.files.sheets.table_reader import rows_of
from scorekeeper.files.sheets.tabs import Spreadsheet
from scorekeeper.i18n import _
from scorekeeper.text import listed

# The proposer's hints that hold until this field of the layout is changed.
_HINTS = {"penalty": "penalty", "date_order": "month_first"}
_WEIGHTIEST_FIRST = ("tables", "skipped_tabs", "kind", "carried", "columns", "rows")


class OpenDoubt(Struct, frozen=True):
    """A doubt, with what each answer changes and what it is called."""

    text: str
    topic: str | None
    spot: TabSpot | None
    changes: list[list[LayoutChange]]
    words: list[str]

    @property
    def heart(self) -> list[LayoutChange]:
        """What is asked, without what only follows from the answer."""
        return _heart([one for changes in self.changes for one in changes])

    @property
    def spots(self) -> list[TabSpot]:
        """All the rows or columns that it is about."""
        return _lines(self.heart) or ([self.spot] if self.spot else [])

    def is_about(self, table: TableLayout) -> bool:
        if heart := self.heart:
            return any(one.concerns(table) for one in heart)
        if not (spot := self.spot) or spot.tab != table.tab:
            return False
        return table.covers(spot.column, spot.row) if table.turned else table.covers(spot.row, spot.column)


class Answer(Struct, frozen=True):
    words: str
    layout: SheetLayout
    nights: int
    totals: dict[str, int]


class Question(Struct, frozen=True):
    """The same doubt about several tables is one question. `waiting` counts the doubts that come after it."""

    doubts: list[OpenDoubt]
    answers: list[Answer]
    waiting: int


class ImportSession(Struct, frozen=True):
    proposed: SheetReading
    sheet: Spreadsheet
    layout: SheetLayout
    doubts: list[OpenDoubt]
    touched: bool = False

    @classmethod
    def of(cls, reading: SheetReading) -> Self:
        return cls(reading, reading.sheet, reading.layout, [_opened(one) for one in reading.doubts])

    def edited(self, layout: SheetLayout) -> Self:
        made = differences(self.layout, layout)
        doubts = [one for one in self.doubts if not any(own.meets(other) for own in one.heart for other in made)]
        sheet = self.sheet if layout.cells == self.layout.cells else corrected(self.sheet, layout)
        return structs.replace(self, sheet=sheet, layout=layout, doubts=doubts, touched=True)

    def answered(self, question: Question, answer: Answer) -> Self:
        doubts = [one for one in self.doubts if one not in question.doubts]
        return structs.replace(self, layout=answer.layout, doubts=doubts, touched=True)

    def with_tab(self, tab: str, counts: bool, known: Sequence[str] = ()) -> Self:
        """A tab that the proposer passed over is now put before it, alone."""
        layout = editing.with_tab(self.layout, tab, counts)
        others = [table for table in self.layout.tables if table.tab != tab]
        if not counts or (len(others) < len(self.layout.tables) and tab not in self.proposed.layout.skipped_tabs):
            return self.edited(layout)
        alone = structs.replace(self.sheet, tabs={tab: structs.replace(self.sheet.tabs[tab], hidden=False)})
        proposal = propose(alone, Choices(month_first=layout.month_first), known)
        own = [one if one.columns else editing.sketched(alone, one) for one in proposal.layout.tables]
        order = {name: at for at, name in enumerate(self.sheet.tabs)}
        tables = sorted([*others, *(own or [TableLayout(tab=tab)])], key=lambda table: order[table.tab])
        new = self.edited(structs.replace(layout, tables=tuple(tables)))
        kept = [one for one in new.doubts if not one.spot or one.spot.tab != tab]
        return structs.replace(new, doubts=kept + [_opened(one) for one in proposal.doubts])

    def split(self, table: TableLayout, column: int, known: Sequence[str] = ()) -> Self:
        """Another table begins at this column. What a person has said of the whole holds for both."""
        proposed = [one for one in self.proposed.layout.tables if one.tab == table.tab]
        kind = None if table.kind in {one.kind for one in proposed} else table.kind
        choices = Choices(rows=kind, game=table.game, month_first=self.layout.month_first)
        at = self.layout.tables.index(table)
        parts, found, doubts = split_table.parts_of(table, column), [], []
        for part in parts:
            alone = split_table.cut_out(self.sheet, part)
            proposal = propose(alone, choices, known)
            understood = not proposal.layout.skipped_tabs and any(one.columns for one in proposal.layout.tables)
            found.append(proposal.layout.tables if understood else (editing.sketched(alone, part),))
            doubts.append(proposal.doubts if understood else [])

        def whole(side: int, own: SheetLayout) -> SheetLayout:
            tables = [own.tables if index == side else each for index, each in enumerate(found)]
            new = [one for pair in zip(parts, tables, strict=True) for one in split_table.put_back(self.sheet, *pair)]
            new = [structs.replace(one, preset=table.preset or one.preset) for one in new]
            return structs.replace(self.layout, tables=(*self.layout.tables[:at], *new, *self.layout.tables[at + 1 :]))

        new = self.edited(whole(-1, self.layout))
        opened = [_opened(one, partial(whole, side)) for side, own in enumerate(doubts) for one in own]
        return structs.replace(new, doubts=[one for one in new.doubts if not one.is_about(table)] + opened)

    def afresh(self, known: Sequence[str] = ()) -> Self:
        """As proposed without what was remembered or changed. Corrected cells stay."""
        new = self.of(read_sheet(self.sheet, Choices(), known))
        return structs.replace(new, layout=structs.replace(new.layout, cells=self.layout.cells), touched=True)

    def with_encoding(self, source: Source, encoding: str, known: Sequence[str] = ()) -> Self:
        layout = structs.replace(self.layout, encoding=encoding)
        reading = source.read(Choices(encoding=encoding), known, None, layout if self.touched else None)
        assert isinstance(reading, SheetReading)
        return structs.replace(self.edited(layout), sheet=reading.sheet) if self.touched else self.of(reading)

    def read(self, known: Sequence[str] = ()) -> tuple[Reading, Question | None]:
        """Nothing may be imported while there is a question."""
        proposed = self.proposed
        if self.touched:
            reading = read_sheet(self.sheet, Choices(), known, None, self.layout)
            same = [at for at, name in _HINTS.items() if getattr(self.layout, name) == getattr(proposed.layout, name)]
            if _games(self.layout) - _games(proposed.layout):
                same = [topic for topic in same if topic != "penalty"]
            hints = [one for one in proposed.findings if one.topic in same and not one.blocking]
            findings = list(dict.fromkeys(reading.findings + hints))
        else:
            asked = {doubt.finding for doubt in proposed.doubts}
            reading, findings = proposed, [one for one in proposed.findings if one not in asked]
        return structs.replace(reading, findings=findings), self._question(reading, known)

    def _question(self, reading: Reading, known: Sequence[str]) -> Question | None:
        doubts = [one for one in self.doubts if not one.spot or TabRoles(self.layout, one.spot.tab).tables]
        while doubts:
            first = doubts[0]
            alike = (one for one in doubts[1:] if (one.topic, one.words) == (first.topic, first.words))
            together = [first, *(alike if first.topic in ("rows", "columns") and first.heart else ())]
            doubts = [one for one in doubts if one not in together]
            answers = []
            for at, words in enumerate(first.words):
                changes = [change for one in together for change in one.changes[at]]
                layout = applied(self.layout, changes) if changes else self.layout
                nights = (read(self.sheet, layout, known) if changes else reading).nights
                totals: Counter[str] = Counter()
                for night in nights:
                    totals.update(night.score.made)
                answers.append(Answer(words, layout, len(nights), dict(totals)))
            # Other changes may have left nothing to choose between.
            if not self.touched or len(answers) == 1 or any(_differ(one, answers[0]) for one in answers):
                return Question(together, answers, len(doubts))
        return None

    def remedies(self, finding: Finding) -> list[tuple[str, SheetLayout]]:
        """The usual ways out of what a finding says."""
        layout = self.layout
        if finding.topic == "penalty" and not layout.penalty:
            return [(_("They are penalty points"), structs.replace(layout, penalty=True))]
        if finding.topic == "date_order":
            return [(_("Swap day and month"), structs.replace(layout, month_first=not layout.month_first))]
        if not (unread := self._unread(finding, {})):
            return []
        table, number, across = unread
        text = _("Leave out the column") if table.turned else _("Leave out the row")
        found = [(text, editing.without_rows(layout, [(table, number)]))]
        for row in rows_of(self.sheet, structs.replace(table, first=number, last=number)):
            if row.at(across).kind == "word":
                marks = (*table.sitting_out, row.at(across).text)
                found.append((_("Read as sitting out"), editing.with_table(layout, table, sitting_out=marks)))
        return found

    def unread_cell(self, finding: Finding) -> TabSpot | None:
        return finding.spot if self._unread(finding, {}) else None

    def wholesale(self, findings: Sequence[Finding]) -> list[tuple[str, SheetLayout]]:
        """One way out for many cells that cannot be read, as a formula leaves them that was filled down."""
        roles: dict[str, TabRoles] = {}
        cells = filter(None, (self._unread(finding, roles) for finding in findings))
        rows = {(id(table), number): (table, number) for table, number, _across in cells}
        if len(rows) < 2 or any(table.turned for table, _number in rows.values()):
            return []
        text = _("Leave out all {count} rows").format(count=len(rows))
        return [(text, editing.without_rows(self.layout, list(rows.values())))]

    def _unread(self, finding: Finding, roles: dict[str, TabRoles]) -> tuple[TableLayout, int, int] | None:
        """The table of a cell that cannot be read, with its row and column there."""
        spot = finding.spot
        if not (finding.blocking and spot and spot.row and spot.column):
            return None
        if spot.tab not in roles:
            roles[spot.tab] = TabRoles(self.layout, spot.tab)
        table = roles[spot.tab].table_at(spot.row, spot.column)
        if not table or roles[spot.tab].role(spot.row, spot.column) not in POINTS:
            return None
        return (table, spot.column, spot.row) if table.turned else (table, spot.row, spot.column)


def _games(layout: SheetLayout) -> set[tuple[str, str | None]]:
    return {(table.game, table.preset) for table in layout.tables}


def _differ(one: Answer, other: Answer) -> bool:
    return (one.nights, one.totals) != (other.nights, other.totals)


def _heart(changes: list[LayoutChange]) -> list[LayoutChange]:
    fields = {one.field for one in changes}
    field = next((one for one in _WEIGHTIEST_FIRST if one in fields), None)
    return [one for one in changes if field in (None, one.field)]


def _lines(heart: list[LayoutChange]) -> list[TabSpot]:
    spots = (
        TabSpot(table.tab, row=key) if (field == "rows") != table.turned else TabSpot(table.tab, column=key)
        for table, field, key, _value in heart
        if table and field in ("rows", "columns")
    )
    return list(dict.fromkeys(spots))


def _opened(doubt: Doubt, whole: Callable[[SheetLayout], SheetLayout] = lambda layout: layout) -> OpenDoubt:
    layouts = [whole(layout) for _result, layout in doubt.answers]
    changes = [differences(layouts[0], layout) for layout in layouts]
    heart, spot = _heart([one for own in changes for one in own]), doubt.finding.spot
    if not heart:
        return OpenDoubt(doubt.text, doubt.topic, spot, changes[:1], [_("Yes, that is right")])
    spot = next(iter(_lines(heart)), spot)
    words = [_answer_words(layout, heart, at) for at, layout in enumerate(layouts)]
    return OpenDoubt(doubt.text, doubt.topic, spot, changes, words)


def _answer_words(layout: SheetLayout, heart: list[LayoutChange], at: int) -> str:
    first = heart[0]
    table = next((one for one in layout.tables if first.concerns(one)), None)
    if first.field == "skipped_tabs":
        return _("Leave the tab out") if first.key in layout.skipped_tabs else _("The tab counts")
    if table and first.field in ("kind", "carried"):
        return kind_words()[kind_of(table)]
    if table and first.field in ("rows", "columns"):
        lines = [RowOrColumn(one.key, (one.field == "rows") != table.turned) for one in heart if one.concerns(table)]
        line = next((one for one in lines if line_role(table, one) in ("player", "points")), lines[0])
        role = line_role(table, line)
        same = sorted({one.number for one in lines if one.is_row == line.is_row and line_role(table, one) == role})
        places = [str(at) if line.is_row else letters(at) for at in same]
        several = _("Rows {numbers}") if line.is_row else _("Columns {numbers}")
        name = several.format(numbers=listed(places) if len(same) < 4 else ", ".join([*places[:2], "…"]))
        return f"{name if len(same) > 1 else line.name} – {role_words()[role][1]}"
    return _("The other way") if at else _("As shown")
