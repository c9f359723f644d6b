"""Names as a list at the door has them."""

import re
from collections.abc import Iterable

from scorekeeper.names import alphabetical

# What follows a surname and is none: “(Leer)”, “2”, “jun.”
_NAME = re.compile(r"(?P<first>.+?) (?P<last>[^\s(]+)(?P<rest>(?: (?:\(.*\)|\d+|(?:jun|sen|jr|sr)\.?|I+))*)")


def surname_first(name: str) -> str:
    """'Albers, Anna'. A name with a comma, a pair's name and a single word stay as they are."""
    found = _NAME.fullmatch(name)
    if (
        not found
        or re.search(r"[,&/+]| (?:und|and) ", name)
        or re.fullmatch(r"\d+|(?:jun|sen|jr|sr|\w)\.", found["last"])
    ):
        return name
    return f"{found['last']}, {found['first']}{found['rest']}"


def door_list(names: Iterable[str], by_surname: bool) -> dict[str, str]:
    """From A to Z, each as it is written there."""
    written = {name: surname_first(name) if by_surname else name for name in names}
    return dict(sorted(written.items(), key=lambda item: alphabetical(item[1])))
