import pytest

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Unsettled
from scorekeeper.app.importing import import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games.correction import replace_entry
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.app.kept_sheet import move, play
from tests.scorekeeper.files.sheets.made_up import SHEETS
from tests.scorekeeper.laptops.club import asked, level, nights
from tests.support import FOUR, hand, scored

ANA = ["Ana", *FOUR[1:]]


def night(day, *values, players=FOUR):
    rows = [dict(zip(players, (value, 2 * value, -3 * value - 1, 1), strict=True)) for value in values]
    lines = [{"type": "manual", "points": row} for row in rows]
    return scored(*lines, {"type": "end"}, players=players, date=day and f"2026-03-{day:02}")


def sheet(*scores, **more):
    return Reading([FoundNight(one, from_sheet=True, **more) for one in scores])


def bring(archive, *scores, prefer=None, **more):
    try:
        return [one.fate for one in import_nights(archive, [sheet(*scores, **more)], None, prefer).arrivals]
    except Unsettled:
        return "asks"


def values(archive):
    return [[entry.points[one.night.players[0]] for entry in one.night.entries[:-1]] for one in nights(archive)]


def correct(archive, at, value):
    stored = nights(archive)[0]
    amendment = replace_entry(stored.counted(), at, night(1, value).night.entries[0]).recomputed
    archive.store.nights.amend(stored, amendment, lambda: "Correct")


def as_an_earlier_release(archive, *scores):
    with archive.store.history.change(None, lambda: "Import") as change:
        for one in scores:
            archive.store.nights.writer(change).create(one, None, None, {"source": "a fingerprint"})


@pytest.fixture
def other(tmp_path):
    with Archive(tmp_path / "other.db") as opened:
        yield opened


@pytest.mark.parametrize("laptops", [1, 2])
@pytest.mark.parametrize("seed", [*range(8), 54, 91])
def test_no_night_counts_twice_and_no_edit_is_lost_without_a_question(tmp_path, seed, laptops):
    play(seed, tmp_path, laptops)


@pytest.mark.parametrize("seed", range(8))
def test_hands_that_get_another_date_are_one_question_and_count_once(tmp_path, seed):
    move(seed, tmp_path, 1 + seed % 2)


@pytest.mark.parametrize(
    ("prefer", "due"),
    [("file", [[1, 2, 3, 4, 5]]), ("stored", [[1, 2, 3], [4, 5]]), ("both", [[1, 2, 3, 4, 5], [4, 5]])],
)
def test_a_mended_date_that_joins_two_nights_is_asked_once(archive, prefer, due):
    bring(archive, night(1, 1, 2, 3), night(2, 4, 5))
    joined = night(1, 1, 2, 3, 4, 5)
    assert bring(archive, joined) == "asks"
    bring(archive, joined, prefer=prefer)
    assert (bring(archive, joined) != "asks", values(archive)) == (True, due)


@pytest.mark.parametrize("prefer", ["file", "stored"])
def test_hands_that_an_earlier_release_read_upwards_into_the_next_night_count_once(archive, prefer):
    as_an_earlier_release(archive, night(None, 12, 11, 10), night(1, 9, 8, 7, 6), night(2, 5, 4, 3, 2), night(3, 1))
    bring(archive, night(3, 1, 3, 4, 5), night(2, 2, 7, 8, 9, 4), night(1, 6, 10, 11, 12), prefer=prefer)
    counted = sorted(value for one in values(archive) for value in one)
    assert counted == sorted([*range(1, 13), *[4] * (prefer == "file")])


def test_a_new_night_may_hold_a_hand_that_another_has_lost(archive):
    bring(archive, night(1, 1, 2, 3, 4))
    assert bring(archive, night(1, 1, 3, 4), night(2, 5, 2, 6), prefer="stored") == ["kept", "new"]


@pytest.mark.parametrize(
    "second",
    [
        night(None, 9, 1, 2, 3, 4, 5, 8),
        night(None, 2, 3, 4, 5, 8),
        night(None, 1, 2, 3, 4, 5, 8, players=ANA),
        night(None, 9, 1, 2, 3, 4, 5, 8, players=ANA),
        night(None, 1, 2, 3, 4, 5, 8, players=FOUR[::-1]),
    ],
)
def test_an_undated_list_that_was_mended_and_went_on_is_the_same_night(archive, second):
    bring(archive, night(None, 1, 2, 3, 4, 5))
    assert bring(archive, second) == "asks"


@pytest.mark.parametrize("here", [(1, 9, 2, 3, 4), (2, 3, 4), (1, 2, 3), (1, 2, 3, 9)])
@pytest.mark.parametrize("gained", [4, 7])
def test_a_gained_hand_is_added_to_a_night_that_was_corrected_here(archive, here, gained):
    bring(archive, night(1, 1, 2, 3, 4))
    import_nights(archive, [Reading([FoundNight(night(1, *here), uid=nights(archive)[0].uid)])], prefer="file")
    [arrival] = import_nights(archive, [sheet(night(1, 1, 2, 3, 4, gained))]).arrivals
    assert (arrival.fate, values(archive)) == ("continued", [[*here, gained]])
    assert arrival.score.made["Anna"] == sum(here) + gained


def test_a_last_hand_that_was_corrected_into_the_sheets_next_is_asked(archive):
    bring(archive, night(1, 1, 2, 3))
    correct(archive, 2, 4)
    assert bring(archive, night(1, 1, 2, 3, 4)) == "asks"


STANDINGS = "Nr;Anna;Bernd;Clara;Dora\n1;2;2;-2;-2\n2;5;-1;1;-5\n3;4;0;2;-6\n4;8;-4;-2;-2"
RANKING = "Name;Plus;Minus;Punkte\nAnna;12;3;9\nBernd;7;5;2\nClara;4;8;-4\nDora;2;9;-7"


def misread(text, columns):
    names, *rows = (line.split(";")[columns] for line in text.split("\n"))
    lines = [{"type": "manual", "points": dict(zip(names, map(int, row), strict=True))} for row in rows]
    return scored(*lines, {"type": "end"}, players=names, game="domino")


@pytest.mark.parametrize("prefer", ["file", "stored"])
@pytest.mark.parametrize(("text", "columns", "right"), [(STANDINGS, slice(1, 5), 8), (RANKING, slice(1, 3), 9)])
def test_a_sheet_that_an_earlier_release_misread_is_asked_about(archive, tmp_path, text, columns, right, prefer):
    as_an_earlier_release(archive, wrong := misread(text, columns))
    (tmp_path / "list.csv").write_text(text)
    reading = open_source(tmp_path / "list.csv").read(Choices(), FOUR)
    with pytest.raises(Unsettled, match="read this sheet differently"):
        import_nights(archive, [reading])
    import_nights(archive, [reading], None, prefer)
    assert not import_nights(archive, [reading]).changes_something
    [totals] = [one.counted().totals for one in nights(archive)]
    assert totals["Anna"] == right if prefer == "file" else totals == wrong.totals


def test_headings_that_an_earlier_release_read_as_running_totals_are_asked_about(archive):
    as_an_earlier_release(archive, misread("Plus;Minus\n13;0\n0;8\n0;3\n0;0\n11;13\n-3;0\n-8;0", slice(2)))
    reading = open_source(SHEETS / "faults" / "turnier-plus-minus.xlsx").read(Choices(), [])
    with pytest.raises(Unsettled, match="read this sheet differently"):
        import_nights(archive, [reading])


def test_a_name_that_was_changed_in_the_sheet_is_shown_alone_and_with_its_old_one(archive):
    bring(archive, night(1, 1, 2, 3, players=ANA))
    with pytest.raises(Unsettled) as raised:
        import_nights(archive, [sheet(night(1, 1, 2, 3))])
    [(_file, conflict)] = raised.value.conflicts
    assert (conflict.renamed(), conflict.version("file")) == ({"Anna": "Ana"}, "Anna, Bernd, Clara and Dora")


def test_another_sheet_of_the_same_players_is_no_misreading(archive, tmp_path):
    as_an_earlier_release(archive, misread(STANDINGS.replace("4;0;2;-6", "4;-2;2;-4"), slice(1, 5)))
    (tmp_path / "list.csv").write_text(STANDINGS)
    plan = import_nights(archive, [open_source(tmp_path / "list.csv").read(Choices(), FOUR)])
    assert (plan.count, plan.notes) == (1, [])


def test_a_file_that_shares_only_half_of_its_nights_is_another_sheet(archive):
    bring(archive, night(1, 1), night(2, 2), night(3, 3), night(4, 4))
    plan = import_nights(archive, [sheet(night(1, 1), night(2, 20), night(5, 50), night(6, 60))])
    assert ([one.fate for one in plan.arrivals], plan.notes) == (["known", "similar", "new", "new"], [])
    assert bring(archive, night(1, 10), night(2, 20), night(5, 50), night(6, 60)) == "asks"


@pytest.mark.parametrize(("second", "fate"), [((1, 5, 6, 7), ["new"]), ((9, 2, 3, 4), "asks"), ((2, 3, 4), "asks")])
def test_undated_lists_are_one_night_if_most_hands_are_equal(archive, second, fate):
    bring(archive, night(None, 1, 2, 3, 4))
    assert bring(archive, night(None, *second)) == fate


@pytest.mark.parametrize(("hands", "fate"), [((1, 2, 3, 4), ["known"]), ((1,), "asks")])
def test_another_date_in_the_files_name_is_no_change_to_a_long_night(archive, hands, fate):
    bring(archive, night(1, *hands), dated_by_name=True)
    assert bring(archive, night(9, *hands), dated_by_name=True) == fate


def test_two_versions_in_one_call_are_one_sheet(archive):
    import_nights(archive, [sheet(night(1, 1, 2)), sheet(night(1, 1, 2, 3), night(2, 5))])
    assert (values(archive), bring(archive, night(1, 1, 2, 3), night(2, 5))) == ([[1, 2, 3], [5]], ["known"] * 2)


def test_the_same_correction_on_both_sides_is_no_question_and_is_remembered(archive):
    bring(archive, night(1, 1, 2, 3))
    correct(archive, 1, 7)
    assert [bring(archive, night(1, 1, value, 3)) for value in (7, 2)] == [["known"], "asks"]


@pytest.mark.parametrize(("typed", "fate"), [(3, ["continued"]), (9, "asks")])
def test_a_hand_that_was_added_on_both_sides_counts_once(archive, typed, fate):
    bring(archive, night(1, 1, 2))
    [stored] = nights(archive)
    import_nights(archive, [Reading([FoundNight(night(1, 1, 2, typed), uid=stored.uid)])], prefer="file")
    assert bring(archive, night(1, 1, 2, 3, 4)) == fate
    assert values(archive) == [[1, 2, 9] if fate == "asks" else [1, 2, 3, 4]]


def test_undo_at_the_table_takes_back_the_answer_too(archive):
    bring(archive, night(1, 1, 2, 3))
    bring(archive, night(1, 1, 7, 3), prefer="file")
    archive.undo(nights(archive)[0].id)
    assert (values(archive), bring(archive, night(1, 1, 7, 3))) == ([[1, 2, 3]], "asks")
    archive.redo(nights(archive)[0].id)
    assert (values(archive), bring(archive, night(1, 1, 7, 3))) == ([[1, 7, 3]], ["known"])


def test_imports_are_undone_one_after_the_other_and_the_sheet_is_then_new(archive):
    bring(archive, night(1, 1, 2))
    bring(archive, night(1, 1, 7), prefer="stored")
    archive.undo(ARCHIVE)
    archive.undo(ARCHIVE)
    assert (bring(archive, night(1, 1, 2)), values(archive)) == (["new"], [[1, 2]])


def test_a_corrected_year_moves_the_night_to_that_season(archive):
    right = night(1, 1, 2)
    bring(
        archive,
        scored(
            *[{"type": "manual", "points": one.points} for one in right.lines[:2]], {"type": "end"}, date="2062-03-01"
        ),
    )
    bring(archive, right, prefer="file")
    assert [archive.season(one.season_id).name for one in nights(archive)] == ["2026"]


def test_a_merged_name_still_means_that_player_also_in_another_sheet(archive):
    bring(archive, night(1, 1), night(2, 2, players=ANA))
    archive.merge_players("Ana", "Anna")
    assert bring(archive, night(1, 1), night(2, 2, players=ANA), night(3, 3, players=ANA)) == ["known", "known", "new"]
    bring(archive, night(9, 9, players=ANA))
    assert sorted(one.name for one in archive.players()) == FOUR


def test_an_old_name_means_its_player_in_his_sheet_although_another_has_it_now(archive):
    bring(archive, night(1, 1))
    archive.rename_player("Anna", "Anne")
    archive.rename_player("Bernd", "Anna")
    today = ["Anne", "Anna", *FOUR[2:]]
    assert bring(archive, night(1, 1), night(2, 2)) == ["known", "new"]
    assert bring(archive, *(night(day, day, players=today) for day in (1, 2, 3))) == ["known", "known", "new"]
    assert [list(one.night.players) for one in nights(archive)] == [today] * 3


def test_an_old_name_beside_the_new_one_is_another_player(archive):
    bring(archive, night(1, 1, players=ANA))
    archive.rename_player("Ana", "Anna")
    bring(archive, night(1, 1), night(2, 2, players=["Anna", "Ana", *FOUR[2:]]))
    assert [one.night.players[:2] for one in nights(archive)] == [("Anna", "Bernd"), ("Anna", "Ana")]


def test_a_night_that_was_kept_at_the_table_does_not_come_again_as_its_totals(archive):
    played = scored(hand("Anna", "Bernd", value=2), hand("Anna", "Clara", value=3), date="2026-03-01")
    archive.begin_night(played)
    row = scored({"type": "manual", "points": played.totals}, {"type": "end"}, date="2026-03-01")
    assert [bring(archive, row) for _ in range(2)] == [["known"]] * 2
    assert [one.night for one in nights(archive)] == [played.night]


def test_nights_of_an_earlier_release_remember_their_first_version(archive):
    as_an_earlier_release(archive, night(1, 1, 2), night(2, 3, 4), night(3, 5, 6))
    correct(archive, 0, 9)
    archive.rename_player("Dora", "Doro")
    plan = import_nights(archive, [sheet(night(1, 1, 2), night(2, 3, 4))])
    assert ([one.fate for one in plan.arrivals], plan.changes_something) == (["corrected", "known"], False)
    assert "3 March 2026 is no longer in the sheet" in plan.notes[0]
    assert bring(archive, night(1, 1, 2, 8), night(2, 3, 7)) == "asks"
    bring(archive, night(1, 1, 2, 8), night(2, 3, 7), prefer="file")
    assert values(archive) == [[9, 2, 8], [3, 7], [5, 6]]


def test_a_zero_that_an_earlier_release_took_for_attending_is_no_change(archive):
    points = night(1, 1).totals | {"Emil": 0}
    entries = {"type": "manual", "points": points}, {"type": "end"}
    as_an_earlier_release(archive, scored(*entries, players=list(points), date="2026-03-01"))
    assert [bring(archive, night(1, 1), night(2, 2)) for _ in range(2)] == [["known", "new"], ["known", "known"]]


@pytest.mark.parametrize("day", [1, None])
@pytest.mark.parametrize("met_before", [True, False])
def test_two_laptops_take_the_hands_of_two_versions_without_a_question(archive, other, tmp_path, day, met_before):
    if met_before:
        bring(archive, night(day, 1, 2, 3))
        level(tmp_path / "shared", archive, other)
    bring(archive, night(day, 1, 2, 3, 4, 5, 6))
    bring(other, night(day, 1, 2, 3, 4))
    level(tmp_path / "shared", archive, other)
    assert (asked(other), values(other)) == ([], [[1, 2, 3, 4, 5, 6]])
    assert (bring(other, night(day, *range(1, 8))), values(other)) == (["continued"], [[*range(1, 8)]])


def test_keeping_a_night_on_one_laptop_does_not_undo_its_deletion_on_the_other(archive, other, tmp_path):
    bring(archive, night(1, 1, 2))
    level(tmp_path / "shared", archive, other)
    bring(archive, night(1, 1, 3), prefer="stored")
    other.delete_nights([nights(other)[0].id])
    level(tmp_path / "shared", archive, other)
    assert (asked(other), nights(other), bring(other, night(1, 1, 3))) == ([], [], ["deleted"])


VERSIONS = {
    "a date": (
        [night(1, 1, 2), night(2, 3, 4), night(5, 6, 7, 8)],
        [night(1, 1, 2), night(2, 3, 4), night(6, 6, 7, 8)],
    ),
    "a first hand": ([night(None, 1, 2, 3, 4, 5, 6)], [night(None, 9, 2, 3, 4, 5, 6)]),
}


@pytest.mark.parametrize("prefer", ["file", "stored", "both"])
@pytest.mark.parametrize("mended", VERSIONS)
def test_a_night_that_two_laptops_first_took_from_two_versions_is_asked_once(archive, other, tmp_path, mended, prefer):
    old, new = VERSIONS[mended]
    bring(archive, *old)
    bring(other, *new)
    level(tmp_path / "shared", archive, other)
    assert [bring(one, *new) for one in (archive, other)] == ["asks", "asks"]
    bring(archive, *new, prefer=prefer)
    level(tmp_path / "shared", archive, other)
    assert (bring(other, *new), asked(other)) == (["known"] * len(new), [])
    assert len(nights(other)) == len(new) + (prefer != "file")


def test_another_laptops_other_night_is_no_double(archive, other, tmp_path):
    bring(archive, night(1, 1, 2), night(2, 3, 4), night(3, 5, 6))
    bring(other, night(1, 1, 2), night(2, 3, 4), night(4, 7, 8))
    level(tmp_path / "shared", archive, other)
    assert bring(archive, night(1, 1, 2), night(2, 3, 4), night(4, 7, 8)) == ["known"] * 3


@pytest.mark.parametrize(("day", "hands"), [(None, (1, 2, 3, 4)), (1, (7,))])
def test_equal_figures_with_half_of_the_names_changed_are_asked_about(archive, day, hands):
    bring(archive, night(day, *hands, players=["Anna", "Bernd", "C", "D"]))
    assert bring(archive, night(day, *hands)) == "asks"
    bring(archive, night(day, *hands), prefer="file")
    assert [list(one.night.players) for one in nights(archive)] == [list(FOUR)]
