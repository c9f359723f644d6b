import random

import pytest
from msgspec import structs, to_builtins

from scorekeeper.errors import Refused
from scorekeeper.games.decoding import decode_rules
from scorekeeper.games.doppelkopf import finder_hands, finder_plain
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.doppelkopf.finder_space import Possible, rules_for
from scorekeeper.games.doppelkopf.rules import KNEIPE, OwnExtra
from scorekeeper.games.finding import NoFit
from tests.finding import DOKO, interview, points, random_hand, random_rules, reply


def assert_scores_alike(found, rules, dice):
    assert decode_rules(DOKO, to_builtins(found)) == found
    for _hand in range(150):
        hand = random_hand(dice, rules)
        assert points(found, hand) == points(rules, hand), hand


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_are_found_in_ten_questions(seed):
    dice = random.Random(seed)
    rules = random_rules(dice)
    last = interview(rules)[-1]
    assert last.asked <= 10
    assert last.remarks() == []
    assert_scores_alike(last.rules, rules, dice)


@pytest.mark.parametrize("rules", DOKO.presets.values(), ids=list(DOKO.presets))
def test_a_preset_takes_few_questions(rules):
    last = interview(rules)[-1]
    assert last.asked <= 7
    assert structs.replace(last.rules, preset=rules.preset) == rules


def test_not_knowing_ends_soon_in_the_usual_counting():
    step = DOKO.words.finder()
    while step.question:
        step = step.skip()
    assert step.asked <= 10
    assert "usual way" in step.remarks()[0]
    assert_scores_alike(step.rules, KNEIPE, random.Random(1))


def test_what_never_happens_is_not_asked_again():
    step, met = DOKO.words.finder(), 0
    rules = structs.replace(KNEIPE, calls="add", writing="plus")
    while step.question:
        solo = bool(step.sample) and "solo" in step.sample.topics
        met += solo
        step = step.skip() if solo else reply(step, rules)
    assert (met, step.rules.calls, step.rules.writing) == (1, "add", "plus")


def test_an_answer_that_fits_nothing_leads_to_values_by_hand():
    step = reply(DOKO.words.finder(), KNEIPE)
    with pytest.raises(NoFit):
        step.write((77, -77))
    rules = structs.replace(KNEIPE, writing="minus", solo_times=1)
    step = step.by_hand(always=True)
    while step.question:
        assert step.sample is None or step.sample.hand.value
        step = reply(step, rules)
    lost = Hand(kind="lustsolo", re=("Anna",), value=-7)
    assert points(step.rules, lost) == {"Anna": -7, "Bernd": 0, "Clara": 0, "Dora": 0}
    assert "Value for Re" in step.remarks()[0]


def test_penalty_points_may_be_typed_without_their_minus():
    step = reply(DOKO.words.finder(), KNEIPE)
    written = points(structs.replace(KNEIPE, writing="minus"), step.sample.hand)
    assert step.write((-written["Anna"], -written["Dora"])).rules.writing == "minus"


def test_an_own_word_given_twice_is_refused():
    step = DOKO.words.finder().choose({"also": ("own",)})
    with pytest.raises(Refused, match="twice"):
        step.choose({"own_extras": (OwnExtra("Sau"), OwnExtra("Sau"))})


@pytest.mark.parametrize("counted", [False, True])
def test_every_sample_hand_is_possible_and_filed_under_what_it_shows(counted):
    rules = structs.replace(KNEIPE, solo_extras=True, own_extras=(OwnExtra("Hyper", to="doubles", solo=True),))
    for sample in finder_hands.samples(rules, counted):
        hand, topics = sample.hand, set(sample.topics)
        assert points(rules, hand)
        assert topics <= finder_hands.TOPICS.keys()
        assert ("split" in topics, "missed" in topics) == (hand.result == 120, "lost_absage" in sample.unknowns)
        assert ("solo" in topics, "hochzeit" in topics) == (len(hand.re) == 1, hand.kind == "hochzeit")


def test_a_schwarz_is_told_for_the_side_that_makes_it():
    samples = {one.hand.result: one for one in finder_hands.samples(KNEIPE, False)}
    assert "Re takes every trick" in finder_hands.question(samples["re_schwarz"], ()).title
    assert "Kontra takes every trick" in finder_hands.question(samples["kontra_schwarz"], ()).title


def test_the_usual_answer_weighs_most_and_guesses_no_solo_points():
    answers = Possible().answers(Hand(kind="normal", re=("Anna", "Bernd"), result=130), ("writing",), KNEIPE, 9)
    assert sorted(answers, key=answers.get, reverse=True) == [(1, -1), (1, 0), (0, -1)]
    assert rules_for(KNEIPE, {}).solo_points == {}


def test_only_gegen_die_alten_is_ticked_beforehand():
    ticked = [finder_plain.question(page, KNEIPE).values["also"] for page in ("points", "bock")]
    assert ticked == [("gegen_die_alten",), ()]


def test_a_sample_solo_has_only_sonderpunkte_that_its_trumps_allow():
    rules = structs.replace(KNEIPE, extras=("fuchs", "doppelkopf"), solo_points={"damen": (1, 1)})
    solos = [one.hand for one in finder_hands.samples(rules, False) if "solo" in one.topics]
    assert {word for hand in solos for word in hand.re_extras + hand.kontra_extras} == {"doppelkopf"}
