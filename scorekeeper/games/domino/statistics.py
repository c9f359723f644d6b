"""Domino's own figures over many nights."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from scorekeeper.games.domino.scoring import DominoRow, Laid, RoundCount
from scorekeeper.games.domino.state import Side
from scorekeeper.games.wording import Statistics, Title, sole_leader
from scorekeeper.i18n import _, ngettext
from scorekeeper.names import alphabetical
from scorekeeper.tables import ReportTable
from scorekeeper.text import listed


def statistics(nights: Iterable[Sequence[DominoRow]]) -> Statistics:
    rounds: list[RoundCount] = []
    plays: list[Laid] = []
    played: Counter[Side] = Counter()
    won: Counter[Side] = Counter()
    for row in chain.from_iterable(nights):
        if isinstance(row.detail, RoundCount):
            rounds.append(row.detail)
            if row.before.rules.teams:
                played.update(tuple(sorted(side, key=alphabetical)) for side in row.before.sides)
                won[tuple(sorted(row.detail.side, key=alphabetical))] += 1
        elif isinstance(row.detail, Laid) and row.detail.award:
            plays.append(row.detail)
    tables = (_rounds(rounds), _fives(plays), _teams(played, won))
    return Statistics(tuple(table for table in tables if table.rows), _titles(rounds, plays))


def _rounds(rounds: list[RoundCount]) -> ReportTable:
    played = Counter(name for counted in rounds for name in counted.pips)
    won = Counter(name for counted in rounds for name in counted.side)
    out = Counter(counted.round.out for counted in rounds)
    blocked = Counter(name for counted in rounds if counted.round.out is None for name in counted.side)
    pips: Counter[str] = Counter()
    for counted in rounds:
        pips.update(counted.pips)
    return ReportTable(
        _("Rounds"),
        (_("Player"), _("Rounds"), _("Won"), _("Share won"), _("Went out"), _("Won blocked"), _("Pips left a round")),
        tuple(
            (name, count, won[name], won[name] / count, out[name], blocked[name], pips[name] / count)
            for name, count in sorted(played.items(), key=lambda item: (-won[item[0]] / item[1], alphabetical(item[0])))
        ),
        percent=(3,),
    )


def _fives(plays: list[Laid]) -> ReportTable:
    scored: Counter[str] = Counter()
    points: Counter[str] = Counter()
    for laid in plays:
        scored[laid.play.stolen_by or laid.play.player] += 1
        points[laid.play.stolen_by or laid.play.player] += laid.award
    stolen = Counter(laid.play.stolen_by for laid in plays)
    missed = Counter(laid.play.player for laid in plays if laid.play.stolen_by)
    return ReportTable(
        _("Fives"),
        (_("Player"), _("Times scored"), _("Points"), _("Muggins called"), _("Missed")),
        tuple(
            (name, scored[name], points[name], stolen[name], missed[name])
            for name in sorted(scored | missed, key=lambda name: (-points[name], alphabetical(name)))
        ),
    )


def _teams(played: Counter[Side], won: Counter[Side]) -> ReportTable:
    return ReportTable(
        _("Teams"),
        (_("Team"), _("Rounds"), _("Won"), _("Share won")),
        tuple(
            (listed(side), count, won[side], won[side] / count)
            for side, count in sorted(
                played.items(), key=lambda item: (-won[item[0]] / item[1], *map(alphabetical, item[0]))
            )
        ),
        percent=(3,),
    )


def _titles(rounds: list[RoundCount], plays: list[Laid]) -> tuple[Title, ...]:
    best: Counter[str] = Counter()
    heaviest: Counter[str] = Counter()
    for counted in rounds:
        best |= Counter({listed(sorted(counted.side, key=alphabetical)): counted.award})
        heaviest |= Counter(counted.pips)
    out = Counter(counted.round.out for counted in rounds if counted.round.out)
    thieves = Counter(laid.play.stolen_by for laid in plays if laid.play.stolen_by)
    titles = []
    if holder := sole_leader(out):
        titles.append(Title(_("Most often out"), holder, _("{count} × Domino!").format(count=out[holder])))
    if holder := sole_leader(best):
        detail = ngettext("{count} point", "{count} points", best[holder])
        titles.append(Title(_("Richest round"), holder, detail.format(count=best[holder])))
    if holder := sole_leader(heaviest):
        detail = ngettext("{count} pip", "{count} pips", heaviest[holder])
        titles.append(Title(_("Heaviest hand"), holder, detail.format(count=heaviest[holder])))
    if holder := sole_leader(thieves):
        titles.append(Title(_("Sharpest eye"), holder, _("{count} × Muggins!").format(count=thieves[holder])))
    return tuple(titles)
