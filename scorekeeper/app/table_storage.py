"""Keeping a table and the archive in step: commits, half-entered drafts, changes from elsewhere, and undo."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from scorekeeper.app import draft_stack, rematches
from scorekeeper.app.archive import Archive
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.app.table_state import TableState
from scorekeeper.errors import Stale
from scorekeeper.games.correction import Amendment
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Label, StoredNight
from scorekeeper.text import DOT


class TableStorage(TableState):
    """Its score changes only after a commit."""

    def __init__(self, archive: Archive, stored: StoredNight) -> None:
        super().__init__(archive, stored)
        self._before_change: tuple[object, ...] = ()
        self._file = archive.store.database.outside_version()
        self._stack = self._kept = draft_stack.decoded(self.entering, self._left_over(), stored.revision)
        seen = self._stack.rows if self._stack.drafts else len(self.score.rows)
        # The drafts of an earlier release do not say whom they are for.
        self._stack = self._stack.bound(self.score.state_before(seen))
        self._meet(seen)

    def _left_over(self) -> object:
        return self._archive.preference(f"drafts.{self.stored.id}")

    def keep(self) -> None:
        """Store what is half entered. Not done at each choice, since a commit takes longer than a key may."""
        for key, value in self._to_keep(self._stack, self.score, self.stored).items():
            self._archive.remember(key, value)
        self._kept = self._stack

    def _to_keep(self, drafts: DraftStack, night: Score, stored: StoredNight) -> dict[str, Any]:
        needed = (drafts.entered or self._kept.entered) and not stored.deleted
        return {f"drafts.{stored.id}": self._encoded(drafts, night, stored)} if needed else {}

    def _encoded(self, drafts: DraftStack, night: Score, stored: StoredNight) -> Any:
        seen = replace(drafts, player_ids=self._player_ids(night), rows=len(night.rows), revision=stored.revision)
        return msgspec.to_builtins(seen)

    def encoded_drafts(self) -> Any:
        return self._encoded(self._stack, self.score, self.stored)

    def _player_ids(self, night: Score) -> dict[str, Any]:
        return {one.name: one.id for one in self._players if one.name in night.totals}

    def _commit(
        self, based_on: StoredNight, change: Score | Amendment, label: Label, left: DraftStack, notice: str
    ) -> None:
        """Entry and drafts change in one commit, or a restart would offer a booked hand again."""
        night = change.score if isinstance(change, Amendment) else change
        left = left.released(self.score.state).bound(night.state)
        try:
            with self._archive.changing():
                self.stored = self._archive.apply(based_on, change, label, partial(self._to_keep, left, night))
                if night.totals.keys() != self.score.totals.keys():
                    self._players = self._archive.players()
                self.score, self._kept, self.notice, self._arrived = night, left, notice, ()
                self._show(replace(left, player_ids=self._player_ids(night)))
        except Stale:
            self.catch_up()
            raise

    # Changes made elsewhere, and undo

    def catch_up(self) -> bool:
        """True if the night is no longer the one that was shown. Drafts stay, unless their entry has arrived."""
        old, store = self.stored, self._archive.store
        # In another file, the same id and revision can stand for another night.
        file, self._file = self._file, store.database.outside_version()
        if file == self._file and store.nights.revisions([old.id]) == {old.id: old.revision}:
            return False
        self.stored = self._archive.same_night(old) or replace(old, deleted=True)
        if (self.stored.id, self.stored.night, self.stored.earlier) == (old.id, old.night, old.earlier):
            return False
        self.score, self._players, self.notice = score(self.stored.night), self._archive.players(), ""
        self._series = rematches.series_before(self._archive, self.stored)
        before, after = old.night.entries, self.stored.night.entries
        if self.target is not None and before[: self.target + 1] != after[: self.target + 1]:
            self._stack = self._stack.uncorrected()
        # Hands that an overwritten file lost, and got back, are not what has been entered since.
        back, self._before_change = self._before_change == (after, self._stack.drafts), (before, self._stack.drafts)
        self._meet(len(before) if after[: len(before)] == before and not back else len(after))
        return True

    def _meet(self, seen: int) -> None:
        """Bring the drafts to the night as it is, of which they have `seen` so many rows."""
        self._show(self._stack.with_players(self._player_ids(self.score)))
        self._arrived = self.score.rows[seen:]
        if self._arrived:
            self.notice = _("Arrived: {entries}").format(entries=DOT.join(map(self._told, self._arrived[-2:])))
        if any(map(self._twin, self._stack.drafts)):
            self.notice += "\n" + _("That is what was being entered here, so it is booked already.")
            self._show(replace(self._stack, drafts=tuple(one for one in self._stack.drafts if not self._twin(one))))
        if self._arrived and self.score.finished and (follow_up := self.entering.follow_up(self._context(self.score))):
            self._show(self._stack.uncorrected().with_draft(follow_up))

    def undo(self) -> None:
        self._step(self._archive.undo)

    def redo(self) -> None:
        self._step(self._archive.redo)

    def _step(self, move: Callable[[int], None]) -> None:
        old, stack = self.score, self._cleared or self._stack
        with self._archive.changing():
            move(self.stored.id)
            self._stack = stack.released(old.state)
            self.catch_up()
            self.notice, self._arrived, stack = "", (), self._stack
            if old.rows and self.score.night.entries == old.night.entries[:-1]:
                stack = stack.released(self.score.state).making_way(old.rows[-1].entry, len(old.rows))
            self._show(stack.resumed(len(self.score.rows)))
            if self._stack.waiting:
                self.notice = _("What was half entered comes back after the next entry, or with Esc.")
