"""What a web page is to show, asked before its file is chosen."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from scorekeeper.app.kept_page import KeptPage
from scorekeeper.i18n import _
from ui.desktop.kit.basics import label
from ui.desktop.kit.dialogs import Dialog


class PageDialog(Dialog):
    """`kept` is the page that is kept up to date at present. `hidden` names the secret tournaments.

    A box that is not on offer stays unticked.
    """

    def __init__(
        self, parent: QWidget, *, has_money: bool, can_keep: bool, kept: KeptPage | None, hidden: Sequence[str] = ()
    ) -> None:
        super().__init__(parent, _("Web page"))
        self.stopped = False
        self.money = QCheckBox(_("Show debts and prize money"))
        self.keep = QCheckBox(_("Keep it up to date after every night"))
        text = _("One file with all the results, to send in a chat or put on the club's site. Any browser opens it.")
        self.body.addWidget(label(text))
        for box, offered in ((self.money, has_money), (self.keep, can_keep)):
            self.body.addWidget(box)
            box.setVisible(offered)
        self.secrets = QCheckBox(_("Show its results all the same"))
        if hidden:
            text = _("The room may not have seen the standings of “{name}” yet, so the page leaves them out.")
            self.add(label(" ".join(text.format(name=name) for name in hidden), "warning"), self.secrets)
        if kept:
            text = _("{file} is being kept up to date. Only one page can be.").format(file=kept.path)
            self.body.addWidget(label(text, "muted"))
            self.stop = self.add_button(_("Stop updating"), self._stop)
        self.add_cancel()
        self.add_button(_("Save …"), self.accept, primary=True).setFocus()

    def _stop(self) -> None:
        self.stopped = True
        self.reject()
