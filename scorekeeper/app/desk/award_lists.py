"""The prizes in a pasted list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper import limits
from scorekeeper.amounts import read_amount
from scorekeeper.app.desk.entrants import split_cells
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.names import name_key
from scorekeeper.text import listed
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
_NAMED_PLACES = {
    word: place
    for place, words in enumerate(("hauptpreis sieger erster winner first", "zweiter second", "dritter third"), 1)
    for word in words.split()
}
_ALONE = rf"(?:\s+{_WORD}|(?=\s*[:;,\t–-]))"
# A bare number belongs to the prize: “2 bottles of wine”.
_FOR = [
    re.compile(pattern + r"[\s:;,–-]*", re.IGNORECASE)
    for pattern in (
        rf"{_WORD}\s*{_SPAN}\b[.)]?",
        rf"{_SPAN}(?:(?:\.|st|nd|rd|th)?\s*{_WORD}|[.):](?!\d)|(?=\s*[\t;]))",
        rf"(?P<end>(?:trostpreis|consolation(?: prize)?|booby prize)\b|(?:letzter|last){_ALONE})",
        rf"(?P<before_end>vorletzter|second to last|last but one){_ALONE}",
        r"(?:(?:runden)?sieger |winner of )?(?:runde|round) (?P<round>\d{1,2})\b",
        rf"(?P<named>{'|'.join(_NAMED_PLACES)}){_ALONE}",
    )
]
# Words that say who wins, in a way that only the organiser can follow: “Best lady”.
_LABEL = re.compile(r"[^:;\t]+(?=:\s+\S)|(?:best|beste|jüngste|älteste)r? .+?(?=[;\t]| [-–] )", re.IGNORECASE)
_NUMBER = r"\d[\d.,–-]*"
_SUM = re.compile(rf"(?:€|eur) ?{_NUMBER}|{_NUMBER} ?(?:€|euros?|eur)", re.IGNORECASE)
# After a dash or in brackets a donor looks like a name, which “(red)” and “– 2 pounds” do not.
_DONOR = re.compile(
    r",?\s+(?:[-–]\s+)?\(?(?:gestiftet vo[nm]|gespendet vo[nm]|donated by)\s+"
    r"|(?<=€)\s+(?:vo[nm]|from)\s+"
    rf"|\s+[-–]\s+(?=[A-ZÄÖÜ]|(?i:{_SUM.pattern})(?:$|\s+[-–]))"
    r"|\s+\((?=[A-ZÄÖÜ][^()\d]* [A-ZÄÖÜ][^()\d]*\)$)"
)


class _Line(NamedTuple):
    """`where` has the groups of the pattern in `_FOR` that says who wins."""

    where: dict[str, str]
    what: str
    donor: str
    cents: int


def read_awards(text: str, before: Sequence[Award] = ()) -> list[Award]:
    """A prize a line: its place, the thing, its donor, a sum. A line without a place follows the last that has one."""
    lines = _read_lines(text)
    # What stands above the first place is the list's title.
    if len(lines) > 1 and not (lines[0].where or lines[0].cents) and _place_of(lines[1].where) == 1:
        del lines[0]
    place = max((one.place for one in before if is_for_a_place(one)), default=0)
    found: list[Award] = []
    for where, what, donor, cents in lines:
        round_number = int(where.get("round") or 0) or None
        if where.get("end") or where.get("before_end") or round_number:
            places = [1 if round_number else -1 if where.get("end") else -2]
        else:
            first = _place_of(where) or place + 1
            place = max(first, int(where.get("last") or 0))
            places = list(range(first, place + 1))
        found += [Award(what=what, donor=donor, cents=cents, place=at, round=round_number) for at in places]
        if len(before) + len(found) > MOST_AWARDS:
            raise Refused(_("A tournament holds at most {limit} prizes.").format(limit=MOST_AWARDS))
    return found


def _place_of(where: dict[str, str]) -> int:
    """0 where the line has none."""
    return _NAMED_PLACES.get(where.get("named", "").lower()) or int(where.get("first") or 0)


def _read_lines(text: str) -> list[_Line]:
    columns: list[str | None] = []
    mark, found = "", list[_Line]()
    for number, typed in enumerate(text.splitlines(), 1):
        if not name_key(typed):
            continue
        # The columns' headings come first, or under a title.
        if not columns and not any(line.where or line.cents for line in found) and len(found) < 2:
            columns, mark = _headings(typed)
            if columns:
                found.clear()
                continue
        try:
            line = _headed(columns, split_cells(typed, mark)) if columns else _plain(typed)
            if max(len(line.what), len(line.donor)) > limits.TITLE_LETTERS:
                raise Refused(_("This is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS))
        except Refused as refusal:
            raise Refused(_("Line {number}").format(number=number) + f": {refusal}") from None
        if (line.what or line.cents) and not line.what.endswith(":"):
            found.append(line)
    return found


def _headings(line: str) -> tuple[list[str | None], str]:
    mark = next((mark for mark in "\t;," if mark in line), "\t")
    columns = [_COLUMNS.get(name_key(cell)) for cell in split_cells(line, mark)]
    return columns if {"what", "cents"} & set(columns) else [], mark


def _where(text: str) -> tuple[dict[str, str], str]:
    """What a line's beginning says of who wins, and the rest of it."""
    found = next(filter(None, (pattern.match(text) for pattern in _FOR)), None)
    return (found.groupdict(""), text[found.end() :]) if found else ({}, text)


def _no_place(words: str) -> Refused:
    text = _("“{text}” is no place. Write a place such as “3.”, or delete the line and use “Add a prize …” for it.")
    return Refused(text.format(text=words.strip()[: limits.NAME_LETTERS]))


def _headed(columns: list[str | None], row: list[str]) -> _Line:
    cells = {column: " ".join(cell.split()) for column, cell in zip(columns, row, strict=False)}
    place, what, cents = (cells.get(column, "") for column in ("place", "what", "cents"))
    where, rest = _where(place + ";")
    if place and rest and (what or cents):
        raise _no_place(place)
    if _SUM.fullmatch(what) and not cents:
        what, cents = "", what
    return _Line(where, what, cells.get("donor", ""), read_amount(cents) if cents else 0)


def _plain(line: str) -> _Line:
    where, rest = _where(line.strip().lstrip("•*-– "))
    if not where and (label := _LABEL.match(rest)):
        raise _no_place(label[0])
    parts = re.split("[\t;]", rest) if re.search("[\t;]", rest) else _DONOR.split(rest.strip(), 2)
    cells = [" ".join(part.split()) for part in parts if part.strip()]
    cells = [cell[:-1] if cell.count(")") > cell.count("(") and cell.endswith(")") else cell for cell in cells]
    # “Voucher for 20 €” is a thing. Only a cell with nothing but an amount is money.
    sums = [cell for cell in cells if _SUM.fullmatch(cell) or (len(cells) == 1 and re.fullmatch(_NUMBER, cell))]
    words = [cell for cell in cells if cell not in sums]
    if len(sums) > 1:
        raise Refused(_("A prize has one amount, and here are {amounts}.").format(amounts=listed(sums)))
    if bare := next((cell for cell in words if re.fullmatch(_NUMBER, cell)), None):
        text = _("Is “{number}” money? Then write € after it. A count goes before the thing, as in “2 hams”.")
        raise Refused(text.format(number=bare[: limits.NAME_LETTERS]))
    if sums and cells[0] == sums[0] and len(words) == 1:
        words.insert(0, "")
    return _Line(where, "".join(words[:1]), ", ".join(words[1:]), read_amount(sums[0]) if sums else 0)
