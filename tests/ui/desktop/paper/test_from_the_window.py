from PySide6.QtWidgets import QFileDialog

from tests.support import sample
from tests.ui.desktop.driving import answer, click, open_table
from ui.desktop.table.closing import ClosingView


def test_the_closing_page_prints_in_two_clicks(archive, qtbot, monkeypatch, tmp_path, read_pdf):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(tmp_path / "night.pdf"), ""))
    window = open_table(qtbot, archive, sample("topf-four"))
    answer(lambda preview: click(preview.save_button))
    click(window.findChild(ClosingView).print)
    assert "Total 60 −92 40 −8" in read_pdf(tmp_path / "night.pdf")[0]
