"""What counts of a night or tournament that two laptops have changed at the same time.

Their changes are taken together, field by field. Where that would mix two courses of play, or is impossible, one
version counts whole: of the table and those that it has exchanged players with, else of the round, else of all that was
played. The next edit writes that version down, and the others as `rival/` fields, so the question stays open while the
table plays on.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.decoding import convert
from scorekeeper.games.night import Night, score
from scorekeeper.history.changes import TRASH, Fields, digest
from scorekeeper.history.fields import plain, prefixed, under, with_ids
from scorekeeper.history.merging import ASKED, Merged, Policy, asked_again, is_set, merge_fields, unless_changed
from scorekeeper.history.night_fields import (
    GROUPS,
    LISTS,
    REMEMBERED,
    ROUNDS,
    SAID,
    entry_keys,
    is_tournament,
    position,
    read_night,
    read_tournament,
    sheet_prefix,
    sheets_in,
)
from scorekeeper.history.prize_fields import AWARD, AWARD_ORDER, LOT
from scorekeeper.history.record import Dispute, Record, Shown, Version
from scorekeeper.history.scopes import PLAY, SHEET, choosing, fields_of, linked_tables, outermost, prefixes, round_of
from scorekeeper.names import name_key
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.standings import standings

# What the history's readers raise on fields that no Scorekeeper wrote.
MALFORMED = (Refused, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


class _NightPolicy(Policy):
    earliest_wins = ("turn", "source", "typed", SAID)

    def rank(self, name: str, value: Any) -> int:
        if name == "deleted":
            return 2 if value == TRASH else bool(value)
        if name == SAID:
            # The hands that either laptop took from the sheet all count.
            return len(rows) if isinstance(value, dict) and isinstance(rows := value.get("rows"), list) else 0
        return value is not None and (name.startswith((*LISTS, AWARD)) or sheet_prefix(name) is not None)

    def comparable(self, name: str, value: Any) -> object:
        if name in REMEMBERED or name in (AWARD_ORDER, "as_spelled"):
            return None
        if name in ("deleted", "draw", "same_as") or name.endswith("/uid") or "earlier/" in name or "phone/" in name:
            return None
        if name.startswith(LOT):
            return value and value["lot"]
        if name.startswith(GROUPS):
            return value and name_key(value)
        if name.startswith("proposed/"):
            # The draw can be made again, but seats that someone has swapped are his word.
            return value["tables"] if value and value["by_hand"] else None
        return value is not None if name.startswith((*LISTS, "rival/")) else value


_POLICY = _NightPolicy()


class _Side(Struct, frozen=True):
    """A record as one laptop had it, or as several had it together."""

    edits: int
    fields: Fields
    latest: int
    disputes: tuple[Dispute, ...] = ()


class _Rival(Struct, frozen=True):
    scope: str
    counting: _Side
    other: _Side


def check_possible(fields: Fields, changed: Collection[str] | None = None) -> None:
    """If only entries at a tournament's tables have `changed` in what was possible, only their rounds are counted."""
    if not is_tournament(fields):
        score(read_night(fields))
    elif changed and all(sheet_prefix(name) and not name.endswith("/players") for name in changed):
        for prefix in {round_of(sheet_prefix(name) or "") for name in changed}:
            plan = {name: value for name, value in fields.items() if not name.startswith("table/")}
            standings(read_tournament(plan | prefixed(under(fields, prefix), "table/1/")))
    else:
        standings(read_tournament(fields))


def merge_night(record: Record, merged: Merged) -> Shown:
    shown = merge_fields(record, _POLICY, merged)
    shown = structs.replace(shown, disputes=tuple(_with_side_effects(record, one) for one in shown.disputes))
    if len(record.heads) > 1:
        shown = _with_versions(record, shown, merged)
    shown = _with_stored_rivals(record, _with_rounds_that_have_prizes(record, shown))
    shown = unless_changed(record, asked_again(shown), "deleted", unheeded=REMEMBERED)
    if shown.fields.get("same_as") and shown.fields.get("date"):
        # It was equal to another until it was changed. That is asked as for any two similar nights.
        shown = structs.replace(shown, disputes=tuple(one for one in shown.disputes if "deleted" not in one[0].fields))
    return Shown(shown.fields, (), shown.pending_writes) if shown.fields.get("deleted") else shown


def _with_side_effects(record: Record, dispute: Dispute) -> Dispute:
    """Deleting a hand moves the deal of those after it. A version that keeps the hand keeps their deal too."""
    [name] = dispute[0].fields
    removal = next((one for one in dispute if one.fields[name] is None and "entry/" in name), None)
    if removal is None:
        return dispute
    at = record.changes.index(removal.change)
    before = record.part(record.known_to(at) & ~(1 << at)).values
    moved = [one for one in is_set(record.edits[at].fields) if "entry/" in one and record.writers(one) == [at]]
    kept = {one: before.get(one) for one in moved}
    return tuple(one if one is removal else Version(one.change, one.fields | kept) for one in dispute)


def _with_rounds_that_have_prizes(record: Record, shown: Shown) -> Shown:
    """A round that was cut stays if someone else was giving it a prize. The next edit writes that down, as asked."""
    if not (rounds := shown.fields.get(ROUNDS)):
        return shown
    awards = under(record.narrowed(shown), AWARD)
    beyond = {AWARD + key: at for key in sorted(awards) if (at := awards[key].get("round", 0)) > rounds}
    if not beyond:
        return shown
    last = max(beyond, key=beyond.__getitem__)
    given = record.writers(last)[0]
    stays: Fields = {ROUNDS: max(_side(record, record.known_to(given), given).fields[ROUNDS], beyond[last])}
    cut = Version(record.changes[record.writers(ROUNDS)[0]], {ROUNDS: rounds} | dict.fromkeys(beyond))
    asked = [*(shown.fields.get(ASKED) or ()), plain((Version(record.changes[given], stays), cut))]
    writes = stays | {ASKED: asked}
    return structs.replace(shown, fields=shown.fields | writes, pending_writes=shown.pending_writes | writes)


def versions_of_length(record: Record, length: int) -> Iterator[Night | Tournament]:
    """What it was after each of its edits that left it with that many entries."""
    fields, count = dict[str, Any](), 0
    for at, edit in enumerate(record.edits):
        if edit.parents == tuple(record.changes[at - 1 : at]):
            for name, value in edit.fields.items():
                count += (value is not None) - (fields.get(name) is not None) if "entry/" in name else 0
                fields[name] = value
        else:
            fields = merge_night(record.part(record.known_to(at)), {}).fields.copy()
            count = sum("entry/" in name for name in is_set(fields))
        if count == length:
            with suppress(*MALFORMED):
                yield read_tournament(fields) if is_tournament(fields) else read_night(fields)


def _side(record: Record, edits: int, latest: int) -> _Side:
    shown = merge_fields(record.part(edits), _POLICY, {})
    return _Side(edits, shown.fields, latest, shown.disputes)


def _with_versions(record: Record, union: Shown, merged: Merged) -> Shown:
    sides = [_side(record, record.known_to(head), head) for head in record.heads]
    ours, *others = _by_weight(record, sides, PLAY)
    rivals: list[_Rival] = []
    for theirs in others:
        ours, rivals = _joined(record, ours, theirs, rivals)
    pending_writes = {name: value for name, value in ours.fields.items() if value != union.fields.get(name)}
    for rival in rivals:
        differing = _differing(rival)
        pending_writes |= {name: ours.fields.get(name) for name in differing}
        for other in _versions_beside(record, rival, differing):
            if not _adds_nothing(rival, other.fields, ours.fields, merged):
                stored = {
                    "counting": record.changes[rival.counting.latest],
                    "change": other.change,
                    "fields": other.fields,
                }
                pending_writes[f"rival/{rival.scope}{digest(other.fields)}"] = stored
    disputes = tuple(one for one in union.disputes if next(iter(one[0].fields)) not in pending_writes)
    return Shown(union.fields | pending_writes, disputes, pending_writes, union.depends_on_merges or bool(rivals))


def _differing(rival: _Rival) -> set[str]:
    one, other = (fields_of(side.fields, rival.scope) for side in (rival.counting, rival.other))
    return {name for name in one | other if one.get(name) != other.get(name)}


def _versions_beside(record: Record, rival: _Rival, differing: set[str]) -> Iterator[Version]:
    """The other side's, and those that either side still had a question about."""
    yield Version(record.changes[rival.other.latest], fields_of(rival.other.fields, rival.scope))
    for side in (rival.counting, rival.other):
        for _counting, *others in side.disputes:
            for other in (one for one in others if not differing.isdisjoint(one.fields)):
                yield Version(other.change, fields_of(side.fields | other.fields, rival.scope))


def _joined(record: Record, ours: _Side, theirs: _Side, rivals: list[_Rival]) -> tuple[_Side, list[_Rival]]:
    """Tries ever wider scopes until the result is possible. The widest always is, since a laptop had it."""
    both, common = _side(record, ours.edits | theirs.edits, ours.latest), ours.edits & theirs.edits
    base = _side(record, common, 0).fields if common else _common_beginning(record, ours, theirs)
    scopes, together = set(_clashes(record, ours, theirs, base)), both.fields
    # Where a version has been chosen already, it stays whole: only one that goes on from it takes its place.
    for scope in dict.fromkeys(rival.scope for rival in rivals):
        old, one, other = (fields_of(fields, scope) for fields in (base, ours.fields, theirs.fields))
        together = together | choosing(other if one == old else one, together, scope)
        scopes |= set() if old in (one, other) or one == other else {scope}
    for tried in _ever_wider(scopes, ours, theirs):
        found = [_Rival(scope, *_by_weight(record, (ours, theirs), scope)) for scope in tried]
        fields = _with_chosen(together, {rival.scope: rival.counting for rival in found}, ours, theirs)
        # Tables are asked about by themselves only if each answer fits the rest of the round.
        others = {rival.scope: rival.other for rival in found if sheet_prefix(prefixes(rival.scope)[0])}
        if _is_possible(fields) and (not others or _is_possible(_with_chosen(fields, others, ours, theirs))):
            return _Side(both.edits, fields, ours.latest, both.disputes), rivals + found
    check_possible(ours.fields)
    whole = dict.fromkeys(both.fields) | ours.fields | {"deleted": both.fields.get("deleted")}
    return _Side(both.edits, whole, ours.latest), [*rivals, _Rival(PLAY, ours, theirs)]


def _with_chosen(fields: Fields, chosen: dict[str, _Side], ours: _Side, theirs: _Side) -> Fields:
    for scope, side in chosen.items():
        fields = fields | choosing(side.fields, fields, scope)
    return _with_those_seated(fields, ours.fields, theirs.fields)


def _ever_wider(scopes: set[str], ours: _Side, theirs: _Side) -> Iterator[list[str]]:
    """These scopes; then with one of the rounds that differ; with all of those; and at last all that was played."""
    differing = (name for name in ours.fields | theirs.fields if ours.fields.get(name) != theirs.fields.get(name))
    rounds = sorted({round_of(prefix) for name in differing if (prefix := sheet_prefix(name))})
    for more in ([], *([one] for one in rounds), rounds, [PLAY]):
        yield outermost(scopes.union(more))


def _by_weight(record: Record, sides: Iterable[_Side], scope: str) -> list[_Side]:
    return sorted(sides, key=lambda side: _weight(record, side, scope), reverse=True)


def _with_those_seated(fields: Fields, *sides: Fields) -> Fields:
    """Whoever sits at a table is signed up, also if the desk had struck him off on one laptop."""
    seated = {name for prefix, sheet in sheets_in(fields).items() if prefix for name in sheet.get("players", ())}
    missing = [name for one in sorted(seated) if fields.get(name := f"signed_up/{one}") is None]
    return fields | {name: max(side.get(name) or 1 for side in sides) for name in missing}


def _is_possible(fields: Fields) -> bool:
    try:
        check_possible(fields)
    except MALFORMED:
        return False
    return True


def _clashes(record: Record, ours: _Side, theirs: _Side, fields_before: Fields) -> Iterator[str]:
    """The sheets that were played on in two ways. Tables that have exchanged players go together."""
    common, base = ours.edits & theirs.edits, sheets_in(fields_before)
    sheets = sheets_in(ours.fields), sheets_in(theirs.fields)
    removed = _removed(record, ours.edits & ~common), _removed(record, theirs.edits & ~common)
    for scope in linked_tables(*sheets):
        before, *after = ([_played(each.get(table, {})) for table in prefixes(scope)] for each in (base, *sheets))
        if before not in after:
            yield scope
    for prefix in sheets[0].keys() | sheets[1].keys():
        old, one, other = (_played(each.get(prefix, {})) for each in (base, *sheets))
        if one == other or old in (one, other):
            continue
        reseated = one.get("players") != other.get("players")
        if reseated or _went_two_ways(old, one, other, *({*under(names, prefix)} for names in removed)):
            yield prefix or SHEET


def _common_beginning(record: Record, ours: _Side, theirs: _Side) -> Fields:
    """What one side began with, and the other has had too."""
    common: Fields = {}
    for one, other in ((ours, theirs), (theirs, ours)):
        first = record.edits[min((at for at in record.beginnings if one.edits >> at & 1), key=record.order)].fields
        for at in record.among(other.edits):
            common |= {name: value for name, value in record.edits[at].fields.items() if first.get(name) == value}
    return common


def _removed(record: Record, edits: int) -> Fields:
    return {
        name: True for at in record.among(edits) for name, value in record.edits[at].fields.items() if value is None
    }


def _played(sheet: Fields) -> Fields:
    return {name: value for name, value in sheet.items() if name.startswith(("players", "entry/"))}


def _went_two_ways(old: Fields, one: Fields, other: Fields, one_removed: set[str], other_removed: set[str]) -> bool:
    last = next(reversed(entry_keys(old)), "0")
    added = [{key for key in entry_keys(side) if f"entry/{key}" not in old} for side in (one, other)]
    if any(one[f"entry/{key}"] != other[f"entry/{key}"] for key in added[0] & added[1]):
        return True
    own = [[position(key) for key in keys] for keys in (added[0] - added[1], added[1] - added[0])]
    inserted = [any(at < position(last) for at in side) for side in own]
    appended = [any(at > position(last) for at in side) for side in own]
    name = f"entry/{last}"
    took_back = [name in gone and one.get(name) != other.get(name) for gone in (one_removed, other_removed)]
    built_on = (took_back[0] and appended[1]) or (took_back[1] and appended[0])
    return all(inserted) or all(appended) or built_on


def _weight(record: Record, side: _Side, scope: str) -> tuple[int, int, tuple[int, str]]:
    """The longer version counts; of equal ones, the later."""
    names = list(fields_of(side.fields, scope))
    return sum("entry/" in name for name in names), any("players" in name for name in names), record.order(side.latest)


def _adds_nothing(rival: _Rival, version: Fields, fields: Fields, merged: Merged) -> bool:
    """Two databases of format 6 can know one player under two ids, and so seem to differ in every entry."""
    counting = fields_of(fields, rival.scope)
    ours, theirs = (
        {name: value for name, value in with_ids(one, merged).items() if _POLICY.comparable(name, value)}
        for one in (counting, version)
    )
    never_met = not rival.counting.edits & rival.other.edits and with_ids([counting, version], merged) != [
        counting,
        version,
    ]
    return ours == theirs or (never_met and all(ours.get(name) == value for name, value in theirs.items()))


def _with_stored_rivals(record: Record, shown: Shown) -> Shown:
    stored = under(record.narrowed(shown), "rival/")
    if not stored:
        return shown
    by_scope: dict[str, list[str]] = {}
    for name in sorted(stored):
        by_scope.setdefault(name.rpartition("/")[0] + "/", []).append(name)
    disputes: list[Dispute] = []
    for scope, names in by_scope.items():
        cleared: Fields = {f"rival/{name}": None for name in names}
        versions = [Version(convert(stored[names[0]]["counting"], str), cleared)]
        for name in names:
            chosen = shown.fields | choosing(stored[name]["fields"], shown.fields, scope)
            chosen = _with_those_seated(chosen, shown.fields)
            changed = {key: value for key, value in chosen.items() if value != shown.fields.get(key)}
            versions.append(Version(convert(stored[name]["change"], str), changed | cleared))
        disputes.append(tuple(versions))
    return Shown(shown.fields, (*disputes, *shown.disputes), shown.pending_writes, shown.depends_on_merges)
