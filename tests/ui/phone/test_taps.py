"""The page's own requests, without a browser."""

import random
import re
from urllib.parse import quote

import pytest

from scorekeeper.app.table import Table
from scorekeeper.errors import Refused
from scorekeeper.games import GAMES
from tests.support import FIVE, FOUR, ROOT, first, hand, sample, scored
from tests.tournaments import desk_of, names
from tests.ui.phone.calling import call, next_event, opened, post, state
from tests.ui.phone.tapping import Tapper


def begin(archive, serve, night):
    stored = archive.begin_night(night)
    return Tapper(serve(stored.id).links().tables[1]), lambda: archive.night(stored.id).counted()


_NIGHTS = {
    f"{game.key}-{preset}": (game.key, preset, FIVE[: min(5, game.player_range(rules)[1])])
    for game in GAMES.values()
    for preset, rules in game.presets.items()
}


@pytest.mark.parametrize(("game", "preset", "players"), _NIGHTS.values(), ids=_NIGHTS)
def test_any_taps_get_a_page(archive, serve, game, preset, players):
    phone, night = begin(archive, serve, scored(game=game, players=players, preset=preset))
    lot = random.Random(1)
    for _tap in range(80):
        kind = lot.choice(["choose"] * 7 + ["book", "book", "open", "cancel", "take_back"])
        offered = [one for one in phone.controls if one[0] == kind and one[2] != "End the night"]
        if offered:
            do, group, value, tag = lot.choice(offered)
            phone.do(do, group, lot.choice(["7", "-3", "151", "x", ""]) if tag == "input" else value)
    assert state(phone.url)["totals"] == night().totals


@pytest.mark.parametrize("name", ["topf-five", "bambuti", "domino-draw"])
def test_a_phone_is_offered_what_the_window_is(archive, serve, name):
    stored = archive.begin_night(first(sample(name), 4))
    phone, window = Tapper(serve(stored.id).links().tables[1]), Table(archive, stored)
    for title, draft in window.offers():
        window.open(draft)
        phone.do("open", "", title)
        wanted = {(group.id, choice.value) for group in window.groups.values() for choice in group.choices}
        # The pad has one row of amounts for all players.
        wanted = {(group, value) for group, value in wanted if not group.startswith("amount:")}
        assert wanted <= {(group, value) for do, group, value, _tag in phone.controls if do == "choose"}, title


def test_a_page_that_was_tampered_with_or_is_another_nights_is_blank(archive, serve):
    phone, _night = begin(archive, serve, scored())
    other, _night = begin(archive, serve, scored())
    phone.choose("player=Anna")
    other.sealed, phone.sealed = phone.sealed, phone.sealed.replace('"re":["Anna"]', '"re":["Dora"]')
    for one in (phone, other):
        one.send()
        assert "Who was Re?" in one.text


def test_a_phone_leaves_the_windows_draft_and_habits_alone(archive, serve):
    stored = archive.begin_night(scored(game="bambuti", players=FOUR[:2]))
    window = Table(archive, stored)
    window.choose("colour", "b")
    window.keep()
    phone = Tapper(serve(stored.id).links().tables[1])
    phone.choose("option=pad")
    assert Table(archive, stored).draft == window.draft
    phone.choose("markers:Anna=3", "markers:Anna=2", "markers:Anna=0", "markers:Bernd=0")
    phone.do("book")
    phone.choose("option=end")
    phone.do("book")
    assert (archive.night(stored.id).counted().totals, "It is over" in phone.text) == ({"Anna": 5, "Bernd": 0}, True)


def test_a_wertungskarte_follows_its_play(archive, serve):
    whole = sample("bambuti")
    count = next(at for at, row in enumerate(whole.rows) if getattr(row.entry, "scoring_card", False))
    phone, night = begin(archive, serve, first(whole, count))
    play = whole.rows[count].entry
    post(phone.url, {"type": "play", "player": play.player, "card": play.card, "slot": play.slot, "row": play.row}, "k")
    phone.send()
    phone.choose("option=late")
    assert night().night.entries == whole.night.entries[: count + 1]


def test_a_full_disk_is_said_and_the_draft_kept(archive, serve, monkeypatch):
    def full(*_arguments):
        raise Refused("The disk is full.", file=archive.path)

    phone, night = begin(archive, serve, scored())
    phone.choose("player=Anna", "player=Dora", "band=re")
    with monkeypatch.context() as patch:
        patch.setattr("scorekeeper.store.phones.Phones.keep_answer", full)
        phone.do("book")
        assert ("Not saved The disk is full." in phone.text, night().rows) == (True, ())
        assert post(phone.url, hand("Anna", "Dora"), "k").status == 503
    phone.do("book")
    assert len(night().rows) == 1


def test_totals_can_be_taken_back_but_not_the_desks_penalty(archive, serve):
    desk = desk_of(archive, names(8))
    desk.rounds.draw()
    desk.rounds.begin()
    four, links = desk.rounds.seating(1)[0], serve(desk.id).links()
    desk.results.penalise(1, four[0], 5)
    phone = Tapper(links.tables[1])
    phone.do("take_back")
    assert "only be corrected at the laptop" in phone.text
    phone.send(*(phone.tap("totals", name, total) for name, total in zip(four, ["3", "-1", "-1", "-1"], strict=True)))
    for do, total, finished in (("book", -2, True), ("take_back", -5, False), ("book", -2, True)):
        phone.do(do)
        assert (state(phone.url)["totals"][four[0]], state(phone.url)["finished"]) == (total, finished)
    assert post(phone.url, hand(*four[:2]), "late").status == 400
    assert call(links.watch + "/taps", {"sealed": "", "taps": []}).status == 403


@pytest.mark.parametrize("game", GAMES)
def test_every_table_and_watcher_of_an_odd_field_has_a_page(archive, serve, game):
    desk = desk_of(archive, names(9), game, rounds=1)
    desk.rounds.draw()
    desk.rounds.begin()
    links = serve(desk.id).links()
    for number, seated in enumerate(desk.rounds.seating(1), 1):
        with opened(f"{links.watch}/events?name={quote(seated[0])}") as stream:
            assert ("Bye" if len(seated) == 1 else f"Table {number}") in next_event(stream)["parts"]["me"]
    for number, seated in enumerate(desk.rounds.seating(1), 1):
        phone, bye = Tapper(links.tables[number]), len(seated) == 1
        totals = [0] * len(seated) if game == "doppelkopf" else range(len(seated))
        phone.send(*(phone.tap("totals", name, str(total)) for name, total in zip(seated, totals, strict=True)))
        phone.do("book")
        assert ("has a bye" if bye else "The totals are saved") in phone.text
        with opened(f"{links.watch}/events?name={quote(seated[0])}") as stream:
            parts = next_event(stream)["parts"]
        assert (seated[0] in parts["play"]) != bye
    archive.look_outside()
    assert not desk.running


def test_the_first_page_is_small(archive, serve):
    url = serve(archive.begin_night(sample("topf-five")).id).links().tables[1]
    page = call(url).body
    files = [call(f"{url}/{name.decode()}").body for name in re.findall(rb'(?:href|src)="/[^/]+/([^"]+)"', page)]
    assert (len(files), len(page) + sum(map(len, files)) < 60_000) == (3, True)


def test_the_colours_are_the_windows(qapp):
    from ui.desktop.kit.player_colours import _PALETTE
    from ui.desktop.kit.theme import Colours

    sheets = (ROOT / "resources/phone/css/base.css").read_text("utf-8").split("prefers-color-scheme")
    for dark, sheet in enumerate(sheets):
        window = {name.replace("_", "-"): one.name() for name, one in vars(Colours(dark)).items() if name != "dark"}
        window |= {f"p{at}": pair[dark] for at, pair in enumerate(_PALETTE)}
        own = dict(re.findall(r"--([\w-]+): (#\w+)", sheet))
        assert len(own) > 25
        assert own.items() <= window.items()
