"""The shared folder and the second copy, through `scorekeeper sync`."""

import json
import shutil

import pytest

from scorekeeper.app import kasse, laptops, safety, seasons
from scorekeeper.app.archive import Archive
from scorekeeper.app.open_with_recovery import lacking, open_guarded
from scorekeeper.demo import demo_archive, generate_season
from scorekeeper.errors import Refused
from scorekeeper.history.changes import Edit, make_change
from scorekeeper.history.folder import Writer
from scorekeeper.records import ARCHIVE
from scorekeeper.store.backups import back_up
from tests.scorekeeper.app.desk.hall import begun
from tests.scorekeeper.app.treasurer import note, play, set_rate
from tests.scorekeeper.laptops.club import DAY, cash, level, line, nights, points_of, shown, take
from tests.support import run, scored


def sync(archive, *arguments):
    result = run("sync", *arguments, "--json", "--db", archive.path)
    archive.look_outside()
    assert result.exit_code == 0, result.stderr
    return tuple(json.loads(result.stdout).values()), result.stderr


def test_the_counts_and_that_nothing_is_sent_twice(a, b, folder):
    night = line(a, a.begin_night(scored()), 1)
    assert [sync(one, folder)[0] for one in (a, b, a, b)] == [(0, 2, 0), (2, 0, 0), (0, 0, 0), (0, 0, 0)]
    line(a, night, 2), line(b, night, 3)
    assert [sync(one, folder)[0] for one in (a, b, a)] == [(0, 1, 0), (1, 1, 1), (1, 0, 1)]
    assert "As it was here" in run("sync", folder, "--db", a.path).stdout
    assert "provisional" in run("standings", "--db", a.path).stdout


def test_a_laptop_never_touches_anothers_file_even_with_a_copy_of_its_database(a, laptop, folder, tmp_path):
    night = a.begin_night(scored())
    sync(a, folder)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    (tmp_path / "copy").mkdir()
    shutil.copy(a.path, tmp_path / "copy" / "scorekeeper.db")
    line(copy := laptop("copy"), night, 1)
    assert sync(copy, folder)[0] == (0, 1, 0)
    assert {path: path.read_bytes() for path in before} == before


def test_all_that_the_folder_lacks_is_written_again(a, b, folder):
    night = a.begin_night(scored())
    sync(a, folder)
    [first] = folder.iterdir()
    line(a, night, 1)
    sync(a, folder)
    first.unlink()
    counts, said = sync(b, folder)
    assert (counts, "waits for an earlier one that has not arrived yet: Line" in said) == ((0, 0, 0), True)
    assert [sync(one, folder)[0] for one in (a, b)] == [(0, 1, 0), (2, 0, 0)]


def test_a_file_that_is_cut_anywhere_gives_whole_changes_only(a, laptop, folder):
    line(a, line(a, a.begin_night(scored()), 1), 2)
    sync(a, folder)
    [file] = folder.iterdir()
    data, b, seen = file.read_bytes(), laptop("b"), set()
    for size in [*range(0, len(data), 37), len(data)]:
        file.write_bytes(data[:size])
        assert laptops.exchange(b, folder).remarks == ()
        seen.add(tuple(points_of(b, nights(b)[0])) if nights(b) else None)
    assert seen == {None, (), (1,), (1, 2)}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.replace(b"Anna", b"Anne"), "is damaged"),
        (lambda data: bytes(len(data)), "is damaged"),
        (lambda data: data.replace(b"changes 1", b"changes 2"), "newer version"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(a, b, folder, spoil, cause):
    play(a)
    sync(a, folder)
    [file] = folder.iterdir()
    file.write_bytes(spoilt := spoil(file.read_bytes()))
    (folder / "Minutes.docx").write_bytes(b"PK")
    counts, said = sync(b, folder)
    assert (counts, said.startswith(file.name), cause in said, "Minutes" in said) == ((0, 0, 0), True, True, False)
    sync(a, folder), sync(b, folder)
    assert (shown(b), file.read_bytes()) == (shown(a), spoilt)


@pytest.mark.parametrize(
    "fields",
    [
        {"entry/9": {"type": "hand", "kind": "normal", "re": ["@000000000000"], "result": 250}},
        {"entry/9": {"type": "manual", "points": "many"}},
        {"entry/x": {"type": "end"}},
        {"title": "x" * 201},
        {"players": None},
        {"season": "nowhere"},
        {"date": 5},
        {"turn": 2**70},
        {"asked": "what?"},
        {"asked": [[]]},
    ],
    ids=str,
)
def test_what_a_night_file_may_not_hold_does_not_come_in(a, folder, fields):
    night = a.begin_night(scored())
    sync(a, folder)
    before, heads = shown(a), a.store.log.heads()
    bad = make_change(1, {"en": "Bad"}, heads, {f"night:{night.uid}": Edit(tuple(heads), fields)})
    good = make_change(2, {"en": "Good"}, heads, {"settings:all-time": Edit((), {"settings/method": "total"})})
    Writer(folder, durable=False).append([bad, good], "other")
    counts, said = sync(a, folder)
    assert (counts, "is damaged" in said, shown(a)) == ((1, 0, 0), True, before)


def test_another_groups_folder_is_taken_only_when_confirmed(a, b, folder):
    play(a), play(b, {"Xaver": 1, "Zoe": -1})
    sync(a, folder)
    files = sorted(folder.iterdir())
    result = run("sync", folder, "--db", b.path)
    assert (result.exit_code, "--join" in result.stderr, sorted(folder.iterdir())) == (2, True, files)
    assert [sync(b, folder, "--join")[0], sync(a, folder)[0]] == [(1, 1, 0), (1, 0, 0)]


def test_a_missing_folder_is_said_and_not_made(a, tmp_path):
    play(a)
    counts, said = sync(a, tmp_path / "stick")
    assert (counts, "is not there" in said, (tmp_path / "stick").exists()) == ((0, 0, 0), True, False)


# The second copy


@pytest.mark.parametrize("trouble", ["older copy", "deleted", "damaged", "whole folder deleted"])
def test_money_points_and_names_come_back(a, trouble):
    night = play(a)
    set_rate(a, 1, mode="minus")
    older = back_up(a.store.database, "night").read_bytes()
    note(a, 1, "income", 5200)
    kasse.everyone_has_paid(a, 1, night.id)
    seasons.give_points(a, 1, "doppelkopf", "Anna", 5, DAY)
    a.rename_player("Dora", "Doro")
    before = shown(a)
    a.close()
    if trouble == "older copy":
        a.path.write_bytes(older)
        assert "lacks 4 changes" in run("standings", "--db", a.path).stderr
    elif trouble == "damaged":
        a.path.write_bytes(older[:5000])
    else:
        a.path.unlink() if trouble == "deleted" else shutil.rmtree(a.path.parent)
    assert run("sync", "--db", a.path).exit_code == 0
    assert run("standings", "--db", a.path).stderr == ""
    with open_guarded(a.path) as again:
        assert shown(again) == before


def test_what_a_command_stored_is_in_the_second_copy(a, tmp_path):
    (tmp_path / "club.csv").write_text("Anna;Bernd;Clara;Dora\n1;-1;2;-2\n3;-3;1;-1\n")
    path = tmp_path / "club" / "club.db"
    run("import", tmp_path / "club.csv", "--rows", "hands", "--db", path)
    shutil.rmtree(path.parent)
    assert json.loads(run("sync", "--json", "--db", path).stdout)["received"] == 1


def test_the_second_copy_of_another_database_is_taken_only_when_confirmed(a, b):
    play(a), play(b, {"Xaver": 1, "Zoe": -1})
    a.close()
    shutil.copy(b.path, a.path)
    with open_guarded(a.path) as again:
        note(again, 1, "income", 100)
        counts, said = sync(again)
        assert (counts, "--join" in said, len(nights(again))) == ((0, 0, 0), True, 1)
        assert (sync(again, "--join")[0], len(nights(again))) == ((1, 0, 0), 2)


def test_the_demo_leaves_nothing_behind(tmp_path):
    with demo_archive() as demo, open_guarded(demo.path) as window:
        window.rename_player(window.players()[0].name, "Typed")
    assert not (tmp_path / "data").exists()


# Forgetting


def test_a_restore_names_the_money_stops_the_folder_and_takes_nothing_from_the_other_laptop(a, b, folder):
    play(a)
    laptops.share_through(a, folder)
    backup = back_up(a.store.database, "night")
    note(a, 1, "income", 5200)
    a.rename_player("Dora", "Doro")
    level(folder, a, b)
    assert safety.look_into(backup, a).gone == ["2020-03-01 · Income · €52.00", "Rename Dora to Doro"]
    safety.restore(a, backup)
    assert (cash(a), a.is_sharing(), bool(lacking(a)), sync(a)[0]) == (0, False, False, (0, 0, 0))
    assert "switched off" in sync(a)[1]
    assert (sync(b, folder)[0], cash(b)) == ((0, 0, 0), 5200)
    safety.bring_back(a, safety.forgotten(a))
    assert shown(a) == shown(b)


def test_a_change_that_builds_on_a_forgotten_one_finds_it_in_the_second_copy(a, b, folder):
    night = a.begin_night(scored())
    level(folder, a, b)
    backup = back_up(a.store.database, "night")
    line(a, night, 1)
    take(b, a.path)
    safety.restore(a, backup)
    count = b.store.log.count()
    line(b, night, 2)
    Writer(folder, durable=False).append(b.store.log.between(count, count + 1), "late")
    sync(a, folder)
    assert points_of(a, night) == [1, 2]


def test_an_import_is_forgotten_once_what_was_built_on_it_is_undone(a, b):
    play(a)
    night, before = b.begin_night(scored()), shown(a)
    take(a, b.path)
    line(a, night, 1)
    with pytest.raises(Refused, match="because “Line” builds on it"):
        a.undo(ARCHIVE)
    a.undo(a.same_night(night).id)
    a.undo(ARCHIVE)
    assert (shown(a), bool(lacking(a)), take(b, a.path).count, len(nights(b))) == (before, False, 1, 2)


def test_a_restore_that_fails_has_set_nothing_aside(a, folder, monkeypatch):
    laptops.share_through(a, folder)
    backup = back_up(a.store.database, "night")
    play(a)

    def refuse(*_arguments):
        raise Refused("busy")

    monkeypatch.setattr(a.store, "before_forgetting", lambda ids, real=a.store.before_forgetting: refuse(real(ids)))
    with pytest.raises(Refused, match="busy"):
        safety.restore(a, backup)
    play(a)
    assert (a.is_sharing(), a.has_set_aside(), len(nights(a))) == (True, False, 2)


def test_a_change_that_another_program_could_not_keep_leaves_no_gap(a):
    night, older = line(a, a.begin_night(scored()), 1), a.path.read_bytes()
    with Archive(a.path) as killed:
        line(killed, night, 2)
    line(a, night, 3)
    a.path.write_bytes(older)
    assert json.loads(run("sync", "--json", "--db", a.path).stdout)["received"] == 2


def test_a_gap_in_the_second_copy_is_named(a):
    night, older = a.begin_night(scored()), a.path.read_bytes()
    line(a, line(a, night, 777), 2)
    a.close()
    [file] = a.store.second_copy.files(".changes")
    file.write_bytes(file.read_bytes().replace(b":777", b":778"))
    a.path.write_bytes(older)
    said = run("sync", "--db", a.path).stderr
    assert ("is damaged" in said, "1 change waits" in said) == (True, True)


def test_a_second_copy_that_cannot_be_written_is_said(a):
    a.store.second_copy.path.parent.write_text("in the way")
    play(a)
    assert (len(nights(a)), a.safety_remark().startswith("The second copy cannot be written")) == (1, True)


def test_nothing_comes_in_while_someone_types(a, b, folder):
    play(b)
    laptops.exchange(b, folder)
    laptops.share_through(a, folder)
    seen = []

    def typing():
        seen.append(a.store.log.count())
        return len(seen) < 4

    assert laptops.Sharing(a.path, folder, typing).exchange(laptops.state_of(a)).received == b.store.log.count()
    assert seen == [0, 0, 0, 0]


def test_a_large_change_waits_until_no_night_is_on_show_and_ours_go_out_meanwhile(a, b, folder):
    play(a)
    level(folder, a, b)
    b.store.nights.add_all([generate_season(30)])
    laptops.exchange(b, folder)
    laptops.share_through(a, folder)
    a.rename_player("Anna", "Anne")
    sharing = laptops.Sharing(a.path, folder)
    sharing.at_table = True
    done = sharing.exchange(state := laptops.state_of(a))
    assert (done.received, done.sent, done.postponed) == (0, 1, True)
    sharing.at_table = False
    assert (sharing.exchange(state).received, len(nights(a))) == (1, 31)


def test_a_laptop_that_only_receives_makes_a_backup_once_a_day(a, b, folder):
    for date in ("2020-01-10", "2020-01-17", "2020-01-24"):
        play(a, date=date)
        level(folder, a, b)
    [backup] = safety.backups_of(b.path)
    assert (backup.reason, len(safety.look_into(backup.path, b).gone)) == ("exchange", 2)


def test_a_restore_names_the_startgeld(a, tmp_path):
    desk = begun(a, 8, fee=500)
    safety.save_copy(a, tmp_path / "copy.db")
    desk.people.set_paid(desk.tournament.players)
    assert safety.look_into(tmp_path / "copy.db", a).gone[-1].endswith("Startgeld paid: €40.00")
