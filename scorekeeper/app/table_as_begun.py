"""The desk simply reseats a table that has no entry, and cannot know that its first hand is half entered."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.night import Score, score
from scorekeeper.records import StoredNight, StoredTournament
from scorekeeper.tournament.reseating import with_seats


def as_begun(archive: Archive, table: StoredNight, seats: Sequence[str]) -> Score | None:
    """The table with those who began it, and a row for each who has come or gone. None where that cannot be."""
    players = table.night.players
    gone = set(seats).difference(players)
    if 2 * len(gone) > len(seats) or (gone and not gone <= _without_a_seat(archive, table)):
        return None
    try:
        begun = score(with_seats(score(replace(table.night, players=tuple(seats))), players))
    except Refused:
        return None
    return begun if begun.rows else None


def _without_a_seat(archive: Archive, table: StoredNight) -> set[str]:
    """Nobody can be on two sheets of one round."""
    whole = archive.whole(table.id)
    if not (table.place and isinstance(whole, StoredTournament)):
        return set()
    others = whole.tournament.rounds[table.place.round - 1]
    seated = {name for night in others for name in night.players}
    seated.update(name for night in others for entry in night.entries for name in entry.names())
    return set(whole.tournament.players) - seated
