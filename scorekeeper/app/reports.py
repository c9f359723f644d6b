"""From the store to a season's report and settings. A `season_id` of None is all time."""

import datetime
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.editing import Editing
from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from scorekeeper.records import Stored
from scorekeeper.season.bookings import Book
from scorekeeper.season.days import with_rematch_days
from scorekeeper.season.ledger import Ledger, carried_into, ledger_of
from scorekeeper.season.members import needs_members
from scorekeeper.season.nights import Reader, SeasonNight, summary
from scorekeeper.season.record import SeasonExtras
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.season.settings import Settings
from scorekeeper.store import Store
from scorekeeper.store.summaries import Listed

_ALL_TIME = "all_time_settings"


def caveat_of(archive: Archive) -> str:
    """The line that every report made from the archive carries; mostly empty."""
    if archive.is_provisional():
        return _("These figures are provisional: a question between two laptops is still open.")
    return ""


class PreparedReport:
    """All that a report needs from the store, read quickly. Calling it counts the nights that lack a summary.

    The call may run in any thread. `keep` belongs to the archive's own. It knows nothing of the nights `without`.
    """

    def __init__(self, archive: Archive, season_id: int | None, without: Collection[int] = ()) -> None:
        self._store = store = archive.store
        self._caveat = caveat_of(archive)
        with store.database.reading():
            self._name = _("All time") if season_id is None else store.seasons.get(season_id).name
            self._settings = load_settings(archive, season_id)
            self._money = {season.id: Settings.read(season.settings).money for season in store.seasons.all()}
            self._listed = [one for one in store.summaries.listed(season_id) if one.id not in without]
            self._players = store.players.all()
            if season_id is None:
                bonuses = [one for season in store.seasons.all() for one in store.seasons.record(season.id).bonuses]
                self._record, self._closed = SeasonExtras(tuple(bonuses)), None
            else:
                self._record, self._closed = store.seasons.record(season_id), store.seasons.get(season_id).closed
            books = store.kasse.books()
            before = (
                ()
                if season_id is None
                else [one for one in _bearing_on(books, season_id) if one.season_id != season_id]
            )
            self._carried = [one for book in before for one in store.summaries.listed(book.season_id)]
            self._ledger = partial(ledger_of, books, season_id, players=self._players, today=datetime.date.today())
        self.uncounted = [one for one in (*self._carried, *self._listed) if one.summary is None]
        self._counted: list[Listed] = []
        self._read = partial(_read_apart, store.path)

    def __call__(self, progress: Progress | None = None, read: Reader | None = None) -> SeasonReport:
        read = read or self._read
        self._counted = _count(self.uncounted, read, progress)
        nights, carried = (_summaries(listed, self._counted, read) for listed in (self._listed, self._carried))
        known = self._name, nights, self._players, self._settings, self._read
        report = SeasonReport(*known, self._money, self._record, self._closed, self._caveat)
        return report.with_ledger(partial(self._ledger, [*carried, *nights]))

    def keep(self) -> None:
        """Spare the next report what the call has counted."""
        self._store.summaries.keep(self._counted)


def _bearing_on(books: Sequence[Book], season_id: int) -> Sequence[Book]:
    """Those whose nights a season's ledger needs."""
    return books if needs_members(books) else carried_into(books, season_id)


def _count(uncounted: Sequence[Listed], read: Reader, progress: Progress | None) -> list[Listed]:
    counted: list[Listed] = []
    for one, stored in zip(uncounted, read([one.id for one in uncounted]), strict=True):
        counted.append(Listed(one.id, one.stamp, summary(stored) if stored else None))
        if progress:
            progress(len(counted), len(uncounted))
    return counted


def _summaries(listed: Sequence[Listed], counted: Sequence[Listed], read: Reader) -> list[SeasonNight]:
    fresh = {one.id: one.summary for one in counted}
    return with_rematch_days([night for one in listed if (night := one.summary or fresh.get(one.id))], read)


def _read_apart(path: Path, night_ids: Sequence[int]) -> Iterator[Stored | None]:
    """Through a store of its own, since a store belongs to one thread."""
    if not night_ids:
        return
    if not path.exists():
        raise Refused(_("The database was moved or replaced while it was open."), file=path)
    with Store(path) as store:
        yield from store.nights.each(night_ids)


def load_nights(archive: Archive, season_id: int | None) -> list[SeasonNight]:
    """The summaries alone, oldest first."""
    store = archive.store
    listed = store.summaries.listed(season_id)
    counted = _count([one for one in listed if one.summary is None], store.nights.each, None)
    store.summaries.keep(counted)
    return _summaries(listed, counted, store.nights.each)


def tables_without_hands(archive: Archive, season_id: int | None) -> set[str]:
    """The keys of those whose nights were all entered as totals."""
    nights = [night for night in load_nights(archive, season_id) if night.ranked and night.has_points]
    return {night.key for night in nights} - {night.key for night in nights if night.hands}


def load_report(archive: Archive, season_id: int | None, progress: Progress | None = None) -> SeasonReport:
    """`progress(done, total)` is called after each night that has to be counted, and may raise to cancel."""
    prepared = PreparedReport(archive, season_id)
    report = prepared(progress, archive.store.nights.each)
    prepared.keep()
    return report


def named_season(archive: Archive, name: str | None) -> int | None:
    """Without a name, the season of the latest night. None while there is no season."""
    season = archive.store.seasons.named(name)
    return season.id if season else None


def load_named_report(archive: Archive, name: str | None) -> SeasonReport:
    return load_report(archive, named_season(archive, name))


def load_settings(archive: Archive, season_id: int | None) -> Settings:
    if season_id is None:
        return Settings.read(archive.preference(_ALL_TIME))
    return Settings.read(archive.season(season_id).settings)


def save_settings(archive: Archive, season_id: int | None, settings: Settings, name: str | None = None) -> None:
    """`name` renames a season. All time has neither a name nor money of its own."""
    with archive.changing() as store:
        if season_id is None:
            store.seasons.update_all_time(settings.as_data())
        else:
            played = {night.game.key for night in load_nights(archive, season_id)}
            settings = structs.replace(settings, money=settings.money.set_for(played, bool(settings.membership)))
            store.seasons.update(
                season_id, store.seasons.get(season_id).name if name is None else name, settings.as_data()
            )


class SettingsEditing:
    """A season's name and settings in a dialog. `keys` are the tables on offer."""

    def __init__(self, archive: Archive, season_id: int | None, keys: Collection[str]) -> None:
        self._archive, self._season_id, self._keys = archive, season_id, keys
        self._editing = Editing(lambda: self._parts(*self._stored()))
        self.name, self.settings = self._stored()

    def _stored(self) -> tuple[str, Settings]:
        name = "" if self._season_id is None else self._archive.season(self._season_id).name
        return name, load_settings(self._archive, self._season_id)

    def _parts(self, name: str, settings: Settings) -> dict[str, Any]:
        tables = {key: settings.rule(key) for key in self._keys}
        return {"name": name, "tables": tables, "rest": structs.replace(settings, tables={}).as_data()}

    def save(self, name: str, edited: Settings) -> None:
        with self._archive.changing() as store, store.database.writing():
            parts, now = self._editing.result(self._parts(name, edited)), self._stored()[1]
            tables = now.tables | {key: rule for key, rule in parts["tables"].items() if rule != now.rule(key)}
            settings = structs.replace(Settings.read(parts["rest"]), tables=tables)
            save_settings(self._archive, self._season_id, settings, parts["name"])


def load_ledger(archive: Archive, season_id: int) -> Ledger:
    books = archive.store.kasse.books()
    nights = [night for book in _bearing_on(books, season_id) for night in load_nights(archive, book.season_id)]
    return ledger_of(books, season_id, nights, archive.players(), datetime.date.today())
