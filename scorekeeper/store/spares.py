"""A second copy of each night being played, away from the database and its folder.

A spare is not synced to disk, so that a hand waits for one durable commit only. It outlasts a killed process.
"""

import os
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from scorekeeper.records import Register, Stored, StoredTournament

KEPT_DAYS = 30


class Spare(msgspec.Struct, frozen=True):
    """`night_file` is the night as it stood after commit number `count` of `writer`.

    A tournament's has its file, and a `register`. One of its tables has `table`: its uid, the round and the number.
    """

    writer: str
    count: int
    revision: int
    ranked: bool
    night_file: msgspec.Raw
    register: Register | None = None
    table: tuple[str, int, int] | None = None


class Spares:
    """Trouble in here is never the player's: the hand is in the database."""

    def __init__(self, database_path: Path) -> None:
        from platformdirs import user_data_path

        name = f"{zlib.crc32(os.fsencode(database_path.resolve())):08x}"
        self.folder = user_data_path("scorekeeper-spares", appauthor=False) / name

    def keep(self, stored: Stored, season: str, writer: str, count: int, part_of: str = "") -> None:
        from scorekeeper.files.night_file import encode_night
        from scorekeeper.files.tournament_file import TournamentFile, encode_tournament

        register, table = None, None
        if isinstance(stored, StoredTournament):
            register = stored.register
            file = encode_tournament(TournamentFile(stored.tournament, stored.uid, season))
        else:
            table = (part_of, stored.place.round, stored.place.table) if stored.place else None
            file = encode_night(stored.night, stored.uid, season)
        spare = Spare(writer, count, stored.revision, stored.ranked, msgspec.Raw(file), register, table)
        self._write(f"{stored.uid}.spare", msgspec.json.encode(spare))

    def has(self, uid: str) -> bool:
        return os.access(self.folder / f"{uid}.spare", os.F_OK)

    def drop(self, uid: str) -> None:
        with suppress(OSError):
            (self.folder / f"{uid}.spare").unlink()

    def all(self) -> Iterator[Spare]:
        for path in self.folder.glob("*.spare"):
            with suppress(OSError, msgspec.DecodeError):
                yield msgspec.json.decode(path.read_bytes(), type=Spare)

    def drop_old(self) -> None:
        for path in self.folder.glob("*.spare*"):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > KEPT_DAYS * 86_400:
                    path.unlink()

    def hand_over(self, new_path: Path) -> None:
        """The database is at `new_path` from now on."""
        new, paths = Spares(new_path), list(self.folder.glob("*.spare"))
        # In this order, a kill at any point leaves a whole set where the next start looks.
        for path in paths:
            with suppress(OSError):
                new._write(path.name, path.read_bytes())
        self._write("moved", os.fsencode(new_path.resolve()))
        for path in (new.folder / "moved", *paths):
            with suppress(OSError):
                path.unlink()

    def moved_to(self) -> Path | None:
        with suppress(OSError):
            return Path(os.fsdecode((self.folder / "moved").read_bytes()))
        return None

    def _write(self, name: str, data: bytes) -> None:
        scratch = self.folder / f"{name}.{os.getpid()}.{threading.get_ident()}"
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            scratch.write_bytes(data)
            scratch.replace(self.folder / name)
