"""Doppelkopf's figures and titles over many nights."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar, get_args

from scorekeeper.games.doppelkopf import describing, names
from scorekeeper.games.doppelkopf.entries import Kind
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, SOLOS
from scorekeeper.games.doppelkopf.state import Phase
from scorekeeper.games.doppelkopf.tally import HandsRecord, PlayerTally, tallies
from scorekeeper.games.wording import Statistics, Title, sole_leader
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, listed, signed

Key = TypeVar("Key")
Players = Mapping[str, PlayerTally]

# One lucky hand should not beat a whole season.
HANDS_FOR_A_RATE = 10


def statistics(nights: Iterable[Sequence[DokoRow]]) -> Statistics:
    dearest: list[DokoRow] = []
    always_pot = True

    def noted(rows: Sequence[DokoRow]) -> Sequence[DokoRow]:
        nonlocal always_pot, dearest
        always_pot &= not rows or rows[0].before.pot is not None
        hands = [*dearest, *(row for row in rows if row.detail)]
        top = max(map(_worth, hands), default=0)
        # One for each set of winners is enough to tell whether the title is shared.
        dearest = list({frozenset(row.winners): row for row in reversed(hands) if _worth(row) == top}.values())
        return rows

    players = tallies(map(noted, nights))
    if not players:
        return Statistics()
    tables = (
        _win_rates(players),
        _solos(players),
        _solos_by_kind(players),
        _solos_by_trumps(players),
        _phases(players, always_pot),
        _extras(players),
        _partners(players),
        _records(players),
    )
    titles = (*_dearest_hand(dearest), *_best_pair(players), *_personal_titles(players))
    return Statistics(tuple(table for table in tables if table.rows), titles)


def _win_rates(players: Players) -> ReportTable:
    header = (_("Hands"), _("Won"), _("As Re"), _("Won as Re"), _("As Kontra"), _("Won as Kontra"))
    rows = tuple(
        (name, *(cell for part in (tally.overall, tally.re, tally.kontra) for cell in (part.hands, part.rate)))
        for name, tally in players.items()
    )
    note = _("Sitting out is no hand played. A soloist's hands are under Solos; his opponents count as Kontra.")
    return ReportTable(_("Win rates"), (_("Player"), *header), rows, (2, 4, 6), note)


def _solos(players: Players) -> ReportTable:
    header = (_("Player"), _("Solos"), _("Solos won"), _("Won as soloist"), _("Points"), _("Times vorgeführt"))
    rows = tuple(
        (name, tally.alone.hands, tally.alone.won, tally.alone.rate, tally.alone.points, tally.vorgefuehrt)
        for name, tally in players.items()
    )
    played = any(tally.alone.hands for tally in players.values())
    return ReportTable(_("Solos"), header, rows if played else (), (3,), _("Every hand played alone against three."))


def _solo_table(title: str, labels: Mapping[Key, str], records: Mapping[str, Mapping[Key, HandsRecord]]) -> ReportTable:
    """A row for each sort of solo that was played: how it went in all, and who plays it most and best."""
    rows: list[tuple[Cell, ...]] = []
    for key, label in labels.items():
        own = {name: sorts[key] for name, sorts in records.items() if key in sorts}
        if hands := sum(record.hands for record in own.values()):
            won, points = sum(record.won for record in own.values()), sum(record.points for record in own.values())
            most = sole_leader({name: record.hands for name, record in own.items()})
            best = sole_leader({name: record.points for name, record in own.items()})
            rows.append((label, hands, won / hands, points, most, best))
    header = (_("Solo"), _("Hands"), _("Won"), _("Points"), _("Most often"), _("Most points"))
    return ReportTable(title, header, tuple(rows), (2,))


def _solos_by_kind(players: Players) -> ReportTable:
    kinds = [kind for kind in get_args(Kind) if any(kind in tally.kinds for tally in players.values())]
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (name, *(tally.kinds.get(kind, HandsRecord()).hands for kind in kinds))
        for name, tally in players.items()
        if kinds
    )
    return ReportTable(_("Solos by kind"), (_("Player"), *map(names.kind, kinds)), rows)


def _solos_by_trumps(players: Players) -> ReportTable:
    own = sorted({solo for tally in players.values() for solo in tally.solos if solo}.difference(SOLOS))
    labels: dict[str | None, str] = {solo: names.full_solo(solo) for solo in (*SOLOS, *own)}
    labels[None] = _("Other solos")
    return _solo_table(_("Solos by trumps"), labels, {name: tally.solos for name, tally in players.items()})


def _phases(players: Players, always_pot: bool) -> ReportTable:
    phases = [phase for phase in get_args(Phase) if any(phase in tally.phases for tally in players.values())]
    header = (_("Player"), *(names.phase(phase, always_pot) for phase in phases), _("Total"), _("Without Bock"))
    rows = tuple(
        (name, *(tally.phases.get(phase) for phase in phases), tally.overall.points, tally.without_bock)
        for name, tally in players.items()
    )
    note = _("Hands only: penalties and nights copied from paper are left out.")
    return ReportTable(_("Points by phase"), header, rows, note=note)


def _extras(players: Players) -> ReportTable:
    made = {word for tally in players.values() for word in tally.extras}
    words = [*(word for word in MOST_EXTRAS if word in made), *sorted(made.difference(MOST_EXTRAS))]
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (name, *(tally.extras[word] for word in words)) for name, tally in players.items() if words
    )
    note = _("How often each was entered for the player's side, paid or not.")
    return ReportTable(_("Sonderpunkte"), (_("Player"), *map(names.extra, words)), rows, note=note)


def _partners(players: Players) -> ReportTable:
    rows: list[tuple[Cell, ...]] = []
    for name, tally in players.items():
        if other := sole_leader({other: record.points for other, record in tally.partners.items()}, -math.inf):
            record = tally.partners[other]
            rows.append((name, other, record.hands, record.rate, record.points))
        elif tally.partners:
            rows.append((name, *[None] * 4))
    header = (_("Player"), _("Best partner"), _("Hands together"), _("Won"), _("Points"))
    note = _("The partner with whom a player made the most points; nobody on a tie.")
    return ReportTable(_("Best partner"), header, tuple(rows), (3,), note)


def _records(players: Players) -> ReportTable:
    header = (_("Player"), _("Best hand"), _("Worst hand"), _("Wins in a row"), _("Losses in a row"))
    rows = tuple((name, tally.best, tally.worst, tally.most_wins, tally.most_losses) for name, tally in players.items())
    return ReportTable(_("Records and streaks"), header, rows)


def _worth(row: DokoRow) -> int:
    return abs(row.detail.worth.value) if row.detail else 0


def _dearest_hand(dearest: list[DokoRow]) -> Iterator[Title]:
    if (top := _worth(dearest[0])) and len(dearest) == 1 and dearest[0].winners:
        worth = _("worth {points}").format(points=top)
        yield Title(
            _("Dearest hand"),
            listed(sorted(dearest[0].winners, key=alphabetical)),
            describing.line(dearest[0]).caption + DOT + worth,
        )


def _best_pair(players: Players) -> Iterator[Title]:
    pairs = {
        (name, other): record
        for name, tally in players.items()
        for other, record in tally.partners.items()
        if name < other
    }
    if pair := sole_leader({pair: record.points for pair, record in pairs.items()}):
        record = pairs[pair]
        text = ngettext("{points} in {count} hand together", "{points} in {count} hands together", record.hands)
        yield Title(_("Best pair"), listed(pair), text.format(points=signed(record.points), count=record.hands))


def _personal_titles(players: Players) -> Iterator[Title]:
    def won(record: HandsRecord) -> str:
        return _("{won} of {count} won").format(won=record.won, count=record.hands)

    def in_a_row(count: int) -> str:
        return plural("{count} hand in a row", "{count} hands in a row", count)

    def times(count: int) -> str:
        return plural("{count} time", "{count} times", count)

    def rate(record: HandsRecord) -> float:
        return record.won / record.hands if record.hands >= HANDS_FOR_A_RATE else 0

    contests: list[tuple[str, Callable[[PlayerTally], float], Callable[[PlayerTally], str]]] = [
        (_("Best win rate"), lambda tally: rate(tally.overall), lambda tally: won(tally.overall)),
        (_("Most solos won"), lambda tally: tally.alone.won, lambda tally: won(tally.alone)),
        (_("Most often vorgeführt"), lambda tally: tally.vorgefuehrt, lambda tally: times(tally.vorgefuehrt)),
        (_("Longest winning streak"), lambda tally: tally.most_wins - 1, lambda tally: in_a_row(tally.most_wins)),
        (_("Longest losing streak"), lambda tally: tally.most_losses - 1, lambda tally: in_a_row(tally.most_losses)),
    ]
    for title, measure, detail in contests:
        if holder := sole_leader({name: measure(tally) for name, tally in players.items()}):
            yield Title(title, holder, detail(players[holder]))
