"""What the desk shows of people, tables and stages."""

import pytest

from tests.scorekeeper.app.desk.hall import begun, hand_in, opened
from tests.support import FIVE, scored


def test_who_has_paid(archive):
    desk = opened(archive, 4, fee=500)
    desk.people.set_paid(["Player 02", "Player 03"])
    desk.people.set_paid(["Player 03"], False)
    assert [person.name for person in desk.people.all() if person.paid] == ["Player 02"]
    assert desk.people.unpaid() == ["Player 01", "Player 03", "Player 04"]


def test_umlauts_are_found_however_they_are_typed(archive):
    desk = opened(archive, 4)
    desk.people.sign_up(["Jörg", "Käthe", "Günter"])
    for typed, name in {"joerg": "Jörg", "jorg": "Jörg", "kaethe": "Käthe", "guen": "Günter"}.items():
        assert [person.name for person in desk.people.search(typed)] == [name]


def test_the_undo_step_of_a_swap_names_both(archive):
    desk = begun(archive, 8)
    desk.rounds.swap(1, "Player 01", "Player 02")
    assert desk.steps()[0] == "Swap Player 01 and Player 02"


def test_from_the_first_sheet_to_the_end(archive):
    desk = begun(archive, 8, rounds=1)
    assert [(stage.round, stage.state) for stage in desk.stages()] == [(0, "done"), (1, "now"), (None, "later")]
    hand_in(desk, but=[2])
    assert (desk.results.progress_in_words(1), desk.next_step().kind) == ("1 of 2 tables is done", "wait")
    hand_in(desk)
    assert (desk.results.progress_in_words(1), desk.next_step().kind) == ("All tables are done", "reveal")
    for _step in range(len(desk.room.awards()) + 1):
        desk.room.reveal()
    assert desk.next_step().kind == "done"


@pytest.mark.parametrize(("hands", "lines"), [(2, 10), (None, 7)])
def test_a_tables_sheet_has_a_line_for_each_deal_or_fills_the_page(hands, lines):
    night = scored(players=FIVE, preset="kneipe", hands_per_player=hands)
    assert [deal.dealer for deal in night.game.tournament_rules.deals(night.state, 7)] == (FIVE * 2)[:lines]
