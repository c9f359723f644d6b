"""Upgrading changes no balance, so a tournament that was over keeps the prizes that it had."""

from contextlib import suppress

from scorekeeper.history.changes import Fields
from scorekeeper.history.night_fields import read_tournament
from scorekeeper.history.night_merging import MALFORMED
from scorekeeper.tournament.standings import standings


def keeping_prizes(fields: Fields) -> Fields:
    """A tournament's fields, with `Register.old_prizes` set where today's rules would share them out differently."""
    # An undo step of the old database may lead through a state that cannot be counted.
    with suppress(*MALFORMED):
        counted = standings(read_tournament(fields)) if fields.get("settings/fee") else None
        if counted and counted.finished and counted.from_kasse != counted.as_before_upgrade().from_kasse:
            return fields | {"draw": {**fields["draw"], "old_prizes": True}}
    return fields
