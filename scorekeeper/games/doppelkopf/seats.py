"""Who plays under which dealer."""

from collections.abc import Collection, Sequence

from scorekeeper.games.doppelkopf.rules import DokoRules

FEWEST, MOST = 4, 7


def _places(rules: DokoRules, count: int) -> Sequence[int]:
    """How far to the dealer's left each of the four sits."""
    if count < 6:
        return (1, 2, 3, 4)
    out = rules.sit_out[str(count)]
    return [place for place in range(1, count) if place not in out]


def clockwise(present: tuple[str, ...], start: str, steps: int = 1) -> str:
    return present[(present.index(start) + steps) % len(present)]


def the_four(rules: DokoRules, present: tuple[str, ...], dealer: str) -> tuple[str, ...]:
    """Seats 1 to 4; empty where no hand can be played."""
    count = len(present)
    if not FEWEST <= count <= MOST:
        return ()
    at = present.index(dealer)
    return tuple([present[(at + place) % count] for place in _places(rules, count)])


def in_playing_order(present: tuple[str, ...], dealer: str, chosen: Collection[str]) -> tuple[str, ...]:
    around = [clockwise(present, dealer, steps) for steps in range(1, len(present) + 1)]
    return tuple(name for name in around if name in chosen)


def dealer_for_mittelhand(rules: DokoRules, present: tuple[str, ...], player: str) -> str:
    return clockwise(present, player, -_places(rules, len(present))[1])
