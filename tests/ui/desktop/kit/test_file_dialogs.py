from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.support import sample
from ui.desktop.importing.actions import save_night_file
from ui.desktop.kit.file_dialogs import choose_to_save
from ui.desktop.safety.actions import save_copy

KINDS = {".xlsx": "Workbook", ".csv": "Table"}


@pytest.fixture
def choose(context, monkeypatch, tmp_path):
    """Type a name and pick a kind. Gives the path offered and the path to write."""

    def run(typed, kind=0):
        offered = []

        def dialog(_parent, _title, offer, kinds):
            offered.append(Path(offer))
            return str(tmp_path / typed), kinds.split(";;")[kind]

        monkeypatch.setattr(QFileDialog, "getSaveFileName", dialog)
        path = choose_to_save(context.window, context.archive, "folder", "Save", "2025/26\n", KINDS)
        return offered[0], path

    return run


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("a", 0, "a.xlsx"),
        ("a 1.5", 1, "a 1.5.csv"),
        ("a.csv", 0, "a.csv"),
        ("a.xlsx", 1, "a.csv"),
        ("a.CSV", 1, "a.CSV"),
    ],
)
def test_the_suffix_follows_the_name_and_the_kind(choose, tmp_path, typed, kind, name):
    assert choose(typed, kind)[1] == tmp_path / name


def test_the_last_folder_is_offered_while_it_is_there(choose, tmp_path):
    (tmp_path / "stick").mkdir()
    choose("stick/a")
    assert choose("stick/b")[0] == tmp_path / "stick" / "2025-26-.xlsx"
    (tmp_path / "stick").rmdir()
    assert choose("a")[0].parent.is_dir()


@pytest.mark.parametrize("replace", [False, True])
@pytest.mark.parametrize(
    ("suffix", "save"),
    [
        (".db", save_copy),
        (".json", lambda context: save_night_file(context, context.archive.begin_night(sample("topf-four")))),
    ],
)
def test_an_added_suffix_replaces_a_file_only_if_the_player_agrees(
    context, monkeypatch, tmp_path, suffix, save, replace
):
    old = tmp_path / f"mine{suffix}"
    old.write_bytes(b"old")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(tmp_path / "mine"), ""))
    monkeypatch.setattr("ui.desktop.kit.file_dialogs.ask", lambda *arguments: replace)
    save(context)
    assert (old.read_bytes() != b"old") == replace
