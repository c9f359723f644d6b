from scorekeeper.games import correction
from scorekeeper.games.correction import Difference
from scorekeeper.games.entries import Manual
from tests.support import hand, scored

NIGHT = scored(hand("Anna", "Bernd", value=2), hand("Anna", "Clara", value=3), preset="kneipe")


def rows(proposal):
    return correction.row_differences(NIGHT, proposal.recomputed)


def test_only_the_rows_that_change_are_listed():
    assert rows(correction.replace_entry(NIGHT, 1, scored(hand("Anna", "Clara", value=5)).night.entries[0])) == [
        Difference("Hand 2", "Anna and Clara win 3 each", "Anna and Clara win 5 each")
    ]
    assert rows(correction.delete_entry(NIGHT, 0)) == [Difference("Hand 1", "Anna and Bernd win 2 each", "deleted")]
    assert rows(correction.insert_entry(NIGHT, 1, Manual(points={"Dora": -1}, note="Late"))) == [
        Difference("Late", "–", "Dora −1")
    ]


def test_a_player_who_is_new_had_no_total():
    joined = scored({"type": "join", "player": "Emil", "after": "Dora"})
    assert Difference("Emil", "–", "0") in correction.total_differences(scored(), joined)
