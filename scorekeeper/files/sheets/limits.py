"""How large a spreadsheet may be, beyond the limits of every file."""

from scorekeeper.errors import Refused
from scorekeeper.i18n import _

ROWS = 50_000
COLUMNS = 200
CELLS = 500_000
TABS = 1_000
NIGHTS = 5_000
NAMES = 500
# The rectangle around a tab's cells, empty ones included.
AREA = 5_000_000
READER_BYTES = 512 * 1024 * 1024
READER_SECONDS = 15


def check_nights(count: int) -> None:
    if count > NIGHTS:
        raise Refused(_("A file holds at most {limit} nights.").format(limit=NIGHTS))


def too_large() -> Refused:
    text = _("The spreadsheet is too large: at most {rows} rows, {columns} columns, {cells} cells and {tabs} tabs.")
    return Refused(text.format(rows=ROWS, columns=COLUMNS, cells=CELLS, tabs=TABS))
