"""The proposed draw, beginning a round, and who sits where."""

import dataclasses
import time
from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app.desk.ledger import Ledger, with_round
from scorekeeper.errors import Refused, Stale
from scorekeeper.i18n import _, ngettext
from scorekeeper.names import alphabetical
from scorekeeper.text import listed
from scorekeeper.tournament.announcements import seats_of
from scorekeeper.tournament.draw import Field, Quality, draw, field_of, quality
from scorekeeper.tournament.draw.judging import repeats_in
from scorekeeper.tournament.model import Seating
from scorekeeper.tournament.reseating import seated


class Seat(Struct, frozen=True):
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

    field: Field
    kept: tuple[Seating, ...]
    seed: int

    def __call__(self, progress: Callable[[float], None] | None = None) -> Drawn:
        field, kept = self.field, self.kept
        if kept and field.ranking is not None:
            return Drawn(self, kept)
        rest = dataclasses.replace(field, played=field.played + kept, rounds_left=field.rounds_left - len(kept))
        return Drawn(self, kept + tuple(draw(rest, self.seed, progress)))


class Rounds:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._seats: dict[int, tuple[object, dict[str, Seat]]] = {}

    # What is shown

    @property
    def plan(self) -> tuple[Seating, ...]:
        """The proposed seating of the rounds after `desk.round`, as far as they are drawn."""
        ledger, plan = self._ledger, self._ledger.register.plan
        # Someone may have joined at a table's own screen since.
        fits = plan and {name for table in plan[0] for name in table} == set(ledger.tournament.present)
        return plan[: ledger.settings.rounds - ledger.round] if fits else ()

    @property
    def known(self) -> int:
        """The last round that has a seating, begun or proposed."""
        return self._ledger.round + len(self.plan)

    @property
    def partly_drawn(self) -> bool:
        """More rounds could be drawn now. Make a `drawing()` before printing the players' cards."""
        settings = self._ledger.settings
        return self.known < settings.rounds and (settings.draw == "mix" or not (self.plan or self.missing()))

    def seating(self, round_number: int) -> Seating:
        """Of a round up to `known`. Someone who has left a running table is no longer in it."""
        ledger = self._ledger
        if not 1 <= round_number <= self.known:
            raise Refused(_("Round {round} has not been drawn.").format(round=round_number))
        if round_number > ledger.round:
            return self.plan[round_number - ledger.round - 1]
        return tuple(map(seated, ledger.standings.scores[round_number - 1]))

    def seats(self, round_number: int) -> list[Seat]:
        """Who sits where, by name from A to Z."""
        return sorted(self.seat_of(round_number).values(), key=lambda seat: alphabetical(seat.name))

    def seat_of(self, round_number: int) -> Mapping[str, Seat]:
        """By name. Kept for as long as the round stays as it is."""
        scores, proposed = self._ledger.standings.scores, round_number > self._ledger.round
        source = scores[round_number - 1] if 1 <= round_number <= len(scores) else self.seating(round_number)
        if round_number not in self._seats or self._seats[round_number][0] is not source:
            seats = seats_of(self.seating(round_number))
            named = {one.name: Seat(one.name, round_number, one.table, one.seat, one.bye, proposed) for one in seats}
            self._seats[round_number] = source, named
        return self._seats[round_number][1]

    def open_to(self, name: str) -> list[int]:
        """The rounds in which he has a seat that is still of interest: the running one and those proposed."""
        first = self._ledger.round + (not self._ledger.running)
        return [number for number in range(first, self.known + 1) if name in self.seat_of(number)]

    def quality(self) -> Quality:
        """Of the rounds begun and proposed together. Show `.in_words()`."""
        return quality(field_of(self._ledger.standings), self.plan)

    def missing(self) -> list[tuple[int, int]]:
        """Round and table of each that is still out."""
        scores = self._ledger.standings.scores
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
        basis = self._ledger.register.basis
        if self.plan and basis and basis != field_of(self._ledger.standings).ranking:
            return _("The ranking has changed since this round was drawn.")
        return self.missing_in_words()

    # The draw

    def drawing(self, anew: bool = False) -> Drawing:
        """Draws the rounds that have no proposal yet; `anew`, all that have not begun, and differently."""
        ledger = self._ledger
        self._check_next()
        seed = ledger.register.seed + anew
        return Drawing(field_of(ledger.standings), () if anew else self.plan, seed)

    def propose(self, drawn: Drawn) -> None:
        """Store what a `drawing()` gave."""
        ledger, drawing = self._ledger, drawn.drawing
        if drawing.field != field_of(ledger.standings) or (drawing.kept and drawing.kept != self.plan):
            raise Stale(_("This tournament was changed elsewhere in the meantime. Try again."))
        basis = ledger.register.basis if drawing.kept else drawing.field.ranking or ()
        number = ledger.round + len(drawing.kept) + 1
        register = replace(ledger.register, plan=drawn.plan, seed=drawing.seed, basis=basis)
        ledger.commit(lambda: _("Draw round {round}").format(round=number), register=register)

    def draw(self, anew: bool = False) -> None:
        """`drawing` and `propose` at once, for whoever may wait."""
        self.propose(self.drawing(anew)())

    def swap(self, round_number: int, name: str, other: str) -> None:
        """Two change places: in a proposed round, or at tables of the running one that have no entry yet.

        If that brings more repeats into the later proposals, they are dropped, to be drawn around the swap.
        """
        ledger, names = self._ledger, {name: other, other: name}
        seating = self.seating(round_number)
        for one in names:
            if not any(one in table for table in seating):
                raise Refused(_("{name} has no seat in round {round}.").format(name=one, round=round_number))

        def label() -> str:
            return _("Swap {name} and {other}").format(name=name, other=other)

        played = field_of(ledger.standings).played
        before, at = [*played, *self.plan], round_number - 1
        after = [*before[:at], tuple(tuple(names.get(one, one) for one in row) for row in before[at])]
        after += before[round_number : ledger.round]
        later = before[len(after) :]
        if repeats_in(later, after) <= repeats_in(later, before[: len(after)]):
            after += later
        register = replace(ledger.register, plan=tuple(after[ledger.round :]))
        if round_number > ledger.round:
            ledger.commit(label, register=register)
            return
        tables = ledger.tournament.rounds[round_number - 1]
        for table, (night, row) in enumerate(zip(tables, seating, strict=True), 1):
            if night.entries and names.keys() & row:
                raise Refused(_("Table {table} has begun to play, so its seats stay.").format(table=table))
        swapped = [night if night.entries else night.renamed(names) for night in tables]
        ledger.commit(label, with_round(ledger.tournament, round_number, swapped), register)

    def begin(self) -> None:
        """The proposed round begins, and its clock starts. Under `mix` a sheet may be missing: see `remark`."""
        ledger, plan, number = self._ledger, self.plan, self._ledger.round + 1
        self._check_next()
        if not plan:
            raise Refused(_("Round {round} has not been drawn.").format(round=number))
        begun = with_round(ledger.tournament, number, [ledger.tournament.table(names) for names in plan[0]])
        register = replace(ledger.register, plan=plan[1:], basis=())
        with ledger.writing():
            ledger.commit(lambda: _("Begin round {round}").format(round=number), begun, register)
            ledger.set_room(round=number, seconds=0, since=time.time(), on_break=False, revealed=None)

    def _check_next(self) -> None:
        ledger = self._ledger
        if ledger.round >= ledger.settings.rounds:
            raise Refused(_("All planned rounds have begun."))
        if ledger.settings.draw == "standings" and self.missing():
            text = _("The next round is seated by the ranking, so every result is needed first.")
            raise Refused(f"{text} {self.missing_in_words()}")
