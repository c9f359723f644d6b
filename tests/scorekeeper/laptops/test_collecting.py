"""The scorer and the treasurer both collect money while their laptops are apart."""

import datetime
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from scorekeeper.app import kasse, seasons
from scorekeeper.app.desk import Desk
from scorekeeper.app.reports import load_ledger, load_settings, save_settings
from scorekeeper.season.membership import MembershipDues
from tests.scorekeeper.app.desk.hall import begun
from tests.scorekeeper.app.treasurer import TOTALS, note, play, set_rate
from tests.scorekeeper.laptops.club import asked, cash, choose, level, nights, notices, season, shown
from tests.scorekeeper.season.helpers import paper

FOR_2020 = MembershipDues(datetime.date(2020, 1, 1), 2400, "year"), MembershipDues(datetime.date(2021, 1, 1), 0, "year")


def owed(archive):
    left = load_ledger(archive, 1).open
    return left.kasse or left.among


def collect(archive, dice):
    night, name = dice.choice(nights(archive)), dice.choice(list(TOTALS))
    payments = load_ledger(archive, 1).open.settling(datetime.date.today())
    match dice.choice(["tick", "tick", "older", "older", "paid", "night", "all"]):
        case "tick" | "older" as which:
            kasse.has_paid(archive, night, name, older=which == "older")
        case "paid" if payments:
            kasse.pay_open(archive, 1, dice.choice(payments))
        case "night" | "all" as which:
            kasse.everyone_has_paid(archive, 1, night.id if which == "night" else None)


@pytest.mark.parametrize("seed", range(12))
def test_no_debt_is_paid_twice_and_none_is_owed_again(a, b, folder, seed):
    dice = Random(seed)
    for day in range(3):
        play(a, dict(zip(TOTALS, dice.sample([37 + day, 11, -13 - day, -35], 4), strict=True)), f"2020-01-1{day}")
    set_rate(a, 1, mode="minus", dues=dice.choice([0, 200]))
    save_settings(a, 1, replace(load_settings(a, 1), membership=dice.choice([(), FOR_2020])))
    note(a, 1, "fine", 107, "Dora")
    for _time in range(2):
        level(folder, a, b)
        for _step in range(5):
            collect(dice.choice([a, b]), dice)
        before = [owed(a), owed(b)]
        level(folder, a, b)
        assert shown(a) == shown(b)
        for name in TOTALS:
            assert max(one.get(name, 0) for one in before) <= owed(a).get(name, 0) <= 0


def test_each_ones_own_debts_stay_paid_beside_the_one_that_both_collected(a, b, folder):
    play(a)
    set_rate(a, 1, mode="minus")
    level(folder, a, b)
    note(a, 1, "fine", 500, "Dora"), note(b, 1, "debt", 2000, "Dora")
    for one in (a, b):
        kasse.everyone_has_paid(one, 1)
    level(folder, a, b)
    assert (cash(a), owed(a)) == (2700, {})
    [told] = [one for one in notices(a) if "Dora" in one.about]
    assert told.text == "Of this, €1.50 was also collected on another laptop."
    choose(a, told, "These are two")
    assert (cash(a), owed(a)) == (2850, {"Dora": 150})


def test_payments_for_different_nights_or_typed_by_hand_all_count(a, b, folder):
    first, second = play(a), play(a, TOTALS | {"Anna": 40, "Dora": -40}, "2020-02-02")
    set_rate(a, 1, mode="minus")
    level(folder, a, b)
    kasse.has_paid(a, first, "Dora"), kasse.has_paid(b, b.same_night(second), "Dora")
    note(a, 1, "payment", 30, "Clara"), note(b, 1, "payment", 70, "Clara")
    level(folder, a, b)
    assert (cash(a), owed(a), notices(a)) == (450, {}, [])


def test_a_startgeld_ticked_at_the_desk_and_collected_by_the_treasurer_is_paid_once(a, b, folder):
    desk = begun(a, 8, fee=500)
    level(folder, a, b)
    kasse.everyone_has_paid(b, 1)
    desk.people.set_paid(desk.tournament.players[:5])
    level(folder, a, b)
    assert [(cash(one), owed(one)) for one in (a, b)] == [(4000, {})] * 2
    Desk(b, b.same_night(desk.stored).id).people.set_paid(desk.tournament.players[:1], False)
    assert (cash(b), owed(b)) == (4000, {})


def test_the_payments_of_a_night_that_was_typed_twice_go_with_the_one_that_is_kept(a, b, folder):
    play(a)
    set_rate(a, 1, mode="minus")
    level(folder, a, b)
    for one, totals in ((a, TOTALS), (b, TOTALS | {"Anna": 28, "Dora": -28})):
        kasse.everyone_has_paid(one, 1, one.add_paper_night(paper(totals, date="2020-03-03"), None).id)
    level(folder, a, b)
    choose(a, asked(a)[0], "Only the one from here")
    assert (cash(a), owed(a)) == (200, {"Clara": -50, "Dora": -150})


@pytest.mark.parametrize("way", ["each night", "all", "paid"])
def test_players_who_settle_with_each_other_do_so_once(a, b, folder, way):
    night = play(a)
    set_rate(a, 1, mode="settle")
    level(folder, a, b)
    if way == "paid":
        kasse.everyone_has_paid(b, 1, b.same_night(night).id)
        kasse.pay_open(a, 1, load_ledger(a, 1).open.settling(datetime.date.today())[0])
    else:
        kasse.everyone_has_paid(b, 1, b.same_night(night).id if way == "each night" else None)
        play(a, {"Anna": -7, "Bernd": 21, "Clara": -3, "Dora": -11}, "2020-02-02")
        kasse.everyone_has_paid(a, 1)
    level(folder, a, b)
    assert owed(a) == owed(b) == {}


SECOND, THIRD = (dict(zip(TOTALS, own, strict=True)) for own in ((-7, 21, -3, -11), (-17, 2, 20, -5)))


def settle_up(archive, way):
    if way == "each night":
        for night in nights(archive):
            kasse.everyone_has_paid(archive, 1, night.id)
    elif way == "from before":
        for name in TOTALS:
            kasse.has_paid(archive, nights(archive)[-1], name, older=True)
        kasse.everyone_has_paid(archive, 1, nights(archive)[-1].id)
    elif way == "all":
        kasse.everyone_has_paid(archive, 1)
    while left := load_ledger(archive, 1).open.settling(kasse.datetime.date.today()):
        kasse.pay_open(archive, 1, left[0])


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("there", ["all", "paid"])
@pytest.mark.parametrize("here", ["all", "paid", "each night", "from before"])
def test_two_nights_are_settled_once_on_different_days(a, b, folder, monkeypatch, here, there, plays_on):
    play(a), play(a, SECOND, "2020-02-02")
    set_rate(a, 1, mode="settle")
    level(folder, a, b)
    if plays_on:
        play(a, THIRD, "2020-03-03")
    settle_up(a, here)
    another_day = SimpleNamespace(today=lambda: datetime.date(2020, 6, 1))
    monkeypatch.setattr(kasse, "datetime", SimpleNamespace(date=another_day))
    settle_up(b, there)
    level(folder, a, b)
    assert owed(a) == owed(b) == {}


def test_one_player_paying_up_leaves_what_the_others_paid_for_a_night(a, b, folder):
    first, _second = play(a), play(a, SECOND, "2020-02-02")
    set_rate(a, 1, mode="settle")
    level(folder, a, b)
    kasse.has_paid(a, first, "Clara")
    kasse.pay_open(b, 1, load_ledger(b, 1).open.settling(datetime.date.today())[0])
    level(folder, a, b)
    assert (len(a.store.kasse.filed()), notices(a)) == (2, [])


def test_paying_older_debts_to_a_player_leaves_the_nights_payments_as_they_are(a):
    play(a)
    night = play(a, THIRD, "2020-03-03")
    set_rate(a, 1, mode="settle")
    paid = [kasse.has_paid(a, night, name, older=True) for name in ("Clara", "Dora")]
    assert [(one.other, one.cents) for [one] in paid] == [("Bernd", 50), ("Anna", 150)]
    assert load_ledger(a, 1).open_for(night.id).among == owed(a) == {name: 5 * own for name, own in THIRD.items()}


def test_a_debt_that_was_carried_over_and_also_paid_in_its_own_season_is_paid_once(a, b, folder):
    night = play(a)
    set_rate(a, 1, mode="minus")
    level(folder, a, b)
    seasons.close_season(b, 1, datetime.date(2020, 12, 30))
    kasse.everyone_has_paid(b, seasons.begin_season(b, "2021", datetime.date(2021, 1, 1)))
    kasse.has_paid(a, night, "Dora")
    level(folder, a, b)
    for question in asked(a):
        choose(a, question, "It stays closed")
    ledger = load_ledger(a, season(a, "2021"))
    assert (ledger.cash, ledger.open.kasse) == (200, {})
