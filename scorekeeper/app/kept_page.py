"""The web page that the window keeps up to date. There is at most one, and it is this laptop's own."""

import msgspec
from msgspec import Struct

from scorekeeper.app.archive import Archive

_PREFERENCE = "kept_page"


class KeptPage(Struct, frozen=True):
    """It shows all time, or else the season played last, so that it goes on into the new year."""

    path: str
    all_time: bool
    money: bool


def kept_page(archive: Archive) -> KeptPage | None:
    data = archive.preference(_PREFERENCE)
    return msgspec.convert(data, KeptPage) if data else None


def keep_page(archive: Archive, page: KeptPage | None) -> None:
    archive.remember(_PREFERENCE, msgspec.to_builtins(page) if page else {})
