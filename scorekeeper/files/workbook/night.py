"""The worksheets of a single night."""

from scorekeeper.files.report import night_heading
from scorekeeper.files.workbook.common import course_chart, statistics_worksheet
from scorekeeper.files.workbook.worksheet import Value, Worksheet
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.season.money import NightMoney, describe


def night_worksheets(score: Score, entries: Worksheet, money: NightMoney | None) -> list[Worksheet]:
    game, ranks = score.game, score.ranks
    names = score.best_first

    course = Worksheet(_("Course"))
    labels = [0, *(row.number or game.line(row).caption for row in score.rows if row.points)]
    totals = score.course()
    area = course.table((_("No."), *names), list(zip(labels, *(totals[name] for name in names), strict=True)))
    course.frozen_rows = area.header_row

    result = Worksheet(_("Standings"))
    result.heading(night_heading(score.night))
    result.note(game.rules_summary(score.night.rules))
    if not score.finished:
        result.note(_("The night is not finished yet."))
    rows: list[tuple[Value, ...]] = [(ranks[name], name, score.totals[name]) for name in names]
    result.frozen_rows = result.table((_("Place"), _("Player"), _("Points")), rows, {2: "points"}).header_row
    result.widths = {1: 10, 2: max(result.widths[2], 24), 3: 14}
    for sentence in game.still_open(score.state):
        result.note(sentence)
    if len(labels) > 1:
        course_chart(result, _("Course of the night"), area)

    statistics = statistics_worksheet([(game.title, game.statistics([score.rows]))])
    return [result, entries, statistics, *([_money(money, names)] if money else ()), course]


def _money(money: NightMoney, names: list[str]) -> Worksheet:
    worksheet = Worksheet(_("Money"))
    worksheet.heading(_("Money"))
    worksheet.note(describe(money.settings))
    worksheet.table((_("Player"), _("Amount")), [(name, money.balances[name] / 100) for name in names], {1: "money"})
    worksheet.gap()
    for sentence in money.sentences():
        worksheet.note(sentence)
    return worksheet
