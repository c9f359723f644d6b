"""Who may look and who may write. Codes and port are stored, so a restart or a printed sheet strands no phone."""

import secrets
from collections.abc import Collection

from scorekeeper.app.archive import Archive

# The number of the code that only reads. Tables count from 1, and a single night is table 1.
WATCH = 0
_CODE_BYTES = 16
_USUAL_PORT = 8642
_PORT = "phones.port"
_PRINTED = "phones.printed"


def codes_of(archive: Archive, night_id: int, tables: int) -> dict[int, str]:
    """The codes of a night or tournament by number, at least up to `tables`. Those that lack are made."""
    store, wanted = archive.store, set(range(tables + 1))
    if wanted - store.phones.codes(night_id).keys():
        with store.database.writing():
            _make(archive, night_id, wanted - store.phones.codes(night_id).keys())
    return store.phones.codes(night_id)


def renew(archive: Archive, night_id: int, number: int | None = None) -> None:
    """One code, or all. The old ones stop working at once."""
    with archive.changing() as store:
        _make(archive, night_id, store.phones.codes(night_id) if number is None else [number])


def _make(archive: Archive, night_id: int, numbers: Collection[int]) -> None:
    archive.store.phones.set_codes(night_id, {number: secrets.token_urlsafe(_CODE_BYTES) for number in numbers})


def stored_port(archive: Archive) -> int:
    return int(archive.preference(_PORT, _USUAL_PORT))


def store_port(archive: Archive, port: int) -> None:
    archive.remember(_PORT, port)


def printed_for(archive: Archive, uid: str) -> tuple[str, int] | None:
    """The address and port in the codes that were last printed for this night or tournament."""
    printed = archive.preference(_PRINTED, {}).get(uid)
    return (printed[0], printed[1]) if printed else None


def note_printed(archive: Archive, uid: str, address: str, port: int) -> None:
    archive.remember(_PRINTED, archive.preference(_PRINTED, {}) | {uid: [address, port]})
