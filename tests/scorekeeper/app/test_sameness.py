import pytest

from scorekeeper.app.importing import import_nights
from scorekeeper.app.sameness import seat_names
from scorekeeper.files.found import FoundNight, Reading
from tests.support import FOUR, scored


def sheet(date, rows, players=FOUR, **more):
    lines = [
        {"type": "manual", "points": dict(zip(players, (at, 2, -2, -at), strict=True))} for at in range(3, 3 + rows)
    ]
    return [Reading([FoundNight(scored(*lines, {"type": "end"}, players=players, date=date), from_sheet=True, **more)])]


@pytest.mark.parametrize(
    ("date", "by_name", "rows", "fate"),
    [
        ("2026-03-04", False, 2, "known"),
        ("2026-04-03", False, 2, "known"),
        (None, False, 2, "known"),
        ("2026-05-06", False, 5, "new"),
        ("2026-05-06", True, 3, "new"),
        ("2026-05-06", True, 4, "known"),
    ],
)
def test_a_sheet_with_the_same_points_is_the_same_night_unless_its_date_says_otherwise(
    archive, date, by_name, rows, fate
):
    import_nights(archive, sheet("2026-03-04", rows))
    plan = import_nights(archive, sheet(date, rows, ["Anni", *FOUR[1:]], dated_by_name=by_name))
    assert [arrival.fate for arrival in plan.arrivals] == [fate]


@pytest.mark.parametrize(("name", "same"), [("ANNA", True), ("Zoe", True), ("Emil", False)])
def test_another_name_on_a_seat_is_the_same_player_unless_it_is_somebody_elses(name, same):
    names = seat_names(scored(players=[name, *FOUR[1:]]), scored(), ["ANNA", "Emil"])
    assert names.get(name) == ("Anna" if same else None)
