"""Whole cents that add up exactly, and who hands them to whom."""

from collections.abc import Mapping

from msgspec import Struct

# The search for the fewest payments doubles with each person.
_MOST_SEARCHED = 14


class Payment(Struct, frozen=True):
    payer: str
    receiver: str
    cents: int


def shared_out(cents: int, weights: Mapping[str, int]) -> dict[str, int]:
    """`cents` in proportion to positive weights. Odd cents go to the largest remainders, then to the first named."""
    whole = sum(weights.values())
    shares = {name: cents * weight // whole for name, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda name: -(cents * weights[name] % whole))
    for name in by_remainder[: cents - sum(shares.values())]:
        shares[name] += 1
    return shares


def payments(balances: Mapping[str, int]) -> tuple[Payment, ...]:
    """Payments that clear the balances, as far as they sum to zero; the largest first."""
    open_balances = {name: cents for name, cents in balances.items() if cents}
    made = [payment for circle in _circles(open_balances) for payment in _cleared(circle)]
    return tuple(sorted(made, key=lambda payment: -payment.cents))


def _circles(balances: dict[str, int]) -> list[dict[str, int]]:
    """As many groups as possible that can settle among themselves; each one saves a payment."""
    names = list(balances)
    if len(names) > _MOST_SEARCHED or sum(balances.values()) != 0:
        return [balances]
    sums = [0]
    for name in names:
        sums += [total + balances[name] for total in sums]
    even = sorted((group for group in range(1, len(sums)) if not sums[group]), key=int.bit_count)
    best: dict[int, list[int]] = {0: []}
    for group in even:
        inner = max((part for part in best if part & group == part), key=lambda part: len(best[part]))
        best[group] = [*best[inner], group ^ inner]
    return [{name: balances[name] for at, name in enumerate(names) if group >> at & 1} for group in best[len(sums) - 1]]


def _cleared(balances: dict[str, int]) -> list[Payment]:
    left, made = dict(balances), []
    while min(left.values(), default=0) < 0 < max(left.values()):
        payer, receiver = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        cents = min(-left[payer], left[receiver])
        left[payer] += cents
        left[receiver] -= cents
        made.append(Payment(payer, receiver, cents))
    return made
