"""Through whole entries, on a small phone and a tall one, no control moves and no text is cut."""

import pytest

from scorekeeper.games.night import score
from scorekeeper.i18n import _, speaking
from tests.support import first, hand, sample, scored
from tests.tournaments import LONG, desk_of
from tests.ui.phone.test_nights import bambuti

SEVEN = [LONG, "Anna-Katharina Meyer", "Anna-Katharina Schulz", "Wolfgang Wöhrmann", "Hans-Jürgen", "Dora", "Mohammed"]
A, B, C, D, E, F, G = SEVEN
_HUNDREDS = {"type": "manual", "points": dict(zip(SEVEN, [-888, 468, -246, 380, 286, -400, 400], strict=True))}


class Steady:
    """Holds every control to the place where it was first seen, until `anew`."""

    def __init__(self, phone):
        self.phone = phone
        self.anew()

    def anew(self):
        self.places = {}
        self.check("at first")

    def check(self, step):
        moved = {
            name: (self.places[name], place)
            for name, place in self.phone.places().items()
            if self.places.setdefault(name, place) != place
        }
        assert (moved, self.phone.faults(), self.phone.all_text_in_sight()) == ({}, [], True), step

    def choose(self, *pairs):
        for pair in pairs:
            group, value = pair.rsplit("=", 1)
            self.phone.reach(f'button[data-group="{group}"][data-value="{value}"]')
            self.check(pair)
            self.phone.choose(group, value)
            self.check(pair)

    def type(self, group, text):
        self.phone.type(group, text)
        self.check(group)

    def book_and_take_back(self):
        self.phone.book()
        self.phone.says("✓", ".book.saved, .word.saved")
        assert self.phone.faults() == []
        self.phone.tap(".undo")
        self.phone.tap('[data-do="take_back"]')
        self.phone.page.wait_for_selector(".word.news")

    def other_tabs(self):
        for tab in ("sheet", "rules"):
            self.phone.tab(tab)
            assert self.phone.faults() == [], tab


@pytest.fixture(params=[((320, 568), "de-DE"), ((390, 844), "en-GB")], ids=["small", "tall"])
def steady(request, archive, serve, phone):
    def at_table(night):
        size, locale = request.param
        night_id = night if isinstance(night, int) else archive.begin_night(night).id
        return Steady(phone(serve(night_id).links().tables[1], size=size, locale=locale))

    return at_table


def test_doppelkopf(steady):
    won = hand(B, kind="lustsolo", solo="fleischlos", result="re_90", re_call="re", kontra_call="kontra")
    night = scored(won, _HUNDREDS, players=SEVEN, preset="topf")
    one, two, *_others = night.state.turn.players
    out = next(name for name in SEVEN if name not in night.state.turn.players)
    page = steady(night)
    assert (page.phone.scrolls(), page.phone.all_text_in_sight()) == (False, True)
    page.phone.says("Fleischlos", ".info")
    page.choose(
        f"player={out}", f"player={one}", f"player={two}", "band=re_schwarz", "re:call=90", "kontra:call=kontra"
    )
    page.choose("re:extra=fuchs", "re:extra=fuchs", "kontra:extra=charlie", "re:extra=doppelkopf", "kind=hochzeit")
    page.book_and_take_back()
    page.check("taken back")
    page.choose("band=kontra_30", f"player={two}")
    # The drawer has other things to offer for one player than for two.
    page.places = {name: place for name, place in page.places.items() if not name.startswith(("kind", "extras"))}
    page.choose("solo=fleischlos", "solo=damen")
    page.type("value", "-12")
    page.type("re_augen", "300")
    page.phone.offline()
    page.check("offline")
    page.other_tabs()


def test_domino(steady):
    page = steady(
        scored(_HUNDREDS | {"points": dict.fromkeys(SEVEN, 188)}, game="domino", players=SEVEN, preset="mexican_train")
    )
    assert (page.phone.scrolls(), page.phone.all_text_in_sight()) == (False, True)
    page.choose(f"player={A}", f"player={G}")
    for _hand in SEVEN[1:]:
        page.choose("pad=4", "pad=8", "pad=→")
    page.choose(
        "pad=8", "pad=8", "pad=←", "pad=←", "suit=9", "tile=9-4", "tile=9-9", "tile=9-8", "suit=12", "tile=12-11"
    )
    page.book_and_take_back()
    page.check("taken back")
    page.other_tabs()


def test_fives(steady):
    page = steady(scored(game="domino", players=SEVEN[:4], preset="all_fives"))
    page.choose(f"player={A}", "amount=15", f"player={B}", f"thief={C}", "end=4", "double=3-3", "double=5-5")
    page.book_and_take_back()
    assert page.phone.faults() == []


def test_bambuti(steady):
    night = first(sample("bambuti"), 12)
    page = steady(score(night.night.renamed(dict(zip(night.totals, (A, B), strict=True)))))
    assert (page.phone.scrolls(), page.phone.all_text_in_sight()) == (False, True)
    page.choose(
        f"player={B}", f"player={A}", "colour=c", "value=5", "place=X", "option=anyway", "place=W", "option=card"
    )
    page.book_and_take_back()
    page.check("taken back")
    page.other_tabs()


def test_the_last_mask_taken_back_and_an_outage_cut_no_notice(steady):
    night = sample("bambuti")
    page = steady(first(night, len(night.rows) - 1))
    page.phone.offline()
    page.check("offline")
    page.phone.offline(False)
    bambuti(page.phone, night.rows[-1])
    page.book_and_take_back()
    page.check("taken back")
    assert page.phone.at(".word >> visible=true").count() == 2


def test_pips_tapped_offline_are_listed(steady):
    page = steady(scored(game="domino", players=SEVEN[:4]))
    page.phone.offline()
    page.phone.choose("player", A, wait=False)
    for key in "48→17→9":
        page.phone.choose("pad", key, wait=False)
        page.check(key)
    page.phone.says("4 · 8 ·", ".book")


def test_bambutis_pad(steady):
    page = steady(scored(game="bambuti", players=[A, B]))
    page.choose("colour=a", "value=10", "back=back")
    page.phone.choose("option", "pad")
    page.anew()
    page.choose(*[f"markers:{A}=8"] * 6, f"markers:{A}=back", f"markers:{B}=0")
    page.book_and_take_back()
    assert page.phone.faults() == []


@pytest.mark.parametrize(("game", "count", "group"), [("domino", 4, "player"), ("bambuti", 2, "colour")])
def test_the_first_tap_of_a_tournaments_round(archive, steady, game, count, group):
    desk = desk_of(archive, SEVEN[:count], game)
    desk.rounds.draw()
    desk.rounds.begin()
    page = steady(desk.id)
    assert (page.phone.scrolls(), page.phone.at(".info .totals >> visible=true").count()) == (False, 1)
    page.choose(f"{group}={page.phone.offered(group)[0]}")


def test_forms_and_totals(archive, steady):
    desk = desk_of(archive, SEVEN)
    desk.rounds.draw()
    desk.rounds.begin()
    page = steady(desk.id)
    page.phone.tap('.info [data-do="totals"]')
    page.anew()
    for name in SEVEN:
        page.type(name, "-188")
    page.phone.tap(".cancel")
    for title, pairs in [
        ("Penalty or free line", [f"player={A}", "penalty=1", f"player={B}"]),
        ("Change seats", [f"player={name}" for name in SEVEN[:6]]),
        ("Someone stands in", [f"player={A}", f"player={B}"]),
    ]:
        with speaking(page.phone.at("html").get_attribute("lang")):
            page.phone.open(_(title))
        page.anew()
        page.choose(*pairs)
        page.phone.tap(".cancel")
