"""Every report through every renderer."""

import datetime
import re
from collections import Counter
from html.parser import HTMLParser

import pytest
from PySide6.QtGui import QPainter

from scorekeeper.app import publishing
from scorekeeper.app.archive import Archive
from scorekeeper.app.reports import caveat_of, load_report
from scorekeeper.app.seasons import close_season
from scorekeeper.demo import generate_season
from scorekeeper.i18n import set_language
from scorekeeper.report import kasse, player, season, tournament
from scorekeeper.report.model import Banner, KeyFigures, Section, Sentences, TableResult, TableResults, walk
from scorekeeper.report.score_sheet import ScoreSheet
from scorekeeper.report.text import chat_text, terminal_text
from scorekeeper.report.web import web_page
from scorekeeper.season.player.profile import Profile
from scorekeeper.tables import ReportTable, table_texts
from scorekeeper.text import number
from tests.scorekeeper.app.evenings import at_tables
from tests.scorekeeper.app.treasurer import play, set_rate
from tests.tournaments import counted, names
from ui.desktop.paper.output import picture
from ui.desktop.paper.report import ReportPrintout

PLAYERS = ["<img src=x>", "A&amp;B", "{{ 7*7 }}", 'Jörg "O\'N"', "=1+1"]
TODAY = datetime.date(2026, 1, 1)


class PageText(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.texts, self.tags, self.targets = [], set(), set()
        self.feed(re.sub(r"<style>.*?</style>", "", page, flags=re.S))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.targets |= {value for key, value in attributes if key in ("src", "href") or key.startswith("on")}

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def reports(archive, monkeypatch):
    def make(provisional=False):
        monkeypatch.setattr(Archive, "is_provisional", lambda archive: provisional)
        first = play(archive, dict(zip(PLAYERS, (9, 4, 0, -5, -8), strict=True)))
        close_season(archive, first.season_id, TODAY)
        games = (("doppelkopf", {"pot": 12, "pflichtsoli": 1}), ("bambuti", {}), ("domino", {}))
        *_earlier, night = map(archive.begin_night, generate_season(4, players=PLAYERS, games=games))
        set_rate(archive, night.season_id, mode="minus", cents=10, dues=200)
        figures, caveat = load_report(archive, night.season_id), caveat_of(archive)
        awards = [{"what": "<i>Ham", "from": "K&K", "place": 1}, {"cents": 700, "place": -1}]
        teams = {"<b>Reds": PLAYERS[:4], "Blues": names(4)}
        cup = counted([*PLAYERS, *names(4)], fee=500, prizes=[50, 30], ranking="places", awards=awards, teams=teams)
        tables = [dict(zip([*PLAYERS[:4], *names(4)][at::2], (7, 2, -3, -6), strict=True)) for at in (0, 1)]
        evening = at_tables(archive, str(night.night.date), tables, fee=100, prizes=[100], awards=awards)
        return {
            "evening's message": publishing.message_of(archive, evening),
            "evening's page": publishing.page_of(archive, evening),
            "sheet": publishing.sheet_of(archive, night),
            "night's page": publishing.page_of(archive, night),
            "night's standings": publishing.standings_of(archive, night),
            "night's message": publishing.message_of(archive, night),
            "season": season.season_report(figures, detailed=True),
            "season's message": season.season_message(figures),
            "season's table": season.table_report(figures),
            "season's page": publishing.prepare_page(archive, night.season_id)(None),
            "review": player.review_report(Profile(night.night.players[0], figures, "doppelkopf")),
            "statement": kasse.statement_report(figures, TODAY),
            "debts": kasse.debts_message(figures, TODAY),
            "ranking": tournament.ranking_report(cup, caveat, tables=True),
            "prizes": tournament.prize_report(cup, caveat),
            "tournament's page": tournament.tournament_page(cup, caveat),
            "tournament's message": tournament.tournament_message(cup, caveat),
        }

    return make


@pytest.fixture
def media(printed, monkeypatch):
    def painted(report, money):
        drawn = []
        with monkeypatch.context() as patch:
            patch.setattr(QPainter, "drawText", lambda painter, *given: drawn.append(given[-1]))
            picture(ReportPrintout(report, money=money, coloured=True))
        return drawn

    def render(report, money):
        return {
            "terminal": terminal_text(report, money=money),
            "chat": chat_text(report, money=money),
            "web": " ".join(PageText(web_page(report, money=money)).texts),
            "paper": " ".join(line for page in printed(ReportPrintout(report, money=money)) for line in page),
            "picture": " ".join(painted(report, money)),
        }

    return render


def said(block):
    match block:
        case ReportTable():
            return [cell for row in table_texts(block) for cell in row] + [block.title, block.note]
        case ScoreSheet():
            totals = [number(total) for one in block.entries for total in one.totals.values()]
            arithmetic = [one.arithmetic for one in block.entries]
            return [*block.totals, *map(number, block.totals.values()), *totals, *arithmetic]
        case Sentences():
            return block.lines
        case KeyFigures():
            return [text for one in block.items for text in (one.label, one.value, one.detail)]
        case TableResult():
            return [text for one in block.placings for text in (one.name, one.figure)]
        case TableResults():
            return [text for one in block.items for text in said(one)]
        case Section():
            return [block.title, block.summary]
        case Banner():
            return [block.name, block.caption]
    return []


def words(text):
    """With how often each stands there. Paper may break a line between any two, and a PDF's "0 %" is read as "0%"."""
    return Counter(filter(None, (word.strip(".,:;·") for word in re.sub("([%×])", r" \1 ", text).split())))


@pytest.mark.parametrize("code", ["de", "en"])
def test_every_medium_has_the_same_names_and_figures(reports, media, code):
    set_language(code)
    for name, report in reports().items():
        wanted = words(" ".join(text for block in walk(report.shown(True).blocks) for text in said(block)))
        assert any(words(one).keys() <= wanted.keys() for one in PLAYERS) or name == "prizes", name
        for medium, text in media(report, True).items():
            assert dict(wanted - words(text)) == {}, (name, medium)


def test_every_medium_has_a_rankings_figures_in_the_same_order(reports, media):
    def in_order(text):
        return re.findall(r"[+−]?\d+", text)

    report = reports()["ranking"]
    ranking = next(block for block in report.blocks if isinstance(block, ReportTable))
    drawn = media(report, True)
    del drawn["chat"]  # It repeats the heads, which have numbers too.
    for cells in table_texts(ranking):
        for medium, text in drawn.items():
            assert " ".join(in_order(" ".join(cells))) in " ".join(in_order(text)), (cells, medium)


def test_every_medium_has_the_awards_the_teams_and_what_an_evening_cost(reports, media):
    made = reports()
    for name, wanted in (
        ("tournament's page", "<i>Ham K&K Trostpreis €7.00 <b>Reds Blues"),
        ("tournament's message", "<i>Ham K&K Trostpreis €7.00 <b>Reds Blues"),
        ("evening's message", "<i>Ham Trostpreis (points dues €2.00 Startgeld €1.00)"),
    ):
        for medium, text in media(made[name], True).items():
            assert words(wanted).keys() - words(text).keys() == set(), (name, medium)


def test_a_picture_has_the_apps_colours(reports):
    image = picture(ReportPrintout(reports()["night's message"], coloured=True))
    down = {image.pixelColor(1140, y).name() for y in range(image.height())}
    assert {"#174a3a", "#fdf3d7"} <= down


def test_no_medium_shows_money_unless_it_is_asked_for(reports, media):
    private = set()
    for name, report in reports().items():
        assert ("€" in chat_text(report, money=True)) == report.has_money, name
        private |= {name} if report.has_money else set()
        for medium, text in media(report, False).items():
            assert "€" not in text, (name, medium)
    assert private >= {"season", "season's page", "night's message", "ranking", "tournament's page"}


def test_every_medium_says_that_the_figures_are_provisional(reports, media):
    for name, report in reports(provisional=True).items():
        for medium, text in media(report, False).items():
            assert text.count("These figures are provisional") == 1, (name, medium)


def test_a_page_has_no_script_and_loads_nothing(reports):
    for name, report in reports().items():
        page = web_page(report, money=True)
        found = PageText(page)
        assert not found.tags & {"img", "script", "link", "iframe"}, name
        assert all(f'id="{target[1:]}"' in page for target in found.targets), name
        assert not re.search(r"https?:|url\(|@import|provisional:", page), name
