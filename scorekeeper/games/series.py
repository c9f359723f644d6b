"""The tally of a row of rematches, and its words."""

from collections.abc import Iterable

from msgspec import Struct

from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import DOT


class Series(Struct, frozen=True):
    """The finished games, and how many of them each player has won."""

    games: int = 0
    won: dict[str, int] = {}

    def next_game(self) -> list[str]:
        """Nothing in a first game."""
        return [_("Game {number}").format(number=self.games + 1)] if self.games else []

    def wins(self, name: str) -> str:
        count = self.won.get(name, 0)
        return plural("{count} win", "{count} wins", count) if count else ""

    def sentence(self, players: Iterable[str]) -> str:
        """Most wins first, with those winners too who have gone home. Of a large table only the winners."""
        won = dict.fromkeys(players, 0) | self.won
        if len(won) > 4 and self.won:
            won = self.won
        tally = DOT.join(f"{name} {won[name]}" for name in sorted(won, key=lambda name: -won[name]))
        text = ngettext("Wins after {count} game: {tally}", "Wins after {count} games: {tally}", self.games)
        return text.format(count=self.games, tally=tally)
