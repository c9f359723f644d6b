"""One record's edits, and the values that follow from them.

A field's value is the write that no later edit has replaced. A set of edits is a bit mask over their indexes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from scorekeeper.history.changes import Edit, Fields


class Version(Struct, frozen=True):
    """One side of a dispute: the change that stands for it, and what choosing it writes."""

    change: str
    fields: Fields


# The versions that concurrent changes have left of one thing. The first counts until someone chooses.
Dispute = tuple[Version, ...]


class Shown(Struct, frozen=True):
    """What a record is taken to be. Its next edit must also write `pending_writes`, to build on just that.

    `depends_on_merges` is set where versions differ only in the ids of players who are one person.
    """

    fields: Fields
    disputes: tuple[Dispute, ...] = ()
    pending_writes: Fields = {}
    depends_on_merges: bool = False


def _section(name: str) -> str:
    """The prefix of a tournament's table, or else nothing."""
    return "/".join([*name.split("/", 3)[:3], ""]) if name.startswith("table/") else ""


class Record:
    """Edits are added parents first. `values` has the last write of each field, whether or not it has a rival."""

    def __init__(self) -> None:
        self.changes: list[str] = []
        self.times: list[int] = []
        self.edits: list[Edit] = []
        self.heads: list[int] = []
        self.beginnings: list[int] = []
        self.values: Fields = {}
        self.contested: set[str] = set()
        self._names: dict[str, list[str]] = defaultdict(list)
        self._index: dict[str, int] = {}
        self._writers: dict[str, tuple[int, ...]] = {}
        # For each edit, the earlier ones that it did not know of. On one laptop that is always 0.
        self._unseen: list[int] = []

    def add(self, change: str, time: int, edit: Edit) -> None:
        at, parents = len(self.edits), [self._index[parent] for parent in edit.parents]
        unseen = 0
        if set(parents) != set(self.heads):
            unseen = (1 << at) - 1
            for parent in parents:
                unseen &= ~self.known_to(parent)
        self.changes.append(change)
        self.times.append(time)
        self.edits.append(edit)
        self._unseen.append(unseen)
        self._index[change] = at
        self.heads = [*(head for head in self.heads if unseen >> head & 1), at]
        if not parents:
            self.beginnings.append(at)
        self._write(at)

    def _write(self, at: int) -> None:
        fields, unseen = self.edits[at].fields, self._unseen[at]
        for name in fields:
            if name not in self.values:
                self._names[_section(name)].append(name)
        self.values.update(fields)
        if not unseen:
            self._writers.update(dict.fromkeys(fields, (at,)))
            self.contested.difference_update(fields)
            return
        for name in fields:
            rivals = [other for other in self._writers.get(name, ()) if unseen >> other & 1]
            self._writers[name] = (*rivals, at)
            (self.contested.add if rivals else self.contested.discard)(name)

    def narrowed(self, shown: Shown, tables: Iterable[str | None] = ()) -> Fields:
        """Its fields without any but these tables', so that a hand does not cost more in a larger tournament."""
        names = [name for section in {"", *tables} for name in self._names.get(section or "", ())]
        return {name: shown.fields.get(name) for name in (*names, *shown.pending_writes)}

    @property
    def everything(self) -> int:
        return (1 << len(self.edits)) - 1

    def known_to(self, at: int) -> int:
        """That edit, and all that it builds on."""
        return ((2 << at) - 1) & ~self._unseen[at]

    def among(self, edits: int) -> Iterator[int]:
        return (at for at, bit in enumerate(reversed(f"{edits:b}")) if bit == "1")

    def fields_of_last(self, count: int) -> set[str] | None:
        """What the last edits wrote, if each followed on all before it in a record that was not taken away."""
        last = range(len(self.edits) - count, len(self.edits))
        if self.values.get("deleted") or any(self._unseen[at] or len(self.edits[at].parents) != 1 for at in last):
            return None
        return {name for at in last for name in self.edits[at].fields}

    def part(self, edits: int) -> "Record":
        """The record as it is with only these edits, which must include their parents."""
        if edits == self.everything:
            return self
        part = Record()
        for at in self.among(edits):
            part.add(self.changes[at], self.times[at], self.edits[at])
        return part

    def order(self, at: int) -> tuple[int, str]:
        """Sorts edits by time, and alike on every laptop."""
        return self.times[at], self.changes[at]

    def writers(self, name: str) -> list[int]:
        """The edits whose write of this field stands, the later first.

        A beginning with a value that the field has had elsewhere is that same version, and was replaced with it.
        """
        standing = self._writers.get(name, ())
        values = [self.edits[at].fields[name] for at in standing]
        if any(value != values[0] for value in values) and not all(self.edits[at].parents for at in standing):
            had = [
                edit.fields[name] for at, edit in enumerate(self.edits) if name in edit.fields and at not in standing
            ]
            kept = (
                at for at, value in zip(standing, values, strict=True) if self.edits[at].parents or value not in had
            )
            standing = tuple(kept) or standing
        return sorted(standing, key=self.order, reverse=True)

    def version(self, at: int, name: str) -> Version:
        return Version(self.changes[at], {name: self.edits[at].fields[name]})

    def unknown_to_removal(self, name: str) -> list[int]:
        """The edits that nobody had seen who set this field, the later first."""
        unseen = self.everything
        for at in self.writers(name):
            if self.edits[at].fields[name]:
                unseen &= ~self.known_to(at)
        return sorted(self.among(unseen), key=self.order, reverse=True)
