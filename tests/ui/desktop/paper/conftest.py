import pytest

from ui.desktop.paper.output import write_pdf


@pytest.fixture
def printed(qapp, tmp_path, read_pdf):
    def pages(printout):
        write_pdf(printout, tmp_path / "printed.pdf")
        return read_pdf(tmp_path / "printed.pdf")

    return pages
