"""Matching the names on a sheet to the players already known."""

import difflib
import re
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.names import name_key


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """The same for Jürgen, JÜRGEN and Juergen."""
    return name_key(name).translate({228: "ae", 246: "oe", 252: "ue"})


def spelled(name: str, known: Sequence[str]) -> str:
    """A known player's own spelling, or else the name without shouting. Initials stay as they are."""
    if name in known:
        return name
    same = [other for other in known if folded(other) == folded(name)]
    if same:
        return min(same, key=lambda other: name_key(other) != name_key(name))
    shouted = name.isupper() and len(name) > 2 and re.search(r"[AEIOUYÄÖÜ]", name)
    return name.title() if shouted or name.islower() else name


def likely_player(name: str, known: Sequence[str]) -> str | None:
    """The one known player that a short form or a slip of the pen may mean. It is offered, never applied."""
    short = folded(name).rstrip(".")
    longer = [other for other in known if folded(other).startswith(short) or short.startswith(folded(other) + " ")]
    if len(longer) == 1:
        return longer[0]
    by_fold = {folded(other): other for other in known}
    return next((by_fold[match] for match in difflib.get_close_matches(short, by_fold, 1, 0.8)), None)
