"""Nights, tournaments and their tables. Entries name players by a label, and `seats` ties each label to a player."""

import uuid
from collections.abc import Collection, Sequence
from itertools import chain, count, takewhile

from msgspec import structs

from scorekeeper.games.decoding import convert
from scorekeeper.history.changes import GONE, MOVED, Fields, digest, uid_of
from scorekeeper.history.fields import PLAYER_ID
from scorekeeper.history.night_fields import (
    LISTS,
    Sheet,
    entry_keys,
    is_tournament,
    read_head,
    read_plan,
    read_register,
    read_sheet,
    sheet_prefix,
    sheets_in,
    table_of,
    table_prefix,
)
from scorekeeper.history.night_merging import check_possible
from scorekeeper.history.prize_fields import AWARD, AWARD_ORDER, LOT
from scorekeeper.store.database import as_json
from scorekeeper.store.reading import COUNTS_ONCE, TABLE
from scorekeeper.store.tables.update import Columns, Update, night_id

# A tournament's fields that its tables' rows do not repeat.
_DESK_ONLY = (*LISTS, "draw", "proposed/", "settings/", AWARD, AWARD_ORDER, LOT)
# The columns whose change leaves a night at its revision.
_UNSEEN = ("turn", "source", "depends_on_merges")


def write_night(update: Update, record: str, changed: Collection[str] | None) -> None:
    shown, uid = update.shown(record), uid_of(record)
    fields, own_id = shown.fields, night_id(update.database, uid)
    update.execute("DELETE FROM questions WHERE record = ? AND kind != 'versions'", [record])
    gone = fields.get("deleted") in (GONE, MOVED)
    if gone or not fields:
        update.execute("UPDATE night_ids SET same_as = ? WHERE id = ?", [fields.get("same_as"), own_id])
        _remove(update, "id = ?1 OR part_of = ?1", [own_id])
        update.bookings_changed = True
        if same_as := fields.get("same_as"):
            update.hand_over(own_id, convert(same_as, str))
            if not fields.get("one_or_two"):
                update.ask(record, "counts once", same_as)
        return
    if update.check:
        check_possible(fields, changed)
    if changed is not None and all(sheet_prefix(name) or name.startswith(_DESK_ONLY) for name in changed):
        fields = update.log.narrowed(record, map(sheet_prefix, changed))
    else:
        changed = None
    head, earlier = read_head(fields), fields.get("rematch_of")
    shared: Columns = {
        "season_id": update.id_in("seasons", fields["season"]),
        "game": head.game,
        "date": head.date and head.date.isoformat(),
        "rules": as_json(head.rules),
        "ranked": int(not fields.get("left_out")),
        "charged": int(fields.get("left_out") == "charged"),
        "deleted": int(bool(fields.get("deleted"))),
        "turn": convert(fields["turn"], int),
    }
    own: Columns = shared | {
        "uid": uid,
        "title": head.title,
        "source": convert(fields.get("source") or "", str) or None,
        "rematch_of": earlier and night_id(update.database, convert(earlier, str)),
        "likeness": _likeness(fields),
        "depends_on_merges": shown.depends_on_merges,
    }
    if is_tournament(fields):
        update.bookings_changed |= changed is None or any(name.startswith("paid/") for name in changed)
        if changed is None or not all(sheet_prefix(name) and not name.endswith("/players") for name in changed):
            rounds = takewhile(lambda at: shown.fields.get(f"{table_prefix(at, 1)}players"), count(1))
            _write_plan(update, own_id, own, fields, len(list(rounds)))
        _write_tables(update, own_id, uid, shared, fields, changed)
    else:
        _write_sheet(update, own_id, own | {"tournament": None}, read_sheet(head.game, fields))
    update.likenesses.add(own["likeness"])
    update.season_ids.add(own["season_id"])


def _likeness(fields: Fields) -> str:
    """Only nights that share it can be one night, or be taken for one."""
    if fields.get("date"):
        return f"{fields['game']} {fields['date']}"
    notes = [(entry["type"], sorted(entry.get("points", {}).values())) for entry in _entries(fields)]
    return digest(fields["game"], notes)


def _entries(fields: Fields) -> list[Fields]:
    return [fields[f"entry/{key}"] for key in entry_keys(fields)]


def _write_tables(
    update: Update, own_id: int, own_uid: str, shared: Columns, fields: Fields, changed: Collection[str] | None
) -> None:
    found, sql = sheets_in(fields), "SELECT printf('table/%d/%d/', round, number) FROM nights WHERE part_of = ?"
    prefixes = [*found, *chain(*update.rows(sql, [own_id]))] if changed is None else map(sheet_prefix, changed)
    sheets = {prefix: found.get(prefix, {}) for prefix in prefixes if prefix}
    for prefix, sheet in sheets.items():
        (at, table), place = table_of(prefix), f"{own_uid}/{prefix}"
        table_id = night_id(update.database, place)
        if "players" not in sheet:
            _remove(update, "id = ?", [table_id])
            continue
        uid = convert(sheet.get("uid") or str(uuid.uuid5(uuid.NAMESPACE_OID, place)), str)
        columns = shared | {"uid": TABLE + uid, "title": "", "part_of": own_id, "round": at, "number": table}
        _write_sheet(update, table_id, columns, read_sheet(shared["game"], sheet))


def _write_plan(update: Update, own_id: int, own: Columns, fields: Fields, rounds: int) -> None:
    plan = read_plan(fields)
    register, labels = read_register(fields, plan.players, rounds), _seat(update, own_id, plan.players)
    named = (name for seating in register.plan for table in seating for name in table)
    if not labels.keys() >= {*named, *register.basis}:
        register = structs.replace(register, plan=(), basis=())
    state = {"settings": plan.settings.renamed(labels), "register": register.renamed(labels)}
    _write_row(update, own_id, own | {"players": as_json(list(labels.values())), "tournament": as_json(state)})


def _write_sheet(update: Update, own_id: int, columns: Columns, sheet: Sheet) -> None:
    sheet = sheet.renamed(_seat(update, own_id, sheet.people(), sheet))
    _write_row(update, own_id, columns | {"players": as_json(sheet.players)})
    new = [
        (own_id, at, as_json(entry), as_json(sheet.earlier[at]) if at in sheet.earlier else None, at in sheet.by_phone)
        for at, entry in enumerate(sheet.entries)
    ]
    old = update.rows("SELECT * FROM entries WHERE night_id = ? ORDER BY position", [own_id])
    if new != old:
        update.changed_nights.add(own_id)
        update.execute_many("REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", set(new).difference(old))
        update.execute("DELETE FROM entries WHERE night_id = ? AND position >= ?", [own_id, len(new)])


def _write_row(update: Update, own_id: int, columns: Columns) -> None:
    names = ", ".join(columns)
    found = update.rows(f"SELECT {names} FROM nights WHERE id = ?", [own_id])
    old = dict(zip(columns, found[0], strict=True)) if found else {}
    if old.get("deleted") == COUNTS_ONCE and not columns["deleted"]:
        columns = columns | {"deleted": COUNTS_ONCE}
    if columns == old:
        return
    marks, values = ", ".join("?" * len(columns)), [*columns.values(), own_id]
    if old:
        update.execute(f"UPDATE nights SET ({names}) = ({marks}) WHERE id = ?", values)
        update.likenesses.add(old.get("likeness", ""))
        update.season_ids.add(old["season_id"])
    else:
        update.execute(f"INSERT INTO nights ({names}, id) VALUES ({marks}, ?)", values)
    if any(old.get(name) != columns[name] for name in ("season_id", "deleted")):
        sql = "UPDATE night_ids SET same_as = NULL WHERE id = ? AND same_as NOT NULL AND NOT ?"
        update.bookings_changed |= bool(update.execute(sql, [own_id, columns["deleted"] == COUNTS_ONCE]).rowcount)
        update.seasons_changed = True
    if any(old.get(name) != value for name, value in columns.items() if name not in _UNSEEN):
        update.changed_nights.add(own_id)


def _seat(update: Update, own_id: int, people: Sequence[str], sheet: Sheet | None = None) -> dict[str, str]:
    """Each player's label. It is the name he had when he sat down, so renaming touches no entry."""
    sql = "SELECT uid, label FROM seats JOIN players ON id = player_id WHERE night_id = ?"
    old = dict(update.rows(sql, [own_id]))
    labels = {uid: old[uid] for uid in people if uid in old}
    if not len(old) == len(labels) == len(people):
        update.players_changed = True
        update.changed_nights.add(own_id)
        update.execute("DELETE FROM seats WHERE night_id = ?", [own_id])
        for uid in people:
            if uid not in labels:
                label = _name(update, uid)
                while label in labels.values():
                    label += "'"
                labels[uid] = label
        seats = [(own_id, label, update.id_in("players", uid)) for uid, label in labels.items()]
        update.execute_many("INSERT INTO seats VALUES (?, ?, ?)", seats)
    versions = (one for old in sheet.earlier.values() for one in old if one) if sheet else ()
    former = {uid for entry in versions for uid in entry.names() if uid not in labels and PLAYER_ID.fullmatch(uid)}
    return {uid: labels[uid] for uid in people} | {uid: _name(update, uid) for uid in former}


def _name(update: Update, uid: str) -> str:
    return str(update.rows("SELECT own_name FROM players WHERE uid = ?", [uid])[0][0])


def _remove(update: Update, where: str, parameters: Sequence[object]) -> None:
    for own_id, likeness, season_id in update.rows(
        f"SELECT id, likeness, season_id FROM nights WHERE {where}", parameters
    ):
        for table in ("entries", "seats", "summaries"):
            update.execute(f"DELETE FROM {table} WHERE night_id = ?", [own_id])
        update.execute("DELETE FROM nights WHERE id = ?", [own_id])
        update.likenesses.add(likeness or "")
        update.season_ids.add(season_id)
        update.players_changed = update.seasons_changed = True
