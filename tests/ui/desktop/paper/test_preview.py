import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QFileDialog

from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.report.night import sheet_report
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from tests.support import FOUR, hand, sample, scored
from tests.ui.desktop.driving import answer
from ui.desktop.paper import actions
from ui.desktop.paper.preview import PrintPreview, file_name
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.paper.rules import RulesPrintout


@pytest.fixture
def previews(monkeypatch):
    shown = []
    monkeypatch.setattr(PrintPreview, "run", lambda dialog: (shown.append(dialog), dialog.show()))
    return shown


def choose(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(path), ""))


def test_a_stored_night_is_saved_with_its_money(archive, context, previews, monkeypatch, tmp_path, read_pdf):
    score = sample("topf-four")
    stored = context.archive.store.nights.begin(score)
    save_settings(archive, stored.season_id, Settings(money=MoneySettings(mode="minus", cents=10)))
    actions.print_night(context, stored)
    choose(monkeypatch, tmp_path / "sheet")
    previews[0].save_button.click()
    assert "Money Bernd pays €9.20 into the Kasse." in read_pdf(tmp_path / "sheet.pdf")[0]
    assert not previews[0].isVisible()


def test_a_failed_save_is_said_and_the_preview_stays(context, previews, monkeypatch, tmp_path):
    actions.print_interim(context, context.archive.store.nights.begin(scored()))
    choose(monkeypatch, tmp_path / "gone" / "sheet.pdf")
    previews[0].save_button.click()
    assert previews[0].isVisible() and "does not exist" in previews[0].error.text()


def test_the_printer_gets_the_pages_chosen(context, previews, monkeypatch, tmp_path, read_pdf):
    def accept(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printer.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("2"))
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", accept)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Laser"])
    long = scored(*[hand("Anna", "Bernd")] * 60, preset="kneipe")
    actions.print_night(context, context.archive.store.nights.begin(long))
    previews[0].print_button.click()
    [page] = read_pdf(tmp_path / "printer.pdf")
    assert page[-1].endswith("Page 2 of 2")


def test_the_preview_paints_and_scrolls_to_the_last_page(context, previews):
    score = scored()
    actions.print_blank(context, score.game, score.night.rules, FOUR)
    actions.print_rules(context, score.game, score.night.rules)
    blank, rules = previews
    assert blank.count.text() == "1 page, A4" and isinstance(rules.pages.printout, RulesPrintout)
    rules.whole.setChecked(True)
    first = rules.pages.grab().toImage()
    rules.pages.verticalScrollBar().setValue(10**6)
    assert rules.pages.grab().toImage() != first


def test_the_season_can_be_printed_with_its_statistics(context, previews, season_id):
    actions.print_season(context, season_id, "doppelkopf")
    [preview] = previews
    assert len(preview.pages.printout.pages) == 1
    preview.longer.setChecked(True)
    assert len(preview.pages.printout.pages) > 1


def test_standings_are_copied_for_the_chat(archive, context, qapp, season_id):
    night = sample("topf-four")
    actions.copy_night(context, context.archive.store.nights.begin(night), as_picture=False)
    assert "1. Anna: 60\n2. Clara: 40\n3. Dora: −8\n4. Bernd: −92" in qapp.clipboard().text()
    actions.copy_season(context, None, "bambuti", as_picture=False)
    best = load_report(archive, None).ranking("bambuti").standings[0]
    assert f"1. {best.name}: {best.total}" in qapp.clipboard().text()
    actions.copy_season(context, season_id, None, as_picture=True)
    assert qapp.clipboard().image().width() == 1200
    qapp.clipboard().clear()


def test_right_to_left_names_keep_their_place_in_the_chat(context, qapp):
    night = scored(hand("דוד", "Anna", value=3), players=["דוד", "سارة", "Anna", "Bernd"])
    actions.copy_night(context, context.archive.store.nights.begin(night), as_picture=False)
    assert "3. \u200eسارة\u200e: −3" in qapp.clipboard().text()
    qapp.clipboard().clear()


def test_any_title_makes_a_file_name():
    sheet = ReportPrintout(sheet_report(scored()))
    sheet.title = '../A/B: "C"?' + "ä" * 200
    assert file_name(sheet).startswith("A B C ää") and len(file_name(sheet).encode()) < 160


def test_without_a_printer_the_pdf_is_offered(context, previews, monkeypatch, tmp_path, read_pdf):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    actions.print_interim(context, context.archive.begin_night(scored()))
    choose(monkeypatch, tmp_path / "sheet.pdf")
    answer(lambda dialog: dialog.accept() if dialog.windowTitle() == "No printer" else dialog.reject())
    previews[0].print_button.click()
    assert "Anna" in " ".join(read_pdf(tmp_path / "sheet.pdf")[0])


def test_a_seasons_debts_are_printed_only_if_that_is_ticked(archive, context, previews, season_id, printed):
    actions.print_season(context, season_id, "doppelkopf")
    save_settings(archive, season_id, Settings(money=MoneySettings(mode="minus", cents=10)))
    actions.print_season(context, season_id, "doppelkopf")
    without, preview = previews
    assert preview.money.isVisible() and not without.money.isVisible()
    for box, shown in ((preview.longer, False), (preview.money, True), (preview.longer, True), (preview.money, False)):
        box.click()
        assert ("€" in str(printed(preview.pages.printout))) == shown
