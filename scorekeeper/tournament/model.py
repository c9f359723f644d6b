"""A tournament: its settings, and its rounds of tables, each of which is an ordinary night."""

import datetime
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES, game_named
from scorekeeper.games.base import Rules
from scorekeeper.games.decoding import convert
from scorekeeper.games.entries import Points, check_name
from scorekeeper.games.night import Night
from scorekeeper.games.seating import Join
from scorekeeper.games.tournament_rules import Ranking
from scorekeeper.i18n import _
from scorekeeper.names import name_key
from scorekeeper.text import listed

TieBreak = Literal["best_round", "last_round", "table_wins"]
# One round's tables, each with its players in seat order.
Seating = tuple[tuple[str, ...], ...]

MOST_MINUTES = 24 * 60
MOST_FEE = 100_000_000
MOST_AWARDS = 1_000
_EACH = Meta(max_length=limits.TOURNAMENT_PLAYERS)
_Names = Annotated[tuple[str, ...], _EACH]
_Words = Annotated[str, Meta(max_length=limits.TITLE_LETTERS)]

# A file has these only where they are set, so that older releases read the others.
OPTIONAL_SETTINGS = ("awards", "lot", "excluded", "teams", "team_size", "clubs", "seeded", "evening")


class Award(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A prize in kind, a fixed sum, or both. A negative `place` counts from the end."""

    what: _Words = ""
    donor: _Words = field(default="", name="from")
    cents: Annotated[int, Meta(ge=0, le=MOST_FEE)] = 0
    place: int = 1
    among: _Names | None = None
    round: Annotated[int, Meta(ge=1)] | None = None

    @property
    def place_in_list(self) -> tuple[int, int]:
        """A prize list has the places first, then the others."""
        return (0, self.place) if self.place > 0 and self.round is None and self.among is None else (1, self.round or 0)

    def cents_each(self, winners: Collection[object]) -> int:
        return self.cents // len(winners)


class TournamentSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The file's `tournament`. Make it with `decode_settings`, which knows the defaults that depend on the game."""

    rounds: Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
    table_size: int
    draw: Literal["mix", "standings"] = "mix"
    apart: Annotated[tuple[Annotated[tuple[str, ...], _EACH], ...], Meta(max_length=5_000)] = ()
    fixed: dict[str, Annotated[int, Meta(ge=1)]] = {}
    away: tuple[str, ...] = ()
    minutes: Annotated[int, Meta(ge=1, le=MOST_MINUTES)] | None = None
    ranking: Ranking
    place_points: Annotated[tuple[Points, ...], _EACH]
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=10)] = ("best_round",)
    missed: Literal["worst", "zero"] = "worst"
    fee: Annotated[int, Meta(ge=0, le=MOST_FEE)] = 0
    prizes: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], _EACH] = ()
    awards: Annotated[tuple[Award, ...], Meta(max_length=MOST_AWARDS)] = ()
    lot: _Names = ()
    excluded: _Names = ()
    teams: Annotated[dict[_Words, _Names], _EACH] = {}
    team_size: Annotated[int, Meta(ge=1, le=limits.TOURNAMENT_PLAYERS)] | None = None
    clubs: Annotated[dict[str, _Words], _EACH] = {}
    seeded: bool = False
    evening: bool = False

    @property
    def counting_members(self) -> int:
        """How many of a team count in each round."""
        return self.team_size or min(map(len, self.teams.values()), default=0)

    @property
    def team_of(self) -> dict[str, str]:
        return {name: team for team, members in self.teams.items() for name in members}

    def names(self) -> dict[str, list[str]]:
        """The players that each setting names."""
        return {
            "apart": [name for group in self.apart for name in group],
            "fixed": list(self.fixed),
            "away": list(self.away),
            "awards": [name for award in self.awards for name in award.among or ()],
            "lot": list(self.lot),
            "excluded": list(self.excluded),
            "teams": [name for members in self.teams.values() for name in members],
            "clubs": list(self.clubs),
        }

    def renamed(self, names: Mapping[str, str]) -> "TournamentSettings":
        return self._with_names(lambda some: tuple(names.get(name, name) for name in some))

    def without(self, gone: str) -> "TournamentSettings":
        left = self._with_names(lambda some: tuple(name for name in some if name != gone))
        return structs.replace(
            left,
            apart=tuple(group for group in left.apart if len(group) > 1),
            awards=tuple(award for award in left.awards if award.among != ()),
            teams={team: members for team, members in left.teams.items() if members},
        )

    def _with_names(self, each: Callable[[Iterable[str]], tuple[str, ...]]) -> "TournamentSettings":
        return structs.replace(
            self,
            apart=tuple(map(each, self.apart)),
            fixed={new: table for name, table in self.fixed.items() for new in each([name])},
            away=each(self.away),
            awards=tuple(structs.replace(one, among=each(one.among)) if one.among else one for one in self.awards),
            lot=each(self.lot),
            excluded=each(self.excluded),
            teams={team: each(members) for team, members in self.teams.items()},
            clubs={new: club for name, club in self.clubs.items() for new in each([name])},
        )


def decode_settings(game: str, data: Mapping[str, Any], rules: Rules | None = None) -> TournamentSettings:
    """The `rules` decide what a missed round counts at an evening, where `data` does not say."""
    usual = GAMES[game].tournament_rules
    size = data.get("table_size", usual.table_sizes[0])
    places = size if size in usual.table_sizes else usual.table_sizes[0]
    place_points = (1,) if size == 2 else tuple(range(places, 0, -1))
    defaults = {"table_size": size, "ranking": usual.ranking, "place_points": place_points}
    if data.get("evening") and rules and not (GAMES[game].lowest_wins(rules) or usual.writes_only_losses(rules)):
        defaults["missed"] = "zero"
    return convert({**defaults, **data}, TournamentSettings)


def settings_data(settings: TournamentSettings) -> dict[str, Any]:
    """As a file has them."""
    return {key: value for key, value in structs.asdict(settings).items() if value or key not in OPTIONAL_SETTINGS}


class Tournament(Struct, frozen=True, kw_only=True):
    """`players` is everyone who has signed up, `rounds` the rounds that have begun. A night of one is a bye."""

    game: str
    players: tuple[str, ...]
    rules: Rules
    settings: TournamentSettings
    rounds: tuple[tuple[Night, ...], ...] = ()
    date: datetime.date | None = None
    title: str = ""

    @property
    def present(self) -> tuple[str, ...]:
        """Those who are drawn, in the order of `players`."""
        away = {*self.settings.away, *self.settings.excluded}
        return tuple(name for name in self.players if name not in away)

    @property
    def kind(self) -> str:
        return _("Club evening") if self.settings.evening else _("Tournament")

    @property
    def name(self) -> str:
        """The title, or what stands for one."""
        return self.title or self.kind

    @property
    def head(self) -> Night:
        """What it has in common with a night."""
        return Night(game=self.game, players=self.players, rules=self.rules, date=self.date, title=self.title)

    def table(self, players: tuple[str, ...]) -> Night:
        """A table at which nothing has been played yet."""
        return Night(game=self.game, players=players, rules=self.rules)

    def with_rounds(self, rounds: tuple[tuple[Night, ...], ...]) -> "Tournament":
        """Whoever has joined a table at its own screen has thereby signed up."""
        entries = (entry for tables in rounds for night in tables for entry in night.entries)
        joined = [entry.player for entry in entries if isinstance(entry, Join)]
        return structs.replace(self, players=tuple(dict.fromkeys([*self.players, *joined])), rounds=rounds)

    def in_signed_up_spelling(self) -> "Tournament":
        """A name in another letter case or Unicode form is the one player whom it fits."""
        used = {name for names in self.settings.names().values() for name in names}
        for night in (night for tables in self.rounds for night in tables):
            used.update(night.players, *(entry.names() for entry in night.entries))
        fitting: dict[str, list[str]] = {}
        for name in self.players[: limits.TOURNAMENT_PLAYERS]:
            fitting.setdefault(name_key(name[: 4 * limits.NAME_LETTERS]), []).append(name)
        strange = (name for name in used.difference(self.players) if len(name) <= 4 * limits.NAME_LETTERS)
        names = {name: fits[0] for name in strange if len(fits := fitting.get(name_key(name), [])) == 1}
        if not names:
            return self
        for number, tables in enumerate(self.rounds, 1):
            for table, night in enumerate(tables, 1):
                for entry in (entry for entry in night.entries if not names.keys().isdisjoint(entry.names())):
                    meant = Counter(names.get(name, name) for name in set(entry.names()))
                    if len(list(entry.renamed(names).names())) < len(list(entry.names())):
                        text = _("The name “{name}” is there twice.").format(name=meant.most_common(1)[0][0])
                        raise Refused(f"{table_name(number, table)}: {text}")
        return self.renamed(names)

    def renamed(self, names: Mapping[str, str]) -> "Tournament":
        return structs.replace(
            self,
            players=tuple(names.get(name, name) for name in self.players),
            settings=self.settings.renamed(names),
            rounds=tuple(tuple(night.renamed(names) for night in tables) for tables in self.rounds),
        )


def table_name(round_number: int, table: int) -> str:
    return _("Round {round}, table {table}").format(round=round_number, table=table)


@contextmanager
def at_table(round_number: int, table: int) -> Iterator[None]:
    """Name the round and the table in whatever is refused inside."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{table_name(round_number, table)}: {refusal}") from None


def check_signed_up(name: str, players: frozenset[str], setting: str = "") -> None:
    if name not in players:
        text = _("“{name}” has not signed up for this tournament.").format(name=name[: limits.NAME_LETTERS])
        raise Refused(f"{setting}: {text}" if setting else text)


def check_one_table_each(round_number: int, tables: Iterable[Iterable[str]]) -> None:
    seats: dict[str, int] = {}
    for table, names in enumerate(tables, 1):
        for name in names:
            if seats.setdefault(name, table) != table:
                text = _("{name} also sits at table {table} in this round.").format(name=name, table=seats[name])
                raise Refused(f"{table_name(round_number, table)}: {text}")


def check_round_count(begun: int, settings: TournamentSettings) -> None:
    if begun > settings.rounds:
        text = _("Round {round} has begun, but the tournament is planned to end with round {planned}.")
        raise Refused(text.format(round=begun, planned=settings.rounds))


def check_plan(tournament: Tournament) -> None:
    """Refuse what is impossible about a tournament, its tables aside."""
    game, settings = game_named(tournament.game), tournament.settings
    if len(tournament.players) > limits.TOURNAMENT_PLAYERS:
        raise Refused(_("A tournament holds at most {limit} players.").format(limit=limits.TOURNAMENT_PLAYERS))
    if len(tournament.title) > limits.TITLE_LETTERS:
        raise Refused(_("The title is longer than {limit} letters.").format(limit=limits.TITLE_LETTERS))
    game.check_rules(tournament.rules)
    game.tournament_rules.check_rules(tournament.rules)
    if settings.table_size not in (sizes := game.tournament_rules.table_sizes):
        text = _("“table_size” is {size}. Possible in {game}: {sizes}.")
        raise Refused(text.format(size=settings.table_size, game=game.title, sizes=listed(map(str, sorted(sizes)))))
    if sum(settings.prizes) > 100:
        raise Refused(_("The prizes add up to {sum} %, which is more than the whole.").format(sum=sum(settings.prizes)))
    check_round_count(len(tournament.rounds), settings)
    players = frozenset(tournament.players)
    for name in tournament.players:
        check_name(name)
        if len(players) < len(tournament.players) and tournament.players.count(name) > 1:
            raise Refused(_("The name “{name}” is there twice.").format(name=name))
    named = settings.names()
    for setting, names in named.items():
        for name in names:
            check_signed_up(name, players, setting)
    for name, count in Counter(settings.lot).most_common(1):
        if count > 1:
            raise Refused("lot: " + _("The name “{name}” is there twice.").format(name=name))
    _check_teams(settings.teams)
    for number, award in enumerate(settings.awards, 1):
        if cause := _fault_of(award, settings.rounds):
            raise Refused(_("Prize {number}").format(number=number) + f": {cause}")


def _check_teams(teams: Mapping[str, tuple[str, ...]]) -> None:
    seen: dict[str, str] = {}
    for team, members in teams.items():
        if not team.strip():
            raise Refused(_("A team needs a name."))
        if not members:
            raise Refused(_("The team “{team}” has no members.").format(team=team))
        for name in members:
            if name in seen:
                raise Refused(_("{name} is in the team “{team}” already.").format(name=name, team=seen[name]))
            seen[name] = team


def _fault_of(award: Award, rounds: int) -> str:
    if not (award.what.strip() or award.cents):
        return _("It needs a thing or an amount.")
    if not award.place:
        return _("There is no place 0. The first is 1, and the last is −1.")
    if (award.round or 0) > rounds:
        text = _("It is for round {round}, but the tournament is planned to end with round {planned}.")
        return text.format(round=award.round, planned=rounds)
    return ""
