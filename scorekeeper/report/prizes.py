"""A tournament's teams, prizes and Startgeld as parts of its reports."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.report.model import Sentences
from scorekeeper.tables import Cell, ReportTable, leading_rows
from scorekeeper.text import DOT, euros, listed, shortened, signed
from scorekeeper.tournament.model import Award, TournamentSettings
from scorekeeper.tournament.prize_giving import Call, award_heading, calls
from scorekeeper.tournament.report import points_format
from scorekeeper.tournament.standings import Standings

# More would take the names' room in a ranking.
_GIFT_LETTERS = 30
_NAMED_PLACES = 3


def team_table(standings: Standings) -> ReportTable:
    """Without rows where there are no teams."""
    teams, settings = standings.teams, standings.tournament.settings
    rounds = range(len(standings.scores))
    columns: dict[str, Sequence[Cell]] = {
        _("Place"): [team.rank for team in teams],
        pgettext("tournament", "Team"): [team.name for team in teams],
        **{_("Round {number}").format(number=at + 1): [team.results[at] for team in teams] for at in rounds},
        _("Total"): [team.total for team in teams],
    }
    total = len(columns) - 1
    if settings.ranking == "places":
        columns[_("Place points")] = [team.place_points for team in teams]
    return ReportTable(
        pgettext("tournament", "Teams"),
        tuple(columns),
        tuple(zip(*columns.values(), strict=True)),
        note=who_counts(standings),
        signed=tuple(range(2, total + 1)) if points_format(standings.tournament) is signed else (),
        strong=leading_rows([team.rank for team in teams]),
        ranked_by=tuple(range(len(columns) - 1, total - 1, -1)),
    )


def who_counts(standings: Standings) -> str:
    count = standings.tournament.settings.counting_members
    return plural(
        "In each round a team counts its best player.", "In each round a team counts its best {count}.", count
    )


def awards_table(settings: TournamentSettings, awards: Sequence[Award]) -> ReportTable:
    rows = [(award_heading(settings, one), one.what, one.donor, euros(one.cents) * bool(one.cents)) for one in awards]
    return ReportTable(_("Prizes"), (_("Who wins it"), _("Prize"), _("Donor"), _("Amount")), tuple(rows))


def place_prizes(standings: Standings) -> ReportTable:
    """A row for each winner."""
    won = [(call, name) for call in calls(standings) if call.kind == "place" for name in call.winners]
    return _prize_table("", {_("Place"): [call.rank for call, _name in won]}, won)


def place_gifts(standings: Standings) -> ReportTable:
    """The places that win something in kind, a row of equal ones as one. Their money stands in the ranking."""
    given = [call for call in calls(standings) if call.kind == "place"]
    rows: list[tuple[Cell, ...]] = []
    for gifts, equal in groupby(given, lambda call: tuple(dict.fromkeys(call.gifts))):
        own = list(equal) if gifts else []
        count = sum(len(call.winners) for call in own)
        if len(own) > _NAMED_PLACES and own[0].rank + count == own[-1].rank + len(own[-1].winners):
            places = _("Places {first} to {last}").format(first=own[0].rank, last=own[0].rank + count - 1)
            rows.append((places, plural("{count} player", "{count} players", count), DOT.join(gifts)))
        else:
            rows += [(call.heading, listed(call.winners), DOT.join(call.gifts)) for call in own]
    header = _("For"), _("Name"), _("Prize in kind")
    return ReportTable(_("Prizes in kind"), header, tuple(rows), self_evident=(1, 2))


def special_prizes(standings: Standings) -> ReportTable:
    won = [(call, name) for call in calls(standings) if call.kind == "special" for name in call.winners]
    return _prize_table(_("Special prizes"), {_("For"): [call.heading for call, _name in won]}, won)


def _prize_table(title: str, first: dict[str, Sequence[Cell]], won: Sequence[tuple[Call, str]]) -> ReportTable:
    columns = first | {_("Name"): [name for _call, name in won], _("Result"): [call.result for call, _name in won]}
    if any(call.gifts for call, _name in won):
        shared = [(_("shared"),) * (len(call.winners) > 1 and bool(call.gifts)) for call, _name in won]
        columns[_("Prize in kind")] = [
            DOT.join(call.gifts + too) for (call, _name), too in zip(won, shared, strict=True)
        ]
    if paid := any(call.cents for call, _name in won):
        columns[_("Prize money")] = [call.cents / 100 or None for call, _name in won]
    rows = tuple(zip(*columns.values(), strict=True))
    return ReportTable(
        title, tuple(columns), rows, private=(len(columns) - 1,) * paid, self_evident=tuple(range(len(columns) - paid))
    )


def with_gifts(ranking: ReportTable, standings: Standings) -> ReportTable:
    """The ranking with the things that each player takes home."""
    things: dict[str, list[str]] = {line.name: [] for line in standings.ranking}
    for award, winners in zip(standings.tournament.settings.awards, standings.awards, strict=True):
        for name in winners if award.what else ():
            things[name].append(award.what)
    if not (standings.finished and any(things.values())):
        return ranking
    rows = tuple(
        (*row, shortened(DOT.join(own), _GIFT_LETTERS)) for row, own in zip(ranking.rows, things.values(), strict=True)
    )
    return replace(ranking, header=(*ranking.header, _("Prize in kind")), rows=rows)


def donors(standings: Standings) -> str:
    names = dict.fromkeys(award.donor for award in standings.tournament.settings.awards if award.donor)
    return _("Prizes were donated by {names}.").format(names=listed(names)) if names else ""


def startgeld_account(standings: Standings) -> tuple[Sentences, ...]:
    """Nothing without a Startgeld."""
    if not (money := standings.prize_money):
        return ()
    paid_in = f"{len(standings.everyone)} × {euros(standings.tournament.settings.fee)} = {euros(money)}"
    donated = sum(line.prize for line in standings.ranking) - (money - standings.left_for_kasse)
    paid_out = money - standings.left_for_kasse
    prizes = [euros(paid_out)] * bool(paid_out or not donated)
    prizes += [_("{money} from donors").format(money=euros(donated))] * bool(donated)
    return (
        Sentences((paid_in,), label=_("Startgeld")),
        Sentences((listed(prizes),), label=_("Prizes")),
        Sentences((euros(standings.left_for_kasse),), label=_("Kasse")),
    )
