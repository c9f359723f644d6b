"""One person who is stored under two spellings."""

from scorekeeper.app.archive import Archive


def doubles(archive: Archive) -> list[tuple[str, str]]:
    """What to offer for `Archive.merge_players`."""
    return archive.store.players.doubles()
