import pytest

from scorekeeper.errors import Refused
from scorekeeper.files.report import as_data
from tests.scorekeeper.games.domino.test_scoring import domino, ends, round_
from tests.support import FOUR, scored

EIGHT = [*FOUR, "Emil", "Frieda", "Günter", "Hanna"]
FIRST = round_("Anna", Bernd=10, Clara=30, Dora=8)


def join(player, after="Anna"):
    return {"type": "join", "player": player, "after": after}


def leave(player):
    return {"type": "leave", "player": player}


def test_going_to_bed_does_not_win_a_penalty_game():
    night = domino(FIRST, leave("Anna"), round_("Dora", Bernd=9, Clara=2), preset="mexican_train", rounds=2)
    assert night.rows[2].points == {"Anna": 9, "Bernd": 9, "Clara": 2, "Dora": 0}
    assert (night.finished, night.leaders) == (True, ["Dora"])
    assert "Anna has left and is written the highest of these, 9." in night.game.words.explanation(night.rows[2])
    rounds = {row[0]: row[1] for row in night.game.words.statistics([night.rows]).tables[0].rows}
    assert rounds == {"Anna": 1, "Bernd": 2, "Clara": 2, "Dora": 2}


def test_a_newcomer_gets_the_highest_total_of_those_present_and_who_comes_back_has_his_own():
    night = domino(FIRST, leave("Clara"), join("Emil"), join("Clara", "Dora"), preset="chicken_foot")
    assert [row.points for row in night.rows[1:]] == [{}, {"Emil": 10}, {}]
    assert night.state.present == ("Anna", "Emil", "Bernd", "Dora", "Clara")
    assert night.game.words.arithmetic(night.rows[2])[0] == "Starts at 10, the highest total at the table."
    assert night.game.words.arithmetic(night.rows[3])[0] == "Goes on from 30."


def test_where_the_winner_scores_only_those_present_are_written():
    night = domino(FIRST, leave("Anna"), join("Emil", "Dora"), round_(Bernd=3, Clara=4, Dora=5, Emil=6))
    assert [row.points for row in night.rows[1:]] == [{}, {}, {"Bernd": 12, "Clara": 0, "Dora": 0, "Emil": 0}]
    assert [row.after.starter for row in night.rows] == ["Anna", None, None, "Bernd"]


def test_a_leaver_at_the_target_keeps_the_game_finished():
    assert domino(FIRST, leave("Anna"), target=48).finished


@pytest.mark.parametrize(
    ("rules", "usual"),
    [
        ({}, [7, 5, 5, 5, 4, 3, 3]),
        ({"set": 12}, [7, 5, 5, 5, 5, 5, 5]),
        ({"preset": "chicken_foot"}, [7, 7, 7, 7, 7, 7, 6]),
        ({"preset": "mexican_train"}, [15, 15, 15, 12, 12, 10, 10]),
        ({"tiles": 9}, [9] * 7),
    ],
)
def test_the_tiles_to_draw_follow_those_present(rules, usual):
    nights = [domino(*map(leave, EIGHT[count:]), players=EIGHT, **rules) for count in range(2, 9)]
    assert [as_data(night)["next"]["tiles"] for night in nights] == usual


def test_rounds_are_ignored_where_the_winner_scores():
    assert not domino(FIRST, rounds=1).finished
    assert not domino(FIRST, rounds=30).finished


@pytest.mark.parametrize(
    ("entries", "setup", "cause"),
    [
        ([join("Emil")], {"teams": True}, "In teams"),
        ([leave("Anna")], {"teams": True}, "In teams"),
        ([join("Ida")], {"players": EIGHT}, "no room for more than 8"),
        ([join("Bernd")], {}, "already at the table"),
        ([leave("Anna")], {"players": FOUR[:2]}, "needs two"),
        ([leave("Anna"), join("Emil")], {}, "Anna is not at the table"),
        ([leave("Anna"), FIRST], {}, "Anna is not at the table"),
        ([leave("Dora"), round_("Anna", Bernd=1, Clara=2, Dora=0)], {}, "Dora is not at the table"),
        ([leave("Dora"), ends("Anna", 5, stolen_by="Dora")], {"fives": True}, "Dora is not at the table"),
        ([join("Emil"), FIRST], {}, "missing for Emil"),
        ([], {"preset": "chicken_foot", "rounds": 11}, "for 10 rounds, not for 11"),
        ([], {"preset": "chicken_foot", "rounds": 0}, "at least 1"),
        ([], {"tiles": 0}, "at least 1"),
    ],
)
def test_the_impossible_is_refused(entries, setup, cause):
    with pytest.raises(Refused, match=cause):
        domino(*entries, **setup)


def test_a_night_has_room_for_so_many_who_come_and_go():
    guests = [f"Guest {number}" for number in range(63)]
    visits = [
        entry
        for name in guests
        for entry in ({"type": "join", "player": name, "after": "Anna"}, {"type": "leave", "player": name})
    ]
    assert len(scored(*visits[:-2], game="domino", players=["Anna", "Bernd"]).totals) == 64
    with pytest.raises(Refused, match="at most 64 players"):
        scored(*visits, game="domino", players=["Anna", "Bernd"])
