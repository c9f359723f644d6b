"""A table's result from paper, its penalties, and the slip that a wrong sum points to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.entries import End, Entry, Manual
from scorekeeper.games.night import Night, Score, score
from scorekeeper.i18n import _
from scorekeeper.text import listed, number, signed


class TypoGuess(Struct, frozen=True):
    """A guess at what was mistyped. `fixes` has the totals that would make the sum 0."""

    question: str
    fixes: dict[str, int]


def penalised(entry: Entry) -> str | None:
    """Whom a penalty is for: a line with a reason, in which one player loses or stands alone."""
    if not (isinstance(entry, Manual) and entry.note):
        return None
    named = [name for name, points in entry.points.items() if points < 0 or len(entry.points) == 1]
    return named[0] if len(named) == 1 else None


def is_penalty(entry: Entry) -> bool:
    """It comes on top of a sheet's totals and is no part of its sum. Where only gains are written, it names those."""
    gains = list(entry.points.values()) if isinstance(entry, Manual) and entry.note else []
    return penalised(entry) is not None or (len(gains) > 2 and len(set(gains)) == 1)


def check_adds_up(night: Night, entries: Iterable[Entry]) -> None:
    """Where a sheet makes 0, so must the free lines among these."""
    off = sum(sum(entry.points.values()) for entry in entries if isinstance(entry, Manual))
    if off and GAMES[night.game].tournament_rules.sums_to_zero(night.rules):
        wrong = _("The sum is {sum} instead of 0.").format(sum=signed(off))
        raise Refused(wrong + " " + _("Only the desk can accept that."))


def sheet_sum(table: Score) -> int:
    """What a sheet adds up to although it should make 0. A penalty is no slip in the sum."""
    return sum(sheet_totals(table).values()) if table.game.tournament_rules.sums_to_zero(table.night.rules) else 0


def sheet_totals(table: Score) -> dict[str, int]:
    """The totals without the penalties."""
    totals = Counter(table.totals)
    for row in table.rows:
        if is_penalty(row.entry):
            totals.subtract(row.points)
    return dict(totals)


def with_totals(night: Night, totals: Mapping[str, int]) -> Night:
    """The table, finished with these totals. Hands already entered stay, and a line makes up the rest."""
    entries = [entry for entry in night.entries if not isinstance(entry, End)]
    at = len(entries)
    if len(entries) < len(night.entries):
        last = max((index for index, entry in enumerate(entries) if not is_penalty(entry)), default=None)
        if last is not None and isinstance(entries[last], Manual) and not entries[last].note:
            del entries[at := last]
    before = sheet_totals(score(structs.replace(night, entries=(*entries, End()))))
    entries.insert(at, Manual(points={name: total - before[name] for name, total in totals.items()}))
    return structs.replace(night, entries=(*entries, End()))


def with_entry(night: Night, entry: Entry) -> Night:
    """An `end` stays last."""
    at = len(night.entries) - (bool(night.entries) and isinstance(night.entries[-1], End))
    return structs.replace(night, entries=(*night.entries[:at], entry, *night.entries[at:]))


def likely_slips(totals: Mapping[str, int]) -> list[TypoGuess]:
    """The likeliest kind of slip that explains the sum, once for each player it could have happened to."""
    off = sum(totals.values())
    if not off:
        return []
    for kind in (_lost_minus, _swapped_digits, _stray_minus, _lost_minuses, _extra_digit):
        if slips := list(kind(totals, off)):
            return slips
    # Almost any sum fits one wrong or missing digit somewhere, so that is worth saying only if it fits one place.
    slips = [*_missing_digit(totals, off), *_wrong_digit(totals, off)]
    return slips if len(slips) == 1 else []


def _lost_minus(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, total in totals.items():
        if 2 * total == off > 0:
            yield TypoGuess(_("Is the minus missing for {name}?").format(name=name), {name: -total})


def _stray_minus(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, total in totals.items():
        if 2 * total == off < 0:
            yield TypoGuess(_("Is the minus for {name} one too many?").format(name=name), {name: -total})


def _lost_minuses(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    plus = [name for name, total in totals.items() if total > 0]
    for names in (*combinations(plus, 2), *combinations(plus, 3)):
        if 2 * sum(totals[name] for name in names) == off:
            question = _("Is the minus missing for {name}?").format(name=listed(names))
            yield TypoGuess(question, {name: -totals[name] for name in names})


def _alternatives(totals: Mapping[str, int], off: int) -> Iterator[tuple[str, str, str]]:
    """Each player's digits as typed, and as they would have to be under the same sign."""
    for name, total in totals.items():
        if total * (total - off) > 0:
            yield name, str(abs(total)), str(abs(total - off))


def _slip(text: str, name: str, totals: Mapping[str, int], off: int) -> TypoGuess:
    meant = totals[name] - off
    return TypoGuess(text.format(name=name, meant=number(meant), typed=number(totals[name])), {name: meant})


def _swapped_digits(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, typed, meant in _alternatives(totals, off):
        swaps = (typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :] for at in range(len(typed) - 1))
        if meant in swaps:
            yield _slip(_("Are the digits swapped for {name}: {meant} instead of {typed}?"), name, totals, off)


def _one_more(longer: str, shorter: str) -> bool:
    return any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))


def _extra_digit(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, typed, meant in _alternatives(totals, off):
        if _one_more(typed, meant):
            yield _slip(_("Is there a digit too many for {name}: {meant} instead of {typed}?"), name, totals, off)


def _missing_digit(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, typed, meant in _alternatives(totals, off):
        if _one_more(meant, typed):
            yield _slip(_("Is a digit missing for {name}: {meant} instead of {typed}?"), name, totals, off)


def _wrong_digit(totals: Mapping[str, int], off: int) -> Iterator[TypoGuess]:
    for name, typed, meant in _alternatives(totals, off):
        if len(typed) == len(meant) and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1:
            yield _slip(_("Does {name} have {meant} instead of {typed}?"), name, totals, off)
