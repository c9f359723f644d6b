import shutil

import pytest

from scorekeeper.app import laptops, safety
from scorekeeper.app.archive import Archive
from scorekeeper.app.groups import Groups
from scorekeeper.app.open_with_recovery import lacking, locate, open_guarded
from scorekeeper.errors import Refused
from tests.scorekeeper.app.treasurer import play
from tests.support import NIGHTS, run


def titles(groups):
    return [group.title for group in groups]


def test_one_group_leaves_no_file_behind(archive):
    groups = Groups(archive.path)
    assert (titles(groups.listed()), groups.others(archive), groups.folder.exists()) == (["My group"], [], False)


def test_groups_share_no_names_seasons_backups_or_second_copy():
    groups = Groups()
    family = groups.add("Family", "Club")
    with open_guarded(locate(None)) as club, open_guarded(groups.path_of(family)) as other:
        play(club)
        safety.back_up_night(club)
        assert (other.players(), other.seasons(), safety.backups_of(other.path)) == ([], [], [])
        before = other.path.read_bytes()
        play(other, {"Oma": 1, "Opa": -1, "Tim": 0, "Lea": 0})
    other.path.write_bytes(before)
    with open_guarded(club.path) as club, open_guarded(other.path) as other:
        assert (bool(lacking(club)), bool(lacking(other))) == (False, True)


def test_commands_use_the_first_group_whichever_was_opened_last():
    groups = Groups()
    family = groups.add("Family")
    groups.note_opened(family)
    assert Groups().paths_to_open() == [groups.path_of(family), locate(None)]
    assert run("import", NIGHTS / "topf-four.json").exit_code == 0
    with Archive() as first, Archive(groups.path_of(family)) as other:
        assert (len(first.latest_nights(9)), len(other.latest_nights(9))) == (1, 0)


def test_a_later_groups_file_knows_the_others_and_a_file_elsewhere_does_not(archive):
    family = Groups().add("Family", "Club")
    with Archive(Groups().path_of(family)) as other:
        assert titles(Groups(other.path).others(other)) == ["Club"]
    assert Groups(archive.path).others(archive) == []


@pytest.mark.parametrize("name", ["", "  ", "family", "CLUB", "x" * 300])
def test_a_name_is_needed_and_must_be_free(name):
    groups = Groups()
    groups.add("Family", "Club")
    with pytest.raises(Refused):
        groups.add(name)
    assert titles(groups.listed()) == ["Club", "Family"]


@pytest.mark.parametrize("name", ["../a/b", "Müller & Söhne", "?*:", "<b>CON</b>"])
def test_any_name_gives_a_file_in_the_folder(name):
    groups = Groups()
    with Archive(groups.path_of(groups.add(name))) as other:
        assert (other.path.parent, groups.of(other).title) == (groups.folder, name)


def test_renaming_and_removing_lose_nothing():
    groups = Groups()
    family = groups.add("Family")
    with Archive(groups.path_of(family)) as other:
        play(other)
    groups.note_opened(family)
    groups.rename(family, "Home")
    groups.remove(family)
    assert (groups.paths_to_open(), titles(groups.removed())) == ([locate(None)], ["Home"])
    with pytest.raises(Refused, match="bring it back"):
        groups.add("Home")
    with pytest.raises(Refused, match="first group"):
        groups.remove(groups.listed()[0])
    groups.bring_back(family)
    with Archive(groups.path_of(groups.listed()[1])) as other:
        assert len(other.latest_nights(9)) == 1


@pytest.mark.parametrize("text", ["", "{", '{"groups": 3}', '{"groups": [{"file": "../x.db"}]}'])
def test_a_damaged_list_loses_no_group(text):
    groups = Groups()
    Archive(groups.path_of(groups.add("Our family"))).close()
    (groups.folder / "groups.json").write_text(text)
    assert titles(groups.listed()) == ["My group", "Our family"]


def test_the_groups_go_along_with_a_copied_folder(tmp_path):
    groups = Groups(tmp_path / "a" / "x.db")
    Archive(groups.path_of(groups.add("Family"))).close()
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    copied = Groups(tmp_path / "b" / "x.db")
    assert copied.path_of(copied.listed()[1]).parent == tmp_path / "b" / "x.db-groups"


def test_another_groups_shared_folder_is_refused(archive, tmp_path):
    groups = Groups(archive.path)
    laptops.share_through(archive, tmp_path / "cloud")
    with Archive(groups.path_of(groups.add("Family", "Club"))) as other:
        groups.check_shared_folder(archive, tmp_path / "cloud")
        groups.check_shared_folder(other, tmp_path / "stick")
        with pytest.raises(Refused, match="shared folder of “Club”"):
            groups.check_shared_folder(other, tmp_path / "cloud")
