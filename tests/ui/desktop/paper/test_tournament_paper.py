import json
import subprocess

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from scorekeeper.i18n import set_language
from scorekeeper.report.tournament import ranking_table
from scorekeeper.tables import table_texts
from scorekeeper.tournament.standings import standings as count_tournament
from tests.support import NIGHTS, hand, run, scored
from tests.tournaments import LONG, counted, desk_of, names, seated, tournament_data
from ui.desktop.paper.certificate import Certificate, Certificates
from ui.desktop.paper.seating import PlayerCardsPrintout, SeatingByName
from ui.desktop.paper.sign_up import SignUpList
from ui.desktop.paper.table_sheets import TableSheets
from ui.desktop.paper.tournament import certificates, paper_named, papers

GAMES = ["doppelkopf", "domino", "bambuti"]
FIVE = ["Anna", "Bernd", "Clara", "Dora", "Emil"]


def text_of(pages):
    return " ".join(line for page in pages for line in page)


@pytest.mark.parametrize("count", [8, 37, 400])
def test_the_seating_by_name_gives_everyone_his_table_and_seat(printed, count):
    players = names(count)
    seating = seated(players)
    text = text_of(printed(SeatingByName(counted(players, begun=0).tournament, 1, seating)))
    for table, at_table in enumerate(seating, 1):
        for seat, name in enumerate(at_table, 1):
            assert f"{name} {table} {seat} " in text


def test_umlauts_are_sorted_with_their_letters_and_a_bye_is_named(printed):
    seating = (("Zora", "Ömer"), ("anna", "Petra"), ("Nora",))
    [page] = printed(SeatingByName(counted(FIVE, "bambuti", begun=0).tournament, 1, seating))
    assert page[3:8] == ["anna 2 1", "Nora bye", "Ömer 1 2", "Petra 2 2", "Zora 1 1"]


@pytest.mark.parametrize("game", GAMES)
def test_each_table_has_one_sheet_and_a_bye_none(printed, game):
    standings = counted(names(11), game, begun=1)
    tables = [night.players for night in standings.tournament.rounds[0] if len(night.players) > 1]
    pages = printed(paper_named("sheets", standings))
    assert len(pages) == len(tables)
    for number, (page, players) in enumerate(zip(pages, tables, strict=True), 1):
        assert f"Table {number}" in text_of([page[:2]])
        assert all(word in text_of([page]) for name in players for word in name.split())


@pytest.mark.parametrize("count", [4, 5, 6, 7])
def test_the_printed_dealers_are_those_that_the_game_calls(count):
    players = names(count)
    night = scored(players=players, preset="ddv")
    deals = night.game.tournament_rules.deals(night.state, 30)
    assert len(deals) == night.state.hands_in_all
    assert [deal.label for deal in deals[-count:]] == [f"Pflichtsolo {name}" for name in players]
    entries = []
    for at, deal in enumerate(deals[:-count]):
        if at == 2:
            entries.append(hand(night.state.turn.players[0], kind="pflichtsolo", solo="damen", result=130))
            night = scored(*entries, players=players, preset="ddv")
        turn = night.state.turn
        assert (deal.dealer, set(deal.sitting_out)) == (turn.dealer, set(players) - set(turn.players))
        entries.append(hand(*turn.players[:2], kind="normal", result=130))
        night = scored(*entries, players=players, preset="ddv")


def test_a_sheet_of_five_names_its_dealers(printed):
    [page] = printed(paper_named("sheets", standings := counted(FIVE, begun=1)))
    players = standings.tournament.rounds[0][0].players
    assert {f"{at + 1} {players[at % 5]} –" for at in range(25)} <= set(page)


def test_an_open_ended_table_gets_one_full_page(printed):
    [page] = printed(paper_named("sheets", counted(FIVE, begun=1, rules={"pot": 100})))
    assert "Topf" in text_of([page])
    assert any(line.startswith("20 ") for line in page)


def test_each_sheet_can_carry_its_own_code(printed, tmp_path):
    asked = []

    def code(number, table):
        asked.append((number, table))
        image = QImage(25, 25, QImage.Format.Format_RGB32)
        image.fill(QColor("black"))
        return image

    printed(TableSheets(counted(names(8), begun=0).tournament, 2, seated(names(8)), code))
    listing = subprocess.run(["pdfimages", "-list", tmp_path / "printed.pdf"], capture_output=True, check=True)
    assert asked == [(2, 1), (2, 2)]
    assert [line.split()[0] for line in listing.stdout.splitlines()[2:]] == [b"1", b"2"]


def test_a_card_has_the_result_then_the_drawn_table_then_room(printed):
    standings = counted(FIVE, begun=1, away=FIVE[1:])
    table = standings.scores[0][0]
    [page] = printed(PlayerCardsPrintout(standings, [(table.night.players,), (("Dora", "Emil"), ("Bernd", "Anna"))]))
    result = f"{table.totals['Anna']:+}".replace("-", "−")
    seat = table.night.players.index("Anna") + 1
    assert page[1:6] == ["Anna", "Round Table Seat Points", f"1 1 {seat} {result}", "2 2 2", "3"]


@pytest.mark.parametrize(("game", "count"), [("doppelkopf", 400), ("domino", 37), ("bambuti", 9)])
def test_the_ranking_has_every_line(printed, game, count):
    standings = counted(names(count), game, fee=500, prizes=[50, 30])
    lines = {line for page in printed(paper_named("ranking", standings).with_money(True)) for line in page}
    assert {"Final ranking", *(" ".join(row).strip() for row in table_texts(ranking_table(standings)))} <= lines


def test_thirty_rounds_are_cut_into_parts_that_each_have_the_names(printed):
    text = text_of(printed(paper_named("ranking", counted(FIVE, begun=30, rounds=30))))
    assert text.count("Anna") == text.count("Name") > 1


def test_an_interim_ranking_says_what_is_missing(printed):
    [page] = printed(paper_named("ranking", counted(names(12), begun=2, out=2)))
    assert {"Standings so far", "Round 2 of 3 · 2 tables are still out"} <= set(page)


def test_a_wrong_sum_is_marked_but_a_penalty_is_not(printed, archive):
    desk = desk_of(archive, names(8))
    desk.rounds.draw()
    desk.rounds.begin()
    desk.results.enter(1, 1, [3, 3, -3, -3])
    desk.results.penalise(1, desk.results.card(1, 1).players[0], 5, "Late")
    desk.results.enter(1, 2, [3, 3, 3, -3], overrule=True)
    [page] = printed(paper_named("results", desk.standings))
    assert "Table 1 done Table 2 (!) Sum +6" in page


def test_a_long_title_does_not_push_the_seating_off_its_page(qapp):
    tournament = replace(counted(names(72), begun=0).tournament, title="Wonderful " * 20)
    assert len(SeatingByName(tournament, 1, seated(names(72))).pages) == 1


def test_the_prize_list_accounts_for_the_startgeld(printed):
    standings = counted(names(37), fee=1000, prizes=[50, 30])
    [page] = printed(paper_named("prizes", standings))
    first, second = (line for line in page if "points" in line)
    assert standings.ranking[0].name in first
    assert (first[-7:], second[-7:]) == ("€185.00", "€111.00")
    assert {"Startgeld 37 × €10.00 = €370.00", "Prizes €296.00", "Kasse €74.00"} <= set(page)


def test_certificates_go_to_the_winners_or_to_everyone(printed):
    set_language("de")
    standings = counted(names(8))
    pages = printed(certificates(standings))
    for page, line, place in zip(pages, standings.ranking[:3], ["Erster", "Zweiter", "Dritter"], strict=True):
        assert {"Urkunde", "Herbstpokal", line.name, f"{place} Platz"} <= set(page)
    assert len(certificates(standings, everyone=True).pages) == 8


def test_a_certificate_takes_plain_words_and_cuts_none(printed):
    [page] = printed(Certificates([Certificate("<b>Season</b> 2026", LONG, "2026", "Champion")]))
    assert all(words in text_of([page]) for words in ("<b>Season</b> 2026", LONG, "Champion"))
    assert "Page" not in text_of([page])


def test_prize_list_ranking_and_certificates_have_gifts_teams_and_the_disqualified(printed):
    players = names(8)
    awards = [{"what": "Ham", "from": "Kruse"}, {"what": "Mustard", "place": -1}, {"cents": 500, "round": 2}]
    teams = {"Reds": players[:4], "Blues": players[4:]}
    standings = counted(players, awards=awards, teams=teams, excluded=[players[0]], clubs={players[1]: "Leer"})
    prizes, ranking, honours = (
        text_of(printed(paper_named(key, standings))) for key in ("prizes", "ranking", "certificates")
    )
    assert all(words in prizes for words in ("Ham, donated by Kruse", "Trostpreis", "Mustard", "€5.00", "Reds"))
    assert all(words in ranking for words in (f"{players[1]} Reds Leer", f"Disqualified {players[0]}", "Teams"))
    assert all(words in honours for words in ("Ham, donated by Kruse", "Teams: First place", "Winner of round 2"))
    assert players[0] not in prizes + honours


def test_the_doors_lists_go_by_surname_on_request(printed):
    tournament = counted(["Anna Zeller", "Zora Albers"], "bambuti", begun=0, fee=500).tournament
    listed = text_of(printed(SignUpList(tournament, ["Anna Zeller"], by_surname=True)))
    assert "1 Albers, Zora 2 Zeller, Anna paid 3" in listed
    seats = text_of(printed(SeatingByName(tournament, 1, (tournament.players,), by_surname=True)))
    assert "Albers, Zora 1 2 Zeller, Anna 1 1" in seats


def test_only_what_exists_is_on_offer():
    def keys(standings, rounds):
        return [paper.key for group in papers(standings, rounds) for paper in group]

    assert keys(counted([], begun=0), []) == ["sign-up"]
    assert keys(counted(FIVE, begun=0), [seated(FIVE)] * 3) == ["names", "tables", "sheets", "sign-up", "cards"]


def test_the_command_prints_a_tournament_file(qapp, tmp_path, read_pdf):
    file, out = tmp_path / "cup.json", tmp_path / "out.pdf"
    file.write_text(json.dumps(tournament_data(names(8))), "utf-8")
    assert run("print", out, "--night", file).exit_code == 0
    assert {"Final ranking", "Round 3", "Table 1 done Table 2 done"} <= set(read_pdf(out)[0])
    assert run("print", out, "--night", file, "--paper", "tables").exit_code == 0
    assert read_pdf(out)[0][0] == "Round 3 · The tables"
    file.write_text(json.dumps(tournament_data(names(8), begun=0)), "utf-8")
    for given, cause in ((file, "No round has begun"), (NIGHTS / "topf-four.json", "needs a tournament")):
        result = run("print", out, "--night", given, "--paper", "sheets")
        assert (result.exit_code, cause in result.output) == (2, True)
    assert read_pdf(out)[0][0] == "Round 3 · The tables"


def test_the_prize_list_breaks_no_head_in_two(printed):
    standings = counted(names(8), fee=1000, prizes=[50, 30], awards=[{"what": "Ham", "from": "Kruse"}])
    assert "Place Name Result Prize in kind Prize money Received" in text_of(printed(paper_named("prizes", standings)))


def test_the_prizes_can_be_hung_up_before_play(printed):
    awards = [{"what": "Ham", "from": "Kruse"}, {"cents": 2000, "place": 2}, {"what": "Mustard", "place": -1}]
    tournament = replace(counted(names(8), awards=awards).tournament, rounds=())
    text = text_of(printed(paper_named("offer", count_tournament(tournament))))
    assert "First place Ham Kruse Second place €20.00 Trostpreis Mustard" in text
