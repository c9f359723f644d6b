"""Tables beside the points that are no nights of their own: summaries, money, tallies, repeats and old copies."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from scorekeeper.files.sheets.blocks import Block
from scorekeeper.files.sheets.evidence import are_marks, signs
from scorekeeper.files.sheets.layout import TabReason
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import NightOnSheet, totals_of
from scorekeeper.files.sheets.words import COUNTS, MONEY, SUMMARY

Totals = frozenset[tuple[str, int]]


def result_of(evenings: Iterable[NightOnSheet]) -> Totals:
    return frozenset((folded(name), points) for name, points in totals_of(evenings).items() if points)


def other_than_points(block: Block) -> TabReason | None:
    """Money says so, though a stake in a title does not. Counts have no minus, and say so or are ticks."""
    said = re.search(r"(?i)punkt|point|einsatz|stake", block.words)
    if MONEY.search(block.table.tab) or (MONEY.search(block.words) and not said and not block.sound):
        return "money"
    players = block.table.having("player")
    written = [[row.at(at).number for at in players] for row in block.body]
    is_tally = signs(written) == {True} and ((COUNTS.search(block.table.tab) and not said) or are_marks(written))
    return "counts" if is_tally else None


def side_tabs(blocks: list[Block]) -> dict[str, TabReason]:
    """Only beside tabs that do hold nights."""
    reasons: dict[str, set[TabReason | None]] = defaultdict(set)
    for block in blocks if blocks[1:] else ():
        name, dated = block.table.tab, any(evening.date for evening in block.evenings)
        reasons[name].add("summary" if SUMMARY.search(name) and not dated else other_than_points(block))
    found = {name: min(filter(None, own)) for name, own in reasons.items() if None not in own}
    return found if len(found) < len(reasons) else {}


def mark_repeats(blocks: list[Block]) -> list[Block]:
    """Marks the rows that repeat another table's night, and the tables that sum the others up.

    The most detailed tables count. Returns those that tell another story of the same nights.
    """
    if len(blocks) < 2:
        return []
    half = {(name, points / 2) for name, points in result_of(one for block in blocks for one in block.evenings)}
    kept, twins = _Kept(), []
    ranked = sorted(blocks, key=lambda one: (-len(one.evenings), not one.sound, result_of(one.evenings) == half))
    for block in sorted(ranked, key=lambda one: -max(len(night.entries) for night in one.evenings)):
        new = [one for one in block.evenings if not kept.has(one, block)] if not kept.is_summed_up(block) else []
        rows = {row for one in block.evenings for row in one.rows}.difference(*(one.rows for one in new))
        block.set(rows=block.table.rows | dict.fromkeys(rows, "repeat"))
        if any(kept.has_twin(one, block) for one in new):
            twins.append(block)
        else:
            kept.add(new, block)
        block.evenings = new
    return twins


class _Kept:
    def __init__(self) -> None:
        self._days: dict[object, list[NightOnSheet]] = defaultdict(list)
        self._openings: dict[str, tuple[str, NightOnSheet]] = {}
        self._detailed: set[Totals] = set()
        self._totals: Counter[str] = Counter()
        self._seated: set[str] = set()

    def add(self, evenings: list[NightOnSheet], block: Block) -> None:
        for evening in evenings:
            self._days[evening.date or id(evening)].append(evening)
            if len(evening.entries) > 1:
                self._detailed.add(_reduced(result_of([evening])))
                self._openings[str(evening.entries[:3])] = block.table.tab, evening
        self._totals.update(dict(result_of(evenings)))
        self._seated |= block.names if block.table.having("player") else set()

    def is_summed_up(self, block: Block) -> bool:
        """Its sum or its last row is that of all so far, or it ranks their players without a date."""
        whole = frozenset(pair for pair in self._totals.items() if pair[1])
        undated = block.table.having("name") and not any(one.date for one in block.evenings)
        course = whole and whole in (result_of(block.evenings), result_of(block.evenings[-1:]))
        return bool((course and len(block.points) == len(block.evenings)) or (undated and self._seated & block.names))

    def has(self, evening: NightOnSheet, block: Block) -> bool:
        own, same_day = result_of([evening]), self._days[evening.date]
        others = [result_of(same_day), *(result_of([one]) for one in same_day + self._opens_alike(evening, block))]
        return bool(own) and (own in others or (len(evening.entries) == 1 and _reduced(own) in self._detailed))

    def has_twin(self, evening: NightOnSheet, block: Block) -> bool:
        same_players = any(one.players.keys() == evening.players.keys() for one in self._days[evening.date])
        return (same_players and len(evening.entries) == 1) or bool(self._opens_alike(evening, block))

    def _opens_alike(self, evening: NightOnSheet, block: Block) -> list[NightOnSheet]:
        """The same first hands, on the same day or undated in another tab."""
        tab, other = self._openings.get(str(evening.entries[:3]), ("", None))
        dated = other and other.date and evening.date
        return [other] if other and (other.date == evening.date if dated else tab != block.table.tab) else []


def _reduced(result: Totals) -> Totals:
    """The same for a night's points and for what they come to in cents."""
    unit = math.gcd(*dict(result).values()) if len(result) > 2 else 1
    return frozenset((name, own // unit) for name, own in result)
