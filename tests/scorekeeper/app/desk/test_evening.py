import datetime

from msgspec.structs import replace

from scorekeeper.app.desk import Desk
from scorekeeper.app.desk.evening import Evening, last_evening, outcome
from scorekeeper.app.desk.year import years_order
from scorekeeper.games import GAMES
from tests.scorekeeper.app.desk.hall import hand_in, names, next_round

GAME = GAMES["doppelkopf"]
RULES = GAME.presets["kneipe"]


def evening(archive, here, day=1, rules=RULES, order=None):
    planned = Evening(GAME.key, rules, tuple(here), last_evening(archive, GAME.key))
    return planned.begin(archive, "", datetime.date(2026, 3, day), None, order)


def test_rounds_are_added_as_it_goes_and_there_is_no_prize_giving(archive):
    desk = evening(archive, names(9))
    hand_in(next_round(desk))
    assert (desk.standings.finished, desk.next_step().label, desk.stages()[-1].label) == (
        True,
        "Another round",
        "Result",
    )
    desk.rounds.draw()
    assert (desk.settings.rounds, desk.standings.finished) == (2, False)
    desk.undo()
    assert desk.standings.finished
    hand_in(next_round(desk))
    desk.rounds.draw()
    desk.end_early()
    assert (desk.round, desk.standings.finished, desk.rounds.plan) == (2, True, ())
    assert outcome(desk).table.totals == desk.standings.made


def test_the_next_is_set_up_as_the_last_and_a_fixed_table_outlasts_a_missed_week(archive):
    first = evening(archive, names(10))
    first.configure(minutes=60, fee=200)
    first.people.fix("Player 10", 1)
    hand_in(next_round(first))
    first.people.exclude("Player 01")
    second = evening(archive, names(8), 8)
    assert (second.settings.minutes, second.settings.fee, second.tournament.present) == (60, 200, tuple(names(8)))
    assert "Player 09" not in second.tournament.players
    assert evening(archive, names(10), 15).settings.fixed == {"Player 10": 1}


def test_the_years_best_sit_at_table_1_and_a_newcomer_last(archive):
    first = evening(archive, names(8))
    hand_in(next_round(first))
    order = years_order(archive, "2026", GAME, RULES)
    second = next_round(evening(archive, ["New", *names(8)], 8, order=order))
    assert [first.standings.totals[name] for name in order] == sorted(first.standings.totals.values(), reverse=True)
    assert second.rounds.seating(1) == (tuple(order[:4]), (*order[4:], "New"))
    assert ["the year's table" in desk.rounds.in_words(1) for desk in (first, second)] == [False, True]


def test_going_home_early_gains_nothing_once_only_losses_are_written(archive):
    desk, minus = evening(archive, names(8)), replace(RULES, writing="minus")
    assert desk.settings.missed == "zero"
    assert evening(archive, names(8), 8, minus).settings.missed == "worst"
    desk.configure(rules=minus)
    assert desk.settings.missed == "worst"


def test_a_tournament_that_is_not_ticked_stays_out_of_the_years_table(archive):
    desk = Desk.create(
        archive, GAME.key, RULES, date=datetime.date(2026, 3, 1), players=names(4), ranked=False, rounds=1
    )
    hand_in(next_round(desk))
    assert years_order(archive, "2026", GAME, RULES) == []
    assert last_evening(archive, GAME.key) is None


def test_the_years_table_also_seats_a_latecomer_and_a_second_thought(archive):
    hand_in(next_round(evening(archive, names(8))))
    best, *others = order = years_order(archive, "2026", GAME, RULES)
    second = evening(archive, sorted(others), 8)
    second.configure(seeded=True)
    second.people.sign_up([best])
    assert next_round(second).rounds.seating(1) == (tuple(order[:4]), tuple(order[4:]))


def test_filed_under_its_year_it_follows_its_date_and_the_undo(archive):
    desk = evening(archive, names(8))
    desk.configure(date=datetime.date(2027, 1, 8))
    assert archive.season(desk.stored.season_id).name == "2027"
    desk.undo()
    assert archive.season(desk.stored.season_id).name == "2026"
