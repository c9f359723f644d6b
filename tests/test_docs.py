import re
from typing import get_args

import click
import pytest
from msgspec import structs

from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import (
    Choices,
    ColumnRole,
    Kind,
    RowRole,
    SheetLayout,
    TableLayout,
    TabReason,
    decode_layout,
)
from scorekeeper.files.sheets.loading import read_cells
from scorekeeper.games import GAMES
from scorekeeper.tournament.model import TournamentSettings
from tests.support import ROOT
from ui.commands.group import COMMANDS, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    text = page("files-and-commands") + (page("import") if name == "import" else "")
    assert f"`scorekeeper {name}" in text
    command = cli.get_command(click.Context(cli), name)
    flags = [flag for option in command.params if isinstance(option, click.Option) for flag in option.opts]
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", text)] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_setting_and_entry_is_documented(game):
    rules = next(iter(game.presets.values()))
    settings = [key for key in structs.asdict(rules) if key != "preset"]
    assert sorted(settings) == sorted(setting.key for setting in game.words.settings())
    assert [key for key in settings if f"`{key}`" not in page(game.key)] == []
    words = [word for entry in game.entry_types for word in (entry.__struct_config__.tag, *entry.__struct_fields__)]
    text = page(game.key) + page("files-and-commands")
    assert [word for word in words if not re.search(f'[`"]{word}[`"]', text)] == []


def test_every_setting_of_a_tournament_is_documented():
    assert [key for key in TournamentSettings.__struct_fields__ if f"| `{key}` |" not in page("tournament")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\(([^)]+)\)", path.read_text("utf-8")):
        file, _hash, anchor = target.partition("#")
        linked = path.parent / file if file else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [path.name for path in PAGES[1:] if f"docs/{path.name}" not in readme] == []


def test_every_key_and_role_of_a_layout_is_documented_and_the_example_reads():
    text = page("import")
    words = [*SheetLayout.__struct_fields__, *TableLayout.__struct_fields__]
    words += [word for words in (Kind, ColumnRole, RowRole, TabReason) for word in get_args(words)]
    assert [word for word in words if f"`{word}`" not in text] == []
    sheet, layout = (re.search(rf"```{kind}\n(.*?)```", text, re.DOTALL)[1].encode() for kind in ("csv", "json"))
    reading = read_sheet(read_cells(sheet, "sheet"), Choices(), layout=decode_layout(layout))
    assert (reading.findings, reading.nights[0].score.totals["Anna"]) == ([], 5)
