"""A night being invented. Entries come as a night file has them, so they are checked like any other."""

from typing import Any

from scorekeeper.games.base import AnyGame, AnyRow, Rules
from scorekeeper.games.decoding import decode_entry


class Script:
    def __init__(self, game: AnyGame, rules: Rules, players: tuple[str, ...]) -> None:
        self.game = game
        self.rules: Any = rules
        self.players = players
        self.state = game.settle(game.start(rules, players))
        self.rows: list[AnyRow] = []

    @property
    def next(self) -> dict[str, Any]:
        return self.game.next_json(self.state)

    def preview(self, entry: dict[str, Any]) -> AnyRow:
        return self.game.step(self.state, decode_entry(self.game, entry))

    def book(self, entry: dict[str, Any]) -> None:
        self.rows.append(self.preview(entry))
        self.state = self.rows[-1].after
