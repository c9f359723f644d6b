"""The preview of a printout, with Print and Save as PDF."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QCheckBox, QWidget

from scorekeeper.app.reports import caveat_of
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, plural
from ui.desktop.kit.basics import label, literal, row
from ui.desktop.kit.context import Context
from ui.desktop.kit.dialogs import Dialog, ask
from ui.desktop.kit.file_dialogs import choose_to_save, safe_name
from ui.desktop.kit.theme import colours
from ui.desktop.paper.certificate import Certificates
from ui.desktop.paper.layout import PAGE_HEIGHT, PAGE_WIDTH, Printout
from ui.desktop.paper.output import write_pdf

_MARGIN = 18
_FOLDER = "pdf_folder"


class Pages(QAbstractScrollArea):
    """White pages on the felt, one below the other. Only those in view are painted."""

    def __init__(self, printout: Printout) -> None:
        super().__init__()
        self.printout = printout
        self._whole = False
        self.setAccessibleName(_("Print preview"))
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_printout(self, printout: Printout) -> None:
        self.printout = printout
        self._arrange()

    def show_whole_page(self, whole: bool) -> None:
        self._whole = whole
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(240, 160)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport().rect().toRectF()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, colours().felt)
            for index in range(len(self.printout.pages)):
                paper = self._paper(index).translated(0, -self.verticalScrollBar().value())
                if paper.intersects(view):
                    painter.fillRect(paper.translated(3, 4), QColor(0, 0, 0, 70))
                    painter.fillRect(paper, QColor("white"))
                    self.printout.paint_page(painter, index, paper)

    def _paper(self, index: int) -> QRectF:
        view = self.viewport().size()
        width: float = view.width() - 2 * _MARGIN
        if self._whole:
            width = min(width, (view.height() - 2 * _MARGIN) * PAGE_WIDTH / PAGE_HEIGHT)
        height = width * PAGE_HEIGHT / PAGE_WIDTH
        return QRectF((view.width() - width) / 2, _MARGIN + index * (height + _MARGIN), width, height)

    def _arrange(self) -> None:
        bar, view = self.verticalScrollBar(), self.viewport()
        bar.setRange(0, max(0, round(self._paper(len(self.printout.pages)).top()) - view.height()))
        bar.setPageStep(view.height() - _MARGIN)
        view.update()


class PrintPreview(Dialog):
    """`longer` is a fuller version of the printout, with the words of the check box that chooses it."""

    def __init__(self, context: Context, printout: Printout, longer: tuple[str, Printout] | None = None) -> None:
        super().__init__(context.window, _("Print preview"), 900, 1000)
        self._context = context
        self.pages = Pages(printout)
        # A certificate cannot carry the line itself.
        if isinstance(printout, Certificates) and (caveat := caveat_of(context.archive)):
            self.body.addWidget(label(caveat, "warning"))
        self.body.addWidget(self.pages, 1)
        self.count = label(role="muted", wrap=False)
        self.whole = QCheckBox(_("Whole page"))
        self.whole.toggled.connect(self.pages.show_whole_page)
        self.longer, self.money = QCheckBox(), QCheckBox(_("With money"))
        self._versions = printout, longer[1] if longer else printout
        options: list[QWidget] = []
        if longer:
            self.longer.setText(literal(longer[0]))
            self.longer.toggled.connect(self._show)
            options.append(self.longer)
        if printout.money is not None:
            self.money.setChecked(printout.money)
            self.money.toggled.connect(self._show)
            options.append(self.money)
        if options:
            self.body.addLayout(row(*options, None, spacing=24))
        for at, option in enumerate((self.count, self.whole)):
            self.buttons.insertWidget(at, option)
        self.add_button(_("Close"), self.reject)
        self.save_button = self.add_button(_("Save as PDF …"), lambda: self._finish(self._save))
        self.print_button = self.add_button(_("Print …"), lambda: self._finish(self._print), primary=True)
        self._show()
        self.pages.setFocus()

    def _show(self) -> None:
        printout = self._versions[self.longer.isChecked()].with_money(self.money.isChecked())
        count = len(printout.pages)
        self.count.setText(plural("{count} page, A4", "{count} pages, A4", count))
        self.pages.show_printout(printout)

    def _finish(self, send: Callable[[], str | None]) -> None:
        """`send` gives what to tell the player, or None if it was called off."""
        try:
            message = send()
        except Refused as refusal:
            self.show_refusal(refusal)
            return
        if message:
            self._context.say(message)
            self.accept()

    def _print(self) -> str | None:
        from ui.desktop.paper.printer import ask_and_print, has_printer

        if not has_printer():
            text = _("No printer is set up on this computer. A PDF can be printed anywhere.")
            return self._save() if ask(self, _("No printer"), text, _("Save as PDF …")) else None
        return _("Sent to the printer") if ask_and_print(self, self.pages.printout) else None

    def _save(self) -> str | None:
        printout, archive = self.pages.printout, self._context.archive
        path = choose_to_save(self, archive, _FOLDER, _("Save as PDF …"), file_name(printout), {".pdf": "PDF"})
        if path is None:
            return None
        write_pdf(printout, path)
        return _("Saved: {file}").format(file=path)


def file_name(printout: Printout) -> str:
    return safe_name(printout.name.replace("·", " "), " ")
