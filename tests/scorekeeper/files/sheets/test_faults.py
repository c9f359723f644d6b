"""Each kind of sheet that could be stored wrong without a word."""

import datetime
import io

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from scorekeeper.files.found import TabSpot
from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.loading import read_cells
from tests.scorekeeper.files.sheets.made_up import answers, read, totals
from tests.scorekeeper.files.sheets.test_layouts import (
    HANDS,
    NAMES,
    RUNNING,
    TOTALS,
    TWICE,
    after,
    before,
    counted,
    sheet,
    texts,
)

JANUARY = [f"Nr;{NAMES}", *counted(HANDS)]
FEBRUARY = [f"Nr;{NAMES}", *counted(["1;-1;1;-1", "-2;-2;6;-2", "3;3;-3;-3", "-1;1;1;-1"])]
BOTH = {"Anna": 8, "Bernd": 2, "Clara": 8, "Dora": -18}
TRAIN = ["0;23;41", "15;0;8", "34;19;0", "0;47;12", "21;6;0"]
SUMS = ";".join(f"Summe {name}" for name in TOTALS)


def workbook(hidden=(), epoch=None, **tabs):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch or book.epoch
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            tab.append([int(text) if text.lstrip("-").isdigit() else text or None for text in row.split(";")])
    book.save(data)
    return data.getvalue()


def lines(*days):
    return [f"{day};{name};{points}" for name, points in TOTALS.items() for day in days]


READ = {
    "sums right of the points": (sheet(f"{NAMES};{SUMS}", after(HANDS, *RUNNING)), TOTALS, 1),
    "sums left of the points": (sheet(f"{SUMS};{NAMES}", after(RUNNING, *HANDS)), TOTALS, 1),
    "marks": (sheet(NAMES, "2*;2;-2;-2", "3 (Solo);-1;-1;-1", "-4;4 Re;4;-4", "1;1;-3 S;1", HANDS[4]), TOTALS, 1),
    "one who seldom loses": (
        sheet(NAMES, "-2;-2;0;0", "0;-3;-3;0", "-1;0;-1;0", "0;0;0;9", "-4;-4;0;0", "0;-1;-1;0"),
        {"Anna": -7, "Bernd": -10, "Clara": -5, "Dora": 9},
        1,
    ),
    "rounds that happen to rise": (
        sheet("Domino, Punkte pro Runde", "Runde;Al;Bo", "1;3;5", "2;8;9", "3;14;20", "4;19;26"),
        {"Al": 44, "Bo": 60},
        1,
    ),
    "figures above the hands": (sheet(f";{NAMES}", "Spiele;5;5;5;5", "Platz;1;3;2;4", counted(HANDS)), TOTALS, 1),
    "sums of each round": (
        sheet(f"Spiel;{NAMES}", counted(HANDS), "Runde 1;7;1;3;-11", counted(HANDS, 6), "Runde 2;7;1;3;-11"),
        TWICE,
        1,
    ),
    "players named like headers": (
        sheet("Nr;Bock;Kasse;Ort;Ende", counted(HANDS)),
        dict(zip(["Bock", "Kasse", "Ort", "Ende"], TOTALS.values(), strict=True)),
        1,
    ),
    "players named like months": (
        sheet("Nr;April;Mai;August;Jan", counted(HANDS)),
        dict(zip(["April", "Mai", "August", "Jan"], TOTALS.values(), strict=True)),
        1,
    ),
    "a row for each player and night": (sheet("Datum;Name;Punkte", lines("9.1.26", "6.2.26")), TWICE, 2),
    "names and points in pairs": (
        sheet(
            "Datum;" + ";".join(f"Spieler {seat};Punkte {seat}" for seat in "1234"),
            "9.1.26;Anna;12;Bernd;-4;Clara;-10;Dora;2",
            "6.2.26;Bernd;5;Anna;-5;Dora;-13;Clara;13",
        ),
        TOTALS,
        2,
    ),
    "a tournament's list": (
        sheet(
            "Platz;Vorname;Nachname;Verein;Runde 1;Runde 2;Summe",
            "1;Anna;Meier;Nord;20;11;31",
            "2;Anna;Schulz;Süd;3;4;7",
            "3;Bernd;Meier;Nord;-23;-15;-38",
        ),
        {"Anna Meier": 31, "Anna Schulz": 7, "Bernd Meier": -38},
        1,
    ),
    "names after their points": (sheet("Punkte;Name", "7;Anna", "1;Bernd", "3;Clara", "-11;Dora"), TOTALS, 1),
    "names and points alone": (sheet("Anna;7", "Bernd;1", "Clara;3", "Dora;-11"), TOTALS, 1),
    "a column a month": (
        sheet(";Mai;Juni;Summe", "Anna;40;-26;14", "Bernd;-3;5;2", "Clara;-17;23;6", "Dora;-20;-2;-22"),
        TWICE,
        2,
    ),
    "nights that only add up without the absent": (
        sheet(f"Datum;{NAMES};Emil", "9.1.26;9;-4;3;-8;", "6.2.26;12;-2;;-11;1"),
        {"Anna": 21, "Bernd": -6, "Clara": 3, "Dora": -19, "Emil": 1},
        2,
    ),
    "a player with nothing but zeros": (
        sheet(f"{NAMES};Emil", ";2;2;0;0", "3;;0;3;0", "0;1;;1;0"),
        {"Anna": 3, "Bernd": 3, "Clara": 2, "Dora": 4, "Emil": 0},
        1,
    ),
    "a player whose points count 1, 2, 3": (
        sheet("Name;Runde 1;Runde 2;Gesamt", "Al;1;2;3", "Bo;-9;4;-5", "Cy;5;-7;-2", "Di;3;1;4"),
        {"Al": 3, "Bo": -5, "Cy": -2, "Di": 4},
        1,
    ),
    "points under a header that may mean a night": (
        sheet("Name;Mittag;Abend;Punkte", "Anna;3;4;7", "Bernd;6;-5;1", "Clara;-5;8;3", "Dora;-4;-7;-11"),
        TOTALS,
        1,
    ),
    "the surname before the first name": (
        sheet("Name;Vorname;Punkte", "Meier;Inge;9", "Meier;Hans;-5", "Wolf;Hans;-4"),
        {"Inge Meier": 9, "Hans Meier": -5, "Hans Wolf": -4},
        1,
    ),
    "pairs in which all keep their seats": (
        sheet(
            "Datum;" + ";".join(f"Spieler {seat};Punkte {seat}" for seat in "1234"),
            "9.1.26;Anna;12;Bernd;-4;Clara;-10;Dora;2",
            "6.2.26;Anna;-5;Bernd;5;Clara;10;Dora;-10",
        ),
        {"Anna": 7, "Bernd": 1, "Clara": 0, "Dora": -8},
        2,
    ),
    "nights side by side with other players": (
        sheet("9.1.26;;;;6.2.26", f"{NAMES};Emil;Bernd;Clara;Dora", after(HANDS, *HANDS)),
        TWICE | {"Anna": 7, "Emil": 7},
        2,
    ),
    "one night's sum beside another's hand": (
        sheet(
            f"Nr;{NAMES};Nr;{NAMES}", after([*counted(HANDS[:2]), "Summe;5;1;-3;-3", ";;;;", ";;;;"], *counted(HANDS))
        ),
        {"Anna": 12, "Bernd": 2, "Clara": 0, "Dora": -14},
        2,
    ),
    "the ranking below the hands": (sheet(JANUARY, "", "Name;Punkte", "Anna;7", "Bernd;1", "Dora;-8"), TOTALS, 1),
    "running totals that begin again at 1": (sheet(f"Nr;{NAMES}", counted(RUNNING), counted(RUNNING)), TWICE, 1),
    "a month's sum among the nights": (
        sheet(
            f"Datum;{NAMES}", "9.1.26;40;-3;-17;-20", "16.1.26;-33;4;20;9", "Januar 2026;7;1;3;-11", "6.2.26;7;1;3;-11"
        ),
        TWICE,
        3,
    ),
    "nights that the numbering tells apart": (
        sheet(f"Nr;{NAMES}", "Erster Abend", counted(HANDS), "Zweiter Abend", counted(HANDS)),
        TWICE,
        2,
    ),
    "a time for each hand": (sheet(f"timestamp;{NAMES}", counted(HANDS, 1767990000)), TOTALS, 1),
}


@pytest.mark.parametrize("kind", READ)
def test_it_is_read_right(kind):
    text, expected, nights = READ[kind]
    reading = read(text)
    assert (totals(reading), len(reading.nights), reading.questions) == (expected, nights, [])


ASKED = {
    "ticks beside a value": sheet(f"{NAMES};Wert", "1;1;-1;-1;2", "1;-1;1;-1;3", "-1;-1;1;1;5", "-1;1;1;-1;4"),
    "places, not points": sheet(f"Datum;{NAMES}", "9.1.26;1;2;3;4", "6.2.26;2;1;4;3", "6.3.26;4;3;1;2"),
    "running totals in a list": sheet(
        "Datum;Name;Punkte", [f"9.1.26;{n};{v}" for row in RUNNING for n, v in zip(TOTALS, row.split(";"), strict=True)]
    ),
    "a list with a garbled number": sheet("Datum;Name;Punkte", "9.1.26;Emil;ca 12", lines("9.1.26")),
    "a row of garbled numbers": sheet(NAMES, HANDS[:2], "1/2;1/2;-1/2;-1/2", HANDS[2:]),
    "euros": sheet(f"Datum;{NAMES}", "9.1.26;1,20;0,50;2,00;0", "6.2.26;0,70;3,10;0;1,00"),
    "a household's costs": sheet("Monat;Miete;Strom;Essen", "Mai;800;60;320", "Juni;800;65;290", "Juli;800;58;350"),
    "the weather": sheet("Datum;Kiel;Ulm;Jena;Trier", "9.1.26;9;2;4;8", "6.2.26;1;11;3;2", "6.3.26;12;3;14;9"),
    "sales with their sum": sheet("Monat;Nord;Süd;West", "Mai;90;20;45", "Juni;15;85;30", "Summe;105;105;75"),
    "a few season totals": sheet(f"Datum;{NAMES}", "9.1.26;0;-20;28;-8", "6.2.26;1;9;-1;-9"),
    "rounds or nights": sheet("Name;1;2;3", "Al;40;-26;9", "Bo;-3;25;-31", "Cy;-17;23;8", "Di;-20;-22;14"),
    "totals that may go on or begin again": sheet(
        f"Datum;{NAMES}",
        before("9.1.26", ["1;1;1;-3", "5;-3;5;-7", "4;-2;4;-6"]),
        "6.2.26;1;1;1;-3",
        "6.2.26;3;-1;3;-5",
    ),
    "a sum like a hand, under the oldest row": sheet(f"Nr;{NAMES}", "2;2;2;-2;-2", "1;3;3;-3;-3", ";5;5;-5;-5"),
    "six or six thousand": sheet(NAMES, "6.000;6.000;-6.000;-6.000", HANDS),
    "a last row unlike the hands": sheet(NAMES, HANDS, "3;-2;1;-2"),
    "a player whose points look like the game's value": sheet(
        f"Nr;{NAMES};Emil", "1;x;-3;-3;0;-3", "2;0;x;0;0;0", "3;0;0;x;0;0"
    ),
    "a further column that spoils some hands": sheet(
        f"{NAMES};Deckel", after(["2;2;0;0", "0;3;3;0", "1;0;0;1", "0;0;4;4"] * 2, 0, 0, 5, 0, 0, 7, 0, 0)
    ),
    "prose": "Liebe Leute,\nwir treffen uns im Mai, im Juni, im Juli, und zwar am\n8, 5, 3\noder am\n15, 12, 10\nGruß",
}


@pytest.mark.parametrize("kind", ASKED)
def test_what_is_open_is_not_imported_unasked(kind):
    assert read(ASKED[kind]).questions


SIDE_TABS = {
    "Soli": [f"Datum;{NAMES}", "9.1.26;1;0;1;0", "6.2.26;0;0;1;2"],
    "Anwesenheit": [f"Datum;{NAMES}", "9.1.26;1;1;1;1", "6.2.26;1;1;0;1"],
    "Kasse": [f"Datum;{NAMES}", "9.1.26;20;10;10;35", "6.2.26;10;10;25;10"],
    "Abrechnung": [f"Datum;{NAMES}", "9.1.26;70;10;30;-110", "6.2.26;10;10;50;-70"],
    "Tabelle": ["Platz;Name;Punkte", "1;Anna;9", "2;Clara;8", "3;Bernd;1", "4;Dora;-18"],
    "Verlauf": [f"Nr;{NAMES}", *counted(RUNNING)],
    "Kopie": JANUARY,
    "Versteckt": JANUARY[:-1],
}


@pytest.mark.parametrize("name", SIDE_TABS)
def test_a_side_tab_is_left_out_and_named(name):
    reading = read(workbook(["Versteckt"], Januar=JANUARY, Februar=FEBRUARY, **{name: SIDE_TABS[name]}))
    assert (totals(reading), len(reading.nights), reading.questions) == (BOTH, 2, [])
    assert [finding.spot for finding in reading.findings] == [TabSpot(name)]


def test_a_tab_is_no_money_for_being_named_after_kassel():
    assert totals(read(workbook(Berlin=JANUARY, Kassel=FEBRUARY))) == BOTH


def test_the_result_before_its_rounds_does_not_count_twice():
    lists = {"Ergebnis": "7;1;3;-11", "Eins": "40;-3;-17;-20", "Zwei": "-33;4;20;9"}
    tabs = {tab: ["Name;Punkte", *after(TOTALS, *row.split(";"))] for tab, row in lists.items()}
    assert totals(read(workbook(**tabs))) == TOTALS


def test_a_night_of_a_list_that_does_not_add_up_is_named():
    reading = read(sheet("Datum;Name;Punkte", lines("9.1.26"), lines("6.2.26")[:3]))
    assert "Row 6: The points add up to 11" in texts(reading)


def test_an_old_copy_in_sight_is_asked_about():
    reading = read(workbook(Januar=JANUARY, Februar=FEBRUARY, Alt=JANUARY[:-1]))
    assert (answers(reading)[0], len(answers(reading)), reading.layout.skipped_tabs) == (BOTH, 2, {"Alt": "chosen"})


def test_tabs_of_other_numbers_are_one_question():
    tallies = {f"Tabelle{at}": [f";{NAMES}", f"Hochzeiten;13;{at};4;1", "Füchse;2;15;3;3"] for at in range(3)}
    data = workbook(Januar=JANUARY, Februar=FEBRUARY, **tallies)
    assert (len(read(data).questions), answers(read(data))[0], read(data, answers=(1,)).questions) == (1, BOTH, [])


@pytest.mark.parametrize("bad", ["#REF!", "=B2*2"])
def test_errors_and_formulas_without_a_value_are_pointed_at(bad):
    assert read(workbook(Januar=[NAMES, *HANDS, ";".join([bad] * 4)])).questions
    reading = read(workbook(Januar=[*JANUARY[:3], "3" + f";{bad}" * 4, *JANUARY[4:]]))
    assert [one.spot for one in reading.questions] == [TabSpot("Januar", 4, column) for column in range(2, 6)]


def test_day_numbers_follow_the_workbooks_own_calendar():
    tab = [f"Datum;{NAMES}", *before(44569, HANDS)]
    days = [read(workbook(epoch=one, Mai=tab)).nights[0].score.night.date for one in (CALENDAR_MAC_1904, None)]
    assert days == [datetime.date(2026, 1, 9), datetime.date(2022, 1, 8)]


@pytest.mark.parametrize(
    "text",
    [
        sheet("Mexican Train", "Runde;Al;Bo;Cy", counted(TRAIN)),
        sheet("Domino", "Doppel;Al;Bo;Cy", [f"{12 - at}-{12 - at};{row}" for at, row in enumerate(TRAIN)]),
        sheet("Mexican Train", ";12;11;10;9;8", "Al;0;15;34;0;21", "Bo;23;0;19;47;6", "Cy;41;8;0;12;0"),
    ],
)
def test_in_mexican_train_the_lowest_total_wins(text):
    reading = read(text)
    assert (reading.nights[0].score.ranks, reading.questions) == ({"Cy": 1, "Al": 2, "Bo": 3}, [])


@pytest.mark.parametrize("name", ["Aleš", "Žofia", "Søren", "Zoë"])
def test_windows_letters_that_german_lacks(name):
    assert name in totals(read(sheet(f"Nr;{name};Bernd;Clara;Dora", counted(HANDS)).encode("cp1252")))


def test_a_lone_letter_that_is_an_umlaut_on_a_mac_is_right_or_doubted():
    data = sheet("Nr;Miloš;Bernd;Clara;Dora", counted(HANDS)).encode("cp1252")
    assert "Miloš" in totals(read(data)) or "spelled right" in texts(read(data))


def test_a_name_that_the_given_encoding_cannot_spell_stops_the_import():
    cells = read_cells(sheet("Jürgen;Bernd;Clara;Dora", HANDS).encode("cp1252"), "sheet", "utf-8")
    assert [one.topic for one in read_sheet(cells, Choices()).questions] == ["encoding"]
    assert not read_sheet(cells, Choices(names={"A": "Jürgen"})).questions


def test_rounds_in_which_one_goes_out_are_not_taken_for_doppelkopf():
    text = sheet("Al;Bo;Cy", TRAIN, "70;95;61")
    assert [one.topic for one in read(text).questions] == ["game"]
    assert (read(text).nights[0].score.ranks["Cy"], read(text, game="domino").questions) == (1, [])


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_old_encoding_is_read_and_named(encoding):
    reading = read(sheet("Doppelkopf bei Bärbel", "Jürgen;Bärbel;Sönke;Dora", HANDS).encode(encoding))
    assert (list(totals(reading)), "spelled right" in texts(reading)) == (["Jürgen", "Bärbel", "Sönke", "Dora"], True)


def test_doubts_that_are_too_many_for_one_question_follow_each_other():
    text = sheet(NAMES, [row for name in "BCDE" for row in (*HANDS[:2], f";;;{name}ea")], HANDS)
    assert [len(answers(read(text, answers=given))) for given in ((), (1,), (1, 1))] == [4, 4, 0]
