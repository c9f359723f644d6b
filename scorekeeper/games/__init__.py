"""The games' rules: pure functions of a night's entries."""

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti import Bambuti
from scorekeeper.games.base import AnyGame
from scorekeeper.games.domino import Domino
from scorekeeper.games.doppelkopf import Doppelkopf
from scorekeeper.i18n import _

_ALL: list[AnyGame] = [
    Doppelkopf(),
    Bambuti(),
    Domino(),
]
GAMES = {game.key: game for game in _ALL}


def game_named(key: str) -> AnyGame:
    if key not in GAMES:
        raise Refused(_("The game “{game}” is unknown. Known: {known}.").format(game=key[:40], known=", ".join(GAMES)))
    return GAMES[key]
