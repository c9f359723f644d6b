"""A round that has begun, after someone has come, gone or taken another's seat."""

import dataclasses
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from itertools import filterfalse

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score
from scorekeeper.games.seating import Join, Leave, Seated
from scorekeeper.i18n import _
from scorekeeper.tournament.draw import SeatChange, field_of, mend
from scorekeeper.tournament.sheets import is_penalty, with_entry
from scorekeeper.tournament.standings import Standings
from scorekeeper.tournament.table_play import is_bye


class Reseating(Struct, frozen=True):
    """The latest round's tables as they would be, and what to tell the room."""

    tables: tuple[Night, ...]
    words: tuple[str, ...]


def seated(table: Score) -> tuple[str, ...]:
    """Those who are at the table now."""
    return table.state.present if isinstance(table.state, Seated) else table.night.players


def binds_its_players(table: Score) -> bool:
    """Whether drawing it anew would lose what is written. A penalty goes where its player goes."""
    return not all(map(_is_personal, table.night.entries))


def _is_personal(entry: Entry) -> bool:
    return is_penalty(entry) and len(list(entry.names())) == 1


def _with_penalties(tables: Iterable[Night], penalties: Sequence[Entry]) -> tuple[Night, ...]:
    """Each at the table of its player. One whose player has no table to play at lapses."""

    def own(night: Night) -> list[Entry]:
        there = (
            () if is_bye(night) else {*night.players, *(one.player for one in night.entries if isinstance(one, Join))}
        )
        return [entry for entry in penalties if next(entry.names()) in there]

    return tuple(reduce(with_entry, own(night), night) for night in tables)


def swapped(tables: Sequence[Score], name: str, other: str) -> tuple[Night, ...]:
    """The two had each other's seats. Hands and totals stay with the seat, and penalties with the player."""
    names = {name: other, other: name}

    def goes_along(entry: Entry) -> bool:
        return _is_personal(entry) and next(entry.names()) in names

    def changed(night: Night) -> Night:
        return structs.replace(night, entries=tuple(filterfalse(goes_along, night.entries))).renamed(names)

    nights = [table.night for table in tables]
    return _with_penalties(
        map(changed, nights), [entry for night in nights for entry in night.entries if goes_along(entry)]
    )


def reseated(
    standings: Standings, coming: Sequence[str], going: Collection[str], playing: Collection[int] = ()
) -> Reseating:
    """A finished table stays as it is. Nobody is moved away from one that has begun or whose number is `playing`."""
    scores = standings.scores[-1]
    if all(table.finished for table in scores):
        raise Refused(_("No round is running."))
    live = [at for at, table in enumerate(scores) if not table.finished or is_bye(table.night)]
    begun = [index for index, at in enumerate(live) if binds_its_players(scores[at]) or at + 1 in playing]
    before = tuple(seated(scores[at]) for at in live)
    home = {name: at for at, table in enumerate(scores) for name in table.totals}
    players = [name for table in before for name in table if name not in going]
    field = field_of(standings)
    field = dataclasses.replace(
        field,
        players=(*players, *(name for name in coming if name not in home)),
        played=field.played[:-1],
        fixed={name: live.index(table - 1) + 1 for name, table in field.fixed.items() if table - 1 in live},
    )
    mended = mend(field, before, begun)

    places = [*live, *range(len(scores), len(scores) + len(mended.tables))]
    tables: dict[int, Night | None] = {at: table.night for at, table in enumerate(scores)}
    for index in range(max(len(live), len(mended.tables))):
        names = mended.tables[index] if index < len(mended.tables) else ()
        if index in begun and not is_bye(scores[places[index]].night):
            tables[places[index]] = with_seats(scores[places[index]], names)
        else:
            tables[places[index]] = standings.tournament.table(names) if names else None
    # Who has left a table in this round can only go back to it.
    back = [name for name in coming if name in home and name not in players and not scores[home[name]].finished]
    for name in back:
        night = tables[home[name]] or scores[home[name]].night
        there = [one for one in seated(scores[home[name]]) if one not in going]
        tables[home[name]] = _with(night, [Join(player=name, after=there[-1] if there else None)])

    kept, renumbered = _without_gaps(tables)

    def number(index: int | None) -> int | None:
        return None if index is None else places[index - 1] + 1

    told = dataclasses.replace(
        mended,
        moves=(
            *(SeatChange(move.name, number(move.source), number(move.target)) for move in mended.moves),
            *(SeatChange(name, None, home[name] + 1) for name in back),
        ),
        short=tuple(places[index] for index in mended.short),
    )
    penalties = [entry for index, at in enumerate(live) if index not in begun for entry in scores[at].night.entries]
    return Reseating(_with_penalties(kept, penalties), (*told.in_words(), *renumbered))


def _with(night: Night, entries: Sequence[Entry]) -> Night:
    return structs.replace(night, entries=(*night.entries, *entries))


def with_seats(table: Score, names: tuple[str, ...]) -> Night:
    if not isinstance(table.state, Seated):
        return table.night
    entries: list[Entry] = [Leave(player=name) for name in table.state.present if name not in names]
    there = [name for name in names if name in table.state.present]
    for at, name in enumerate(names):
        if name not in there:
            after = next((other for other in reversed((*names[at:], *names[:at])) if other in there), None)
            entries.append(Join(player=name, after=after))
            there.append(name)
    return _with(table.night, entries)


def _without_gaps(tables: dict[int, Night | None]) -> tuple[tuple[Night, ...], list[str]]:
    """The last table takes the number of a dissolved one, so that all others keep theirs."""
    row, words = [tables[at] for at in sorted(tables)], []
    while None in row:
        if (last := row.pop()) is not None:
            words.append(_("Table {old} is now table {new}.").format(old=len(row) + 1, new=row.index(None) + 1))
            row[row.index(None)] = last
    return tuple(night for night in row if night), words
