"""A tournament in the archive: lists, seasons, players, import, export and rescue."""

import json
import shutil

import openpyxl
import pytest

from scorekeeper.app import safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.open_with_recovery import lacking, open_guarded
from scorekeeper.app.reports import load_named_report
from scorekeeper.errors import Refused
from scorekeeper.files.night_file import write_night
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.desk.hall import begun, hand_in, next_round, play
from tests.support import run


@pytest.fixture
def desk(archive):
    """Round 1 is done, and Player 09 misses round 2, of which one table is under way."""
    desk = begun(archive, 9, rounds=2, fee=500, prizes=(60, 40))
    desk.people.set_paid(["Player 02"])
    hand_in(desk)
    desk.people.withdraw(["Player 09"])
    play(next_round(desk), 1, hands=2)
    return desk


@pytest.fixture
def into(tmp_path):
    """Import into a second database; gives the result and the tournaments there."""

    def into(*arguments):
        result = run("import", *arguments, "--db", tmp_path / "other.db")
        with Archive(tmp_path / "other.db") as other:
            return result, other.latest_nights(9)

    return into


def saved(desk, path, with_id=True):
    desk.save_file(path)
    if not with_id:
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"id": None}))
    return path


def test_in_a_season_it_is_one_night_with_the_points_made_at_tables(archive, desk):
    assert [stored.id for stored in archive.latest_nights(9)] == [desk.id]
    season = json.loads(run("standings", "--json", "--db", archive.path).stdout)
    assert season["nights"] == 1
    assert season["totals"] == desk.standings.totals | {
        "Player 09": desk.people.person("Player 09").standing.results[0]
    }
    assert season["totals"] != desk.standings.totals
    assert archive.latest_nights(1)[0].counted().ranks == desk.standings.ranks


def test_it_is_deleted_and_restored_as_a_whole(archive, desk):
    archive.delete_nights([desk.id])
    assert (desk.gone, archive.seasons(), len(archive.deleted_nights())) == (True, [], 1)
    with pytest.raises(Refused, match="deleted"):
        play(desk, 2, hands=1)
    archive.delete_nights([desk.id], False)
    hand_in(desk)
    assert desk.standings.finished


def test_players_are_renamed_and_merged(archive, desk, add):
    add()
    totals = desk.standings.totals
    desk.people.rename("Player 09", "Zoe")
    archive.merge_players("Player 02", "Anna")
    assert (desk.settings.away, desk.register.paid) == (("Zoe",), ("Anna",))
    assert (desk.standings.totals["Zoe"], desk.standings.totals["Anna"]) == (totals["Player 09"], totals["Player 02"])
    desk.people.sign_up(["Player 02"])
    assert Desk(archive, desk.id).register.paid == ("Anna",)
    with pytest.raises(Refused, match="same night"):
        archive.merge_players("Zoe", "Anna")


@pytest.mark.parametrize("with_id", [True, False])
def test_a_file_is_stored_once_and_a_later_one_continues_it(desk, into, tmp_path, with_id):
    early, was = saved(desk, tmp_path / "early.json", with_id), desk.tournament
    assert [one.tournament for one in into(early, early)[1]] == [was]
    desk.people.sign_up(["Lena"])
    desk.people.check_in(["Lena"], now=True)
    hand_in(desk)
    result, stored = into(saved(desk, tmp_path / "late.json", with_id))
    assert "continues" in result.stdout
    assert [one.tournament for one in stored] == [desk.tournament]
    assert "0 nights imported" in into(early)[0].stdout


def test_a_table_that_differs_is_named_and_can_be_settled(desk, into, tmp_path):
    into(saved(desk, tmp_path / "a.json"))
    was = desk.tournament
    desk.results.enter(1, 1, [1, 2, 3, -6])
    result, [stored] = into(path := saved(desk, tmp_path / "b.json"))
    assert (result.exit_code, stored.tournament) == (2, was)
    assert "entry 1: Doppelkopf · Cup · Round 1, table 1" in result.stderr
    assert into(path, "--prefer", "stored")[1][0].tournament == was
    assert into(path, "--prefer", "file")[1][0].tournament == desk.tournament


def test_an_impossible_file_stores_nothing(desk, into, tmp_path):
    good = saved(desk, tmp_path / "good.json")
    data = json.loads(good.read_bytes())
    data["rounds"][1]["tables"][1]["players"][0] = "Zoe"
    (tmp_path / "bad.json").write_text(json.dumps(data))
    result, stored = into(good, tmp_path / "bad.json")
    assert (result.exit_code, stored) == (2, [])
    assert "Round 2, table 2: “Zoe”" in result.stderr


def test_an_import_is_one_undo_step(desk, into, tmp_path):
    into(saved(desk, tmp_path / "a.json"))
    with Archive(tmp_path / "other.db") as other:
        other.undo(ARCHIVE)
        assert (other.latest_nights(1), other.players()) == ([], [])
        other.redo(ARCHIVE)
        assert other.latest_nights(1)[0].tournament == desk.tournament


def test_a_table_saved_as_a_night_is_not_imported_beside_its_tournament(archive, desk, tmp_path):
    table = archive.night(desk.night_id(2, 1))
    write_night(table.night, tmp_path / "table.json", table.uid, "2026")
    assert "0 nights imported" in run("import", tmp_path / "table.json", "--db", archive.path).stdout


def test_two_laptops_each_bring_their_tables_also_after_a_renaming(archive, desk, into, tmp_path):
    [stored] = into(archive.path)[1]
    assert (stored.tournament, stored.register) == (desk.tournament, desk.register)
    desk.results.enter(2, 1, [1, 2, 3, -6])
    with Archive(tmp_path / "other.db") as other:
        there = Desk(other, other.latest_nights(1)[0].id)
        there.results.enter(2, 2, [4, 3, 2, -9])
        there.people.rename("Player 01", "Anna")
    assert run("import", tmp_path / "other.db", "--db", archive.path).exit_code == 0
    archive.look_outside()
    assert [card.sheet for card in desk.results.cards(2)] == [(1, 2, 3, -6), (4, 3, 2, -9)]
    assert desk.tournament.players[0] == "Anna"


@pytest.mark.parametrize("copied", ["before it began", "in round 1"])
def test_what_an_overwritten_database_lacks_comes_back_from_the_second_copy(tmp_path, copied):
    path, old = tmp_path / "club.db", tmp_path / "old.db"
    with open_guarded(path) as archive:
        shutil.copy(path, old)
        desk = begun(archive, 8)
        if copied == "in round 1":
            shutil.copy(path, old)
        hand_in(desk)
        desk.people.set_paid(["Player 01"])
        play(next_round(desk), 2, hands=2)
    shutil.copy(old, path)
    with open_guarded(path) as archive:
        _count, tournament_id = safety.bring_back(archive, lacking(archive).own)
        back = Desk(archive, tournament_id)
        assert (back.tournament, back.register) == (desk.tournament, desk.register)
        assert (len(archive.latest_nights(9)), bool(lacking(archive))) == (1, False)


def test_the_workbooks(archive, desk, tmp_path):
    assert run("export", tmp_path / "cup.xlsx", "--night", saved(desk, tmp_path / "a.json")).exit_code == 0
    book = openpyxl.load_workbook(tmp_path / "cup.xlsx", data_only=True)
    assert book.sheetnames == ["Standings so far", "Rounds", "Tables", "Entries", "Statistics"]
    ranking = [row for row in book.worksheets[0].values if isinstance(row[0], int)]
    assert {row[1]: row[4] for row in ranking} == desk.standings.totals
    assert ranking[0][-1] == 27
    by_round = list(book["Rounds"].values)[1:]
    assert {
        name: sum(row[4] or 0 for row in by_round if row[3] == name) for name in desk.standings.totals
    } == desk.standings.totals
    assert [row[2] for row in book["Tables"].values] == ["State", "done", "done", "Hand 3 of 4", "sheet missing"]
    assert run("export", tmp_path / "season.xlsx", "--db", archive.path).exit_code == 0
    assert openpyxl.load_workbook(tmp_path / "season.xlsx")["Nights"]["D2"].value == "To the sheet"


def test_the_season_follows_a_table_and_takes_the_tournaments_places(archive):
    desk = begun(archive, 4, "bambuti", rounds=1)
    (narrow, second), (winner, last) = desk.rounds.seating(1)
    desk.results.enter(1, 1, [5, 4])
    assert load_named_report(archive, None).ranking().totals[narrow] == 5
    desk.results.enter(1, 2, [40, 30])
    [night] = load_named_report(archive, None).nights
    assert night.ranks == {winner: 1, narrow: 2, last: 3, second: 4}


@pytest.mark.parametrize("known", [False, True])
def test_another_database_brings_the_earlier_versions_of_a_tables_entries(archive, desk, into, known):
    if known:
        into(archive.path)
    desk.results.enter(2, 2, [1, 2, 3, -6])
    desk.results.enter(2, 2, [9, 2, -5, -6])
    result, [stored] = into(archive.path)
    [[old]] = stored.tables[1][1].earlier.values()
    assert (result.exit_code, list(old.points.values())) == (0, [1, 2, 3, -6])
