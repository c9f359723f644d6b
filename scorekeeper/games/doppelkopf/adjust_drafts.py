"""Drafts in which the table overrules: all at once, or the Topf, the Bock or the last round alone."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from scorekeeper.games.doppelkopf import bock, names
from scorekeeper.games.doppelkopf.entries import Adjust
from scorekeeper.games.doppelkopf.rules import CLOSING_ROUNDS, MOST_HANDS, MOST_POT
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext, Incomplete, choices, typed_number
from scorekeeper.i18n import N_, _


class AdjustDraft(Draft, frozen=True):
    """The fields show what is; only what is typed becomes part of the entry. `levels` is a given Bock queue."""

    pot: str | None = None
    bock: str | None = None
    doubled: str | None = None
    levels: tuple[int, ...] | None = None
    hands_left: str | None = None
    dealer: str | None = None
    waive: tuple[str, ...] = ()
    skip: tuple[Any, ...] = ()

    entry_type = Adjust
    name_fields = ("dealer", "waive")
    called = N_("Overrule: dealer, Bock, Topf, duties")

    @classmethod
    def of(cls, now: DraftContext, entry: Adjust) -> Self:
        pot, count, left = (
            str(one) if isinstance(one, int) else None for one in (entry.pot, entry.bock, entry.hands_left)
        )
        # The queue is spelled out, or a single Bock would take over the Doppelbock that it replaced.
        levels = (1,) * entry.bock if isinstance(entry.bock, int) else entry.bock
        return cls(
            pot=pot, bock=count, levels=levels, hands_left=left, dealer=entry.dealer, waive=entry.waive, skip=entry.skip
        )

    def _queue(self, state: DokoState) -> tuple[int, ...]:
        return tuple(state.bock_levels) if self.levels is None else self.levels

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        state, queue = now.state, self._queue(now.state)
        owing = [name for name in state.totals if state.owed[name] or state.debts_of(name) or name in self.waive]
        rounds = [*filter(state.closing_left, state.rules.closing_rounds), *self.skip]
        doubled = sum(level > 1 for level in queue)
        numbers = [
            ("pot", _("Points in the Topf"), state.pot),
            ("bock", _("Bock hands to come"), len(queue)),
            ("doubled", _("Of them Doppelbock"), doubled if doubled or state.rules.max_bock > 1 else None),
            ("hands_left", _("Hands left in the last round"), state.hands_left),
        ]
        return [
            ChoiceGroup("dealer", _("Next dealer"), now.players([self.dealer])),
            *(
                ChoiceGroup(id_, label, text=str(number) if typed is None else typed, numeric=True)
                for id_, label, number in numbers
                if (typed := getattr(self, id_)) is not None or number is not None
            ),
            ChoiceGroup("waive", _("Waive the duties of"), choices(owing, self.waive)),
            ChoiceGroup("skip", _("Skip"), choices({kind: names.kind(kind) for kind in rounds}, self.skip)),
        ]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group in ("dealer", "waive", "skip"):
            return super().choose(now, group, value)
        return replace(self, **{group: value})

    def _bock(self, state: DokoState) -> int | tuple[int, ...] | None:
        count = typed_number(self.bock or "", _("Bock hands to come"), 0, MOST_HANDS)
        doubled = typed_number(self.doubled or "", _("Of them Doppelbock"), 0, MOST_HANDS)
        if count is None and doubled is None:
            return self.levels
        queue = self._queue(state)
        count = max(len(queue), doubled or 0) if count is None else count
        levels = ((queue if doubled is None else (2,) * doubled) + (1,) * count)[:count]
        return levels if max(levels, default=1) > 1 else count

    def entry(self, now: DraftContext) -> Adjust:
        entry = Adjust(
            pot=typed_number(self.pot or "", _("Points in the Topf"), 0, MOST_POT),
            bock=self._bock(now.state),
            hands_left=typed_number(self.hands_left or "", _("Hands left in the last round"), 0, MOST_HANDS),
            dealer=self.dealer,
            waive=self.waive,
            skip=tuple(kind for kind in CLOSING_ROUNDS if kind in self.skip),
        )
        if entry == Adjust():
            raise Incomplete(_("What does the table decide?"))
        return entry


class _OneNumber(AdjustDraft, frozen=True):
    """One of the fields, with its usual values beside it."""

    fields: ClassVar[tuple[str, ...]]

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return False

    def usual(self, state: DokoState) -> Mapping[Any, str]:
        raise NotImplementedError

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        own, *others = [group for group in super().groups(now) if group.id in self.fields] or [ChoiceGroup("", "")]
        usual = choices({str(number): label for number, label in self.usual(now.state).items()}, [own.text])
        keyed = tuple(replace(choice, key=key) for choice, key in zip(usual, "ASDF", strict=False))
        return [replace(own, choices=keyed), *others]


class PotDraft(_OneNumber, frozen=True):
    fields = ("pot",)
    called = N_("Set the Topf")

    def usual(self, state: DokoState) -> dict[int, str]:
        return {state.rules.pot or 0: _("Full again")} | {0: _("Empty the Topf now")}


class BockDraft(_OneNumber, frozen=True):
    fields = ("bock", "doubled")
    called = N_("Set the Bock")

    def usual(self, state: DokoState) -> dict[int | str, str]:
        return {"more": _("One more Bockrunde"), 0: _("no Bock")}

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if (group, value) != ("bock", "more"):
            return super().choose(now, group, value)
        state, chosen = now.state, self._bock(now.state)
        queue = bock.set_by_the_table(state.bock_levels if chosen is None else chosen)
        hands = state.rules.bock_hands or len(state.present)
        levels = tuple(map(len, bock.with_round(queue, hands, state.rules.max_bock, bock.BY_THE_TABLE)))
        return replace(self, levels=levels, bock=str(len(levels)), doubled=None)


class LastRoundDraft(_OneNumber, frozen=True):
    fields = ("hands_left",)
    key = "F9"
    called = N_("Last round")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return bool(now.state.turn.phase == "open")

    def _filled(self, now: DraftContext) -> Self:
        due = now.state.hands_left or len(now.present)
        return replace(self, hands_left=str(due)) if self.hands_left is None else self

    def usual(self, state: DokoState) -> dict[int, str]:
        count = len(state.present)
        return {count: _("One round"), 2 * count: _("Two rounds"), 1: _("Last hand"), 0: _("Time is up")}

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        return _OneNumber.groups(self._filled(now), now)

    def entry(self, now: DraftContext) -> Adjust:
        return _OneNumber.entry(self._filled(now), now)
