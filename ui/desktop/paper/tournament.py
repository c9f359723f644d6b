"""A tournament's results on paper, and the list of all its printouts."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.report.model import Block
from scorekeeper.report.tournament import prize_report, prizes_on_offer, ranking_report
from scorekeeper.tables import ReportTable
from scorekeeper.text import DOT, listed, long_date
from scorekeeper.tournament.model import Seating
from scorekeeper.tournament.prize_giving import Call, achievement, calls, place_name
from scorekeeper.tournament.report import ranking_title
from scorekeeper.tournament.standings import Standings
from ui.desktop.paper.certificate import Certificate, Certificates
from ui.desktop.paper.layout import Printout, Strip, gap
from ui.desktop.paper.parts import table
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.paper.seating import PlayerCardsPrintout, SeatingByName, SeatingByTable, round_name
from ui.desktop.paper.sign_up import SignUpList
from ui.desktop.paper.table_sheets import Codes, TableSheets

_LARGE_ROWS = 12


class PrizeList(ReportPrintout):
    """With room to sign for each prize."""

    def __init__(self, standings: Standings, caveat: str = "") -> None:
        super().__init__(prize_report(standings, caveat), money=True)
        self.money = None

    def _block(self, block: Block) -> list[Strip]:
        return _to_sign(block) if isinstance(block, ReportTable) and not block.ranked_by else super()._block(block)


class _PrizesOnOffer(ReportPrintout):
    """Large enough to be read on a wall."""

    def _block(self, block: Block) -> list[Strip]:
        if not isinstance(block, ReportTable):
            return super()._block(block)
        few = len(block.rows) <= _LARGE_ROWS
        return [*table(block, size=56 if few else 40, height=150 if few else 90)]


def _to_sign(prizes: ReportTable) -> list[Strip]:
    few = len(prizes.rows) <= _LARGE_ROWS and len(prizes.header) < 5
    return [*table(prizes, size=44 if few else 34, height=130 if few else 90, to_fill_in=_("Received")), gap(16)]


def _ranking(standings: Standings, caveat: str = "", *, tables: bool = False) -> Printout:
    return ReportPrintout(ranking_report(standings, caveat, tables=tables))


def certificates(standings: Standings, *, everyone: bool = False) -> Certificates:
    tournament = standings.tournament
    game = GAMES[tournament.game].title
    field = _("{game} tournament of {count} players").format(game=game, count=len(standings.everyone))

    def one(name: str, rank: int, honour: str, *details: str) -> Certificate:
        return Certificate(
            occasion=tournament.title or _("{game} tournament").format(game=game),
            name=name,
            mark=str(rank or "★"),
            honour=honour,
            details=tuple(filter(None, [*details, field])),
            date=long_date(tournament.date) if tournament.date else "",
            signer=_("For the organisers"),
        )

    def of(call: Call) -> list[Certificate]:
        if call.team:
            return [one(call.team, call.rank, call.heading, listed(call.winners), call.result)]
        return [one(name, call.rank, call.heading, call.result, DOT.join(call.gifts)) for name in call.winners]

    called = calls(standings)
    placed = {name for call in called if call.kind == "place" for name in call.winners}
    others = [line for line in standings.ranking if everyone and line.name not in placed]
    more = [one(line.name, line.rank, place_name(line.rank), achievement(tournament, line)) for line in others]
    return Certificates([*(made for call in called for made in of(call)), *more])


@dataclass(frozen=True)
class Paper:
    """A printout on offer. `longer` is a fuller or otherwise different version, with the words that choose it."""

    key: str
    label: str
    make: Callable[[], Printout]
    longer: tuple[str, Callable[[], Printout]] | None = None


def papers(
    standings: Standings,
    rounds: Sequence[Seating],
    codes: Codes | None = None,
    caveat: str = "",
    paid: Collection[str] = (),
    rules_name: str = "",
) -> list[list[Paper]]:
    """What can be printed now, in groups: the running round, the next one, the cards, the results.

    `rounds` are the seatings from the first round on, begun or only drawn.
    """
    tournament, begun = standings.tournament, len(standings.scores)
    groups = []

    def sortable(key: str, label: str, make: Callable[..., Printout], *given: object) -> Paper:
        return Paper(key, label, partial(make, *given), (_("By surname"), partial(make, *given, by_surname=True)))

    for number in range(max(begun, 1), min(begun + 1, len(rounds)) + 1):
        given, name = (tournament, number, rounds[number - 1]), round_name(number) + ": "
        groups.append(
            [
                sortable("names", name + _("Seating by name"), SeatingByName, *given),
                Paper("tables", name + _("Seating by table"), partial(SeatingByTable, *given)),
            ]
        )
        if any(len(names) > 1 for names in rounds[number - 1]):
            groups[-1].append(
                Paper("sheets", name + _("Table sheets"), partial(TableSheets, *given, codes, rules_name))
            )
    groups.append([sortable("sign-up", _("Sign-up list"), SignUpList, tournament, paid)])
    if tournament.present:
        groups[-1].append(sortable("cards", _("Players' cards"), PlayerCardsPrintout, standings, rounds))
    if tournament.settings.awards and not standings.finished:
        groups[-1].append(Paper("offer", _("Prizes to be won"), lambda: _PrizesOnOffer(prizes_on_offer(tournament))))
    if standings.ranking:
        detailed = (_("With every table"), partial(_ranking, standings, caveat, tables=True))
        for_all = (_("For everyone"), partial(certificates, standings, everyone=True))
        groups.append([Paper("ranking", ranking_title(standings), partial(_ranking, standings, caveat), detailed)])
        if not tournament.settings.evening or any(call.prize for call in calls(standings)):
            groups[-1].append(Paper("prizes", _("Prize list"), partial(PrizeList, standings, caveat)))
            groups[-1].append(Paper("certificates", _("Certificates"), partial(certificates, standings), for_all))
    return groups


def paper_named(key: str, standings: Standings) -> Printout:
    """For a file, which holds only the rounds begun: seating and sheets are those of the last."""
    if key == "results":
        return _ranking(standings, tables=True)
    rounds = [tuple(tuple(table.totals) for table in tables) for tables in standings.scores]
    for paper in (paper for group in papers(standings, rounds) for paper in group if paper.key == key):
        return paper.make()
    raise Refused(_("No round has begun yet.") if not standings.scores else _("There is nobody to print this for."))
