"""The statistics that every game has: wins and places."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from scorekeeper.games.wording import Statistics, Title, sole_leader
from scorekeeper.i18n import _, plural
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.standing import Standing
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, decimal, number


def wins_and_places(nights: Sequence[SeasonNight], standings: Sequence[Standing], lowest_wins: bool) -> Statistics:
    sign = -1 if lowest_wins else 1
    taken: dict[str, list[int]] = defaultdict(list)
    points: dict[str, list[tuple[int, str]]] = defaultdict(list)
    final: Counter[tuple[str, int]] = Counter()
    running: Counter[str] = Counter()
    streaks: Counter[str] = Counter()
    nights = [night for night in nights if night.has_points]
    for night in nights:
        winners, label, counted = night.winners, night.label, night.counted
        for name, place in night.ranks.items():
            taken[name].append(place)
            points[name].append((sign * counted[name], label))
            if night.finished:
                final[name, place] += 1
                running[name] = running[name] + 1 if name in winners else 0
            streaks[name] = max(streaks[name], running[name])

    standings = [one for one in standings if one.name in taken]
    best = {name: max(results) for name, results in points.items()}
    mean_place = {name: sum(found) / len(found) for name, found in taken.items()}
    rows: list[tuple[Cell, ...]] = [
        (
            one.name,
            one.nights,
            one.played or None,
            one.wins,
            final[one.name, 2],
            final[one.name, 3],
            round(mean_place[one.name], 2),
            sign * best[one.name][0],
            sign * min(points[one.name])[0],
        )
        for one in standings
    ]
    header = (
        *(_("Player"), _("Nights"), _("Played"), _("Wins"), _("2nd"), _("3rd")),
        *(_("Mean place"), _("Best night"), _("Worst night")),
    )
    note = _("“Played” counts hands or rounds, without those sat out.")

    titles = []
    wins = {one.name: one.wins for one in standings}
    if holder := sole_leader(wins):
        titles.append(Title(_("Most nights won"), holder, plural("{count} win", "{count} wins", wins[holder])))
    if holder := sole_leader({name: result[0] for name, result in best.items()}, -math.inf):
        titles.append(Title(_("Best night"), holder, f"{number(sign * best[holder][0])}{DOT}{best[holder][1]}"))
    if holder := sole_leader(streaks, above=1):
        titles.append(Title(_("Nights won in a row"), holder, _("{count} nights").format(count=streaks[holder])))
    attended = {one.name: one.nights for one in standings}
    if holder := sole_leader(attended):
        share = decimal(100 * attended[holder] / len(nights), 0)
        titles.append(Title(_("Most faithful"), holder, _("at {share} % of the nights").format(share=share)))
    return Statistics((ReportTable(_("Wins and places"), header, tuple(rows), note=note),), tuple(titles))
