"""What Enter would book, or what is still missing."""

from collections.abc import Callable
from textwrap import fill

from PySide6.QtWidgets import QSizePolicy

from scorekeeper.app.table import Table
from scorekeeper.i18n import _
from scorekeeper.text import DOT
from ui.desktop.kit.basics import Card, Text, column, row
from ui.desktop.kit.chip import Chip
from ui.desktop.kit.spoken import announce


class PreviewBar(Card):
    def __init__(self, book: Callable[[], object], pass_on: Callable[[], object]) -> None:
        super().__init__("well")
        self.verdict = Text(pixels=21, bold=True)
        self.arithmetic = Text(pixels=14, wrap=True)
        self.effects = Text(pixels=14, colour="muted", wrap=True)
        self.enter = Chip("", book, tone="primary", pixels=17)
        self.enter.setMinimumWidth(150)
        self.successors = Chip("", pass_on, tone="gold", pixels=13)
        self.successors.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        words = column((self.verdict, 5), (self.arithmetic, 5), (self.effects, 4), spacing=0)
        enter = column(self.enter, margin=6)
        self.setLayout(row((words, 9), self.successors, (enter, 2), spacing=10, margin=(14, 6, 6, 6)))
        self.setMinimumHeight(88)

    def show_table(self, table: Table) -> None:
        shown, game = table.preview(), table.game
        word = _("Next") if table.target is not None else _("Enter as\nplayed") if shown.warnings else _("Enter")
        self.enter.set(text=f"{word}  ↵")
        self.enter.setEnabled(shown.row is not None)
        offer = table.for_successors()
        self.successors.set(text=fill(offer[0], len(offer[0]) // 3 + 7) if offer else "", visible=offer is not None)
        warning = ("⚠ " + " ".join(shown.warnings), "warning") if shown.warnings else None
        if shown.refused:
            self._say((_("That is not possible"), "red"), (shown.refused, "red"), warning or ("", "muted"))
        elif shown.row is None:
            told, _break, remark = table.notice.partition("\n")
            self._say((shown.missing, "muted"), (told, "accent"), warning or (remark, "accent"))
        else:
            first, *more = [text for text in game.words.arithmetic(shown.row) if text not in shown.warnings] or [""]
            sums = (" " if first.endswith(".") else DOT).join(filter(None, [first, " ".join(more)]))
            self._say(
                (table.words.verdict(shown.row), "ink"),
                (sums, "ink"),
                warning or (DOT.join(table.words.effects(shown.row)), "muted"),
            )

    def show_failure(self, cause: str) -> None:
        self._say((_("Not saved"), "red"), (cause, "red"), (_("What you entered is still here."), "muted"))

    def _say(self, *lines: tuple[str, str]) -> None:
        widgets = (self.verdict, self.arithmetic, self.effects)
        before = [widget.text() for widget in widgets]
        for widget, line in zip(widgets, lines, strict=True):
            widget.set_text(*line)
        # Keys choose without moving the focus, so nothing else would be heard of them.
        announce(self, DOT.join(text for text, _colour in lines if text and text not in before))
