"""Bambuti in words. What is slow to load and no part of playing is imported where it is used."""

from collections.abc import Iterable, Sequence

from scorekeeper.games.bambuti import describing, parts, rules_page
from scorekeeper.games.bambuti.plays import BambutiRow, Move
from scorekeeper.games.bambuti.state import PRESETS, BambutiState
from scorekeeper.games.base import Rules
from scorekeeper.games.wording import Statistics
from scorekeeper.games.words import Words
from scorekeeper.i18n import _


class BambutiWords(Words[Rules, BambutiState, Move]):
    presets = PRESETS

    own_line = staticmethod(describing.line)
    own_verdict = staticmethod(describing.verdict)
    own_arithmetic = staticmethod(describing.arithmetic)
    own_warning = staticmethod(describing.warning)
    effects = staticmethod(describing.effects)
    columns = staticmethod(describing.columns)
    headline = staticmethod(describing.headline)
    status = staticmethod(describing.status)
    rules_page = staticmethod(rules_page.chapters)
    hand_words = staticmethod(parts.hand_words)

    def play_name(self, number: int) -> str:
        return _("Play {number}").format(number=number)

    def open_duties(self, state: BambutiState) -> list[str]:
        return [describing.plays_left(state)] if state.rows and state.plays_left else []

    def preset_name(self, preset: str) -> str:
        return _("Standard rules")

    def rules_summary(self, rules: Rules, name: str = "") -> str:
        return _("32 plays, two Wertungskarten each. Symmetry, a Wertungskarte and the last play score for both.")

    def statistics(self, nights: Iterable[Sequence[BambutiRow]]) -> Statistics:
        from scorekeeper.games.bambuti.statistics import statistics

        return statistics(nights)
