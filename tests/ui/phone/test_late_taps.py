"""A tap means what the person saw, however late or often it arrives."""

import pytest

from scorekeeper.app import safety
from scorekeeper.app.phones import served
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from tests.support import FOUR, hand, scored
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.phone.calling import call, post, server_for, state
from tests.ui.phone.tapping import Tapper

HAND = ("player=Anna", "player=Dora", "band=re")
END = {"type": "end"}


@pytest.fixture
def begin(archive, serve):
    def begin(night, **more):
        stored = archive.begin_night(night)
        return Tapper(serve(stored.id, **more).links().tables[1]), lambda: archive.night(stored.id).counted()

    return begin


@pytest.fixture
def hall(archive, serve):
    """A first round, and a phone for each table. The last `away` have not come yet."""

    def hall(count, game="doppelkopf", away=0, **settings):
        desk = desk_of(archive, names(count), game, **settings)
        desk.people.sign_up(names(count + away)[count:], here=False)
        desk.rounds.draw()
        desk.rounds.begin()
        links = serve(desk.id).links()
        return desk, links.watch, [Tapper(links.tables[at + 1]) for at in range(len(desk.rounds.seating(1)))]

    return hall


def pair(four):
    return f"player={four[0]}", f"player={four[1]}", "band=re"


def totals(phone, seated, points):
    return [phone.tap("totals", name, str(own)) for name, own in zip(seated, points, strict=True)]


def test_a_request_that_comes_again_books_once_and_says_so(begin):
    phone, night = begin(scored())
    taps, page = [*phone.choices(*HAND), phone.tap("book"), phone.tap("book")], phone.sealed
    for _again in range(2):
        phone.sealed = page
        phone.send(*taps)
        assert (len(night().rows), "Hand 1 is saved" in phone.text, phone.picked) == (1, True, ["normal"])


def test_fives_go_to_the_player_tapped_last_and_a_double_tap_books_once(begin):
    phone, night = begin(scored(game="domino", preset="all_fives"))
    phone.choose("player=Anna")
    phone.choose("player=Bernd", "amount=10", "amount=10")
    assert "Not saved" not in phone.text
    phone.choose("amount=10")
    phone.do("book")
    assert night().totals == {"Anna": 0, "Bernd": 10, "Clara": 0, "Dora": 0}


def test_one_tap_does_not_end_a_game(begin):
    phone, night = begin(scored(game="domino", preset="all_fives", target=30))
    phone.choose("player=Anna", "amount=35")
    assert (night().rows, "very last entry" in phone.text, "Not saved" in phone.text) == ((), True, True)
    phone.do("book")
    assert night().finished


def test_enter_does_not_pass_a_warning_that_was_not_on_show(begin):
    phone, night = begin(scored(game="domino", players=FOUR[:2]))
    phone.enter("player=Anna", "pad=4", "pad=8", "pad=8")
    assert (night().rows, "whole set" in phone.text) == ((), True)
    phone.do("book")
    assert len(night().rows) == 1


def test_enter_does_not_book_without_a_tap_that_was_refused(begin):
    phone, night = begin(scored(game="domino", players=FOUR[:3]))
    phone.enter("player=Anna", "tile=6-4", "pad=→", "tile=6-4", "tile=1-0")
    assert (night().rows, "Not saved Bernd already holds 6-4" in phone.text) == ((), True)


def test_take_back_twice_takes_back_once_and_keeps_the_next_entry(begin):
    phone, night = begin(scored())
    for _hand in range(2):
        phone.enter(*HAND)
    phone.choose("player=Clara")
    phone.send(phone.tap("take_back"), phone.tap("take_back"))
    assert (len(night().rows), "Taken back" in phone.text, phone.picked[:2]) == (1, True, ["Anna", "Dora"])
    phone.enter("band=kontra")
    assert ([row.entry.result for row in night().rows], phone.picked[0]) == (["re", "kontra"], "Clara")


@pytest.mark.parametrize("opened_later", [False, True])
def test_the_hand_that_another_phone_has_just_entered_is_warned_of(begin, opened_later):
    one, night = begin(scored())
    other = Tapper(one.url)
    one.enter(*HAND)
    other.send()
    other.send()
    other = Tapper(one.url) if opened_later else other
    other.enter(*HAND)
    assert (len(night().rows), "Hand 1 has just arrived, and is the same" in other.text) == (1, True)


def test_a_draft_follows_a_new_spelling(archive, hall):
    desk, _watch, (phone, _other) = hall(8)
    four = desk.rounds.seating(1)[0]
    phone.choose(*pair(four))
    desk.people.rename(four[0], "Zoe")
    phone.send()
    phone.do("book")
    assert state(phone.url)["totals"]["Zoe"] == 1


@pytest.mark.parametrize("waiting", [False, True], ids=["tapped", "waiting"])
def test_a_latecomer_has_no_part_in_the_hand_under_way(archive, hall, waiting):
    desk, _watch, (phone,) = hall(4, away=1)
    four, late = desk.rounds.seating(1)[0], names(5)[4]
    phone.enter(*pair(four[2:]))
    taps = phone.choices(*pair(four))
    if not waiting:
        phone.send(*taps)
    archive.look_outside()
    desk.people.check_in([late], now=True)
    phone.send(*taps * waiting, phone.tap("book"))
    assert ("Not saved" in phone.text, "joins" in phone.text, phone.offers("take_back")) == (True, True, False)
    phone.do("book")
    archive.look_outside()
    assert [set(row.points) for row in desk.table(1, 1).rows if row.number] == [set(four)] * 2
    assert "Hand 2 is saved" in phone.text


def test_what_waited_while_the_next_round_began_stays_on_show(archive, hall):
    desk, _watch, (one, other) = hall(8)
    first, second = desk.rounds.seating(1)
    desk.rounds.begin()
    one.send(one.tap("totals"), *totals(one, first, [12, -4, -4, -4]), one.tap("book"))
    other.enter(*pair(second))
    for phone in (one, other):
        phone.do("book")
        phone.send()
        assert "Not saved Round 2 has begun." in phone.text
    assert (list(one.fields.values()), other.picked[:2]) == (["12", "-4", "-4", "-4"], list(second[:2]))
    archive.look_outside()
    assert [table.rows for tables in desk.standings.scores for table in tables] == [()] * 4
    one.do("discard")
    assert ("Round 2, table 1" in one.text, "Not saved" in one.text) == (True, False)


def test_a_dissolved_and_a_renumbered_table_are_told(archive, hall):
    desk, _watch, (dissolved, _other, renumbered) = hall(6, "bambuti")
    first, _second, third = desk.rounds.seating(1)
    idle = Tapper(renumbered.url)
    for phone in (dissolved, renumbered):
        phone.choose("option=pad")
    desk.people.withdraw(first, now=True)
    for phone, (one, other) in ((dissolved, first), (renumbered, third)):
        phone.enter(f"markers:{one}=7", f"markers:{other}=0")
        assert f"{one} 7" in phone.text
    idle.send()
    idle.send()
    assert "Not saved The desk has changed who sits at table 1." in dissolved.text
    assert "Not saved Table 3 is now table 1." in renumbered.text
    assert "Table 3 is now table 1." in idle.text
    assert state(dissolved.url)["totals"] == dict.fromkeys(third, 0)


def test_a_swap_in_the_middle_of_a_game_leaves_the_draft_on_show(archive, hall):
    desk, _watch, (phone, _other) = hall(4, "bambuti")
    first, second = desk.rounds.seating(1)
    rows = [[f"{colour}{value}" for value in (1, 3, 9, 4, 2)] for colour in "ab"]
    assert post(phone.url, {"type": "layout", "rows": dict(zip(first, rows, strict=True))}, "rows").status == 200
    phone.send()
    phone.choose(f"player={first[0]}", "colour=c", "value=5")
    archive.look_outside()
    desk.rounds.swap(1, first[0], second[0])
    phone.enter("place=W")
    assert "Not saved The desk has changed who sits" in phone.text
    assert ({"c", "5", "W"} <= set(phone.picked), len(state(phone.url)["rows"])) == (True, 1)


def test_totals_that_the_desk_has_entered_meanwhile(hall):
    desk, _watch, (same, other) = hall(8)
    for phone, seated in zip((same, other), desk.rounds.seating(1), strict=True):
        phone.send(*totals(phone, seated, [3, -1, -1, -1]))
    desk.results.enter(1, 1, [3, -1, -1, -1])
    desk.results.enter(1, 2, [-3, 1, 1, 1])
    for phone in (same, other):
        phone.do("book")
    assert ("Not saved" in same.text, same.offers("take_back")) == (False, False)
    assert ("Not saved This table has finished" in other.text, next(iter(other.fields.values()))) == (True, "3")


def test_totals_leave_the_phones_penalty_on_top(archive, hall):
    desk, _watch, (phone, _other) = hall(8)
    four = desk.rounds.seating(1)[0]
    phone.do("open", "", "Penalty or free line")
    phone.enter(f"player={four[0]}")
    phone.send(*totals(phone, four, [10, 10, -10, -10]))
    assert "it comes on top: Penalty" in phone.text
    phone.do("book")
    archive.look_outside()
    assert list(desk.table(1, 1).totals.values()) == [7, 11, -9, -9]
    assert [len(desk.results.penalties(name)) for name in four] == [1, 0, 0, 0]


def test_no_free_line_finishes_a_table_at_a_wrong_sum(hall):
    desk, _watch, (phone, _other) = hall(8)
    name = desk.rounds.seating(1)[0][0]
    phone.do("open", "", "Penalty or free line")
    phone.do("note", "", "A reason")
    phone.enter(f"points:{name}=50")
    assert ("Not saved The sum is +50 instead of 0." in phone.text, state(phone.url)["rows"]) == (True, [])
    post(phone.url, {"type": "manual", "points": {name: 50}}, "line")
    refusal = post(phone.url, END, "end")
    assert (refusal.status, "Only the desk" in refusal.data["error"]) == (400, True)


def test_what_the_desk_made_or_corrected_stays(archive, hall):
    desk, _watch, phones = hall(13)
    seating = desk.rounds.seating(1)
    for at in (0, 2):
        phones[at].enter(*pair(seating[at][1:]))
    phones[1].send(*totals(phones[1], seating[1], [3, -1, -1, -1]))
    phones[1].do("book")
    archive.look_outside()
    assert [phone.offers("take_back") for phone in phones] == [True] * 3
    desk.results.enter(1, 2, [6, -2, -2, -2])
    desk.people.withdraw(seating[2][:1], now=True)
    window = Table(archive, archive.night(desk.night_id(1, 1)))
    window.correct(0)
    window.choose("band", "kontra")
    window.apply(change := window.book(), change.proposal.recomputed)
    before = desk.tournament
    for phone in phones:
        phone.send()
        assert not phone.offers("take_back")
        phone.do("take_back")
        assert "Not taken back" in phone.text
    archive.look_outside()
    assert desk.tournament == before


def test_the_entry_that_ended_the_night_is_backed_up_and_can_be_taken_back_for_a_while(archive, begin, monkeypatch):
    phone, night = begin(scored(hand("Anna", "Bernd")))
    post(phone.url, END, "end")
    assert [one.reason for one in safety.backups_of(archive.path)] == ["night"]
    phone.send()
    phone.do("take_back")
    assert not night().finished
    post(phone.url, END, "end again")
    phone.send()
    monkeypatch.setattr(served, "LAST_CHANCE_SECONDS", 0)
    phone.do("take_back")
    assert (night().finished, "Not taken back" in phone.text) == (True, True)


def test_a_backup_that_fails_is_told_and_the_entry_stands(begin, monkeypatch):
    def full(_archive):
        raise Refused("The disk is full.")

    monkeypatch.setattr(served, "back_up_night", full)
    heard = []
    phone, _night = begin(scored(), listener=heard.append)
    assert (post(phone.url, END, "end").status, heard[-1].no_backup) == (200, "The disk is full.")


def test_the_prize_giving_gives_nothing_away_and_cannot_be_upset(archive, hall):
    desk, watch, (phone, _other) = hall(8, rounds=1, fee=500, prizes=(60, 40))
    desk.configure(awards=[{"what": "Schinken"}], teams={"Nord": names(2)})
    enter_sheets(desk, out=1)
    phone.send(*totals(phone, desk.rounds.seating(1)[0], [3, -1, -1, -1]))
    phone.do("book")
    assert phone.offers("take_back")
    archive.look_outside()
    while not desk.room.all_revealed:
        desk.room.reveal()
        told = state(watch)
        shown = [told[key] for key in ("totals", "ranks", "place_points", "prizes", "awards", "team_ranks")]
        assert {bool(part) for part in [*shown, told["rounds"][0][0]["totals"]]} == {desk.room.all_revealed}
        phone.do("take_back")
        assert "Not taken back" in phone.text


def test_a_club_evening_is_not_over_after_a_round_and_keeps_its_codes(archive, serve):
    desk = desk_of(archive, names(4), rounds=1, evening=True)
    desk.rounds.draw()
    desk.rounds.begin()
    with server_for(archive, desk.id) as server:
        phone = Tapper(server.links().tables[1])
        phone.send(*totals(phone, desk.rounds.seating(1)[0], [3, -1, -1, -1]))
        assert "very last" not in phone.text
        phone.do("book")
        assert ("In the next round" in phone.text, phone.offers("take_back")) == (True, True)
        assert b">Evening<" in call(phone.url).body
    archive.look_outside()
    desk.rounds.draw()
    desk.rounds.begin()
    serve(desk.id, port=None)
    phone.send()
    assert "Round 2, table 1" in phone.text
