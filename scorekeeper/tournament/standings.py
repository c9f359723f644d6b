"""A tournament counted: every table's score, and the one ranking that follows from them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.base import AnyRow
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, PointsLine, Score, score
from scorekeeper.i18n import _
from scorekeeper.tournament.awards import award_winners, lot_order
from scorekeeper.tournament.model import Tournament, at_table, check_one_table_each, check_plan, check_signed_up
from scorekeeper.tournament.table_play import is_bye, play_of, shows_totals
from scorekeeper.tournament.tally import RoundTally, sign_of, tally
from scorekeeper.tournament.teams import TeamStanding, team_ranking

Scores = tuple[tuple[Score, ...], ...]
T = TypeVar("T")


class TournamentStanding(Struct, frozen=True, kw_only=True, gc=False):
    """`results` and `tables` have an item for each round begun. The table is None where he missed the round.

    `rank` is 0 for someone who is excluded. `prize` is all his money: his `share` of the Startgeld, and awards.
    """

    name: str
    rank: int
    total: int
    place_points: int
    table_wins: int
    results: tuple[int, ...]
    tables: tuple[int | None, ...]
    share: int
    prize: int

    @property
    def made(self) -> int:
        """The points he made at tables, which are what a season counts."""
        return sum(result for result, table in zip(self.results, self.tables, strict=True) if table)


class Standings(Struct, frozen=True):
    """`ranking` has those who have sat at a table, the best first; level players are in the order they signed up.

    Those of them who are `excluded` stand apart. `awards` has the winners of each of the settings' awards.
    """

    tournament: Tournament
    scores: Scores
    ranking: tuple[TournamentStanding, ...]
    tallies: tuple[RoundTally, ...]
    excluded: tuple[TournamentStanding, ...]
    awards: tuple[tuple[str, ...], ...]
    teams: tuple[TeamStanding, ...]

    @property
    def everyone(self) -> tuple[TournamentStanding, ...]:
        """All who have sat at a table, the excluded last."""
        return self.ranking + self.excluded

    @property
    def head(self) -> Night:
        head = self.tournament.head
        return structs.replace(head, players=tuple(self.made), title=self.tournament.name)

    @property
    def game(self) -> AnyGame:
        return GAMES[self.tournament.game]

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.tournament.rules)

    @property
    def made(self) -> dict[str, int]:
        return {line.name: line.made for line in self.everyone}

    @property
    def best_first(self) -> list[str]:
        return [line.name for line in self.ranking]

    @property
    def lines(self) -> list[PointsLine]:
        def points(tables: Sequence[Score]) -> dict[str, int]:
            return {name: own for table in filter(shows_totals, tables) for name, own in table.totals.items()}

        rounds = enumerate(self.scores, 1)
        return [PointsLine(_("Round {number}").format(number=number), points(tables)) for number, tables in rounds]

    @property
    def sittings(self) -> list[tuple[AnyRow, ...]]:
        return [one.rows for tables in self.scores for one in tables if one.rows and play_of(one) != "not_played"]

    @property
    def totals(self) -> dict[str, int]:
        return {line.name: line.total for line in self.everyone}

    @property
    def ranks(self) -> dict[str, int]:
        return {line.name: line.rank for line in self.ranking}

    @property
    def finished(self) -> bool:
        all_begun = len(self.scores) == self.tournament.settings.rounds
        return all_begun and all(table.finished for tables in self.scores for table in tables)

    @property
    def prize_money(self) -> int:
        return self.tournament.settings.fee * len(self.everyone)

    @property
    def from_kasse(self) -> dict[str, int]:
        """What each winner is paid out of the Startgeld. A donor's sum is not."""
        paid = Counter({line.name: line.share for line in self.ranking})
        for award, winners in zip(self.tournament.settings.awards, self.awards, strict=True):
            if not award.donor:
                paid.update({name: award.cents_each(winners) for name in winners})
        return dict(+paid)

    @property
    def left_for_kasse(self) -> int:
        """Below 0 where the fixed sums are more than the Startgeld leaves."""
        return self.prize_money - sum(self.from_kasse.values())

    def as_before_upgrade(self) -> "Standings":
        """With the ranking and shares of release 1.1, which counted a bye and a table that never played as 0 points."""
        tallies = [tally(self.tournament, tables, as_written=True) for tables in self.scores]
        return structs.replace(self, ranking=tuple(_ranking(self.tournament, tallies)[0]))


def score_table(night: Night) -> Score:
    if not is_bye(night):
        return score(night)
    if night.entries:
        raise Refused(_("A table of one is a bye, and a bye has no entries."))
    state = GAMES[night.game].start(night.rules, night.players)
    return Score(night, (), structs.replace(state, ended=True, finished=True))


def wrong_sum(table: Score) -> int:
    """What a table's totals add up to although they should make 0."""
    return sum(table.totals.values()) if table.game.tournament_rules.sums_to_zero(table.night.rules) else 0


def standings(tournament: Tournament, before: Standings | None = None) -> Standings:
    """Check and count the whole tournament. A table or a round that is as it was `before` is not counted again."""
    if before and before.tournament == tournament:
        return before
    same_plan = before and structs.replace(before.tournament, rounds=tournament.rounds) == tournament
    if not (before and same_plan and len(before.tournament.rounds) == len(tournament.rounds)):
        check_plan(tournament)
    old_rounds = dict(enumerate(before.tallies if before else (), 1))
    tallies = []
    for number, tables in enumerate(tournament.rounds, 1):
        old = old_rounds.get(number)
        if before and old and same_plan and before.tournament.rounds[number - 1] == tables:
            tallies.append(old)
        else:
            tallies.append(tally(tournament, _score_round(tournament, number, old.scores if old else ())))
    ranking, excluded = _ranking(tournament, tallies)
    ranks = {line.name: line.rank for line in ranking}
    awards = award_winners(tournament, tallies, ranks)
    won = Counter[str]()
    for award, winners in zip(tournament.settings.awards, awards, strict=True):
        won.update({name: award.cents_each(winners) for name in winners if award.cents})
    return Standings(
        tournament,
        tuple(one.scores for one in tallies),
        tuple(structs.replace(one, prize=one.share + won[one.name]) if one.name in won else one for one in ranking),
        tuple(tallies),
        tuple(excluded),
        awards,
        team_ranking(tournament, tallies, ranks),
    )


def _score_round(tournament: Tournament, number: int, before: Sequence[Score]) -> tuple[Score, ...]:
    known, scored = {table.night.players: table for table in before}, []
    for table, night in enumerate(tournament.rounds[number - 1], 1):
        old = known.get(night.players)
        if old and old.night == night and not is_bye(night):
            scored.append(old)
            continue
        with at_table(number, table):
            if is_bye(night) and tournament.settings.table_size != 2:
                raise Refused(_("A table of one is a bye, and only games for two have byes."))
            scored.append(score_table(night))
    _check_round(tournament, number, scored)
    return tuple(scored)


def _check_round(tournament: Tournament, number: int, tables: Sequence[Score]) -> None:
    """Everyone has signed up and sits at one table at most, also those who joined."""
    if not tables:
        raise Refused(_("Round {round} has no tables.").format(round=number))
    players = frozenset(tournament.players)
    for table, scored in enumerate(tables, 1):
        if not players.issuperset(scored.totals):
            with at_table(number, table):
                for name in scored.totals:
                    check_signed_up(name, players)
    check_one_table_each(number, [scored.totals for scored in tables])


def _ranking(
    tournament: Tournament, rounds: Sequence[RoundTally]
) -> tuple[list[TournamentStanding], list[TournamentStanding]]:
    """The ranked and the excluded. Worked out a column at a time, since each hand of a hall has it done again."""
    settings, sign = tournament.settings, sign_of(tournament)
    seated = set[str]().union(*[one.tables for one in rounds])
    names = [name for name in tournament.players if name in seated]

    def by_name(columns: list[list[T]]) -> list[tuple[T, ...]]:
        return list(zip(*columns, strict=True))

    results = by_name([[one.results.get(name, one.missed) for name in names] for one in rounds])
    tables = by_name([[one.tables.get(name) for name in names] for one in rounds])
    totals = list(map(sum, results))
    place_points = list(map(sum, by_name([[one.place_points.get(name, 0) for name in names] for one in rounds])))
    wins = list(map(sum, by_name([[name in one.winners for name in names] for one in rounds])))
    breaks = {
        "best_round": [sign * best for best in map(min if sign == 1 else max, results)],
        "last_round": [sign * own[-1] for own in results],
        "table_wins": [-won for won in wins],
    }
    first = [[-points for points in place_points]] if settings.ranking == "places" else []
    last = [*(breaks[kind] for kind in settings.tie_breaks), lot_order(settings.lot, names)]
    keys = by_name([*first, [sign * total for total in totals], *last])

    def line(at: int, rank: int, share: int) -> TournamentStanding:
        return TournamentStanding(
            name=names[at],
            rank=rank,
            total=totals[at],
            place_points=place_points[at],
            table_wins=wins[at],
            results=results[at],
            tables=tables[at],
            share=share,
            prize=share,
        )

    excluded = frozenset(settings.excluded)
    order = sorted((at for at, name in enumerate(names) if name not in excluded), key=keys.__getitem__)
    ranking: list[TournamentStanding] = []
    for _key, group in groupby(order, keys.__getitem__):
        level, before = list(group), len(ranking)
        share = settings.fee * len(names) * sum(settings.prizes[before : before + len(level)]) // (100 * len(level))
        ranking += [line(at, before + 1, share) for at in level]
    return ranking, [line(at, 0, 0) for at, name in enumerate(names) if name in excluded]
