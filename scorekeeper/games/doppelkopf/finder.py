"""The rule finder: it asks for the hand whose answer best splits the ways of counting that are still possible."""

from collections.abc import Mapping
from math import inf
from typing import Any, Self

from msgspec import Struct, structs

from scorekeeper.games.doppelkopf import finder_hands, finder_plain, settings
from scorekeeper.games.doppelkopf.finder_hands import TOPICS, Sample
from scorekeeper.games.doppelkopf.finder_plain import ALSO
from scorekeeper.games.doppelkopf.finder_space import UNKNOWNS, Possible, information, rules_for
from scorekeeper.games.doppelkopf.rules import KNEIPE, DokoRules, check_rules
from scorekeeper.games.finding import Finder, NoFit, Written
from scorekeeper.i18n import _
from scorekeeper.text import listed

MOST_QUESTIONS = 10
_HANDS = "hands"
_COUNTING = ("points", "solo_points", _HANDS)
# A hand that hangs on more combinations waits until other answers have ruled some out. This keeps each step quick.
_MOST_COMBINATIONS = 200
# The bits that one more thing to reckon with must bring.
_PRICE_OF_EFFORT = 0.15
_MOST_BUTTONS = 8


class _Known(Struct, frozen=True):
    base: DokoRules = structs.replace(KNEIPE, bock_triggers=(), max_bock=1)
    possible: Possible = Possible()
    pages: tuple[str, ...] = ("points", _HANDS, "solos", "bock", "night")
    # The counting questions so far.
    asked: int = 0
    skipped: tuple[Sample, ...] = ()
    # The hands that no setting fits.
    unfit: tuple[Sample, ...] = ()
    all_by_hand: bool = False


class DokoFinder(Finder[DokoRules]):
    def __init__(self, known: _Known | None = None) -> None:
        known = known or _Known()
        self.sample: Sample | None = None
        self._answers: dict[Written, float] = {}
        if known.pages[:1] == (_HANDS,):
            if known.asked < MOST_QUESTIONS and (best := _best(known)):
                self.sample, self._answers = best
            else:
                known = structs.replace(known, pages=known.pages[1:])
        self._known, self.asked = known, known.asked
        self.rules = rules_for(known.base, known.possible.likeliest())
        if self.sample:
            likely = sorted(self._answers, key=lambda answer: -self._answers[answer])[:_MOST_BUTTONS]
            self.question = finder_hands.question(self.sample, tuple(sorted(likely, key=_reading_order)))
        else:
            self.question = finder_plain.question(known.pages[0], self.rules) if known.pages else None
        if _HANDS in known.pages:
            self.stage = _("Counting · question {number} of at most {most}").format(
                number=known.asked + (known.pages[0] in _COUNTING), most=MOST_QUESTIONS
            )
            self.progress = 0.7 * known.asked / MOST_QUESTIONS
        else:
            self.stage = _("The counting is settled. Now for the rest of the night.") if known.pages else ""
            self.progress = 1 - 0.1 * len(set(known.pages) - {"bock_round"}) - 0.05 * ("bock_round" in known.pages)

    def _next(self, **changes: Any) -> Self:
        counts = self._known.pages[0] in _COUNTING
        return type(self)(structs.replace(self._known, asked=self.asked + counts, **changes))

    def write(self, figures: Written) -> Self:
        known, sample = self._known, self.sample
        assert sample
        if figures not in self._answers and min(figures) >= 0:
            # Tables that write only the losers' points mostly leave out the minus.
            figures = tuple(-figure for figure in figures)
        if figures not in self._answers:
            raise NoFit(_("No setting gives these figures together with your earlier answers."))
        return self._next(possible=known.possible.after(sample.hand, sample.unknowns, known.base, figures))

    def _with(self, values: Mapping[str, Any]) -> DokoRules:
        return structs.replace(self._known.base, **{key: value for key, value in values.items() if key != ALSO})

    def choose(self, values: Mapping[str, Any]) -> Self:
        page, *rest = self._known.pages
        base, ticked, possible = self._with(values), values.get(ALSO, ()), self._known.possible
        check_rules(base)
        if page == "points":
            for key in ("gegen_die_alten", "solo_extras"):
                possible = possible.limited(key, key in ticked)
            for key, tick in (("feigheit", "feigheit"), ("hochzeit_points", "hochzeit")):
                without, *others = UNKNOWNS[key]
                possible = possible.limited(key, *(others if tick in ticked else [without]))
        if page == "solo_points" and base.solo_points:
            possible = possible.limited("solo_won", 0).limited("solo_lost", 0)
        if page == "bock" and ticked and not base.bock_triggers:
            # Where only the table starts Bock, each of its calls is usually meant as a round.
            base = structs.replace(base, bock_per_trigger=True)
        return self._next(base=base, possible=possible, pages=(*finder_plain.following(page, base, ticked), *rest))

    def idle(self, values: Mapping[str, Any]) -> set[str]:
        rules = self._with(values)
        return settings.idle(rules) | (set() if rules.pflichtsoli else finder_plain.about_pflichtsoli())

    def skip(self) -> Self:
        if self.sample:
            return self._next(skipped=(*self._known.skipped, self.sample))
        return self._next(pages=self._known.pages[1:])

    def by_hand(self, always: bool) -> Self:
        assert self.sample
        return self._next(unfit=(*self._known.unfit, self.sample), all_by_hand=always or self._known.all_by_hand)

    def how_by_hand(self) -> str:
        return _(
            "At the table, pick the Re players as usual, click “Value for Re” and type what you have counted, "
            "with a minus if Kontra won. Scorekeeper still does the Bock, the Topf and the totals."
        )

    def remarks(self) -> list[str]:
        known, found = self._known, []
        if known.all_by_hand:
            return [_("You enter each hand's value yourselves.") + " " + self.how_by_hand()]
        if known.unfit:
            text = _("No setting fits how you count {hands}. Enter the value of such hands yourselves.")
            found.append(text.format(hands=_topics(known.unfit)) + " " + self.how_by_hand())
        if known.skipped:
            found.append(
                _("Where your answers left it open, this is counted the usual way: {hands}.").format(
                    hands=_topics(known.skipped)
                )
            )
        if known.asked >= MOST_QUESTIONS and _best(known):
            found.append(_("Ten questions did not settle every rare case. Please read the counting below with care."))
        return found


def _best(known: _Known) -> tuple[Sample, dict[Written, float]] | None:
    """The hand to ask next, with its possible answers. None once all that is possible scores alike."""
    left_out = [*known.skipped, *([] if known.all_by_hand else known.unfit)]
    barred = {sample.topics[-1] for sample in left_out}
    hands = [
        one
        for one in finder_hands.samples(known.base, known.all_by_hand)
        if barred.isdisjoint(one.topics) and one not in known.unfit
    ]
    if "writing" in known.possible.free:
        # The first hand is an everyday one.
        hands = [one for one in hands if one.topics == ("plain",) and "feigheit" not in one.unknowns] or hands
    for most in (_MOST_COMBINATIONS, inf):
        tried = [(one, known.possible.answers(one.hand, one.unknowns, known.base, most)) for one in hands]
        if telling := [(one, answers) for one, answers in tried if answers and len(answers) > 1]:
            return max(telling, key=lambda pair: information(pair[1]) - _PRICE_OF_EFFORT * pair[0].effort)
        hands = [one for one, answers in tried if answers is None]
    return None


def _reading_order(answer: Written) -> tuple[bool, bool, int, int]:
    return 0 in answer, max(answer) <= 0, abs(answer[1]), abs(answer[0])


def _topics(samples: tuple[Sample, ...]) -> str:
    return listed(dict.fromkeys(_(TOPICS[sample.topics[-1]]) for sample in samples))
