"""The ways of counting that the rule finder tells apart, and what is left of them after some answers.

There are millions, so they are never listed. A hand depends on a few unknowns only: those that answers have
tied together are kept as a list of combinations, and the others stay free.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from math import log2, prod
from typing import Any

from msgspec import Struct, field, structs

from scorekeeper.games.doppelkopf import value
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.finding import Written

FOUR = ("Anna", "Bernd", "Clara", "Dora")

# Each unknown's values with a rough weight for how usual they are, the most usual first.
# `calls` is 0 for doubling, else the points that a call adds.
UNKNOWNS: dict[str, dict[Any, float]] = {
    "writing": {"plus_minus": 4, "plus": 2, "minus": 1},
    "calls": {0: 6, 2: 4, 1: 2, 3: 0.5, 4: 0.5},
    "absage_points": {1: 8, 2: 1, 0: 1},
    "lost_absage": {"reached": 3, "plain": 3, "twice": 2, "as_made": 2},
    "at_120": {"ddv": 3, "kontra": 3, "bare": 1},
    "gegen_die_alten": {True: 3, False: 1},
    "late_extras": {False: 2, True: 1},
    "late_alten": {False: 4, True: 1},
    "late_solo": {False: 4, True: 1},
    "solo_extras": {False: 2, True: 1},
    "solo_times": {3: 6, 1: 1},
    "solo_won": {0: 6, 1: 4, 2: 2, 3: 1, 4: 1},
    "solo_lost": {0: 6, 1: 4, 2: 2, 3: 1, 4: 1},
    "feigheit": {None: 20, 2: 3, 1: 2, 3: 1, 0: 1},
    "hochzeit_points": {0: 20, 1: 4, 2: 2, 3: 1},
}
_PARTS = ("extras", "alten", "solo")

Guess = dict[str, Any]
Tied = tuple[tuple[Guess, float], ...]


def rules_for(base: DokoRules, guess: Guess) -> DokoRules:
    """`base` with the guessed unknowns. Its own `solo_points` go before guessed ones."""
    fields = dict(guess)
    if (points := fields.pop("calls", None)) is not None:
        fields |= {"calls": "add", "call_points": points} if points else {"calls": "double"}
    fields["undoubled"] = tuple([part for part in _PARTS if fields.pop("late_" + part, False)])
    solo = fields.pop("solo_won", 0), fields.pop("solo_lost", 0)
    if any(solo) and not base.solo_points:
        fields["solo_points"] = {"any": solo}
    return structs.replace(base, **fields)


def figures(hand: Hand, rules: DokoRules) -> Written:
    """What the first Re player and a Kontra player are written."""
    worth = value.worth(hand, rules, 0)
    points = value.written(hand, rules, FOUR, worth.value, value.premium(hand, rules, 0))
    return points[hand.re[0]], points[FOUR[-1]]


def unknowns_of(hand: Hand, base: DokoRules) -> tuple[str, ...]:
    """All that the hand's figures can depend on."""
    worth = value.worth(hand, structs.replace(base, feigheit=None), 0)
    cowardly = value.worth(hand, structs.replace(base, feigheit=0), 0).feigheit
    alone, counted, split = len(hand.re) == 1, hand.result is not None, worth.margin == 0
    called, extras = hand.re_call or hand.kontra_call, hand.re_extras or hand.kontra_extras
    doubled = called or any(own.to == "doubles" and own.word in extras for own in base.own_extras)
    absagen = [side for side, call in (("re", hand.re_call), ("kontra", hand.kontra_call)) if value.STEPS[call]]
    alten = counted and not alone and (split or worth.winner == "kontra")
    depends = {
        "writing": True,
        "calls": called,
        "absage_points": absagen,
        "lost_absage": any(side != worth.winner for side in absagen),
        "at_120": split,
        "gegen_die_alten": alten,
        "late_extras": doubled and extras,
        "late_alten": doubled and alten,
        "late_solo": doubled and alone,
        "solo_extras": alone and extras,
        "solo_times": alone,
        "solo_won": counted and alone and (split or worth.winner == "re"),
        "solo_lost": counted and alone and (split or worth.winner == "kontra"),
        "feigheit": cowardly,
        "hochzeit_points": hand.kind == "hochzeit",
    }
    return tuple(key for key, matters in depends.items() if matters)


class Possible(Struct, frozen=True):
    """`tied` lists the combinations of some unknowns that fit, each with its weight; the others are `free`."""

    free: Mapping[str, Mapping[Any, float]] = field(default_factory=lambda: UNKNOWNS)
    tied: Tied = (({}, 1.0),)

    def limited(self, key: str, *values: Any) -> "Possible":
        return Possible({**self.free, key: {one: UNKNOWNS[key][one] for one in values}}, self.tied)

    def likeliest(self) -> Guess:
        best = max(self.tied, key=lambda one: one[1])[0]
        return {key: next(iter(values)) for key, values in self.free.items()} | best

    def _with_free(self, tied: Tied, keys: tuple[str, ...]) -> Iterator[tuple[Guess, float]]:
        free = [key for key in keys if key in self.free]
        for values in product(*[self.free[key] for key in free]):
            more = dict(zip(free, values, strict=True))
            weight = prod([self.free[key][one] for key, one in more.items()])
            yield from ((guess | more, weight * before) for guess, before in tied)

    def answers(self, hand: Hand, keys: tuple[str, ...], base: DokoRules, most: float) -> dict[Written, float] | None:
        """The weight of each answer that the hand can get. None if more than `most` combinations bear on it."""
        known = [key for key in keys if key not in self.free]
        weights: dict[tuple[Any, ...], float] = defaultdict(float)
        for guess, weight in self.tied:
            weights[tuple([guess[key] for key in known])] += weight
        if len(weights) * prod([len(self.free[key]) for key in keys if key in self.free]) > most:
            return None
        tied = tuple((dict(zip(known, values, strict=True)), weight) for values, weight in weights.items())
        found: dict[Written, float] = defaultdict(float)
        for guess, weight in self._with_free(tied, keys):
            found[figures(hand, rules_for(base, guess))] += weight
        return found

    def after(self, hand: Hand, keys: tuple[str, ...], base: DokoRules, answer: Written) -> "Possible":
        fits: dict[tuple[Any, ...], bool] = {}
        tied = []
        for guess, weight in self._with_free(self.tied, keys):
            if (values := tuple([guess[key] for key in keys])) not in fits:
                fits[values] = figures(hand, rules_for(base, dict(zip(keys, values, strict=True)))) == answer
            if fits[values]:
                tied.append((guess, weight))
        return Possible({key: values for key, values in self.free.items() if key not in keys}, tuple(tied))


def information(answers: Mapping[Written, float]) -> float:
    """How evenly the answers split what is possible, in bits."""
    whole = sum(answers.values())
    return -sum(weight / whole * log2(weight / whole) for weight in answers.values())
