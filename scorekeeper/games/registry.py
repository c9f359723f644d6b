"""All games."""

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti import Bambuti
from scorekeeper.games.domino import Domino
from scorekeeper.games.doppelkopf import Doppelkopf
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _

GAMES: dict[str, AnyGame] = {Doppelkopf.key: Doppelkopf(), Bambuti.key: Bambuti(), Domino.key: Domino()}
# What a sheet is taken for that does not say.
DEFAULT_GAME = Doppelkopf.key


def game_named(key: str) -> AnyGame:
    if key not in GAMES:
        raise Refused(_("The game “{game}” is unknown. Known: {known}.").format(game=key[:40], known=", ".join(GAMES)))
    return GAMES[key]
