"""Scorekeeper's own exports are refused, whoever saved them last."""

import io
import json

import openpyxl
import pytest

from scorekeeper.errors import Refused
from tests.scorekeeper.files.sheets.made_up import read
from tests.scorekeeper.tournament.test_standings import file, paper
from tests.support import NIGHTS, run

TOURNAMENT = file([paper(A=9, B=1, C=-4, D=-6), paper(E=2, F=2, G=-2, H=-2)])


def saved_again(data):
    book, again = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book.properties.creator = "Anna"
    book.save(again)
    return again.getvalue()


@pytest.mark.parametrize("language", ["de", "en"])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("what", ["season", "domino-draw", "tournament"])
def test_an_export_is_refused_as_one(tmp_path, what, ending, language):
    out, common = tmp_path / f"out.{ending}", ["--db", tmp_path / "own.db", "--lang", language]
    night = NIGHTS / f"{what}.json"
    if what == "tournament":
        night = tmp_path / "tournament.json"
        night.write_text(json.dumps(TOURNAMENT))
    run("import", NIGHTS / "topf-four.json", *common)
    assert run("export", out, *(["--night", night] if what != "season" else []), *common).exit_code == 0
    for data in [out.read_bytes(), *([saved_again(out.read_bytes())] if ending == "xlsx" else [])]:
        with pytest.raises(Refused, match=r"(?i)export"):
            read(data)
