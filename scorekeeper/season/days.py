"""Which day a rematch belongs to. That rests on other nights, so no summary keeps it."""

import datetime
from collections.abc import Sequence

from msgspec import structs

from scorekeeper.records import Stored
from scorekeeper.season.nights import Reader, SeasonNight, summary

_PAST_MIDNIGHT = datetime.timedelta(days=1)


def with_rematch_days(nights: Sequence[SeasonNight], read: Reader) -> list[SeasonNight]:
    """A rematch gets its first game's `day`, unless it was begun days later and so opens an evening of its own."""
    known: dict[int, SeasonNight | None] = {night.id: night for night in nights}
    # The games before may be deleted, or filed in another season.
    while wanted := list({one.rematch_of for one in known.values() if one and one.rematch_of} - known.keys()):
        for night_id, stored in zip(wanted, read(wanted), strict=True):
            known[night_id] = _earlier_game(stored) if stored else None

    placed: dict[int, SeasonNight] = {}
    for night in nights:
        row: dict[int, SeasonNight] = {}
        game: SeasonNight | None = night
        while game and game.id not in placed and game.id not in row:
            row[game.id] = game
            game = known.get(game.rematch_of or 0)
        for one in reversed(row.values()):
            placed[one.id] = _after(placed.get(one.rematch_of or 0), one)
    return [placed[night.id] for night in nights]


def _earlier_game(stored: Stored) -> SeasonNight:
    """A deleted one still tells the day, but nobody has paid for it."""
    return structs.replace(summary(stored), has_points=False) if stored.deleted else summary(stored)


def _after(before: SeasonNight | None, night: SeasonNight) -> SeasonNight:
    if not (before and before.day and night.date and before.day <= night.date <= before.day + _PAST_MIDNIGHT):
        return structs.replace(night, rematch_of=None) if night.rematch_of else night
    sat = dict.fromkeys([*before.sat_before, *(before.totals if before.has_points else ())])
    return structs.replace(night, rematch_of=None, day=before.day, sat_before=tuple(sat))
