import pytest
from msgspec.structs import replace

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk, DeskChanged
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.seating import Join
from scorekeeper.records import Place
from tests.scorekeeper.app.desk.hall import begun, book, hand_in, names, next_round, opened, play, table_of


def test_signing_up_matches_known_players_and_checks_in_the_listed(archive, add):
    add()
    desk = opened(archive, 0)
    assert desk.people.sign_up(["anna ", "Zoe", "ZOE"], here=False).new == ("Anna", "Zoe")
    assert desk.people.sign_up(["zoe"]).already == ("Zoe",)
    assert desk.tournament.present == ("Zoe",)
    assert sorted(desk.people.known()) == ["Bernd", "Clara", "Dora"]
    assert desk.next_step().remark == "1 player: the first table needs 4."
    with pytest.raises(Refused, match="at most 400"):
        desk.people.sign_up(names(399))


def test_a_removed_typo_leaves_no_player_behind(archive):
    desk = opened(archive, 0)
    desk.people.sign_up(["anna"])
    desk.people.remove("anna")
    assert desk.people.sign_up(["Anna"]).new == ("Anna",)
    desk.undo()
    desk.undo()
    assert desk.tournament.players == ("anna",)


def test_the_search_takes_any_spelling(archive):
    desk = opened(archive, 0)
    desk.people.sign_up(["Burgunde", "Günter Grote", "Yusuf Yıldız"])
    for text, found in {
        "gun": ["Günter Grote", "Burgunde"],
        "GUEN gro": ["Günter Grote"],
        "yil": ["Yusuf Yıldız"],
        " ": [],
    }.items():
        assert [person.name for person in desk.people.search(text)] == found


def test_startgeld(archive):
    desk = opened(archive, 4, fee=500, prizes=(75, 25))
    desk.people.set_paid(names(3))
    assert desk.people.unpaid() == ["Player 04"]
    assert desk.people.money_in_words() == ["Startgeld €20.00 · 1 has not paid", "Prizes €15.00 · €5.00"]


def test_a_proposal_is_swapped_redrawn_and_mended(archive):
    desk = opened(archive, 12)
    desk.rounds.draw()
    first = desk.rounds.seating(1)
    desk.rounds.swap(1, first[0][0], first[2][3])
    swapped = desk.rounds.seating(1)
    assert (swapped[0][0], swapped[2][3]) == (first[2][3], first[0][0])
    desk.people.sign_up(["Lena"])
    assert tuple(table[:4] for table in desk.rounds.seating(1)) == swapped
    assert desk.rounds.partly_drawn
    desk.rounds.draw()
    assert (desk.rounds.known, desk.rounds.seating(1)[0][:4]) == (3, swapped[0])
    plan = desk.rounds.plan
    desk.rounds.draw(anew=True)
    assert desk.rounds.plan != plan
    desk.undo()
    assert desk.rounds.plan == plan


@pytest.mark.parametrize("running", [False, True])
def test_a_swap_that_would_bring_repeats_has_the_later_rounds_drawn_around_it(archive, running):
    desk = opened(archive, 24)
    desk.rounds.draw()
    if running:
        desk.rounds.begin()
    first, plan = desk.rounds.seating(1), desk.rounds.plan
    desk.rounds.swap(1, *first[0][:2])
    assert desk.rounds.plan[-2:] == plan[-2:]
    name = first[0][0]
    soon = next(one for table in desk.rounds.seating(2) if name in table for one in table if one != name)
    desk.rounds.swap(1, first[0][1], soon)
    assert desk.rounds.known == 1
    desk.rounds.draw()
    assert {name, soon} <= set(desk.rounds.seating(1)[0])
    assert (desk.rounds.known, desk.rounds.quality().repeats) == (3, 0)


def test_a_draw_made_before_a_check_in_is_refused(archive):
    desk = opened(archive, 8)
    drawn = desk.rounds.drawing()()
    desk.people.sign_up(["Lena"])
    with pytest.raises(Stale):
        desk.rounds.propose(drawn)


def test_a_withdrawal_leaves_a_begun_table_and_can_come_back(archive):
    desk = begun(archive, 9)
    play(desk, 2, hands=1)
    before = desk.rounds.seating(1)
    gone = before[1][2]
    assert desk.people.withdraw([gone], now=True) == (f"{gone} leaves table 2.",)
    assert desk.rounds.seating(1) == (before[0], before[1][:2] + before[1][3:])
    assert gone in desk.standings.totals
    desk.people.check_in([gone], now=True)
    assert gone in desk.rounds.seating(1)[1]


def test_a_wrong_check_in_dissolves_a_table_but_never_a_finished_one(archive):
    desk = begun(archive, 20)
    desk.results.enter(1, 5, [1, 2, 3, -6])
    done, gone = desk.table(1, 5).night, desk.rounds.seating(1)[0][0]
    words = desk.people.withdraw([gone], now=True)
    assert [len(table) for table in desk.rounds.seating(1)] == [5, 5, 5, 4]
    assert (words[-1], desk.table(1, 4).night) == ("Table 5 is now table 4.", done)
    assert gone not in desk.standings.totals
    desk.undo()
    assert desk.table(1, 5).night == done


def test_a_latecomer_plays_the_one_with_the_bye(archive):
    desk = begun(archive, 3, "bambuti")
    [waiting] = desk.rounds.seating(1)[1]
    desk.people.sign_up(["Lena"])
    desk.people.check_in(["Lena"], now=True)
    assert desk.rounds.seating(1)[1] == (waiting, "Lena")


def test_the_wrong_name_was_checked_in(archive):
    desk = begun(archive, 4)
    desk.people.sign_up(["Lena"], here=False)
    made = hand_in(desk)
    desk.people.mistook("Player 01", "Lena")
    assert (desk.standings.totals["Lena"], desk.settings.away) == (made["Player 01"], ("Player 01",))
    desk.people.remove("Player 01")


def test_totals_finish_a_table_begun_by_hand_and_penalties_stay_on_top(archive):
    desk = begun(archive, 4)
    name = desk.rounds.seating(1)[0][0]
    play(desk, 1, hands=2)
    desk.results.penalise(1, name, 12, "Late")
    desk.results.enter(1, 1, [5, 6, -4, -7])
    desk.results.enter(1, 1, [6, 5, -4, -7])
    card = desk.results.card(1, 1)
    assert (card.state, card.sheet, card.lines[0], len(card.score.rows)) == ("done", (6, 5, -4, -7), (name, "−6"), 5)
    assert list(table_of(desk, 1).stored.earlier) == [3]
    assert desk.results.penalties(name) == [(1, -12, "Late")]
    desk.results.pardon(1, name)
    assert desk.standings.totals[name] == 6


def test_undo_is_named_and_a_sheet_can_be_taken_back_at_its_table_too(archive):
    desk = begun(archive, 8)
    hand_in(desk)
    assert desk.steps() == ("Enter round 1, table 2", None)
    desk.undo()
    table_of(desk, 1).undo()
    assert desk.rounds.missing() == [(1, 1), (1, 2)]


def test_a_round_is_taken_back_until_a_hand_is_played(archive):
    desk = begun(archive, 8)
    desk.undo()
    assert (desk.round, desk.next_step().label) == (0, "Begin round 1")
    desk.redo()
    play(desk, 1, hands=1)
    for _step in range(3):
        with pytest.raises(Refused, match="cannot be taken back"):
            desk.undo()
    assert (desk.round, len(desk.tournament.players), len(desk.table(1, 1).rows)) == (1, 8, 1)


def test_a_swap_is_not_undone_from_under_a_hand(archive):
    desk = begun(archive, 8)
    one, two = desk.rounds.seating(1)
    desk.rounds.swap(1, one[0], two[0])
    play(desk, 1, hands=1)
    with pytest.raises(Refused):
        desk.undo()
    assert Desk(archive, desk.id).rounds.seating(1)[0][0] == two[0]


def test_a_table_cannot_do_what_concerns_the_tournament(archive):
    desk = begun(archive, 8)
    one, two = desk.rounds.seating(1)
    with pytest.raises(Refused, match="also sits at table 2"):
        book(desk, 1, Join(player=two[0].lower(), after=one[0]))
    table = table_of(desk, 1)
    change = table.other_rules(replace(desk.tournament.rules, nines=False))
    with pytest.raises(Refused, match="at the desk"):
        table.apply(change, change.proposal.recomputed)
    with pytest.raises(Refused, match="as a whole"):
        archive.delete_nights([table.stored.id])
    book(desk, 1, Join(player="Lena", after=one[0]))
    assert "Lena" in desk.tournament.players
    desk.configure(rules=change.proposal.recomputed.score.night.rules)
    assert not table_of(desk, 2).score.night.rules.nines


def test_events_come_after_the_commit_also_from_outside(archive):
    desk, events = begun(archive, 8), []
    desk.listeners.append(lambda event: events.append((event, archive.store.database.conn.in_transaction)))
    play(desk, 2, hands=1)
    desk.room.hide_standings()
    with Archive(archive.path) as other:
        Desk(other, desk.id).people.withdraw(["Player 01"])
    archive.look_outside()
    assert events == [
        (DeskChanged(desk.id, tables=(Place(desk.id, 1, 2),)), False),
        (DeskChanged(desk.id, room=True), False),
        (DeskChanged(desk.id, plan=True, outside=True), False),
    ]


def test_a_change_that_has_not_seen_another_windows_is_refused_once(archive):
    desk = begun(archive, 8)
    with Archive(archive.path) as other:
        Desk(other, desk.id).results.enter(1, 1, [1, 2, 3, -6])
    with pytest.raises(Stale):
        desk.people.withdraw(["Player 01"], now=True)
    assert desk.results.card(1, 1).state == "done"


def test_the_clock_a_break_and_the_scenes(archive, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("scorekeeper.app.desk.clock_and_display.time.time", lambda: now[0])
    desk = opened(archive, 8, minutes=10)
    assert desk.room.scene() == ("sign_up", 0)
    next_round(desk)
    assert (desk.room.scene(), desk.room.clock().text) == (("seating", 1), "10:00")
    now[0] += 200
    assert (desk.room.scene(), Desk(archive, desk.id).room.clock().text) == (("round", 1), "06:40")
    desk.room.take_break()
    now[0] += 36_000
    assert (desk.room.scene(), desk.room.clock().text, desk.next_step().kind) == (("break", 1), "06:40", "resume")
    desk.room.resume()
    desk.room.add_time(60)
    now[0] += 470
    assert (desk.room.clock().text, desk.room.clock().over) == ("+00:10", True)
    hand_in(desk)
    assert desk.room.scene() == ("seating", 2)
    desk.configure(rounds=1)
    desk.room.reveal()
    assert desk.room.scene() == ("prizes", 1)


def test_a_card_tells_of_a_penalty_and_of_who_has_left(archive):
    desk = begun(archive, 5)
    first, second, third, *_others = desk.results.card(1, 1).players
    desk.results.penalise(1, first, 5)
    desk.results.penalise(1, third, -2)
    desk.people.withdraw([second], now=True, playing=[1])
    assert desk.results.card(1, 1).notes == ("Penalty −5", "has left", "Bonus +2", "", "")
    assert desk.people.person(second).seats == ()


def test_wrong_sums_follow_corrections_and_leave_penalties_out(archive):
    desk = begun(archive, 8)
    desk.results.enter(1, 2, [1, 2, 3, 4], overrule=True)
    desk.results.enter(1, 1, [1, 2, 3, -6])
    desk.results.penalise(1, desk.results.card(1, 1).players[0], 5)
    assert next_round(desk).results.wrong_sums() == [(1, 2)]
    desk.results.enter(1, 2, [1, 2, 3, -6])
    assert desk.results.wrong_sums() == []


def test_a_sheet_counts_only_its_own_round_again(archive):
    hand_in(desk := begun(archive, 8))
    tally, seats = next_round(desk).standings.tallies[0], desk.rounds.seat_of(1)
    desk.results.enter(2, 1, [1, 2, 3, -6])
    assert desk.standings.tallies[0] is tally
    assert desk.rounds.seat_of(1) is seats
    desk.configure(place_points=(9,))
    assert desk.standings == Desk(archive, desk.id).standings
