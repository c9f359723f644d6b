"""Coming and going, for the games whose players sit round a table."""

from typing import TypeVar

from msgspec import structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.base import State
from scorekeeper.games.entries import Entry, check_known, check_name
from scorekeeper.i18n import _


class Join(Entry, tag="join", frozen=True):
    player: str
    after: str | None = None

    name_fields = ("player", "after")


class Leave(Entry, tag="leave", frozen=True):
    player: str

    name_fields = ("player",)


class Seated(State, kw_only=True, frozen=True):
    """`present` is clockwise. `totals` has everyone who ever sat here, in the order they first came."""

    present: tuple[str, ...]

    def check_present(self, name: str) -> None:
        if name not in self.present:
            check_known(name, self.totals)
            raise Refused(_("{name} is not at the table.").format(name=name))


S = TypeVar("S", bound=Seated)


def joined(state: S, entry: Join, most: int) -> S:
    """A newcomer has 0; someone who comes back has his total."""
    name, present = entry.player, state.present
    check_name(name)
    if name in present:
        raise Refused(_("{name} is already at the table.").format(name=name))
    if len(present) >= most:
        raise Refused(_("There is no room for more than {count} at the table.").format(count=most))
    if name not in state.totals and len(state.totals) >= limits.PLAYERS:
        raise Refused(_("A night holds at most {limit} players.").format(limit=limits.PLAYERS))
    if entry.after is not None:
        state.check_present(entry.after)
    elif present:
        raise Refused(_("The field “{0}” is missing.").format("after"))
    at = 0 if entry.after is None else present.index(entry.after) + 1
    totals = state.totals | {name: state.totals.get(name, 0)}
    return structs.replace(state, present=(*present[:at], name, *present[at:]), totals=totals)


def left(state: S, entry: Leave) -> S:
    state.check_present(entry.player)
    return structs.replace(state, present=tuple(name for name in state.present if name != entry.player))


def caption(entry: Join | Leave, before: Seated) -> str:
    if isinstance(entry, Leave):
        return _("{name} leaves").format(name=entry.player)
    return (_("{name} is back") if entry.player in before.totals else _("{name} joins")).format(name=entry.player)
