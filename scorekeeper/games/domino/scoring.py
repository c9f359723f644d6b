"""What a round and a play's open ends are worth, and what is written for those who come and go."""

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games import seating
from scorekeeper.games.base import Outcome, Row
from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.rules import FEWEST, MOST
from scorekeeper.games.domino.state import DominoState, Side
from scorekeeper.i18n import _
from scorekeeper.text import listed


class RoundCount(Struct, frozen=True):
    """A round's arithmetic. `side` has the fewest pips or went out; it is empty after a tie."""

    round: Round
    pips: dict[str, int]
    side: Side
    added: Side = ()
    deducted: Side = ()
    unrounded: int = 0
    award: int = 0


class Laid(Struct, frozen=True):
    """The arithmetic of a play's open ends."""

    play: Ends
    count: int
    side: Side
    award: int


Detail = RoundCount | Laid
DominoOutcome = Outcome[DominoState, Detail]
DominoRow = Row[DominoState, Detail]


def nearest_five(points: int) -> int:
    return (points + 2) // 5 * 5


def play_round(state: DominoState, entry: Round) -> DominoOutcome:
    _check_round(state, entry)
    rules = state.rules
    pips = {name: tiles.pips(entry.left.get(name, 0), rules) for name in state.present}
    side = _lightest(state, pips) if entry.out is None else state.side_of(entry.out)
    if rules.penalty:
        return Outcome(
            state, dict.fromkeys(state.totals, max(pips.values())) | pips, RoundCount(entry, pips, side), winners=side
        )
    if not side:
        return Outcome(structs.replace(state, starter=None), dict.fromkeys(pips, 0), RoundCount(entry, pips, side))

    deducted = side if entry.out is None and rules.blocked == "difference" else ()
    with_own = rules.award == "all" and not deducted
    added = tuple(name for name in pips if name != entry.out and (with_own or name not in side))
    unrounded = sum(pips[name] for name in added) - sum(pips[name] for name in deducted)
    award = nearest_five(unrounded) if rules.fives else unrounded
    return Outcome(
        structs.replace(state, starter=entry.out or min(side, key=pips.__getitem__)),
        {name: award if name in side else 0 for name in pips},
        RoundCount(entry, pips, side, added, deducted, unrounded, award),
        winners=side,
    )


def _lightest(state: DominoState, pips: dict[str, int]) -> Side:
    weights = {side: sum(pips[name] for name in side) for side in state.sides}
    lightest = [side for side, weight in weights.items() if weight == min(weights.values())]
    return lightest[0] if len(lightest) == 1 else ()


def _check_round(state: DominoState, entry: Round) -> None:
    for name in entry.names():
        state.check_present(name)
    if entry.out is not None and entry.left.get(entry.out):
        raise Refused(_("{name} went out and so cannot have tiles left.").format(name=entry.out))
    held = [tile for leftover in entry.left.values() if not isinstance(leftover, int) for tile in leftover]
    tiles.check_tiles(held, state.rules)
    if missing := [name for name in state.present if name != entry.out and name not in entry.left]:
        raise Refused(_("The leftover tiles are missing for {names}.").format(names=listed(missing)))


def play_ends(state: DominoState, entry: Ends) -> DominoOutcome:
    if not state.rules.fives:
        raise Refused(_("Open ends score only in Muggins / All Fives."))
    for name in entry.names():
        state.check_present(name)
    if not isinstance(entry.ends, int):
        for end in entry.ends:
            tiles.check_end(end, state.rules)
    count = tiles.count_ends(entry.ends)
    side = state.side_of(entry.stolen_by or entry.player)
    award = 0 if count % 5 else count
    return Outcome(state, dict.fromkeys(side, award), Laid(entry, count, side, award), winners=side if award else ())


def join(state: DominoState, entry: seating.Join) -> DominoOutcome:
    _check_alone(state)
    after = seating.joined(state, entry, MOST)
    if state.rules.penalty and entry.player not in state.totals:
        return Outcome(after, {entry.player: max(state.totals[name] for name in state.present)})
    return Outcome(after)


def leave(state: DominoState, entry: seating.Leave) -> DominoOutcome:
    _check_alone(state)
    after = seating.left(state, entry)
    if len(after.present) < FEWEST:
        raise Refused(_("Domino needs two at the table. To stop here, end the night."))
    return Outcome(structs.replace(after, starter=None) if entry.player == state.starter else after)


def _check_alone(state: DominoState) -> None:
    if state.rules.teams:
        raise Refused(_("In teams nobody can join or leave. Someone can stand in instead."))
