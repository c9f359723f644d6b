import pytest

from scorekeeper.app.sameness import seat_names
from tests.support import FOUR, scored


@pytest.mark.parametrize(("name", "same"), [("ANNA", True), ("Zoe", True), ("Emil", False)])
def test_another_name_on_a_seat_is_the_same_player_unless_it_is_somebody_elses(name, same):
    names = seat_names(scored(players=[name, *FOUR[1:]]), scored(), ["ANNA", "Emil"])
    assert names.get(name) == ("Anna" if same else None)
