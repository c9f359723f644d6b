"""The pad: a table that moves its own markers writes down only each scoring."""

import re

from scorekeeper.errors import Refused
from scorekeeper.i18n import _

MARKER_VALUES = range(1, 9)
MOST = 40


def read_points(text: str) -> int:
    """One side's share of a scoring, as a number or as its markers: 3+5+1."""
    if not re.fullmatch(r"\s*[0-9]{1,6}\s*(\+\s*[0-9]{1,6}\s*)*", text):
        raise Refused(_("“{text}” is neither a number nor a sum such as 3+5+1.").format(text=text[:30]))
    points = sum(map(int, text.split("+")))
    if points > MOST:
        raise Refused(_("Five markers give at most {most} points, not {points}.").format(most=MOST, points=points))
    return points
