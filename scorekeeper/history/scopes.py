"""The parts of a night of which one laptop's version can count whole.

A scope is a night's sheet, some tables of one round as in `table/1/2+5/`, a round, or all that was played.
"""

from collections.abc import Iterable, Iterator

from scorekeeper.history.changes import Fields
from scorekeeper.history.night_fields import ROUNDS, SHEET_FIELDS, table_of

SHEET, PLAY = "sheet/", "play/"
_PLAYED = (*SHEET_FIELDS, "table/", "game", "rules/", ROUNDS, "settings/table_size", "settings/ranking")


def prefixes(scope: str) -> tuple[str, ...]:
    """Of the fields that belong to it."""
    if scope in (SHEET, PLAY):
        return SHEET_FIELDS if scope == SHEET else _PLAYED
    start, _slash, tables = scope[:-1].rpartition("/")
    return tuple(f"{start}/{table}/" for table in tables.split("+"))


def fields_of(fields: Fields, scope: str) -> Fields:
    own = prefixes(scope)
    return {name: value for name, value in fields.items() if value is not None and name.startswith(own)}


def choosing(version: Fields, fields: Fields, scope: str) -> Fields:
    """What to write to `fields` so that this version counts in the scope."""
    return dict.fromkeys(fields_of(fields, scope)) | fields_of(version, scope)


def round_of(table: str) -> str:
    return f"table/{table_of(table)[0]}/"


def outermost(scopes: set[str]) -> list[str]:
    """No two of them overlap."""
    if PLAY in scopes:
        return [PLAY]
    wide = {scope for scope in scopes if scope.count("/") < 3}
    return sorted([*wide, *_united(set(prefixes(one)) for one in scopes if not one.startswith(tuple(wide)))])


def linked_tables(*versions: dict[str, Fields]) -> Iterator[str]:
    """Tables are one scope where someone sits at one of them in one version, and at another in the other."""
    tables: dict[tuple[str, str], set[str]] = {}
    for prefix, sheet in (one for sheets in versions for one in sheets.items() if one[0]):
        entries = (entry for name, entry in sheet.items() if name.startswith("entry/"))
        for player in (*sheet.get("players", ()), *(entry["player"] for entry in entries if entry["type"] == "join")):
            tables.setdefault((round_of(prefix), player), set()).add(prefix)
    return _united(own for own in tables.values() if len(own) > 1)


def _united(groups: Iterable[set[str]]) -> Iterator[str]:
    found: list[set[str]] = []
    for group in groups:
        found = [*(one for one in found if not one & group), group.union(*(one for one in found if one & group))]
    for group in found:
        at, numbers = table_of(min(group))[0], sorted(table_of(one)[1] for one in group)
        yield f"table/{at}/{'+'.join(map(str, numbers))}/"
