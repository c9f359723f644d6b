"""A tournament's reports. Every screen, printout and page draws the one `ranking_table`."""

from collections.abc import Callable, Sequence

from msgspec import structs

from scorekeeper.games import GAMES
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.report.model import Block, Report, Section, Sentences, TableResult, TableResults
from scorekeeper.report.night import sheet_blocks
from scorekeeper.tables import PENDING, Cell, Placing, ReportTable, leading_rows
from scorekeeper.text import DOT, euros, listed, long_date, signed
from scorekeeper.tournament.announcements import achievement, honoured, how_ranked
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.report import has_begun, has_results, points_format, ranking_title, table_status
from scorekeeper.tournament.sheets import sheet_sum
from scorekeeper.tournament.standings import Standing, Standings


def tournament_heading(tournament: Tournament) -> str:
    date = long_date(tournament.date) if tournament.date else ""
    return DOT.join(filter(None, [GAMES[tournament.game].title, tournament.title or _("Tournament"), date]))


def ranking_table(standings: Standings) -> ReportTable:
    """Place, name, each round, total, and place points and prize where they count.

    A missed round is in brackets, and a sheet that is still out is no 0.
    """
    tournament, lines = standings.tournament, standings.ranking
    total, place_points, prize = _("Total"), _("Place points"), _("Prize")
    rounds = {_round_name(at + 1): _results(standings, at) for at in range(len(standings.scores))}
    columns: dict[str, Sequence[Cell]] = {
        _("Place"): [line.rank for line in lines],
        _("Name"): [line.name for line in lines],
        **rounds,
        total: [line.total for line in lines],
    }
    if tournament.settings.ranking == "places":
        columns[place_points] = [line.place_points for line in lines]
    if any(line.prize for line in lines):
        columns[prize] = [line.prize / 100 or None for line in lines]

    def at(*heads: str) -> tuple[int, ...]:
        return tuple(list(columns).index(head) for head in heads if head in columns)

    played = at(*rounds)
    missed = [(row, played[n]) for row, line in enumerate(lines) for n, table in enumerate(line.tables) if not table]
    brackets = _("A result in brackets stands for a missed round.") if missed else ""
    return ReportTable(
        ranking_title(standings),
        tuple(columns),
        tuple(zip(*columns.values(), strict=True)),
        note=f"{how_ranked(tournament)} {brackets}".strip(),
        struck=frozenset(missed),
        signed=at(*rounds, total) if points_format(tournament) is signed else (),
        private=at(prize),
        strong=leading_rows([line.rank for line in lines]),
        ranked_by=at(place_points, total),
    )


def _results(standings: Standings, at: int) -> list[Cell]:
    out = {number for number, table in enumerate(standings.scores[at], 1) if not has_begun(table)}
    return [
        PENDING if line.tables[at] in out and not line.results[at] else line.results[at] for line in standings.ranking
    ]


def prize_table(standings: Standings) -> ReportTable:
    rows = tuple(
        (line.rank, line.name, achievement(standings.tournament, line), line.prize / 100 or None)
        for place in honoured(standings)
        for line in place
    )
    return ReportTable("", (_("Place"), _("Name"), _("Result"), _("Prize")), rows, private=(3,))


def startgeld_account(standings: Standings) -> tuple[Sentences, ...]:
    """Nothing without a Startgeld."""
    if not (money := standings.prize_money):
        return ()
    paid_in = f"{len(standings.ranking)} × {euros(standings.tournament.settings.fee)} = {euros(money)}"
    return (
        Sentences((paid_in,), label=_("Startgeld")),
        Sentences((euros(money - standings.left_for_kasse),), label=_("Prizes")),
        Sentences((euros(standings.left_for_kasse),), label=_("Kasse")),
    )


def progress(standings: Standings) -> Sentences:
    """Nothing once it is finished."""
    if standings.finished or not standings.scores:
        return Sentences(())
    begun = _("Round {number} of {count}").format(
        number=len(standings.scores), count=standings.tournament.settings.rounds
    )
    out = sum(not table.finished for tables in standings.scores for table in tables)
    waiting = plural("{count} table is still out", "{count} tables are still out", out) if out else ""
    return Sentences((DOT.join(filter(None, [begun, waiting])),), "warning")


def result_blocks(standings: Standings, *, brief: bool = False) -> tuple[Block, ...]:
    """The result as every report of the tournament has it. `brief` is for a chat."""
    if not standings.ranking:
        players = ", ".join(sorted(standings.tournament.players, key=alphabetical))
        return Sentences((_("No round has begun yet."),)), Sentences((players,), label=_("Players"))
    ranking = structs.replace(ranking_table(standings), title="")
    if brief:
        ranking = structs.replace(ranking.brief(), note=how_ranked(standings.tournament))
    return progress(standings), ranking


def round_sections(standings: Standings, *, sheets: bool = False) -> tuple[Section, ...]:
    """Every table's result, and with `sheets` its hands where they were entered one by one."""
    points, sections = points_format(standings.tournament), []
    for number, tables in enumerate(standings.scores, 1):
        titled = [(_("Table {number}").format(number=at), table) for at, table in enumerate(tables, 1)]
        hands = [
            Section(title, sheet_blocks(table, arithmetic=True), ", ".join(table.totals), folded=True)
            for title, table in titled
            if sheets and table.state.played
        ]
        outcomes = TableResults(tuple(_outcome(title, table, points) for title, table in titled))
        sections.append(Section(_round_name(number), (outcomes, *hands)))
    return tuple(sections)


def _outcome(title: str, table: Score, points: Callable[[int], str]) -> TableResult:
    ranks, off = table.ranks, sheet_sum(table)
    players = tuple(
        Placing(ranks[name], name, points(total)) if table.rows else Placing(None, name, "")
        for name, total in table.totals.items()
    )
    return TableResult(players, title, ("(!) " if off else "") + table_status(table, off))


def _round_name(number: int) -> str:
    return _("Round {number}").format(number=number)


def ranking_report(standings: Standings, caveat: str = "", *, tables: bool = False) -> Report:
    """To hang up. `tables` adds every table's result."""
    money = Section("", startgeld_account(standings), money=True)
    blocks: tuple[Block, ...] = (*result_blocks(standings), money, *(round_sections(standings) if tables else ()))
    return Report(ranking_title(standings), tournament_heading(standings.tournament), blocks, caveat, large=True)


def prize_report(standings: Standings, caveat: str = "") -> Report:
    blocks: tuple[Block, ...] = (
        progress(standings),
        prize_table(standings),
        Section("", startgeld_account(standings), money=True),
    )
    return Report(_("Prize list"), tournament_heading(standings.tournament), blocks, caveat)


def tournament_page(standings: Standings, caveat: str = "") -> Report:
    money = Section("", startgeld_account(standings), money=True)
    rules = Sentences((standings.game.words.rules_summary(standings.tournament.rules),), label=_("Rules"))
    result = Section(ranking_title(standings), (*result_blocks(standings), money, rules))
    blocks: tuple[Block, ...] = (
        Sentences((story(standings),), "lead"),
        result,
        *round_sections(standings, sheets=True),
    )
    return Report(standings.head.title, _game_and_day(standings), blocks, caveat)


def tournament_message(standings: Standings, caveat: str = "") -> Report:
    """For the chat and the local paper."""
    result = Section(ranking_title(standings), result_blocks(standings, brief=True))
    blocks: tuple[Block, ...] = (Sentences((story(standings),)), result)
    return Report(standings.head.title, _game_and_day(standings), blocks, caveat, large=True)


def _game_and_day(standings: Standings) -> str:
    day = standings.tournament.date
    return DOT.join([standings.game.title, *([long_date(day)] if day else [])])


def story(standings: Standings) -> str:
    """Who came and who won, in whole sentences. Empty before the first result."""
    if not has_results(*standings.scores):
        return ""
    tournament = standings.tournament
    count = plural("{count} round", "{count} rounds", tournament.settings.rounds)
    text = (
        _("{players} players met for {rounds} of {game}.")
        if standings.finished
        else _("{players} players are meeting for {rounds} of {game}.")
    )
    sentences = [text.format(players=len(standings.ranking), rounds=count, game=standings.game.title)]
    for rank in (1, 2, 3):
        if level := [line for line in standings.ranking if line.rank == rank]:
            words = _place_sentence(level, standings.finished)
            names, result = listed(line.name for line in level), achievement(tournament, level[0])
            sentences.append(words.format(names=names, place=rank, result=result.replace(DOT, ", ")))
    return " ".join(sentences)


def _place_sentence(level: Sequence[Standing], finished: bool) -> str:
    count = len(level)
    if level[0].rank > 1 and finished:
        return ngettext(
            "Place {place} went to {names} ({result}).", "Place {place} was shared by {names} ({result}).", count
        )
    if level[0].rank > 1:
        return ngettext("{names} is in place {place} ({result}).", "{names} share place {place} ({result}).", count)
    if finished:
        return ngettext("The winner is {names} ({result}).", "The winners are {names} ({result}).", count)
    return ngettext("{names} is in the lead ({result}).", "{names} are in the lead ({result}).", count)
