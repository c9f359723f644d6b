"""Sheets as groups keep them."""

import datetime

import pytest

from tests.scorekeeper.files.sheets.made_up import answers, read, totals

NAMES = "Anna;Bernd;Clara;Dora"
HANDS = ["2;2;-2;-2", "3;-1;-1;-1", "-4;4;4;-4", "1;1;-3;1", "5;-5;5;-5"]
RUNNING = ["2;2;-2;-2", "5;1;-3;-3", "1;5;1;-7", "2;6;-2;-6", "7;1;3;-11"]
SUM = "7;1;3;-11"
TOTALS = {"Anna": 7, "Bernd": 1, "Clara": 3, "Dora": -11}
TWICE = {name: 2 * points for name, points in TOTALS.items()}
LOSERS = ["0;0;2;2", "0;1;1;1", "4;0;0;4", "0;0;3;0", "0;5;0;5"]


def sheet(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


def counted(rows, start=1):
    return [f"{number};{row}" for number, row in enumerate(rows, start)]


def before(text, rows):
    return [f"{text};{row}" for row in rows]


def after(rows, *texts):
    return [f"{row};{text}" for row, text in zip(rows, texts, strict=True)]


def texts(reading):
    return " ".join(finding.text for finding in reading.findings)


ONE_NIGHT = {
    "plain": sheet(NAMES, HANDS),
    "running": sheet(NAMES, RUNNING),
    "from zeros": sheet(NAMES, "0;0;0;0", RUNNING),
    "start row": sheet(f";{NAMES}", "Start;0;0;0;0", counted(RUNNING)),
    "bare sum": sheet(NAMES, HANDS, SUM),
    "bare sum after names": sheet(NAMES, HANDS, "", NAMES, SUM),
    "running, last row again": sheet(NAMES, RUNNING, "", SUM),
    "sum on top": sheet(f"Nr;{NAMES}", f"Summe;{SUM}", counted(HANDS)),
    "sum above the names": sheet(f"Gesamt;{SUM}", f"Nr;{NAMES}", counted(HANDS)),
    "sum label on the right": sheet(NAMES, HANDS, f"{SUM};Summe"),
    "sum label pushes the sums": sheet(NAMES, HANDS, f"Summe;{SUM}"),
    "odd sum label": sheet(f"Nr;{NAMES}", counted(HANDS), f"macht;{SUM}"),
    "subtotal": sheet(f"Nr;{NAMES}", counted(HANDS[:2]), "Zwischenstand;5;1;-3;-3", counted(HANDS[2:], 3)),
    "subtotal without numbers": sheet(
        f";{NAMES}", before("Spiel", RUNNING[:3]), "Stand;1;5;1;-7", before("Spiel", RUNNING[3:])
    ),
    "page break": sheet(f"Nr;{NAMES}", counted(HANDS[:3]), f"Nr;{NAMES}", "Übertrag;1;5;1;-7", counted(HANDS[3:], 4)),
    "places and money": sheet(f"Nr;{NAMES}", counted(HANDS), f"Summe;{SUM}", "Platz;1;3;2;4", "€;0,70;0,10;0,30;-1,10"),
    "remarks between": sheet(NAMES, HANDS[:2], "Bockrunde!", "Pause;Pause;Pause;Pause", HANDS[2:]),
    "ruled": sheet(NAMES, "---;---;---;---", HANDS, "====;====", SUM),
    "header too short in front": sheet(NAMES, counted(HANDS)),
    "header too short behind": sheet(NAMES, after(HANDS, 2, 1, 4, 1, 5)),
    "header too long in front": sheet(f"Datum;Nr;{NAMES}", HANDS),
    "newest first": sheet(f"Nr;{NAMES}", counted(RUNNING)[::-1]),
    "header too long": sheet(f"{NAMES};Emil;Gast;Notiz", HANDS),
    "unknown value header": sheet(f"{NAMES};Zählt", after(HANDS, 2, 1, 4, 1, 5)),
    "value with a sign": sheet(f"{NAMES};Wert", after(HANDS, 2, -1, 4, -1, 5)),
    "digits in notes": sheet(f"{NAMES};", after(HANDS, "", 90, "", "2 Füchse", "")),
    "check sum": sheet(f"{NAMES};S", after(HANDS, 0, 0, 0, 0, 0)),
    "hands and totals": sheet(f"{NAMES};;{NAMES}", [f"{a};;{b}" for a, b in zip(HANDS, RUNNING, strict=True)]),
    "two header rows": sheet(
        "Anna;;Bernd;;Clara;;Dora;",
        "Spiel;Stand;" * 4,
        [
            ";".join(map(";".join, zip(a.split(";"), b.split(";"), strict=True)))
            for a, b in zip(HANDS, RUNNING, strict=True)
        ],
    ),
    "units": sheet("Punkte Anna;Punkte Bernd;Clara (Pkt.);Dora:", HANDS),
    "titles with numbers": sheet("Stammtisch;Linde", "Einsatz;5;Topf;40", "", NAMES, HANDS),
    "margin": sheet(";;", before(";", [NAMES, *HANDS])),
    "rounds": sheet(f"Runde;Spiel;{NAMES}", before(1, counted(HANDS[:4])), before(2, counted(HANDS[4:]))),
    "dealer": sheet(f"Geber;{NAMES}", [f"{n};{h}" for n, h in zip([*TOTALS, "Anna"], HANDS, strict=True)]),
    "past midnight": sheet(f"Zeit;{NAMES}", before("9.1.26 23:40", HANDS[:3]), before("10.1.26 00:20", HANDS[3:])),
    "date once": sheet(f"Datum;{NAMES}", before("9.1.26", HANDS[:1]), before("", HANDS[1:])),
    "turned": sheet("Spiel;1;2;3;4;5;Summe", "Anna;2;3;-4;1;5;7", "Bernd;2;-1;4;1;-5;1", "Clara;-2;-1;4;-3;5;3")
    + "\nDora;-2;-1;-4;1;-5;-11",
    "marked numbers": sheet(NAMES, "+2;2,0;2-;(2)", "3*;- 1;–1;−1", HANDS[2:]),
    "spaces": sheet(NAMES, HANDS).replace(";", "   "),
    "shouted": sheet(NAMES.upper(), HANDS),
    "result alone": sheet(f";{NAMES}", f"Endstand;{SUM}"),
    "filled down in advance": sheet(f"Nr;{NAMES}", counted([*RUNNING, SUM, SUM, SUM, ";;;", ";;;"])),
}


REPORTED = {
    "header too short in front": "By the numbers they are Anna, Bernd, Clara and Dora",
    "header too long in front": "By the numbers they are Anna, Bernd, Clara and Dora",
    "unknown value header": "By the numbers they are Anna, Bernd, Clara and Dora",
    "places and money": "Row 8: This row was left out",
}


@pytest.mark.parametrize("layout", ONE_NIGHT)
def test_one_night(layout):
    reading = read(ONE_NIGHT[layout])
    assert (totals(reading), len(reading.nights), reading.questions) == (TOTALS, 1, [])
    assert REPORTED[layout] in texts(reading) if layout in REPORTED else not texts(reading)


TWO_NIGHTS = {
    "by date": sheet(f"Datum;{NAMES}", before("9.1.26", HANDS), before("6.2.26", HANDS)),
    "running by date": sheet(f"Datum;{NAMES}", before("9.1.26", RUNNING), before("6.2.26", RUNNING)),
    "running on": sheet(f"Datum;{NAMES}", before("9.1.26", RUNNING))
    + "\n"
    + sheet(before("6.2.26", ["9;3;1;-13", "12;2;0;-14", "8;6;4;-18", "9;7;1;-17", "14;2;6;-22"])),
    "dates as headings": sheet(NAMES, "9.1.26", HANDS, "", "6.2.26", HANDS),
    "stacked": sheet("9.1.26", NAMES, RUNNING, "", "6.2.26", NAMES, RUNNING),
    "stacked with sums": sheet(*[f"Nr;{NAMES}", counted(HANDS), f"Summe;{SUM}", ""] * 2, "Gesamt;14;2;6;-22"),
    "stacked with bare sums": sheet(*[NAMES, HANDS, SUM, ""] * 2),
    "other seats": sheet(NAMES, HANDS, "", "Dora;Clara;Bernd;Anna", [";".join(h.split(";")[::-1]) for h in HANDS]),
    "numbered nights": sheet(f"Abend;{NAMES}", before(1, HANDS), before(2, HANDS)),
    "a row a night, summed": sheet(f"Datum;{NAMES}", "9.1.26;40;-3;-17;-20", "6.2.26;-26;5;23;-2", ";14;2;6;-22"),
}
# Two such rows may as well be the season's standings.
TWO_ROWS = {
    "a row a night": sheet(f"Datum;Spiele;{NAMES}", "9.1.26;24;40;-3;-17;-20", "6.2.26;20;-26;5;23;-2"),
    "a row a night, undated": sheet(f"Abend;{NAMES}", "1;40;-3;-17;-20", "2;-26;5;23;-2"),
    "a row a night, by month": sheet(f";{NAMES}", "Januar;40;-3;-17;-20", "Februar;-26;5;23;-2"),
    "a row a night, numbered": sheet(f"Nr;{NAMES}", "1;40;-3;-17;-20", "2;-26;5;23;-2"),
    "a column a night": sheet(";9.1.26;6.2.26", "Anna;40;-26", "Bernd;-3;5", "Clara;-17;23", "Dora;-20;-2"),
}


@pytest.mark.parametrize("layout", TWO_NIGHTS)
def test_two_nights(layout):
    reading = read(TWO_NIGHTS[layout])
    assert (totals(reading), len(reading.nights), reading.questions) == (TWICE, 2, [])


@pytest.mark.parametrize("layout", TWO_ROWS)
def test_two_rows_are_nights_once_that_is_said(layout):
    assert {question.topic for question in read(TWO_ROWS[layout]).questions} == {"rows"}
    reading = read(TWO_ROWS[layout], rows="nights")
    assert (totals(reading), len(reading.nights), reading.questions) == (TWICE, 2, [])


def test_three_dated_rows_are_nights_unless_they_creep_like_standings():
    reading = read(sheet(f"Datum;{NAMES}", "9.1.26;12;-4;-20;12", "6.2.26;-7;15;3;-11", "6.3.26;22;-10;-6;-6"))
    assert (totals(reading), reading.questions) == ({"Anna": 27, "Bernd": 1, "Clara": -23, "Dora": -5}, [])
    assert "not as the standings so far" in texts(reading)
    reading = read(sheet(f"Datum;{NAMES}", "9.1.26;12;-4;-20;12", "6.2.26;5;11;-17;1", "6.3.26;27;1;-23;-5"))
    assert [question.topic for question in reading.questions] == ["rows"]


@pytest.mark.parametrize(
    "date",
    [
        *("9.1.26", "09. 01. 2026", "2026-01-09", "2026/1/9", "9/1/2026", "09-01-26", "9. Januar 2026", "9 Jan 26"),
        *("Fr, 9.1.2026", "January 9th, 2026", "09-Jan-2026", "20260109", "2026-01-09T19:30:00", "9. JÄNNER 2026"),
    ],
)
def test_dates_in_a_column_a_title_or_the_name(date):
    readings = [
        read(sheet(f"Datum;{NAMES}", before(date, HANDS))),
        read(sheet(f"Doko am {date}", NAMES, HANDS)),
        read(sheet(NAMES, HANDS), f"doko_{date}"),
    ]
    assert [reading.nights[0].score.night.date for reading in readings] == [datetime.date(2026, 1, 9)] * 3


def test_a_missing_year_comes_from_the_name_and_a_day_count_is_a_date():
    for date in ("9.1.", "9. Jan", "46031"):
        reading = read(sheet(f"Datum;{NAMES}", before(date, HANDS)), "Saison 2026")
        assert reading.nights[0].score.night.date == datetime.date(2026, 1, 9)


def test_day_and_month_are_told_by_other_dates_or_doubted():
    rows = [f"Datum;{NAMES}", "1/2/2026;40;-3;-17;-20"]
    assert "either way round" in texts(read(sheet(rows)))
    for reading in read(sheet(rows), month_first=True), read(sheet(rows, "1/30/2026;-26;5;23;-2"), rows="nights"):
        assert (reading.nights[0].score.night.date, texts(reading)) == (datetime.date(2026, 1, 2), "")


def test_a_row_that_does_not_add_up_is_named_and_kept():
    reading = read(sheet("Titel", "", NAMES, HANDS[:2], "-4;4;4;4", HANDS[3:], SUM))
    assert totals(reading) == TOTALS | {"Dora": -3}
    assert "Row 6: The points add up to 8" in texts(reading)
    assert "Row 9: The sum row differs from the rows: Dora −11 instead of −3" in texts(reading)


def test_a_missing_player_is_noticed():
    assert "Is a player missing" in texts(read(sheet("Anna;Bernd;Clara", [row.rsplit(";", 1)[0] for row in HANDS])))


def test_a_player_may_have_a_word_for_a_name():
    reading = read(sheet("Anna;Bernd;Clara;Bock", HANDS))
    assert totals(reading)["Bock"] == -11
    assert "they are Anna, Bernd, Clara and Bock" in texts(reading)


def test_penalty_points_stay_until_they_are_turned():
    plain, turned = read(sheet(NAMES, LOSERS)), read(sheet(NAMES, LOSERS), penalty=True)
    assert (totals(plain)["Dora"], totals(turned)["Dora"]) == (12, -12)
    assert ("penalty points" in texts(plain), texts(turned)) == (True, "")


def test_points_carried_over_are_not_counted_again():
    rows = ["12;-8;8;-12", "15;-9;7;-13", "11;-5;11;-17", "12;-4;8;-16", "17;-9;13;-21"]
    reading = read(sheet(f"Nr;{NAMES}", "Übertrag;10;-10;10;-10", counted(rows)))
    assert (totals(reading), "carried over" in texts(reading)) == (TOTALS, True)


@pytest.mark.parametrize(
    ("text", "topic", "answer", "anna"),
    [
        (sheet(NAMES, "2;2;-2;-2", "6;6;-6;-6"), "rows", {"rows": "running"}, 6),
        (sheet(NAMES, "2;2;-2;-2", "6;6;-6;-6"), "rows", {"rows": "hands"}, 8),
        (sheet(NAMES, "2;2;-2;-2", "1;1;-1;-1", "3;3;-3;-3"), "rows", {"last_row": "sum"}, 3),
        (sheet(HANDS), "names", {"names": dict(zip("ABCD", TOTALS, strict=True))}, 7),
        (sheet(f"{NAMES};K", "10;25;3;40;7", "30;2;9;11;8"), "columns", {"roles": {"K": "ignore"}}, 40),
        (sheet(f"{NAMES};{NAMES}", after(HANDS, *HANDS[::-1])), "columns", {"players": tuple("ABCD")}, 7),
    ],
)
def test_what_is_ambiguous_is_asked_and_can_be_settled(text, topic, answer, anna):
    assert topic in {question.topic for question in read(text).questions}
    settled = read(text, **answer)
    assert (settled.questions, totals(settled)["Anna"]) == ([], anna)


@pytest.mark.parametrize("bad", ["1O", "2,5", "#DIV/0!", "99999999"])
def test_an_unreadable_cell_stops_the_import(bad):
    [question] = read(sheet(NAMES, HANDS, f"{bad};1;-1;-1", HANDS)).questions
    assert question.text.startswith("Row 7")


@pytest.mark.parametrize(
    "text",
    [
        sheet(NAMES, HANDS, "1;3;2;4"),
        sheet(NAMES, HANDS, SUM, "1;3;2;4"),
        sheet(NAMES, HANDS, "1;3;2;4", "3;2;5;1"),
        sheet(NAMES, HANDS, "1.;3.;2.;4."),
        sheet(NAMES, RUNNING, "", "1;3;2;4"),
        sheet(f"Nr;{NAMES}", counted(HANDS), "", "Bier;3;2;1;4"),
    ],
)
def test_places_or_beer_under_the_points_are_asked_about(text):
    assert ([one.topic for one in read(text).questions], answers(read(text))[0]) == (["last_row"], TOTALS)


def test_a_last_row_of_another_size_or_with_a_word_is_asked_about():
    assert read(sheet(NAMES, HANDS, "", "Bier;3;2;4;1")).questions
    assert read(sheet("Domino", "Al;Bo;Cy", "12;30;25", "40;8;19", "7;33;41", "22;15;9", "3;2;1")).questions


def test_names_take_the_spelling_of_known_players():
    reading = read(sheet("JUERGEN;anna;MK;Dörte", HANDS), known=["Jürgen"], names={"dörte": "Dora"})
    assert list(totals(reading)) == ["Jürgen", "Anna", "MK", "Dora"]


def test_another_game_is_told_by_the_title():
    reading = read(sheet("Domino", "Anna;Bernd", "12;0", "0;31", "7;0"))
    assert (reading.nights[0].score.night.game, totals(reading)) == ("domino", {"Anna": 19, "Bernd": 31})


def test_a_given_date_lends_its_year_to_dates_without_one():
    reading = read(
        sheet(f"Datum;{NAMES}", before("9.1.", HANDS), before("6.2.", HANDS)), date=datetime.date(2024, 5, 1)
    )
    assert [str(found.score.night.date) for found in reading.nights] == ["2024-01-09", "2024-02-06"]
