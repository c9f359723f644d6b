from itertools import permutations
from random import Random

import pytest

from scorekeeper.tournament.draw import DrawInput, draw, layout_of, mend, table_sizes
from tests.tournaments import FOURS, PAIRS, UP_TO_FOUR


def seating(text):
    return tuple(map(tuple, text.split(" ")))


def mended(text, come="", go="", begun=(), layout=FOURS, **more):
    players = tuple(name for name in text.replace(" ", "") + come if name not in go)
    return mend(DrawInput(players, layout, 1, **more), seating(text), begun)


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        ("ABCD EFGH", {}, "ABCD EFGH"),
        ("ABCD EFGH", {"come": "X"}, "ABCD EFGHX"),
        ("ABCD EFGH", {"come": "X", "begun": [1]}, "ABCDX EFGH"),
        ("ABCD EFGH", {"come": "X", "apart": (("X", "F"),)}, "ABCDX EFGH"),
        ("ABCD EFGH", {"come": "X", "fixed": {"X": 1}}, "ABCDX EFGH"),
        ("ABCD EFGH", {"come": "X", "played": (seating("XE"),)}, "ABCDX EFGH"),
        ("ABCD EFGHI", {"come": "X", "begun": [0, 1]}, "ABCDX EFGHI"),
        ("ABCD EFGH", {"come": "WXYZ", "begun": [0, 1]}, "ABCD EFGH WXYZ"),
        ("ABCD EFGH", {"come": "X", "go": "B"}, "AXCD EFGH"),
        ("ABCD EFGHI", {"come": "X", "go": "F", "begun": [1]}, "ABCD EXGHI"),
        ("ABCD EFGHI", {"go": "F"}, "ABCD EIGH"),
        ("ABCD EFGHI", {"go": "B", "begun": [0]}, "AICD EFGH"),
        ("ABCD EFGHI", {"go": "B", "fixed": {"I": 2}, "apart": seating("AF AG AH")}, "AECD IFGH"),
        ("ABCD EFGH IJKL", {"go": "L", "begun": [0, 1], "fixed": {"I": 1}}, "ABCDI EFGHJK"),
        ("AB CD E", {"go": "B", "layout": PAIRS}, "AE CD"),
        ("AB CD E", {"come": "X", "begun": [0, 1, 2], "layout": PAIRS}, "AB CD EX"),
        ("AB CD", {"come": "X", "layout": PAIRS}, "AB CD X"),
        ("ABC DEF", {"come": "X", "layout": layout_of(3, (3, 3))}, "ABC DEF"),
        ("ABC DEFG", {"come": "X", "begun": [0, 1], "layout": UP_TO_FOUR}, "ABCX DEFG"),
    ],
)
def test_who_sits_where(before, change, after):
    assert mended(before, **change).tables == seating(after)


def test_it_says_who_must_move():
    found = mended("ABCD EFGHI", go="B", begun=[0])
    assert found.in_words() == ["B leaves table 1.", "I moves from table 2 to table 1."]
    assert mended("ABCD", come="X").in_words() == ["X sits down at table 1."]
    assert mended("ABCD").in_words() == ["Nobody has to move."]
    assert mended("AB CD", go="A", layout=PAIRS).in_words() == ["A leaves table 1.", "B has a bye."]


def test_it_says_what_cannot_be_mended():
    assert mended("ABCD EFGHI", go="A", begun=[0, 1]).in_words()[1] == "Table 1 has too few players to go on."
    full = mended("ABCD", come="X", begun=[0], layout=UP_TO_FOUR)
    assert full.in_words() == ["There is no seat for X until the next round."]


@pytest.mark.parametrize("layout", [FOURS, UP_TO_FOUR, PAIRS, layout_of(3, (3, 5))])
@pytest.mark.parametrize("seed", range(40))
def test_nobody_is_lost_and_no_fewer_moves_would_do(seed, layout):
    random = Random(seed)
    names = tuple("ABCDEFGHIJKLMNOPQRS"[: random.randrange(7, 13 if layout.has_byes else 20)])
    (before,) = draw(DrawInput(names, layout, 1), seed)
    players = (*random.sample(names, len(names) - random.randrange(3)), *"XY"[: random.randrange(3)])
    begun = [at for at, table in enumerate(before) if seed % 2 and len(table) > 1 and random.random() < 0.5]
    found = mend(DrawInput(players, layout, 1), before, begun)

    assert sorted([name for table in found.tables for name in table] + list(found.waiting)) == sorted(players)
    assert all(name in found.tables[at] for at in begun for name in before[at] if name in players)
    for at, table in enumerate(found.tables):
        assert at in found.short or len(table) in (0, *range(layout.fewest - (layout.has_byes), layout.most + 1))
    if sum(len(table) for at, table in enumerate(found.tables) if at not in begun):
        assert all(set(before[at]) - set(players) for at in begun if found.tables[at] != before[at])
    if not begun:
        sizes = table_sizes(len(players), layout)
        assert sorted(map(len, found.tables)) == sorted(sizes)
        present = [sum(name in players for name in table) for table in before]
        most_staying = max(sum(map(min, present, order)) for order in permutations(sizes))
        assert sum(bool(move.source and move.target) for move in found.moves) == sum(present) - most_staying
