from contextlib import ExitStack

import pytest

from tests.support import scored
from tests.ui.phone.calling import server_for


@pytest.fixture
def serve(archive):
    with ExitStack() as servers:
        yield lambda night_id, **more: servers.enter_context(server_for(archive, night_id, **more))


@pytest.fixture
def night(archive):
    return archive.begin_night(scored())


@pytest.fixture
def server(serve, night):
    return serve(night.id)


@pytest.fixture
def table(server):
    return server.links().tables[1]
