"""From the store to a season's report and settings. A `season_id` of None is all time."""

from collections.abc import Callable

from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.season.money import NightMoney, night_money
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.season.settings import Settings
from scorekeeper.store import Store

_ALL_TIME = "all_time_settings"


def load_report(store: Store, season_id: int | None, progress: Progress | None = None) -> SeasonReport:
    """`progress(done, total)` is called after each night, and may raise to cancel."""
    return prepare_report(store, season_id)(progress)


def prepare_report(store: Store, season_id: int | None) -> Callable[[Progress | None], SeasonReport]:
    """Read now, which is quick, and score later. The function returned needs no store, so any thread may call it."""
    with store.database.reading():
        name = _("All time") if season_id is None else store.seasons.get(season_id).name
        settings = load_settings(store, season_id)
        money = {season.id: Settings.read(season.settings).money for season in store.seasons.all()}
        nights, players = store.nights.of_season(season_id), store.players.all()
    return lambda progress: SeasonReport(name, nights, players, settings, progress, money)


def load_settings(store: Store, season_id: int | None) -> Settings:
    if season_id is None:
        return Settings.read(store.preferences.get(_ALL_TIME))
    return Settings.read(store.seasons.get(season_id).settings)


def save_settings(store: Store, season_id: int | None, settings: Settings, name: str | None = None) -> None:
    """`name` renames a season. All time has neither a name nor money of its own."""
    if season_id is None:
        store.preferences.set(_ALL_TIME, settings.as_data())
    else:
        store.seasons.update(season_id, store.seasons.get(season_id).name if name is None else name, settings.as_data())


def load_night_money(store: Store, stored: StoredNight, score: Score) -> NightMoney | None:
    """What one night costs under its season's settings; None where money is off."""
    return night_money(score, load_settings(store, stored.season_id).money)
