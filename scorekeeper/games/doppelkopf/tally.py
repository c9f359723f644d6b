"""What each player did in the hands of many nights. Points written in by hand belong to no hand and stay out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scorekeeper.games.doppelkopf import value
from scorekeeper.games.doppelkopf.hands import DokoRow, Played
from scorekeeper.names import alphabetical


@dataclass(slots=True)
class HandsRecord:
    hands: int = 0
    won: int = 0
    points: int = 0

    def add(self, won: bool, points: int) -> None:
        self.hands += 1
        self.won += won
        self.points += points

    @property
    def rate(self) -> float | None:
        return self.won / self.hands if self.hands else None


@dataclass(slots=True)
class PlayerTally:
    """Every hand goes into one of `re`, `kontra` and `alone`. A streak runs on from one night to the next."""

    re: HandsRecord = field(default_factory=HandsRecord)
    kontra: HandsRecord = field(default_factory=HandsRecord)
    alone: HandsRecord = field(default_factory=HandsRecord)
    solos: defaultdict[str | None, HandsRecord] = field(default_factory=lambda: defaultdict(HandsRecord))
    kinds: defaultdict[str, HandsRecord] = field(default_factory=lambda: defaultdict(HandsRecord))
    partners: defaultdict[str, HandsRecord] = field(default_factory=lambda: defaultdict(HandsRecord))
    phases: Counter[str] = field(default_factory=Counter)
    extras: Counter[str] = field(default_factory=Counter)
    without_bock: int = 0
    vorgefuehrt: int = 0
    best: int | None = None
    worst: int | None = None
    # Wins in a row above 0, losses in a row below.
    streak: int = 0
    most_wins: int = 0
    most_losses: int = 0

    @property
    def overall(self) -> HandsRecord:
        parts = (self.re, self.kontra, self.alone)
        return HandsRecord(sum(p.hands for p in parts), sum(p.won for p in parts), sum(p.points for p in parts))

    def add(self, name: str, row: DokoRow, played: Played) -> None:
        hand, turn = played.hand, row.before.turn
        points, won, is_re = row.points[name], name in row.winners, name in hand.re
        if len(hand.re) == 2:
            (self.re if is_re else self.kontra).add(won, points)
            for other in played.players:
                if other != name and (other in hand.re) == is_re:
                    self.partners[other].add(won, points)
        elif is_re:
            self.alone.add(won, points)
            self.solos[hand.solo].add(won, points)
            self.kinds[hand.kind].add(won, points)
            self.vorgefuehrt += turn.soloist is not None and hand.kind == turn.phase
        else:
            self.kontra.add(won, points)
        for word in hand.re_extras if is_re else hand.kontra_extras:
            self.extras[word] += 1
        self.phases[turn.phase] += points
        self.without_bock += _without_bock(row, played)[name] if played.bock else points
        if self.best is None or points > self.best:
            self.best = points
        if self.worst is None or points < self.worst:
            self.worst = points
        if won:
            self.streak = self.streak + 1 if self.streak > 0 else 1
            self.most_wins = max(self.most_wins, self.streak)
        elif row.winners:
            self.streak = self.streak - 1 if self.streak < 0 else -1
            self.most_losses = max(self.most_losses, -self.streak)
        else:
            self.streak = 0


def _without_bock(row: DokoRow, played: Played) -> dict[str, int]:
    hand, rules = played.hand, row.before.rules
    plain = played.worth.before_bock << hand.free
    return value.written(hand, rules, played.players, plain, value.premium(hand, rules, 0))


def tallies(nights: Iterable[Sequence[DokoRow]]) -> dict[str, PlayerTally]:
    """Only those who played a hand, the most points first."""
    found: defaultdict[str, PlayerTally] = defaultdict(PlayerTally)
    for rows in nights:
        for row in rows:
            if played := row.detail:
                for name in played.players:
                    found[name].add(name, row, played)
    return dict(sorted(found.items(), key=lambda item: (-item[1].overall.points, alphabetical(item[0]))))
