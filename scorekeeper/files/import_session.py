"""A spreadsheet on its way from the proposed layout to one that a person has settled.

A question stays open until it is answered or a change settles the very thing it asks; no other click dismisses it.
"""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct, structs

from scorekeeper.files.found import Finding, Reading, TabSpot
from scorekeeper.files.importing import SheetReading, read_sheet
from scorekeeper.files.questions import SheetAnswer, SheetQuestion, next_question
from scorekeeper.files.sheets import editing
from scorekeeper.files.sheets.blocks import Doubt, LayoutChange
from scorekeeper.files.sheets.cells import NO_VALUE, Spreadsheet
from scorekeeper.files.sheets.corrections import corrected
from scorekeeper.files.sheets.layout import Choices, SheetLayout, TableLayout
from scorekeeper.files.sheets.proposer import propose
from scorekeeper.files.sheets.roles import POINTS, TabRoles
from scorekeeper.files.sheets.table_reader import rows_of
from scorekeeper.i18n import _

# The proposer's hints that hold until this field of the layout is changed.
_HINTS = {"penalty": "penalty", "date_order": "month_first", "rows": "tables", "columns": "tables"}
_WEIGHTIEST_FIRST = ("kind", "carried", "columns")


class ImportSession(Struct, frozen=True):
    """While it is `declined`, no answer was right and nothing has been changed since."""

    proposed: SheetReading
    sheet: Spreadsheet
    layout: SheetLayout
    doubts: list[Doubt]
    touched: bool = False
    declined: bool = False

    @classmethod
    def of(cls, reading: SheetReading) -> Self:
        return cls(reading, reading.sheet, reading.layout, reading.doubts)

    def edited(self, layout: SheetLayout) -> Self:
        doubts = [one for one in self.doubts if _settings(one, self.layout) == _settings(one, layout)]
        return self._with(layout, doubts)

    def answered(self, question: SheetQuestion, answer: SheetAnswer | None) -> Self:
        """With None for none of its answers."""
        doubts = [one for one in self.doubts if one not in question.doubts]
        return structs.replace(self._with(answer.layout if answer else self.layout, doubts), declined=not answer)

    def _with(self, layout: SheetLayout, doubts: list[Doubt]) -> Self:
        same = (layout.cells, layout.encoding) == (self.layout.cells, self.layout.encoding)
        sheet = self.sheet if same else corrected(self.sheet, layout)
        return structs.replace(self, sheet=sheet, layout=layout, doubts=doubts, touched=True, declined=False)

    def with_tab(self, tab: str, counts: bool, known: Sequence[str] = ()) -> Self:
        skipped = {name: reason for name, reason in self.layout.skipped_tabs.items() if name != tab}
        layout = structs.replace(self.layout, skipped_tabs=skipped if counts else skipped | {tab: "chosen"})
        others = [table for table in self.layout.tables if table.tab != tab]
        if not counts or (len(others) < len(self.layout.tables) and tab not in self.proposed.layout.skipped_tabs):
            return self.edited(layout)
        return self._with_proposed_tab(layout, tab, others, known)

    def _with_proposed_tab(
        self, layout: SheetLayout, tab: str, others: list[TableLayout], known: Sequence[str]
    ) -> Self:
        """A tab that the proposer passed over is now put before it, alone."""
        alone = structs.replace(self.sheet, tabs={tab: structs.replace(self.sheet.tabs[tab], hidden=False)})
        proposal = propose(alone, Choices(month_first=layout.month_first), known, {})
        own = [one if one.columns else editing.sketched(alone, one) for one in proposal.layout.tables]
        order = {name: at for at, name in enumerate(self.sheet.tabs)}
        tables = sorted([*others, *(own or [TableLayout(tab=tab)])], key=lambda table: order[table.tab])
        new = self.edited(structs.replace(layout, tables=tuple(tables)))
        kept = [one for one in new.doubts if not one.table or one.table.tab != tab]
        return structs.replace(new, doubts=kept + [one for one in proposal.doubts if one.table])

    def split(self, table: TableLayout, column: int, known: Sequence[str] = ()) -> Self:
        """Another table begins at this column. What a person has said of the whole holds for both."""
        proposed = [one for one in self.proposed.layout.tables if one.tab == table.tab]
        kind = None if table.kind in {one.kind for one in proposed} else table.kind
        choices = Choices(rows=kind, game=table.game, month_first=self.layout.month_first)
        at = self.layout.tables.index(table)
        parts = (structs.replace(table, right=column - 1), structs.replace(table, left=column))
        bare = [editing.headed(self.sheet, structs.replace(one, kind="hands", carried=False)) for one in parts]
        proposal = propose(self.sheet, choices, known, {}, bare)
        found = (one if one.columns else editing.sketched(self.sheet, one) for one in proposal.layout.tables or bare)
        tables = [structs.replace(one, preset=table.preset or one.preset) for one in found]
        doubts = [one for one in self.doubts if not one.table or not _overlap(one.table, table)]
        whole = (*self.layout.tables[:at], *tables, *self.layout.tables[at + 1 :])
        doubts += [one for one in proposal.doubts if one.table]
        return self._with(structs.replace(self.layout, tables=whole), doubts)

    def afresh(self, known: Sequence[str] = ()) -> Self:
        """As proposed without what was remembered or changed. Corrected cells stay."""
        new = self.of(read_sheet(self.sheet, Choices(), known))
        return structs.replace(new, layout=structs.replace(new.layout, cells=self.layout.cells), touched=True)

    def with_encoding(self, encoding: str, known: Sequence[str] = ()) -> Self:
        new = self.edited(structs.replace(self.layout, encoding=encoding))
        return new if self.touched else self.of(read_sheet(new.sheet, Choices(encoding=encoding), known))

    def read(self, known: Sequence[str] = ()) -> tuple[Reading, SheetQuestion | None]:
        """Nothing may be imported while there is a question."""
        proposed = self.proposed
        asked = [one.asked for one in proposed.doubts] + ([proposed.question.finding] if proposed.question else [])
        if not self.touched:
            question = proposed.question or next_question(self.sheet, self.layout, self.doubts, known)
            findings = [one for one in proposed.findings if one not in asked]
            return structs.replace(proposed, findings=findings), question
        reading = read_sheet(self.sheet, Choices(), known, None, self.layout)
        same = [at for at, name in _HINTS.items() if getattr(self.layout, name) == getattr(proposed.layout, name)]
        if _games(self.layout) - _games(proposed.layout):
            same = [topic for topic in same if topic != "penalty"]
        hints = [one for one in proposed.findings if one.topic in same and not one.blocking and one not in asked]
        if self.declined:
            hints.insert(0, Finding(_("Show in the sheet how it is to be read."), "declined", True))
        question = None if self.declined else next_question(self.sheet, self.layout, self.doubts, known)
        return structs.replace(reading, findings=list(dict.fromkeys(reading.findings + hints))), question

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
            if row.at(across).kind == "word" or row.at(across).text in NO_VALUE:
                marks = (*table.sitting_out, row.at(across).text)
                found.append((_("Read as sitting out"), editing.with_tables(layout, [table], sitting_out=marks)))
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


def _heart(doubt: Doubt) -> list[LayoutChange]:
    """What is asked, without what only follows from the answer."""
    changes = [one for own in doubt.answers.values() for one in own]
    fields = {one.field for one in changes}
    field = next((one for one in (doubt.asked.topic, *_WEIGHTIEST_FIRST) if one in fields - {"rows"}), None)
    return [one for one in changes if field in (None, one.field)]


def _settings(doubt: Doubt, layout: SheetLayout) -> list[object]:
    """How a layout has the very things that are asked."""
    found: list[object] = []
    tables = [one for one in layout.tables if doubt.table and _overlap(doubt.table, one)][:1]
    for table, field, key, _value in _heart(doubt):
        for value in (getattr(one, field) for one in (tables if table else [layout])):
            found.append(value if key is None else value.get(key))
    return found


def spots_of(doubt: Doubt) -> list[TabSpot]:
    """All the rows or columns that it is about."""
    spots = [
        TabSpot(table.tab, row=key) if (field == "rows") != table.turned else TabSpot(table.tab, column=key)
        for table, field, key, _value in _heart(doubt)
        if table and field in ("rows", "columns")
    ]
    return list(dict.fromkeys(spots)) or ([doubt.asked.spot] if doubt.asked.spot else [])


def _overlap(one: TableLayout, other: TableLayout) -> bool:
    return LayoutChange(one, "", None, None).concerns(other)
