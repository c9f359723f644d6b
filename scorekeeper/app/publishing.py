"""The reports of what is stored, with their money as the Kasse has it now, and the archive's caveat."""

from collections.abc import Callable

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import night_account
from scorekeeper.app.reports import PreparedReport, caveat_of, load_report
from scorekeeper.app.seasons import championships
from scorekeeper.records import Stored, StoredNight
from scorekeeper.report.message import night_message, result_message
from scorekeeper.report.model import Report
from scorekeeper.report.night import sheet_report, standings_report
from scorekeeper.report.season import season_message
from scorekeeper.report.season_page import season_page
from scorekeeper.season.report import Progress


def sheet_of(archive: Archive, stored: StoredNight, *, arithmetic: bool = False) -> Report:
    owed = night_account(archive, stored).sentences
    return sheet_report(stored.counted(), owed, stored.earlier, caveat_of(archive), arithmetic=arithmetic)


def standings_of(archive: Archive, stored: StoredNight) -> Report:
    return standings_report(stored.counted(), night_account(archive, stored).sentences, caveat_of(archive))


def message_of(archive: Archive, stored: Stored) -> Report:
    """A tournament's table has its result alone."""
    if isinstance(stored, StoredNight) and stored.place:
        return result_message(stored.counted(), caveat_of(archive))
    owed = night_account(archive, stored).sentences if isinstance(stored, StoredNight) else ()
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
