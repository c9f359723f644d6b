"""A player's colour follows from his number in the archive, so it is the same on every page and nobody else's."""

from collections.abc import Iterable, Mapping
from functools import cache

from PySide6.QtGui import QColor

# For a light and a dark ground. Neighbours differ most, since those who came together play together.
_PALETTE = (
    ("#0a6cae", "#62b4f0"),
    ("#bf5000", "#f59a52"),
    ("#007d5a", "#4fd1a5"),
    ("#a84a92", "#e592d2"),
    ("#8a6a00", "#e3c545"),
    ("#5b50c0", "#a9a1f7"),
    ("#56666e", "#b3c2c9"),
    ("#b8293f", "#f57585"),
    ("#4d7c0f", "#a3d949"),
    ("#1b2f7a", "#7590ff"),
    ("#6b3a1e", "#bf9470"),
    ("#007a8a", "#3fdcec"),
    ("#d1106f", "#ff66b8"),
    ("#5c1a78", "#cb78f5"),
    ("#1f4a24", "#5cab58"),
    ("#701428", "#ffc9c0"),
)
_GOLDEN_TURN = 0.381966

_numbers: dict[str, int] = {}


def know(numbers: Mapping[str, int]) -> bool:
    """Take the players of the archive in view, numbered from 1. True if that changes anything."""
    changed = numbers != _numbers
    if changed:
        _numbers.clear()
        _numbers.update(numbers)
    return changed


def colour_of(name: str, dark: bool, company: Iterable[str] = ()) -> QColor:
    """Those of `company` who are not stored yet get the numbers they will have when they are, in this order."""
    if name in _numbers:
        return _colour(_numbers[name] - 1, dark)
    newcomers = [other for other in (*company, name) if other not in _numbers]
    return _colour(max(_numbers.values(), default=0) + newcomers.index(name), dark)


@cache
def _colour(at: int, dark: bool) -> QColor:
    if at < len(_PALETTE):
        return QColor(_PALETTE[at][dark])
    # Starting over would give two people one colour, so further ones go round the colour wheel.
    lightness = (0.7, 0.77, 0.84) if dark else (0.27, 0.22, 0.17)
    return QColor.fromHslF(at * _GOLDEN_TURN % 1, 0.75, lightness[at % 3]).toRgb()
