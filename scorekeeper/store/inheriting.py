"""A season's settings are those of the season that it follows, with its own on top.

It takes over every change of them that was made without knowing of it, also one that arrives later.
"""

from collections import defaultdict
from typing import Protocol

from scorekeeper.history.changes import Fields
from scorekeeper.history.merging import FOLLOWS, is_set, merge_record
from scorekeeper.history.record import Record, Shown, Version

_RATE, _STEPS = "settings/money/", "settings/money/since/"


class _Log(Protocol):
    def record(self, name: str) -> Record: ...

    def builds_on(self, change_id: str, earlier_id: str) -> bool: ...


def merge_season(log: _Log, season: Record, merged: dict[tuple[str, int], Fields]) -> Shown:
    """Two laptops may have made it after different seasons. Where those disagree, there is a question.

    `merged` has the seasons that were looked at on the way, which can be a circle.
    """
    own, followed = merge_record("season", season), _followed(season)
    began = [season.changes[at] for at, _uid in followed]
    offered: dict[str, list[Version]] = defaultdict(list)
    for at, uid in followed:
        before = log.record(f"season:{uid}")
        unaware = sum(
            1 << index for index, one in enumerate(before.changes) if not any(log.builds_on(one, b) for b in began)
        )
        if (uid, unaware) not in merged:
            merged[uid, unaware] = {}
            merged[uid, unaware] = is_set(merge_season(log, before.part(unaware), merged).fields)
        for name, value in merged[uid, unaware].items():
            if _is_taken_over(name, own.fields) and all(one.fields[name] != value for one in offered[name]):
                offered[name].append(Version(season.changes[at], {name: value}))
    fields = {name: versions[0].fields[name] for name, versions in offered.items()} | own.fields
    return Shown(fields, (*own.disputes, *(tuple(versions) for versions in offered.values() if len(versions) > 1)))


def _followed(season: Record) -> list[tuple[int, str]]:
    """Each edit that says which season this one follows, with that season's uid. The latest is first."""
    names = (name for name in season.values if name.startswith(FOLLOWS))
    standing = [(at, name) for name in names for at in season.writers(name) if season.edits[at].fields[name]]
    standing.sort(key=lambda one: (season.order(one[0]), one[1]), reverse=True)
    return [(at, name.removeprefix(FOLLOWS)) for at, name in standing]


def comes_after(log: _Log, uid: str, earlier: str) -> bool:
    """Whether a season follows the `earlier` one, directly or through others."""
    todo, seen = [uid], set()
    while todo:
        seen.add(one := todo.pop())
        todo += [own for _at, own in _followed(log.record(f"season:{one}")) if own not in seen]
    return earlier in seen


def _is_taken_over(name: str, own: Fields) -> bool:
    """What was set for all of a season's nights is not replaced from a day that was chosen for another season."""
    return name.startswith("settings/") and name not in own and first_rate_field(name) not in own


def first_rate_field(name: str) -> str | None:
    """For a field that changes a part of the rate from a day on, the field that has this part at first."""
    part = name.removeprefix(_STEPS).partition("/")[2] if name.startswith(_STEPS) else ""
    return _RATE + part.replace(".", "/") if part else None
