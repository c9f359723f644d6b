import ast

import pytest
from PySide6.QtWidgets import QLabel

from scorekeeper.i18n import _, set_language
from tests.support import ROOT
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.key_hints import key_hint
from ui.desktop.shell.key_overview import show_keys


@pytest.mark.parametrize(
    ("platform", "code", "hint"),
    [("darwin", "en", "⌘Z, ⌘Y"), ("darwin", "de", "⌘Z, ⌘Y"), ("win32", "de", "Strg+Z, Strg+Y")],
)
def test_a_hint_names_the_key_that_is_bound(monkeypatch, platform, code, hint):
    set_language(code)
    monkeypatch.setattr("sys.platform", platform)
    assert key_hint(_("Ctrl+Z, Ctrl+Y")) == hint


def test_the_overview_on_a_mac(context, monkeypatch):
    shown = []
    monkeypatch.setattr(Dialog, "run", lambda dialog: shown.extend(one.text() for one in dialog.findChildren(QLabel)))
    with monkeypatch.context() as mac:
        mac.setattr("sys.platform", "darwin")
        show_keys(context.window, [("Desk", [("Ctrl+F", "Find")])], at_desk=False)
    assert {"⌘F", "⌘C", "⌥T"} <= set(shown)
    assert not [text for text in shown if "Ctrl" in text or "Alt+" in text]


def test_every_text_that_names_ctrl_is_a_hint():
    def bare(node):
        # What a page's `keys` gives goes through the overview.
        if isinstance(node, ast.FunctionDef) and node.name in ("keys", "show_keys"):
            return []
        called = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        if called == "_" and "Ctrl" in ast.unparse(node):
            return [ast.unparse(node)]
        return [] if called == "key_hint" else [text for child in ast.iter_child_nodes(node) for text in bare(child)]

    files = (ROOT / "ui" / "desktop").rglob("*.py")
    assert [text for file in files for text in bare(ast.parse(file.read_bytes()))] == []
