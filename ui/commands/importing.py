import datetime
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import click

from scorekeeper.app.import_outcomes import Arrival, Choice, Conflict, SheetConflict, Unsettled
from scorekeeper.app.importing import Plan, import_nights, remembered_layouts
from scorekeeper.app.sources import open_source
from scorekeeper.errors import Refused
from scorekeeper.files.disk import read_bytes, replacing
from scorekeeper.files.found import Finding, Reading
from scorekeeper.files.importing import SheetReading
from scorekeeper.files.report import night_heading
from scorekeeper.files.sheets.cells import letters
from scorekeeper.files.sheets.layout import Choices, ColumnRole, SheetLayout, TableLayout, decode_layout, encode_layout
from scorekeeper.files.sheets.roles import kind_of, kind_words, role_words
from scorekeeper.files.sheets.table_reader import placed
from scorekeeper.games import GAMES
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, signed
from ui.commands.options import db_option, language_option, open_archive
from ui.commands.questions import as_text

_FLAGS = {
    "rows": "--rows hands|running|nights",
    "columns": "--players, --ignore",
    "names": "--name COLUMN=NAME",
    "last_row": "--last-row sum|points",
    "penalty": "--penalty",
    "date_order": "--date-order dmy|mdy",
    "date": "--date, --date-column",
    "game": "--game",
    "zeros": "--write-layout FILE, --layout FILE",
    "tabs": "--skip-tab",
    "encoding": "--encoding cp1252",
    "layout": "--write-layout FILE, --layout FILE",
}
_MOST_FINDINGS = 200


def _listed(_ctx: click.Context, _parameter: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(part.strip() for text in texts for part in text.split(",") if part.strip())


def _paired(_ctx: click.Context, _parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in text for text in texts):
        raise click.BadParameter("write it as OLD=NEW")
    return dict(text.split("=", 1) for text in texts)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--season", metavar="NAME", help="The season. Default: each night's own, else its year.")
@click.option(
    "--prefer",
    type=click.Choice(["file", "stored", "both"]),
    help="Which version counts where two differ. With both, a spreadsheet's night is another one.",
)
@click.option("--dry-run", is_flag=True, help="Show what was found and store nothing.")
@click.option(
    "--answer", "answers", metavar="NUMBER", multiple=True, type=click.IntRange(1), help="Answers a question."
)
@click.option("--game", type=click.Choice(list(GAMES)), help="A spreadsheet's game. Default: Doppelkopf.")
@click.option("--rows", type=click.Choice(["hands", "running", "nights"]), help="What a spreadsheet's rows hold.")
@click.option("--players", metavar="A,B,...", multiple=True, callback=_listed, help="All the players' columns.")
@click.option("--ignore", metavar="A,B,...", multiple=True, callback=_listed, help="Columns that are no players.")
@click.option("--name", "names", metavar="OLD=NEW", multiple=True, callback=_paired, help="A column's player.")
@click.option("--penalty", is_flag=True, help="Turn penalty points into minus points.")
@click.option("--last-row", type=click.Choice(["sum", "points"]), help="What a last row without a label is.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d", "%d.%m.%Y"]), help="The date of nights that have none.")
@click.option("--date-column", metavar="COLUMN", help="The column with the dates.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2026.")
@click.option("--skip-tab", "skipped_tabs", metavar="NAME", multiple=True, help="Leave a tab out.")
@click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1252. Default: as detected.")
@click.option("--layout", metavar="FILE", type=click.Path(path_type=Path), help="Read spreadsheets by this layout.")
@click.option(
    "--write-layout", metavar="FILE", type=click.Path(path_type=Path), help="Save the layout and store nothing."
)
@db_option
@language_option
def command(
    files: tuple[Path, ...],
    season: str | None,
    prefer: Choice | None,
    dry_run: bool,
    layout: Path | None,
    write_layout: Path | None,
    db: Path | None,
    **options: Any,
) -> None:
    """Store night and tournament files, spreadsheets (CSV, xlsx, xls, ods) and what a database adds: all or none.

    Columns go by their header or their letter.
    """
    choices = _choices(**options)
    if layout and choices != Choices():
        raise Refused(
            _("A layout settles everything about a spreadsheet. Give --layout without the other options for it.")
        )
    given, dry_run = _layout_in(layout) if layout else None, dry_run or bool(write_layout)
    sources = [open_source(file, given.encoding if given else choices.encoding) for file in files]
    if write_layout and (len(sources) > 1 or not sources[0].sheet or write_layout.suffix.lower() != ".json"):
        raise Refused(_("--write-layout takes one spreadsheet, and a file name that ends in .json."))
    with open_archive(db) as archive:
        known = [player.name for player in archive.players()]
        readings = []
        for source in sources:
            readings.append(reading := source.read(choices, known, remembered_layouts(archive), given))
            if write_layout and isinstance(reading, SheetReading):
                with replacing(write_layout) as scratch:
                    scratch.write_bytes(encode_layout(reading.layout))
                click.echo(_("The layout was saved as {file}.").format(file=write_layout), err=True)
            if dry_run and isinstance(reading, SheetReading):
                counted = [one for one in reading.layout.tables if one.tab not in reading.layout.skipped_tabs]
                for table in counted[:_MOST_FINDINGS]:
                    click.echo(f"{source.path}: {_described(table)}", err=True)
            known += [name for name in readings[-1].names.values() if name not in known]
            if questions := readings[-1].questions:
                raise Refused(f"\n{source.path}: ".join(map(_worded, questions[:10])), file=source.path)
        try:
            plan = (Plan if dry_run else import_nights)(archive, readings, season, prefer)
            plan.check_settled()
        except Unsettled as unsettled:
            lines = [_differing(files[at], conflict) for at, conflict in unsettled.conflicts]
            lines += map(as_text, unsettled.questions)
            advice = _("Nothing was imported. Settle it with --prefer file or --prefer stored.")
            if any(isinstance(conflict, SheetConflict) for _at, conflict in unsettled.conflicts):
                advice += " " + _("If they are two different nights, give --prefer both.")
            if not all(question.answer_for("file") for question in unsettled.questions):
                advice = _("Nothing was imported. Import the file in the window, which asks this.")
            raise Refused("\n".join([*lines, advice])) from None
    for file, reading, arrivals in zip(files, readings, plan.files, strict=True):
        _report(file, reading, arrivals)
        if dry_run and len(arrivals) > 1:
            _report_totals(file, arrivals)
    for note in plan.notes:
        click.echo(note)
    for question in plan.notices:
        click.echo(as_text(question))
    if dry_run:
        click.echo(_("Nothing was imported"), err=True)
    else:
        click.echo(plural("{count} night imported.", "{count} nights imported.", plan.count))


def _layout_in(file: Path) -> SheetLayout:
    try:
        return decode_layout(read_bytes(file))
    except Refused as refusal:
        refusal.file = file
        raise


def _differing(file: Path, conflict: Conflict) -> str:
    where = Refused(conflict.question(), entry=None if conflict.index is None else conflict.index + 1, file=file)
    sides = {_("Stored here"): conflict.version("stored"), _("In the file"): conflict.version("file")}
    lines = (f"  {side}: " + text.replace("\n", "\n" + " " * (len(side) + 4)) for side, text in sides.items())
    return "\n".join([str(where), *lines])


def _choices(
    ignore: tuple[str, ...],
    date_column: str | None,
    date_order: str | None,
    date: datetime.datetime | None,
    **others: Any,
) -> Choices:
    roles: dict[str, ColumnRole] = dict.fromkeys(ignore, "ignore")
    if date_column:
        roles[date_column] = "date"
    month_first = date_order == "mdy" if date_order else None
    return Choices(roles=roles, month_first=month_first, date=date.date() if date else None, **others)


def _worded(finding: Finding) -> str:
    # No option but a layout reaches a single cell.
    in_a_cell = finding.blocking and finding.spot and finding.spot.row and finding.spot.column
    topic = "layout" if in_a_cell and finding.topic == "columns" else finding.topic
    return f"{finding.text} ({_FLAGS[topic]})" if topic else finding.text


def _described(table: TableLayout) -> str:
    """What the dialog shows in colours."""
    lines: dict[str, list[str]] = defaultdict(list)
    for roles, are_rows in ((table.columns, table.turned), (table.rows, not table.turned)):
        for at, role in roles.items():
            lines[role_words()[role][1]].append(str(at) if are_rows else letters(at))
    holds = _("A column holds") if table.turned else _("A row holds")
    parts = [f"{holds}: {kind_words()[kind_of(table)]}"]
    parts += [f"{role} ({', '.join(places)})" for role, places in lines.items()]
    return placed(table, Finding("; ".join([*parts, _("Other columns are left out.")])), table.header).text


def _report_totals(file: Path, arrivals: list[Arrival]) -> None:
    """To be held against the sheet's own sums."""
    games: dict[str, Counter[str]] = defaultdict(Counter)
    for arrival in arrivals:
        games[arrival.score.game.title].update(arrival.score.made)
    for game, totals in games.items():
        points = ", ".join(f"{name} {signed(own)}" for name, own in totals.items())
        click.echo(f"{file}: " + _("Total") + f"{DOT}{game}: {points}", err=True)


def _report(file: Path, reading: Reading, arrivals: list[Arrival]) -> None:
    for finding in reading.findings[:_MOST_FINDINGS]:
        click.echo(f"{file}: {_worded(finding)}", err=True)
    if (more := len(reading.findings) - _MOST_FINDINGS) > 0:
        click.echo(f"{file}: " + _("… and {count} more.").format(count=more), err=True)
    for arrival in arrivals:
        heading = f"{file}: {night_heading(arrival.score.head)}"
        totals = ", ".join(f"{name} {signed(points)}" for name, points in arrival.score.made.items())
        remark = _("already stored, skipped") if arrival.fate == "known" else arrival.remark
        click.echo(": ".join(filter(None, [heading, remark, "" if arrival.skipped else totals])))
        if arrival.fate == "similar":
            text = _("Another night with this date and these players is stored. If it is the same, delete one.")
            click.echo(f"{heading}: {text}", err=True)
