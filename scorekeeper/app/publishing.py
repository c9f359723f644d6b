"""The reports of what is stored, with their money as the Kasse has it now, and the archive's caveat."""

import datetime
from collections.abc import Callable
from pathlib import Path

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import night_account
from scorekeeper.app.kept_page import KeptPage
from scorekeeper.app.reports import PreparedReport, caveat_of, load_report, named_season
from scorekeeper.app.seasons import championships
from scorekeeper.files.report_file import write_report
from scorekeeper.records import Stored, StoredNight
from scorekeeper.report.message import night_message, result_message
from scorekeeper.report.model import Report
from scorekeeper.report.night import sheet_report, standings_report
from scorekeeper.report.season import season_message
from scorekeeper.report.season_page import season_page
from scorekeeper.report.tournament import tournament_page
from scorekeeper.season.report import Progress


def sheet_of(archive: Archive, stored: StoredNight, *, arithmetic: bool = False) -> Report:
    owed = night_account(archive, stored).sentences
    return sheet_report(stored.counted(), owed, stored.earlier, caveat_of(archive), arithmetic=arithmetic)


def page_of(archive: Archive, stored: Stored) -> Report:
    if isinstance(stored, StoredNight):
        return sheet_of(archive, stored, arithmetic=True)
    return tournament_page(stored.counted(), caveat_of(archive))


def standings_of(archive: Archive, stored: StoredNight) -> Report:
    return standings_report(stored.counted(), night_account(archive, stored).sentences, caveat_of(archive))


def message_of(archive: Archive, stored: Stored) -> Report:
    """A tournament's table has its result alone."""
    if isinstance(stored, StoredNight) and stored.place:
        return result_message(stored.counted(), caveat_of(archive))
    owed = night_account(archive, stored).sentences
    return night_message(stored.counted(), stored.id, load_report(archive, stored.season_id), owed)


def latest_message(archive: Archive, season_id: int | None) -> Report:
    """After the season's latest night with points. All time, and a season without one, have their tables alone."""
    season = load_report(archive, season_id)
    played = [night.id for night in season.nights if night.has_points]
    stored = archive.night(played[-1]) if played and season_id is not None else None
    return message_of(archive, stored) if stored else season_message(season)


def prepare_page(archive: Archive, season_id: int | None) -> Callable[[Progress | None], Report]:
    """The call may run in any thread."""
    prepared, roll = PreparedReport(archive, season_id), championships(archive)
    return lambda progress: season_page(prepared(progress), roll, progress)


def can_be_kept(archive: Archive, season_id: int | None) -> bool:
    return season_id is None or season_id == named_season(archive, None)


def is_being_played(archive: Archive) -> bool:
    """The page waits for the end of tonight's game. One that was left unfinished earlier does not hold it up."""
    yesterday = datetime.date.today() - datetime.timedelta(days=1)
    return any(
        (stored.head.date or datetime.date.min) >= yesterday and not stored.counted().finished
        for stored in archive.latest_nights(1)
    )


def prepare_update(archive: Archive, page: KeptPage) -> Callable[[], None]:
    """The call writes the file, and may run in any thread."""
    make = prepare_page(archive, None if page.all_time else named_season(archive, None))
    return lambda: write_report(make(None), Path(page.path), money=page.money)
