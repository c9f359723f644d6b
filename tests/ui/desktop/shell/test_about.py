import json

from PySide6.QtWidgets import QLabel

from scorekeeper import licences
from ui.desktop.shell.about import About, Licences


def names(dialog):
    return [dialog.names.item(at).text() for at in range(dialog.names.count())]


def test_about_names_the_database_and_qts_licence(qtbot, tmp_path):
    qtbot.addWidget(dialog := About(None, tmp_path / "<b>.db"))
    text = " ".join(one.text() for one in dialog.findChildren(QLabel))
    assert str(tmp_path / "<b>.db") in text and "LGPL" in text


def test_a_clone_lists_what_the_program_needs_and_no_tools(qtbot):
    qtbot.addWidget(dialog := Licences(None))
    assert {"Python", "msgspec", "shiboken6", "pluggy"} <= set(names(dialog)) and "pytest" not in names(dialog)
    assert "Lesser General Public License" in dialog.text.toPlainText()
    dialog.names.setCurrentRow(names(dialog).index("click"))
    assert "Copyright 2014 Pallets" in dialog.text.toPlainText()


def test_a_bundle_shows_the_list_it_was_built_with(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(licences, "BUNDLED", tmp_path / "licences.json")
    licences.BUNDLED.write_text(json.dumps([licences.LicensedPackage("libffi", "3.4", "MIT", "<year> Green")]))
    qtbot.addWidget(dialog := Licences(None))
    assert (names(dialog), dialog.text.toPlainText()) == (["libffi"], "<year> Green")
