"""A night's entries with their running totals, as a report holds them."""

from collections.abc import Sequence

from msgspec import Struct

from scorekeeper.games.wording import DutyRow, SheetForm, SheetLine
from scorekeeper.i18n import _
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT

WARNED, CORRECTED = "(!)", "*"


class SheetEntry(Struct, frozen=True, gc=False):
    """`totals` is empty where the entry has no points. `scored` are those who took part in them."""

    number: int | None
    line: SheetLine
    totals: dict[str, int]
    scored: Sequence[str]
    winners: Sequence[str]
    marks: str = ""
    arithmetic: str = ""

    @property
    def caption(self) -> str:
        return " ".join([*self.line.caption.split(), *filter(None, [self.line.badge, self.marks])])


class ScoreSheet(Struct, frozen=True):
    """`totals` are in seat order. `places` lacks whoever has none."""

    form: SheetForm
    entries: tuple[SheetEntry, ...]
    totals: dict[str, int]
    places: dict[str, int]
    duties: Sequence[DutyRow]
    lowest_wins: bool

    def key(self, *, shaded: bool) -> str:
        """What its marks mean. `shaded` is for a medium that sets off the winners."""
        entries = self.entries
        badges = dict.fromkeys((one.line.badge, one.line.badge_words) for one in entries)
        parts = [
            (any(one.totals for one in entries), _("The columns show running totals")),
            (shaded and any(one.winners for one in entries), _("bold and shaded: won")),
            (self.lowest_wins, _("the lowest total wins")),
            *((True, f"{badge} = {words}") for badge, words in badges if words),
            (any(WARNED in one.marks for one in entries), _("{mark} against the rules").format(mark=WARNED)),
            (any(CORRECTED in one.marks for one in entries), _("{mark} corrected").format(mark=CORRECTED)),
        ]
        return DOT.join(text for shown, text in parts if shown)

    def table(self) -> ReportTable:
        """For media without a ruling of their own. A column that is empty throughout is left out."""
        form, names = self.form, list(self.totals)
        header = (_("No."), _("Entry"), form.party, form.calls, _("Value"), form.counter, *names, _("Arithmetic"))
        rows: list[tuple[Cell, ...]] = [
            (
                *(one.number, one.caption, ", ".join(one.line.party), one.line.calls, one.line.value, one.line.counter),
                *map(one.totals.get, names),
                one.arithmetic,
            )
            for one in self.entries
        ]
        for label, figures in ((_("Total"), self.totals), (_("Place"), self.places)):
            rows.append((None, label, None, None, None, None, *map(figures.get, names), None))
        filled = [at for at, cells in enumerate(zip(*rows, strict=True)) if set(cells) - {None, ""}]
        return ReportTable("", header, tuple(rows), strong=(len(rows) - 2,)).only(filled)

    def duties_table(self) -> ReportTable:
        rows = tuple(
            (row.label, *(duty.words if (duty := row.cells.get(name)) else "–" for name in self.totals))
            for row in self.duties
        )
        return ReportTable("", (_("Duties (hand no.)"), *self.totals), rows)
