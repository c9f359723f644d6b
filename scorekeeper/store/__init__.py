"""One SQLite file with every night. A Store belongs to the thread that opened it."""

from pathlib import Path
from typing import Self

from scorekeeper.store.database import Database, default_path
from scorekeeper.store.history import History
from scorekeeper.store.kasse import Kasse
from scorekeeper.store.nights import Nights
from scorekeeper.store.phones import Phones
from scorekeeper.store.players import Players
from scorekeeper.store.preferences import Preferences
from scorekeeper.store.seasons import Seasons
from scorekeeper.store.summaries import Summaries
from scorekeeper.store.tournaments import Tournaments


def _back_up_before_migration(database: Database) -> None:
    from scorekeeper.store.backups import back_up

    back_up(database, "migration")


class Store:
    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or default_path(), _back_up_before_migration)
        self.history = History(self.database)
        self.players = Players(self.database, self.history)
        self.seasons = Seasons(self.database, self.history)
        self.nights = Nights(self.database, self.history, self.players, self.seasons)
        self.tournaments = Tournaments(self.database, self.history, self.nights, self.seasons)
        self.kasse = Kasse(self.database, self.players)
        self.phones = Phones(self.database)
        self.summaries = Summaries(self.database)
        self.preferences = Preferences(self.database)

    @property
    def path(self) -> Path:
        return self.database.path

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
