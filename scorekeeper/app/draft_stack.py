"""What is half entered at a table, and how it is stored."""

from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from scorekeeper.games.draft import Draft
from scorekeeper.games.entering import Entering
from scorekeeper.games.night import Score

D = TypeVar("D", bound=Draft)


class _DraftStack(msgspec.Struct, Generic[D], frozen=True):
    """`drafts` are for the end of the sheet, the last on top. A `correction` of row `target` has its own, above.

    The last three say which night they were last seen against.
    """

    drafts: tuple[D, ...] = ()
    correction: tuple[D, ...] = ()
    target: int | None = None
    inserting: bool = False
    names: tuple[str, ...] = ()
    rows: int = 0
    revision: int = 0


class DraftStack(_DraftStack[Draft], frozen=True):
    @property
    def top(self) -> Draft | None:
        return next(reversed(self.correction or self.drafts), None)

    @property
    def entered(self) -> bool:
        return bool(self.correction) or any(draft != type(draft)() for draft in self.drafts)

    def _with(self, drafts: tuple[Draft, ...]) -> "DraftStack":
        return replace(self, correction=drafts) if self.correction else replace(self, drafts=drafts)

    def with_top(self, draft: Draft) -> "DraftStack":
        return self._with((*(self.correction or self.drafts)[:-1], draft))

    def with_draft(self, draft: Draft) -> "DraftStack":
        """It takes the place of one of its kind, but a blank one brings that back. Other blank ones are dropped."""
        drafts = self.correction or self.drafts
        kin = [one for one in drafts if isinstance(one, type(draft)) or isinstance(draft, type(one))]
        others = [one for one in drafts if one not in kin and one != type(one)()]
        waiting = [one for one in kin if type(one) is type(draft) and draft == type(draft)()]
        return self._with((*others, *(waiting or [draft])))

    def without_top(self) -> "DraftStack":
        return self.uncorrected() if self.correction else replace(self, drafts=self.drafts[:-1])

    def uncorrected(self) -> "DraftStack":
        return replace(self, correction=(), target=None, inserting=False)

    def renamed(self, night: Score) -> "DraftStack":
        """Players keep their order for the whole night, so a new name in an old place is the same person."""
        pairs = zip(self.names, night.totals, strict=False)
        names = {old: new for old, new in pairs if old not in night.totals}
        drafts = tuple(draft.renamed(names) for draft in self.drafts)
        return replace(self, drafts=drafts, names=tuple(night.totals))


def encoded(stack: DraftStack, night: Score, revision: int) -> Any:
    return msgspec.to_builtins(replace(stack, names=tuple(night.totals), rows=len(night.rows), revision=revision))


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
