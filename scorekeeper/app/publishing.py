"""The reports of what is stored, with their money as the Kasse has it now, and the archive's caveat."""

import datetime
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.kasse import night_account
from scorekeeper.app.kept_page import KeptPage
from scorekeeper.app.reports import PreparedReport, caveat_of, named_season
from scorekeeper.app.seasons import championships
from scorekeeper.files.report_file import write_report
from scorekeeper.games import GAMES
from scorekeeper.records import Stored, StoredNight, StoredTournament
from scorekeeper.report.message import night_message, result_message
from scorekeeper.report.model import Report
from scorekeeper.report.night import sheet_report, standings_report
from scorekeeper.report.season import season_message
from scorekeeper.report.season_page import season_page
from scorekeeper.report.tournament import results_follow, secret_page, tournament_page
from scorekeeper.season.report import Progress, SeasonReport

_DAY = datetime.timedelta(days=1)
# Enough to look past planned tournaments, and past the games played beside one.
_RECENT = 20
# No tournament lasts longer.
_WEEK = 7 * _DAY


def sheet_of(archive: Archive, stored: StoredNight, *, arithmetic: bool = False) -> Report:
    owed, name = night_account(archive, stored).sentences, _rules_name(archive, stored)
    return sheet_report(
        stored.counted(), owed, stored.earlier, caveat_of(archive), arithmetic=arithmetic, rules_name=name
    )


def _rules_name(archive: Archive, stored: Stored) -> str:
    return archive.rules_name(GAMES[stored.head.game], stored.head.rules)


def page_of(archive: Archive, stored: Stored, *, secrets: bool = False) -> Report:
    """Only with `secrets` does it tell what the room may not know yet."""
    if isinstance(stored, StoredNight):
        return structs.replace(sheet_of(archive, stored, arithmetic=True), player_numbers=archive.player_numbers())
    if not secrets and stored.id in secret_tournaments(archive):
        return secret_page(stored.tournament, caveat_of(archive))
    return tournament_page(stored.counted(), caveat_of(archive), _rules_name(archive, stored))


def standings_of(archive: Archive, stored: StoredNight) -> Report:
    owed = night_account(archive, stored).sentences
    return standings_report(stored.counted(), owed, caveat_of(archive), _rules_name(archive, stored))


def message_of(archive: Archive, stored: Stored) -> Report:
    """A tournament's table has its result alone."""
    if isinstance(stored, StoredNight) and stored.place:
        return result_message(stored.counted(), caveat_of(archive))
    owed = night_account(archive, stored).sentences
    return night_message(stored.counted(), stored.id, _public_report(archive, stored.season_id, stored.id), owed)


def latest_message(archive: Archive, season_id: int | None) -> Report:
    """After the season's latest night with points. All time, and a season without one, have their tables alone."""
    season = _public_report(archive, season_id)
    played = [night.id for night in season.nights if night.has_points]
    stored = archive.night(played[-1]) if played and season_id is not None else None
    return message_of(archive, stored) if stored else season_message(season)


def _public_report(archive: Archive, season_id: int | None, but: int = 0) -> SeasonReport:
    """Without the secret tournaments, `but` for one whose own message was asked for."""
    prepared = PreparedReport(archive, season_id, secret_tournaments(archive).keys() - {but})
    report = prepared(None, archive.store.nights.each)
    prepared.keep()
    return report


def prepare_page(
    archive: Archive, season_id: int | None, *, secrets: bool = False
) -> Callable[[Progress | None], Report]:
    """The call may run in any thread. Without `secrets`, a secret tournament is in none of its figures."""
    hidden = {} if secrets else secret_tournaments(archive, season_id)
    prepared, roll = PreparedReport(archive, season_id, hidden), championships(archive)
    notes = tuple(map(results_follow, hidden.values()))
    numbers = archive.player_numbers()
    saved = [one for game in GAMES.values() for one in archive.rule_sets(game).items()]
    return lambda progress: structs.replace(
        season_page(prepared(progress), roll, progress, saved, notes), player_numbers=numbers
    )


def can_be_kept(archive: Archive, season_id: int | None) -> bool:
    return season_id is None or season_id == _season_played_last(archive)


def is_being_played(archive: Archive) -> bool:
    """The page waits for the end of tonight's game. One that is older, or only planned, does not hold it up."""
    stored = _played_last(archive)
    return stored is not None and _day(stored) >= datetime.date.today() - _DAY and not stored.counted().finished


def secret_tournaments(archive: Archive, season_id: int | None = None) -> dict[int, str]:
    """By id, the names of those whose standings the room may not know yet.

    A finished one stops being secret with a later night, since its winners may have been read out by hand.
    """
    from scorekeeper.app.desk import Desk

    last, found = _played_last(archive), {}
    for stored in archive.latest_nights(_RECENT):
        if isinstance(stored, StoredTournament) and season_id in (None, stored.season_id):
            with closing(Desk(archive, stored.id)) as desk:
                lately = not desk.standings.finished or _day(last or stored) - _day(stored) <= _DAY
                if (desk.room.secret and lately) or (_is_run_elsewhere(archive, stored) and not desk.room.all_revealed):
                    found[stored.id] = desk.title
    return found


def _is_run_elsewhere(archive: Archive, stored: StoredTournament) -> bool:
    """Whether another laptop has written to its tables in the last 24 hours. Only that one knows what it hides."""
    if stored.tournament.settings.evening or _day(stored) < datetime.date.today() - _WEEK:
        return False
    log, since = archive.store.log, (time.time() - _DAY.total_seconds()) * 1000
    record = log.record(f"night:{stored.uid}")
    return any(
        made > since and any(name.startswith("table/") for name in edit.fields) and not log.is_own(change)
        for change, made, edit in zip(record.changes, record.times, record.edits, strict=True)
    )


def _played_last(archive: Archive) -> Stored | None:
    """A tournament may be stored weeks before its day."""
    today = datetime.date.today()
    return next((one for one in archive.latest_nights(_RECENT) if _day(one) <= today), None)


def _season_played_last(archive: Archive) -> int | None:
    stored = _played_last(archive)
    return stored.season_id if stored else named_season(archive, None)


def _day(stored: Stored) -> datetime.date:
    return stored.head.date or datetime.date.min


def prepare_update(archive: Archive, page: KeptPage) -> Callable[[], None]:
    """The call writes the file, and may run in any thread."""
    make = prepare_page(archive, None if page.all_time else _season_played_last(archive))
    return lambda: write_report(make(None), Path(page.path), money=page.money)
