"""What a table shows: its night, the draft on top, and that draft's preview. Nothing here writes."""

import os
from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.app import corrections, rematches
from scorekeeper.app.archive import Archive
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.app.table_wording import Wording
from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyRow
from scorekeeper.games.board import Board
from scorekeeper.games.decoding import checked
from scorekeeper.games.draft import Choice, Draft, DraftContext, Incomplete
from scorekeeper.games.enterings import entering_of
from scorekeeper.games.entries import Entry
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Label, Player, StoredNight
from scorekeeper.text import listed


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


class TableState:
    """`notice` tells what was booked or has arrived last."""

    def __init__(self, archive: Archive, stored: StoredNight) -> None:
        self._archive = archive
        self.stored, self.score = stored, score(stored.night)
        self.game, self.entering = self.score.game, entering_of(self.score.game)
        self.notice = ""
        self.booked: AnyRow | None = None
        self._stack = DraftStack()
        self._cleared: DraftStack | None = None
        # The row that has arrived and was what was being entered here.
        self.twin: AnyRow | None = None
        self._habits_key = f"habits.{self.game.key}"
        self._habits, self._players = archive.preference(self._habits_key, {}), self._known_players()
        self._series = rematches.series_before(archive, stored)

    def _known_players(self) -> list[Player]:
        return self._archive.players()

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
    def outdated(self) -> bool:
        """The draft was begun for people who no longer play together, and can only be cleared."""
        return not self.draft.fits(self.now.state)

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

    @property
    def words(self) -> Wording:
        return Wording(self.score, self.stored)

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
        return [*filter(None, [self.for_successors()]), *blanks, *self.entering.shortcuts(now)]

    def for_successors(self) -> tuple[str, Draft] | None:
        """The draft for those who have taken seats since it was begun. Only the table knows who really played."""
        gone, come = self._gone_and_come()
        if self.target is not None or not 0 < len(gone) == len(come) <= len(self._stack.seats) // 2:
            return None
        draft = self.draft.renamed(dict(zip(gone, come, strict=True)))
        if draft == self.draft or self._place_of(draft)[1] is None:
            return None
        return _("Enter for {names} instead of {others}").format(names=listed(come), others=listed(gone)), draft

    def _gone_and_come(self) -> tuple[list[str], list[str]]:
        seats, now = self._stack.seats, self.score.totals
        return [name for name in seats if name not in now], [name for name in now if name not in seats]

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
            warnings.insert(0, text.format(row=self.game.words.row_name(self._entered_into.rows[len(self.now.rows)])))
        twin = self._twin(self.draft, self._stack.arrived) if self.target is None else None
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
        if self.outdated and self.for_successors():
            gone, come = map(listed, self._gone_and_come())
            raise Refused(_("Now on the sheet: {names} instead of {others}.").format(names=come, others=gone))
        if self.outdated:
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
            self.stored.place is not None,
        )

    def _place_of(self, draft: Draft) -> tuple[Score, int | None]:
        """If people have come or gone since a draft was begun, it belongs before that. It passes no hand."""
        for index in range(len(self.score.rows), -1, -1):
            if draft.fits(self.score.state_before(index)):
                return self.score, index
            if index and self.score.rows[index - 1].entry.is_numbered:
                break
        if self.stored.place and not self.score.rows:
            from scorekeeper.app.table_as_begun import as_begun

            begun = as_begun(self._archive, self.stored, self._stack.seats)
            if begun and draft.fits(begun.state_before(0)):
                return begun, 0
        return self.score, None

    @property
    def _is_late(self) -> bool:
        return self.target is None and len(self.now.rows) < len(self._entered_into.rows)

    def _show(self, shown: DraftStack) -> None:
        question = self.entering.question(self._context(self.score))
        self._stack, self._cleared = shown.asking(question).bound(self.score.state), None
        top, correcting = self._stack.top, self.target is not None
        self._entered_into, index = self._place_of(top) if top and not correcting else (self.score, self.target)
        self.now = self._context(self._entered_into, index, correcting)
        self.draft = top or self.entering.due(self.now)()
        self.groups = {group.id: group for group in self.draft.groups(self.now)}

    def _twin(self, draft: Draft, among: Iterable[int]) -> AnyRow | None:
        """The row that says what this draft says, of the same people."""
        for index in among:
            row = self.score.rows[index]
            with suppress(Incomplete, Refused):
                own = self.game.step(row.before, self._entry(draft, self._context(self.score, index)))
                if draft.fits(row.before) and (type(own.entry), own.after) == (type(row.entry), row.after):
                    return row
        return None

    def _correction_name(self, index: int) -> Label:
        return corrections.edit_label(self.score, index, self._stack.inserting)
