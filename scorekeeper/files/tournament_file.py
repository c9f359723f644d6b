"""The tournament file: a night file with `tournament` and `rounds` in place of `entries`."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes, replacing
from scorekeeper.files.night_file import FORMAT, Head, decode_entries, head_lines, json_line, night_of, parse_file
from scorekeeper.games import game_named
from scorekeeper.games.decoding import convert, decode_rules
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _
from scorekeeper.tournament.model import Tournament, at_table, check_round_count, decode_settings, settings_data
from scorekeeper.tournament.standings import Standings, standings


class TournamentFile(Struct, frozen=True):
    tournament: Tournament
    uid: str | None = None
    season: str | None = None


class _TournamentJson(Head):
    tournament: dict[str, Any]
    rounds: list[Any] = []


class _Round(Struct, forbid_unknown_fields=True):
    tables: Annotated[list[Any], Meta(max_length=limits.TOURNAMENT_PLAYERS)]


class _Table(Struct, forbid_unknown_fields=True):
    players: tuple[str, ...]
    entries: list[Any] = []


def is_tournament(plain: dict[str, Any]) -> bool:
    return "tournament" in plain or ("rounds" in plain and "entries" not in plain)


def read_either(path: Path) -> Score | Standings:
    """A night file or a tournament file, counted."""
    try:
        plain = parse_file(read_bytes(path))
        return standings(tournament_of(plain).tournament) if is_tournament(plain) else score(night_of(plain).night)
    except Refused as refusal:
        refusal.file = path
        raise


def read_tournament(path: Path) -> Standings:
    found = read_either(path)
    if isinstance(found, Score):
        raise Refused(_("This is a single night, not a tournament."), file=path)
    return found


def tournament_of(plain: dict[str, Any]) -> TournamentFile:
    file = convert(plain, _TournamentJson)
    game = game_named(file.game)
    rules = decode_rules(game, file.rules or {})
    settings = decode_settings(game.key, file.tournament, rules)
    check_round_count(len(file.rounds), settings)
    listed = [_tables(number, item) for number, item in enumerate(file.rounds, 1)]
    _check_size([table for tables in listed for table in tables])
    rounds = []
    for number, tables in enumerate(listed, 1):
        nights = []
        for at, table in enumerate(tables, 1):
            with at_table(number, at):
                entries = decode_entries(game, table.entries)
            nights.append(Night(game=game.key, players=table.players, rules=rules, entries=entries))
        rounds.append(tuple(nights))
    tournament = Tournament(
        game=game.key,
        players=file.players,
        rules=rules,
        settings=settings,
        rounds=tuple(rounds),
        date=file.date,
        title=file.title or "",
    )
    return TournamentFile(tournament.in_signed_up_spelling(), file.uid, file.season_name)


def _tables(number: int, item: object) -> list[_Table]:
    try:
        listed = convert(item, _Round).tables
    except Refused as refusal:
        raise Refused(_("Round {number}").format(number=number) + f": {refusal}") from None
    tables = []
    for at, data in enumerate(listed, 1):
        with at_table(number, at):
            tables.append(convert(data, _Table))
    return tables


def _check_size(tables: list[_Table]) -> None:
    """Before anything is counted. Each entry keeps the totals of all at its table, so it weighs by their number."""
    if sum(len(table.entries) * max(4, len(table.players)) for table in tables) > 4 * limits.TOURNAMENT_ENTRIES:
        text = _("A tournament file holds at most {limit} entries at tables of four, and fewer at larger tables.")
        raise Refused(text.format(limit=limits.TOURNAMENT_ENTRIES))


def write_tournament(file: TournamentFile, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(encode_tournament(file))


def encode_tournament(file: TournamentFile) -> bytes:
    """Every setting is written, the optional ones where they are set. One entry a line."""

    def table(night: Night) -> bytes:
        entries = b",".join(b"\n        " + json_line(entry) for entry in night.entries)
        return b'\n      {"players": %s, "entries": [%s]}' % (json_line(night.players), entries)

    tournament = file.tournament
    head = {
        "format": FORMAT,
        "id": file.uid,
        "season": file.season,
        "game": tournament.game,
        "date": tournament.date,
        "title": tournament.title,
        "players": tournament.players,
        "rules": tournament.rules,
        "tournament": settings_data(tournament.settings),
    }
    rounds = b",".join(b'\n    {"tables": [%s\n    ]}' % b",".join(map(table, tables)) for tables in tournament.rounds)
    return b'{\n%s  "rounds": [%s\n  ]\n}\n' % (head_lines(head), rounds)
