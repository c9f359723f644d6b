"""One night on the table, and what the players do with it: entering, booking and correcting."""

from typing import Any

from msgspec.structs import replace

from scorekeeper.app import corrections
from scorekeeper.app.corrections import Correction
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.app.table_storage import TableStorage
from scorekeeper.errors import Refused
from scorekeeper.games import correction
from scorekeeper.games.base import Rules
from scorekeeper.games.correction import Amendment
from scorekeeper.games.draft import Draft, Incomplete
from scorekeeper.games.entries import End, Entry
from scorekeeper.games.night import Score, score
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling
from scorekeeper.records import Label


def booking_label(grown: Score, index: int = -1) -> Label:
    """Names the undo step that has added a row."""
    game, row = grown.game, grown.rows[index]
    return lambda: _("Enter {row}").format(row=game.words.row_name(row)) if row.number else game.words.row_name(row)


class Table(TableStorage):
    """Whoever shows the table calls `catch_up` on an event."""

    # Entering

    def open(self, draft: Draft, correcting: bool = False) -> None:
        """What was half entered waits, and comes back when this is booked or called off."""
        self._show((self._stack if correcting else self._stack.uncorrected()).with_draft(draft))
        if self.target is None and (habits := self.entering.habits(self.now, self.draft)):
            self.adopt(habits)

    def adopt(self, habits: dict[str, Any]) -> None:
        self._habits = self._archive.preference(self._habits_key, {}) | habits
        self._archive.remember(self._habits_key, self._habits)
        self._show(self._stack)

    def choose(self, group: str, value: str) -> None:
        """What is not on offer is ignored. Refused is a remark on a choice that did nothing."""
        if group in self.groups and self.groups[group].takes(value):
            self._choose(group, value)

    def press(self, key: str) -> bool:
        if choice := self.draft.pressed(self.groups.values(), key):
            group, value = choice
            if not any(one.closed and one.value == value for one in self.groups[group].choices):
                self._choose(group, value)
        elif drafts := [draft for _title, draft in self.offers() if draft.key == key and self.target is None]:
            self.open(drafts[0])
        else:
            return False
        return True

    def move(self, name: str, seat: int) -> None:
        self.open(self.entering.moved(self.now, self.draft, name, seat), correcting=True)

    def keys(self) -> list[tuple[str, str]]:
        drafts = sorted((kind.key, kind.title()) for kind in self.entering.drafts if kind.key)
        return self.entering.keys(self.now) + drafts

    def _choose(self, group: str, value: str) -> None:
        chosen = self.draft.choose(self.now, group, value)
        if chosen.amends_last():
            last = len(self.now.rows) - 1
            proposal = correction.replace_entry(self.score, last, self._entry(chosen, self.now))
            self.booked = proposal.recomputed.score.rows[last]
            told = "✓ " + self.words.sentence(self.booked)
            self._commit(self.stored, proposal.recomputed, self._correction_name(last), self._stack.uncorrected(), told)
        elif type(chosen) is type(self.draft):
            self._show(self._stack.with_top(chosen))
        else:
            self.open(chosen, correcting=True)

    def write_note(self, note: str) -> None:
        self._show(self._stack.with_top(replace(self.draft, note=note)))

    def cancel(self) -> None:
        left = self.draft.escaped() if not self.heading and self.draft.fits(self.now.state) else None
        if left:
            self._show(self._stack.with_top(left))
        elif self.target is not None:
            self._show(self._stack.uncorrected())
        else:
            self._show(self._stack.without_top().resumed())

    def clear_for_undo(self) -> None:
        """Calls the draft off. If an undo follows at once, it was the entry before that was meant, and this stays."""
        stack, usual = self._stack, not self.heading
        if usual and stack.waiting:
            self._show(stack.without_top())
        else:
            self.cancel()
            self._cleared = stack if usual else None

    def book(self) -> Correction | None:
        """Write the draft on the sheet; during a correction, say what it would change instead."""
        entry = self._entry_to_book()
        if self.target is None:
            self._book(entry)
        elif self._stack.inserting or entry != self.game.pinned(self.score.rows[self.target]):
            return corrections.edit(self.stored, self.score, self.target, entry, self._stack.inserting)
        else:
            self.cancel()
        return None

    def _book(self, entry: Entry) -> None:
        index = len(self.now.rows)
        inserted = correction.insert_entry(self._entered_into, index, entry).recomputed if self._is_late else None
        if inserted and not self.score.rows:
            inserted = replace(inserted, origins=(None,) * len(inserted.origins))
        grown = inserted.score if inserted else self.score.with_entry(entry)
        due = type(self.draft) is self.entering.due(self.now) and not entry.is_play
        done = due or entry.is_numbered or self.draft.ends_deal or isinstance(entry, End)
        left = (replace(self._stack, drafts=()) if done else self._stack.without_top()).resumed(len(grown.rows))
        row = grown.rows[index]
        played = [draft for draft in left.drafts if isinstance(entry, Join | Leave) and self._is_played(draft)]
        told = "✓ " + self.words.sentence(row)
        self._commit(self.stored, inserted or grown, booking_label(grown, index), left, told, played)
        self.booked = row

    def _is_played(self, draft: Draft) -> bool:
        """It has its result, so whoever comes or goes now does so after it, unless it was taken back for that."""
        try:
            return not draft.taken_back and draft.entry(self._context(self.score)).is_play
        except (Incomplete, Refused):
            return False

    def take_back(self) -> None:
        """The last entry comes back as a draft, to be mended. What was begun after it waits for its turn."""
        old, index = self.score, len(self.score.rows) - 1
        row = old.rows[index]
        left = self._stack.uncorrected().making_way(row.entry, len(old.rows))
        if not isinstance(row.entry, End):
            reopened = self.entering.reopened(self._context(old, index), self.game.pinned(row))
            left = left.with_draft(replace(reopened, taken_back=True))
        self._cut_to(index, left)

    def _cut_to(self, rows: int, left: DraftStack) -> None:
        old = self.score
        shorter = Amendment(score(replace(old.night, entries=old.night.entries[:rows])), tuple(range(rows)))
        self._commit(self.stored, shorter, corrections.deletion_label(old, -1), left, "")

    # Correcting

    def correct(self, index: int) -> None:
        now, entry = self._context(self.score, index, correcting=True), self.game.pinned(self.score.rows[index])
        self._aim(index, self.entering.reopened(now, entry), inserting=False)

    def insert(self, index: int) -> None:
        self._aim(index, self.entering.due(self._context(self.score, index, correcting=True))(), inserting=True)

    def _aim(self, index: int, draft: Draft, inserting: bool) -> None:
        self.notice = ""
        self._show(replace(self._stack, target=index, inserting=inserting, correction=(draft,)))

    def deletion(self, index: int) -> Correction:
        return corrections.deletion(self.stored, self.score, index)

    def other_rules(self, rules: Rules) -> Correction:
        return corrections.other_rules(self.stored, self.score, rules)

    def replacement(self, name: str, right: str) -> Correction:
        """Of a player who was entered by mistake, in this night alone."""
        right = known_spelling(right, [*self.score.totals, *self.now.known])
        return corrections.replacement(self.stored, self.score, name, right)

    def removal(self, name: str) -> Correction:
        return corrections.removal(self.stored, self.score, name)

    def apply(self, change: Correction, chosen: Amendment) -> None:
        """`chosen` is one of the proposal's two."""
        notice = _("✓ Done: {change}").format(change=change.name())
        left = self._stack.uncorrected().released(self.score.state).renamed(change.renames)
        self._commit(change.based_on, chosen, change.name, left, notice)
