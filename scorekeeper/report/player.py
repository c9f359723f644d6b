"""One player's figures. The profile must have nights. Money stays out, since these are passed on."""

from collections.abc import Iterable

from scorekeeper.i18n import _
from scorekeeper.report.model import Banner, Block, KeyFigure, KeyFigures, LineChart, Report, Section, Sentences
from scorekeeper.season.player.company import Company
from scorekeeper.season.player.facts import Fact
from scorekeeper.season.player.luck import Luck
from scorekeeper.season.player.overview import main_facts
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.player.records import records, role_facts, role_tables
from scorekeeper.text import DOT, short_date

_MOST_MOMENTS = 16


def review_report(profile: Profile) -> Report:
    """His year on one page."""
    (place, *main), luck, occasion = main_facts(profile), Luck(profile), profile.season + DOT + profile.title
    days = dict.fromkeys(short_date(night.date) for night in (profile.nights[0], profile.nights[-1]) if night.date)
    mark = str(profile.standing.place or "") if profile.standing else ""
    moments = [*records(profile), *Company(profile).facts, *role_facts(profile)][:_MOST_MOMENTS]
    blocks: tuple[Block, ...] = (
        Banner(profile.name, occasion, " – ".join(days), mark, f"{place.label}: {place.value}"),
        _key_figures(main),
        _course(profile),
        Section(_("Moments and company"), (_key_figures(moments),)),
        Section(_("Skill or luck?") + " " + luck.headline, (Sentences((" ".join(luck.sentences),)),)),
    )
    title = _("{name} in review").format(name=profile.name)
    return Report(title, occasion, (Section("", blocks, pages="unbroken"),), profile.caveat)


def player_blocks(profile: Profile) -> tuple[Block, ...]:
    """For the season's page."""
    company = Company(profile)
    tables = [linked.table for linked in (*role_tables(profile), company.partners, company.opponents)]
    return _key_figures([*main_facts(profile), *records(profile), *company.facts]), _course(profile), *tables


def _key_figures(facts: Iterable[Fact]) -> KeyFigures:
    return KeyFigures(tuple(KeyFigure(fact.label, fact.value, fact.detail) for fact in facts))


def _course(profile: Profile) -> LineChart:
    labels = ["", *(short_date(night.date) if night.date else "" for night in profile.nights)]
    return LineChart(_("Points added up"), {profile.name: profile.course}, labels)
