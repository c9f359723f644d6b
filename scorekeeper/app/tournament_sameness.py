"""When a tournament that arrives is one that is already here, and what two versions of it make together."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.games.night import Score
from scorekeeper.names import name_key
from scorekeeper.store.comparing import first_difference
from scorekeeper.text import DOT
from scorekeeper.tournament.model import Tournament, table_name
from scorekeeper.tournament.standings import Standings, standings


class Parting(Struct, frozen=True):
    """The first table that differs, titled so. `index` is its first such entry, if the seats agree."""

    stored: Score | Standings
    file: Score | Standings
    index: int | None


def same_occasion(one: Tournament, other: Tournament) -> bool:
    """Game, date, rules and players agree. Once both have begun, latecomers may follow at the end of either's list."""
    ours, theirs = ([name_key(name) for name in each.players] for each in (one, other))
    shared = min(len(ours), len(theirs)) if one.rounds and other.rounds else None
    return (one.game, one.date, one.rules, ours[:shared]) == (other.game, other.date, other.rules, theirs[:shared])


def combined(stored: Standings, file: Standings) -> Standings | Parting:
    """Each table as far as either has it. If the file adds anything, its settings count too."""
    ours, theirs = stored.tournament, file.tournament
    if (ours.game, ours.rules) != (theirs.game, theirs.rules):
        return Parting(stored, file, None)
    lead = _length(file) - _length(stored) or len(theirs.players) - len(ours.players)
    rounds = []
    for at, (our_tables, their_tables) in enumerate(zip_longest(stored.scores, file.scores, fillvalue=()), 1):
        tables = []
        for table, (own, their) in enumerate(zip_longest(our_tables, their_tables), 1):
            if own is None or their is None:
                tables.append((own or their).night)
            elif own.night.players != their.night.players:
                # Until its first entry a table may be seated anew, for a latecomer.
                behind, ahead = (own, their) if lead > 0 else (their, own)
                if behind.rows or not lead:
                    return Parting(_titled(own, ours, at, table), _titled(their, ours, at, table), None)
                tables.append(ahead.night)
            elif (index := first_difference(own, their)) is not None:
                return Parting(_titled(own, ours, at, table), _titled(their, ours, at, table), index)
            else:
                tables.append(replace(own.night, entries=own.night.entries + their.night.entries[len(own.rows) :]))
        rounds.append(tuple(tables))
    # In a file that is behind, a name that is missing here was struck off since.
    added = [name for name in theirs.players if name not in ours.players]
    if tuple(rounds) == ours.rounds and not (added and lead > 0):
        return stored
    settings = replace(theirs.settings, rounds=max(theirs.settings.rounds, len(rounds)))
    try:
        return standings(
            replace(ours, players=(*ours.players, *added), settings=settings, rounds=tuple(rounds)), stored
        )
    except Refused:
        # Each side has seated the same latecomer elsewhere.
        return Parting(stored, file, None)


def one_begins_the_other(one: Standings, other: Standings) -> bool:
    """As with nights, a finished one is the beginning of nothing longer."""
    both = combined(one, other)
    if isinstance(both, Parting):
        return False
    return all(not each.finished or _length(each) == _length(both) for each in (one, other))


def _length(counted: Standings) -> int:
    return sum(1 + len(table.rows) for tables in counted.scores for table in tables)


def _titled(table: Score, tournament: Tournament, at: int, number: int) -> Score:
    title = DOT.join([tournament.name, table_name(at, number)])
    return replace(table, night=replace(table.night, title=title, date=tournament.date))
