"""Bambuti at the table: every mask is followed, or only the scorings go on the pad."""

from typing import Any

from scorekeeper.games.bambuti.board import board
from scorekeeper.games.bambuti.drafts import LayoutDraft, PadDraft, PlayDraft
from scorekeeper.games.board import Board
from scorekeeper.games.common_drafts import ManualDraft
from scorekeeper.games.draft import Draft, DraftContext
from scorekeeper.games.entering import Entering
from scorekeeper.i18n import _


class BambutiEntering(Entering):
    drafts = (LayoutDraft, PlayDraft, PadDraft, *Entering.drafts)

    def due(self, now: DraftContext) -> type[Draft]:
        if now.state.rows:
            return PlayDraft
        if not PadDraft.offered(now):
            return ManualDraft
        return PadDraft if now.habits.get("pad") or any(now.state.totals.values()) else LayoutDraft

    def board(self, now: DraftContext, draft: Draft) -> Board:
        pad = isinstance(draft, PadDraft) or (self.due(now) is not LayoutDraft and not isinstance(draft, LayoutDraft))
        return board(now, draft, pad and not now.state.rows)

    def habits(self, now: DraftContext, draft: Draft) -> dict[str, Any]:
        chosen = isinstance(draft, LayoutDraft | PadDraft) and not now.correcting and LayoutDraft.offered(now)
        return {"pad": isinstance(draft, PadDraft)} if chosen else {}

    def phases(self, now: DraftContext) -> list[tuple[str, bool]]:
        stage = 0 if not now.state.rows else 1 if now.state.plays_left > 1 else 2
        names = (_("Opening rows"), _("Laying masks"), _("Schlusswertung"))
        return [] if self.due(now) is PadDraft else [(name, at == stage) for at, name in enumerate(names)]

    def keys(self, now: DraftContext) -> list[tuple[str, str]]:
        return [
            ("A S D F G", _("The mask's colour")),
            ("1 … 9, 0", _("The mask's value; 0 is the 10")),
            ("Q W E R T", _("A place in the upper row")),
            ("X C V B N", _("A place in the lower row")),
            ("K", _("Wertungskarte; right after Enter: for the play just entered")),
            ("H, J", _("Who lays the mask")),
            ("L", _("Lay as an exception; on the pad: end the game")),
            ("P", _("Pass; before the opening rows: to the pad and back")),
            ("⌫", _("One step back")),
            ("M", _("All markers")),
            ("I", _("Colours of the masks")),
        ]
