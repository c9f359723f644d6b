import pytest
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games.correction import replace_entry
from scorekeeper.games.night import score
from scorekeeper.i18n import _, set_language
from scorekeeper.records import ARCHIVE
from scorekeeper.store import Store
from tests.support import content, scored


def test_undo_and_redo_are_named_and_survive_a_restart(store, add, book):
    before = add()
    after = book(store, before, 7)
    with Store(store.path) as again:
        assert again.steps.names(before.id)[0] == "Book 7"
        again.steps.undo(before.id)
    with Store(store.path) as again:
        assert (content(again.nights.get(before.id)), again.steps.names(before.id)[1]) == (content(before), "Book 7")
        again.steps.redo(before.id)
        assert content(again.nights.get(before.id)) == content(after)


def test_a_new_change_ends_redo(store, add, book):
    stored = add()
    book(store, stored, 1)
    store.steps.undo(stored.id)
    book(store, store.nights.get(stored.id), 2)
    assert (store.steps.names(stored.id)[0], store.steps.names(stored.id)[1]) == ("Book 2", None)


def test_undo_stays_in_its_night(store, add, book):
    one, other = add(), add("topf-five")
    book(store, one)
    other = book(store, other)
    store.steps.undo(one.id)
    store.steps.undo(one.id)
    assert (content(store.nights.get(one.id)), store.nights.get(other.id)) == (content(one), other)


def test_a_correction_keeps_the_earlier_version_until_it_is_undone(store, add):
    stored = add()
    old = stored.night.entries[1]
    proposal = replace_entry(score(stored.night), 1, structs.replace(old, note="miscounted"))
    store.nights.amend(stored, proposal.recomputed, lambda: "Correct")
    assert store.nights.get(stored.id).earlier == {1: (old,)}
    store.steps.undo(stored.id)
    assert content(store.nights.get(stored.id)) == content(stored)


def test_a_new_night_is_no_undo_step(store, add, book):
    stored = book(store, add(entries=()))
    store.steps.undo(ARCHIVE)
    assert (store.steps.names(ARCHIVE)[0], store.nights.get(stored.id)) == (None, stored)


def test_undoing_an_import_never_takes_later_hands_along(store, book):
    [night_id] = store.nights.add_all([[scored()]])
    stored = book(store, store.nights.get(night_id))
    with pytest.raises(Refused, match="has been changed since"):
        store.steps.undo(ARCHIVE)
    assert store.nights.get(stored.id) == stored


def test_a_change_is_named_in_the_language_of_the_moment(store, add):
    store.nights.save(stored := add(), score(structs.replace(stored.night, title="New")), lambda: _("Delete"))
    set_language("de")
    assert store.steps.names(stored.id)[0] == "Löschen"
