"""What can be imported: the files that `files.importing` reads, and another laptop's database."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scorekeeper.app.season_import import Extras
from scorekeeper.errors import Refused
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.importing import Source
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout
from scorekeeper.games import GAMES
from scorekeeper.games.base import Rules
from scorekeeper.records import Player, Season, Stored
from scorekeeper.store.kasse import Filed
from scorekeeper.store.restoring import staged


class DatabaseReading(Reading):
    """`stored` goes by uid and has the deleted nights too; `rule_sets` by game and name."""

    stored: dict[str, Stored] = {}
    players: list[Player] = []
    bookings: list[Filed] = []
    seasons: list[Season] = []
    rule_sets: dict[tuple[str, str], Rules] = {}
    extras: Extras = Extras()


class _Database(Source):
    def __init__(self, path: Path) -> None:
        self.path, self.night, self.sheet = path, None, None
        with staged(path) as other:
            nights, seasons = other.nights.of_season(None), other.seasons.all()
            named = {season.id: season.name for season in seasons}
            try:
                found = [FoundNight(one.counted(), uid=one.uid, season=named[one.season_id]) for one in nights]
            except (Refused, KeyError) as error:
                raise other.database.damaged() from error
            self._reading = DatabaseReading(
                found,
                stored={one.uid: one for one in (*nights, *other.nights.deleted())},
                players=other.players.all(),
                bookings=other.kasse.filed(),
                seasons=seasons,
                extras=Extras.of(other),
                rule_sets={
                    (game.key, name): rules
                    for game in GAMES.values()
                    for name, rules in other.preferences.rule_sets(game).items()
                },
            )

    def read(
        self,
        choices: Choices,
        known: Sequence[str] = (),
        habits: Habits | None = None,
        layout: SheetLayout | None = None,
    ) -> Reading:
        return self._reading


def open_source(path: Path, encoding: str | None = None) -> Source:
    is_database = path.suffix.lower() == ".db"
    with suppress(OSError):
        if not is_database and path.is_file():
            with path.open("rb") as file:
                is_database = file.read(16) == b"SQLite format 3\0"
    return _Database(path) if is_database else Source(path, encoding)
