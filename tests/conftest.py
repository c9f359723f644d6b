import os

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.i18n import set_language
from scorekeeper.store import Store

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    set_language("en")
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *args, **kwargs: tmp_path / "data")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "scorekeeper.db") as opened:
        yield opened


@pytest.fixture
def context(qtbot, store):
    from PySide6.QtWidgets import QWidget

    from ui.desktop.kit.context import Context

    window = QWidget()
    qtbot.addWidget(window)
    return Context(store, window)
