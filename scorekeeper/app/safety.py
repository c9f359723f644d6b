"""Backups and copies, and the ways back when the database is damaged, missing, moved or overwritten."""

import datetime
from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct

from scorekeeper.app import tournament_spares
from scorekeeper.app.archive import Archive
from scorekeeper.app.guarded import is_whole, spare_marks
from scorekeeper.errors import Displaced, Refused
from scorekeeper.files.night_file import decode_file, write_night
from scorekeeper.files.tournament_file import TournamentFile, write_tournament
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Register, Stored, StoredNight, StoredTournament
from scorekeeper.store import Store, backups, marks, restoring
from scorekeeper.store.backups import Backup, backups_of
from scorekeeper.store.restoring import Contents, contents, latest_good, recover
from scorekeeper.store.spares import Spare, Spares
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import Standings, standings
from scorekeeper.tournament.versions import is_beginning

__all__ = ["Backup", "Contents", "backups_of", "contents", "latest_good", "recover"]

_SEARCHED = 2000


def back_up_night(archive: Archive) -> None:
    archive.store.database.check_whole()
    backups.back_up(archive.store.database, "night")


def save_copy(archive: Archive, target: Path) -> None:
    backups.save_copy(archive.store.database, target)


def lost_by_restoring(archive: Archive, backup: Contents) -> list[Night | Tournament]:
    return restoring.lost_by_restoring(archive.store, backup)


def restore(archive: Archive, source: Path) -> Path | None:
    """Gives the file that keeps the state before, if there was one."""
    with archive.changing() as store:
        return restoring.restore(store, source)


# The open file is no longer at its place


def in_place(archive: Archive) -> bool:
    try:
        archive.store.database.check_whole()
    except Displaced:
        return False
    return True


def find_moved(archive: Archive) -> Path | None:
    """Looks where a slip of the mouse puts a file or its folder: next to it, one folder down, or one up."""
    path = archive.path.resolve()
    above = path.parent.parent
    for folder, pattern in ((path.parent, "*"), (path.parent, "*/*"), (above, "*"), (above, "*/*")):
        with suppress(OSError):
            for candidate in islice(folder.glob(pattern), _SEARCHED):
                # Sync folders keep what they have replaced in hidden files.
                hidden = any(part.startswith(".") for part in candidate.relative_to(folder).parts)
                if candidate != path and not hidden and archive.store.database.is_at(candidate):
                    return candidate
    return None


def carry_on_in(archive: Archive, path: Path) -> None:
    """Take the file at `path` as it is, also after a restart. It may lack hands: ask `lost_nights`."""
    if not path.is_file():
        raise Refused(_("This file or folder does not exist."), file=path)
    old = archive.path
    with archive.changing() as store:
        store.database.reopen(path)
        if archive.spares and path.resolve() != old.resolve():
            archive.spares.hand_over(path)
            archive.spares = Spares(path)


def save_in_place(archive: Archive) -> None:
    """Write all that is open, with its undo history, to where the database was."""
    if not archive.path.exists():
        backups.make_folder(archive.path.parent)
        save_copy(archive, archive.path)
    carry_on_in(archive, archive.path)


# The file lacks confirmed hands


class LostNight(Struct, frozen=True):
    """A night as it was last confirmed, and what the file has of it."""

    score: Score | Standings
    uid: str
    season: str
    ranked: bool
    stored: Stored | None
    register: Register | None = None

    @property
    def whole(self) -> Night | Tournament:
        return self.score.night if isinstance(self.score, Score) else self.score.tournament

    @property
    def differs(self) -> bool:
        """The file has entries that bringing the night back replaces."""
        own, whole = self.stored, self.whole
        if isinstance(whole, Tournament):
            return isinstance(own, StoredTournament) and not is_beginning(own.tournament, whole)
        there = own.head.entries if own else ()
        return whole.entries[: len(there)] != there


def lost_nights(archive: Archive) -> list[LostNight]:
    """The one played last comes last. Settle them with `rescue` or `give_up`."""
    if is_whole(archive) or not archive.spares:
        return []
    store, lost = archive.store, []
    with store.database.reading():
        seen = marks.read(store.database.conn)
    spares = sorted(archive.spares.all(), key=lambda spare: spare.revision)
    for spare in spares:
        if spare.register:
            lost += _lost_tournament(store, spare, spares, seen)
        if spare.register or spare.table or seen.get(spare.writer, 0) >= spare.count:
            continue
        file = decode_file(bytes(spare.night_file))
        uid, night = file.uid or "", file.night
        stored = store.nights.with_uid(uid)
        if isinstance(stored, StoredNight) and not stored.deleted:
            went_on = stored.revision > spare.revision and stored.night.entries[: len(night.entries)] == night.entries
            if went_on or stored.night == night:
                continue
        lost.append(LostNight(score(night), uid, file.season or "", spare.ranked, stored))
    if not lost:
        with suppress(Refused):
            _settle(archive)
    return lost


def _lost_tournament(store: Store, spare: Spare, spares: list[Spare], seen: marks.Marks) -> list[LostNight]:
    file, parts = tournament_spares.assembled(spare, spares)
    if all(seen.get(part.writer, 0) >= part.count for part in parts):
        return []
    stored = store.nights.with_uid(file.uid or "")
    if isinstance(stored, StoredTournament) and not stored.deleted:
        newer = max(store.tournaments.revisions(stored.id).values()) > max(part.revision for part in parts)
        same = (stored.tournament, stored.register) == (file.tournament, spare.register)
        if same or (newer and is_beginning(file.tournament, stored.tournament)):
            return []
    whole = standings(file.tournament)
    return [LostNight(whole, file.uid or "", file.season or "", spare.ranked, stored, spare.register)]


def rescue(archive: Archive, lost: list[LostNight]) -> list[int]:
    """Gives the nights' ids. What the file had of a night is one undo step away."""
    with suppress(Refused):
        backups.back_up(archive.store.database, "restore")
    with archive.changing() as store, store.database.writing():
        ids = [_bring_back(store, one) for one in lost]
        for night_id in ids:
            # What was half entered when the copy was made has been booked since.
            store.preferences.set(f"drafts.{night_id}", None)
        _settle(archive)
    return ids


def give_up(archive: Archive, lost: list[LostNight]) -> Path:
    """The file stays as it is. Gives the folder where the nights are left as night files."""
    folder = backups.folder_of(archive.path)
    backups.make_folder(folder)
    for one in lost:
        name = f"night_{datetime.datetime.now():%Y-%m-%d_%H-%M-%S}_{one.uid[:8]}.json"
        if isinstance(one.score, Standings):
            write_tournament(TournamentFile(one.score.tournament, one.uid, one.season), folder / name)
        else:
            write_night(one.score.night, folder / name, one.uid, one.season)
    _settle(archive)
    return folder


def _bring_back(store: Store, lost: LostNight) -> int:
    stored = store.nights.with_uid(lost.uid)
    if stored and stored.deleted:
        store.nights.set_deleted([stored.id], False)
        return _bring_back(store, lost)
    season, columns = lost.season or None, {"uid": lost.uid, "ranked": int(lost.ranked)}
    if isinstance(lost.score, Standings):
        own = stored if isinstance(stored, StoredTournament) else None
        return tournament_spares.bring_back(store, lost.score, lost.register or Register(), own, season, **columns)
    if not isinstance(stored, StoredNight):
        return store.nights.begin(lost.score, season, **columns).id
    return store.nights.save(stored, lost.score, lambda: _("Bring back hands")).id


def _settle(archive: Archive) -> None:
    database, settled = archive.store.database, spare_marks(archive)
    with database.writing():
        marks.write(database.conn, settled)
