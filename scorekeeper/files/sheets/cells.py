"""What one cell holds."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from scorekeeper.files.sheets.dates import date_in

CellKind = Literal["empty", "out", "number", "fraction", "date", "error", "word"]

# Stands for a formula without a saved value.
UNSAVED = "=…"
# The error that is written on purpose, to leave a gap in a chart.
NO_VALUE = ("#N/A", "#NV")
_DASHES = dict.fromkeys(map(ord, "−–—‒‐‑―﹣－"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a\x00"))
_SITTING_OUT = re.compile(r"[-x×/\\._*]{1,3}|\./\.|aus|raus|pause|setzt aus|n/?a|null|none|nan")
_MARK = r"(?:[lp]?s|[a-z]*solo|b|bock|re|ko|[kc]ontra|hz|hochzeit|armut)"
_NUMBER = re.compile(
    rf"(?:\({_MARK}\) ?|{_MARK}(?:: ?| |(?=[-+])))?"
    r"'?(?P<sign>[-+±]?) ?(?P<digits>[1-9]\d{0,2}(?:[.,' ]\d{3}){1,4}|\d{1,18})(?:[.,](?P<fraction>\d*))?"
    r"(?P<minus>-?)(?: ?[*!]+| ?(?:p|pkte?|punkte?|pts?)\.?| ?\([^\W\d][^()]*\)"
    rf"|(?<!\.) ?{_MARK}|(?<!\.) (?!eur|ct|uhr)[a-z]{{1,3}})?"
)


class TabCell(Struct, frozen=True):
    text: str
    kind: CellKind
    number: int | None = None
    date: str = ""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("number", "fraction")


EMPTY = TabCell("", "empty")


@lru_cache(maxsize=4096)
def cell(raw: str) -> TabCell:
    text = " ".join(unicodedata.normalize("NFC", raw[:2000]).translate(_INVISIBLE).split())
    if not text:
        return EMPTY
    plain = unicodedata.normalize("NFKC", text.translate(_DASHES)).lower()
    if _SITTING_OUT.fullmatch(plain):
        return TabCell(text, "out")
    if re.fullmatch(r"#[\w/]{3,}[!?]|#n/?[av]|#getting_data|(?:err|fehler): ?\d+", plain) or text == UNSAVED:
        return TabCell(text, "error")
    digits = re.sub(r'^="(.*)"$', r"\1", re.sub(r"^\((\d[\d.,]*)\)$", r"-\1", plain))
    if re.fullmatch(r"[-+]?\d(\.\d{1,15})?e[-+]?0?\d", digits):
        digits = f"{float(digits):f}"
    match = _NUMBER.fullmatch(digits)
    if (not match or re.fullmatch(r"\d{8}|\d+ \w{3}", plain)) and (date := date_in(plain)):
        return TabCell(text, "date", date=date)
    if match and not (match["fraction"] or "").strip("0"):
        value = int(re.sub(r"\D", "", match["digits"]))
        return TabCell(text, "number", -value if "-" in (match["sign"], match["minus"]) else value)
    if match or re.fullmatch(r"[-+€$ ]*\d[\d.,]* ?(€|%|eur|euro|ct)?", plain):
        return TabCell(text, "fraction")
    return TabCell(text, "word")


def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""


def column_at(letters: str) -> int:
    return column_at(letters[:-1]) * 26 + ord(letters[-1]) - ord("A") + 1 if letters else 0
