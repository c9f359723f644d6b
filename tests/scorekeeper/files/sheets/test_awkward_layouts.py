"""Sheets whose numbers could mislead the reader."""

from itertools import accumulate

import pytest

from tests.scorekeeper.files.sheets.made_up import answers, read, totals

NAMES = "Anna;Bernd;Clara;Dora"
HANDS = ["2;2;-2;-2", "3;-1;-1;-1", "-4;4;4;-4", "1;1;-3;1", "5;-5;5;-5"]
RUNNING = ["2;2;-2;-2", "5;1;-3;-3", "1;5;1;-7", "2;6;-2;-6", "7;1;3;-11"]
SUMS = [7, 1, 3, -11]
WINNERS = ["2;2;;", "5;;;5", ";4;4;", "1;;1;", ";;2;2", "4;4;;"]
WON = [12, 10, 7, 7]
FIVE = ["-;2;2;0;0", "4;-;0;0;4", "1;0;-;1;0", "0;5;0;-;5", "2;0;2;0;-", "-;0;0;1;1"]


def numbered(rows):
    return [f"{number};{row}" for number, row in enumerate(rows, 1)]


def beside(*tables):
    return [";".join(map(str, parts)) for parts in zip(*tables, strict=True)]


def dated(rows):
    return [f"3.{month}.2025;{row}" for month, row in enumerate(rows, 1)]


def in_two_columns(hand):
    return ";".join(f";{value[1:]}" if value[0] == "-" else f"{value};" for value in hand.split(";"))


LAYOUTS = {
    "a winner is no check sum": ([NAMES, *WINNERS], WON),
    "one wins every hand": ([NAMES, "0;2;0;2", "0;0;5;5", "1;0;0;1"], [1, 2, 5, 8]),
    "game value beside few hands": ([f"{NAMES};S", *beside(WINNERS[:4], "2541")], [8, 6, 5, 5]),
    "two losers and a solo mark": (
        [f"{NAMES};Solo", "-1;0;0;0;1", "-3;0;-3;0;0", "0;0;-6;0;1", "-1;0;0;0;1"],
        [-5, 0, -9, 0],
    ),
    "game value beside one who never wins": (
        [f"{NAMES};S", "2;2;0;0;2", "0;1;1;0;1", "4;0;4;0;4", "0;3;3;0;3"],
        [6, 6, 8, 0],
    ),
    "short header, winners": ([f"{NAMES};Emil", *numbered(FIVE)], [7, 7, 4, 2, 10]),
    "short header at both ends": ([NAMES, *numbered(beside(WINNERS, "254124"))], WON),
    "short header, number and date": ([NAMES, *numbered(f"9.1.26;{row}" for row in WINNERS)], WON),
    "short header, value in front": ([NAMES, *beside("21415", HANDS)], SUMS),
    "long header, winners": ([f"Nr;Datum;{NAMES}", *WINNERS], WON),
    "unknown header over the numbers": ([f"Folge;{NAMES}", *numbered(beside(WINNERS, "254124"))], WON),
    "total under each hand": ([NAMES, *(row for pair in zip(HANDS, RUNNING, strict=True) for row in pair)], SUMS),
    "total from the second hand": (
        [NAMES, HANDS[0], *(row for pair in zip(HANDS[1:], RUNNING[1:], strict=True) for row in pair)],
        SUMS,
    ),
    "names below only": ([*HANDS, NAMES], SUMS),
    "plus and minus columns": (["Anna;;Bernd;;Clara;;Dora;", "+;-;" * 4, *map(in_two_columns, HANDS)], SUMS),
    "quoted lines": ([f'"{row}"'.replace(";", ",") for row in (NAMES, *HANDS)], SUMS),
    "party after the points": ([NAMES, *HANDS[:4], "5 (Re);-5;5 Re;-5"], SUMS),
    "lost minus in three hands": ([NAMES, "2;2;-2;-2", "3;1;-1;-1", "-4;4;4;-4"], [1, 7, 1, -7]),
    "rounds played": (
        [f"Datum;Gespielte Runden;{NAMES}", *dated(["20;50;31;64;22", "24;18;70;41;56"])],
        [68, 101, 105, 78],
    ),
}
# Nothing cancels out in these, so the right reading is only the first answer.
ASKED = {
    "game value beside few hands",
    "game value beside one who never wins",
    "short header, winners",
    "short header at both ends",
    "short header, number and date",
    "long header, winners",
    "rounds played",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_totals(layout):
    rows, expected = LAYOUTS[layout]
    reading = read("\n".join(rows))
    assert totals(reading) == dict(zip([*NAMES.split(";"), "Emil"], expected, strict=False))
    assert bool(reading.questions) == (layout in ASKED)


def test_running_winners_with_gaps_keep_all_players():
    hands = [[int(value.replace("-", "0")) for value in row.split(";")] for row in FIVE * 2]
    columns = [
        [total if won else "" for won, total in zip(own, accumulate(own), strict=True)]
        for own in zip(*hands, strict=True)
    ]
    assert list(totals(read("\n".join([f"{NAMES};Emil", *beside(*columns)]))).values()) == [14, 14, 8, 4, 20]


@pytest.mark.parametrize("name", ["KW", "Bock"])
def test_a_player_may_be_named_like_a_column(name):
    found = totals(read("\n".join([f"Anna;Bernd;Clara;{name}", *WINNERS])))
    assert found == dict(zip(["Anna", "Bernd", "Clara", name], WON, strict=True))


def test_a_first_row_that_is_no_hand_is_asked_about():
    assert list(answers(read("\n".join([NAMES, "7;1;3;-11", *HANDS])))[1].values()) == SUMS


def test_nights_side_by_side():
    reading = read("\n".join(["9.1.26;;;;;6.2.26", f"{NAMES};;{NAMES}", *beside(HANDS, [""] * 5, [*HANDS[:0:-1], ""])]))
    nights = [(str(found.score.night.date), found.score.totals["Anna"]) for found in reading.nights]
    assert (nights, reading.findings) == ([("2026-01-09", 7), ("2026-02-06", 5)], [])


def test_a_new_name_in_a_column_is_reported():
    [finding] = read("\n".join([NAMES, *HANDS[:3], ";;;Emil", *HANDS[3:]])).findings
    assert finding.text.startswith("Row 5: “Emil” stands in Dora's column")


def test_names_that_may_stand_too_far_left_are_asked_about():
    rows = dated(["50;31;64;22;40", "18;70;41;56;33", "61;12;30;48;27"])
    [question] = read("\n".join([f"{NAMES};Emil", *rows]), "Doko").questions
    assert "Column F" in question.text


def test_standings_that_jump_like_nights_but_stand_still_for_the_absent_are_asked_about():
    rows = dated(["9;-14;20;-15;0", "9;11;-8;3;-15", "-12;11;15;-20;6", "14;-9;15;2;-22"])
    reading = read("\n".join([f"Datum;{NAMES};Emil", *rows]))
    assert answers(reading)[1] == {"Anna": 14, "Bernd": -9, "Clara": 15, "Dora": 2, "Emil": -22}
