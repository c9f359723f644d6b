"""A club's evening, teams, prizes and printed cards, through the window."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QMenu, QPushButton

from scorekeeper.app.reports import save_settings
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import begun, hand_in, names, next_round, opened
from tests.scorekeeper.app.evenings import at_tables
from tests.ui.desktop.driving import answer, choose, click, key, open_window, press
from ui.desktop.paper.preview import PrintPreview
from ui.desktop.tournament.award_editor import AwardsDialog
from ui.desktop.tournament.pasting import PasteAwards
from ui.desktop.tournament.prizes import PrizesView
from ui.desktop.tournament.projector_slides import slides

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(qtbot, archive):
    return open_window(qtbot, archive)


def show(window, desk):
    window.open_night(desk.id)
    QApplication.processEvents()
    return window.page


def test_the_second_evening_takes_three_actions_beyond_ticking(window, archive):
    click(window.page.games["doppelkopf"])
    rules = window.page.rules
    rules.set_rules(window.page._game.presets["kneipe"])
    press(window, "".join(f"{name}\n" for name in names(10)))
    window.page.length.hands.setValue(15)
    press(window, "\n")
    key(window, Key.Key_F5)
    first = window.page.desk
    save_settings(archive, first.stored.season_id, Settings(money=MoneySettings(mode="minus", cents=10)))
    made = hand_in(first)
    result, loser = window.page.result, min(made, key=made.get)
    assert (len(result.year.texts()), window.page.next.caption) == (10, "Another round")
    assert result.payers.ticks[loser].text() == f"{loser} · €{-made[loser] / 10:.2f}"
    assert max(made, key=made.get) in result.winner.text()
    click(result.payers.paid)
    assert result.payers.remark.text() == "This night is paid."

    window.go_home()
    QApplication.processEvents()
    click(window.page.games["doppelkopf"])
    QApplication.processEvents()
    for name in names(9):
        window.page.known[name].click()
    press(window, "\n")
    key(window, Key.Key_F5)
    second = window.page.desk
    assert (second.round, second.tournament.present, second.stored.ranked) == (1, tuple(names(9)), True)
    assert (second.tournament.rules, second.tournament.rules.hands_per_player) == (first.tournament.rules, 4)


def test_an_evenings_latecomer_can_wait_for_a_round_that_is_not_added_yet(window, archive):
    page = show(window, begun(archive, 8, rounds=1, evening=True))
    answer(lambda dialog: key(dialog, Key.Key_Return))
    page.acts.admit("Late")
    hand_in(page.desk)
    page.go_on()
    assert ["Late" in page.desk.rounds.seat_of(number) for number in (1, 2)] == [False, True]


def test_seven_are_one_table_again(window):
    click(window.page.games["doppelkopf"])
    press(window, "".join(f"{name}\n" for name in names(8)))
    assert window.page.tables.isVisible()
    click(window.page.known["Player 08"])
    press(window, "\n")
    assert window.page.table.score.night.players == tuple(names(7))


@pytest.mark.parametrize("ticked", [False, True])
def test_a_tournament_counts_for_the_season_only_if_ticked(window, ticked):
    click(window.page.tournament)
    window.page.counts.setChecked(ticked)
    window.page.length.hands.setFocus()
    window.page.length.hands.selectAll()
    press(window, "16\n")
    assert (window.page.desk.stored.ranked, window.page.desk.tournament.rules.hands_per_player) == (ticked, 4)


def test_pasted_teams_are_ranked_beside_the_players_and_on_the_wall(window, archive):
    page = show(window, opened(archive, 0))
    QApplication.clipboard().setText("\n".join(f"{name}\tTeam {at % 4}" for at, name in enumerate(names(8))))
    answer(lambda dialog: click(dialog.confirm))
    key(window, Key.Key_V, CTRL)
    page.go_on()
    page.go_on()
    hand_in(page.desk, but=[2])
    click(page.side.teams)
    teams = [team.name for team in page.desk.standings.teams]
    assert [line.name for line in page.side.lines.lines] == [line.name for line in slides(page.desk)[1].lines] == teams
    assert len(teams) == 4


@pytest.mark.parametrize("shared", [False, True])
def test_pasted_prizes_a_tie_and_the_prize_giving(window, archive, shared):
    page = show(window, begun(archive, 4, rounds=1))
    desk, (one, other, *_rest) = page.desk, page.desk.rounds.seating(1)[0]

    def paste(dialog):
        dialog.field.setPlainText("Ham – Kruse\nDuck")
        click(dialog.confirm)

    def edit(dialog):
        answer(paste)
        click(dialog.paste)
        dialog.accept()

    def draw_lot(dialog):
        click(dialog.chips[other])
        click(dialog.share if shared else dialog.confirm)

    answer(edit)
    choose(window.tournament_menu, "Prizes")
    desk.results.enter(1, 1, [5, 5, -3, -7])
    answer(draw_lot)
    while not desk.room.all_revealed:
        page.go_on()
    best = slides(desk)[0].prizes[-1]
    assert (set(best.names), "Ham, donated by Kruse" in best.gift) == ({one, other} if shared else {other}, True)


def test_only_the_cards_that_changed_are_named_and_printed_again(window, archive, monkeypatch):
    printed = []
    monkeypatch.setattr(PrintPreview, "run", lambda preview: printed.append(preview.pages.printout) or True)
    page = show(window, opened(archive, 37))
    page.go_on()
    choose(window.output_menu, "Players' cards")
    assert not page.reprint.isVisible()
    page.acts.admit("Late")
    assert page.wrong_cards.text() == "1 player needs a new card: Late"
    click(page.reprint)
    assert ([len(one.pages) for one in printed], page.reprint.isVisible()) == ([4, 1], False)


def test_a_notice_leaves_the_strip_and_undo_free_and_a_long_title_is_cut(window, archive):
    page = show(window, begun(archive, 4))
    page.desk.configure(title="The great prize Doppelkopf of the volunteer fire brigade")
    window.context.say("Something has happened. " * 20)
    for part in (window.header.phases, window.header.undo, page.next):
        middle = QRect(part.mapTo(window, QPoint()), part.size()).adjusted(0, 6, 0, -6)
        assert not window.toast.geometry().intersects(middle)


@pytest.mark.parametrize("rounds", [1, 3, 4, 12])
def test_a_long_title_is_cut_and_leaves_the_strip_all_its_room(window, archive, rounds):
    desk = begun(archive, 4, rounds=rounds)
    for _round in range(rounds - 1):
        hand_in(desk), next_round(desk)
    desk.configure(title="The great prize Doppelkopf of the volunteer fire brigade, its friends and its neighbours")
    show(window, desk)
    QApplication.processEvents()
    title, phases = window.header.title, window.header.phases
    assert phases.width() >= phases.needed()
    assert (title.shown()[:20], title.shown()[-1]) == (desk.title[:20], "…")


def test_cards_printed_after_a_latecomer_have_every_round(window, archive, monkeypatch):
    desk = opened(archive, 12)
    desk.rounds.draw()
    desk.people.sign_up(["Late"])
    page, menu = show(window, desk), QMenu()
    assert page.desk.rounds.known == 1
    monkeypatch.setattr(PrintPreview, "run", lambda _preview: True)
    page.menus()["print"](menu)
    next(action for action in menu.actions() if "cards" in action.text()).trigger()
    assert (page.desk.rounds.known, page.desk.told.has_cards, page.desk.rounds.wrong_cards()) == (3, True, [])


def test_a_list_of_prizes_is_pasted_with_the_usual_keys(window, archive, monkeypatch):
    desk = opened(archive, 4)
    dialog = AwardsDialog(window, desk)
    monkeypatch.setattr(PasteAwards, "run", lambda pasting: pasting.confirm.click())
    QApplication.clipboard().setText("1. Ham")
    dialog.show()
    dialog.activateWindow()
    QApplication.processEvents()
    key(dialog, Key.Key_V, CTRL)
    assert [award.what for award in desk.settings.awards] == ["Ham"]


def test_shared_prizes_no_longer_wait_for_the_lot(window, archive):
    desk = begun(archive, 8, rounds=1)
    desk.prizes.set_awards([Award(what="Tea", place=at + 1) for at in range(8)])
    for table in (1, 2):
        desk.results.enter(1, table, [9, 1, -2, -8])
    page = show(window, desk)
    assert page.prizes.ties.text() == "4 ties wait for the lot."
    page.desk.room.reveal()
    assert page.prizes.ties.text() == "In 4 ties the prizes are shared."


def test_the_final_ranking_keeps_totals_and_prizes_in_view(window, archive):
    desk = begun(archive, 8, rounds=1, fee=500, prizes=(100,))
    for at, name in enumerate(names(8)):
        desk.people.set_groups(name, f"Freiwillige Feuerwehr {at % 2}", "Westrhauderfehn-Rhaudermoor")
    desk.prizes.set_awards([Award(what="A whole smoked ham")])
    hand_in(desk)
    ranking = show(window, desk).findChild(PrizesView).ranking
    assert ranking.table.header[-3:] == ("Total", "Prize", "Prize in kind")
    assert ranking.natural_width <= ranking.viewport().width()


def test_after_an_open_tournament_the_club_still_finds_its_own_names_first(window, archive):
    club = at_tables(archive, "2020-01-10", "A+1 B-1 C+3 D-3 | E+1 F-1 G+0 H+0").tournament.players
    archive.rename_player(club[0], "Zora")
    hand_in(begun(archive, 12))
    click(window.page.games["doppelkopf"])
    assert list(window.page.known)[:8] == [*club[1:], "Zora"]
    assert "The same as last time" in [one.text() for one in window.page.findChildren(QPushButton)]


def test_the_strip_has_its_room_before_it_is_first_painted(window):
    QApplication.processEvents()
    window.header.show_page("Doppelkopf", [("Topf", True), ("Pflichtsoli", False)], "Start", ())
    assert window.header.phases.width() >= window.header.phases.needed()
