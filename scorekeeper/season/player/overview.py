"""A player's main figures, his form and his seasons."""

from collections.abc import Sequence

from scorekeeper.i18n import _, plural
from scorekeeper.season.player.facts import Behind, Fact, Linked
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.profile import FORM_NIGHTS, Profile
from scorekeeper.tables import Cell, ReportTable, cell_text, hundredths
from scorekeeper.text import DOT, decimal, number, signed


def main_facts(profile: Profile) -> list[Fact]:
    """The profile must have nights."""
    count, luck = len(profile.nights), Luck(profile)
    points = _("{mean} a night").format(mean=decimal(profile.points / count))
    if profile.given:
        points = _("and {points} given or taken").format(points=signed(profile.given))
    mean_place = _("Mean place {place}").format(place=decimal(profile.mean_place, 2))
    held = _("of {count} played").format(count=len(profile.everyones))
    return [
        _place(profile),
        Fact(_("Points"), number(profile.points), points, profile.behind(_("Points"))),
        Fact(_("Nights"), str(count), held, profile.behind(_("Nights"))),
        Fact(_("Nights won"), str(len(profile.won)), mean_place, profile.behind(_("Nights won"), profile.won)),
        luck.fact,
    ]


def _place(profile: Profile) -> Fact:
    ranking, standing = profile.ranking, profile.standing
    behind = Behind(_("Place"), profile.nights, note=ranking.description if ranking else "")
    if not (ranking and standing and standing.place):
        return Fact(_("Place"), "–", _("guest") if standing and standing.guest else _("no place in the table"), behind)
    label = _("Champion") if ranking.closed and standing.place == 1 else _("Place")
    if ranking.unfinished and not ranking.closed:
        label += DOT + _("provisional")
    place = _("{place} of {count}").format(place=standing.place, count=len(ranking.ranks))
    return Fact(label, place, f"{ranking.value_label}: {cell_text(hundredths(standing.value))}", behind)


def form_sentence(profile: Profile) -> str:
    latest, earlier = profile.form, profile.nights[:-FORM_NIGHTS]
    now = decimal(sum(night.totals[profile.name] for night in latest) / len(latest))
    if not earlier:
        return _("{mean} a night").format(mean=now)
    before = decimal(sum(night.totals[profile.name] for night in earlier) / len(earlier))
    return _("{mean} a night, before that {before}").format(mean=now, before=before)


def form_title(profile: Profile) -> str:
    return plural("Form: {count} night", "Form: the last {count} nights", len(profile.form))


def place_bars(profile: Profile, most: int = 6) -> list[Behind]:
    """Every place up to the size of his largest table. From the `most`-th on they share a bar.

    A running night has no place yet, as it has no winner.
    """
    over = [night for night in profile.nights if night.finished]
    last = max(len(night.ranks) for night in profile.nights)
    bars = [
        profile.behind(
            _("Place {place}").format(place=place), [one for one in over if one.ranks[profile.name] == place]
        )
        for place in range(1, min(last, most) + 1)
    ]
    if last > most:
        lower = [night for night in over if night.ranks[profile.name] >= most]
        bars[-1] = profile.behind(_("From {place} on").format(place=most), lower)
    return bars


def seasons_table(seasons: Sequence[Profile]) -> Linked:
    """`seasons` are the latest first, and have nights."""
    rows: list[tuple[Cell, ...]] = []
    for one in seasons:
        place = one.standing.place if one.standing else None
        crowned = place == 1 and one.ranking and one.ranking.closed
        season = one.season + (DOT + _("Champion") if crowned else "")
        count = len(one.nights)
        rows.append((season, place, one.points, count, len(one.won), one.points / count, one.mean_place))
    header = (_("Season"), _("Place"), _("Points"), _("Nights"), _("Wins"), _("Mean per night"), _("Mean place"))
    return Linked(ReportTable(_("Season by season"), header, tuple(rows)), [one.behind(one.season) for one in seasons])
