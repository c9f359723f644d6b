import datetime
import shutil
import uuid

import pytest
from msgspec import structs

from scorekeeper.app.archive import Archive
from scorekeeper.app.import_outcomes import Unsettled
from scorekeeper.app.importing import import_nights
from scorekeeper.app.sources import open_source
from scorekeeper.errors import Refused
from scorekeeper.files.found import FoundNight, Reading
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.games import GAMES
from scorekeeper.games.correction import replace_entry
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import score
from scorekeeper.records import ARCHIVE
from tests.scorekeeper.laptops.club import shown
from tests.support import FOUR, ROOT, first, hand, run, sample, scored

UID = str(uuid.UUID(int=7))
FIRST_RELEASE = ROOT / "tests" / "fixtures" / "databases" / "version-1.db"
DOPPELKOPF = GAMES["doppelkopf"]


def night(*values, players=FOUR, date="2026-01-09", **rules):
    return scored(*[hand(*players[:2], value=value) for value in values], players=players, date=date, **rules)


def bring(archive, *scores, uid=UID, **options):
    plan = import_nights(archive, [Reading([FoundNight(one, uid=uid)]) for one in scores], **options)
    return [arrival.fate for arrival in plan.arrivals]


def nights(archive):
    return [stored.night for stored in archive.store.nights.of_season(None)]


def take_over(archive, path, **options):
    return import_nights(archive, [open_source(path).read(Choices())], **options)


@pytest.fixture
def other(tmp_path):
    with Archive(tmp_path / "other.db") as opened:
        yield opened


@pytest.mark.parametrize("uids", [(UID, UID), (None, None), (None, UID), (UID, None), (UID, str(uuid.UUID(int=8)))])
@pytest.mark.parametrize("name", ["topf-five", "bambuti", "domino-draw"])
def test_a_later_file_continues_and_an_earlier_one_is_skipped(archive, name, uids):
    early, late = first(sample(name), 1), first(sample(name), 2)
    assert bring(archive, early, uid=uids[0]) + bring(archive, late, early, late, uid=uids[1]) == [
        *("new", "continued", "known", "known")
    ]
    assert nights(archive) == [late.night]
    archive.undo(ARCHIVE)
    assert nights(archive) == [early.night]
    archive.redo(ARCHIVE)
    assert nights(archive) == [late.night]


def test_two_states_in_one_call_are_one_night(archive):
    assert bring(archive, night(1), night(1, 2), uid=None) == ["new", "continued"]
    [stored] = archive.latest_nights(9)
    assert (stored.night, uuid.UUID(stored.uid).version) == (night(1, 2).night, 5)


@pytest.mark.parametrize(
    "second",
    [
        night(1, 3),
        night(1, 2, date="2026-01-10"),
        night(1, 2, players=FOUR[::-1]),
        night(1, 2, pot=60),
        night(1, 2).with_entry(End()).with_entry(Manual(points={"Anna": 1})),
    ],
)
def test_without_an_id_anything_else_is_another_night(archive, second):
    bring(archive, night(1, 2).with_entry(End()), second, uid=None)
    assert len(nights(archive)) == 2


def test_what_the_window_spells_out_is_no_difference(archive):
    plain = night(1, 2)
    spelled = score(structs.replace(plain.night, entries=tuple(map(plain.game.pinned, plain.rows))))
    assert spelled.night != plain.night
    assert bring(archive, spelled, plain, night(1, 2, 3), uid=None) == ["new", "known", "continued"]


def test_a_difference_stores_nothing_until_it_is_settled(archive):
    bring(archive, night(1, 2, 3))
    with pytest.raises(Unsettled) as unsettled:
        import_nights(archive, [Reading([FoundNight(sample("bambuti"))]), Reading([FoundNight(night(1, 5), uid=UID)])])
    assert [(file, conflict.index) for file, conflict in unsettled.value.conflicts] == [(1, 1)]
    assert (bring(archive, night(1, 5), prefer="stored"), nights(archive)) == (["kept"], [night(1, 2, 3).night])
    assert (bring(archive, night(1, 5), prefer="file"), nights(archive)) == (["replaced"], [night(1, 5).night])
    assert archive.latest_nights(1)[0].earlier == {1: (night(1, 2).night.entries[1],)}
    archive.undo(ARCHIVE)
    assert nights(archive) == [night(1, 2, 3).night]


def test_other_rules_are_asked_about_only_if_the_file_goes_on(archive):
    assert bring(archive, night(1), night(1, pot=60)) == ["new", "known"]
    with pytest.raises(Unsettled, match="other rules"):
        bring(archive, night(1, 2, pot=60))
    assert (bring(archive, night(1, pot=60), prefer="file"), nights(archive)) == (
        ["replaced"],
        [night(1, pot=60).night],
    )


@pytest.mark.parametrize("uid", [UID, None])
def test_a_file_is_known_after_its_players_were_renamed(archive, uid):
    bring(archive, night(1), uid=uid)
    archive.rename_player("Anna", "Anne")
    archive.rename_player("Bernd", "Anna")
    assert bring(archive, night(1), uid=uid) == ["known"]


def test_opening_a_deleted_nights_file_restores_it(archive):
    bring(archive, night(1))
    archive.delete_nights([1])
    assert (bring(archive, night(1)), archive.deleted_nights()) == (["restored"], [])


def test_continuing_is_undone_at_the_table_too(archive, store, book):
    stored = book(store, archive.begin_night(night()))
    bring(archive, score(stored.night).with_entry(End()), uid=stored.uid)
    for length in (1, 0):
        archive.undo(stored.id)
        assert len(nights(archive)[0].entries) == length


def test_undoing_an_import_never_cuts_hands_out_of_the_middle(archive, store, book):
    bring(archive, night(1))
    bring(archive, night(1, 2))
    stored = book(store, archive.night(1))
    with pytest.raises(Refused, match="changed since"):
        archive.undo(ARCHIVE)
    assert nights(archive) == [stored.night]


def test_redoing_an_import_never_leaves_a_gap(archive, store, book):
    stored = book(store, archive.begin_night(night()))
    bring(archive, score(stored.night).with_entry(End()), uid=stored.uid)
    archive.undo(ARCHIVE)
    archive.undo(stored.id)
    with pytest.raises(Refused, match="changed since"):
        archive.redo(ARCHIVE)
    assert nights(archive) == [night().night]


def test_a_database_brings_all_that_is_missing_in_one_step_and_once(archive, other):
    bring(archive, night(1))
    bring(other, night(1, 2))
    corrected = other.begin_night(night(4, players=[*FOUR[:3], "Gast"], date="2026-02-06"), "Winter")
    revision = replace_entry(score(corrected.night), 0, night(9).night.entries[0]).recomputed
    other.store.nights.amend(corrected, revision, lambda: "Correct")
    other.rank_nights([corrected.id], False)
    other.mark_player("Gast", guest=True, retired=False)
    other.store.seasons.update(corrected.season_id, "Winter", {"ranking": "mean"})
    other.save_rule_set(DOPPELKOPF, "Ours", night(pot=60).night.rules)
    before, theirs, untouched = shown(archive), shown(other), other.path.read_bytes()

    assert take_over(archive, other.path).count == 2
    assert shown(archive) == theirs
    assert (archive.seasons(), archive.players()) == (other.seasons(), other.players())
    assert archive.rule_sets(DOPPELKOPF) == other.rule_sets(DOPPELKOPF)
    after = shown(archive)
    assert (take_over(archive, other.path).changes_something, shown(archive)) == (False, after)
    archive.undo(ARCHIVE)
    assert (shown(archive), other.path.read_bytes()) == (before, untouched)
    archive.redo(ARCHIVE)
    assert shown(archive) == after


def test_an_import_is_not_undone_under_rules_that_were_saved_since(archive, other):
    other.save_rule_set(DOPPELKOPF, "Ours", night(pot=60).night.rules)
    take_over(archive, other.path)
    archive.save_rule_set(DOPPELKOPF, "Ours", night(pot=70).night.rules)
    assert not take_over(archive, other.path).changes_something
    with pytest.raises(Refused, match="changed since"):
        archive.undo(ARCHIVE)
    assert archive.rule_sets(DOPPELKOPF)["Ours"].pot == 70


@pytest.mark.parametrize("uid", [UID, None])
def test_deleted_nights_stay_deleted(archive, other, uid):
    bring(other, night(1), uid=uid)
    take_over(archive, other.path)
    archive.delete_nights([1])
    assert (take_over(archive, other.path).changes_something, nights(archive)) == (False, [])
    plan = take_over(other, archive.path)
    assert (nights(other), [note.split(":")[0] for note in plan.notes]) == ([], ["Deleted"])


def test_an_abandoned_start_does_not_keep_out_the_night_played_elsewhere(archive, other):
    archive.delete_nights([archive.begin_night(night()).id])
    other.begin_night(night(1))
    take_over(archive, other.path)
    assert nights(archive) == [night(1).night]


def test_a_rematch_just_begun_is_not_its_first_night(archive, other):
    bring(archive, night(1))
    bring(other, night(1))
    other.begin_night(night())
    bring(other, sample("bambuti"), uid=None)
    assert take_over(archive, other.path).count == 2


@pytest.mark.parametrize("renamed_here", [True, False])
def test_a_player_and_a_season_renamed_on_one_laptop_stay_one(archive, other, renamed_here):
    for side in (archive, other):
        bring(side, night(1))
    other.begin_night(night(2, date="2026-02-06"))
    side = archive if renamed_here else other
    side.rename_player("Anna", "Anne")
    side.store.seasons.update(1, "Winter", {})
    take_over(archive, other.path)
    assert [one.players[0] for one in nights(archive)] == ["Anne", "Anne"]
    assert [season.name for season in archive.seasons()] == ["Winter"]


def test_players_merged_on_the_other_laptop_are_no_difference(archive, other):
    for side in (archive, other):
        bring(side, night(1))
        bring(side, night(2, players=["Ana", *FOUR[1:]]), uid=str(uuid.UUID(int=8)))
    other.merge_players("Ana", "Anna")
    other.begin_night(night(3, date="2026-02-06"))
    take_over(archive, other.path)
    assert [one.players for one in nights(archive)] == [tuple(FOUR)] * 3


def test_a_first_release_database_is_only_read(archive, tmp_path):
    (tmp_path / "stick").mkdir()
    copy = shutil.copy(FIRST_RELEASE, tmp_path / "stick" / "no suffix")
    assert ["0 nights imported" in run("import", copy, "--db", archive.path).stdout for _ in range(2)] == [False, True]
    assert ([*copy.parent.iterdir()], copy.read_bytes()) == ([copy], FIRST_RELEASE.read_bytes())
    with Archive(copy) as opened:
        assert [(one.uid, one.night) for one in opened.latest_nights(99)] == [
            (one.uid, one.night) for one in archive.latest_nights(99)
        ]


@pytest.mark.parametrize("data", [b"", b"Anna,Bernd\n1,-1\n", FIRST_RELEASE.read_bytes()[:9000]], ids=len)
def test_a_bad_database_is_named(archive, tmp_path, data):
    (tmp_path / "bad.db").write_bytes(data)
    result = run("import", tmp_path / "bad.db", "--db", archive.path)
    assert (result.exit_code, result.stderr.startswith(str(tmp_path / "bad.db"))) == (2, True)


def test_a_changed_date_does_not_part_a_night_from_its_id(archive):
    bring(archive, night(1, date="2025-01-01"), night(1, 2))
    assert [(one.date, len(one.entries)) for one in nights(archive)] == [(datetime.date(2025, 1, 1), 2)]
