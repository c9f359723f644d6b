"""Random edits, undos and restarts, against a plain list of entries."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec import structs

from scorekeeper.errors import Refused
from scorekeeper.games import correction
from scorekeeper.games.doppelkopf.entries import Adjust, Hand
from scorekeeper.games.night import score
from scorekeeper.store import Store
from tests.scorekeeper.games.doppelkopf.nights import any_entry, any_night, dice


def as_the_window_writes(row):
    if not isinstance(row.entry, Hand):
        return row.entry
    return structs.replace(row.entry, dealer=row.detail.dealer, players=row.detail.players)


def whoever_dealt(entry):
    if not isinstance(entry, Hand):
        return entry
    return structs.replace(entry, dealer=None, players=tuple(sorted(entry.players)))


class Table(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.store = Store(Path(self.folder.name, "night.db"))
        self.past, self.future = [], []

    def teardown(self):
        self.store.close()
        self.folder.cleanup()

    def night(self, entries):
        return score(structs.replace(self.head, entries=tuple(entries)))

    def fresh_entry(self, rng, index):
        night = self.night(self.entries[:index])
        return as_the_window_writes(night.with_entry(any_entry(rng, night.state)).rows[-1])

    def changed(self, entries, before):
        self.past.append((self.entries, before.earlier, f"Change {len(self.past)}"))
        self.entries, self.future = entries, []

    @property
    def stored(self):
        return self.store.nights.get(self.id)

    @initialize(rng=dice)
    def begin(self, rng):
        night = any_night(rng, length=8)
        self.head, self.entries = night.night, [as_the_window_writes(row) for row in night.rows]
        self.id = self.store.nights.begin(self.night(self.entries)).id

    @rule(rng=dice)
    def book(self, rng):
        entry, stored = self.fresh_entry(rng, len(self.entries)), self.stored
        self.store.nights.save(stored, score(stored.night).with_entry(entry), lambda: f"Change {len(self.past)}")
        self.changed([*self.entries, entry], stored)

    @precondition(lambda self: self.entries)
    @rule(rng=dice, how=st.sampled_from(["replace", "insert", "delete"]), keep=st.booleans())
    def correct(self, rng, how, keep):
        stored, index = self.stored, rng.randrange(len(self.entries))
        old = score(stored.night)
        new = [] if how == "delete" else [self.fresh_entry(rng, index)]
        resume = index if how == "insert" else index + 1
        wanted = self.entries[:index] + new + self.entries[resume:]
        try:
            proposal = getattr(correction, f"{how}_entry")(old, index, *new)
        except Refused:
            assert not self.is_possible(wanted)
            return
        recomputed = list(proposal.recomputed.score.night.entries)
        if how == "replace":
            assert recomputed == wanted
        assert [*map(whoever_dealt, recomputed[: len(wanted)])] == [*map(whoever_dealt, wanted)]
        assert all(isinstance(entry, Adjust) and entry.dealer for entry in recomputed[len(wanted) :])

        amendment = proposal.kept if keep and proposal.kept else proposal.recomputed
        if keep:
            self.check_kept_as_played(old, amendment, index + len(new))
        self.store.nights.amend(stored, amendment, lambda: f"Change {len(self.past)}")
        self.changed(list(amendment.score.night.entries), stored)
        if how == "replace":
            assert self.stored.earlier[index][-1] == old.night.entries[index]

    def is_possible(self, entries):
        try:
            self.night(entries)
        except Refused:
            return False
        return True

    def check_kept_as_played(self, old, amendment, start):
        for row, origin in list(zip(amendment.score.rows, amendment.origins, strict=True))[start:]:
            if origin is None:
                assert isinstance(row.entry, Adjust)
            else:
                assert row.points == old.rows[origin].points

    @rule()
    def undo(self):
        self.step(self.past, self.future, self.store.steps.undo)

    @rule()
    def redo(self):
        self.step(self.future, self.past, self.store.steps.redo)

    def step(self, source, target, move):
        before = self.stored.earlier
        move(self.id)
        if source:
            entries, earlier, name = source.pop()
            target.append((self.entries, before, name))
            self.entries = entries
            assert self.stored.earlier == earlier

    @rule()
    def restart(self):
        before = self.stored
        self.store.close()
        self.store = Store(self.store.path)
        assert self.stored == before

    @invariant()
    def the_store_agrees_with_the_list(self):
        assert score(self.stored.night) == self.night(self.entries)
        assert self.store.steps.names(self.id)[0] == (self.past[-1][2] if self.past else None)
        assert self.store.steps.names(self.id)[1] == (self.future[-1][2] if self.future else None)


TestTable = Table.TestCase
TestTable.settings = settings(max_examples=20, stateful_step_count=25)
