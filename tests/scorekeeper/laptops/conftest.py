from contextlib import ExitStack

import pytest

from scorekeeper.app.open_with_recovery import open_guarded


@pytest.fixture
def laptop(tmp_path):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(open_guarded(tmp_path / name / "scorekeeper.db"))


@pytest.fixture
def a(laptop):
    return laptop("a")


@pytest.fixture
def b(laptop):
    return laptop("b")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"
