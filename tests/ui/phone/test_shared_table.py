"""The window and the phones at one table: a hand is booked once, for those who played it."""

from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf.announcing import headline
from scorekeeper.i18n import speaking
from tests.support import FIVE, FOUR, hand, scored
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.phone.test_any_order import Phone

LATECOMER = names(5)[4]


def pair(players):
    return f"player={players[0]}", f"player={players[1]}", "band=re"


class Window:
    """Worked like a phone."""

    def __init__(self, archive, stored):
        self.archive, self.table = archive, Table(archive, stored)

    def send(self):
        self.archive.look_outside()
        self.table.catch_up()

    def choose(self, *pairs):
        for one in pairs:
            self.table.choose(*one.split("="))

    def enter(self, *pairs):
        self.choose(*pairs)
        self.table.book()

    def do(self, _open, _group, title):
        self.table.open(dict(self.table.offers())[title])

    @property
    def text(self):
        return " ".join([self.table.notice, *self.table.preview().warnings])


class Room:
    def __init__(self, archive, stored, desk=None):
        self.archive, self.desk, self.served = archive, desk, Served(Archive(archive.path), (desk or stored).id)
        self.phone, self.other, self.window = Phone(self.served, 1), Phone(self.served, 1), Window(archive, stored)
        self.players = stored.night.players

    def look(self):
        for screen in (self.phone, self.other, self.window):
            screen.send()

    def seat_latecomer(self):
        self.look()
        self.desk.people.check_in([LATECOMER], now=True)
        self.look()

    @property
    def score(self):
        self.served.archive.look_outside()
        return self.served.sitting(1).score

    @property
    def kinds(self):
        return [type(entry).__name__ for entry in self.score.night.entries]


@pytest.fixture
def room(archive):
    """Of a night, or else of a tournament's only table, under these rules."""
    rooms = []

    def room(night=None, **rules):
        if night:
            rooms.append(Room(archive, archive.begin_night(night)))
        else:
            desk = Desk.create(archive, "doppelkopf", replace(GAMES["doppelkopf"].presets["ddv"], **rules), rounds=2)
            desk.people.sign_up(names(4))
            desk.people.sign_up([LATECOMER], here=False)
            desk.rounds.draw()
            desk.rounds.begin()
            rooms.append(Room(archive, desk.night(1, 1), desk))
        return rooms[-1]

    yield room
    for one in rooms:
        one.served.archive.close()


@pytest.mark.parametrize(("hands", "first"), list(product([0, 1], ["phone", "window"])))
def test_a_hand_that_three_screens_hold_is_booked_once_before_a_latecomer(room, hands, first):
    at = room()
    for _hand in range(hands):
        at.phone.enter(*pair(at.players[2:]))
    at.look()
    screens = {"phone": at.phone, "other": at.other, "window": at.window}
    for screen in screens.values():
        screen.choose(*pair(at.players))
    at.seat_latecomer()
    assert "is entered before it" in screens[first].text
    screens.pop(first).enter()
    at.look()
    assert at.kinds == ["Hand"] * (hands + 1) + ["Join"]
    assert (set(at.score.rows[hands].points), LATECOMER in at.score.state.present) == (set(at.players), True)
    for screen in screens.values():
        assert ("booked already" in screen.text, f"Hand {hands + 1}:" in screen.text) == (True, True)


@pytest.mark.parametrize(("second", "between"), list(product(["other", "window"], ["phone", "other", "window"])))
def test_a_line_in_between_does_not_end_the_warning_of_the_same_hand(room, second, between):
    at = room(scored())
    at.phone.enter(*pair(FOUR))
    at.look()
    getattr(at, between).do("open", "", "Penalty or free line")
    getattr(at, between).enter("player=Anna")
    at.look()
    getattr(at, second).choose(*pair(FOUR))
    at.phone.choose(*pair(FOUR))
    assert ("Hand 1 has just arrived" in getattr(at, second).text, "has just arrived" in at.phone.text) == (True, False)


def test_a_phones_own_hand_has_not_arrived_when_a_name_is_respelled(room):
    at = room()
    at.phone.enter(*pair(at.players))
    at.look()
    at.desk.people.rename(at.players[3], "Zoe")
    at.look()
    at.phone.enter(*pair(at.players))
    assert at.kinds == ["Hand", "Hand"]


def test_the_row_that_is_booked_already_is_the_one_that_is_named(room):
    at = room(scored(game="domino", preset="all_fives"))
    at.phone.choose("player=Anna", "amount=10")
    at.phone.choose("player=Bernd", "amount=5")
    at.other.choose("player=Anna", "amount=10")
    assert "booked already. Anna scores 10" in at.other.text


@pytest.mark.parametrize("screen", ["phone", "window"])
def test_a_hand_with_its_result_stays_before_a_join_on_the_same_screen(room, screen):
    at = room(scored())
    screen = getattr(at, screen)
    screen.choose("player=Anna", "player=Dora", "band=re")
    screen.do("open", "", "Someone joins")
    screen.enter("name=Emil")
    screen.enter()
    assert (at.kinds, set(at.score.rows[0].points)) == (["Hand", "Join"], set(FOUR))


def test_a_ready_penalty_goes_to_those_who_were_shown(room):
    at = room(scored(players=FIVE))
    at.window.do("open", "", "Penalty or free line")
    at.window.choose("player=Clara")
    at.phone.enter(*pair(FIVE[1:]))
    at.look()
    at.window.enter()
    assert at.score.rows[-1].points == {"Clara": -3, "Bernd": 1, "Dora": 1, "Emil": 1}


def test_a_hand_for_other_people_can_be_cleared_from_the_bar(room):
    at = room(scored(players=FIVE))
    at.other.choose("player=Dora", "player=Emil")
    at.phone.enter(*pair(FIVE[1:]))
    at.look()
    assert ("✕ clears it." in at.other.text, 'class="chip cancel"' in at.other.html) == (True, True)
    at.other.do("cancel")
    assert "Dora" not in at.other.picked


def test_a_phone_that_ends_the_night_evens_out_who_left_early(room):
    left = {"type": "leave", "player": "Clara"}
    at = room(scored(hand("Bernd", "Clara"), left, *[hand("Anna", "Bernd")] * 4, players=FIVE, writing="minus"))
    at.phone.do("open", "", "End the night")
    at.phone.enter()
    assert "Even out missed hands" in at.phone.text
    at.phone.enter()
    at.look()
    assert (at.kinds[-2:], list(at.score.rows[-1].points)) == (["End", "Manual"], ["Clara"])
    assert not any(phone.offers("book") for phone in (at.phone, at.other))


def test_the_desks_latecomer_is_evened_out_once(room):
    at = room(writing="minus")
    at.phone.enter(*pair(at.players))
    at.phone.enter(*pair(at.players[2:]))
    at.seat_latecomer()
    assert at.window.table.heading == "Even out missed hands"
    at.phone.enter()
    at.look()
    assert (len(set(at.score.totals.values())), at.window.table.heading) == (1, "")


def test_half_typed_totals_outlive_taking_a_hand_back(room):
    at = room()
    at.phone.enter(*pair(at.players))
    at.phone.do("totals", at.players[0], "17")
    at.phone.do("take_back")
    at.phone.enter()
    at.phone.do("totals")
    assert at.phone.fields[at.players[0]] == "17"


def test_each_of_two_undos_keeps_what_was_half_entered(room):
    window = room(scored()).window
    for players in (FOUR, FOUR[2:]):
        window.enter(*pair(players))
    for name in ("Clara", "Bernd"):
        window.choose(f"player={name}")
        window.table.undo()
    window.enter(*pair(FOUR))
    assert window.table.draft.re == ("Bernd",)
    window.enter("player=Anna", "band=re")
    assert window.table.draft.re == ("Clara",)


def test_a_lost_answer_does_not_confirm_a_hand_that_was_deleted_since(room):
    at = room(scored())
    taps = [*at.phone.choices(*pair(FOUR)), at.phone.tap("book")]
    at.phone.ask(at.phone.sealed, taps)
    at.window.send()
    deletion = at.window.table.deletion(0)
    at.window.table.apply(deletion, deletion.proposal.recomputed)
    at.phone.send(*taps)
    assert at.kinds == []
    assert "Saved, but removed since Anna and Bernd" in at.phone.text


def test_a_note_does_not_let_a_wrong_sum_finish_a_table(room):
    at = room()
    line = {"type": "manual", "points": dict(zip(at.players, [50, 20, -10, 0], strict=True)), "note": "x"}
    at.served.book(1, at.served.revision_at(1), "line", line)
    with pytest.raises(Refused, match=r"\+60"):
        at.served.book(1, at.served.revision_at(1), "end", {"type": "end"})


def test_a_table_that_becomes_a_bye_is_gone_from_the_window(archive):
    desk = desk_of(archive, names(4), "bambuti")
    desk.rounds.draw()
    desk.rounds.begin()
    tables = [Table(archive, desk.night(1, number)) for number in (1, 2)]
    desk.people.withdraw(desk.rounds.seating(1)[1][:1], now=True)
    for table in tables:
        table.catch_up()
    assert [table.stored.deleted for table in tables] == [False, True]


def test_a_stand_in_is_told_from_a_namesake():
    night = scored({"type": "stand_in", "for": "Bernd", "name": "Christiane"}, players=["Christian", *FOUR[1:]])
    dealer, *_others, stand_in = headline(night.state, 6).split(" · ")
    assert dealer.removesuffix(" deals") != stand_in.removesuffix(" for Bernd")


@pytest.mark.parametrize(("language", "word"), [("en", "tournament"), ("de", "turnier")])
def test_at_an_evening_no_phone_speaks_of_a_tournament(archive, language, word):
    desk = desk_of(archive, names(8), evening=True)
    desk.rounds.draw()
    desk.rounds.begin()
    with Archive(archive.path) as own, speaking(language):
        phone, texts = Phone(Served(own, desk.id), 1), []
        first, second = desk.rounds.seating(1)
        phone.choose(*pair(first))
        desk.rounds.swap(1, first[0], second[0])
        phone.enter()
        texts.append(phone.text)
        phone.do("discard")
        for _round in range(2):
            enter_sheets(desk)
            phone.send()
            texts.append(phone.text)
            desk.rounds.draw()
            with suppress(Refused):
                desk.rounds.begin()
    assert [text for text in texts if word in text.lower()] == []
