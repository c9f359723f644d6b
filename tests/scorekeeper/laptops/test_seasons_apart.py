"""What one laptop does to seasons, rates and groups while the other plays on."""

import datetime
import time

import pytest
from msgspec.structs import replace

from scorekeeper.app import kasse, publishing, questions, seasons
from scorekeeper.app.desk import Desk
from scorekeeper.app.groups import Groups
from scorekeeper.app.moving import move_to_group
from scorekeeper.app.open_with_recovery import open_guarded
from scorekeeper.app.reports import SettingsEditing, load_ledger, load_settings, save_settings
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Night, score
from scorekeeper.records import ARCHIVE
from scorekeeper.season.membership import MembershipDues
from scorekeeper.season.settings import TableRule
from tests.scorekeeper.laptops.club import asked, choose, level, line, nights, season, shown, take
from tests.scorekeeper.laptops.random_edits import NAMES, RULES

day = datetime.date.fromisoformat
DUES = (MembershipDues(day("2024-01-01"), 2400, "year"),)


def play(archive, date, season=None):
    """Dora loses 30 points."""
    entries = Manual(points=dict(zip(NAMES, (30, 10, -10, -30), strict=False))), End()
    night = Night(game="doppelkopf", players=tuple(NAMES[:4]), rules=RULES, date=day(date), entries=entries)
    return archive.add_paper_night(score(night), season or archive.season_for(day(date)))


def settings(archive, name="2024"):
    return load_settings(archive, season(archive, name))


def configure(archive, name="2024", **changes):
    save_settings(archive, season(archive, name), replace(settings(archive, name), **changes))


def rate(archive, since=None, name="2024", **parts):
    money = settings(archive, name).money
    configure(archive, name, money=money.changed(replace(money.rate, **parts), since and day(since)))


def rate_on(archive, date, name="2024"):
    money = settings(archive, name).money.on(day(date))
    return money.cents, money.dues


@pytest.fixture
def meet(a, b, folder):
    play(a, "2024-03-06")
    rate(a, mode="minus", cents=10)
    level(folder, a, b)

    def meet():
        level(folder, a, b)
        assert shown(a) == shown(b)
        return asked(a)

    return meet


def test_a_dialog_writes_only_what_was_changed_in_it(a, b, meet):
    dialog = SettingsEditing(b, season(b), ["doppelkopf"])
    rate(a, "2024-06-01", cents=20)
    configure(a, membership=DUES, tables={"doppelkopf": TableRule(method="mean")})
    save_settings(a, season(a), settings(a), "League")
    meet()
    old = dialog.settings
    tables = {"doppelkopf": TableRule(rank_guests=True)}
    dialog.save(dialog.name, replace(old, tables=tables, money=replace(old.money, dues=100)))
    assert not meet()
    assert settings(a, "League").rule("doppelkopf") == TableRule(method="mean", rank_guests=True)
    assert settings(a, "League").membership == DUES
    assert [rate_on(a, date, "League") for date in ("2024-03-06", "2024-09-01")] == [(10, 100), (20, 100)]


def test_a_dialog_says_so_before_it_overrules_what_has_arrived(a, b, meet):
    dialog = SettingsEditing(b, season(b), ["doppelkopf"])
    edited = replace(dialog.settings, money=replace(dialog.settings.money, cents=15))
    rate(a, cents=20)
    meet()
    with pytest.raises(Stale, match="also changed elsewhere"):
        dialog.save(dialog.name, edited)
    assert settings(b).money.cents == 20
    dialog.save(dialog.name, edited)
    assert settings(b).money.cents == 15


def test_a_night_played_apart_leaves_the_begun_season_running(a, b, meet):
    seasons.begin_season(b, "Autumn", day("2024-09-01"))
    play(a, "2024-09-04")
    assert not meet()
    assert [one.season_for(day("2024-09-11")) for one in (a, b)] == ["Autumn", "Autumn"]
    assert a.season_for(day("2024-08-30")) == "2024"
    play(a, "2024-12-01", "Winter")
    assert a.season_for(day("2024-12-08")) == "Winter"


def test_a_year_made_apart_takes_neither_nights_nor_debts_from_the_begun_season(a, b, meet):
    seasons.close_season(b, season(b), day("2024-12-30"))
    seasons.begin_season(b, "Season 25", day("2025-01-01"))
    play(a, "2025-01-08")
    assert not meet()
    assert a.season(play(a, "2025-01-15").season_id).name == "Season 25"
    assert [load_ledger(a, season(a, name)).open.kasse["Dora"] for name in ("Season 25", "2025")] == [-600, -300]


def test_a_new_year_takes_over_what_was_set_without_knowing_of_it(a, b, meet):
    rate(b, cents=20)
    configure(b, membership=DUES, method="mean")
    play(a, "2025-01-08")
    play(a, "2026-01-08")
    configure(a, "2026", method="places")
    assert not meet()
    assert settings(a, "2025") == settings(a) == replace(settings(a, "2026"), method="mean")
    assert (settings(a).money.cents, settings(a).membership, settings(a, "2026").method) == (20, DUES, "places")
    rate(b, cents=30)
    meet()
    assert [settings(a, name).money.cents for name in ("2024", "2025", "2026")] == [30, 20, 20]


@pytest.mark.parametrize("slip", ["begun", "deleted", "dated anew"])
def test_a_season_that_a_slip_left_empty_starts_from_the_settings_of_its_real_start(a, b, meet, slip):
    if slip == "begun":
        seasons.begin_season(a, "2026", day("2026-01-01"))
        a.undo(ARCHIVE)
    elif slip == "deleted":
        a.delete_nights([play(a, "2026-03-13").id])
    else:
        a.set_details(play(a, "2026-03-13"), day("2024-03-13"), "")
    meet()
    play(a, "2025-01-08", "2025")
    rate(a, name="2025", cents=20)
    meet()
    play(a, "2026-01-07"), play(b, "2026-01-14")
    assert not meet() and rate_on(b, "2026-01-07", "2026") == (20, 0)


def test_a_season_that_was_emptied_and_filled_again_takes_nothing_from_those_after_it(a, b, meet):
    night = play(a, "2025-01-08")
    play(a, "2026-01-07")
    rate(a, name="2026", cents=20)
    a.move_nights([night.id], "2026"), a.move_nights([night.id], "2025")
    assert not meet() and rate_on(b, "2025-01-08", "2025") == (10, 0)


def test_a_player_who_was_marked_as_gone_on_two_days_raises_no_question(a, b, meet):
    a.mark_player("Dora", guest=False, retired=True)
    with b.changing() as store, store.history.change(ARCHIVE, lambda: "Mark") as change:
        change.set(f"player:{store.players.obtain(change, 'Dora')}", {"retired": "2024-11-11"})
    assert not meet() and [one.name for one in b.players() if one.retired] == ["Dora"]


def test_a_new_years_own_rate_outlasts_a_dated_one_of_the_old_year(a, b, meet):
    rate(b, "2024-06-01", cents=20, dues=100)
    play(a, "2025-01-08")
    rate(a, name="2025", cents=15)
    assert not meet()
    assert rate_on(a, "2025-01-08", "2025") == (15, 100)


def test_a_season_made_after_two_that_disagree_asks(a, b, meet):
    for archive, name, cents in ((a, "Cup", 20), (b, "League", 30)):
        play(archive, "2024-05-01" if archive is a else "2024-05-02", name)
        rate(archive, name=name, cents=cents)
        seasons.begin_season(archive, "Next", day("2024-09-01"))
    [question] = meet()
    choose(a, question, "As it was here")
    assert not meet() and settings(b, "Next").money.cents == 20


@pytest.mark.parametrize(
    ("since", "wanted"),
    [(None, [(10, 100), (20, 100), (20, 100)]), ("2024-08-01", [(10, 0), (20, 0), (20, 100)])],
)
def test_each_part_of_a_rate_holds_from_its_own_day(a, b, meet, since, wanted):
    rate(a, "2024-06-01", cents=20)
    rate(b, since, dues=100)
    assert not meet()
    assert [rate_on(a, date) for date in ("2024-03-06", "2024-07-01", "2024-09-01")] == wanted


def test_two_rates_from_one_day_are_a_question(a, b, meet):
    rate(a, "2024-06-01", cents=20)
    rate(b, "2024-06-01", cents=30)
    [question] = meet()
    assert ["€0.20" in " ".join(one.lines) for one in question.answers] == [True, False]
    choose(a, question, "As it was here")
    assert not meet() and (rate_on(b, "2024-03-06"), rate_on(b, "2024-06-01")) == ((10, 0), (20, 0))


def test_a_tournament_run_on_another_laptop_is_published_a_day_later(a, b, meet, monkeypatch):
    desk = Desk.create(a, "doppelkopf", RULES, "Cup", rounds=1, players=NAMES[:4])
    desk.rounds.draw()
    desk.rounds.begin()
    desk.results.enter(1, 1, [77, 1, -8, -70])
    meet()
    assert [list(publishing.secret_tournaments(one).values()) for one in (a, b)] == [[], ["Cup"]]
    assert "+77" not in repr(publishing.prepare_page(b, None)(None))
    tomorrow = time.time() + 24 * 3600 + 60
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "+77" in repr(publishing.prepare_page(b, None)(None))


def move(archive, night):
    """Gives the other group."""
    groups = Groups(archive.path)
    group = groups.listed()[1] if groups.listed()[1:] else groups.add("Family")
    move_to_group(archive, [night.id], groups, group)
    return open_guarded(groups.path_of(group))


@pytest.mark.parametrize("points", ["2;2;-2;-2", "4;4;-4;-4"])
def test_a_sheet_does_not_bring_back_a_night_that_was_moved(a, b, folder, tmp_path, points):
    sheet, text = tmp_path / "list.csv", "Date;Anna;Bernd;Clara;Dora\n2024-03-06;{}\n2024-03-06;3;-3;3;-3\n"
    text += "2024-03-13;1;1;-1;-1\n2024-03-13;-4;4;4;-4\n"
    sheet.write_text(text.format("2;2;-2;-2"))
    take(a, sheet)
    move(a, nights(a)[0]).close()
    level(folder, a, b)
    sheet.write_text(text.format(points) + "2024-03-20;5;-5;-5;5\n")
    for archive in (a, b):
        assert [one.fate for one in take(archive, sheet).arrivals] == ["moved", "known", "new"]
    level(folder, a, b)
    assert [one.night.date.day for one in nights(a)] == [13, 20] and not asked(a) and not a.deleted_nights()


def test_the_question_about_a_moved_night_says_what_each_answer_does(a, b, meet):
    move(a, nights(a)[0]).close()
    kasse.has_paid(b, nights(b)[0], "Dora")
    [question] = meet()
    gone, stays = question.answers
    assert "moved to another group" in question.text and stays.holds
    assert "only in the other group" in gone.lines[0] and "in both groups" in stays.lines[0]
    questions.answer(a, question, gone)
    assert not meet() and not nights(b)


@pytest.mark.parametrize("changed_there", [False, True])
def test_moving_again_takes_the_correction_along_unless_that_loses_something(a, b, meet, changed_there):
    night = a.begin_night(score(Night(game="doppelkopf", players=tuple(NAMES[:4]), rules=RULES)))
    meet()
    with move(a, night) as family:
        line(b, night, 5)
        [question] = meet()
        questions.answer(a, question, question.answers[1])
        if changed_there:
            line(family, night, 7)
            with pytest.raises(Refused, match="has this night already"):
                move(a, night)
        else:
            move(a, night).close()
        assert [one.counted().totals["Anna"] for one in nights(family)] == [7 if changed_there else 5]
    assert len(nights(a)) == 1 + changed_there
