"""One night on the table: its drafts, their preview, booking and correcting. Its score changes only after a commit."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app import draft_stack, rematches
from scorekeeper.app.archive import Archive
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.errors import Refused, Stale
from scorekeeper.games import correction
from scorekeeper.games.base import AnyRow, Rules
from scorekeeper.games.board import Board
from scorekeeper.games.correction import Amendment, Proposal
from scorekeeper.games.decoding import checked
from scorekeeper.games.draft import Choice, Draft, DraftContext, Incomplete
from scorekeeper.games.entering import entering_of
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Label, Player, StoredNight
from scorekeeper.text import DOT


class Preview(Struct, frozen=True):
    """The row that Enter would book; or else what is `missing`, or why it is `refused`."""

    row: AnyRow | None = None
    warnings: tuple[str, ...] = ()
    missing: str = ""
    refused: str = ""


class Correction(Struct, frozen=True):
    """A change of what is written, to be looked at before it is applied."""

    name: Label
    based_on: StoredNight
    old: Score
    proposal: Proposal
    remark: str = ""


def booking_label(grown: Score) -> Label:
    """Names the undo step that has added the last row."""
    game, row = grown.game, grown.rows[-1]
    return lambda: _("Enter {row}").format(row=game.row_name(row)) if row.number else game.row_name(row)


class Table:
    """`notice` tells what was booked or has arrived last. Whoever shows the table calls `catch_up` on an event."""

    def __init__(self, archive: Archive, stored: StoredNight) -> None:
        self._archive = archive
        self.stored, self.score = stored, score(stored.night)
        self.game, self.entering = self.score.game, entering_of(self.score.game)
        self.notice = ""
        self._arrived: tuple[AnyRow, ...] = ()
        self._before_change: tuple[object, ...] = ()
        self._file = archive.store.database.outside_version()
        self._habits_key = f"habits.{self.game.key}"
        self._habits, self._players = archive.preference(self._habits_key, {}), self._known_players()
        self._series = rematches.series_before(archive, stored)
        self._stack = self._kept = draft_stack.decoded(self.entering, self._left_over(), stored.revision)
        self._meet(self._stack.rows if self._stack.drafts else len(self.score.rows))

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
        return self.draft != type(self.draft)()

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
        return [] if self.score.night.from_paper else self.entering.phases(replace(self.now, state=self.score.state))

    def offers(self, correcting: bool = False) -> list[tuple[str, Draft]]:
        """What can be entered at the end of the night, or instead in the correction under way."""
        now = self.now if correcting else replace(self.now, state=self.score.state)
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

    def preview(self) -> Preview:
        try:
            row = self.game.step(self.now.state, self._entry(self.draft, self.now))
        except Incomplete as missing:
            return Preview(missing=str(missing))
        except Refused as refusal:
            return Preview(refused=refusal.cause)
        twin = self._twin(self.draft) if self.target is None else None
        twice = [_("{row} has just arrived, and is the same.").format(row=self.game.row_name(twin))] if twin else []
        return Preview(row, (*twice, *self.game.warning_texts(row)))

    def _entry(self, draft: Draft, now: DraftContext) -> Entry:
        entry = draft.entry(now)
        return checked(self.game, replace(entry, note=draft.note.strip() or entry.note))

    def _show(self, shown: DraftStack) -> None:
        self._stack = shown
        state = self.score.state if self.target is None else self.score.state_before(self.target)
        known, retired = (one.name for one in self._players), (one.name for one in self._players if one.retired)
        last = self.score.rows[-1] if self.score.rows and self.target is None else None
        self.now = DraftContext(
            self.game,
            state,
            tuple(known),
            frozenset(retired),
            self._habits,
            last,
            int.from_bytes(os.urandom(8)),
            self._series,
        )
        self.draft = shown.top or self.entering.due(self.now)()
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
        offer = self.groups.get(group)
        if offer and (offer.text is not None or any(choice.value == value for choice in offer.choices)):
            self._choose(group, value)

    def press(self, key: str) -> bool:
        if choice := self.draft.pressed(self.groups.values(), key):
            self._choose(*choice)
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
            last = len(self.score.rows) - 1
            proposal = correction.replace_entry(self.score, last, self._entry(chosen, self.now))
            told = "✓ " + self._told(proposal.recomputed.score.rows[last])
            self._commit(self.stored, proposal.recomputed, self._correction_name(last), self._stack.uncorrected(), told)
        elif type(chosen) is type(self.draft):
            self._show(self._stack.with_top(chosen))
        else:
            self.open(chosen, correcting=True)

    def write_note(self, note: str) -> None:
        self._show(self._stack.with_top(replace(self.draft, note=note)))

    def cancel(self) -> None:
        left = None if self.heading else self.draft.escaped()
        self._show(self._stack.with_top(left) if left else self._stack.without_top())

    def keep(self) -> None:
        """Store what is half entered. Not done at each choice, since a commit takes longer than a key may."""
        for key, value in self._to_keep(self._stack, self.score, self.stored).items():
            self._archive.remember(key, value)
        self._kept = self._stack

    def _to_keep(self, drafts: DraftStack, night: Score, stored: StoredNight) -> dict[str, Any]:
        needed = (drafts.entered or self._kept.entered) and not stored.deleted
        return {f"drafts.{stored.id}": draft_stack.encoded(drafts, night, stored.revision)} if needed else {}

    def book(self) -> Correction | None:
        """Write the draft at the end of the sheet; during a correction, say what it would change instead."""
        entry = self._entry(self.draft, self.now)
        if self.target is None:
            grown = self.score.with_entry(entry)
            row = grown.rows[-1]
            due = entry.is_numbered or (type(self.draft) is self.entering.due(self.now) and not entry.is_play)
            left = DraftStack() if due else self._stack.without_top()
            self._commit(self.stored, grown, booking_label(grown), left, "✓ " + self._told(row))
        elif self._stack.inserting or entry != self.game.pinned(self.score.rows[self.target]):
            change = correction.insert_entry if self._stack.inserting else correction.replace_entry
            return self._proposed(self._correction_name(self.target), change(self.score, self.target, entry))
        else:
            self.cancel()
        return None

    def _told(self, row: AnyRow) -> str:
        return ": ".join(dict.fromkeys([self.game.row_name(row), self.game.verdict(row)]))

    def _commit(
        self, based_on: StoredNight, change: Score | Amendment, label: Label, left: DraftStack, notice: str
    ) -> None:
        """Entry and drafts change in one commit, or a restart would offer a booked hand again."""
        night = change.score if isinstance(change, Amendment) else change
        try:
            with self._archive.changing():
                self.stored = self._archive.apply(based_on, change, label, partial(self._to_keep, left, night))
                self.score, self._kept, self.notice, self._arrived = night, left, notice, ()
                self._show(replace(left, names=tuple(night.totals)))
        except Stale:
            self.catch_up()
            raise

    # Correcting

    def correct(self, index: int) -> None:
        entry, now = self.game.pinned(self.score.rows[index]), replace(self.now, state=self.score.state_before(index))
        kind = next(kind for kind in self.entering.drafts if kind.edits(entry))
        self._aim(index, replace(kind.of(now, entry), note=entry.note), inserting=False)

    def insert(self, index: int) -> None:
        self._aim(index, self.entering.due(replace(self.now, state=self.score.state_before(index)))(), inserting=True)

    def _aim(self, index: int, draft: Draft, inserting: bool) -> None:
        self.notice = ""
        self._show(replace(self._stack, target=index, inserting=inserting, correction=(draft,)))

    def deletion(self, index: int) -> Correction:
        row, proposal = self.score.rows[index], correction.delete_entry(self.score, index)
        return self._proposed(lambda: _("Delete {row}").format(row=self.game.row_name(row)), proposal)

    def other_rules(self, rules: Rules) -> Correction:
        remark = _("The rules hold for the whole night, so the hands already played are counted again.")
        return self._proposed(lambda: _("Change the rules"), correction.change_rules(self.score, rules), remark)

    def _proposed(self, name: Label, proposal: Proposal, remark: str = "") -> Correction:
        return Correction(name, self.stored, self.score, proposal, remark)

    def _correction_name(self, index: int) -> Label:
        row, inserting = self.score.rows[index], self._stack.inserting
        return lambda: (_("Insert before {row}") if inserting else _("Correct {row}")).format(
            row=self.game.row_name(row)
        )

    def apply(self, change: Correction, chosen: Amendment) -> None:
        """`chosen` is one of the proposal's two."""
        notice = _("✓ Done: {change}").format(change=change.name())
        self._commit(change.based_on, chosen, change.name, self._stack.uncorrected(), notice)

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
        self._show(self._stack.renamed(self.score))
        self._arrived = self.score.rows[seen:]
        if self._arrived:
            self.notice = _("Arrived: {entries}").format(entries=DOT.join(map(self._told, self._arrived[-2:])))
        if any(map(self._twin, self._stack.drafts)):
            self.notice += "\n" + _("That is what was being entered here, so it is booked already.")
            self._show(replace(self._stack, drafts=tuple(one for one in self._stack.drafts if not self._twin(one))))

    def _twin(self, draft: Draft) -> AnyRow | None:
        """The row that has arrived from elsewhere and says what this draft says."""
        for row in self._arrived:
            with suppress(Incomplete, Refused):
                own = self.game.step(row.before, self._entry(draft, replace(self.now, state=row.before)))
                if (type(own.entry), own.after) == (type(row.entry), row.after):
                    return row
        return None

    def undo(self) -> None:
        self._step(self._archive.undo)

    def redo(self) -> None:
        self._step(self._archive.redo)

    def _step(self, move: Callable[[int], None]) -> None:
        with self._archive.changing():
            move(self.stored.id)
            self.catch_up()
            self.notice, self._arrived = "", ()
