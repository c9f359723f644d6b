"""The exported web page in a real browser, with scripts off."""

import pytest

from scorekeeper.app import publishing
from scorekeeper.demo import generate_season
from scorekeeper.report.tournament import tournament_page
from scorekeeper.report.web import web_page
from tests.tournaments import counted, names

PLAYERS = ["Hans-Jürgen Müller-Lüdenscheidt", "Anna", "Clara", "Dora", "Emil"]


@pytest.fixture
def opened(browser):
    context = browser.new_context(viewport={"width": 320, "height": 640}, java_script_enabled=False)
    page = context.new_page()

    def show(report):
        page.set_content(web_page(report))
        return page

    yield show
    context.close()


@pytest.fixture
def season(archive):
    for night in generate_season(2, players=PLAYERS, games=(("doppelkopf", {"pot": 12, "pflichtsoli": 1}),)):
        archive.begin_night(night)
    return publishing.prepare_page(archive, None)(None)


def test_a_browser_prints_the_nights_that_are_not_opened(opened, season, tmp_path, read_pdf):
    opened(season).pdf(path=tmp_path / "page.pdf")
    assert str(read_pdf(tmp_path / "page.pdf")).count("Course of the night") == 2


def test_a_long_name_takes_one_line_above_a_sheet(opened, season):
    night = opened(season).locator("details:has(.sheet)", has_text=PLAYERS[0]).first
    night.locator("summary").click()
    assert night.locator(".sheet thead").bounding_box()["height"] < 40


def test_a_phone_shows_a_prize_whole_and_parts_a_round_from_its_result(opened):
    page = opened(tournament_page(counted(names(8), awards=[{"what": "Ham", "from": "Kruse"}])))
    box = page.locator("td", has_text="Ham, donated by Kruse").bounding_box()
    assert box["x"] + box["width"] <= 320
    cell = page.locator('[data-head="Round 1"]').first
    assert cell.evaluate("cell => getComputedStyle(cell, '::before').content") == '"Round 1: "'


def test_totals_stand_below_each_other_with_and_without_a_prize(browser):
    with browser.new_context(viewport={"width": 320, "height": 640}) as context:
        page = context.new_page()
        page.set_content(web_page(tournament_page(counted(names(8), fee=500, prizes=[100])), money=True))
        boxes = [cell.bounding_box() for cell in page.locator("td.key").all()]
    assert len(boxes) == 8 and len({round(box["x"] + box["width"]) for box in boxes}) == 1
