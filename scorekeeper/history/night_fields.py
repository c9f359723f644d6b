"""A night or a tournament as the fields of one record. The nights here name their players by id.

A sheet is a night's or one table's `players` and entries. An entry's field is named by a position that it keeps for
life: a whole number, or a fraction where it was inserted.
"""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, count, takewhile
from typing import Any

import msgspec
from msgspec import Struct

from scorekeeper.games import game_named
from scorekeeper.games.base import Rules
from scorekeeper.games.decoding import convert, decode_rules, entry_type
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night
from scorekeeper.history.changes import Fields
from scorekeeper.history.fields import as_members, flattened, members, nested, plain, prefixed, replacing, under
from scorekeeper.history.prize_fields import award_fields, lot_fields, read_awards, read_lots
from scorekeeper.names import name_key
from scorekeeper.records import Register, Versions
from scorekeeper.tournament.model import Tournament, TournamentSettings

SHEET_FIELDS = ("players", "entry/", "earlier/", "phone/")
# What the spreadsheet that a night came from said of it.
SAID = "said"
# An import writes these also to a night that it leaves as it is, or deleted.
REMEMBERED = frozenset({SAID, "source"})
# The latest changes that a moved night had in the group that it came from.
CAME_WITH = "came_with"
# The lists of a tournament that are kept member by member.
LISTS = ("signed_up/", "paid/", "away/", "apart/", "excluded/", "in_team/")
ROUNDS = "settings/rounds"
# Each player's team and home club.
GROUPS = ("settings/team_of/", "settings/clubs/")

_SHEET = re.compile(r"table/\d{1,3}/\d{1,3}/")


class Sheet(Struct, frozen=True):
    """`earlier` and `by_phone` go by an entry's index."""

    players: tuple[str, ...]
    entries: tuple[Entry, ...] = ()
    earlier: dict[int, Versions] = {}
    by_phone: frozenset[int] = frozenset()

    def renamed(self, names: Mapping[str, str]) -> "Sheet":
        return Sheet(
            tuple([names.get(name, name) for name in self.players]),
            tuple([entry.renamed(names) for entry in self.entries]),
            {at: tuple(one and one.renamed(names) for one in old) for at, old in self.earlier.items()},
            self.by_phone,
        )

    def people(self) -> list[str]:
        return list(dict.fromkeys([*self.players, *(name for entry in self.entries for name in entry.names())]))


def is_tournament(fields: Fields) -> bool:
    return fields.get(ROUNDS) is not None


def table_prefix(round_number: int, table: int) -> str:
    return f"table/{round_number}/{table}/"


def table_of(prefix: str) -> tuple[int, int]:
    _word, round_number, table, _rest = prefix.split("/")
    return int(round_number), int(table)


def sheet_prefix(name: str) -> str | None:
    """Of the sheet that this field belongs to: a table's, or empty for a night's own."""
    if found := _SHEET.match(name):
        return found[0]
    return "" if name.startswith(SHEET_FIELDS) else None


def sheets_in(fields: Fields) -> dict[str, Fields]:
    """Each sheet's fields by its prefix."""
    sheets: dict[str, Fields] = defaultdict(dict)
    for name, value in fields.items():
        if value is not None and (prefix := sheet_prefix(name)) is not None:
            sheets[prefix][name[len(prefix) :]] = value
    return dict(sheets)


def position(key: str) -> int | Fraction:
    whole, inserted, parts = key.partition(":")
    return Fraction(int(whole), int(parts)) if inserted else int(whole)


def entry_keys(sheet: Fields) -> list[str]:
    keys = [name[6:] for name, value in sheet.items() if name.startswith("entry/") and value is not None]
    return sorted(keys, key=lambda key: (position(key), key))


# Reading. All of it is checked as a night file is.


def read_sheet(game: str, sheet: Fields) -> Sheet:
    keys, entry, many = entry_keys(sheet), entry_type(game_named(game)), _any(tuple)
    earlier = {at: sheet.get(f"earlier/{key}") for at, key in enumerate(keys)}
    return Sheet(
        convert(sheet.get("players"), tuple[str, ...]),
        convert([sheet[f"entry/{key}"] for key in keys], many[entry, ...]),
        {at: convert(old, many[entry | None, ...]) for at, old in earlier.items() if old},
        frozenset([at for at, key in enumerate(keys) if sheet.get(f"phone/{key}")]),
    )


def _any(value: object) -> Any:
    return value


def read_rules(fields: Fields) -> Rules:
    settings = {name: value for name, (value,) in under(fields, "rules/").items()}
    return _decoded_rules(fields["game"], msgspec.json.encode(settings))


@lru_cache(maxsize=32)
def _decoded_rules(game: str, text: bytes) -> Rules:
    return decode_rules(game_named(game), msgspec.json.decode(text))


def read_head(fields: Fields) -> Night:
    """Without players and entries."""
    return Night(
        game=fields["game"],
        players=(),
        rules=read_rules(fields),
        date=convert(fields.get("date"), _any(datetime.date | None)),
        title=convert(fields.get("title") or "", str),
    )


def read_night(fields: Fields) -> Night:
    sheet = read_sheet(fields["game"], fields)
    return msgspec.structs.replace(read_head(fields), players=sheet.players, entries=sheet.entries)


def read_plan(fields: Fields) -> Tournament:
    """A tournament without its rounds. What concerns someone who is not signed up is left out.

    So is a prize for a round that is not planned.
    """
    head, players = read_head(fields), members(under(fields, "signed_up/"))
    data = nested(under(fields | _respelled(fields), "settings/"))
    data["fixed"] = {name: table for name, table in data.get("fixed", {}).items() if name in players}
    data["away"] = _listed(fields, "away/", players)
    groups = ([name for name in group.split() if name in players] for group in members(under(fields, "apart/")))
    data["apart"] = [group for group in groups if group]
    data["excluded"] = _listed(fields, "excluded/", players)
    data["clubs"] = {name: club for name, club in data.get("clubs", {}).items() if name in players}
    data["lot"] = read_lots(fields, players)[0]
    team_of, data["teams"] = data.pop("team_of", {}), {}
    for name in _listed(fields, "in_team/", team_of.keys() & set(players)):
        data["teams"].setdefault(team_of[name], []).append(name)
    data["awards"] = [
        award | ({"among": [name for name in award["among"] if name in players]} if "among" in award else {})
        for award in read_awards(fields)
        if award.get("round", 0) <= data["rounds"]
    ]
    settings = convert(data, TournamentSettings)
    return Tournament(
        game=head.game, players=players, rules=head.rules, settings=settings, date=head.date, title=head.title
    )


def _respelled(fields: Fields) -> Fields:
    """Two laptops can spell one team or club in two ways. Only a file can mean two by that, and sets `as_spelled`."""
    found: Fields = {}
    for prefix in () if fields.get("as_spelled") else GROUPS:
        groups = under(fields, prefix)
        first = {name_key(group): group for group in sorted(groups.values(), reverse=True)}
        found |= {prefix + name: one for name, group in groups.items() if (one := first[name_key(group)]) != group}
    return found


def _listed(fields: Fields, prefix: str, players: Iterable[str]) -> tuple[str, ...]:
    known = set(players)
    return tuple(name for name in members(under(fields, prefix)) if name in known)


def read_register(fields: Fields, players: Sequence[str], rounds: int) -> Register:
    """The plan has the seatings that are proposed for the rounds after those that have begun."""
    proposed = takewhile(bool, (fields.get(f"proposed/{number}") for number in count(rounds + 1)))
    lists = {"paid": _listed(fields, "paid/", players), "plan": [_any(one)["tables"] for one in proposed]}
    lots = {"lots": read_lots(fields, players)[1]}
    return convert(convert(fields.get("draw") or {}, dict[str, Any]) | lists | lots, Register)


def read_tournament(fields: Fields) -> Tournament:
    """Raises KeyError where a round or a table is missing between the others."""
    plan, rounds = read_plan(fields), defaultdict[int, dict[int, Night]](dict)
    for prefix, own in sheets_in(fields).items():
        if own.keys() != {"uid"}:
            (at, table), sheet = table_of(prefix), read_sheet(plan.game, own)
            rounds[at][table] = Night(game=plan.game, players=sheet.players, rules=plan.rules, entries=sheet.entries)
    in_order = [dict(rounds)[at] for at in range(1, len(rounds) + 1)]
    return plan.with_rounds(tuple(tuple(row[at] for at in range(1, len(row) + 1)) for row in in_order))


# Writing. Each gives the fields to set, given those that are there.


def head_fields(old: Fields, night: Night) -> Fields:
    # A rule is wrapped in a list, since null is one of its values.
    rules = {name: [value] for name, value in plain(night.rules).items()}
    date = night.date and night.date.isoformat()
    return {"game": night.game, "date": date, "title": night.title or None} | replacing(old, "rules/", rules)


def sheet_fields(old: Fields, sheet: Sheet | None, origins: Sequence[int | None] | None = None) -> Fields:
    """`origins` has each entry's index in the old sheet. Without it, only what differs is taken to have changed."""
    fields: Fields = {name: None for name in old if name.startswith(SHEET_FIELDS)}
    if sheet is None:
        return fields
    entries, old_keys = plain(sheet.entries), entry_keys(old)
    if origins is None:
        origins = aligned([old[f"entry/{key}"] for key in old_keys], entries)
    keys = _positions([None if at is None else old_keys[at] for at in origins])
    fields["players"] = list(sheet.players)
    fields |= {f"entry/{key}": entry for key, entry in zip(keys, entries, strict=True)}
    fields |= {f"earlier/{keys[at]}": plain(one) for at, one in sheet.earlier.items() if one and at < len(keys)}
    return fields | {f"phone/{keys[at]}": True for at in sheet.by_phone if at < len(keys)}


def aligned(old: Sequence[object], new: Sequence[object]) -> list[int | None]:
    """The old index of each new item: the equal start and end stay, and what lies between is paired in order."""
    most, start, end = min(len(old), len(new)), 0, 0
    while start < most and old[start] == new[start]:
        start += 1
    while end < most - start and old[-1 - end] == new[-1 - end]:
        end += 1
    return [*range(most - end), *[None] * (len(new) - most), *range(len(old) - end, len(old))]


def _positions(kept: Sequence[str | None]) -> list[str]:
    keys: list[str] = []
    for at, key in enumerate(kept):
        if key is None:
            before = position(keys[-1]) if keys else 0
            gap = next((gap for gap in range(1, len(kept) - at) if kept[at + gap]), 0) if any(kept[at:]) else 0
            after = Fraction(position(kept[at + gap] or "0"))
            key = str(before + min((after - before) / (gap + 1), Fraction(1)) if gap else int(before) + 1).replace(
                "/", ":"
            )
        keys.append(key)
    return keys


def plan_fields(old: Fields, tournament: Tournament, register: Register, rounds: int) -> Fields:
    """All of a tournament but its tables, when so many `rounds` have begun."""
    settings = plain(tournament.settings)
    del settings["teams"], settings["awards"], settings["lot"]
    # A field for each player's team, so that two laptops cannot put him in two.
    settings["team_of"] = tournament.settings.team_of
    lists = {
        "in_team/": list(settings["team_of"]),
        "excluded/": settings.pop("excluded"),
        "signed_up/": tournament.players,
        "paid/": register.paid,
        "away/": settings.pop("away"),
        "apart/": [" ".join(group) for group in settings.pop("apart")],
    }
    fields = head_fields(old, tournament.head) | replacing(old, "settings/", flattened(settings))
    fields["as_spelled"] = bool(_respelled(fields)) or None
    if not fields["as_spelled"]:
        fields |= {name: old[name] for name, shown in _respelled(old).items() if fields[name] == shown}
    fields |= award_fields(old, tournament.settings.awards) | lot_fields(old, tournament.settings.lot, register.lots)
    for prefix, wanted in lists.items():
        fields |= replacing(old, prefix, as_members(under(old, prefix), list(dict.fromkeys(wanted))))
    draw = {"seed": 0, "basis": []} | plain(msgspec.structs.replace(register, paid=(), plan=(), lots=()))
    return fields | {"draw": draw} | _proposals(old, plain(register.plan), rounds, old.get("draw") == draw)


def _proposals(old: Fields, plan: list[list[list[str]]], rounds: int, same_draw: bool) -> Fields:
    """A seating of the same draw with the same people in other places was changed by hand."""
    fields: Fields = {f"proposed/{number}": None for number in under(old, "proposed/") if int(number) > rounds}
    for number, tables in enumerate(plan, rounds + 1):
        was = old.get(name := f"proposed/{number}")
        by_hand = bool(was and same_draw and sorted(chain(*was["tables"])) == sorted(chain(*tables)))
        fields[name] = was if was and was["tables"] == tables else {"tables": tables, "by_hand": by_hand}
    return fields


def table_fields(old: Fields, prefix: str, sheet: Sheet | None, origins: Sequence[int | None] | None = None) -> Fields:
    return prefixed(sheet_fields(under(old, prefix), sheet, origins), prefix)
