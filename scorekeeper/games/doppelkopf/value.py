"""Who wins a hand and what it is worth."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from scorekeeper.games.doppelkopf.entries import Band, Hand, Kind, Side
from scorekeeper.games.doppelkopf.names import SIDES
from scorekeeper.games.doppelkopf.rules import FARBSOLI, MOST_EXTRAS, DokoRules, Extra, Part, Solo, Trigger

# Re's margin in steps, from 5 (every trick) through 0 (120:120) to -5. It decides every rule that Augen decide.
MARGINS: dict[Band, int] = {
    "re_schwarz": 5,
    "re_30": 4,
    "re_60": 3,
    "re_90": 2,
    "re": 1,
    "split": 0,
    "kontra": -1,
    "kontra_90": -2,
    "kontra_60": -3,
    "kontra_30": -4,
    "kontra_schwarz": -5,
}
_BANDS = {margin: band for band, margin in MARGINS.items()}
STEPS: dict[str | None, int] = {None: 0, "re": 0, "kontra": 0, "90": 1, "60": 2, "30": 3, "schwarz": 4}

_WITHOUT_TRUMP_JACKS: tuple[Extra, ...] = ("doppelkopf",)
_WITH_TRUMP_JACKS = ("charlie", "charlie_caught", "doppelkopf")
_POSSIBLE: dict[Solo | None, tuple[Extra, ...]] = {
    "buben": _WITH_TRUMP_JACKS,
    "gemischt": _WITH_TRUMP_JACKS,
    **dict.fromkeys([None, *FARBSOLI], tuple(MOST_EXTRAS)),
}
_BEFORE_KLAERUNG: tuple[Extra, ...] = ("dolle", "herzstich", "charlie", "charlie_caught")
_OTHER: dict[Side, Side] = {"re": "kontra", "kontra": "re"}

Reason = Literal[
    "won", "under", "as_made", "absagen", "missed", "re", "kontra", "reached", "feigheit", "own", "counted", Part
]


class Term(Struct, frozen=True, gc=False):
    """Points that one side collects. `step` is 1 to 4 for 90, 60, 30 and schwarz; `word` names a Sonderpunkt."""

    side: Side
    reason: Reason
    points: int = 1
    step: int = 0
    word: Extra = ""


class Feigheit(Struct, frozen=True, gc=False):
    """The side that had won, with the steps it reached and those it called."""

    side: Side
    reached: int
    called: int


class Worth(Struct, frozen=True, gc=False):
    """A hand's arithmetic: `terms`, doubled for each of `doublers`, plus `late`, is `before_bock`.

    The numbers are seen from Re; `margin` is None for a counted value.
    """

    winner: Side | None
    margin: int | None
    feigheit: Feigheit | None
    terms: tuple[Term, ...]
    doublers: tuple[str, ...]
    late: tuple[Term, ...]
    unpaid: tuple[Extra, ...]
    sum: int
    before_bock: int
    value: int


def band_of(result: int | Band, nines: bool) -> Band:
    if isinstance(result, str):
        return result
    lead = abs(result - 120)
    steps = 5 if lead == 120 and not nines else (lead + 29) // 30
    return _BANDS[steps if result > 120 else -steps]


def paid_extras(rules: DokoRules, kind: Kind, alone: bool, solo: Solo | None) -> tuple[Extra, ...]:
    """The built-in Sonderpunkte and own words that count in such a hand."""
    own = tuple([extra.word for extra in rules.own_extras if extra.solo or not alone])
    if not alone:
        return rules.extras + own
    if not rules.solo_extras:
        return own
    possible = _POSSIBLE.get(solo, _WITHOUT_TRUMP_JACKS) + (_BEFORE_KLAERUNG if kind == "schwarze_sau" else ())
    return (*[extra for extra in rules.extras if extra in possible], *own)


def worth(hand: Hand, rules: DokoRules, bock: int) -> Worth:
    doublers: list[str] = []
    unpaid: list[Extra] = []
    late: list[Term] = []
    winner: Side | None
    margin = feigheit = None
    if hand.result is None:
        counted = hand.value or 0
        winner = "re" if counted > 0 else "kontra" if counted < 0 else None
        terms = [Term(winner or "re", "counted", abs(counted))]
    else:
        margin = MARGINS[band_of(hand.result, rules.nines)] * (-1 if hand.last_trick else 1)
        winner = _winner(hand, rules, margin)
        if rules.feigheit is not None and (feigheit := _feigheit(hand, rules.feigheit, margin, winner)):
            winner = _OTHER[feigheit.side]
            terms = [Term(winner, "feigheit", feigheit.reached - feigheit.called - rules.feigheit)]
        else:
            terms = _game_terms(hand, rules, margin, winner)
        if rules.calls == "double":
            doublers = [SIDES[side] for side in callers(hand)]
        if hand.re_extras or hand.kontra_extras:
            listed, doubling, unpaid = _extras(hand, rules, winner)
            terms += listed
            doublers += doubling
        if rules.undoubled and doublers:
            late = [term for term in terms if term.reason in rules.undoubled]
            terms = [term for term in terms if term.reason not in rules.undoubled]
    early, added = _balance(terms), _balance(late) if late else 0
    before_bock = (early << len(doublers)) + added
    if rules.bock_points is None:
        value = before_bock << bock
    else:
        value = before_bock + bock * rules.bock_points * (1 if winner == "re" else -1 if winner else 0)
    parts = tuple(terms), tuple(doublers), tuple(late), tuple(unpaid)
    return Worth(winner, margin, feigheit, *parts, early + added, before_bock, value << hand.free)


def _balance(terms: list[Term]) -> int:
    return sum([term.points if term.side == "re" else -term.points for term in terms])


def premium(hand: Hand, rules: DokoRules, bock: int) -> int:
    """What the holder of a Hochzeit gets from each of the other three."""
    if hand.kind != "hochzeit":
        return 0
    return rules.hochzeit_points << (bock if rules.bock_points is None else 0)


def written(hand: Hand, rules: DokoRules, four: tuple[str, ...], value: int, premium: int) -> dict[str, int]:
    """What goes on the sheet."""
    for_re = value * (rules.solo_times if len(hand.re) == 1 else 1)
    points = as_written({name: for_re if name in hand.re else -value for name in four}, rules)
    if not premium:
        return points
    on_top = as_written({name: 3 * premium if name == hand.re[0] else -premium for name in four}, rules)
    return {name: points[name] + on_top[name] for name in four}


def as_written(points: dict[str, int], rules: DokoRules) -> dict[str, int]:
    if rules.writing == "plus_minus":
        return points
    clip = max if rules.writing == "plus" else min
    return {name: clip(amount, 0) for name, amount in points.items()}


def callers(hand: Hand) -> list[Side]:
    sides: list[Side] = ["re"] if hand.re_call else []
    return [*sides, "kontra"] if hand.kontra_call else sides


def _winner(hand: Hand, rules: DokoRules, margin: int) -> Side | None:
    re_steps, kontra_steps = STEPS[hand.re_call], STEPS[hand.kontra_call]
    if re_steps and margin > re_steps:
        return "re"
    if kontra_steps and -margin > kontra_steps:
        return "kontra"
    if re_steps or kontra_steps:
        return None if re_steps and kontra_steps else "kontra" if re_steps else "re"
    kontra_alone = hand.kontra_call and not hand.re_call and hand.kind != "schwarze_sau" and rules.at_120 == "ddv"
    return "re" if margin >= (0 if kontra_alone else 1) else "kontra"


def _feigheit(hand: Hand, allowed: int, margin: int, winner: Side | None) -> Feigheit | None:
    if winner is None or len(hand.re) != 2:
        return None
    reached, call = (margin, hand.re_call) if winner == "re" else (-margin, hand.kontra_call)
    called = 1 + STEPS[call] if call else 0
    return Feigheit(winner, reached, called) if reached - called > allowed else None


def _game_terms(hand: Hand, rules: DokoRules, margin: int, winner: Side | None) -> list[Term]:
    re_steps, kontra_steps = STEPS[hand.re_call], STEPS[hand.kontra_call]
    terms = [Term(winner, "won")] if winner and (margin or rules.at_120 != "bare") else []
    ahead: Side = "re" if margin > 0 else "kontra"
    under = max(0, abs(margin) - 1) if winner in (ahead, None) else 0
    terms += [Term(ahead, "under", 1, step) for step in range(1, under + 1)]
    if winner:
        if re_steps or kontra_steps:
            missed = kontra_steps if winner == "re" else re_steps
            if rules.lost_absage == "as_made":
                terms += [Term(winner, "as_made", 1, step) for step in range(under + 1, missed + 1)]
            if rules.absage_points:
                steps = re_steps + kontra_steps
                terms.append(Term(winner, "absagen", steps * rules.absage_points, steps))
                if missed and rules.lost_absage == "twice":
                    terms.append(Term(winner, "missed", missed * rules.absage_points, missed))
        if rules.calls == "add" and rules.call_points:
            terms += [Term(winner, side, rules.call_points) for side in callers(hand)]
        if len(hand.re) == 2:
            if winner == "kontra" and rules.gegen_die_alten:
                terms.append(Term(winner, "alten"))
        elif rules.solo_points and (points := _solo_points(hand, rules)[winner == "kontra"]):
            terms.append(Term(winner, "solo", points))
    if (re_steps or kontra_steps) and rules.lost_absage == "reached":
        terms += [Term("re", "reached", 1, step) for step in range(1, kontra_steps + 1) if -margin < step]
        terms += [Term("kontra", "reached", 1, step) for step in range(1, re_steps + 1) if margin < step]
    return terms


def _solo_points(hand: Hand, rules: DokoRules) -> tuple[int, int]:
    table = rules.solo_points
    return next((table[key] for key in (hand.solo, hand.sort, "any") if key and key in table), (0, 0))


def _extras(hand: Hand, rules: DokoRules, winner: Side | None) -> tuple[list[Term], list[Extra], list[Extra]]:
    """Of the listed words: their points, those that double, and those that bring nothing."""
    paid = paid_extras(rules, hand.kind, len(hand.re) == 1, hand.solo)
    own_words = {own.word: own for own in rules.own_extras}
    terms, doubling, unpaid = [], [], []
    for side, words in zip(_OTHER, (hand.re_extras, hand.kontra_extras), strict=True):
        for word in words:
            own = own_words.get(word)
            if word not in paid:
                unpaid.append(word)
            elif own is None or own.to == "side":
                terms.append(Term(side, "extras", own.points if own else 1, 0, word))
            elif own.to == "doubles":
                doubling.append(word)
            elif winner:
                terms.append(Term(winner, "own", own.points, 0, word))
            else:
                unpaid.append(word)
    return terms, doubling, unpaid


_HAPPENED: dict[Trigger, Callable[[Hand, Worth], object]] = {
    "re_kontra": lambda hand, _worth: hand.re_call and hand.kontra_call,
    "split": lambda _hand, worth: worth.margin == 0,
    "zero": lambda _hand, worth: worth.value == 0,
    "herzstich": lambda hand, _worth: "herzstich" in hand.re_extras or "herzstich" in hand.kontra_extras,
    "lost_call": lambda hand, worth: any(side != worth.winner for side in callers(hand)),
    "lost_re": lambda hand, worth: hand.re_call and worth.winner != "re",
    "lost_kontra": lambda hand, worth: hand.kontra_call and worth.winner != "kontra",
    "lost_solo": lambda hand, worth: len(hand.re) == 1 and worth.winner != "re",
    "schwarz": lambda _hand, worth: worth.margin in (5, -5),
}


def triggers(hand: Hand, rules: DokoRules, result: Worth) -> tuple[str, ...]:
    """What calls for Bock, with "table" for each one that the table named itself."""
    found = [trigger for trigger in dict.fromkeys(rules.bock_triggers) if _HAPPENED[trigger](hand, result)]
    return (*found, *["table"] * hand.triggers_bock)
