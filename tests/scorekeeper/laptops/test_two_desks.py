"""Teams, prizes and disqualifications that two laptops change at the same time."""

from scorekeeper.app.desk import Desk
from scorekeeper.tournament.model import Award
from tests.scorekeeper.app.desk.hall import names, opened
from tests.scorekeeper.laptops.club import asked, choose, level, nights


def test_both_sides_changes_count_and_nobody_is_in_two_teams(a, b, folder):
    one, two, three, four, *_others = names(6)
    here = opened(a, 6)
    level(folder, a, b)
    there = Desk(b, nights(b)[0].id)
    here.people.exclude(one)
    there.people.exclude(two)
    here.people.set_groups(three, "Reds", "Leer")
    there.people.set_groups(three, "Blues", "Leer")
    here.people.set_groups(four, "Alone", "Emden")
    here.prizes.set_awards([Award(what="Ham", among=(three, four)), Award(what="Wine", round=3)])
    there.people.remove(four)
    there.configure(rounds=2)
    level(folder, a, b)
    assert sorted(nights(a)[0].tournament.settings.team_of) == [three, four]
    [question] = asked(a)
    assert [
        f"{three} · Team: {team}" in one.lines for team, one in zip(("Reds", "Blues"), question.answers, strict=True)
    ] == [True, True]
    choose(a, question, "From the other laptop")
    level(folder, a, b)
    for archive in (a, b):
        settings = nights(archive)[0].counted().tournament.settings
        assert (set(settings.excluded), settings.clubs) == ({one, two}, {three: "Leer"})
        assert (settings.teams, settings.awards) == ({"Blues": (three,)}, (Award(what="Ham", among=(three,)),))
