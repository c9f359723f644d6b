"""One question between laptops, with a card for each answer."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from scorekeeper.app.questions import Answer, Question
from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import button, card, column, label, row
from ui.desktop.kit.dialogs import Dialog


class QuestionDialog(Dialog):
    """It closes once `choose` has taken an answer. No answer is the default, so a stray Enter gives none."""

    def __init__(
        self,
        parent: QWidget,
        question: Question,
        choose: Callable[[Question, Answer], object],
        leave: str,
        later: Sequence[Question] = (),
    ) -> None:
        title = _("Entered on two laptops") if question.is_notice else _("Two laptops disagree")
        super().__init__(parent, title, 380 * min(3, max(2, len(question.answers))))
        self._question, self._choose = question, choose
        self._alike = [one for one in later if one.text == question.text]
        self.for_all = QCheckBox(
            plural("The same for {count} more like this", "The same for {count} more like this", len(self._alike))
        )
        self.choices = []
        cards = row(spacing=12)
        for answer in question.answers:
            take = button(_("This is right"), partial(self.accept_after, partial(self._take, answer)))
            take.setAutoDefault(False)
            take.setAccessibleName(f"{answer.title}: {take.text()}")
            self.choices.append(take)
            lines = column(label(answer.title, "heading"), *map(label, answer.lines), None, spacing=8, margin=14)
            for text in filter(None, (answer.totals, _("This counts for now.") if answer.holds else "")):
                lines.addWidget(label(text, "muted"))
            lines.addWidget(take)
            cards.addWidget(card(lines), 1)
        self.add(label(question.about, "strong"), label(question.text), (cards, 1))
        if self._alike:
            self.buttons.insertWidget(0, self.for_all)
        elif later:
            self.buttons.insertWidget(0, label(_("… and {count} more").format(count=len(later)), "muted", wrap=False))
        self.add_button(leave, self.reject).setFocus()

    def _take(self, answer: Answer) -> None:
        self._choose(self._question, answer)
        for other in self._alike if self.for_all.isChecked() else ():
            if same := other.answer_like(self._question, answer):
                self._choose(other, same)
