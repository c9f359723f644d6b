"""The proposed draw, beginning a round, and who sits where."""

import dataclasses
import time
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.desk.told import Told
from scorekeeper.app.desk.tournament_session import TournamentSession, with_round
from scorekeeper.app.desk.year import years_order
from scorekeeper.errors import Refused, Stale
from scorekeeper.i18n import _, ngettext
from scorekeeper.names import alphabetical
from scorekeeper.text import listed
from scorekeeper.tournament.announcements import seats_of
from scorekeeper.tournament.draw import DrawInput, Quality, draw, field_of, kept, quality
from scorekeeper.tournament.draw.judging import repeats_in
from scorekeeper.tournament.model import Seating, Tournament
from scorekeeper.tournament.reseating import seated, swapped
from scorekeeper.tournament.standings import standings


class FoundSeat(Struct, frozen=True):
    """Seat 1 deals first. `proposed`: the round has not begun."""

    name: str
    round: int
    table: int
    seat: int
    bye: bool
    proposed: bool


class Drawn(Struct, frozen=True):
    drawing: "Drawing"
    plan: tuple[Seating, ...]


class Drawing(Struct, frozen=True):
    """A draw to be made. Call it in any thread; `progress` gets 0 to 1, and may raise to cancel."""

    field: DrawInput
    kept: tuple[Seating, ...]
    seed: int

    def __call__(self, progress: Callable[[float], None] | None = None) -> Drawn:
        field, first = self.field, self.kept
        if first and field.ranking is not None:
            return Drawn(self, first)
        rest = dataclasses.replace(field, played=field.played + first, rounds_left=field.rounds_left - len(first))
        return Drawn(self, first + tuple(draw(rest, self.seed, progress)))


class Rounds:
    def __init__(self, session: TournamentSession, told: Told) -> None:
        self._session, self._told = session, told
        self._fitted: tuple[object, tuple[Seating, ...]] = None, ()
        self._seats: dict[int, tuple[object, dict[str, FoundSeat]]] = {}

    # What is shown

    @property
    def plan(self) -> tuple[Seating, ...]:
        """The proposed seating of the rounds after `desk.round`, as far as they are drawn."""
        session = self._session
        plan = session.register.plan[: session.settings.rounds - session.round]
        if not plan or _names(plan[0]) == set(session.tournament.present):
            return plan
        # Someone has joined at a table's own screen since.
        if not self._told.is_known:
            return ()
        if self._fitted[0] != (made_of := (field_of(session.standings), plan)):
            self._fitted = made_of, kept(*made_of)
        return self._fitted[1]

    def plan_for(
        self, changed: Tournament, wishes: bool = False, plan: tuple[Seating, ...] | None = None
    ) -> tuple[Seating, ...]:
        """What is left of the proposal once other people are here, or with `wishes` once theirs have changed."""
        session, plan = self._session, self.plan if plan is None else plan
        if not plan or (not wishes and _names(plan[0]) == set(changed.present)):
            return plan
        if not self._told.is_known:
            # Between rounds, people may be reading the next one off the desk.
            plan = () if wishes or session.running or session.register.basis else plan[:1]
        return kept(field_of(standings(changed, session.standings)), plan, wishes) if plan else ()

    @property
    def known(self) -> int:
        """The last round that has a seating, begun or proposed."""
        return self._session.round + len(self.plan)

    @property
    def partly_drawn(self) -> bool:
        """More rounds could be drawn now. Make a `drawing()` before printing the players' cards."""
        settings = self._session.settings
        return self.known < settings.rounds and (settings.draw == "mix" or not (self.plan or self.missing()))

    def seating(self, round_number: int) -> Seating:
        """Of a round up to `known`. Someone who has left a running table is no longer in it."""
        session = self._session
        if not 1 <= round_number <= self.known:
            raise Refused(_("Round {round} has not been drawn.").format(round=round_number))
        if round_number > session.round:
            return self.plan[round_number - session.round - 1]
        return tuple(map(seated, session.standings.scores[round_number - 1]))

    def seatings(self) -> list[Seating]:
        """From the first round up to `known`."""
        return [self.seating(at + 1) for at in range(self.known)]

    def wrong_cards(self) -> list[str]:
        """Whose printed card is no longer right, or who has none, from A to Z."""
        return sorted(self._told.wrong_cards(self.seatings()), key=alphabetical) if self._told.has_cards else []

    def seats(self, round_number: int) -> list[FoundSeat]:
        """Who sits where, by name from A to Z."""
        return sorted(self.seat_of(round_number).values(), key=lambda seat: alphabetical(seat.name))

    def seat_of(self, round_number: int) -> Mapping[str, FoundSeat]:
        """By name. Kept for as long as the round stays as it is."""
        scores, proposed = self._session.standings.scores, round_number > self._session.round
        source = scores[round_number - 1] if 1 <= round_number <= len(scores) else self.seating(round_number)
        if round_number not in self._seats or self._seats[round_number][0] is not source:
            seats = seats_of(self.seating(round_number))
            named = {
                one.name: FoundSeat(one.name, round_number, one.table, one.seat, one.bye, proposed) for one in seats
            }
            self._seats[round_number] = source, named
        return self._seats[round_number][1]

    def open_to(self, name: str) -> list[int]:
        """The rounds in which he has a seat: the running one and those proposed, then those that are over."""
        first = self._session.round + (not self._session.running)
        numbers = [*range(first, self.known + 1), *range(first - 1, 0, -1)]
        return [number for number in numbers if name in self.seat_of(number)]

    def quality(self) -> Quality:
        """Of the rounds begun and proposed together. Show `.in_words()`."""
        return quality(field_of(self._session.standings), self.plan)

    def in_words(self, round_number: int) -> str:
        """What a proposed round was seated by, unless by lot, and how good the draw is."""
        settings, order = self._session.settings, ""
        if round_number == 1 and settings.seeded:
            order = _("Seated by the year's table.") if settings.evening else _("Seated in the order of signing up.")
        elif round_number > 1 and settings.draw == "standings":
            order = _("Seated by the standings.")
        return " ".join(filter(None, [order, *self.quality().in_words()]))

    def missing(self) -> list[tuple[int, int]]:
        """Round and table of each that is still out."""
        scores = self._session.standings.scores
        return [(at, table) for at, row in enumerate(scores, 1) for table, one in enumerate(row, 1) if not one.finished]

    def missing_in_words(self) -> str:
        """'Round 1: tables 3 and 8 are still out.'"""
        by_round: dict[int, list[int]] = {}
        for at, table in self.missing():
            by_round.setdefault(at, []).append(table)
        sentences = []
        for at, tables in by_round.items():
            text = ngettext(
                "Round {round}: table {tables} is still out.",
                "Round {round}: tables {tables} are still out.",
                len(tables),
            )
            if len(tables) > 8:
                text = _("Round {round}: {count} tables are still out.")
            sentences.append(text.format(round=at, tables=listed(map(str, tables)), count=len(tables)))
        return " ".join(sentences)

    def remark(self) -> str:
        """What to say before `begin`; empty if all is well."""
        basis = self._session.register.basis
        if self.plan and basis and basis != field_of(self._session.standings).ranking:
            return _("The ranking has changed since this round was drawn.")
        return self.missing_in_words()

    # The draw

    def drawing(self, anew: bool = False) -> Drawing:
        """Draws the rounds that have no proposal yet; `anew`, all that have not begun, and differently."""
        session = self._session
        self._check_next(session.settings.evening)
        seed = session.register.seed + anew
        return Drawing(self._field(), () if anew else self.plan, seed)

    def _field(self) -> DrawInput:
        """An evening always has another round."""
        session, field = self._session, field_of(self._session.standings)
        if session.settings.evening and session.settings.seeded and not session.round:
            # Who came after the evening was set up has signed up last, whatever his place in the year.
            season = session.archive.season(session.stored.season_id).name
            order = years_order(session.archive, season, session.standings.game, session.tournament.rules)
            players = dict.fromkeys([*(name for name in order if name in field.players), *field.players])
            field = dataclasses.replace(field, players=tuple(players))
        return dataclasses.replace(field, rounds_left=max(field.rounds_left, session.settings.evening))

    def propose(self, drawn: Drawn) -> None:
        """Store what a `drawing()` gave."""
        session, drawing = self._session, drawn.drawing
        if drawing.field != self._field() or (drawing.kept and drawing.kept != self.plan):
            raise Stale(_("This was changed elsewhere in the meantime. Try again."))
        basis = session.register.basis if drawing.kept else drawing.field.ranking or ()
        number = session.round + len(drawing.kept) + 1
        register = replace(session.register, plan=drawn.plan, seed=drawing.seed, basis=basis)
        settings = replace(session.settings, rounds=session.round + drawing.field.rounds_left)
        session.commit(
            lambda: _("Draw round {round}").format(round=number),
            replace(session.tournament, settings=settings),
            register,
        )

    def draw(self, anew: bool = False) -> None:
        """`drawing` and `propose` at once, for whoever may wait."""
        self.propose(self.drawing(anew)())

    def swap(self, round_number: int, name: str, other: str) -> None:
        """Two change places, in any round. What is written down stays with the seat, and a penalty with the player.

        If that brings more repeats into later proposals that nobody knows yet, they are dropped, to be drawn around it.
        """
        session, names = self._session, {name: other, other: name}
        seating = self.seating(round_number)
        for one in names:
            if not any(one in table for table in seating):
                raise Refused(_("{name} has no seat in round {round}.").format(name=one, round=round_number))

        def label() -> str:
            return _("Swap {name} and {other}").format(name=name, other=other)

        played = field_of(session.standings).played
        before, at = [*played, *self.plan], round_number - 1
        after = [*before[:at], tuple(tuple(names.get(one, one) for one in row) for row in before[at])]
        after += before[round_number : session.round]
        later = before[len(after) :]
        if self._told.is_known or repeats_in(later, after) <= repeats_in(later, before[: len(after)]):
            after += later
        register = replace(session.register, plan=tuple(after[session.round :]))
        if round_number > session.round:
            session.commit(label, register=register)
            return
        tables = swapped(session.standings.scores[round_number - 1], name, other)
        session.commit(label, with_round(session.tournament, round_number, tables), register)

    def begin(self) -> None:
        """The proposed round begins, and its clock starts. Under `mix` a sheet may be missing: see `remark`."""
        session, plan, number = self._session, self.plan, self._session.round + 1
        self._check_next()
        if not plan:
            raise Refused(_("Round {round} has not been drawn.").format(round=number))
        begun = with_round(session.tournament, number, [session.tournament.table(names) for names in plan[0]])
        register = replace(session.register, plan=plan[1:], basis=())
        with session.writing():
            session.commit(lambda: _("Begin round {round}").format(round=number), begun, register)
            session.set_room(round=number, seconds=0, since=time.time(), on_break=False, revealed=None)

    def _check_next(self, open_ended: bool = False) -> None:
        session = self._session
        if session.round >= session.settings.rounds + open_ended:
            raise Refused(_("All planned rounds have begun."))
        if session.settings.draw == "standings" and self.missing():
            text = _("The next round is seated by the ranking, so every result is needed first.")
            raise Refused(f"{text} {self.missing_in_words()}")


def _names(seating: Seating) -> set[str]:
    return {name for table in seating for name in table}
