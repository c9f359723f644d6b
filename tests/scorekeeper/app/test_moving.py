import datetime
import sqlite3
import subprocess
import sys

import pytest

from scorekeeper.app import kasse, laptops, seasons
from scorekeeper.app.groups import Groups
from scorekeeper.app.moving import consequences, destination, move_to_group
from scorekeeper.app.open_with_recovery import lacking, open_guarded
from scorekeeper.app.reports import load_ledger
from scorekeeper.app.table import Table
from scorekeeper.demo import generate_season
from scorekeeper.demo.tournament import fill_tournament
from scorekeeper.errors import Refused
from scorekeeper.records import ARCHIVE
from scorekeeper.season.membership import MembershipDues
from tests.scorekeeper.app import playing
from tests.scorekeeper.app.evenings import configure
from tests.scorekeeper.app.treasurer import DAY, TOTALS, correct, play, set_rate
from tests.support import ROOT, scored


@pytest.fixture
def club(tmp_path):
    with open_guarded(tmp_path / "club.db") as archive:
        yield archive


@pytest.fixture
def family(club):
    groups = Groups(club.path)
    with open_guarded(groups.path_of(groups.add("Family"))) as archive:
        yield archive


def move(giver, taker, *nights):
    groups = Groups(giver.path)
    move_to_group(giver, [night.id for night in nights], groups, groups.of(taker))


def listed(archive):
    return archive.latest_nights(99)


def test_nights_of_every_game_arrive_whole_and_undo_and_redo_follow(club, family):
    club.store.nights.add_all([list(generate_season(8))], "Winter")
    before = listed(club)
    move(club, family, *before)
    assert [one.night for one in listed(family)] == [one.night for one in before]
    assert (listed(club), club.deleted_nights(), club.players()) == ([], [], [])
    assert club.steps(ARCHIVE)[0] == "Move to “Family”"
    club.undo(ARCHIVE)
    assert [(one.id, one.night, one.season_id) for one in listed(club)] == [
        (one.id, one.night, one.season_id) for one in before
    ]
    assert listed(family) == []
    club.redo(ARCHIVE)
    assert (len(listed(club)), len(listed(family))) == (0, 8)
    club.undo(ARCHIVE)
    # The step before the move still finds what it expects.
    club.undo(ARCHIVE)
    assert (listed(club), listed(family), bool(lacking(club)), bool(lacking(family))) == ([], [], False, False)


def test_a_running_tournament_takes_its_tables_and_register_along(club, family):
    before = club.night(fill_tournament(club, DAY))
    assert "Startgeld" in consequences(club, [before.id])[-1]
    move(club, family, before)
    family.store.history.rebuild()
    [after] = listed(family)
    assert (after.tournament, after.register) == (before.tournament, before.register)
    club.undo(ARCHIVE)
    assert [(one.tournament, one.register) for one in listed(club)] == [(before.tournament, before.register)]


def test_players_are_matched_by_name_and_come_back_as_they_were(club, family):
    night = play(club)
    club.rename_player("Anna", "Oma")
    ids = {one.name: one.id for one in club.players()}
    play(family, {"Oma": 1, "Anna": -1, "Tim": 0, "Lea": 0})
    move(club, family, night)
    assert {one.name for one in family.players()} == {"Oma", "Anna", "Tim", "Lea", "Bernd", "Clara", "Dora"}
    club.undo(ARCHIVE)
    assert {one.name: one.id for one in club.players()} == ids


def test_undo_keeps_what_was_corrected_in_the_other_group(club, family):
    move(club, family, play(club))
    correct(family, listed(family)[0].id, TOTALS | {"Anna": 31, "Dora": -31})
    club.undo(ARCHIVE)
    [back] = listed(club)
    assert (back.counted().totals["Anna"], len(back.earlier), listed(family)) == (31, 1, [])


def test_a_half_entered_hand_goes_along(club, family):
    play(family, {"Oma": 1, "Opa": -1, "Tim": 0, "Lea": 0})
    table = Table(club, club.begin_night(scored()))
    playing.press(table, "13")
    table.keep()
    move(club, family, table.stored)
    assert Table(family, family.same_night(table.stored)).draft.re == ("Anna", "Clara")


def test_payments_stay_as_credit_and_count_again_after_undo(club, family):
    night = play(club)
    set_rate(club, night.season_id, dues=200)
    kasse.everyone_has_paid(club, night.season_id, night.id)
    assert "8.00" in consequences(club, [night.id])[1]
    move(club, family, night)
    assert [one.booking.cents for one in club.store.kasse.filed()] == [200] * 4
    assert load_ledger(club, night.season_id).open and family.store.kasse.filed() == []
    club.undo(ARCHIVE)
    assert not load_ledger(club, night.season_id).open


def test_the_other_laptop_loses_the_night_too_without_a_question(club, family, tmp_path):
    (folder := tmp_path / "cloud").mkdir()
    night = play(club)
    with open_guarded(tmp_path / "laptop.db") as laptop:
        for act, count in ((lambda: None, 1), (lambda: move(club, family, night), 0), (lambda: club.undo(ARCHIVE), 1)):
            act()
            laptops.exchange(club, folder)
            laptops.exchange(laptop, folder)
            assert (len(listed(laptop)), laptop.question_count()) == (count, 0)


def test_an_undo_whose_night_is_gone_there_bars_no_other_step(club, family):
    night = play(club)
    club.rank_nights([play(club, date="2020-02-02").id], False)
    move(club, family, night)
    family.delete_nights([listed(family)[0].id])
    with pytest.raises(Refused, match="changed since"):
        club.undo(ARCHIVE)
    assert club.steps(ARCHIVE)[0] == "Leave night out"


def test_a_closed_season_keeps_its_nights(club, family):
    night = play(club)
    seasons.close_season(club, night.season_id, datetime.date(2020, 12, 31))
    with pytest.raises(Refused, match="closed"):
        move(club, family, night)
    assert (len(listed(club)), listed(family)) == (1, [])


@pytest.mark.parametrize("harm", ["missing", "damaged", "older"])
def test_a_file_in_trouble_takes_no_night(club, family, harm):
    night, empty, groups = play(club), family.path.read_bytes(), Groups(club.path)
    play(family, date="2020-02-02")
    family.close()
    family.path.unlink() if harm == "missing" else family.path.write_bytes(empty if harm == "older" else b"x" * 5000)
    with pytest.raises(Refused):
        move_to_group(club, [night.id], groups, groups.listed()[1])
    assert listed(club) == [night]


def test_a_night_comes_back_if_the_other_file_cannot_commit(club, family, monkeypatch):
    night = play(club)
    monkeypatch.setattr("scorekeeper.store.crash_journals.WAIT_SECONDS", 0.05)
    reader = sqlite3.connect(family.path, isolation_level=None)
    reader.execute("BEGIN")
    reader.execute("SELECT * FROM changes").fetchall()
    with pytest.raises(Refused, match="Another program"):
        move(club, family, night)
    reader.close()
    assert ([one.night for one in listed(club)], listed(family)) == ([night.night], [])


KILLED = """
import os, sys
from pathlib import Path
from scorekeeper.app.groups import Groups
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.app.moving import move_to_group
from scorekeeper.store.database import Database

path, left = Path(sys.argv[1]), int(sys.argv[2])

def after_commit(database):
    global left
    left -= 1
    if not left:
        os._exit(9)

club, groups = open_guarded(path), Groups(path)
Database.note_own_write = after_commit
club.undo(0) if sys.argv[3] == "undo" else move_to_group(club, [1], groups, groups.listed()[1])
"""


def kill_after(club, commits, what="move"):
    assert subprocess.run([sys.executable, "-c", KILLED, club.path, str(commits), what], cwd=ROOT).returncode == 9


@pytest.mark.parametrize("what", ["move", "undo"])
@pytest.mark.parametrize("commits", [1, 2, 3])
def test_a_kill_after_any_commit_leaves_the_night_in_exactly_one_group(club, family, commits, what):
    night = play(club)
    if what == "undo":
        move(club, family, night)
    kill_after(club, commits, what)
    assert len(listed(club) + listed(family)) <= 1
    with open_guarded(family.path) as family, open_guarded(club.path) as club:
        holder = club if (commits == 1) == (what == "move") else family
        assert [one.night for one in listed(club) + listed(family)] == [night.night] == [listed(holder)[0].night]
        assert club.deleted_nights() == family.deleted_nights() == []


def test_a_kill_and_then_a_lost_file_leave_the_night_among_the_deleted(club, family):
    night = play(club)
    kill_after(club, 1)
    family.close()
    family.path.unlink()
    with open_guarded(club.path) as club:
        assert [one.night for one in club.deleted_nights()] == [night.night]


def test_an_old_night_goes_into_the_season_of_its_day_and_leaves_the_carry_over_alone(club, family):
    first = play(family, date="2021-01-05", season="Club 21")
    set_rate(family, first.season_id, dues=200)
    kasse.has_paid(family, first, "Anna")
    later = play(family, date="2022-03-05", season="Club 22")
    move(club, family, play(club, date="2021-02-05"))
    seasons.close_season(family, first.season_id, datetime.date(2021, 12, 31))
    move(club, family, play(club, date="2020-12-05"), play(club, date="2022-02-05"))
    filed = {str(one.night.date): family.season(one.season_id).name for one in listed(family)}
    assert [filed[day] for day in ("2020-12-05", "2021-02-05", "2022-02-05")] == ["2020", "Club 21", "Club 22"]
    ledger = load_ledger(family, later.season_id)
    assert (ledger.cash, ledger.carried_from, ledger.balance("Bernd")) == (200, "Club 21", -800)


def test_no_night_is_moved_into_a_closed_season(club, family):
    seasons.close_season(family, play(family).season_id, datetime.date(2020, 12, 31))
    with pytest.raises(Refused, match="2020 of the group that gets it"):
        move(club, family, play(club, date="2020-06-01"))
    assert (len(listed(club)), len(listed(family))) == (1, 1)


def test_a_guest_arrives_as_one_unless_he_is_known_there(club, family):
    play(family, {"Anna": 1, "Oma": -1})
    night = play(club)
    for name in ("Anna", "Dora"):
        club.mark_player(name, guest=True, retired=False)
    move(club, family, night)
    assert [one.name for one in family.players() if one.guest] == ["Dora"]


def test_a_member_owes_his_dues_when_his_only_night_has_gone(club, family):
    night = play(club)
    play(club, {"Emil": 1, "Frieda": -1}, "2020-02-01")
    since = datetime.date(2020, 1, 1)
    configure(club, 1, membership=(MembershipDues(since, 6000, "year"), MembershipDues(since.replace(2021), 0, "year")))
    club.set_membership("Anna", since, None)
    move(club, family, night)
    assert load_ledger(club, 1).open.kasse == {"Anna": -6000, "Emil": -6000, "Frieda": -6000}
    club.set_membership("Anna", None, None)
    assert load_ledger(club, 1).balance("Anna") == 0


def test_what_players_paid_each_other_is_not_said_to_be_in_the_kasse(club):
    night = play(club)
    set_rate(club, 1, mode="settle")
    kasse.everyone_has_paid(club, 1, night.id)
    [said] = consequences(club, [night.id])[1:]
    assert "2.00" in said and "owe it back" in said


def test_the_season_that_it_will_go_into_is_named_first(club, family):
    play(family, date="2020-01-05", season="Winter")
    night, groups = play(club), Groups(club.path)
    assert destination(club, [night.id], groups, groups.of(family)) == "Season in “Family”: Winter"
    move(club, family, night)
    assert {family.season(one.season_id).name for one in listed(family)} == {"Winter"}
