"""Each game's side of the table. It is apart from the registry, since scoring a night needs no drafts."""

from scorekeeper.games.bambuti import Bambuti
from scorekeeper.games.bambuti.entering import BambutiEntering
from scorekeeper.games.domino import Domino
from scorekeeper.games.domino.entering import DominoEntering
from scorekeeper.games.doppelkopf import Doppelkopf
from scorekeeper.games.doppelkopf.entering import DokoEntering
from scorekeeper.games.entering import Entering
from scorekeeper.games.game import AnyGame

_ENTERINGS = {Doppelkopf.key: DokoEntering(), Bambuti.key: BambutiEntering(), Domino.key: DominoEntering()}


def entering_of(game: AnyGame) -> Entering:
    return _ENTERINGS[game.key]
