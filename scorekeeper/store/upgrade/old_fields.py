"""The rows of format 6 as records.

Some fields are written although they are not set, so that where two such databases differ there is a question.
"""

import datetime
import sqlite3
from collections.abc import Callable, Collection, Iterable
from itertools import count
from typing import Any

import msgspec

from scorekeeper.games.night import Night
from scorekeeper.history.changes import TRASH, Fields
from scorekeeper.history.fields import flattened, plain, player_id, prefixed, season_id
from scorekeeper.history.merging import is_set
from scorekeeper.history.night_fields import head_fields, plan_fields, table_prefix
from scorekeeper.names import name_key
from scorekeeper.records import Register
from scorekeeper.season.record import Closing
from scorekeeper.season.settings import Settings
from scorekeeper.store.preferences import rule_set_record
from scorekeeper.store.reading import entries_decoder, stored_rules
from scorekeeper.store.seasons import closed_field, settings_fields
from scorekeeper.store.upgrade.old_missed import closed_table, open_settings
from scorekeeper.store.upgrade.old_prizes import keeping_prizes
from scorekeeper.store.upgrade.old_rows import OldRows, Row, Unit
from scorekeeper.tournament import model

Records = dict[str, Fields]


class OldFields:
    """A player is named by the id of his first label, which a rename on one laptop has left as it was.

    If he has another name by now, that id is merged into the one of his name.
    """

    def __init__(self, rows: OldRows) -> None:
        self.rows = rows
        players, labels = rows.ever("players"), dict[int, str]()
        for _night_id, seats in sorted(rows.tables["seats"].items()):
            for seat in seats.values():
                labels.setdefault(seat["player_id"], seat["label"])
        self._first_names = labels | {own: row["name"] for own, row in players.items() if own not in labels}
        taken: set[str] = set()
        self._seat_ids = {own: _free(player_id, name, taken) for own, name in self._first_names.items()}
        self._ids = self._seat_ids | {
            own: _free(player_id, row["name"], taken)
            for own, row in players.items()
            if name_key(row["name"]) != name_key(self._first_names[own])
        }
        seasons = sorted(rows.ever("seasons").items(), key=lambda item: rows.row("seasons", item[0]) is None)
        self._season_ids = {own: _free(season_id, row["name"], taken) for own, row in seasons}
        self._into = {
            self._seat_ids[own]: self._seat_ids[row["into"]] for own, row in players.items() if row.get("into")
        }
        self._nights = rows.ever("nights")
        self._turns: dict[str, int] = {}
        self._entries: dict[tuple[int, str], Any] = {}
        self._heads: dict[tuple[str, str], Fields] = {}

    def everything(self) -> Records:
        rows, records = self.rows, dict[str, Fields]()
        for table in ("players", "seasons"):
            for own, row in rows.ever(table).items():
                rows.tables[table][own].setdefault(own, row | {"id": own})
        for table in ("players", "seasons", "nights", "bookings"):
            for own in list(rows.tables[table]):
                records |= {} if table == "nights" and own in rows.whole_of else self.of((table, own))
        for game, name, rules in rows.rule_sets:
            records[rule_set_record(game, name)] = {
                "game": game,
                "name": name,
                "rules": plain(stored_rules(game, rules)),
            }
        if settings := rows.preferences.get("all_time_settings"):
            records["settings:all-time"] = _settings(settings, fair=True)
        return records

    def withdrawn_points(self) -> list[str]:
        records = (msgspec.json.decode(row.get("record", "{}")) for row in self.rows.ever("seasons").values())
        return [f"points:{uid}" for record in records for uid in record.get("withdrawn", ())]

    def keep_ids(self, conn: sqlite3.Connection) -> None:
        """Colours, drafts, the phones' codes and the undo stacks go by them."""
        conn.executemany("INSERT INTO players (id, uid) VALUES (?, ?)", self._ids.items())
        conn.executemany("INSERT INTO seasons (id, uid) VALUES (?, ?)", self._season_ids.items())
        there_first = sorted(
            self._nights.items(), key=lambda item: (self.rows.row("nights", item[0]) is None, -item[0])
        )
        for own, row in there_first:
            uid = row["uid"]
            if row.get("part_of") in self._nights:
                uid = f"{self._nights[row['part_of']]['uid']}/{table_prefix(row['round'], row['number'])}"
            conn.execute("INSERT OR IGNORE INTO night_ids (id, uid) VALUES (?, ?)", [own, uid])

    def of(self, unit: Unit) -> Records:
        """As the rows are now."""
        table, own = unit
        row = self.rows.row(table, own)
        convert = {"players": self._player, "seasons": self._season, "nights": self._night, "bookings": self._booking}
        return convert[table](own, row) if row else {}

    def _player(self, own: int, row: Row) -> Records:
        uid, seat_id = self._ids[own], self._seat_ids[own]
        fields = {"name": row["name"], "guest": bool(row["guest"]) or None, "retired": bool(row["retired"]) or None}
        fields |= {"into": self._ids[row["into"]]} if row.get("into") else {}
        earlier = {f"player:{seat_id}": {"name": self._first_names[own], "into": uid}}
        return earlier | {f"player:{uid}": fields}

    def _seated(self, table: str, own: int) -> dict[str, str]:
        seats = self.rows.tables[table][own].values()
        return {
            seat["label"]: self._seat_ids[seat["player_id"]] for seat in seats if seat["player_id"] in self._seat_ids
        }

    def _season(self, own: int, row: Row) -> Records:
        uid, ids, record = (
            self._season_ids[own],
            self._seated("season_seats", own),
            msgspec.json.decode(row.get("record", "{}")),
        )
        fields = {"name": row["name"], "closed": None} | _settings(
            msgspec.json.decode(row["settings"]), row.get("fair", 0), self._games(own)
        )
        fields |= is_set({"begun": row.get("begun")})
        if row.get("closed") and record.get("closing"):
            closing = msgspec.convert(closed_table(record["closing"]), Closing)
            uids = [self._nights.get(night.id, {}).get("uid", f"gone-{night.id}") for night in closing.nights]
            fields |= closed_field(datetime.date.fromisoformat(row["closed"]), closing, uids, ids)
        records = {f"season:{uid}": fields}
        for bonus in record.get("bonuses", ()):
            made = self._turns.setdefault(bonus["uid"], len(self._turns) + 1)
            own_fields = {"name": ids[bonus["name"]], "note": bonus.get("note") or None, "season": uid, "made": made}
            given = {name: bonus[name] for name in ("key", "points", "date")}
            records[f"points:{bonus['uid']}"] = is_set(given | own_fields)
        return records

    def _games(self, season: int) -> set[str]:
        """Those that its money held for: its own, or while it has no nights, those of the others."""
        nights = self._nights.values()
        return {row["game"] for row in nights if row["season_id"] == season} or {row["game"] for row in nights}

    def _booking(self, own: int, row: Row) -> Records:
        fields = {name: row[name] for name in ("kind", "cents", "date")} | {
            "name": self._seat_ids.get(row["player_id"]),
            "other": self._seat_ids.get(row["other_id"]),
            "note": row["note"] or None,
            "night": row["night_uid"],
            "season": self._season_ids[row["season_id"]],
            "made": own,
            "cancelled": bool(row["cancelled"]) or None,
        }
        return {f"booking:{row['uid']}": is_set(fields)}

    def _night(self, own: int, row: Row) -> Records:
        earlier = self._nights.get(self.rows.preferences.get(f"rematch_of.{own}", 0), {})
        filing = {
            "source": row["source"],
            "rematch_of": earlier.get("uid"),
            "deleted": TRASH if row["deleted"] else None,
        }
        fields = is_set(filing) | {
            "season": self._season_ids[row["season_id"]],
            "turn": row.get("turn") or own,
            "left_out": None if row["ranked"] else "charged" if row.get("tournament") else True,
            "date": row["date"],
            "title": row["title"] or None,
        }
        key = row["game"], row["rules"]
        if key not in self._heads:
            self._heads[key] = head_fields({}, Night(game=key[0], players=(), rules=stored_rules(*key)))
        own_fields = self._tournament(own, row) if row.get("tournament") else self._sheet(own, row)
        return {f"night:{row['uid']}": self._heads[key] | own_fields | fields}

    def _merged(self, uid: str) -> str:
        return self._merged(self._into[uid]) if uid in self._into else uid

    def _sheet(self, own: int, row: Row, signed_up: Iterable[str] = ()) -> Fields:
        """A table names its players as the sign-up does, also if one was merged in between."""
        ids, known = self._seated("seats", own), {self._merged(uid): uid for uid in signed_up}
        ids = {label: known.get(self._merged(uid), uid) for label, uid in ids.items()}

        def converted(text: str) -> Any:
            if (own, text) not in self._entries:
                entries = entries_decoder(row["game"]).decode(text)
                self._entries[own, text] = plain([entry and entry.renamed(ids) for entry in entries])
            return self._entries[own, text]

        fields: Fields = {"players": [ids[label] for label in msgspec.json.decode(row["players"])]}
        for entry in self.rows.tables["entries"][own].values():
            at = entry["position"] + 1
            fields[f"entry/{at}"] = converted(f"[{entry['body']}]")[0]
            if entry["earlier"]:
                fields[f"earlier/{at}"] = converted(entry["earlier"])
            if entry.get("by_phone"):
                fields[f"phone/{at}"] = True
        return fields

    def _tournament(self, own: int, row: Row) -> Fields:
        ids, state, fields = self._seated("seats", own), msgspec.json.decode(row["tournament"]), dict[str, Any]()
        tables = [(one, found) for one in sorted(self.rows.tables_of[own]) if (found := self.rows.row("nights", one))]
        for table_id, table in tables:
            sheet = self._sheet(table_id, table, ids.values()) | {"uid": table["uid"]}
            fields |= prefixed(sheet, table_prefix(table["round"], table["number"]))
        tournament = model.Tournament(
            game=row["game"],
            players=tuple(msgspec.json.decode(row["players"])),
            rules=stored_rules(row["game"], row["rules"]),
            settings=msgspec.convert(state["settings"], model.TournamentSettings),
        ).renamed(ids)
        register, rounds = msgspec.convert(state["register"], Register), len({table["round"] for _id, table in tables})
        unset = {f"{prefix}/{name}": None for prefix in ("paid", "away") for name in tournament.players}
        return unset | keeping_prizes(fields | plan_fields({}, tournament, register.renamed(ids), rounds))


def _free(id_of: Callable[[str, int], str], name: str, taken: set[str]) -> str:
    taken.add(found := next(one for number in count() if (one := id_of(name, number)) not in taken))
    return found


def _settings(data: Any, fair: object, games: Collection[str] = ()) -> Fields:
    unset = prefixed(dict.fromkeys(flattened(Settings().as_data())), "settings/")
    settings = Settings.read(open_settings(data, fair))
    return unset | settings_fields({}, msgspec.structs.replace(settings, money=settings.money.set_for(games)).as_data())
