"""A file to be imported, be it a night file, a tournament file or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.night_file import night_of, parse_file
from scorekeeper.files.sheets.corrections import corrected, reported
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout
from scorekeeper.files.sheets.proposer import Doubt, LayoutProposal, habits_of, propose
from scorekeeper.files.sheets.reader import read
from scorekeeper.files.sheets.tabs import Spreadsheet, read_cells
from scorekeeper.files.tournament_file import is_tournament, tournament_of
from scorekeeper.games.night import score
from scorekeeper.tournament.standings import standings

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def _found(plain: dict[str, Any]) -> FoundNight:
    if is_tournament(plain):
        whole = tournament_of(plain)
        return FoundNight(standings(whole.tournament), uid=whole.uid, season=whole.season)
    file = night_of(plain)
    return FoundNight(score(file.night), uid=file.uid, season=file.season)


class SheetReading(Reading, kw_only=True):
    """`doubts` are the proposer's questions with their answers; `habits`, what to remember once it is imported."""

    sheet: Spreadsheet
    layout: SheetLayout
    doubts: list[Doubt] = []
    habits: Habits = {}


def read_sheet(
    sheet: Spreadsheet,
    choices: Choices,
    known: Sequence[str] = (),
    habits: Habits | None = None,
    layout: SheetLayout | None = None,
) -> SheetReading:
    """By `layout` alone if there is one, else by the one proposed."""
    sheet = corrected(sheet, layout) if layout else sheet
    proposal = LayoutProposal(layout) if layout else propose(sheet, choices, known, habits)
    refused = proposal.findings and not proposal.layout.tables
    reading = Reading() if refused else read(sheet, proposal.layout, known)
    findings = [*(doubt.finding for doubt in proposal.doubts), *proposal.findings, *reading.findings]
    findings += reported(sheet, proposal.layout)
    lasting = _lasting(proposal.layout)
    settled = habits_of(sheet, lasting) if layout or choices != Choices(date=choices.date) else {}
    return SheetReading(
        reading.nights,
        list(dict.fromkeys(findings)),
        reading.names,
        sheet=sheet,
        layout=proposal.layout,
        doubts=proposal.doubts,
        habits=settled,
    )


def _lasting(layout: SheetLayout) -> SheetLayout:
    """A table is remembered by its row of names, so tables that share that row would be taken for each other."""
    sharing = Counter((one.tab, one.header) for one in layout.tables)
    tables = tuple(one for one in layout.tables if sharing[one.tab, one.header] == 1)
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
                self._data, self.sheet = data, read_cells(data, path.stem, encoding)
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
        sheet, encoding = self.sheet, layout.encoding if layout else choices.encoding
        if sheet.encoding and encoding and encoding != sheet.encoding:
            sheet = read_cells(self._data, sheet.name, encoding)
        return read_sheet(sheet, choices, known, habits, layout)
