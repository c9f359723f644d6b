"""Sample hands that show what the settings do. The game itself scores them."""

from msgspec import structs

from scorekeeper.games.base import Game
from scorekeeper.games.doppelkopf import announcing, names
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.doppelkopf.hands import DokoRow, Played
from scorekeeper.games.doppelkopf.rules import SOLOS, DokoRules
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, signed

Doko = Game[DokoRules, DokoState, Played]

_FOUR = ("Anna", "Bernd", "Clara", "Dora")


def sample(game: Doko, rules: DokoRules) -> list[str]:
    """One paragraph for each hand: what happened, and on further lines what the rules make of it."""
    start = game.settle(game.start(rules, _FOUR))
    normal = Hand(
        kind="normal",
        re=("Anna", "Clara"),
        result=85,
        re_call="re",
        kontra_call="kontra",
        re_extras=("dolle",),
        kontra_extras=("fuchs", "herzstich"),
    )
    solo = Hand(
        kind="pflichtsolo" if rules.pflichtsoli else "lustsolo",
        re=("Bernd",),
        solo=next(iter(rules.solos), SOLOS[0]),
        result=240,
        re_extras=("doppelkopf",),
    )
    first = game.step(start, normal)
    second = game.step(first.after, Hand(kind="normal", re=("Anna", "Dora"), result=120, re_extras=("charlie",)))
    solo_story = _("On another night Bernd opens with a {solo}: 240 Augen and a Doppelkopf.")
    return [
        _told(
            game,
            first,
            _("Anna and Clara call Re, get Kontra and reach 85 Augen with a Dolle. Kontra has Fuchs and Herzstich."),
        ),
        _told(game, second, _("The next hand ends 120:120. Anna and Dora are Re and have Charlie.")),
        _told(game, game.step(start, solo), solo_story.format(solo=names.full_solo(solo.solo or SOLOS[0]))),
        _duties(game, rules),
        _course(game, start),
    ]


def _told(game: Doko, row: DokoRow, story: str) -> str:
    points = DOT.join(f"{name} {signed(row.points[name])}" for name in _FOUR)
    effects = DOT.join([*game.effects(row), game.headline(row.after).split(DOT)[0]])
    return "\n".join([story, *game.arithmetic(row), points, effects])


def _duties(game: Doko, rules: DokoRules) -> str:
    """What the table is told after the solos that the settings may forbid."""
    queens = Hand(kind="pflichtsolo", re=("Dora",), solo="damen", result="re")
    state = game.settle(game.start(rules, _FOUR))
    tries = []
    if rules.pflichtsoli > 1:
        tries.append((_("Dora plays Queens as a Pflichtsolo twice"), game.step(game.step(state, queens).after, queens)))
    if rules.pflichtsoli:
        forced = game.settle(game.start(structs.replace(rules, pot=0), _FOUR))
        kings = structs.replace(queens, re=(forced.turn.soloist or "",), solo="koenig")
        tries.append((_("A Kings solo when vorgeführt"), game.step(forced, kings)))
    free = game.settle(game.start(structs.replace(rules, pflichtsoli=0), _FOUR))
    won = game.step(free, structs.replace(queens, kind="lustsolo"))
    tries.append((_("Dora wins a Lustsolo with Queens"), won))
    if rules.replays:
        replay = structs.replace(queens, kind="nachspiel", re=("Anna",), re_call="re")
        tries.append((_("Anna replays it and calls Re"), game.step(won.after, replay)))
    lines = [story + ": " + (" ".join(game.warning_texts(row)) or _("allowed")) for story, row in tries]
    return "\n".join([_("Is that allowed?"), *lines])


def _course(game: Doko, start: DokoState) -> str:
    lines = [_("The whole night, with four at the table"), announcing.progress(start)]
    if owed := sum(start.owed.values()):
        lines.append(ngettext("{count} Pflichtsolo", "{count} Pflichtsoli", owed).format(count=owed))
    for kind in dict.fromkeys(start.rules.closing_rounds):
        only_this = structs.replace(start.rules, pot=0, pflichtsoli=0, closing_rounds=(kind,))
        lines.append(f"{names.kind(kind)}: {game.headline(game.settle(game.start(only_this, _FOUR)))}")
    return "\n".join(lines)
