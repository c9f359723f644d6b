"""The tabs of a player's page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from scorekeeper.i18n import _, plural
from scorekeeper.season.ledger import Ledger
from scorekeeper.season.player import overview
from scorekeeper.season.player.account import account, account_sums, balance_fact
from scorekeeper.season.player.company import Company
from scorekeeper.season.player.facts import Linked
from scorekeeper.season.player.profile import Profile
from scorekeeper.season.player.records import records, role_tables
from scorekeeper.text import DOT, signed
from ui.desktop.kit.basics import Item, Text, card, column, holder, row, scrolling
from ui.desktop.kit.painting import RIGHT
from ui.desktop.kit.theme import colours
from ui.desktop.season.cards import CardText, highlight, table_card
from ui.desktop.season.player.course_chart import CourseChart
from ui.desktop.season.player.widgets import Bar, Open, RowsView, Tile, linked_card, rows_card, tiles

OpenNight = Callable[[int], object]


def overview_view(
    profile: Profile,
    chart: CourseChart,
    seasons: Linked,
    balance: Tile | None,
    open_nights: Open,
    open_night: OpenNight,
) -> QWidget:
    facts = overview.main_facts(profile)
    leads = bool(profile.standing and profile.standing.place == 1)
    top = [Tile(one, partial(open_nights, one.behind), leads and not at) for at, one in enumerate(facts)]
    years = len(seasons.behind) > 1
    title = _("Course over the years") if years else _("Course of the season")
    course = _titled(title, _("All points added up. A click opens the night."), (chart, 1))
    left = [course, linked_card(seasons, open_nights)] if years else [course]
    right = [_form(profile, open_night), _places(profile, open_nights)]
    left_half, right_half = (column(*((one, 1) for one in cards), spacing=12) for cards in (left, right))
    first = row(*((one, 1) for one in (*top, balance) if one), spacing=12)
    return holder(column(first, (row((left_half, 3), (right_half, 2), spacing=12), 1), spacing=12))


def _titled(title: str, remark: str, body: Item) -> QWidget:
    top = row((CardText(title, "heading"), 1), (Text(remark, 13, "muted", align=RIGHT), 1))
    return card(column(top, body, spacing=6, margin=14))


def _form(profile: Profile, open_night: OpenNight) -> QWidget:
    c, name, bars = colours(), profile.name, []
    totals = [night.totals[name] for night in profile.form]
    for night, total in zip(profile.form, totals, strict=True):
        texts = signed(total), f"{night.ranks[name]}."
        tip = DOT.join([night.label, _("Place {place}").format(place=profile.place_text(night)), texts[0]])
        colour, span = c.red if total < 0 else c.player(name), (min(0, *totals), max(0, *totals))
        bars.append(Bar(tip, partial(open_night, night.id), total, span, texts, colour, name in night.winners))
    body = row(*((one, 1) for one in bars), spacing=0)
    return _titled(overview.form_title(profile), overview.form_sentence(profile), (body, 1))


def _places(profile: Profile, open_nights: Open) -> QWidget:
    c, places, bars = colours(), overview.place_bars(profile), []
    span = 0, max(len(one.nights) for one in places)
    for at, one in enumerate(places):
        count = len(one.nights)
        tip = one.title + DOT + plural("{count} night", "{count} nights", count)
        colour = c.player(profile.name) if at else c.gold
        bars.append(Bar(tip, partial(open_nights, one), count, span, (str(count), one.title), colour))
        bars[-1].setEnabled(count > 0)
    body = row(*((one, 1) for one in bars), spacing=0)
    return card(column(CardText(_("Places"), "heading"), (body, 1), spacing=2, margin=14))


def records_view(profile: Profile, open_nights: Open) -> QWidget:
    cards = [linked_card(one, open_nights, fit=True) for one in role_tables(profile)]
    facts = records(profile)
    grid = tiles(facts, open_nights, 3 if len(facts) in (3, 5, 6) else 4)
    if not cards:
        text = _("These nights have points alone. Where each hand is entered, there is more to tell.")
        return holder(column(grid, card(column(CardText(text, "muted"), margin=14)), None, spacing=12))
    # The last table is the longest.
    halves = [holder(column(*some, spacing=12)) for some in (cards[:-1], cards[-1:]) if some]
    return scrolling(holder(column(grid, (row(*((one, 1) for one in halves), spacing=12), 1), spacing=12)))


def company_view(profile: Profile, open_nights: Open) -> QWidget:
    company = Company(profile)
    tables = [linked_card(one, open_nights) for one in (company.partners, company.opponents) if one.table.rows]
    body = row(*((one, 1) for one in tables), spacing=12)
    facts = company.facts
    return holder(column(*([tiles(facts, open_nights, len(facts))] if facts else []), (body, 1), spacing=12))


def account_view(ledger: Ledger, name: str, open_night: OpenNight) -> QWidget:
    (table, lines), fact = account(ledger, name), balance_fact(ledger, name)

    def choose(at: int) -> None:
        if night_id := lines[at].night_id:
            open_night(night_id)

    sums = table_card(account_sums(ledger, name))
    left = column(highlight(fact.label, fact.value, fact.detail, leading=True), (sums, 1), spacing=12)
    return holder(row((left, 2), (rows_card(RowsView(table, choose)), 5), spacing=12))
