"""When two spellings are one person."""

import unicodedata
from collections.abc import Collection, Mapping
from functools import cache, cmp_to_key, lru_cache
from typing import Any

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


def respellings(names: Collection[str], known: Collection[str], sure: Mapping[str, str] = {}) -> dict[str, str]:
    """Who each of one night's names is: whom `sure` says, else the known player. Two who stand in it stay two."""
    found = {name: sure.get(name, name) for name in names}
    if len(set(found.values())) < len(found):
        found = {name: name for name in names}
    for name in [name for name in names if found[name] not in known]:
        alike = [other for other in known if name_key(other) == name_key(name) and other not in found.values()]
        found[name] = alike[0] if alike else found[name]
    return found


@cache
def _collation() -> Any:
    from pyuca import Collator

    return lru_cache(maxsize=16384)(Collator().sort_key)


def _compare(one: str, other: str) -> int:
    first, second = ((_collation()(text), text) for text in (one, other))
    return (first > second) - (first < second)


# A sort key: Unicode's order, which is that of German and English. Its table loads only once two names are compared.
alphabetical = cmp_to_key(_compare)
