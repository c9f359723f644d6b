"""A player's records and streaks, and how he did in each role, such as the solos."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

from scorekeeper.i18n import _, plural
from scorekeeper.season.details import LOST, WON, Detail, Share, summed
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.player.facts import Behind, Column, Fact, Linked
from scorekeeper.season.player.profile import Profile
from scorekeeper.tables import Cell, ReportTable
from scorekeeper.text import DOT, number, short_date

Shares = dict[int, Share]


def records(profile: Profile) -> list[Fact]:
    """The profile must have nights."""
    name, sign, words, details = profile.name, profile.sign, profile.words, profile.details
    totals = {night.id: night.totals[name] for night in profile.nights}
    highest = {id_: one.highest for id_, one in details.items() if one.highest is not None}
    lowest = {id_: one.lowest for id_, one in details.items() if one.lowest is not None}
    best, worst = (highest, lowest)[::sign]
    outcomes = [details[night.id].outcomes for night in profile.nights]
    won = {night.id for night in profile.won}
    results = [WON if night.id in won else LOST * night.finished for night in profile.nights]
    return [
        *_extreme(profile, _("Best night"), totals, sign),
        *_extreme(profile, _("Worst night"), totals if len(totals) > 1 else {}, -sign),
        *_extreme(profile, words.best, best, sign, single=True),
        *_extreme(profile, words.worst, worst, -sign, single=True),
        *_streak(profile, _("Nights won in a row"), results, WON),
        *_streak(profile, _("Nights without a win"), results, LOST),
        *_streak(profile, _("{hands} won in a row").format(hands=words.hands), outcomes, WON),
        *_streak(profile, _("{hands} lost in a row").format(hands=words.hands), outcomes, LOST),
    ]


def _extreme(
    profile: Profile, label: str, values: Mapping[int, int], sign: int, single: bool = False
) -> Iterator[Fact]:
    if not values:
        return
    top = sign * max(sign * value for value in values.values())
    # In Domino nearly everyone's best or worst round is 0.
    if top or not single:
        nights = [night for night in profile.nights if values.get(night.id) == top]
        when = nights[0].label if len(nights) == 1 else plural("on {count} night", "on {count} nights", len(nights))
        yield Fact(label, number(top), when, Behind(label, nights, {label: lambda _night: top} if single else {}))


def _streak(profile: Profile, label: str, letters: Sequence[str], letter: str) -> Iterator[Fact]:
    """`letters` has each night's outcomes. A streak runs on from night to night; of equal ones the latest is shown."""
    runs = [found.span() for found in re.finditer(letter + "{2,}", "".join(letters))]
    if runs:
        start, end = max(reversed(runs), key=lambda span: span[1] - span[0])
        nights = [
            night
            for night, own, until in zip(profile.nights, letters, accumulate(map(len, letters)), strict=True)
            if own and until > start and until - len(own) < end
        ]
        when = " – ".join(dict.fromkeys(short_date(night.date) for night in (nights[0], nights[-1])))
        yield Fact(label, str(end - start), when, Behind(label, nights))


def by_key(profile: Profile, pick: Callable[[Detail], Mapping[str, Share]]) -> dict[str, Shares]:
    """For each role, partner or opponent, its share of each night, by the night's id."""
    found: dict[str, Shares] = defaultdict(dict)
    for night_id, detail in profile.details.items():
        for key, share in pick(detail).items():
            found[key][night_id] = share
    return dict(found)


def share_cells(shares: Shares) -> tuple[Cell, ...]:
    """How often, won, the share won, the points and their mean."""
    whole = summed(shares.values())
    return whole.count, whole.won, whole.won / whole.count, whole.points, whole.points / whole.count


def share_columns(shares: Shares, counted: str) -> dict[str, Column]:
    def column(field: str) -> Column:
        return lambda night: getattr(shares.get(night.id), field, None)

    return {counted: column("count"), _("Won"): column("won"), _("Points in these"): column("points")}


def nights_of(profile: Profile, shares: Shares) -> list[SeasonNight]:
    return [night for night in profile.nights if night.id in shares]


def role_tables(profile: Profile) -> list[Linked]:
    roles, tables = by_key(profile, lambda detail: detail.roles), []
    for title, labels in profile.nights[0].game.words.hand_words(roles).roles.items():
        if taken := [(label, roles[key]) for key, label in labels.items() if key in roles]:
            header = ("", _("How often"), _("Won"), _("Share won"), _("Points"), _("Mean"))
            rows = tuple((label, *share_cells(shares)) for label, shares in taken)
            behind = [
                Behind(title + DOT + label, nights_of(profile, shares), share_columns(shares, _("How often")))
                for label, shares in taken
            ]
            tables.append(Linked(ReportTable(title, header, rows, percent=(3,)), behind))
    return tables


def role_facts(profile: Profile) -> list[Fact]:
    """The rows of the game's first table of roles."""
    return [
        Fact(str(label), f"{count} ×", _("{won} of {count} won").format(won=won, count=count), behind)
        for linked in role_tables(profile)[:1]
        for (label, count, won, *_others), behind in zip(linked.table.rows, linked.behind, strict=True)
    ]
