"""Each game's side of the table screen, loaded when it is first played."""

from importlib import import_module

from scorekeeper.games.base import AnyGame
from ui.desktop.games.contract import GameView
from ui.desktop.kit.context import Context

_VIEWS = {
    "doppelkopf": ("ui.desktop.games.doppelkopf.view", "DoppelkopfView"),
    "bambuti": ("ui.desktop.games.bambuti.view", "BambutiView"),
    "domino": ("ui.desktop.games.domino.view", "DominoView"),
}


def view_for(context: Context, game: AnyGame) -> GameView:
    module, name = _VIEWS[game.key]
    view: GameView = getattr(import_module(module), name)(context, game)
    return view
