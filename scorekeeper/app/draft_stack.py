"""What is half entered at a table, and how it is stored."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from scorekeeper.games.base import State
from scorekeeper.games.draft import Draft
from scorekeeper.games.entering import Entering
from scorekeeper.games.entries import Entry

D = TypeVar("D", bound=Draft)


def count_kinds(entries: Iterable[Entry]) -> dict[str, int]:
    return dict(Counter(type(entry).__name__ for entry in entries))


def added_since(kinds: Mapping[str, int], entries: Iterable[Entry]) -> tuple[int, ...]:
    """Where the new entries are. They need not be the last, since a hand goes before a latecomer who came during it."""
    left, added = Counter(kinds), []
    for index, entry in enumerate(entries):
        left[type(entry).__name__] -= 1
        if left[type(entry).__name__] < 0:
            added.append(index)
    return tuple(added)


class _DraftStack(msgspec.Struct, Generic[D], frozen=True):
    # For the end of the sheet, the last on top.
    drafts: tuple[D, ...] = ()
    # A correction of row `target` has its own, above those.
    correction: tuple[D, ...] = ()
    target: int | None = None
    inserting: bool = False
    # Begun after an entry that was then taken back. They return when the night has so many rows again, the last first.
    waiting: tuple[tuple[int, tuple[D, ...]], ...] = ()
    # The rows that were booked elsewhere, and so may be what is entered here.
    arrived: tuple[int, ...] = ()
    # What the night has asked here. Once called off, it is not asked again.
    asked: D | None = None
    # All who were on the sheet when the first of the drafts was begun.
    seats: tuple[str, ...] = ()
    # The night that they were last seen against.
    player_ids: dict[str, Any] = {}
    rows: int = 0
    kinds: dict[str, int] | None = None
    revision: int = 0


class DraftStack(_DraftStack[Draft], frozen=True):
    @property
    def top(self) -> Draft | None:
        return next(reversed(self.correction or self.drafts), None)

    @property
    def entered(self) -> bool:
        """Someone has chosen something."""
        return bool(self.correction or self.waiting) or not all(map(self._is_untouched, self.drafts))

    @property
    def worth_keeping(self) -> bool:
        return self.entered or self.asked is not None

    def _is_untouched(self, draft: Draft) -> bool:
        return draft.is_blank or draft.released() == self.asked

    def _with(self, drafts: tuple[Draft, ...]) -> "DraftStack":
        return replace(self, correction=drafts) if self.correction else replace(self, drafts=drafts)

    def _each(self, change: Callable[[Draft], Draft]) -> "DraftStack":
        return replace(self, drafts=tuple(map(change, self.drafts)))

    def _each_waiting(self, change: Callable[[Draft], Draft]) -> "DraftStack":
        return replace(self, waiting=tuple((rows, tuple(map(change, drafts))) for rows, drafts in self.waiting))

    def with_top(self, draft: Draft) -> "DraftStack":
        return self._with((*(self.correction or self.drafts)[:-1], draft))

    def with_draft(self, draft: Draft) -> "DraftStack":
        """It takes the place of one of its kind, but a blank one brings that back. Other blank ones are dropped."""
        drafts = self.correction or self.drafts
        kin = [one for one in drafts if isinstance(one, type(draft)) or isinstance(draft, type(one))]
        others = [one for one in drafts if one not in kin and not one.is_blank]
        begun = [one for one in kin if type(one) is type(draft) and draft.is_blank]
        return self._with((*others, *(begun or [draft])))

    def without_top(self) -> "DraftStack":
        return self.uncorrected() if self.correction else replace(self, drafts=self.drafts[:-1])

    def uncorrected(self) -> "DraftStack":
        return replace(self, correction=(), target=None, inserting=False)

    def asking(self, question: Draft | None) -> "DraftStack":
        """A new question waits until nothing is half entered. The old one goes, unless someone has typed in it."""
        if question == self.asked:
            return self
        rest = replace(self, drafts=tuple(one for one in self.drafts if one.released() != self.asked), asked=None)
        return replace(rest.with_draft(question), asked=question) if question and not rest.entered else rest

    # Taking an entry back

    def making_way(self, taken_back: Entry, rows: int) -> "DraftStack":
        """What was begun as the entry after the last of `rows` must not be mistaken for that one."""
        begun = tuple(draft for draft in self.drafts if not self._is_untouched(draft))
        if begun and (taken_back.is_numbered or any(draft.edits(taken_back) for draft in begun)):
            return replace(self, drafts=(), waiting=(*self.waiting, (rows, begun)))
        return self

    def resumed(self, rows: int | None = None) -> "DraftStack":
        """Without `rows`, whatever the night has."""
        due = self.waiting and (rows is None or rows >= self.waiting[-1][0])
        if due and all(draft.is_blank for draft in self.drafts):
            return replace(self, drafts=self.waiting[-1][1], waiting=self.waiting[:-1])
        return self

    # The people that the drafts are for

    def bound(self, state: State) -> "DraftStack":
        """From its first choice on, a draft is for the people who were shown then."""
        seats = self.seats if self.entered and self.seats else tuple(state.totals)
        return replace(self, seats=seats)._each(lambda draft: type(draft)() if draft.is_blank else draft.bound(state))

    def released(self, state: State, but: Collection[Draft] = ()) -> "DraftStack":
        """Before a change that is made on this very screen: the drafts for the table as it is go along with it."""

        def release(draft: Draft) -> Draft:
            return draft.released() if draft.fits(state) and draft not in but else draft

        return self._each(release)._each_waiting(release)

    def renamed(self, names: Mapping[str, str]) -> "DraftStack":
        seats, asked = tuple(names.get(name, name) for name in self.seats), self.asked and self.asked.renamed(names)
        stack = replace(self, seats=seats, asked=asked)
        return stack._each(lambda draft: draft.renamed(names))._each_waiting(lambda draft: draft.renamed(names))

    def with_players(self, ids: Mapping[str, Any]) -> "DraftStack":
        """A new name is followed by the player's id. Whoever has merely taken his seat is someone else."""
        names = {id_: name for name, id_ in ids.items() if name not in self.player_ids}
        renames = {old: names[id_] for old, id_ in self.player_ids.items() if old not in ids and id_ in names}
        return replace(self.renamed(renames), player_ids=dict(ids))


def decoded(entering: Entering, data: object, revision: int) -> DraftStack:
    """What another version of the program has left is not worth a message."""
    if not data:
        return DraftStack()
    kind: Any = _DraftStack
    try:
        stack = DraftStack(*msgspec.structs.astuple(msgspec.convert(data, kind[reduce(or_, entering.drafts)])))
    except msgspec.ValidationError:
        return DraftStack()
    return stack if stack.revision == revision else stack.uncorrected()
