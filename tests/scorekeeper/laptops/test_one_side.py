"""What was changed on one laptop, or on two in different places, arrives without a question."""

import datetime

import pytest
from msgspec.structs import replace

from scorekeeper.app import kasse, seasons
from scorekeeper.app.desk import Desk
from scorekeeper.app.reports import load_ledger, load_named_report, load_settings, save_settings
from scorekeeper.errors import Refused
from scorekeeper.files.night_file import write_night
from scorekeeper.games.correction import change_rules, delete_entry, insert_entry, replace_entry
from scorekeeper.games.entries import Manual
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.desk.hall import begun
from tests.scorekeeper.app.treasurer import correct, note, play, set_rate
from tests.scorekeeper.laptops.club import (
    DAY,
    asked,
    cash,
    choose,
    import_both_ways,
    level,
    line,
    nights,
    notices,
    points_of,
    season,
    shown,
    take,
)
from tests.scorekeeper.season.helpers import paper
from tests.support import hand, sample, scored

SHEET = "Datum;Anna;Bernd;Clara;Dora\n7.3.2025;5;-5;1;-1\n14.3.2025;2;-2;3;-3\n21.3.2025;-4;4;6;-6\n"


def totals(archive):
    return load_named_report(archive, None).ranking().totals


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "club.csv").write_text(SHEET)
    return tmp_path / "club.csv"


@pytest.mark.parametrize("met_before", [True, False])
def test_a_sheet_imported_on_both_is_one_also_after_a_rename_and_a_correction(a, b, sheet, met_before):
    take(a, sheet), take(b, sheet)
    if met_before:
        import_both_ways(a, b)
    a.rename_player("Bernd", "Bernhard")
    correct(a, nights(a)[0].id, {"Anna": 50, "Bernhard": -50})
    import_both_ways(a, b)
    assert (len(nights(b)), totals(b)["Bernhard"], shown(a)) == (3, -50 - 2 + 4, shown(b))
    assert len(notices(b)) == (not met_before)


def test_a_paper_night_typed_on_both_is_one_until_someone_says_that_they_are_two(a, b):
    for one in (a, b):
        stored = one.add_paper_night(paper({"Anna": 5, "Bernd": -5}, date="2025-03-07"), None)
    correct(b, stored.id, {"Anna": 6, "Bernd": -6})
    [notice] = take(a, b.path).notices
    assert totals(a) == {"Anna": 6, "Bernd": -6}
    choose(a, notice, "These are two")
    import_both_ways(b, a)
    assert (totals(b), notices(b)) == ({"Anna": 11, "Bernd": -11}, [])


def test_two_that_were_made_one_after_the_other_are_two(a, b):
    for one in (a, a, b):
        one.add_paper_night(paper({"Anna": 5, "Bernd": -5}, date="2025-03-07"), None)
    import_both_ways(a, b)
    assert (len(nights(b)), asked(b)) == (2, [])


def test_nights_that_have_come_to_be_equal_count_once_and_stay_one(a, b):
    for one in (a, b):
        one.begin_night(sample("topf-four"))
    set_rate(b, 1, mode="minus")
    kasse.everyone_has_paid(b, 1, 1)
    import_both_ways(a, b)
    [night] = nights(a)
    assert (len(notices(a)), bool(load_ledger(a, season(a)).open_for(night.id))) == (1, False)
    line(a, night, 3)
    import_both_ways(a, b)
    assert (len(nights(b)), asked(b), shown(a)) == (1, [], shown(b))


def test_a_deleted_last_hand_and_an_undone_booking_stay_away(a, b):
    night = line(a, line(a, a.begin_night(scored()), 1), 2)
    note(a, 1, "income", 500)
    import_both_ways(a, b)
    a.apply(night, delete_entry(night.counted(), 1).recomputed, lambda: "Delete")
    a.undo(ARCHIVE)
    import_both_ways(a, b)
    assert [(points_of(one, night), cash(one)) for one in (a, b)] == [([1], 0)] * 2


def test_the_desk_changes_while_the_other_laptop_types_a_table(a, b):
    desk = begun(a, 8, fee=500)
    desk.people.set_paid(desk.tournament.players)
    import_both_ways(a, b)
    desk.configure(fee=1000, prizes=[50, 30])
    desk.people.withdraw(["Player 01"])
    desk.people.sign_up(["Anna"])
    there = Desk(b, nights(b)[0].id)
    there.results.enter(1, 2, [1, 2, 3, -6])
    there.people.sign_up(["Bernd"])
    import_both_ways(a, b)
    settings = there.settings
    assert (settings.fee, settings.prizes, settings.away) == (1000, (50, 30), ("Player 01",))
    assert (desk.results.card(1, 2).sheet, {"Anna", "Bernd"} < set(desk.tournament.players)) == ((1, 2, 3, -6), True)
    assert shown(a) == shown(b)


def test_a_payment_that_both_noted_counts_once_and_is_cancelled_once(a, b):
    play(a)
    import_both_ways(a, b)
    for one in (a, b):
        note(one, 1, "payment", 1500, "Anna")
    assert len(import_both_ways(a, b)[0].notices) == 1
    assert cash(a) == cash(b) == 1500
    kasse.cancel(a, 1, a.store.kasse.books()[0].bookings)
    note(a, 1, "payment", 150, "Anna")
    import_both_ways(a, b)
    assert cash(a) == cash(b) == 150


def test_two_equal_payments_can_be_two(a, b):
    play(a)
    import_both_ways(a, b)
    for one in (a, b):
        note(one, 1, "payment", 1500, "Anna")
    import_both_ways(a, b)
    choose(b, notices(b)[0], "These are two")
    import_both_ways(a, b)
    assert (cash(a), notices(a)) == (3000, [])


@pytest.mark.parametrize("nights_played", [1, 2])
def test_everyone_has_paid_on_the_closing_page_and_in_the_money_tab_counts_once(a, b, nights_played):
    played = [play(a, date=f"2020-01-1{at}") for at in range(nights_played)]
    set_rate(a, 1, mode="minus")
    import_both_ways(a, b)
    for night in played:
        kasse.everyone_has_paid(a, 1, night.id)
    kasse.everyone_has_paid(b, 1)
    import_both_ways(a, b)
    assert [(cash(one), bool(load_ledger(one, 1).open)) for one in (a, b)] == [(200 * nights_played, False)] * 2


def test_of_two_opening_balances_the_same_counts_on_both(a, b):
    play(a)
    import_both_ways(a, b)
    note(a, 1, "opening", 1000), note(b, 1, "opening", 2000)
    import_both_ways(a, b)
    assert cash(a) == cash(b)
    choose(a, notices(a)[0], "As it was here")
    import_both_ways(a, b)
    assert (cash(b), notices(b)) == (1000, [])


def settings(**changed):
    return lambda archive: save_settings(archive, 1, replace(load_settings(archive, 1), **changed))


def other_rules(archive):
    stored = archive.night(1)
    rules = replace(stored.night.rules, nines=not stored.night.rules.nines)
    archive.apply(stored, change_rules(stored.counted(), rules).recomputed, lambda: "Rules")


ONE_SIDED = {
    "Startgeld tick": lambda archive: Desk(archive, 3).people.set_paid(["Player 01"]),
    "sign-up": lambda archive: Desk(archive, 3).people.sign_up(["Otto"]),
    "date": lambda archive: archive.set_details(archive.night(1), datetime.date(2021, 1, 1), ""),
    "title": lambda archive: archive.set_details(archive.night(1), archive.night(1).night.date, "At Anna's"),
    "rules": other_rules,
    "season": lambda archive: archive.move_nights([1], "Cup"),
    "left out": lambda archive: archive.rank_nights([1], False),
    "deleted": lambda archive: archive.delete_nights([1]),
    "merge": lambda archive: archive.merge_players("Ana", "Anna"),
    "guest": lambda archive: archive.mark_player("Dora", guest=True, retired=False),
    "rate": lambda archive: set_rate(archive, 1, mode="minus", cents=10),
    "ranking": settings(method="mean"),
    "reopened": lambda archive: seasons.reopen_season(archive, 1),
}


@pytest.mark.parametrize("what", ONE_SIDED)
def test_it_arrives_whatever_it_is(a, b, what):
    play(a), play(a, {"Ana": 1, "Bernd": -1}, date="2020-02-01")
    begun(a, 8, fee=500).close()
    seasons.close_season(a, 1, DAY)
    import_both_ways(a, b)
    before = shown(b)
    ONE_SIDED[what](a)
    assert take(b, a.path).changes_something
    assert before != shown(b) == shown(a)


def test_a_new_anna_is_not_the_one_who_was_renamed(a, b):
    play(a)
    import_both_ways(a, b)
    a.rename_player("Anna", "Annette")
    play(a, {"Anna": 7, "Bernd": -7}, date="2020-02-01")
    play(b, {"Anna": 100, "Bernd": -100}, date="2020-03-01")
    import_both_ways(a, b)
    assert [(totals(one)["Annette"], totals(one)["Anna"]) for one in (a, b)] == [(130, 7)] * 2


def test_a_player_added_on_both_and_renamed_on_one_can_be_two(a, b):
    play(a), play(b, {"Anna": 7, "Emil": -7}, date="2020-02-01")
    a.rename_player("Anna", "Annette")
    import_both_ways(a, b)
    assert totals(b)["Annette"] == 37
    choose(b, notices(b)[0], "These are two")
    import_both_ways(a, b)
    assert (totals(a)["Annette"], totals(a)["Anna"], notices(a)) == (30, 7, [])


def test_different_entries_and_different_settings_both_count(a, b):
    night = a.begin_night(scored(*[hand("Anna", "Bernd", value=value) for value in (1, 2, 3, 4)]))
    import_both_ways(a, b)
    other = b.same_night(night)
    better = [replace(entry, value=entry.value * 10) for entry in night.night.entries]
    a.apply(night, replace_entry(night.counted(), 0, better[0]).recomputed, lambda: "Correct")
    other = b.apply(other, replace_entry(other.counted(), 2, better[2]).recomputed, lambda: "Correct")
    b.apply(other, insert_entry(other.counted(), 2, Manual(points={"Anna": 1})).recomputed, lambda: "Insert")
    line(a, night, 2)
    set_rate(a, 1, mode="minus"), settings(method="mean")(b)
    import_both_ways(a, b)
    assert [getattr(entry, "value", None) for entry in b.same_night(night).night.entries] == [10, 2, None, 30, 4, None]
    assert (load_settings(b, 1).money.mode, load_settings(a, 1).method) == ("minus", "mean")


def test_an_undo_is_refused_once_the_other_laptop_has_built_on_the_step(a, b):
    night = line(a, a.begin_night(scored()), 1)
    import_both_ways(a, b)
    line(b, night, 2)
    take(a, b.path)
    with pytest.raises(Refused, match="“Line” cannot be taken back"):
        a.undo(night.id)
    assert points_of(a, night) == [1, 2]


def test_levelling_on_both_counts_once_although_one_knew_a_night_more(a, b):
    play(a)
    set_rate(a, 1, mode="minus")
    import_both_ways(a, b)
    play(b, date="2020-02-02")
    for one in (a, b):
        kasse.everyone_has_paid(one, 1)
    import_both_ways(a, b)
    assert (cash(a), bool(load_ledger(a, 1).open)) == (400, False)


@pytest.mark.parametrize("step", ["sign-up", "paper night", "payment"])
def test_an_undo_is_refused_where_the_other_laptop_has_only_relied_on_the_step(a, b, folder, step):
    desk = begun(a, 8, fee=500)
    desk.people.sign_up(["Otto"])
    night = a.add_paper_night(paper({"Anna": 5, "Bernd": -5}), None)
    level(folder, a, b)
    if step == "sign-up":
        Desk(b, b.same_night(desk.stored).id).people.set_paid(["Otto"])
    else:
        for one in (a, b) if step == "payment" else (b,):
            there = one.same_night(night)
            note(one, there.season_id, "payment", 100, "Anna", night_id=there.id)
    level(folder, a, b)
    with pytest.raises(Refused, match="cannot be taken back"):
        a.undo(desk.id if step == "sign-up" else ARCHIVE)
    assert shown(a) == shown(b)


def test_a_night_file_that_was_passed_on_does_not_undo_a_later_correction(a, b, tmp_path):
    night = line(a, a.begin_night(scored()), 1)
    write_night(night.night, tmp_path / "night.json", night.uid, a.season(night.season_id).name)
    correct(a, night.id, {"Anna": 10})
    take(b, tmp_path / "night.json")
    import_both_ways(a, b)
    assert points_of(b, night) == [10]


def test_two_nights_that_count_once_can_still_be_two_after_a_correction(a, b):
    for one in (a, b):
        line(one, one.begin_night(scored(date="2025-03-07")), 1)
    import_both_ways(a, b)
    correct(a, nights(a)[0].id, {"Anna": 10})
    choose(a, notices(a)[0], "These are two")
    assert (totals(a)["Anna"], asked(a)) == (11, [])
