"""Each row of the manual's table of questions: what counts until it is answered, and after."""

from itertools import permutations

import pytest
from msgspec.structs import replace

from scorekeeper.app import questions, seasons
from scorekeeper.app.desk import Desk
from scorekeeper.app.import_outcomes import Unsettled
from scorekeeper.app.reports import load_settings, save_settings
from scorekeeper.errors import Refused
from scorekeeper.files.night_file import write_night
from scorekeeper.games.correction import delete_entry, insert_entry, replace_entry
from scorekeeper.games.entries import Manual
from scorekeeper.i18n import speaking
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.desk.hall import begun, book, next_round, opened
from tests.scorekeeper.app.treasurer import note, play, set_rate
from tests.scorekeeper.laptops.club import DAY, asked, choose, level, line, nights, points_of, shown, take
from tests.support import hand, scored

HERE, THERE = "As it was here", "From the other laptop"


@pytest.fixture
def night(a, b, folder):
    stored = line(a, line(a, a.begin_night(scored(date="2025-03-07")), 1), 2)
    level(folder, a, b)
    return stored


@pytest.fixture
def meet(a, b, folder):
    """Gives the one question that both then have."""

    def meet(count=1):
        level(folder, a, b)
        assert shown(a) == shown(b)
        assert (len(asked(a)), a.is_provisional()) == (count, bool(count))
        return next(iter(asked(a)), None)

    return meet


def amend(archive, night, change, *arguments):
    stored = archive.same_night(night)
    archive.apply(stored, change(stored.counted(), *arguments).recomputed, lambda: "Correct")


def anna(points):
    return Manual(points={"Anna": points})


def test_of_two_values_the_later_counts_and_both_are_shown_in_words(a, b, night, meet):
    amend(a, night, replace_entry, 0, anna(10))
    b.store.log.latest_time = lambda: a.store.log.latest_time()
    amend(b, night, replace_entry, 0, anna(20))
    here, there = meet().answers
    assert (points_of(a, night), here.holds, there.holds) == ([20, 2], False, True)
    assert "Anna\u00a0+10" in here.lines[0] and "Anna\u00a0+22" in there.totals
    choose(a, meet(), HERE)
    meet(0)
    assert points_of(b, night) == [10, 2]


def test_an_answer_can_be_undone_and_is_then_asked_again(a, b, night, meet):
    line(a, night, 3), line(b, line(b, night, 4), 5)
    choose(a, meet(), HERE)
    assert points_of(a, night) == [1, 2, 3]
    a.undo(ARCHIVE)
    assert points_of(a, night) == [1, 2, 4, 5]
    choose(a, meet(), HERE)
    meet(0)
    assert points_of(b, night) == [1, 2, 3]


def test_equal_results_ask_nothing(a, b, night, meet):
    for one in (a, b):
        amend(one, night, replace_entry, 0, anna(10))
        line(one, night, 3)
        one.rename_player("Dora", "Doro")
    line(b, night, 4)
    meet(0)
    assert points_of(a, night) == [10, 2, 3, 4]


def test_the_longer_way_counts_whole_and_the_table_plays_on_while_the_question_is_open(a, b, night, meet):
    line(a, night, 3), line(b, line(b, night, 4), 5)
    a.set_details(a.night(night.id), night.night.date, "At Anna's")
    meet()
    line(a, night, 6)
    question = meet()
    assert (points_of(b, night), b.same_night(night).night.title) == ([1, 2, 4, 5, 6], "At Anna's")
    choose(a, question, HERE)
    meet(0)
    assert points_of(b, night) == [1, 2, 3]


def test_hands_inserted_on_both_sides_are_not_added_up(a, b, night, meet):
    amend(a, night, insert_entry, 0, anna(7)), amend(b, night, insert_entry, 1, anna(7))
    meet()
    assert sum(points_of(a, night)) == 10


@pytest.mark.parametrize("removal", ["night deleted", "last hand undone", "hand deleted"])
def test_what_was_deleted_and_also_built_on_stays(a, b, night, meet, removal):
    if removal == "hand deleted":
        amend(a, night, delete_entry, 0), amend(b, night, replace_entry, 0, anna(9))
    else:
        a.delete_nights([night.id]) if removal == "night deleted" else a.undo(night.id)
        line(b, night, 3)
    wanted = points_of(b, night)
    question = meet()
    assert (points_of(a, night), len(nights(a))) == (wanted, 1)
    choose(a, question, HERE)
    meet(0)
    left = {"night deleted": [], "last hand undone": [[1]], "hand deleted": [[2]]}[removal]
    assert [points_of(b, one) for one in nights(b)] == left


def test_a_night_that_was_paid_for_is_not_deleted_in_silence(a, b, night, meet):
    a.delete_nights([night.id])
    note(b, 1, "payment", 100, "Anna", night_id=b.same_night(night).id)
    assert "deleted on one laptop" in meet().text


def test_a_result_typed_for_seats_that_were_swapped_keeps_its_seats(a, b, folder, meet):
    desk = begun(a, 8)
    level(folder, a, b)
    before = desk.rounds.seating(1)
    desk.rounds.swap(1, before[0][0], before[1][0])
    Desk(b, nights(b)[0].id).results.enter(1, 2, [1, 2, 3, -6])
    question = meet()
    assert (desk.rounds.seating(1), desk.results.card(1, 2).sheet) == (before, (1, 2, 3, -6))
    choose(a, question, HERE)
    assert desk.rounds.seating(1)[0][0] == before[1][0]


def test_a_table_typed_in_two_ways_leaves_the_other_tables_alone(a, b, folder, meet):
    desk = begun(a, 12)
    level(folder, a, b)
    there = Desk(b, nights(b)[0].id)
    desk.results.enter(1, 1, [1, -1, 0, 0]), desk.results.enter(1, 2, [2, -2, 0, 0])
    there.results.enter(1, 1, [9, -9, 0, 0]), there.results.enter(1, 3, [3, -3, 0, 0])
    choose(a, meet(), THERE)
    meet(0)
    assert [card.sheet[0] for card in there.results.cards(1)] == [9, 2, 3]


@pytest.mark.parametrize(("title", "left"), [("These are two", 2), ("Only the one from here", 1)])
def test_similar_nights_both_count(a, b, meet, title, left):
    play(a), play(b, {"Anna": 1, "Bernd": -1, "Clara": 0, "Dora": 0})
    question = meet()
    assert len(nights(a)) == 2
    choose(a, question, title)
    meet(0)
    assert (len(nights(b)), nights(b)[0].counted().totals["Anna"] if left == 1 else 30) == (left, 30)


@pytest.mark.parametrize("gain", ["night", "booking", "points"])
def test_a_season_that_was_closed_without_something_is_open(a, b, folder, meet, gain):
    play(a)
    level(folder, a, b)
    seasons.close_season(a, 1, DAY)
    {
        "night": lambda: play(b, date="2020-05-05"),
        "booking": lambda: note(b, 1, "income", 100),
        "points": lambda: seasons.give_points(b, 1, "doppelkopf", "Anna", 5, DAY),
    }[gain]()
    question = meet()
    assert a.season(1).closed is None
    choose(a, question, "It stays closed")
    meet(0)
    assert b.season(1).closed == DAY


def test_two_players_with_one_name_stay_two_until_they_are_merged(a, b, folder, meet):
    play(a)
    level(folder, a, b)
    a.rename_player("Anna", "Otto")
    play(b, {"Otto": 5, "Bernd": -5}, date="2020-02-02")
    question = meet()
    assert {"Otto", "Otto (2)"} < {one.name for one in a.players()}
    choose(a, question, "They are one")
    meet(0)
    assert [one.counted().totals["Otto"] for one in nights(b)] == [30, 5]


@pytest.mark.parametrize("answer", ["They are one", "These are two"])
def test_a_rename_to_another_spelling_of_the_other_laptops_newcomer_is_asked_about(a, b, folder, meet, answer):
    play(a)
    level(folder, a, b)
    a.rename_player("Anna", "Otto")
    play(b, {"otto": 5, "Bernd": -5}, date="2020-02-02")
    choose(a, meet(), answer)
    meet(0)
    assert sum(one.name.lower().startswith("otto") for one in b.players()) == (1 if answer == "They are one" else 2)


def test_two_seasons_with_one_name_stay_two_until_they_are_merged(a, b, folder, meet):
    play(a)
    level(folder, a, b)
    save_settings(a, 1, load_settings(a, 1), "Cup")
    play(b, date="2020-02-02", season="Cup")
    choose(a, meet(), "They are one")
    meet(0)
    assert (len(b.seasons()), b.seasons()[0].name) == (1, "Cup")


def test_players_who_were_merged_but_sat_together_stay_two(a, b, folder, meet):
    play(a), play(a, {"Ana": 1, "Bernd": -1}, date="2020-02-01")
    level(folder, a, b)
    a.merge_players("Ana", "Anna")
    play(b, {"Ana": 5, "Anna": -5}, date="2020-03-01")
    assert "sat in the same night" in meet().text
    assert nights(a)[-1].counted().totals == {"Ana": 5, "Anna": -5}


def test_a_rate_set_differently_is_shown_in_both_languages(a, b, night, meet):
    set_rate(a, 1, mode="minus", cents=10), set_rate(b, 1, mode="minus", cents=20)
    assert [answer.lines[0][:5] for answer in meet().answers] == ["€0.10", "€0.20"]
    with speaking("de"):
        assert "0,10" in asked(a)[0].answers[0].lines[0]


@pytest.mark.parametrize(("prefer", "points"), [("file", [1, 2, 4]), ("stored", [1, 2, 3])])
def test_an_import_stores_nothing_until_a_side_is_preferred_and_then_asks_no_more(a, b, night, prefer, points):
    line(a, night, 3), line(b, night, 4), play(b, date="2025-05-05")
    before = shown(a)
    with pytest.raises(Unsettled):
        take(a, b.path)
    assert shown(a) == before
    take(a, b.path, prefer), take(b, a.path)
    assert (points_of(b, night), len(nights(a)), asked(b)) == (points, 2, [])


def test_a_question_that_was_answered_elsewhere_is_not_answered_again(a, b, night, meet):
    line(a, night, 3), line(b, night, 4)
    question = meet()
    choose(b, asked(b)[0], HERE)
    meet(0)
    with pytest.raises(Refused, match="answered or has changed"):
        questions.answer(a, question, question.answers[0])


@pytest.mark.parametrize("corrected_again", [False, True])
def test_an_open_question_outlasts_a_second_one_about_the_same_night(a, b, night, meet, corrected_again):
    amend(a, night, replace_entry, 0, anna(10)), amend(b, night, replace_entry, 0, anna(20))
    meet()
    line(a, night, 3), line(b, night, 4)
    if corrected_again:
        amend(b, night, replace_entry, 0, anna(30))
    meet()
    line(a, night, 5)
    offered = " ".join(text for answer in meet().answers for text in answer.lines)
    assert {f"+{points}" for points in (10, 20, 3, 4)} <= set(offered.split())


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_hand_that_two_of_three_laptops_share_is_asked_about(a, b, laptop, folder, order):
    desk, c = begun(a, 8, fee=100), laptop("c")
    level(folder, a, b, c)
    second, third = (Desk(one, nights(one)[0].id) for one in (b, c))
    name = desk.rounds.seating(1)[1][0]
    book(third, 2, Manual(points={name: 6}))
    take(a, c.path)
    book(second, 2, Manual(points={name: 7}))
    next_round(second)
    steps = [lambda: desk.people.set_paid([name]), lambda: third.configure(minutes=5), lambda: second.configure("x")]
    for at in order:
        steps[at]()
    level(folder, a, b, c)
    assert sorted(answer.lines[0][-2:] for answer in asked(a)[0].answers) == ["+6", "+7"]


def test_two_who_each_keep_only_their_own_night_do_not_lose_both(a, b, meet):
    play(a), play(b, {"Anna": 1, "Bernd": -1, "Clara": 0, "Dora": 0})
    meet()
    for one in (a, b):
        choose(one, asked(one)[0], "Only the one from here")
    meet(2)
    assert len(nights(a)) == 2


@pytest.mark.parametrize(("prefer", "total"), [("stored", 30), ("file", 1)])
def test_preferring_a_side_counts_one_of_two_similar_nights(a, b, prefer, total):
    play(a), play(b, {"Anna": 1, "Bernd": -1, "Clara": 0, "Dora": 0})
    take(a, b.path, prefer)
    assert ([one.counted().totals["Anna"] for one in nights(a)], len(a.deleted_nights())) == ([total], 1)


def test_preferring_a_side_answers_what_the_folder_has_already_asked(a, b, night, meet):
    line(a, night, 3), line(b, night, 4)
    meet()
    take(a, b.path, "file")
    assert (points_of(a, night), asked(a)) == ([1, 2, 4], [])


def test_a_table_that_came_as_a_night_file_is_asked_about_beside_its_tournament(a, b, meet, tmp_path):
    desk = begun(a, 8)
    desk.results.enter(1, 1, [1, -1, 0, 0])
    write_night(desk.night(1, 1).night, tmp_path / "table.json", desk.night(1, 1).uid, "2026")
    take(b, tmp_path / "table.json")
    choose(a, meet(), "Only the one from here")
    assert [one.uid for one in nights(a)] == [desk.stored.uid]


def test_seats_swapped_in_the_proposed_draw_are_not_overruled_in_silence(a, b, folder, meet):
    desk = opened(a, 8)
    desk.rounds.draw()
    level(folder, a, b)
    (one, two, *_), (three, *_) = desk.rounds.seating(1)
    desk.rounds.swap(1, one, three)
    Desk(b, nights(b)[0].id).rounds.swap(1, two, three)
    choose(a, meet(), HERE)
    assert desk.rounds.seating(1)[0][:2] == (three, two)


def test_keeping_a_deleted_hand_keeps_the_deal_after_it(a, b, folder, meet):
    night = a.begin_night(scored(*[hand("Anna", "Bernd", value=value) for value in (1, 2, 3)]))
    amend(a, night, replace_entry, 0, replace(night.night.entries[0], value=9))
    level(folder, a, b)
    amend(a, night, delete_entry, 1)
    amend(b, night, replace_entry, 1, replace(night.night.entries[1], value=8))
    wanted = b.same_night(night).night
    meet()
    choose(b, asked(b)[0], HERE)
    assert b.same_night(night).night == wanted


def test_a_closed_season_is_shown_with_both_tables(a, b, folder, meet):
    play(a)
    level(folder, a, b)
    seasons.close_season(a, 1, DAY)
    play(b, {"Dora": 100, "Anna": -100}, date="2020-05-05")
    assert [answer.totals.split(" · ")[0] for answer in meet().answers] == [
        "Doppelkopf: Dora\u00a0+70",
        "Doppelkopf: Anna\u00a0+30",
    ]


def test_deleting_a_night_with_an_open_question_can_be_undone(a, b, folder, meet):
    night = a.begin_night(scored())
    level(folder, a, b)
    line(a, night, 1), line(b, night, 2)
    meet()
    b.delete_nights([b.same_night(night).id])
    b.undo(ARCHIVE)
    assert (len(nights(b)), len(asked(b))) == (1, 1)
