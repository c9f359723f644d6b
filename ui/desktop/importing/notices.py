"""What the import asks, and what it has to say."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtWidgets import QScrollArea

from scorekeeper.files.questions import SheetAnswer, SheetQuestion
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT
from ui.desktop.kit.basics import Card, button, column, holder, label, row, scrolling
from ui.desktop.kit.painting import RIGHT, CanvasButton, Painter
from ui.desktop.kit.theme import Colours

_MOST_LETTERS = 100
Action = tuple[str, Callable[[], object]]


class Notice(NamedTuple):
    text: str
    blocking: bool = False
    actions: Sequence[Action] = ()
    advice: str = ""


class AnswerButton(CanvasButton):
    """One way to read the sheet, with the totals it gives."""

    command = True

    def __init__(self, answer: SheetAnswer, results: Sequence[str], action: Callable[[], object]) -> None:
        self.words, self.nights = answer.words, plural("{count} night", "{count} nights", answer.nights)
        shown = sum(length <= _MOST_LETTERS for length in accumulate(len(one + DOT) for one in results))
        self.result = DOT.join([*results[:shown], *"…" * (len(results) > shown)]) or "–"
        super().__init__(DOT.join([self.words, self.nights, self.result]))
        self.setFixedHeight(56 if len(self.result) < 48 else 72)
        self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return QSize(200, self.height())

    def paint(self, painter: Painter, rect: QRectF, c: Colours, grown: float) -> None:
        lit = self.underMouse() or self.hasFocus()
        painter.box(rect, c.accent_soft if lit else c.card, c.accent, 8, 2 if lit else 1)
        painter.text(QRectF(12, 6, rect.width() - 104, 22), self.words, 14, c.accent, bold=True)
        painter.text(QRectF(rect.width() - 92, 6, 80, 22), self.nights, 12, c.muted, align=RIGHT)
        painter.text(rect.adjusted(12, 28, -10, -6), self.result, 13, c.ink, wrap=True)


class Notices(Card):
    """As high as what it holds, up to the room that it is given."""

    def __init__(self) -> None:
        super().__init__("notice")
        self.answers: list[AnswerButton] = []
        self._lines = column(spacing=6, margin=10)
        self._area: QScrollArea = scrolling(holder(self._lines))
        self.setLayout(column(self._area, margin=2))
        self.setMaximumHeight(0)
        self.hide()

    def fit(self, width: int, most: int) -> None:
        self.setMaximumHeight(min(most, self._lines.totalHeightForWidth(width - 16) + 6))

    def sizeHint(self) -> QSize:
        return QSize(200, self.maximumHeight())

    def begin(self) -> None:
        """Then `ask`, if there is a question, and last `say`."""
        self._lines, self.answers = column(spacing=6, margin=10), []
        if old := self._area.takeWidget():
            old.hide()
            old.setParent(self)
            old.deleteLater()

    def ask(self, text: str, question: SheetQuestion, choose: Callable[[SheetAnswer | None], object]) -> None:
        answers = question.answers
        self.answers = [AnswerButton(one, question.results(one), partial(choose, one)) for one in answers]
        heading = _("Which is right?") if len(answers) > 1 else _("Is this right?")
        decline = button(_("None of these") if len(answers) > 1 else _("No"), partial(choose, None), "quiet")
        own = column(row((label(heading, "heading"), 1), decline), label(text), *self.answers, spacing=6)
        if question.waiting:
            waiting = plural("{count} more question follows.", "{count} more questions follow.", question.waiting)
            own.addWidget(label(waiting, "muted"))
        self._lines.addLayout(own)

    def say(self, notices: Sequence[Notice], unsaid: int) -> None:
        for text, blocking, actions, advice in notices:
            buttons = [button(words, action, "quiet") for words, action in actions]
            for one in buttons:
                one.setStyleSheet("QPushButton { padding: 2px 4px; font-size: 13px; }")
            texts = [label(text, "error" if blocking else ""), *([label(advice)] if advice else [])]
            self._lines.addLayout(column(*texts, row(*buttons, None, spacing=2), spacing=0))
        if unsaid:
            self._lines.addLayout(column(label(_("… and {count} more.").format(count=unsaid))))
        self._lines.addStretch(1)
        content = holder(self._lines)
        content.setProperty("role", "clear")
        self._area.setWidget(content)
        self.setVisible(self._lines.count() > 1)
