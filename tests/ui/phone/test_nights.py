"""Whole nights, tapped in on a phone, while a second phone and the window follow."""

import pytest

from scorekeeper.games.bambuti.drafts import PLACES
from scorekeeper.games.bambuti.entries import Layout, Pass
from scorekeeper.games.doppelkopf.entries import Redeal
from scorekeeper.games.doppelkopf.value import band_of
from scorekeeper.text import number
from tests.support import first, sample
from tests.ui.desktop.driving import open_table


def doppelkopf(phone, row):
    entry = row.entry
    if isinstance(entry, Redeal):
        phone.choose("more", "thrown_in")
        return
    for name in entry.re:
        if name not in phone.picked("player"):
            phone.choose("player", name)
    for group, value in (("solo", entry.solo), ("kind", entry.kind)):
        if value and [value] != phone.picked(group):
            phone.choose(group, value)
    if isinstance(entry.result, int):
        phone.type("re_augen", str(entry.result))
    else:
        phone.choose("band", band_of(entry.result, row.before.rules.nines))
    for side in ("re", "kontra"):
        if call := getattr(entry, f"{side}_call"):
            phone.choose(f"{side}:call", call)
        for extra in getattr(entry, f"{side}_extras"):
            phone.choose(f"{side}:extra", extra)
    if entry.last_trick:
        phone.choose("switch", "last_trick")
    while entry.kind == "schwarze_sau" and not phone.at('[data-value="free"]').inner_text().endswith(str(entry.free)):
        phone.choose("switch", "free")


def bambuti(phone, row):
    def mask(card):
        phone.choose("colour", card[0])
        phone.choose("value", card[1:])

    entry, players = row.entry, row.before.players
    if isinstance(entry, Layout):
        for card in (*entry.rows[players[0]], *entry.rows[players[1]]):
            mask(card)
        return
    if phone.picked("player") != [entry.player]:
        phone.choose("player", entry.player)
    if isinstance(entry, Pass):
        phone.choose("option", "pass")
        return
    mask(entry.card)
    phone.choose("place", next(key for key, at in PLACES.items() if at == (players.index(entry.owner), entry.slot)))
    if entry.scoring_card:
        phone.choose("option", "card")


def domino(phone, row):
    entry = row.entry
    phone.choose("player", entry.out) if entry.out else phone.choose("blocked", "blocked")
    for name, left in entry.left.items():
        phone.reach(".controls .hands")
        phone.tap(f'.controls .hand[data-value="{name}"]')
        for value in str(left) if isinstance(left, int) else [f"{max(tile)}-{min(tile)}" for tile in left]:
            phone.choose("tile" if "-" in value else "pad", value)


@pytest.mark.parametrize(("name", "enter"), [("topf-four", doppelkopf), ("bambuti", bambuti), ("domino-draw", domino)])
def test_a_whole_night(qtbot, archive, serve, phone, name, enter):
    night = sample(name)
    window = open_table(qtbot, archive, first(night, 0))
    shown = window.page.table
    links = serve(shown.stored.id).links()
    writer, watcher = phone(links.tables[1]), phone(links.watch)
    watcher.tab("sheet")
    for count, row in enumerate(night.rows, 1):
        enter(writer, row)
        assert writer.faults() == []
        writer.book()
        writer.says(night.game.words.verdict(row), ".book.saved, .word.saved")
        qtbot.waitUntil(lambda count=count: len(shown.score.rows) == count, timeout=20_000)
        watcher.says(" ".join(map(number, row.after.totals.values())), "#sheet .totals")
    assert [row.points for row in shown.score.rows] == [row.points for row in night.rows]
    assert (shown.score.totals, shown.score.finished) == (night.totals, True)
    assert shown.stored.by_phone == set(range(len(night.rows)))
    watcher.tab("play")
    for one in (writer, watcher):
        one.says(night.game.words.headline(night.state), ".result")
