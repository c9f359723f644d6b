"""A strip under the header while other laptops need attention. A group with one laptop never sees it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from scorekeeper.i18n import _, plural
from ui.desktop import on_demand
from ui.desktop.kit.basics import Text, button, row
from ui.desktop.kit.context import Context


class LaptopsBanner(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.text = Text(pixels=15)
        self.action = button("", self._act, "quiet")
        self.action.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row((self.text, 1), self.action, margin=(14, 3, 10, 3)))

    def show_state(self, questions: int, notices: int) -> None:
        self._asks = bool(questions or notices)
        if questions:
            text = plural(
                "Two laptops disagree about {count} thing. The figures are provisional.",
                "Two laptops disagree about {count} things. The figures are provisional.",
                questions,
            )
        elif notices:
            text = plural(
                "{count} thing was entered on two laptops and counts once.",
                "{count} things were entered on two laptops and count once.",
                notices,
            )
        else:
            text = self._context.sharing_trouble or self._context.archive.safety_remark()
        self.action.setVisible(
            self._asks or bool(self._context.sharing_trouble) or self._context.archive.sharing_stopped()
        )
        self.text.set_text(text)
        self.action.setText(_("Answer …") if questions else _("Have a look …"))
        self.setProperty("role", "banner" if questions else "quiet-banner")
        self.style().polish(self)

    def _act(self) -> None:
        (on_demand.laptops.answer_questions if self._asks else on_demand.laptops.show_folder)(self._context)
