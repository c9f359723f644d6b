"""Plain data to checked rules and entries, with msgspec's findings put into a player's words."""

import re
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.games.entries import End, Entry, Manual, StandIn
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _

T = TypeVar("T")


@cache
def entry_type(game: AnyGame) -> Any:
    return reduce(or_, (Manual, StandIn, End, *game.entry_types))


def decode_entry(game: AnyGame, data: object) -> Entry:
    entry: Entry = convert(data, entry_type(game))
    return entry


def checked(game: AnyGame, entry: Entry) -> Entry:
    """An entry built in code, held to the ranges that one from a file is held to."""
    return decode_entry(game, msgspec.to_builtins(entry))


def decode_rules(game: AnyGame, data: dict[str, Any]) -> Rules:
    """A preset and the settings that differ from it."""
    preset = data.get("preset", next(iter(game.presets)))
    if not isinstance(preset, str) or preset not in game.presets:
        text = _("The preset “{preset}” is unknown. Known: {known}.")
        raise Refused(text.format(preset=str(preset)[:40], known=", ".join(game.presets)))
    base = game.presets[preset]
    rules: Rules = convert(msgspec.structs.asdict(base) | data, type(base))
    game.check_rules(rules)
    return rules


def convert(data: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Refused(_plain_words(str(error))) from None


def _plain_words(finding: str) -> str:
    what, _at, path = (
        finding.rpartition(" - at `") if finding.endswith("`") and " - at `" in finding else (finding, "", "")
    )
    field = re.sub(r"\[.*?\]|^key` in `", "", path).strip("$.`")
    kinds = {
        "int": _("a whole number"),
        "str": _("a text"),
        "bool": _("true or false"),
        "array": _("a list"),
        "object": _("an object in braces"),
        "date": _("a date such as 2026-01-09"),
        "null": "null",
        "uuid": "UUID",
    }
    patterns = {
        r"Object contains unknown field `(.*)`": _("The field “{0}” is unknown."),
        r"Object missing required field `(.*)`": _("The field “{0}” is missing."),
        r"Invalid (?:enum )?value '?(.*?)'?": _("“{0}” is not a possible value for “{field}”."),
        r"Expected `int` <= (\S+)": _("“{field}” can be at most {0}."),
        r"Expected `int` >= (\S+)": _("“{field}” must be at least {0}."),
        r"Expected `str` of length <= (\d+)": _("“{field}” is longer than {0} letters."),
        r"Expected `\w+` of (?:at \w+ )?length.*": _("“{field}” has too many or too few items."),
        r"Invalid RFC3339.*": _("“{field}” must be a date such as 2026-01-09."),
    }
    for pattern, text in patterns.items():
        if match := re.fullmatch(pattern, what, re.DOTALL):
            return text.format(*(group[:60] for group in match.groups()), field=field)
    if match := re.match(r"Expected `([\w |]+)`, got", what):
        expected = _(" or ").join(kinds.get(kind, kind) for kind in match[1].split(" | "))
        text = _("“{field}” must be {expected}.") if field else _("This must be {expected}.")
        return text.format(field=field, expected=expected)
    return _("“{field}” has a value that is not possible.").format(field=field)
