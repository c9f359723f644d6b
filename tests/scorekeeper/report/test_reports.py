import re

import pytest

from scorekeeper.app import publishing
from scorekeeper.app.desk.evening import outcome
from scorekeeper.app.kasse import everyone_has_paid, night_account
from scorekeeper.app.reports import load_report
from scorekeeper.app.seasons import close_season
from scorekeeper.i18n import set_language
from scorekeeper.report.model import LineChart, Report
from scorekeeper.report.night import score_sheet
from scorekeeper.report.plot import plot
from scorekeeper.report.season import season_report
from scorekeeper.report.text import chat_text
from scorekeeper.report.tournament import ranking_report, story, tournament_message
from scorekeeper.report.web import web_page
from scorekeeper.tables import ReportTable, for_spreadsheet
from tests.scorekeeper.app.treasurer import DAY, correct, play, set_rate
from tests.support import hand, scored
from tests.tournaments import counted, desk_of, enter_sheets, names


def message(archive, night):
    return chat_text(publishing.message_of(archive, archive.night(night.id)), money=True)


def test_message_and_sheet_say_what_the_closing_page_says(archive):
    night = play(archive, {"Anna": 11, "Gabi": -11})
    set_rate(archive, 1, mode="minus", cents=5, dues=200)

    def everywhere(sentence):
        stored = archive.night(night.id)
        assert sentence in night_account(archive, stored).sentences
        assert sentence in message(archive, night)
        assert sentence in chat_text(publishing.sheet_of(archive, stored), money=True)

    everywhere("Gabi pays €2.55 into the Kasse (points €0.55, dues €2.00).")
    everyone_has_paid(archive, 1, night.id)
    everywhere("This night is paid.")
    assert "Gabi pays" not in message(archive, night) and "€4.55 is in the box." in message(archive, night)
    correct(archive, night.id, {"Anna": 13, "Gabi": -13})
    everywhere("Gabi pays €0.10 into the Kasse (points €0.65, dues €2.00, already paid −€2.55).")


def test_the_message_has_the_table_and_older_debts_from_the_second_night_on(archive):
    first = play(archive, {"Anna": 10, "Gabi": -10})
    set_rate(archive, 1, mode="minus", cents=10)
    assert "2020 · Doppelkopf" not in message(archive, first) and "Open in all" not in message(archive, first)
    text = message(archive, play(archive, {"Anna": 3, "Gabi": -3}, date="2020-01-17"))
    assert "1. Anna: 3\n2. Gabi: −3\n\n2020 · Doppelkopf (Points)\n1. Anna: 13\n2. Gabi: −13" in text
    assert "For this night\nGabi pays €0.30 into the Kasse.\n\nOpen in all\nGabi pays €1.30 into the Kasse." in text


def test_a_tournament_in_words_for_the_local_paper():
    set_language("de")
    standings = counted(names(22))
    first = standings.ranking[0]
    assert story(standings).startswith(
        f"22 Teilnehmer spielten 3 Runden Doppelkopf. Den Sieg holte {first.name} (+{first.total} Punkte). Platz 2"
    )
    assert "Sieg" not in story(counted(names(22), begun=2))
    assert story(counted(names(22), begun=0)) == ""


def test_a_seasons_page_has_every_kind_of_night(archive):
    left_out, deleted = play(archive, date="2020-01-03"), play(archive, date="2020-01-04")
    archive.rank_nights([left_out.id], False)
    archive.delete_nights([deleted.id])
    kept = play(archive)
    close_season(archive, 1, DAY)
    correct(archive, kept.id, {"Anna": 77, "Bernd": 10, "Clara": -10, "Dora": -77})
    desk = desk_of(archive, names(8))
    desk.rounds.draw()
    desk.rounds.begin()
    enter_sheets(desk, out=1)
    desk_of(archive, [])
    closed, whole = (web_page(publishing.prepare_page(archive, season)(None)) for season in (1, None))
    assert "2020-01-03 · Doppelkopf · left out" in closed and "2020-01-04" not in closed
    assert "Anna +77" in closed and "Points: 30" in closed and "The table is as it was then." in closed
    assert all(words in whole for words in ("Roll of champions", "sheet missing", "No round has begun yet."))


@pytest.mark.parametrize("values", [[0, 0], [None, 0.01, 0.03], [-(10**6), 10**6], [5, 5, None], [-3, -7]])
def test_a_curve_stays_within_its_chart(values):
    chart = LineChart("", {"Anna": values, "Never there": [None] * len(values)}, [""] * len(values))
    drawn = plot(chart)
    [curve] = drawn.curves
    assert all(0 <= int(place) <= 1000 for place in curve.path[1:].split())
    assert len({text for _height, text in drawn.levels}) == len(drawn.levels) > 1
    assert curve.path in web_page(Report("", "", (chart,)))


def test_a_table_for_a_spreadsheet_has_numbers_and_no_formulas():
    set_language("de")
    table = ReportTable("", ("", "=A"), (("=1+1", -2.5), ('"a\tb\nc', None), ("x", -3)), euros=True, signed=(1,))
    assert for_spreadsheet(table) == "\t'=A\n'=1+1\t-2,50\n'\"a b c\t\nx\t-3\n"


def test_in_a_large_club_everyone_has_a_colour_in_a_nights_chart():
    club = names(20)
    charts = tuple(LineChart("", dict.fromkeys(some, (0, 1))) for some in (club, [club[0], *club[-3:]]))
    night = web_page(Report("", "", charts)).split("<figure")[-1]
    assert sorted(re.findall(r'<path class="(\w*)"', night)) == ["p0", "p1", "p2", "p3"]


def test_a_page_has_the_colours_of_the_window(archive):
    play(archive, {"Anna": -9, "Bernd": 9})
    night = play(archive, {"Anna": -1, "Bernd": 1}, date="2020-01-17")
    page = web_page(publishing.prepare_page(archive, night.season_id)(None))
    for name, at in archive.player_numbers().items():
        assert set(re.findall(rf'dot (\w+)"></i><span>{name}<', page)) == {f"p{at - 1}"}


def test_colours_that_are_left_over_go_to_the_regulars():
    charts = tuple(LineChart("", dict.fromkeys(some, (0, 1))) for some in ([*names(20), "Regular"], ["Regular"]))
    assert 'dot p0"></i><span>Regular' in web_page(Report("", "", charts)).split("<figure")[1]


def test_a_figure_in_brackets_is_not_pasted_as_a_plain_one():
    table = ReportTable("", ("", "1", "2"), (("Clara", -5, -5),), struck=frozenset({(0, 2)}))
    assert for_spreadsheet(table).splitlines()[1] == "Clara\t-5\t[-5]"


def test_the_local_paper_learns_who_won_the_ham():
    awards = [{"what": "Ham", "from": "Kruse", "place": 1}, {"what": "Mustard", "place": -1}]
    standings = counted(names(8), awards=awards)
    first, *_others, last = standings.ranking
    for report in (tournament_message(standings), ranking_report(standings)):
        assert f"First place · {first.name} · Ham, donated by Kruse" in chat_text(report)
        assert f"Trostpreis · {last.name} · −{-last.total} points · Mustard" in chat_text(report)
    assert "Ham" not in chat_text(tournament_message(counted(names(8), begun=2, awards=awards)))


def test_an_evenings_message_says_what_its_closing_page_says(archive):
    for day in (DAY, DAY.replace(day=DAY.day + 7)):
        desk = desk_of(archive, names(8), rounds=1, evening=True, date=day)
        desk.rounds.draw()
        desk.rounds.begin()
        enter_sheets(desk)
        set_rate(archive, desk.stored.season_id, mode="minus", cents=1, dues=200)
    sentences = outcome(desk).account.sentences
    assert len(sentences) == 8 and "\n".join(["For this night", *sentences]) in message(archive, desk)


def test_a_hands_sum_does_not_run_into_its_verdict():
    [entry] = score_sheet(scored(hand("Anna", "Bernd")), arithmetic=True).entries
    assert re.search(r"each\. Arithmetic: \(?\d", entry.arithmetic)


def test_all_time_is_not_called_a_table_twice(archive):
    set_language("de")
    play(archive)
    assert [season_report(load_report(archive, one)).title for one in (None, 1)] == ["Ewige Tabelle", "Tabelle: 2020"]
