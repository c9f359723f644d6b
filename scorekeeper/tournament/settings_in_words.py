"""A tournament's settings, a line for each thing that can be changed on its own."""

from collections.abc import Iterator

from scorekeeper.i18n import _, pgettext, plural
from scorekeeper.text import DOT, euros, listed, number
from scorekeeper.tournament.announcements import how_ranked
from scorekeeper.tournament.model import Tournament
from scorekeeper.tournament.prize_giving import award_heading, gift


def settings_in_words(tournament: Tournament) -> Iterator[str]:
    """All but who is here."""
    settings = tournament.settings
    yield tournament.kind
    yield plural("{count} round", "{count} rounds", settings.rounds)
    yield _("Startgeld: {amount}").format(amount=euros(settings.fee))
    yield _("Prizes {amounts}").format(amounts=DOT.join(f"{percent}\u00a0%" for percent in settings.prizes) or "–")
    yield how_ranked(tournament)
    labelled = [
        (_("At a table"), _("{low} players").format(low=settings.table_size)),
        (_("Who sits together"), _("Always new opponents") if settings.draw == "mix" else _("The leaders at table 1")),
        (_("The first round"), _("In the order of signing up") if settings.seeded else _("By lot")),
        (_("Time for a round"), f"{settings.minutes} " + _("minutes") if settings.minutes else _("no time limit")),
        (_("Place points"), ", ".join(map(number, settings.place_points))),
        (_("A missed round counts"), _("The round's worst result") if settings.missed == "worst" else _("0 points")),
        (_("Count for a team"), str(settings.team_size or _("as many as the smallest has"))),
        (_("The lot"), ", ".join(settings.lot)),
        *((_("Fixed table of {name}").format(name=name), str(table)) for name, table in settings.fixed.items()),
        *((_("Who stays apart"), listed(group)) for group in settings.apart),
        *((_("Disqualified"), name) for name in settings.excluded),
        *((name + DOT + pgettext("tournament", "Team"), team) for name, team in settings.team_of.items()),
        *((name + DOT + _("Home club"), club) for name, club in settings.clubs.items()),
    ]
    for award in settings.awards:
        words = [euros(award.cents) if award.cents else "", gift(award), listed(award.among or ())]
        labelled.append((award_heading(settings, award), DOT.join(filter(None, words))))
    yield from (f"{label}: {words or '–'}" for label, words in labelled)
