import datetime

from scorekeeper import text
from scorekeeper.i18n import in_every_language
from ui.desktop.kit import appearance


def test_the_window_writes_a_date_as_paper_does():
    for month in range(1, 13):
        day = datetime.date(2026, month, month)
        window, paper = (in_every_language(lambda by=by, day=day: by.long_date(day)) for by in (appearance, text))
        assert window == paper
