"""Rows to nights and tournaments."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import msgspec
from msgspec.structs import replace

from scorekeeper.games import game_named
from scorekeeper.games.base import Rules
from scorekeeper.games.decoding import decode_rules, entry_type
from scorekeeper.games.night import Night
from scorekeeper.records import Place, Register, Stored, StoredNight, StoredTable, StoredTournament, Versions
from scorekeeper.store.database import Database, as_json
from scorekeeper.tournament.model import Tournament, TournamentSettings, table_name

OLDEST_FIRST = "coalesce(date, ''), turn, uid"
NEWEST_FIRST = "coalesce(date, '') DESC, turn DESC, uid DESC"
# The `deleted` of a night that is not listed because an equal one is.
COUNTS_ONCE = 2
# Stands before the uid of a table, which a night may have too if it was saved as a night file.
TABLE = "table:"


def read_nights(
    database: Database,
    where: str,
    parameters: Sequence[object] = (),
    order: str = OLDEST_FIRST,
    known: Sequence[StoredTable] = (),
) -> list[Stored]:
    """Those `known` that have not changed since are given back as they are."""
    same = {(one.id, one.revision, one.uid): one for one in known}
    chosen = f"FROM nights JOIN revisions ON night_id = id WHERE {where} ORDER BY {order}"
    names: dict[int, dict[str, str]] = defaultdict(dict)
    with database.reading():
        heads = database.rows(
            f"""SELECT id, season_id, game, date, title, players, rules, ranked, deleted, revision,
            replace(uid, '{TABLE}', ''), part_of, round, number, rematch_of, charged, tournament {chosen}""",
            parameters,
        )
        for night_id, label, name in database.rows(
            f"""SELECT night_id, label, name FROM seats JOIN players ON players.id = player_id
            WHERE label != name AND night_id IN (SELECT id {chosen})""",
            parameters,
        ):
            names[night_id][label] = name
        sql = "SELECT body, earlier, by_phone FROM entries WHERE night_id = ? ORDER BY position"
        kept = [same.get((head[0], *head[9:11])) for head in heads]
        entries = [[] if old else database.rows(sql, [head[0]]) for head, old in zip(heads, kept, strict=True)]
        tables = {head[0]: read_tables(database, "part_of = ?", [head[0]], known) for head in heads if head[-1]}
    # Decoded outside the transaction, which keeps every writer waiting.
    try:
        nights = [
            old or _night(head, rows, names[head[0]]) for head, old, rows in zip(heads, kept, entries, strict=True)
        ]
        return [
            _tournament(night, head[-1], tables[night.id], names[night.id], bool(head[-2])) if head[-1] else night
            for night, head in zip(nights, heads, strict=True)
        ]
    except (ValueError, TypeError, msgspec.DecodeError) as error:
        raise database.damaged() from error


def read_tables(
    database: Database, where: str, parameters: Sequence[object], known: Sequence[StoredTable] = ()
) -> list[StoredTable]:
    found = read_nights(database, where, parameters, "round, number", known)
    return [one for one in found if isinstance(one, StoredTable)]


def _night(head: Any, rows: list[Any], names: dict[str, str]) -> StoredNight:
    night_id, season_id, game, date, title, players, rules, ranked, deleted, revision, uid = head[:11]
    decoder = entries_decoder(game)
    night = Night(
        game=game,
        players=msgspec.json.decode(players, type=tuple[str, ...]),
        rules=stored_rules(game, rules),
        entries=decoder.decode(f"[{','.join([row[0] for row in rows])}]"),
        date=datetime.date.fromisoformat(date) if date else None,
        title=table_name(*head[12:14]) if head[11] else title,
    )
    earlier: dict[int, Versions] = {at: decoder.decode(row[1]) for at, row in enumerate(rows) if row[1]}
    if names:
        night = night.renamed(names)
        earlier = {at: renamed_versions(versions, names) for at, versions in earlier.items()}
    by_phone = frozenset([at for at, row in enumerate(rows) if row[2]])
    rematch_of = int(head[14]) if head[14] else None
    fields = night_id, night, season_id, bool(ranked), bool(deleted), earlier, revision, uid, by_phone, rematch_of
    return StoredTable(*fields, place=Place(*head[11:14])) if head[11] else StoredNight(*fields)


class _State(msgspec.Struct):
    settings: TournamentSettings
    register: Register


def _tournament(
    head: StoredNight, text: str, tables: list[StoredTable], names: dict[str, str], charged: bool
) -> StoredTournament:
    state, night = msgspec.json.decode(text, type=_State), head.night
    plan = Tournament(
        game=night.game,
        players=night.players,
        rules=night.rules,
        settings=state.settings.renamed(names),
        date=night.date,
        title=night.title,
    )
    by_round = tuple(tuple(row) for _round, row in groupby(tables, lambda one: one.place.round))
    rounds = tuple(tuple([replace(one.night, date=None, title="") for one in row]) for row in by_round)
    return StoredTournament(
        id=head.id,
        uid=head.uid,
        season_id=head.season_id,
        ranked=head.ranked,
        charged=charged,
        deleted=head.deleted,
        revision=head.revision,
        tournament=plan.with_rounds(rounds),
        register=state.register.renamed(names),
        tables=by_round,
    )


def renamed_versions(versions: Versions, names: dict[str, str]) -> Versions:
    return tuple(entry and entry.renamed(names) for entry in versions)


@cache
def entries_decoder(game: str) -> "msgspec.json.Decoder[Any]":
    entries: Any = tuple
    return msgspec.json.Decoder(entries[entry_type(game_named(game)) | None, ...])


@lru_cache(maxsize=32)
def stored_rules(game: str, text: str) -> Rules:
    return decode_rules(game_named(game), msgspec.json.decode(text))


def sat_together(database: Database, some: Sequence[int], others: Sequence[int]) -> bool:
    """In one night or tournament."""
    wholes = """SELECT coalesce(part_of, id) FROM seats JOIN nights ON id = night_id
        WHERE player_id IN (SELECT value FROM json_each(?))"""
    return bool(database.rows(f"{wholes} INTERSECT {wholes} LIMIT 1", [as_json(some), as_json(others)]))
