import pytest

from scorekeeper.errors import Refused
from scorekeeper.games import correction
from scorekeeper.games.correction import Difference
from scorekeeper.games.entries import Manual
from tests.support import hand, scored

JOIN = {"type": "join", "player": "Emil", "after": "Dora"}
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
    joined = scored(JOIN)
    assert Difference("Emil", "–", "0") in correction.total_differences(scored(), joined)


def test_a_correction_that_makes_a_later_row_impossible_names_row_and_cause():
    night = scored(JOIN, hand("Emil", "Bernd"))
    with pytest.raises(Refused, match=r"“Hand 1” impossible: .*Emil"):
        correction.delete_entry(night, 0)


PLAIN, BOTH_CALLED = hand("Anna", "Bernd", re_call="re"), hand("Anna", "Bernd", re_call="re", kontra_call="kontra")


@pytest.mark.parametrize(
    ("written", "meant", "bock", "to_come"), [(PLAIN, BOTH_CALLED, 0, (1, 1, 1)), (BOTH_CALLED, PLAIN, 1, ())]
)
def test_played_hands_keep_their_bock_and_the_rest_follows_the_correction(written, meant, bock, to_come):
    night = scored(written, hand("Anna", "Clara"))
    kept = correction.replace_entry(night, 0, scored(meant).night.entries[0]).kept.score
    assert (kept.rows[1].detail.bock, kept.state.bock_levels, len(kept.rows)) == (bock, to_come, 2)


def test_a_topf_that_the_correction_empties_lasts_only_for_the_hands_played():
    night = scored(hand("Anna", "Bernd", value=1), hand("Anna", "Clara", value=1), pot=10)
    kept = correction.replace_entry(night, 0, scored(hand("Anna", "Bernd", value=12)).night.entries[0]).kept.score
    assert [row.entry.note for row in kept.rows] == ["", "Kept as played", "", "Kept as played"]
    assert (any(row.warnings for row in kept.rows), kept.state.turn.phase) == (False, "pflichtsolo")
