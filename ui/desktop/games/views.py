"""Each game's side of the table screen. Only the one that is played is loaded, to keep the start short."""

from scorekeeper.games.game import AnyGame
from ui.desktop.games.contract import GameView


def view_of(game: AnyGame) -> GameView:
    match game.key:
        case "doppelkopf":
            from ui.desktop.games.doppelkopf.view import DokoView

            return DokoView()
        case "bambuti":
            from ui.desktop.games.bambuti.view import BambutiView

            return BambutiView()
        case "domino":
            from ui.desktop.games.domino.view import DominoView

            return DominoView()
    raise KeyError(game.key)
