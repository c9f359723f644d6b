"""The opening rows, a play and a line of the pad in the making."""

import re
from typing import Self

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.games.bambuti.entries import Layout, Pass, Play
from scorekeeper.games.bambuti.masks import COLOURS, SLOTS, VALUES, colour_of, value_of
from scorekeeper.games.bambuti.palette import card_name, looks_of
from scorekeeper.games.bambuti.plays import PLACE_WARNINGS, BambutiRow
from scorekeeper.games.bambuti.state import BambutiState
from scorekeeper.games.common_drafts import POINTS, EndDraft
from scorekeeper.games.draft import PLAYER, Choice, ChoiceGroup, Draft, DraftContext, Incomplete
from scorekeeper.games.entries import Entry, Manual
from scorekeeper.i18n import N_, _, pgettext

# A place is called by its key. It is a side (0 above, 1 below) and a slot.
PLACES = dict(zip("QWERTXCVBN", [(side, slot) for side in (0, 1) for slot in SLOTS], strict=True))
# With a player's name after it, the id of his markers on the pad.
MARKERS = "markers:"
_MOST = 40


def cards_of(rows: dict[str, tuple[str, ...]], players: tuple[str, ...]) -> dict[str, str]:
    return dict(zip(PLACES, (card for name in players for card in rows.get(name, ())), strict=False))


class MaskDraft(Draft, frozen=True):
    """A mask that is gone stays among the choices, `against` the rules, so that its key can say why."""

    colour: str = ""
    value: int = 0
    place: str = ""

    def laid(self, now: DraftContext) -> frozenset[str]:
        return frozenset(now.state.laid)

    def free_card(self, now: DraftContext) -> str:
        card = f"{self.colour}{self.value}"
        return card if self.colour and self.value and card not in self.laid(now) else ""

    def _card(self, now: DraftContext) -> str:
        looks, card = looks_of(now.habits), f"{self.colour}{self.value}"
        if not self.colour:
            raise Incomplete(_("Choose the mask's colour"))
        if not self.value:
            raise Incomplete(_("{colour}: choose the value").format(colour=looks[self.colour].called))
        if card in self.laid(now):
            text = _("{mask} has been laid before; each mask exists only once.")
            raise Refused(text.format(mask=card_name(looks, card)))
        return card

    def _mask_groups(self, now: DraftContext, full: bool = False) -> list[ChoiceGroup]:
        laid, colours, values = self.laid(now), [], []
        for key, (colour, look) in zip("ASDFG", looks_of(now.habits).items(), strict=True):
            gone = all(f"{colour}{value}" in laid for value in VALUES)
            colours.append(Choice(colour, look.called, key, colour == self.colour, against=gone or full))
        for value in VALUES:
            gone = all(f"{colour}{value}" in laid for colour in self.colour or COLOURS)
            picked = value == self.value and not gone
            values.append(
                Choice(str(value), "–" if gone else str(value), str(value % 10), picked, against=gone or full)
            )
        return [
            ChoiceGroup("colour", _("The mask's colour"), tuple(colours)),
            ChoiceGroup("value", _("Mask"), tuple(values)),
        ]

    def _places(self, now: DraftContext, closed: frozenset[str] = frozenset()) -> ChoiceGroup:
        text, places = _("{name}, place {slot}"), []
        for key, (side, slot) in PLACES.items():
            label = text.format(name=now.state.players[side], slot=slot)
            places.append(Choice(key, label, key, key == self.place, against=key in closed))
        return ChoiceGroup("place", _("Place in the row"), tuple(places))

    def _picked(self, now: DraftContext, group: str, value: str) -> Self:
        if group == "value":
            return replace(self, value=int(value))
        if group == "colour":
            # A value that was refused must not follow into the next colour unasked.
            return replace(self, colour=value, value=self.value if self.free_card(now) or not self.colour else 0)
        return replace(self, colour=self.colour if self.value else "", value=0)


class LayoutDraft(MaskDraft, frozen=True):
    """`cards` is in the order of entering. Without a `place`, the next mask fills the first gap."""

    cards: dict[str, str] = {}

    entry_type = Layout
    called = N_("Opening rows")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return not now.state.rows and len(now.state.players) == 2

    @classmethod
    def of(cls, now: DraftContext, entry: Layout) -> Self:
        return cls(cards=cards_of(entry.rows, now.state.players))

    def fits(self, state: BambutiState) -> bool:
        """A row belongs to whoever had that side."""
        return self.people in ((), state.players)

    @property
    def gap(self) -> str:
        return next((place for place in PLACES if place not in self.cards), "")

    @property
    def at(self) -> str:
        return self.place or self.gap

    def laid(self, now: DraftContext) -> frozenset[str]:
        at = self.at
        return frozenset(card for place, card in self.cards.items() if place != at)

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        pad = Choice("pad", _("Only write down scorings"), "P", tone="green")
        return [
            *self._mask_groups(now, full=not self.at),
            replace(self, place=self.at)._places(now),
            ChoiceGroup("back", "", (Choice("back", _("Take the mask back"), "⌫"),)),
            ChoiceGroup("option", "", () if now.correcting else (pad,)),
        ]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if value == "pad":
            return PadDraft()
        if group == "place":
            return replace(self, place=value, colour="", value=0)
        if value == "back" and self.cards and not (self.colour or self.value):
            place = self.at if self.at in self.cards else next(reversed(self.cards))
            return self._holding({at: card for at, card in self.cards.items() if at != place}, place)
        draft = self._picked(now, group, value) if self.at else self
        return self._holding(self.cards | {self.at: card}) if (card := draft.free_card(now)) else draft

    def _holding(self, cards: dict[str, str], place: str = "") -> Self:
        return replace(self, cards=cards, place=place, colour="", value=0)

    def escaped(self) -> Draft:
        return self._holding(self.cards)

    def entry(self, now: DraftContext) -> Layout:
        if self.colour or self.value:
            self._card(now)
        if self.gap:
            side, slot = PLACES[self.gap if self.at in self.cards else self.at]
            text = _("{name}, place {slot}: choose colour and value")
            raise Incomplete(text.format(name=now.state.players[side], slot=slot))
        cards = tuple(self.cards[place] for place in PLACES)
        return Layout(rows=dict(zip(now.state.players, (cards[:5], cards[5:]), strict=True)))


class PlayDraft(MaskDraft, frozen=True):
    """`late` is a Wertungskarte for the play before. `row_named` keeps a file's way of naming the own row."""

    player: str | None = None
    options: frozenset[str] = frozenset()
    row_named: bool = False

    entry_type = Play
    name_fields = ("player",)
    filled_in = ("player",)
    called = N_("Lay a mask")

    @classmethod
    def people_at(cls, state: BambutiState) -> tuple[str, ...]:
        return (state.turn,) if state.turn else state.players

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return bool(now.state.rows)

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        return isinstance(entry, Play | Pass)

    @classmethod
    def of(cls, now: DraftContext, entry: Play | Pass) -> Self:
        if isinstance(entry, Pass):
            return cls(player=entry.player, options=frozenset(["pass"]))
        place = next(key for key, at in PLACES.items() if at == (now.state.players.index(entry.owner), entry.slot))
        wanted = {"card": entry.scoring_card, "anyway": objection(now, now.game.step(now.state, entry))}
        options = frozenset(option for option, on in wanted.items() if on)
        return cls(colour_of(entry.card), value_of(entry.card), place, entry.player, options, entry.row == entry.player)

    def _who(self, now: DraftContext) -> str | None:
        who: str | None = self.player if self.player in now.state.players else now.state.turn
        return who

    def trials(self, now: DraftContext) -> dict[str, BambutiRow]:
        """What the mask in hand would do at each place."""
        who, card, trials = self._who(now), self.free_card(now), {}
        if who and card and now.state.rows and "pass" not in self.options:
            for place, (side, slot) in PLACES.items():
                row = now.state.players[side] if now.state.players[side] != who or self.row_named else None
                play = Play(player=who, card=card, slot=slot, row=row, scoring_card="card" in self.options)
                trials[place] = now.game.step(now.state, play)
        return trials

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        who, on = self._who(now), self.options
        closed = frozenset(place for place, row in self.trials(now).items() if set(row.warnings) & set(PLACE_WARNINGS))
        players = (Choice(name, name, key, name == who) for key, name in zip("HJ", now.state.players, strict=False))
        options = (
            [Choice("anyway", _("Lay as an exception"), "L", "anyway" in on, "red")] if self.place in closed else []
        )
        options.append(Choice("pass", pgettext("bambuti", "Pass"), "P", "pass" in on))
        # A Wertungskarte follows its play: until the next one is begun, it is the last player's.
        if now.last and isinstance(last := now.last.entry, Play) and replace(self, note="").is_blank:
            label = _("Wertungskarte for {name}").format(name=last.player)
            barred = bool(_no_late_card(now))
            options.append(Choice("late", label, "K", tone="quiet" if barred else "gold", against=barred))
        elif "pass" not in on and ("card" in on or (who and now.state.scoring_cards[who])):
            options.append(Choice("card", _("Wertungskarte"), "K", "card" in on, "gold"))
        return [
            *self._mask_groups(now),
            self._places(now, closed),
            ChoiceGroup(PLAYER, _("Who lays the mask"), tuple(players)),
            ChoiceGroup("option", "", tuple(options)),
            ChoiceGroup("back", "", (Choice("back", _("One step back"), "⌫"),)),
        ]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group == PLAYER:
            return replace(self, player=value)
        if group == "option":
            if value == "late" and (cause := _no_late_card(now)):
                raise Refused(cause)
            return replace(self, options=self.options ^ {value})
        draft = replace(self, options=self.options & {"card"})
        if group == "place" or (group == "back" and self.place):
            return replace(draft, place=value if group == "place" else "")
        return draft._picked(now, group, value)

    def amends_last(self) -> bool:
        return "late" in self.options

    def entry(self, now: DraftContext) -> Entry:
        if self.amends_last() and now.last and isinstance(now.last.entry, Play):
            return replace(now.last.entry, scoring_card=True)
        if not now.state.rows:
            raise Refused(_("The opening rows must be laid out first."))
        if (who := self._who(now)) is None:
            raise Incomplete(_("Who is younger? Choose who starts"))
        if "pass" in self.options:
            return Pass(player=who)
        mask = card_name(looks_of(now.habits), self._card(now))
        if not self.place:
            raise Incomplete(_("{mask}: choose one of the lit places").format(mask=mask))
        row = self.trials(now)[self.place]
        if "anyway" not in self.options and (reason := objection(now, row)):
            raise Incomplete(reason)
        return row.entry


def objection(now: DraftContext, row: BambutiRow) -> str:
    return " ".join(now.game.words.own_warning(row, code) for code in PLACE_WARNINGS if code in row.warnings)


def _no_late_card(now: DraftContext) -> str:
    assert now.last and isinstance(now.last.entry, Play)
    play = now.last.entry
    if "card" in now.state.scorings:
        return _("{name} has already played a Wertungskarte with this mask.").format(name=play.player)
    row = now.game.step(now.last.before, replace(play, scoring_card=True))
    return "" if "card" in row.after.scorings else now.game.words.own_warning(row, "scoring_card_refused")


class PadDraft(Draft, frozen=True):
    """A table that moves its own markers writes down only each scoring."""

    typed: dict[str, str] = {}

    entry_type = Manual
    name_fields = ("typed",)
    called = N_("Write down a scoring")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return len(now.state.players) == 2

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        """Penalties and totals copied from paper are left to the free line."""
        return isinstance(entry, Manual) and [0 <= points <= _MOST for points in entry.points.values()] == [True, True]

    @classmethod
    def of(cls, now: DraftContext, entry: Manual) -> Self:
        return cls(typed={name: str(points) for name, points in entry.points.items()})

    def texts(self, now: DraftContext) -> dict[str, str]:
        """A night copied from paper can have more players than the two of this line."""
        names = [name for name in now.state.players if name in self.typed]
        return {name: self.typed.get(name, "") for name in (names if len(names) == 2 else now.state.players[:2])}

    def waiting(self, now: DraftContext) -> list[int]:
        """The sides that cannot be read, or else those that are still empty."""
        texts = [text.strip() for text in self.texts(now).values()]
        bad = [side for side, text in enumerate(texts) if text and _fault(text)]
        return bad or [side for side, text in enumerate(texts) if not text]

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        groups, texts = [], self.texts(now)
        markers = [Choice(str(points), f"+{points}" if points else "0") for points in range(9)]
        markers.append(Choice("back", "⌫", spoken=_("Remove the last marker")))
        for name, text in texts.items():
            groups += [ChoiceGroup(POINTS + name, name, text=text), ChoiceGroup(MARKERS + name, "", tuple(markers))]
        # Leaving the pad with a half-written scoring would lose it.
        begun = bool("".join(texts.values()).strip())
        follow = Choice("follow", _("Follow every mask"), "P", closed=begun)
        written = any(isinstance(row.entry, Manual) for row in now.rows)
        end = Choice("end", _("That was the Schlusswertung"), "L", tone="gold", closed=begun or not written)
        return [*groups, ChoiceGroup("option", "", () if now.correcting or now.state.rows else (follow, end))]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group == "option":
            return LayoutDraft() if value == "follow" else EndDraft()
        name = group.partition(":")[2]
        if group.startswith(MARKERS):
            value = _with_marker(self.texts(now)[name], value)
        typed = self.typed | {name: value}
        return replace(self, typed={name: text for name, text in typed.items() if text.strip() or now.correcting})

    def entry(self, now: DraftContext) -> Entry:
        texts = {name: text.strip() for name, text in self.texts(now).items()}
        for side in self.waiting(now):
            name, text = list(texts.items())[side]
            if text:
                raise Refused(_fault(text))
            raise Incomplete(_("Points for {name}: tap the markers, or 0").format(name=name))
        return Manual(points={name: _sum(text) for name, text in texts.items()})


def _with_marker(text: str, marker: str) -> str:
    """0 says that a side has no marker, so it adds nothing to those already there."""
    before = text.strip().removesuffix("+")
    if marker == "back":
        return text.rpartition("+")[0]
    if before in ("", "0"):
        return marker
    return before if marker == "0" else f"{before}+{marker}"


def _sum(text: str) -> int:
    return sum(map(int, text.split("+")))


def _fault(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,6}( *\+ *[0-9]{1,6})*", text):
        return _("“{text}” is neither a number nor a sum such as 3+5+1.").format(text=text[:30])
    too_many = _("Five markers give at most {most} points, not {points}.").format(most=_MOST, points=_sum(text))
    return too_many if _sum(text) > _MOST else ""
