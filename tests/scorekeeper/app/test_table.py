"""What is half entered is kept, and what arrives from elsewhere is noticed."""

import subprocess
import sys

import pytest

from scorekeeper.app.archive import Archive, ArchiveChanged, NightChanged
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused, Stale
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.playing import accept, begin, picked, press, sit_down
from tests.support import ROOT, hand, scored


def again(archive):
    return Table(archive, archive.night(1))


@pytest.fixture
def elsewhere(archive):
    def book(keys):
        with Archive(archive.path) as other:
            press(again(other), keys)

    return book


def test_whole_nights_are_played_without_qt():
    code = (
        "import sys, pytest; nights = [f'tests/scorekeeper/app/test_{game}_night.py' for game in sys.argv[1:]];"
        "status = pytest.main(['-q', '-p', 'no:pytest-qt', '-p', 'no:cacheprovider', '-k', 'whole', *nights]);"
        "sys.exit(status or any(name.startswith(('PySide6', 'shiboken6')) for name in sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "doppelkopf", "domino", "bambuti"], cwd=ROOT, capture_output=True
    )
    assert done.returncode == 0, done.stdout


def test_a_half_entered_hand_outlasts_a_restart_but_a_booked_one_does_not_come_back(archive):
    table = sit_down(archive, scored())
    press(table, "1x")
    table.write_note("knapp")
    table.keep()
    table = again(archive)
    press(table, "3t\n")
    [entry] = table.score.night.entries
    assert (entry.re, entry.re_call, entry.note) == (("Anna", "Clara"), "re", "knapp")
    assert not again(archive).touched


def test_a_cleared_hand_stays_cleared(archive):
    table = sit_down(archive, scored())
    press(table, "1")
    table.keep()
    table.cancel()
    table.keep()
    assert not again(archive).touched


def test_a_half_entered_hand_waits_under_a_correction_and_under_a_penalty(archive):
    table = sit_down(archive, scored(hand("Anna", "Bernd")))
    press(table, "3")
    table.correct(0)
    press(table, "e")
    table.keep()
    table = again(archive)
    assert table.heading.startswith("Correct Hand 1")
    accept(table, table.book())
    begin(table, "Penalty")
    press(table, "1\n4r\n")
    assert [getattr(entry, "result", None) for entry in table.score.night.entries] == ["re_60", None, "re_90"]
    assert (table.score.night.entries[2].re, table.touched) == (("Clara", "Dora"), False)


def test_a_half_entered_hand_follows_a_new_name(archive):
    table = sit_down(archive, scored())
    press(table, "1")
    table.keep()
    archive.rename_player("Anna", "Anne")
    table.catch_up()
    assert picked(table, "player") == picked(again(archive), "player") == ["Anne"]


def test_drafts_that_cannot_be_read_are_dropped(archive):
    sit_down(archive, scored())
    archive.remember("drafts.1", {"drafts": [{"type": "FromAnotherVersion"}]})
    assert not again(archive).touched


def test_the_same_hand_entered_in_two_places_is_booked_once(archive, elsewhere):
    table = sit_down(archive, scored())
    press(table, "12t")
    elsewhere("21t\n")
    with pytest.raises(Stale):
        table.book()
    assert table.notice.startswith("Arrived: Hand 1: Anna and Bernd win 1 each")
    assert "booked already" in table.notice
    assert (table.touched, len(archive.night(1).night.entries)) == (False, 1)


def test_another_hand_stays_when_one_arrives(archive, elsewhere):
    table = sit_down(archive, scored())
    press(table, "34r")
    elsewhere("12t\n")
    assert (table.catch_up(), table.catch_up()) == (True, False)
    assert table.preview().warnings == ()
    table.book()
    assert [entry.re for entry in archive.night(1).night.entries] == [("Anna", "Bernd"), ("Clara", "Dora")]


def test_entering_the_hand_that_has_just_arrived_is_warned_of(archive, elsewhere):
    table = sit_down(archive, scored())
    elsewhere("12t\n")
    table.catch_up()
    press(table, "12t")
    assert table.preview().warnings == ("Hand 1 has just arrived, and is the same.",)
    press(table, "\n12t")
    assert table.preview().warnings == ()


def test_a_correction_is_based_on_the_night_it_was_shown_for(archive, elsewhere):
    table = sit_down(archive, scored(hand("Anna", "Bernd")))
    change = table.deletion(0)
    elsewhere("34t\n")
    table.catch_up()
    with pytest.raises(Stale):
        accept(table, change)
    assert len(archive.night(1).night.entries) == 2


def test_a_correction_ends_when_its_row_is_undone_elsewhere(archive):
    table = sit_down(archive, scored())
    press(table, "12t\n")
    table.correct(0)
    archive.undo(1)
    assert (table.catch_up(), table.target, table.score.rows) == (True, None, ())


def test_nothing_is_booked_into_a_deleted_night(archive):
    table = sit_down(archive, scored())
    archive.delete_nights([1])
    with pytest.raises(Refused, match="deleted"):
        press(table, "12t\n")
    assert (archive.night(1).night.entries, table.touched) == ((), True)


def test_events_come_after_the_commit_also_for_another_program(archive, elsewhere):
    table, heard = sit_down(archive, scored()), []

    def hear(event):
        with Archive(archive.path) as reader:
            heard.append((event, len(reader.night(1).night.entries)))

    archive.listeners.append(hear)
    press(table, "12t\n")
    assert heard == [(NightChanged(1, table.stored.revision, False), 1), (ArchiveChanged(False), 1)]
    elsewhere("12t\n")
    assert (archive.look_outside(), archive.look_outside()) == (True, False)
    assert heard[2:] == [(NightChanged(1, archive.night(1).revision, True), 2), (ArchiveChanged(True), 2)]
    assert archive.night(1).revision > table.stored.revision


def test_a_night_from_paper_is_an_undo_step_of_its_own(archive):
    archive.rank_nights([archive.begin_night(scored()).id], False)
    archive.add_paper_night(scored({"type": "manual", "points": {"Anna": 3}}, {"type": "end"}), None)
    assert archive.steps(ARCHIVE) == ("Night from paper", None)
    archive.undo(ARCHIVE)
    assert [(one.id, one.ranked) for one in archive.latest_nights(5)] == [(1, False)]


def test_two_dragged_cards_make_one_change_of_seats(archive):
    table = sit_down(archive, scored())
    table.move("Dora", 0)
    table.move("Bernd", 3)
    table.book()
    assert [entry.order for entry in table.score.night.entries] == [("Dora", "Anna", "Clara", "Bernd")]


def test_a_hand_that_arrived_while_the_table_was_closed_is_not_entered_again(archive):
    table = sit_down(archive, scored())
    press(table, "12t")
    table.keep()
    archive.apply(table.stored, scored(hand("Anna", "Bernd")), lambda: "Hand")
    table = again(archive)
    assert ("booked already" in table.notice, table.touched) == (True, False)
    table.correct(0)
    assert table.notice == ""
