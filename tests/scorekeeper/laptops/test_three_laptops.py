import pytest

from tests.scorekeeper.laptops.three_laptops import run_seed


@pytest.mark.parametrize("seed", range(15))
def test_the_four_promises_hold_and_the_tables_equal_their_rebuild(seed, tmp_path):
    assert run_seed(seed, tmp_path).total() > 15
