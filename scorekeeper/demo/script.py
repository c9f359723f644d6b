"""A night being invented. Entries come as a night file has them, so they are checked like any other."""

from typing import Any

from scorekeeper.games.base import AnyRow
from scorekeeper.games.decoding import decode_entry
from scorekeeper.games.night import Night, score


class Script:
    def __init__(self, night: Night) -> None:
        self.score = score(night)
        self.rules: Any = night.rules
        self.players = night.players

    def preview(self, entry: dict[str, Any]) -> AnyRow:
        return self.score.game.step(self.score.state, decode_entry(self.score.game, entry))

    def book(self, entry: dict[str, Any]) -> None:
        self.score = self.score.with_entry(decode_entry(self.score.game, entry))
