import shutil
from datetime import date

import pytest

from scorekeeper.app import seasons
from scorekeeper.app.archive import Archive
from scorekeeper.app.importing import import_nights
from scorekeeper.app.reports import load_named_report, load_report, save_settings
from scorekeeper.app.sources import open_source
from scorekeeper.errors import Refused
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.records import ARCHIVE
from scorekeeper.season.settings import Settings
from tests.scorekeeper.laptops.club import take
from tests.scorekeeper.season.helpers import LOWEST, paper
from tests.support import ROOT, scored

END = date(2025, 12, 20)


@pytest.fixture(autouse=True)
def nights(archive):
    archive.begin_night(paper({"Anna": 10, "Bernd": -10}, date="2025-03-01"))
    archive.begin_night(paper({"Anna": -4, "Clara": 4}, date="2025-03-01"))


def table(archive, season_id=1):
    return load_report(archive, season_id).ranking()


def take_over(archive, other):
    return import_nights(archive, [open_source(other.path).read(Choices())])


def test_closing_fixes_the_table_until_it_is_reopened(archive):
    before = table(archive).table.rows
    seasons.close_season(archive, 1, END)
    assert not load_report(archive, 1).changed_since_closing
    archive.delete_nights([1])
    archive.mark_player("Anna", guest=True, retired=False)
    save_settings(archive, 1, Settings(method="places"))
    assert table(archive).table.rows == before
    assert table(archive).status.endswith("Champion: Anna.")
    assert load_report(archive, 1).changed_since_closing
    seasons.reopen_season(archive, 1)
    assert table(archive).ranks == {"Clara": 1}
    assert seasons.championships(archive) == []
    archive.undo(ARCHIVE)
    assert table(archive).table.rows == before


def test_a_closed_table_follows_renaming_and_merging(archive):
    archive.mark_player("Clara", guest=True, retired=False)
    seasons.give_points(archive, 1, "doppelkopf", "Clara", 1, END)
    seasons.close_season(archive, 1, END)
    archive.rename_player("Anna", "Änne")
    archive.merge_players("Clara", "Bernd")
    assert (table(archive).totals, table(archive).ranks) == ({"Änne": 6, "Bernd": -5}, {"Änne": 1, "Bernd": 2})
    assert [one.ranking.leaders for one in seasons.championships(archive)] == [["Änne"]]
    assert not load_report(archive, 1).changed_since_closing
    for _step in range(4):
        archive.undo(ARCHIVE)
    assert (table(archive).totals, archive.season(1).closed) == ({"Anna": 6, "Bernd": -10, "Clara": 4}, None)


def test_new_nights_go_past_a_closed_season_and_into_a_begun_one(archive):
    seasons.close_season(archive, 1, END)
    assert [archive.season_for(day) for day in (date(2025, 6, 1), END)] == ["2025", "2026"]
    seasons.begin_season(archive, "Winter", END)
    assert [season.name for season in archive.seasons()] == ["Winter", "2025"]
    assert [archive.season_for(day) for day in (date(2025, 6, 1), date(2026, 2, 1))] == ["2025", "Winter"]
    assert load_named_report(archive, None).name == "2025"
    archive.undo(ARCHIVE)
    assert [season.name for season in archive.seasons()] == ["2025"]


def test_what_cannot_be_done_is_refused(archive):
    with pytest.raises(Refused, match="already a season"):
        seasons.begin_season(archive, "2025", END)
    with pytest.raises(Refused, match="nothing to close"):
        seasons.close_season(archive, seasons.begin_season(archive, "Empty", END), END)
    with pytest.raises(Refused, match="already a season"):
        save_settings(archive, 1, Settings(), "Empty")
    with pytest.raises(Refused, match="other than 0"):
        seasons.give_points(archive, 1, "doppelkopf", "Anna", 0, END)
    with pytest.raises(Refused, match="one day"):
        seasons.swap_nights(archive, 1, archive.begin_night(paper({"Anna": 1, "Bernd": 2}, date="2025-04-01")).id)
    seasons.close_season(archive, 1, END)
    with pytest.raises(Refused, match="Reopen it first"):
        seasons.give_points(archive, 1, "doppelkopf", "Anna", 1, END)


@pytest.mark.parametrize(("method", "value", "total"), [("total", 9, 9), ("mean", 9, 9), ("places", 9, 4)])
def test_points_between_nights_are_no_attendance(archive, method, value, total):
    save_settings(archive, 1, Settings(method=method))
    seasons.give_points(archive, 1, "doppelkopf", "Clara", 5, END, "Cake")
    ranking = table(archive)
    first = ranking.standings[0]
    assert (first.name, first.value, first.total, first.nights, len(ranking.nights)) == ("Clara", value, total, 1, 2)
    assert ranking.course["Clara"] == [None, value]
    assert table(archive, None).totals["Clara"] == 9
    seasons.remove_points(archive, 1, ranking.bonuses[0])
    assert table(archive).totals["Clara"] == 4


def test_two_nights_of_a_day_change_places(archive):
    seasons.swap_nights(archive, 1, 2)
    assert [night.id for night in table(archive).nights] == [2, 1]
    assert archive.latest_nights(1)[0].id == 1
    archive.undo(ARCHIVE)
    assert [night.id for night in table(archive).nights] == [1, 2]


def test_staying_at_home_wins_no_season_whichever_release_began_it(tmp_path):
    with Archive(shutil.copy(ROOT / "tests/fixtures/databases/version-1.db", tmp_path / "old.db")) as old:
        for season in (old.seasons()[0].name, "New"):
            old.begin_night(paper({"Xaver": 30, "Yvonne": 10, "Zoe": 50}, **LOWEST), season)
            old.begin_night(paper({"Yvonne": 25, "Zoe": 40}, **LOWEST), season)
            assert load_named_report(old, season).ranking("domino-lowest").leaders == ["Yvonne"]


@pytest.mark.parametrize("copied_before", [False, True])
def test_everything_comes_along_in_an_import(archive, tmp_path, copied_before):
    with Archive(tmp_path / "other.db") as other:
        other.begin_night(paper({"Emil": 1, "anna": -1}, date="2019-01-01"))
        if copied_before:
            take_over(other, archive)
        known = [season.name for season in other.seasons()]
        seasons.swap_nights(archive, 1, 2)
        seasons.give_points(archive, 1, "doppelkopf", "Anna", 5, END)
        seasons.close_season(archive, 1, END)
        seasons.begin_season(archive, "Winter", END)
        take_over(other, archive)
        report = load_named_report(other, "2025")
        assert (report.closed, report.changed_since_closing) == (END, False)
        assert report.ranking().totals == {"Anna": 11, "Clara": 4, "Bernd": -10}
        assert [score.totals["Anna"] for score in report.ranking().scores()] == [-4, 10]
        assert {night.season_id for night in report.record.closing.nights} == {other.store.seasons.named("2025").id}
        assert other.season_for(END) == "Winter"
        assert not take_over(other, archive).changes_something
        other.undo(ARCHIVE)
        assert [(season.name, season.closed) for season in other.seasons()] == [(name, None) for name in known]


def test_a_season_that_has_more_here_stays_open(archive, tmp_path):
    seasons.close_season(archive, 1, END)
    with Archive(tmp_path / "other.db") as other:
        other.begin_night(paper({"Emil": 50, "Anna": -50}, date="2025-09-01"))
        with pytest.raises(Refused, match="closed on one laptop while another added to it"):
            take_over(other, archive)
        take(other, archive.path, prefer="stored")
        assert (table(other).leaders, table(other).closed) == (["Emil"], None)


@pytest.fixture
def copy(archive, tmp_path):
    """Taken after Clara was given points and the season was closed."""
    seasons.give_points(archive, 1, "doppelkopf", "Clara", 5, END)
    seasons.close_season(archive, 1, END)
    with Archive(shutil.copy(archive.path, tmp_path / "copy.db")) as other:
        yield other


def test_an_old_copy_does_not_close_a_reopened_season(archive, copy):
    seasons.reopen_season(archive, 1)
    plan = take_over(archive, copy)
    assert (plan.changes_something, archive.season(1).closed) == (False, None)
    take_over(copy, archive)
    seasons.close_season(copy, 1, END)
    take_over(archive, copy)
    assert archive.season(1).closed == END


def test_an_old_copy_does_not_bring_back_removed_points(archive, copy):
    seasons.reopen_season(archive, 1)
    seasons.remove_points(archive, 1, table(archive).bonuses[0])
    archive.rename_player("Clara", "Klara")
    assert not take_over(archive, copy).changes_something
    assert (table(archive).totals["Klara"], archive.season(1).closed) == (4, None)


def test_points_removed_in_the_other_database_go_here_too(archive, copy):
    for each in (archive, copy):
        seasons.reopen_season(each, 1)
    seasons.remove_points(copy, 1, table(copy).bonuses[0])
    take_over(archive, copy)
    assert table(archive).totals["Clara"] == 4
    archive.undo(ARCHIVE)
    assert table(archive).totals["Clara"] == 9


@pytest.mark.parametrize(
    ("last", "following"),
    [("Club 2026", "Club 2027"), ("2025/26", "2026/27"), ("1998/99", "1999/00"), ("Winter", "2026"), ("2026", "2027")],
)
def test_a_new_season_is_named_after_the_last(archive, last, following):
    seasons.begin_season(archive, last, date(2026, 1, 1))
    assert seasons.next_name(archive, 2026) == following


def test_a_season_without_points_cannot_be_closed(archive):
    empty = archive.begin_night(scored(), "Winter")
    with pytest.raises(Refused, match="nothing to close"):
        seasons.close_season(archive, empty.season_id, END)
