"""Only those whom a change concerns are woken, and nobody misses one."""

from random import Random

from scorekeeper.app.archive import Archive
from scorekeeper.app.phones.served import Served
from tests.support import hand
from tests.tournaments import desk_of, enter_sheets, names
from ui.phone.views import Viewer, Views


def test_while_an_outlook_is_the_same_there_is_no_news(archive):
    desk, lot = desk_of(archive, names(48), minutes=45), Random(1)
    with Archive(archive.path) as own:
        served = Served(own, desk.id)
        views = Views(served)
        viewers = [Viewer(0), Viewer(0, everyone=True), Viewer(1), Viewer(2, names(48)[0])]
        viewers += [Viewer(0, name) for name in names(48)]
        news, seen = {viewer: views.news(viewer) for viewer in viewers}, {}

        def spared():
            own.look_outside()
            archive.look_outside()
            count = 0
            for viewer in viewers:
                told, outlook = news[viewer](False) or {}, views.outlook(viewer)
                shown = told.get("stamp", seen.get(viewer, (0, 0))[1])
                if viewer in seen and seen[viewer][0] == outlook:
                    assert (told.get("parts", {}), shown) == ({}, seen[viewer][1]), viewer
                    count += 1
                seen[viewer] = outlook, shown
            return count

        spared()
        quiet = 0
        for number in (1, 2):
            for step in (desk.rounds.draw, desk.rounds.begin, desk.room.pause):
                step()
                spared()
            for at in range(12):
                table = lot.randint(1, 12)
                entry = hand(*lot.sample(desk.rounds.seating(number)[table - 1], 2))
                served.book(table, served.revision_at(table), f"{number} {at}", entry)
                quiet += spared()
            served.book(1, served.revision_at(1), f"end {number}", {"type": "end"})
            spared()
            desk.room.hide_standings(number == 1)
            spared()
            enter_sheets(desk)
            spared()
        desk.room.reveal()
        spared()
    assert quiet > 400
