"""A file to be imported, be it a night file, a tournament file or a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes
from scorekeeper.files.night_file import night_of, parse_file
from scorekeeper.files.sheets.findings import Choices, Found, Reading
from scorekeeper.files.sheets.reading import read_sheet
from scorekeeper.files.sheets.tabs import Tab, read_tabs
from scorekeeper.files.tournament_file import is_tournament, tournament_of
from scorekeeper.games.night import score
from scorekeeper.tournament.as_night import as_night
from scorekeeper.tournament.standings import standings

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def _found(plain: dict[str, Any]) -> Found:
    if is_tournament(plain):
        whole = tournament_of(plain)
        return Found(as_night(standings(whole.tournament)), uid=whole.uid, season=whole.season)
    file = night_of(plain)
    return Found(score(file.night), uid=file.uid, season=file.season)


class Source:
    """Read from disk once; `read` may then be asked again with other choices."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.night: Found | None = None
        self.tabs: list[Tab] = []
        try:
            data = read_bytes(path)
            if path.suffix.lower() == ".json" or re.match(rb'[\xef\xbb\xbf\xff\xfe\0\s]*\{[\0\s]*"', data[:200]):
                self.night = _found(parse_file(data))
            else:
                self.tabs = read_tabs(data)
        except Refused as refusal:
            refusal.file = path
            raise

    def read(self, choices: Choices, known: Sequence[str] = ()) -> Reading:
        if self.night:
            return Reading([self.night])
        return read_sheet(self.tabs, self.path.stem, choices, known)
