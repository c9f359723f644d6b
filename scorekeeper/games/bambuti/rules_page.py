"""The rules as a page."""

from scorekeeper.games.bambuti.masks import VALUES, gap
from scorekeeper.games.base import Rules
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _
from scorekeeper.tables import ReportTable


def marker_table() -> ReportTable:
    rows = tuple((mine, *(None if mine == theirs else gap(mine, theirs) for theirs in VALUES)) for mine in VALUES)
    note = _(
        "Own mask down the side, the mask opposite along the top. A positive marker counts for the own side, "
        "a negative one for the opponent. With the same colour it is the other way round."
    )
    return ReportTable(_("All markers"), (_("Own mask"), *map(str, VALUES)), rows, note=note)


def chapters(rules: Rules) -> list[Chapter]:
    dealing = (
        Rule(_("Two play with 50 masks: the values 1 to 10 in five colours, shown here as ● ▲ ■ ◆ ★.")),
        Rule(_("Each gets two Wertungskarten and five masks for the row, then seven masks for the hand.")),
        Rule(_("After each play the player draws a mask, as long as the pile of 26 lasts.")),
    )
    laying = (
        Rule(_("The two rows face each other. From the centre outwards, values stay level or fall.")),
        Rule(_("The lower sum of markers starts; if the sums are level, the younger player does.")),
        Rule(_("A play covers any mask of the own row, or a mask of the same colour in the opponent's row.")),
        Rule(_("A mask may not be laid opposite one of the same value.")),
        Rule(_("Whoever cannot lay a mask passes. That does not count as a play."), reading=True),
    )
    markers = (
        Rule(_("Of two facing masks, the high one is worth high minus low, and the low one its own value.")),
        Rule(_("The marker (Punkteanzeiger) shows by how much one side is ahead. Equal values have none.")),
        Rule(_("If both masks have the same colour, the marker goes to the other side.")),
        Rule(_("10 against 6 gives 2 for the 6. 9 against 7 gives 5 for the 7, but in one colour 5 for the 9.")),
    )
    scorings = (
        Rule(_("At every scoring, both players get the sum of the markers on their side.")),
        Rule(
            _(
                "Symmetry scores when a play on the own row makes it symmetric and it was not before: "
                "places 1 and 5 match in colour, and so do 2 and 4."
            ),
            reading=True,
        ),
        Rule(_("A Wertungskarte scores once, after the own play, unless that play scored by symmetry.")),
        Rule(_("The 32nd play leaves both with four masks and brings the Schlusswertung. The higher total wins.")),
        Rule(_("The Schlusswertung counts on top of another scoring in the same turn."), reading=True),
    )
    return [
        Chapter(_("Dealing and drawing"), dealing, computed=False),
        Chapter(_("Laying masks"), laying),
        Chapter(_("Scorings"), scorings),
        Chapter(_("Markers"), markers, table=marker_table()),
    ]
