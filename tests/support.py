import json
from pathlib import Path

from click.testing import CliRunner
from msgspec import structs

from scorekeeper.files.night_file import decode_night, read_night
from scorekeeper.games.night import score
from ui.commands.group import cli

ROOT = Path(__file__).parent.parent
NIGHTS = ROOT / "tests" / "fixtures" / "nights"
FOUR = ["Anna", "Bernd", "Clara", "Dora"]
FIVE = [*FOUR, "Emil"]


def sample(name):
    return read_night(NIGHTS / f"{name}.json")


def scored(*entries, game="doppelkopf", players=FOUR, date=None, **rules):
    data = {"format": 1, "game": game, "date": date, "players": players, "rules": rules, "entries": entries}
    return score(decode_night(json.dumps(data).encode()))


def hand(*re, kind=None, result="re", **fields):
    """A Doppelkopf hand as a night file has it."""
    kind = kind or ("normal" if len(re) == 2 else "pflichtsolo")
    return {"type": "hand", "kind": kind, "re": re, **({} if "value" in fields else {"result": result}), **fields}


def run(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)


def first(score_, count):
    """The night after its first entries."""
    return score(structs.replace(score_.night, entries=score_.night.entries[:count]))


def content(stored):
    """A stored night without its revision, which an undo raises too."""
    return structs.replace(stored, revision=0)
