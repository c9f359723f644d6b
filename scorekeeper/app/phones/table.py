"""A Table whose drafts and habits are one phone's own, and which does only what a table's code may."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from scorekeeper.app.desk.results import read_sheet
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from scorekeeper.app.table_state import EntryPreview
from scorekeeper.errors import Refused
from scorekeeper.games.common_drafts import ManualDraft
from scorekeeper.games.draft import ChoiceGroup, Draft, Incomplete
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Player, StoredNight
from scorekeeper.tournament.sheets import check_adds_up, sheet_totals, with_totals


class PhoneTable(Table):
    def __init__(
        self, served: Served, stored: StoredNight, drafts: object = None, habits: dict[str, Any] | None = None
    ) -> None:
        self._served, self._drafts, self.own_habits = served, drafts, habits or {}
        super().__init__(served.archive, stored)
        if drafts is None:
            # A page that has just been opened did not book the last hand.
            plays = [at for at, row in enumerate(self.score.rows) if row.points or row.entry.is_play]
            self._show(replace(self._stack, arrived=tuple(range(max(plays, default=0), len(self.score.rows)))))
        if habits:
            self.adopt({})

    def _known_players(self) -> list[Player]:
        return self._served.players

    def _left_over(self) -> object:
        return self._drafts

    def _to_keep(self, drafts: DraftStack, night: Score, stored: StoredNight) -> dict[str, Any]:
        return {}

    def adopt(self, habits: dict[str, Any]) -> None:
        self.own_habits = self.own_habits | habits
        self._habits = self._habits | self.own_habits
        self._show(self._stack)

    # What is shown

    @property
    def entered(self) -> bool:
        return self._stack.entered

    @property
    def settling(self) -> bool:
        """The night has just ended, and the line that this asks for is on show."""
        asked = self.entering.question(self._context(self.score)) if self.score.finished else None
        on_show = asked is not None and isinstance(self.draft, (type(asked), ManualDraft))
        return on_show and self._served.may_take_back(self.stored)

    def other_entries(self) -> dict[str, Draft]:
        """What else can be entered, by title."""
        if self.score.finished:
            return {}
        gauges = [(gauge.opens.title(), gauge.opens) for gauge in self.board().gauges if gauge.opens]
        shown = type(self.draft)()
        return {title: draft for title, draft in [*self.offers(), *gauges] if draft != shown}

    def blank_groups(self) -> dict[str, ChoiceGroup]:
        """What this draft offered before the first choice."""
        return {group.id: group for group in type(self.draft)().groups(self.now)}

    def preview(self) -> EntryPreview:
        shown = super().preview()
        try:
            if shown.row and self.stored.place and isinstance(shown.row.entry, Manual):
                check_adds_up(self.score.night, [shown.row.entry])
            if shown.row:
                self._served.check_ending(self.stored, shown.row)
        except Refused as refusal:
            return EntryPreview(warnings=shown.warnings, refused=refusal.cause)
        return shown

    # Entering

    def _takes(self, group: str, value: str) -> bool:
        return group in self.groups and self.groups[group].takes(value)

    def would_amend(self, group: str, value: str) -> bool:
        return self._takes(group, value) and self.draft.choose(self.now, group, value).amends_last()

    def choose(self, group: str, value: str) -> None:
        """An earlier tap on the same page may have changed what is on offer."""
        if not self._takes(group, value):
            raise Refused(_("One tap no longer fitted. Check the entry."))
        super().choose(group, value)

    def amend(self, group: str, value: str) -> None:
        if not self.rows_to_take_back():
            raise Refused(_("This can only be corrected at the laptop."))
        self.choose(group, value)

    def book(self) -> None:
        if refused := self.preview().refused:
            raise Refused(refused)
        super().book()

    def checked_totals(self, typed: Mapping[str, str]) -> dict[str, int]:
        """Raises Incomplete or Refused. Only the desk can accept a sum that is wrong."""
        for name in self.score.totals:
            if not typed.get(name, "").strip(" +-−"):
                raise Incomplete(_("The total of {name}?").format(name=name))
        sheet = read_sheet(self.score, [typed[name] for name in self.score.totals])
        if sheet.sum:
            raise Refused(sheet.message)
        return sheet.totals

    def hand_in(self, typed: Mapping[str, str]) -> None:
        finished = score(with_totals(self.score.night, self.checked_totals(typed)))
        self._commit(self.stored, finished, lambda: _("The totals"), DraftStack(), "")

    # Taking back

    def rows_to_take_back(self) -> int:
        """Only what came from a phone and was not corrected since. Totals and their end go together."""
        entries = self.score.night.entries
        handed_in = (
            self.stored.place is not None
            and len(entries) > 1
            and isinstance(entries[-1], End)
            and isinstance(entries[-2], Manual)
            and not entries[-2].note
            and entries[-2].points.keys() == self.score.totals.keys()
        )
        count = 2 if handed_in else 1
        return count if self.stored.by_phone.issuperset(range(len(entries) - count, len(entries))) else 0

    def take_back_totals(self) -> dict[str, int]:
        """Gives them, to be mended."""
        totals = sheet_totals(self.score)
        self._cut_to(len(self.score.rows) - 2, DraftStack())
        return totals
