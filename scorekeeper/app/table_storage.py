"""Keeping a table and the archive in step: commits, half-entered drafts, changes from elsewhere, and undo."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from scorekeeper.app import draft_stack, rematches
from scorekeeper.app.archive import Archive
from scorekeeper.app.draft_stack import DraftStack, added_since, count_kinds
from scorekeeper.app.table_state import TableState
from scorekeeper.errors import Stale
from scorekeeper.games.correction import Amendment
from scorekeeper.games.draft import Draft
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
        stack, entries = self._stack, stored.night.entries
        # The drafts of an earlier release say neither whom they are for nor what kinds of rows they have seen.
        seen = stack.rows if stack.drafts else len(entries)
        self._stack = stack.bound(self.score.state_before(seen))
        self._meet(added_since(count_kinds(entries[:seen]) if stack.kinds is None else stack.kinds, entries))

    def _left_over(self) -> object:
        """A table that the desk has renumbered has left its drafts under its old id."""
        holder = self._archive.preference(self._holder_key) if self.stored.place else None
        moved = holder and self._archive.preference(f"drafts.{holder}")
        if moved and set(moved["seats"]) <= set(self.score.totals):
            return moved
        return self._archive.preference(f"drafts.{self.stored.id}")

    @property
    def _holder_key(self) -> str:
        place = self.stored.place
        assert place
        return f"drafts_at.{place.tournament_id}.{place.round}.{min(self.stored.night.players)}"

    def keep(self) -> None:
        """Store what is half entered. Not done at each choice, since a commit takes longer than a key may."""
        for key, value in self._to_keep(self._stack, self.score, self.stored).items():
            self._archive.remember(key, value)
        self._kept = self._stack

    def _to_keep(self, drafts: DraftStack, night: Score, stored: StoredNight) -> dict[str, Any]:
        needed = (drafts.worth_keeping or self._kept.worth_keeping) and not stored.deleted
        # An empty stack is not kept up to date, so it must not say what it has seen.
        kept = self._encoded(drafts, night, stored) if needed and drafts.worth_keeping else None
        holder = {self._holder_key: stored.id} if kept and stored.place else {}
        return {f"drafts.{stored.id}": kept} | holder if needed else {}

    def _encoded(self, drafts: DraftStack, night: Score, stored: StoredNight) -> Any:
        seen = replace(drafts, player_ids=self._player_ids(night), rows=len(night.rows), revision=stored.revision)
        return msgspec.to_builtins(replace(seen, kinds=count_kinds(night.night.entries)))

    def encoded_drafts(self) -> Any:
        return self._encoded(self._stack, self.score, self.stored)

    def _player_ids(self, night: Score) -> dict[str, Any]:
        return {one.name: one.id for one in self._players if one.name in night.totals}

    def _commit(
        self,
        based_on: StoredNight,
        change: Score | Amendment,
        label: Label,
        left: DraftStack,
        notice: str,
        staying: Collection[Draft] = (),
    ) -> None:
        """Entry and drafts change in one commit, or a restart would offer a booked hand again."""
        night = change.score if isinstance(change, Amendment) else change
        left = left.released(self.score.state, but=staying).bound(night.state)
        # Only a line added at the end, such as a penalty, leaves open who wrote down the last hand.
        if night is not change or not night.rows or night.rows[-1].entry.is_play:
            left = replace(left, arrived=())
        try:
            with self._archive.changing():
                self.stored = self._archive.apply(based_on, change, label, partial(self._to_keep, left, night))
                if night.totals.keys() != self.score.totals.keys():
                    self._players = self._archive.players()
                self.score, self._kept, self.notice = night, left, notice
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
        found = self._archive.same_night(old)
        # A table with one player left is a bye, which has no sheet.
        self.stored = found if found and len(found.night.players) > 1 else replace(old, deleted=True)
        if (self.stored.id, self.stored.night, self.stored.earlier) == (old.id, old.night, old.earlier):
            return False
        self.score, self._players, self.notice = score(self.stored.night), self._archive.players(), ""
        self._series = rematches.series_before(self._archive, self.stored)
        before, after = old.night.entries, self.stored.night.entries
        if self.target is not None and before[: self.target + 1] != after[: self.target + 1]:
            self._stack = self._stack.uncorrected()
        # Hands that an overwritten file lost, and got back, are not what has been entered since.
        back, self._before_change = self._before_change == (after, self._stack.drafts), (before, self._stack.drafts)
        added = added_since(count_kinds(before), after)
        others = tuple(entry for index, entry in enumerate(after) if index not in added)
        self._meet(added if others == before and not back else ())
        return True

    def _meet(self, added: tuple[int, ...]) -> None:
        """Bring the drafts to the night as it is, in which these rows are new to them."""
        rows, stack = self.score.rows, self._stack.with_players(self._player_ids(self.score))
        moved_on = not stack.entered and any(rows[index].entry.is_play for index in added)
        earlier = [] if moved_on else [index for index in stack.arrived if index < len(rows)]
        self._show(replace(stack, arrived=tuple(sorted({*earlier, *added}))))
        twins = {at: twin for at, draft in enumerate(self._stack.drafts) if (twin := self._twin(draft, added))}
        self.twin = next(iter(twins.values()), None)
        if added:
            told = DOT.join(self.words.sentence(rows[at]) for at in added[-2:])
            self.notice = _("Arrived: {entries}").format(entries=told)
        if twins:
            self.notice += "\n" + _("That is what was being entered here, so it is booked already.")
            left = tuple(draft for at, draft in enumerate(self._stack.drafts) if at not in twins)
            self._show(replace(self._stack, drafts=left))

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
            self.notice, stack = "", replace(self._stack, arrived=())
            if old.rows and self.score.night.entries == old.night.entries[:-1]:
                stack = stack.released(self.score.state).making_way(old.rows[-1].entry, len(old.rows))
            self._show(stack.resumed(len(self.score.rows)))
            if self._stack.waiting:
                self.notice = _("What was half entered comes back after the next entry, or with Esc.")
