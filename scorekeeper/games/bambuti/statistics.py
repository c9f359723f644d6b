"""Figures over many games of Bambuti."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from scorekeeper.games.bambuti.describing import scorings
from scorekeeper.games.bambuti.entries import Play
from scorekeeper.games.bambuti.plays import BambutiRow
from scorekeeper.games.entries import Manual
from scorekeeper.games.wording import Statistics, Title, sole_leader
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.tables import ReportTable


def statistics(nights: Iterable[Sequence[BambutiRow]]) -> Statistics:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for rows in nights:
        for row in rows:
            _count_row(counts, row)
        if rows:
            _count_result(counts, rows[-1].after.totals, rows[-1].after.finished)
    if not counts:
        return Statistics()
    order = sorted(counts, key=lambda name: (-counts[name]["won"], alphabetical(name)))
    players = {name: counts[name] for name in order}
    return Statistics((_results(players), _scorings(players)), _titles(players))


def _count_row(counts: defaultdict[str, Counter[str]], row: BambutiRow) -> None:
    # On the pad, each line is one scoring.
    times = 1 if isinstance(row.entry, Manual) else len(scorings(row))
    for name, points in row.points.items():
        counts[name].update(scorings=times, points=points)
        counts[name]["best"] = max(counts[name]["best"], points // times)
    if isinstance(row.entry, Play):
        player = counts[row.entry.player]
        player.update(scorings(row))
        player["covered"] += row.entry.owner != row.entry.player


def _count_result(counts: defaultdict[str, Counter[str]], totals: dict[str, int], finished: bool) -> None:
    for name, total in totals.items():
        lead = total - max((points for other, points in totals.items() if other != name), default=total)
        counts[name].update(games=int(finished), won=int(finished and lead > 0), drawn=int(finished and lead == 0))
        if finished:
            counts[name]["lead"] = max(counts[name]["lead"], lead)


def _results(players: dict[str, Counter[str]]) -> ReportTable:
    header = (_("Player"), _("Games finished"), _("Games won"), _("Draws"), _("Share won"), _("Clearest win"))
    rows = tuple(
        (name, n["games"], n["won"], n["drawn"], n["won"] / n["games"] if n["games"] else None, n["lead"] or None)
        for name, n in players.items()
    )
    return ReportTable(_("Duels"), header, rows, percent=(4,))


def _scorings(players: dict[str, Counter[str]]) -> ReportTable:
    header = (
        _("Player"),
        _("Scorings"),
        _("Points a scoring"),
        _("Best scoring"),
        _("Symmetries"),
        _("Wertungskarten"),
        _("On the opponent's row"),
    )
    rows = tuple(
        (name, n["scorings"], _average(n), n["best"], n["symmetry"], n["card"], n["covered"])
        for name, n in players.items()
    )
    return ReportTable(_("Scorings"), header, rows, note=_("The last three columns count games followed mask by mask."))


def _average(count: Counter[str]) -> float | None:
    return count["points"] / count["scorings"] if count["scorings"] else None


def _titles(players: dict[str, Counter[str]]) -> tuple[Title, ...]:
    titles = []
    for key in ("symmetry", "best", "lead"):
        holder = sole_leader({name: count[key] for name, count in players.items()})
        if holder is None:
            continue
        most = players[holder][key]
        name, detail = {
            "symmetry": (_("Eye for symmetry"), plural("{count} symmetry", "{count} symmetries", most)),
            "best": (_("Best scoring"), plural("{count} point at once", "{count} points at once", most)),
            "lead": (_("Clearest win"), plural("{count} point ahead", "{count} points ahead", most)),
        }[key]
        titles.append(Title(name, holder, detail))
    return tuple(titles)
