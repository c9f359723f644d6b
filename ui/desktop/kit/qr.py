"""QR codes, for screen and paper."""

from io import BytesIO

import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter


def qr_code(url: str, scale: int = 12) -> QImage:
    """With the white margin that a camera needs. PDF viewers and printers blur modules of a single pixel."""
    png = BytesIO()
    segno.make_qr(url, error="m").save(png, kind="png", scale=scale)
    return QImage.fromData(png.getvalue())


def paint_qr(painter: QPainter, room: QRectF, url: str) -> None:
    """In the middle of `room`, with whole pixels for each module, or their edges blur."""
    code, ratio = qr_code(url, scale=1), painter.device().devicePixelRatioF()
    side = min(room.width(), room.height()) * ratio // code.width() * code.width() / ratio
    centre = room.center()
    painter.drawImage(QRectF(int(centre.x() - side / 2), int(centre.y() - side / 2), side, side), code)
