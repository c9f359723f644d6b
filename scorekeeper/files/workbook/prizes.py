"""The worksheets of a tournament's teams and prizes."""

from collections.abc import Sequence

from scorekeeper.files.workbook.cells import Area, Formula, Value, place, plain, plus
from scorekeeper.files.workbook.worksheet import Format, Worksheet
from scorekeeper.i18n import _, pgettext
from scorekeeper.report.prizes import team_table
from scorekeeper.report.tournament import tournament_heading
from scorekeeper.tournament.prize_giving import award_heading
from scorekeeper.tournament.standings import Standings


def teams_worksheet(
    standings: Standings, rounds: Area, columns: tuple[int, int, int, int], listed: Sequence[Sequence[Value]]
) -> Worksheet:
    """`columns` are those of round, player, points and place points among the `rounds`, whose rows are `listed`."""
    table, worksheet = team_table(standings), Worksheet(pgettext("tournament", "Teams"), landscape=True)
    worksheet.heading(tournament_heading(standings.tournament))
    worksheet.note(f"{table.note} " + _("An edit changes their points here, but not who counts."))
    in_round, player, points, place_points = columns
    row_of = {(plain(row[in_round]), plain(row[player])): at for at, row in enumerate(listed)}
    here, count = worksheet.ahead(len(standings.teams)).here, len(standings.scores)
    by_places = standings.tournament.settings.ranking == "places"
    criteria = [*[(count + 3, False)] * by_places, (count + 2, standings.lowest_wins)]

    def added(column: int, number: int, names: Sequence[str]) -> list[str]:
        return [rounds.cell(row_of[number, name], column) for name in names]

    rows = []
    for at, team in enumerate(standings.teams):
        row: list[Value] = [Formula(place(here, at, here.count, criteria), team.rank), team.name]
        earned: list[str] = []
        for number, (names, result, tally) in enumerate(
            zip(team.counted, team.results, standings.tallies, strict=True), 1
        ):
            lacking = result - sum(tally.results[name] for name in names)
            row.append(Formula(plus("+".join(added(points, number, names)) or "0", lacking), result))
            earned += added(place_points, number, names)
        row.append(Formula(f"SUM({here.across(at, 2, count + 1)})", team.total))
        row += [Formula("+".join(earned) or "0", team.place_points)] * by_places
        rows.append([*row, ", ".join(team.members)])
    formats: dict[int, Format] = dict.fromkeys(range(2, len(table.header)), "points")
    worksheet.table([*table.header, _("Players")], rows, formats)
    return worksheet


def prizes_worksheet(standings: Standings) -> Worksheet:
    settings, worksheet = standings.tournament.settings, Worksheet(_("Prizes"), landscape=True)
    worksheet.heading(tournament_heading(standings.tournament))
    rows: list[list[Value]] = [
        [award_heading(settings, award), ", ".join(winners), award.what, award.donor, award.cents / 100 or None]
        for award, winners in zip(settings.awards, standings.awards, strict=True)
    ]
    worksheet.table([_("For"), _("Name"), _("Prize in kind"), _("Donor"), _("Amount")], rows, {4: "any money"})
    return worksheet
