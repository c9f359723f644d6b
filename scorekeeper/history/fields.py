"""Values as fields: settings leaf by leaf, lists of people one by one, and players by their ids."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from scorekeeper.history.changes import Fields, digest
from scorekeeper.names import name_key

PLAYER_ID = re.compile(r"@[0-9a-f]{12}")


def player_id(name: str, number: int) -> str:
    """Of the player who began with this name after `number` others had. Two laptops that add him agree on it."""
    return "@" + digest(name_key(name), number)[:12]


def season_id(name: str, number: int) -> str:
    return digest(name, number)[:12]


def with_ids(value: Any, ids: Mapping[str, str]) -> Any:
    """With some players' ids exchanged, wherever they stand."""
    if not ids:
        return value
    text = msgspec.json.encode(value).decode()
    return msgspec.json.decode(PLAYER_ID.sub(lambda found: ids.get(found[0], found[0]), text))


def plain(value: object) -> Any:
    """As it comes back from JSON, so that it compares equal to what is stored."""
    return msgspec.json.decode(msgspec.json.encode(value))


def under(fields: Fields, prefix: str) -> Fields:
    """The fields that are set and begin with `prefix`, without it."""
    cut = len(prefix)
    return {name[cut:]: value for name, value in fields.items() if name.startswith(prefix) and value is not None}


def prefixed(fields: Fields, prefix: str) -> Fields:
    return {prefix + name: value for name, value in fields.items()}


def replacing(old: Fields, prefix: str, new: Fields) -> Fields:
    """What to write so that just `new` stands under `prefix`."""
    return prefixed(dict.fromkeys(under(old, prefix)) | new, prefix)


def flattened(data: Mapping[str, Any]) -> Fields:
    """A field for each single setting, named by its path."""
    fields: Fields = {}
    for key, value in data.items():
        name = key.replace("~", "~0").replace("/", "~1")
        if isinstance(value, dict):
            fields |= {name: {}} | prefixed(flattened(value), name + "/")
        elif value is not None:
            fields[name] = value
    return fields


def nested(fields: Fields) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name in sorted(fields):
        *path, last = (key.replace("~1", "/").replace("~0", "~") for key in name.split("/"))
        place = data
        for key in path:
            place = place.setdefault(key, {})
        place[last] = {} if fields[name] == {} else fields[name]
    return data


def members(fields: Fields) -> tuple[str, ...]:
    """A list that is kept as one field for each member, whose value is its place."""
    return tuple(sorted(fields, key=lambda name: (fields[name], name)))


def as_members(old: Fields, wanted: Sequence[str]) -> Fields:
    """Those who stay keep their places, so that two laptops can add and remove at the same time."""
    last = max(old.values(), default=0)
    new = {name: old.get(name) or last + at for at, name in enumerate(wanted, 1)}
    return new if members(new) == tuple(new) else {name: at for at, name in enumerate(wanted, 1)}


def debt_name(night: str | None, what: str) -> str:
    """In a payment's `covers`."""
    return " ".join(filter(None, (night, what)))


def night_of_fee(debt: str) -> str:
    return debt.removesuffix(" fee") if debt.endswith(" fee") else ""
