"""The night file: one night as one JSON object."""

import codecs
import datetime
import json
import re
import uuid
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes, replacing
from scorekeeper.games import game_named
from scorekeeper.games.decoding import convert, decode_entry, decode_rules
from scorekeeper.games.entries import Entry, check_name
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _

FORMAT = 2


class NightFile(msgspec.Struct, frozen=True):
    night: Night
    uid: str | None = None
    season: str | None = None


class Head(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """What night files and tournament files have in common."""

    format: int
    game: str
    players: tuple[str, ...]
    rules: dict[str, Any] | None = None
    date: datetime.date | None = None
    title: str | None = None
    id: uuid.UUID | None = None
    season: str | None = None

    @property
    def uid(self) -> str | None:
        return str(self.id) if self.id else None

    @property
    def season_name(self) -> str | None:
        if season := (self.season or "").strip():
            check_name(season)
        return season or None


class _File(Head):
    entries: list[Any]


def read_night(path: Path) -> Score:
    try:
        return score(decode_night(read_bytes(path)))
    except Refused as refusal:
        refusal.file = path
        raise


def write_night(night: Night, path: Path, uid: str, season: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(encode_night(night, uid, season))


def decode_night(data: bytes) -> Night:
    return decode_file(data).night


def decode_file(data: bytes) -> NightFile:
    return night_of(parse_file(data))


def parse_file(data: bytes) -> dict[str, Any]:
    plain = _parse(data)
    if not isinstance(plain, dict):
        raise Refused(_("This is not a night file."))
    version = plain.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refused(_("This file was written by a newer version of Scorekeeper."))
    if isinstance(version, int) and version < 1:
        raise Refused(_("“{0}” is not a possible value for “{field}”.").format(version, field="format"))
    return plain


def night_of(plain: dict[str, Any]) -> NightFile:
    file = convert(plain, _File)
    game = game_named(file.game)
    rules = decode_rules(game, file.rules or {})
    entries = decode_entries(game, file.entries)
    night = Night(
        game=game.key, players=file.players, rules=rules, entries=entries, date=file.date, title=file.title or ""
    )
    return NightFile(night, file.uid, file.season_name)


def decode_entries(game: AnyGame, items: list[Any]) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    try:
        # One entry beyond the limit is enough for `score` to refuse the night.
        for item in items[: limits.ENTRIES + 1]:
            entries.append(decode_entry(game, item))
    except Refused as refusal:
        refusal.entry = len(entries) + 1
        raise
    return tuple(entries)


def _parse(data: bytes) -> object:
    try:
        utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if utf16 else "utf-8-sig").encode()
    except UnicodeError:
        raise Refused(_("This is not a night file: its text is not UTF-8.")) from None
    if not text.strip():
        raise Refused(_("The file is empty."))
    # Millions of tiny lists would fit into the size limit but not into memory.
    if text.count(b"[") + text.count(b"{") > limits.ENTRIES * 200:
        raise Refused(_("A night holds at most {limit} entries.").format(limit=limits.ENTRIES))
    try:
        plain = msgspec.json.decode(text)
        # msgspec lets the last of two equal keys win, which would lose points or entries without a word.
        json.loads(text, object_pairs_hook=refuse_repeated_keys, parse_int=len)
    except (msgspec.DecodeError, RecursionError) as error:
        place = re.search(r"byte (\d+)", str(error))
        line = text.count(b"\n", 0, int(place[1]) if place else len(text.rstrip())) + 1
        raise Refused(_("This is not a night file: the JSON breaks off in line {line}.").format(line=line)) from None
    return plain


def refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        [(key, _count)] = Counter(key for key, _value in pairs).most_common(1)
        raise Refused(_("The field “{name}” is there twice.").format(name=key[:60]))


def encode_night(night: Night, uid: str | None = None, season: str | None = None) -> bytes:
    """Every setting is written, so the night never changes when a preset does. One entry a line."""
    head = {
        "format": FORMAT,
        "id": uid,
        "season": season,
        "game": night.game,
        "date": night.date,
        "title": night.title,
        "players": night.players,
        "rules": night.rules,
    }
    entries = b",".join(b"\n    " + json_line(entry) for entry in night.entries)
    return b'{\n%s  "entries": [%s\n  ]\n}\n' % (head_lines(head), entries)


def json_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def head_lines(head: dict[str, Any]) -> bytes:
    return b"".join(
        b'  "%s": %s,\n' % (key.encode(), json_line(value)) for key, value in head.items() if value not in (None, "")
    )
