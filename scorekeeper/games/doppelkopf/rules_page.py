"""The rules of one night in words. A reading decides what the Topf house rules leave open."""

from collections.abc import Iterator

from scorekeeper.games.doppelkopf import card_rules, names
from scorekeeper.games.doppelkopf.rules import PRESETS, DokoRules
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import DOT, listed


def summary(rules: DokoRules) -> str:
    name = names.preset(rules.preset)
    parts = [name if rules == PRESETS[rules.preset] else _("{preset}, adapted").format(preset=name)]
    if rules.pot is not None:
        parts.append(_("Topf of {points}").format(points=rules.pot))
    elif (hands := rules.hands_per_player) is not None:
        parts.append(plural("{count} hand each", "{count} hands each", hands))
    else:
        parts.append(_("open end"))
    if count := rules.pflichtsoli:
        parts.append(plural("{count} Pflichtsolo", "{count} Pflichtsoli", count))
    parts.append(_("calls double") if rules.calls == "double" else _("calls add 2"))
    parts.append(_("no Bock") if not rules.bock_triggers else _("Bock") if rules.max_bock == 1 else _("Doppelbock"))
    return DOT.join([*parts, *(names.kind(kind) for kind in dict.fromkeys(rules.closing_rounds))])


def chapters(rules: DokoRules) -> list[Chapter]:
    computed = {
        _("The course of the night"): _course(rules),
        _("Who wins"): _winning(rules),
        _("What a hand is worth"): _worth(rules),
        _("Bock"): _bock(rules),
        _("Solos"): _solos(rules),
        _("Ka-Da-Mu"): _kadamu(rules),
        _("Schwarze Sau"): _schwarze_sau(rules),
    }
    found = [Chapter(title, tuple(lines)) for title, lines in computed.items()] + card_rules.chapters(rules)
    return [chapter for chapter in found if chapter.rules]


def _reading(text: str, setting: str = "") -> Rule:
    return Rule(text, reading=True, setting=setting)


def _course(rules: DokoRules) -> Iterator[Rule]:
    yield Rule(_("Four play each hand. With five or more the dealer sits out, with six or seven others do too."))
    if rules.pot is not None:
        text = _("The Topf starts at {points}. Open play lasts until it is empty.")
        yield Rule(text.format(points=rules.pot), setting="pot")
        takes = {
            "value": _("A normal game takes its final value from the Topf, once, whoever won."),
            "undoubled": _("A normal game takes its sum before any doubling from the Topf, whoever won."),
            "winners": _("A normal game takes all its plus points from the Topf, whoever won."),
        }
        yield _reading(takes[rules.pot_takes], "pot_takes")
        yield _reading(_("Hochzeit and Armut take from the Topf like normal games."))
        yield Rule(_("So does a Heimliche Hochzeit. Solos leave the Topf alone."))
        yield _reading(_("The hand that empties the Topf counts in full."))
    elif (hands := rules.hands_per_player) is not None:
        text = ngettext(
            "The night has {count} hand for each player, Pflichtsoli included.",
            "The night has {count} hands for each player, Pflichtsoli included.",
            hands,
        )
        yield Rule(text.format(count=hands), setting="hands_per_player")
    else:
        yield Rule(_("The night goes on until the table ends it."), setting="hands_per_player")
        return
    after = [_("the Pflichtsoli still owed")] if rules.pflichtsoli else []
    after += [_("the Nachspiele still owed")] if rules.replays else []
    after += [names.kind(kind) for kind in dict.fromkeys(rules.closing_rounds)]
    if after:
        yield Rule(_("At the end come, in this order: {parts}.").format(parts=listed(after)), setting="closing_rounds")
    if rules.closing_rounds:
        yield _reading(_("A closing round has one hand for each person at the table."))


def _winning(rules: DokoRules) -> Iterator[Rule]:
    text = _("Winning and counting follow the Deutscher Doppelkopf-Verband, unless this page says otherwise.")
    yield Rule(text, reading=rules.preset != "ddv")
    yield Rule(_("Re needs 121 Augen. If only Kontra was called, 120 are enough."))
    yield Rule(
        _("A side that made an Absage has to keep it, or the other side wins. If both miss theirs, nobody wins.")
    )
    if rules.nines:
        yield Rule(_("Schwarz means no trick at all. A trick without Augen is still a trick."), setting="nines")


def _worth(rules: DokoRules) -> Iterator[Rule]:
    yield Rule(_("The winners get 1 point, and 1 more each for keeping the others under 90, 60, 30 and schwarz."))
    yield Rule(_("Each step of an Absage gives the winners 1 point, whichever side said it."))
    yield Rule(_("Reaching 120 against no 90, 90 against no 60, 60 against no 30 or 30 against schwarz gives 1 each."))
    text = _("Kontra gets 1 point for beating two Re players (gegen die Alten).")
    if not rules.gegen_die_alten:
        text = _("There is no point for gegen die Alten.")
    yield Rule(text, reading=rules.preset != "ddv", setting="gegen_die_alten")
    if rules.extras:
        extras = listed(names.extra(key) for key in dict.fromkeys(rules.extras))
        yield Rule(_("Sonderpunkte, 1 each for either side: {extras}.").format(extras=extras), setting="extras")
        text = _("A solo pays the Sonderpunkte that are possible in it.")
        if not rules.solo_extras:
            text = _("A solo pays no Sonderpunkte.")
        yield Rule(text, reading=rules.preset != "ddv", setting="solo_extras")
    else:
        yield Rule(_("No Sonderpunkte are paid."), setting="extras")
    text = _("The two sides' points are set against each other. Then Re doubles, and so does Kontra.")
    if rules.calls == "add":
        text = _("Re and Kontra each give the winners 2 points. The two sides' points are set against each other.")
    yield Rule(text, setting="calls")
    yield Rule(_("Whoever plays alone wins or loses three times the value."))
    writing = {
        "plus_minus": _("Plus and minus points are written, so each hand adds up to zero."),
        "plus": _("Only plus points are written."),
        "minus": _("Only minus points are written."),
    }
    yield Rule(writing[rules.writing], setting="writing")


def _bock(rules: DokoRules) -> Iterator[Rule]:
    if not rules.bock_triggers:
        yield Rule(_("There is no Bock unless the table calls for it."), setting="bock_triggers")
        return
    triggers = listed(names.trigger(key) for key in dict.fromkeys(rules.bock_triggers))
    yield Rule(_("Each of these starts a Bock round: {triggers}.").format(triggers=triggers), setting="bock_triggers")
    yield Rule(_("A Bock round doubles one hand for each person at the table."))
    text = _("Several reasons in one hand start a round each.")
    if not rules.bock_per_trigger:
        text = _("Several reasons in one hand start only one round.")
    yield _reading(text, "bock_per_trigger")
    text = _("Rounds overlap, up to {count} doublings on one hand. Any more wait their turn.")
    if rules.max_bock == 1:
        text = _("There is no Doppelbock: a new round waits for the running one.")
    yield Rule(text.format(count=rules.max_bock), setting="max_bock")
    yield _reading(_("Every hand uses up Bock, solos and Vorführungen too."))
    yield _reading(_("Bock that is left at the end of the night lapses."))


def _solos(rules: DokoRules) -> Iterator[Rule]:
    solos = listed(names.full_solo(key) for key in dict.fromkeys(rules.solos)) or _("none")
    yield Rule(_("Allowed solos: {solos}.").format(solos=solos), setting="solos")
    yield Rule(_("A Hochzeit without a partner pays three times, but is neither Pflichtsolo nor Lustsolo."))
    if rules.pflichtsoli:
        yield from _pflichtsoli(rules)
    yield Rule(_("In a Lustsolo seat 1 leads as usual, and afterwards the deal moves on."))
    if not rules.replays:
        return
    yield Rule(_("After a won Lustsolo everyone else at the table owes it as a Nachspiel."), setting="replays")
    yield _reading(_("A Farbsolo is replayed in the same suit."))
    text = _("Calls are allowed in a Nachspiel.") if rules.replay_calls else _("A Nachspiel is played without calls.")
    yield _reading(text, "replay_calls")
    yield Rule(_("During open play you may pick any Nachspiel you owe. The rest are vorgeführt, oldest first."))
    yield _reading(_("For a vorgeführtes Nachspiel the deal goes to whoever puts the soloist in seat 2, Mittelhand."))


def _pflichtsoli(rules: DokoRules) -> Iterator[Rule]:
    text = ngettext(
        "Everyone owes {count} Pflichtsolo. It comes before any Lustsolo, and the soloist leads.",
        "Everyone owes {count} Pflichtsoli. They come before any Lustsolo, and the soloist leads.",
        rules.pflichtsoli,
    )
    yield Rule(text.format(count=rules.pflichtsoli), setting="pflichtsoli")
    if rules.distinct_pflichtsoli:
        text = _("Nobody plays the same solo twice as a Pflichtsolo. The four Farbsoli count as one.")
        yield Rule(text, setting="distinct_pflichtsoli")
    if rules.max_redeals is None:
        yield Rule(_("After a Pflichtsolo the same dealer deals again."), setting="max_redeals")
    elif rules.max_redeals == 0:
        yield Rule(_("After a Pflichtsolo the deal moves on."), setting="max_redeals")
    else:
        text = _("After a Pflichtsolo the same dealer deals again, but no more than {deals} deals running in all.")
        yield _reading(text.format(deals=rules.max_redeals + 1), "max_redeals")
    yield _reading(_("Those who owe the most Pflichtsoli are vorgeführt first, and of them the lowest seat."))
    yield Rule(_("After a vorgeführtes Pflichtsolo the deal moves on."), reading=rules.preset != "ddv")
    if rules.forced_solos:
        solos = listed(names.full_solo(key) for key in dict.fromkeys(rules.forced_solos))
        yield Rule(
            _("Also allowed in a vorgeführtes Pflichtsolo: {solos}.").format(solos=solos), setting="forced_solos"
        )


def _kadamu(rules: DokoRules) -> Iterator[Rule]:
    if "kadamu" in rules.closing_rounds:
        text = _("Seat 1 can take the Stock, seat 2 may, seat 3 must. Seat 4 is not asked.")
        if rules.kadamu_must_seat == 4:
            text = _("Seat 1 can take the Stock, seats 2 and 3 may, seat 4 must.")
        yield _reading(text, "kadamu_must_seat")
        yield Rule(_("Whoever takes it plays a solo. The one who had to take it leads; otherwise seat 1 does."))


def _schwarze_sau(rules: DokoRules) -> Iterator[Rule]:
    if "schwarze_sau" in rules.closing_rounds:
        yield _reading(_("The soloist needs 121 Augen, and loses at 120:120 even if only Kontra was called."))
        yield _reading(_("If the second Pik-Dame takes the last trick as that player's first, the sides swap Augen."))
        yield Rule(_("Each player without a trick doubles the value once more."))
        if rules.solo_extras and rules.extras:
            yield Rule(
                _("Dolle, Herzstich and Charlie are possible whatever the solo, since the hand starts normally.")
            )
