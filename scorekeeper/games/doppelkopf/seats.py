"""Who plays under which dealer."""

from collections.abc import Collection

FEWEST, MOST = 4, 7

_PLACES = {4: (1, 2, 3, 4), 5: (1, 2, 3, 4), 6: (1, 2, 4, 5), 7: (1, 3, 5, 6)}


def clockwise(present: tuple[str, ...], start: str, steps: int = 1) -> str:
    return present[(present.index(start) + steps) % len(present)]


def the_four(present: tuple[str, ...], dealer: str) -> tuple[str, ...]:
    """Seats 1 to 4; empty where no hand can be played."""
    count = len(present)
    if count not in _PLACES:
        return ()
    at = present.index(dealer)
    return tuple([present[(at + place) % count] for place in _PLACES[count]])


def in_playing_order(present: tuple[str, ...], dealer: str, chosen: Collection[str]) -> tuple[str, ...]:
    around = [clockwise(present, dealer, steps) for steps in range(1, len(present) + 1)]
    return tuple(name for name in around if name in chosen)


def dealer_for_mittelhand(present: tuple[str, ...], player: str) -> str:
    return clockwise(present, player, -_PLACES[len(present)][1])
