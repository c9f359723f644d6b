from PySide6.QtCore import Qt

from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.typed import written
from tests.support import FOUR, sample, scored
from tests.ui.desktop.driving import choose, click, key, open_table, press
from ui.desktop.games.domino.drawing import pip_places


def table(qtbot, archive, *entries, players=FOUR[:3], **rules):
    window = open_table(qtbot, archive, scored(*entries, game="domino", players=players, **rules))
    return window, window.page.view


def entries(screen):
    return screen.table.score.night.entries


def texts(screen):
    return [field.text() for field in screen.panel.editor.fields.values()]


def test_the_sample_night_by_keyboard_alone(archive, qtbot):
    wanted = sample("domino-draw").night
    window, screen = table(qtbot, archive)
    for entry in wanted.entries:
        press(window, str(wanted.players.index(entry.out) + 1) if entry.out else "b")
        press(window, "".join(written(held).replace(" ", "") + "\n" for held in entry.left.values()))
    assert entries(screen) == wanted.entries


def test_a_round_by_mouse_with_the_largest_set(archive, qtbot):
    window, screen = table(qtbot, archive, set=18)
    editor = screen.panel.editor
    for widget in (screen.view.cards.card_of("Bernd"), editor.suits[3], editor.tiles[17], editor.fields["Clara"]):
        click(widget)
    click(editor.chips["pad", "7"])
    assert (editor.tiles[17].term, editor.tiles[17].holder) == ((3, 17), "1")
    assert [field.total.words for field in editor.fields.values()] == ["= 20", "", "= 7"]
    click(screen.preview.enter)
    assert entries(screen) == (Round(out="Bernd", left={"Anna": ((3, 17),), "Clara": 7}),)
    assert window.width() == 1366


def test_a_half_shows_as_many_pips_as_it_counts():
    assert [len(set(pip_places(pips))) for pips in range(19)] == list(range(19))


def test_a_double_click_on_an_amount_books_once_and_the_ends_can_be_tapped(archive, qtbot):
    window, screen = table(qtbot, archive, preset="all_fives")
    editor = screen.panel.editor
    amount = editor.chips["amount:Anna", "5"]
    qtbot.mouseDClick(
        window.windowHandle(), Qt.MouseButton.LeftButton, pos=amount.mapTo(window, amount.rect().center())
    )
    for widget in (editor.chips["player", "Bernd"], editor.doubles[5], editor.halves[5]):
        click(widget)
    assert editor.field.total.words == "= 15"
    press(window, "m\n")
    assert entries(screen) == (Ends(player="Anna", ends=5), Ends(player="Bernd", ends=((5, 5), 5), stolen_by="Anna"))


def test_enter_stays_on_a_hand_that_cannot_be_read(archive, qtbot):
    window, screen = table(qtbot, archive)
    press(window, "13+\n6\n4\n")
    assert entries(screen) == (Round(out="Anna", left={"Bernd": 9, "Clara": 4}),)


def test_arrows_and_tab_move_between_the_fields_and_the_players(archive, qtbot):
    window, screen = table(qtbot, archive)
    press(window, "112")
    key(window, Qt.Key.Key_Up)
    press(window, "2")
    assert texts(screen) == ["", "", ""]
    key(window, Qt.Key.Key_Up)
    key(window, Qt.Key.Key_Down)
    press(window, "3\t4")
    key(window, Qt.Key.Key_Up)
    press(window, "b")
    assert texts(screen) == ["3", "12", "4"]


def test_letters_in_a_field_lead_to_the_fives_and_back(archive, qtbot):
    window, screen = table(qtbot, archive, preset="all_fives")
    press(window, "r112\nf" + "110\n" + "r8")
    assert (entries(screen), texts(screen)) == ((Ends(player="Anna", ends=10),), ["", "12", "8"])


def test_a_note_keeps_the_keyboard(archive, qtbot):
    window, screen = table(qtbot, archive)
    press(window, "112")
    key(window, Qt.Key.Key_F3)
    press(window, "close")
    assert (screen.table.draft.note, texts(screen)) == ("close", ["", "12", ""])


def test_typing_goes_on_after_a_player_is_renamed(archive, qtbot):
    window, screen = table(qtbot, archive)
    press(window, "11")
    archive.rename_player("Bernd", "Bert")
    press(window, "2\n3")
    assert (list(screen.panel.editor.fields), texts(screen)) == (["Anna", "Bert", "Clara"], ["", "12", "3"])


def test_a_correction_opens_in_its_first_field_and_leaves_a_blank_round(archive, qtbot):
    window, screen = table(qtbot, archive, {"type": "round", "out": "Anna", "left": {"Bernd": [[6, 4]], "Clara": 3}})
    key(window, Qt.Key.Key_F2)
    press(window, "+1")
    assert texts(screen) == ["", "6-4+1", "3"]
    press(window, "\x1b")
    assert (screen.table.touched, window.focusWidget(), texts(screen)) == (False, screen, ["", "", ""])


def test_a_player_keeps_his_key_while_others_come_and_go(archive, qtbot):
    window, screen = table(qtbot, archive, players=FOUR, preset="mexican_train")
    choose(window.table_menu, "Someone leaves")
    press(window, "1\n")
    choose(window.table_menu, "Someone joins")
    press(window, "Emil\n")
    press(window, "34\n9\n2\n")
    assert [(face.name, face.key) for face in screen.table.board().faces] == [
        ("Bernd", "2"),
        ("Clara", "3"),
        ("Dora", "4"),
        ("Emil", "5"),
    ]
    assert screen.table.score.totals == {"Anna": 9, "Bernd": 4, "Clara": 0, "Dora": 9, "Emil": 2}


def test_joining_and_leaving_are_offered_only_where_they_are_possible(archive, qtbot):
    def offered(**setup):
        titles = [title for title, _draft in table(qtbot, archive, **setup)[1].table.offers()]
        return "Someone joins" in titles, "Someone leaves" in titles

    assert offered(players=FOUR[:2]) == (True, False)
    assert offered(players=list("ABCDEFGH")) == (False, True)
    assert offered(players=FOUR, teams=True) == (False, False)


def test_at_a_large_table_each_row_has_its_muggins(archive, qtbot):
    _window, screen = table(qtbot, archive, players=list("ABCDEFGH"), preset="all_fives")
    click(screen.panel.editor.chips["thief", "H"])
    click(screen.panel.editor.chips["amount:B", "15"])
    assert entries(screen) == (Ends(player="B", ends=15, stolen_by="H"),)
