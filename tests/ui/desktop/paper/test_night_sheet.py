import pytest

from scorekeeper.games import GAMES
from scorekeeper.i18n import set_language
from scorekeeper.report.message import result_message
from scorekeeper.report.night import sheet_report, standings_report
from scorekeeper.report.text import chat_text
from scorekeeper.text import number
from tests.support import FOUR, hand, sample, scored
from ui.desktop.paper import ink
from ui.desktop.paper.blank import BlankSheet
from ui.desktop.paper.layout import HEIGHT
from ui.desktop.paper.output import picture
from ui.desktop.paper.report import ReportPrintout
from ui.desktop.paper.rules import RulesPrintout

SEVEN = [f"Maximiliane Hohenbergers{letter}" for letter in "abcdefg"]
PRESETS = [(game, rules) for game in GAMES.values() for rules in game.presets.values()]
END = {"type": "end"}


def sheet_of(*given, **more):
    return ReportPrintout(sheet_report(*given, **more), money=True)


def standings_of(score):
    return ReportPrintout(standings_report(score))


def words(pages):
    return " ".join(line for page in pages for line in page)


@pytest.mark.parametrize("name", ["topf-four", "topf-five", "bambuti", "domino-draw"])
def test_a_night_fits_a_page_and_shows_every_running_total(printed, name):
    score = sample(name)
    [page] = printed(sheet_of(score))
    # In a wide font an entry takes two lines, and its number is read apart from its totals.
    lines = iter(page)
    for row in score.rows:
        if row.points and row.number:
            totals = " ".join(map(number, row.after.totals.values()))
            assert any(line.endswith(totals) for line in lines), row.number
    assert "Total " + " ".join(map(number, score.totals.values())) in page
    assert score.game.words.rules_summary(score.night.rules) in words([page])


def test_the_sheet_names_winner_phases_bock_and_money(printed):
    [page] = printed(sheet_of(sample("topf-four"), ["Bernd pays Anna €3.00."]))
    assert {"Anna wins with 60", "Topf", "Schwarze Sau", "Place 1. 4. 2. 3.", "Money Bernd pays Anna €3.00."} <= set(
        page
    )
    assert "7 Normal B Anna, Bernd Re, Kontra 16 18 −24 −32 56 0" in page


def test_the_sheet_has_the_soloist_and_the_grid_of_duties(printed):
    [page] = printed(sheet_of(sample("topf-four")))
    assert "3 Pflicht Spades Clara Re 6 −1 −13 27 −13" in page
    assert any(line.startswith("Pflichtsolo 1 Jacks (4) Kings (11) Queens (2) ") for line in page)
    assert "Nachspiel Jacks No. 17 No. 18 Lustsolo (6) No. 16" in page


def test_a_long_night_has_its_result_first_and_repeats_its_header(printed):
    night = scored(*[hand("Bernd", "Dora")] * 120, preset="kneipe")
    pages = printed(sheet_of(night, ["Anna pays Bernd €3.00."]))
    assert len(pages) == 3
    assert {"1. Bernd 1. Dora 3. Anna 3. Clara", "120 120 −120 −120", "Money Anna pays Bernd €3.00."} <= set(pages[0])
    for count, page in enumerate(pages, 1):
        assert "No. Entry Re / soloist Calls Value Anna Bernd Clara Dora" in page
        assert page[-1].endswith(f"Page {count} of 3")
    assert words(pages).count(" Normal ") == 120
    assert "Topf" not in words(pages) and "Duties" not in words(pages)


def test_the_blank_sheet_has_the_columns_and_duties_of_its_rules(printed):
    game = GAMES["doppelkopf"]
    topf, pub = (words(printed(BlankSheet(game, game.presets[key], FOUR))) for key in ("topf", "kneipe"))
    assert "Topf" in topf.split("Total")[0] and "Total Pflichtsolo 1 Pflichtsolo 2 Nachspiel" in topf
    assert "Re / soloist Calls Value Anna" in pub and "Topf" not in pub and "Pflicht" not in pub


def test_warnings_corrections_and_open_duties_are_on_the_sheet(printed):
    score = scored(hand("Anna", "Bernd"), END, hand("Anna", "Clara", note="One for the road"))
    text = words(printed(sheet_of(score, corrected=[0])))
    assert "1 Normal *" in text and "2 Normal (!)" in text
    assert "The night was already over." in text and "One for the road" in text
    assert "Still open " + score.game.words.open_duties(score.rows[0].after)[0] in text


def test_seven_long_names_can_be_told_apart(printed):
    [page] = printed(sheet_of(scored(players=SEVEN)))
    heads = next(line for line in page if line.startswith("Duties")).split()[3:]
    assert len(set(heads)) == 7
    assert all(f"{head} = {name}" in words([page]) for head, name in zip(heads, SEVEN, strict=True))


@pytest.mark.parametrize("kind", [sheet_of, standings_of])
def test_names_come_out_as_typed(printed, kind):
    names = ["=1+1", "#N/A", "<b>Jörg</b>", "O'Neil", "A&B {fi}"]
    text = words(printed(kind(scored(players=names))))
    assert all(name in text for name in names)


def test_a_crowd_from_paper_with_an_endless_note_loses_nothing(printed):
    points = {f"Player{seat}": 1_000_000 - seat for seat in range(20)}
    sheet = sheet_of(
        scored({"type": "manual", "points": points, "note": "word " * 399 + "last"}, END, players=[*points])
    )
    text = words(printed(sheet))
    assert all(name in text and str(total) in text for name, total in points.items()) and "word last" in text
    assert all(sum(strip.height for strip in page) <= HEIGHT + 0.01 for page in sheet.pages)


@pytest.mark.parametrize("key", GAMES)
def test_an_empty_night_prints_without_a_winner(printed, key):
    game = GAMES[key]
    players = FOUR[: game.player_range(next(iter(game.presets.values())))[0]]
    [page] = printed(sheet_of(scored(game=key, players=players)))
    assert "Nothing has been entered yet." in page and "with 0" not in words([page])


def test_standings_as_paper_text_and_picture(printed):
    standings = standings_of(scored(hand("Bernd", "Dora")))
    [page] = printed(standings)
    assert {"Bernd and Dora lead with 1", "1 Bernd 1", "1 Dora 1", "3 Anna −1"} <= set(page)
    assert "1. Bernd: 1\n1. Dora: 1\n3. Anna: −1\n3. Clara: −1" in chat_text(standings.report)
    assert picture(standings).allGray()


@pytest.mark.parametrize(("game", "rules"), PRESETS)
def test_a_blank_sheet_is_one_page(printed, game, rules):
    [page] = printed(BlankSheet(game, rules, FOUR[:2]))
    assert "No. Entry" in words([page]) and "Anna Bernd" in words([page]) and "25" in page
    assert len(BlankSheet(game, rules).pages) == 1


@pytest.mark.parametrize("game", GAMES.values())
def test_the_rules_page_holds_every_rule_and_marks_the_readings(printed, game):
    rules = next(iter(game.presets.values()))
    text = words(printed(RulesPrintout(game, rules)))
    labels = {setting.key: setting.label for setting in game.words.settings()}
    for chapter in game.words.rules_page(rules):
        for rule in chapter.rules:
            assert f"{'◊' if rule.reading else '•'} {' '.join(rule.text.split()[:4])}" in text
            assert not (rule.reading and rule.setting) or f"“{labels[rule.setting]}”" in text
        assert not chapter.table or " ".join(chapter.table.header) in text


def test_paper_speaks_german(printed):
    set_language("de")
    [page] = printed(sheet_of(sample("topf-four")))
    assert "Anna gewinnt mit 60" in page and page[-1].endswith("Seite 1 von 1")


@pytest.mark.parametrize("code", ["de", "en"])
@pytest.mark.parametrize("name", ["topf-five", "bambuti", "domino-draw"])
def test_no_word_is_broken_in_a_wide_font(qapp, monkeypatch, request, code, name):
    broken, wrap = [], ink.Style.wrap

    def watched(style, text, width):
        lines = wrap(style, text, width)
        broken.extend(set(text.split()) - set(" ".join(lines).split()))
        return lines

    monkeypatch.setattr(ink.Style, "wrap", watched)
    monkeypatch.setattr(ink, "_FAMILIES", ["DejaVu Sans", "Verdana"])
    ink._font.cache_clear()
    request.addfinalizer(ink._font.cache_clear)
    set_language(code)
    score = sample(name)
    rules = score.game, score.night.rules
    for printout in (sheet_of(score), standings_of(score), BlankSheet(*rules), RulesPrintout(*rules)):
        assert printout.pages
    assert broken == []


def test_with_six_a_marked_solo_and_the_names_of_re_stay_whole(printed):
    six = [*FOUR, "Emil", "Friederike"]
    solo = hand("Emil", kind="pflichtsolo", solo="fleischlos", dealer="Clara", bock=2)
    seats = {"type": "seats", "order": six[::-1]}
    text = words(printed(sheet_of(scored(hand("Bernd", "Clara"), solo, seats, players=six), corrected=[1])))
    assert "1 Normal Bernd, Clara" in text
    assert text.count("Fleischlos") == 2
    assert "New seats: Friederike, Emil, Dora, Clara, Bernd, Anna" in text
    assert "BB = Bock ×4" in text


def test_who_played_no_hand_has_no_place_on_paper_or_in_the_chat(printed):
    entries = {"type": "leave", "player": "Emil"}, hand("Anna", "Bernd", value=2), hand("Clara", "Dora", value=1), END
    night = scored(*entries, players=[*FOUR, "Emil"], writing="minus")
    [page] = printed(sheet_of(night))
    assert {"1. Anna 1. Bernd 3. Clara 3. Dora", "Place 1. 1. 3. 3. –"} <= set(page)
    assert "Emil" not in chat_text(result_message(night))


def test_on_request_the_sheet_has_augen_sonderpunkte_and_arithmetic(printed):
    night = scored(hand("Anna", "Clara", result=155, re_call="re", re_extras=["fuchs"], kontra_extras=["doppelkopf"]))
    text = words(printed(sheet_of(night, arithmetic=True)))
    assert (
        "Augen: Re 155, Kontra 85. Re: Fuchs. Kontra: Doppelkopf. Anna and Clara win 4 each. Arithmetic: (1 won" in text
    )
    assert "Fuchs" not in words(printed(sheet_of(night)))
