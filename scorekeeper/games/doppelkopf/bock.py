"""The Bock queue. Each coming hand lists its doublings by the number of the hand that caused them."""

Queue = tuple[tuple[int, ...], ...]

BY_THE_TABLE = 0


def with_round(queue: Queue, hands: int, max_bock: int, cause: int) -> Queue:
    # The queue never rises towards its end, so the hands with room are a run at its tail.
    start = len(queue)
    while start and len(queue[start - 1]) < max_bock:
        start -= 1
    raised = [(*causes, cause) for causes in queue[start : start + hands]]
    return (*queue[:start], *raised, *[(cause,)] * (hands - len(raised)), *queue[start + hands :])


def set_by_the_table(hands: int) -> Queue:
    return ((BY_THE_TABLE,),) * hands
