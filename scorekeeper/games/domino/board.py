"""What the whole table reads: who opens and with what, the way to the goal, and everyone's total."""

from scorekeeper.games.board import Board, Face, Gauge, places
from scorekeeper.games.domino import announcing
from scorekeeper.games.domino.entries import Ends
from scorekeeper.games.domino.state import DominoState
from scorekeeper.games.draft import DraftContext
from scorekeeper.i18n import _
from scorekeeper.text import DOT, listed, number


def board(now: DraftContext, marks: dict[str | None, str]) -> Board:
    """Its `own` is the double that opens or is looked for first, or None where a player opens."""
    state: DominoState = now.state
    rules, place, best = state.rules, places(now), max(state.totals.values())
    if rules.goal:
        gauge = Gauge(_("Target"), f"{number(best)} / {rules.goal}", best / rules.goal)
    else:
        gauge = Gauge(
            _("Rounds"), _("{count} to go").format(count=state.rounds_left), state.played / (rules.rounds_in_all or 1)
        )
    keys, opened = now.seat_keys(), _is_opened(now)
    faces = tuple(
        Face(
            name=name,
            total=number(state.totals[name]),
            key=keys.get(name, ""),
            place=place[name],
            role=_("opens") if name == state.starter and not (state.finished or opened) else "",
            footer=DOT.join(filter(None, [_footer(state, name), now.series.wins(name)])),
            progress=1 - (state.to_go(name) or 0) / rules.goal if rules.goal else None,
            mark=marks.get(name, ""),
        )
        for name in state.present
    )
    double = rules.set if state.engine is None else state.engine
    return Board(
        headline=announcing.under_way(state) if opened else announcing.headline(state),
        subline="" if state.finished else DOT.join([*now.series.next_game(), announcing.subline(state, opened)]),
        gauges=(gauge,),
        faces=faces,
        own=None if state.finished or state.starter or opened else double,
    )


def _is_opened(now: DraftContext) -> bool:
    """Only fives are written while a round is played."""
    last = next((row.entry for row in reversed(now.rows) if row.entry.is_play), None)
    return isinstance(last, Ends) and not now.state.finished


def _footer(state: DominoState, name: str) -> str:
    if (to_go := state.to_go(name)) is not None:
        way = _("{count} to go").format(count=to_go) if to_go else _("target reached")
    elif behind := state.totals[name] - min(state.totals.values()):
        way = _("{count} behind").format(count=behind)
    else:
        way = _("in the lead") if any(state.totals.values()) else ""
    partners = [other for other in state.side_of(name) if other != name]
    return _("{way} · with {partner}").format(way=way, partner=listed(partners)) if partners else way
