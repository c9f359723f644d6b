"""The DDV's usual penalties, ready to be written as a free line."""

from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.doppelkopf.value import as_written

# What the offender pays to each of the others who play.
_SIZES = (1, 4)


def penalties(state: DokoState, offender: str) -> list[dict[str, int]]:
    others = [name for name in state.turn.players if name != offender]
    lines = [{offender: -each * len(others)} | dict.fromkeys(others, each) for each in _SIZES if others]
    return [{name: points for name, points in as_written(line, state.rules).items() if points} for line in lines]
