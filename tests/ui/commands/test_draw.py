import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.support import ROOT
from ui.commands.group import cli

NAMES = ["Anna", "Bernd", "Clara", "Dora", "Emil", "Frieda", "Günter", "Hülya", "Ida"]


@pytest.fixture
def file(tmp_path):
    def write(game="doppelkopf", players=NAMES, begun=(), **settings):
        rounds = [{"tables": tables} for tables in begun]
        data = {"format": 2, "game": game, "players": players, "tournament": {"rounds": 3, **settings}}
        path = tmp_path / "tournament.json"
        path.write_text(json.dumps(data | {"rounds": rounds}), "utf-8")
        return str(path)

    return write


def run(*arguments):
    return CliRunner().invoke(cli, ["draw", *arguments])


def drawn(path):
    return json.loads(run(path, "--json").output)["rounds"]


def sheet(**points):
    return {"players": list(points), "entries": [{"type": "manual", "points": points}, {"type": "end"}]}


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        ({}, [4, 5]),
        ({"away": ["Ida"]}, [4, 4]),
        ({"game": "domino"}, [3, 3, 3]),
        ({"game": "domino", "table_size": 2}, [2, 2, 2, 2, 1]),
        ({"game": "bambuti"}, [2, 2, 2, 2, 1]),
    ],
)
def test_each_game_has_its_tables(file, settings, sizes):
    assert [list(map(len, tables)) for tables in drawn(file(**settings))] == [sizes] * 3


def test_standings_seat_the_next_round_only(file):
    first = [sheet(Anna=-9, Bernd=1, Clara=1, Dora=7), sheet(Frieda=1, Emil=1, Günter=-5, Hülya=3)]
    assert drawn(file(begun=[first], draw="standings")) == [
        [["Dora", "Hülya", "Bernd", "Clara"], ["Emil", "Frieda", "Günter", "Anna", "Ida"]]
    ]


def test_who_joined_a_table_has_met_its_players(file):
    table = {"players": NAMES[:4], "entries": [{"type": "join", "player": "Emil", "after": "Dora"}]}
    assert "10 pairs meet twice." in run(file(players=NAMES[:5], begun=[[table]], rounds=2)).output


def test_with_no_round_left_the_list_is_empty(file):
    path = file(begun=[[{"players": NAMES[:4]}]], rounds=1)
    assert drawn(path) == []
    assert "nothing to draw" in run(path).output


def test_the_text_says_where_apart_could_not_be_kept(file, tmp_path):
    path = file(players=NAMES[:4], rounds=1, apart=[["Anna", "Bernd"]])
    lines = run(path, "--lang", "de", "--db", str(tmp_path / "unused.db")).output.splitlines()
    assert lines[:2] == ["Runde 1", "  Tisch 1  " + ", ".join(drawn(path)[0][0])]
    assert lines[-1].startswith("Runde 1, Tisch 1: ")
    assert lines[-1].endswith("ließen sich nicht trennen.")
    assert not (tmp_path / "unused.db").exists()


def test_a_refusal_names_file_round_table_and_cause(file):
    path = file(fixed={"Günter": 3})
    result = run(path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{path}: Round 1: Table 3 is kept for Günter")


def test_the_seating_depends_on_the_seed_alone_and_needs_no_qt(file):
    path = file(players=[*NAMES, *"JKLMNOPQRSTUVWXYZ"], apart=[NAMES[:3], NAMES[2:5]], fixed={"Ida": 1, "Emil": 2})
    code = "import sys; sys.modules['PySide6'] = None; from ui.cli import main; main()"
    for hashing in "12":
        command = [sys.executable, "-c", code, "draw", path, "--json", "--seed", "5"]
        output = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": hashing}, text=True)
        assert output == run(path, "--json", "--seed", "5").output != run(path, "--json").output
