"""The hands that the rule finder may ask about, and how it tells them."""

from typing import Any

from msgspec import Struct, structs

from scorekeeper.games.doppelkopf import names, value
from scorekeeper.games.doppelkopf.entries import Hand, Side
from scorekeeper.games.doppelkopf.finder_space import unknowns_of
from scorekeeper.games.doppelkopf.rules import KNEIPE, DokoRules
from scorekeeper.games.doppelkopf.sample import lone_hand
from scorekeeper.games.finding import HandQuestion, Party, Written
from scorekeeper.i18n import N_, _

TOPICS = {
    "plain": N_("an ordinary hand"),
    "extras": N_("Sonderpunkte with a call"),
    "absage": N_("an Absage"),
    "missed": N_("a missed Absage"),
    "split": N_("120:120"),
    "solo": N_("a solo"),
    "feigheit": N_("a high win that was not called"),
    "hochzeit": N_("a Hochzeit"),
}


class Sample(Struct, frozen=True):
    """A group that knows nothing of one of the `topics` is not asked the hand. The last is what it is about."""

    hand: Hand
    topics: tuple[str, ...]
    unknowns: tuple[str, ...]
    name: str = ""

    @property
    def effort(self) -> int:
        """How many things there are to reckon with."""
        hand = self.hand
        said = sum(1 + value.STEPS[call] for call in (hand.re_call, hand.kontra_call) if call)
        return said + len(hand.re_extras + hand.kontra_extras) + len(set(self.topics) - {"plain"})


def samples(base: DokoRules, counted: bool) -> list[Sample]:
    """With `counted`, hands whose value the table has worked out itself."""
    pair = Hand(kind="normal", re=("Anna", "Bernd"))
    wedding = structs.replace(pair, kind="hochzeit")
    solo = Hand(kind="lustsolo", re=("Anna",), solo="herz")
    found: list[Sample] = []

    def add(like: Hand, *topics: str, name: str = "", **fields: object) -> None:
        hand = structs.replace(like, **fields)
        found.append(Sample(hand, topics, unknowns_of(hand, base), name))

    if counted:
        add(pair, "plain", value=3)
        add(wedding, "hochzeit", value=3)
        add(wedding, "hochzeit", value=-3)
        add(solo, "solo", name=names.full_solo("herz"), value=3)
        add(solo, "solo", name=names.full_solo("herz"), value=-3)
        return found

    # One Sonderpunkt that the group pays stands for all.
    own = sorted(base.own_extras, key=lambda extra: not extra.solo)
    extra = (*base.extras, *[one.word for one in own if one.to == "side"])[:1]
    for result in (130, 155, 110, 85):
        winner_has: dict[str, Any] = {"re_extras" if result > 120 else "kontra_extras": extra}
        for re_call, kontra_call in (("re", None), ("re", "kontra")):
            add(pair, "plain", result=result, re_call=re_call, kontra_call=kontra_call)
            if extra:
                add(pair, "extras", result=result, re_call=re_call, kontra_call=kontra_call, **winner_has)
    for result, call in ((155, "90"), (185, "60")):
        add(pair, "absage", result=result, re_call=call)
    for result, call in ((140, "90"), (170, "60"), (130, "60"), (110, "60"), (85, "90"), (85, "60")):
        add(pair, "absage", "missed", result=result, re_call=call)
    # Under Feigheit, winners keep a high win only if they called it.
    for call in ("kontra", "90"):
        add(pair, "absage", "missed", result=85, re_call="90", kontra_call=call)
    add(pair, "split", result=120, kontra_call="kontra")
    add(pair, "split", result=120)
    for high in (185, 215, "re_schwarz", 25, "kontra_schwarz"):
        add(pair, "feigheit", result=high)
    for result in (130, 110):
        add(wedding, "hochzeit", result=result)
        add(wedding, "hochzeit", result=result, re_call="re")
    add(wedding, "split", "hochzeit", result=120, kontra_call="kontra")
    if extra:
        add(pair, "extras", "absage", result=155, re_call="90", re_extras=extra)
        add(pair, "extras", "split", result=120, kontra_call="kontra", kontra_extras=extra)
        add(wedding, "extras", "hochzeit", result=130, re_call="re", re_extras=extra)
    add(wedding, "feigheit", "hochzeit", result="re_schwarz")

    priced = next((key for key, points in base.solo_points.items() if any(points)), "any")
    solo, name = lone_hand(solo, priced, base)
    in_solo = value.paid_extras(structs.replace(base, solo_extras=True, own_extras=()), solo.kind, True, solo.solo)[:1]
    for result in (130, 110, 155, 85):
        add(solo, "solo", name=name, result=result)
        add(solo, "solo", name=name, result=result, re_call="re")
        if in_solo and result in (130, 110):
            winner_has = {"re_extras" if result > 120 else "kontra_extras": in_solo}
            add(solo, "solo", name=name, result=result, **winner_has)
            add(solo, "extras", "solo", name=name, result=result, re_call="re", **winner_has)
    for result in (130, 110):
        add(solo, "solo", name=name, result=result, re_call="re", kontra_call="kontra")

    # Where calls add points, only an own word that doubles shows what escapes the doubling.
    for word in [(one.word,) for one in own if one.to == "doubles"][:1]:
        add(pair, "extras", result=110, kontra_extras=word)
        add(pair, "extras", result=110, kontra_call="kontra", kontra_extras=word)
        add(pair, "extras", result=130, re_extras=word + extra)
        add(pair, "extras", result=85, kontra_extras=word + extra)
        add(pair, "extras", "split", result=120, kontra_call="kontra", kontra_extras=word + extra)
        add(solo, "solo", name=name, result=130, re_extras=word)
        add(solo, "solo", name=name, result=110, kontra_extras=word)
    return found


def question(sample: Sample, likely: tuple[Written, ...]) -> HandQuestion:
    hand = sample.hand
    kind = sample.name or (names.kind(hand.kind) if hand.kind != "normal" else "")
    story = ", ".join([*_said(hand), _outcome(hand)])
    title = _("{story}. What do you write down?").format(story=f"{kind}, {story}" if kind else story)
    if len(hand.re) == 1:
        blanks = _("The soloist"), _("Each of the three")
    else:
        blanks = (
            _("Who holds the Hochzeit") if hand.kind == "hochzeit" else _("Each Re player"),
            _("Each Kontra player"),
        )
    return HandQuestion(title[0].upper() + title[1:], (_party(sample, "re"), _party(sample, "kontra")), blanks, likely)


def _calls(side: Side, call: str | None) -> tuple[str, ...]:
    return (names.SIDES[side], names.call(call))[: 2 if value.STEPS[call] else 1] if call else ()


def _said(hand: Hand) -> list[str]:
    if hand.result is None:
        return []
    if value.STEPS[hand.kontra_call]:
        said = [_("both sides call {absage}").format(absage=names.call(hand.kontra_call))]
    elif value.STEPS[hand.re_call] and hand.kontra_call:
        said = [_("Re calls {absage} and gets Kontra").format(absage=names.call(hand.re_call))]
    elif hand.re_call and hand.kontra_call:
        said = [_("Re and Kontra called")]
    elif value.STEPS[hand.re_call]:
        said = [_("Re and {absage} called").format(absage=names.call(hand.re_call))]
    else:
        said = [_("Re called") if hand.re_call else _("Kontra called") if hand.kontra_call else _("nothing called")]
    for side, extras in (("Re", hand.re_extras), ("Kontra", hand.kontra_extras)):
        said += [_("{extra} for {side}").format(extra=names.extra(extra), side=side) for extra in extras]
    return said


def _outcome(hand: Hand) -> str:
    result = hand.result
    if result is None:
        points = hand.value or 0
        return _("{side} wins a hand worth {points}").format(side="Re" if points > 0 else "Kontra", points=abs(points))
    if isinstance(result, str):
        return _("{side} takes every trick").format(side="Re" if result == "re_schwarz" else "Kontra")
    if result == 120:
        return _("the hand ends 120:120")
    if _missed(hand):
        return _("but Re gets only {augen} Augen").format(augen=result)
    side = "Re" if result > 120 else "Kontra"
    return _("{side} wins with {augen} Augen").format(side=side, augen=max(result, 240 - result))


def _missed(hand: Hand) -> bool:
    return value.worth(hand, KNEIPE, 0).winner != "re" and value.STEPS[hand.re_call] > 0


def _party(sample: Sample, side: Side) -> Party:
    hand, is_re = sample.hand, side == "re"
    # Who wins at 120:120 or under Feigheit is the group's to say.
    undecided = {"split", "feigheit"}.intersection(sample.topics)
    won = not undecided and value.worth(hand, KNEIPE, 0).winner == side
    if len(hand.re) == 1:
        players = sample.name if is_re else _("three players")
    else:
        players = names.kind("hochzeit") if is_re and hand.kind == "hochzeit" else _("two players")
    if hand.result is None:
        figure, unit = (str(abs(hand.value or 0)), _("Points")) if won else ("–", "")
    else:
        augen = hand.result if isinstance(hand.result, int) else 240 * (hand.result == "re_schwarz")
        own = augen if is_re else 240 - augen
        figure, unit = str(own), _("Augen") if own else _("schwarz")
    call, extras = (hand.re_call, hand.re_extras) if is_re else (hand.kontra_call, hand.kontra_extras)
    return Party(names.SIDES[side], players, figure, unit, won, _calls(side, call), tuple(map(names.extra, extras)))
