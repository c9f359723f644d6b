"""A tournament's results on paper, and the list of all its printouts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import starmap

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.report.model import Block
from scorekeeper.report.tournament import prize_report, ranking_report
from scorekeeper.tables import ReportTable, is_text_column, table_texts
from scorekeeper.text import long_date
from scorekeeper.tournament.announcements import achievement, honoured, place_name
from scorekeeper.tournament.model import Seating
from scorekeeper.tournament.report import ranking_title
from scorekeeper.tournament.standings import Standing, Standings
from ui.desktop.paper.certificate import Certificate, Certificates
from ui.desktop.paper.ink import LABEL, Align, Style
from ui.desktop.paper.layout import WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import Box, row, under
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.paper.seating import PlayerCards, SeatingByName, SeatingByTable, round_name
from ui.desktop.paper.table_sheets import Codes, TableSheets


class PrizeList(ReportPrintout):
    """With room to sign for each prize."""

    def __init__(self, standings: Standings, caveat: str = "") -> None:
        super().__init__(prize_report(standings, caveat), money=True)
        self.money = None

    def _block(self, block: Block) -> list[Strip]:
        return _to_sign(block) if isinstance(block, ReportTable) else super()._block(block)


def _to_sign(prizes: ReportTable) -> list[Strip]:
    """Every column but the first shares the width with the one to sign in."""
    aligns: list[Align] = ["left" if is_text_column(prizes, at) else "right" for at in range(len(prizes.header))]
    shares = [*(3 if align == "left" else 2 for align in aligns[1:]), 2.5]
    widths = [120, *((WIDTH - 120) * share / sum(shares) for share in shares)]
    heads = [Box(head, LABEL, align) for head, align in zip(prizes.header, aligns, strict=True)]
    header = row([*heads, Box(_("Received"), LABEL, "left")], widths, heavy=True)

    def box(at: int, text: str) -> Box:
        style = Style(30) if at > 1 and aligns[at] == "left" else Style(44, bold=True)
        return Box(text, style.shrunk(text, widths[at] - 30, 30), aligns[at])

    rows = [[*starmap(box, enumerate(texts)), Box()] for texts in table_texts(prizes)]
    return [gap(10), *under(header, [row(boxes, widths, height=130, ruled=True) for boxes in rows])]


def _ranking(standings: Standings, caveat: str = "", *, tables: bool = False) -> Printout:
    return ReportPrintout(ranking_report(standings, caveat, tables=tables))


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


def papers(
    standings: Standings, rounds: Sequence[Seating], codes: Codes | None = None, caveat: str = ""
) -> list[list[Paper]]:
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
        detailed = (_("With every table"), partial(_ranking, standings, caveat, tables=True))
        for_all = (_("For everyone"), partial(certificates, standings, everyone=True))
        groups.append(
            [
                Paper("ranking", ranking_title(standings), partial(_ranking, standings, caveat), detailed),
                Paper("prizes", _("Prize list"), partial(PrizeList, standings, caveat)),
                Paper("certificates", _("Certificates"), partial(certificates, standings), for_all),
            ]
        )
    return groups


def paper_named(key: str, standings: Standings) -> Printout:
    """For a file, which holds only the rounds begun: seating and sheets are those of the last."""
    if key == "results":
        return _ranking(standings, tables=True)
    rounds = [tuple(tuple(table.totals) for table in tables) for tables in standings.scores]
    for paper in (paper for group in papers(standings, rounds) for paper in group if paper.key == key):
        return paper.make()
    raise Refused(_("No round has begun yet.") if not standings.scores else _("There is nobody to print this for."))
