"""What the program filled in does not outlive its reason."""

from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.app.archive import Archive
from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf.rules import SOLOS
from scorekeeper.i18n import speaking
from tests.scorekeeper.app.playing import accept, begin, offered, picked, press, sit_down
from tests.scorekeeper.games.doppelkopf.nights import any_night, dice
from tests.support import FIVE, FOUR, first, hand, sample, scored

SAU = {"type": "adjust", "pot": 0, "waive": FOUR, "skip": ["kadamu"]}


def say(table, group, value):
    """Choose it, unless it is lit already."""
    if value not in picked(table, group):
        table.choose(group, value)


def says_a_hand(rng, table):
    re = rng.sample(table.now.state.turn.players, rng.choice([1, 2]) if table.now.state.turn.phase == "open" else 1)
    band, call, solo = rng.choice(["re_schwarz", "re_30", "kontra"]), rng.random() < 0.3, rng.choice(SOLOS)

    def enter(table):
        for name in [*(name for name in table.draft.re or () if name not in re), *re]:
            if (name in picked(table, "player")) != (name in re):
                table.choose("player", name)
        if len(re) == 1:
            if solo not in offered(table, "solo") and not table.draft.anyway:
                table.press("F6")
            say(table, "solo", solo)
        say(table, "band", band)
        if call and not offered(table, "re:call"):
            table.press("F6")
        if call != bool(picked(table, "re:call")):
            table.choose("re:call", "re")

    return enter


def says_a_penalty(rng, table):
    name, size = rng.choice(table.now.present), rng.choice("01")

    def enter(table):
        if not table.heading:
            begin(table, "Penalty")
        say(table, "player", name)
        say(table, "penalty", size)

    return enter


def says_a_round(rng, table):
    out = rng.choice([None, *table.now.present])
    left = {name: rng.choice(["3", "4+7", f"6-{at}"]) for at, name in enumerate(table.now.present)}

    def enter(table):
        say(table, *(("player", out) if out else ("blocked", "blocked")))
        for name, text in left.items():
            table.choose(f"left:{name}", text)

    return enter


def says_fives(rng, table):
    name, amount = rng.choice(table.now.present), rng.choice(["5", "20"])
    return lambda table: (say(table, "player", name), say(table, "amount", amount))


def says_a_mask(rng, table):
    card = rng.choice(
        sorted({f"{colour}{value}" for colour in "abcde" for value in range(1, 11)} - table.now.state.laid)
    )
    place = rng.choice("QWERTXCVBN")

    def enter(table):
        for group, value in (("colour", card[0]), ("value", card[1:]), ("place", place)):
            say(table, group, value)
        if "anyway" in offered(table, "option"):
            say(table, "option", "anyway")

    return enter


def doppelkopf(rng):
    if rng.random() < 0.5:
        return any_night(rng, rng.randint(0, 12))
    return first(night := sample(rng.choice(["topf-four", "topf-five"])), rng.randrange(len(night.rows)))


KINDS = {
    "hand": (doppelkopf, says_a_hand),
    "schwarze sau": (lambda rng: scored(SAU), says_a_hand),
    "solo": (lambda rng: scored({"type": "adjust", "waive": FOUR[:2]}), says_a_hand),
    "penalty": (doppelkopf, says_a_penalty),
    "round": (lambda rng: scored(game="domino", players=FIVE[: rng.randint(2, 5)]), says_a_round),
    "fives": (lambda rng: scored(game="domino", players=FOUR, preset="all_fives"), says_fives),
    "mask": (lambda rng: first(sample("bambuti"), rng.randint(1, 30)), says_a_mask),
}


@contextmanager
def fresh_archive():
    with TemporaryDirectory() as folder, Archive(Path(folder, "nights.db")) as archive:
        yield archive


def somebody_joins(table):
    begin(table, "Someone joins")
    table.choose("name", "Zoe")
    table.book()
    unasked(table)


def unasked(table):
    if table.heading == "Even out missed hands":
        table.cancel()
    return table


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(rng=dice, way=st.sampled_from(["taken back", "taken back for a join", "corrected"]))
def test_taking_an_entry_back_and_changing_it_gives_what_entering_it_so_at_once_gives(kind, rng, way):
    begun, says = KINDS[kind]
    night = begun(rng)
    with fresh_archive() as archive:
        changed, at_once = unasked(sit_down(archive, night)), unasked(sit_down(archive, night))
        if night.finished or not changed.draft.people_at(night.state) or changed.draft.title().startswith("Fewer"):
            return
        says(rng, changed)(changed)
        if not changed.preview().row:
            return
        changed.book()
        changed.correct(len(night.rows)) if way == "corrected" else changed.take_back()
        if way == "taken back for a join" and "Someone joins" in dict(changed.offers()):
            somebody_joins(changed)
            somebody_joins(at_once)
        meant = says(rng, at_once)
        for table in (changed, at_once):
            with suppress(Refused):
                meant(table)
        assert changed.preview() == at_once.preview()


def test_a_schwarze_sau_that_was_not_schwarz_has_no_free_players(archive):
    table = sit_down(archive, scored(SAU))
    press(table, "1q\n")
    assert table.booked.points["Anna"] == 120
    table.correct(1)
    press(table, "w")
    accept(table, table.book())
    assert table.score.totals["Anna"] == 12


def test_a_pflichtsolo_moved_to_someone_who_owes_none_is_a_lustsolo(archive):
    table = sit_down(archive, scored({"type": "adjust", "waive": ["Bernd"]}))
    press(table, "1at\n")
    table.take_back()
    press(table, "12")
    assert table.preview().row.entry.kind == "lustsolo"


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_penaltys_note_follows_the_offender(archive, language):
    table = sit_down(archive, scored())
    begin(table, "Penalty")
    with speaking(language):
        press(table, "1\n")
    table.take_back()
    press(table, "2")
    assert table.preview().row.entry.note == "Penalty: Bernd"
    table.choose("points:Bernd", "2")
    table.choose("points:Clara", "-4")
    table.book()
    assert table.booked.entry.note == "Penalty: Clara"
    table.correct(0)
    assert table.preview().row.entry == table.booked.entry
    press(table, "4")
    assert table.preview().row.entry.note == "Penalty: Dora"


def test_a_note_that_someone_wrote_stays(archive):
    table = sit_down(archive, scored())
    begin(table, "Penalty")
    table.write_note("Falsch bedient")
    press(table, "1\n")
    table.take_back()
    press(table, "2\n")
    assert (table.booked.entry.note, table.booked.points["Bernd"]) == ("Falsch bedient", -3)


def test_throwing_in_puts_out_what_was_lit(archive):
    table = sit_down(archive, scored())
    press(table, "1x")
    table.press("F4")
    table.book()
    assert (table.touched, picked(table, "re:call")) == (False, [])


@pytest.mark.parametrize("mended", [True, False])
def test_the_next_hand_waits_while_the_last_is_taken_back(archive, mended):
    table = sit_down(archive, scored(hand("Bernd", "Clara"), players=FIVE))
    press(table, "45x")
    table.take_back()
    assert picked(table, "player") == ["Bernd", "Clara"]
    press(table, "r\n") if mended else table.cancel()
    press(table, "t\n")
    assert (table.booked.entry.re, table.booked.entry.re_call) == (("Dora", "Emil"), "re")
    assert len(table.score.rows) == 1 + mended


@pytest.mark.parametrize("back", ["entered again", "redone", "given up"])
def test_the_next_hand_waits_while_the_last_is_undone(archive, back):
    table = sit_down(archive, scored(players=FIVE))
    press(table, "23t\n45x")
    table.clear_for_undo()
    table.undo()
    assert (table.touched, "comes back" in table.notice) == (False, True)
    {"entered again": lambda: press(table, "23r\n"), "redone": table.redo, "given up": table.cancel}[back]()
    press(table, "t\n")
    assert (table.booked.entry.re, table.booked.entry.re_call) == (("Dora", "Emil"), "re")


def test_what_one_undo_has_cleared_stays_cleared(archive):
    table = sit_down(archive, scored())
    press(table, "4x")
    table.clear_for_undo()
    press(table, "12t\n")
    table.undo()
    table.redo()
    assert not table.touched


def test_a_half_entered_hand_stays_when_a_penalty_is_undone(archive):
    table = sit_down(archive, scored())
    begin(table, "Penalty")
    press(table, "1\n34")
    table.clear_for_undo()
    table.undo()
    assert (table.score.rows, picked(table, "player")) == ((), ["Clara", "Dora"])
