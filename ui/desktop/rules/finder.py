"""The rule finder's window: one question at a time, and the rules at the end."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from scorekeeper.app.rule_sets import RuleSet, free_name, save_set
from scorekeeper.errors import Refused
from scorekeeper.games.finding import HandQuestion
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, clear, column, label, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog
from ui.desktop.kit.painting import Canvas, Painter
from ui.desktop.kit.theme import Colours
from ui.desktop.rules.finder_pages import HandPage, PlainPage, ResultPage, Step


def find_rules(context: Context, game: AnyGame, parent: QWidget) -> RuleSet | None:
    """The set that was found and saved."""
    dialog = FinderDialog(context, game, game.words.finder(), parent)
    dialog.run()
    return dialog.found


class _Progress(Canvas):
    share = 0.0

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        bar = QRectF(0, rect.center().y() - 4, rect.width(), 8)
        painter.box(bar, c.line, None, 4)
        bar.setWidth(max(12, bar.width() * self.share))
        painter.box(bar, c.accent, None, 4)


class FinderDialog(Dialog):
    def __init__(self, context: Context, game: AnyGame, first: Step, parent: QWidget) -> None:
        super().__init__(parent, _("Rule finder"), 940, 660)
        self._context, self._game = context, game
        self.found: RuleSet | None = None
        self.step = first
        self.page: HandPage | PlainPage | ResultPage
        # The earlier steps, each with what was ticked on it.
        self._before: list[tuple[Step, Mapping[str, Any] | None]] = []
        self._stage, self._progress, self._place = label(role="muted", wrap=False), _Progress(), column()
        self.body.addLayout(row((self._progress, 1), self._stage, spacing=14))
        self.body.addLayout(self._place, 1)
        self.back = button("← " + _("Back"), self._back)
        self.skip = button("", lambda: self._go(self.step.skip()), "quiet")
        self.buttons.insertWidget(0, self.back)
        self.buttons.insertWidget(1, self.skip)
        self.add_cancel()
        self.next = self.add_button("", self._submit, primary=True)
        self._show(first)

    def _go(self, step: Step) -> None:
        self._before.append((self.step, self.page.values if isinstance(self.page, PlainPage) else None))
        self._show(step)

    def _back(self) -> None:
        self._show(*self._before.pop())

    def _show(self, step: Step, values: Mapping[str, Any] | None = None) -> None:
        self.step, question = step, step.question
        if question is None:
            self.page = ResultPage(self._game, step, free_name(self._context.archive, self._game))
        elif isinstance(question, HandQuestion):
            self.page = HandPage(step, question, self._go)
        else:
            self.page = PlainPage(self._game, step, question, self._go, values or question.values)
        clear(self._place)
        self._place.addWidget(self.page)
        self.error.hide()
        self._stage.setText(step.stage)
        self._progress.share = step.progress
        self._progress.setAccessibleName(_("{percent}% done").format(percent=round(step.progress * 100)))
        self._progress.update()
        self.back.setEnabled(bool(self._before))
        self.skip.setText(
            _("We don't know, or it never happens") if isinstance(question, HandQuestion) else _("We don't know")
        )
        self.skip.setHidden(question is None)
        self.next.setText(_("Next") if question else _("Save and use"))
        self.page.setFocus()

    def _submit(self) -> None:
        try:
            if isinstance(self.page, ResultPage):
                name = self.page.name.text().strip()
                save_set(self._context.archive, self._game, name, self.step.rules)
                self.found = RuleSet(name, self.step.rules, saved=True)
                self.accept()
            else:
                self.page.submit()
        except Refused as refusal:
            if not isinstance(self.page, PlainPage):
                self.show_refusal(refusal)
