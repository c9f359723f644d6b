"""The games' rules: pure functions of a night's entries."""

from scorekeeper.games.registry import DEFAULT_GAME, GAMES, game_named

__all__ = ["DEFAULT_GAME", "GAMES", "game_named"]
