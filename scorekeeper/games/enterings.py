"""Each game's side of the table. Scoring a night needs no drafts, and a table only those of its own game."""

from functools import cache

from scorekeeper.games.entering import Entering
from scorekeeper.games.game import AnyGame


@cache
def entering_of(game: AnyGame) -> Entering:
    match game.key:
        case "doppelkopf":
            from scorekeeper.games.doppelkopf.entering import DokoEntering

            return DokoEntering()
        case "bambuti":
            from scorekeeper.games.bambuti.entering import BambutiEntering

            return BambutiEntering()
        case "domino":
            from scorekeeper.games.domino.entering import DominoEntering

            return DominoEntering()
    raise KeyError(game.key)
