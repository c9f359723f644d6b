"""A tournament's reports. Every screen, printout and page draws the one `ranking_table`."""

from collections.abc import Callable, Sequence

from msgspec import structs
from msgspec.structs import replace

from scorekeeper.games import GAMES
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, ngettext, pgettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.report.model import Block, Report, Section, Sentences, TableResult, TableResults
from scorekeeper.report.night import sheet_blocks
from scorekeeper.report.prizes import (
    awards_table,
    donors,
    place_gifts,
    place_prizes,
    special_prizes,
    startgeld_account,
    team_table,
)
from scorekeeper.tables import PENDING, Cell, Placing, ReportTable, leading_rows
from scorekeeper.text import DOT, listed, long_date, signed
from scorekeeper.tournament.announcements import how_ranked
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.prize_giving import achievement, left_over
from scorekeeper.tournament.report import (
    has_results,
    points_format,
    ranking_title,
    round_in_words,
    table_status,
)
from scorekeeper.tournament.sheets import sheet_sum
from scorekeeper.tournament.standings import Standings, TournamentStanding
from scorekeeper.tournament.table_play import play_of, shows_totals


def tournament_heading(tournament: Tournament) -> str:
    date = long_date(tournament.date) if tournament.date else ""
    return DOT.join(filter(None, [GAMES[tournament.game].title, tournament.name, date]))


def ranking_table(standings: Standings) -> ReportTable:
    """Place, name, team and club, each round, total, and place points and prize where they count.

    A missed round is in brackets, and a sheet that is still out is no 0.
    """
    tournament, lines = standings.tournament, standings.ranking
    total, place_points, prize = _("Total"), _("Place points"), _("Prize")
    rounds = {_round_name(at + 1): _results(standings, at) for at in range(len(standings.scores))}
    columns: dict[str, Sequence[Cell]] = {
        _("Place"): [line.rank for line in lines],
        _("Name"): [line.name for line in lines],
        **_groups(standings),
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
        parts=played,
    )


def _groups(standings: Standings) -> dict[str, Sequence[Cell]]:
    """A club that is the team's name again needs no column."""
    settings = standings.tournament.settings
    teams, clubs = (
        [own.get(line.name, "") for line in standings.ranking] for own in (settings.team_of, settings.clubs)
    )
    columns = {pgettext("tournament", "Team"): teams, _("Home club"): clubs if clubs != teams else []}
    return {head: cells for head, cells in columns.items() if any(cells)}


def _results(standings: Standings, at: int) -> list[Cell]:
    out = {number for number, table in enumerate(standings.scores[at], 1) if play_of(table) == "waiting"}
    return [
        PENDING if line.tables[at] in out and not line.results[at] else line.results[at] for line in standings.ranking
    ]


def disqualified(standings: Standings) -> Sentences:
    names = ", ".join(f"{line.name} ({achievement(standings.tournament, line)})" for line in standings.excluded)
    return Sentences((names,), label=_("Disqualified"))


def progress(standings: Standings) -> Sentences:
    """Nothing once it is finished."""
    if standings.finished or not standings.scores:
        return Sentences(())
    begun = round_in_words(standings.tournament, len(standings.scores))
    out = sum(not table.finished for tables in standings.scores for table in tables)
    waiting = plural("{count} table is still out", "{count} tables are still out", out) if out else ""
    return Sentences((DOT.join(filter(None, [begun, waiting])),), "warning")


def result_blocks(standings: Standings, *, brief: bool = False) -> tuple[Block, ...]:
    """The result as every report of the tournament has it. `brief` is for a chat."""
    if not standings.everyone:
        players = ", ".join(sorted(standings.tournament.players, key=alphabetical))
        return Sentences((_("No round has begun yet."),)), Sentences((players,), label=_("Players"))
    ranking, teams = structs.replace(ranking_table(standings), title=""), team_table(standings)
    if brief:
        ranking, teams = structs.replace(ranking.brief(), note=how_ranked(standings.tournament)), teams.brief()
    prizes = [place_gifts(standings), special_prizes(standings)] if standings.finished else []
    return progress(standings), ranking, disqualified(standings), teams, *prizes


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
    written = shows_totals(table) and (play_of(table) != "bye" or any(table.totals.values()))
    players = tuple(
        Placing(ranks[name], name, points(total)) if written else Placing(None, name, "")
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
        place_prizes(standings),
        special_prizes(standings),
        team_table(standings).brief(),
        Sentences((left_over(standings),), "note"),
        Sentences((donors(standings),), "note"),
        Section("", startgeld_account(standings), money=True),
    )
    return Report(_("Prize list"), tournament_heading(standings.tournament), blocks, caveat)


def prizes_on_offer(tournament: Tournament) -> Report:
    """To hang up, and to lay the prizes out by."""
    table = awards_table(tournament.settings, tournament.settings.awards)
    filled = [at for at in range(len(table.header)) if any(row[at] for row in table.rows)]
    return Report(_("Prizes to be won"), tournament_heading(tournament), (replace(table.only(filled), title=""),), "")


def tournament_page(standings: Standings, caveat: str = "", rules_name: str = "") -> Report:
    money = Section("", startgeld_account(standings), money=True)
    rules = Sentences((standings.game.words.rules_summary(standings.tournament.rules, rules_name),), label=_("Rules"))
    result = Section(ranking_title(standings), (*result_blocks(standings), money, rules))
    blocks: tuple[Block, ...] = (
        Sentences((story(standings),), "lead"),
        result,
        *round_sections(standings, sheets=True),
    )
    return Report(standings.head.title, _game_and_day(standings.tournament), blocks, caveat)


def results_follow(name: str) -> str:
    return _("The results of “{name}” will follow after the prize-giving.").format(name=name)


def secret_page(tournament: Tournament, caveat: str = "") -> Report:
    """Who takes part, while the standings are hidden."""
    players = Sentences((", ".join(sorted(tournament.players, key=alphabetical)),), label=_("Players"))
    blocks = Sentences((results_follow(tournament.name),), "lead"), players
    return Report(tournament.name, _game_and_day(tournament), blocks, caveat)


def tournament_message(standings: Standings, caveat: str = "") -> Report:
    """For the chat and the local paper."""
    result = Section(ranking_title(standings), result_blocks(standings, brief=True))
    blocks: tuple[Block, ...] = (Sentences((story(standings),)), result)
    return Report(standings.head.title, _game_and_day(standings.tournament), blocks, caveat, large=True)


def _game_and_day(tournament: Tournament) -> str:
    day = tournament.date
    return DOT.join([GAMES[tournament.game].title, *([long_date(day)] if day else [])])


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
    sentences = [text.format(players=len(standings.everyone), rounds=count, game=standings.game.title)]
    for rank in (1, 2, 3):
        if level := [line for line in standings.ranking if line.rank == rank]:
            words = _place_sentence(level, standings.finished)
            names, result = listed(line.name for line in level), achievement(tournament, level[0])
            sentences.append(words.format(names=names, place=rank, result=result.replace(DOT, ", ")))
    if standings.finished:
        if best := [team.name for team in standings.teams if team.rank == 1]:
            text = ngettext("The best team is {names}.", "The best teams are {names}.", len(best))
            sentences.append(text.format(names=listed(best)))
        sentences.append(donors(standings))
    return " ".join(filter(None, sentences))


def _place_sentence(level: Sequence[TournamentStanding], finished: bool) -> str:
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
