"""The rules in force, to read at the table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Chapter, Rule, reading_key
from scorekeeper.i18n import _
from scorekeeper.tables import ReportTable, table_texts
from ui.desktop.kit.basics import card, column, holder, label, row, scrolling
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog


def show_rules(context: Context, game: AnyGame, rules: Rules) -> None:
    RulesPage(context, game, rules, context.window).run()


class RulesPage(Dialog):
    def __init__(self, context: Context, game: AnyGame, rules: Rules, parent: QWidget) -> None:
        super().__init__(parent, _("Rules for {game}").format(game=game.title), 900, 760)
        self._context, self._game, self._rules = context, game, rules
        self._settings = {setting.key: setting.label for setting in game.words.settings()}
        chapters = game.words.rules_page(rules)
        self.body.addWidget(label(game.words.rules_summary(rules, context.archive.rules_name(game, rules)), "muted"))
        content = column(spacing=10)
        if any(rule.reading for chapter in chapters for rule in chapter.rules):
            content.addWidget(card(column(label(reading_key()), margin=10), "notice"))
        for chapter in chapters:
            content.addWidget(chapter_card(chapter, self._settings))
        content.addStretch(1)
        area = scrolling(holder(content))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        area.setAccessibleName(self.windowTitle())
        self.body.addWidget(area, 1)
        self.print = self.add_button(_("Print …"), self._print)
        self.add_button(_("Close"), self.accept, primary=True)
        area.setFocus()

    def _print(self) -> None:
        from ui.desktop.paper.actions import print_rules

        print_rules(self._context, self._game, self._rules)


def chapter_card(chapter: Chapter, labels: dict[str, str] | None = None) -> QWidget:
    """With the settings' `labels`, readings are marked."""
    head = row(label(chapter.title, "heading", wrap=False), None)
    if not chapter.computed:
        head.addWidget(label(_("For the table to watch; the program does not check this"), "muted", wrap=False))
    lines = column(head, *[_rule(rule, labels) for rule in chapter.rules], spacing=7, margin=16)
    if chapter.table:
        lines.addLayout(_table(chapter.table))
    return card(lines)


def _rule(rule: Rule, labels: dict[str, str] | None) -> QLayout:
    words = column(label(rule.text), spacing=1)
    if labels and (remark := rule.remark(labels)):
        words.addWidget(label(remark, "muted"))
    bullet = label(rule.mark if labels is not None else "•", "muted", wrap=False)
    bullet.setFixedWidth(12)
    bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
    return row(bullet, (words, 1))


def _table(table: ReportTable) -> QLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    for at, title in enumerate(table.header):
        grid.addWidget(label(title, "muted"), 0, at)
    for line, texts in enumerate(table_texts(table), 1):
        for at, text in enumerate(texts):
            grid.addWidget(label(text), line, at)
    lines = column(grid, margin=12)
    if table.title:
        lines.insertWidget(0, label(table.title))
    if table.note:
        lines.addWidget(label(table.note, "muted"))
    return column(card(lines, "well"))
