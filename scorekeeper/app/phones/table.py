"""A Table whose drafts and habits are one phone's own, and leave the window's alone."""

from typing import Any

from msgspec.structs import replace

from scorekeeper.app.corrections import deletion_label
from scorekeeper.app.draft_stack import DraftStack
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from scorekeeper.games import correction
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Score, score
from scorekeeper.i18n import _
from scorekeeper.records import Player, StoredNight
from scorekeeper.tournament.sheets import is_penalty, sheet_totals, with_totals


class PhoneTable(Table):
    def __init__(
        self, served: Served, stored: StoredNight, drafts: object = None, habits: dict[str, Any] | None = None
    ) -> None:
        self._served, self._drafts, self.own_habits = served, drafts, habits or {}
        super().__init__(served.archive, stored)
        if habits:
            self.adopt({})

    @property
    def stack(self) -> DraftStack:
        return self._stack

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

    def warn_of_twins(self, since: int | None) -> None:
        self._arrived = () if since is None else self.score.rows[since:]

    def would_amend(self, group: str, value: str) -> bool:
        offered = group in self.groups and any(choice.value == value for choice in self.groups[group].choices)
        return offered and self.draft.choose(self.now, group, value).amends_last()

    def hand_in(self, totals: dict[str, int]) -> None:
        self._commit(
            self.stored, score(with_totals(self.score.night, totals)), lambda: _("The totals"), DraftStack(), ""
        )

    def rows_to_take_back(self) -> int:
        """In a tournament, totals and their end go together, and a penalty or an end from the desk stays."""
        entries, last = self.score.night.entries, len(self.score.rows) - 1
        if not entries or not self.stored.place:
            return min(1, len(entries))
        if last not in self.stored.by_phone and (is_penalty(entries[-1]) or isinstance(entries[-1], End)):
            return 0
        handed_in = last and isinstance(entries[-1], End) and isinstance(entries[-2], Manual) and not entries[-2].note
        return 2 if handed_in and last - 1 in self.stored.by_phone else 1

    def take_back_totals(self) -> dict[str, int] | None:
        """The entry comes back as a draft, to be mended. Totals that were handed in are returned instead."""
        old, count = self.score, self.rows_to_take_back()
        if count == 1:
            self.take_back()
            return None
        left = len(old.rows) - count
        shorter = correction.Amendment(score(replace(old.night, entries=old.night.entries[:left])), tuple(range(left)))
        self._commit(self.stored, shorter, deletion_label(old, -1), DraftStack(), "")
        return sheet_totals(old)
