import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import read_tournament
from scorekeeper.i18n import _
from scorekeeper.text import aligned
from scorekeeper.tournament.draw import DrawInput, Seating, draw, field_of, quality
from ui.commands.options import db_option, language_option


@click.command("draw")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--seed", type=int, default=0, metavar="N", help="Another number gives another draw. Default: 0.")
@click.option("--json", "as_json", is_flag=True, help="Print the seating as JSON.")
@db_option
@language_option
def command(file: Path, seed: int, as_json: bool, db: Path | None) -> None:
    """Seat a tournament's rounds that have not begun."""
    field = field_of(read_tournament(file))
    try:
        rounds = draw(field, seed)
    except Refused as refusal:
        refusal.file = file
        raise
    click.echo(json.dumps({"rounds": rounds}) if as_json else "\n".join(_lines(field, rounds)))


def _lines(field: DrawInput, rounds: Sequence[Seating]) -> Iterator[str]:
    for round_, tables in enumerate(rounds, len(field.played) + 1):
        yield _("Round {number}").format(number=round_)
        rows = [
            ("", _("Table {number}").format(number=number) if len(table) > 1 else _("Bye"), ", ".join(table))
            for number, table in enumerate(tables, 1)
        ]
        yield from aligned(rows, left=range(3))
        yield ""
    yield from quality(field, rounds).in_words() if rounds else [_("All rounds have begun. There is nothing to draw.")]
