"""Moving nights between two databases, which cannot commit together.

The giver commits first, with a note that names the taker's change. If the process dies before the taker has committed,
the giver's next opening finds the note and takes the nights back. So they are never in both, and never lost.
"""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from scorekeeper.errors import Missing, Refused
from scorekeeper.history.changes import MOVED, TRASH, Fields
from scorekeeper.history.fields import PLAYER_ID, with_ids
from scorekeeper.history.night_fields import CAME_WITH, read_head
from scorekeeper.i18n import _, in_every_language
from scorekeeper.records import ARCHIVE, Label, StoredTournament
from scorekeeper.store import Store, steps
from scorekeeper.store.database import as_json
from scorekeeper.store.new_change import NewChange
from scorekeeper.store.players import no_longer_there
from scorekeeper.store.preferences import UNFINISHED_MOVE
from scorekeeper.store.second_copy import SecondCopy, current_path

# Fields that mean something only among one database's nights.
_LOCAL = ("season", "turn", "one_or_two", "same_as", "other_than/", "rival/", CAME_WITH)


class _Note(Struct, frozen=True):
    taker: str
    change: str
    uids: list[str]


def move(giver: Store, taker: Store, night_ids: Sequence[int], label: Label) -> None:
    nights = [giver.nights.get(night_id) for night_id in night_ids]
    uids = [night.uid for night in nights if night]
    if not uids or len(uids) < len(nights):
        raise no_longer_there()
    _transfer(giver, taker, uids, label)
    # The nights have moved, whether or not the disk has room for the step.
    with suppress(Refused), giver.database.writing():
        step = steps.Step(moved=uids, moved_to=str(taker.path.absolute()))
        steps.note_change(giver.database, steps.push(giver.database, ARCHIVE, in_every_language(label), step))


def reverse(store: Store, step_id: int, step: steps.Step, name: str, redo: bool) -> None:
    """Undo fetches the nights as they now are in the other database, and redo moves them there again."""
    database = store.database

    def label() -> str:
        return (_("Redone: {change}") if redo else _("Undone: {change}")).format(change=name)

    with ExitStack() as stack:
        try:
            other = stack.enter_context(_opened(Path(step.moved_to)))
        except Missing:
            other = None
        if other:
            settle(other)
            giver, taker = (store, other) if redo else (other, store)
        if not other or not all(_is_listed(giver, uid) and not _is_listed(taker, uid) for uid in step.moved):
            # Left on its stack, the step would bar every step behind it for good.
            with database.writing():
                database.conn.execute("UPDATE changes SET step = NULL WHERE step = ?", [step_id])
                database.conn.execute("DELETE FROM steps WHERE id = ?", [step_id])
            text = _("“{change}” cannot be taken back or repeated: what it concerns has been changed since.")
            raise Refused(text.format(change=name))
        _transfer(giver, taker, step.moved, label)
    with suppress(Refused), database.writing():
        database.conn.execute("UPDATE steps SET undone = ? WHERE id = ?", [not redo, step_id])
        steps.note_change(database, step_id)


def settle(giver: Store) -> None:
    """Ends a move that was cut off. If the taker cannot be asked, the nights wait among the deleted ones."""
    if not (noted := giver.preferences.get(UNFINISHED_MOVE)):
        return
    note = msgspec.convert(noted, _Note)
    try:
        # A move that is still under way holds this lock.
        with _opened(Path(note.taker)) as taker, taker.database.writing():
            deleted = MOVED if taker.log.holds(note.change) else None
    except Refused:
        deleted = TRASH
    _conclude(giver, note, deleted)


def _conclude(giver: Store, note: _Note, deleted: str | None) -> None:
    with giver.history.change(None, lambda: _("Restore night")) as change:
        if giver.preferences.get(UNFINISHED_MOVE) == msgspec.to_builtins(note):
            giver.preferences.set(UNFINISHED_MOVE, None)
            for uid in note.uids:
                change.set(f"night:{uid}", {"deleted": deleted})


def _opened(path: Path) -> Store:
    if not os.access(path := current_path(path), os.F_OK):
        raise Missing(_("The database is missing."), file=path)
    store = Store(path)
    store.guard(SecondCopy(path))
    return store


def _is_listed(store: Store, uid: str) -> bool:
    night = store.nights.with_uid(uid)
    return bool(night and not night.deleted)


def _transfer(giver: Store, taker: Store, uids: list[str], label: Label) -> None:
    for store in (giver, taker):
        settle(store)
        if store.second_copy and store.second_copy.compare(store.database, store.log):
            raise Refused(_("This group's database lacks changes. Open that group first."), file=store.path)
    note = None
    try:
        with taker.database.writing(), giver.database.writing():
            _check(giver, taker, uids)
            with taker.history.change(None, label, check=True) as change:
                for uid in sorted(uids, key=lambda uid: giver.log.shown(f"night:{uid}").fields["turn"]):
                    _copy(giver, taker, change, uid, uids)
            for uid in uids:
                _copy_unfinished(giver, taker, uid)
            with giver.history.change(None, label) as change:
                for uid in uids:
                    change.set(f"night:{uid}", {"deleted": MOVED})
            note = _Note(str(taker.path.absolute()), taker.log.heads()[0], uids)
            giver.preferences.set(UNFINISHED_MOVE, msgspec.to_builtins(note))
    finally:
        # If the giver refuses now, its next opening does this.
        with suppress(Refused):
            if note:
                _conclude(giver, note, MOVED if taker.log.holds(note.change) else None)


def _check(giver: Store, taker: Store, uids: list[str]) -> None:
    for uid in uids:
        night = giver.nights.with_uid(uid)
        if night is None or night.deleted:
            raise no_longer_there()
        if not giver.log.shown(f"night:{uid}").fields:
            raise Refused(_("This table belongs to a tournament, which is filed and deleted as a whole."))
        if (season := giver.seasons.get(night.season_id)).closed:
            raise Refused(_("The season {season} is closed. Reopen it first.").format(season=season.name))
        if giver.database.rows("SELECT 1 FROM questions WHERE record = ? AND kind != 'twin'", [f"night:{uid}"]):
            raise Refused(_("There is an open question about this night. Answer it first."))
        if _is_listed(taker, uid) and not _is_as_it_came(giver, taker, uid):
            raise Refused(_("The other group has this night already."))


def _is_as_it_came(giver: Store, taker: Store, uid: str) -> bool:
    """Whether the taker's night has nothing that the giver's lacks. It was moved before, and kept here all the same."""
    night = taker.log.record(f"night:{uid}")
    came_with = [night.edits[at].fields.get(CAME_WITH) for at in night.heads]
    return all(changes and all(map(giver.log.holds, changes)) for changes in came_with)


def _copy(giver: Store, taker: Store, change: NewChange, uid: str, moving: list[str]) -> None:
    """A night that returns gets back its season, its place in the day and its players."""
    record = f"night:{uid}"
    before = change.fields(record)
    fields = {name: one for name, one in giver.log.shown(record).fields.items() if not name.startswith(_LOCAL)}
    if fields.get("rematch_of") not in moving:
        fields["rematch_of"] = before.get("rematch_of") or fields.get("rematch_of")
    for name, player in _players_in(taker, before).items():
        if player not in taker.players.known(change).values():
            change.players.setdefault(name, player)
    names = giver.players.names_by_uid()
    players = {one: names[one] for one in PLAYER_ID.findall(as_json(fields)) if one in names}
    known = {*taker.players.known(change).values()}
    ids = taker.players.in_night(change, None, dict.fromkeys(players.values()))
    for guest in [one.name for one in giver.players.all() if one.guest]:
        if guest in ids and ids[guest] not in known:
            change.set(f"player:{ids[guest]}", {"guest": True})
    fields = with_ids(fields, {one: ids[name] for one, name in players.items()})
    filed = {name: before[name] for name in before if name.startswith(("season", "turn", "other_than/"))}
    if not filed:
        season = taker.seasons.for_moved_night(read_head(fields).date)
        filed = {"season": taker.seasons.obtain(change, season), "turn": change.turn()}
    for (name,) in taker.database.rows("SELECT name FROM seasons WHERE uid = ? AND closed NOT NULL", [filed["season"]]):
        text = _("It would go into the season {season} of the group that gets it, which is closed. Reopen that first.")
        raise Refused(text.format(season=name))
    change.set(record, dict.fromkeys(before) | fields | filed)
    given = giver.log.record(record)
    change.write(record, {CAME_WITH: sorted(given.changes[at] for at in given.heads)})


def seasons_for(giver: Store, taker: Store, night_ids: Sequence[int]) -> list[str]:
    """The names of the taker's seasons that these would go into."""
    names, known = [], taker.seasons.names_by_uid()
    for night in filter(None, map(giver.nights.get, night_ids)):
        before = taker.log.shown(f"night:{night.uid}").fields.get("season", "")
        names.append(known.get(before) or taker.seasons.for_moved_night(night.head.date))
    return list(dict.fromkeys(names))


def _players_in(store: Store, fields: Fields) -> dict[str, str]:
    names, merged = store.players.names_by_uid(), store.log.merged_players()
    return {names[one]: merged.get(one, one) for one in PLAYER_ID.findall(as_json(fields)) if one in names}


def _copy_unfinished(giver: Store, taker: Store, uid: str) -> None:
    """What is half entered at its tables, and what the players' printed cards say."""
    for old, new in zip(_sheet_ids(giver, uid), _sheet_ids(taker, uid), strict=True):
        drafts = giver.preferences.get(f"drafts.{old}")
        # Those numbers count within one database.
        taker.preferences.set(f"drafts.{new}", drafts and drafts | {"player_ids": {}, "revision": -1})
    taker.preferences.set(f"told.{uid}", giver.preferences.get(f"told.{uid}"))


def _sheet_ids(store: Store, uid: str) -> list[int]:
    night = store.nights.with_uid(uid)
    if isinstance(night, StoredTournament):
        return [table.id for tables in night.tables for table in tables]
    return [night.id] if night else []
