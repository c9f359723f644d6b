"""Doppelkopf in words. What is slow to load and no part of playing is imported where it is used."""

from collections.abc import Iterable, Sequence

from scorekeeper.games.doppelkopf import announcing, describing, explaining, names, parts, rules_page, sheet
from scorekeeper.games.doppelkopf.hands import DokoRow, Played
from scorekeeper.games.doppelkopf.rules import PRESETS, DokoRules
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.finding import Finder
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Setting, SheetLine, Statistics
from scorekeeper.games.words import Words
from scorekeeper.i18n import _


class DokoWords(Words[DokoRules, DokoState, Played]):
    presets = PRESETS
    has_finder = True

    own_line = staticmethod(describing.line)
    sheet_form = staticmethod(sheet.form)
    duty_grid = staticmethod(sheet.duty_grid)
    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(announcing.headline)
    status = staticmethod(announcing.status)
    open_duties = staticmethod(announcing.open_duties)
    rules_page = staticmethod(rules_page.chapters)
    hand_words = staticmethod(parts.hand_words)

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def settings(self) -> list[Setting]:
        from scorekeeper.games.doppelkopf.settings import settings

        return settings()

    def idle_settings(self, rules: DokoRules) -> set[str]:
        from scorekeeper.games.doppelkopf.settings import idle

        return idle(rules)

    def sample(self, rules: DokoRules) -> list[str]:
        from scorekeeper.games.doppelkopf.sample import sample

        return sample(self._game, rules)

    def finder(self) -> Finder[DokoRules]:
        from scorekeeper.games.doppelkopf.finder import DokoFinder

        return DokoFinder()

    def rules_summary(self, rules: DokoRules, name: str = "") -> str:
        return rules_page.summary(rules, name or self.rules_name(rules))

    def play_name(self, number: int) -> str:
        return _("Hand {number}").format(number=number)

    def sheet_line(self, row: DokoRow) -> SheetLine:
        return sheet.line(row, self.line(row))

    def own_verdict(self, row: DokoRow) -> str:
        return explaining.verdict(row, row.detail) if row.detail else describing.table_verdict(row)

    def own_arithmetic(self, row: DokoRow) -> list[str]:
        return explaining.arithmetic(row, row.detail) if row.detail else describing.table_remarks(row)

    def own_warning(self, row: DokoRow, code: str) -> str:
        return explaining.warning(row, row.detail, code) if row.detail else code

    def preset_name(self, preset: str) -> str:
        return names.preset(preset)

    def statistics(self, nights: Iterable[Sequence[DokoRow]]) -> Statistics:
        from scorekeeper.games.doppelkopf.statistics import statistics

        return statistics(nights)
