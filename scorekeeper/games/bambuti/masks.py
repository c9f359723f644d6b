"""The 50 masks, and what two of them are worth face to face."""

from collections.abc import Sequence

from scorekeeper.errors import Refused
from scorekeeper.i18n import _

COLOURS = "abcde"
VALUES = range(1, 11)
SLOTS = range(1, 6)
CARDS = frozenset(f"{colour}{value}" for colour in COLOURS for value in VALUES)
# A table may rename and tint a colour. Its shape stays, so sheet and paper use that.
SHAPES = dict(zip(COLOURS, "●▲■◆★", strict=True))


def colour_of(card: str) -> str:
    return card[0]


def value_of(card: str) -> int:
    return int(card[1:])


def shown(card: str) -> str:
    return f"{SHAPES[colour_of(card)]}{value_of(card)}"


def check_card(card: str) -> None:
    if card not in CARDS:
        text = _("“{card}” is not a mask. A mask is a colour from a to e and a value from 1 to 10, such as c10.")
        raise Refused(text.format(card=card[:20]))


def gap(mine: int, theirs: int) -> int:
    """The marker between two values of different colours; positive if it points at mine."""
    if mine == theirs:
        return 0
    high, low = max(mine, theirs), min(mine, theirs)
    for_high = (high - low) - low
    return for_high if mine == high else -for_high


def marker(mine: str, theirs: str) -> int:
    points = gap(value_of(mine), value_of(theirs))
    return -points if colour_of(mine) == colour_of(theirs) else points


def is_symmetric(row: Sequence[str]) -> bool:
    colours = [colour_of(card) for card in row]
    return colours == colours[::-1]


def falls_outwards(row: Sequence[str]) -> bool:
    far_left, left, centre, right, far_right = map(value_of, row)
    return far_left <= left <= centre >= right >= far_right
