"""The rules page on paper, made from a night's settings."""

from scorekeeper.games.base import Rules
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Rule, reading_key
from scorekeeper.i18n import _
from ui.desktop.paper.ink import SMALL, Style
from ui.desktop.paper.layout import Printout, Strip, gap, kept
from ui.desktop.paper.parts import heading, paragraph, table

_TEXT = Style(32)
_INDENT = 44


class RulesPrintout(Printout):
    def __init__(self, game: AnyGame, rules: Rules, name: str = "") -> None:
        self.game = game
        self.rules = rules
        self.title = _("{game}: our rules").format(game=game.title)
        self.subtitle = name or game.words.rules_name(rules)

    def body(self) -> list[Strip]:
        chapters = self.game.words.rules_page(self.rules)
        labels = {setting.key: setting.label for setting in self.game.words.settings()}
        summary = self.game.words.rules_summary(self.rules, self.subtitle)
        strips = paragraph(summary, _TEXT) if summary != self.subtitle else []
        if any(rule.reading for chapter in chapters for rule in chapter.rules):
            strips += [gap(10), *paragraph(reading_key(), SMALL)]
        for chapter in chapters:
            strips += heading(chapter.title)
            if not chapter.computed:
                strips += kept([*paragraph(_("The table watches this; the program does not count it."), SMALL), gap(8)])
            for rule in chapter.rules:
                strips += _rule(rule, rule.remark(labels))
            if chapter.table:
                strips += table(chapter.table, size=30)
        return strips


def _rule(rule: Rule, remark: str) -> list[Strip]:
    lines = paragraph(rule.text, _TEXT, mark=rule.mark, indent=_INDENT)
    if remark:
        lines = [*kept(lines), *paragraph(remark, SMALL, indent=_INDENT)]
    return [*lines, gap(10)]
