import shutil
import subprocess

import pytest

from scorekeeper.demo.sample_season import generate_season
from ui.desktop.paper.output import write_pdf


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
def printed(qapp, tmp_path, read_pdf):
    def pages(printout):
        write_pdf(printout, tmp_path / "printed.pdf")
        return read_pdf(tmp_path / "printed.pdf")

    return pages


@pytest.fixture
def season_id(store):
    store.nights.add_all([list(generate_season(8))], "Winter")
    return store.seasons.named("Winter").id
