import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings
from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.demo import generate_season
from scorekeeper.games.entries import Manual
from scorekeeper.games.night import score
from scorekeeper.i18n import set_language
from tests.support import sample

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"
# No test keeps the computer awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
if sys.platform == "win32":
    # The offscreen platform does not find the fonts of Windows by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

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
    for variable in ("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "xdg"))


@pytest.fixture(scope="session")
def qapp(qapp):
    """Without a font, printing opens a refusal that no test would ever close."""
    from scorekeeper.errors import Refused
    from ui.desktop.paper.ink import require_font

    try:
        require_font()
    except Refused:
        pytest.fail("Qt finds no font. Install one, or name a folder of fonts in QT_QPA_FONTDIR.", pytrace=False)
    return qapp


@pytest.fixture
def archive(tmp_path):
    with Archive(tmp_path / "scorekeeper.db") as opened:
        yield opened


@pytest.fixture
def store(archive):
    return archive.store


@pytest.fixture
def context(qtbot, archive):
    from PySide6.QtWidgets import QWidget

    from ui.desktop.kit.context import Context

    window = QWidget()
    qtbot.addWidget(window)
    return Context(archive, window)


@pytest.fixture
def add(store):
    """Store a sample night, with some of its fields replaced."""

    def add(name="topf-four", season=None, **fields):
        return store.nights.begin(score(structs.replace(sample(name).night, **fields)), season)

    return add


@pytest.fixture
def book():
    """Book one more line through a store."""

    def book(store, stored, points=1, name="Anna"):
        grown = score(stored.night).with_entry(Manual(points={name: points}))
        return store.nights.save(stored, grown, lambda: f"Book {points}")

    return book


@pytest.fixture
def read_pdf():
    """A PDF's pages, each as lines with single spaces."""
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext (poppler-utils)")

    def read(path):
        text = subprocess.run(["pdftotext", "-layout", "-enc", "UTF-8", path, "-"], capture_output=True, check=True)
        pages = text.stdout.decode().split("\f")[:-1]
        return [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in pages]

    return read


@pytest.fixture
def season_id(store):
    store.nights.add_all([list(generate_season(8))], "Winter")
    return store.seasons.named("Winter").id


@pytest.fixture
def is_kept_awake():
    import wakepy

    before = wakepy.global_modes()
    return lambda: any(
        one.name == "keep.presenting" and one.active for one in wakepy.global_modes() if one not in before
    )
