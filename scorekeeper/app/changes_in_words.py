"""What some changes come to, in the players' words: for the previews of an import, a rescue and a restore."""

import datetime
from collections.abc import Callable, Iterable, Iterator

from scorekeeper.games import GAMES
from scorekeeper.history.changes import MOVED, Fields, kind_of
from scorekeeper.history.fields import under
from scorekeeper.history.merging import is_set
from scorekeeper.history.night_fields import CAME_WITH, is_tournament
from scorekeeper.history.night_merging import merge_night
from scorekeeper.i18n import _, plural
from scorekeeper.season.statement import kind_name
from scorekeeper.store import Store
from scorekeeper.text import DOT, euros, listed, short_date, signed

Names = dict[str, str]
# Money comes first, since it is the least expected and the hardest to reconstruct.
_ORDER = ("booking", "points", "season", "player", "rules", "settings", "night")
_UNSPOKEN = {"turn", "source", "said", "typed", "made", CAME_WITH}


def fields_before(store: Store, name: str, last: int) -> Fields:
    """The record as it was after the change of that number."""
    record = store.log.record(name)
    part = record.part((1 << sum(store.log.number(change) <= last for change in record.changes)) - 1)
    return (merge_night(part, {}) if kind_of(name) == "night" else store.log.merge(kind_of(name), part)).fields


def changed_since(store: Store, last: int, nights: bool = True) -> list[str]:
    records = [name for name in store.log.edited_after(last) if nights or kind_of(name) != "night"]
    return differences(store, records, lambda name: fields_before(store, name, last))


def differences(store: Store, records: Iterable[str], before: Callable[[str], Fields]) -> list[str]:
    """What `store` has in these records that they did not have `before`. The latest nights come first."""
    names, lines = store.players.names_by_uid(), list[str]()
    last_first = sorted(records, key=lambda name: -_ORDER.index(kind_of(name)))
    for name in reversed(last_first):
        old, new = (
            {key: value for key, value in is_set(fields).items() if key not in _UNSPOKEN}
            for fields in (before(name), store.log.shown(name).fields)
        )
        if old != new:
            lines += _WORDS[kind_of(name)](old, new, names)
    return lines


def day(fields: Fields) -> str:
    return short_date(datetime.date.fromisoformat(fields["date"]) if fields.get("date") else None)


def night_name(fields: Fields, names: Names) -> str:
    """Date, game, and the title or else who played."""
    players = listed(names.get(uid, "") for uid in fields.get("players") or ())
    kind = _("Club evening") if fields.get("settings/evening") else _("Tournament")
    title = fields.get("title") or (kind if is_tournament(fields) else players)
    return DOT.join([day(fields), GAMES[fields["game"]].title, title])


def booking_name(fields: Fields, names: Names) -> str:
    people = " → ".join(names.get(fields[key], "") for key in ("name", "other") if fields.get(key))
    if "points" in fields:
        what = [_("Points for {name}").format(name=people), signed(fields["points"])]
    else:
        what = [kind_name(fields["kind"]), people, euros(fields["cents"])]
    return DOT.join(filter(None, [day(fields), *what, fields.get("note")]))


def _night(old: Fields, new: Fields, names: Names) -> Iterator[str]:
    was_there, is_there = (bool(fields) and not fields.get("deleted") for fields in (old, new))
    entries = plural("{count} entry", "{count} entries", count := sum("entry/" in name for name in new))
    if was_there and not is_there:
        text = _("Moved to another group: {what}") if new.get("deleted") == MOVED else _("Deleted: {what}")
        yield text.format(what=night_name(old, names))
    elif is_there and not was_there:
        yield night_name(new, names) + DOT + entries
    elif is_there and (more := count - sum("entry/" in name for name in old)) > 0:
        yield night_name(new, names) + DOT + plural("{count} more entry", "{count} more entries", more)
    elif is_there:
        yield _("Changed: {what}").format(what=night_name(new, names))
    if (fees := _fees_paid(new)) != (before := _fees_paid(old)):
        text = _("Startgeld paid: {amount}, instead of {before}") if before else _("Startgeld paid: {amount}")
        yield night_name(new or old, names) + DOT + text.format(amount=euros(fees), before=euros(before))


def _fees_paid(fields: Fields) -> int:
    return 0 if fields.get("deleted") else fields.get("settings/fee", 0) * len(under(fields, "paid/"))


def _booking(old: Fields, new: Fields, names: Names) -> Iterator[str]:
    was_there, is_there = ("date" in fields and not fields.get("cancelled") for fields in (old, new))
    if is_there and not was_there:
        yield booking_name(new, names)
    elif was_there and not is_there:
        yield _("Cancelled: {what}").format(what=booking_name(old, names))


def _player(old: Fields, new: Fields, names: Names) -> Iterator[str]:
    name = new.get("name", "")
    if old and old["name"] != name:
        yield _("Rename {old} to {new}").format(old=old["name"], new=name)
    if old and new.get("into") != old.get("into"):
        other = names.get(new.get("into") or old["into"], "")
        text = _("Merge {name} into {other}") if new.get("into") else _("{name} and {other} are two players")
        yield text.format(name=name, other=other)
    if any(old.get(mark) != new.get(mark) for mark in ("guest", "retired", "member_since", "member_until")):
        yield f"{name}: {listed(player_marks(new))}"


def player_marks(fields: Fields) -> list[str]:
    days = {"member_since": _("is a member from {day}"), "member_until": _("is a member until {day}")}
    return [
        _("is a guest") if fields.get("guest") else _("is no guest"),
        *([_("no longer plays")] if fields.get("retired") else []),
        *(text.format(day=day({"date": fields[name]})) for name, text in days.items() if fields.get(name)),
    ]


def _season(old: Fields, new: Fields, _names: Names) -> Iterator[str]:
    name = new.get("name", "")
    if old and old["name"] != name:
        yield _("Rename {old} to {new}").format(old=old["name"], new=name)
    if new.get("begun") != old.get("begun"):
        yield (_("Begin season {name}") if new.get("begun") else _("Change season {name}")).format(name=name)
    if under(old, "settings/") != under(new, "settings/"):
        yield _("Ranking and money of the season {name}").format(name=name)
    if new.get("closed") != old.get("closed"):
        yield (_("Close season {name}") if new.get("closed") else _("Reopen season {name}")).format(name=name)


def _rules(old: Fields, new: Fields, _names: Names) -> Iterator[str]:
    if old.get("rules") != new.get("rules"):
        text = _("Save the rules “{name}”") if new.get("rules") else _("Delete the rules “{name}”")
        yield text.format(name=(old | new)["name"])


def _settings(_old: Fields, _new: Fields, _names: Names) -> Iterator[str]:
    yield _("Ranking of all time")


_WORDS = {
    "night": _night,
    "booking": _booking,
    "points": _booking,
    "player": _player,
    "season": _season,
    "rules": _rules,
    "settings": _settings,
}
