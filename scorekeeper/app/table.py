"""One night on the table: its drafts, their preview, booking and correcting. Its score changes only after a commit."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app import corrections, draft_stack, rematches
from scorekeeper.app.archive import Archive
from scorekeeper.app.corrections import Correction
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.errors import Refused, Stale
from scorekeeper.games import correction
from scorekeeper.games.base import AnyRow, Rules
from scorekeeper.games.board import Board
from scorekeeper.games.correction import Amendment
from scorekeeper.games.decoding import checked
from scorekeeper.games.draft import Choice, Draft, DraftContext, Incomplete
from scorekeeper.games.enterings import entering_of
from scorekeeper.games.entries import End, Entry
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.names import known_spelling
from scorekeeper.records import Label, Player, StoredNight
from scorekeeper.text import DOT, listed


class EntryPreview(Struct, frozen=True):
    """The row that Enter would book; or else what is `missing`, or why it is `refused`."""

    row: AnyRow | None = None
    warnings: tuple[str, ...] = ()
    missing: str = ""
    refused: str = ""

    @property
    def ends(self) -> bool:
        """Whether the entry ends the game."""
        return self.row is not None and self.row.after.finished and not self.row.before.finished


def booking_label(grown: Score, index: int = -1) -> Label:
    """Names the undo step that has added a row."""
    game, row = grown.game, grown.rows[index]
    return lambda: _("Enter {row}").format(row=game.words.row_name(row)) if row.number else game.words.row_name(row)


class Table:
    """`notice` tells what was booked or has arrived last. Whoever shows the table calls `catch_up` on an event."""

    def __init__(self, archive: Archive, stored: StoredNight) -> None:
        self._archive = archive
        self.stored, self.score = stored, score(stored.night)
        self.game, self.entering = self.score.game, entering_of(self.score.game)
        self.notice = ""
        self.booked: AnyRow | None = None
        self._cleared: DraftStack | None = None
        self._arrived: tuple[AnyRow, ...] = ()
        self._before_change: tuple[object, ...] = ()
        self._file = archive.store.database.outside_version()
        self._habits_key = f"habits.{self.game.key}"
        self._habits, self._players = archive.preference(self._habits_key, {}), self._known_players()
        self._series = rematches.series_before(archive, stored)
        self._stack = self._kept = draft_stack.decoded(self.entering, self._left_over(), stored.revision)
        seen = self._stack.rows if self._stack.drafts else len(self.score.rows)
        # The drafts of an earlier release do not say whom they are for.
        self._stack = self._stack.bound(self.score.state_before(seen))
        self._meet(seen)

    def _known_players(self) -> list[Player]:
        return self._archive.players()

    def _left_over(self) -> object:
        return self._archive.preference(f"drafts.{self.stored.id}")

    # What is shown

    @property
    def target(self) -> int | None:
        """The row under correction, or before which one is inserted."""
        return self._stack.target

    @property
    def closed(self) -> bool:
        """The night is over, and nothing is being entered."""
        return self.score.finished and self._stack.top is None

    @property
    def touched(self) -> bool:
        return not self.draft.is_blank

    @property
    def books_at_once(self) -> bool:
        """The last choice stood for Enter, and there is nothing that should be read first."""
        return self.draft.books_at_once() and not ((shown := self.preview()).ends or shown.warnings)

    @property
    def heading(self) -> str:
        """Names what is being entered, unless that is simply what is due."""
        if self.target is not None:
            return _("{correction} · the table before it").format(correction=self._correction_name(self.target)())
        usual = type(self.draft) is self.entering.due(self.now) and not self.score.finished
        return "" if usual else self.draft.title()

    def board(self) -> Board:
        return self.entering.board(self.now, self.draft)

    def tally(self) -> str:
        """The games won in a row of rematches, this one included. A first game has none."""
        return rematches.counted(self._series, self.score).sentence(self.score.totals) if self._series.games else ""

    def phases(self) -> list[tuple[str, bool]]:
        return [] if self.score.night.from_paper else self.entering.phases(self._context(self.score))

    def offers(self, correcting: bool = False) -> list[tuple[str, Draft]]:
        """What can be entered at the end of the night, or instead in the correction under way."""
        now = self.now if correcting else self._context(self.score)
        blanks = [(kind.title(), kind()) for kind in self.entering.drafts if kind.offered(now)]
        return blanks + self.entering.shortcuts(now)

    def afterthoughts(self) -> list[tuple[str, Choice]]:
        """What can still be added to the last entry of a night that is over, each with its group."""
        found = []
        for group in self.groups.values():
            for choice in group.choices:
                with suppress(Refused):
                    if not choice.against and self.draft.choose(self.now, group.id, choice.value).amends_last():
                        found.append((group.id, choice))
        return found

    def preview(self) -> EntryPreview:
        warnings = self.draft.doubts(self.now)
        if self._is_late:
            text = _("This was begun before “{row}”, and is entered before it.")
            warnings.insert(0, text.format(row=self.game.words.row_name(self.score.rows[len(self.now.rows)])))
        twin = self._twin(self.draft) if self.target is None else None
        if twin:
            warnings.insert(0, _("{row} has just arrived, and is the same.").format(row=self.game.words.row_name(twin)))
        try:
            row = self.game.step(self.now.state, self._entry_to_book())
        except Incomplete as missing:
            return EntryPreview(warnings=tuple(warnings), missing=str(missing))
        except Refused as refusal:
            return EntryPreview(warnings=tuple(warnings), refused=refusal.cause)
        return EntryPreview(row, (*warnings, *self.game.words.warning_texts(row)))

    def _entry_to_book(self) -> Entry:
        if not self.draft.fits(self.now.state):
            text = _("This was begun for {names}, but the table has changed since. Clear it and enter it again.")
            raise Refused(text.format(names=listed(self.draft.people)))
        return self._entry(self.draft, self.now)

    def _entry(self, draft: Draft, now: DraftContext) -> Entry:
        entry = draft.entry(now)
        return checked(self.game, replace(entry, note=draft.note.strip() or entry.note))

    def _context(self, night: Score, index: int | None = None, correcting: bool = False) -> DraftContext:
        """Before the row `index`, or at the end."""
        rows = night.rows[:index]
        return DraftContext(
            self.game,
            night.state_before(len(rows)),
            tuple(one.name for one in self._players),
            frozenset(one.name for one in self._players if one.retired),
            self._habits,
            rows,
            correcting,
            int.from_bytes(os.urandom(8)),
            self._series,
        )

    def _place_of(self, draft: Draft) -> int | None:
        """If people have come or gone since a draft was begun, it belongs before that. It passes no hand."""
        for index in range(len(self.score.rows), -1, -1):
            if draft.fits(self.score.state_before(index)):
                return index
            if index and self.score.rows[index - 1].entry.is_numbered:
                break
        return None

    @property
    def _is_late(self) -> bool:
        return self.target is None and len(self.now.rows) < len(self.score.rows)

    def _show(self, shown: DraftStack) -> None:
        self._stack, self._cleared = shown.bound(self.score.state), None
        top, correcting = self._stack.top, self.target is not None
        self.now = self._context(self.score, self._place_of(top) if top and not correcting else self.target, correcting)
        self.draft = top or self.entering.due(self.now)()
        self.groups = {group.id: group for group in self.draft.groups(self.now)}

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
            told = "✓ " + self._told(self.booked)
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
            self._show(self._stack.without_top().resumed(self._stack.waiting_for))

    def clear_for_undo(self) -> None:
        """Calls the draft off. If an undo follows at once, it was the entry before that was meant, and this stays."""
        stack, usual = self._stack, not self.heading
        if usual and stack.waiting:
            self._show(stack.without_top())
        else:
            self.cancel()
            self._cleared = stack if usual else None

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
        inserted = correction.insert_entry(self.score, index, entry).recomputed if self._is_late else None
        grown = inserted.score if inserted else self.score.with_entry(entry)
        due = type(self.draft) is self.entering.due(self.now) and not entry.is_play
        done = due or entry.is_numbered or self.draft.ends_deal
        left = (replace(self._stack, drafts=()) if done else self._stack.without_top()).resumed(len(grown.rows))
        if follow_up := self.entering.follow_up(self._context(grown)):
            left = left.with_draft(follow_up)
        row = grown.rows[index]
        self._commit(self.stored, inserted or grown, booking_label(grown, index), left, "✓ " + self._told(row))
        self.booked = row

    def take_back(self) -> None:
        """The last entry comes back as a draft, to be mended. What was begun after it waits for its turn."""
        old, index = self.score, len(self.score.rows) - 1
        row, night = old.rows[index], replace(old.night, entries=old.night.entries[:index])
        # What was asked because of that entry goes with it.
        asked = type(self.entering.follow_up(self._context(old)))
        left = replace(self._stack, drafts=tuple(draft for draft in self._stack.drafts if type(draft) is not asked))
        left = left.uncorrected().making_way(row.entry, len(old.rows))
        if not isinstance(row.entry, End):
            left = left.with_draft(self.entering.reopened(self._context(old, index), self.game.pinned(row)))
        self._commit(
            self.stored, Amendment(score(night), tuple(range(index))), corrections.deletion_label(old, index), left, ""
        )

    def _told(self, row: AnyRow) -> str:
        return ": ".join(dict.fromkeys([self.game.words.row_name(row), self.game.words.verdict(row)]))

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

    def _correction_name(self, index: int) -> Label:
        return corrections.edit_label(self.score, index, self._stack.inserting)

    def apply(self, change: Correction, chosen: Amendment) -> None:
        """`chosen` is one of the proposal's two."""
        notice = _("✓ Done: {change}").format(change=change.name())
        left = self._stack.uncorrected().released(self.score.state).renamed(change.renames)
        self._commit(change.based_on, chosen, change.name, left, notice)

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

    def _twin(self, draft: Draft) -> AnyRow | None:
        """The row that has arrived from elsewhere and says what this draft says."""
        for index, row in enumerate(self._arrived, len(self.score.rows) - len(self._arrived)):
            with suppress(Incomplete, Refused):
                own = self.game.step(row.before, self._entry(draft, self._context(self.score, index)))
                if (type(own.entry), own.after) == (type(row.entry), row.after):
                    return row
        return None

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
