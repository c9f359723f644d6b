import datetime

import pytest

from scorekeeper.app import kasse
from scorekeeper.app.rate_trial import Trial
from scorekeeper.app.reports import load_ledger, load_report, load_settings, save_settings
from scorekeeper.app.seasons import begin_season, close_season, reopen_season
from scorekeeper.errors import Refused
from scorekeeper.i18n import set_language
from scorekeeper.records import ARCHIVE
from scorekeeper.report.kasse import debts_message
from scorekeeper.report.text import chat_text
from scorekeeper.season import statement
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.statement import carrying, paid_elsewhere
from tests.scorekeeper.app.treasurer import DAY, TOTALS, correct, note, play, set_rate
from tests.scorekeeper.season.helpers import LOWEST
from tests.tournaments import desk_of, enter_sheets, names


@pytest.fixture
def night(archive):
    stored = play(archive)
    set_rate(archive, stored.season_id, mode="minus")
    return stored


def state(archive, season_id=1):
    ledger = load_ledger(archive, season_id)
    return ledger.cash, ledger.open.kasse, ledger.open.among


def said(archive, night):
    return " ".join(kasse.night_account(archive, archive.night(night.id)).sentences)


def test_a_group_without_money_has_no_ledger(archive):
    assert kasse.night_account(archive, play(archive)) == kasse.NightAccount()
    assert load_report(archive, 1).ledger is None


def test_everyone_has_paid_is_one_step_and_books_once(archive, night):
    for _click in range(2):
        kasse.everyone_has_paid(archive, 1)
    assert state(archive) == (200, {}, {})
    archive.undo(ARCHIVE)
    assert state(archive) == (0, {"Clara": -50, "Dora": -150}, {})


@pytest.mark.parametrize("on_the_night", [True, False])
def test_a_correction_leaves_its_difference_open(archive, store, night, on_the_night):
    kasse.everyone_has_paid(archive, 1, night.id if on_the_night else None)
    assert said(archive, night) == "This night is paid."
    before = store.kasse.filed()
    correct(archive, night.id, TOTALS | {"Clara": -20, "Dora": -20})
    assert state(archive) == (200, {"Clara": -50, "Dora": 50}, {})
    assert "Clara pays €0.50 into the Kasse." in said(archive, night)
    assert ("Dora gets €0.50 from the Kasse." in said(archive, night)) == on_the_night
    archive.delete_nights([night.id])
    assert state(archive) == (200, {"Clara": 50, "Dora": 150}, {})
    assert store.kasse.filed() == before
    assert [season.name for season in archive.seasons()] == ["2020"]


@pytest.mark.parametrize("mode", ["minus", "settle"])
def test_a_night_paid_with_the_season_is_not_asked_for_again(archive, night, mode):
    set_rate(archive, 1, mode=mode)
    play(archive, {"Anna": -6, "Dora": 6}, "2020-01-17")
    kasse.everyone_has_paid(archive, 1)
    later = play(archive, date=str(datetime.date.today()), season="2020")
    assert said(archive, night) == "This night is paid."
    assert said(archive, later).startswith("Dora pays")
    kasse.everyone_has_paid(archive, 1, later.id)
    assert said(archive, night) == said(archive, later) == "This night is paid."
    assert not load_ledger(archive, 1).open


def test_paying_one_night_leaves_the_others_open(archive, night):
    set_rate(archive, 1, mode="settle")
    second = play(archive, {"Anna": -30, "Dora": 30}, "2020-01-17")
    assert said(archive, second) == "Anna pays Dora €1.50."
    kasse.everyone_has_paid(archive, 1, second.id)
    assert state(archive) == (0, {}, {"Anna": 150, "Bernd": 50, "Clara": -50, "Dora": -150})
    assert not load_ledger(archive, 1).has_box


def test_a_payment_moves_with_its_night(archive, night):
    kasse.everyone_has_paid(archive, 1, night.id)
    archive.move_nights([night.id], "Winter")
    assert state(archive, archive.night(night.id).season_id) == (200, {}, {})


def test_an_emptied_season_gives_up_its_name(archive, night):
    kasse.everyone_has_paid(archive, 1, night.id)
    archive.move_nights([night.id], "Winter")
    save_settings(archive, 2, load_settings(archive, 2), "2020")
    assert state(archive, 2) == (200, {}, {})


def test_what_was_paid_in_advance_is_not_asked_for(archive, night):
    note(archive, 1, "payment", 200, "Dora")
    assert (
        said(archive, play(archive, date="2020-04-03"))
        == "Dora pays €1.00 into the Kasse. Clara pays €0.50 into the Kasse."
    )
    assert said(archive, night) == "Clara pays €0.50 into the Kasse."


def test_dues_are_owed_once_an_evening(archive, night):
    set_rate(archive, 1, dues=200)
    rematch = play(archive, {"Anna": 1, "Emil": -1})
    assert state(archive)[1] == dict.fromkeys([*TOTALS, "Emil"], -200)
    assert said(archive, rematch) == "Emil pays €2.00 into the Kasse (dues)."
    assert kasse.night_account(archive, night).sentences[-1] == "Dora pays €2.00 into the Kasse (dues)."


def test_a_rate_holds_from_its_day(archive, night):
    play(archive, {"Anna": 1, "Emil": -1}, "2020-02-01")
    play(archive, {"Anna": 1, "Fritz": -1}, "2020-03-01")
    set_rate(archive, 1, DAY, mode="minus", cents=20)
    assert state(archive)[1] == {"Clara": -50, "Dora": -150, "Emil": -5, "Fritz": -20}
    set_rate(archive, 1, datetime.date(2020, 2, 1), mode="minus", cents=10)
    assert state(archive)[1] == {"Clara": -50, "Dora": -150, "Emil": -10, "Fritz": -10}
    set_rate(archive, 1, DAY)
    assert state(archive)[1] == {"Clara": -50, "Dora": -150, "Emil": -10}
    assert load_report(archive, None).ledger.open.kasse == state(archive)[1]


def test_the_statement_adds_up(archive, night):
    note(archive, 1, "opening", 9999)
    note(archive, 1, "opening", 5000)
    note(archive, 1, "fine", 100, "Anna", note="Late")
    note(archive, 1, "debt", 300, "Bernd")
    note(archive, 1, "waived", 50, "Clara")
    note(archive, 1, "payment", 200, "Dora")
    note(archive, 1, "income", 1000, note="Gift")
    note(archive, 1, "spending", 1250, note="Kegelfahrt")
    note(archive, 1, "spending", 250, note=" Kegelfahrt\n")
    ledger = load_ledger(archive, 1)
    assert statement.cash_account(ledger).rows == (
        ("In the box at the start", 50.0),
        ("Paid in", 2.0),
        ("Income · Gift", 10.0),
        ("Spending · Kegelfahrt", -15.0),
        ("In the box at the end", 47.0),
        ("Still owed to the Kasse", 4.0),
        ("Still owed by the Kasse", -0.5),
        ("Once everyone has paid", 50.5),
    )
    assert statement.journal(ledger).rows[-1][-2:] == (-2.5, 47.0)
    table = statement.balances(ledger, most=3)
    assert table.header == ("Player", "Carried over", "Nights", "Fines", "Waived", "Paid", "Balance")
    assert table.rows[1:] == (
        ("Bernd", -3.0, None, None, None, None, -3.0),
        ("2 others", None, -2.0, None, 0.5, 2.0, 0.5),
    )
    set_language("de")
    assert chat_text(debts_message(load_report(archive, 1), DAY), money=True).replace("\xa0", " ").splitlines() == [
        "Offene Beträge · 2020 · 01.03.2020",
        "",
        "Bernd zahlt 3,00 € in die Kasse.",
        "Anna zahlt 1,00 € in die Kasse.",
        "Dora bekommt 0,50 € aus der Kasse.",
        "",
        "In der Kasse sind 47,00 €; wenn alle bezahlt haben, 50,50 €.",
    ]


@pytest.mark.parametrize(
    ("kind", "cents", "fields", "cause"),
    [
        ("payment", 0, {"name": "Anna"}, "Type an amount"),
        ("spending", 10**9, {}, "Type an amount"),
        ("fine", 100, {}, "Choose whom"),
        ("fine", 100, {"name": "Nobody"}, "no longer there"),
        ("transfer", 100, {"name": "Anna", "other": "Anna"}, "both payer and receiver"),
        ("income", 100, {"note": "x" * 201}, "at most 200"),
    ],
)
def test_a_senseless_booking_is_refused(archive, store, night, kind, cents, fields, cause):
    with pytest.raises(Refused, match=cause):
        note(archive, 1, kind, cents, **fields)
    assert store.kasse.filed() == []


def test_fines_remember_their_amount_and_absentees_are_regulars(archive, night):
    note(archive, 1, "fine", 50, "Anna", note="Misdeal")
    note(archive, 1, "fine", 150, "Anna", note="Late")
    assert kasse.usual_amounts(archive, "fine") == {"Late": 150, "Absent": 200, "Misdeal": 50}
    play(archive, {"Anna": 1, "Bernd": -1}, str(DAY))
    archive.mark_player("Clara", guest=True, retired=False)
    assert kasse.absentees(archive, 1, DAY) == ["Dora"]
    assert kasse.absentees(archive, 1, datetime.date(2020, 3, 2)) == []


def test_closing_carries_over_and_reopening_takes_it_back(archive, night):
    note(archive, 1, "payment", 100, "Dora")
    after = play(archive, {"Anna": -2, "Dora": 2}, "2021-01-08").season_id
    assert state(archive, after) == (0, {"Anna": -10}, {})
    assert "once that season is closed" in statement.carrying(load_ledger(archive, after))
    close_season(archive, 1, DAY)
    archive.store.database.conn.execute("DELETE FROM summaries")
    report = load_report(archive, after)
    assert (len(report.nights), report.ledger.cash) == (1, 100)
    assert state(archive, after) == (100, {"Anna": -10, "Clara": -50, "Dora": -50}, {})
    assert not kasse.night_account(archive, night).is_open
    with pytest.raises(Refused, match="carried over to 2021"):
        kasse.everyone_has_paid(archive, 1)
    note(archive, after, "opening", 90)
    assert state(archive, after)[0] == load_report(archive, None).ledger.cash == 90
    reopen_season(archive, 1)
    assert state(archive, after) == (90, {"Anna": -10}, {})


def test_a_tournament_leaves_what_its_prizes_do_not_take(archive):
    desk = desk_of(archive, names(8), rounds=1, fee=500, prizes=(50, 30))
    desk.people.set_paid(names(8)[1:])
    assert state(archive) == (3500, {}, {})
    desk.rounds.draw()
    desk.rounds.begin()
    assert state(archive) == (3500, {names(8)[0]: -500}, {})
    enter_sheets(desk)
    assert load_ledger(archive, 1).worth == 800
    kasse.everyone_has_paid(archive, 1)
    assert state(archive) == (800, {}, {})


def test_a_rate_is_tried_on_the_last_night(archive):
    play(archive, {"Anna": 1, "Bernd": 2}, **LOWEST)
    play(archive, {"Anna": 412, "Bernd": 180}, "2020-01-17", **LOWEST)
    amounts, warning = Trial(archive, 1).lines(MoneySettings(mode="minus"))
    assert amounts == "2020-01-17, Domino (lowest wins): Anna\xa0−€20.60 · Bernd\xa0−€9.00"
    assert "the winner pays too" in warning


@pytest.mark.parametrize("fee", [0, 500])
def test_a_tournament_costs_its_startgeld_or_else_its_points(archive, fee):
    desk = desk_of(archive, names(8), rounds=1, fee=fee)
    desk.rounds.draw()
    desk.rounds.begin()
    enter_sheets(desk)
    set_rate(archive, 1, mode="minus")
    assert [line.kind for line in load_ledger(archive, 1).lines] == ["fee" if fee else "night"]


def test_a_closed_season_says_where_its_balances_go(archive):
    play(archive)
    set_rate(archive, 1, mode="minus")
    close_season(archive, 1, datetime.date(2020, 12, 1))
    assert "as soon as the next one begins" in carrying(load_ledger(archive, 1))
    after = begin_season(archive, "Next", datetime.date(2021, 1, 1))
    assert "carried over to Next" in carrying(load_ledger(archive, 1))
    kasse.everyone_has_paid(archive, after)
    assert not paid_elsewhere(load_ledger(archive, 1))
    reopen_season(archive, 1)
    assert paid_elsewhere(load_ledger(archive, 1)).startswith("What was paid in Next is not counted here.")
    assert paid_elsewhere(load_ledger(archive, after)).startswith("What is open in")


def test_only_a_standing_booking_of_the_kind_with_a_purpose_is_remembered(archive, store, night):
    note(archive, 1, "fine", 70, "Anna", note="Misdeal")
    kasse.cancel(archive, 1, [filed.booking for filed in store.kasse.filed()])
    note(archive, 1, "fine", 30, "Anna")
    note(archive, 1, "spending", 900, note="Cards")
    assert kasse.usual_amounts(archive, "fine") == {"Late": 100, "Absent": 200}
