"""One question between laptops, with a card for each answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from scorekeeper.app.questions import Answer, Question
from scorekeeper.i18n import _
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.dialogs import Dialog


class QuestionDialog(Dialog):
    """It closes once `choose` has taken an answer. No answer is the default, so a stray Enter gives none."""

    def __init__(
        self, parent: QWidget, question: Question, choose: Callable[[Answer], object], leave: str, more: int = 0
    ) -> None:
        title = _("Entered on two laptops") if question.is_notice else _("Two laptops disagree")
        super().__init__(parent, title, 380 * min(3, max(2, len(question.answers))))
        self.choices = []
        cards = row(spacing=12)
        for answer in question.answers:
            take = button(_("This is right"), partial(self.accept_after, partial(choose, answer)))
            take.setAutoDefault(False)
            take.setAccessibleName(f"{answer.title}: {take.text()}")
            self.choices.append(take)
            lines = column(label(answer.title, "heading"), *map(label, answer.lines), None, spacing=8, margin=14)
            for text in filter(None, (answer.totals, _("This counts for now.") if answer.holds else "")):
                lines.addWidget(label(text, "muted"))
            lines.addWidget(take)
            cards.addWidget(card(lines), 1)
        self.add(label(question.about, "strong"), label(question.text), (cards, 1))
        if more:
            self.buttons.insertWidget(0, label(_("… and {count} more").format(count=more), "muted", wrap=False))
        self.add_button(leave, self.reject).setFocus()
