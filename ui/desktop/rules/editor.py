"""A game's settings, the common ones first, beside a sample that shows what they do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget

from scorekeeper.app.editing import Editing
from scorekeeper.app.rule_sets import free_name, save_set
from scorekeeper.errors import Refused
from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, card, clear, column, holder, label, literal, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask, ask_name
from ui.desktop.kit.theme import font
from ui.desktop.rules.form import Form
from ui.desktop.rules.sets import RuleSetBox

Result = Callable[[Rules], Rules]


def edit_rules(context: Context, game: AnyGame, rules: Rules, result: Result = lambda edited: edited) -> Rules | None:
    """For rules that are stored, `result` is that of their `Editing`."""
    editor = RulesEditor(context, game, rules, result)
    return editor.rules if editor.run() else None


class RulesEditor(Dialog):
    def __init__(self, context: Context, game: AnyGame, rules: Rules, result: Result = lambda edited: edited) -> None:
        super().__init__(context.window, _("Rules for {game}").format(game=game.title), 1180, 680)
        self._context, self._game, self.rules = context, game, rules
        self.box = RuleSetBox(context.archive)
        self._load_sets()
        self.box.point_at(game, rules)
        # The set that the edits started from, whose name is offered for saving.
        self._origin = self.box.chosen()
        self.box.activated.connect(self._take_set)
        self.save = button(_("Save as our rules …"), self._save)
        self.delete = button(_("Delete this set"), self._delete, "quiet")
        self.find_ours = button(_("Find our rules …"), self._find)
        start = row(label(_("Start from"), wrap=False), (self.box, 1), self.save, self.delete, None, self.find_ours)
        self.body.addLayout(start)
        self.find_ours.setHidden(not game.words.has_finder)

        self.form = Form(game, self._change)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Groups of settings"))
        settings = game.words.settings()
        groups = {_("The essentials"): common} if (common := [one for one in settings if one.common]) else {}
        for setting in settings:
            groups.setdefault(setting.group, []).append(setting)
        for title, group in groups.items():
            fields = column(*map(self.form.field, group), None, spacing=16, margin=12)
            self.tabs.addTab(scrolling(holder(fields)), literal(title))
        self._sample = column(spacing=8)
        self.sample = holder(self._sample)
        self._sample_area = scrolling(self.sample)
        self._paragraphs: list[str] = []
        self.body.addLayout(row((card(column(self.tabs, margin=8)), 3), (self._sample_area, 2), spacing=14), 1)

        self.buttons.insertWidget(0, button(_("Read the rules"), self._read, "quiet"))
        self.add_cancel()
        self.confirm = self.add_confirm(_("Use these rules"), lambda: self._use(result(self.rules)))
        self._show(rules)

    def _use(self, rules: Rules) -> None:
        self._game.check_rules(rules)
        self.rules = rules

    def _load_sets(self) -> None:
        self.box.load(self._game)
        self._sets = Editing(lambda: self._context.archive.rule_sets(self._game))

    def _change(self, setting: Setting, value: Any) -> None:
        if setting.kind == "several" and not setting.ordered:
            # Ticking something off and on again gives the very rules it started from.
            known = [getattr(one, setting.key) for one in (self._origin.rules, self._game.presets[self.rules.preset])]
            value = next((one for one in known if set(one) == set(value)), value)
        self._show(structs.replace(self.rules, **{setting.key: value}))

    def _take_set(self) -> None:
        self._origin = self.box.chosen()
        self.form.forget_refusals()
        self._show(self._origin.rules)

    def _show(self, rules: Rules) -> None:
        self.rules = rules
        self.box.point_at(self._game, rules)
        self.delete.setHidden(not self.box.chosen().saved)
        self.form.show(structs.asdict(rules), self._game.words.idle_settings(rules))
        self._show_sample(rules)

    def _show_sample(self, rules: Rules) -> None:
        """What the last change did to the sample is lit up."""
        clear(self._sample)
        try:
            self.form.check(partial(self._game.check_rules, rules))
            paragraphs, possible = self._game.words.sample(rules), True
        except Refused as refusal:
            paragraphs, possible = [], False
            self._sample.addWidget(card(column(label(str(refusal), "warning"), margin=12), "notice"))
        self.confirm.setEnabled(possible)
        self.save.setEnabled(possible)
        if paragraphs:
            self._sample.addWidget(label(_("For example"), "heading"))
        changed = []
        for paragraph in paragraphs:
            story, _break, result = paragraph.partition("\n")
            lines = column(label(story, "muted" if result else ""), spacing=3, margin=10)
            if result:
                outcome = label(result)
                outcome.setFont(font(13))
                lines.addWidget(outcome)
            new = bool(self._paragraphs) and paragraph not in self._paragraphs
            self._sample.addWidget(shown := card(lines, "notice" if new else "card"))
            changed += [shown] if new else []
        self._sample.addStretch(1)
        self._paragraphs = paragraphs
        if changed:
            # The card has its place only after the next layout.
            QTimer.singleShot(30, changed[0], partial(self._sample_area.ensureWidgetVisible, changed[0], 0, 30))

    def _save(self) -> None:
        offer = self._origin.name if self._origin.saved else free_name(self._context.archive, self._game)
        ask_name(self, _("Name these rules. New nights start with them."), offer, self._save_as)

    def _save_as(self, name: str) -> None:
        again = self._origin.saved and self._origin.name == name
        rules = self._sets.result(self._sets.shown | {name: self.rules}).get(name, self.rules) if again else self.rules
        self._game.check_rules(rules)
        save_set(self._context.archive, self._game, name, rules, replace=again)
        self._take_saved(name, rules)

    def _take_saved(self, name: str, rules: Rules) -> None:
        self._load_sets()
        self.box.point_at(self._game, rules, name)
        self._take_set()

    def _find(self) -> None:
        from ui.desktop.rules.finder import find_rules

        if found := find_rules(self._context, self._game, self):
            self._take_saved(found.name, found.rules)

    def _delete(self) -> None:
        name, archive = self.box.chosen().name, self._context.archive
        text = _("Nights that were played under “{name}” keep their rules.").format(name=name)
        if ask(self, _("Delete this set?"), text, _("Delete")):
            self._context.attempt(lambda: archive.delete_rule_set(self._game, name))
            self.box.load(self._game)
            self.box.point_at(self._game, self.rules)
            self._take_set()

    def _read(self) -> None:
        from ui.desktop.rules.page import RulesPage

        if self.confirm.isEnabled():
            RulesPage(self._context, self._game, self.rules, self).run()
