"""A debt that two laptops collected at the same time is paid once, also where their payments differ.

A payment that the program worked out `covers` debts: cents by a night's uid, by "UID fee", or by another charge's name.
One between players covers nights: without amounts where it levels all players, and else each with the payment's cents.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

import msgspec

from scorekeeper.history.fields import debt_name, night_of_fee
from scorekeeper.store.tables.once_groups import OnceGroups
from scorekeeper.store.tables.update import Update


class _Payment(NamedTuple):
    """`cents` are below 0 for a payout."""

    uid: str
    player: int
    cents: int
    night: str | None
    covers: dict[str, int]
    receiver: int | None

    @property
    def levels_all(self) -> bool:
        return bool(self.covers) and not any(self.covers.values())


class _Claim(NamedTuple):
    """What one payment counts for of a debt, and how much of that each other payment has stood back for."""

    uid: str
    cents: int
    takers: dict[str, int]


def join_transfers(update: Update, groups: OnceGroups) -> None:
    """Levelling the season stands for all other transfers for the same nights, or for fewer of them."""
    levellings: list[_Payment] = []
    equal: dict[object, list[str]] = defaultdict(list)
    for one in sorted(_payments(update, groups, "kind = 'transfer'"), key=lambda one: not one.levels_all):
        nights = frozenset(one.covers or [one.night])
        if any(groups.cover(one.uid, other.uid) for other in levellings if nights <= other.covers.keys()):
            continue
        if one.levels_all:
            levellings.append(one)
        else:
            equal[one.player, one.receiver, one.cents, nights].append(one.uid)
    for uids in equal.values():
        groups.join_equal(uids)


def overlaps(update: Update, groups: OnceGroups) -> dict[str, int]:
    """For the Kasse's payments that count only in part, the cents that do not count. Wholly covered ones are joined."""
    claims: dict[tuple[int, str], list[_Claim]] = defaultdict(list)
    found = {}
    for one in _payments(update, groups, "kind IN ('payment', 'payout')"):
        debts, elsewhere = one.covers or {debt_name(one.night, ""): one.cents}, Counter[str]()
        for debt, cents in debts.items():
            taken = _taken(groups, one.uid, cents, claims[one.player, debt]) or _ticked(update, groups, one, debt)
            elsewhere.update(taken)
            if left := cents - sum(taken.values()):
                claims[one.player, debt].append(_Claim(one.uid, left, {}))
        overlap = sorted((0, elsewhere.total(), one.cents))[1]
        if overlap and not (overlap == one.cents and any(groups.cover(one.uid, other) for other in elsewhere if other)):
            found[one.uid] = abs(overlap)
            groups.tell(one.uid, max(elsewhere))
    return found


def _payments(update: Update, groups: OnceGroups, kinds: str) -> list[_Payment]:
    """Those that cover the most debts come first, and so count whole."""
    same = dict(update.rows("SELECT uid, same_as FROM night_ids WHERE same_as NOT NULL"))
    rows = update.rows(
        f"""SELECT bookings.uid, root, iif(kind = 'payout', -cents, cents), night_uid, coalesce(covers, '{{}}'),
            (SELECT root FROM players WHERE id = other_id)
        FROM bookings JOIN players ON players.id = player_id
        WHERE {kinds} AND NOT cancelled AND coalesce(covers, night_uid) NOT NULL ORDER BY cents DESC, made, 1"""
    )
    payments = []
    for uid, player, cents, night, text, receiver in (row for row in rows if row[0] not in groups.same_as):
        covers = {same.get(debt, debt): part for debt, part in msgspec.json.decode(text).items()}
        payments.append(_Payment(uid, player, cents, night, covers, receiver))
    return sorted(payments, key=lambda one: -len(one.covers))


def _taken(groups: OnceGroups, uid: str, cents: int, claims: list[_Claim]) -> dict[str, int]:
    """How much of a debt each concurrent payment has paid already. One laptop's payments share that between them."""
    taken = {}
    for claim in claims:
        if groups.concurrent(uid, claim.uid) and groups.answer(uid) != "two":
            used = sum(part for other, part in claim.takers.items() if not groups.concurrent(uid, other))
            if part := sorted((0, cents, claim.cents - used))[1]:
                taken[claim.uid] = claim.takers[uid] = part
                cents -= part
    return taken


def _ticked(update: Update, groups: OnceGroups, payment: _Payment, debt: str) -> dict[str, int]:
    """A Startgeld that the desk ticked meanwhile. No booking stands for that."""
    sql = """SELECT players.uid FROM nights JOIN seats ON night_id = nights.id JOIN players ON players.id = player_id
        WHERE nights.uid = ? AND root = ? AND NOT deleted
        AND label IN (SELECT value FROM json_each(tournament, '$.register.paid'))"""
    if night := night_of_fee(debt):
        for (player,) in update.rows(sql, [night, payment.player]):
            record = update.log.record(f"night:{night}")
            ticks = [record.changes[at] for at in record.writers(f"paid/{player}")]
            if update.log.concurrent(groups.made_in(payment.uid), ticks) and groups.answer(payment.uid) != "two":
                return {"": payment.covers[debt]}
    return {}
