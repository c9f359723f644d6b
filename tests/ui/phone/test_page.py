"""The page in a real browser: its shape, and what it does when things go wrong."""

import pytest

from scorekeeper.i18n import language
from tests.support import FIVE, FOUR, first, hand, sample, scored
from tests.tournaments import LONG, desk_of, enter_sheets, names
from tests.ui.phone.browsing import expect
from tests.ui.phone.calling import post, server_for, until

_LOCK = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def entries(archive, night):
    return archive.night(night.id).night.entries


def fill_in(phone, partner="Bernd", wait=True):
    for choice in (("player", "Anna"), ("player", partner), ("band", "re")):
        phone.choose(*choice, wait=wait)


@pytest.mark.parametrize(
    "night",
    [first(sample("topf-four"), 9), scored(players=FIVE), scored(players=[*FIVE, LONG, "Gerd"])],
    ids=["four", "five", "seven"],
)
def test_a_plain_hand_takes_four_taps_and_no_scrolling(archive, serve, phone, night):
    stored = archive.begin_night(night)
    page, pair = phone(serve(stored.id).links().tables[1], locale="de-DE"), night.state.turn.players[:2]
    assert not page.page.evaluate("isSecureContext")
    for choice in (("player", pair[0]), ("player", pair[1]), ("band", "kontra_90")):
        page.choose(*choice)
        assert (page.scrolls(), page.faults()) == (False, [])
    page.says("gewinnen je", ".book")
    page.book()
    page.says("ist gespeichert")
    assert (page.taps, set(entries(archive, stored)[-1].re), language()) == (4, set(pair), "en")


@pytest.mark.parametrize("name", ["topf-five", "bambuti", "domino-draw"])
def test_every_form_fits_320_pixels_and_loads_nothing_from_elsewhere(archive, serve, phone, name):
    url = serve(archive.begin_night(first(sample(name), 4)).id).links().tables[1]
    page = phone(url, size=(320, 568), locale="de-DE", color_scheme="dark")
    assert page.at("body").evaluate("one => getComputedStyle(one).backgroundColor") == "rgb(19, 26, 23)"
    for title in page.at('[data-do="open"]').all_text_contents():
        page.open(title)
        page.says(title.replace("Topf jetzt leeren", "Topf"), ".banner")
        assert page.faults() == [], title
        page.tap(".cancel")
    for tab in ("play", "sheet", "rules"):
        page.tab(tab)
        assert page.faults() == [], tab
    loaded = page.page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
    assert loaded
    assert [name for name in loaded if not name.startswith(page.page.url)] == []


def test_two_phones_send_the_same_hand(archive, night, table, phone):
    one, other = phone(table), phone(table)
    fill_in(one)
    fill_in(other)
    held = other.book_and_hold()
    one.book()
    one.says("Hand 1 is saved")
    held.continue_()
    other.says("booked already")
    other.says("Hand 1: Anna and Bernd win")
    assert (len(entries(archive, night)), other.picked("player")) == (1, [])


def test_another_hand_that_came_first_is_shown_and_the_draft_kept(archive, night, table, phone):
    page = phone(table)
    fill_in(page)
    held = page.book_and_hold()
    post(table, hand("Clara", "Dora"), "first")
    held.continue_()
    page.says("Not saved")
    page.says("Hand 1: Clara and Dora win")
    page.book()
    assert [entry.re for entry in entries(archive, night)] == [("Clara", "Dora"), ("Anna", "Bernd")]


def test_a_fault_of_the_server_is_said_and_the_draft_kept(archive, night, table, phone):
    page = phone(table)
    fill_in(page)
    page.book_and_hold().fulfill(status=500)
    page.says("That did not work", "#refusal")
    page.settle()
    page.errors.clear()
    assert (entries(archive, night), page.picked("player")) == ((), ["Anna", "Bernd"])


def test_a_lost_reply_books_once(archive, night, table, phone):
    page = phone(table)
    fill_in(page)
    held = page.book_and_hold()
    assert (entries(archive, night), page.at(".saved").count()) == ((), 0)
    assert held.fetch(url=table + "/taps").ok
    held.abort()
    assert len(entries(archive, night)) == 1
    page.says("Hand 1 is saved")
    assert len(entries(archive, night)) == 1


def test_a_half_entered_hand_outlives_a_reload_a_lock_and_a_restart(archive, night, serve, phone):
    with server_for(archive, night.id) as server:
        table = server.links().tables[1]
        page, neighbour = phone(table), phone(table)
        page.choose("player", "Anna")
        neighbour.choose("player", "Dora")
        page.page.reload()
        expect(page.at(".face.marked")).to_contain_text("Anna")
        page.page.evaluate(_LOCK, True)
        until(lambda: len(server.phones) == 1)
        post(table, hand("Clara", "Dora"), "meanwhile")
        page.page.evaluate(_LOCK, False)
        page.says("Hand 1: Clara and Dora win")
    page.says("No connection to the laptop. As of", ".lost")
    page.choose("player", "Clara", wait=False)
    page.choose("band", "re", wait=False)
    assert page.at(".taken").count() == 2
    page.book(wait=False)
    page.says("Not confirmed yet", ".lost")
    serve(night.id, port=None)
    page.says("Hand 2 is saved")
    expect(page.at(".lost")).to_be_hidden()
    neighbour.says("Hand 2: Anna and Clara win")
    assert (entries(archive, night)[-1].re, neighbour.picked("player")) == (("Anna", "Clara"), ["Dora"])


def test_the_last_entry_comes_back_to_be_mended_and_older_ones_do_not(archive, night, table, phone):
    post(table, hand("Clara", "Dora"), "older")
    page = phone(table)
    fill_in(page)
    page.book()
    page.tap(".undo")
    page.tap('[data-do="take_back"]')
    page.says("Taken back")
    assert (len(entries(archive, night)), page.picked("player")) == (1, ["Anna", "Bernd"])
    assert page.at('[data-do="take_back"]').count() == 0
    page.choose("band", "kontra")
    page.book()
    assert [entry.result for entry in entries(archive, night)] == ["re", "kontra"]


def test_names_and_notes_stay_text(archive, serve, phone):
    name, note = '<b id="x">"A" & {{ 1 }}', '</p><img id="x" src=x> {note}'
    stored = archive.begin_night(scored(hand(name, "Bernd"), players=[name, *FOUR[1:]]))
    links = serve(stored.id).links()
    page, watcher = phone(links.tables[1]), phone(links.watch)
    page.tap(".face:first-child")
    page.choose("player", "Clara")
    page.choose("band", "re")
    page.type("", note)
    page.book()
    watcher.says(note)
    watcher.says(f"{name} and Clara win")
    assert (page.at("#x").count(), watcher.at("#x").count(), entries(archive, stored)[-1].note) == (0, 0, note)


def test_a_renewed_code_is_said(server, table, phone):
    page = phone(table)
    server.renew(1)
    expect(page.at(".gone")).to_be_visible()


def test_a_tournament_from_the_seating_to_the_prizes(archive, serve, phone):
    desk = desk_of(archive, names(24), minutes=45, prizes=(100,), fee=500)
    links = serve(desk.id).links()
    page, watcher = phone(links.tables[2]), phone(links.watch)
    page.says("Nobody sits at table 2")
    desk.rounds.draw()
    four = desk.rounds.seating(1)[1]
    watcher.at("#name").select_option(four[2])
    watcher.says(f"Table 2 Round 1, seat 3, with {four[3]}, {four[0]} and {four[1]}")
    desk.rounds.begin()
    watcher.says("44:", ".where")
    page.says(four[0])
    page.open("Hand in the totals")
    for name, total in zip(four, ["10", "18", "-70", "78"], strict=True):
        page.type(name, total)
    page.says(f"Is the minus missing for {four[1]}?")
    page.tap(f'.field:has([data-group="{four[1]}"]) [data-sign]')
    page.book()
    page.says("The totals are saved")
    watcher.page.reload()
    watcher.says("Place 24 · −70")
    watcher.says("Show all 24")
    watcher.tap("[data-everyone]")
    watcher.says(four[2], ".line.own")
    assert (page.faults(), watcher.faults()) == ([], [])

    archive.look_outside()
    assert desk.results.card(1, 2).sheet == (10, -18, -70, 78)
    enter_sheets(desk)
    desk.room.hide_standings()
    desk.rounds.begin()
    page.says(f"{desk.rounds.seating(2)[1][0]} 0", ".faces")
    watcher.says("The standings are a secret")
    assert watcher.at(".line").count() == 0
    enter_sheets(desk)
    desk.room.reveal()
    desk.room.reveal()
    watcher.says(desk.standings.ranking[0].name, ".result >> visible=true")
