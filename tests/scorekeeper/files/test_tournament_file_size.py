import pytest

from scorekeeper import limits
from scorekeeper.errors import Refused
from scorekeeper.files.tournament_file import tournament_of


def file_with(seats, entries):
    players = [f"Player {number}" for number in range(seats)]
    rounds = [{"tables": [{"players": players, "entries": entries}]}] * 2
    return {"format": 2, "game": "doppelkopf", "players": players, "tournament": {"rounds": 2}, "rounds": rounds}


@pytest.mark.parametrize(("seats", "most"), [(4, 10), (8, 5)])
def test_too_many_entries_are_refused_before_any_is_looked_at(monkeypatch, seats, most):
    monkeypatch.setattr(limits, "TOURNAMENT_ENTRIES", 20)
    [[table], _second] = tournament_of(file_with(seats, [{"type": "manual", "points": {}}] * most)).tournament.rounds
    assert len(table.entries) == most
    with pytest.raises(Refused, match="at most 20 entries"):
        tournament_of(file_with(seats, ["no entry"] * (most + 1)))
