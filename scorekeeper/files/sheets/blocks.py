"""Finding the tables in a tab: a row of names, the titles above it and the rows below."""

import re

from msgspec import Struct

from scorekeeper.files.sheets.cells import column_letters, meaning, name_in
from scorekeeper.files.sheets.findings import Finding, Reading, Topic
from scorekeeper.files.sheets.limits import COLUMNS
from scorekeeper.files.sheets.tabs import Row, Tab
from scorekeeper.i18n import _


class Block(Struct):
    """`turned` is a table with the names down its side: its rows are the tab's columns."""

    tab: str
    titles: list[Row]
    header: list[str]
    rows: list[Row]
    turned: bool = False

    def repeats_header(self, row: Row) -> bool:
        words = {at: name_in(one.text).casefold() for at, one in enumerate(row.cells) if one.kind == "word"}
        names = {at: word for at, word in words.items() if not meaning(word)}
        same = sum(at < len(self.header) and self.header[at].casefold() == word for at, word in names.items())
        return same >= 2 and same == len(names) and count_numbers(row) < same


class Reporter(Struct):
    """Adds findings to a reading, each with its place in the file."""

    reading: Reading
    block: Block

    def say(self, text: str, row: Row | None = None, topic: Topic | None = None, blocking: bool = False) -> None:
        places = [_("Tab “{name}”").format(name=self.block.tab)] if self.block.tab else []
        if row and self.block.turned:
            places.append(_("Column {letter}").format(letter=column_letters(row.number - 1)))
        elif row:
            places.append(_("Row {number}").format(number=row.number))
        self.reading.findings.append(Finding(f"{', '.join(places)}: {text}" if places else text, topic, blocking))

    def ask(self, text: str, topic: Topic | None, row: Row | None = None) -> None:
        self.say(text, row, topic, blocking=True)


def count_numbers(row: Row) -> int:
    return sum(one.is_numeric for one in row.cells)


def find_blocks(tab: Tab) -> list[Block]:
    if turned := _turned(tab):
        return [turned]
    blocks: list[Block] = []
    above: list[Row] = []
    for at, row in enumerate(tab.rows):
        if (blocks and blocks[-1].repeats_header(row)) or not _is_header(row, tab.rows[at + 1 : at + 13]):
            (blocks[-1].rows if blocks else above).append(row)
            continue
        while blocks and blocks[-1].rows and count_numbers(blocks[-1].rows[-1]) == 0:
            above.append(blocks[-1].rows.pop())
        above.sort(key=lambda title: title.number)
        blocks.append(Block(tab.name, [*above, row], _header(row, above[-1] if above else None), []))
        above = []
    if not blocks:
        first = next((at for at, row in enumerate(above) if count_numbers(row) >= 2), None)
        return [] if first is None else [Block(tab.name, above[:first], _names_below(above[first:]), above[first:])]
    return blocks


def _names_below(rows: list[Row]) -> list[str]:
    for row in rows:
        if not count_numbers(row) and sum(one.kind == "word" for one in row.cells) >= 4 and _is_header(row, rows[:12]):
            return _header(row, None)
    return []


def _is_header(row: Row, following: list[Row]) -> bool:
    """Different words with numbers under them."""
    words = {at: one.text for at, one in enumerate(row.cells) if one.kind == "word"}
    if len(words) < 2 or count_numbers(row) > (len(words) > 2):
        return False
    numeric: set[int] = set()
    for below in following:
        if not count_numbers(below) and sum(one.kind == "word" for one in below.cells) >= max(2, len(words) - 1):
            break
        numeric.update(at for at, one in enumerate(below.cells) if one.is_numeric)
    over = [word for at, word in words.items() if at in numeric]
    return len(set(over)) >= 2 and len(over) * 3 >= len(numeric)


def _header(row: Row, above: Row | None) -> list[str]:
    header = [name_in(one.text) if one.kind == "word" or one.text.isalpha() else "" for one in row.cells]
    if above is None or count_numbers(above):
        return header
    # Names in one row, and "points, total, points, total" in the next.
    upper = {at: one.text for at, one in enumerate(above.cells) if one.kind == "word" and not meaning(one.text)}
    lower = [text for text in header if text and not meaning(text)]
    if len(upper) >= 2 and (len(set(lower)) < 2 or len(set(lower)) * 2 <= len(lower)):
        header = [upper.get(at, "" if text in lower else text) for at, text in enumerate(header)]
    return header


def _turned(tab: Tab) -> Block | None:
    """Dates or 1, 2, 3 along the top, and a different name before every row."""
    for at, top in enumerate(tab.rows[:10]):
        dates = [column for column, one in enumerate(top.cells) if one.date]
        counted = {
            column: int(match[1])
            for column, one in enumerate(top.cells)
            if (match := re.fullmatch(r"(?i)(?:(?:spiel|runde|abend|spieltag|hand|game) ?)?(\d{1,3})\.?", one.text))
        }
        counts = len(counted) >= 3 and list(counted.values()) == list(range(1, len(counted) + 1))
        steps = dates if len(dates) >= 2 else list(counted) if counts else []
        body = [row for row in tab.rows[at + 1 :] if steps and any(row.at(step).is_numeric for step in steps)]
        if not 2 <= len(body) <= COLUMNS:
            if count_numbers(top) >= 2:
                return None
            continue
        for side in range(steps[0]):
            names = [row.at(side).text for row in body]
            if len(set(names)) == len(names) and all(row.at(side).kind == "word" for row in body):
                rows = [
                    Row(column + 1, (top.at(column), *(row.at(column) for row in body)))
                    for column in range(side + 1, len(top.cells))
                    if column in steps or meaning(top.at(column).text) == "sum"
                ]
                return Block(tab.name, tab.rows[:at], ["", *names], rows, turned=True)
    return None
