"""The sheet that a Doppelkopf table rules by hand: Re and the calls, the Topf's course, and the grid of duties."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.entries import Hand, Seats
from scorekeeper.games.doppelkopf.hands import DokoRow
from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.doppelkopf.state import Debt, DokoState
from scorekeeper.games.wording import Duty, DutyRow, SheetForm, SheetLine
from scorekeeper.i18n import _

_BLANK_NACHSPIELE = 4
_OPEN = Duty("open")


def form(rules: DokoRules) -> SheetForm:
    duties = [_pflicht_label(at, rules.pflichtsoli) for at in range(rules.pflichtsoli)]
    duties += [names.kind("nachspiel")] * (_BLANK_NACHSPIELE if rules.replays else 0)
    return SheetForm(
        party=_("Re / soloist"),
        party_mark=names.SIDES["re"],
        calls=_("Calls"),
        counter="" if rules.pot is None else _("Topf"),
        counter_start=rules.pot,
        duties=tuple(duties),
    )


def line(row: DokoRow, plain: SheetLine) -> SheetLine:
    counter = row.after.pot if row.after.pot != row.before.pot else None
    if isinstance(row.entry, Seats):
        return replace(plain, caption=f"{plain.caption}: {', '.join(row.entry.order)}")
    if row.detail is None:
        return replace(plain, counter=counter)
    hand = row.detail.hand
    calls, brief = _calls(hand)
    return replace(plain, party=hand.re, calls=calls, brief_calls=brief, counter=counter, counted=_counted(hand))


def _counted(hand: Hand) -> str:
    """'Augen: Re 155, Kontra 85. Re: Fuchs.'"""
    sentences = []
    if isinstance(hand.result, int):
        sentences.append(_("Augen: Re {re}, Kontra {kontra}.").format(re=hand.result, kontra=240 - hand.result))
    for side, extras in (("re", hand.re_extras), ("kontra", hand.kontra_extras)):
        if extras:
            sentences.append(f"{names.SIDES[side]}: {', '.join(map(names.extra, extras))}.")
    return " ".join(sentences)


def _calls(hand: Hand) -> tuple[str, str]:
    """'Re 90, Kontra' and 'R90 K'."""
    full, brief = [], []
    for side, call in (("re", hand.re_call), ("kontra", hand.kontra_call)):
        if call:
            word, absage = names.SIDES[side], "" if call == side else call
            full.append(f"{word} {absage}".strip())
            brief.append(word[0] + absage.replace("schwarz", " schw."))
    return ", ".join(full), " ".join(brief)


def duty_grid(rows: Sequence[DokoRow], state: DokoState) -> list[DutyRow]:
    return [*_pflichtsoli(rows, state), *_nachspiele(rows)]


def _pflicht_label(at: int, count: int) -> str:
    return f"{names.kind('pflichtsolo')} {at + 1}" if count > 1 else names.kind("pflichtsolo")


def _pflichtsoli(rows: Sequence[DokoRow], state: DokoState) -> list[DutyRow]:
    count = state.rules.pflichtsoli
    if not count:
        return []
    columns: dict[str, list[Duty]] = {name: [] for name in state.totals}
    for row in rows:
        if row.detail and (hand := row.detail.hand).kind == "pflichtsolo" and row.before.owed[hand.re[0]]:
            columns[hand.re[0]].append(Duty("done", names.solo(hand.solo) if hand.solo else "", row.number))
    for name, column in columns.items():
        column += [_OPEN] * state.owed[name]
    return [
        DutyRow(_pflicht_label(at, count), {name: column[at] for name, column in columns.items() if at < len(column)})
        for at in range(count)
    ]


def _nachspiele(rows: Sequence[DokoRow]) -> list[DutyRow]:
    """A row for each Lustsolo that had to be replayed. It follows the debts, and decides nothing about them."""
    grid: list[DutyRow] = []
    waiting: defaultdict[Debt, deque[DutyRow]] = defaultdict(deque)
    for row in rows:
        before, after = row.before.debts, row.after.debts
        if len(after) > len(before) and row.detail:
            new, solo = after[len(before) :], names.solo(after[-1][1])
            cells = {row.detail.hand.re[0]: Duty("set", names.kind("lustsolo"), row.number)}
            grid.append(DutyRow(f"{names.kind('nachspiel')} {solo}", cells | {name: _OPEN for name, _solo in new}))
            for debt in new:
                waiting[debt].append(grid[-1])
        elif len(after) < len(before):
            for debt in (Counter(before) - Counter(after)).elements():
                cells = waiting[debt].popleft().cells
                if row.detail:
                    cells[debt[0]] = Duty("done", "", row.number)
                else:
                    del cells[debt[0]]
    return grid
