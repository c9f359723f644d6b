"""The start page's tiles: a game to begin, a night to open."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy

from resources import FOLDER
from scorekeeper.files.report import night_heading
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, plural
from scorekeeper.text import number, shortened
from scorekeeper.tournament.standings import Standings
from ui.desktop.kit.appearance import long_date
from ui.desktop.kit.painting import CENTRE, CanvasButton, Painter
from ui.desktop.kit.theme import Colours, colours

_TITLE_LETTERS = 36


class _Tile(CanvasButton):
    command = True

    def _paint_focus(self, painter: Painter, rect: QRectF) -> None:
        if self.hasFocus():
            painter.box(rect, None, colours().gold, 14, 3)
        elif self.underMouse():
            painter.box(rect, QColor(150, 190, 170, 45), radius=14)


class GameTile(_Tile):
    def __init__(self, game: AnyGame) -> None:
        super().__init__(game.title)
        self._game = game
        self._picture = QSvgRenderer(str(FOLDER / "icons" / f"{game.key}.svg"), self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(80)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        ranges = [self._game.player_range(rules) for rules in self._game.presets.values()]
        low, high = min(low for low, _high in ranges), max(high for _low, high in ranges)
        players = (_("{low} at a table") if low == high else _("{low} to {high} at a table")).format(low=low, high=high)
        height = min(rect.height() - 20, rect.width() * 0.26)
        picture = QRectF(20, rect.center().y() - height / 2, height * 1.4, height)
        words = QRectF(
            picture.right() + 22, rect.center().y() - 34 * grown, rect.width() - picture.right() - 36, 42 * grown
        )
        painter.box(rect, c.felt.lighter(125) if c.dark else c.felt, radius=14)
        self._picture.render(painter, picture)
        painter.text(words, self._game.title, 30 * grown, c.on_felt, bold=True)
        painter.text(words.translated(0, 32 * grown), players, 15 * grown, c.felt_muted)
        self._paint_focus(painter, rect)


def _night_words(score: Score, rules_name: str) -> str:
    places = "   ·   ".join(f"{name} {number(score.totals[name])}" for name in score.best_first)
    return f"{rules_name}:   {places}" if len(score.game.presets) > 1 and not score.night.from_paper else places


def _tournament_words(score: Standings) -> str:
    tournament = score.tournament
    words = [plural("{count} player", "{count} players", len({*tournament.present, *score.made}))]
    if not score.finished:
        begun = _("Round {round}") if tournament.settings.evening else _("Round {round} of {count}")
        stage = begun if tournament.rounds else _("Sign-up")
        words.append(stage.format(round=len(tournament.rounds), count=tournament.settings.rounds))
    words += [f"{line.rank}. {line.name} {number(line.total)}" for line in score.ranking[:3]]
    return "   ·   ".join(words)


class NightTile(_Tile):
    def __init__(self, score: Score | Standings, rules_name: str) -> None:
        super().__init__(
            night_heading(replace(score.head, title=shortened(score.head.title, _TITLE_LETTERS)), long_date)
        )
        self.running = not score.finished
        self._places = _night_words(score, rules_name) if isinstance(score, Score) else _tournament_words(score)
        self.setAccessibleDescription(self._places)
        self.setFixedHeight(92 if self.running else 72)

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        words = QRectF(18, rect.center().y() - 27, rect.width() - (190 if self.running else 36), 26)
        painter.box(rect, c.accent_soft if self.running else c.card, c.accent if self.running else c.line, 14)
        painter.text(words, self.accessibleName(), 17, c.ink, bold=True)
        painter.text(words.adjusted(0, 26, 0, 32), self._places, 14, c.muted, wrap=True)
        if self.running:
            pill = QRectF(rect.right() - 162, rect.center().y() - 22, 146, 44)
            painter.box(pill, c.accent)
            painter.text(pill, _("Continue"), 16, c.on_accent, bold=True, align=CENTRE)
        self._paint_focus(painter, rect)
