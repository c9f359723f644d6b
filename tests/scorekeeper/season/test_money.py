import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.games import GAMES
from scorekeeper.season.money import describe
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.payments import payments
from scorekeeper.season.settings import Settings
from tests.scorekeeper.season.helpers import LOWEST, money_of, paper, report_of

NIGHT = paper({"Anna": 30, "Bernd": 10, "Clara": -10, "Dora": -30})


def money(score, mode, **settings):
    return money_of(score, MoneySettings(mode=mode, **settings))


def test_money_is_off_by_default_and_for_free_games():
    assert report_of(NIGHT).money is None
    assert money(NIGHT, "settle", free_games=("doppelkopf",)) is None


@pytest.mark.parametrize(
    ("mode", "cap", "cents"),
    [
        ("settle", None, [150, 50, -50, -150]),
        ("settle", 100, [113, 37, -50, -100]),
        ("minus", None, [0, 0, -50, -150]),
        ("minus", 100, [0, 0, -50, -100]),
        ("gap", None, [0, -100, -200, -300]),
        ("gap", 250, [0, -100, -200, -250]),
    ],
)
def test_what_each_gets_or_pays(mode, cap, cents):
    assert list(money(NIGHT, mode, cap=cap).balances.values()) == cents


@pytest.mark.parametrize(("mode", "cents"), [("settle", [-15, 15]), ("minus", [-40, -10]), ("gap", [-30, 0])])
def test_where_the_lowest_wins_points_cost(mode, cents):
    assert list(money(paper({"Anna": 40, "Bernd": 10}, **LOWEST), mode, cents=1).balances.values()) == cents


def test_a_game_with_its_own_rate_leaves_the_others_alone():
    rate = MoneySettings(mode="minus", game_cents={"domino": 1})
    domino = money_of(paper({"Anna": 352, "Bernd": 10}, **LOWEST), rate)
    assert domino.balances == {"Anna": -352, "Bernd": -10}
    assert money_of(NIGHT, rate).balances == money(NIGHT, "minus").balances
    assert describe(rate) == "€0.05 for each minus point goes into the Kasse. In Domino it is €0.01."
    assert describe(domino.settings) == "€0.01 for each minus point goes into the Kasse."


def test_a_games_rate_holds_from_its_day_and_is_stored():
    old = MoneySettings(mode="minus")
    rate = old.changed(old.with_games({"doppelkopf": 5, "domino": 1}), datetime.date(2026, 2, 1))
    rate = Settings.read(Settings(money=rate).as_data()).money
    nights = [paper({"Anna": 100, "Bernd": 0}, date=day, **LOWEST) for day in ("2026-01-31", "2026-02-01")]
    assert [money_of(night, rate).kasse for night in nights] == [500, 100]


def test_the_first_game_played_for_money_gives_the_common_rate():
    rate = MoneySettings(mode="gap").with_games({"doppelkopf": 0, "bambuti": 2, "domino": 2})
    assert rate == MoneySettings(mode="gap", cents=2, free_games=("doppelkopf",), games=dict.fromkeys(GAMES, True))


@pytest.mark.parametrize(
    ("settings", "played", "games"),
    [
        ({}, [], ["doppelkopf", "bambuti", "domino"]),
        ({}, ["domino"], []),
        ({}, ["domino", "doppelkopf"], ["doppelkopf", "domino"]),
        ({"games": {"bambuti": True}}, ["doppelkopf"], ["doppelkopf", "bambuti"]),
        ({"games": {"domino": True}, "free_games": ("domino",)}, ["domino"], ["domino"]),
    ],
)
def test_games_are_set_apart_only_where_there_are_several(settings, played, games):
    assert MoneySettings(**settings).games_to_set(played) == games


@given(st.lists(st.integers(-500, 500), min_size=1, max_size=8), st.integers(1, 50), st.none() | st.integers(1, 900))
def test_whole_cents_add_up_and_the_payments_clear_them(points, cents, cap):
    found = money(paper({f"P{at}": one for at, one in enumerate(points)}), "settle", cents=cents, cap=cap)
    left = dict(found.balances)
    assert sum(left.values()) == 0
    assert cap is None or min(left.values()) >= -cap
    for payment in payments(found.balances):
        assert isinstance(payment.cents, int)
        assert payment.cents > 0
        left[payment.payer] += payment.cents
        left[payment.receiver] -= payment.cents
    assert not any(left.values())
    assert len(payments(found.balances)) < len(points)


def test_groups_that_can_settle_alone_save_a_payment():
    assert len(payments({"A": 5, "B": 4, "C": -4, "D": -3, "E": -2})) == 3
    assert len(payments({str(at): at for at in range(-20, 21)})) == 20


def test_a_night_left_out_and_a_guest_still_pay():
    report = report_of(NIGHT, NIGHT, left_out=[0], guests=["Dora"], money=MoneySettings(mode="minus"))
    assert [row[2:] for row in report.money.nights_table.rows] == [(0, 0, -0.5, -1.5, 2)] * 2


def test_all_time_pays_each_night_as_its_own_season_says(archive, store):
    for season, mode in (("A", "settle"), ("B", "gap"), ("C", "off")):
        save_settings(archive, store.nights.begin(NIGHT, season).season_id, Settings(money=MoneySettings(mode=mode)))
    report = load_report(archive, None)
    assert len(report.money.nights) == 2
    assert report.ledger.open.among == {"Anna": 150, "Bernd": 50, "Clara": -50, "Dora": -150}
    assert report.ledger.open.kasse == {"Bernd": -100, "Clara": -200, "Dora": -300}
