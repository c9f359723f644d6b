"""Players. One who was merged keeps his row, under the name of his `root`: the player whom he is now."""

import datetime
from collections import defaultdict

from scorekeeper.games.decoding import convert
from scorekeeper.games.entries import check_name
from scorekeeper.history.changes import Fields, uid_of
from scorekeeper.history.fields import PLAYER_ID
from scorekeeper.store.reading import sat_together
from scorekeeper.store.tables.update import Update


def write_player(update: Update, record: str, fields: Fields) -> None:
    uid, update.players_changed = uid_of(record), True
    update.execute("DELETE FROM questions WHERE record = ? AND kind = 'counts once'", [record])
    if not fields:
        update.execute("UPDATE players SET merged_into = NULL WHERE uid = ?", [uid])
        update.forgotten.append(("players", uid))
        return
    if update.check:
        check_name(convert(fields["name"], str))
        if not PLAYER_ID.fullmatch(uid):
            raise ValueError(uid)
    marks = {"guest": bool(fields.get("guest")), "retired": bool(fields.get("retired"))}
    own = {"own_name": fields["name"], "named": update.named_at(record), "merged_into": fields.get("into")}
    days = {name: fields.get(name) for name in ("member_since", "member_until")}
    # `retired` is the day on which he was marked so, or True where an earlier release did it.
    days["retired_on"] = None if fields.get("retired") is True else fields.get("retired")
    checked = {name: convert(day, datetime.date).isoformat() if day else None for name, day in days.items()}
    update.put("players", uid, own | marks | checked)
    if not fields.get("one_or_two") and _renamed_before_meeting(update, record):
        update.ask(record, "counts once")


def _renamed_before_meeting(update: Update, name: str) -> bool:
    """Then the two laptops may have meant two people."""
    record = update.log.record(name)
    renames = [at for at in record.writers("name") if record.edits[at].parents]
    first_name = record.edits[0].fields["name"]
    return any(
        record.edits[at].fields["name"] != first_name and not record.known_to(at) >> beginning & 1
        for at in renames
        for beginning in record.beginnings
    )


def settle(update: Update) -> bool:
    """Works out roots and names. True if someone is another player than before."""
    rows = update.rows("SELECT uid, id, own_name, merged_into, root, name, used FROM players ORDER BY named, uid")
    ids = {uid: player_id for uid, player_id, *_rest in rows}
    roots = _roots(update, ids, {row[0]: row[3] for row in rows if row[3] in ids})
    in_use = update.rows(
        """SELECT uid FROM players WHERE member_since NOT NULL
        OR EXISTS (SELECT 1 FROM seats WHERE player_id = id) OR id IN (
            SELECT player_id FROM season_seats UNION SELECT player_id FROM points WHERE NOT cancelled
            UNION SELECT player_id FROM bookings WHERE NOT cancelled
            UNION SELECT other_id FROM bookings WHERE NOT cancelled)"""
    )
    used, own_names = {roots[uid] for (uid,) in in_use}, {row[0]: row[2] for row in rows}
    names = own_names | update.tell_apart("player", [(uid, name) for uid, name in own_names.items() if uid in used])
    moved = False
    for uid, player_id, _own, _into, *old in rows:
        new = [ids[roots[uid]], names[roots[uid]], uid in used]
        if new != old:
            update.execute("UPDATE players SET root = ?, name = ?, used = ? WHERE id = ?", [*new, player_id])
        if new[1] != old[1]:
            seated = update.rows("SELECT night_id FROM seats WHERE player_id = ?", [player_id])
            update.changed_nights.update(night_id for (night_id,) in seated)
        moved = moved or new[0] != (old[0] or player_id)
    return moved


def _roots(update: Update, ids: dict[str, int], into: dict[str, str]) -> dict[str, str]:
    """In a ring of merges the lowest id survives. Two who have sat in one night stay two, and are asked about."""
    update.execute("DELETE FROM questions WHERE kind = 'together'")
    roots = {uid: uid for uid in ids}
    groups = defaultdict(list, {uid: [uid] for uid in ids})
    for uid in sorted(into, reverse=True):
        root = roots[into[uid]]
        if root == uid:
            continue
        if sat_together(update.database, [ids[one] for one in groups[uid]], [ids[one] for one in groups[root]]):
            update.ask(f"player:{uid}", "together", root)
            continue
        roots |= dict.fromkeys(groups[uid], root)
        groups[root] += groups.pop(uid)
    return roots
