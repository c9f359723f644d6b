"""Coming late or leaving early, where only losers are written."""

import pytest

from scorekeeper.app.table import Table
from tests.scorekeeper.app.playing import begin, press, sit_down
from tests.support import FIVE, FOUR, hand, scored

LEAVES = {"type": "leave", "player": "Emil"}


def losers_only(archive, *entries, players=FOUR, writing="minus"):
    return sit_down(archive, scored(*entries, players=players, preset="kneipe", writing=writing))


def join(table, name):
    begin(table, "Someone joins")
    table.choose("name", name)
    table.book()


def end(table):
    begin(table, "End the night")
    table.book()


@pytest.mark.parametrize(("value", "mean"), [(4, -2), (5, -3), (1, -1)])
def test_a_newcomer_is_offered_the_mean_of_those_present(archive, value, mean):
    table = losers_only(archive, hand("Anna", "Bernd", value=value))
    join(table, "Emil")
    table = Table(archive, archive.night(table.stored.id))
    assert (table.groups["points:Emil"].text, table.score.totals["Emil"]) == (str(mean), 0)
    table.book()
    assert (table.booked.points, table.booked.entry.note, table.heading) == ({"Emil": mean}, "Missed hands: Emil", "")
    assert "Even out missed hands" not in dict(table.offers())


def test_the_line_can_be_called_off_found_again_and_changed(archive):
    table = losers_only(archive, hand("Anna", "Bernd", value=8))
    join(table, "Emil")
    table.cancel()
    press(table, "15t\n")
    begin(table, "Even out")
    assert table.groups["points:Emil"].text == "-4"
    table.choose("points:Emil", "-8")
    table.book()
    assert table.score.totals["Emil"] == -8


def test_nothing_is_asked_before_the_first_hand_or_where_winners_are_written_too(archive):
    for table in (losers_only(archive), losers_only(archive, hand("Anna", "Bernd", value=4), writing="plus")):
        join(table, "Emil")
        assert table.heading == ""


def test_who_left_is_written_the_others_mean_at_the_end_and_does_not_win(archive):
    played = hand("Emil", "Bernd", value=1), LEAVES, hand("Anna", "Bernd", value=6), hand("Clara", "Anna", value=4)
    table = losers_only(archive, *played, players=FIVE)
    end(table)
    assert (table.closed, table.preview().row.points) == (False, {"Emil": -5})
    table.book()
    assert (table.closed, table.score.winners) == (True, ["Anna"])


def test_a_night_that_its_last_hand_ends_asks_too_also_if_that_came_from_elsewhere(archive):
    last = {"type": "adjust", "hands_left": 1}
    table = losers_only(archive, hand("Emil", "Bernd", value=1), LEAVES, last, players=FIVE)
    other = Table(archive, table.stored)
    press(other, "12r\n")
    table.catch_up()
    assert other.preview().row.points == table.preview().row.points == {"Emil": -1}
    other.book()
    table.catch_up()
    assert table.closed


def test_who_comes_back_is_evened_out_then_and_not_again(archive):
    table = losers_only(archive, hand("Emil", "Bernd", value=1), LEAVES, hand("Anna", "Bernd", value=6), players=FIVE)
    join(table, "Emil")
    table.book()
    end(table)
    assert (table.score.totals["Emil"], table.closed) == (-3, True)


def test_a_newcomers_line_is_no_part_of_what_a_leaver_missed(archive):
    table = losers_only(archive, hand("Emil", "Bernd", value=20), LEAVES, players=FIVE)
    join(table, "Fritz")
    table.book()
    end(table)
    assert table.closed


def test_who_left_before_the_first_hand_gets_no_line(archive):
    table = losers_only(archive, LEAVES, hand("Anna", "Bernd", value=6), players=FIVE)
    assert [face.place for face in table.board().faces] == ["Place 1", "Place 1", "Place 3", "Place 3"]
    end(table)
    assert (table.closed, table.score.absent) == (True, {"Emil"})


def test_taking_the_join_back_takes_the_question_along(archive):
    table = losers_only(archive, hand("Anna", "Bernd", value=4))
    join(table, "Emil")
    table.take_back()
    table.cancel()
    assert (table.touched, table.heading) == (False, "")


def reopened(archive, table):
    table.keep()
    return Table(archive, archive.night(table.stored.id))


def test_a_finished_night_asks_when_it_is_opened_and_only_once(archive):
    played = hand("Emil", "Bernd", value=1), LEAVES, hand("Anna", "Bernd", value=6), {"type": "end"}
    table = reopened(archive, losers_only(archive, *played, players=FIVE))
    assert (table.closed, table.preview().row.points) == (False, {"Emil": -3})
    assert (table.board().subline, {face.role for face in table.board().faces}) == ("", {""})
    table.cancel()
    table = reopened(archive, table)
    assert (table.closed, "Even out missed hands" in dict(table.offers())) == (True, True)


def test_what_was_called_off_during_the_night_is_asked_once_more_at_its_end(archive):
    table = losers_only(archive, hand("Anna", "Bernd", value=8))
    join(table, "Emil")
    table.cancel()
    press(table, "15t\n")
    table = reopened(archive, table)
    assert table.heading == ""
    press(table, "1")
    end(table)
    assert table.preview().row.points == {"Emil": -4}
    table.book()
    assert table.closed


def test_a_hand_that_goes_before_the_join_counts_for_the_newcomers_line(archive):
    table = losers_only(archive, hand("Anna", "Bernd", value=8))
    press(table, "12")
    table.choose("value", "4")
    join(table, "Emil")
    table.book()
    assert table.preview().row.points == {"Emil": -6}


def test_the_question_goes_when_another_screen_has_answered_it_differently(archive):
    table = losers_only(archive, hand("Anna", "Bernd", value=8))
    join(table, "Emil")
    other = Table(archive, table.stored)
    other.choose("points:Emil", "-8")
    other.book()
    table.catch_up()
    assert (table.heading, table.score.totals["Emil"]) == ("", -8)
