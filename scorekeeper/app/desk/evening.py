"""A club's evening at several tables: beginning it as the last one was, and what it ends on."""

import datetime
from collections.abc import Sequence
from functools import reduce

import msgspec
from msgspec import Struct

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk.desk import Desk, settings_after
from scorekeeper.app.desk.year import years_table
from scorekeeper.app.kasse import night_account
from scorekeeper.app.reports import load_report
from scorekeeper.games import GAMES
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.records import StoredTournament
from scorekeeper.season.night_account import NightAccount
from scorekeeper.season.ranking import Ranking
from scorekeeper.tournament.draw import layout_of, table_sizes
from scorekeeper.tournament.model import Tournament, TournamentSettings, decode_settings

_SEVERAL_TABLES = 8
_RECENT = 12
# Each evening begins without the last one's.
_OWN = {"rounds": 1, "away": (), "awards": (), "lot": (), "excluded": (), "evening": True}


def needs_several_tables(game: AnyGame, rules: Rules, count: int) -> bool:
    return count > game.most_players or (count >= _SEVERAL_TABLES and count > game.player_range(rules)[1])


def last_evening(archive: Archive, game: str) -> Tournament | None:
    # Usually it is among the latest few, and reading all nights would take a moment.
    for count in (4, 40, 400):
        for one in archive.latest_nights(count, game=game):
            if isinstance(one, StoredTournament) and one.tournament.settings.evening:
                return one.tournament
    return None


def last_at_tables(archive: Archive, game: str) -> tuple[list[str], set[str]]:
    """Who came to the game's latest night if that was an evening, and who came to any of the recent ones.

    A tournament is no such night: its field is not who comes next week.
    """
    recent = archive.latest_nights(_RECENT, game=game)
    usual = [one for one in recent if not isinstance(one, StoredTournament) or one.tournament.settings.evening]
    last = [name for one in usual[:1] if isinstance(one, StoredTournament) for name in one.tournament.present]
    return last, {name for one in usual for name in one.head.players}


class Evening(Struct, frozen=True):
    """One that is about to begin, set up as the `last` was."""

    game: str
    rules: Rules
    here: tuple[str, ...]
    last: Tournament | None

    @property
    def settings(self) -> TournamentSettings:
        """They also name those of the last evening who are absent, so that a fixed table outlasts a missed week."""
        if not self.last:
            return decode_settings(self.game, _OWN, self.rules)
        settings = settings_after(self.last, self.rules, _OWN)
        return reduce(TournamentSettings.without, set(self.last.players) - {*self.here, *self._absent}, settings)

    @property
    def _absent(self) -> list[str]:
        named = self.last.settings.names() if self.last else {}
        wishes = [name for setting in ("apart", "fixed", "teams", "clubs") for name in named.get(setting, ())]
        return [name for name in dict.fromkeys(wishes) if name not in self.here]

    def table_sizes(self) -> tuple[int, ...]:
        game = GAMES[self.game]
        game.tournament_rules.check_rules(self.rules)
        return table_sizes(len(self.here), layout_of(self.settings.table_size, game.player_range(self.rules)))

    def begin(
        self, archive: Archive, title: str, date: datetime.date, season: str | None, order: Sequence[str] | None = None
    ) -> Desk:
        """With the year's `order`, the first round is seated by it. Whoever is not in it comes last."""
        rank = {name: at for at, name in enumerate(order or ())}
        players = [*sorted(self.here, key=lambda name: rank.get(name, len(rank))), *self._absent]
        settings = msgspec.to_builtins(self.settings) | {"away": self._absent, "seeded": order is not None}
        return Desk.create(archive, self.game, self.rules, title, date, season, players=players, **settings)


class EveningOutcome(Struct, frozen=True):
    season: str
    table: Ranking | None
    account: NightAccount


def outcome(desk: Desk) -> EveningOutcome:
    report = load_report(desk.archive, desk.stored.season_id)
    table = years_table(report, desk.standings.game, desk.tournament.rules)
    return EveningOutcome(report.name, table, night_account(desk.archive, desk.stored))
