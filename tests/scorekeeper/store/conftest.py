import pytest
from msgspec import structs

from scorekeeper.games.entries import Manual
from scorekeeper.games.night import score
from tests.support import sample


@pytest.fixture
def add(store):
    """Store a sample night, with some of its fields replaced."""

    def add(name="topf-four", season=None, **fields):
        return store.nights.begin(score(structs.replace(sample(name).night, **fields)), season)

    return add


@pytest.fixture
def book():
    """Book one more line through a store."""

    def book(store, stored, points=1, name="Anna"):
        grown = score(stored.night).with_entry(Manual(points={name: points}))
        return store.nights.save(stored, grown, lambda: f"Book {points}")

    return book
