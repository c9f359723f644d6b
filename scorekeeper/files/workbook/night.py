"""The worksheets of a single night."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.files.report import night_heading
from scorekeeper.files.workbook.cells import Area, Formula, Plain, Value, place, plus
from scorekeeper.files.workbook.common import course_chart, statistics_worksheet
from scorekeeper.files.workbook.entries import Entries, Placed
from scorekeeper.files.workbook.money import amounts
from scorekeeper.files.workbook.worksheet import Worksheet, WorksheetChart, column_sums, totals_row
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.season.line import LedgerLine
from scorekeeper.season.money import NightMoney, describe
from scorekeeper.season.statement import balance_groups

_POINTS = 2


class Costs(Struct, frozen=True):
    """What the points cost, the night's `lines` of the ledger, and who has yet to pay what."""

    money: NightMoney | None
    lines: Sequence[LedgerLine] = ()
    sentences: Sequence[str] = ()


def night_worksheets(
    score: Score, entries: Entries, costs: Costs | None, caveat: str, rules_name: str
) -> list[Worksheet]:
    game, places = score.game, score.places
    [entry_tab], [placed] = entries.worksheets()

    result = Worksheet(_("Standings"))
    result.heading(night_heading(score.night))
    result.note(caveat)
    result.note(game.words.rules_summary(score.night.rules, rules_name))
    if not score.finished:
        result.note(_("The night is not finished yet."))
    area = result.ahead(len(score.totals))
    rows: list[list[Value]] = []
    for at, name in enumerate(score.best_first):
        made = f"SUM({placed.area.down(placed.columns[name], placed.area.count + 1)})"
        total = Formula(plus(made, score.totals[name] - placed.made[name]), score.totals[name])
        text = place(area.here, at, len(places), [(_POINTS, score.lowest_wins)])
        rows.append([Formula(text, places[name]) if name in places else None, name, total])
    totals = totals_row(area, column_sums(rows, [_POINTS]), label_at=1)
    result.table((_("Place"), _("Player"), _("Points")), rows, {_POINTS: "points"}, [totals])
    result.frozen_rows = area.header_row
    result.widths = {1: 10, 2: max(result.widths[2], 24), 3: 14}
    # Totals alone do not say which duties were met.
    if score.state.played or not any(row.points for row in score.rows):
        for sentence in game.words.still_open(score.state):
            result.note(sentence)
    course, chart = _course(score, placed)
    if chart.area.count > 1:
        result.chart(chart)

    statistics = statistics_worksheet([(game.title, game.words.statistics([score.rows]))])
    money = _money(score, area, costs) if costs else None
    return [result, entry_tab, statistics, *([money] if money else ()), course]


def _course(score: Score, placed: Placed) -> tuple[Worksheet, WorksheetChart]:
    totals, names, made = score.course(), score.best_first, Counter[str]()
    labels: list[Plain] = [0]
    rows: list[list[Value]] = [[0, *(totals[name][0] for name in names)]]
    for count, row in enumerate(score.rows, 1):
        if not row.points:
            continue
        made.update(row.points)
        labels.append(row.number or score.game.words.line(row).caption)
        sums = {
            name: Formula(plus(f"SUM({placed.area.down(placed.columns[name], count)})", total - made[name]), total)
            for name, total in row.after.totals.items()
        }
        rows.append([labels[-1], *map(sums.get, names)])
    worksheet = Worksheet(_("Course"))
    area = worksheet.table((_("No."), *names), rows, dict.fromkeys(range(1, len(names) + 1), "points"))
    worksheet.frozen_rows = area.header_row
    return worksheet, course_chart(_("Course of the night"), area, labels, {name: totals[name] for name in names}, 1)


def _money(score: Score, standings: Area, costs: Costs) -> Worksheet | None:
    names, columns = score.best_first, dict[str, dict[str, Value]]()
    if money := costs.money:
        points = {name: standings.cell(at, _POINTS) for at, name in enumerate(names)}
        everyone = standings.down(_POINTS)
        columns[_("For the points")] = amounts(money, score.totals, score.lowest_wins, points.__getitem__, everyone)
    for label, kinds in balance_groups().items():
        cents = Counter[str]()
        for line in costs.lines:
            # What is paid may be paid for several nights at once, so the sentences tell what is open.
            if line.kind in kinds and line.kind != "night" and "payment" not in kinds:
                cents.update(line.kasse)
        if cents:
            columns[label] = {name: own / 100 for name, own in cents.items()}
            names += [name for name in cents if name not in names]
    if not columns:
        return None
    worksheet = Worksheet(_("Money"))
    worksheet.heading(_("Money"))
    if money:
        worksheet.note(describe(money.settings))
    area = worksheet.ahead(len(names))
    rows: list[list[Value]] = [[name, *(cells.get(name) for cells in columns.values())] for name in names]
    header = [_("Player"), *columns]
    if len(columns) > 1:
        header.append(_("Total"))
        for at, row in enumerate(rows):
            whole = round(sum(column_sums([row], range(1, len(row))).values()), 2)
            row.append(Formula(f"SUM({area.here.across(at, 1, len(columns))})", whole))
    euros = range(1, len(header))
    worksheet.table(header, rows, dict.fromkeys(euros, "money"), [totals_row(area, column_sums(rows, euros))])
    worksheet.gap()
    for sentence in costs.sentences:
        worksheet.note(sentence)
    return worksheet
