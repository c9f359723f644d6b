"""What is written down at a table, and the entries that every game has."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct, field, structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.i18n import _

Points = Annotated[int, Meta(ge=-limits.POINTS, le=limits.POINTS)]


class Named(Struct, frozen=True, gc=False):
    # The fields that hold a player: as a name, a tuple of names, or the keys of a dict.
    name_fields: ClassVar[tuple[str, ...]] = ()

    def names(self) -> Iterator[str]:
        for key in self.name_fields:
            value = getattr(self, key)
            yield from [value] if isinstance(value, str) else value or ()

    def renamed(self, names: Mapping[str, str]) -> Self:
        return structs.replace(self, **{key: _renamed(getattr(self, key), names) for key in self.name_fields})


class Entry(
    Named, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="type", gc=False
):
    note: Annotated[str, Meta(max_length=limits.NOTE_LETTERS)] = ""

    # A play is warned of with `after_end`; a numbered entry also counts as a hand or round.
    is_play: ClassVar[bool] = False
    is_numbered: ClassVar[bool] = False

    def without(self, name: str) -> Self | None:
        """What is left of it if that player was never there."""
        return None if name in self.names() else self


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(name, name): item for name, item in value.items()}
    if isinstance(value, tuple):
        return tuple(names.get(name, name) for name in value)
    return names.get(value, value)


class Manual(Entry, tag="manual", frozen=True):
    points: dict[str, Points]

    name_fields = ("points",)

    def without(self, name: str) -> Self | None:
        points = {other: own for other, own in self.points.items() if other != name}
        return structs.replace(self, points=points) if points or not self.points else None


class StandIn(Entry, tag="stand_in", frozen=True):
    """`name` plays `player`'s cards and becomes no player himself; None ends it."""

    player: str = field(name="for")
    name: str | None

    name_fields = ("player",)


class End(Entry, tag="end", frozen=True):
    pass


def check_name(name: str) -> None:
    if not name.strip():
        raise Refused(_("A name is empty."))
    if len(name) > limits.NAME_LETTERS:
        raise Refused(
            _("The name “{name}…” is longer than {limit} letters.").format(name=name[:20], limit=limits.NAME_LETTERS)
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused(_("The name {name} holds a line break or control character.").format(name=ascii(name)))


def check_known(name: str, players: Collection[str]) -> None:
    if name not in players:
        raise Refused(_("“{name}” is not a player of this night.").format(name=name[: limits.NAME_LETTERS]))
