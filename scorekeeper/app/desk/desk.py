"""A tournament as a whole: setting it up, where it stands, and the one next step."""

import datetime
import secrets
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk.clock_and_display import Room
from scorekeeper.app.desk.ledger import Ledger
from scorekeeper.app.desk.people import People
from scorekeeper.app.desk.results import Results
from scorekeeper.app.desk.rounds import Rounds
from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import TournamentFile, write_tournament
from scorekeeper.games.base import Rules
from scorekeeper.i18n import _
from scorekeeper.records import Register
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.standings import standings

StepKind = Literal["sign_up", "draw", "begin", "wait", "resume", "reveal", "done"]


class Stage(Struct, frozen=True):
    """A word of the strip. `round` is 0 for the sign-up and None for the prize-giving."""

    label: str
    round: int | None
    state: Literal["done", "now", "later"]


class Step(Struct, frozen=True):
    """The one button. 'sign_up', 'wait' and 'done' do nothing; `remark` says why, or what to confirm first.

    'draw' is `rounds.drawing()`, 'begin' `rounds.begin()`, 'resume' `room.resume()`, 'reveal' `room.reveal()`.
    """

    kind: StepKind
    label: str
    remark: str = ""

    @property
    def possible(self) -> bool:
        return self.kind not in ("sign_up", "wait", "done")


class Desk(Ledger):
    def __init__(self, archive: Archive, tournament_id: int) -> None:
        super().__init__(archive, tournament_id)
        self.rounds = Rounds(self)
        self.people = People(self, self.rounds)
        self.results = Results(self)
        self.room = Room(self, self.rounds)

    @classmethod
    def create(
        cls,
        archive: Archive,
        game: str,
        rules: Rules,
        title: str = "",
        date: datetime.date | None = None,
        season: str | None = None,
        seed: int | None = None,
        **settings: Any,
    ) -> Self:
        """`settings` are those of the file's `tournament`; `rounds` is needed. No undo step: it is deleted instead.

        Without a `seed` each tournament gets its own, or a club would sit the same way every year.
        """
        date = date or datetime.date.today()
        plan = decode_settings(game, settings)
        counted = standings(
            Tournament(game=game, players=(), rules=rules, settings=plan, date=date, title=title.strip())
        )
        register = Register(seed=secrets.randbelow(1_000_000) if seed is None else seed)
        with archive.changing() as store:
            tournament_id = store.tournaments.begin(counted, register, season or archive.season_for(date))
            archive.watch({tournament_id: None})
        return cls(archive, tournament_id)

    @property
    def title(self) -> str:
        return self.tournament.title or _("Tournament")

    def configure(
        self, title: str | None = None, date: datetime.date | None = None, rules: Rules | None = None, **settings: Any
    ) -> None:
        """Change what is given, at any time. `rounds=desk.round` ends it early. New rules count for every table."""
        old = self.tournament
        kept = msgspec.to_builtins(old.settings)
        if settings.get("table_size", old.settings.table_size) != old.settings.table_size:
            if self.round:
                raise Refused(_("The size of the tables cannot change once a round has begun."))
            del kept["place_points"]
        new = replace(
            old,
            title=old.title if title is None else title.strip(),
            date=date or old.date,
            rules=rules or old.rules,
            settings=decode_settings(old.game, kept | settings),
            rounds=tuple(tuple(replace(night, rules=rules or old.rules) for night in row) for row in old.rounds),
        )
        drawn_by = ("table_size", "draw", "apart", "fixed", "away")
        same = all(getattr(new.settings, key) == getattr(old.settings, key) for key in drawn_by)
        self.commit(lambda: _("Change the tournament"), new, self.register if same else replace(self.register, plan=()))

    def stages(self) -> list[Stage]:
        """Sign-up, each round, prize-giving. A round that is drawn is the present one once the last is over."""
        count = self.settings.rounds
        now = count + 1 if self.standings.finished else self.round + (not self.running and bool(self.rounds.plan))
        labels = [_("Sign-up"), *(_("Round {number}").format(number=at + 1) for at in range(count)), _("Prize-giving")]
        return [
            Stage(label, at if at <= count else None, "done" if at < now else "now" if at == now else "later")
            for at, label in enumerate(labels)
        ]

    def next_step(self) -> Step:
        rounds, room, number = self.rounds, self.room, self.round + 1
        if room.on_break:
            return Step("resume", _("End the break"))
        if self.round == self.settings.rounds:
            if not self.standings.finished:
                return Step("wait", _("Prize-giving"), rounds.missing_in_words())
            if room.revealed is None:
                return Step("reveal", _("Begin the prize-giving"), self._wrong_sums())
            if room.all_revealed:
                return Step("done", _("The tournament is over"))
            return Step("reveal", _("Show place {rank}").format(rank=room.awards()[room.revealed].rank))
        draw = _("Draw round {round}").format(round=number)
        if self.settings.draw == "standings" and rounds.missing():
            return Step("wait", draw, rounds.missing_in_words())
        if rounds.plan:
            return Step("begin", _("Begin round {round}").format(round=number), rounds.remark())
        return Step("draw", draw) if self.people.table_sizes() else Step("sign_up", draw, self.people.tables_in_words())

    def _wrong_sums(self) -> str:
        text = _("Round {round}, table {table} does not add up.")
        return " ".join(text.format(round=at, table=table) for at, table in self.results.wrong_sums()[:3])

    def save_file(self, path: Path) -> None:
        """As a tournament file. Who has paid and the proposed draw are no part of it."""
        season = self.archive.season(self.stored.season_id).name
        write_tournament(TournamentFile(self.tournament, self.stored.uid, season), path)
