import json
import os
import subprocess
import sys

import pytest

from tests.support import NIGHTS, ROOT, hand, run

FOUR = NIGHTS / "topf-four.json"


def test_score_prints_one_json_line_a_file():
    lines = run("score", FOUR, NIGHTS / "bambuti.json", "--json").stdout.splitlines()
    four, bambuti = map(json.loads, lines)
    assert (four["ranks"], four["finished"], four["next"]) == (
        {"Anna": 1, "Bernd": 4, "Clara": 2, "Dora": 3},
        True,
        None,
    )
    assert four["rows"][0]["explanation"] == "Anna and Clara win 6 each. (1 won + 1 under 90 + 1 Fuchs) × 2 Re = 6."
    assert bambuti["totals"] == {"Anna": 56, "Bernd": 11}


def test_score_prints_a_sheet():
    lines = [line.split() for line in run("score", FOUR).stdout.splitlines()]
    assert ["Total", "60", "−92", "40", "−8"] in lines


def test_a_bad_file_is_named_with_its_entry_and_cause(tmp_path):
    night = json.loads(FOUR.read_text("utf-8"))
    night["entries"][2] = hand("Anna", "Bernd", result=250)
    path = tmp_path / "bad.json"
    path.write_text(json.dumps(night))
    result = run("score", FOUR, path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == f"{path}: entry 3: “result” can be at most 240.\n"


def test_the_database_may_be_named_before_the_command(tmp_path):
    run("--db", tmp_path / "a.db", "import", FOUR)
    assert json.loads(run("standings", "--db", tmp_path / "a.db", "--json").stdout)["nights"] == 1


@pytest.mark.parametrize("command", [["score", FOUR], ["import", FOUR], ["standings"], ["export", "season.xlsx"]])
def test_commands_without_a_window_never_load_qt(tmp_path, command):
    script = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); sys.modules['PySide6'] = None; from ui.cli import main; main()"
    )
    done = subprocess.run([sys.executable, "-c", script, *command, "--db", "a.db"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_piped_output_is_utf_8_whatever_the_code_page():
    command = [sys.executable, "-m", "ui.cli", "score", NIGHTS / "topf-four.json"]
    assert "−" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode()
