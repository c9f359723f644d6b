"""What Enter would book, or what is still missing."""

from collections.abc import Callable

from scorekeeper.games.base import AnyGame, AnyRow
from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.desktop.kit.basics import Card, Text, column, row
from ui.desktop.kit.chip import Chip


class Preview(Card):
    def __init__(self, book: Callable[[], object]) -> None:
        super().__init__("well")
        self.verdict = Text(pixels=21, bold=True)
        self.arithmetic = Text(pixels=14, wrap=True)
        self.effects = Text(pixels=14, colour="muted", wrap=True)
        self.enter = Chip("", book, tone="primary", pixels=17)
        self.enter.setMinimumWidth(150)
        words = column((self.verdict, 5), (self.arithmetic, 5), (self.effects, 4), spacing=0)
        layout = row((words, 9), (column(self.enter, margin=6), 2), spacing=10)
        layout.setContentsMargins(14, 6, 6, 6)
        self.setLayout(layout)
        self.setMinimumHeight(88)

    def show_row(self, game: AnyGame, row: AnyRow, correcting: bool) -> None:
        warnings = game.warning_texts(row)
        self.verdict.set_text(game.verdict(row), "ink")
        first, *more = game.arithmetic(row) or [""]
        self.arithmetic.set_text(
            (" " if first.endswith(".") else DOT).join([first, " ".join(more)]) if more else first, "ink"
        )
        if warnings:
            self.effects.set_text("⚠ " + " ".join(warnings), "warning")
        else:
            self.effects.set_text(DOT.join(game.effects(row)), "muted")
        self._button(_("Next") if correcting else _("Enter\nanyway") if warnings else _("Enter"), True)

    def show_missing(self, text: str, last: str, correcting: bool, refused: bool = False) -> None:
        self.verdict.set_text(_("That is not possible") if refused else text, "red" if refused else "muted")
        self.arithmetic.set_text(text if refused else "", "red")
        self.effects.set_text(last, "accent")
        self._button(_("Next") if correcting else _("Enter"), False)

    def show_failure(self, title: str, cause: str) -> None:
        self.verdict.set_text(title, "red")
        self.arithmetic.set_text(cause, "red")
        self.effects.set_text(_("What you entered is still here."), "muted")

    def _button(self, text: str, enabled: bool) -> None:
        self.enter.set(text=f"{text}  ↵")
        self.enter.setEnabled(enabled)
