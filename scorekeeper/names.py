"""When two spellings are one person."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

_BLANK_LETTERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same whatever the letter case, the Unicode form and the surrounding or invisible spaces."""
    seen = "".join(one for one in name if unicodedata.category(one) != "Cf" and one not in _BLANK_LETTERS)
    return " ".join(unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", seen).casefold()).split())


def known_spelling(typed: str, known: Collection[str]) -> str:
    """'anna ' is the Anna who has played before. A newcomer's name is only tidied."""
    name = " ".join(unicodedata.normalize("NFC", typed).split()) if name_key(typed) else ""
    return name if name in known else next((other for other in known if name_key(other) == name_key(name)), name)


def respellings(names: Collection[str], known: Collection[str]) -> dict[str, str]:
    """The known player behind each of one night's names that is spelled otherwise. Two who stand in it stay two."""
    found: dict[str, str] = {}
    for name in [name for name in names if name not in known]:
        free = [other for other in known if other not in names and other not in found.values()]
        if other := next((other for other in free if name_key(other) == name_key(name)), None):
            found[name] = other
    return found


def doubles(names: Iterable[str]) -> list[tuple[str, str]]:
    """Each name that repeats an earlier one, with that one."""
    first: dict[str, str] = {}
    return [(name, other) for name in names if (other := first.setdefault(name_key(name), name)) != name]
