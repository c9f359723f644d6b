"""Who wins the prizes in kind and the fixed sums."""

from collections.abc import Mapping, Sequence

from scorekeeper.tournament.model import Award, Tournament
from scorekeeper.tournament.tally import RoundTally, sign_of


def lot_order(lot: Sequence[str], names: Sequence[str]) -> list[int]:
    """A sort key for each name: those whom the lot names come first, in its order."""
    drawn = {name: at for at, name in enumerate(lot)}
    return [drawn.get(name, len(drawn)) for name in names]


def award_winners(
    tournament: Tournament, rounds: Sequence[RoundTally], ranks: Mapping[str, int]
) -> tuple[tuple[str, ...], ...]:
    """For each award, in the order of `players`."""
    ranked, sign = [name for name in tournament.players if name in ranks], sign_of(tournament)

    def standing(award: Award) -> Mapping[str, tuple[int, ...]]:
        names = ranked if award.among is None else [name for name in ranked if name in award.among]
        if award.round is None:
            # Who went home early is last without having lost.
            stayed = rounds if award.place < 0 else ()
            return {name: (ranks[name],) for name in names if all(name in one.results for one in stayed)}
        results = rounds[award.round - 1].results if award.round <= len(rounds) else {}
        names = [name for name in names if name in results]
        by_lot = lot_order(tournament.settings.lot, names)
        return {name: (sign * results[name], lot) for name, lot in zip(names, by_lot, strict=True)}

    # A list with a prize for everyone has hundreds of awards in one order.
    orders: dict[object, list[tuple[str, ...]]] = {}
    winners = []
    for award in tournament.settings.awards:
        if (kind := (award.among, award.round, award.place < 0)) not in orders:
            orders[kind] = _positions(standing(award))
        order = orders[kind]
        winners.append(order[award.place - (award.place > 0)] if abs(award.place) <= len(order) else ())
    return tuple(winners)


def _positions(keys: Mapping[str, tuple[int, ...]]) -> list[tuple[str, ...]]:
    """For each position, the best first: its player and all who are level with him."""
    level: dict[tuple[int, ...], list[str]] = {}
    for name, key in keys.items():
        level.setdefault(key, []).append(name)
    return [names for key in sorted(level) for names in [tuple(level[key])] * len(level[key])]
