"""How a game is played at several tables. Each game's folder has a `customs.py` with its own."""

from importlib import import_module
from typing import Any, ClassVar, Literal

Ranking = Literal["points", "places"]


class Customs:
    # The first is the default.
    table_sizes: ClassVar[tuple[int, ...]] = (4,)
    ranking: ClassVar[Ranking] = "places"

    def check_rules(self, rules: Any) -> None:
        """Refuse rules that no tournament can be played by."""

    def sums_to_zero(self, rules: Any) -> bool:
        return False

    def plays_in_all(self, state: Any) -> int | None:
        """How many numbered plays the table will have made at its end, if that is known."""
        return None


def customs(game: str) -> Customs:
    found: Customs = import_module(f"scorekeeper.games.{game}.customs").CUSTOMS
    return found
