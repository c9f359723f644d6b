"""The rules of one night in words. A reading decides what the Topf house rules leave open."""

from collections.abc import Iterable, Iterator

from scorekeeper.games.doppelkopf import card_rules, names
from scorekeeper.games.doppelkopf.bock import by_call_only
from scorekeeper.games.doppelkopf.rules import LONE_SORTS, DokoRules, OwnExtra
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.text import DOT, listed


def summary(rules: DokoRules, name: str) -> str:
    parts = [name]
    if rules.pot is not None:
        parts.append(_("Topf of {points}").format(points=rules.pot))
    elif (hands := rules.hands_per_player) is not None:
        parts.append(plural("{count} hand each", "{count} hands each", hands))
    else:
        parts.append(_("open end"))
    if count := rules.pflichtsoli:
        parts.append(plural("{count} Pflichtsolo", "{count} Pflichtsoli", count))
    parts.append(
        _("calls double") if rules.calls == "double" else _("calls add {points}").format(points=rules.call_points)
    )
    if rules.bock_triggers:
        parts.append(_("Bock") if rules.max_bock == 1 else _("Doppelbock"))
    else:
        parts.append(_("Bock when called") if by_call_only(rules) else _("no Bock"))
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


def _kinds(kinds: Iterable[str]) -> str:
    return listed(names.kind(kind) for kind in dict.fromkeys(kinds))


def _course(rules: DokoRules) -> Iterator[Rule]:
    text = _(
        "Four play each hand. With five or more the dealer sits out. Counted from his left, so does number {six} "
        "with six at the table, and so do numbers {seven} with seven."
    )
    six, seven = (listed(map(str, sorted(rules.sit_out[count]))) for count in "67")
    yield Rule(text.format(six=six, seven=seven), setting="sit_out")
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
    split = {
        "ddv": _("Re needs 121 Augen. If only Kontra was called, 120 are enough."),
        "kontra": _("Re needs 121 Augen, even if only Kontra was called."),
        "bare": _("Re needs 121 Augen, even if only Kontra was called. At 120:120 there is no point for winning."),
    }
    yield Rule(split[rules.at_120], setting="at_120")
    yield Rule(
        _("A side that made an Absage has to keep it, or the other side wins. If both miss theirs, nobody wins.")
    )
    if rules.feigheit is not None:
        text = _(
            "Feigheit: winning, under 90, under 60, under 30 and schwarz are a step each. If a winning pair leaves "
            "more than {steps} of its steps uncalled, the others win instead and get 1 point for each step beyond "
            "that. Sonderpunkte and doublings stay; all other points lapse."
        )
        yield Rule(text.format(steps=rules.feigheit), setting="feigheit")
    if rules.nines:
        yield Rule(_("Schwarz means no trick at all. A trick without Augen is still a trick."), setting="nines")


def _worth(rules: DokoRules) -> Iterator[Rule]:
    yield Rule(_("The winners get 1 point, and 1 more each for keeping the others under 90, 60, 30 and schwarz."))
    text = ngettext(
        "Each step of an Absage gives the winners {count} point, whichever side said it.",
        "Each step of an Absage gives the winners {count} points, whichever side said it.",
        rules.absage_points,
    )
    if not rules.absage_points:
        text = _("An Absage brings no points of its own.")
    yield Rule(text.format(count=rules.absage_points), setting="absage_points")
    missed = {
        "reached": _(
            "Reaching 120 against no 90, 90 against no 60, 60 against no 30 or 30 against schwarz gives 1 each."
        ),
        "plain": _("A missed Absage costs its steps and nothing more, however far it was missed."),
        "twice": _("The steps of a missed Absage count twice."),
        "as_made": _("A missed Absage is paid as if the winners had made it themselves."),
    }
    yield Rule(missed[rules.lost_absage], setting="lost_absage")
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
    yield from (Rule(_own_extra(own), setting="own_extras") for own in rules.own_extras)
    yield from _solo_points(rules)
    text = _("The two sides' points are set against each other. Then Re doubles, and so does Kontra.")
    if rules.calls == "add":
        text = ngettext(
            "Re and Kontra each give the winners {count} point. The two sides' points are set against each other.",
            "Re and Kontra each give the winners {count} points. The two sides' points are set against each other.",
            rules.call_points,
        ).format(count=rules.call_points)
    yield Rule(text, setting="calls")
    if rules.undoubled:
        parts = {"extras": _("Sonderpunkte"), "alten": _("gegen die Alten"), "solo": _("the points for a solo")}
        text = _("Added only after the calls have doubled, but before Bock: {parts}.")
        yield Rule(
            text.format(parts=listed(parts[key] for key in parts if key in rules.undoubled)), setting="undoubled"
        )
    text = _("Whoever plays alone wins or loses three times the value.")
    if rules.solo_times == 1:
        text = _("Whoever plays alone is written the value once, like the others.")
    yield Rule(text, setting="solo_times")
    if rules.hochzeit_points:
        text = _("Whoever holds a Hochzeit also gets {points} from each of the other three, won or lost.")
        if rules.bock_points is None:
            text += " " + _("Bock doubles that, calls do not.")
        yield Rule(text.format(points=rules.hochzeit_points), setting="hochzeit_points")
    writing = {
        "plus_minus": _("Plus and minus points are written, so each hand adds up to zero.")
        if rules.solo_times == 3
        else _("Plus and minus points are written."),
        "plus": _("Only plus points are written."),
        "minus": _("Only minus points are written."),
    }
    yield Rule(writing[rules.writing], setting="writing")


def _own_extra(own: OwnExtra) -> str:
    effects = {
        "side": _("{word}: {points} for the side that has it."),
        "winner": _("{word}: {points} for the winners, whoever has it."),
        "doubles": _("{word}: doubles the hand like a call."),
    }
    points = ngettext("{count} point", "{count} points", own.points).format(count=own.points)
    sentences = [effects[own.to].format(word=own.word, points=points)]
    if own.most > 1:
        sentences.append(_("Up to {count} times in one hand.").format(count=own.most))
    return " ".join([*sentences, _("It counts in a solo too.") if own.solo else _("It does not count in a solo.")])


def _solo_points(rules: DokoRules) -> Iterator[Rule]:
    """In the order in which they apply: by solo, by sort of hand, any."""
    text = _("{solo}: {won} more if the soloist wins, {lost} more for the others if he loses.")
    labels = {key: names.full_solo(key) for key in rules.all_solos}
    labels |= {key: names.kind(key) for key in LONE_SORTS if key not in labels}
    labels.setdefault("any", _("Any other solo") if len(rules.solo_points) > 1 else _("Every solo"))
    for key, label in labels.items():
        if key in rules.solo_points:
            won, lost = rules.solo_points[key]
            yield Rule(text.format(solo=label, won=won, lost=lost), setting="solo_points")
    if len(rules.solo_points.keys() - {"any"}) > 1:
        yield Rule(_("Where several of these fit, the first one counts."))


def _bock(rules: DokoRules) -> Iterator[Rule]:
    if not rules.bock_triggers:
        yield Rule(_("There is no Bock unless the table calls for it."), setting="bock_triggers")
        if not by_call_only(rules):
            return
    else:
        triggers = listed(names.trigger(key) for key in dict.fromkeys(rules.bock_triggers))
        text = _("Each of these starts a Bock round: {triggers}.")
        yield Rule(text.format(triggers=triggers), setting="bock_triggers")
    yield from _bock_round(rules)
    text = _("Several reasons in one hand start a round each.")
    if not rules.bock_per_trigger:
        text = _("Several reasons in one hand start only one round.")
    yield _reading(text, "bock_per_trigger")
    text = _("Rounds overlap, up to {count} doublings on one hand. Any more wait their turn.")
    if rules.max_bock == 1:
        text = _("There is no Doppelbock: a new round waits for the running one.")
    if rules.max_bock > 1 or rules.bock_in_bock == "add":
        yield Rule(text.format(count=rules.max_bock), setting="max_bock")
    if rules.bock_in_bock == "ignore":
        yield Rule(_("While Bock is running, nothing starts a new round."), setting="bock_in_bock")
    elif rules.bock_in_bock == "restart":
        yield Rule(_("A new reason during Bock cancels what is left, and Bock starts afresh."), setting="bock_in_bock")
    if rules.bock_skips:
        yield Rule(_("Bock does not count in: {kinds}.").format(kinds=_kinds(rules.bock_skips)), setting="bock_skips")
    if rules.bock_waits:
        yield _reading(_("These use no Bock up: {kinds}.").format(kinds=_kinds(rules.bock_waits)), "bock_waits")
    else:
        yield _reading(_("Every hand uses up Bock, solos and Vorführungen too."), "bock_waits")
    yield _reading(_("Bock that is left at the end of the night lapses."))


def _bock_round(rules: DokoRules) -> Iterator[Rule]:
    text = _("A Bock round has one hand for each person at the table.")
    if hands := rules.bock_hands:
        text = ngettext("A Bock round has {count} hand.", "A Bock round has {count} hands.", hands)
    yield Rule(text.format(count=hands), setting="bock_hands")
    text = _("Bock doubles the hand.")
    if rules.bock_points is not None:
        text = _("Bock does not double: each Bock on a hand gives the winners {points} more.")
    yield Rule(text.format(points=rules.bock_points), setting="bock_points")


def _solos(rules: DokoRules) -> Iterator[Rule]:
    solos = listed(names.full_solo(key) for key in dict.fromkeys(rules.solos + rules.own_solos)) or _("none")
    yield Rule(_("Allowed solos: {solos}.").format(solos=solos), setting="solos")
    yield Rule(_("A Hochzeit without a partner is paid like a solo, but is neither Pflichtsolo nor Lustsolo."))
    if rules.pflichtsoli:
        yield from _pflichtsoli(rules)
    yield from _lead_and_deal(rules)
    if not rules.replays:
        return
    yield Rule(_("After a won Lustsolo everyone else at the table owes it as a Nachspiel."), setting="replays")
    text = _("A Farbsolo is replayed in the same suit.")
    yield _reading(_("A Farbsolo may be replayed in any suit.") if rules.replay_any_suit else text, "replay_any_suit")
    text = _("Calls are allowed in a Nachspiel.") if rules.replay_calls else _("A Nachspiel is played without calls.")
    yield _reading(text, "replay_calls")
    yield Rule(_("During open play you may pick any Nachspiel you owe. The rest are vorgeführt, oldest first."))
    yield _reading(_("For a vorgeführtes Nachspiel the deal goes to whoever puts the soloist in seat 2, Mittelhand."))


def _lead_and_deal(rules: DokoRules) -> Iterator[Rule]:
    text = _("In a solo seat 1 leads as usual.")
    if leads := rules.played(rules.solo_leads):
        text = _("The soloist leads in: {kinds}. Otherwise seat 1 does.").format(kinds=_kinds(leads))
        if "nachspiel" in leads:
            text += " " + _("He does not lead in a vorgeführtes Nachspiel.")
    yield Rule(text, setting="solo_leads")
    again = rules.played(rules.redeal_after)
    if not again or rules.max_redeals == 0:
        yield Rule(_("After a solo the deal moves on."), setting="max_redeals" if again else "redeal_after")
        return
    text = _("During open play the same dealer deals again after: {kinds}.")
    yield Rule(text.format(kinds=_kinds(again)), setting="redeal_after")
    if rules.max_redeals is not None:
        text = _("Nobody deals more than {deals} times running.")
        yield _reading(text.format(deals=rules.max_redeals + 1), "max_redeals")


def _pflichtsoli(rules: DokoRules) -> Iterator[Rule]:
    text = ngettext(
        "Everyone owes {count} Pflichtsolo. It comes before any Lustsolo.",
        "Everyone owes {count} Pflichtsoli. They come before any Lustsolo.",
        rules.pflichtsoli,
    )
    yield Rule(text.format(count=rules.pflichtsoli), setting="pflichtsoli")
    if rules.distinct_pflichtsoli:
        text = _("Nobody plays the same solo twice as a Pflichtsolo. The four Farbsoli count as one.")
        yield Rule(text, setting="distinct_pflichtsoli")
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
