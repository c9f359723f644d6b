"""The rules in force, in the program's own words."""

from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.rules import FEWEST, MOST, DominoRules, preset_name
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT


def summary(rules: DominoRules, name: str = "") -> str:
    parts = [preset_name(rules.preset), tiles.set_name(rules.set)]
    if rounds := rules.rounds_in_all:
        parts.append(plural("{count} round", "{count} rounds", rounds))
        parts.append(_("lowest total wins"))
    else:
        parts.append(_("to {target} points").format(target=rules.target))
        parts += [_("in teams")] * rules.teams + [_("fives score")] * rules.fives
        parts += [_("all pips count")] * (rules.award == "all")
        parts.append(_("blocked: difference") if rules.blocked == "difference" else _("blocked: sum"))
    if rules.tiles:
        parts.append(plural("{count} tile each", "{count} tiles each", rules.tiles))
    if rules.double_blank:
        parts.append(_("0-0 counts {points}").format(points=rules.double_blank))
    return DOT.join(parts)


def chapters(rules: DominoRules) -> list[Chapter]:
    found = [
        Chapter(_("Tiles and goal"), tuple(_goal(rules))),
        Chapter(_("Laying the tiles"), tuple(_laying(rules)), computed=False, table=_hands(rules)),
        Chapter(_("Counting a round"), tuple(_counting(rules))),
        Chapter(_("Joining and leaving"), tuple(_seating(rules))),
    ]
    return [*found, Chapter("Muggins / All Fives", tuple(_fives()))] if rules.fives else found


def _goal(rules: DominoRules) -> list[Rule]:
    box = _("The set has {count} tiles, from 0-0 to {highest}-{highest}.")
    found = [Rule(box.format(count=tiles.set_size(rules.set), highest=rules.set), setting="set")]
    if rounds := rules.rounds_in_all:
        text = ngettext(
            "There is {count} round, on the double {first}.",
            "There are {count} rounds, one for each double from {first} down to {last}.",
            rounds,
        )
        first, last = (tiles.tile_name((pips, pips)) for pips in (rules.set, rules.set + 1 - rounds))
        return [
            *found,
            Rule(_("Two to eight play, each for themselves. The lowest total wins."), True, "scoring"),
            Rule(text.format(count=rounds, first=first, last=last), True, "rounds"),
        ]
    if rules.teams:
        text = _("Four play in teams, first and third against second and fourth. Both partners are written the points.")
        found.append(Rule(text, True, "teams"))
    else:
        found.append(Rule(_("Two to eight play, each for themselves."), setting="teams"))
    text = _("The game ends when a total reaches {target}. The highest total wins.")
    return [*found, Rule(text.format(target=rules.target), setting="target")]


def _hands(rules: DominoRules) -> ReportTable | None:
    if rules.tiles or rules.teams:
        return None
    sizes = range(FEWEST, MOST + 1)
    draws: tuple[Cell, ...] = (_("Tiles each"), *(tiles.tiles_to_draw(rules, size) for size in sizes))
    return ReportTable(_("Tiles to draw"), (_("At the table"), *map(str, sizes)), (draws,))


def _drawing(rules: DominoRules) -> Rule:
    if _hands(rules):
        text = _("How many tiles everyone draws depends on how many are at the table. The rest stays face down.")
        return Rule(text, True, "tiles")
    count = tiles.tiles_to_draw(rules, 4)
    text = ngettext(
        "Everyone draws {count} tile. The rest stays face down.",
        "Everyone draws {count} tiles. The rest stays face down.",
        count,
    )
    return Rule(text.format(count=count), setting="tiles")


def _laying(rules: DominoRules) -> list[Rule]:
    found = [_drawing(rules)]
    if rules.penalty:
        found.append(Rule(_("Each round starts from its own double, which lies in the middle."), True))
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


def _seating(rules: DominoRules) -> list[Rule]:
    if rules.teams:
        return [Rule(_("In teams nobody can join or leave. Someone can stand in instead."), True)]
    if rules.penalty:
        texts = [
            _("A newcomer starts at the highest total of those at the table."),
            _("Whoever has left is written the highest pips of each round, so that leaving does not win."),
        ]
    else:
        texts = [
            _("A newcomer starts at 0. The total of someone who leaves stays, and counts for the result."),
            _("If the player who was to open leaves, the highest double opens."),
        ]
    return [Rule(text, True) for text in (*texts, _("Whoever comes back goes on from their total."))]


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
