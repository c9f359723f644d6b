import datetime
import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import openpyxl
import pytest

from scorekeeper.games.night import score
from scorekeeper.records import ARCHIVE
from scorekeeper.store.backups import backups_of
from tests.scorekeeper.files.sheets.made_up import SHEETS
from tests.support import FOUR, NIGHTS, ROOT, run, scored

EXPECTED = json.loads((SHEETS / "expected.json").read_text(encoding="utf-8"))
HARDER = json.loads((SHEETS / "harder" / "expected.json").read_text(encoding="utf-8"))
PER_HAND = (SHEETS / "per-hand.csv").read_text(encoding="utf-8")


def imported(store, *arguments):
    return run("import", *arguments, "--db", store.path)


def stored(store):
    nights = store.nights.of_season(None)
    totals = Counter()
    for one in nights:
        totals.update(score(one.night).totals)
    return {"nights": len(nights), "totals": dict(totals)}


def written(tmp_path, text, name="sheet.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("name", [*EXPECTED, "five-players-two-tabs.xls", "five-players-two-tabs.ods"])
def test_the_samples_give_their_totals_once(store, name):
    expected = dict(EXPECTED[re.sub(r"\.(xls|ods)$", ".xlsx", name)])
    mentions = expected.pop("mentions", None)
    result = imported(store, SHEETS / name)
    assert (result.exit_code, stored(store)) == (0, expected)
    assert f"Row {mentions}:" in result.stderr if mentions else not result.stderr
    assert "already stored" in imported(store, SHEETS / name).stdout
    assert stored(store) == expected


def test_a_renamed_or_resaved_file_adds_nothing(store, tmp_path):
    losers = SHEETS / "losers-only_2026-01-09.csv"
    imported(store, losers, SHEETS / "five-players-two-tabs.xlsx")
    before = stored(store)
    store.players.rename("Anna", "Anne")
    again = [
        shutil.copy(losers, tmp_path / "Kopie.csv"),
        shutil.copy(losers, tmp_path / "Sicherung 2027-03-01.csv"),
        written(tmp_path, losers.read_text().upper().replace(",", ";")),
        SHEETS / "five-players-two-tabs.ods",
    ]
    assert "0 nights imported" in imported(store, *again).stdout
    assert stored(store)["nights"] == before["nights"] == 3


def test_equal_points_on_another_day_are_another_night_only_if_that_is_said(store, tmp_path):
    imported(store, SHEETS / "per-hand.csv")
    file = written(tmp_path, PER_HAND.replace("09.01.", "16.01."))
    assert ("--prefer both" in imported(store, file).stderr, stored(store)["nights"]) == (True, 1)
    imported(store, file, "--prefer", "both")
    assert (imported(store, file).exit_code, stored(store)["nights"]) == (0, 2)


def test_equal_points_of_other_people_are_another_night(store):
    imported(store, SHEETS / "per-hand.csv", SHEETS / "running-windows.csv")
    assert stored(store)["nights"] == 2


def test_a_sheet_that_has_grown_adds_only_the_new_night(store, tmp_path):
    text = (SHEETS / "one-row-a-night.csv").read_text(encoding="utf-8")
    imported(store, written(tmp_path, text))
    assert "1 night imported" in imported(store, written(tmp_path, text + "08.05.2026;;9;-2;-3;-4;\n")).stdout


@pytest.mark.parametrize(
    ("name", "here", "there"),
    [
        ("points-fixed", "Hauke −10, Insa −26", "Hauke −20, Insa −16"),
        ("date-fixed", "Friday, 20 February 2026", "Thursday, 19 February 2026"),
        ("column-fixed", "Kirsten", "Ragna"),
        ("hands-added", None, None),
    ],
)
def test_a_corrected_sheet_shows_both_versions_and_then_corrects_the_night(store, name, here, there):
    file = SHEETS / "faults" / f"again-{name}.csv"
    expected = json.loads(file.with_name("expected.json").read_bytes())[file.name]
    imported(store, file.with_name(expected["imported_first"]))
    before, result = stored(store), imported(store, file)
    if here:
        assert (result.exit_code, stored(store)) == (2, before)
        assert f"Stored here: {here}" in result.stderr and f"In the file: {there}" in result.stderr
        imported(store, file, "--prefer", "file")
    assert stored(store) == {key: expected[key] for key in ("nights", "totals")}
    dates = [str(one.night.date) for one in store.nights.of_season(None)]
    assert (dates, imported(store, file).exit_code) == (expected.get("dates", dates), 0)


def test_an_import_is_one_undo_step_after_a_backup(store):
    imported(store, SHEETS / "one-row-a-night.csv", NIGHTS / "topf-five.json", "--season", "Winter")
    assert ([season.name for season in store.seasons.all()], stored(store)["nights"]) == (["Winter"], 5)
    assert [backup.reason for backup in backups_of(store.path)] == ["imported", "import"]
    store.steps.undo(ARCHIVE)
    assert (stored(store)["nights"], store.players.all()) == (0, [])


def test_one_bad_file_stores_nothing(store, tmp_path):
    bad = written(tmp_path, PER_HAND.replace("18", "l8"))
    result = imported(store, NIGHTS / "topf-four.json", bad)
    assert (result.exit_code, stored(store)["nights"]) == (2, 0)
    assert result.stderr.startswith(f"{bad}: Row 4: “l8” under Clara")


def test_a_question_names_the_flag_that_settles_it(store, tmp_path):
    file = written(tmp_path, "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n")
    result = imported(store, file)
    assert (result.exit_code, "--rows" in result.stderr) == (2, True)
    assert imported(store, file, "--rows", "running", "--dry-run").exit_code == 0
    assert stored(store)["nights"] == 0


def test_flags_overrule_what_was_found(store, tmp_path):
    file = written(tmp_path, "Anna,Bernd,Clara,\n3,0,9,4\n0,5,9,1\n1,0,2,0\n")
    flags = ["--players", "anna,B,D", "--name", "D=Dora", "--penalty", "--date", "2020-05-01", "--rows", "hands"]
    imported(store, file, *flags, "--game", "domino")
    [one] = store.nights.of_season(None)
    assert (one.night.game, one.night.date) == ("domino", datetime.date(2020, 5, 1))
    assert stored(store)["totals"] == {"Anna": -4, "Bernd": -5, "Dora": -5}
    assert "no column “Zora”" in imported(store, file, "--ignore", "Zora").stderr


def test_summary_tabs_do_not_count_twice(store, tmp_path):
    names = ["Anna", "Bernd", "Clara", "Dora"]
    file = workbook(
        tmp_path / "book.xlsx",
        Saison=[
            ["Datum", *names],
            [datetime.date(2026, 1, 9), 5, 1, -3, -3],
            [datetime.date(2025, 5, 2), 9, 1, -8, -2],
        ],
        Januar=[names, [2, 2, -2, -2], [9, -3, -3, -3], [-6, 2, 2, 2]],
        Verlauf=[["Datum", *names], [datetime.date(2025, 5, 2), 9, 1, -8, -2]],
        Statistik=[["", *names], ["Bester Abend", 9, 1, -3, -2], ["Serie", 2, 2, 0, 0]],
        Adressen=[["Name", "PLZ", "Hausnummer"], ["Anna", 10115, 3], ["Bernd", 10117, 12]],
    )
    assert imported(store, file).exit_code == 0
    assert stored(store) == {"nights": 2, "totals": {"Anna": 14, "Bernd": 2, "Clara": -11, "Dora": -5}}


def test_a_tab_can_be_skipped(store):
    imported(store, SHEETS / "five-players-two-tabs.xlsx", "--skip-tab", "06.02.2026")
    assert [one.night.date for one in store.nights.of_season(None)] == [datetime.date(2026, 3, 6)]


def test_the_command_loads_no_qt(tmp_path):
    code = (
        "import sys; from ui.commands.group import cli; cli(standalone_mode=False); sys.exit('PySide6' in sys.modules)"
    )
    arguments = ["import", SHEETS / "five-players-two-tabs.xlsx", "--db", tmp_path / "new.db"]
    assert subprocess.run([sys.executable, "-Xutf8", "-c", code, *arguments], cwd=ROOT).returncode == 0


def test_a_night_file_keeps_its_id_and_season_and_a_difference_needs_prefer(store, tmp_path):
    saved = NIGHTS.parent / "formats" / "format-2.json"
    imported(store, saved)
    [one] = store.nights.of_season(None)
    assert (one.uid, store.seasons.named(None).name) == (json.loads(saved.read_bytes())["id"], "Winter")
    assert "already stored" in imported(store, saved.with_name("format-1.json")).stdout
    changed = written(tmp_path, saved.read_text("utf-8").replace('"value": 4', '"value": 6'), "changed.json")
    for flags in ([], ["--dry-run"]):
        result = imported(store, changed, *flags)
        assert (result.exit_code, "--prefer file" in result.stderr) == (2, True)
        assert result.stderr.startswith(f"{changed}: entry 2: ")
    for side, same in (("stored", True), ("file", False)):
        assert imported(store, changed, "--prefer", side).exit_code == 0
        assert [stored.night == one.night for stored in store.nights.of_season(None)] == [same]


@pytest.mark.parametrize("name", HARDER)
def test_the_harder_samples_are_right_or_stopped(store, name):
    expected, result = HARDER[name], imported(store, SHEETS / "harder" / name)
    assert expected.get("mentions", "") in result.stdout + result.stderr
    if expected.get("refused") or expected.get("may_ask"):
        assert (result.exit_code, stored(store)["nights"]) == (2, 0)
        return
    assert (result.exit_code, stored(store)) == (0, {key: expected[key] for key in ("nights", "totals")})
    nights = [one.night for one in store.nights.of_season(None)]
    found = {"dates": sorted(str(one.date) for one in nights), "ranks": score(nights[0]).ranks}
    assert expected | found == found | expected


def test_a_written_layout_can_be_changed_and_is_then_followed(store, tmp_path):
    file, layout = written(tmp_path, "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n"), tmp_path / "layout.json"
    assert imported(store, file, "--write-layout", layout).exit_code == 2
    plain = json.loads(layout.read_bytes())
    plain["tables"][0]["kind"] = "running"
    layout.write_text(json.dumps(plain))
    assert "(A, B, C, D)" in imported(store, file, "--layout", layout, "--dry-run").stderr
    assert "without the other options" in imported(store, file, "--layout", layout, "--penalty").stderr
    assert stored(store)["nights"] == 0
    assert imported(store, file, "--layout", layout).exit_code == 0
    assert stored(store)["totals"]["Anna"] == 6


def test_numbers_that_a_layout_does_not_cover_are_reported(store, tmp_path):
    table = {"header": 1, "last": 5, "columns": dict.fromkeys("3456", "player")}
    layout = written(tmp_path, json.dumps({"tables": [table]}), "layout.json")
    result = imported(store, SHEETS / "per-hand.csv", "--layout", layout)
    assert (result.exit_code, "Row 6: The layout says nothing" in result.stderr) == (0, True)


def test_a_settled_layout_is_used_for_the_groups_next_file(store, tmp_path):
    first = written(tmp_path, "Anna,Bernt,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n")
    imported(store, first, "--rows", "running", "--name", "Bernt=Bernd")
    result = imported(store, written(tmp_path, "Anna,Bernt,Clara,Dora\n1,-1,1,-1\n4,-4,4,-4\n"))
    assert (result.exit_code, "was used again" in result.stderr) == (0, True)
    assert stored(store)["totals"] == {"Anna": 10, "Bernd": 2, "Clara": -2, "Dora": -10}


def as_imported(store, night, source):
    with store.history.change(None, lambda: "Import") as change:
        store.nights.writer(change).create(night, None, None, {"source": source})


def test_what_the_first_release_imported_is_known_even_after_its_date_was_changed(store, tmp_path):
    rows = [[2, 2, -2, -2], [3, -1, -1, -1], [-4, 4, 4, -4]]
    entries = [{"type": "manual", "points": dict(zip(FOUR, row, strict=True))} for row in rows]
    mark = "7933ef125e0deb2235e2aa9c443b9cacf0b2fba3e48013b968b5715c311a0ce9"
    as_imported(store, scored(*entries, {"type": "end"}, date="2026-03-20"), mark)
    lines = [["Datum", *FOUR], *(["9.1.26", *row] for row in rows)]
    result = imported(store, written(tmp_path, "\n".join(";".join(map(str, line)) for line in lines)))
    assert ("already stored" in result.stdout, stored(store)["nights"]) == (True, 1)


def test_an_old_encoding_can_be_named(store, tmp_path):
    file = tmp_path / "sheet.csv"
    file.write_bytes(PER_HAND.replace("Anna", "Łucja").encode("cp1250"))
    assert "Łucja −10" in imported(store, file, "--encoding", "cp1250").stdout


def test_a_night_once_read_with_a_column_too_many_is_not_doubled(store):
    file = SHEETS / "harder" / "mexican-train.csv"
    names, *rows = (line.split(";") for line in file.read_text("utf-8").splitlines()[1:] if "Summe" not in line)
    entries = [{"type": "manual", "points": dict(zip(names, map(int, row), strict=True))} for row in rows]
    as_imported(store, scored(*entries, {"type": "end"}, players=names, date="2026-03-21"), "an import")
    assert ("has other players" in imported(store, file).stderr, stored(store)["nights"]) == (True, 1)
    imported(store, file, "--prefer", "file")
    assert stored(store)["totals"] == HARDER[file.name]["totals"]


def test_a_dry_run_shows_the_layout_beside_a_question_and_says_where_it_was_saved(store, tmp_path):
    file = written(tmp_path, "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n")
    result = imported(store, file, "--write-layout", tmp_path / "layout.json")
    assert result.exit_code == 2
    assert all(text in result.stderr for text in ("was saved as", "A row holds: ", "(A, B, C, D)"))


def test_a_dry_run_adds_the_nights_up(store, tmp_path):
    file = written(tmp_path, "Datum,Anna,Bernd,Clara,Dora\n9.1.2026,2,2,-2,-2\n6.2.2026,3,-1,-1,-1\n")
    result = imported(store, file, "--dry-run", "--rows", "nights")
    assert "Total · Doppelkopf: Anna +5, Bernd +1, Clara −3, Dora −3\nNothing was imported" in result.stderr


@pytest.mark.parametrize(("key", "status"), [("B3", 0), ("3B", 2), ("Other!B3", 2), ("ZZZ3", 2)])
def test_a_layout_corrects_a_cell(store, tmp_path, key, status):
    file = written(tmp_path, "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n3,1 or 2?,-1,-1\n")
    table = {"header": 1, "columns": dict.fromkeys("1234", "player")}
    layout = written(tmp_path, json.dumps({"tables": [table], "cells": {key: "-1"}}), "layout.json")
    result = imported(store, file, "--layout", layout)
    assert (result.exit_code, key in result.stderr) == (status, True)
    assert stored(store)["totals"].get("Bernd") == (None if status else 1)


def test_a_question_is_answered_by_its_number(store, tmp_path):
    file = written(tmp_path, "Anna,Bernd,Clara,Dora\n2,2,-2,-2\n6,6,-6,-6\n")
    assert "2. Running totals · 1 night: Anna +6" in imported(store, file).stderr
    assert (imported(store, file, "--answer", "2").exit_code, stored(store)["totals"]["Anna"]) == (0, 6)
