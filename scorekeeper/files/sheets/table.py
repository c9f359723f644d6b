"""One table of a tab, read into evenings of points."""

import datetime
import re
from functools import reduce
from itertools import pairwise

from msgspec import Struct

from scorekeeper import limits
from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Reporter
from scorekeeper.files.sheets.cells import meaning
from scorekeeper.files.sheets.columns import Columns
from scorekeeper.files.sheets.course import Course
from scorekeeper.files.sheets.dates import Written, in_date_column
from scorekeeper.files.sheets.findings import Choices, Finding, RowKind
from scorekeeper.files.sheets.limits import NIGHTS, too_many_nights
from scorekeeper.files.sheets.lines import Line, Values
from scorekeeper.i18n import _
from scorekeeper.text import DOT


class Evening(Struct):
    """A night as the sheet has it: its players in order, and each row's points and remark."""

    report: Reporter
    players: list[str]
    date: Written | None
    title: str
    rows: list[tuple[dict[str, int], str]] = []

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(points.get(name, 0) for points, _note in self.rows) for name in self.players}


def read_table(
    lines: list[Line], columns: Columns, choices: Choices, standing: dict[str, int], report: Reporter
) -> list[Evening]:
    """`standing` has the totals of the tables before, by name in lower case."""
    names = [columns.label(at) for at in columns.players]
    lines = _with_values(lines, columns, report)
    keyed = _mark_nights(lines, columns, report)
    if sum(line.starts_night for line in lines) > NIGHTS:
        raise too_many_nights()
    lines = _without_footer(lines, keyed, report)
    carried = [standing.get(name.casefold()) for name in names]
    Course(lines, names, carried, report).mark_bare_sums(keyed, choices)
    course = Course(_without_places(_without_footer(lines, keyed, report), keyed, report), names, carried, report)
    played = course.played
    if not played:
        return []
    one_a_night = _is_one_a_night(played, columns)
    others = [at for at in range(len(columns.header)) if at not in (*columns.players, columns.counter)]
    beside = [[line.row.at(at).number for line in played] for at in others]
    running = choices.rows == "running" if choices.rows else course.is_running(one_a_night, beside)
    kind: RowKind = "running"
    if not running:
        counted = any(re.match(r"(?i)spiel\b|runde\b|hand\b|game\b|round\b", text) for text in columns.header)
        kind = choices.rows or course.row_kind(one_a_night, counted, choices.game is None)
    points = course.steps() if running else [line.values for line in played]
    course.check(points, bool(running), hands=kind != "nights" and not one_a_night)
    if running is None:
        report.ask(_("The rows may be separate results or running totals."), "rows")
    elif len(played) > 1 or choices.rows:
        report.reading.row_kinds.add(kind)
    if course.side > 0 and not choices.penalty and choices.game is None:
        text = _("All points are plus points, so the highest total wins. Are they penalty points?")
        report.reading.findings.append(Finding(text, "penalty"))
    if not course.side and choices.game is None and not course.is_balanced(points):
        report.say(_("Most rows do not add up to zero. Is a player missing? Imported as written."), topic="columns")

    evenings: list[Evening] = []
    places, notes = columns.meaning("place"), columns.meaning("note")
    fresh, date = True, None
    for line, values in zip(played, points, strict=True):
        opens = fresh or line.starts_night
        date = line.date or (None if kind == "nights" else date)
        if running and opens and not any(values) and not line.count:
            fresh = True
            continue
        if opens or kind == "nights":
            evenings.append(Evening(report, names, date, _words(line, places)[: limits.TITLE_LETTERS]))
        fresh = False
        sign = -1 if choices.penalty and course.side >= 0 else 1
        row = {name: sign * value for name, value in zip(names, values, strict=True) if value is not None}
        evenings[-1].rows.append((row, _words(line, notes)))
    for evening in evenings:
        evening.players = [name for name in names if any(name in row for row, _note in evening.rows)]
    # Formulas that were filled down in advance leave evenings of nothing but zeros.
    return [evening for evening in evenings if any(any(row.values()) for row, _note in evening.rows) or evening.date]


def _words(line: Line, columns: list[int]) -> str:
    cells = [line.row.at(at) for at in columns]
    return DOT.join(one.text for one in cells if one.kind not in ("empty", "out"))[: limits.NOTE_LETTERS]


def _with_values(lines: list[Line], columns: Columns, report: Reporter) -> list[Line]:
    kept: list[Line] = []
    summed = False
    for line in lines:
        cells = [line.row.at(at) for at in columns.players]
        line.values = [one.number for one in cells]
        summed = summed or line.role == "sum"
        if not any(one.is_numeric for one in cells):
            continue
        unread = [
            (at, one)
            for at, one in zip(columns.players, cells, strict=True)
            if one.kind in ("word", "fraction", "date")
        ]
        words = all(not re.search(r"\d", one.text) for _at, one in unread)
        if unread and line.role != "points":
            # A label may stand in the first player's column and push the sums to the right.
            moved: Values = [line.row.at(at + 1).number for at in columns.players]
            if unread == [(0, cells[0])] and None not in moved:
                line.values = moved
            elif not words:
                continue
        elif unread:
            at, one = unread[0]
            place = {"text": one.text[:40], "name": columns.label(at)}
            others = [value for value in line.values if value is not None]
            if words and len(others) >= 4 and (not sum(others) or len(cells) > 4):
                report.say(_("“{text}” under {name} was read as sitting out.").format(**place), line.row)
            elif (
                (summed and line.label)
                or (words and line.label and len(others) == 1)
                or (len(kept) > 3 and any(line is last for last in lines[-2:]) and _is_afterthought(line, columns))
            ):
                report.say(_("This row was left out: it is not a hand."), line.row)
                continue
            else:
                report.ask(_("“{text}” under {name} is not a whole number.").format(**place), "columns", line.row)
        if any(value and abs(value) > limits.POINTS for value in line.values):
            text = _("Points lie between −{limit} and {limit}.").format(limit=limits.POINTS)
            report.ask(text, "columns", line.row)
            continue
        kept.append(line)
    return kept


def _is_afterthought(line: Line, columns: Columns) -> bool:
    """Averages or money without a label, or a labelled row that stands apart."""
    if any(at is not None and line.row.at(at).text for at in (columns.counter, columns.date)):
        return False
    fractions = sum(line.row.at(at).kind == "fraction" for at in columns.players)
    return fractions >= 2 or (line.after_gap and bool(line.label) and not re.search(r"\d", line.label))


def _mark_nights(lines: list[Line], columns: Columns, report: Reporter) -> set[int]:
    """Note each line's number and date, and where a night starts. Gives the rows that have a number or date."""
    keyed = set()
    date: Written | None = None
    length = 0
    evening = next((at for at in columns.meaning("night") if at != columns.date), None)
    name, unread = "", ""
    for line in lines:
        if line.role != "points":
            continue
        if columns.counter is not None:
            line.count = line.row.at(columns.counter).number
        if columns.date is not None:
            one = line.row.at(columns.date)
            if own := one.date or in_date_column(one.text):
                line.date = own
                keyed.add(line.row.number)
            elif re.search(r"\d", one.text) and one.text != unread:
                report.say(_("“{text}” is not a date.").format(text=one.text[:40]), line.row, "date")
                unread, line.starts_night, line.date = one.text, True, Written(None, 0, None)
        if line.count is not None:
            keyed.add(line.row.number)
        if line.date and date and _same_night(date, line.date):
            line.date = date
        elif line.date:
            line.starts_night, date = True, line.date
        if evening is not None and (text := line.row.at(evening).text) and text != name and not line.label:
            line.starts_night, name = True, text
        counts_again = line.count in (0, 1) and (line.after_header or line.after_sum or (line.after_gap and length > 7))
        if length > 1 and (counts_again or (line.after_header and line.after_sum and columns.counter is None)):
            line.starts_night = True
        length = 1 if line.starts_night else length + 1
    return keyed


def _same_night(one: Written, other: Written) -> bool:
    first, second = one.resolved(False, 2000), other.resolved(False, 2000)
    if first is None or second is None:
        return one == other
    return first == second or (other.small_hours and second - first == datetime.timedelta(1))


def _without_places(lines: list[Line], keyed: set[int], report: Reporter) -> list[Line]:
    """A last row that ranks the players needs no label."""
    rows = [line.values for line in lines[:-1] if line.role == "points"]
    if len(rows) < 4 or lines[-1].role != "points" or lines[-1].row.number in keyed:
        return lines
    last, side = lines[-1], shapes.side_of(rows)
    ranks = any(shapes.are_places(last.values, reduce(step, rows)) for step in (shapes.plus, _carry_on))
    # Among small points of one sign, such a row may be a hand.
    if not ranks or (side > 0 and not last.after_gap and not all(shapes.is_hand(row, side) for row in rows[:-1])):
        return lines
    report.say(_("This row was left out: it is not a hand."), last.row)
    return lines[:-1]


def _carry_on(before: Values, row: Values) -> Values:
    return shapes.filled(row, before)


def _without_footer(lines: list[Line], keyed: set[int], report: Reporter) -> list[Line]:
    """Below the last sum row stand places, money and the like, unless the rows plainly go on."""
    sums = [at for at, line in enumerate(lines) if line.role == "sum"]
    played = [line for line in lines[: sums[-1] if sums else 0] if line.role == "points"]
    if not played:
        return _without_postscript(lines, keyed, report)
    side = shapes.side_of(line.values for line in played)
    labels = {line.label.rstrip("0123456789") for line in played} | set(report.block.header)
    labels -= set() if any(not line.label for line in played) else {""}
    all_keyed = all(line.row.number in keyed for line in played)
    interim = lines[sums[-1]].label.lower().startswith(("zwischen", "sub"))
    below = lines[sums[-1] + 1 :]
    kept = lines[: sums[-1] + 1]
    goes_on = False
    for line in below:
        fits = interim or len(below) > 3 or shapes.is_hand(line.values, side) or not shapes.total(line.values)
        usual = line.label.rstrip("0123456789") in labels and not all_keyed and fits
        goes_on = goes_on or line.row.number in keyed or line.starts_night or usual
        if goes_on or line.role != "points":
            kept.append(line)
        else:
            report.say(_("This row stands below the sum and was left out."), line.row)
    return kept


def _without_postscript(lines: list[Line], keyed: set[int], report: Reporter) -> list[Line]:
    """Labelled rows under a table of numbered hands that are no hands themselves."""
    end = len(lines)
    while end and lines[end - 1].role == "points" and lines[end - 1].row.number not in keyed and lines[end - 1].label:
        end -= 1
    above = [line for line in lines[:end] if line.role == "points"]
    if len(above) < 3 or any(line.label or line.count is None for line in above):
        return lines
    side = shapes.side_of(line.values for line in above)
    kept = lines[:end]
    for line in lines[end:]:
        if shapes.is_hand(line.values, side) or not shapes.total(line.values) or not line.after_gap:
            kept.append(line)
        else:
            report.say(_("This row was left out: it is not a hand."), line.row)
    return kept


def _is_one_a_night(played: list[Line], columns: Columns) -> bool:
    starts = sum(line.starts_night for line in played)
    if starts > 1:
        return starts * 3 >= len(played) * 2
    labelled = all(meaning(a.label) == "night" and a.label != b.label for a, b in pairwise(played))
    return len(played) > 1 and (labelled or (not starts and bool(columns.meaning("count"))))
