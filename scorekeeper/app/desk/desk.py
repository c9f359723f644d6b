"""A tournament as a whole: setting it up, where it stands, and the one next step."""

import datetime
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk.clock_and_display import Room
from scorekeeper.app.desk.people import People
from scorekeeper.app.desk.prizes import Prizes
from scorekeeper.app.desk.results import DeskResults
from scorekeeper.app.desk.rounds import Rounds
from scorekeeper.app.desk.told import Told
from scorekeeper.app.desk.tournament_session import TournamentSession
from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import TournamentFile, write_tournament
from scorekeeper.games.base import Rules
from scorekeeper.i18n import _
from scorekeeper.records import Register
from scorekeeper.tournament.model import Tournament, TournamentSettings, decode_settings
from scorekeeper.tournament.standings import standings

StepKind = Literal["sign_up", "draw", "begin", "wait", "resume", "lot", "reveal", "done"]


class DeskStage(Struct, frozen=True):
    """A word of the strip. `round` is 0 for the sign-up and None for the prize-giving."""

    label: str
    round: int | None
    state: Literal["done", "now", "later"]


class NextStep(Struct, frozen=True):
    """The one button. 'sign_up', 'wait' and 'done' do nothing; `remark` says why, or what to confirm first.

    'draw' is `rounds.drawing()`, 'begin' `rounds.begin()`, 'resume' `room.resume()`, 'reveal' `room.reveal()`.
    'lot' asks for `prizes.draw_lot()`, or goes on to `room.reveal()` where they share.
    """

    kind: StepKind
    label: str
    remark: str = ""

    @property
    def possible(self) -> bool:
        return self.kind not in ("sign_up", "wait", "done")


def settings_after(old: Tournament, rules: Rules, changes: Mapping[str, Any]) -> TournamentSettings:
    """A setting that stood at a default which depends on others follows them."""
    kept = msgspec.to_builtins(old.settings)
    if changes.get("table_size", old.settings.table_size) != old.settings.table_size:
        del kept["place_points"]
    if (
        old.settings.missed
        == decode_settings(old.game, {"rounds": 1, "evening": old.settings.evening}, old.rules).missed
    ):
        del kept["missed"]
    return decode_settings(old.game, {**kept, **changes}, rules)


class Desk(TournamentSession):
    def __init__(self, archive: Archive, tournament_id: int) -> None:
        super().__init__(archive, tournament_id)
        self.told = Told(self)
        self.rounds = Rounds(self, self.told)
        self.prizes = Prizes(self)
        self.people = People(self, self.rounds)
        self.results = DeskResults(self)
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
        players: Sequence[str] = (),
        ranked: bool = True,
        **settings: Any,
    ) -> Self:
        """`settings` are those of the file's `tournament`; `rounds` is needed. No undo step: it is deleted instead.

        Without a `seed` each tournament gets its own, or a club would sit the same way every year.
        `players` are in the known players' spelling. Only one that is `ranked` counts for the season.
        """
        date = date or datetime.date.today()
        plan = decode_settings(game, settings, rules)
        counted = standings(
            Tournament(game=game, players=tuple(players), rules=rules, settings=plan, date=date, title=title.strip())
        )
        register = Register(seed=secrets.randbelow(1_000_000) if seed is None else seed)
        with archive.changing() as store:
            tournament_id = store.tournaments.begin(counted, register, season or archive.season_for(date), ranked)
            archive.watch({tournament_id: None})
        return cls(archive, tournament_id)

    @property
    def title(self) -> str:
        return self.tournament.name

    def configure(
        self, title: str | None = None, date: datetime.date | None = None, rules: Rules | None = None, **settings: Any
    ) -> None:
        """Change what is given, at any time. New rules count for every table."""
        old = self.tournament
        if self.round and settings.get("table_size", old.settings.table_size) != old.settings.table_size:
            raise Refused(_("The size of the tables cannot change once a round has begun."))
        new = replace(
            old,
            title=old.title if title is None else title.strip(),
            date=date or old.date,
            rules=rules or old.rules,
            settings=settings_after(old, rules or old.rules, settings),
            rounds=tuple(tuple(replace(night, rules=rules or old.rules) for night in row) for row in old.rounds),
        )

        def differs(*keys: str) -> bool:
            return any(getattr(new.settings, key) != getattr(old.settings, key) for key in keys)

        register = self.register
        if differs("table_size", "draw", "seeded"):
            register = replace(register, plan=())
        elif differs("apart", "fixed", "away", "teams", "excluded"):
            register = replace(register, plan=self.rounds.plan_for(new, wishes=True))
        self.commit(lambda: _("Change the settings"), new, register)

    def end_early(self) -> None:
        """The latest round becomes the last. The later ones take their draw and their prizes with them."""
        awards = tuple(one for one in self.settings.awards if (one.round or 0) <= self.round)
        ended = replace(self.tournament, settings=replace(self.settings, rounds=max(self.round, 1), awards=awards))
        self.commit(
            lambda: _("Make round {round} the last").format(round=ended.settings.rounds),
            ended,
            replace(self.register, plan=()),
        )

    def stages(self) -> list[DeskStage]:
        """Sign-up, each round, prize-giving. A round that is drawn is the present one once the last is over."""
        count = self.settings.rounds
        now = count + 1 if self.standings.finished else self.round + (not self.running and bool(self.rounds.plan))
        first, last = (_("Who is here"), _("Result")) if self.settings.evening else (_("Sign-up"), _("Prize-giving"))
        labels = [first, *(_("Round {number}").format(number=at + 1) for at in range(count)), last]
        return [
            DeskStage(label, at if at <= count else None, "done" if at < now else "now" if at == now else "later")
            for at, label in enumerate(labels)
        ]

    def next_step(self) -> NextStep:
        rounds, room, number = self.rounds, self.room, self.round + 1
        if room.on_break:
            return NextStep("resume", _("End the break"))
        all_begun = self.round == self.settings.rounds
        if all_begun and not self.settings.evening:
            if not self.standings.finished:
                return NextStep("wait", _("Prize-giving"), rounds.missing_in_words())
            if room.revealed is None and self.prizes.ties():
                return NextStep("lot", _("Draw the lot …"), self._wrong_sums())
            if room.revealed is None:
                return NextStep("reveal", _("Begin the prize-giving"), self._wrong_sums())
            if room.all_revealed:
                return NextStep("done", _("The tournament is over"))
            call = room.awards()[room.revealed]
            place = _("Show place {rank}").format(rank=call.rank)
            return NextStep("reveal", place if call.kind == "place" else _("Show “{prize}”").format(prize=call.heading))
        draw = _("Another round") if all_begun else _("Draw round {round}").format(round=number)
        if self.settings.draw == "standings" and rounds.missing():
            return NextStep("wait", draw, rounds.missing_in_words())
        if rounds.plan:
            return NextStep("begin", _("Begin round {round}").format(round=number), rounds.remark())
        return (
            NextStep("draw", draw)
            if self.people.table_sizes()
            else NextStep("sign_up", draw, self.people.tables_in_words())
        )

    def _wrong_sums(self) -> str:
        text = _("Round {round}, table {table} does not add up.")
        return " ".join(text.format(round=at, table=table) for at, table in self.results.wrong_sums()[:3])

    def save_file(self, path: Path) -> None:
        """As a tournament file. Who has paid and the proposed draw are no part of it."""
        season = self.archive.season(self.stored.season_id).name
        write_tournament(TournamentFile(self.tournament, self.stored.uid, season), path)
