"""How a game is played at several tables."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

Ranking = Literal["points", "places"]


class Deal(Struct, frozen=True):
    """A line of a table's sheet before play. One with a `label` is played out of turn, whenever it comes up."""

    dealer: str = ""
    sitting_out: tuple[str, ...] = ()
    label: str = ""


class TournamentRules:
    # The first is the default.
    table_sizes: ClassVar[tuple[int, ...]] = (4,)
    ranking: ClassVar[Ranking] = "places"
    # The rules that a new tournament is offered, where they are not those of an evening.
    preset: ClassVar[str | None] = None

    def check_rules(self, rules: Any) -> None:
        """Refuse rules that no tournament can be played by."""

    def sums_to_zero(self, rules: Any) -> bool:
        return False

    def hands_a_round(self, rules: Any) -> int | None:
        """At a table of four; 0 where the table ends its round itself. None where the rules have no such number."""
        return None

    def with_hands_a_round(self, rules: Any, hands: int) -> Any:
        return rules

    def writes_only_losses(self, rules: Any) -> bool:
        return False

    def plays_in_all(self, state: Any) -> int | None:
        """How many numbered plays the table will have made at its end, if that is known."""
        return None

    def deals(self, state: Any, room: int) -> list[Deal]:
        """The lines for a table at its start: as many as there is `room` for, if its length is not known."""
        return [Deal()] * (self.plays_in_all(state) or room)

    def dealing_note(self, rules: Any) -> str:
        """Where the dealers depart from `deals`."""
        return ""
