"""What counts of a field that was given several values, for each kind of record."""

from collections.abc import Set
from typing import Annotated, Any

from msgspec import Meta

from scorekeeper.games.decoding import convert
from scorekeeper.history.changes import Fields
from scorekeeper.history.fields import with_ids
from scorekeeper.history.record import Dispute, Record, Shown, Version

# Each merged player's id, with that of the player whom he is now.
Merged = dict[str, str]
# The field that holds the disputes whose answer was undone.
ASKED = "asked"
# With the uid of the season whose settings a season takes over.
FOLLOWS = "follows/"
_Disputes = tuple[Annotated[Dispute, Meta(min_length=2)], ...]


class Policy:
    """By default the later value counts, and the others are asked about."""

    # Where only beginnings differ in one of these, the earliest counts and nobody is asked.
    earliest_wins: tuple[str, ...] = ()

    def rank(self, name: str, value: Any) -> int:
        """Of two values, the higher ranked counts whichever is later."""
        return 0

    def comparable(self, name: str, value: Any) -> object:
        """Values with an equal `comparable` raise no question."""
        return value


def merge_fields(record: Record, policy: Policy, merged: Merged) -> Shown:
    if not record.contested:
        return Shown(record.values)
    fields, disputes, depends_on_merges = record.values.copy(), [], False
    for name in sorted(record.contested):
        writers = record.writers(name)
        if name in policy.earliest_wins:
            writers = [at for at in writers if record.edits[at].parents] or writers[-1:]
        versions = [record.version(at, name) for at in writers]
        # Once anyone has said that they are two, both are there to be seen.
        versions.sort(
            key=lambda one: (
                -(one.fields[name] == "two" if name == "one_or_two" else policy.rank(name, one.fields[name]))
            )
        )
        fields[name] = versions[0].fields[name]
        comparables = [name in (ASKED, "one_or_two") or policy.comparable(name, one.fields[name]) for one in versions]
        if any(one != comparables[0] for one in comparables):
            comparables = with_ids(comparables, merged)
            distinct = tuple(one for at, one in enumerate(versions) if comparables[at] not in comparables[:at])
            disputes += [distinct] if len(distinct) > 1 else []
            depends_on_merges = True
    return Shown(fields, tuple(disputes), depends_on_merges=depends_on_merges)


def asked_again(shown: Shown) -> Shown:
    """Like any other question, one that is asked again ends when its value is written anew."""
    if not (asked := shown.fields.get(ASKED)):
        return shown
    disputes = [
        one
        for one in convert(asked, _Disputes)
        if any(shown.fields.get(name) == value for name, value in one[0].fields.items())
    ]
    return Shown(shown.fields, (*disputes, *shown.disputes), shown.pending_writes, shown.depends_on_merges)


def unless_changed(
    record: Record, shown: Shown, name: str, beginnings_count: bool = True, unheeded: Set[str] = frozenset()
) -> Shown:
    """Setting `name` takes the record away. It stays if someone else was changing it at the same time.

    An edit of nothing but `unheeded` fields is no such change.
    """
    if not shown.fields.get(name):
        return shown
    unseen = [at for at in record.unknown_to_removal(name) if beginnings_count or record.edits[at].parents]
    unseen = [at for at in unseen if not (own := record.edits[at].fields.keys()) or not own <= unheeded]
    if not unseen:
        return shown
    removal = next(at for at in record.writers(name) if record.edits[at].fields[name] == shown.fields[name])
    dispute: Dispute = (Version(record.changes[unseen[0]], {name: None}), record.version(removal, name))
    others = tuple(one for one in shown.disputes if name not in one[0].fields)
    return Shown(shown.fields | {name: None}, (dispute, *others), shown.pending_writes, shown.depends_on_merges)


class _Player(Policy):
    earliest_wins = ("name",)

    def rank(self, name: str, value: Any) -> int:
        return name == "into" and value is not None

    def comparable(self, name: str, value: Any) -> object:
        return bool(value) if name == "retired" else value


class _Season(Policy):
    def rank(self, name: str, value: Any) -> int:
        return name == "closed" and value is None

    def comparable(self, name: str, value: Any) -> object:
        if name.startswith(FOLLOWS):
            return None
        return value and value["table"] if name == "closed" else value


class _Booking(Policy):
    earliest_wins = ("made", "season", "note")

    def rank(self, name: str, value: Any) -> int:
        return name == "cancelled" and not value


class _RuleSet(Policy):
    def rank(self, name: str, value: Any) -> int:
        return value is not None


_POLICIES = {
    "season": _Season(),
    "booking": _Booking(),
    "points": _Booking(),
    "rules": _RuleSet(),
    "settings": Policy(),
}


def merge_record(kind: str, record: Record) -> Shown:
    """For all kinds but nights."""
    if kind == "player":
        # Whoever added a player of that name did not thereby object to his being merged.
        return unless_changed(record, asked_again(merge_fields(record, _Player(), {})), "into", beginnings_count=False)
    return asked_again(merge_fields(record, _POLICIES[kind], {}))


def is_set(fields: Fields) -> Fields:
    return {name: value for name, value in fields.items() if value is not None}
