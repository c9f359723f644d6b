"""A season, a night or a tournament as an Excel workbook or as CSV. The target's ending decides which."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from scorekeeper.errors import Refused
from scorekeeper.files.disk import replacing
from scorekeeper.files.report import night_heading
from scorekeeper.files.workbook.cells import Rows
from scorekeeper.files.workbook.csv_file import write_csv
from scorekeeper.files.workbook.entries import Entries
from scorekeeper.files.workbook.night import Costs, night_worksheets
from scorekeeper.files.workbook.season import read_season, season_worksheets
from scorekeeper.files.workbook.tournament import rounds_table, tournament_worksheets
from scorekeeper.files.workbook.worksheet import Worksheet
from scorekeeper.games.night import Score
from scorekeeper.i18n import _
from scorekeeper.season.report import Progress, SeasonReport
from scorekeeper.tournament.standings import Standings

ENDINGS = (".xlsx", ".csv")


def write_season(report: SeasonReport, path: Path, progress: Progress | None = None, *, commas: bool = False) -> None:
    """`progress` may raise to cancel, which leaves an old file as it was. `commas` concerns CSV."""
    check_target(path)
    entries, statistics = read_season(report, share(progress, 0, 0.4))
    worksheets = partial(season_worksheets, report, entries, statistics)
    _write(path, report.name, entries.table, worksheets, share(progress, 0.4, 1), commas)


def write_single_night(
    score: Score | Standings,
    path: Path,
    costs: Costs | None = None,
    caveat: str = "",
    *,
    commas: bool = False,
    rules_name: str = "",
) -> None:
    check_target(path)
    title, unwatched = night_heading(score.head), share(None, 0, 0)
    if isinstance(score, Standings):
        _write(
            path,
            title,
            partial(rounds_table, score),
            partial(tournament_worksheets, score, caveat, rules_name),
            unwatched,
            commas,
        )
        return
    entries = Entries()
    entries.add(1, score, True)
    _write(
        path,
        title,
        entries.table,
        partial(night_worksheets, score, entries, costs, caveat, rules_name),
        unwatched,
        commas,
    )


def share(progress: Progress | None, start: float, end: float) -> Progress:
    """One step of the work, as its part of the whole."""

    def report(done: int, total: int) -> None:
        if progress:
            progress(round(1000 * (start + (end - start) * done / max(total, 1))), 1000)

    return report


def check_target(path: Path) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise Refused(_("The file's name has to end in .xlsx or .csv."), file=path)
    # Windows itself refuses to replace an open file. Elsewhere only the office's lock file tells.
    for lock in () if sys.platform == "win32" else (f"~${path.name}", f".~lock.{path.name}#"):
        try:
            is_open = path.exists() and path.with_name(lock).exists()
        except OSError:
            is_open = False
        if is_open:
            text = _("The file is open in Excel or another program. Close it there, or choose another name.")
            raise Refused(text, file=path)


def _write(
    path: Path,
    title: str,
    table: Callable[[], tuple[Sequence[str], Rows]],
    worksheets: Callable[[], Sequence[Worksheet]],
    progress: Progress,
    commas: bool,
) -> None:
    with replacing(path) as scratch:
        if path.suffix.lower() == ".csv":
            write_csv(*table(), scratch, progress, commas)
        else:
            from scorekeeper.files.workbook.xlsx import workbook_bytes

            scratch.write_bytes(workbook_bytes(title, worksheets(), progress))
        progress(1, 1)
