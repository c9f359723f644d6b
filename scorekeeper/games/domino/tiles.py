"""The tiles of a set, and what they count."""

from collections.abc import Iterable

from scorekeeper.errors import Refused
from scorekeeper.games.domino.entries import Leftover, OpenEnd, Tile
from scorekeeper.games.domino.rules import DominoRules
from scorekeeper.i18n import _


def upright(tile: Tile) -> Tile:
    """6-4 and 4-6 are one tile."""
    return max(tile), min(tile)


def tile_name(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def whole_set(highest: int) -> list[Tile]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]


def set_name(highest: int) -> str:
    return _("Double-{highest}").format(highest=highest)


def tile_pips(tile: Tile, rules: DominoRules) -> int:
    return sum(tile) or rules.double_blank


def pips(leftover: Leftover, rules: DominoRules) -> int:
    return leftover if isinstance(leftover, int) else sum(tile_pips(tile, rules) for tile in leftover)


def count_ends(ends: int | tuple[OpenEnd, ...]) -> int:
    return ends if isinstance(ends, int) else sum(end if isinstance(end, int) else sum(end) for end in ends)


def set_size(highest: int) -> int:
    return (highest + 1) * (highest + 2) // 2


def tiles_to_draw(rules: DominoRules, players: int) -> int:
    """The usual number leaves one tile over, for the opening double."""
    if rules.tiles:
        return rules.tiles
    if not rules.penalty:
        usual = 7 if players <= 2 else 5
    elif rules.set < 12:
        usual = 7
    else:
        usual = 15 if players <= 4 else 12 if players <= 6 else 10
    return min(usual, (set_size(rules.set) - 1) // players)


def check_tiles(tiles: Iterable[Tile], rules: DominoRules) -> None:
    seen = set()
    for tile in tiles:
        if max(tile) > rules.set:
            text = _("There is no tile {tile} in a double-{highest} set.")
            raise Refused(text.format(tile=tile_name(tile), highest=rules.set))
        if upright(tile) in seen:
            raise Refused(_("The tile {tile} is there twice; a set has it only once.").format(tile=tile_name(tile)))
        seen.add(upright(tile))


def check_end(end: OpenEnd, rules: DominoRules) -> None:
    if not isinstance(end, int):
        check_tiles([end], rules)
        if end[0] != end[1]:
            raise Refused(_("Only a double lies crosswise, and {tile} is none.").format(tile=tile_name(end)))
    elif not 0 <= end <= rules.set:
        raise Refused(_("No end shows {pips} in a double-{highest} set.").format(pips=end, highest=rules.set))


def pips_of_set(rules: DominoRules) -> int:
    return pips(tuple(whole_set(rules.set)), rules)
