from collections import Counter

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.desk import Desk
from scorekeeper.errors import Refused
from tests.scorekeeper.app.desk.hall import begun, hand_in, next_round, opened, play


def test_37_players_with_a_latecomer_a_withdrawal_a_mistyped_sheet_and_a_restart(archive):
    desk = opened(archive, 37, fee=1000, prizes=(50, 30, 20), minutes=60)
    desk.people.keep_apart(["Player 01", "Player 02"])
    desk.people.fix("Player 03", 1)
    assert desk.people.table_sizes() == (4,) * 8 + (5,)
    assert desk.next_step().kind == "draw"
    desk.rounds.draw()
    assert (desk.rounds.known, desk.rounds.quality().repeats, desk.next_step().label) == (3, 0, "Begin round 1")
    desk.rounds.begin()

    before = desk.rounds.seating(1)
    desk.people.sign_up(["Late Lena"])
    [words] = desk.people.check_in(["Late Lena"], now=True)
    assert words.startswith("Late Lena sits down at table")
    assert [[name for name in table if name != "Late Lena"] for table in desk.rounds.seating(1)] == [*map(list, before)]

    check = desk.results.check(1, 1, ["18", "12", "-4", "10"])
    assert check.message == f"The sum is +36 instead of 0. Is the minus missing for {before[0][0]}?"
    with pytest.raises(Refused, match="Round 1, table 1: The sum is"):
        desk.results.enter(1, 1, ["18", "12", "-4", "10"])
    desk.results.enter(1, 1, ["18", "12", "-4", "10"], overrule=True)
    assert (desk.results.card(1, 1).state, desk.results.card(1, 1).status) == ("wrong_sum", "Sum +36")
    first = hand_in(desk) | dict(zip(before[0], (-18, 12, -4, 10), strict=True))
    desk.people.withdraw(["Player 37"])
    next_round(desk)
    play(desk, 2, hands=2)
    assert desk.results.card(2, 2).status == "Hand 3 of 4"
    desk.room.pause()

    seated, clock = desk.rounds.seating(2), desk.room.clock()
    with Archive(archive.path) as again:
        desk = Desk(again, again.latest_nights(1)[0].id)
        assert (desk.round, desk.room.clock(), desk.next_step().label) == (2, clock, "Begin round 3")
        desk.results.enter(1, 1, [-18, 12, -4, 10])
        assert desk.rounds.seating(2) == seated
        second = hand_in(desk, but=[4])
        assert desk.next_step().remark == "Round 2: table 4 is still out."
        third = hand_in(next_round(desk))
        assert desk.next_step().kind == "wait"
        desk.results.enter(2, 4, [1, 2, 3, -6])
        second |= dict(zip(seated[3], (1, 2, 3, -6), strict=True))

        expected = Counter({"Player 37": min(second.values()) + min(third.values())})
        for made in (first, second, third):
            expected.update(made)
        assert desk.standings.totals == dict(expected)
        assert [seat.table for seat in desk.people.person("Player 03").seats] == [1, 1, 1]
        assert not desk.rounds.quality().together
        assert [(award.rank, award.cents) for award in desk.room.awards()] == [(3, 7600), (2, 11400), (1, 19000)]
        labels = []
        while desk.next_step().kind == "reveal":
            labels.append(desk.next_step().label)
            desk.room.reveal()
        assert labels == ["Begin the prize-giving", "Show place 3", "Show place 2", "Show place 1"]
        assert [stage.state for stage in desk.stages()] == ["done"] * 4 + ["now"]


def test_bambuti_with_a_bye_goes_by_the_standings(archive):
    desk = begun(archive, 5, "bambuti", draw="standings")
    byes = []
    for number in (1, 2, 3):
        cards = desk.results.cards(number)
        assert [card.state for card in cards] == ["missing", "missing", "bye"]
        byes.append(cards[2].players[0])
        desk.results.enter(number, 1, [30, 10])
        assert desk.next_step().kind == "wait"
        with pytest.raises(Refused, match="bye"):
            desk.results.enter(number, 3, [5])
        desk.results.enter(number, 2, [12, 20])
        if number < 3:
            leader = desk.standings.ranking[0].name
            assert leader in next_round(desk).rounds.seating(number + 1)[0]
    assert len(set(byes)) == 3
    assert desk.standings.finished
    assert sum(line.place_points for line in desk.standings.ranking) == 9


def test_domino_at_three_tables_where_the_lowest_wins(archive):
    rules = {"preset": "mexican_train", "rounds": 2}
    desk = begun(archive, 10, "domino", rules, rounds=1)
    assert [len(table) for table in desk.rounds.seating(1)] == [3, 3, 4]
    play(desk, 1, hands=2, rules=rules)
    assert desk.results.card(1, 1).state == "done"
    desk.results.enter(1, 2, [500, 600, 700])
    desk.results.enter(1, 3, [0, 900, 900, 950])
    best, second, third, last = desk.rounds.seating(1)[2]
    desk.results.penalise(1, best, 1, "Late")
    lines = {line.name: line for line in desk.standings.ranking}
    assert [lines[name].place_points for name in (best, second, third, last)] == [4, 3, 3, 1]
    assert (lines[best].total, lines[last].rank) == (1, 10)
