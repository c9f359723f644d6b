from PySide6.QtCore import Qt

from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.tiles import upright, whole_set
from scorekeeper.games.domino.typed import written
from tests.support import FOUR, sample, scored
from tests.ui.desktop.driving import click, open_table, press
from ui.desktop.games.domino.drawing import pip_places


def table(qtbot, archive, *entries, players=FOUR[:3], **rules):
    window = open_table(qtbot, archive, scored(*entries, game="domino", players=players, **rules))
    return window, window.page.table.view


def night(window):
    return window.page.session.score


def verdict(window):
    preview = window.page.table.preview
    return f"{preview.verdict.text()} {preview.arithmetic.text()}"


def tap(rack, tile):
    if rack.suits:
        click(rack.suits[tile[0]])
    click(next(button for button in rack.tiles if upright(button.term) == upright(tile)))


def test_the_sample_night_by_keyboard_alone(archive, qtbot):
    wanted = sample("domino-draw")
    window, _view = table(qtbot, archive)
    for entry in wanted.night.entries:
        press(window, str(wanted.night.players.index(entry.out) + 1) if entry.out else "b")
        press(window, "".join(written(held).replace(" ", "") + "\n" for held in entry.left.values()))
    assert night(window).night.entries == wanted.night.entries
    assert night(window).totals == {"Anna": 42, "Bernd": 51, "Clara": 104}
    assert night(window).finished


def test_the_sample_night_by_mouse_alone(archive, qtbot):
    wanted = sample("domino-draw")
    window, view = table(qtbot, archive)
    for entry in wanted.night.entries:
        click(view.board.cards.card_of(entry.out) if entry.out else view.round.blocked)
        for held in entry.left.values():
            if isinstance(held, int):
                for digit in str(held):
                    click(view.round.pad.chips[digit])
            else:
                for tile in held:
                    tap(view.round.rack, tile)
            click(view.round.pad.chips["→"])
        click(window.page.table.preview.enter)
    assert night(window).night.entries == wanted.night.entries
    assert night(window).finished
    click(window.page.table.closing.rematch)
    assert (night(window).totals, night(window).night.rules) == (dict.fromkeys(wanted.totals, 0), wanted.night.rules)


def test_all_fives_in_teams(archive, qtbot):
    window, view = table(qtbot, archive, players=FOUR, preset="all_fives", teams=True, target=100)
    click(view.fives.amounts["Anna", 20])
    assert night(window).totals == {"Anna": 20, "Bernd": 0, "Clara": 20, "Dora": 0}
    click(view.fives.players["Bernd"])
    for end in ((5, 5), 3, 2):
        click(view.fives.ends[end])
    assert view.fives.total.text == "= 15"
    press(window, "\n")
    click(view.fives.thieves["Dora"])
    click(view.fives.amounts["Clara", 10])
    assert night(window).night.entries[1:] == (
        Ends(player="Bernd", ends=((5, 5), 3, 2)),
        Ends(player="Clara", ends=10, stolen_by="Dora"),
    )
    press(window, "25m\n")
    press(window, "r312\n6-6\n11\n")
    assert night(window).totals == {"Anna": 50, "Bernd": 25, "Clara": 50, "Dora": 25}
    assert window.page.table.editor is view.fives
    assert view.board.headline.text() == "Clara opens with any tile"
    assert view.board.cards.card_of("Dora").face.footer == "75 to go · with Bernd"
    press(window, "rb1\n30\n2\n18\n")
    assert night(window).totals == {"Anna": 100, "Bernd": 25, "Clara": 100, "Dora": 25}
    assert night(window).finished


def test_a_double_click_on_an_amount_books_once_and_nobody_steals_from_a_partner(archive, qtbot):
    window, view = table(qtbot, archive, players=FOUR, preset="all_fives", teams=True)
    qtbot.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=centre(view.fives.amounts["Anna", 5]))
    assert night(window).totals["Anna"] == 5
    click(view.fives.thieves["Clara"])
    click(view.fives.amounts["Anna", 10])
    assert "Only an opponent" in verdict(window)
    assert len(night(window).rows) == 1


def centre(widget):
    return widget.mapTo(widget.window(), widget.rect().center())


def test_a_full_mexican_train(archive, qtbot):
    window, view = table(qtbot, archive, players=[*FOUR, "Emil"], preset="mexican_train")
    for double in range(12, -1, -1):
        assert view.board.headline.text() == f"The double {double}-{double} opens"
        assert view.board.goal.figure == f"{double + 1} to go"
        press(window, "2")
        tap(view.round.rack, (12, double))
        press(window, "\n3+6+2\n0\n7\n")
    assert night(window).totals == {"Anna": 234, "Bernd": 0, "Clara": 143, "Dora": 0, "Emil": 91}
    assert night(window).finished


def test_bad_input_says_why_and_loses_nothing(archive, qtbot):
    window, view = table(qtbot, archive)
    press(window, "16-4\n\n")
    assert "left for Clara" in verdict(window)
    for text, cause in {"3+": "missing", "abc": "not a number", "7-1": "no tile 7-1", "4-6+1": "twice"}.items():
        view.round.fields["Clara"].clear()
        press(window, text + "\n")
        assert cause in verdict(window)
        assert [field.text() for field in view.round.fields.values()] == ["", "6-4", text]
    assert night(window).rows == ()


def test_a_tile_goes_to_one_player_and_a_second_tap_takes_it_back(archive, qtbot):
    window, view = table(qtbot, archive)
    press(window, "1")
    for tile in ((6, 4), (3, 2), (3, 2)):
        tap(view.round.rack, tile)
    press(window, "\n")
    with qtbot.waitSignal(view.context.said) as said:
        tap(view.round.rack, (6, 4))
    assert said.args == ["Bernd already holds 6-4."]
    assert [field.text() for field in view.round.fields.values()] == ["", "6-4", ""]


def test_picking_the_wrong_player_keeps_what_was_typed(archive, qtbot):
    window, view = table(qtbot, archive)
    press(window, "112")
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Up)
    press(window, "2")
    assert view.round.out == "Bernd"
    click(view.round.outs["Anna"])
    assert view.round.fields["Bernd"].text() == "12"


def test_a_correction_starts_from_what_was_entered(archive, qtbot):
    entry = {"type": "round", "out": "Anna", "left": {"Bernd": [[6, 4]], "Clara": 3}}
    window, view = table(qtbot, archive, entry, {"type": "ends", "player": "Anna", "ends": [[5, 5], 5]}, fives=True)
    window.page.table.correct(0)
    assert view.round.entry() == Round(out="Anna", left={"Bernd": ((6, 4),), "Clara": 3})
    window.page.table.correct(1)
    assert view.fives.entry() == Ends(player="Anna", ends=((5, 5), 5))


def test_every_tile_of_the_largest_set_can_be_tapped_and_shows_its_pips(archive, qtbot):
    window, view = table(qtbot, archive, set=18)
    reachable = set()
    for suit in view.round.rack.suits:
        click(suit)
        reachable |= {upright(button.term) for button in view.round.rack.tiles}
    assert reachable == set(whole_set(18))
    assert [len(set(pip_places(pips))) for pips in range(19)] == list(range(19))
    assert window.width() == 1366


def test_enter_stays_on_a_hand_that_cannot_be_read(archive, qtbot):
    window, _view = table(qtbot, archive)
    press(window, "13+\n6\n4\n")
    assert night(window).night.entries == (Round(out="Anna", left={"Bernd": 9, "Clara": 4}),)


def test_a_half_entered_round_waits_for_forgotten_fives(archive, qtbot):
    window, _view = table(qtbot, archive, preset="all_fives")
    press(window, "r112\nf" + "110\n" + "r8\n")
    assert night(window).night.entries == (
        Ends(player="Anna", ends=10),
        Round(out="Anna", left={"Bernd": 12, "Clara": 8}),
    )


def test_ending_the_round_does_not_drop_the_last_tile_s_fives(archive, qtbot):
    window, view = table(qtbot, archive, preset="all_fives")
    press(window, "215r\n")
    assert night(window).totals["Bernd"] == 15
    press(window, "27r")
    assert window.page.table.editor is view.round
