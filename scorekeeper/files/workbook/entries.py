"""Every entry as one row: a tab for each game, or all games in one table."""

import pickle
import zlib
from bisect import insort
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter

from msgspec import Struct

from scorekeeper.files.workbook.cells import Area, Link, Streamed, Value
from scorekeeper.files.workbook.worksheet import Worksheet, totals_row
from scorekeeper.games import GAMES
from scorekeeper.games.night import Result, Score
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.nights import ranking_key, ranking_title
from scorekeeper.tables import Cell
from scorekeeper.text import signed

CAPTION, FIRST_PLAYER = 4, 5


class PackedNight(Struct, frozen=True):
    """A night's rows, packed: a tab's columns are known only after its last night. `made` sums their points."""

    number: int
    game: str
    players: tuple[str, ...]
    own_headers: tuple[str, ...]
    made: Counter[str]
    count: int
    packed: bytes


class Placed(Struct, frozen=True):
    """Where a night's entries stand, and each player's column there."""

    area: Area
    rows: range
    columns: Mapping[str, int]
    made: Counter[str]


class Entries:
    """Takes the nights one at a time and in any order. Their numbers count from 1."""

    def __init__(self) -> None:
        self._sheets: list[PackedNight] = []

    def add(self, number: int, result: Result, ranked: bool) -> None:
        game = result.game
        night = (number, result.head.date, ranking_title(ranking_key(game, result.lowest_wins)))
        yes_or_no = _("yes") if ranked else _("no")
        rows, made, own_headers = [], Counter[str](), {}
        for name, points, own, words in _entries(result) if isinstance(result, Score) else _rounds(result):
            own_headers.update(own)
            for player, written in points.items():
                made[player] += written
            rows.append(((*night, *name), points, own, (yes_or_no, *words)))
        packed = zlib.compress(pickle.dumps(rows), 1)
        sheet = PackedNight(number, game.key, tuple(result.made), tuple(own_headers), made, len(rows), packed)
        insort(self._sheets, sheet, key=attrgetter("number"))

    def table(self) -> tuple[list[str], Streamed]:
        return _table(self._sheets, None)

    def worksheets(self, nights: Area | None = None) -> tuple[list[Worksheet], list[Placed]]:
        """The tabs, the most played game first, and each night's place. A night's first row links to `nights`."""
        games = [game for game, _count in Counter(sheet.game for sheet in self._sheets).most_common()]
        worksheets, placed = [], {}
        for game in games or [""]:
            name = _("Entries {game}").format(game=GAMES[game].title) if len(games) > 1 else _("Entries")
            worksheet = Worksheet(name, landscape=True)
            sheets = [sheet for sheet in self._sheets if sheet.game == game]
            header, rows = _table(sheets, nights)
            area, start, made = worksheet.ahead(len(rows)), 0, Counter[str]()
            columns = {name: at for at, name in enumerate(_players(sheets), FIRST_PLAYER)}
            for sheet in sheets:
                placed[sheet.number] = Placed(area, range(start, start := start + sheet.count), columns, sheet.made)
                made.update(sheet.made)
            totals = totals_row(area, {at: made[name] for name, at in columns.items()}, listing=True)
            worksheet.listing(
                header, rows, dict.fromkeys(columns.values(), "points"), [totals], group_begins="$A2<>$A1"
            )
            worksheets.append(worksheet)
        return worksheets, [placed[sheet.number] for sheet in self._sheets]


# Number and caption; the points; the game's own columns; note, warnings and explanation.
_Line = tuple[tuple[int | None, str], dict[str, int], dict[str, Cell], tuple[str | None, ...]]


def _entries(score: Score) -> Iterator[_Line]:
    game = score.game
    for row in score.rows:
        warnings = " ".join(game.words.warning_texts(row)) if row.warnings else None
        words = (row.entry.note or None, warnings, game.words.explanation(row) or None)
        yield (row.number, game.words.line(row).caption), row.points, game.words.columns(row), words


def _rounds(tournament: Result) -> Iterator[_Line]:
    for line in tournament.lines:
        told = ", ".join(f"{name} {signed(points)}" for name, points in line.points.items()) or _("No points")
        explanation = f"{told}. " + _("The points are added as they stand.")
        yield (None, line.note), line.points, {}, (line.note, None, explanation)


def _players(sheets: Sequence[PackedNight]) -> list[str]:
    """A single night's in seat order, else by the alphabet."""
    names = list(dict.fromkeys(name for sheet in sheets for name in sheet.players))
    return names if len(sheets) == 1 else sorted(names, key=alphabetical)


def _table(sheets: Sequence[PackedNight], nights: Area | None) -> tuple[list[str], Streamed]:
    """A player's cell is empty where the entry does not concern him. Each game adds columns of its own."""
    names = _players(sheets)
    own_headers = list(dict.fromkeys(title for sheet in sheets for title in sheet.own_headers))
    header = [_("Night"), _("Date"), _("Game"), _("No."), _("Entry"), *names, *own_headers]
    header += [_("Ranked"), _("Note"), _("Warnings"), _("Explanation")]
    return header, Streamed(sum(sheet.count for sheet in sheets), partial(_rows, sheets, names, own_headers, nights))


def _rows(
    sheets: Sequence[PackedNight], names: list[str], own_headers: list[str], nights: Area | None
) -> Iterator[list[Value]]:
    for sheet in sheets:
        for at, (head, points, own, tail) in enumerate(pickle.loads(zlib.decompress(sheet.packed))):
            row = [*head, *map(points.get, names), *map(own.get, own_headers), *tail]
            if nights and at == 0:
                row[0] = Link(nights.cell(sheet.number - 1, 0), sheet.number)
            yield row
