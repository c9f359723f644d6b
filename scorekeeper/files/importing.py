"""A file to be imported, be it a night file or a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes
from scorekeeper.files.night_file import decode_file
from scorekeeper.files.sheets.findings import Choices, Found, Reading
from scorekeeper.files.sheets.reading import read_sheet
from scorekeeper.files.sheets.tabs import Tab, read_tabs
from scorekeeper.games.night import score

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


class Source:
    """Read from disk once; `read` may then be asked again with other choices."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.night: Found | None = None
        self.tabs: list[Tab] = []
        try:
            data = read_bytes(path)
            if path.suffix.lower() == ".json" or re.match(rb'[\xef\xbb\xbf\xff\xfe\0\s]*\{[\0\s]*"', data[:200]):
                file = decode_file(data)
                self.night = Found(score(file.night), uid=file.uid, season=file.season)
            else:
                self.tabs = read_tabs(data)
        except Refused as refusal:
            refusal.file = path
            raise

    def read(self, choices: Choices, known: Sequence[str] = ()) -> Reading:
        if self.night:
            return Reading([self.night])
        return read_sheet(self.tabs, self.path.stem, choices, known)
