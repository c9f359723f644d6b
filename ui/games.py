"""Each game's side of the table screen, loaded when it is first played."""

from importlib import import_module

from scorekeeper.games.base import AnyGame
from ui.context import Context
from ui.table.contract import GameView

_VIEWS = {
    "doppelkopf": ("ui.doppelkopf.view", "DoppelkopfView"),
    "bambuti": ("ui.bambuti.view", "BambutiView"),
    "domino": ("ui.domino.view", "DominoView"),
}


def view_for(context: Context, game: AnyGame) -> GameView:
    module, name = _VIEWS[game.key]
    view: GameView = getattr(import_module(module), name)(context, game)
    return view
