"""What `scorekeeper demo` shows."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import THROWAWAY
from scorekeeper.demo.nights import PLAYERS, generate_night, generate_season
from scorekeeper.demo.tournament import fill_tournament
from scorekeeper.i18n import _, language


def fill_demo(archive: Archive) -> int:
    """Store a sample season, a tournament and tonight's Doppelkopf, still in progress. Gives that night's id."""
    today, season = datetime.date.today(), _("Sample season")
    with archive.changing() as store:
        store.nights.add_all([list(generate_season(24, last_day=today - datetime.timedelta(weeks=1)))], season)
    fill_tournament(archive, today)
    tonight = generate_night(Random(3), "doppelkopf", PLAYERS[:5], {"pot": 60}, today, most_entries=9)
    night = structs.replace(tonight.night, title=_("At Anna's"))
    return archive.begin_night(structs.replace(tonight, night=night), season).id


@contextmanager
def demo_archive() -> Iterator[Archive]:
    """The demo, in a database that is thrown away afterwards."""
    scratch = TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True)
    with scratch as folder, Archive(Path(folder, "demo.db")) as archive:
        archive.remember("language", language())
        archive.remember(THROWAWAY, True)
        fill_demo(archive)
        yield archive
