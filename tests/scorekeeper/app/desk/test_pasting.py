import pytest

from scorekeeper.app.desk import read_awards, read_entrants
from scorekeeper.errors import Refused
from scorekeeper.tournament.model import Award


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "1. Anna Albers\n2) Bernd\r\n\n- Müller, Clara\n4\tDora\tDierks",
            ["Anna Albers", "Bernd", "Müller, Clara", "Dora Dierks"],
        ),
        ("Anna, Bernd; Clara,", ["Anna", "Bernd", "Clara"]),
        (" \n\u200b", []),
        ("Anmeldungen:\n1 Anna\n2 Bernd\nWarteliste:\n•Clara\nanna", ["Anna", "Bernd", "Clara", "anna (2)"]),
        ("Dabei sind: Anna, Bernd", ["Anna", "Bernd"]),
        ("Liste\nNr.\tName\tVorname\tOrt\n1\tAlbers\tAnna\tLeer\n2\tBruns", ["Anna Albers", "Bruns"]),
        ("Name;Bezahlt\nAnna;ja\nBernd;nein", ["Anna", "Bernd"]),
        ("Anna\t10,00 €\nBernd 2\t0491 123", ["Anna", "Bernd 2"]),
        ("Anna, Bernd, Clara\nDora, Emil\nFrieda", ["Anna", "Bernd", "Clara", "Dora", "Emil", "Frieda"]),
        ("Anna Albers\nBernd Bruns, Clara Cordes", ["Anna Albers", "Bernd Bruns", "Clara Cordes"]),
        ("Meyer, Hans\nvon Ahn, Ute\nKruse, Hans", ["Meyer, Hans", "von Ahn, Ute", "Kruse, Hans"]),
        ('Name,Verein\n"Meyer, Hans",Leer\n"Meyer, Hans",Emden', ["Meyer, Hans", "Meyer, Hans (Emden)"]),
        ("Hans Meyer\nEva Schulz\nTeilnehmer\nUwe Ott", ["Hans Meyer", "Eva Schulz", "Uwe Ott"]),
        ("Hans Meyer, Leer\nEva Schulz, Aurich\nKai Uhl, Leer", ["Hans Meyer", "Eva Schulz", "Kai Uhl"]),
        ("Spieler 1\nSpieler 2", ["Spieler 1", "Spieler 2"]),
        ("Hans\nHans\nHans (2)\nHans", ["Hans", "Hans (3)", "Hans (2)", "Hans (4)"]),
    ],
)
def test_the_names_in_a_list(text, found):
    assert [one.name for one in read_entrants(text).entrants] == found


@pytest.mark.parametrize(
    "text",
    [
        "Vorname\tName\tMannschaft\nA\ta\tReds\nB\tb\tReds\nC\tc\tBlues\nD\td\tBlues",
        "A a\tReds\nB b\tReds\nC c\tBlues\nD d\tBlues",
        "A a, Reds\nB b, Reds\nC c, Blues\nD d, Blues",
        "Reds: A a, B b\nBlues: C c, D d",
        "Team;Spieler 1;Spieler 2\nReds;A a;B b\nBlues;C c;D d",
    ],
)
def test_teams_come_with_the_names(text):
    found = [(one.name, one.team) for one in read_entrants(text).entrants]
    assert found == [("A a", "Reds"), ("B b", "Reds"), ("C c", "Blues"), ("D d", "Blues")]


def test_a_name_that_is_listed_with_another_club_is_someone_else():
    pasted = read_entrants("Name;Ort\nHans;Emden\nUte;leer", clubs={"Hans": "Leer", "Ute": "Leer"})
    assert [one.name for one in pasted.entrants] == ["Hans (Emden)", "Ute"]


def test_the_guess_can_be_overruled():
    assert [(one.name, one.club) for one in read_entrants("Anna, Leer\nBernd", "club").entrants] == [
        ("Anna", "Leer"),
        ("Bernd", ""),
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("1. 50 €", [Award(cents=5000)]),
        ("1,000 € – Sparkasse", [Award(cents=100_000, donor="Sparkasse")]),
        ("2. Platz: Schinken (Metzgerei Kruse)", [Award(what="Schinken", donor="Metzgerei Kruse", place=2)]),
        (
            "Preise:\nGans, gestiftet von Ute\n2 Flaschen Wein",
            [Award(what="Gans", donor="Ute"), Award(what="2 Flaschen Wein", place=2)],
        ),
        ("Gutschein über 20 €", [Award(what="Gutschein über 20 €")]),
        ("Wein (rot)\nKaffee - 2 Pfund", [Award(what="Wein (rot)"), Award(what="Kaffee - 2 Pfund", place=2)]),
        ("Letzter Wille (Likör)", [Award(what="Letzter Wille (Likör)")]),
        ("Pokal – 20 € – Kruse", [Award(what="Pokal", cents=2000, donor="Kruse")]),
        ("Preisliste 2026\n1. Preis: 100 € von Kruse", [Award(cents=10_000, donor="Kruse")]),
        ("Liste\nPlatz;Preis\n1;100 €\nVorletzter;Senf", [Award(cents=10_000), Award(what="Senf", place=-2)]),
        ("Dritter Preis: Tee\nHauptpreis: Gans", [Award(what="Tee", place=3), Award(what="Gans")]),
        ("Mettwurst (500 g)", [Award(what="Mettwurst (500 g)")]),
        (
            "3.-4. Kaffee\nTee",
            [Award(what="Kaffee", place=3), Award(what="Kaffee", place=4), Award(what="Tee", place=5)],
        ),
        ("Trostpreis: Karten\nRunde 2: Sekt", [Award(what="Karten", place=-1), Award(what="Sekt", round=2)]),
        ("7\tEnte\tKruse\t5,50 €", [Award(what="Ente", donor="Kruse", cents=550, place=7)]),
        (
            "Spender;Platz;Preis;Wert\nKruse;3;Ente;20 €\n;letzter;Senf",
            [Award(what="Ente", donor="Kruse", place=3), Award(what="Senf", place=-1)],
        ),
    ],
)
def test_the_prizes_in_a_list(text, found):
    assert read_awards(text) == found


def test_a_list_of_prizes_goes_on_after_the_last_and_names_a_bad_line():
    assert [one.place for one in read_awards("Tee\n" * 70, [Award(cents=1, place=3)])] == list(range(4, 74))
    with pytest.raises(Refused, match="Line 3"):
        read_awards("Preis;Betrag\nTee;5\nEnte;viel")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Platz\tPreis\nBeste Dame\tBlumen", "Line 2: “Beste Dame” is no place"),
        ("1. Gans\nBeste Dame: Blumen", "Line 2: “Beste Dame” is no place"),
        ("1\tGans\nBeste Dame\tBlumen", "Line 2: “Beste Dame” is no place"),
        ("Schinken\t2\tKruse", "Line 1: Is “2” money"),
        ("Schinken; 10 €; 5 €", "Line 1: .* 10 € and 5 €"),
    ],
)
def test_a_prize_that_is_not_understood_goes_to_nobody(text, cause):
    with pytest.raises(Refused, match=cause):
        read_awards(text)


@pytest.mark.parametrize("text", ["Anna\tRed\nBen\tRed\nCy\tBlue\nDi\tBlue", "Red: Anna\nRed: Ben\nBlue: Cy\nBlue: Di"])
def test_first_names_have_teams_too(text):
    found = [(one.name, one.team) for one in read_entrants(text).entrants]
    assert found == [("Anna", "Red"), ("Ben", "Red"), ("Cy", "Blue"), ("Di", "Blue")]


def test_the_lines_above_the_headings_are_named():
    assert read_entrants("Hans Meyer\nName;Ort\nUte;Leer").passed_over == ("Hans Meyer",)
