"""The names that a few letters find."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.names import name_key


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
