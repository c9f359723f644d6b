"""A dialog writes only what was changed in it, whatever has arrived while it was open."""

import datetime

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from scorekeeper.app.reports import load_settings
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import names, opened
from tests.scorekeeper.app.treasurer import play, set_rate
from tests.support import scored
from tests.ui.desktop.driving import open_table
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.fields import Details
from ui.desktop.rules.editor import RulesEditor
from ui.desktop.season.membership_fields import MembershipDialog
from ui.desktop.season.settings_dialog import SettingsDialog
from ui.desktop.tournament.actions import Actions
from ui.desktop.tournament.award_editor import AwardsDialog
from ui.desktop.tournament.setup import edit_settings

DAY = datetime.date(2020, 5, 1)


def confirm(dialog):
    dialog.buttons.itemAt(dialog.buttons.count() - 1).widget().click()
    return dialog.result() == Dialog.DialogCode.Accepted


@pytest.fixture
def while_open(monkeypatch):
    return lambda act: monkeypatch.setattr(Dialog, "run", lambda dialog: (act(dialog), confirm(dialog))[1])


def test_a_seasons_settings(archive, context):
    play(archive)
    set_rate(archive, 1, mode="minus", cents=10)
    dialog = SettingsDialog(context.window, archive, 1, ["doppelkopf"])
    set_rate(archive, 1, mode="minus", cents=20)
    dialog.rules["doppelkopf"].without_guests.click()
    assert confirm(dialog)
    settings = load_settings(archive, 1)
    assert (settings.money.cents, settings.rule("doppelkopf").rank_guests) == (20, True)


def test_a_membership(archive, context):
    play(archive)
    dialog = MembershipDialog(
        context.window, archive, next(one for one in archive.players() if one.name == "Anna"), None
    )
    archive.set_membership("Anna", DAY, None)
    archive.rename_player("Anna", "Anne")
    dialog.has_until.click()
    assert confirm(dialog)
    [anne] = [one for one in archive.players() if one.name == "Anne"]
    assert (anne.member_since, anne.member_until) == (DAY, datetime.date.today())


def test_a_tournaments_settings(archive, context, while_open):
    desk = opened(archive, 4)
    rules = replace(desk.tournament.rules, hands_per_player=7)

    def act(dialog):
        desk.configure(date=DAY, rules=rules, rounds=5, fee=700)
        archive.rank_nights([desk.id], False)
        dialog.findChild(Details).title.setText("Cup")

    while_open(act)
    edit_settings(context, desk)
    now = desk.tournament
    assert (now.title, now.date, now.rules, now.settings.rounds, now.settings.fee) == ("Cup", DAY, rules, 5, 700)
    assert not desk.stored.ranked


def test_team_and_club(archive, context, while_open):
    desk, name = opened(archive, 4), names(4)[0]
    while_open(lambda dialog: (desk.people.set_groups(name, "", "Leer"), dialog.findChild(QComboBox).setEditText("A")))
    Actions(context, desk).set_groups(name)
    assert (desk.people.person(name).team, desk.people.person(name).club) == ("A", "Leer")


def test_a_prize(archive, context, while_open):
    desk, ham, tea = opened(archive, 4), Award(what="Ham"), Award(what="Tea", place=2)
    desk.prizes.set_awards([tea])
    dialog = AwardsDialog(context.window, desk)
    dialog.list.selectRow(0)
    while_open(lambda prize: (desk.prizes.set_awards([ham, tea]), prize.what.setText("Wine")))
    dialog.change.click()
    assert [one.what for one in desk.settings.awards] == ["Ham", "Wine"]
    with pytest.raises(Refused, match="no longer there"):
        desk.prizes.exchange_awards([tea], [])


def test_a_nights_date_and_title(archive, qtbot, while_open):
    page = open_table(qtbot, archive, scored()).page
    while_open(
        lambda one: (archive.set_details(archive.night(1), DAY, ""), one.findChild(Details).title.setText("Inn"))
    )
    page._edit_details()
    assert (archive.night(1).night.date, archive.night(1).night.title) == (DAY, "Inn")


def test_a_nights_rules(archive, qtbot, while_open, monkeypatch):
    page = open_table(qtbot, archive, scored()).page
    old = page.table.score.night.rules

    def review(correction):
        page.table.apply(correction, correction.proposal.recomputed)

    def act(editor):
        review(page.table.other_rules(replace(old, hands_per_player=7)))
        editor.rules = replace(old, calls="add")

    monkeypatch.setattr(page.view, "review", review)
    while_open(act)
    page.change_rules()
    assert archive.night(1).night.rules == replace(old, hands_per_player=7, calls="add") != old


def test_saved_rules(archive, context, while_open):
    game = GAMES["doppelkopf"]
    archive.save_rule_set(game, "Ours", old := replace(game.presets["kneipe"], hands_per_player=5))
    editor = RulesEditor(context, game, old)
    archive.save_rule_set(game, "Ours", replace(old, hands_per_player=7))
    editor.rules = replace(old, nines=not old.nines)
    while_open(lambda _naming: None)
    editor.save.click()
    assert archive.rule_sets(game) == {"Ours": replace(old, hands_per_player=7, nines=not old.nines)}
