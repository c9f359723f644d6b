"""The system's printers. Loaded only when someone prints."""

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from scorekeeper.errors import Refused
from scorekeeper.i18n import _
from ui.desktop.paper.layout import Printout
from ui.desktop.paper.output import paint_pages


def has_printer() -> bool:
    return bool(QPrinterInfo.availablePrinterNames())


def ask_and_print(parent: QWidget, printout: Printout) -> bool:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setDocName(printout.name)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(printout.pages))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    if accepted:
        send(printout, printer)
    dialog.deleteLater()
    return accepted


def send(printout: Printout, printer: QPrinter) -> None:
    """Print the pages chosen, in the order and as often as chosen."""
    ranges = printer.pageRanges()
    pages = [index for index in range(len(printout.pages)) if ranges.isEmpty() or ranges.contains(index + 1)]
    if not pages:
        raise Refused(_("None of the pages chosen exists."))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    printer.setFullPage(True)
    paint_pages(printout, printer, pages * (1 if printer.supportsMultipleCopies() else printer.copyCount()))
