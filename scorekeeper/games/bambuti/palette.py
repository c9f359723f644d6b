"""What this group calls the five colours, and how they look."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, ValidationError, convert, to_builtins

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.masks import COLOURS, colour_of, value_of
from scorekeeper.games.entries import check_name
from scorekeeper.i18n import N_, _

TINTS = {
    "#c8372d": N_("Red"),
    "#1f6fc0": N_("Blue"),
    "#2b8444": N_("Green"),
    "#efb520": N_("Yellow"),
    "#8447b0": N_("Violet"),
    "#e8771c": N_("Orange"),
    "#1aa3a3": N_("Turquoise"),
    "#e878ac": N_("Pink"),
    "#80512c": N_("Brown"),
    "#8a9096": N_("Grey"),
    "#2a2a2e": N_("Black"),
    "#f4f1e8": N_("White"),
}


class Look(Struct, frozen=True):
    """Without a name of its own, a colour is called after its tint, in the language of the day."""

    tint: str
    name: str = ""

    @property
    def called(self) -> str:
        return self.name or _(TINTS[self.tint])


Looks = dict[str, Look]


def looks_of(habits: Mapping[str, Any]) -> Looks:
    try:
        stored = convert(habits.get("colours", {}), Looks)
    except ValidationError:
        stored = {}
    usual = dict(zip(COLOURS, map(Look, TINTS), strict=False))
    return usual | {colour: look for colour, look in stored.items() if colour in usual and look.tint in TINTS}


def habit_of(looks: Looks) -> dict[str, Any]:
    names = [look.called.casefold() for look in looks.values()]
    for look in looks.values():
        check_name(look.called)
        if names.count(look.called.casefold()) > 1:
            raise Refused(_("Two colours are called “{name}”.").format(name=look.called))
    return {"colours": to_builtins(looks)}


def card_name(looks: Looks, card: str) -> str:
    return f"{looks[colour_of(card)].called} {value_of(card)}"
