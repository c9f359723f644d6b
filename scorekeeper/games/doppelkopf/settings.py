"""Every setting of Doppelkopf, grouped and explained in a player's words."""

from scorekeeper.games.doppelkopf import names
from scorekeeper.games.doppelkopf.rules import (
    CLOSING_ROUNDS,
    MOST_DOUBLINGS,
    MOST_EXTRAS,
    MOST_HANDS,
    MOST_PFLICHTSOLI,
    MOST_POT,
    SOLOS,
)
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _


def settings() -> list[Setting]:
    return [*_length(), *_counting(), *_bock(), *_solos(), *_closing()]


def _length() -> list[Setting]:
    group = _("Length of the night")
    return [
        Setting(
            "pot",
            group,
            _("Points in the Topf"),
            _("Normal games use them up. Once the Topf is empty, the last part of the night begins."),
            "number",
            high=MOST_POT,
            none=_("No Topf"),
        ),
        Setting(
            "pot_takes",
            group,
            _("What a hand takes from the Topf"),
            _("The more a hand takes, the shorter the night."),
            "choice",
            (
                ("value", _("Its final value")),
                ("undoubled", _("Its sum before doubling")),
                ("winners", _("All its plus points")),
            ),
        ),
        Setting(
            "hands_per_player",
            group,
            _("Hands for each player"),
            _("Counts only without a Topf. With 6, four players play 24 hands, Pflichtsoli included."),
            "number",
            high=MOST_HANDS,
            none=_("No limit"),
        ),
    ]


def _counting() -> list[Setting]:
    group = _("Counting")
    return [
        Setting(
            "calls",
            group,
            _("What Re and Kontra do"),
            _("Each of the two calls either doubles the hand or adds two points to it."),
            "choice",
            (("double", _("They double")), ("add", _("They add 2"))),
        ),
        Setting(
            "gegen_die_alten",
            group,
            _("A point for gegen die Alten"),
            _("Kontra gets one more point for beating two Re players."),
            "switch",
        ),
        Setting(
            "extras",
            group,
            _("Sonderpunkte that are paid"),
            _("One point each for the side that made it, whether it wins or loses."),
            "several",
            tuple((key, names.extra(key)) for key in MOST_EXTRAS),
        ),
        Setting(
            "solo_extras",
            group,
            _("Sonderpunkte in a solo too"),
            _("Only those that the solo makes possible: there is no Fuchs in a Queens solo."),
            "switch",
        ),
        Setting(
            "writing",
            group,
            _("What is written down"),
            _("Some tables write only the winners' points or only the losers'. The highest total always leads."),
            "choice",
            (("plus_minus", _("Plus and minus")), ("plus", _("Plus only")), ("minus", _("Minus only"))),
        ),
        Setting(
            "nines",
            group,
            _("Play with nines"),
            _("48 cards instead of 40. A trick can then hold no Augen, so 240 Augen need not be schwarz."),
            "switch",
        ),
    ]


def _bock() -> list[Setting]:
    group = _("Bock")
    return [
        Setting(
            "bock_triggers",
            group,
            _("What starts a Bock round"),
            _("A Bock round doubles one hand for each person at the table. Choose nothing to play without Bock."),
            "several",
            tuple((key, names.trigger(key)) for key in names.TRIGGERS),
        ),
        Setting(
            "bock_per_trigger",
            group,
            _("A round for each reason"),
            _("A hand with two reasons for Bock starts two rounds instead of one."),
            "switch",
        ),
        Setting(
            "max_bock",
            group,
            _("Most Bock doublings on one hand"),
            _("With 1, a new round waits for the running one. With 2, they overlap as Doppelbock."),
            "number",
            low=1,
            high=MOST_DOUBLINGS,
        ),
    ]


def _solos() -> list[Setting]:
    group = _("Solos")
    solos = tuple((key, names.solo(key)) for key in SOLOS)
    return [
        Setting("solos", group, _("Allowed solos"), _("The Diamonds solo is the Trumpfsolo."), "several", solos),
        Setting(
            "pflichtsoli",
            group,
            _("Pflichtsoli for each player"),
            _("Whoever has not played them in time is vorgeführt and must play whatever the cards."),
            "number",
            high=MOST_PFLICHTSOLI,
        ),
        Setting(
            "distinct_pflichtsoli",
            group,
            _("Pflichtsoli must differ"),
            _("Nobody plays the same solo twice as a Pflichtsolo. The four Farbsoli count as one."),
            "switch",
        ),
        Setting(
            "max_redeals",
            group,
            _("Dealing again after a Pflichtsolo"),
            _("How many times running the same dealer deals again. With 0, the deal always moves on."),
            "number",
            high=MOST_HANDS,
            none=_("No limit"),
        ),
        Setting(
            "forced_solos",
            group,
            _("Also allowed when vorgeführt"),
            _("A way out for someone who is made to play a Pflichtsolo."),
            "several",
            solos,
        ),
        Setting(
            "replays",
            group,
            _("A won Lustsolo is replayed"),
            _("Everyone else at the table then owes the same solo as a Nachspiel."),
            "switch",
        ),
        Setting(
            "replay_calls",
            group,
            _("Calls in a Nachspiel"),
            _("Re, Kontra and Absagen are allowed when a solo is replayed."),
            "switch",
        ),
    ]


def _closing() -> list[Setting]:
    group = _("Closing rounds")
    return [
        Setting(
            "closing_rounds",
            group,
            _("Rounds at the end of the night"),
            _("Rounds of solos, one hand for each person, played in the order of their numbers."),
            "several",
            tuple((key, names.kind(key)) for key in CLOSING_ROUNDS),
            ordered=True,
        ),
        Setting(
            "kadamu_must_seat",
            group,
            _("Who must in Ka-Da-Mu"),
            _("Seat 1 can take the Stock, the next may, and this seat must if nobody else did."),
            "choice",
            ((3, _("Seat 3")), (4, _("Seat 4"))),
        ),
    ]
