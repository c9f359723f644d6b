"""How a season is ranked and paid."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.season.money_settings import MoneySettings

Method = Literal["total", "mean", "places"]

MOST_NIGHTS = 999
MOST_PLACE_POINTS = 999


class Settings(Struct, frozen=True, kw_only=True):
    """`min_nights` holds for the mean alone. `place_points` are for first place, second place and so on."""

    method: Method = "total"
    min_nights: Annotated[int, Meta(ge=1, le=MOST_NIGHTS)] = 1
    place_points: tuple[Annotated[int, Meta(ge=0, le=MOST_PLACE_POINTS)], ...] = (4, 3, 2, 1)
    rank_guests: bool = False
    money: MoneySettings = MoneySettings()

    @classmethod
    def read(cls, data: object) -> "Settings":
        """From `Season.settings`. What cannot be read falls back to its default, so a season always opens."""
        readable = {}
        for key, value in data.items() if isinstance(data, dict) else ():
            try:
                msgspec.convert({key: value}, cls)
            except msgspec.ValidationError:
                continue
            readable[key] = value
        return msgspec.convert(readable, cls)

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return data


def read_place_points(text: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", text)
    if not words or not all(re.fullmatch("[0-9]{1,9}", word) and int(word) <= MOST_PLACE_POINTS for word in words):
        cause = _("Place points are whole numbers from 0 to {most}, such as 4, 3, 2, 1.")
        raise Refused(cause.format(most=MOST_PLACE_POINTS))
    return tuple(map(int, words))
