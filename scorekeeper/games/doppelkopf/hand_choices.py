"""What is worth offering for a hand. What has been chosen always stays in view."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import asdict, replace

from scorekeeper.errors import Refused
from scorekeeper.games.doppelkopf import breaches, keys, names, seats, value
from scorekeeper.games.doppelkopf.bock import by_call_only
from scorekeeper.games.doppelkopf.entries import ABSAGEN, PAIR_KINDS, SOLO_KINDS, Kind, sort_of
from scorekeeper.games.doppelkopf.hand_draft import FIELDS, HOCHZEIT_ALONE, Chosen, solos_only
from scorekeeper.games.doppelkopf.rules import Extra
from scorekeeper.games.doppelkopf.state import DokoState
from scorekeeper.games.doppelkopf.table_drafts import RedealDraft
from scorekeeper.games.draft import PLAYER, SHIFT, Choice, ChoiceGroup, Draft, DraftContext, Tone, choices, toggled
from scorekeeper.i18n import N_, _

SIDES = ("re", "kontra")


class HandDraft(Chosen, frozen=True):
    called = N_("Enter a hand")

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        state = now.state
        draft = self.filled(state)
        return [
            ChoiceGroup(PLAYER, "Re", now.players(draft.side)),
            ChoiceGroup("kind", _("Game"), _kinds(draft, state)),
            ChoiceGroup("switch", "", _switches(draft, state)),
            _solos(draft, state),
            *_result(draft, state),
            *(_calls(draft, state, side) for side in SIDES),
            *(_extras(draft, state, side) for side in SIDES),
            _own(draft, state),
            ChoiceGroup("more", "", _more(draft, state)),
        ]

    def solos_to_come(self, now: DraftContext) -> tuple[Choice, ...]:
        """For a screen that may have to take the player and his solo before it can be drawn again."""
        usual = _usual_solos(now.state)
        return choices({solo: names.solo(solo) for solo in now.state.rules.all_solos if solo in usual}, ())

    def pressed(self, groups: Iterable[ChoiceGroup], key: str) -> tuple[str, str] | None:
        if key == keys.LINE_UP:
            return "more", "line_up"
        return super().pressed(groups, keys.shown(key.replace("Y", "Z")))

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if (group, value) == ("more", "thrown_in"):
            return RedealDraft()
        if (group, value) == ("more", "line_up"):
            return LineUpDraft(**asdict(self)) if now.state.turn.players else self
        return super().choose(now, group, value)


class LineUpDraft(HandDraft, frozen=True):
    """The same hand, while the table says what really happened: its dealer, its four, its Bock."""

    called = N_("This hand was different")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return False

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        state = now.state
        four = ChoiceGroup("four", _("Which four played?"), choices(state.present, self.playing(state)))
        bock = self._due_bock(state) if self.bock is None else self.bock
        return [
            ChoiceGroup("dealer", _("Who dealt?"), now.players([self.dealer or state.turn.dealer])),
            *([four] if len(state.present) > 4 else []),
            ChoiceGroup("bock", _("Bock doublings on this hand"), text=bock, numeric=True),
            ChoiceGroup(
                "switch", "", (_trigger(self), Choice("back", _("Back to the hand"), keys.LINE_UP, tone="green"))
            ),
        ]

    def _due_bock(self, state: DokoState) -> str:
        return str(state.doublings_for(sort_of(self.played_as(state), self.alone(state))))

    def pressed(self, groups: Iterable[ChoiceGroup], key: str) -> tuple[str, str] | None:
        return Draft.pressed(self, groups, key)

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        state = now.state
        if group == "bock":
            return replace(self, bock=None if value == self._due_bock(state) else value)
        if group == "switch":
            return HandDraft(**asdict(self)) if value == "back" else super().choose(now, group, value)
        if group == "dealer":
            draft = replace(self, dealer=None if value == state.turn.dealer else value, four=None)
        else:
            dealer = self.dealer if self.dealer and self.dealer in state.present else state.turn.dealer
            four = seats.in_playing_order(state.present, dealer, toggled(self.playing(state), value))
            draft = replace(self, four=None if four == replace(self, four=None).playing(state) else four)
        return replace(draft, re=self.re and tuple(name for name in self.re if name in draft.playing(state)))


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


def _trigger(draft: Chosen, key: str = "") -> Choice:
    count = draft.triggers_bock
    label = _("Starts {count} Bockrunden").format(count=count) if count > 1 else _("Starts a Bockrunde")
    return Choice("triggers_bock", label, keys.CALL if draft.counted else key, count > 0)


def _switches(draft: Chosen, state: DokoState) -> tuple[Choice, ...]:
    found = []
    if draft.played_as(state) == "schwarze_sau":
        free = draft.free_players(state)
        found.append(Choice("free", _("Free players: {count}").format(count=free), keys.FREE, free > 0))
        if not draft.counted:
            found.append(Choice("last_trick", _("Took only the last trick"), keys.LAST_TRICK, draft.last_trick))
    if draft.counted or draft.triggers_bock or by_call_only(state.rules):
        found.append(_trigger(draft, "" if found else keys.FREE))
    return tuple(found)


def _more(draft: Chosen, state: DokoState) -> tuple[Choice, ...]:
    turn, found = state.turn, []
    overruled = (draft.dealer or turn.dealer, draft.playing(state), draft.bock) != (turn.dealer, turn.players, None)
    if draft.anyway or overruled:
        found.append(Choice("line_up", _("Dealer, Bock …"), keys.LINE_UP, overruled))
    if not draft.anyway:
        found.append(Choice("thrown_in", _("Thrown in"), "F4", tone="quiet"))
    return (*found, Choice("anyway", _("Exception …"), "F6", draft.anyway, "quiet"))


def _usual_solos(state: DokoState) -> set[str]:
    rules = state.rules
    return {*rules.solos, *rules.own_solos, *(rules.forced_solos if state.turn.phase == "pflichtsolo" else ())}


def _solos(draft: Chosen, state: DokoState) -> ChoiceGroup:
    if not draft.alone(state):
        return ChoiceGroup("solo", _("Solo"), hint=_("Choose a single player, and the solos appear here"))
    player, found = draft.soloist(state), []
    owed = state.debts_of(player) if draft.side and draft.played_as(state) != "pflichtsolo" else []
    rules, usual = state.rules, _usual_solos(state)
    for solo in rules.all_solos:
        against = bool(breaches.choice_warnings(state, breaches.usual_kind(state, player, solo), player, solo))
        open_ = draft.anyway or solo == draft.solo or not against
        if open_ or solo in usual:
            tone: Tone = "gold" if any(rules.same_replay(solo, debt) for debt in owed) else "plain"
            key = keys.of_solo(rules, solo)
            found.append(Choice(solo, names.solo(solo), key, solo == draft.solo, tone, against, closed=not open_))
    return ChoiceGroup("solo", _("Solo"), tuple(found))


def _result(draft: Chosen, state: DokoState) -> list[ChoiceGroup]:
    result = None
    with suppress(Refused):
        result = draft.result()
    chosen = None if result is None else value.band_of(result, state.rules.nines)
    bands = tuple(
        Choice(
            band,
            _band_words(abs(margin)).replace(" ", "\n"),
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
    fields = [ChoiceGroup(id_, label, text=texts[id_], numeric=True) for id_, label in zip(FIELDS, labels, strict=True)]
    return [ChoiceGroup("band", _("Augen"), bands), *fields]


def _band_words(margin: int) -> str:
    return names.step(margin - 1) if margin > 1 else _("over 120") if margin else "120:120"


def _sided(side: str, word: str, label: str, key: str, picked: bool, against: bool) -> Choice:
    kontra = side == "kontra"
    tone: Tone = "red" if kontra and picked else "plain"
    return Choice(
        word, label, SHIFT + key if kontra and key else key, picked, tone, against, f"{names.SIDES[side]}: {label}"
    )


def _calls(draft: Chosen, state: DokoState, side: str) -> ChoiceGroup:
    group, kind = ChoiceGroup(f"{side}:call", _("Calls")), draft.played_as(state)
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


def _on_offer(draft: Chosen, state: DokoState) -> dict[Extra, bool]:
    """Each with whether it does anything in this hand. Of the rarer words, only those that the group uses."""
    rules, made = state.rules, {extra for _side, extra in draft.extras}
    useful = {*value.paid_extras(rules, draft.played_as(state), draft.alone(state), draft.solo)}
    useful |= {"herzstich"}.intersection(rules.bock_triggers)
    known = {*keys.EXTRA_KEYS, *rules.extras, *(own.word for own in rules.own_extras)} if draft.anyway else ()
    shown = () if draft.counted else {*useful, *made, *known}
    return {extra: extra in useful for extra in rules.all_extras if extra in shown}


def _counted(extra: Extra, count: int) -> str:
    return f"{count}× {names.extra(extra)}" if count > 1 else names.extra(extra)


def _extras(draft: Chosen, state: DokoState, side: str) -> ChoiceGroup:
    made, offered, found = draft.made(side), _on_offer(draft, state), []
    usual = {*state.rules.extras, *{"herzstich"}.intersection(state.rules.bock_triggers)} if offered else ()
    for extra in state.rules.all_extras:
        if extra in keys.EXTRA_KEYS and (extra in offered or extra in usual):
            label, key = _counted(extra, made.count(extra)), keys.EXTRA_KEYS[extra]
            choice = _sided(side, extra, label, key, extra in made, not offered.get(extra))
            found.append(replace(choice, closed=extra not in offered))
    hint = _("Included in the value") if draft.counted else _("None are paid in this hand")
    return ChoiceGroup(f"{side}:extra", _("Extras"), tuple(found), hint=hint)


def _own(draft: Chosen, state: DokoState) -> ChoiceGroup:
    """The group's further words. One that goes to the winner, or doubles, needs no side."""
    rules, offered, found = state.rules, _on_offer(draft, state), []
    sideless = {own.word for own in rules.own_extras if own.to != "side"}
    used = {*rules.extras, *(own.word for own in rules.own_extras), *offered}
    words = [extra for extra in rules.all_extras if extra in used and extra not in keys.EXTRA_KEYS]
    free_keys = iter(keys.own_extra_keys())
    for extra in words:
        sides = [side for side, made in draft.extras if made == extra]
        for side in (sides[:1] or ["re"]) if extra in sideless else SIDES:
            key, count = next(free_keys, ""), len(sides) if extra in sideless else sides.count(side)
            label = _counted(extra, count) if extra in sideless else f"{names.SIDES[side]}: {_counted(extra, count)}"
            tone: Tone = "red" if side == "kontra" and count and extra not in sideless else "plain"
            closed = extra not in offered
            found.append(Choice(f"{side}:{extra}", label, key, count > 0, tone, not offered.get(extra), closed=closed))
    found = [] if all(choice.closed for choice in found) else found
    return ChoiceGroup(
        "own", _("Ours") if words else "", tuple(found), hint=_("None are paid in this hand") if words else ""
    )
