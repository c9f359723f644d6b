"""What the answers to a question write."""

import uuid
from collections.abc import Sequence

from scorekeeper.history.changes import GONE, TRASH, kind_of, uid_of
from scorekeeper.history.fields import plain, with_ids
from scorekeeper.history.merging import ASKED
from scorekeeper.history.record import Dispute, Version
from scorekeeper.store import Store
from scorekeeper.store.new_change import NewChange


def choose(record: str, disputes: Sequence[Dispute], chosen: Sequence[Version], change: NewChange) -> None:
    """Undo puts back what counted before, and asks again."""
    fields = {name: value for side in chosen for name, value in side.fields.items()}
    counting = change.fields(record) | {name: value for one in disputes for name, value in one[0].fields.items()}
    change.write(record, fields | {ASKED: None})
    change.undo[record] = {name: counting.get(name) for name in fields} | {ASKED: plain(disputes)}


def keep_only(store: Store, kept: str, deleted: str, change: NewChange) -> None:
    """Keeping it is an edit too, so two laptops that each keep their own do not delete both."""
    is_night = kind_of(kept) == "night"
    for payment in store.kasse.for_night(uid_of(deleted)) if is_night else ():
        change.set(payment, {"night": uid_of(kept), "covers": None})
    change.set(deleted, {"deleted": TRASH} if is_night else {"cancelled": True})
    change.write(kept, {} if is_night else {"cancelled": None})


def merge_seasons(store: Store, gone: str, kept: str, change: NewChange) -> None:
    for record in store.questions.filed_in(gone):
        change.set(record, {"season": kept})
    change.set(f"season:{gone}", {"begun": None, "closed": None})


def split_night(store: Store, record: str, change: NewChange) -> None:
    """The second is the night as it was typed. Its id is the same on every laptop that answers so."""
    night = store.log.record(record)
    typed = night.edits[max(night.beginnings, key=night.order)].fields
    copy = f"night:{uuid.uuid5(uuid.NAMESPACE_OID, record)}"
    change.make(copy, typed | {"typed": None, "turn": typed["turn"] + 1}, {"deleted": GONE})
    change.set(record, {"one_or_two": "two"})


def split_player(store: Store, record: str, change: NewChange) -> None:
    """What named him on a laptop that knew nothing of the one who was renamed goes to a player with the old name."""
    log, uid, player = store.log, uid_of(record), store.log.record(record)
    renamed = next(at for at in player.writers("name") if player.edits[at].parents)
    ours = [player.changes[at] for at in player.beginnings if player.known_to(renamed) >> at & 1]
    other = store.players.obtain(change, player.edits[0].fields["name"])
    theirs: dict[str, bool] = {}
    for name, change_id, begins in store.questions.naming(uid):
        if kind_of(name) != "player" and (begins or name not in theirs):
            theirs[name] = theirs.get(name, True) and not any(log.builds_on(change_id, one) for one in ours)
    for name in (name for name, is_theirs in theirs.items() if is_theirs):
        fields = change.fields(name)
        change.set(name, dict.fromkeys(fields) | with_ids(fields, {uid: other}))
    change.set(record, {"one_or_two": "two"})
