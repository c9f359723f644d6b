"""A file to be imported, be it a night file, a tournament file or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes
from scorekeeper.files.found import Finding, FoundNight, Reading
from scorekeeper.files.night_file import night_of, parse_file
from scorekeeper.files.questions import SheetQuestion, doubt_letters, next_question
from scorekeeper.files.sheets.blocks import Doubt, header_key
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.corrections import corrected, reported
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.files.sheets.proposer import LayoutProposal, propose
from scorekeeper.files.sheets.reader import read
from scorekeeper.files.sheets.table_reader import rows_of
from scorekeeper.files.tournament_file import is_tournament, tournament_of
from scorekeeper.games.night import score
from scorekeeper.games.tally import Tally
from scorekeeper.i18n import _
from scorekeeper.tournament.standings import standings

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def _found(plain: dict[str, Any]) -> FoundNight:
    if is_tournament(plain):
        whole = tournament_of(plain)
        return FoundNight(standings(whole.tournament), uid=whole.uid, season=whole.season)
    file = night_of(plain)
    return FoundNight(Tally.of(score(file.night)), uid=file.uid, season=file.season)


class SheetReading(Reading, kw_only=True):
    """`question` is the first that the `doubts` come to. `habits` are what to remember once it is imported."""

    sheet: Spreadsheet
    layout: SheetLayout
    doubts: list[Doubt] = []
    question: SheetQuestion | None = None
    habits: Habits = {}


def read_sheet(
    sheet: Spreadsheet,
    choices: Choices,
    known: Sequence[str] = (),
    habits: Habits | None = None,
    layout: SheetLayout | None = None,
) -> SheetReading:
    """By `layout` alone if there is one, else by the one proposed."""
    proposal = LayoutProposal(layout) if layout else propose(sheet, choices, known, habits or {})
    refused = proposal.findings and not proposal.layout.tables
    reading = Reading() if refused else read(corrected(sheet, proposal.layout), proposal.layout, known)
    if not (layout or choices.encoding):
        _weigh_encoding(sheet, proposal, [name for name in reading.names.values() if name not in known])
    proposed, question = proposal.layout, _answered(sheet, proposal, choices.answers, known)
    sheet = corrected(sheet, proposal.layout)
    reading = reading if proposal.layout == proposed else read(sheet, proposal.layout, known)
    findings = [*([question.finding] if question else []), *proposal.findings, *reading.findings]
    findings += [] if question else [one.asked for one in proposal.doubts if not one.asked.blocking]
    findings += reported(sheet, proposal.layout)
    lasting = _lasting(proposal.layout)
    settled = _habits_of(sheet, lasting) if layout or choices != Choices(date=choices.date) else {}
    return SheetReading(
        reading.nights,
        list(dict.fromkeys(findings)),
        reading.names,
        sheet=sheet,
        layout=proposal.layout,
        doubts=proposal.doubts,
        question=question,
        habits=settled,
    )


def _weigh_encoding(sheet: Spreadsheet, proposal: LayoutProposal, new_names: list[str]) -> None:
    proposal.doubts += doubt_letters(sheet, new_names)
    if (sheet.encoding or "").lower() in ("macroman", "cp850"):
        text = _("The text was read as {encoding}. Are the names spelled right?")
        proposal.findings.append(Finding(text.format(encoding=sheet.encoding), "encoding"))


def _answered(
    sheet: Spreadsheet, proposal: LayoutProposal, numbers: Sequence[int], known: Sequence[str]
) -> SheetQuestion | None:
    """Takes these answers, one for each question in turn, into the proposal. Returns the question that is left."""
    asks = any(one.asked.blocking for one in proposal.doubts)
    question = next_question(sheet, proposal.layout, proposal.doubts if asks else [], known)
    for number in numbers:
        if not question or number > len(question.answers):
            break
        proposal.layout = question.answers[number - 1].layout
        proposal.doubts = [one for one in proposal.doubts if one not in question.doubts]
        question = next_question(sheet, proposal.layout, proposal.doubts, known)
    return question


def _habits_of(sheet: Spreadsheet, layout: SheetLayout) -> Habits:
    """What of a settled layout holds for the group's next file: all but the rows, and columns that were empty."""
    habits: Habits = {}
    skipped = {name: reason for name, reason in layout.skipped_tabs.items() if reason == "chosen"}
    for table in [table for table in layout.tables if table.tab in sheet.tabs.keys() - layout.skipped_tabs.keys()][:20]:
        rows = rows_of(sheet, table)
        for header in [row for row in rows if row.number == table.header and row.where("word")]:
            used = {at: "ignore" for row in rows for at in row.where("number") if row.at(at).number}
            own = structs.replace(table, columns=used | table.columns, rows={})
            habits[header_key(header, table.turned)] = structs.replace(
                layout, tables=(own,), skipped_tabs=skipped, date=None
            )
    return habits


def _lasting(layout: SheetLayout) -> SheetLayout:
    """A table is remembered by its row of names, so tables that share that row would be taken for each other."""
    sharing = Counter((one.tab, one.header) for one in layout.tables)
    tables = tuple(one for one in layout.tables if sharing[one.tab, one.header] == 1 and one.columns)
    return structs.replace(layout, tables=tables, cells={})


class Source:
    """Read from disk once; `read` may then be asked again with other choices."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.night: FoundNight | None = None
        self.sheet: Spreadsheet | None = None
        try:
            data = read_bytes(path)
            if path.suffix.lower() == ".json" or re.match(rb'[\xef\xbb\xbf\xff\xfe\0\s]*\{[\0\s]*"', data[:200]):
                self.night = _found(parse_file(data))
            else:
                self.sheet = read_cells(data, path.stem, encoding)
        except Refused as refusal:
            refusal.file = path
            raise

    def read(
        self,
        choices: Choices,
        known: Sequence[str] = (),
        habits: Habits | None = None,
        layout: SheetLayout | None = None,
    ) -> Reading:
        if not self.sheet:
            return Reading([self.night] if self.night else [])
        sheet = corrected(self.sheet, SheetLayout(encoding=choices.encoding))
        return read_sheet(sheet, choices, known, habits, layout)
