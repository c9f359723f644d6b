import pytest
from PySide6.QtGui import QColor

from scorekeeper.games.board import Face
from scorekeeper.report.night import standings_report
from tests.support import FOUR, hand, scored
from tests.ui.desktop.driving import open_window
from ui.desktop.kit import player_colours
from ui.desktop.kit.player_card import PlayerCards
from ui.desktop.kit.theme import Colours, colours
from ui.desktop.paper.output import picture
from ui.desktop.paper.report import ReportPrintout


@pytest.fixture
def window(qtbot, archive):
    return open_window(qtbot, archive)


def begin(window, night):
    window.open_night(window.context.archive.begin_night(night).id)
    return window.page.view


def badge(view, name):
    card = view.view.cards.card_of(name)
    key = card.plan().key
    return card.grab().toImage().pixelColor(int(key.left()) + 2, int(key.center().y())).name()


def luminance(colour):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_a_colour_outlasts_other_company_a_new_name_and_the_merging_of_others(window):
    view = begin(window, scored(players=FOUR))
    dora = badge(view, "Dora")
    assert len({badge(view, name) for name in FOUR}) == 4
    view = begin(window, scored(players=["Emil", "Dora", "Fritz", "Gerda"]))
    assert badge(view, "Dora") == dora
    window.context.archive.merge_players("Anna", "Emil")
    window.context.archive.rename_player("Dora", "Doro")
    assert badge(view, "Doro") == dora


def test_a_newcomer_has_his_colour_before_the_night_begins(window):
    begin(window, scored(players=FOUR))
    table = ["Gerda", "Anna", "Emil", "Fritz"]
    before = [colours().player(name, table).name() for name in table]
    view = begin(window, scored(players=table))
    assert [badge(view, name) for name in table] == before


def test_the_picture_for_the_chat_has_the_colours_of_the_table(window):
    begin(window, scored(players=FOUR))
    night = scored(hand("Emil", "Dora"), players=["Emil", "Dora", "Fritz", "Gerda"])
    view = begin(window, night)
    image = picture(ReportPrintout(standings_report(night), coloured=True))
    found = {image.pixel(x, y) for x in range(600, 1200, 3) for y in range(image.height())}
    assert all(QColor(badge(view, name)).rgb() in found for name in night.totals)
    assert colours().player("Anna").rgb() not in found


@pytest.mark.parametrize("dark", [False, True])
def test_a_large_club_shares_no_colour_and_each_can_be_read(dark):
    names = [f"Player {at}" for at in range(100)]
    player_colours.know({name: at for at, name in enumerate(names, 1)})
    scheme = Colours(dark)
    assert len({scheme.player(name).name() for name in names}) == len(names)
    for name in names:
        darker, lighter = sorted([luminance(scheme.player(name)), luminance(scheme.card)])
        assert lighter / darker >= 4, name


def test_all_cards_of_a_table_share_their_type_sizes(window):
    players = [*FOUR, "Emil", "Maximiliane Hohenbergerin"]
    plain = begin(window, scored(players=[*FOUR, "Emil", "Fritz"])).view.cards
    plain.window().grab()
    roomy = plain.cards[0].plan()
    cards = begin(window, scored({"type": "manual", "points": {"Dora": -123456}}, players=players)).view.cards
    window.grab()
    [(name, total)] = {(card.plan().name_size, card.plan().total_size) for card in cards.cards}
    assert name < roomy.name_size and total < roomy.total_size


def test_a_long_total_on_one_card_repaints_the_card_beside_it(qtbot, monkeypatch):
    cards = PlayerCards()
    qtbot.addWidget(cards)
    cards.resize(360, 130)
    cards.show_faces([Face(name="Anna", total="1"), Face(name="Bernd", total="2")])
    cards.grab()
    repaints = []
    monkeypatch.setattr(cards.cards[0], "update", lambda: repaints.append("Anna"))
    cards.show_faces([Face(name="Anna", total="1"), Face(name="Bernd", total="3")])
    assert repaints == []
    cards.show_faces([Face(name="Anna", total="1"), Face(name="Bernd", total="-123456789")])
    assert repaints == ["Anna"]
