"""The rules in force, in the program's own words."""

from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.rules import DominoRules, preset_name
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT


def summary(rules: DominoRules) -> str:
    parts = [preset_name(rules.preset), tiles.set_name(rules.set)]
    if rules.rounds:
        parts.append(ngettext("{count} round", "{count} rounds", rules.rounds).format(count=rules.rounds))
        parts.append(_("lowest total wins"))
    else:
        parts.append(_("to {target} points").format(target=rules.target))
        parts += [_("in teams")] * rules.teams + [_("fives score")] * rules.fives
        parts += [_("all pips count")] * (rules.award == "all")
        parts.append(_("blocked: difference") if rules.blocked == "difference" else _("blocked: sum"))
    if rules.double_blank:
        parts.append(_("0-0 counts {points}").format(points=rules.double_blank))
    return DOT.join(parts)


def chapters(rules: DominoRules) -> list[Chapter]:
    found = [
        Chapter(_("Tiles and goal"), tuple(_goal(rules))),
        Chapter(_("Laying the tiles"), tuple(_laying(rules)), computed=False),
        Chapter(_("Counting a round"), tuple(_counting(rules))),
    ]
    return [*found, Chapter("Muggins / All Fives", tuple(_fives()))] if rules.fives else found


def _goal(rules: DominoRules) -> list[Rule]:
    box = _("The set has {count} tiles, from 0-0 to {highest}-{highest}.")
    found = [Rule(box.format(count=len(tiles.whole_set(rules.set)), highest=rules.set), setting="set")]
    if rules.penalty:
        text = _("Two to eight play {rounds} rounds, one for each double from the highest down. The lowest total wins.")
        return [*found, Rule(text.format(rounds=rules.rounds), True, "scoring")]
    if rules.teams:
        text = _("Four play in teams, first and third against second and fourth. Both partners are written the points.")
        found.append(Rule(text, True, "teams"))
    else:
        found.append(Rule(_("Two to four play, each for themselves."), setting="teams"))
    text = _("The game ends when a total reaches {target}. The highest total wins.")
    return [*found, Rule(text.format(target=rules.target), setting="target")]


def _laying(rules: DominoRules) -> list[Rule]:
    found = [Rule(_("Two players draw seven tiles each; three or four draw five. The rest stays face down."))]
    if rules.penalty:
        found += [
            Rule(_("Larger tables draw five each if the set goes round. With a big set you may agree on more."), True),
            Rule(_("Each round starts from its own double, which lies in the middle."), True),
        ]
    else:
        found += [
            Rule(_("The highest double opens the first round. With none, reshuffle or open with the highest tile.")),
            Rule(_("After that, the last round's winner opens with any tile.")),
            Rule(_("After a tie the highest double opens again."), True),
        ]
    if rules.teams:
        found.append(
            Rule(
                _("In a team that won a block, the partner with fewer pips opens, or else the one seated first."),
                True,
            )
        )
    stuck = _("With no matching tile you draw until one fits, and pass once nothing is left to draw.")
    return [
        *found,
        Rule(_("Turns go clockwise. A tile must match the open end it touches; doubles lie crosswise.")),
        Rule(_("With no matching tile you pass; nothing is drawn.") if rules.preset == "block" else stuck),
        Rule(_("A round ends with someone's last tile (“Domino!”), or is blocked when nobody can lay.")),
    ]


def _counting(rules: DominoRules) -> list[Rule]:
    blank = _("The tile 0-0 counts {points}.").format(points=rules.double_blank)
    last = Rule(blank, rules.double_blank > 0, "double_blank")
    if rules.penalty:
        return [Rule(_("Everyone is written the pips left in their own hand, blocked or not."), True, "scoring"), last]
    if rules.award == "all":
        award = Rule(_("The side that went out scores all pips left, a partner's too."), True, "award")
    else:
        award = Rule(_("The side that went out scores the pips left with its opponents."), setting="award")
    if rules.blocked == "sum":
        blocked = _("In a blocked round the side with the fewest pips scores as if it had gone out.")
    else:
        blocked = _("In a blocked round the side with the fewest pips scores all its opponents' pips minus its own.")
    tie = Rule(_("If two sides share the fewest pips in a blocked round, nobody scores."), True)
    return [award, Rule(blocked, True, "blocked"), tie, last]


def _fives() -> list[Rule]:
    return [
        Rule(
            _("If the open ends add up to a multiple of five after a play, that side scores the sum at once."),
            setting="fives",
        ),
        Rule(_("A crosswise double counts both halves; 0-0 counts nothing here."), True),
        Rule(_("Whoever calls “Muggins!” on a score that was missed takes it for their own side."), True),
        Rule(_("A round's points are rounded to the nearest five: 12 gives 10, 13 gives 15."), True),
    ]
