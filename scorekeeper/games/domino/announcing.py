"""What the table does now, in words."""

from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.state import DominoState
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import DOT, listed


def headline(state: DominoState) -> str:
    if state.finished:
        text = ngettext("{names} wins the game", "{names} win the game", len(state.leaders))
        return text.format(names=listed(state.leaders))
    return opening(state)


def opening(state: DominoState) -> str:
    if state.engine is not None:
        return _("The double {tile} opens").format(tile=tiles.tile_name((state.engine, state.engine)))
    if state.starter:
        return _("{name} opens with any tile").format(name=state.starter)
    return _("The highest double opens")


def under_way(state: DominoState) -> str:
    return _("{round} is under way").format(round=round_name(state))


def round_name(state: DominoState) -> str:
    if state.rounds_left:
        return _("Round {number} of {rounds}").format(number=state.round, rounds=state.rules.rounds_in_all)
    return _("Round {number}").format(number=state.round)


def drawing(state: DominoState) -> str:
    count, players = tiles.tiles_to_draw(state.rules, len(state.present)), len(state.present)
    if count * players > tiles.set_size(state.rules.set):
        return _("the set is too small for {count} tiles each").format(count=count)
    return plural("everyone draws {count} tile", "everyone draws {count} tiles", count)


def subline(state: DominoState, opened: bool = False) -> str:
    stuck = _("no match: pass") if state.rules.preset == "block" else _("no match: draw")
    aim = [_("lowest total wins")] if state.rules.penalty else []
    first = [_("Open ends score if they make a multiple of 5")] if opened else [round_name(state), drawing(state)]
    return DOT.join([*first, stuck, *aim, *state.standing_in(state.present)])


def status(state: DominoState) -> dict[str, str]:
    if state.finished:
        return {}
    return {_("Round"): str(state.round), _("Opening"): opening(state), _("Seats"): ", ".join(state.present)}


def open_duties(state: DominoState) -> list[str]:
    if state.finished:
        return []
    if state.rounds_left:
        return [plural("{count} round", "{count} rounds", state.rounds_left)]
    return [_("nobody has reached {target}").format(target=state.rules.goal)]
