"""Seats, teams, prizes and disqualifications that two laptops change at the same time."""

import pytest

from scorekeeper.app.desk import Desk
from scorekeeper.records import ARCHIVE
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import begun, hand_in, names, next_round, opened
from tests.scorekeeper.laptops.club import asked, choose, level, nights, shown


def test_both_sides_changes_count_and_nobody_is_in_two_teams(a, b, folder):
    one, two, three, four, *_others = names(6)
    here = opened(a, 6)
    level(folder, a, b)
    there = Desk(b, nights(b)[0].id)
    here.people.exclude(one)
    there.people.exclude(two)
    here.people.set_groups(three, "Reds", "Leer")
    there.people.set_groups(three, "Blues", "Leer")
    here.people.set_groups(four, "Alone", "Emden")
    here.prizes.set_awards([Award(what="Ham", among=(three, four)), Award(what="Wine", round=3)])
    there.people.remove(four)
    there.configure(rounds=2)
    level(folder, a, b)
    assert sorted(nights(a)[0].tournament.settings.team_of) == [three, four]
    [question] = asked(a)
    assert [[line.split()[-1] for line in one.lines if f"{three} · Team" in line] for one in question.answers] == [
        ["Reds"],
        ["Blues"],
        ["Blues"],
    ]
    choose(a, question, "From the other laptop")
    level(folder, a, b)
    for archive in (a, b):
        settings = nights(archive)[0].counted().tournament.settings
        assert (set(settings.excluded), settings.clubs) == ({one, two}, {three: "Leer"})
        assert (settings.teams, settings.awards) == ({"Blues": (three,)}, (Award(what="Ham", among=(three,)),))


HERE, THERE = "As it was here", "From the other laptop"
HAM, WINE, SAUSAGE = (Award(what=what, place=at) for at, what in enumerate(["Ham", "Wine", "Sausage"], 1))


@pytest.fixture
def meet(a, b, folder):
    """Gives the desk on the second laptop."""

    def meet(questions=0):
        level(folder, a, b)
        assert (len(asked(a)), shown(a)) == (questions, shown(b))
        return Desk(b, nights(b)[0].id)

    return meet


def sheets(desk):
    return [card.sheet and card.sheet[0] for card in desk.results.cards(1)]


@pytest.mark.parametrize("answer", [HERE, THERE])
def test_a_latecomer_at_one_table_leaves_the_other_tables_alone(a, meet, answer):
    here = begun(a, 8)
    there = meet()
    there.people.sign_up(["Ida"], here=False)
    there.people.check_in(["Ida"], now=True)
    assert "Ida" in there.rounds.seating(1)[1]
    there.results.enter(1, 2, [5, 1, -1, -3, -2])
    here.results.enter(1, 1, [1, -1, 0, 0]), here.results.enter(1, 2, [2, -2, 0, 0])
    meet(1)
    assert not any("table 1" in line for one in asked(a)[0].answers for line in one.lines)
    choose(a, asked(a)[0], answer)
    assert sheets(meet()) == [1, 2 if answer == HERE else 5]


@pytest.mark.parametrize("answer", [HERE, THERE])
def test_tables_that_exchanged_players_are_asked_about_together_and_no_others(a, meet, answer):
    here = begun(a, 16)
    there, before = meet(), here.rounds.seating(1)
    there.rounds.swap(1, before[0][0], before[2][0])
    swapped = there.rounds.seating(1)
    there.results.enter(1, 4, [4, -4, 0, 0])
    here.results.enter(1, 1, [1, -1, 0, 0]), here.results.enter(1, 2, [2, -2, 0, 0])
    meet(1)
    here.results.enter(1, 4, [6, -6, 0, 0], True)
    choose(a, asked(a)[0], answer)
    assert meet().rounds.seating(1) == (before if answer == HERE else swapped)
    assert sheets(there)[1::2] == [2, 6]


def test_prizes_added_and_changed_on_two_laptops_all_count(a, meet):
    here, cup, bread = opened(a, 8), Award(what="Cup", place=1), Award(what="Bread", place=-1)
    here.prizes.set_awards([HAM])
    there = meet()
    here.prizes.set_awards([cup, SAUSAGE, bread])
    there.prizes.set_awards([HAM, WINE, bread])
    assert meet().settings.awards == (cup, WINE, SAUSAGE, bread)
    (
        here.prizes.set_awards([cup, WINE, bread]),
        there.prizes.set_awards([cup, WINE, SAUSAGE, Award(cents=5, place=4), bread]),
    )
    meet().undo()
    assert meet().settings.awards == (cup, WINE, bread)


@pytest.mark.parametrize("instead", [[], [Award(what="Cup")]])
def test_one_prize_changed_on_two_laptops_is_asked_about(a, meet, instead):
    here, better = opened(a, 8), Award(what="Ham", donor="Kruse")
    here.prizes.set_awards([HAM, WINE])
    there = meet()
    here.prizes.set_awards([*instead, WINE])
    there.prizes.set_awards([better, WINE, SAUSAGE])
    assert meet(1).settings.awards == (better, WINE, SAUSAGE)
    choose(a, asked(a)[0], HERE)
    assert meet().settings.awards == (*instead, WINE, SAUSAGE)


def test_a_files_prizes_keep_their_order_and_their_doubles(a):
    desk = opened(a, 8, awards=[{"what": "Wine", "place": 2}, {"what": "Ham"}, {"what": "Wine", "place": 2}])
    assert desk.settings.awards == (WINE, HAM, WINE)


def test_lots_for_two_ties_both_count_and_two_for_one_tie_are_asked_about(a, meet):
    here = begun(a, 8, rounds=1, prizes=[40, 30, 20, 10], fee=500)
    for table in (1, 2):
        here.results.enter(1, table, [3, 1, -1, -3])
    there, best = meet(), here.standings.best_first
    wanted = best[1], best[0], best[3], best[2]
    here.prizes.draw_lot(wanted[:2]), there.prizes.draw_lot(wanted[2:])
    assert (tuple(meet().standings.best_first[:4]), there.prizes.ties()) == (wanted, [])
    here.prizes.draw_lot(best[4:6]), there.prizes.draw_lot(best[5:3:-1])
    meet(1)
    choose(a, asked(a)[0], HERE)
    assert tuple(meet().standings.best_first[:6]) == (*wanted, *best[4:6])


@pytest.mark.parametrize("answer", [HERE, THERE])
def test_a_round_that_was_cut_and_given_a_prize_stays_until_someone_answers(a, meet, answer):
    here, prize = begun(a, 8), Award(what="Wine", round=2)
    there = meet()
    there.prizes.set_awards([prize])
    here.end_early()
    meet(1)
    hand_in(here)
    assert (meet(1).settings.rounds, there.settings.awards) == (3, (prize,))
    choose(a, asked(a)[0], answer)
    assert (meet().settings.rounds, there.settings.awards) == ((1, ()) if answer == HERE else (3, (prize,)))
    a.undo(ARCHIVE)
    assert meet(1).settings.awards == (prize,)


def cut_and_given_a_prize(a, meet):
    here, there = begun(a, 8), meet()
    there.prizes.set_awards([Award(what="Wine", round=2)])
    here.end_early()
    meet(1)
    hand_in(here)
    return here, meet(1)


def test_setting_the_rounds_anew_ends_the_question_about_them(a, meet):
    here, there = cut_and_given_a_prize(a, meet)
    here.configure(rounds=5)
    assert (meet().settings.rounds, len(there.settings.awards)) == (5, 1)


def test_a_version_that_no_longer_fits_does_not_hide_the_rest_of_its_side(a, meet):
    here, there = cut_and_given_a_prize(a, meet)
    next_round(here)
    here.configure(fee=500), there.configure(fee=700)
    meet(1)
    choose(a, asked(a)[0], HERE)
    assert (meet().settings.fee, there.settings.rounds, len(there.tournament.rounds)) == (500, 3, 2)


def test_a_team_and_a_club_in_two_spellings_are_one(a, meet):
    (one, two, three), here = names(3), opened(a, 8)
    there = meet()
    for name in (one, three):
        here.people.set_groups(name, "Die Füchse", "sv leer")
    for name in (two, three):
        there.people.set_groups(name, "die füchse", "SV Leer")
    assert {team: set(own) for team, own in meet().settings.teams.items()} == {"Die Füchse": {one, two, three}}
    assert set(there.settings.clubs.values()) == {"SV Leer"}
    here.people.set_paid([one]), there.people.set_groups(two, "Owls", "")
    assert meet().settings.teams["Owls"] == (two,)


def test_two_teams_that_a_file_spells_almost_alike_stay_two(a):
    desk = opened(a, 8)
    desk.configure(teams=(teams := {"A": tuple(names(1)), "a": tuple(names(2)[1:])}))
    desk.people.set_paid(names(1))
    assert desk.settings.teams == teams
