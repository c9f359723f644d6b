"""How the sheet's width is shared out."""

from functools import lru_cache
from typing import NamedTuple

from scorekeeper.text import short_names
from ui.desktop.kit.painting import text_width

HEAD_SIZE, _SMALLEST_HEAD = 12, 10
_TOTAL_SIZE, _SMALLEST_TOTAL = 14, 11
_NARROWEST_TOTAL = 36
# What the words keep: at the least, beside long names, beside short ones, and to stand on one line.
_LEAST_TEXT, _TIGHT_TEXT, _ROOMY_TEXT, _ONE_LINE_TEXT = 84, 104, 150, 320


class Span(NamedTuple):
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width


class PlayerColumn(NamedTuple):
    name: str
    head: str
    span: Span


class Columns(NamedTuple):
    """A column that the night lacks has no width. With `stacked`, a line has two storeys."""

    width: float
    grown: float
    number: Span
    text: Span
    value: Span
    counter: Span
    players: tuple[PlayerColumn, ...]
    head_size: int
    total_size: int
    stacked: bool

    @property
    def step(self) -> int:
        return round((32 if self.stacked else 27) * self.grown)

    @property
    def head(self) -> int:
        return round(36 * self.grown)

    @property
    def duty_step(self) -> int:
        return round(18 * self.grown)


@lru_cache(maxsize=16)
def share_out(
    width: float, grown: float, names: tuple[str, ...], *, digits: int, values: bool, counter: bool, parties: bool
) -> Columns:
    """Wider than `width` only where the totals would not fit. `digits` is the length of the longest."""
    number, value, count = 22 * grown, 30 * grown * values, 30 * grown * counter
    least = max(_NARROWEST_TOTAL * grown, _wide("0" * digits, round(_SMALLEST_TOTAL * grown)))
    fixed = number + 6 * grown + value + count + 8
    width = max(width, fixed + _LEAST_TEXT * grown + least * len(names))
    room = width - fixed
    even = max(least, min(58 * grown, (room - _ROOMY_TEXT * grown) / max(1, len(names))))
    for_players = max(even * len(names), room - _TIGHT_TEXT * grown)
    # Whole names on one line, then in smaller type, then on two lines.
    ways = [(size, broken) for broken in (False, True) for size in (HEAD_SIZE, HEAD_SIZE - 1, _SMALLEST_HEAD)]
    for size, broken in ways:
        pixels = round(size * grown)
        heads = [_broken(name, pixels, least) if broken else name for name in names]
        needs = [max(least, _wide(head, pixels)) for head in heads]
        if sum(needs) <= for_players + 0.01:
            widths = _levelled(needs, even, for_players)
            break
    else:
        widths = _capped(needs, for_players)
        heads = [_cut(name, head, names, pixels, wide) for name, head, wide in zip(names, heads, widths, strict=True)]
    text = Span(number + 6 * grown, room - sum(widths))
    players, left = [], text.right + value + count + 4
    for name, head, wide in zip(names, heads, widths, strict=True):
        players.append(PlayerColumn(name, head, Span(left, wide)))
        left += wide
    stacked = parties and text.width < _ONE_LINE_TEXT * grown
    sizes = range(round(_TOTAL_SIZE * grown), round(_SMALLEST_TOTAL * grown) - 1, -1)
    total = next((size for size in sizes if _wide("0" * digits, size) <= min(widths, default=0)), sizes[-1])
    spans = Span(0, number), text, Span(text.right, value), Span(text.right + value, count)
    return Columns(width, grown, *spans, tuple(players), pixels, total, stacked)


def _wide(head: str, pixels: int) -> float:
    return max(text_width(part, pixels, True) for part in head.split("\n")) + 5


def _broken(name: str, pixels: int, room: float) -> str:
    """On two lines, parted at the space or hyphen that makes it narrowest."""
    if _wide(name, pixels) <= room:
        return name
    ways = [f"{name[: at + 1].rstrip()}\n{name[at + 1 :]}" for at, letter in enumerate(name[:-1]) if letter in " -"]
    return min([name, *ways], key=lambda way: _wide(way, pixels))


def _levelled(needs: list[float], even: float, room: float) -> list[float]:
    """The narrow columns are widened towards `even`, as far as the room goes."""
    while even > min(needs, default=even) and sum(max(need, even) for need in needs) > room + 0.01:
        even -= 1
    return [max(need, even) for need in needs]


def _capped(needs: list[float], room: float) -> list[float]:
    """Short names get what they need, and the long ones share the rest."""
    cap = 0.0
    for at, need in enumerate(sorted(needs)):
        cap = room / (len(needs) - at)
        if need > cap:
            break
        room -= need
    return [min(need, cap) for need in needs]


def _cut(name: str, head: str, names: tuple[str, ...], pixels: int, room: float) -> str:
    if _wide(head, pixels) <= room + 0.01:
        return head
    first = name.split()[0]
    if _wide(first, pixels) <= room and sum(other.startswith(first) for other in names) == 1:
        return first
    for letters in range(min(len(name), int(room / pixels * 3)), 3, -1):
        if _wide(short := short_names(names, letters)[name], pixels) <= room:
            return short
    return short_names(names, 3)[name]
