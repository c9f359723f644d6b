"""A round that has begun, after someone has come or gone: `draw.mend` written into its tables."""

import dataclasses
from collections.abc import Collection, Sequence

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Night, Score
from scorekeeper.games.seating import Join, Leave, Seated
from scorekeeper.i18n import _
from scorekeeper.tournament.draw import Move, field_of, mend
from scorekeeper.tournament.standings import Standings, is_bye


class Reseating(Struct, frozen=True):
    """The latest round's tables as they would be, and what to tell the room."""

    tables: tuple[Night, ...]
    words: tuple[str, ...]


def seated(table: Score) -> tuple[str, ...]:
    """Those who are at the table now."""
    return table.state.present if isinstance(table.state, Seated) else table.night.players


def reseated(
    standings: Standings, coming: Sequence[str], going: Collection[str], playing: Collection[int] = ()
) -> Reseating:
    """A finished table stays as it is. Nobody is moved away from one that has entries or whose number is `playing`."""
    scores = standings.scores[-1]
    if all(table.finished for table in scores):
        raise Refused(_("No round is running."))
    live = [at for at, table in enumerate(scores) if not table.finished or is_bye(table.night)]
    begun = [index for index, at in enumerate(live) if scores[at].rows or at + 1 in playing]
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
            tables[places[index]] = _with_seats(scores[places[index]], names)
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
            *(Move(move.name, number(move.source), number(move.target)) for move in mended.moves),
            *(Move(name, None, home[name] + 1) for name in back),
        ),
        short=tuple(places[index] for index in mended.short),
    )
    return Reseating(kept, (*told.in_words(), *renumbered))


def _with(night: Night, entries: Sequence[Entry]) -> Night:
    return structs.replace(night, entries=(*night.entries, *entries))


def _with_seats(table: Score, names: tuple[str, ...]) -> Night:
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
