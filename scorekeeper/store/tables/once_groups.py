"""Bookings, or points given, of which one stands for the others."""

from collections import defaultdict
from typing import Any

from scorekeeper.store.tables.update import Update


class OnceGroups:
    """`same_as` has each that does not count, with the one that stands for it."""

    def __init__(self, update: Update, kind: str) -> None:
        self._update, self._log, self._kind = update, update.log, kind
        self.same_as: dict[str, str] = {}
        self._members: dict[str, list[str]] = defaultdict(list)
        self._made: dict[str, list[str]] = {}

    def made_in(self, uid: str) -> list[str]:
        if uid not in self._made:
            self._made[uid] = self._log.beginnings(f"{self._kind}:{uid}")
        return self._made[uid]

    def concurrent(self, uid: str, other: str) -> bool:
        return self._log.concurrent(self.made_in(uid), self.made_in(other))

    def answer(self, uid: str) -> Any:
        return self._log.shown(f"{self._kind}:{uid}").fields.get("one_or_two")

    def cover(self, uid: str, first: str) -> bool:
        """Lets `first` stand for it, if the two were made without knowing of each other."""
        if uid == first or uid in self.same_as or not self.concurrent(uid, first) or self.answer(uid) == "two":
            return False
        members = [uid, *self._members.pop(uid, ())]
        self.same_as |= dict.fromkeys(members, first)
        self._members[first] += members
        self.tell(uid, first)
        return True

    def tell(self, uid: str, first: str) -> None:
        if not self.answer(uid):
            self._update.ask(f"{self._kind}:{uid}", "counts once", first)

    def join(self, uid: str, first: str) -> bool:
        """The next that joins must not have known of this one either, so two made one after the other stay two."""
        if joined := self.cover(uid, first):
            self._made[first] = self.made_in(first) + self.made_in(uid)
        return joined

    def join_equal(self, uids: list[str]) -> None:
        for at, uid in enumerate(uids):
            for first in uids[:at]:
                if first not in self.same_as and self.join(uid, first):
                    break
