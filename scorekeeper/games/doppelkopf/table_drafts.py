"""Drafts of what happens between hands: a throw-in, coming, going and overruling."""

from typing import Any, Self

from msgspec.structs import replace

from scorekeeper.games.doppelkopf import names, seats
from scorekeeper.games.doppelkopf.entries import Adjust, Redeal
from scorekeeper.games.doppelkopf.rules import CLOSING_ROUNDS, MOST_HANDS, MOST_POT
from scorekeeper.games.draft import PLAYER, Draft, Group, Incomplete, Moment, choices, typed_number
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling


class RedealDraft(Draft, frozen=True):
    entry_type = Redeal

    @classmethod
    def title(cls) -> str:
        return _("Thrown in")

    def groups(self, now: Moment) -> list[Group]:
        nines = [_("5 nines")] if now.state.rules.nines else []
        reasons = [_("5 kings"), *nines, _("Misdeal"), _("Armut not taken")]
        return [Group("note", _("Why?"), choices(reasons, [self.note], keys=True))]

    def entry(self, now: Moment) -> Redeal:
        return Redeal()


class JoinDraft(Draft, frozen=True):
    name: str = ""
    player: str | None = None

    entry_type = Join
    name_fields = ("name", "player")

    @classmethod
    def title(cls) -> str:
        return _("Someone joins")

    @classmethod
    def offered(cls, now: Moment) -> bool:
        return len(now.state.present) < seats.MOST

    @classmethod
    def of(cls, now: Moment, entry: Join) -> Self:
        return cls(name=entry.player, player=entry.after)

    def _after(self, now: Moment) -> str | None:
        return self.player or next(reversed(now.state.present), None)

    def groups(self, now: Moment) -> list[Group]:
        likely = dict.fromkeys([*now.state.totals, *(name for name in now.known if name not in now.retired)])
        absent = [name for name in likely if name not in now.state.present][:6]
        return [
            Group("name", _("Who is coming?"), choices(absent, [self.name]), text=self.name),
            Group(PLAYER, _("To the left of"), choices(now.state.present, [self._after(now)], keys=True)),
        ]

    def choose(self, now: Moment, group: str, value: str) -> Draft:
        return replace(self, **{group: value})

    def entry(self, now: Moment) -> Join:
        if not (name := known_spelling(self.name, [*now.state.totals, *now.known])):
            raise Incomplete(_("Who is coming?"))
        return Join(player=name, after=self._after(now))


class LeaveDraft(Draft, frozen=True):
    player: str | None = None

    entry_type = Leave
    name_fields = ("player",)

    @classmethod
    def title(cls) -> str:
        return _("Someone leaves")

    @classmethod
    def of(cls, now: Moment, entry: Leave) -> Self:
        return cls(player=entry.player)

    def groups(self, now: Moment) -> list[Group]:
        return [Group(PLAYER, _("Who is leaving?"), choices(now.state.present, [self.player], keys=True))]

    def entry(self, now: Moment) -> Leave:
        if self.player is None:
            raise Incomplete(_("Who is leaving?"))
        return Leave(player=self.player)


class AdjustDraft(Draft, frozen=True):
    """Topf and Bock show what they are; only what is typed becomes part of the entry."""

    pot: str | None = None
    bock: str | None = None
    dealer: str | None = None
    waive: tuple[str, ...] = ()
    skip: tuple[Any, ...] = ()

    entry_type = Adjust
    name_fields = ("dealer", "waive")

    @classmethod
    def title(cls) -> str:
        return _("Overrule: dealer, Bock, Topf, duties")

    @classmethod
    def of(cls, now: Moment, entry: Adjust) -> Self:
        pot, bock = (None if number is None else str(number) for number in (entry.pot, entry.bock))
        return cls(pot=pot, bock=bock, dealer=entry.dealer, waive=entry.waive, skip=entry.skip)

    def groups(self, now: Moment) -> list[Group]:
        state = now.state
        pot, bock = (
            str(state.pot) if self.pot is None else self.pot,
            str(len(state.bock)) if self.bock is None else self.bock,
        )
        owing = [name for name in state.totals if state.owed[name] or state.debts_of(name) or name in self.waive]
        rounds = [*filter(state.closing_left, state.rules.closing_rounds), *self.skip]
        return [
            Group("dealer", _("Next dealer"), choices(state.present, [self.dealer], keys=True)),
            Group("pot", _("Points in the Topf"), text=None if state.pot is None else pot, numeric=True),
            Group("bock", _("Bock hands to come"), text=bock, numeric=True),
            Group("waive", _("Waive the duties of"), choices(owing, self.waive)),
            Group("skip", _("Skip"), choices({kind: names.kind(kind) for kind in rounds}, self.skip)),
        ]

    def choose(self, now: Moment, group: str, value: str) -> Draft:
        return replace(self, **{group: value}) if group in ("pot", "bock") else super().choose(now, group, value)

    def entry(self, now: Moment) -> Adjust:
        entry = Adjust(
            pot=typed_number(self.pot or "", _("Points in the Topf"), 0, MOST_POT),
            bock=typed_number(self.bock or "", _("Bock hands to come"), 0, MOST_HANDS),
            dealer=self.dealer,
            waive=self.waive,
            skip=tuple(kind for kind in CLOSING_ROUNDS if kind in self.skip),
        )
        if entry == Adjust():
            raise Incomplete(_("What does the table decide?"))
        return entry
