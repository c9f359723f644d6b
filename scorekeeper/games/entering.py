"""A game's side of the table: its drafts and its board."""

from abc import ABC, abstractmethod
from typing import Any

from scorekeeper.games.board import Board
from scorekeeper.games.common_drafts import EndDraft, ManualDraft, StandInDraft
from scorekeeper.games.draft import Draft, DraftContext
from scorekeeper.games.entries import Entry


class Entering(ABC):
    # In the order of the Table menu. An entry is corrected in the first that edits it.
    drafts: tuple[type[Draft], ...] = (StandInDraft, ManualDraft, EndDraft)

    def due(self, now: DraftContext) -> type[Draft]:
        return self.drafts[0]

    @abstractmethod
    def board(self, now: DraftContext, draft: Draft) -> Board: ...

    def phases(self, now: DraftContext) -> list[tuple[str, bool]]:
        """The night's stages, each with whether it is the present one."""
        return []

    def shortcuts(self, now: DraftContext) -> list[tuple[str, Draft]]:
        """Items of the Table menu that open a draft already filled in."""
        return []

    def reopened(self, now: DraftContext, entry: Entry) -> Draft:
        return next(kind for kind in self.drafts if kind.edits(entry)).reopened(now, entry)

    def question(self, now: DraftContext) -> Draft | None:
        """What the table should be asked before it goes on. Each screen asks once, however late it is opened."""
        return None

    def moved(self, now: DraftContext, draft: Draft, name: str, seat: int) -> Draft:
        """What dragging a card of a movable board to another seat begins."""
        return draft

    def habits(self, now: DraftContext, draft: Draft) -> dict[str, Any]:
        """What working in this draft tells of the table's ways. Later moments have it, in other nights too."""
        return {}

    def keys(self, now: DraftContext) -> list[tuple[str, str]]:
        """Keys and what they do under this night's rules, for F1."""
        return []
