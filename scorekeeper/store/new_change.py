"""A change while it is being written."""

import time
from collections import ChainMap
from collections.abc import Collection

from scorekeeper.history.changes import LAST_TIME, Fields
from scorekeeper.store.log import Log

# The field that takes a record of each kind away. Any other edit would keep it.
REMOVAL = {"night": "deleted", "player": "into"}
_TURNS = 100_000


class NewChange:
    """What is being written inside `History.change`.

    `undo` has the values that undoing it puts back, `made` the nights that it has made, and `parts` those of its writes
    that are a step at a night's own table too. Undoing one that `answers` a question asks it again.
    """

    def __init__(self, log: Log) -> None:
        self._log = log
        self.time = min(LAST_TIME, max(time.time_ns() // 1_000_000, log.latest_time() + 1))
        self.writes: dict[str, Fields] = {}
        self.undo: dict[str, Fields] = {}
        self.made: dict[str, None] = {}
        self.answers = False
        self.parts: list[tuple[int, str, Collection[str]]] = []
        # Those who are known, by name, as far as they have been looked up.
        self.players: dict[str, str] = {}
        self.seasons: dict[str, str] = {}
        self._turns = 0

    def fields(self, record: str) -> Fields:
        shown = self._log.shown(record).fields
        return shown | self.writes[record] if record in self.writes else shown

    def narrowed(self, record: str, table: str = "") -> Fields:
        """Its fields without any but this table's."""
        return self._log.narrowed(record, [table]) | self.writes.get(record, {})

    def set(self, record: str, fields: Fields) -> Collection[str]:
        """Writes those that differ, and gives their names."""
        old = ChainMap(self.writes.get(record, {}), self._log.shown(record).fields)
        changed = {name: value for name, value in fields.items() if old.get(name) != value}
        if changed:
            self.undo[record] = {name: old.get(name) for name in changed} | self.undo.get(record, {})
            self.write(record, changed)
        return changed.keys()

    def write(self, record: str, fields: Fields) -> None:
        """Also if they are as they were, and for good: undo leaves them."""
        self.writes.setdefault(record, {}).update(fields)

    def make(self, record: str, fields: Fields, undone: Fields) -> None:
        """Begins a record, or begins it again. Undo sets `undone`."""
        old = self.fields(record)
        self.write(record, dict.fromkeys(old) | {name: one for name, one in fields.items() if one is not None})
        self.undo[record] = undone
        self.made[record] = None

    def turn(self) -> int:
        """Puts things in the order in which they were made, alike on every laptop."""
        self._turns += 1
        return self.time * _TURNS + self._turns
