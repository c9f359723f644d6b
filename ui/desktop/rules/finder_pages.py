"""The pages of the rule finder."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.games.finding import Finder, HandQuestion, NoFit, PlainQuestion, Written
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _
from scorekeeper.text import signed
from ui.desktop.kit.basics import button, card, column, holder, label, row, scrolling
from ui.desktop.kit.chip import ActionChip
from ui.desktop.kit.theme import font
from ui.desktop.rules.felt import SampleHandView
from ui.desktop.rules.form import Form
from ui.desktop.rules.page import chapter_card

Step = Finder[Any]
Go = Callable[[Step], None]


def _title(text: str) -> QLabel:
    made = label(text)
    made.setFont(font(21, bold=True))
    return made


class _Blank(QLineEdit):
    """Enter goes on to the following figure, also where an earlier try still stands in it."""

    following: QLineEdit | None = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.following and self.text() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.following.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)


class HandPage(QWidget):
    def __init__(self, step: Step, question: HandQuestion, go: Go) -> None:
        super().__init__()
        self._step, self._go = step, go
        self.chips: dict[Written, ActionChip] = {}
        answers = QGridLayout()
        answers.setSpacing(8)
        across = min(4, len(question.likely))
        for at, answer in enumerate(question.likely):
            lines = [f"{party.name} {signed(figure)}" for party, figure in zip(question.parties, answer, strict=True)]
            chip = self.chips[answer] = ActionChip("     ".join(lines), partial(self._write, answer), pixels=18)
            chip.setFixedHeight(48)
            answers.addWidget(chip, at // across, at % across)
            answers.setColumnStretch(at % across, 1)
        self.blanks = [self._blank(name) for name in question.blanks]
        for blank, following in pairwise(self.blanks):
            blank.following = following
        typed = row(label(_("Or type it:"), "muted", wrap=False), None)
        for name, blank in zip(question.blanks, self.blanks, strict=True):
            typed.addWidget(label(name, wrap=False))
            typed.addWidget(blank)
            typed.addSpacing(12)
        self._why = label(role="warning")
        self.only_such = button(_("Enter only such hands ourselves"), lambda: go(step.by_hand(always=False)))
        self.always = button(_("Enter every hand's value ourselves"), lambda: go(step.by_hand(always=True)))
        offer = _("Check the figures, or go back a question. If they are right, you can still use Scorekeeper:")
        ways = row(self.only_such, self.always, None)
        self.no_fit = card(column(self._why, label(f"{offer} {step.how_by_hand()}"), ways, margin=14), "notice")
        self._answers = holder(answers)
        answers.setContentsMargins(0, 0, 0, 0)
        self.setLayout(
            column(_title(question.title), (SampleHandView(question), 1), self._answers, self.no_fit, typed, spacing=12)
        )
        self.no_fit.hide()
        self.setFocusProxy(self.blanks[0])

    def _blank(self, name: str) -> _Blank:
        blank = _Blank()
        blank.setValidator(QRegularExpressionValidator(QRegularExpression("[-+]?[0-9]{0,5}"), blank))
        blank.setFixedWidth(80)
        blank.setAlignment(Qt.AlignmentFlag.AlignCenter)
        blank.setAccessibleName(name)
        blank.textEdited.connect(lambda: self._show_no_fit(""))
        return blank

    def _show_no_fit(self, why: str) -> None:
        self._why.setText(why)
        # Both at once, however briefly, would make the window taller for good.
        going, coming = (self._answers, self.no_fit) if why else (self.no_fit, self._answers)
        going.hide()
        coming.show()

    def submit(self) -> None:
        for blank in self.blanks:
            if not blank.text().strip("+-"):
                typing_on = not blank.hasFocus() and any(other.text() for other in self.blanks)
                blank.setFocus()
                if typing_on:
                    return
                raise Refused(_("Tap an answer or type both figures. Type 0 for a side that is written nothing."))
        self._write(tuple(int(blank.text()) for blank in self.blanks))

    def _write(self, figures: Written) -> None:
        try:
            self._go(self._step.write(figures))
        except NoFit as refusal:
            self._show_no_fit(str(refusal))
            self.blanks[0].setFocus()
            self.blanks[0].selectAll()


class PlainPage(QWidget):
    def __init__(self, game: AnyGame, step: Step, question: PlainQuestion, go: Go, values: Mapping[str, Any]) -> None:
        super().__init__()
        self._step, self._go, self.values = step, go, dict(values)
        self.form = Form(game, self._change, large=True)
        self._rest = [setting for setting in question.settings if not setting.common]
        self.more = button(_("More …"), self._unfold, "quiet")
        first = [self.form.field(setting) for setting in question.settings if setting.common]
        self._fields = column(*first, spacing=22)
        content = scrolling(holder(column(self._fields, row(self.more, None), None, spacing=14, margin=14)))
        self.setLayout(column(_title(question.title), (card(column(content, margin=8)), 1), spacing=12))
        self.more.setHidden(not self._rest)
        self._show()

    def _unfold(self) -> None:
        for setting in self._rest:
            self._fields.addWidget(self.form.field(setting))
        self.more.hide()
        self._show()

    def _change(self, setting: Setting, value: Any) -> None:
        self.values[setting.key] = value
        self._show()

    def _show(self) -> None:
        self.form.show(self.values, self._step.idle(self.values))

    def submit(self) -> None:
        self.form.check(lambda: self._go(self._step.choose(self.values)))


class ResultPage(QWidget):
    def __init__(self, game: AnyGame, step: Step, name: str) -> None:
        super().__init__()
        remarks = [card(column(label(remark), margin=12), "notice") for remark in step.remarks()]
        chapters = [chapter_card(chapter) for chapter in game.words.rules_page(step.rules) if chapter.computed]
        self.name = QLineEdit(name)
        self.name.setMaxLength(limits.NAME_LETTERS)
        self.name.setAccessibleName(_("Name of these rules"))
        self.name.selectAll()
        named = row(
            label(_("Name of these rules"), wrap=False),
            (self.name, 1),
            label(_("New nights start with them."), "muted", wrap=False),
        )
        text = scrolling(holder(column(*remarks, *chapters, None, spacing=10)))
        self.setLayout(column(_title(_("This is how you play")), (text, 1), named, spacing=12))
        self.setFocusProxy(self.name)
