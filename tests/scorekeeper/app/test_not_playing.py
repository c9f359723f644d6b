"""Staying at home, coming late and being written down by mistake win no season."""

import datetime
import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from scorekeeper.app.rematches import begin_rematch
from scorekeeper.app.reports import load_ledger, load_report, load_settings, save_settings
from scorekeeper.app.seasons import close_season, reopen_season
from scorekeeper.games.entries import End, Manual
from scorekeeper.season.record import SeasonExtras
from scorekeeper.season.report import closed_rankings
from scorekeeper.season.settings import Settings, TableRule
from scorekeeper.store.upgrade.old_missed import closed_table, open_settings
from tests.scorekeeper.app.desk.hall import SHORT, begun, book, next_round
from tests.scorekeeper.app.treasurer import DAY, play, set_rate
from tests.scorekeeper.season.helpers import LOWEST, paper, report_of
from tests.support import FIVE, FOUR, hand, scored

FRIDAY, NEXT_WEEK = "2026-01-09", "2026-01-16"


def values(ranking):
    return {one.name: one.value for one in ranking.standings}


def two_weeks(**settings):
    first, second = {"Anna": -2, "Bernd": -9, "Clara": 0}, {"Anna": -3, "Bernd": -6}
    return report_of(paper(first, date=FRIDAY), paper(second, date=NEXT_WEEK), **settings).ranking()


@pytest.mark.parametrize(
    ("settings", "clara"),
    [
        ({}, -6),
        ({"missed": "never"}, 0),
        ({"missed": "mean"}, -5),
        ({"missed": "points", "missed_points": -20}, -20),
        ({"method": "mean"}, 0),
        ({"method": "places"}, 4),
        ({"method": "places", "missed": "mean"}, 8),
    ],
)
def test_a_missed_one_sided_night_counts_as_its_worst_unless_something_else_is_set(settings, clara):
    assert values(two_weeks(**settings))["Clara"] == clara


def test_only_the_one_sided_nights_of_a_season_count_and_only_then_is_it_said():
    even = paper({"Anna": 5, "Bernd": -5}), paper({"Anna": 0, "Clara": 0})
    plain = report_of(*even).ranking()
    assert (plain.value_label, plain.description) == ("Points", "Ranked by total points. 2 nights count.")
    mixed = report_of(*even, paper({"Anna": -1, "Bernd": -4})).ranking()
    assert values(mixed) == {"Anna": 4, "Clara": -4, "Bernd": -9}
    assert mixed.totals["Clara"] == 0
    assert "a missed night counts as that night's worst" in mixed.description


@given(
    st.lists(st.dictionaries(st.sampled_from(FIVE), st.integers(0, 30), min_size=2), min_size=1, max_size=6),
    st.booleans(),
)
def test_staying_at_home_never_improves_a_total(nights, lowest):
    sign, rules = (1, LOWEST) if lowest else (-1, {})

    def annas(*seasons_nights):
        scores = (paper({name: sign * own for name, own in one.items()}, **rules) for one in seasons_nights)
        return sign * values(report_of(*scores).ranking())["Anna"]

    last = {"Bernd": 3, "Clara": 8}
    first = {"Anna": 1, "Bernd": 2}
    assert annas(first, *nights, last) >= annas(first, *nights, last | {"Anna": 8})


@pytest.mark.parametrize(("rule", "emil"), [({}, -9), ({"missed": "mean"}, -4), ({"drop": 1}, -1)])
def test_two_tables_of_one_day_are_missed_once_and_not_by_each_other(rule, emil):
    tables = paper({"Anna": -1, "Bernd": -2}, date=FRIDAY), paper({"Clara": 0, "Dora": -8}, date=FRIDAY)
    later = paper(dict.fromkeys(FIVE, -1), date=NEXT_WEEK)
    found = values(report_of(*tables, later, **rule).ranking())
    assert (found["Emil"], found["Anna"], found["Dora"]) == ((emil, -1, -1) if "drop" in rule else (emil, -2, -9))


def test_a_table_does_not_miss_the_other_tables_rematch_but_whoever_went_home_does():
    games = [{"Anna": 1, "Bernd": 2}, {"Anna": 3, "Bernd": 4}, {"Clara": 5, "Dora": 6}]
    ranking = report_of(*(paper(one, date=FRIDAY, **LOWEST) for one in games)).ranking()
    assert values(ranking) == {"Anna": 4, "Bernd": 6, "Clara": 5, "Dora": 6}
    games[1] = {"Anna": 3, "Clara": 4}
    ranking = report_of(*(paper(one, date=FRIDAY, **LOWEST) for one in games)).ranking()
    assert values(ranking) == {"Anna": 4, "Bernd": 6, "Clara": 9, "Dora": 10}


def test_not_at_all_holds_only_where_someone_chose_it():
    tables = {"doppelkopf": {"missed": "nothing", "best": 3}, "domino-lowest": {"missed": "nothing"}}
    old = Settings.read(
        open_settings({"missed": "nothing", "tables": tables | {"bambuti": {"missed": "points"}}}, True)
    )
    keys = "domino", "doppelkopf", "domino-lowest", "bambuti"
    assert [old.rule(key).missed for key in keys] == ["usual", "usual", "never", "points"]
    chosen = Settings(tables={"doppelkopf": TableRule(missed="never")})
    assert Settings.read(chosen.as_data()) == chosen


def test_a_closed_table_stays_whichever_release_closed_it(archive):
    for totals in ({"Anna": -1, "Bernd": -2}, {"Clara": -3, "Dora": -8}):
        play(archive, totals)
    close_season(archive, 1, DAY)
    assert values(load_report(archive, 1).ranking()) == {"Anna": -1, "Bernd": -2, "Clara": -3, "Dora": -8}
    stored = json.loads(msgspec.json.encode(archive.store.seasons.record(1)))
    stored["closing"]["rules"]["doppelkopf"]["missed"] = "worst"
    for night in stored["closing"]["nights"]:
        for newer in ("with_absent", "missed_rounds", "rematch_of", "day", "sat_before"):
            del night[newer]
    [old] = closed_rankings(msgspec.json.decode(json.dumps(stored), type=SeasonExtras), DAY, archive.store.nights.each)
    assert values(old) == {"Anna": -9, "Bernd": -10, "Clara": -5, "Dora": -10}
    stored["closing"]["rules"]["doppelkopf"]["missed"] = "nothing"
    stored["closing"] = closed_table(stored["closing"])
    [old] = closed_rankings(msgspec.json.decode(json.dumps(stored), type=SeasonExtras), DAY, archive.store.nights.each)
    assert values(old) == {"Anna": -1, "Bernd": -2, "Clara": -3, "Dora": -8}
    reopen_season(archive, 1)
    assert load_report(archive, 1).ranking().leaders == ["Anna"]


def test_a_name_entered_by_mistake_has_no_place_and_no_dues(archive):
    entries = {"type": "leave", "player": "Emil"}, hand("Anna", "Bernd"), hand("Anna", "Clara", result="kontra")
    archive.begin_night(scored(*entries, {"type": "end"}, players=FIVE, date=FRIDAY, writing="minus"))
    set_rate(archive, 1, dues=200)
    report = load_report(archive, 1)
    assert (report.ranking().leaders, report.nights[0].winners) == (["Bernd"], ["Bernd"])
    assert set(report.ranking().names) == set(FOUR)
    assert report.ledger.open.kasse == dict.fromkeys(FOUR, -200)
    assert [score.made["Emil"] for _night, score in report.scores()] == [0]


def test_points_cost_what_they_did_with_him_on_the_sheet(archive):
    entries = {"type": "leave", "player": "Emil"}, hand("Anna", "Bernd", value=10)
    archive.begin_night(scored(*entries, players=FIVE, writing="minus"))
    set_rate(archive, 1, mode="settle", cents=1)
    assert load_ledger(archive, 1).open.among == {"Anna": 4, "Bernd": 4, "Emil": 4, "Clara": -6, "Dora": -6}


@pytest.mark.parametrize(
    ("writing", "missed", "counted"), [("minus", "worst", -10), ("minus", "zero", -1), ("", "worst", 9)]
)
def test_a_missed_round_counts_in_a_one_sided_tournament_and_costs_nothing(archive, writing, missed, counted):
    desk = begun(archive, 5, rules=SHORT | ({"writing": writing} if writing else {}), rounds=2, missed=missed)
    leaver, *others = desk.table(1, 1).night.players
    book(desk, 1, Manual(points={leaver: -1 if writing else 9, others[0]: -9}), End())
    desk.people.withdraw([leaver])
    book(next_round(desk), 1, Manual(points={others[1]: -9}), End())
    set_rate(archive, 1, mode="minus", cents=1)
    report = load_report(archive, 1)
    assert values(report.ranking())[leaver] == counted
    assert report.ledger.balance(leaver) == (-1 if writing else 0)
    assert ("A missed round counts" in report.ranking().description) == (counted == -10)


def rematch(archive, before, date, totals, season="2025"):
    stored = begin_rematch(archive, before)
    archive.set_details(stored, datetime.date.fromisoformat(date), "")
    archive.move_nights([stored.id], season)
    stored = archive.night(stored.id)
    archive.apply(stored, stored.counted().with_entry(Manual(points=totals)).with_entry(End()), lambda: "Play")
    return archive.night(stored.id)


@pytest.fixture
def first_game(archive):
    stored = play(archive, {"Anna": 5, "Bernd": 0}, "2025-12-31", "2025", game="domino")
    set_rate(archive, 1, dues=200)
    return stored


def dues(archive, season_id=None):
    ledger = load_report(archive, season_id).ledger
    return ledger.balance("Anna") if ledger else 0


@pytest.mark.parametrize("season", ["2025", "2026"])
def test_a_rematch_after_midnight_costs_no_dues_again(archive, first_game, season):
    second = rematch(archive, first_game, "2026-01-01", {"Anna": 3}, season)
    third = rematch(archive, second, "2026-01-01", {"Anna": 1}, season)
    assert dues(archive) == -200 == sum(dues(archive, one.id) for one in archive.seasons())
    archive.delete_nights([second.id])
    assert dues(archive) == -200
    play(archive, {"Anna": 5, "Bernd": 0}, "2026-01-01", season, game="domino")
    assert dues(archive) == -400
    archive.delete_nights([first_game.id])
    assert [line.night_id for line in load_report(archive, None).ledger.lines] == [third.id, third.id + 1]


def test_a_rematch_follows_its_first_games_date_and_days_later_is_a_new_evening(archive, first_game):
    rematch(archive, first_game, "2026-01-07", {"Anna": 3})
    assert dues(archive) == -400
    archive.set_details(archive.night(first_game.id), datetime.date(2026, 1, 6), "")
    assert dues(archive) == -200


def test_a_new_season_takes_over_a_chosen_not_at_all(archive):
    play(archive)
    save_settings(archive, 1, structs.replace(load_settings(archive, 1), missed="never"))
    assert load_settings(archive, play(archive, season="Next").season_id).rule("doppelkopf").missed == "never"
