"""Entering a night file's entries through the window, by keys alone or by mouse alone."""

from PySide6.QtCore import Qt

from tests.scorekeeper.app.playing import choices_for
from tests.ui.desktop.driving import click, key, press


def type_entry(window, entry):
    """Returns how many keys it took, Shift counted as one."""
    table, count = window.page.table, 1
    for group, value in choices_for(table, entry):
        while True:
            choices = table.groups[group].choices
            wanted = next(one for one in choices if one.value == value)
            # The one key of a side's calls climbs from each to the next.
            name = next(one.key for one in choices if one.key) if group.endswith(":call") else wanted.key
            if name == "F4":
                key(window, Qt.Key.Key_F4)
            else:
                press(window, name[1] if name.startswith("⇧") else name.lower())
            count += 1 + name.startswith("⇧")
            if not group.endswith(":call") or name == wanted.key:
                break
    press(window, "\n")
    return count


def click_entry(window, entry):
    screen = window.page.view
    for group, value in choices_for(window.page.table, entry):
        click(screen.view.cards.card_of(value) if group == "player" else screen.panel.editor.rows[group].chips[value])
    click(screen.preview.enter)
