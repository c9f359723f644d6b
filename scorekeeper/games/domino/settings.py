"""Domino's settings as the rules editor shows them, and sample rounds that show what they do."""

from scorekeeper.games.domino import tiles
from scorekeeper.games.domino.entries import Ends, Round
from scorekeeper.games.domino.rules import MOST_DOUBLE_BLANK, MOST_TARGET, MOST_TILES, SETS, DominoRules
from scorekeeper.games.entries import Entry
from scorekeeper.games.game import AnyGame
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _


def settings() -> list[Setting]:
    game, counting = _("Tiles and goal"), _("Counting a round")
    sets = tuple(
        (size, _("{set} ({count} tiles)").format(set=tiles.set_name(size), count=tiles.set_size(size))) for size in SETS
    )
    return [
        Setting("set", game, _("Domino set"), _("The highest double in the box."), "choice", sets, common=True),
        Setting(
            "scoring",
            game,
            _("Who is written points"),
            _("With penalty points there is one round for each double, and the lowest total wins."),
            "choice",
            (("winner", _("The round's winner")), ("penalty", _("Everyone, as penalty points"))),
        ),
        Setting(
            "target",
            game,
            _("Target"),
            _("The game ends when a total reaches it; 100 and 250 are usual. Not used with penalty points."),
            "number",
            low=1,
            high=MOST_TARGET,
            none=_("No target"),
            common=True,
        ),
        Setting(
            "rounds",
            game,
            _("Rounds"),
            _("A shorter game with penalty points: it ends after so many doubles, counted from the highest."),
            "number",
            low=1,
            high=max(SETS) + 1,
            none=_("One for each double"),
            usual=5,
            common=True,
        ),
        Setting(
            "tiles",
            game,
            _("Tiles to draw"),
            _("How many everyone draws for a round. The usual number depends on the set and on how many play."),
            "number",
            low=1,
            high=MOST_TILES,
            usual=7,
            none=_("The usual number"),
            common=True,
        ),
        Setting(
            "teams",
            game,
            _("Play in teams"),
            _("Four players: the first and third against the second and fourth. Not with penalty points."),
            "switch",
            common=True,
        ),
        Setting(
            "award",
            counting,
            _("The winner gets"),
            _("Whether the pips left on the winner's own side count too. Not used with penalty points."),
            "choice",
            (("opponents", _("The opponents' pips")), ("all", _("All pips left"))),
        ),
        Setting(
            "blocked",
            counting,
            _("A blocked round pays"),
            _("The difference is the opponents' pips minus the winner's own. Not used with penalty points."),
            "choice",
            (("difference", _("The difference")), ("sum", _("The same as going out"))),
        ),
        Setting(
            "fives",
            counting,
            _("Fives score (Muggins)"),
            _("Open ends that add up to a multiple of five score at once. Not with penalty points."),
            "switch",
        ),
        Setting(
            "double_blank",
            counting,
            _("The tile 0-0 counts"),
            _("What the double blank is worth when it is left in a hand."),
            "number",
            high=MOST_DOUBLE_BLANK,
        ),
    ]


def idle(rules: DominoRules) -> set[str]:
    """The settings that change nothing. One that contradicts the others stays, so that it can be put right."""
    if not rules.penalty:
        return {"rounds"}
    return {"target", "award", "blocked", *[key for key in ("teams", "fives") if not getattr(rules, key)]}


def sample(game: AnyGame, rules: DominoRules) -> list[str]:
    state = game.start(rules, ("Anna", "Bernd", "Clara", "Dora"))
    hands = Round(out="Anna", left={"Bernd": ((6, 4), (0, 0)), "Clara": ((2, 1),), "Dora": ((5, 3),)})
    examples: list[tuple[str, Entry]] = [
        (_("Anna goes out; Bernd holds 6-4 and 0-0, Clara 2-1, Dora 5-3."), hands),
        (_("The same round is blocked, and Anna holds 1-1."), Round(left={"Anna": ((1, 1),), **hands.left})),
    ]
    if rules.fives:
        examples.append(
            (_("Bernd lays 5-5 crosswise; a 3 and a 2 are open too."), Ends(player="Bernd", ends=((5, 5), 3, 2)))
        )
    sentences = []
    for story, entry in examples:
        row = game.step(state, entry)
        sentences.append(
            f"{story}\n{game.words.verdict(row)}" + ("." if rules.penalty else f" ({game.words.arithmetic(row)[0]}).")
        )
    return sentences
