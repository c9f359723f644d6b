"""A club's evenings at several tables, from their sheets."""

import datetime

from msgspec import structs

from scorekeeper.app.reports import load_settings, save_settings
from scorekeeper.records import Register
from scorekeeper.season.membership import MembershipDues
from scorekeeper.season.money_settings import MoneySettings
from scorekeeper.tournament.model import Tournament, decode_settings
from scorekeeper.tournament.standings import standings
from tests.scorekeeper.season.helpers import paper

DAY = datetime.date.fromisoformat
NAMES = {name[0]: name for name in ("Anna", "Bernd", "Clara", "Dora", "Emil", "Frieda", "Gabi", "Hans", "Ida", "Jörg")}


def sheets(text):
    """ "A+3 B-3 | C+1 D-1" is a round of two tables. X is the guest."""
    return [{NAMES.get(one[0], "Xaver"): int(one[1:]) for one in table.split()} for table in text.split("|")]


def at_tables(archive, day, *rounds, season=None, ranked=True, options=None, **settings):
    rounds = [sheets(one) if isinstance(one, str) else one for one in rounds]
    nights = tuple(tuple(paper(table, **options or {}).night for table in tables) for tables in rounds)
    first, players = nights[0][0], dict.fromkeys(name for tables in rounds for table in tables for name in table)
    plan = decode_settings(first.game, {"rounds": len(rounds), "evening": True} | settings, first.rules)
    tournament = Tournament(game=first.game, players=tuple(players), rules=first.rules, settings=plan, date=DAY(day))
    with archive.changing() as store:
        made = store.tournaments.begin(standings(tournament.with_rounds(nights)), Register(), season, ranked)
    return archive.night(made)


def configure(archive, season_id, **changes):
    save_settings(archive, season_id, structs.replace(load_settings(archive, season_id), **changes))


def three_evenings(archive, year=2020):
    """With a guest, absentees, a Startgeld, a disqualification, and members who join and leave."""
    played = [
        at_tables(
            archive,
            f"{year}-01-10",
            "A+20 B+4 C-10 D-14 | E+12 F+6 G-3 H-7 I-8",
            "A-4 E+10 G-20 I+14 | B+9 C-25 D+6 F+5 H+5",
        ),
        at_tables(
            archive,
            f"{year}-02-07",
            "A+6 B-6 C+30 D-30 | E-5 F+5 G-9 J+8 X+1",
            "A+10 C-2 E-4 J-4 | B+7 D+7 F-3 X-11",
            fee=100,
            prizes=[100],
            missed="worst",
        ),
        at_tables(archive, f"{year}-03-06", "B+15 C-5 D-12 E+2 | F-40 H+10 I+10 J+10 X+10", excluded=["Dora"]),
    ]
    archive.mark_player("Xaver", guest=True, retired=False)
    archive.set_membership("Gabi", None, DAY(f"{year}-02-28"))
    money = MoneySettings(mode="minus", cents=10, cap=300, dues=200, guests_free=True, absent_pay=True)
    dues = MembershipDues(DAY(f"{year}-01-01"), 500, "month"), MembershipDues(DAY(f"{year}-04-01"), 0, "month")
    configure(archive, played[0].season_id, money=money.set_for(["doppelkopf"]), membership=dues)
    return played
