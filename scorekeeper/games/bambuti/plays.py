"""What the layout, a play and a pass do to the table."""

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.entries import Layout, Pass, Play
from scorekeeper.games.bambuti.masks import SLOTS, check_card, colour_of, falls_outwards, is_symmetric, shown, value_of
from scorekeeper.games.bambuti.state import BambutiState, Scoring
from scorekeeper.games.base import Outcome, Row
from scorekeeper.games.entries import check_known
from scorekeeper.i18n import _

# The warnings that are about the place, not about the turn.
PLACE_WARNINGS = ("colour_mismatch", "equal_values", "row_order")


class Move(Struct, frozen=True):
    scorings: tuple[Scoring, ...] = ()


BambutiOutcome = Outcome[BambutiState, Move]
BambutiRow = Row[BambutiState, Move]


def lay_out(state: BambutiState, layout: Layout) -> BambutiOutcome:
    if state.rows:
        raise Refused(_("The opening rows are already on the table."))
    for name in layout.rows:
        check_known(name, state.players)
    laid: frozenset[str] = frozenset()
    for name in state.players:
        row = layout.rows.get(name, ())
        if len(row) != len(SLOTS):
            raise Refused(_("The row of {name} needs five masks, not {count}.").format(name=name, count=len(row)))
        for card in row:
            laid = with_card(laid, card)
    after = structs.replace(state, rows={name: layout.rows[name] for name in state.players}, laid=laid)
    sums = after.scoring_now
    starter = None if len(set(sums.values())) == 1 else min(sums, key=sums.__getitem__)
    warnings = () if all(map(falls_outwards, after.rows.values())) else ("row_order",)
    return Outcome(structs.replace(after, turn=starter), detail=Move(), warnings=warnings)


def play_mask(state: BambutiState, play: Play) -> BambutiOutcome:
    _check_turn(state, play.player)
    check_known(play.owner, state.players)
    laid = with_card(state.laid, play.card)
    old = state.rows[play.owner]
    new = (*old[: play.slot - 1], play.card, *old[play.slot :])
    own = play.owner == play.player

    symmetry = own and is_symmetric(new) and not is_symmetric(old)
    card = play.scoring_card and not symmetry and state.scoring_cards[play.player] > 0
    due: dict[Scoring, bool] = {"symmetry": symmetry, "card": card, "final": state.plays_left == 1}
    scorings = tuple(scoring for scoring, happens in due.items() if happens)
    breaches = {
        "row_order": not falls_outwards(new),
        "equal_values": value_of(play.card) == value_of(facing(state, play)),
        "colour_mismatch": not own and colour_of(play.card) != colour_of(covered(state, play)),
        "out_of_turn": state.turn not in (None, play.player),
        "scoring_card_refused": play.scoring_card and not card,
    }
    after = structs.replace(
        state,
        rows=state.rows | {play.owner: new},
        laid=laid,
        turn=state.opponent(play.player),
        scorings=scorings,
        scoring_cards=state.scoring_cards | {play.player: state.scoring_cards[play.player] - card},
    )
    points = {name: worth * len(scorings) for name, worth in after.scoring_now.items()} if scorings else {}
    winners = tuple(name for name in points if points[name] > points[state.opponent(name)])
    return Outcome(after, points, Move(scorings), tuple(code for code, broken in breaches.items() if broken), winners)


def pass_turn(state: BambutiState, entry: Pass) -> BambutiOutcome:
    _check_turn(state, entry.player)
    return Outcome(structs.replace(state, turn=state.opponent(entry.player), scorings=()))


def covered(state: BambutiState, play: Play) -> str:
    return state.rows[play.owner][play.slot - 1]


def facing(state: BambutiState, play: Play) -> str:
    return state.rows[state.opponent(play.owner)][play.slot - 1]


def _check_turn(state: BambutiState, player: str) -> None:
    check_known(player, state.players)
    if not state.rows:
        raise Refused(_("The opening rows must be laid out first."))


def with_card(laid: frozenset[str], card: str) -> frozenset[str]:
    check_card(card)
    if card in laid:
        text = _("The mask {mask} ({card}) has been laid before; each exists only once.")
        raise Refused(text.format(mask=shown(card), card=card))
    return laid | {card}
