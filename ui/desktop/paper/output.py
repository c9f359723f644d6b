"""Where a printout goes: a PDF, a printer or a picture."""

import math
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from scorekeeper.errors import Refused
from scorekeeper.files.disk import replacing
from scorekeeper.i18n import _
from ui.desktop.paper.ink import WHITE
from ui.desktop.paper.layout import WIDTH, Printout, paint_strips

_PICTURE_WIDTH = 1200
_PICTURE_MARGIN = 70


def paint_pages(printout: Printout, device: QPagedPaintDevice, pages: Iterable[int]) -> None:
    """The device must have no margins: a page brings its own."""
    failure = Refused(_("Printing failed. Check the printer, or save a PDF instead."))
    painter = QPainter()
    if not painter.begin(device):
        raise failure
    try:
        for count, index in enumerate(pages):
            if count and not device.newPage():
                raise failure
            printout.paint_page(painter, index, QRectF(0, 0, device.width(), device.height()))
    finally:
        done = painter.end()
    if not done:
        raise failure


def write_pdf(printout: Printout, path: Path) -> None:
    pages = range(len(printout.pages))
    # Through memory, because Qt does not report a write that failed.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(printout.name)
    writer.setCreator("Scorekeeper")
    paint_pages(printout, writer, pages)
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.data().data())


def picture(printout: Printout) -> QImage:
    """The printout in one piece, as high as it needs to be."""
    strips = printout.strips()
    scale = _PICTURE_WIDTH / (WIDTH + 2 * _PICTURE_MARGIN)
    height = math.ceil((sum(strip.height for strip in strips) + 2 * _PICTURE_MARGIN) * scale)
    image = QImage(_PICTURE_WIDTH, height, QImage.Format.Format_RGB32)
    image.fill(QColor(WHITE))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        painter.translate(_PICTURE_MARGIN, _PICTURE_MARGIN)
        paint_strips(painter, strips)
    return image


def write_picture(printout: Printout, path: Path) -> None:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(picture(printout))
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.data().data())
