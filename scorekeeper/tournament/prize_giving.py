"""The prize-giving, for the desk, the wall and paper alike: who is called for what, and which ties need a lot."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, structs

from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.text import DOT, euros, listed
from scorekeeper.tournament.model import Award, Tournament, TournamentSettings
from scorekeeper.tournament.report import points_format
from scorekeeper.tournament.standings import Standings, TournamentStanding
from scorekeeper.tournament.standings import standings as counted
from scorekeeper.tournament.teams import TeamStanding

_PODIUM = 3


class Call(Struct, frozen=True, kw_only=True):
    """One moment of the prize-giving. `rank` is 0 for a special prize, and `cents` is what each winner gets.

    A team's winners are its members.
    """

    kind: Literal["place", "team", "special"]
    rank: int
    heading: str
    winners: tuple[str, ...]
    result: str
    gifts: tuple[str, ...] = ()
    cents: int = 0
    team: str = ""

    @property
    def money(self) -> str:
        if not self.cents:
            return ""
        return _("{money} each").format(money=euros(self.cents)) if len(self.winners) > 1 else euros(self.cents)

    @property
    def prize(self) -> str:
        """'50.00 € · Ham, donated by Kruse'."""
        return DOT.join(filter(None, [self.money, *self.gifts]))


class Tie(Struct, frozen=True):
    """Players whom one lot puts in order, and the awards that wait for it."""

    names: tuple[str, ...]
    awards: tuple[Award, ...]


def place_name(rank: int) -> str:
    named = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return named.get(rank) or _("Place {number}").format(number=rank)


def achievement(tournament: Tournament, line: TournamentStanding | TeamStanding) -> str:
    """'11 place points · 240 points'."""
    parts = [_points(tournament, line.total)]
    if tournament.settings.ranking == "places":
        parts.insert(0, plural("{count} place point", "{count} place points", line.place_points))
    return DOT.join(parts)


def _points(tournament: Tournament, total: int) -> str:
    return (_("{points} point") if abs(total) == 1 else _("{points} points")).format(
        points=points_format(tournament)(total)
    )


def is_for_a_place(award: Award) -> bool:
    return award.place_in_list[0] == 0


def award_heading(settings: TournamentSettings, award: Award) -> str:
    """'Second place', 'Trostpreis', 'Winner of round 2', 'Leer: First place'."""
    if (award.place, award.among) == (1, None) and award.round:
        return _("Winner of round {round}").format(round=award.round)
    if award.place > 0:
        place = place_name(award.place)
    elif award.place == -1:
        place = _("Trostpreis")
    else:
        place = _("Place {number} from the end").format(number=-award.place)
    scope = [_("Round {number}").format(number=award.round)] if award.round else []
    if award.among is not None:
        scope.append(next((name for name, own in groups(settings).items() if set(own) == set(award.among)), ""))
        if not scope[-1]:
            scope[-1], place = _("Special prize"), "" if award.place == 1 else place
    return ": ".join(filter(None, [", ".join(scope), place]))


def groups(settings: TournamentSettings) -> dict[str, tuple[str, ...]]:
    """The members of each home club and team."""
    clubs: dict[str, tuple[str, ...]] = {}
    for name, club in settings.clubs.items():
        clubs[club] = (*clubs.get(club, ()), name)
    return clubs | settings.teams


def gift(award: Award) -> str:
    """'Ham, donated by Kruse', without its sum."""
    donated = _("donated by {donor}") if award.what else _("prize money donated by {donor}")
    return ", ".join(filter(None, [award.what, donated.format(donor=award.donor) if award.donor else ""]))


def award_in_words(settings: TournamentSettings, award: Award) -> str:
    """'Second place (Ham)'."""
    return f"{award_heading(settings, award)} ({award.what or euros(award.cents)})"


def left_over(standings: Standings) -> str:
    """The awards that nobody has won in the end, such as those beyond the field."""
    settings = standings.tournament.settings
    left = [
        award_in_words(settings, one) for one, names in zip(settings.awards, standings.awards, strict=True) if not names
    ]
    return _("Left over: {prizes}.").format(prizes=listed(left)) if left and standings.finished else ""


def calls(standings: Standings) -> list[Call]:
    """In the order of a prize list: places, teams, special prizes. The room hears them the other way round."""
    return [*_places(standings), *_teams(standings), *_specials(standings)]


def _won(standings: Standings) -> list[tuple[Award, tuple[str, ...]]]:
    return [
        (one, names) for one, names in zip(standings.tournament.settings.awards, standings.awards, strict=True) if names
    ]


def _gifts(awards: Iterable[Award]) -> tuple[str, ...]:
    return tuple(filter(None, map(gift, awards)))


def _places(standings: Standings) -> list[Call]:
    """Those with an award, and those that share the Startgeld or else the first three."""
    tournament, found = standings.tournament, []
    won = [(award, names) for award, names in _won(standings) if is_for_a_place(award)]
    last = len(tournament.settings.prizes) or _PODIUM
    for rank, group in groupby(standings.ranking, lambda line: line.rank):
        lines = list(group)
        own = [award for award, names in won if lines[0].name in names]
        if own or rank <= last:
            call = Call(
                kind="place",
                rank=rank,
                heading=place_name(rank),
                winners=tuple(line.name for line in lines),
                result=achievement(tournament, lines[0]),
                gifts=_gifts(own),
                cents=lines[0].share + sum(award.cents_each(lines) for award in own),
            )
            found.append(call)
    return found


def _teams(standings: Standings) -> list[Call]:
    return [
        Call(
            kind="team",
            rank=team.rank,
            heading=pgettext("tournament", "Teams") + ": " + place_name(team.rank),
            winners=team.members,
            result=achievement(standings.tournament, team),
            team=team.name,
        )
        for team in standings.teams
        if team.rank <= _PODIUM
    ]


def _specials(standings: Standings) -> list[Call]:
    tournament, lines = standings.tournament, {line.name: line for line in standings.ranking}

    def result(award: Award, name: str) -> str:
        line = lines[name]
        return _points(tournament, line.results[award.round - 1]) if award.round else achievement(tournament, line)

    return [
        Call(
            kind="special",
            rank=0,
            heading=award_heading(tournament.settings, award),
            winners=names,
            result=result(award, names[0]),
            gifts=_gifts([award]),
            cents=award.cents_each(names),
        )
        for award, names in _won(standings)
        if not is_for_a_place(award)
    ]


def ties(standings: Standings, lots: Sequence[Sequence[str]] = ()) -> list[Tie]:
    """Those that have had no lot of their own. Lots from before a correction may name some of them, or all apart.

    `lots` are the draws that the settings' `lot` is made of. A file tells none, and there neighbours count as one.
    """
    tournament = standings.tournament
    lot = tournament.settings.lot
    without_lot = structs.replace(tournament, settings=structs.replace(tournament.settings, lot=()))

    def was_drawn(tie: Tie) -> bool:
        drawn = [at for at, name in enumerate(lot) if name in tie.names]
        if len(drawn) < len(tie.names):
            return False
        if own := [set(one) for one in lots if not set(one).isdisjoint(tie.names)]:
            return own[0].issuperset(tie.names)
        return len(drawn) == drawn[-1] - drawn[0] + 1

    return [tie for tie in _all_ties(counted(without_lot, standings)) if not was_drawn(tie)]


def _all_ties(standings: Standings) -> list[Tie]:
    """The lot is one list for all orders, so whoever is level elsewhere with one of a tie takes part in its lot."""
    tied = [(award, names) for award, names in _won(standings) if len(names) > 1]
    level = [{line.name for line in lines} for _rank, lines in groupby(standings.ranking, lambda line: line.rank)]
    level += [set(names) for _award, names in tied]
    found: list[Tie] = []
    for _award, winners in tied:
        if not any(winners[0] in tie.names for tie in found):
            names = _joined(set(winners), level)
            ordered = tuple(name for name in standings.tournament.players if name in names)
            found.append(Tie(ordered, tuple(award for award, own in tied if own[0] in names)))
    return found


def _joined(names: set[str], level: Sequence[set[str]]) -> set[str]:
    grown = names.union(*(group for group in level if group & names))
    return names if grown == names else _joined(grown, level)


def tie_in_words(settings: TournamentSettings, tie: Tie) -> str:
    prizes = [award_in_words(settings, one) for one in tie.awards]
    return _("{names} are level. At stake: {prizes}.").format(names=listed(tie.names), prizes=listed(prizes))
