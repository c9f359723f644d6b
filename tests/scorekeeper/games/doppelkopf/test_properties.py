import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from msgspec import structs

from scorekeeper.files.night_file import decode_night, encode_night
from scorekeeper.files.report import as_data
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.night import score
from scorekeeper.store import Store
from tests.scorekeeper.games.doppelkopf.nights import any_entry, any_hand, any_night, begin, dice, proper_hand

BANDS = {
    "re_30": range(211, 240),
    "re_60": range(181, 211),
    "re_90": range(151, 181),
    "re": range(121, 151),
    "split": [120],
    "kontra": range(90, 120),
    "kontra_90": range(60, 90),
    "kontra_60": range(30, 60),
    "kontra_30": range(1, 30),
}
EDGES = {False: {"re_schwarz": 240, "kontra_schwarz": 0}, True: {"re_30": 240, "kontra_30": 0}}


def hands(night):
    return [row for row in night.rows if isinstance(row.entry, Hand)]


@given(dice)
def test_each_hand_concerns_four_and_sums_to_zero(rng):
    for row in hands(any_night(rng, writing="plus_minus", solo_times=3)):
        assert (len(row.points), sum(row.points.values())) == (4, 0)


@given(dice)
def test_no_hand_raises_the_topf_or_takes_it_below_zero(rng):
    for row in hands(any_night(rng, pot=rng.randint(0, 200))):
        assert 0 <= row.after.pot <= row.before.pot


@given(dice)
def test_the_arithmetic_as_worded_comes_to_the_value(rng):
    night = any_night(rng)
    for row in hands(night):
        text = night.game.words.arithmetic(row)[0].replace("−", "-").replace("×", "*").removeprefix("For Kontra: ")
        sum_, result = text.split(" = ")
        numbers = re.sub(r"(?<=\d) [A-Za-z][^-+*)]*", " ", sum_)
        assert eval(numbers) == int(result.split(",")[0])
        assert abs(eval(numbers)) == abs(row.detail.worth.value)


@given(dice)
def test_everything_can_be_told(rng):
    night = any_night(rng)
    game = night.game
    texts = [rule.text for chapter in game.words.rules_page(night.night.rules) for rule in chapter.rules]
    for row in night.rows:
        texts += [game.words.explanation(row), game.words.line(row).caption, game.words.headline(row.after)]
        texts += [
            *game.words.effects(row),
            *game.words.warning_texts(row),
            *game.words.columns(row),
            *game.words.status(row.after).values(),
        ]
    assert [text for text in texts if "{" in text or "None" in text] == []


@given(dice)
def test_bock_never_exceeds_its_limit(rng):
    night = any_night(rng)
    assert all(row.detail.bock <= night.night.rules.max_bock for row in hands(night))


@pytest.mark.parametrize("limit", [{"pot": 40}, {"pot": None, "hands_per_player": 4}])
@given(rng=dice)
def test_a_night_played_as_next_says_gets_no_warning_and_ends(limit, rng):
    night = begin(rng, **limit)
    while night.state.turn.phase == "open":
        night = night.with_entry(proper_hand(rng, night))
    coming = night.game.next_json(night.state)
    closing = len(night.night.rules.closing_rounds) * len(night.night.players)
    for _duty in range(sum(coming["pflichtsoli"].values()) + len(coming["nachspiele"]) + closing):
        assert not night.finished
        night = night.with_entry(proper_hand(rng, night))
    assert night.finished
    assert [row.warnings for row in night.rows if row.warnings] == []


@given(dice)
def test_a_band_and_any_augen_inside_it_score_alike(rng):
    night = begin(rng)
    hand = structs.replace(any_hand(rng, night.state), value=None)

    def effect(result):
        row = night.game.step(night.state, structs.replace(hand, result=result))
        return row.points, row.warnings, row.after

    for band, inside in BANDS.items():
        assert [effect(augen) for augen in inside] == [effect(band)] * len(inside)
    for band, augen in EDGES[night.night.rules.nines].items():
        assert effect(augen) == effect(band)


@settings(max_examples=20)
@given(dice)
def test_the_night_file_keeps_everything(rng):
    night = any_night(rng)
    assert as_data(score(decode_night(encode_night(night.night)))) == as_data(night)


@settings(max_examples=5)
@given(dice)
def test_store_and_reload_at_any_entry_changes_nothing_and_undo_walks_back(rng):
    with TemporaryDirectory() as folder, Store(Path(folder, "night.db")) as store:
        steps = [begin(rng)]
        stored = store.nights.begin(steps[0])
        for _step in range(15):
            steps.append(steps[-1].with_entry(any_entry(rng, steps[-1].state)))
            stored = store.nights.save(stored, steps[-1], lambda: "Entry")
            with Store(store.path) as again:
                assert score(again.nights.get(stored.id).night) == steps[-1]
        for earlier in reversed(steps[:-1]):
            store.steps.undo(stored.id)
            assert score(store.nights.get(stored.id).night) == earlier
