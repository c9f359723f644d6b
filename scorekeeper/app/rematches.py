"""A row of rematches, and who has won how many of its games. Only the link to the game before is stored."""

import datetime

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.games.night import Score, score
from scorekeeper.games.seating import Seated
from scorekeeper.games.series import Series
from scorekeeper.records import StoredNight


def begin_rematch(archive: Archive, stored: StoredNight) -> StoredNight:
    """With the same rules and those who were there at the end; if they are too few, with those who began."""
    old = score(stored.night)
    night = structs.replace(stored.night, entries=(), date=datetime.date.today(), title="")
    if isinstance(old.state, Seated) and len(old.state.present) >= old.game.player_range(night.rules)[0]:
        night = structs.replace(night, players=old.state.present)
    # A rematch after midnight belongs to its first game's evening, and so to its season.
    first = archive.season(stored.season_id)
    same_evening = stored.night.date and (datetime.date.today() - stored.night.date).days <= 1 and not first.closed
    return archive.begin_night(score(night), first.name if same_evening else archive.season_for(night.date), stored)


def series_before(archive: Archive, stored: StoredNight) -> Series:
    """The games that led to this one, counted as they stand now. A deleted or unfinished one is passed over."""
    series, seen = Series(), {stored.id}
    while (at := stored.rematch_of) and at not in seen and isinstance(one := archive.store.nights.get(at), StoredNight):
        stored = one
        seen.add(at)
        if not stored.deleted:
            series = counted(series, score(stored.night))
    return series


def counted(series: Series, game: Score) -> Series:
    if not game.finished:
        return series
    return Series(series.games + 1, series.won | {name: series.won.get(name, 0) + 1 for name in game.winners})
