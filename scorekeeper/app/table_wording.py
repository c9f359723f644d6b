"""A night in a screen's words: what ends at a tournament's table is its round, and a phone's names are short."""

import re

from scorekeeper.games.base import AnyRow
from scorekeeper.games.common_drafts import EndDraft
from scorekeeper.games.entries import End
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.records import StoredNight
from scorekeeper.text import short_names

_LETTERS = 12


class Wording:
    def __init__(self, night: Score, stored: StoredNight) -> None:
        self._night, self._words, self._in_round = night, night.game.words, stored.place is not None

    def brief(self, text: str) -> str:
        short = short_names(list(self._night.totals), _LETTERS)
        names = "|".join(map(re.escape, sorted(short, key=len, reverse=True)))
        return re.sub(names, lambda found: short[found[0]], text)

    def title(self, title: str) -> str:
        """Of a draft."""
        return _("End the round") if self._in_round and title == EndDraft.title() else title

    def _ends_round(self, row: AnyRow) -> bool:
        return self._in_round and isinstance(row.entry, End)

    def name(self, row: AnyRow) -> str:
        return _("End of the round") if self._ends_round(row) else self._words.row_name(row)

    def caption(self, row: AnyRow) -> str:
        return _("End of the round") if self._ends_round(row) else self._words.sheet_line(row).caption

    def verdict(self, row: AnyRow) -> str:
        return _("The round is over at this table") if self._ends_round(row) else self._words.verdict(row)

    def effects(self, row: AnyRow) -> list[str]:
        """An end says itself that it is one."""
        ending = _("This ends the round for this table.") if self._in_round else _("This ends the night")
        found = [] if isinstance(row.entry, End) else self._words.effects(row)
        return [ending if text == _("This ends the night") else text for text in found]

    def last(self) -> str:
        return self.sentence(self._night.rows[-1])

    def sentence(self, row: AnyRow) -> str:
        if isinstance(row.entry, End):
            return self.verdict(row) if self._in_round else self.name(row)
        return self._words.sentence(row)
