import csv
import datetime
import errno
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from scorekeeper.app.reports import load_report, save_settings
from scorekeeper.demo import generate_season
from scorekeeper.errors import Refused
from scorekeeper.files.workbook import write_season, write_single_night
from scorekeeper.files.workbook.night import Costs
from scorekeeper.i18n import set_language
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.season.settings import Settings
from tests.scorekeeper.files.workbook.calc import records, stored_values
from tests.scorekeeper.season.helpers import money_of, paper
from tests.support import FIVE, NIGHTS, ROOT, hand, run, sample, scored

ODD_NAMES = ["=1+1", "#N/A", "<b>Jörg</b>", "O'Neil", "@A & B", "-2", " +007 "]


def exported(store, path):
    assert run("export", path, "--db", store.path).exit_code == 0
    return stored_values(path)


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=";"))


def test_tabs_charts_filters_and_print_set_up(store, tmp_path):
    nights = list(generate_season(8))
    store.nights.add_all([nights], "Winter")
    book = exported(store, tmp_path / "out.xlsx")
    assert book.sheetnames == [
        *("Doppelkopf", "Domino", "Domino (lowest wins)", "Bambuti"),
        *("Nights", "Entries Doppelkopf", "Entries Domino", "Entries Bambuti", "Statistics", "Course", "Calculation"),
    ]
    entries = book["Entries Doppelkopf"]
    hands = sum(len(night.rows) for night in nights if night.game.key == "doppelkopf")
    assert (entries.freeze_panes, entries.auto_filter.ref) == ("C2", f"A1:{entries[1][-1].column_letter}{1 + hands}")
    assert entries.print_title_rows == "$1:$1"
    assert "Dealer" in records(entries)[0].keys() - records(book["Entries Bambuti"])[0].keys()
    assert "Mask" in records(book["Entries Bambuti"])[0].keys() - records(entries)[0].keys()
    assert all(sheet.page_setup.paperSize == 9 for sheet in book)
    assert book["Statistics"].row_breaks.brk
    for sheet in book:
        # Excel ignores the page breaks of a fitted tab.
        is_fitted = sheet.sheet_properties.pageSetUpPr and sheet.sheet_properties.pageSetUpPr.fitToPage
        assert bool(is_fitted) != bool(sheet.row_breaks.brk)


@pytest.mark.parametrize("code", ["de", "en"])
def test_no_tab_has_the_name_that_excel_reserves(archive, season_id, tmp_path, code):
    set_language(code)
    write_season(load_report(archive, season_id), tmp_path / "season.xlsx")
    write_single_night(sample("topf-four"), tmp_path / "night.xlsx")
    for name in ("season.xlsx", "night.xlsx"):
        assert not {"History", "Verlauf"} & set(CalamineWorkbook.from_path(tmp_path / name).sheet_names)


def test_csv_with_commas_on_request(store, tmp_path):
    store.nights.begin(scored(hand("Anna", "Bernd", note="=1, 2; 3"), date="2026-01-09"))
    path = tmp_path / "out.csv"
    assert run("export", path, "--commas", "--db", store.path).exit_code == 0
    with path.open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["Date"], row["Note"], int(row["Anna"])) == ("2026-01-09", "'=1, 2; 3", -int(row["Clara"]))
    refused = run("export", tmp_path / "out.xlsx", "--commas", "--db", store.path)
    assert (refused.exit_code, "OUT.csv alone" in refused.stderr) == (2, True)


def test_each_night_links_to_its_rows_and_back(store, tmp_path):
    nights = list(generate_season(8))
    store.nights.add_all([nights], "Winter")
    book = exported(store, tmp_path / "out.xlsx")
    for number, (night, row) in enumerate(zip(nights, records(book["Nights"]), strict=True), 1):
        tab, cells = book["Nights"].cell(number + 1, 4).hyperlink.location.split("!")
        tab = book[tab.strip("'")]
        own = [records(tab)[cells[0].row - 2] for cells in tab[cells]]
        assert [entry["Night"] for entry in own] == [number] * len(night.rows)
        assert tab[cells][0][0].hyperlink.location == f"'Nights'!A{number + 1}"
        assert row["Date"].date() == night.night.date
        for name, total in night.totals.items():
            assert row[name] == sum(entry[name] or 0 for entry in own) == total


def test_charts_carry_their_values(archive, store, tmp_path):
    nights = [paper({"Anna": 5, "Bernd": -5}, date="2026-01-09"), paper({"Anna": 2, "007": -2}, date="2026-01-10")]
    store.nights.add_all([nights])
    bars, lines = exported(store, tmp_path / "out.xlsx").active._charts
    assert [point.v for point in bars.series[0].cat.strRef.strCache.pt] == ["Anna", "007", "Bernd"]
    assert [float(point.v) for point in bars.series[0].val.numRef.numCache.pt] == [7, -2, -5]
    assert {
        series.tx.strRef.strCache.pt[0].v: {point.idx: float(point.v) for point in series.val.numRef.numCache.pt}
        for series in lines.series
    } == {"Anna": {0: 5, 1: 7}, "007": {1: -2}, "Bernd": {0: -5, 1: -5}}
    assert [float(point.v) for point in lines.series[0].cat.numRef.numCache.pt] == [46031, 46032]
    assert lines.x_axis.numFmt.formatCode == r"yyyy\-mm\-dd"


def test_a_date_has_room_and_never_wraps(store, tmp_path):
    store.nights.add_all([list(generate_season(3))], "Winter")
    for sheet in exported(store, tmp_path / "out.xlsx"):
        widths = {at: one.width for one in sheet.column_dimensions.values() for at in range(one.min, one.max + 1)}
        dates = [cell for row in sheet.rows for cell in row if isinstance(cell.value, datetime.date)]
        assert dates or not sheet.title.startswith(("Nights", "Entries", "Course"))
        assert all(widths[cell.column] >= 12 and not cell.alignment.wrap_text for cell in dates)


def test_absent_and_sitting_out_are_empty_not_zero(store, tmp_path):
    store.nights.add_all([[scored(hand("Bernd", "Clara", value=0), players=FIVE), scored(hand("Anna", "Bernd"))]])
    book = exported(store, tmp_path / "out.xlsx")
    assert book.sheetnames[0] == "Standings"
    assert [row["Emil"] for row in records(book["Nights"])] == [0, None]
    assert [records(book["Entries"])[0][name] for name in FIVE] == [None, 0, 0, 0, 0]


def test_a_night_left_out_is_listed_but_not_ranked(store, tmp_path):
    _kept, left_out = store.nights.add_all([[scored(hand("Anna", "Bernd", value=value)) for value in (3, 50)]])
    store.nights.set_ranked([left_out], False)
    book = exported(store, tmp_path / "out.xlsx")
    assert [row["Ranked"] for row in records(book["Nights"])] == ["yes", "no"]
    assert [cell.value for cell in book["Standings"][4][:3]] == [1, "Anna", 3]


def test_money_is_numbers_in_euros(archive, store, tmp_path):
    stored = store.nights.begin(sample("topf-four"))
    save_settings(archive, stored.season_id, Settings(money=MoneySettings(mode="settle", cents=5)))
    book = exported(store, tmp_path / "out.xlsx")
    assert ("Anna", 3, 0, 3) in book["Money"].values
    assert "€" in book["Money by night"]["D2"].number_format
    assert records(book["Money by night"])[0]["Bernd"] == -4.6


def test_a_single_night(tmp_path):
    night = sample("topf-four")
    write_single_night(night, tmp_path / "out.xlsx", Costs(money_of(night, MoneySettings(mode="minus", cents=10))))
    book = stored_values(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Standings", "Entries", "Statistics", "Money", "Course"]
    places = [row for row in book["Standings"].values if isinstance(row[0], int)]
    assert places == [(1, "Anna", 60), (2, "Clara", 40), (3, "Dora", -8), (4, "Bernd", -92)]
    assert list(book["Course"].values)[-1][1:] == (60, 40, -8, -92)
    assert ("Bernd", -9.2) in book["Money"].values


def test_who_played_no_hand_has_no_place_in_the_nights_workbook(tmp_path):
    entries = {"type": "leave", "player": "Emil"}, hand("Anna", "Bernd", value=2), hand("Clara", "Dora", value=1)
    players = ["Anna", "Bernd", "Clara", "Dora", "Emil"]
    write_single_night(scored(*entries, players=players, writing="minus"), tmp_path / "out.xlsx")
    places = [row for row in stored_values(tmp_path / "out.xlsx").active.values if row[1] in players]
    assert places == [(1, "Anna", -1), (1, "Bernd", -1), (3, "Clara", -2), (3, "Dora", -2), (None, "Emil", 0)]


def test_totals_alone_owe_no_pflichtsoli(tmp_path):
    def still_open(night):
        write_single_night(night, tmp_path / "out.xlsx")
        return any(str(row[0]).startswith("Still open") for row in stored_values(tmp_path / "out.xlsx").active.values)

    assert still_open(scored(hand("Anna", "Bernd"), {"type": "end"}))
    assert not still_open(paper({"Anna": 3, "Bernd": -1, "Clara": -1, "Dora": -1}))


def test_odd_names_stay_text(store, tmp_path):
    note = "bell\x07 and _x0041_"
    everyone = {"type": "manual", "points": dict.fromkeys(ODD_NAMES, 5)}
    store.nights.begin(scored(hand("#N/A", "O'Neil", note=note), everyone, players=ODD_NAMES), "=A/B & [C]")
    path = tmp_path / "out.xlsx"
    book = exported(store, path)
    for title in ("Standings", "Nights", "Entries", "Statistics", "Course", "Calculation"):
        cells = [cell for row in book[title].rows for cell in row if cell.value in ODD_NAMES]
        assert {cell.value for cell in cells} == set(ODD_NAMES)
        assert all(cell.data_type == "s" and cell.quotePrefix for cell in cells)
    with ZipFile(path) as packed:
        xml = "".join(packed.read(name).decode() for name in packed.namelist() if "worksheets/" in name)
    formulas = " ".join(re.findall("<f>.*?</f>|<hyperlink .*?>", xml))
    assert formulas
    assert not re.search("Jörg|Neil|N/A|007|@|A/B", formulas)
    header, row, *_totals = (
        CalamineWorkbook.from_path(path).get_sheet_by_name("Entries", load_merged_cells=False).to_python()
    )
    assert set(ODD_NAMES) <= set(header)
    assert note in row


@pytest.mark.parametrize("note", ["<r>a & b</r>", "{=1+1}", "https://example.org", "007"])
def test_text_that_a_writer_could_take_for_something_else_stays_text(tmp_path, note):
    write_single_night(scored(hand("Anna", "Bernd", note=note)), tmp_path / "out.xlsx")
    entries = openpyxl.load_workbook(tmp_path / "out.xlsx")["Entries"]
    assert records(entries)[0]["Note"] == note
    assert all(cell.data_type != "f" and not cell.hyperlink for cell in entries[2])


def test_dates_are_dates_as_far_back_as_excel_has_them(archive, store, tmp_path):
    store.nights.add_all([[scored(date=date) for date in (None, "1850-02-03", "2026-01-09")]], "All")
    set_language("de")
    write_season(load_report(archive, None), tmp_path / "out.xlsx")
    dates = openpyxl.load_workbook(tmp_path / "out.xlsx")["Abende"]["B"][1:4]
    assert [dates[0].value, dates[2].value] == [None, datetime.datetime(2026, 1, 9)]
    assert "1850" in dates[1].value
    assert dates[2].number_format == r"dd\.mm\.yyyy"


def test_csv_for_german_excel(store, tmp_path):
    entry = hand("#N/A", "O'Neil", value=-3, note='\n=2; "x"')
    store.nights.begin(scored(entry, players=ODD_NAMES[:4], date="2026-01-09"))
    store.nights.begin(scored(players=ODD_NAMES[3:], date="2026-01-10"))
    path = tmp_path / "out.CSV"
    assert run("export", path, "--db", store.path).exit_code == 0
    assert path.read_bytes().startswith(b"\xef\xbb\xbfNight;Date;")
    assert path.read_bytes().count(b"\r\n") == 2
    row = dict(zip(*csv_rows(path), strict=True))
    assert (row["Date"], row["'#N/A"], row["'=1+1"], row["<b>Jörg</b>"]) == ("09.01.2026", "-3", "3", "3")
    assert {"'@A & B", "'-2", "' +007 "} <= set(row)
    assert row["Note"] == '\' =2; "x"'


@pytest.mark.parametrize(
    "note", ["120:120", "1:2", "3-4", "1/2", "1.5", "007", "1. Mai", "Dec 24", "1e5", "7 pm", "5 %", "(3)", "WAHR"]
)
def test_csv_keeps_text_from_turning_into_a_time_or_number(tmp_path, note):
    write_single_night(scored(hand("Anna", "Bernd", note=note)), tmp_path / "out.csv")
    assert dict(zip(*csv_rows(tmp_path / "out.csv"), strict=True))["Note"] == f"'{note}"


@pytest.mark.parametrize("note", ["Mai", "keine 90", "3 Füchse", "12", "Anna: 3-4"])
def test_csv_leaves_other_text_alone(tmp_path, note):
    write_single_night(scored(hand("Anna", "Bernd", result=120, note=note)), tmp_path / "out.csv")
    row = dict(zip(*csv_rows(tmp_path / "out.csv"), strict=True))
    assert (row["Note"], row["Result"]) == (note, "'120:120")


@pytest.mark.parametrize("nights", [[], [scored()], [scored(game="bambuti", players=FIVE[:2]), scored(game="domino")]])
def test_an_empty_database_or_night_exports(store, tmp_path, nights):
    store.nights.add_all([nights])
    assert len(records(exported(store, tmp_path / "out.xlsx")["Nights"])) == len(nights)
    assert run("export", tmp_path / "out.csv", "--db", store.path).exit_code == 0
    assert len(csv_rows(tmp_path / "out.csv")) == 1
    for night in nights:
        write_single_night(night, tmp_path / "night.xlsx")
        assert openpyxl.load_workbook(tmp_path / "night.xlsx")["Entries"].max_row == 1


def test_the_season_is_chosen_by_name_or_is_the_latest(store, tmp_path):
    store.nights.add_all([[scored(date="2024-05-01"), scored(date="2025-05-01")]])
    assert exported(store, tmp_path / "out.xlsx").active["A1"].value == "2025 · Doppelkopf"
    run("export", tmp_path / "out.xlsx", "--db", store.path, "--season", "2024")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A1"].value == "2024 · Doppelkopf"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out.xlsx", "--season", "1999"], "no season"),
        (["missing/out.xlsx"], "does not exist"),
        (["scorekeeper.db"], ".xlsx, .csv, .html or .txt"),
        (["out.xlsx", "--night", "missing.json"], "does not exist"),
    ],
)
def test_bad_arguments_are_refused(store, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run("export", *arguments, "--db", store.path)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not (tmp_path / "out.xlsx").exists()


@pytest.fixture
def old_file(tmp_path):
    path = tmp_path / "exports" / "out.xlsx"
    path.parent.mkdir()
    path.write_bytes(b"old")
    yield path
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("step", "code", "cause"),
    [("write_bytes", errno.ENOSPC, "disk is full"), ("replace", errno.EACCES, "open in another program")],
)
def test_a_failed_write_leaves_the_old_file(old_file, monkeypatch, step, code, cause):
    def fail(*_arguments):
        raise OSError(code, "failed")

    with monkeypatch.context() as patch, pytest.raises(Refused, match=cause):
        patch.setattr(Path, step, fail)
        write_single_night(scored(), old_file)


def test_more_rows_than_excel_holds_are_refused(old_file, monkeypatch):
    monkeypatch.setattr("scorekeeper.files.workbook.xlsx._MOST_ROWS", 20)
    with pytest.raises(Refused, match="more rows than Excel"):
        write_single_night(sample("topf-four"), old_file)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses by itself")
def test_a_file_locked_by_excel_is_refused(old_file):
    lock = old_file.with_name("~$out.xlsx")
    lock.touch()
    with pytest.raises(Refused, match="open in Excel"):
        write_single_night(scored(), old_file)
    lock.unlink()


@pytest.mark.parametrize("stop_at", [0.1, 0.6, 1])
def test_cancelling_leaves_the_old_file(archive, store, old_file, stop_at):
    store.nights.begin(sample("topf-four"))
    seen = []

    def progress(done, total):
        seen.append(done / total)
        if seen[-1] >= stop_at:
            raise InterruptedByTest

    with pytest.raises(InterruptedByTest):
        write_season(load_report(archive, None), old_file, progress)
    assert seen == sorted(seen)


class InterruptedByTest(Exception):
    pass


def test_export_never_loads_qt(tmp_path):
    code = "import sys; from ui.commands.group import cli"
    code += "; cli(sys.argv[1:], standalone_mode=False); print('PySide6' in sys.modules)"
    arguments = ["export", tmp_path / "out.xlsx", "--night", NIGHTS / "topf-five.json"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout.split()[-1] == b"False"
    assert len(records(stored_values(tmp_path / "out.xlsx")["Entries"])) == len(sample("topf-five").rows)


def test_a_workbook_too_large_for_memory_holds_the_same(store, tmp_path, monkeypatch):
    store.nights.add_all([[*generate_season(3), scored(hand(*ODD_NAMES[:2], note="<r>x</r>"), players=ODD_NAMES[:4])]])
    small = exported(store, tmp_path / "small.xlsx")
    monkeypatch.setattr("scorekeeper.files.workbook.xlsx._MOST_CELLS_IN_MEMORY", 0)
    large = exported(store, tmp_path / "large.xlsx")
    assert {tab.title: list(tab.values) for tab in large} == {tab.title: list(tab.values) for tab in small}
    for name, shares_texts in (("small.xlsx", True), ("large.xlsx", False)):
        with ZipFile(tmp_path / name) as parts:
            assert ("xl/sharedStrings.xml" in parts.namelist()) == shares_texts
