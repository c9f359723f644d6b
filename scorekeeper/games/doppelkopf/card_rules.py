"""The rules that are shown but not computed, since the program never sees the cards."""

from scorekeeper.games.doppelkopf.rules import DokoRules
from scorekeeper.games.wording import Chapter, Rule
from scorekeeper.i18n import _


def chapters(rules: DokoRules) -> list[Chapter]:
    found = {_("The cards"): _cards(rules), _("How Sonderpunkte are made"): _extras(rules)}
    if "kadamu" in rules.closing_rounds:
        found[_("Playing Ka-Da-Mu")] = [
            Rule(_("The dealer puts four cards aside as the Stock.")),
            Rule(_("The soloist picks them up, discards any four and names one of the allowed solos.")),
            Rule(_("Solos that are kept for a Vorführung are not allowed, not even for the one who must.")),
        ]
    if "schwarze_sau" in rules.closing_rounds:
        found[_("Playing Schwarze Sau")] = [
            Rule(_("There is no Stock. Trumps are as in a normal game until the second Pik-Dame falls.")),
            Rule(
                _("That trick is the Klärungsstich. Whoever takes it is the soloist and names an allowed solo at once.")
            ),
            Rule(_("Until then there are no Schweinchen, no Fuchs is caught, and the second does not beat the first.")),
            Rule(_("Re and Kontra are called with the first card after it, and only then.")),
            Rule(_("Each further Absage may come four cards later.")),
            Rule(_("If one of the last two tricks is the Klärungsstich, there are no calls.")),
        ]
    return [Chapter(title, tuple(lines), computed=False) for title, lines in found.items()]


def _cards(rules: DokoRules) -> list[Rule]:
    deck = _("48 cards, with the nines.") if rules.nines else _("40 cards, without the nines.")
    lines = [Rule(deck, setting="nines"), Rule(_("The two tens of hearts, the Dollen, are the highest trumps."))]
    if rules.preset == "topf":
        lines += [
            Rule(_("The second Dolle beats the first, and so does the second Fuchs") + "."),
            Rule(
                _("Both Füchse in one hand are Schweinchen, if announced before the first card. No Hyperschweinchen.")
            ),
            Rule(_("Vorbehalte rank: five kings (thrown in), Pflichtsolo, Lustsolo, then Hochzeit and Armut by seat.")),
        ]
    elif rules.preset == "ddv":
        lines += [
            Rule(_("Of two equal cards the first one wins. There are no Schweinchen, no Armut and no throwing in.")),
            Rule(_("Vorbehalte rank: Pflichtsolo, Lustsolo, Hochzeit.")),
        ]
    else:
        lines.append(Rule(_("Agree on the second Dolle, Schweinchen, Armut and throwing in before the first deal.")))
    return lines


def _extras(rules: DokoRules) -> list[Rule]:
    texts = {
        "dolle": _("Dolle: catching a Dolle of the other side."),
        "fuchs": _("Fuchs: catching an ace of diamonds of the other side."),
        "herzstich": _("Herzstich: a trick of four plain hearts, in a normal game or a Farbsolo."),
        "charlie": _("Charlie: a jack of clubs takes the last trick."),
        "doppelkopf": _("Doppelkopf: a trick of 40 Augen or more."),
        "charlie_caught": _("Charlie caught: taking a jack of clubs of the other side in the last trick."),
        "fuchs_last": _("Fuchs in the last trick: an ace of diamonds takes the last trick."),
    }
    return [Rule(text) for key, text in texts.items() if key in rules.extras]
