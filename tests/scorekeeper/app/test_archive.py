import datetime

import pytest

from tests.support import scored


@pytest.mark.parametrize(
    ("season", "year", "filed"), [(None, 2021, "2021"), (None, 2020, "2020"), ("Cup", 2021, "Cup")]
)
def test_a_new_date_moves_only_a_night_that_is_filed_under_its_year(archive, season, year, filed):
    old, day = archive.begin_night(scored(date="2020-01-10"), season), datetime.date(year, 5, 1)
    archive.set_details(old, day, " Spring ")
    new = archive.night(old.id)
    assert (new.night.date, new.night.title, archive.season(new.season_id).name) == (day, "Spring", filed)
