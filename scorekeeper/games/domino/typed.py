"""Leftover tiles and open ends as a player types them: 15, 3+6+2, or tiles such as 6-4 3-2."""

import re
from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.entries import Leftover, OpenEnd, Tile
from scorekeeper.games.domino.rules import DominoRules
from scorekeeper.i18n import _

MOST_DIGITS = 4
_BAR = r"\s*[-−–|:/]\s*"
_TILE = rf"(?<![0-9])([0-9]{{1,2}}){_BAR}([0-9]{{1,2}})(?![0-9])"

Term = int | Tile


def terms(text: str) -> list[Term]:
    """The numbers and tiles in a text. Spaces separate like plus signs; an empty text has none."""
    if not text.strip():
        return []
    joined = re.sub(_BAR, "-", text)
    if strange := re.search(r"[^0-9+\s-]+", joined):
        advice = _("“{text}” is not a number. Type pips such as 15 or 3+6+2, or tiles such as 6-4.")
        raise Refused(advice.format(text=strange[0][:20]))
    parts = joined.split("+")
    if not all(part.strip() for part in parts):
        raise Refused(_("A number is missing beside the plus sign in “{text}”.").format(text=text.strip()[:40]))
    return [_term(word) for part in parts for word in part.split()]


def _term(word: str) -> Term:
    halves = word.split("-")
    if len(halves) > 2 or not all(halves):
        raise Refused(_("“{text}” is not a tile. A tile has two halves, such as 6-4.").format(text=word[:20]))
    if max(map(len, halves)) > MOST_DIGITS:
        raise Refused(_("{text} is more than any set holds.").format(text=word[:20]))
    return int(word) if len(halves) == 1 else (int(halves[0]), int(halves[1]))


def tiles_in(text: str) -> list[Tile]:
    """The tiles that a text names, even while the rest of it is unfinished."""
    return [(int(one), int(other)) for one, other in re.findall(_TILE, text)]


def read_leftover(text: str, rules: DominoRules) -> Leftover | None:
    """None for an empty text, which is never 0. Tiles stay tiles unless they are mixed with numbers."""
    found = terms(text)
    held = tuple(term for term in found if not isinstance(term, int))
    tiles.check_tiles(held, rules)
    if len(held) == len(found):
        return held or None
    return tiles.pips(held, rules) + sum(term for term in found if isinstance(term, int))


def read_ends(text: str, rules: DominoRules) -> int | tuple[OpenEnd, ...] | None:
    """A number alone is the total; several terms are the ends, with 5-5 for a crosswise double."""
    found = terms(text)
    if len(found) == 1 and isinstance(found[0], int):
        return found[0]
    for end in found:
        tiles.check_end(end, rules)
    tiles.check_tiles([end for end in found if not isinstance(end, int)], rules)
    return tuple(found) or None


def unfinished(text: str) -> bool:
    """Every sum passes through "3+" while it is typed, so that must not flash up as an error."""
    return text.rstrip().endswith(("+", "-"))


class Sum(NamedTuple):
    """What a field adds up to so far. `pips` is None where its text cannot be read."""

    pips: int | None
    drawn: tuple[Term, ...] = ()
    wrong: bool = False


def leftover_sum(text: str, rules: DominoRules) -> Sum:
    try:
        pips = tiles.pips(read_leftover(text, rules) or 0, rules)
    except Refused:
        return Sum(None, wrong=not unfinished(text))
    return Sum(pips, tuple(tiles_in(text)), pips > tiles.pips_of_set(rules))


def ends_sum(text: str, rules: DominoRules) -> Sum:
    try:
        ends = read_ends(text, rules) or 0
    except Refused:
        return Sum(None, wrong=not unfinished(text))
    return Sum(tiles.count_ends(ends), () if isinstance(ends, int) and ends > rules.set else tuple(terms(text)))


def written(value: int | tuple[Term, ...] | list[Term]) -> str:
    """The text that reads back as `value`."""
    if isinstance(value, int):
        return str(value)
    return " + ".join(str(term) if isinstance(term, int) else tiles.tile_name(term) for term in value)


def _tidied(text: str) -> str:
    return " + ".join(part.strip() for part in text.split("+") if part.strip())


def with_term(text: str, term: Term) -> str:
    return _tidied(f"{text}+{written([term])}")


def without_tile(text: str, tile: Tile) -> str:
    def keep(match: re.Match[str]) -> str:
        return "" if tiles.upright((int(match[1]), int(match[2]))) == tiles.upright(tile) else match[0]

    return _tidied(re.sub(_TILE, keep, text))


def without_last(text: str) -> str:
    return _tidied(text).rpartition(" + ")[0]


def with_sign(text: str, sign: str) -> str:
    """A digit after a tile starts a new number rather than changing the tile."""
    return f"{text} + {sign}" if sign != "+" and re.search(_TILE + "$", text) else text + sign


def shortened(text: str) -> str:
    """One sign less, or one whole tile."""
    shorter, found = re.subn(_TILE + r"\s*$", "", text)
    return _tidied(shorter) if found else text.rstrip()[:-1].rstrip()
