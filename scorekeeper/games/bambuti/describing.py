"""Rows and the table in words."""

from scorekeeper.games.bambuti.entries import Layout, Pass, Play
from scorekeeper.games.bambuti.masks import SLOTS, colour_of, falls_outwards, shown, value_of
from scorekeeper.games.bambuti.plays import BambutiRow, covered, facing
from scorekeeper.games.bambuti.state import BambutiState, Scoring
from scorekeeper.games.wording import SheetLine
from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.tables import Cell
from scorekeeper.text import DOT, listed, number, signed


def scoring_name(scoring: Scoring) -> str:
    return {"symmetry": _("Symmetry"), "card": _("Wertungskarte"), "final": _("Schlusswertung")}[scoring]


def scorings(row: BambutiRow) -> tuple[Scoring, ...]:
    return row.detail.scorings if row.detail else ()


def line(row: BambutiRow) -> SheetLine:
    entry = row.entry
    if isinstance(entry, Layout):
        return SheetLine(_("Opening rows"))
    if not isinstance(entry, Play):
        return SheetLine(verdict(row))
    arrow = "→" if entry.owner == entry.player else "⇄"
    names = " + ".join(map(scoring_name, scorings(row)))
    caption = f"{entry.player} {shown(entry.card)} {arrow} {entry.slot}"
    return SheetLine(caption + DOT + names if names else caption)


def verdict(row: BambutiRow) -> str:
    entry = row.entry
    if isinstance(entry, Pass):
        return pgettext("bambuti", "{name} passes").format(name=entry.player)
    if not isinstance(entry, Play):
        starter = row.after.turn
        return _("{name} starts").format(name=starter) if starter else _("Level: the younger player starts")
    if row.points:
        gains = ", ".join(f"{name} {signed(points)}" for name, points in row.points.items())
        return f"{listed(map(scoring_name, scorings(row)))}: {gains}"
    return _laying(entry)


def _laying(play: Play) -> str:
    text = _("{name} lays {mask} on place {slot}")
    if play.owner != play.player:
        text = _("{name} lays {mask} on {owner}'s place {slot}")
    return text.format(name=play.player, mask=shown(play.card), owner=play.owner, slot=play.slot)


def arithmetic(row: BambutiRow) -> list[str]:
    entry, after = row.entry, row.after
    if isinstance(entry, Pass):
        return [_("No mask can be laid, so the turn goes to {name}.").format(name=after.turn)]
    if not isinstance(entry, Play):
        rows = DOT.join(f"{name} {' '.join(map(shown, cards))}" for name, cards in after.rows.items())
        return [_sums(after), rows]
    pair = pair_arithmetic(after, entry.slot)
    if not row.points:
        return [pair]
    twice = [_("Two scorings, so the markers count twice.")] if len(scorings(row)) > 1 else []
    return [_sums(after), *twice, pair]


def _sums(state: BambutiState) -> str:
    def terms(name: str) -> str:
        markers = state.markers_for(name)
        return f"{' + '.join(map(str, markers))} = {sum(markers)}" if len(markers) > 1 else str(sum(markers))

    return _("Markers: {sums}").format(sums=DOT.join(f"{name} {terms(name)}" for name in state.players))


def pair_arithmetic(state: BambutiState, slot: int) -> str:
    """How the marker at one place comes about."""
    low, high = sorted((cards[slot - 1] for cards in state.rows.values()), key=value_of)
    pair = _("{high} against {low}").format(high=shown(high), low=shown(low))
    if value_of(low) == value_of(high):
        return _("{pair}: equal values, no marker").format(pair=pair)
    worth = _("{high} − {low} = {gap} against {low}").format(
        high=value_of(high), low=value_of(low), gap=value_of(high) - value_of(low)
    )
    points = state.markers[slot - 1]
    if not points:
        return _("{pair}: {worth}, no marker").format(pair=pair, worth=worth)
    text = _("{pair}: {worth}, so {points} for {name}")
    if colour_of(low) == colour_of(high):
        text = _("{pair}: {worth}, turned by the same colour: {points} for {name}")
    return text.format(pair=pair, worth=worth, points=abs(points), name=state.players[points < 0])


def warning(row: BambutiRow, code: str) -> str:
    entry, before = row.entry, row.before
    if code == "row_order" or not isinstance(entry, Play):
        rising = [name for name, cards in row.after.rows.items() if not falls_outwards(cards)]
        names = entry.owner if isinstance(entry, Play) else listed(rising)
        return _("Values must not rise from the centre outwards ({names}).").format(names=names)
    if code == "equal_values":
        return _("{mask} opposite has the same value.").format(mask=shown(facing(before, entry)))
    if code == "colour_mismatch":
        text = _("In the opponent's row only the same colour may cover {mask}.")
        return text.format(mask=shown(covered(before, entry)))
    if code == "out_of_turn":
        return _("It was {name}'s turn.").format(name=before.turn)
    if "symmetry" in scorings(row):
        return _("No Wertungskarte in a turn that scores by symmetry; none is used.")
    return _("{name} has no Wertungskarte left.").format(name=entry.player)


def effects(row: BambutiRow) -> list[str]:
    entry, after = row.entry, row.after
    if not isinstance(entry, Play):
        return []
    found = [_laying(entry) if row.points else _("A scoring then: {points}").format(points=_each(after.scoring_now))]
    if "card" in scorings(row):
        found.append(_("Wertungskarten left: {count}").format(count=after.scoring_cards[entry.player]))
    if "final" in scorings(row):
        found.append(_("This ends the game"))
    return found


def _each(figures: dict[str, int]) -> str:
    return ", ".join(f"{name} {number(figure)}" for name, figure in figures.items())


def columns(row: BambutiRow) -> dict[str, Cell]:
    if row.detail is None:
        return {}
    play = row.entry if isinstance(row.entry, Play) else None
    found: dict[str, Cell] = {
        _("Laid by"): play.player if play else None,
        _("Mask"): shown(play.card) if play else None,
        _("Row of"): play.owner if play else None,
        _("Place in the row"): play.slot if play else None,
        _("Scoring"): ", ".join(map(scoring_name, scorings(row))) or None,
    }
    markers = zip(SLOTS, row.after.markers, strict=True)
    return found | {_("Marker {slot}").format(slot=slot): points for slot, points in markers}


def headline(state: BambutiState) -> str:
    if state.finished:
        best = max(state.totals.values())
        leaders = [name for name, total in state.totals.items() if total == best]
        result = " : ".join(number(total) for total in sorted(state.totals.values(), reverse=True))
        text = _("{name} wins {result}") if len(leaders) == 1 else _("A draw, {result}")
        final = [] if state.plays_left else [scoring_name("final")]
        return DOT.join([*final, text.format(name=leaders[0], result=result)])
    if not state.rows:
        return _("Write down each scoring") if any(state.totals.values()) else _("Lay out both rows")
    if state.turn is None:
        return _("Level: the younger player starts")
    text = _("{name} lays the last mask") if state.plays_left == 1 else _("{name} lays a mask")
    return text.format(name=state.turn)


def plays_left(state: BambutiState) -> str:
    return plural("{count} play until the Schlusswertung", "{count} plays until the Schlusswertung", state.plays_left)


def status(state: BambutiState) -> dict[str, str]:
    if not state.rows:
        return {}
    return {
        _("Whose turn"): state.turn or "–",
        _("Plays left"): str(state.plays_left),
        _("Wertungskarten"): _each(state.scoring_cards),
        _("A scoring now"): _each(state.scoring_now),
    }
