"""Who wins a hand and what it is worth."""

from typing import Literal

from msgspec import Struct

from scorekeeper.games.doppelkopf.entries import Band, Hand, Kind, Side
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, DokoRules, Extra, Solo, Trigger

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

_POSSIBLE: dict[Solo | None, tuple[Extra, ...]] = {
    "buben": ("charlie", "doppelkopf"),
    "gemischt": ("charlie", "doppelkopf"),
    "damen": ("doppelkopf",),
    "koenig": ("doppelkopf",),
    "fleischlos": ("doppelkopf",),
}
_BEFORE_KLAERUNG: tuple[Extra, ...] = ("dolle", "herzstich", "charlie")

Reason = Literal["won", "under", "absagen", "re", "kontra", "alten", "reached", "counted"] | Extra
Doubler = Literal["re", "kontra", "bock", "free"]


class Term(Struct, frozen=True, gc=False):
    """Points that one side collects. `step` is 1 to 4 for 90, 60, 30 and schwarz."""

    side: Side
    reason: Reason
    points: int = 1
    step: int = 0


class Worth(Struct, frozen=True, gc=False):
    """A hand's arithmetic. `sum` and `value` are seen from Re; `margin` is None for a counted value."""

    winner: Side | None
    margin: int | None
    terms: tuple[Term, ...]
    unpaid: tuple[Extra, ...]
    doublings: tuple[tuple[Doubler, int], ...]
    sum: int
    value: int


def band_of(result: int | Band, nines: bool) -> Band:
    if isinstance(result, str):
        return result
    lead = abs(result - 120)
    steps = 5 if lead == 120 and not nines else (lead + 29) // 30
    return _BANDS[steps if result > 120 else -steps]


def paid_extras(rules: DokoRules, kind: Kind, alone: bool, solo: Solo | None) -> tuple[Extra, ...]:
    if not alone:
        return rules.extras
    if not rules.solo_extras:
        return ()
    possible = _POSSIBLE.get(solo, tuple(MOST_EXTRAS)) + (_BEFORE_KLAERUNG if kind == "schwarze_sau" else ())
    return tuple(extra for extra in rules.extras if extra in possible)


def worth(hand: Hand, rules: DokoRules, bock: int) -> Worth:
    doublings: list[tuple[Doubler, int]] = []
    unpaid: list[Extra] = []
    winner: Side | None
    if hand.result is None:
        counted = hand.value or 0
        margin = None
        winner = "re" if counted > 0 else "kontra" if counted < 0 else None
        terms = [Term(winner or "re", "counted", abs(counted))]
    else:
        margin = MARGINS[band_of(hand.result, rules.nines)] * (-1 if hand.last_trick else 1)
        winner = _winner(hand, margin)
        terms = _game_terms(hand, rules, margin, winner)
        if hand.re_extras or hand.kontra_extras:
            paid = paid_extras(rules, hand.kind, len(hand.re) == 1, hand.solo)
            terms += [Term("re", extra) for extra in hand.re_extras if extra in paid]
            terms += [Term("kontra", extra) for extra in hand.kontra_extras if extra in paid]
            unpaid = [extra for extra in hand.re_extras + hand.kontra_extras if extra not in paid]
        if rules.calls == "double":
            doublings = [(side, 1) for side in callers(hand)]
    if bock:
        doublings.append(("bock", bock))
    if hand.free:
        doublings.append(("free", hand.free))
    total = sum([term.points if term.side == "re" else -term.points for term in terms])
    value = total << sum([times for _why, times in doublings])
    return Worth(winner, margin, tuple(terms), tuple(unpaid), tuple(doublings), total, value)


def callers(hand: Hand) -> list[Side]:
    sides: list[Side] = ["re"] if hand.re_call else []
    return [*sides, "kontra"] if hand.kontra_call else sides


def _winner(hand: Hand, margin: int) -> Side | None:
    re_steps, kontra_steps = STEPS[hand.re_call], STEPS[hand.kontra_call]
    if re_steps and margin > re_steps:
        return "re"
    if kontra_steps and -margin > kontra_steps:
        return "kontra"
    if re_steps or kontra_steps:
        return None if re_steps and kontra_steps else "kontra" if re_steps else "re"
    kontra_alone = hand.kontra_call and not hand.re_call and hand.kind != "schwarze_sau"
    return "re" if margin >= (0 if kontra_alone else 1) else "kontra"


def _game_terms(hand: Hand, rules: DokoRules, margin: int, winner: Side | None) -> list[Term]:
    re_steps, kontra_steps = STEPS[hand.re_call], STEPS[hand.kontra_call]
    terms = [Term(winner, "won")] if winner else []
    ahead: Side = "re" if margin > 0 else "kontra"
    if winner in (ahead, None):
        terms += [Term(ahead, "under", 1, step) for step in range(1, abs(margin))]
    if winner:
        if re_steps or kontra_steps:
            terms.append(Term(winner, "absagen", re_steps + kontra_steps))
        if rules.calls == "add":
            terms += [Term(winner, side, 2) for side in callers(hand)]
        if winner == "kontra" and rules.gegen_die_alten and len(hand.re) == 2:
            terms.append(Term(winner, "alten"))
    if re_steps or kontra_steps:
        terms += [Term("re", "reached", 1, step) for step in range(1, kontra_steps + 1) if -margin < step]
        terms += [Term("kontra", "reached", 1, step) for step in range(1, re_steps + 1) if margin < step]
    return terms


def triggers(hand: Hand, rules: DokoRules, result: Worth) -> tuple[Trigger | Literal["table"], ...]:
    happened = {
        "re_kontra": hand.re_call and hand.kontra_call,
        "split": result.margin == 0,
        "zero": result.value == 0,
        "herzstich": "herzstich" in hand.re_extras or "herzstich" in hand.kontra_extras,
        "lost_call": (hand.re_call and result.winner != "re") or (hand.kontra_call and result.winner != "kontra"),
        "lost_solo": len(hand.re) == 1 and result.winner != "re",
    }
    found = tuple([trigger for trigger in dict.fromkeys(rules.bock_triggers) if happened[trigger]])
    return (*found, "table") if hand.triggers_bock else found
