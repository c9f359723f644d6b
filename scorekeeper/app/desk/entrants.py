"""The players in a pasted list, with their teams and home clubs."""

import csv
import re
from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Literal

from msgspec import Struct, structs

from scorekeeper.names import name_key

# What stands in a line after the first name: the rest of that name, further names, his team or his club.
Reading = Literal["name", "names", "team", "club"]

_NUMBERING = re.compile(r"^\s*(\d+\s*[.):;,\t]|\d+ (?=\D)|[-–*]\s|•)")
_HEADINGS = {
    "first": "vorname|first name|given name",
    "name": "name|namen|names|nachname|familienname|last name|surname|spieler|teilnehmer|player|players",
    "team": "team|teams|mannschaft|teamname|team name|mannschaftsname",
    "club": "verein|heimatverein|club|klub|home club|ort|wohnort|dorf|village|town",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split("|")}


class Entrant(Struct, frozen=True):
    """`typed` is set where the name is not as it stood in the list, since an earlier line has the same."""

    name: str
    team: str = ""
    club: str = ""
    typed: str = ""


class Pasted(Struct, frozen=True):
    """`reading` is None where the list leaves no choice. `passed_over` are the lines above the headings."""

    entrants: tuple[Entrant, ...]
    reading: Reading | None
    passed_over: tuple[str, ...] = ()


def read_entrants(text: str, reading: Reading | None = None, clubs: Mapping[str, str] = {}) -> Pasted:
    """Without numbering and headings. Where no heading says what the columns are, `reading` does, or a guess.

    `clubs` are those of the players who have signed up already.
    """
    lines = [line for line in text.splitlines() if name_key(line)]
    if (headed := _by_headings(lines)) is not None:
        return Pasted(_told_apart(headed[0], clubs), None, headed[1])
    rows = [row for line in lines if (row := _Row.of(line)).cells]
    if all(len(row.cells) == 1 for row in rows) and sum(bool(row.label) for row in rows) < 2:
        return Pasted(_told_apart([Entrant(row.cells[0]) for row in rows], clubs), None)
    reading = reading or _guess(rows)
    return Pasted(_told_apart([one for row in rows for one in row.read(reading)], clubs), reading)


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip(",; ")


class _Row(Struct, frozen=True):
    """`label` is what stands before a colon."""

    label: str
    cells: tuple[str, ...]
    tabbed: bool

    @classmethod
    def of(cls, line: str) -> "_Row":
        label, _colon, rest = (_NUMBERING.sub("", line).rstrip() + " ").rpartition(": ")
        parts = rest.split("\t") if "\t" in rest else re.split("[,;]", rest)
        cells = [_tidy(part if "\t" in rest else _NUMBERING.sub("", part)) for part in parts]
        # Among several cells, those without a letter are numbers and amounts.
        wanted = [cell for cell in cells if (any(map(str.isalpha, cell)) if len(cells) > 1 else name_key(cell))]
        return cls(_tidy(label), tuple(wanted), "\t" in rest)

    def read(self, reading: Reading) -> list[Entrant]:
        cells = self.cells
        if reading == "names" or self.label:
            return [_with(cell, reading, self.label) for cell in cells]
        joint = " " if self.tabbed else ", "
        if reading != "name" and len(cells) > 1:
            return [_with(joint.join(cells[:-1]), reading, cells[-1])]
        # Three parts with commas between them are no name.
        return [Entrant(joint.join(cells))] if self.tabbed or len(cells) < 3 else list(map(Entrant, cells))


def _with(name: str, reading: Reading, group: str) -> Entrant:
    return Entrant(name, group * (reading == "team"), group * (reading == "club"))


def _guess(rows: list[_Row]) -> Reading:
    several = [row for row in rows if len(row.cells) > 1]
    if len(rows) == 1:
        return "names"
    if all(row.label for row in several) and sum(bool(row.label) for row in rows) > 1:
        return "team"
    lasts = Counter(row.cells[-1] for row in several)
    even = min(lasts.values()) > 1 and max(lasts.values()) - min(lasts.values()) < 2
    if even and len(lasts) > 1:
        return "team"
    if 2 * len(lasts) <= len(several) and all(len(row.cells) > 2 or " " in row.cells[0] for row in several):
        return "team" if even else "club"
    # A single word after a whole name says where he is from.
    if all(len(row.cells) == 2 and _is_whole_name(row.cells[0]) and " " not in row.cells[1] for row in rows):
        return "club"
    commas = [row.cells for row in several if not row.tabbed]
    return "names" if any(len(cells) > 2 or _is_whole_name(cells[0]) for cells in commas) else "name"


def _is_whole_name(cell: str) -> bool:
    """“Meyer, Hans” has a single word before its comma, or one such as “von”."""
    return " " in cell and cell[0].isupper()


def _by_headings(lines: list[str]) -> tuple[list[Entrant], tuple[str, ...]] | None:
    """The players, and the lines above the headings."""
    for start, line in enumerate(lines[:3] if len(lines) > 1 else (), 1):
        mark = next((mark for mark in "\t;," if mark in line), "\t")
        cells = [name_key(cell).rstrip(":") for cell in split_cells(line, mark)]
        # “Player 1” alone may be a name. Beside “Player 2” and “Team” it is a heading.
        numbered = any(_COLUMNS.get(cell) == "team" for cell in cells)
        columns = [_COLUMNS.get(cell.rstrip(" 0123456789") if numbered else cell) for cell in cells]
        if {"first", "name"} & set(columns):
            above, below = lines[: start - 1], lines[start:]
            # Above a single word, nothing tells a title from a name.
            if len(columns) == 1:
                above, below = [], [*(one for one in above if not one.rstrip().endswith(":")), *below]
            rows = [list(zip(columns, split_cells(row, mark), strict=False)) for row in below]
            several = columns.count("name") > 1 and "team" in columns
            return [one for row in rows for one in _headed(row, several)], tuple(map(_tidy, above))
    return None


def split_cells(line: str, mark: str) -> list[str]:
    """A spreadsheet puts quotes around a cell that holds the mark."""
    try:
        return next(csv.reader([line], delimiter=mark, strict=True))
    except csv.Error:
        return line.split(mark)


def _headed(row: list[tuple[str | None, str]], several: bool) -> list[Entrant]:
    """A row with a team and `several` columns of names has a player in each."""

    def cells(wanted: str) -> list[str]:
        return [_tidy(cell) for column, cell in row if column == wanted and name_key(cell)]

    names = cells("name") if several else [" ".join([*cells("first"), *cells("name")])]
    team, club = ("".join(cells(column)[:1]) for column in ("team", "club"))
    return [Entrant(_tidy(_NUMBERING.sub("", name)), team, club) for name in names if name]


def _told_apart(entrants: list[Entrant], clubs: Mapping[str, str]) -> tuple[Entrant, ...]:
    """A namesake gets his club or team after his name, or else a number. A known name from elsewhere is one."""
    taken = {name_key(one.name) for one in entrants}
    first: dict[str, Entrant] = {}
    known, found = {name_key(name): Entrant(name, club=club) for name, club in clubs.items()}, []
    for one in entrants:
        if one.club and (listed := known.get(name_key(one.name))) and name_key(listed.club) != name_key(one.club):
            first.setdefault(name_key(one.name), listed)
        if (other := first.setdefault(name_key(one.name), one)) is not one:
            marks = [mark for mark in (one.club, one.team) if mark and mark not in (other.club, other.team)]
            tried = (f"{one.name} ({mark})" for some in (marks, count(2)) for mark in some)
            one = structs.replace(one, name=next(name for name in tried if name_key(name) not in taken), typed=one.name)
            taken.add(name_key(one.name))
        found.append(one)
    return tuple(found)
