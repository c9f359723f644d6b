"""How a table ranks, in words."""

from scorekeeper.i18n import _, plural
from scorekeeper.season.settings import TableRule, TieBreak
from scorekeeper.text import number


def value_label(rule: TableRule, counts_missed: bool) -> str:
    """What the ranking goes by."""
    plain = not (rule.drops or rule.fill or counts_missed)
    return {
        "total": _("Points") if plain else _("Counted points"),
        "mean": _("Mean per night") if plain else _("Counted mean"),
        "round": _("Mean per round") if plain else _("Counted mean"),
        "hand": _("Mean per hand"),
        "places": _("Place points"),
    }[rule.method]


def tie_break_words() -> dict[TieBreak, str]:
    return {"wins": _("more nights won"), "best": _("the better best night"), "nights": _("more nights attended")}


def rule_sentences(rule: TableRule, lowest_wins: bool, filler: int | None = None) -> list[str]:
    """`filler` is what results are filled up with, where that is known."""
    rule = rule.in_effect()
    sentences = [
        {
            "total": _("Ranked by total points."),
            "mean": _("Ranked by mean points per night."),
            "round": _("Ranked by mean points per round; a night at one table is one round."),
            "hand": _("Ranked by mean points per hand; nights without recorded hands are left out."),
            "places": _("Ranked by place points: {points}."),
        }[rule.method].format(points=", ".join(map(str, rule.place_points)))
    ]
    if lowest_wins:
        sentences.append(_("The fewest points win."))
    sentences += _of_rounds(rule) if rule.method == "round" else _of_nights(rule)
    if rule.fill:
        text = _("Fewer than {count} results are filled up with {points}, unless that would improve the mean.")
        points = _("0 (where nothing is better than 0, with the worst result)") if filler is None else number(filler)
        sentences.append(text.format(count=rule.fill, points=points))
    if rule.tie_breaks:
        breaks = _(", then ").join(tie_break_words()[one] for one in rule.tie_breaks)
        sentences.append(_("Ties go by: {breaks}.").format(breaks=breaks))
    return sentences


def _of_rounds(rule: TableRule) -> list[str]:
    sentences = []
    if rule.best:
        sentences.append(
            plural("Each player's best round counts.", "Each player's best {count} rounds count.", rule.best)
        )
    elif rule.drop:
        sentences.append(
            plural(
                "Each player's worst round is dropped.", "Each player's worst {count} rounds are dropped.", rule.drop
            )
        )
    if rule.missed == "mean":
        sentences.append(_("A missed round counts as that round's mean."))
    elif rule.missed == "worst":
        sentences.append(_("A missed round counts as that round's worst result."))
    elif rule.missed == "points":
        sentences.append(_("A missed round counts as {points}.").format(points=number(rule.missed_points)))
    elif rule.drop:
        sentences.append(_("Missed rounds are dropped first."))
    if rule.min_nights > 1:
        sentences.append(_("A place takes at least {count} rounds.").format(count=rule.min_nights))
    return sentences


def _of_nights(rule: TableRule) -> list[str]:
    sentences = []
    if rule.best:
        sentences.append(
            plural("Each player's best night counts.", "Each player's best {count} nights count.", rule.best)
        )
    elif rule.drop:
        sentences.append(
            plural(
                "Each player's worst night is dropped.", "Each player's worst {count} nights are dropped.", rule.drop
            )
        )
    if rule.missed == "usual":
        sentences.append(_("Where no result is better than 0, a missed night counts as that night's worst."))
        if rule.drop:
            sentences.append(_("Other missed nights are dropped first."))
    elif rule.missed == "mean":
        sentences.append(_("A missed night counts as that night's mean."))
    elif rule.missed == "worst":
        sentences.append(_("A missed night counts as that night's worst result."))
    elif rule.missed == "points":
        sentences.append(_("A missed night counts as {points}.").format(points=number(rule.missed_points)))
    elif rule.drop:
        sentences.append(_("Missed nights are dropped first."))
    if rule.is_mean and rule.min_nights > 1:
        sentences.append(_("A place takes at least {count} nights.").format(count=rule.min_nights))
    return sentences
