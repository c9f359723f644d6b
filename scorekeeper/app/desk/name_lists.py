"""The names in a pasted list, and those that a few letters find."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.names import name_key

_NUMBERING = re.compile(r"^\s*(\d+\s*[.):;\t]|\d+ (?=\D)|[-–*]\s|•)")
_FIRST = frozenset(["vorname", "first name", "given name"])
_NAMES = _FIRST | {"name", "namen", "nachname", "familienname", "spieler", "teilnehmer", "player", "players"}
_NAMES |= {"names", "last name", "surname"}


def names_in(text: str) -> list[str]:
    """A name a line, each once, without numbering and headings. A single line is split at commas and semicolons."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        parts = re.split(r"[,;\t]", lines[0].rpartition(": ")[2])
    else:
        parts = _name_columns([re.split(r"[;\t]", line) for line in lines]) or lines
    names: dict[str, str] = {}
    for part in parts:
        # Of a spreadsheet's row, the cells without a letter are numbers and amounts.
        cells = [cell for cell in _NUMBERING.sub("", part).split("\t") if "\t" not in part or _has_letter(cell)]
        name = " ".join(" ".join(cells).split()).strip(",; ")
        if name_key(name) and not name.endswith(":"):
            names.setdefault(name_key(name), name)
    return list(names.values())


def _has_letter(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def _name_columns(rows: list[list[str]]) -> list[str]:
    """Where a heading says which columns are the name: those, the first name first."""
    for start, row in enumerate(rows[:3], 1):
        headings = [name_key(cell) for cell in row]
        if wanted := [at for at, heading in enumerate(headings) if heading in _NAMES]:
            wanted.sort(key=lambda at: headings[at] not in _FIRST)
            return [" ".join(cells[at] for at in wanted if at < len(cells)) for cells in rows[start:]]
    return []


def found_by(text: str, names: Iterable[str]) -> list[str]:
    """'gun', 'gün' and 'guen' find Günter. Those with a word that begins so come first."""
    wanted = _spellings(text)[0].split()
    spelled = {name: " " + " ".join(_spellings(name)) for name in names}
    found = [name for name, words in spelled.items() if wanted and all(word in words for word in wanted)]
    return sorted(found, key=lambda name: (f" {wanted[0]}" not in spelled[name], spelled[name]))


@lru_cache(maxsize=1024)
def _spellings(text: str) -> tuple[str, ...]:
    key = name_key(text).replace("ı", "i").replace("ł", "l").replace("-", " ")
    both = (unicodedata.normalize("NFKD", one) for one in (key, key.translate({228: "ae", 246: "oe", 252: "ue"})))
    return tuple("".join(letter for letter in letters if not unicodedata.combining(letter)) for letters in both)
