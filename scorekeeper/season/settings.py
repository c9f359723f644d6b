"""How a season is ranked and paid."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.season.membership import Schedule
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.rate_steps import as_steps, from_steps

Method = Literal["total", "mean", "round", "hand", "places"]
# usual: under the ranking by total, a one-sided night counts as its worst result. No other night counts.
Missed = Literal["usual", "never", "worst", "mean", "points"]
TieBreak = Literal["wins", "best", "nights"]

MOST_NIGHTS = 999
MOST_PLACE_POINTS = 999
MOST_MISSED_POINTS = 9_999


class TableRule(Struct, frozen=True, kw_only=True):
    """How one table ranks. `place_points` are for first place, second place and so on.

    Only a player's `best` nights count, or all but the `drop` worst; 0 is off. `min_nights` holds for the means.
    Fewer than `fill` results are filled up to so many. Under the mean per round, all of these count rounds.
    """

    method: Method = "total"
    min_nights: Annotated[int, Meta(ge=1, le=MOST_NIGHTS)] = 1
    place_points: tuple[Annotated[int, Meta(ge=0, le=MOST_PLACE_POINTS)], ...] = (4, 3, 2, 1)
    rank_guests: bool = False
    best: Annotated[int, Meta(ge=0, le=MOST_NIGHTS)] = 0
    drop: Annotated[int, Meta(ge=0, le=MOST_NIGHTS)] = 0
    missed: Missed = "usual"
    missed_points: Annotated[int, Meta(ge=-MOST_MISSED_POINTS, le=MOST_MISSED_POINTS)] = 0
    fill: Annotated[int, Meta(ge=0, le=MOST_NIGHTS)] = 0
    tie_breaks: tuple[TieBreak, ...] = ()

    @property
    def is_mean(self) -> bool:
        return self.method in ("mean", "round", "hand")

    @property
    def drops(self) -> bool:
        return bool(self.best or self.drop)

    def most_kept(self, held: int) -> int:
        """How many of a player's results count after so many nights, where some are dropped."""
        return self.best or max(1, held - self.drop)

    def in_effect(self) -> "TableRule":
        """The mean per hand takes every hand that was played, and nothing else."""
        if self.method == "hand":
            return structs.replace(self, best=0, drop=0, fill=0, missed="never")
        if self.fill and not self.is_mean:
            return structs.replace(self, fill=0).in_effect()
        if self.missed == "usual" and self.method != "total":
            return structs.replace(self, missed="never")
        return self


class Settings(TableRule, frozen=True, kw_only=True):
    """`tables` has the rules that were set for one table, by its key. The others go by the inherited fields."""

    tables: dict[str, TableRule] = {}
    money: MoneySettings = MoneySettings()
    membership: Schedule = ()

    def rule(self, key: str) -> TableRule:
        if key in self.tables:
            return self.tables[key]
        return TableRule(**{name: getattr(self, name) for name in TableRule.__struct_fields__})

    @classmethod
    def read(cls, data: object) -> "Settings":
        """From `Season.settings`. What cannot be read falls back to its default, so a season always opens."""
        readable: dict[str, object] = {}
        for key, value in data.items() if isinstance(data, dict) else ():
            try:
                one = {key: from_steps(value) if key == "money" else value}
                msgspec.convert(one, cls)
            except msgspec.ValidationError:
                continue
            readable |= one
        return msgspec.convert(readable, cls)

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data | {"money": as_steps(self.money)}


def read_place_points(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", text)
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) and int(word) <= MOST_PLACE_POINTS for word in words):
        cause = _("Place points are whole numbers from 0 to {most}, such as 4, 3, 2, 1.")
        raise Refused(cause.format(most=MOST_PLACE_POINTS))
    return tuple(map(int, words))
