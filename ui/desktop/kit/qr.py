"""QR codes, for screen and paper."""

from io import BytesIO

import segno
from PySide6.QtGui import QImage


def qr_code(url: str, scale: int = 12) -> QImage:
    """With the white margin that a camera needs. PDF viewers and printers blur modules of a single pixel."""
    png = BytesIO()
    segno.make_qr(url, error="m").save(png, kind="png", scale=scale)
    return QImage.fromData(png.getvalue())
