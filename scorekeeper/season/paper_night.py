"""An old night of which only the totals are known."""

import datetime
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.base import Rules
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _
from scorekeeper.season.nights import ranking_key, ranking_title


class Kind(Struct, frozen=True):
    """A ranking that a night can count for, and rules that put it there."""

    key: str
    title: str
    game: str
    rules: Rules


def kinds() -> list[Kind]:
    found: dict[str, Kind] = {}
    for game in GAMES.values():
        for rules in game.presets.values():
            key = ranking_key(game, game.lowest_wins(rules))
            found.setdefault(key, Kind(key, ranking_title(key), game.key, rules))
    return list(found.values())


def read_points(text: str) -> int | None:
    """A total as people type it; None if it is no whole number within the limits."""
    text = text.replace("−", "-").replace("–", "-").replace(" ", "")
    digits = text[1:] if text.startswith(("+", "-")) else text
    if not (digits.isascii() and digits.isdigit()) or len(digits) > len(str(limits.POINTS)):
        return None
    return int(text) if int(digits) <= limits.POINTS else None


def paper_night(kind: Kind, date: datetime.date | None, title: str, lines: Sequence[tuple[str, str]]) -> Score:
    """`lines` are name and total as typed. Someone without a total was absent."""
    totals = []
    for name, text in lines:
        if not text.strip():
            continue
        if (points := read_points(text)) is None:
            cause = _("“{text}” is no total. Type a whole number such as −12.")
            raise Refused(": ".join(filter(None, [name.strip(), cause.format(text=text[: limits.NAME_LETTERS])])))
        totals.append((name.strip(), points))
    if len(totals) < 2:
        raise Refused(_("Type the totals of at least two players."))
    players = tuple(name for name, _points in totals)
    entries = (Manual(points=dict(totals)), End())
    return score(Night(game=kind.game, players=players, rules=kind.rules, entries=entries, date=date, title=title))
