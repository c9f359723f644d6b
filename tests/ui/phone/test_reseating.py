"""What is half entered when the desk changes a table is booked for those who played it, and not typed again."""

import msgspec
import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.phones.draft import Brought
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from tests.tournaments import desk_of, names
from tests.ui.phone.test_any_order import Phone
from tests.ui.phone.test_shared_table import Window, pair

LATE = names(20)[-1]


class Hall:
    def __init__(self, archive, own, count, game, **rules):
        self.archive, self.desk = archive, desk_of(archive, names(count), game)
        if rules:
            self.desk.configure(rules=msgspec.structs.replace(self.desk.tournament.head.rules, **rules))
        self.desk.people.sign_up([LATE], here=False)
        self.desk.rounds.draw()
        self.desk.rounds.begin()
        self.served, self.seating = Served(own, self.desk.id), self.desk.rounds.seating(1)

    def screen(self, kind, number=1):
        self.archive.look_outside()
        return Phone(self.served, number) if kind == "phone" else Window(self.archive, self.desk.night(1, number))

    def table(self, number=1):
        self.archive.look_outside()
        return self.desk.table(1, number)


@pytest.fixture
def hall(archive):
    with Archive(archive.path) as own:
        yield lambda count, game="doppelkopf", **rules: Hall(archive, own, count, game, **rules)


@pytest.fixture(params=["phone", "window"])
def kind(request):
    return request.param


@pytest.mark.parametrize("count", [5, 9], ids=["of five", "another takes the seat"])
def test_the_first_hand_is_booked_for_someone_who_has_left_since(hall, kind, count):
    at = hall(count)
    number = 1 + [len(table) for table in at.seating].index(5 if count == 5 else 4)
    screen, four = at.screen(kind, number), at.table(number).state.turn.players
    screen.choose(*pair(four))
    at.desk.people.withdraw(four[:1], now=True)
    seated = set(at.table(number).totals)
    screen.send()
    assert f"begun before “{four[0].split()[0]}" in screen.text
    screen.enter()
    table = at.table(number)
    assert (table.rows[0].points, set(table.state.present)) == (dict(zip(four, [1, 1, -1, -1], strict=True)), seated)
    assert at.desk.people.person(four[0]).here is False


@pytest.mark.parametrize("hands", [0, 2])
def test_one_tap_passes_a_hand_to_the_player_whom_the_desk_has_put_right(hall, kind, hands):
    at = hall(4)
    screen, (wrong, partner, *_others) = at.screen(kind), at.seating[0]
    for _hand in range(hands):
        screen.enter(*pair([wrong, partner]))
    screen.choose(*pair([wrong, partner]))
    at.table()
    at.desk.people.mistook(wrong, LATE)
    screen.send()
    screen.do("open", "", f"Enter for {LATE} instead of {wrong}")
    screen.enter()
    assert (at.table().totals[LATE], wrong in at.table().totals) == (hands + 1, False)


def test_taps_that_waited_are_read_for_the_player_who_was_shown(hall):
    at = hall(5)
    phone = at.screen("phone")
    phone.enter(*pair(at.table().state.turn.players))
    four = at.table().state.turn.players
    at.desk.people.mistook(four[0], LATE)
    phone.enter(*pair(four))
    assert (len(at.table().rows), "Not saved" in phone.text) == (1, True)
    phone.do("open", "", f"Enter for {LATE} instead of {four[0]}")
    phone.enter()
    assert set(at.table().rows[1].points) == {LATE, *four[1:]}


def test_nobody_is_put_back_who_now_sits_at_another_table(hall):
    at = hall(8)
    phone, (first, second) = at.screen("phone"), at.seating
    phone.choose(*pair(first))
    at.desk.rounds.swap(1, first[0], second[0])
    phone.send()
    phone.enter()
    assert (at.table().rows, "Not saved" in phone.text, first[1] in phone.picked) == ((), True, True)


def test_a_latecomer_who_was_seated_while_no_screen_showed_the_table_is_evened_out(hall, kind):
    at = hall(4, writing="minus")
    earlier = at.screen(kind)
    for players in (at.seating[0], at.seating[0][2:]):
        earlier.enter(*pair(players))
    at.table()
    at.desk.people.check_in([LATE], now=True)
    at.screen(kind).enter()
    assert list(at.table().totals.values()) == [-1] * 5


def scoring(two):
    return f"markers:{two[0]}=7", f"markers:{two[1]}=0"


def test_the_window_finds_its_draft_under_the_tables_new_number(archive, hall):
    at = hall(6, "bambuti")
    window = at.screen("window", 3)
    window.choose("option=pad", *scoring(at.seating[2]))
    window.table.keep()
    at.desk.people.withdraw(at.seating[0], now=True)
    at.screen("window").enter()
    assert at.table().totals == dict(zip(at.seating[2], [7, 0], strict=True))
    assert not Table(archive, at.desk.night(1, 1)).touched


@pytest.mark.parametrize("answered", [False, True], ids=["waiting", "answered"])
def test_a_phone_brings_its_draft_to_the_tables_new_code_and_to_no_other(hall, answered):
    at = hall(6, "bambuti")
    old = at.screen("phone", 3)
    old.choose("option=pad")
    taps = [*old.choices(*scoring(at.seating[2])), old.tap("book")]
    at.desk.people.withdraw(at.seating[0], now=True)
    if answered:
        old.send(*taps)
    brought = msgspec.convert({"table": 3, "sealed": old.sealed, "taps": [] if answered else taps}, Brought)
    new = at.screen("phone")
    assert not new.views.entering(2, "", [], brought)["moved"]
    new.sealed = new.views.entering(1, "", [], brought)["sealed"]
    assert at.table().rows == ()
    new.enter()
    assert at.table().totals == dict(zip(at.seating[2], [7, 0], strict=True))


def test_a_hand_with_the_same_winners_and_other_losers_is_not_taken_for_this_one(hall, kind):
    at = hall(8)
    screen, (first, second) = at.screen(kind), at.seating
    screen.choose(*pair(first))
    at.desk.rounds.swap(1, first[3], second[0])
    at.screen("phone").enter(*pair(first))
    screen.send()
    assert "booked already" not in screen.text
