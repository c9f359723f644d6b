"""The DDV's usual penalties, ready to be written as a free line."""

from scorekeeper.games.base import Penalty
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.i18n import _
from scorekeeper.text import signed

# What the offender pays to each of the others who play.
_SIZES = (1, 4)


def penalties(state: DokoState) -> list[Penalty]:
    four = state.turn.players

    def points(offender: str, each: int) -> dict[str, int]:
        others = {name: each for name in four if name != offender}
        return others | {offender: -sum(others.values())}

    def label(each: int) -> str:
        usual = " / ".join(map(signed, (-3 * each, each, each, each)))
        return _("{points} to each ({usual})").format(points=each, usual=usual)

    return [Penalty(label(each), {name: points(name, each) for name in state.present}) for each in _SIZES if four]
