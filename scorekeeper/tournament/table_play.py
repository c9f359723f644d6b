"""Whether a table has been played. Ranking, desk, paper and workbook all ask here."""

from typing import Literal

from scorekeeper.errors import Refused
from scorekeeper.games.entries import End, Entry, Manual
from scorekeeper.games.night import Night, Score
from scorekeeper.i18n import _
from scorekeeper.tournament.sheets import is_penalty

# waiting: no play is written yet, at most a penalty, a free line or a change of seats.
# not_played: it was ended with nothing else written, so its players did not sit in that round.
Play = Literal["bye", "waiting", "playing", "played", "not_played"]


def is_bye(night: Night) -> bool:
    return len(night.players) == 1


def play_of(table: Score) -> Play:
    entries = table.night.entries
    if is_bye(table.night):
        return "bye"
    if table.finished:
        return "not_played" if entries and all(isinstance(entry, End) for entry in entries) else "played"
    return "playing" if any(entry.is_play for entry in entries) else "waiting"


def shows_totals(table: Score) -> bool:
    """Its totals are results. A sheet that is still out is no row of zeros."""
    play = play_of(table)
    return any(row.points for row in table.rows) if play == "waiting" else play != "not_played"


def check_was_played(before: Night, table: Night) -> None:
    """By the file's rules any line makes an ended table count, and all who lost nothing by it its winners."""
    if _is_played_in_name_only(table) and not _is_played_in_name_only(before):
        if any(map(is_penalty, table.entries)):
            cause = _("A table that did not play cannot have a penalty. Give it in another round, or enter the totals.")
        else:
            cause = _("Nothing was played at this table. Enter the totals, or end it at the desk.")
        raise Refused(cause)


def is_result(entry: Entry) -> bool:
    return entry.is_play or (isinstance(entry, Manual) and not is_penalty(entry))


def _is_played_in_name_only(table: Night) -> bool:
    ends = [isinstance(entry, End) for entry in table.entries]
    return any(ends) and not all(ends) and not any(map(is_result, table.entries))
