import pytest

from scorekeeper.app.reports import load_report
from scorekeeper.report.season import season_report
from scorekeeper.season.statement import balances, cash_account
from scorekeeper.tables import table_texts
from tests.scorekeeper.app.treasurer import note, play, set_rate
from ui.desktop.paper.kasse import Statement
from ui.desktop.paper.output import write_pdf
from ui.desktop.paper.report import ReportPrintout

pytestmark = pytest.mark.usefixtures("qapp")


def lines_of(table):
    return {" ".join(" ".join(cells).split()) for cells in table_texts(table)}


@pytest.mark.parametrize("players", [4, 14, 30, 60])
def test_the_statement_is_one_page_and_the_seasons_block_is_unbroken(archive, tmp_path, read_pdf, players):
    for at in range(0, players, 2):
        play(archive, {f"Player {at}": at + 1, f"Player {at + 1}": -at - 1})
    set_rate(archive, 1, mode="settle", dues=200)
    for at in range(players // 4):
        note(archive, 1, "spending", 100 + at, note=f"Trip {at}")
    report = load_report(archive, 1)
    accounts = lines_of(balances(report.ledger, 36))
    write_pdf(Statement(report), tmp_path / "statement.pdf")
    [page] = read_pdf(tmp_path / "statement.pdf")
    assert accounts | lines_of(cash_account(report.ledger)) <= set(page)
    write_pdf(ReportPrintout(season_report(report), money=True), tmp_path / "season.pdf")
    assert accounts | {"Balances"} <= set(read_pdf(tmp_path / "season.pdf")[-1])


def test_the_statement_adds_up_its_accounts(archive, tmp_path, read_pdf):
    play(archive)
    set_rate(archive, 1, mode="minus", dues=200)
    write_pdf(Statement(load_report(archive, 1)), tmp_path / "statement.pdf")
    assert "Total −€2.00 −€8.00 −€10.00" in read_pdf(tmp_path / "statement.pdf")[0]


def test_the_auditor_gets_every_booking_with_its_date(archive, tmp_path, read_pdf):
    play(archive)
    for at in range(70):
        note(archive, 1, "income", 100, note=f"Gift {at}")
    write_pdf(Statement(load_report(archive, 1), every_booking=True), tmp_path / "statement.pdf")
    statement, *appendix = read_pdf(tmp_path / "statement.pdf")
    assert "Treasurer Audited by" in statement
    listed = [line for page in appendix for line in page if "Gift" in line]
    assert listed == [f"2020-03-01 Income · Gift {at} €1.00 €1.00 €{at + 1}.00" for at in range(70)]
