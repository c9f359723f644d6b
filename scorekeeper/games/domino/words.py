"""Domino in words. What is slow to load and no part of playing is imported where it is used."""

from collections.abc import Iterable, Sequence

from scorekeeper.games.domino import announcing, describing, parts, rules_page, settings
from scorekeeper.games.domino.rules import PRESETS, DominoRules, preset_name
from scorekeeper.games.domino.scoring import Detail, DominoRow, Laid
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import SheetLine, Statistics
from scorekeeper.games.words import Words
from scorekeeper.i18n import _


class DominoWords(Words[DominoRules, DominoState, Detail]):
    presets = PRESETS

    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(announcing.headline)
    status = staticmethod(announcing.status)
    open_duties = staticmethod(announcing.open_duties)
    preset_name = staticmethod(preset_name)
    rules_summary = staticmethod(rules_page.summary)
    rules_page = staticmethod(rules_page.chapters)
    hand_words = staticmethod(parts.hand_words)
    idle_settings = staticmethod(settings.idle)
    settings = staticmethod(settings.settings)

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def sample(self, rules: DominoRules) -> list[str]:
        return settings.sample(self._game, rules)

    def play_name(self, number: int) -> str:
        return _("Round {number}").format(number=number)

    def sentence(self, row: DominoRow) -> str:
        """Fives are named after whoever scores them, and the verdict names him too."""
        if not (isinstance(row.detail, Laid) and row.detail.award):
            return super().sentence(row)
        return _("Muggins!") + " " + self.verdict(row) if row.detail.play.stolen_by else self.verdict(row)

    def own_line(self, row: DominoRow) -> SheetLine:
        return describing.line(row, row.detail) if row.detail else SheetLine(describing.seat_verdict(row))

    def own_verdict(self, row: DominoRow) -> str:
        return describing.verdict(row, row.detail) if row.detail else describing.seat_verdict(row)

    def own_arithmetic(self, row: DominoRow) -> list[str]:
        return describing.arithmetic(row, row.detail) if row.detail else describing.seat_arithmetic(row)

    def statistics(self, nights: Iterable[Sequence[DominoRow]]) -> Statistics:
        from scorekeeper.games.domino.statistics import statistics

        return statistics(nights)
