"""Entering a night file's entries through the window, by keys alone or by mouse alone."""

from PySide6.QtCore import Qt

from scorekeeper.games.doppelkopf.entries import ABSAGEN, Redeal
from scorekeeper.games.doppelkopf.value import band_of
from tests.ui.desktop.driving import click, key, press
from ui.desktop.games.doppelkopf import keys


def type_entry(window, entry):
    """Returns how many keys it took, Shift counted as one."""
    if isinstance(entry, Redeal):
        key(window, Qt.Key.Key_F4)
        press(window, "1\n")
        return 3
    editor, typed = window.page.view.panel.editor, []

    def hit(letters):
        typed.extend(letters)
        press(window, letters)

    draft = editor.draft
    for name in entry.re:
        if name not in draft.re:
            hit(str(draft.state.present.index(name) + 1))
    if entry.solo != draft.solo:
        hit(keys.SOLO_KEYS[entry.solo].lower())
    if entry.kind != draft.kind:
        hit(editor.kinds[entry.kind].key.lower())
    hit(keys.BANDS[band_of(entry.result, draft.state.rules.nines)].lower())
    for side, case in (("re", str.lower), ("kontra", str.upper)):
        call = getattr(entry, f"{side}_call")
        hit(case(keys.CALL) * [None, side, *ABSAGEN].index(call))
        hit(case("".join(keys.EXTRA_KEYS[extra] for extra in getattr(entry, f"{side}_extras"))))
    hit(keys.FREE * entry.free + keys.LAST_TRICK * entry.last_trick + "\n")
    return len(typed) + sum(letter.isupper() for letter in typed)


def click_entry(window, entry):
    table = window.page.view
    editor = table.panel.editor
    if isinstance(entry, Redeal):
        click(editor.thrown_in)
        click(next(iter(table.panel.editor.reason.chips.values())))
    else:
        draft = editor.draft
        for name in entry.re:
            if name not in draft.re:
                click(table.view.cards.card_of(name))
        if entry.solo != draft.solo:
            click(editor.solos[entry.solo])
        if entry.kind != draft.kind:
            click(editor.kinds[entry.kind])
        click(editor.result.bands[band_of(entry.result, draft.state.rules.nines)])
        for side in ("re", "kontra"):
            if call := getattr(entry, f"{side}_call"):
                click(editor.calls[side, call])
            for extra in getattr(entry, f"{side}_extras"):
                click(editor.extras[side, extra])
        for chip in [editor.free] * entry.free + [editor.last_trick] * entry.last_trick:
            click(chip)
    click(table.preview.enter)
