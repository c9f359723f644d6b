"""A confirmed hand is neither lost nor doubled, whatever happens to the file under window and server."""

import shutil

import pytest

from scorekeeper.app import safety
from scorekeeper.app.open_with_recovery import lacking, open_guarded
from scorekeeper.errors import Refused
from tests.support import hand, scored
from tests.tournaments import desk_of, names
from tests.ui.phone.calling import call, post, server_for, state

HAND, OTHER = hand("Anna", "Bernd"), hand("Anna", "Clara")


@pytest.fixture
def window(archive):
    with open_guarded(archive.path) as guarded:
        yield guarded


def test_the_window_misses_a_phones_hand_and_nothing_is_served_until_it_is_back(window, serve, tmp_path):
    night = window.begin_night(scored())
    with server_for(window, night.id) as server:
        table, older = server.links().tables[1], shutil.copy(window.path, tmp_path / "older.db")
        revision = state(table)["revision"]
        post(table, HAND, "k")
        window.look_outside()
        shutil.copy(older, window.path)
        assert post(table, OTHER, "next").status == 503
    window.look_outside()
    assert window.endangered
    safety.carry_on_in(window, window.path)
    with pytest.raises(Refused, match="lacks hands"):
        serve(night.id)
    safety.bring_back(window, lacking(window).own)
    again = post(serve(night.id).links().tables[1], HAND, "k", revision)
    assert (again.status, len(again.data["rows"])) == (409, 1)


def test_a_phone_cannot_write_into_a_file_that_lacks_the_windows_hand_until_it_is_back(window, serve, tmp_path):
    night = window.begin_night(scored())
    table, older = serve(night.id).links().tables[1], shutil.copy(window.path, tmp_path / "older.db")
    window.apply(night, scored(HAND), lambda: "")
    revision = state(table)["revision"]
    shutil.copy(older, window.path)
    assert post(table, OTHER, "k", revision).status == 503
    safety.carry_on_in(window, window.path)
    safety.bring_back(window, lacking(window).own)
    assert window.night(night.id).night.entries == scored(HAND).night.entries
    assert post(table, OTHER, "k", state(table)["revision"]).status == 200


def test_a_hand_undone_in_the_window_is_not_booked_again_by_its_key(window, serve):
    night = window.begin_night(scored())
    table = serve(night.id).links().tables[1]
    answer = post(table, HAND, "k", night.revision)
    window.undo(night.id)
    assert (post(table, HAND, "k", night.revision).body, state(table)["rows"]) == (answer.body, [])


def test_after_a_restore_another_tournament_with_the_same_id_is_not_served(window, serve, tmp_path):
    safety.save_copy(window, tmp_path / "empty.db")
    desk = desk_of(window, names(8))
    desk.close()
    server = serve(desk.id)
    safety.restore(window, tmp_path / "empty.db")
    assert desk_of(window, names(12)).id == desk.id
    call(server.links().watch)
    assert call(server.links().watch + "/state").status == 404
