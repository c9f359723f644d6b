"""Rows to nights."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import msgspec

from scorekeeper.games import game_named
from scorekeeper.games.base import Rules
from scorekeeper.games.decoding import decode_rules, entry_type
from scorekeeper.games.night import Night
from scorekeeper.records import StoredNight, Versions
from scorekeeper.store.database import Database

OLDEST_FIRST = "coalesce(date, ''), id"
NEWEST_FIRST = "coalesce(date, '') DESC, id DESC"


def read_nights(
    database: Database, where: str, parameters: Sequence[object] = (), order: str = OLDEST_FIRST
) -> list[StoredNight]:
    chosen = f"FROM nights JOIN revisions ON night_id = id WHERE {where} ORDER BY {order}"
    names: dict[int, dict[str, str]] = defaultdict(dict)
    with database.reading():
        heads = database.rows(
            f"SELECT id, season_id, game, date, title, players, rules, ranked, deleted, revision, uid {chosen}",
            parameters,
        )
        for night_id, label, name in database.rows(
            f"""SELECT night_id, label, name FROM seats JOIN players ON players.id = player_id
            WHERE label != name AND night_id IN (SELECT id {chosen})""",
            parameters,
        ):
            names[night_id][label] = name
        sql = "SELECT body, earlier FROM entries WHERE night_id = ? ORDER BY position"
        entries = [database.rows(sql, [head[0]]) for head in heads]
    # Decoded outside the transaction, which keeps every writer waiting.
    try:
        return [_night(head, rows, names[head[0]]) for head, rows in zip(heads, entries, strict=True)]
    except (ValueError, TypeError, msgspec.DecodeError) as error:
        raise database.damaged() from error


def _night(head: Any, rows: list[Any], names: dict[str, str]) -> StoredNight:
    night_id, season_id, game, date, title, players, rules, ranked, deleted, revision, uid = head
    decoder = _decoder(game)
    night = Night(
        game=game,
        players=msgspec.json.decode(players, type=tuple[str, ...]),
        rules=stored_rules(game, rules),
        entries=decoder.decode(f"[{','.join([body for body, _earlier in rows])}]"),
        date=datetime.date.fromisoformat(date) if date else None,
        title=title,
    )
    earlier: dict[int, Versions] = {at: decoder.decode(row[1]) for at, row in enumerate(rows) if row[1]}
    if names:
        night = night.renamed(names)
        earlier = {at: renamed_versions(versions, names) for at, versions in earlier.items()}
    return StoredNight(night_id, night, season_id, bool(ranked), bool(deleted), earlier, revision, uid)


def renamed_versions(versions: Versions, names: dict[str, str]) -> Versions:
    return tuple(entry and entry.renamed(names) for entry in versions)


@cache
def _decoder(game: str) -> "msgspec.json.Decoder[Any]":
    entries: Any = tuple
    return msgspec.json.Decoder(entries[entry_type(game_named(game)) | None, ...])


@lru_cache(maxsize=32)
def stored_rules(game: str, text: str) -> Rules:
    return decode_rules(game_named(game), msgspec.json.decode(text))
