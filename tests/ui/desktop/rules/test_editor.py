import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

from scorekeeper.games import GAMES
from scorekeeper.games.doppelkopf.rules import OwnExtra
from tests.finding import points
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.rules.chooser import RulesChooser
from ui.desktop.rules.editor import RulesEditor, edit_rules
from ui.desktop.rules.fields import SettingField
from ui.desktop.rules.finder import FinderDialog
from ui.desktop.rules.finder_pages import HandPage
from ui.desktop.rules.page import RulesPage

DOKO = GAMES["doppelkopf"]
TOPF = DOKO.presets["topf"]


@pytest.fixture
def answer(monkeypatch):
    script = []
    monkeypatch.setattr(Dialog, "run", lambda dialog: (script.pop(0)(dialog), bool(dialog.result()))[1])
    return lambda *steps: script.extend(steps)


def words(widget):
    return "\n".join(one.text() for one in widget.findChildren(QLabel))


def press(dialog, text):
    next(one for one in dialog.findChildren(QPushButton) if one.text() == text).click()


def naming(name):
    def step(dialog):
        dialog.findChild(QLineEdit).setText(name)
        press(dialog, "OK")

    return step


def pick(box, text):
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def test_each_kind_of_field_changes_the_rules_and_the_sample(context):
    editor = RulesEditor(context, DOKO, TOPF)
    fields = editor.form.fields
    fields["calls"].chips["add"].click()
    fields["nines"].chips[True].click()
    fields["pot"].spin.setValue(60)
    fields["max_redeals"].none.click()
    fields["forced_solos"].chips["koenig"].click()
    fields["closing_rounds"].chips["kadamu"].click()
    fields["closing_rounds"].chips["kadamu"].click()
    changed = {"calls": "add", "nines": True, "pot": 60, "max_redeals": None, "forced_solos": ()}
    assert editor.rules == structs.replace(TOPF, closing_rounds=("schwarze_sau", "kadamu"), **changed)
    assert "Topf 60 → 53" in words(editor.sample)
    assert editor.box.currentText() == "Own rules"


def test_off_and_on_again_is_the_preset_again(context):
    editor = RulesEditor(context, DOKO, TOPF)
    for _time in range(2):
        editor.form.fields["extras"].chips["dolle"].click()
        editor.form.fields["pot"].none.click()
    assert (editor.rules, editor.box.currentText()) == (TOPF, "House rules with Topf")


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_preset_loads_whole_and_has_a_page(context, game):
    editor = RulesEditor(context, game, next(iter(game.presets.values())))
    for key, rules in game.presets.items():
        pick(editor.box, game.words.preset_name(key))
        assert editor.rules == rules
        assert all(field.value == getattr(rules, name) for name, field in editor.form.fields.items())
        page = words(RulesPage(context, game, rules, context.window))
        assert all(rule.text in page for chapter in game.words.rules_page(rules) for rule in chapter.rules)


def test_settings_that_contradict_each_other_cannot_be_used(context):
    domino = GAMES["domino"]
    editor = RulesEditor(context, domino, next(iter(domino.presets.values())))
    editor.form.fields["teams"].chips[True].click()
    editor.form.fields["scoring"].chips["penalty"].click()
    assert editor.form.fields["scoring"].refusal.text()
    assert (editor.form.fields["teams"].isHidden(), editor.form.fields["award"].isHidden()) == (False, True)
    assert (editor.confirm.isEnabled(), editor.save.isEnabled()) == (False, False)
    editor.form.fields["teams"].chips[False].click()
    assert editor.confirm.isEnabled()


def test_cancelling_gives_no_rules(context, answer):
    answer(lambda editor: press(editor, "Cancel"))
    assert edit_rules(context, DOKO, TOPF) is None


def test_saved_rules_are_the_next_nights_default(context, answer, qtbot):
    def adapt(editor):
        editor.form.fields["pot"].spin.setValue(60)
        editor.save.click()
        editor.confirm.click()

    chooser = RulesChooser(context)
    answer(adapt, naming("Zum Ochsen & Co"))
    with qtbot.waitSignal(chooser.changed):
        chooser.edit.click()
    context.archive.store.preferences.save_rule_set(
        GAMES["domino"], "Other", next(iter(GAMES["domino"].presets.values()))
    )
    for one in (chooser, RulesChooser(context)):
        assert (one.box.currentText(), one.rules().pot, one.box.count()) == ("Zum Ochsen & Co", 60, 4)
    pick(chooser.box, "DDV tournament")
    assert chooser.rules() == DOKO.presets["ddv"]


def test_another_set_is_not_overwritten_by_mistake_and_can_be_deleted(context, answer):
    ours = structs.replace(TOPF, pot=60)
    context.archive.store.preferences.save_rule_set(DOKO, "Ours", ours)
    editor = RulesEditor(context, DOKO, TOPF)
    answer(naming("Ours"), lambda dialog: press(dialog, "Delete"))
    editor.save.click()
    assert context.archive.store.preferences.rule_sets(DOKO) == {"Ours": ours}
    pick(editor.box, "Ours")
    editor.delete.click()
    assert (context.archive.store.preferences.rule_sets(DOKO), editor.rules) == ({}, ours)


def test_the_page_marks_readings_and_prints(context, monkeypatch):
    printed = []
    monkeypatch.setattr("ui.desktop.paper.actions.print_rules", lambda *args: printed.append(args))
    page = RulesPage(context, DOKO, TOPF, context.window)
    page.print.click()
    assert "A reading. The setting “Who must in Ka-Da-Mu” changes it." in words(page)
    assert printed == [(context, DOKO, TOPF)]


def test_it_opens_with_the_few_common_settings_that_have_an_effect(context):
    editor = RulesEditor(context, DOKO, TOPF)

    def shown():
        return {one.setting.key for one in editor.tabs.currentWidget().findChildren(SettingField) if not one.isHidden()}

    assert shown() == {"calls", "writing", "extras", "gegen_die_alten", "bock_triggers", "pflichtsoli", "pot"}
    editor.form.fields["pot"].none.click()
    assert "hands_per_player" in shown()


def test_own_words_and_solo_points_are_typed_into_rows(context, qtbot):
    editor = RulesEditor(context, DOKO, TOPF)
    extras, solos, prices, out = map(editor.form.fields.get, ("own_extras", "own_solos", "solo_points", "sit_out"))
    extras.add.click()
    assert editor.rules == TOPF
    qtbot.keyClicks(extras.cells[0][0], "Sau <b>")
    extras.cells[0][1].setValue(2)
    solos.add.click()
    qtbot.keyClicks(solos.cells[0][0], "Null")
    prices.add.click()
    prices.cells[0][0].setCurrentText("Null")
    prices.cells[0][2].setValue(4)
    out.cells[0][1].setCurrentText("No. 1 and 6")
    changed = {"own_solos": ("Null",), "solo_points": {"Null": (0, 4)}, "sit_out": {"6": (3,), "7": (1, 6)}}
    assert editor.rules == structs.replace(TOPF, own_extras=(OwnExtra("Sau <b>", 2),), **changed)
    assert "Kontra has “Sau <b>”" in words(editor.sample)
    assert "Null: Bernd calls Re and loses" in words(editor.sample)

    prices.add.click()
    prices.cells[1][0].setCurrentText("Null")
    assert ("two lines" in prices.refusal.text(), editor.confirm.isEnabled()) == (True, False)
    pick(editor.box, "Pub night")
    assert (prices.cells, prices.refusal.text(), editor.confirm.isEnabled()) == ([], "", True)


def test_the_finder_saves_what_it_finds_and_the_new_night_takes_it(context, answer, qtbot):
    ours = structs.replace(DOKO.presets["kneipe"], writing="plus", lost_absage="twice", bock_triggers=(), max_bock=1)

    def interview(dialog):
        while dialog.step.question:
            if isinstance(dialog.page, HandPage):
                written = points(ours, dialog.step.sample.hand)
                for blank, name in zip(dialog.page.blanks, ("Anna", "Dora"), strict=True):
                    qtbot.keyClicks(blank, str(written[name]))
            dialog.next.click()
        dialog.page.name.setText("Zum Ochsen")
        dialog.next.click()

    chooser = RulesChooser(context)
    answer(interview)
    chooser.find_ours.click()
    assert (chooser.box.currentText(), chooser.rules()) == ("Zum Ochsen", ours)
    assert context.archive.default_rules(DOKO) == ours
    chooser.set_game(GAMES["domino"])
    assert chooser.find_ours.isHidden()


def test_the_finder_goes_back_and_says_when_nothing_fits(context):
    dialog = FinderDialog(context, DOKO, DOKO.words.finder(), context.window)
    dialog.page.form.fields["extras"].chips["dolle"].click()
    dialog.next.click()
    first = dialog.step
    next(iter(dialog.page.chips.values())).click()
    dialog.back.click()
    dialog.back.click()
    assert "dolle" in dialog.page.values["extras"]
    dialog.next.click()
    assert dialog.step.question == first.question
    for blank in dialog.page.blanks:
        blank.setText("77")
    dialog.next.click()
    assert not dialog.page.no_fit.isHidden()
    dialog.page.always.click()
    assert "Value for Re" in dialog.step.remarks()[0]


def test_figures_that_do_not_fit_are_typed_over_and_the_window_keeps_its_size(context, qtbot):
    dialog = FinderDialog(context, DOKO, DOKO.words.finder().skip(), context.window)
    with qtbot.waitActive(dialog):
        dialog.show()
    size, first = dialog.size(), dialog.step

    def write(*figures):
        for figure in figures:
            qtbot.keyClicks(dialog.focusWidget(), str(figure))
            qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    write(77, -77)
    assert dialog.page.no_fit.isVisible()
    write(*first.question.likely[0])
    assert (dialog.step.asked, dialog.size()) == (first.asked + 1, size)


def test_a_table_that_calls_its_own_bock_reads_its_answers_at_the_end():
    step = DOKO.words.finder()
    while "bock_triggers" not in getattr(step.question, "values", ()):
        step = step.skip()
    assert DOKO.words.rules_summary(step.choose(step.question.values).rules).endswith("no Bock")
    step = step.choose({"bock_triggers": (), "also": ("bock_round",)})
    assert DOKO.words.rules_summary(step.rules).endswith("Bock when called")
    rules = step.choose(step.question.values | {"max_bock": 3}).rules
    assert any("up to 3 doublings" in rule.text for chapter in DOKO.words.rules_page(rules) for rule in chapter.rules)


def test_the_finder_does_not_ask_about_pflichtsoli_where_there_are_none(context):
    step = DOKO.words.finder()
    while "pflichtsoli" not in getattr(step.question, "values", ()):
        step = step.skip()
    for count in (0, 1):
        dialog = FinderDialog(context, DOKO, step, context.window)
        dialog.page.form.fields["pflichtsoli"]._report(count)
        assert dialog.page.form.fields["solo_leads"].chips["pflichtsolo"].isHidden() == (count == 0)
    later = step.choose(step.question.values | {"pflichtsoli": 0})
    assert "bock_skips/pflichtsolo" in later.idle(later.question.values)


def test_rules_go_by_their_saved_name_and_a_taken_one_is_not_offered(context, answer):
    ours = structs.replace(TOPF, pot=90)
    assert context.archive.rules_name(DOKO, ours) == "Own rules"
    context.archive.save_rule_set(DOKO, "Our rules", structs.replace(TOPF, pot=7))
    answer(lambda dialog: press(dialog, "OK"))
    RulesEditor(context, DOKO, ours).save.click()
    assert context.archive.rules_name(DOKO, ours) == "Our rules 2"


def test_the_finder_takes_a_likely_number_in_one_click_and_any_other_typed(context):
    step = DOKO.words.finder()
    while "pot" not in getattr(step.question, "values", ()):
        step = step.skip()
    dialog = FinderDialog(context, DOKO, step, context.window)
    pot, values = dialog.page.form.fields["pot"], dialog.page.values
    pot.chips[40].click()
    assert values["pot"] == 40
    pot.spin.setValue(60)
    assert (values["pot"], any(chip.chosen for chip in pot.chips.values())) == (60, False)
    pot.chips[None].click()
    assert (values["pot"], pot.chips[None].chosen) == (None, True)
