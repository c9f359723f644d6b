"""One evening that was kept in two ways, or on two laptops."""

import json

import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.changes_in_words import changed_since
from scorekeeper.app.phones.served import Served
from scorekeeper.app.table import Table
from tests.scorekeeper.app.desk.hall import hand_in, names, next_round, opened
from tests.scorekeeper.app.treasurer import play
from tests.scorekeeper.laptops.club import DAY, asked, choose, level, line, nights, points_of, take
from tests.support import scored


def evening(archive, **settings):
    desk = opened(archive, 8, rounds=1, evening=True, **settings)
    desk.people.sign_up(["Never came"], here=False)
    desk.configure(title="", date=DAY)
    return next_round(desk)


def sheet(path, totals):
    rows = [["Datum", *totals], [f"{DAY:%d.%m.%Y}", *totals.values()], ["14.03.2025", *[1, -1] * 4]]
    (path / "club.csv").write_text("\n".join(";".join(map(str, row)) for row in rows))
    return path / "club.csv"


@pytest.mark.parametrize("source", ["paper", "sheet"])
def test_an_evening_at_tables_and_its_totals_from_another_laptop_are_asked_about(a, b, folder, tmp_path, source):
    made = hand_in(desk := evening(a))
    play(b, made, str(DAY)) if source == "paper" else take(b, sheet(tmp_path, made))
    level(folder, a, b)
    [question] = asked(a)
    choose(a, question, "Only the one from here")
    level(folder, a, b)
    assert ([one.uid for one in nights(b) if one.head.date == DAY], asked(b)) == ([desk.stored.uid], [])


def test_a_sheet_skips_an_evening_that_was_kept_at_tables_also_after_a_correction(a, tmp_path):
    path = sheet(tmp_path, made := hand_in(desk := evening(a)))
    assert [one.fate for one in take(a, path).arrivals] == ["known", "new"]
    desk.results.enter(1, 1, [99, -99, 0, 0], True)
    assert [one.fate for one in take(a, path).arrivals] == ["known", "known"]
    other = dict(zip(made, reversed(made.values()), strict=True))
    assert [one.fate for one in take(a, sheet(tmp_path, other)).arrivals] == ["similar", "known"]


def test_two_nights_are_told_apart_by_their_entries_and_not_by_house_rules(a, b, folder):
    play(a, {"Anna": 5, "Bernd": -5, "Clara": 0, "Dora": 0}, preset="ddv")
    play(b, {"Anna": 7, "Bernd": -7, "Clara": 0, "Dora": 0}, preset="kneipe")
    level(folder, a, b)
    lines = [one.lines for one in asked(a)[0].answers[:2]]
    assert lines == [(f"Points: Anna\u00a0+{own}, Bernd\u00a0−{own}",) for own in (5, 7)]


def test_a_club_evening_is_not_called_a_tournament(a):
    hand_in(evening(a))
    assert changed_since(a.store, 0)[-1] == "2025-03-07 · Doppelkopf · Club evening · 4 entries"


def book_by_phone(served, key):
    entry = {"type": "manual", "points": {served.sitting(1).stored.night.players[0]: 2}}
    return json.loads(served.book(1, served.sitting(1).stored.revision, key, entry))


@pytest.mark.parametrize("goes_on", [False, True])
def test_phone_and_window_go_on_when_their_night_counts_once_with_another(a, b, laptop, folder, goes_on):
    first = line(b, b.begin_night(scored(date=str(DAY))), 2)
    table = Table(a, a.begin_night(scored(date=str(DAY))))
    with Archive(a.path) as own:
        served = Served(own, table.stored.id)
        code, answer = served.codes[1], book_by_phone(served, "one")
        level(folder, a, b)
        if goes_on:
            line(b, first, 3)
            level(folder, a, b)
        own.look_outside()
        assert (served.number_of(code), book_by_phone(served, "one")) == (1, answer)
        book_by_phone(served, "two")
        assert Served(own, nights(a)[0].id).codes[1] == code
    a.look_outside(), table.catch_up()
    assert (table.stored.uid, table.stored.deleted) == (first.uid, False)
    level(folder, a, b)
    assert (points_of(b, first), len(nights(b)), asked(b)) == ([2, 3, 2] if goes_on else [2, 2], 1, [])


def test_phones_desk_and_hidden_standings_go_on_when_their_evening_counts_once_with_another(a, b, folder):
    first, desk = evening(b, seeded=True), evening(a, seeded=True)
    desk.set_room(hidden=True)
    table = Table(a, desk.night(1, 1))
    with Archive(a.path) as own:
        served = Served(own, desk.id)
        code = served.codes[1]
        level(folder, a, b)
        own.look_outside()
        assert served.number_of(code) == 1
        book_by_phone(served, "one")
    a.look_outside(), table.catch_up()
    assert (desk.stored.uid, desk.gone, desk.room_state.hidden) == (first.stored.uid, False, True)
    assert (table.stored.deleted, table.score.totals[names(1)[0]]) == (False, 2)
