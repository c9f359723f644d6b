"""Every setting of Doppelkopf, grouped and explained in a player's words."""

from typing import get_args

from scorekeeper.games.doppelkopf import names, setting_tables
from scorekeeper.games.doppelkopf.rules import (
    CLOSING_ROUNDS,
    MOST_DOUBLINGS,
    MOST_EXTRAS,
    MOST_HANDS,
    MOST_PFLICHTSOLI,
    MOST_POT,
    MOST_PRICE,
    SOLOS,
    ChosenSolo,
    DokoRules,
    Kind,
)
from scorekeeper.games.wording import Setting
from scorekeeper.i18n import _


def settings() -> list[Setting]:
    return [*_counting(), *_extras(), *_bock(), *_solos(), *_night()]


def idle(rules: DokoRules) -> set[str]:
    """The settings that change nothing in a night played by these rules.

    Bock's are never among them: the table can start a Bockrunde whatever the triggers.
    """
    effective = {
        "pot_takes": rules.pot is not None,
        "hands_per_player": rules.pot is None,
        "call_points": rules.calls == "add",
        "undoubled": rules.calls == "double" or any(own.to == "doubles" for own in rules.own_extras),
        "solo_extras": rules.extras,
        "distinct_pflichtsoli": rules.pflichtsoli,
        "forced_solos": rules.pflichtsoli,
        "max_redeals": rules.played(rules.redeal_after),
        "replay_calls": rules.replays,
        "replay_any_suit": rules.replays,
        "kadamu_must_seat": "kadamu" in rules.closing_rounds,
    }
    return {key for key, effect in effective.items() if not effect}


def _counting() -> list[Setting]:
    group = _("Counting")
    return [
        Setting(
            "calls",
            group,
            _("What Re and Kontra do"),
            _("Each of the two calls either doubles the hand or adds points to it."),
            "choice",
            (("double", _("They double")), ("add", _("They add points"))),
            common=True,
        ),
        Setting(
            "call_points",
            group,
            _("Points for Re and for Kontra"),
            _("What each of the two calls adds."),
            "number",
            high=MOST_PRICE,
        ),
        Setting(
            "undoubled",
            group,
            _("Not doubled by calls"),
            _("These points are added after the doubling. Bock still doubles them."),
            "several",
            (("extras", _("Sonderpunkte")), ("alten", _("Gegen die Alten")), ("solo", _("The points for a solo"))),
        ),
        Setting(
            "writing",
            group,
            _("What is written down"),
            _("Some tables write only the winners' points or only the losers'. The highest total always leads."),
            "choice",
            (("plus_minus", _("Plus and minus")), ("plus", _("Plus only")), ("minus", _("Minus only"))),
            common=True,
        ),
        Setting(
            "absage_points",
            group,
            _("Points for each Absage"),
            _("No 90 is one Absage, no 60 two, and so on."),
            "number",
            high=MOST_PRICE,
        ),
        Setting(
            "lost_absage",
            group,
            _("A missed Absage"),
            _("The other side wins and gets the points for the Absage. And beyond that?"),
            "choice",
            (
                ("reached", _("A point for 120 against no 90, and so on")),
                ("plain", _("Nothing more")),
                ("twice", _("The Absage counts twice")),
                ("as_made", _("As if the winners had made it")),
            ),
        ),
        Setting(
            "at_120",
            group,
            _("At 120:120"),
            _("Who wins when nobody made an Absage."),
            "choice",
            (
                ("ddv", _("Kontra, unless only Kontra called")),
                ("kontra", _("Always Kontra")),
                ("bare", _("Kontra, with no point for winning")),
            ),
        ),
        Setting(
            "feigheit",
            group,
            _("Feigheit: steps that may stay uncalled"),
            _("A pair that calls too little loses instead. Winning is one step, under 90 a second, and so on."),
            "number",
            high=MOST_HANDS,
            none=_("No Feigheit"),
            usual=2,
        ),
        Setting(
            "nines",
            group,
            _("Play with nines"),
            _("48 cards instead of 40. A trick can then hold no Augen, so 240 Augen need not be schwarz."),
            "switch",
        ),
    ]


def _extras() -> list[Setting]:
    group = _("Sonderpunkte")
    return [
        Setting(
            "extras",
            group,
            _("Sonderpunkte that are paid"),
            _("One point each for the side that made it, whether it wins or loses."),
            "several",
            tuple((key, names.extra(key)) for key in MOST_EXTRAS),
            common=True,
        ),
        Setting(
            "gegen_die_alten",
            group,
            _("A point for gegen die Alten"),
            _("Kontra gets one more point for beating two Re players."),
            "switch",
            common=True,
        ),
        Setting(
            "solo_extras",
            group,
            _("Sonderpunkte in a solo too"),
            _("Only those that the solo makes possible: there is no Fuchs in a Queens solo."),
            "switch",
        ),
        Setting(
            "hochzeit_points",
            group,
            _("Premium for a Hochzeit"),
            _("Won or lost, its holder gets this from each of the other three."),
            "number",
            high=MOST_PRICE,
        ),
        setting_tables.own_extras(group),
    ]


def _bock() -> list[Setting]:
    group = _("Bock")
    kinds = tuple((key, names.kind(key)) for key in get_args(Kind))
    return [
        Setting(
            "bock_triggers",
            group,
            _("What starts a Bock round"),
            _("These start a Bockrunde by themselves. Choose nothing if none does at your table."),
            "several",
            tuple((key, names.trigger(key)) for key in names.TRIGGERS),
            common=True,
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
        Setting(
            "bock_hands",
            group,
            _("Hands in a Bock round"),
            _("Usually as many as there are people at the table."),
            "number",
            low=1,
            high=MOST_HANDS,
            none=_("One for each person"),
            usual=4,
        ),
        Setting(
            "bock_points",
            group,
            _("Points for Bock"),
            _("Some tables give the winner fixed points for each Bock instead of doubling."),
            "number",
            high=MOST_PRICE,
            none=_("Bock doubles"),
            usual=2,
        ),
        Setting(
            "bock_in_bock",
            group,
            _("A reason for Bock during Bock"),
            _("What happens while Bock hands are still to be played."),
            "choice",
            (("add", _("A round is added")), ("ignore", _("It does not count")), ("restart", _("Bock starts afresh"))),
        ),
        Setting(
            "bock_skips",
            group,
            _("Hands that Bock does not affect"),
            _("They count as they would without Bock."),
            "several",
            kinds,
        ),
        Setting(
            "bock_waits",
            group,
            _("Hands that do not use Bock up"),
            _("After them, as many Bock hands are left as before."),
            "several",
            kinds,
        ),
    ]


def _solos() -> list[Setting]:
    group = _("Solos")
    solos = tuple((key, names.solo(key)) for key in SOLOS)
    chosen = tuple((key, names.kind(key)) for key in get_args(ChosenSolo))
    return [
        Setting("solos", group, _("Allowed solos"), _("The Diamonds solo is the Trumpfsolo."), "several", solos),
        setting_tables.own_solos(group),
        setting_tables.solo_points(group),
        Setting(
            "solo_times",
            group,
            _("What the soloist is written"),
            _("Each of the other three is written the hand's value once."),
            "choice",
            ((3, _("Three times the value")), (1, _("The value once"))),
        ),
        Setting(
            "solo_leads",
            group,
            _("The soloist leads in"),
            _("Otherwise the player to the dealer's left leads."),
            "several",
            chosen,
        ),
        Setting(
            "redeal_after",
            group,
            _("The same dealer deals again after"),
            _("Otherwise the deal moves on."),
            "several",
            chosen,
        ),
        Setting(
            "max_redeals",
            group,
            _("Dealing again, at most"),
            _("How many times running the same dealer deals again. With 0, the deal always moves on."),
            "number",
            high=MOST_HANDS,
            none=_("No limit"),
        ),
        Setting(
            "pflichtsoli",
            group,
            _("Pflichtsoli for each player"),
            _("Whoever has not played them in time is vorgeführt and must play whatever the cards."),
            "number",
            high=MOST_PFLICHTSOLI,
            common=True,
        ),
        Setting(
            "distinct_pflichtsoli",
            group,
            _("Pflichtsoli must differ"),
            _("Nobody plays the same solo twice as a Pflichtsolo. The four Farbsoli count as one."),
            "switch",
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
        Setting(
            "replay_any_suit",
            group,
            _("A Farbsolo is replayed in any suit"),
            _("Whoever owes a Hearts solo may play Spades instead."),
            "switch",
        ),
    ]


def _night() -> list[Setting]:
    group = _("The night")
    return [
        Setting(
            "pot",
            group,
            _("Points in the Topf"),
            _("Normal games use them up. Once the Topf is empty, the last part of the night begins."),
            "number",
            high=MOST_POT,
            none=_("No Topf"),
            common=True,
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
            _("With 6, four players play 24 hands, Pflichtsoli included."),
            "number",
            common=True,
            high=MOST_HANDS,
            none=_("No limit"),
        ),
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
        setting_tables.sit_out(group),
    ]
