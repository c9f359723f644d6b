"""Rows in words: the sheet's line, who gets what, the arithmetic and the workbook's columns."""

from scorekeeper.games import seating
from scorekeeper.games.domino import announcing, tiles
from scorekeeper.games.domino.rules import DominoRules
from scorekeeper.games.domino.scoring import Detail, DominoRow, Laid, RoundCount
from scorekeeper.games.domino.state import Side
from scorekeeper.games.domino.typed import written
from scorekeeper.games.wording import SheetLine
from scorekeeper.i18n import _, ngettext
from scorekeeper.tables import Cell
from scorekeeper.text import DOT, listed


def line(row: DominoRow, detail: Detail) -> SheetLine:
    if isinstance(detail, Laid):
        thief = detail.play.stolen_by
        caption = _("Muggins! {name}") if thief else _("{name}'s tile")
        return SheetLine(caption.format(name=thief or detail.play.player), detail.count)
    out, engine = detail.round.out, row.before.engine
    caption = _("Blocked") if out is None else _("Domino! {name}").format(name=out)
    if engine is not None:
        caption = tiles.tile_name((engine, engine)) + DOT + (out or caption)
    return SheetLine(caption, None if row.before.rules.penalty else detail.award)


def verdict(row: DominoRow, detail: Detail) -> str:
    if isinstance(detail, Laid):
        if not detail.award:
            return _("{count} is no multiple of five: no points").format(count=detail.count)
    elif row.before.rules.penalty:
        return DOT.join(f"{name} {pips}" for name, pips in (detail.pips | row.points).items())
    elif not detail.side:
        return _("Blocked and tied: nobody scores")
    text = ngettext("{names} scores {points}", "{names} score {points} each", len(detail.side))
    return text.format(names=listed(detail.side), points=detail.award)


def arithmetic(row: DominoRow, detail: Detail) -> list[str]:
    if isinstance(detail, Laid):
        return _ends_arithmetic(detail)
    rules, out = row.before.rules, detail.round.out
    how = _("The round is blocked.") if out is None else _("{name} went out.").format(name=out)
    if rules.penalty:
        return [_("Everyone is written their own pips."), how, *_absent(row, detail), *_remarks(detail, rules)]
    if not detail.side:
        weights = [f"{listed(side)} {sum(detail.pips[name] for name in side)}" for side in row.before.sides]
        return [_("No side alone has the fewest pips: {pips}").format(pips=", ".join(weights))]
    total = f"{' − '.join([_terms(detail, detail.added), *_each(detail, detail.deducted)])} = {detail.unrounded}"
    if detail.award != detail.unrounded:
        total = _("{sum}, rounded to {points}").format(sum=total, points=detail.award)
    if out is None:
        how = _("Blocked; fewest pips: {names}.").format(names=listed(detail.side))
    return [total, how, *_remarks(detail, rules)]


def _absent(row: DominoRow, counted: RoundCount) -> list[str]:
    if not (names := [name for name in row.points if name not in counted.pips]):
        return []
    text = ngettext(
        "{names} has left and is written the highest of these, {points}.",
        "{names} have left and are each written the highest of these, {points}.",
        len(names),
    )
    return [text.format(names=listed(names), points=row.points[names[0]])]


def seat_verdict(row: DominoRow) -> str:
    assert isinstance(row.entry, seating.Join | seating.Leave)
    return seating.caption(row.entry, row.before)


def seat_arithmetic(row: DominoRow) -> list[str]:
    entry = row.entry
    if not isinstance(entry, seating.Join):
        if row.before.rules.penalty:
            return [_("From now on the highest pips of each round are written, so that leaving does not win.")]
        return [_("The total stays.")]
    if row.points:
        start = _("Starts at {points}, the highest total at the table.")
    else:
        start = _("Goes on from {points}.") if entry.player in row.before.totals else _("Starts at {points}.")
    seat = _("Sits to the left of {name}.").format(name=entry.after)
    return [start.format(points=row.after.totals[entry.player]), seat]


def _each(counted: RoundCount, names: Side) -> list[str]:
    return [f"{counted.pips[name]} {name}" for name in names]


def _terms(counted: RoundCount, names: Side) -> str:
    return " + ".join(_each(counted, names))


def _remarks(counted: RoundCount, rules: DominoRules) -> list[str]:
    remarks = []
    if rules.double_blank and any(not isinstance(held, int) and (0, 0) in held for held in counted.round.left.values()):
        remarks.append(_("The tile 0-0 counts {points}.").format(points=rules.double_blank))
    if doubt := too_many(sum(counted.pips.values()), rules):
        remarks.append(doubt)
    return remarks


def too_many(pips: int, rules: DominoRules) -> str:
    """A doubt about a round that is more likely a typing slip than a result."""
    most = tiles.pips_of_set(rules)
    if pips <= most:
        return ""
    return _("That is more than the {pips} pips of the whole set.").format(pips=most)


def _ends_arithmetic(laid: Laid) -> list[str]:
    play, total = laid.play, str(laid.count)
    if not isinstance(play.ends, int):
        parts = [str(end) if isinstance(end, int) else f"({end[0]} + {end[1]})" for end in play.ends]
        total = f"{' + '.join(parts)} = {total}"
    sentences = [_("Open ends: {sum}").format(sum=total)]
    if play.stolen_by:
        text = _("{player} missed it, and {thief} called “Muggins!”.")
        sentences.append(text.format(player=play.player, thief=play.stolen_by))
    return sentences


def effects(row: DominoRow) -> list[str]:
    before, after = row.before, row.after
    if after.finished:
        return [] if before.finished else [_("This ends the night")]
    found = []
    if announcing.drawing(before) != announcing.drawing(after):
        found.append(_("Next round: {drawing}").format(drawing=announcing.drawing(after)))
    if isinstance(row.entry, seating.Leave) and before.starter != after.starter:
        found.append(announcing.opening(after))
    if row.winners and (to_go := after.to_go(row.winners[0])):
        found.append(_("Then {points} to go").format(points=to_go))
    if isinstance(row.detail, RoundCount):
        if after.engine is not None:
            found.append(_("Next double: {tile}").format(tile=tiles.tile_name((after.engine, after.engine))))
        elif after.starter:
            found.append(_("{name} opens the next round").format(name=after.starter))
    return found


def columns(row: DominoRow) -> dict[str, Cell]:
    detail = row.detail
    if detail is None:
        return {}
    if isinstance(detail, Laid):
        play = detail.play
        return {
            _("Round"): row.before.round,
            _("Laid by"): play.player,
            _("Open ends"): detail.count,
            "Muggins": play.stolen_by,
        }
    left = [f"{name}: {written(held)}" for name, held in detail.round.left.items() if held != ()]
    return {
        _("Round"): row.before.round,
        _("Went out"): detail.round.out,
        _("Opening double"): row.before.engine,
        _("Pips left"): sum(detail.pips.values()),
        _("Leftover tiles"): "; ".join(left),
    }
