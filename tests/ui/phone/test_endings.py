"""What a phone is told when a round, a night or a tournament ends."""

from tests.support import hand, scored
from tests.tournaments import desk_of, enter_sheets, names
from tests.ui.phone.browsing import expect

VERY_LAST = "This is the very last entry"


def begun(archive, serve, **settings):
    desk = desk_of(archive, names(16), **settings)
    desk.rounds.draw()
    desk.rounds.begin()
    return desk, serve(desk.id).links()


def test_the_entry_that_ends_the_codes_is_announced_and_can_be_taken_back(archive, serve, phone):
    night = archive.begin_night(scored(hand("Anna", "Bernd"), preset="kneipe"))
    page = phone(serve(night.id).links().tables[1])
    for choice in (("player", "Anna"), ("player", "Clara"), ("band", "re")):
        page.choose(*choice)
    expect(page.at(".info")).not_to_contain_text(VERY_LAST)
    page.book()
    page.open("End the night")
    page.says(VERY_LAST)
    page.book()
    page.says("can be taken back here for ten minutes")
    page.tap(".undo")
    page.tap('[data-do="take_back"]')
    page.says("Clara deals")


def test_a_table_is_told_where_each_goes_and_that_its_code_stays(archive, serve, phone):
    desk, links = begun(archive, serve)
    four = desk.rounds.seating(1)[1]
    onward = {name: at for at, seated in enumerate(desk.rounds.seating(2), 1) for name in seated if name in four}
    mover = next(name for name in four if onward[name] != 2)
    page = phone(links.watch)
    page.at("#name").select_option(mover)
    page.page.goto(page.page.url.rsplit("/", 1)[0] + "/" + links.tables[2].rsplit("/", 1)[1])
    page.says("Hand in the totals")
    page.tap(".info > .totals")
    for name, total in zip(four, ["10", "-18", "-70", "78"], strict=True):
        page.type(name, total)
    expect(page.at(".info")).not_to_contain_text(VERY_LAST)
    page.book()
    for name in four:
        page.says(f"{name} Next round: table {onward[name]}", "#play")
    expect(page.at("#astray")).to_be_empty()

    archive.look_outside()
    enter_sheets(desk)
    desk.rounds.begin()
    page.says("Round 2, table 2 At another table now?")
    page.says(f"{mover} now sits at table {onward[mover]}. This code enters for table 2.", "#astray")


def test_the_last_round_promises_no_other(archive, serve, phone):
    desk, links = begun(archive, serve, rounds=1)
    last, done, watcher = phone(links.tables[1]), phone(links.tables[2]), phone(links.watch)
    watcher.at("#name").select_option(desk.rounds.seating(1)[0][0])
    enter_sheets(desk, out=1)
    done.says("That was the last round")
    done.says("The round is over at this table")
    last.tap(".info > .totals")
    last.says(VERY_LAST)
    enter_sheets(desk)
    watcher.says("The tournament is over")
    assert watcher.at(".where").count() == 0


def test_between_rounds_the_coming_one_is_named_and_a_bye_is_no_table(archive, serve, phone):
    desk = desk_of(archive, names(5), "bambuti", rounds=3)
    desk.rounds.draw()
    desk.rounds.begin()
    [resting], links = desk.rounds.seating(2)[-1], serve(desk.id).links()
    watcher, page = phone(links.watch), phone(links.tables[1])
    watcher.at("#name").select_option(resting)
    watcher.says("Next round: a bye", "#me")
    page.open("End the round")
    page.book()
    assert "night" not in page.at("#play").inner_text()
    archive.look_outside()
    enter_sheets(desk)
    watcher.says("Bye Round 2", "#me")
    assert "Next round" not in watcher.at("#me").inner_text()
