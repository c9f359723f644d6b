"""How good a seating is, whether drawn or changed by hand. Rounds and tables count from 1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from scorekeeper.i18n import _, ngettext
from scorekeeper.text import listed
from scorekeeper.tournament.draw.field import DrawInput
from scorekeeper.tournament.model import Seating


class Together(NamedTuple):
    round: int
    table: int
    names: tuple[str, ...]


class Bye(NamedTuple):
    round: int
    name: str


class Misplaced(NamedTuple):
    round: int
    table: int
    """Where he should sit."""
    name: str


@dataclass(frozen=True)
class Quality:
    repeats: int
    """The sum over all pairs of their meetings beyond the first."""
    pairs_meeting_again: int
    most_meetings: int
    together: tuple[Together, ...]
    byes: tuple[Bye, ...]
    misplaced: tuple[Misplaced, ...]

    def in_words(self) -> list[str]:
        together = _("Round {round}, table {table}: {names} could not be kept apart.")
        misplaced = _("Round {round}: {name} is fixed to table {table}, but sits elsewhere.")
        return [
            self._repeats_in_words(),
            *(misplaced.format(round=at.round, table=at.table, name=at.name) for at in self.misplaced),
            *(together.format(round=at.round, table=at.table, names=listed(at.names)) for at in self.together),
            *(_("Round {round}: {name} has a bye.").format(round=at.round, name=at.name) for at in self.byes),
        ]

    def _repeats_in_words(self) -> str:
        count = self.pairs_meeting_again
        if not count:
            return _("Nobody meets anyone twice.")
        if self.most_meetings == 2:
            words = ngettext("{count} pair meets twice.", "{count} pairs meet twice.", count)
        else:
            words = ngettext(
                "{count} pair meets {most} times.", "{count} pairs meet more than once, up to {most} times.", count
            )
        return words.format(count=count, most=self.most_meetings)


def meetings(rounds: Iterable[Seating]) -> Counter[tuple[str, str]]:
    """By pair, in alphabetical order."""
    return Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))


def repeats_in(later: Iterable[Seating], earlier: Iterable[Seating]) -> int:
    """How many meetings of the `later` rounds are not a pair's first."""
    met = meetings(later)
    return met.total() - len(met.keys() - meetings(earlier).keys())


def quality(field: DrawInput, rounds: Sequence[Seating]) -> Quality:
    """Repeats count the rounds that have begun too. The rest is about `rounds`, which follow them."""
    met = meetings([*field.played, *rounds]).values()
    groups: dict[str, set[int]] = {}
    for at, group in enumerate(field.apart):
        for name in group:
            groups.setdefault(name, set()).add(at)
    together, byes, misplaced = [], [], []
    for round_, tables in enumerate(rounds, len(field.played) + 1):
        for number, table in enumerate(tables, 1):
            here = Counter(at for name in table for at in groups.get(name, ()))
            clashes = [tuple(name for name in table if name in field.apart[at]) for at in sorted(here) if here[at] > 1]
            together += [Together(round_, number, names) for names in dict.fromkeys(clashes)]
            byes += [Bye(round_, name) for name in table if len(table) == 1]
            misplaced += [Misplaced(round_, field.fixed[n], n) for n in table if field.fixed.get(n, number) != number]
    return Quality(
        repeats=sum(met) - len(met),
        pairs_meeting_again=sum(times > 1 for times in met),
        most_meetings=max(met, default=0),
        together=tuple(together),
        byes=tuple(byes),
        misplaced=tuple(misplaced),
    )
