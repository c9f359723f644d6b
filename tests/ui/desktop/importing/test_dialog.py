import pytest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel

from scorekeeper.app.importing import import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.files.importing import Source
from scorekeeper.files.night_file import NightFile, decode_file, write_night
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games.night import score
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.files.sheets.made_up import SHEETS
from tests.support import NIGHTS, hand, sample, scored
from tests.ui.desktop.driving import answer, click
from tests.ui.desktop.importing.looking import settled, shown_totals
from ui.desktop.importing.actions import import_files, save_night_file
from ui.desktop.importing.dialog import ImportDialog


@pytest.fixture
def context(context, monkeypatch):
    # On a slow machine the progress dialog would come first.
    monkeypatch.setattr(
        "ui.desktop.importing.actions.run_long", lambda parent, title, work: work(lambda done, total: None)
    )
    return context


def test_a_workbook_is_previewed_imported_and_undone(context, store):
    def look(dialog):
        settled(dialog)
        assert (dialog.summary.text(), shown_totals(dialog)["Dora"]) == ("2 nights found", 24)
        assert store.nights.of_season(None) == []
        dialog.season.setEditText("Winter")
        click(dialog.confirm)

    def look_again(dialog):
        settled(dialog)
        assert ("2 already stored" in dialog.summary.text(), dialog.confirm.isEnabled()) == (True, False)
        dialog.reject()

    for reply in (look, look_again):
        answer(reply)
        import_files(context, [SHEETS / "five-players-two-tabs.xlsx"])
    assert (store.seasons.named(None).name, store.steps.names(ARCHIVE)[0]) == ("Winter", "Import 2 nights")


def test_a_night_file_opens_whether_new_or_known(context, store):
    opened = []
    context.night_wanted.connect(opened.append)
    for _time in range(2):
        import_files(context, [NIGHTS / "topf-four.json"])
    assert opened == [stored.id for stored in store.nights.of_season(None)] * 2 != []


def test_a_bad_file_is_named_and_nothing_is_stored(context, store, tmp_path):
    said = []

    def read_message(dialog):
        said.extend(one.text() for one in dialog.findChildren(QLabel))
        dialog.accept()

    answer(read_message)
    import_files(context, [NIGHTS / "topf-four.json", tmp_path / "gone.csv"])
    assert ("gone.csv" in " ".join(said), store.nights.of_season(None)) == (True, [])


def test_a_night_is_saved_where_the_player_says(context, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *arguments: (str(tmp_path / "night.json"), ""))
    stored = context.archive.begin_night(sample("topf-five"), "Winter")
    save_night_file(context, stored)
    assert decode_file((tmp_path / "night.json").read_bytes()) == NightFile(stored.night, stored.uid, "Winter")


@pytest.mark.parametrize(("side", "points"), [("file", 6), ("stored", 2), (None, 2)])
def test_the_player_chooses_between_two_versions(context, tmp_path, side, points):
    stored = context.archive.begin_night(scored(hand("Anna", "Bernd", value=2)))
    write_night(scored(hand("Anna", "Bernd", value=6)).night, tmp_path / "night.json", stored.uid, "2026")
    shown = []

    def choose(dialog):
        shown.extend(one.text() for one in dialog.findChildren(QLabel))
        click(dialog.choose[side]) if side else dialog.reject()

    answer(choose)
    import_files(context, [tmp_path / "night.json"])
    assert "“Hand 1” is different" in " ".join(shown)
    assert [score(one.night).totals["Anna"] for one in context.archive.latest_nights(9)] == [points]


def test_a_database_is_previewed_and_brought_over(context):
    answer(lambda dialog: click(settled(dialog).confirm))
    import_files(context, [NIGHTS.parent / "databases" / "version-1.db"])
    assert context.archive.steps(ARCHIVE)[0].startswith(f"Import {len(context.archive.latest_nights(99))} night")


def test_points_of_different_games_are_not_added_up(context):
    dialog = ImportDialog(context, [Source(NIGHTS / f"{name}.json") for name in ("bambuti", "topf-four", "topf-five")])
    total, bambuti, *_others = settled(dialog).preview.nights.table.rows
    anna = sample("topf-four").totals["Anna"] + sample("topf-five").totals["Anna"]
    assert (total[:2], bambuti[0].endswith("Bambuti")) == (("Total · Doppelkopf", anna), True)


def test_a_sheet_whose_heading_was_changed_offers_the_old_name_and_shows_each_nights_remark(context, tmp_path):
    rows = "".join(f"09.01.2026;{value};{value};-{value};-{value}\n" for value in (1, 4, 2, 3))
    (file := tmp_path / "sheet.csv").write_text("Datum;Anna;Bernd;Gabi;Dora\n" + rows)
    import_nights(context.archive, [open_source(file).read(Choices(), [])])
    file.write_text("Datum;Anna;Bernd;Frau Ott;Dora\n" + rows)
    dialog = settled(ImportDialog(context, [open_source(file)]))
    assert "Is this Gabi?" in [one.text() for one in dialog.findChildren(QAbstractButton)]
    assert dialog.preview.nights.table.rows[1][0].split("\n")[1:] == ["differs"]


def test_dated_rows_that_could_be_standings_are_asked_about_and_the_reading_is_named(previewed):
    dialog = previewed("Datum;A;B;C;D\n9.1.26;12;-4;-20;12\n6.2.26;-7;15;3;-11\n6.3.26;22;-10;-6;-6")
    assert (dialog.confirm.isEnabled(), "running totals" in dialog.played.text()) == (False, False)
    click(dialog.notices.answers[1])
    assert (shown_totals(dialog)["A"], dialog.confirm.isEnabled()) == (22, True)
    assert "read as running totals" in dialog.played.text()
