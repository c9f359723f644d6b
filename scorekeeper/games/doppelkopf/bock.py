"""The Bock queue. Each coming hand lists its doublings by the number of the hand that caused them."""

from bisect import bisect_left
from collections.abc import Iterable

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf.rules import PRESETS, DokoRules
from scorekeeper.i18n import _

Queue = tuple[tuple[int, ...], ...]

BY_THE_TABLE = 0
MOST_QUEUED = 40_000


def by_call_only(rules: DokoRules) -> bool:
    """Nothing triggers Bock, yet the rules say how it goes: the table calls each round itself.

    A Doppelbock that is merely left over from the preset says nothing.
    """
    shaped = (rules.bock_per_trigger, rules.bock_hands, rules.bock_points, rules.bock_skips, rules.bock_waits)
    raised = rules.max_bock > PRESETS[rules.preset].max_bock
    return not rules.bock_triggers and (any(shaped) or raised or rules.bock_in_bock != "add")


def with_round(queue: Queue, hands: int, max_bock: int, cause: int) -> Queue:
    coming, at = list(queue), 0
    # What the table set stands at the head, in any order.
    while hands and at < len(queue) and queue[at][0] == BY_THE_TABLE:
        if len(queue[at]) < max_bock:
            coming[at] += (cause,)
            hands -= 1
        at += 1
    # Behind it the queue never rises, so the hands with room are a run at its tail.
    start = bisect_left(queue, True, lo=at, key=lambda causes: len(causes) < max_bock)
    raised = [(*causes, cause) for causes in queue[start : start + hands]]
    coming[start : start + hands] = raised + [(cause,)] * (hands - len(raised))
    if len(coming) > MOST_QUEUED:
        raise Refused(_("More than {limit} Bock hands would be waiting.").format(limit=MOST_QUEUED))
    return tuple(coming)


def set_by_the_table(levels: int | Iterable[int]) -> Queue:
    """So many single-Bock hands, or each hand's doublings."""
    if isinstance(levels, int):
        return ((BY_THE_TABLE,),) * levels
    return tuple((BY_THE_TABLE,) * level for level in levels)
