"""Sample hands that show what the settings do. The game itself scores them."""

from typing import get_args

from msgspec import structs

from scorekeeper.games.doppelkopf import announcing, names
from scorekeeper.games.doppelkopf.entries import Hand
from scorekeeper.games.doppelkopf.hands import DokoRow, Played
from scorekeeper.games.doppelkopf.rules import LONE_SORTS, PAIR_KINDS, SOLO_KINDS, SOLOS, ChosenSolo, DokoRules
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.game import Game
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, listed, signed

Doko = Game[DokoRules, DokoState, Played]

_FOUR = ("Anna", "Bernd", "Clara", "Dora")
_MOST_SHOWN = 6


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
        *_special_hands(game, start),
        _bock(game, start),
        _duties(game, rules),
        _deal(game, rules),
        _course(game, start),
    ]


def _told(game: Doko, row: DokoRow, story: str) -> str:
    points = DOT.join(f"{name} {signed(row.points[name])}" for name in _FOUR)
    effects = DOT.join([*game.words.effects(row), game.words.headline(row.after).split(DOT)[0]])
    return "\n".join([story, *game.words.arithmetic(row), points, effects])


def _special_hands(game: Doko, start: DokoState) -> list[str]:
    """The group's own words and premiums get a hand only where it has them."""
    rules = start.rules
    pair = Hand(kind="normal", re=("Anna", "Clara"), result=130)
    alone = Hand(kind="lustsolo", re=("Bernd",), result=130, re_call="re", solo="herz")
    hands = [
        (_("Anna and Clara call no 60 and reach only 100 Augen."), structs.replace(pair, result=100, re_call="60")),
        (
            _("Only Kontra is called, and the hand ends 120:120. Anna and Clara are Re."),
            structs.replace(pair, result=120, kontra_call="kontra"),
        ),
    ]
    if rules.feigheit is not None:
        hands.append((_("Anna and Clara take every trick without a call."), structs.replace(pair, result="re_schwarz")))
    if rules.hochzeit_points:
        hands.append((_("Anna has a Hochzeit and wins with Clara."), structs.replace(pair, kind="hochzeit")))
    for own in rules.own_extras[:_MOST_SHOWN]:
        story = _("Anna and Clara call Re and win. Kontra has “{word}”.").format(word=own.word)
        hands.append((story, structs.replace(pair, re_call="re", kontra_extras=(own.word,))))
    for key in list(dict.fromkeys([*rules.solo_points, *rules.own_solos]))[:_MOST_SHOWN]:
        won, name = lone_hand(alone, key, rules)
        hands.append((_("{solo}: Bernd calls Re and wins.").format(solo=name), won))
        if key in rules.solo_points:
            hands.append((_("{solo}: Bernd calls Re and loses.").format(solo=name), structs.replace(won, result=110)))
    return [_told(game, game.step(start, hand), story) for story, hand in hands]


def lone_hand(like: Hand, key: str, rules: DokoRules) -> tuple[Hand, str]:
    """A hand that this key of `solo_points` applies to, and its name."""
    if key in rules.all_solos:
        return structs.replace(like, solo=key), names.full_solo(key)
    solo = next((solo for solo in ("herz", *SOLOS) if solo not in rules.solo_points), SOLOS[0])
    for kind in LONE_SORTS:
        if kind == key:
            return structs.replace(like, kind=kind, solo=solo if kind in SOLO_KINDS else None), names.kind(kind)
    return structs.replace(like, solo=solo), names.full_solo(solo)


def _bock(game: Doko, start: DokoState) -> str:
    plain = Hand(kind="normal", re=("Anna", "Clara"), result=130)
    first = game.step(start, structs.replace(plain, triggers_bock=True))
    lines = [_("The table calls a Bock round. What if the next hand is …")]
    hands = [
        (_("a narrow win"), plain),
        (_("a narrow win with two reasons for Bock"), structs.replace(plain, triggers_bock=2)),
    ]
    for kind in dict.fromkeys([*start.rules.bock_skips, *start.rules.bock_waits]):
        re = plain.re if kind in PAIR_KINDS else plain.re[:1]
        hands.append(
            (names.kind(kind), structs.replace(plain, kind=kind, re=re, solo="herz" if kind in SOLO_KINDS else None))
        )
    for story, hand in hands:
        row = game.step(first.after, hand)
        left = names.bock_queue(row.after.bock_levels) or _("no Bock")
        lines.append(
            _("{hand}: Anna {points}, then {queue}").format(hand=story, points=signed(row.points["Anna"]), queue=left)
        )
    return "\n".join(lines)


def _deal(game: Doko, rules: DokoRules) -> str:
    endless = structs.replace(rules, pot=None, hands_per_player=None)
    lines = [_("Anna deals")]
    start = game.settle(game.start(endless, _FOUR))
    for kind in get_args(ChosenSolo):
        if (kind != "pflichtsolo" or rules.pflichtsoli) and (kind != "nachspiel" or rules.replays):
            row = game.step(start, Hand(kind=kind, re=("Dora",), solo="damen", result="kontra"))
            text = _("Dora's {kind}: {leader} leads, {dealer} deals next")
            lines.append(
                text.format(
                    kind=names.kind(kind), leader=row.detail and row.detail.leader, dealer=row.after.turn.dealer
                )
            )
    for present in ((*_FOUR, "Emil", "Frieda"), (*_FOUR, "Emil", "Frieda", "Gustav")):
        four = game.settle(game.start(endless, present)).turn.players
        out = listed(name for name in present if name not in four)
        lines.append(_("With {count} at the table, {names} sit out").format(count=len(present), names=out))
    return "\n".join(lines)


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
        hearts = game.step(free, structs.replace(queens, kind="lustsolo", solo="herz"))
        spades = structs.replace(replay, solo="pik", re_call=None)
        tries.append((_("Anna replays a Hearts solo in Spades"), game.step(hearts.after, spades)))
    lines = [story + ": " + (" ".join(game.words.warning_texts(row)) or _("allowed")) for story, row in tries]
    return "\n".join([_("Is that allowed?"), *lines])


def _course(game: Doko, start: DokoState) -> str:
    lines = [_("The whole night, with four at the table"), announcing.progress(start)]
    if owed := sum(start.owed.values()):
        lines.append(ngettext("{count} Pflichtsolo", "{count} Pflichtsoli", owed).format(count=owed))
    for kind in dict.fromkeys(start.rules.closing_rounds):
        only_this = structs.replace(start.rules, pot=0, pflichtsoli=0, closing_rounds=(kind,))
        lines.append(f"{names.kind(kind)}: {game.words.headline(game.settle(game.start(only_this, _FOUR)))}")
    return "\n".join(lines)
