"""Beginning and closing a season, and what is written into it between nights. Each is one undo step."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import load_report
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.records import ARCHIVE, Label
from scorekeeper.season.lists import Championship
from scorekeeper.season.record import Bonus, Closing
from scorekeeper.season.report import closed_rankings
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import no_longer_there
from scorekeeper.text import number


def next_name(archive: Archive, year: int) -> str:
    """For a new season: "Club 2026/27" after "Club 2025/26", or else a year. Empty if these are taken."""
    known = [season.name for season in archive.seasons()]

    def later(found: re.Match[str]) -> str:
        return str(int(found[0]) + 1).zfill(len(found[0]))[-max(len(found[0]), 2) :]

    following = [re.sub("[0-9]+", later, name) for name in known[:1] if not name.isdecimal()]
    return next((name for name in (*following, str(year), str(year + 1)) if name not in known), "")


def begin_season(archive: Archive, name: str, day: datetime.date) -> int:
    """New nights from `day` on go into it."""
    with archive.changing() as store:
        return store.seasons.begin(name, day)


def close_season(archive: Archive, season_id: int, day: datetime.date) -> None:
    """Its nights can still be corrected, but its tables stay as they are now."""

    name = archive.season(season_id).name
    with _open_season(archive, season_id, lambda: _("Close season {name}").format(name=name)) as change:
        report = load_report(archive, season_id)
        if not any(night.ranked and night.has_points for night in report.nights):
            raise Refused(_("No night counts in this season, so there is nothing to close."))
        nights = tuple(replace(night, details={}) for night in report.nights if night.ranked)
        guests = tuple(one.name for ranking in report.rankings for one in ranking.standings if one.guest)
        rules = {one.key: one.rule for one in report.rankings}
        archive.store.seasons.close(change, season_id, Closing(nights, guests, rules), day)


def reopen_season(archive: Archive, season_id: int) -> None:
    name = archive.season(season_id).name
    with (
        archive.changing() as store,
        store.history.change(ARCHIVE, lambda: _("Reopen season {name}").format(name=name)) as change,
    ):
        store.seasons.reopen(change, season_id)


def give_points(
    archive: Archive, season_id: int, key: str, name: str, points: int, day: datetime.date, note: str = ""
) -> None:
    """Minus points are taken. `key` is the ranking's."""
    if not 0 < abs(points) <= limits.POINTS:
        text = _("The points are a whole number other than 0, of at most {most}.")
        raise Refused(text.format(most=number(limits.POINTS)))
    if len(note) > limits.TITLE_LETTERS:
        raise Refused(_("The title is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS))
    if archive.store.players.id_of(name) is None:
        raise no_longer_there()
    with _open_season(archive, season_id, lambda: _("Points for {name}").format(name=name)) as change:
        archive.store.seasons.give(change, season_id, Bonus("", key, name, points, day, note.strip()))


def remove_points(archive: Archive, season_id: int, bonus: Bonus) -> None:
    with _open_season(archive, season_id, lambda: _("Remove points for {name}").format(name=bonus.name)) as change:
        archive.store.seasons.take_back(change, bonus)


def swap_nights(archive: Archive, one: int, other: int) -> None:
    """Two nights of one day change places."""
    with archive.changing() as store, store.history.change(ARCHIVE, lambda: _("Order of nights")) as change:
        order = store.nights.of_same_day(one)
        if other not in order:
            raise Refused(_("Only nights of one day can change places."))
        store.nights.swap(change, one, other)


def championships(archive: Archive) -> list[Championship]:
    """Each table of a closed season that has a champion, the latest season first."""
    store = archive.store
    return [
        Championship(season, ranking)
        for season in archive.seasons()
        if season.closed
        for ranking in closed_rankings(store.seasons.record(season.id), season.closed, store.nights.each)
        if ranking.leaders
    ]


@contextmanager
def _open_season(archive: Archive, season_id: int, label: Label) -> Iterator[NewChange]:
    with archive.changing() as store, store.history.change(ARCHIVE, label) as change:
        if (season := store.seasons.get(season_id)).closed:
            raise Refused(_("The season “{name}” is closed. Reopen it first.").format(name=season.name))
        yield change
