"""The prizes in a pasted list."""

import re
from collections.abc import Sequence

from scorekeeper import limits
from scorekeeper.amounts import read_amount
from scorekeeper.app.desk.entrants import split_cells
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.names import name_key
from scorekeeper.tournament.model import MOST_AWARDS, Award
from scorekeeper.tournament.prize_giving import is_for_a_place

_HEADINGS = {
    "place": "platz|nr|nr.|rang|place|no.|rank",
    "what": "preis|sachpreis|gewinn|was|prize|what",
    "donor": "spender|stifter|sponsor|von|gestiftet von|gespendet von|donor|from|donated by",
    "cents": "betrag|geld|geldpreis|euro|€|amount|money|sum",
}
_COLUMNS = {word: column for column, words in _HEADINGS.items() for word in words.split("|")}
_WORD = r"(?:platz|plätze|preis|places?|prize)\b"
_SPAN = r"(?P<first>\d{1,3})(?:\.?\s*(?:-|–|bis|to)\s*(?P<last>\d{1,3}))?"
# A bare number belongs to the prize: “2 bottles of wine”.
_FOR = [
    re.compile(pattern + r"[\s:;,–-]*", re.IGNORECASE)
    for pattern in (
        rf"{_WORD}\s*{_SPAN}\b[.)]?",
        rf"{_SPAN}(?:(?:\.|st|nd|rd|th)?\s*{_WORD}|[.):](?!\d)|(?=\s*[\t;]))",
        r"(?P<end>trostpreis|letzter(?: platz)?|last(?: place)?|consolation(?: prize)?|booby prize)\b",
        r"(?:(?:runden)?sieger |winner of )?(?:runde|round) (?P<round>\d{1,2})\b",
    )
]
_DONOR = re.compile(r"\s+[-–]\s+|,?\s+\(?(?:gestiftet von|gespendet von|donated by)\s+|\s+\((?=[^()\d][^()]*\)$)")


def read_awards(text: str, before: Sequence[Award] = ()) -> list[Award]:
    """A prize a line: its place, the thing, its donor, a sum. A line without a place follows the last that has one."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if name_key(line)]
    columns, mark = _headings(lines[0][1]) if lines else ([], "")
    place = max((one.place for one in before if is_for_a_place(one)), default=0)
    found: list[Award] = []
    for number, line in lines[bool(columns) :]:
        try:
            where, what, donor, cents = _headed(columns, split_cells(line, mark)) if columns else _plain(line)
        except Refused as refusal:
            raise Refused(_("Line {number}").format(number=number) + f": {refusal}") from None
        if not (what or cents) or what.endswith(":"):
            continue
        if max(len(what), len(donor)) > limits.TITLE_LETTERS:
            cause = _("This is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS)
            raise Refused(_("Line {number}").format(number=number) + f": {cause}")
        if where.get("end") or where.get("round"):
            places, round_number = [-1 if where.get("end") else 1], int(where.get("round") or 0) or None
        else:
            first = int(where.get("first") or place + 1)
            place = max(first, int(where.get("last") or 0))
            places, round_number = list(range(first, place + 1)), None
        found += [Award(what=what, donor=donor, cents=cents, place=at, round=round_number) for at in places]
        if len(before) + len(found) > MOST_AWARDS:
            raise Refused(_("A tournament holds at most {limit} prizes.").format(limit=MOST_AWARDS))
    return found


_Line = tuple[dict[str, str], str, str, int]


def _headings(line: str) -> tuple[list[str | None], str]:
    mark = next((mark for mark in "\t;," if mark in line), "\t")
    columns = [_COLUMNS.get(name_key(cell)) for cell in split_cells(line, mark)]
    return columns if {"what", "cents"} & set(columns) else [], mark


def _where(text: str) -> tuple[dict[str, str], str]:
    """What a line's beginning says of who wins, and the rest of it."""
    found = next(filter(None, (pattern.match(text) for pattern in _FOR)), None)
    return (found.groupdict(""), text[found.end() :]) if found else ({}, text)


def _headed(columns: list[str | None], row: list[str]) -> _Line:
    cells = {column: " ".join(cell.split()) for column, cell in zip(columns, row, strict=False)}
    cents = read_amount(cells["cents"]) if cells.get("cents") else 0
    return _where(cells.get("place", "") + ";")[0], cells.get("what", ""), cells.get("donor", ""), cents


def _plain(line: str) -> _Line:
    where, rest = _where(line.strip().lstrip("•*-– "))
    parts = re.split("[\t;]", rest) if re.search("[\t;]", rest) else _DONOR.split(rest.strip(), 2)
    cells = [" ".join(part.split()) for part in parts if part.strip()]
    cells = [cell[:-1] if cell.count(")") > cell.count("(") and cell.endswith(")") else cell for cell in cells]
    # “Voucher for 20 €” is a thing. Only a cell with nothing but an amount is money.
    sums = [cell for cell in cells if re.fullmatch(r"(?:€|eur)? ?\d[\d.,–-]* ?(?:€|euros?|eur)?", cell, re.IGNORECASE)]
    words = [cell for cell in cells if cell not in sums]
    if sums and cells[0] == sums[0] and len(words) == 1:
        words.insert(0, "")
    return where, "".join(words[:1]), ", ".join(words[1:]), read_amount(sums[0]) if sums else 0
