"""Playing through the application layer, as any screen does."""

from scorekeeper.app.table import Table
from scorekeeper.games.doppelkopf.entries import Redeal
from scorekeeper.games.doppelkopf.value import band_of


def sit_down(archive, night):
    return Table(archive, archive.begin_night(night))


def press(table, keys):
    """A capital letter is pressed with Shift, and a line break books."""
    for key in keys:
        if key == "\n":
            table.book()
        else:
            assert table.press("⇧" + key if key.isupper() else key.upper()), key


def offered(table, group):
    return [choice.value for choice in table.groups[group].choices if not choice.closed]


def picked(table, group):
    return [choice.value for choice in table.groups[group].choices if choice.picked]


def begin(table, title):
    [draft] = [draft for name, draft in table.offers() if name.startswith(title)]
    table.open(draft)


def accept(table, correction, keep=True):
    proposal = correction.proposal
    table.apply(correction, proposal.kept if keep and proposal.kept else proposal.recomputed)


def choices_for(table, entry):
    """The choices that enter a Doppelkopf hand or throw-in, each worked out once the one before it is made."""
    if isinstance(entry, Redeal):
        yield "more", "thrown_in"
        yield "note", offered(table, "note")[0]
        return
    yield from (("player", name) for name in entry.re if name not in picked(table, "player"))
    if entry.solo and [entry.solo] != picked(table, "solo"):
        yield "solo", entry.solo
    if [entry.kind] != picked(table, "kind"):
        yield "kind", entry.kind
    yield "band", band_of(entry.result, table.score.night.rules.nines)
    for side in ("re", "kontra"):
        if call := getattr(entry, f"{side}_call"):
            yield f"{side}:call", call
        yield from ((f"{side}:extra", extra) for extra in getattr(entry, f"{side}_extras"))
    yield from [("switch", "last_trick")] * entry.last_trick
    while table.preview().row.entry.free != entry.free:
        yield "switch", "free"


def enter(table, entry):
    for group, value in choices_for(table, entry):
        assert value in offered(table, group)
        table.choose(group, value)
    table.book()
