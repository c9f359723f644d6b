"""The page in a real browser, with answers that are late or do not come."""

import pytest

from tests.support import FOUR, first, hand, sample, scored
from tests.tournaments import desk_of, names
from tests.ui.phone.browsing import expect
from tests.ui.phone.calling import LAPTOP, LOOPBACK, post, state, until

_HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def at_table(archive, serve, phone):
    def at_table(night):
        url = serve(archive.begin_night(night).id).links().tables[1]
        return phone(url), lambda: state(url)

    return at_table


def tap_a_hand(page, one, other):
    for choice in (("player", one), ("player", other), ("band", "re")):
        page.choose(*choice, wait=False)
    page.book(wait=False)


@pytest.mark.parametrize("before", [None, "Anna"])
def test_under_delay_fives_go_once_to_the_player_who_was_tapped(at_table, before):
    page, night = at_table(scored(game="domino", preset="all_fives"))
    if before:
        page.choose("player", before)
    deliver = page.delay()
    for choice in (("player", "Bernd"), ("amount", "10"), ("amount", "10")):
        page.choose(*choice, wait=False)
    page.book(wait=False)
    deliver()
    page.says("Bernd scores 10", ".book.saved")
    page.choose("amount", "10")
    page.book()
    page.says("Bernd scores 10", ".book.saved")
    assert night()["totals"] == dict.fromkeys(FOUR, 0) | {"Bernd": 10}


def test_a_double_tap_does_not_hit_what_has_taken_the_buttons_place(at_table):
    page, _night = at_table(scored(game="domino", preset="all_fives"))
    page.double_tap('[data-group="round"]')
    assert (page.at('[data-kind="RoundDraft"]').count(), page.at(".word").count()) == (1, 0)
    page.choose("player", "Anna")
    page.double_tap('[data-group="pad"][data-value="4"]')
    page.says("44", '.controls .hand[aria-pressed="true"]')


def test_offline_the_next_hand_has_an_enter_and_is_sent_once(at_table):
    page, night = at_table(scored())
    tap_a_hand(page, "Anna", "Bernd")
    page.says("Hand 1 is saved")
    page.offline()
    page.choose("player", "Anna", wait=False)
    expect(page.at(".book")).to_have_text("Enter Anna", use_inner_text=True)
    page.choose("player", "Clara", wait=False)
    page.choose("band", "re", wait=False)
    page.book(wait=False)
    page.book(wait=False)
    page.says("Not confirmed yet", ".lost")
    page.offline(False)
    page.says("Hand 2 is saved")
    assert len(night()["rows"]) == 2


def test_take_back_twice_offline_says_what_happened(at_table):
    page, night = at_table(scored())
    for partner, number in (("Bernd", 1), ("Clara", 2)):
        tap_a_hand(page, "Anna", partner)
        page.says(f"Hand {number} is saved")
    page.offline()
    for _again in range(2):
        page.tap(".undo", wait=False)
        page.tap('[data-do="take_back"]', wait=False)
    page.offline(False)
    page.says("Taken back Hand 2")
    assert len(night()["rows"]) == 1


def test_taps_made_while_the_page_was_being_renewed_stay_in_their_round(archive, serve, phone):
    desk = desk_of(archive, names(4))
    desk.rounds.draw()
    desk.rounds.begin()
    url, pair = serve(desk.id).links().tables[1], desk.rounds.seating(1)[0][:2]
    page = phone(url)
    deliver = page.delay()
    desk.rounds.begin()
    until(lambda: page.page.evaluate("link.sending"))
    tap_a_hand(page, *pair)
    deliver()
    page.says("Not saved Round 2 has begun.")
    page.page.reload()
    page.says("Not saved Round 2 has begun.")
    page.choose("band", "kontra")
    page.book()
    assert (page.picked("player"), page.picked("band"), state(url)["rows"]) == (list(pair), ["re"], [])
    page.tap('[data-do="discard"]')
    page.says("Round 2, table 1")


def test_a_tap_just_after_another_phones_entry_was_meant_for_the_page_before(archive, serve, phone):
    night = sample("bambuti")
    url = serve(archive.begin_night(first(night, 12)).id).links().tables[1]
    page = phone(url)
    page.choose("option", "pass")
    post(url, {"type": "manual", "points": {"Anna": 1}}, "first")
    page.says("Entered elsewhere")
    page.page.evaluate("() => { link.changedAt = Date.now(); document.querySelector('.book').click() }")
    page.says("Not saved")
    assert len(state(url)["rows"]) == 13


def test_a_hidden_tab_holds_no_stream_after_an_outage_and_still_delivers(server, table, phone):
    page = phone(table)
    page.offline()
    tap_a_hand(page, "Anna", "Bernd")
    page.page.evaluate(_HIDE)
    page.context.set_offline(False)
    page.settle()
    post(table, hand("Anna", "Clara"), "next")
    until(lambda: not server.phones)
    assert (len(state(table)["rows"]), page.page.evaluate("link.source.readyState === EventSource.CLOSED")) == (2, True)


def test_offline_a_solo_can_be_entered(at_table):
    page, night = at_table(scored())
    page.offline()
    for choice in (("player", "Clara"), ("solo", "buben"), ("band", "re")):
        page.choose(*choice, wait=False)
    page.says("Clara · Jacks · Re wins", ".book")
    expect(page.at('[data-opens="kind"]')).to_have_text("Jacks")
    page.book(wait=False)
    page.offline(False)
    page.says("Hand 1 is saved")
    assert [total > 0 for total in night()["totals"].values()] == [False, False, True, False]


def test_offline_a_slip_is_on_show_and_can_be_cleared(at_table):
    page, night = at_table(scored())
    page.choose("player", "Anna")
    page.offline()
    drawn = page.places()
    page.choose("player", "Bernd", wait=False)
    page.choose("re:call", "re", wait=False)
    page.reach("[data-forgets]")
    page.says("Bernd · Re", ".book")
    page.double_tap("[data-forgets]")
    assert (page.at(".taken").count(), page.picked("player"), page.places()) == (0, ["Anna"], drawn)
    for choice in (("player", "Clara"), ("band", "re")):
        page.choose(*choice, wait=False)
    page.book(wait=False)
    expect(page.at("[data-forgets]")).to_be_hidden()
    page.offline(False)
    page.says("Hand 1 is saved")
    assert night()["totals"] == {"Anna": 1, "Bernd": -1, "Clara": 1, "Dora": -1}


def test_what_waited_at_a_renumbered_table_is_there_after_its_new_code_is_scanned(archive, serve, phone):
    desk = desk_of(archive, names(6), "bambuti")
    desk.rounds.draw()
    desk.rounds.begin()
    (gone, _other, (one, other)), tables = desk.rounds.seating(1), serve(desk.id).links().tables
    page = phone(tables[3])
    page.choose("option", "pad")
    page.choose(f"markers:{one}", "7")
    page.choose(f"markers:{other}", "0")
    desk.people.withdraw(gone, now=True)
    page.says("Table 3 is now table 1.")
    page.page.goto(tables[1].replace(LOOPBACK, LAPTOP))
    page.says("What you entered is still here.")
    page.book()
    assert state(tables[1])["totals"] == {one: 7, other: 0}
    page.page.goto(tables[3].replace(LOOPBACK, LAPTOP))
    page.says("Nobody sits at table 3")
