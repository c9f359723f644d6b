"""Prizes and the lot, teams, a draw that people know, and wrong seats."""

import pytest
from msgspec.structs import replace

from scorekeeper.app.desk import Entrant
from scorekeeper.errors import Refused
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.seating import Join, Leave
from scorekeeper.report.model import Sentences
from scorekeeper.report.prizes import place_gifts, place_prizes, startgeld_account, with_gifts
from scorekeeper.report.tournament import prizes_on_offer, ranking_table
from scorekeeper.text import euros
from scorekeeper.tournament.model import Award, check_plan
from scorekeeper.tournament.prize_giving import left_over
from tests.scorekeeper.app.desk.hall import begun, book, hand_in, names, next_round, opened, play


def print_cards(desk):
    desk.told.cards_printed(desk.rounds.seatings(), desk.tournament.present)
    return {name: desk.people.person(name).seats for name in desk.tournament.present}


def drawn(archive, count, **settings):
    desk = opened(archive, count, **settings)
    desk.rounds.draw()
    return desk


@pytest.mark.parametrize(("count", "most"), [(36, 1), (37, 1), (38, 1), (39, 10)])
def test_a_latecomer_changes_few_printed_cards_and_they_are_named(archive, count, most):
    desk = drawn(archive, count)
    before = print_cards(desk)
    desk.people.sign_up(["Late"])
    changed = [name for name in desk.tournament.present if before.get(name) != desk.people.person(name).seats]
    assert (desk.rounds.known, desk.rounds.wrong_cards()) == (3, sorted(changed))
    assert "Late" in changed
    assert len(changed) <= most
    desk.undo()
    assert not desk.rounds.wrong_cards()


def test_the_known_draw_outlasts_a_latecomer_in_a_running_round_also_at_a_tables_own_screen(archive):
    desk = drawn(archive, 37)
    print_cards(desk)
    next_round(desk).people.sign_up(["Late"])
    book(desk, 1, Join(player="Later", after=desk.rounds.seating(1)[0][-1]))
    assert (desk.rounds.known, desk.rounds.wrong_cards()) == (3, ["Late", "Later"])
    hand_in(desk)
    assert {"Late", "Later"} <= next_round(desk).rounds.seat_of(2).keys()


def test_one_who_goes_from_a_table_of_five_changes_one_seat_at_most(archive):
    desk = drawn(archive, 37, rounds=1)
    print_cards(desk)
    five = desk.rounds.plan[0][-1]
    desk.people.withdraw([five[0]])
    assert desk.rounds.wrong_cards() == [five[-1]]


def test_a_new_wish_is_served_by_single_swaps_once_the_draw_is_known(archive):
    desk = drawn(archive, 24)
    print_cards(desk)
    desk.people.keep_apart(desk.rounds.plan[1][2][:2])
    assert (len(desk.rounds.wrong_cards()), desk.rounds.quality().together) == (2, ())
    desk.people.fix("Player 01", 6)
    assert [seat.table for seat in desk.people.person("Player 01").seats] == [6, 6, 6]


def test_a_card_is_not_wrong_for_a_round_that_it_left_empty(archive):
    desk = drawn(archive, 8, draw="standings")
    print_cards(desk)
    hand_in(next_round(desk))
    assert not next_round(desk).rounds.wrong_cards()


def test_pasted_teams_sit_apart_and_a_struck_name_leaves_them(archive):
    desk = opened(archive, 0, rounds=4)
    desk.people.enter([Entrant(name, f"Team {at // 4}", "Leer") for at, name in enumerate(names(16))])
    desk.people.enter([Entrant("Slip", "Alone", "Emden"), Entrant("player 01", "team 0")])
    desk.people.remove("Slip")
    desk.rounds.draw()
    assert (list(desk.settings.teams), desk.people.person("Player 01").club) == (
        [f"Team {at}" for at in range(4)],
        "Leer",
    )
    teams = desk.settings.team_of
    assert all(len({teams[name] for name in table}) == 4 for seating in desk.rounds.plan for table in seating)


def test_wrong_seats_are_swapped_afterwards_and_a_penalty_stays_with_the_player(archive):
    desk = begun(archive, 8)
    play(desk, 1, 2)
    made = hand_in(desk)
    one, other = (table[0] for table in desk.rounds.seating(1))
    desk.results.penalise(1, one, 5)
    before = next_round(desk).standings
    desk.rounds.swap(1, one, other)
    assert (desk.standings.made[one], desk.standings.made[other]) == (made[other] - 5, made[one])
    assert not desk.results.wrong_sums()
    desk.undo()
    assert desk.standings == before


def test_a_penalty_before_the_first_hand_freezes_no_table(archive):
    desk = begun(archive, 11)
    last = desk.rounds.seating(1)[1][-1]
    desk.results.penalise(1, last, 3)
    assert desk.results.unwritten(1) == [1, 2]
    desk.people.sign_up(["Late"], here=False)
    desk.people.check_in(["Late"], now=True)
    assert list(map(len, desk.rounds.seating(1))) == [4, 4, 4]
    assert (desk.standings.totals[last], len(desk.results.penalties(last))) == (-3, 1)


def level_at_the_top(archive, **settings):
    desk = begun(archive, 8, rounds=1, **settings)
    desk.results.enter(1, 1, [9, 1, -2, -8])
    desk.results.enter(1, 2, [9, 2, -4, -7])
    return desk, [table[0] for table in desk.rounds.seating(1)]


def test_a_tied_award_asks_for_the_lot_and_the_prize_giving_follows_it(archive):
    desk, (one, other) = level_at_the_top(archive)
    assert desk.next_step().kind == "reveal"
    desk.prizes.set_awards(
        [Award(what="Mustard", place=-1), Award(what="Duck", place=2), Award(what="Ham", donor="Kruse")]
    )
    [tie] = desk.prizes.ties()
    assert (desk.next_step().kind, set(tie.names), len(tie.awards)) == ("lot", {one, other}, 2)
    desk.prizes.draw_lot([other, one])
    assert desk.next_step().kind == "reveal"
    called = [(call.heading, call.prize) for call in desk.room.awards()]
    assert called == [
        ("Trostpreis", "Mustard"),
        ("Third place", ""),
        ("Second place", "Duck"),
        ("First place", "Ham, donated by Kruse"),
    ]
    assert desk.room.awards()[-1].winners == (other,)
    desk.undo()
    assert desk.next_step().kind == "lot"


def test_a_rounds_lot_takes_in_whoever_it_would_pass_in_the_ranking(archive):
    desk = begun(archive, 4, rounds=2, tie_breaks=())
    a, b, c, d = desk.rounds.seating(1)[0]
    desk.prizes.set_awards([Award(what="Wine", round=1)])
    desk.results.enter(1, 1, [5, 5, -3, -7])
    second = {a: -4, b: 10, c: 4, d: -10}
    desk.results.enter(2, 1, [second[name] for name in next_round(desk).rounds.seating(2)[0]])
    assert [set(tie.names) for tie in desk.prizes.ties()] == [{a, b, c}]


def test_the_disqualified_is_not_drawn_and_still_owes(archive):
    desk = begun(archive, 9, fee=500)
    hand_in(desk)
    desk.people.exclude("Player 01")
    assert "Player 01" not in next_round(desk).rounds.seat_of(2)
    assert ("Player 01" in desk.people.unpaid(), desk.people.person("Player 01").standing.rank) == (True, 0)


def test_ending_early_takes_the_later_rounds_prizes_along(archive):
    desk = begun(archive, 4)
    desk.prizes.set_awards([Award(what="Wine", round=at) for at in (1, 2, 3)])
    desk.end_early()
    assert (desk.settings.rounds, [one.round for one in desk.settings.awards]) == (1, [1])


def test_a_lot_from_before_a_correction_decides_no_new_tie(archive):
    desk, (one, other) = level_at_the_top(archive)
    desk.prizes.set_awards([Award(what="Ham")])
    desk.prizes.draw_lot([other, one])
    desk.results.enter(1, 1, [9, 1, -1, -9])
    assert desk.prizes.ties() == []
    desk.results.enter(1, 1, [1, 9, -2, -8])
    level = {other, desk.rounds.seating(1)[0][1]}
    [tie] = desk.prizes.ties()
    assert (desk.next_step().kind, set(tie.names)) == ("lot", level)
    desk.prizes.share(tie)
    assert set(desk.standings.awards[0]) == level


def test_a_penalty_makes_no_winners_at_a_table_that_did_not_play(archive):
    desk = begun(archive, 8)
    first, second = (table[0] for table in desk.rounds.seating(1))
    desk.results.end(1, 1)
    with pytest.raises(Refused, match="table 1: A table that did not play"):
        desk.results.penalise(1, first, 3)
    desk.results.penalise(1, second, 3)
    with pytest.raises(Refused, match="table 2: A table that did not play"):
        desk.results.end(1, 2)
    assert not any(line.table_wins for line in desk.standings.ranking)


def test_nor_does_it_get_there_from_the_tables_own_screen_or_by_a_swap(archive):
    desk = begun(archive, 8)
    first, second = (table[0] for table in desk.rounds.seating(1))
    desk.results.end(1, 1)
    desk.results.penalise(1, second, 3)
    for slip in (
        lambda: book(desk, 1, Manual(points={first: -3}, note="Late")),
        lambda: book(desk, 2, End()),
        lambda: desk.rounds.swap(1, first, second),
    ):
        with pytest.raises(Refused, match="did not play cannot have a penalty"):
            slip()
    assert not any(line.table_wins for line in desk.standings.ranking)


def test_a_table_that_someone_left_before_its_first_hand_has_no_winners(archive):
    desk = begun(archive, 5)
    book(desk, 1, Leave(player="Player 01"))
    with pytest.raises(Refused, match="Nothing was played"):
        book(desk, 1, End())
    desk.results.end(1, 1)
    assert (desk.results.card(1, 1).status, desk.standings.ranking) == ("not played", ())


def test_the_last_of_one_lot_and_the_first_of_the_next_have_not_drawn(archive):
    desk = begun(archive, 4, rounds=1)
    a, b, c, d = desk.rounds.seating(1)[0]
    desk.prizes.set_awards([Award(what="Ham", place=at) for at in (1, 2, 3)])
    desk.results.enter(1, 1, [5, 5, -5, -5])
    desk.prizes.draw_lot([a, b])
    desk.prizes.draw_lot([c, d])
    assert desk.prizes.ties() == []
    desk.results.enter(1, 1, [5, 0, 0, -5])
    archive.rename_player(b, "Bea")
    assert [set(tie.names) for tie in desk.prizes.ties()] == [{"Bea", c}]
    desk.prizes.draw_lot([c, "Bea"])
    assert (desk.prizes.ties(), desk.standings.best_first) == ([], [a, c, "Bea", d])
    desk.undo()
    assert len(desk.prizes.ties()) == 1


def test_a_prize_goes_with_the_last_who_could_win_it_and_a_team_needs_a_name(archive):
    desk = opened(archive, 8)
    desk.prizes.set_awards([Award(what="Ham"), Award(what="Flowers", among=("Player 01",))])
    desk.people.remove("Player 01")
    assert desk.settings.awards == (Award(what="Ham"),)
    with pytest.raises(Refused, match="A team needs a name"):
        check_plan(replace(desk.tournament, settings=replace(desk.settings, teams={" ": ("Player 02",)})))


def test_the_lists_say_who_gave_what_and_what_is_left_over(archive):
    desk = begun(archive, 4, rounds=1, fee=1000)
    desk.prizes.set_awards([Award(what="Cup"), Award(cents=5000, donor="Bank"), Award(what="Tea", place=5)])
    assert not left_over(desk.standings)
    assert prizes_on_offer(desk.tournament).blocks[0].rows[-1] == ("Place 5", "Tea", "", "")
    desk.results.enter(1, 1, [9, 1, -2, -8])
    standings = desk.standings
    assert left_over(standings) == "Left over: Place 5 (Tea)."
    assert place_prizes(standings).rows[0][3] == "Cup · prize money donated by Bank"
    assert [row[-1] for row in with_gifts(ranking_table(standings), standings).rows] == ["Cup", "", "", ""]
    assert startgeld_account(standings)[1] == Sentences((f"{euros(5000)} from donors",), label="Prizes")


def test_a_clubs_prize_is_open_to_whoever_signs_up_from_it_later(archive):
    desk = opened(archive, 4)
    desk.people.enter([Entrant("Ute", club="Leer"), Entrant("Uwe", club="Leer")])
    desk.prizes.set_awards([Award(what="Ham"), Award(what="Tea", among=("Ute", "Uwe"))])
    desk.people.enter([Entrant("Kai", club="Leer")])
    assert [award.among for award in desk.settings.awards] == [None, ("Ute", "Uwe", "Kai")]
    desk.undo()
    assert desk.settings.awards[1].among == ("Ute", "Uwe")


def test_a_row_of_equal_prizes_is_one_line_of_the_report(archive):
    desk = begun(archive, 8, rounds=1)
    desk.results.enter(1, 1, [9, 5, -5, -9])
    desk.results.enter(1, 2, [8, 5, -6, -7])
    desk.prizes.set_awards([Award(what="Ham"), *(Award(what="Coffee", place=at) for at in range(2, 8))])
    first = desk.standings.best_first[0]
    assert place_gifts(desk.standings).rows == (("First place", first, "Ham"), ("Places 2 to 7", "6 players", "Coffee"))


def test_a_table_that_did_not_play_shows_no_totals(archive):
    desk = begun(archive, 8)
    desk.results.end(1, 1)
    card = desk.results.card(1, 1)
    assert ({total for _name, total in card.lines}, card.sheet) == ({""}, None)
