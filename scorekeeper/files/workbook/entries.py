"""Every entry as one row."""

from collections.abc import Sequence

from scorekeeper.files.workbook.worksheet import Value, Worksheet
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.names import alphabetical
from scorekeeper.season.report import Progress


def players_of(scores: Sequence[Score]) -> list[str]:
    """A single night's in seat order, else by the alphabet."""
    names = list(dict.fromkeys(name for score in scores for name in score.totals))
    return names if len(scores) == 1 else sorted(names, key=alphabetical)


def entries_worksheet(scores: Sequence[Score], ranked: Sequence[bool], progress: Progress) -> Worksheet:
    """A player's cell is empty where the entry does not concern him. Each game adds columns of its own."""
    names = players_of(scores)
    own_headers: dict[str, None] = {}
    made = []
    for number, (score, counts) in enumerate(zip(scores, ranked, strict=True), 1):
        game, night = score.game, score.night
        yes_or_no = _("yes") if counts else _("no")
        for row in score.rows:
            own = game.columns(row)
            own_headers.update(dict.fromkeys(own))
            head = [number, night.date, game.title, row.number, game.line(row).caption, *map(row.points.get, names)]
            warnings = " ".join(game.warning_texts(row)) if row.warnings else None
            made.append((head, own, (yes_or_no, row.entry.note or None, warnings, game.explanation(row))))
        progress(number, len(scores))
    rows: list[list[Value]] = [[*head, *map(own.get, own_headers), *tail] for head, own, tail in made]
    header = [_("Night"), _("Date"), _("Game"), _("No."), _("Entry"), *names, *own_headers]
    header += [_("Ranked"), _("Note"), _("Warnings"), _("Explanation")]
    worksheet = Worksheet(_("Entries"), landscape=True)
    worksheet.listing(header, rows, dict.fromkeys(range(5, 5 + len(names)), "points"), frozen_columns=2)
    return worksheet
