"""A tournament put together again from its spare and the newer ones of its tables."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.files.night_file import decode_night, parse_file
from scorekeeper.files.tournament_file import TournamentFile, tournament_of
from scorekeeper.i18n import _
from scorekeeper.names import respellings
from scorekeeper.records import Register, StoredTournament
from scorekeeper.store import Store
from scorekeeper.store.spares import Spare
from scorekeeper.tournament.standings import Standings, standings


def assembled(spare: Spare, others: Sequence[Spare]) -> tuple[TournamentFile, list[Spare]]:
    """The tournament as it was last confirmed, and the spares that it is made of."""
    file, used = tournament_of(parse_file(bytes(spare.night_file))), [spare]
    rounds = [list(tables) for tables in file.tournament.rounds]
    for other in others:
        if other.table and other.table[0] == file.uid and other.revision > spare.revision:
            _uid, at, table = other.table
            night = replace(decode_night(bytes(other.night_file)), date=None, title="")
            if at <= len(rounds) and table <= len(rounds[at - 1]):
                rounds[at - 1][table - 1] = night
                used.append(other)
    return replace(file, tournament=file.tournament.with_rounds(tuple(map(tuple, rounds)))), used


def bring_back(
    store: Store,
    counted: Standings,
    register: Register,
    stored: StoredTournament | None,
    season: str | None,
    **columns: object,
) -> int:
    names = respellings(counted.tournament.players, dict.fromkeys(store.players.names()))
    counted, register = standings(counted.tournament.renamed(names), counted), register.renamed(names)
    if stored is None:
        return store.tournaments.begin(counted, register, season, **columns)

    def label() -> str:
        return _("Bring back hands")

    with store.history.change(stored.id, label) as change:
        store.tournaments.write(change, stored, counted, register, label)
    return stored.id
