"""A tournament's results on paper, and the list of all its printouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from scorekeeper.errors import Refused
from scorekeeper.files.tournament_report import tournament_heading
from scorekeeper.games import GAMES
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, plural
from scorekeeper.names import alphabetical
from scorekeeper.text import DOT, euros, long_date
from scorekeeper.tournament.hall import achievement, honoured, how_ranked, place_name
from scorekeeper.tournament.model import Seating
from scorekeeper.tournament.report import points_format, ranking_grid, ranking_title, table_status
from scorekeeper.tournament.sheets import sheet_sum
from scorekeeper.tournament.standings import Standing, Standings
from ui.desktop.paper.certificate import Certificate, Certificates
from ui.desktop.paper.ink import BOLD, LABEL, QUIET, SMALL, Align, Style
from ui.desktop.paper.layout import WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import Box, abreast, column_width, heading, labelled, paragraph, row, text_table, under
from ui.desktop.paper.seating import PlayerCards, SeatingByName, SeatingByTable, round_name, table_block
from ui.desktop.paper.table_sheets import Codes, TableSheets


class TournamentRanking(Printout):
    """`detailed` adds every table's result."""

    def __init__(self, standings: Standings, *, detailed: bool = False) -> None:
        self.standings = standings
        self.detailed = detailed
        self.title = ranking_title(standings)
        self.subtitle = tournament_heading(standings.tournament)

    def body(self) -> list[Strip]:
        standings, tournament = self.standings, self.standings.tournament
        if not standings.ranking:
            players = ", ".join(sorted(tournament.players, key=alphabetical))
            return [gap(), *paragraph(_("No round has begun yet."), QUIET), *labelled(_("Players"), [players])]
        grid, count = ranking_grid(standings), len(standings.ranking)
        aligns: list[Align] = ["left" if at == 1 else "right" for at in range(len(grid.headers))]
        leaders = sum(line.rank == 1 for line in standings.ranking)
        size = 46 if count <= 24 else 38 if count <= 32 else 32
        notes = [how_ranked(tournament)]
        if any(None in line.tables for line in standings.ranking):
            notes.append(_("A result in brackets stands for a missed round."))
        return [
            *paragraph(_provisional(standings), BOLD),
            gap(10),
            *text_table(grid.headers, grid.rows, aligns, size, range(leaders if leaders < count else 0)),
            gap(14),
            *paragraph(" ".join(notes), SMALL),
            *(self._rounds() if self.detailed else []),
        ]

    def _rounds(self) -> list[Strip]:
        points, strips = points_format(self.standings.tournament), []
        for number, tables in enumerate(self.standings.scores, 1):
            blocks = [
                table_block(
                    _("Table {number}").format(number=at),
                    _status(table),
                    [
                        (f"{table.ranks[name]}.", name, points(total)) if table.rows else ("", name, "")
                        for name, total in table.totals.items()
                    ],
                    column_width(3, 50),
                    30,
                )
                for at, table in enumerate(tables, 1)
            ]
            strips += [*heading(round_name(number)), *abreast(blocks, 3, 50)]
        return strips


def _status(table: Score) -> str:
    off = sheet_sum(table)
    return ("(!) " if off else "") + table_status(table, off)


def _provisional(standings: Standings) -> str:
    if standings.finished:
        return ""
    begun = _("Round {number} of {count}").format(
        number=len(standings.scores), count=standings.tournament.settings.rounds
    )
    out = sum(not table.finished for tables in standings.scores for table in tables)
    return begun + (DOT + plural("{count} table is still out", "{count} tables are still out", out) if out else "")


class PrizeList(Printout):
    """With room to sign for each prize."""

    def __init__(self, standings: Standings) -> None:
        self.standings = standings
        self.title = _("Prize list")
        self.subtitle = tournament_heading(standings.tournament)

    def body(self) -> list[Strip]:
        standings, tournament = self.standings, self.standings.tournament
        widths = [120, 520, 490, 280, WIDTH - 1410]
        heads = [Box(_("Place"), LABEL), Box(_("Name"), LABEL, "left"), Box(_("Result"), LABEL, "left")]
        header = row([*heads, Box(_("Prize"), LABEL), Box(_("Received"), LABEL, "left")], widths, heavy=True)
        rows = [
            row(
                [
                    Box(str(line.rank), Style(44, bold=True)),
                    Box(line.name, Style(44, bold=True).shrunk(line.name, widths[1] - 30, 32), "left"),
                    Box(achievement(tournament, line), Style(30), "left"),
                    Box(euros(line.prize) if line.prize else "", Style(40, bold=True)),
                    Box(),
                ],
                widths,
                height=130,
                ruled=True,
            )
            for place in honoured(standings)
            for line in place
        ]
        strips = [*paragraph(_provisional(standings), BOLD), gap(10), *under(header, rows)]
        if money := standings.prize_money:
            paid_in = f"{len(standings.ranking)} × {euros(tournament.settings.fee)} = {euros(money)}"
            strips += labelled(_("Startgeld"), [paid_in])
            strips += labelled(_("Prizes"), [euros(money - standings.left_for_kasse)])
            strips += labelled(_("Kasse"), [euros(standings.left_for_kasse)])
        return strips


def certificates(standings: Standings, *, everyone: bool = False) -> Certificates:
    tournament = standings.tournament
    game = GAMES[tournament.game].title
    field = _("{game} tournament of {count} players").format(game=game, count=len(standings.ranking))

    def one(line: Standing) -> Certificate:
        return Certificate(
            occasion=tournament.title or _("{game} tournament").format(game=game),
            name=line.name,
            mark=str(line.rank),
            honour=place_name(line.rank),
            details=(achievement(tournament, line), field),
            date=long_date(tournament.date) if tournament.date else "",
            signer=_("For the organisers"),
        )

    lines = standings.ranking if everyone else [line for place in honoured(standings) for line in place]
    return Certificates([one(line) for line in lines])


@dataclass(frozen=True)
class Paper:
    """A printout on offer. `longer` is a fuller version, with the words that choose it."""

    key: str
    label: str
    make: Callable[[], Printout]
    longer: tuple[str, Callable[[], Printout]] | None = None


def papers(standings: Standings, rounds: Sequence[Seating], codes: Codes | None = None) -> list[list[Paper]]:
    """What can be printed now, in groups: the running round, the next one, the cards, the results.

    `rounds` are the seatings from the first round on, begun or only drawn.
    """
    tournament, begun = standings.tournament, len(standings.scores)
    groups = []
    for number in range(max(begun, 1), min(begun + 1, len(rounds)) + 1):
        given, name = (tournament, number, rounds[number - 1]), round_name(number) + ": "
        groups.append(
            [
                Paper("names", name + _("Seating by name"), partial(SeatingByName, *given)),
                Paper("tables", name + _("Seating by table"), partial(SeatingByTable, *given)),
            ]
        )
        if any(len(names) > 1 for names in rounds[number - 1]):
            groups[-1].append(Paper("sheets", name + _("Table sheets"), partial(TableSheets, *given, codes)))
    if tournament.present:
        groups.append([Paper("cards", _("Players' cards"), partial(PlayerCards, standings, rounds))])
    if standings.ranking:
        detailed = (_("With every table"), partial(TournamentRanking, standings, detailed=True))
        for_all = (_("For everyone"), partial(certificates, standings, everyone=True))
        groups.append(
            [
                Paper("ranking", ranking_title(standings), partial(TournamentRanking, standings), detailed),
                Paper("prizes", _("Prize list"), partial(PrizeList, standings)),
                Paper("certificates", _("Certificates"), partial(certificates, standings), for_all),
            ]
        )
    return groups


def paper_named(key: str, standings: Standings) -> Printout:
    """For a file, which holds only the rounds begun: seating and sheets are those of the last."""
    if key == "results":
        return TournamentRanking(standings, detailed=True)
    rounds = [tuple(tuple(table.totals) for table in tables) for tables in standings.scores]
    for paper in (paper for group in papers(standings, rounds) for paper in group if paper.key == key):
        return paper.make()
    raise Refused(_("No round has begun yet.") if not standings.scores else _("There is nobody to print this for."))
