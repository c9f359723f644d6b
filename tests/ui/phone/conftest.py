import os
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


@pytest.fixture(scope="session")
def browser():
    from tests.ui.phone import browsing, webkit

    if os.environ.get("PHONE_BROWSER") == "webkit":
        assert webkit.DRIVER, "needs webkit2gtk-driver"
        yield webkit.WebKit()
        return
    if not browsing.CHROMIUM:
        pytest.skip("needs chromium")
    with browsing.chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser):
    """Opens a phone on a URL. None of them may have met an error by the end."""
    from tests.ui.phone.browsing import Phone

    phones = []

    def open_phone(url, **more):
        phones.append(Phone(browser, url, **more))
        return phones[-1]

    yield open_phone
    for one in phones:
        one.context.close()
    assert [error for one in phones for error in one.errors] == []
