"""What evenings, tournaments, guests, absence and membership cost."""

import datetime
import shutil

import pytest

from scorekeeper.app import kasse, seasons
from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.reports import load_ledger, load_report, load_settings
from scorekeeper.errors import Refused
from scorekeeper.records import ARCHIVE, Register
from scorekeeper.season.lists import nights_list
from scorekeeper.season.membership import MembershipDues, rescheduled
from scorekeeper.season.statement import balances
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.standings import standings
from tests.scorekeeper.app.evenings import DAY, at_tables, configure, sheets, three_evenings
from tests.scorekeeper.app.treasurer import note, play, set_rate
from tests.scorekeeper.season.helpers import paper
from tests.support import ROOT, scored

ROUND = "A+10 B-10 C+3 D-3 | E+1 F-1 G+0 H+0"
DOKO = {"doppelkopf": True}


def owed(archive, season_id=1):
    ledger = load_ledger(archive, season_id)
    return {name: -ledger.balance(name) for name in ledger.names if ledger.balance(name)}


def dues(since, cents, every):
    return MembershipDues(DAY(since), cents, every)


def test_three_evenings(archive):
    three_evenings(archive)
    # Points, dues, Startgeld, absence, membership. The absent pay 510 / 9 and 470 / 9.
    assert owed(archive) == {
        "Anna": 0 + 400 + 100 + 52 + 1500,
        "Bernd": 0 + 600 + 100 + 0 + 1500,
        "Clara": 350 + 600 + 100 + 0 + 1500 - 900,
        "Dora": 430 + 600 + 100 + 0 + 1500,
        "Emil": 90 + 600 + 100 + 0 + 1500,
        "Frieda": 300 + 600 + 100 + 0 + 1500,
        "Gabi": 320 + 400 + 100 + 0 + 1000,
        "Hans": 20 + 400 + 0 + 57 + 1500,
        "Ida": 0 + 400 + 0 + 57 + 1500,
        "Jörg": 0 + 400 + 100 + 0 + 1000,
        "Xaver": 100 + 0 + 100 + 0 + 0,
    }


def test_the_list_has_both_figures_and_the_disqualified(archive):
    three_evenings(archive)
    rows = nights_list(load_report(archive, 1).nights, {1: "2020"}, 1).rows
    assert [row[-1] for row in rows] == ["", "Gabi: −9 played, −20 in the final ranking", "disqualified: Dora"]
    assert rows[0][0].endswith("Club evening")
    seasons.close_season(archive, 1, DAY("2020-12-31"))
    archive.rename_player("Gabi", "Gabriele")
    assert load_report(archive, 1).record.closing.nights[1].final == {"Gabriele": -20}


@pytest.mark.parametrize(
    ("settings", "bernd", "anna"),
    [
        ({}, 50 + 200, 200),
        ({"ranked": False, "fee": 100}, 50 + 200 + 100, 300),
        ({"evening": False}, 50, 0),
        ({"evening": False, "fee": 100}, 100, 100),
        ({"evening": False, "ranked": False}, 0, 0),
        ({"evening": False, "ranked": False, "fee": 100}, 100, 100),
        ({"evening": False, "awards": [{"cents": 700, "place": 1}]}, 50, -700),
        ({"evening": False, "awards": [{"cents": 700, "place": 1, "from": "Kruse"}]}, 50, 0),
    ],
)
def test_what_a_tournament_charges(archive, settings, bernd, anna):
    at_tables(archive, "2020-01-10", ROUND, **settings)
    set_rate(archive, 1, mode="minus", dues=200)
    assert (owed(archive).get("Bernd", 0), owed(archive).get("Anna", 0)) == (bernd, anna)


def test_a_game_that_is_new_costs_nothing_and_makes_no_members(archive):
    play(archive, {"Anna": 10, "Bernd": -10})
    set_rate(archive, 1, mode="minus", dues=200, absent_pay=True, games=DOKO)
    configure(archive, 1, membership=(dues("2020-01-01", 500, "year"), dues("2021-01-01", 0, "year")))
    domino = play(archive, {"Anna": 0, "Oma": -30}, "2020-01-12", game="domino")
    assert owed(archive) == {"Anna": 700, "Bernd": 750}
    assert kasse.night_account(archive, domino) == kasse.NightAccount()
    set_rate(archive, 1, DAY("2020-02-01"), mode="minus", dues=200, games=DOKO | {"domino": True})
    assert owed(archive) == {"Anna": 700, "Bernd": 750}
    play(archive, {"Anna": 0, "Oma": -30}, "2020-02-02", game="domino")
    assert owed(archive) == {"Anna": 900, "Bernd": 750, "Oma": 150 + 200 + 500}


def test_two_tables_are_missed_once_and_whoever_came_that_day_is_not_absent(archive):
    play(archive, dict.fromkeys(["Anna", "Bernd", "Clara", "Dora", "Emil"], 0), "2020-01-03")
    for totals in ({"Anna": 1, "Bernd": -1}, {"Clara": 1, "Dora": -1}, {"Anna": 3, "Clara": -3}):
        play(archive, totals)
    set_rate(archive, 1, mode="minus", absent_pay=True)
    # 10 / 4 and 15 / 2, with halves away from 0.
    assert owed(archive) == {"Bernd": 5, "Clara": 15, "Dora": 5, "Emil": 3 + 8}


def test_a_guest_who_joins_pays_dues_from_then_on(archive):
    for day in ("2020-01-10", "2020-02-10"):
        play(archive, {"Anna": 1, "Xaver": -1}, day)
    set_rate(archive, 1, dues=200, guests_free=True)
    archive.set_membership("Xaver", DAY("2020-02-01"), None)
    assert owed(archive) == {"Anna": 400, "Xaver": 200}
    archive.undo(ARCHIVE)
    assert owed(archive) == {"Anna": 400, "Xaver": 400}
    with pytest.raises(Refused, match="cannot end before"):
        archive.set_membership("Xaver", DAY("2020-02-01"), DAY("2020-01-31"))


def test_each_period_is_charged_once_in_the_season_of_its_day(archive):
    play(archive, {"Anna": 1, "Bernd": -1}, "2020-08-10")
    configure(archive, 1, membership=(dues("2020-07-01", 1200, "year"), dues("2022-07-01", 0, "year")))
    play(archive, {"Anna": 1, "Clara": -1}, "2021-01-15")
    archive.set_membership("Bernd", None, DAY("2021-06-30"))
    assert (owed(archive, 1), owed(archive, 2)) == ({"Anna": 1200, "Bernd": 1200}, {"Anna": 1200, "Clara": 2400})


def test_a_season_on_the_side_does_not_end_the_dues(archive):
    for day in ("2020-01-10", "2020-12-10"):
        play(archive, {"Anna": 1, "Bernd": -1}, day, "2020")
    play(archive, {"Anna": 1, "Bernd": -1}, "2020-07-20", "Holiday")
    configure(archive, 1, membership=(dues("2020-01-01", 100, "quarter"), dues("2021-01-01", 0, "quarter")))
    assert (owed(archive, 1), owed(archive, 2)) == ({"Anna": 400, "Bernd": 400}, {})


def test_whoever_no_longer_plays_owes_until_that_day(archive):
    today = datetime.date.today()
    play(archive, {"Anna": 1, "Bernd": -1}, f"{today.year - 2}-01-10")
    configure(archive, 1, membership=(dues(f"{today.year - 2}-01-01", 100, "year"),))
    archive.mark_player("Bernd", guest=False, retired=True)
    assert owed(archive) == {"Anna": 300, "Bernd": 300}
    assert kasse.load_members(archive, 1)["Bernd"][1] == today


def test_new_dues_follow_the_old_and_another_day_corrects_them():
    old = dues("2020-01-01", 500, "month")
    assert rescheduled((old,), new := dues("2020-06-01", 600, "month")) == (old, new)
    assert rescheduled((old,), new := dues("2020-06-01", 500, "month")) == (new,)
    assert rescheduled((old,), dues("2020-01-01", 0, "month")) == ()


def test_each_player_is_ticked_with_his_older_debts_beside_him(archive):
    _first, second, _third = three_evenings(archive)

    def emil():
        payer = next(one for one in kasse.night_account(archive, second).payers if one.name == "Emil")
        return [sum(one.cents for one in some) for some in (payer.owed, payer.paid, payer.older)]

    account = kasse.night_account(archive, second)
    assert "Emil pays €3.90 into the Kasse (points €0.90, dues €2.00, Startgeld €1.00)." in account.sentences
    assert "Hans" not in [one.name for one in account.payers]
    assert emil() == [390, 0, 200 + 1000]
    kasse.has_paid(archive, second, "Emil")
    assert (emil(), kasse.night_account(archive, second).remark) == ([0, 390, 1200], account.remark)
    kasse.has_paid(archive, second, "Emil", older=True)
    assert (emil(), owed(archive)["Emil"]) == ([0, 390, 0], 200 + 500)


def test_the_parts_add_up_to_what_is_asked_for(archive):
    night = play(archive, {"Anna": 0, "Hans": 0})
    set_rate(archive, 1, dues=200)
    note(archive, 1, "payment", 150, "Hans")
    assert kasse.night_account(archive, night).sentences == (
        "Anna pays €2.00 into the Kasse (dues).",
        "Hans pays €0.50 into the Kasse (dues €2.00, already paid −€1.50).",
    )


def test_a_database_of_format_6_keeps_its_balances(tmp_path):
    """It has two games, a changed rate, a tournament that is left out, and a bye where the lowest total wins."""
    with Archive(shutil.copyfile(ROOT / "tests/fixtures/databases/version-6-kasse.db", tmp_path / "old.db")) as old:
        before = {"Anna": 660, "Bernd": 300, "Clara": 670, "Dora": 790, "Oma": 500}
        assert owed(old) == before
        for day in ("2020-01-20", "2020-05-01"):
            play(old, {"Anna": 10, "Oma": -10}, day, game="bambuti")
        assert owed(old) == before


def test_a_new_season_keeps_the_games_and_the_dues(archive):
    three_evenings(archive)
    later = play(archive, date="2021-01-08")
    assert load_settings(archive, later.season_id) == load_settings(archive, 1)


@pytest.mark.parametrize("closed", ["2020-12-31", "2021-01-09"])
def test_a_closed_year_is_not_charged_the_next_ones_dues(archive, closed):
    play(archive)
    configure(archive, 1, membership=(dues("2020-01-01", 6000, "year"), dues("2022-01-01", 0, "year")))
    seasons.close_season(archive, 1, DAY(closed))
    assert owed(archive)["Anna"] == 6000
    later = play(archive, date="2021-02-05")
    assert (owed(archive)["Anna"], owed(archive, later.season_id)["Anna"]) == (6000, 12000)


@pytest.mark.parametrize(("fee", "emil", "bernd"), [(500, 500, 500), (0, 50, 100)])
def test_a_table_that_never_played_is_charged_as_the_last_release_did(archive, fee, emil, bernd):
    played, idle = paper(sheets(ROUND)[0]).night, scored({"type": "end"}, players=list(sheets(ROUND)[1])).night
    plan = decode_settings("doppelkopf", {"rounds": 1, "fee": fee}, played.rules)
    tournament = Tournament(game="doppelkopf", players=played.players + idle.players, rules=played.rules, settings=plan)
    with archive.changing() as store:
        store.tournaments.begin(standings(tournament.with_rounds(((played, idle),))), Register(), None, True)
    set_rate(archive, 1, mode="gap", dues=200)
    assert (owed(archive)["Emil"], owed(archive)["Bernd"]) == (emil, bernd)
    assert "Emil" not in [one.name for one in load_report(archive, 1).rankings[0].standings]


def test_saved_money_is_tied_to_the_games_played(archive):
    play(archive)
    configure(archive, 1, membership=(dues("2020-01-01", 500, "month"),))
    play(archive, {"Oma": 100, "Kind": 20}, "2020-02-01", game="domino")
    assert "Oma" not in owed(archive) and owed(archive)["Anna"]


def test_no_fine_is_offered_for_someone_who_has_left(archive):
    play(archive)
    play(archive, {"Anna": 1, "Bernd": -1}, "2020-03-01")
    archive.set_membership("Dora", None, DAY("2020-01-31"))
    assert kasse.absentees(archive, 1, DAY("2020-03-01")) == ["Clara"]


@pytest.mark.parametrize("day", ["2018-12-05", "2019-02-05"])
@pytest.mark.parametrize("way", ["paper", "refiled"])
@pytest.mark.parametrize(("name", "begun"), [("Club 20", True), ("Club 20", False), ("2020", False)])
def test_an_old_night_in_a_later_season_keeps_the_carry_over(archive, name, begun, way, day):
    old = play(archive, {"Anna": 0, "Bernd": 0}, day, "Club 19") if way == "refiled" else None
    first = play(archive, date="2019-01-10", season="Club 19").season_id
    play(archive, date="2019-11-10", season="Club 19")
    set_rate(archive, first, mode="minus")
    configure(archive, first, membership=(dues("2019-01-01", 100, "quarter"), dues("2020-01-01", 0, "quarter")))
    note(archive, first, "payment", 200, "Dora")
    seasons.close_season(archive, first, DAY("2019-12-31"))
    if begun:
        seasons.begin_season(archive, name, DAY("2020-01-01"))
    later = play(archive, date="2020-01-10", season=name).season_id
    before = owed(archive, first), owed(archive, later)
    if old:
        archive.move_nights([old.id], name)
    else:
        archive.add_paper_night(paper({"Anna": 0, "Bernd": 0}, date=day), name)
    ledger = load_ledger(archive, later)
    assert (ledger.carried_from, ledger.cash, ledger.carried_to) == ("Club 19", 200, "")
    assert (owed(archive, first), owed(archive, later)) == before


def test_a_closed_season_on_the_side_stays_behind_the_one_around_it(archive):
    for day, season in (("01-10", "Club"), ("02-10", "Club"), ("07-20", "Holiday"), ("09-10", "Club")):
        play(archive, date=f"2020-{day}", season=season)
    seasons.close_season(archive, 2, DAY("2020-08-01"))
    assert [book.name for book in archive.store.kasse.books()] == ["Club", "Holiday"]


def test_old_seasons_typed_in_later_take_their_place_by_their_nights(archive):
    play(archive, date="2020-01-10", season="Club 20")
    old = seasons.begin_season(archive, "Club 19", datetime.date.today())
    for day, season in (("2019-11-10", "Club 19"), ("2019-01-10", "Club 19"), ("2018-06-01", "Club 18")):
        play(archive, date=day, season=season)
    seasons.close_season(archive, old, datetime.date.today())
    books = [(book.name, str(book.start)) for book in archive.store.kasse.books()]
    assert books == [("Club 18", "2018-06-01"), ("Club 19", "2019-01-10"), ("Club 20", "2020-01-10")]


def test_a_tournament_that_was_over_keeps_its_prizes_in_the_kasse(tmp_path):
    """One has a table that never played, one a bye where the lowest total wins, and one is still running."""
    with Archive(shutil.copyfile(ROOT / "tests/fixtures/databases/version-6-prizes.db", tmp_path / "old.db")) as old:
        before = {
            "Anna": -500,
            "Bernd": -200,
            "Clara": 300,
            "Dora": 800,
            "Emil": 1000,
            "Frieda": 800,
            "Gabi": 1000,
            "Hans": 800,
        }
        assert owed(old) == before
        running, *over = old.latest_nights(3)
        assert [one.register.old_prizes for one in (running, *over)] == [False, True, True]
        desk = Desk(old, running.id)
        desk.results.enter(1, 1, [9, 1, -4, -6])
        winner = desk.standings.best_first[0]
        assert owed(old)[winner] == before[winner] - 4 * 500


def test_the_closing_page_names_the_absent_and_a_newcomers_membership(archive):
    first, second, _third = three_evenings(archive)
    account = kasse.night_account(archive, second)
    assert account.remark == account.sentences[-1] == "Hans and Ida were absent and are charged €0.57 each."
    assert [(one.name, one.older[0].cents) for one in account.payers if one.only_membership] == [("Jörg", 500)]
    kasse.has_paid(archive, first, "Emil")
    assert [one.name for one in kasse.night_account(archive, second).payers if one.only_membership] == ["Emil", "Jörg"]


def test_a_tournaments_field_that_has_paid_leaves_the_statement_to_the_members(archive):
    play(archive, {"Zora": 1, "Yvonne": -1})
    set_rate(archive, 1, dues=200)
    at_tables(archive, "2020-02-01", ROUND, evening=False, fee=500)
    kasse.everyone_has_paid(archive, 1)
    assert [row[0] for row in balances(load_ledger(archive, 1), 5).rows] == ["Yvonne", "Zora", "8 others"]
