"""The page on small screens, and what it shows there."""

import pytest

from tests.support import FIVE, first, hand, sample, scored
from tests.tournaments import LONG, desk_of, names
from tests.ui.phone.browsing import expect
from tests.ui.phone.calling import post

SMALL, COMMON, SIDEWAYS, TALL = (320, 568), (360, 640), (667, 360), (390, 844)
_CUT = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"
_BOCK = hand("Bernd", "Clara", result="kontra", re_call="re", kontra_call="kontra")


@pytest.fixture
def at_table(archive, serve, phone):
    return lambda night, **more: phone(serve(archive.begin_night(night).id).links().tables[1], **more)


@pytest.mark.parametrize(
    "night",
    [
        scored(_BOCK, players=FIVE, preset="topf"),
        scored(players=[*FIVE, LONG, "Gerd"]),
        first(sample("bambuti"), 12),
        first(sample("domino-draw"), 2),
        scored(game="domino", players=names(8), preset="mexican_train"),
    ],
    ids=["five", "seven", "bambuti", "domino", "eight"],
)
def test_all_choices_are_in_sight_on_any_phone(at_table, night):
    page = at_table(night, locale="de-DE")
    for width, height in (SMALL, COMMON, TALL, *[SIDEWAYS] * (night.game.key != "domino")):
        page.page.set_viewport_size({"width": width, "height": height})
        assert (page.scrolls(), page.faults(), page.at(".pill").evaluate_all(_CUT)) == (False, [], []), width


def test_the_scorer_sees_how_long_bock_lasts_and_with_room_what_a_hand_will_do(at_table):
    page = at_table(scored(_BOCK, players=FIVE, preset="topf"), locale="de-DE")
    page.says("BOCK ×2 · noch 5 Spiele", ".gauges")
    page.page.set_viewport_size({"width": TALL[0], "height": TALL[1]})
    for choice in (("player", "Clara"), ("player", "Dora"), ("band", "re")):
        page.choose(*choice)
    page.says("Bock danach noch 4", ".book")


def test_a_penalty_is_named_on_the_sheet_and_begins_no_section(at_table):
    penalty = {"type": "manual", "points": {"Anna": -3, "Bernd": 3}, "note": "Revoke"}
    page = at_table(scored(hand("Anna", "Bernd"), penalty, hand("Anna", "Clara"), preset="topf"))
    page.tab("sheet")
    page.says("Revoke", "summary >> nth=1")
    assert page.at(".sheet:not(.duties) > h3").count() == 0


def test_bambutis_rows_say_whose_they_are_and_a_changed_turn_shows(at_table):
    page = at_table(first(sample("bambuti"), 12))
    assert page.at(".owner").all_inner_texts() == ["Anna", "Bernd"]
    page.says("Anna", ".face.marked")
    page.choose("player", "Bernd")
    page.says("Bernd", ".face.marked")


def test_who_has_left_is_still_shown_with_his_place(at_table):
    page = at_table(scored(hand("Bernd", "Emil"), {"type": "leave", "player": "Emil"}, players=FIVE, preset="kneipe"))
    page.says("Emil 1 · has left · Place 1", ".left")


def test_the_sheet_follows_new_hands_unless_it_was_scrolled_back(archive, serve, phone):
    url = serve(archive.begin_night(scored(*[hand("Anna", "Bernd")] * 20, preset="kneipe")).id).links().tables[1]
    page = phone(url, size=SMALL)
    page.tab("sheet")
    for count in range(21, 32):
        post(url, hand("Anna", "Bernd"), str(count))
        expect(page.at("#sheet details")).to_have_count(count)
    expect(page.at("#sheet .totals")).to_be_in_viewport()
    page.at("#sheet .scroll").evaluate("one => one.scrollTo(0, 0)")
    post(url, hand("Anna", "Bernd"), "one more")
    expect(page.at("#sheet details")).to_have_count(32)
    expect(page.at("#sheet details").first).to_be_in_viewport()


def test_a_wrong_code_is_said_in_the_apps_look(table, phone):
    page = phone(table, locale="de-DE", color_scheme="dark")
    assert page.page.goto(page.page.url + "x").status == 404
    page.says("Dieser Code gilt nicht")
    assert page.at("header").evaluate("one => getComputedStyle(one).backgroundColor") == "rgb(16, 53, 42)"


@pytest.mark.parametrize("game", ["doppelkopf", "domino"])
def test_names_that_begin_alike_can_be_told_apart(at_table, game):
    twins = ["Anna-Katharina Meyer", "Anna-Katharina Schulz"]
    rules = {"preset": "mexican_train"} if game == "domino" else {}
    page = at_table(scored(game=game, players=[*twins, *FIVE[1:], "Gerd"], **rules), size=SMALL)
    for where in [".face .name", *[".controls .hand .name"] * (game == "domino")]:
        one, other = page.at(where).all_inner_texts()[:2]
        assert (one != other, page.at(where).evaluate_all(_CUT)) == (True, [])


def test_an_entry_that_has_lost_its_table_shows_no_totals(archive, serve, phone):
    desk = desk_of(archive, names(8))
    desk.rounds.draw()
    desk.rounds.begin()
    page, four = phone(serve(desk.id).links().tables[1]), desk.rounds.seating(1)[0]
    page.choose("player", four[0])
    desk.people.withdraw(four, now=True)
    page.says("Not saved")
    assert (page.picked("player"), "0" in page.at(".faces").inner_text()) == ([four[0]], False)


@pytest.mark.parametrize("waiting", [False, True], ids=["tapped", "waiting"])
@pytest.mark.parametrize("change", ["latecomer", "replaced", "replaced later"])
@pytest.mark.parametrize("count", [4, 5])
def test_on_a_small_phone_notices_and_headline_are_in_sight_together(archive, serve, phone, count, change, waiting):
    desk = desk_of(archive, names(count))
    desk.people.sign_up(["Rita Rosenkranz"], here=False)
    desk.rounds.draw()
    desk.rounds.begin()
    page = phone(serve(desk.id).links().tables[1], size=(320, 568), locale="de-DE")

    def tap_a_hand():
        archive.look_outside()
        one, other, *_others = desk.table(1, 1).state.turn.players
        for choice in (("player", one), ("player", other), ("band", "re")):
            page.choose(*choice)
        return one

    one = tap_a_hand()
    if change == "replaced later":
        page.book()
        one = tap_a_hand()
    if waiting:
        deliver = page.delay()
        page.book(wait=False)
    if change == "latecomer":
        desk.people.check_in(["Rita Rosenkranz"], now=True)
    else:
        desk.people.mistook(one, "Rita Rosenkranz")
    if waiting:
        deliver()
    page.says("Rita", ".notices")
    assert (page.faults(), page.all_text_in_sight(), "gibt" in page.at(".headline").inner_text()) == ([], True, True)
