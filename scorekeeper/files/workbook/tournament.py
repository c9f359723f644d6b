"""The worksheets of a tournament. Points go from the entries to the tables, to the rounds, to the ranking."""

from collections import Counter

from scorekeeper.files.workbook.cells import Area, Formula, Link, Value, award, place, plus
from scorekeeper.files.workbook.common import statistics_worksheet
from scorekeeper.files.workbook.prizes import prizes_worksheet, teams_worksheet
from scorekeeper.files.workbook.worksheet import Format, Worksheet, column_sums, totals_row
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.report.tournament import disqualified, ranking_table, tournament_heading
from scorekeeper.tournament.announcements import how_ranked
from scorekeeper.tournament.awards import lot_order
from scorekeeper.tournament.report import money_in_words, ranking_title, table_status
from scorekeeper.tournament.standings import Standings, wrong_sum
from scorekeeper.tournament.table_play import is_bye, play_of, shows_totals

# Every listing begins with round and table. The columns of the rounds:
_ROUND, _TABLE, _SEAT, _PLAYER, _POINTS, _PLACE, _PLACE_POINTS, _WIN = range(8)
# The first seat's points, among the entries and among the tables.
_FIRST_SEAT = 4
_NEXT_TABLE = "OR($A2<>$A1,$B2<>$B1)"


def tournament_worksheets(standings: Standings, caveat: str = "", rules_name: str = "") -> list[Worksheet]:
    game, hand_by_hand, entries = standings.game, [], None
    if any(table.state.played for tables in standings.scores for table in tables):
        worksheet, entries = _entries(standings)
        hand_by_hand = [worksheet, statistics_worksheet([(game.title, game.words.statistics(standings.sittings))])]
    rounds = Worksheet(_("Rounds"))
    header, rows = rounds_table(standings)
    area = rounds.ahead(len(rows))
    totals = totals_row(area, column_sums(rows, (_POINTS, _PLACE_POINTS, _WIN)), listing=True)
    rounds.listing(header, rows, {_POINTS: "points"}, [totals], frozen_columns=1, group_begins=_NEXT_TABLE)
    settings = standings.tournament.settings
    teams = (
        [teams_worksheet(standings, area, (_ROUND, _PLAYER, _POINTS, _PLACE_POINTS), rows)] if standings.teams else []
    )
    prizes = [prizes_worksheet(standings)] if settings.awards else []
    return [
        _ranking(standings, area, caveat, rules_name),
        *teams,
        *prizes,
        rounds,
        _tables(standings, entries),
        *hand_by_hand,
    ]


def _ranking(standings: Standings, rounds: Area, caveat: str, rules_name: str) -> Worksheet:
    lowest = standings.lowest_wins
    tournament, count = standings.tournament, len(standings.scores)
    settings = tournament.settings
    worksheet = Worksheet(ranking_title(standings), landscape=count > 3)
    worksheet.heading(tournament_heading(tournament))
    worksheet.note(caveat)
    worksheet.note(standings.game.words.rules_summary(tournament.rules, rules_name))
    worksheet.note(how_ranked(tournament))
    header = [_("Place"), _("Player"), *(_("Round {number}").format(number=at + 1) for at in range(count))]
    total, place_points, wins, best = range(len(header), len(header) + 4)
    header += [_("Total"), _("Place points"), _("Table wins")]
    header += [_("Best round")] if "best_round" in settings.tie_breaks else []
    header += [_("Lot")] if settings.lot else []
    lot, paid = len(header) - 1, bool(standings.prize_money) or any(one.prize for one in standings.ranking)
    added = [*range(2, best), *([len(header)] if paid else [])]
    formats: dict[int, Format] = {**dict.fromkeys(range(2, len(header)), "points"), len(header): "any money"}
    header += [_("Prize")] if paid else []
    # What else the ranking has needs no formula.
    table = ranking_table(standings)
    with_formula = {0, 1, *table.parts, *table.ranked_by, *table.private}
    further = [at for at in range(len(table.header)) if at not in with_formula]
    header += [table.header[at] for at in further]
    breaks = {"best_round": (best, lowest), "last_round": (total - 1, lowest), "table_wins": (wins, False)}
    criteria = [(place_points, False)] if settings.ranking == "places" else []
    criteria += [(total, lowest), *(breaks[kind] for kind in settings.tie_breaks), *[(lot, True)] * bool(settings.lot)]
    drawn = lot_order(settings.lot, standings.best_first)

    here, rows = worksheet.ahead(len(standings.ranking)).here, []
    for at, one in enumerate(standings.ranking):
        # SUMIF would read * and > in a name as a pattern.
        his, results = f"EXACT({rounds.down(_PLAYER)},{here.cell(at, 1)})", here.across(at, 2, total - 1)
        row: list[Value] = [Formula(place(here, at, here.count, criteria), one.rank), one.name]
        for number, result in enumerate(one.results, 1):
            row.append(Formula(f"SUMPRODUCT({his}*({rounds.down(_ROUND)}={number}),{rounds.down(_POINTS)})", result))
        row.append(Formula(f"SUM({results})", one.total))
        row.append(Formula(f"SUMPRODUCT({his}*1,{rounds.down(_PLACE_POINTS)})", one.place_points))
        row.append(Formula(f"SUMPRODUCT({his}*1,{rounds.down(_WIN)})", one.table_wins))
        if "best_round" in settings.tie_breaks:
            row.append(Formula(f"{'MIN' if lowest else 'MAX'}({results})", (min if lowest else max)(one.results)))
        if settings.lot:
            row.append(drawn[at] + 1)
        if paid:
            awarded = f"+{one.prize - one.share}/100" if one.prize > one.share else ""
            row.append(Formula(_prize(standings, here, at) + awarded, one.prize / 100))
        rows.append([*row, *(table.rows[at][column] for column in further)])
    worksheet.table(header, rows, formats, [totals_row(here, column_sums(rows, added), label_at=1)])
    worksheet.frozen_rows, worksheet.frozen_columns = here.header_row, 2
    if standings.excluded:
        out = disqualified(standings)
        worksheet.note(f"{out.label}: {out.lines[0]}")
    worksheet.note(money_in_words(standings))
    return worksheet


def _prize(standings: Standings, ranking: Area, at: int) -> str:
    """Those who are level share the prizes of the places they take up."""
    percents = standings.tournament.settings.prizes or (0,)
    shares, places = ("{" + ",".join(map(str, some)) + "}" for some in (percents, range(1, len(percents) + 1)))
    own = ranking.cell(at, 0)
    level = f"COUNTIF({ranking.down(0)},{own})"
    percent = f"SUMPRODUCT({shares}*({places}>={own})*({places}<{own}+{level}))"
    return f"INT({standings.prize_money}*{percent}/(100*{level}))/100"


def rounds_table(standings: Standings) -> tuple[list[str], list[list[Value]]]:
    """A row for each player in each round. Who missed one has no table there, and what the round counts for him."""
    here, tables = Area("", 1, 0), Area(_("Tables"), 1, len(_each(standings)))
    points_by_place = standings.tournament.settings.place_points
    rows: list[list[Value]] = []
    for number, table, score in _each(standings):
        places = score.ranks if score.finished else {}
        for seat, (name, total) in enumerate(() if play_of(score) == "not_played" else score.totals.items()):
            at = len(rows)
            text = f"SUMIFS({tables.whole(_FIRST_SEAT + 2 * seat)},{_at_table(tables, here, at)})"
            points: Value = Formula(text, total) if shows_totals(score) else None
            if is_bye(score.night) and score.lowest_wins:
                points = _worst(standings, tables, number, total)
            row: list[Value] = [number, table, seat + 1, name, points]
            if rank := places.get(name):
                others = f"COUNTIFS({_at_table(here, here, at)},{here.whole(_POINTS)},"
                better, worse = (
                    f'{others}"{sign}"&{here.cell(at, _POINTS)})' for sign in ("<>" if score.lowest_wins else "><")
                )
                own = here.cell(at, _PLACE)
                earned = points_by_place[rank - 1] if rank <= len(points_by_place) else 0
                won = Formula(f"IF(AND({own}=1,{worse}>0),1,0)", int(rank == 1 and max(places.values()) > 1))
                bye = is_bye(score.night)
                row += [rank if bye else Formula(f"1+{better}", rank), Formula(award(own, points_by_place), earned)]
                row.append(1 if bye else won)
            rows.append(row + [None] * (_WIN + 1 - len(row)))
        if table == len(standings.scores[number - 1]):
            missing = [one for one in standings.everyone if one.tables[number - 1] is None]
            missed = _missed(standings, tables, number, missing[0].results[number - 1]) if missing else None
            rows += [[number, None, None, one.name, missed, None, None, None] for one in missing]
    header = [_("Round"), _("Table"), _("Seat"), _("Player"), _("Points"), _("Place at the table")]
    return [*header, _("Place points"), _("Table wins")], rows


def _missed(standings: Standings, tables: Area, number: int, result: int) -> Value:
    return result if standings.tournament.settings.missed == "zero" else _worst(standings, tables, number, result)


def _worst(standings: Standings, tables: Area, number: int, result: int) -> Value:
    """The round's worst result, byes aside."""
    played = [one for one in standings.scores[number - 1] if play_of(one) not in ("bye", "not_played")]
    if not played:
        return result
    points = tables.block(range(tables.count), _FIRST_SEAT, _FIRST_SEAT + 2 * _seats(standings) - 2)
    which = f'({tables.down(_ROUND)}={number})*({tables.down(_FIRST_SEAT + 1)}<>"")*ISNUMBER({points})'
    to_come = "" if all(map(shows_totals, played)) else ",0"
    return Formula(f"{{={'MAX' if played[0].lowest_wins else 'MIN'}(IF({which},{points}){to_come})}}", result)


def _at_table(listing: Area, here: Area, at: int) -> str:
    """The conditions for those rows of `listing` that have the round and table of row `at`."""
    return ",".join(f"{listing.whole(column)},{here.cell(at, column)}" for column in (_ROUND, _TABLE))


def _tables(standings: Standings, entries: Area | None) -> Worksheet:
    worksheet, seats, start = Worksheet(_("Tables"), landscape=True), _seats(standings), 0
    here, rows = worksheet.ahead(len(_each(standings))).here, []
    for at, (number, table, score) in enumerate(_each(standings)):
        row: list[Value] = [number, table, table_status(score, wrong_sum(score))]
        made = Counter[str]()
        for entry in score.rows:
            made.update(entry.points)
        for seat, (name, total) in enumerate(score.totals.items()):
            # What a bye counts where the lowest total wins is worked out among the rounds.
            points: Value = total if shows_totals(score) and not (is_bye(score.night) and score.lowest_wins) else None
            if entries and score.rows and points is not None:
                text = f"SUMIFS({entries.whole(_FIRST_SEAT + seat)},{_at_table(entries, here, at)})"
                points = Formula(plus(text, total - made[name]), total)
            row += [name, points]
        row += [None] * 2 * (seats - len(score.totals))
        if entries:
            sheet = entries.block(range(start, start := start + len(score.rows)), 0, _FIRST_SEAT + seats - 1)
            row.append(Link(sheet, _("To the sheet")) if score.rows else None)
        rows.append(row)
    header = [_("Round"), _("Table"), _("State")]
    for seat in range(1, seats + 1):
        header += [_("Seat {number}").format(number=seat), _("Points")]
    formats: dict[int, Format] = dict.fromkeys(range(_FIRST_SEAT, len(header), 2), "points")
    worksheet.listing([*header, *([_("Sheet")] if entries else [])], rows, formats)
    return worksheet


def _entries(standings: Standings) -> tuple[Worksheet, Area]:
    """The points go by seat, as on the tab of tables: a column for each player would be nearly all empty."""
    seats = _seats(standings)
    rows: list[tuple[Value, ...]] = []
    for at, table, score in _each(standings):
        game, blank = score.game, [None] * (seats - len(score.totals))
        for row in score.rows:
            words = (
                row.entry.note or None,
                " ".join(game.words.warning_texts(row)) or None,
                game.words.explanation(row),
            )
            rows.append(
                (
                    at,
                    table,
                    row.number,
                    game.words.line(row).caption,
                    *map(row.points.get, score.totals),
                    *blank,
                    *words,
                )
            )
    header = [_("Round"), _("Table"), _("No."), _("Entry")]
    header += [_("Seat {number}").format(number=seat + 1) for seat in range(seats)]
    header += [_("Note"), _("Warnings"), _("Explanation")]
    worksheet = Worksheet(_("Entries"), landscape=True)
    area, columns = worksheet.ahead(len(rows)), range(_FIRST_SEAT, _FIRST_SEAT + seats)
    totals = totals_row(area, column_sums(rows, columns), listing=True)
    worksheet.listing(header, rows, dict.fromkeys(columns, "points"), [totals], group_begins=_NEXT_TABLE)
    return worksheet, area


def _seats(standings: Standings) -> int:
    return max((len(score.totals) for _at, _table, score in _each(standings)), default=0)


def _each(standings: Standings) -> list[tuple[int, int, Score]]:
    return [(at, table, one) for at, row in enumerate(standings.scores, 1) for table, one in enumerate(row, 1)]
