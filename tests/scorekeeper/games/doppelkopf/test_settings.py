import random

import pytest
from msgspec import structs

from scorekeeper.games.doppelkopf import breaches
from scorekeeper.games.doppelkopf.rules import LONE_SORTS, PAIR_KINDS
from tests.finding import DOKO, FOUR, random_hand, random_rules

SETTINGS = {setting.key: setting for setting in DOKO.words.settings()}
COURSE = ["pot", "hands_per_player", "pflichtsoli", "replays", "redeal_after", "closing_rounds", "bock_triggers"]


def some_value(dice, setting):
    options = [option for option, _label in setting.options]
    if setting.kind == "number":
        return dice.choice([setting.low, 1, 2, 9, *([None] * 3 if setting.none else [])])
    if setting.kind == "several":
        return tuple(option for option in options if dice.random() < 0.5)
    return dice.choice(options or [True, False])


def allowed_hands(dice, rules):
    state, hands = DOKO.settle(DOKO.start(rules, FOUR)), []
    for _try in range(60):
        hand = random_hand(dice, rules, (*PAIR_KINDS, *LONE_SORTS))
        if not state.finished and not breaches.choice_warnings(state, hand.kind, hand.re[0], hand.solo):
            state = DOKO.step(state, hand).after
            hands.append(hand)
    return hands


def course(rules, hands):
    state, told = DOKO.settle(DOKO.start(rules, FOUR)), []
    for hand in hands:
        row = DOKO.step(state, hand)
        state = row.after
        told.append((row.points, row.warnings, DOKO.row_json(row), DOKO.next_json(state)))
    return told


@pytest.mark.parametrize("seed", range(30))
def test_a_hidden_setting_changes_nothing(seed):
    dice = random.Random(seed)
    rules = structs.replace(random_rules(dice), **{key: some_value(dice, SETTINGS[key]) for key in COURSE})
    hands = allowed_hands(dice, rules)
    expected = course(rules, hands)
    for key in sorted(DOKO.words.idle_settings(rules)) * 3:
        assert course(structs.replace(rules, **{key: some_value(dice, SETTINGS[key])}), hands) == expected, key


def test_the_pub_night_hides_what_it_does_not_play():
    assert {"pot_takes", "call_points", "replay_calls", "kadamu_must_seat"} <= DOKO.words.idle_settings(
        DOKO.presets["kneipe"]
    )
    assert DOKO.words.idle_settings(DOKO.presets["topf"]) == {"hands_per_player", "call_points"}
