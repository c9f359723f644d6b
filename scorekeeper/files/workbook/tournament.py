"""The worksheets of a tournament."""

from scorekeeper.files.tournament_report import tournament_heading
from scorekeeper.files.workbook.common import statistics_worksheet
from scorekeeper.files.workbook.worksheet import Format, Value, Worksheet
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.tournament.as_night import TournamentScore, played_rows
from scorekeeper.tournament.hall import how_ranked
from scorekeeper.tournament.report import has_begun, money_in_words, ranking_title, table_status
from scorekeeper.tournament.standings import Standings, wrong_sum


def tournament_worksheets(score: TournamentScore, rounds: Worksheet) -> list[Worksheet]:
    worksheets = [_ranking(score), rounds, _tables(score.standings)]
    if any(table.state.played for table in score.tables):
        statistics = statistics_worksheet([(score.game.title, score.game.statistics(played_rows(score)))])
        worksheets += [_entries(score.standings), statistics]
    return worksheets


def _ranking(score: TournamentScore) -> Worksheet:
    standings = score.standings
    tournament, count = standings.tournament, len(standings.scores)
    worksheet = Worksheet(ranking_title(standings), landscape=count > 3)
    worksheet.heading(tournament_heading(tournament))
    worksheet.note(score.game.rules_summary(tournament.rules))
    worksheet.note(how_ranked(tournament))
    header = [_("Place"), _("Player"), *(_("Round {number}").format(number=at + 1) for at in range(count))]
    header += [_("Total"), _("Place points"), _("Table wins"), *([_("Prize")] if standings.prize_money else [])]
    rows: list[tuple[Value, ...]] = [
        (one.rank, one.name, *one.results, one.total, one.place_points, one.table_wins, one.prize / 100 or None)
        for one in standings.ranking
    ]
    formats: dict[int, Format] = dict.fromkeys(range(2, 3 + count), "points")
    area = worksheet.table(header, [row[: len(header)] for row in rows], formats | {count + 5: "money"})
    worksheet.frozen_rows, worksheet.frozen_columns = area.header_row, 2
    worksheet.note(money_in_words(standings))
    return worksheet


def rounds_worksheet(standings: Standings) -> Worksheet:
    """A row for each player in each round. Who missed one has no table there, and what the round counts for him."""
    rows: list[tuple[Value, ...]] = []
    for at, table, score in _each(standings):
        places = score.ranks if score.finished else {}
        rows += [
            (at, table, seat, name, total if has_begun(score) or total else None, places.get(name))
            for seat, (name, total) in enumerate(score.totals.items(), 1)
        ]
        if table == len(standings.scores[at - 1]):
            missing = [one for one in standings.ranking if one.tables[at - 1] is None]
            rows += [(at, None, None, one.name, one.results[at - 1], None) for one in missing]
    worksheet = Worksheet(_("Rounds"))
    header = (_("Round"), _("Table"), _("Seat"), _("Player"), _("Points"), _("Place at the table"))
    worksheet.listing(header, rows, {4: "points"})
    return worksheet


def _tables(standings: Standings) -> Worksheet:
    seats = max((len(score.totals) for _at, _table, score in _each(standings)), default=0)
    rows = []
    for at, table, score in _each(standings):
        row: list[Value] = [at, table, table_status(score, wrong_sum(score))]
        for name, total in score.totals.items():
            row += [name, total if has_begun(score) or total else None]
        rows.append(row + [None] * 2 * (seats - len(score.totals)))
    header = [_("Round"), _("Table"), _("State")]
    for seat in range(1, seats + 1):
        header += [_("Seat {number}").format(number=seat), _("Points")]
    worksheet = Worksheet(_("Tables"), landscape=True)
    worksheet.listing(header, rows, dict.fromkeys(range(4, len(header), 2), "points"), frozen_columns=2)
    return worksheet


def _entries(standings: Standings) -> Worksheet:
    """The points go by seat, as on the tab of tables: a column for each player would be nearly all empty."""
    seats = max(len(score.totals) for _at, _table, score in _each(standings))
    rows: list[tuple[Value, ...]] = []
    for at, table, score in _each(standings):
        game, blank = score.game, [None] * (seats - len(score.totals))
        for row in score.rows:
            words = (row.entry.note or None, " ".join(game.warning_texts(row)) or None, game.explanation(row))
            rows.append(
                (at, table, row.number, game.line(row).caption, *map(row.points.get, score.totals), *blank, *words)
            )
    header = [_("Round"), _("Table"), _("No."), _("Entry")]
    header += [_("Seat {number}").format(number=seat + 1) for seat in range(seats)]
    worksheet = Worksheet(_("Entries"), landscape=True)
    formats: dict[int, Format] = dict.fromkeys(range(4, 4 + seats), "points")
    worksheet.listing([*header, _("Note"), _("Warnings"), _("Explanation")], rows, formats, frozen_columns=2)
    return worksheet


def _each(standings: Standings) -> list[tuple[int, int, Score]]:
    return [(at, table, one) for at, row in enumerate(standings.scores, 1) for table, one in enumerate(row, 1)]
