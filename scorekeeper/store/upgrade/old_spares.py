"""A spare of format 6 is a night as it was last confirmed. Hands that its database lacks go into the second copy."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.files.night_file import decode_file, decode_night, parse_file
from scorekeeper.files.tournament_file import tournament_of
from scorekeeper.games.night import score
from scorekeeper.i18n import _
from scorekeeper.records import Register, StoredNight, StoredTournament
from scorekeeper.store import Store
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.second_copy import OLD_SPARE, SecondCopy
from scorekeeper.tournament.standings import standings
from scorekeeper.tournament.versions import is_beginning


class _Spare(msgspec.Struct, frozen=True):
    """It was written after commit number `count` of `writer`. A tournament's has a `register`, a table's a `table`."""

    writer: str
    count: int
    revision: int
    ranked: bool
    night_file: msgspec.Raw
    register: Register | None = None
    table: tuple[str, int, int] | None = None


def convert_spares(store: Store, copy: SecondCopy) -> None:
    paths, spares, log = copy.files(OLD_SPARE), [], store.log
    for path in paths:
        with suppress(OSError, ValueError):
            spares.append(msgspec.json.decode(path.read_bytes(), type=_Spare))
    with suppress(OSError, Refused):
        with store.database.attempt(keep=False):
            before = log.count()
            for spare in sorted(spares, key=lambda spare: spare.revision):
                with suppress(Refused), store.database.attempt():
                    _convert(store, spare, spares)
            changes, first = list(log.between(before, log.count())), log.first()
        copy.folder.writer.append(changes, first)
        for path in paths:
            path.unlink()


def _convert(store: Store, spare: _Spare, others: list[_Spare]) -> None:
    with store.history.change(None, lambda: _("Bring back hands")) as change:
        if spare.register:
            _tournament(store, change, spare, spare.register, others)
        elif not spare.table and _is_lacking(store, spare):
            _night(store, change, spare)


def _is_lacking(store: Store, spare: _Spare) -> bool:
    return bool(store.preferences.get(f"mark.{spare.writer}", 0) < spare.count)


def _night(store: Store, change: NewChange, spare: _Spare) -> None:
    file, writer = decode_file(bytes(spare.night_file)), store.nights.writer(change)
    stored, night = store.nights.with_uid(file.uid or ""), file.night
    if not isinstance(stored, StoredNight):
        writer.create(score(night), file.season, file.uid, {"left_out": not spare.ranked or None})
    elif stored.revision <= spare.revision or stored.night.entries[: len(night.entries)] != night.entries:
        store.nights.file(change, [stored.id], {"deleted": None})
        writer.overwrite(stored, score(night))


def _tournament(store: Store, change: NewChange, spare: _Spare, register: Register, others: list[_Spare]) -> None:
    file, parts = tournament_of(parse_file(bytes(spare.night_file))), [spare]
    rounds = [list(tables) for tables in file.tournament.rounds]
    for other in others:
        if other.table and other.table[0] == file.uid and other.revision > spare.revision:
            _uid, at, table = other.table
            if at <= len(rounds) and table <= len(rounds[at - 1]):
                rounds[at - 1][table - 1] = replace(decode_night(bytes(other.night_file)), date=None, title="")
                parts.append(other)
    if not any(_is_lacking(store, part) for part in parts):
        return
    whole, stored = file.tournament.with_rounds(tuple(map(tuple, rounds))), store.nights.with_uid(file.uid or "")
    writer = store.nights.writer(change)
    if not isinstance(stored, StoredTournament):
        writer.create_tournament(
            standings(whole), register, file.season, file.uid, {"left_out": None if spare.ranked else "charged"}
        )
        return
    newer = max(store.tournaments.revisions(stored.id).values()) > max(part.revision for part in parts)
    if not (newer and is_beginning(whole, stored.tournament)):
        store.nights.file(change, [stored.id], {"deleted": None})
        writer.rewrite_tournament(stored, standings(whole), register)
