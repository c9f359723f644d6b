"""Changing what was already written, and saying beforehand what that does."""

from collections.abc import Callable
from itertools import zip_longest

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.base import AnyRow, Rules, State
from scorekeeper.games.entries import Entry, check_known
from scorekeeper.games.game import AnyGame
from scorekeeper.games.night import Night, Score, score
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import _
from scorekeeper.text import DOT, number


class Amendment(Struct, frozen=True):
    """A changed night. `origins` has each row's old index, None for a new row; `touched` is the corrected row."""

    score: Score
    origins: tuple[int | None, ...]
    touched: int | None = None


class Proposal(Struct, frozen=True):
    """`kept` is there where later plays would otherwise lose the conditions they were played under."""

    recomputed: Amendment
    kept: Amendment | None


class Difference(Struct, frozen=True):
    label: str
    before: str
    after: str


def replace_entry(old: Score, index: int, entry: Entry) -> Proposal:
    return _propose(old, old.night, [*_unchanged(old, index), (entry, index)], index + 1, index)


def insert_entry(old: Score, index: int, entry: Entry) -> Proposal:
    return _propose(old, old.night, [*_unchanged(old, index), (entry, None)], index, index, entry.is_numbered)


def delete_entry(old: Score, index: int) -> Proposal:
    was_dealt = old.night.entries[index].is_numbered
    return _propose(old, old.night, _unchanged(old, index), index + 1, None, was_dealt)


def change_rules(old: Score, rules: Rules) -> Proposal:
    return _propose(old, structs.replace(old.night, rules=rules), [], 0, None)


def replace_player(old: Score, name: str, right: str) -> Proposal:
    """All that was written for `name` was played by `right`."""
    check_known(name, old.totals)
    if right in old.totals:
        raise Refused(_("{name} already plays in this night.").format(name=right))
    return Proposal(_amend(old, night := old.night.renamed({name: right}), _sourced(night.entries), None), None)


def remove_player(old: Score, name: str) -> Proposal:
    """As if he had never sat at the table, which takes that he has not played."""
    check_known(name, old.totals)

    def without(entry: Entry, row: AnyRow) -> Entry | None:
        if isinstance(entry, Join) and entry.after == name:
            present = row.before.present
            entry = structs.replace(entry, after=present[present.index(name) - 1] if len(present) > 1 else None)
        if (rest := entry.without(name)) is None and entry.is_play:
            text = _("{name} played in “{row}”. Name who really played instead, or correct that entry first.")
            raise Refused(text.format(name=name, row=old.game.words.row_name(row)))
        return rest

    players, resume = tuple(other for other in old.night.players if other != name), 0
    if len(players) < old.game.player_range(old.night.rules)[0]:
        # Whoever came in his place before the first play was there from the start.
        for at, row in enumerate(old.rows, 1):
            if isinstance(row.entry, Join):
                players, resume = tuple(other for other in row.after.present if other != name), at
            if not (isinstance(row.entry, Leave) and row.entry.player == name):
                break
    return _propose(old, structs.replace(old.night, players=players), [], resume, None, edit=without)


_Sourced = list[tuple[Entry, int | None]]


def _sourced(entries: tuple[Entry, ...]) -> _Sourced:
    return [(entry, index) for index, entry in enumerate(entries)]


def _unchanged(old: Score, end: int) -> _Sourced:
    return _sourced(old.night.entries[:end])


def _propose(
    old: Score,
    night: Night,
    head: _Sourced,
    resume: int,
    touched: int | None,
    moves_deal: bool = False,
    edit: Callable[[Entry, AnyRow], Entry | None] = lambda entry, _row: entry,
) -> Proposal:
    """`head` is followed by the old rows from `resume` on, each as `edit` leaves it. `night` has players and rules."""
    later, plain = [], head.copy()
    for index, row in list(enumerate(old.rows))[resume:]:
        if entry := edit(old.game.pinned(row), row):
            later.append((index, row))
            plain.append((entry, index))
    recomputed = _amend(old, night, plain, touched)

    state = unruled = start = recomputed.score.state_before(len(head))
    kept, differs = head.copy(), False
    for at, (index, row) in enumerate(later, len(head)):
        *added, own = old.game.as_played(row, state)
        own = edit(own, row) or own
        kept += [*((entry, None) for entry in added), (own, index)]
        differs = differs or kept[at:] != [plain[at]]
        if differs:
            for entry in (*added, own):
                state = old.game.step(state, entry).after
            unruled = old.game.step(unruled, own).after
        else:
            state = unruled = recomputed.score.rows[at].after
    kept += [(entry, None) for entry in old.game.resume_as_played(unruled, state)]

    def amended(entries: _Sourced) -> Amendment:
        if moves_deal:
            entries = head + _with_deal_moved(old, start, entries[len(head) :])
        return _amend(old, night, entries, touched)

    return Proposal(amended(plain) if moves_deal else recomputed, amended(kept) if differs else None)


def _with_deal_moved(old: Score, state: State, later: _Sourced) -> _Sourced:
    moved = old.game.with_deal_moved(state, [(entry, None if at is None else old.rows[at]) for entry, at in later])
    return list(zip_longest(moved, [at for _entry, at in later]))


def _amend(old: Score, night: Night, entries: _Sourced, touched: int | None) -> Amendment:
    origins = tuple(origin for _entry, origin in entries)
    try:
        new = score(structs.replace(night, entries=tuple(entry for entry, _origin in entries)))
    except Refused as refusal:
        at = None if refusal.entry is None else refusal.entry - 1
        if at is None or at == touched or (origin := origins[at]) is None:
            raise Refused(refusal.cause) from None
        text = _("That would make “{row}” impossible: {cause} Nothing was changed.")
        raise Refused(text.format(row=old.game.words.row_name(old.rows[origin]), cause=refusal.cause)) from None
    return Amendment(new, origins, touched)


def total_differences(old: Score, new: Score) -> list[Difference]:
    def shown(totals: dict[str, int], name: str) -> str:
        return number(totals[name]) if name in totals else "–"

    pairs = [Difference(name, shown(old.totals, name), shown(new.totals, name)) for name in old.totals | new.totals]
    return [pair for pair in pairs if pair.before != pair.after]


def status_differences(old: Score, new: Score) -> list[Difference]:
    before, after = old.game.words.status(old.state), new.game.words.status(new.state)
    pairs = [Difference(label, before.get(label, "–"), after.get(label, "–")) for label in before | after]
    if old.finished != new.finished:
        words = {True: _("finished"), False: _("running")}
        pairs.append(Difference(_("Night"), words[old.finished], words[new.finished]))
    return [pair for pair in pairs if pair.before != pair.after]


def row_differences(old: Score, amendment: Amendment) -> list[Difference]:
    game, kept = old.game, set(amendment.origins)
    dropped = [row for index, row in enumerate(old.rows) if index not in kept]
    found = [Difference(game.words.row_name(row), _brief(game, row), _("deleted")) for row in dropped]
    for at, (row, origin) in enumerate(zip(amendment.score.rows, amendment.origins, strict=True)):
        if origin is None:
            found.append(Difference(row.entry.note or _("New entry"), "–", _brief(game, row)))
            continue
        was = old.rows[origin]
        if at == amendment.touched or (was.points, was.warnings) != (row.points, row.warnings):
            found.append(Difference(game.words.row_name(was), _brief(game, was), _brief(game, row)))
    return found


def _brief(game: AnyGame, row: AnyRow) -> str:
    verdict = DOT.join(filter(None, [game.words.verdict(row), game.words.line(row).badge_words]))
    return "\n".join([verdict, *(f"⚠ {text}" for text in game.words.warning_texts(row))])
