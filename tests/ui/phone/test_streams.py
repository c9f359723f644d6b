"""Only those whom a change concerns are woken, and nobody misses one."""

from random import Random

from scorekeeper.app.archive import Archive
from scorekeeper.app.phones.served import Served
from tests.support import hand
from tests.tournaments import desk_of, enter_sheets, names
from ui.phone.views import Viewer, Views


def test_a_phone_told_only_of_another_outlook_shows_what_a_new_one_would(archive):
    desk, lot = desk_of(archive, names(48), minutes=45), Random(1)
    with Archive(archive.path) as own:
        served = Served(own, desk.id)
        views = Views(served)
        viewers = [Viewer(0), Viewer(0, everyone=True), Viewer(1), Viewer(2, names(48)[0])]
        viewers += [Viewer(0, name) for name in names(48)[::2]]
        news, seen = {viewer: views.news(viewer) for viewer in viewers}, {}
        shown = {viewer: {} for viewer in viewers}

        def spared():
            own.look_outside()
            archive.look_outside()
            count, fresh = 0, Views(served)
            for viewer in viewers:
                if seen.get(viewer) == (outlook := views.outlook(viewer)):
                    count += 1
                elif told := news[viewer](False):
                    shown[viewer] |= told["parts"] | {"stamp": told["stamp"]}
                seen[viewer], due = outlook, fresh.news(viewer)(False)
                assert shown[viewer] == due["parts"] | {"stamp": due["stamp"]}, viewer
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
    assert quiet > 200


def test_a_new_round_reads_no_finished_table_again(archive):
    desk = desk_of(archive, names(8))
    desk.rounds.draw()
    desk.rounds.begin()
    enter_sheets(desk)
    with Archive(archive.path) as own:
        served = Served(own, desk.id)
        before = served.desk.night(1, 1)
        desk.rounds.draw()
        desk.rounds.begin()
        own.look_outside()
        assert (served.desk.round, served.desk.night(1, 1) is before) == (2, True)
        archive.rename_player(before.night.players[0], "Zoe")
        own.look_outside()
        assert served.desk.night(1, 1).night.players[0] == "Zoe"
