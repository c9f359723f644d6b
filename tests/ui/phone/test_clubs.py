"""Teams, home clubs and prizes in kind on the phones."""

from scorekeeper.app.phones.phone_standings import PhoneStandings
from scorekeeper.tournament.model import Award
from tests.tournaments import desk_of, enter_sheets, names
from ui.phone.templates import render


def test_teams_and_gifts_show_only_once_the_room_may_know(archive):
    def page():
        hall = PhoneStandings(desk)
        return render("standings.html", hall=hall, lines=hall.ranking)

    desk = desk_of(archive, names(4), rounds=1)
    desk.people.set_groups(names(1)[0], "<Reds>", "")
    desk.people.set_groups(names(2)[1], "", "Leer")
    desk.prizes.set_awards([Award(what="Mustard", donor="Kruse", place=-1)])
    desk.rounds.draw()
    desk.rounds.begin()
    enter_sheets(desk)
    assert (page().count("&lt;Reds&gt;"), "<small>Leer</small>" in page(), "Mustard" in page()) == (2, True, False)
    desk.room.reveal()
    assert "Reds" not in page()
    desk.room.reveal()
    assert ("Trostpreis" in page(), "Mustard, donated by Kruse" in page()) == (True, True)
