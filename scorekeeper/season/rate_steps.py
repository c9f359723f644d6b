"""Rates as they are stored: the first one whole, and under `since` only what changes on each later day.

So two laptops that change different parts of the rate, or from different days, write different things.
"""

import datetime
from itertools import pairwise
from typing import Any

import msgspec

from scorekeeper.games import GAMES
from scorekeeper.season.money_settings import MoneySettings

Data = dict[str, Any]


def as_steps(money: MoneySettings) -> Data:
    """A step names a game's entry `games.domino`. False takes away what it names."""
    rates: list[Data] = [msgspec.json.decode(msgspec.json.encode(rate)) for rate in money.rates]
    if any(rate["games"] is not None for rate in rates):
        rates = [rate | {"games": dict.fromkeys(GAMES, True)} if rate["games"] is None else rate for rate in rates]
    since = {}
    for (day, _rate), (old, new) in zip(money.earlier, pairwise(map(_parts, rates)), strict=True):
        since[day.isoformat()] = {part: new.get(part, False) for part in old | new if old.get(part) != new.get(part)}
    return rates[0] | ({"since": since} if since else {})


def from_steps(data: Any) -> Any:
    """As `MoneySettings` has it. Raises ValidationError."""
    if not isinstance(data, dict) or "since" not in data:
        return data
    rate, earlier = msgspec.convert(data, MoneySettings).rate, []
    for day, step in sorted(msgspec.convert(data["since"], dict[datetime.date, Data]).items()):
        if (new := _after(rate, step)) != rate:
            earlier.append((day, rate))
        rate = new
    return msgspec.json.decode(msgspec.json.encode(msgspec.structs.replace(rate, earlier=tuple(earlier))))


def _parts(rate: Data) -> Data:
    parts = {name: value for name, value in rate.items() if value is not None and not isinstance(value, dict)}
    return parts | {f"{name}.{key}": one for name in ("games", "game_cents") for key, one in (rate[name] or {}).items()}


def _after(rate: MoneySettings, step: Data) -> MoneySettings:
    data = msgspec.to_builtins(rate)
    for name in ("games", "game_cents"):
        if own := {part.partition(".")[2]: value for part, value in step.items() if part.startswith(f"{name}.")}:
            data[name] = _patched(data[name] or {}, own)
    return msgspec.convert(_patched(data, step), MoneySettings)


def _patched(data: Data, changes: Data) -> Data:
    return {name: value for name, value in (data | changes).items() if value is not False}
