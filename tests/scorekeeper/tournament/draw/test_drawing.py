import json
from dataclasses import replace
from hashlib import sha256

import pytest

from scorekeeper.errors import Refused
from scorekeeper.tournament.draw import DrawInput, draw, layout_of, quality, sizes_in_words, table_sizes
from tests.tournaments import FOURS, PAIRS, UP_TO_FOUR

NINE = DrawInput(tuple("ABCDEFGHI"), FOURS, 2)


def field(count, rounds, layout=FOURS, **more):
    return DrawInput(tuple(map(str, range(count))), layout, rounds, **more)


@pytest.mark.parametrize(
    ("layout", "sizes"),
    [(FOURS, sizes) for sizes in [(4,), (5,), (6,), (7,), (4, 4), (4, 5), (5, 5), (5, 6), (5, 5, 5)]]
    + [(FOURS, (4, 5, 5, 5))]
    + [(UP_TO_FOUR, sizes) for sizes in [(2,), (3,), (4,), (2, 3), (3, 3), (3, 4), (3, 3, 3), (3, 3, 3, 4)]]
    + [(PAIRS, sizes) for sizes in [(2,), (2, 1), (2, 2), (2, 2, 1)]],
)
def test_table_sizes(layout, sizes):
    assert table_sizes(sum(sizes), layout) == sizes


def test_table_sizes_in_words():
    assert sizes_in_words(table_sizes(37, FOURS)) == "8 tables of 4 and 1 table of 5"
    assert sizes_in_words((2, 2, 1)) == "2 tables of 2 and a bye"


@pytest.mark.parametrize(
    ("impossible", "words"),
    [
        (field(3, 1), "Round 1: Too few players for a draw: it takes at least 4, not 3."),
        (field(1, 1, PAIRS), "at least 2, not 1"),
        (field(0, 1, UP_TO_FOUR), "at least 2, not 0"),
        (replace(NINE, fixed={"B": 3}), "Round 1: Table 3 is kept for B, but with 9 players the last table is 2."),
        (replace(NINE, fixed=dict.fromkeys("ABCDE", 1)), "Table 1 has too few seats for those fixed to it: A, B, C, D"),
    ],
)
def test_an_impossible_draw_is_refused(impossible, words):
    with pytest.raises(Refused, match=words):
        draw(impossible)


def test_those_who_are_away_hold_no_table_and_a_full_table_may_be_fixed():
    rounds = draw(replace(NINE, fixed={"Away": 7, **dict.fromkeys("ABCDE", 2)}))
    assert [sorted(tables[1]) for tables in rounds] == [list("ABCDE")] * 2


def test_with_no_round_left_nothing_is_drawn_or_refused():
    assert draw(field(3, 0)) == ()


def test_progress_rises_to_one_and_changes_nothing():
    seen = []
    assert draw(field(14, 4), 0, seen.append) == draw(field(14, 4))
    assert (seen[0], seen[-1]) == (0, 1)
    assert seen == sorted(seen)
    assert len(seen) > 20


def test_progress_cancels_by_raising():
    def cancel(done):
        if done > 0:
            raise InterruptedError(done)

    with pytest.raises(InterruptedError) as stopped:
        draw(field(400, 30), 0, cancel)
    assert stopped.value.args[0] < 0.1


def test_seeds_differ():
    assert len({draw(field(16, 3), seed) for seed in (0, 1, -1, 2**70)}) == 4


@pytest.mark.parametrize(
    ("drawn", "digest"),
    [
        (field(28, 6), "1c9121e06ac3"),
        (field(37, 3, apart=(("1", "2", "3"), ("4", "5")), fixed={"9": 2}), "813e3788f8ca"),
        (field(13, 3), "e66c1573a8a3"),
        (field(9, 5, PAIRS, apart=(("1", "2"),)), "e5390674079b"),
        (field(12, 2, played=((("1", "2"),),), apart=(tuple("0123"),), ranking=tuple("3210")), "e51dbb2954a6"),
    ],
)
def test_a_seed_gives_one_seating_on_every_machine(drawn, digest):
    assert sha256(json.dumps(draw(drawn, 7)).encode()).hexdigest()[:12] == digest


def test_quality_counts_begun_rounds_and_names_what_went_wrong():
    first = (("A", "B"), ("C", "D"), ("E",))
    drawn = DrawInput(tuple("ABCDE"), PAIRS, 2, (first,), (("B", "A", "E"), ("A", "B")), {"C": 2})
    assert quality(drawn, []).in_words() == ["Nobody meets anyone twice."]
    assert quality(drawn, [first]).in_words()[0] == "2 pairs meet twice."
    found = quality(drawn, [first, (("C", "E"), ("B", "A"), ("D",))])
    assert found.repeats == 3
    assert found.in_words() == [
        "2 pairs meet more than once, up to 3 times.",
        "Round 3: C is fixed to table 2, but sits elsewhere.",
        "Round 2, table 1: A and B could not be kept apart.",
        "Round 3, table 2: B and A could not be kept apart.",
        "Round 2: E has a bye.",
        "Round 3: D has a bye.",
    ]


@pytest.mark.parametrize(
    ("size", "player_range", "count", "sizes"),
    [
        (3, (3, 4), 12, [3, 3, 3, 3]),
        (3, (3, 4), 11, [3, 4, 4]),
        (3, (2, 6), 7, [2, 2, 3]),
        (5, (3, 6), 14, [4, 5, 5]),
    ],
)
def test_the_draw_follows_a_games_table_size(size, player_range, count, sizes):
    drawn = draw(field(count, 3, layout_of(size, player_range)))
    assert [[len(table) for table in tables] for tables in drawn] == [sizes] * 3


def test_nine_at_tables_of_three_meet_once_each_in_four_rounds():
    drawn = draw(field(9, 4, layout_of(3, (3, 3))))
    assert len({(one, other) for tables in drawn for table in tables for one in table for other in table}) == 81


def test_a_field_that_no_tables_fit_is_refused():
    with pytest.raises(Refused, match="5 players cannot be shared out to tables of 3 to 4"):
        draw(field(5, 1, layout_of(3, (3, 4))))
