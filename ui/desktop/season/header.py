"""What stands above the season's page and a player's: choosers, tabs and the games."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QTabBar, QWidget

from scorekeeper.season.nights import ranking_title
from ui.desktop.kit.basics import clear, fill, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.figures import FiguresView
from ui.desktop.kit.theme import font
from ui.desktop.season.cards import grow_type


def chooser(name: str, choose: Callable[[Any], object]) -> QComboBox:
    """`choose` is given the item's data."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setFont(font(19, True))
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(16)
    made.activated.connect(lambda at: choose(made.itemData(at)))
    return made


class SeasonTabs(QWidget):
    """The `tabs`, and beside them a chip for each of the `games`."""

    def __init__(self, name: str, captions: Sequence[str], choose_game: Callable[[str], object]) -> None:
        super().__init__()
        self._choose_game = choose_game
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(name)
        # Otherwise a click hides the focused button, and the focus falls on the header's way back to the start.
        self.tabs.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for caption in captions:
            self.tabs.addTab(caption)
        self.games: dict[str, Chip] = {}
        self._chips = row(spacing=6)
        self.setLayout(row(self.tabs, None, self._chips))

    def offer_tab(self, index: int, offered: bool) -> None:
        if offered != self.tabs.isTabVisible(index):
            self.tabs.setTabVisible(index, offered)
            # Qt leaves the bar as wide as it was, which cuts off the last tabs.
            self.tabs.updateGeometry()

    def show_games(self, keys: Sequence[str], chosen: str | None) -> None:
        if list(keys) != list(self.games):
            clear(self._chips)
            self.games = {key: Chip(ranking_title(key), partial(self._choose_game, key)) for key in keys}
            fill(self._chips, *self.games.values())
        for key, chip in self.games.items():
            chip.set(chosen=key == chosen)

    def lead_into(self, view: QWidget) -> None:
        """Widgets made later than the page would come after the window's own in the tab order."""
        stops = [one for one in view.findChildren(QWidget) if isinstance(one, QAbstractButton | FiguresView)]
        stops = [one for one in stops if one.window() is self.window()]
        for before, after in pairwise([self.tabs, *self.games.values(), *stops]):
            self.setTabOrder(before, after)

    def resizeEvent(self, event: QResizeEvent) -> None:
        grow_type(self.tabs, 14)
