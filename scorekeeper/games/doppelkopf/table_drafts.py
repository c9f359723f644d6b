"""Drafts of what happens between hands: a throw-in, other seats, and too few players."""

from typing import Self

from msgspec.structs import replace

from scorekeeper.games.common_drafts import EndDraft
from scorekeeper.games.doppelkopf.entries import Redeal, Seats
from scorekeeper.games.draft import PLAYER, Choice, ChoiceGroup, Draft, DraftContext, Incomplete, choices, toggled
from scorekeeper.games.seating_drafts import JoinDraft
from scorekeeper.i18n import N_, _


class RedealDraft(Draft, frozen=True):
    entry_type = Redeal
    ends_deal = True
    called = N_("Thrown in")

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        nines = [_("5 nines")] if now.state.rules.nines else []
        reasons = [_("5 kings"), *nines, _("Misdeal"), _("Armut not taken")]
        return [ChoiceGroup("note", _("Why?"), choices(reasons, [self.note], keys=True))]

    def entry(self, now: DraftContext) -> Redeal:
        return Redeal()


class SeatsDraft(Draft, frozen=True):
    """`order` is clockwise, as far as it has been picked."""

    order: tuple[str, ...] = ()

    entry_type = Seats
    name_fields = ("order",)
    key = "F5"
    called = N_("Change seats")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return len(now.present) > 2

    @classmethod
    def of(cls, now: DraftContext, entry: Seats) -> Self:
        return cls(order=entry.order)

    def seats(self, now: DraftContext) -> tuple[str, ...]:
        """The whole order once at most one is left to pick; else nothing."""
        picked = [name for name in self.order if name in now.present]
        rest = [name for name in now.present if name not in picked]
        return (*picked, *rest) if len(rest) < 2 else ()

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        order = self.seats(now) or self.order
        numbered = tuple(
            replace(one, label=f"{order.index(one.value) + 1}. {one.label}") if one.picked else one
            for one in now.players(order)
        )
        return [
            ChoiceGroup(PLAYER, _("Clockwise"), numbered),
            ChoiceGroup("lots", "", (Choice("lots", _("Draw lots"), "L", tone="gold"),)),
            ChoiceGroup("remark", "", hint=_("Pick the players in their new order, drag their cards, or draw lots.")),
        ]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group == PLAYER:
            return replace(self, order=(value,) if self.seats(now) else toggled(self.order, value))
        left, chance, order = list(now.present), now.chance, []
        while left:
            chance, at = divmod(chance, len(left))
            order.append(left.pop(at))
        return replace(self, order=tuple(order))

    def entry(self, now: DraftContext) -> Seats:
        if not (order := self.seats(now)):
            text = _("Who sits to the left of {name}?") if self.order else _("Who sits in the first seat?")
            raise Incomplete(text.format(name=self.order[-1] if self.order else ""))
        return Seats(order=order)


class TooFewDraft(Draft, frozen=True):
    """It has no field, so that a hand typed out of habit makes nobody's name."""

    called = N_("Fewer than four at the table")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return False

    @classmethod
    def edits(cls, entry: object) -> bool:
        return False

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        ways = Choice("join", JoinDraft.title(), "F4", tone="green"), Choice("end", EndDraft.title(), "F6")
        return [ChoiceGroup("way", _("What now?"), ways)]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        return JoinDraft() if value == "join" else EndDraft()

    def entry(self, now: DraftContext) -> Seats:
        raise Incomplete(_("Someone has to join before the next hand"))
