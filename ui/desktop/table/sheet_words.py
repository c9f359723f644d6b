"""The sheet in words, for tooltips and screen readers."""

from scorekeeper.games.base import AnyRow
from scorekeeper.games.wording import DutyRow, SheetForm, SheetLine
from scorekeeper.i18n import _
from scorekeeper.text import DOT, number


def entry_words(form: SheetForm, line: SheetLine) -> str:
    party = f"{form.party_mark}: {', '.join(line.party)}" if line.party else ""
    calls = f"{form.calls}: {line.calls}" if line.calls else ""
    return DOT.join(filter(None, [line.caption, party, calls, line.badge_words]))


def totals_words(totals: dict[str, int]) -> str:
    return ", ".join(f"{name} {number(total)}" for name, total in totals.items())


def row_words(form: SheetForm, row: AnyRow, line: SheetLine) -> str:
    parts = [
        _("No. {number}").format(number=row.number) if row.number else "",
        entry_words(form, line),
        "" if line.value is None else _("Value") + f" {number(line.value)}",
        "" if line.counter is None else f"{form.counter} {number(line.counter)}",
        totals_words(row.after.totals) if row.points else "",
    ]
    return DOT.join(filter(None, parts))


def duty_words(duties: DutyRow) -> str:
    return DOT.join([duties.label, *(f"{name}: {duty.words}" for name, duty in duties.cells.items())])
