"""What is worth offering for a hand. What has been chosen always stays in view."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import asdict, replace

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import breaches, keys, names, seats, value
from scorekeeper.games.doppelkopf.entries import ABSAGEN, PAIR_KINDS, SOLO_KINDS, Kind
from scorekeeper.games.doppelkopf.hand_draft import FIELDS, HOCHZEIT_ALONE, Chosen, solos_only
from scorekeeper.games.doppelkopf.rules import MOST_EXTRAS, SOLOS
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.doppelkopf.table_drafts import RedealDraft
from scorekeeper.games.draft import PLAYER, SHIFT, Choice, Draft, Group, Moment, Tone, choices, toggled
from scorekeeper.i18n import _

SIDES = ("re", "kontra")


class HandDraft(Chosen, frozen=True):
    @classmethod
    def title(cls) -> str:
        return _("Enter a hand")

    def groups(self, now: Moment) -> list[Group]:
        state = now.state
        draft = self.filled(state)
        return [
            Group(PLAYER, "Re", choices(state.present, draft.side, keys=True)),
            Group("kind", _("Game"), _kinds(draft, state)),
            Group("switch", "", _switches(draft, state)),
            _solos(draft, state),
            *_result(draft, state),
            *(_calls(draft, state, side) for side in SIDES),
            *(_extras(draft, state, side) for side in SIDES),
            Group("more", "", _more(draft, state)),
        ]

    def pressed(self, groups: Iterable[Group], key: str) -> tuple[str, str] | None:
        if key == keys.LINE_UP:
            return "more", "line_up"
        return super().pressed(groups, keys.shown(key.replace("Y", "Z")))

    def choose(self, now: Moment, group: str, value: str) -> Draft:
        if (group, value) == ("more", "thrown_in"):
            return RedealDraft()
        if (group, value) == ("more", "line_up"):
            return LineUpDraft(**asdict(self)) if now.state.turn.players else self
        return super().choose(now, group, value)


class LineUpDraft(HandDraft, frozen=True):
    """The same hand, while the table says what really happened: its dealer, its four, its Bock."""

    @classmethod
    def title(cls) -> str:
        return _("This hand was different")

    @classmethod
    def offered(cls, now: Moment) -> bool:
        return False

    def groups(self, now: Moment) -> list[Group]:
        state = now.state
        four = Group("four", _("Which four played?"), choices(state.present, self.playing(state)))
        bock = str(state.doublings) if self.bock is None else self.bock
        return [
            Group("dealer", _("Who dealt?"), choices(state.present, [self.dealer or state.turn.dealer], keys=True)),
            *([four] if len(state.present) > 4 else []),
            Group("bock", _("Bock doublings on this hand"), text=bock, numeric=True),
            Group("switch", "", (_trigger(self), Choice("back", _("Back to the hand"), keys.LINE_UP, tone="green"))),
        ]

    def pressed(self, groups: Iterable[Group], key: str) -> tuple[str, str] | None:
        return Draft.pressed(self, groups, key)

    def choose(self, now: Moment, group: str, value: str) -> Draft:
        state = now.state
        if group == "bock":
            return replace(self, bock=None if value == str(state.doublings) else value)
        if group == "switch":
            return HandDraft(**asdict(self)) if value == "back" else super().choose(now, group, value)
        dealer = value if group == "dealer" else self.dealer or ""
        if dealer not in state.present:
            dealer = state.turn.dealer
        four = seats.the_four(state.rules, state.present, dealer)
        if group == "four":
            four = seats.in_playing_order(state.present, dealer, toggled(self.playing(state), value))
        return replace(self, dealer=dealer, four=four, re=self.re and tuple(name for name in self.re if name in four))


def _kinds(draft: Chosen, state: DokoState) -> tuple[Choice, ...]:
    current = draft.played_as(state)
    if not draft.alone(state):
        return tuple(Choice(kind, names.kind(kind), keys.PAIR_KEYS[kind], kind == current) for kind in PAIR_KINDS)
    usual = breaches.usual_kind(state, draft.soloist(state), draft.solo)
    proper: list[Kind] = [usual]
    if not solos_only(state):
        proper += ["lustsolo", *HOCHZEIT_ALONE] if usual == "nachspiel" else HOCHZEIT_ALONE
    offered = [kind for kind in (*SOLO_KINDS, *HOCHZEIT_ALONE) if draft.anyway or kind in (*proper, current)]
    ring, undecided = [kind for kind in offered if kind in SOLO_KINDS], draft.undecided(state)
    following = ring[(ring.index(current) + 1) % len(ring)] if current in ring else ring[0]
    labels = {"hochzeit": _("Hochzeit alone")}
    if "nachspiel" in offered and not draft.anyway:
        labels["lustsolo"] = _("New Lustsolo")
    return tuple(
        Choice(
            kind,
            labels.get(kind) or names.kind(kind),
            keys.NEXT_KIND if kind == following and (kind != current or undecided) else keys.ALONE_KEYS.get(kind, ""),
            kind == current and not undecided,
            against=kind not in proper,
        )
        for kind in offered
    )


def _trigger(draft: Chosen) -> Choice:
    return Choice(
        "triggers_bock", _("Starts a Bockrunde"), keys.CALL if draft.counted else "", bool(draft.triggers_bock)
    )


def _switches(draft: Chosen, state: DokoState) -> tuple[Choice, ...]:
    found = []
    if draft.played_as(state) == "schwarze_sau":
        found.append(Choice("free", _("Free players: {count}").format(count=draft.free), keys.FREE, draft.free > 0))
        if not draft.counted:
            found.append(Choice("last_trick", _("Last trick was the first"), keys.LAST_TRICK, draft.last_trick))
    return (*found, _trigger(draft)) if draft.counted or draft.triggers_bock else tuple(found)


def _more(draft: Chosen, state: DokoState) -> tuple[Choice, ...]:
    turn, found = state.turn, []
    overruled = (draft.dealer or turn.dealer, draft.playing(state), draft.bock) != (turn.dealer, turn.players, None)
    if draft.anyway or overruled:
        found.append(Choice("line_up", _("Dealer, Bock …"), keys.LINE_UP, overruled))
    if not draft.anyway:
        found.append(Choice("thrown_in", _("Thrown in"), "F4", tone="quiet"))
    return (*found, Choice("anyway", _("anyway …"), "F6", draft.anyway, "quiet"))


def _solos(draft: Chosen, state: DokoState) -> Group:
    if not draft.alone(state):
        return Group("solo", _("Solo"), hint=_("Choose a single player, and the solos appear here"))
    player, found = draft.soloist(state), []
    owed = state.debts_of(player) if draft.side and draft.played_as(state) != "pflichtsolo" else []
    for solo in SOLOS:
        against = bool(breaches.choice_warnings(state, breaches.usual_kind(state, player, solo), player, solo))
        if draft.anyway or solo == draft.solo or not against:
            tone: Tone = "gold" if solo in owed else "plain"
            found.append(Choice(solo, names.solo(solo), keys.SOLO_KEYS[solo], solo == draft.solo, tone, against))
    return Group("solo", _("Solo"), tuple(found))


def _result(draft: Chosen, state: DokoState) -> list[Group]:
    result = None
    with suppress(Refused):
        result = draft.result()
    chosen = None if result is None else value.band_of(result, state.rules.nines)
    bands = tuple(
        Choice(
            band,
            names.step(abs(margin) - 1).replace(" ", "\n") if margin else "120:120",
            keys.shown(keys.BANDS[band]),
            band == chosen,
            "green" if margin > 0 else "red" if margin else "plain",
            spoken=names.margin(margin),
        )
        for band, margin in value.MARGINS.items()
    )
    texts = dict(
        zip(FIELDS, (str(result), str(240 - result), "") if isinstance(result, int) else ("",) * 3, strict=True)
    )
    texts[draft.field] = draft.typed
    labels = _("Re's Augen"), _("Kontra's Augen"), _("Value for Re")
    fields = [Group(id_, label, text=texts[id_], numeric=True) for id_, label in zip(FIELDS, labels, strict=True)]
    return [Group("band", _("Augen"), bands), *fields]


def _sided(side: str, word: str, label: str, key: str, picked: bool, against: bool) -> Choice:
    kontra = side == "kontra"
    tone: Tone = "red" if kontra and picked else "plain"
    return Choice(
        word, label, SHIFT + key if kontra and key else key, picked, tone, against, f"{names.SIDES[side]}: {label}"
    )


def _calls(draft: Chosen, state: DokoState, side: str) -> Group:
    group, kind = Group(f"{side}:call", _("Calls")), draft.played_as(state)
    allowed = breaches.calls_allowed(state, kind, draft.last_trick and kind == "schwarze_sau")
    if draft.counted:
        return replace(group, hint=_("The value includes the calls, but not Bock"))
    if not (allowed or draft.anyway or any(draft.calls.values())):
        return replace(group, hint=_("No calls in this hand"))
    ladder = [side, *ABSAGEN]
    made = ladder.index(called) + 1 if (called := draft.calls.get(side)) else 0
    found = [
        _sided(
            side,
            word,
            word if word.isdigit() else names.call(word),
            keys.CALL * (at == min(made, 4)),
            at < made,
            not allowed,
        )
        for at, word in enumerate(ladder)
    ]
    return replace(group, choices=tuple(found))


def _extras(draft: Chosen, state: DokoState, side: str) -> Group:
    if draft.counted:
        return Group(f"{side}:extra", _("Extras"), hint=_("Included in the value"))
    rules, found = state.rules, []
    useful = {*value.paid_extras(rules, draft.played_as(state), draft.alone(state), draft.solo), *rules.bock_triggers}
    for extra in MOST_EXTRAS:
        if draft.anyway or extra in useful or any(extra == made for _side, made in draft.extras):
            count = draft.made(side).count(extra)
            label = f"{count}× {names.extra(extra)}" if count > 1 else names.extra(extra)
            found.append(_sided(side, extra, label, keys.EXTRA_KEYS.get(extra, ""), count > 0, extra not in useful))
    return Group(f"{side}:extra", _("Extras"), tuple(found), hint=_("None are paid in this hand"))
