"""Entering the end of a round, and the open ends of Muggins / All Fives."""

from typing import Self

from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.games.domino import describing, tiles, typed
from scorekeeper.games.domino.entries import Ends, Leftover, OpenEnd, Round, Tile
from scorekeeper.games.draft import PLAYER, Choice, ChoiceGroup, Draft, DraftContext, Incomplete, choices
from scorekeeper.games.seating_drafts import LeaveDraft
from scorekeeper.i18n import N_, _
from scorekeeper.text import listed

# With a player's name after them, the ids of his groups.
LEFT, AMOUNT = "left:", "amount:"
ERASE, NEXT = "←", "→"
# Up to the most that a double-six set can show.
_AMOUNTS = [str(points) for points in range(5, 40, 5)]
# Its 28 tiles fill four rows of seven when the suits are paired like this.
_SMALL_SET = [(high, low) for high in (6, 5, 0, 4, 1, 3, 2) for low in range(high, -1, -1)]


def _objection(text: str, cause: str) -> Exception:
    return Incomplete(cause) if typed.unfinished(text) else Refused(cause)


def _erase() -> Choice:
    return Choice(ERASE, ERASE, tone="green", spoken=_("Take back"))


class RoundDraft(Draft, frozen=True):
    out: str | None = None
    blocked: bool = False
    # As typed, or as the corrected entry has it. The text of whoever is out stays, in case he was picked by mistake.
    left: dict[str, str | Leftover] = {}
    # Whose hand the rack and the number pad fill.
    current: str | None = None
    # A set above double-six would be too small to hit, so it offers one number's tiles at a time.
    suit: int | None = None

    entry_type = Round
    name_fields = ("out", "left", "current")
    called = N_("End of a round")

    @classmethod
    def of(cls, now: DraftContext, entry: Round) -> Self:
        return cls(entry.out, entry.out is None, dict(entry.left))._begun(now)

    def _text(self, name: str) -> str:
        held = self.left.get(name, "")
        return held if isinstance(held, str) else typed.written(held or 0)

    def texts(self, now: DraftContext) -> dict[str, str]:
        """Of everyone who still holds tiles."""
        return {name: self._text(name) for name in now.present if name != self.out}

    def holders(self, now: DraftContext) -> dict[Tile, str]:
        return {tiles.upright(tile): name for name, text in self.texts(now).items() for tile in typed.tiles_in(text)}

    def _empty(self, now: DraftContext) -> list[str]:
        return [name for name, text in self.texts(now).items() if not text.strip()]

    def _begun(self, now: DraftContext) -> Self:
        return replace(self, current=next(iter(self._empty(now) or self.texts(now)), None))

    def wanting(self, now: DraftContext) -> str | None:
        """The hand that Enter goes to before it books: one that cannot be read, or else the next empty one."""
        texts, empty = self.texts(now), self._empty(now)
        if faulty := [name for name in texts if typed.leftover_sum(texts[name], now.state.rules).pips is None]:
            return self.current if self.current in faulty else faulty[0]
        return None if self.current in empty else next((name for name in self._after(now) if name in empty), None)

    def _after(self, now: DraftContext) -> list[str]:
        """The hands round the table, from the one after the current one."""
        names = list(self.texts(now))
        at = names.index(self.current) + 1 if self.current in names else 0
        return names[at:] + names[:at]

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        rules, texts, holders = now.state.rules, self.texts(now), self.holders(now)
        suit = rules.set if self.suit is None else min(self.suit, rules.set)
        suits = [str(number) for number in range(rules.set + 1)] if rules.set > 6 else []
        rack = [(suit, low) for low in range(rules.set + 1)] if suits else _SMALL_SET
        taken = [tiles.tile_name(tile) for tile in rack if tiles.upright(tile) in holders]
        onward = Choice(NEXT, _("Next player") + " " + NEXT)
        groups = [
            ChoiceGroup(PLAYER, _("Domino!"), now.players([self.out])),
            ChoiceGroup("blocked", "", (Choice("blocked", _("Blocked"), "B", self.blocked, "red"),)),
            *(ChoiceGroup(LEFT + name, _("Left over: {name}").format(name=name), text=texts[name]) for name in texts),
            ChoiceGroup("hand", _("Left over"), choices(list(texts), [self.current])),
            ChoiceGroup("suit", "", choices(suits, [str(suit)])),
            ChoiceGroup("tile", "", choices(map(tiles.tile_name, rack), taken)),
            ChoiceGroup("pad", "", (*choices("789", ()), _erase(), *choices("456+1230", ()), onward)),
        ]
        if rules.fives and not now.correcting:
            groups.append(ChoiceGroup("fives", "", (Choice("fives", _("Fives"), "F", tone="gold"),)))
        return groups

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group in (PLAYER, "blocked"):
            return replace(self, out=value if group == PLAYER else None, blocked=group != PLAYER)._begun(now)
        if group == "fives":
            return FivesDraft()
        if group == "suit":
            return replace(self, suit=int(value))
        if group == "hand" or (group, value) == ("pad", NEXT):
            return replace(self, current=value if group == "hand" else self._after(now)[0])
        if group.startswith(LEFT):
            name, text = group.removeprefix(LEFT), value
        elif self.current and self.current in self.texts(now):
            name, text = self.current, self._tapped(now, self._text(self.current), value)
        else:
            raise Refused(_("First pick who went out, or whose tiles these are."))
        return replace(self, left=self.left | {name: text}, current=name)

    def _tapped(self, now: DraftContext, text: str, value: str) -> str:
        if not (named := typed.tiles_in(value)):
            return typed.shortened(text) if value == ERASE else typed.with_sign(text, value)
        holder = self.holders(now).get(tiles.upright(named[0]))
        if holder not in (None, self.current):
            raise Refused(_("{name} already holds {tile}.").format(name=holder, tile=value))
        return typed.without_tile(text, named[0]) if holder else typed.with_term(text, named[0])

    def doubts(self, now: DraftContext) -> list[str]:
        pips = sum(typed.leftover_sum(text, now.state.rules).pips or 0 for text in self.texts(now).values())
        return [doubt] if (doubt := describing.too_many(pips, now.state.rules)) else []

    def entry(self, now: DraftContext) -> Round:
        rules, texts = now.state.rules, self.texts(now)
        left: dict[str, Leftover] = {}
        for name in now.present:
            held: str | Leftover | None = self.left.get(name, "")
            try:
                held = typed.read_leftover(texts.get(name, ""), rules) if isinstance(held, str) else held
            except Refused as refusal:
                raise _objection(texts[name], f"{name}: {refusal.cause}") from None
            if held is not None and (name in texts or not held):
                left[name] = held
        # Tiles typed beside plain numbers reach the rules as a sum, so they are checked here.
        tiles.check_tiles([tile for text in texts.values() for tile in typed.tiles_in(text)], rules)
        if not self.blocked and self.out not in now.present:
            raise Incomplete(_("Who called “Domino!”? Or is the round blocked?"))
        if missing := self._empty(now):
            # More names than three would not fit the line.
            wanted = missing if len(missing) <= 3 else [self.current if self.current in missing else missing[0]]
            raise Incomplete(_("Tap or type what is left for {names}").format(names=listed(wanted)))
        return Round(out=self.out, left=left)


class FivesDraft(Draft, frozen=True):
    player: str | None = None
    thief: str | None = None
    # As typed or, until something is chosen, as the corrected entry has it.
    ends: str | int | tuple[OpenEnd, ...] = ""
    at_once: bool = False

    entry_type = Ends
    name_fields = ("player", "thief")
    called = N_("Fives")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return bool(now.state.rules.fives)

    @classmethod
    def of(cls, now: DraftContext, entry: Ends) -> Self:
        return cls(entry.player, entry.stolen_by, entry.ends)

    @property
    def text(self) -> str:
        return self.ends if isinstance(self.ends, str) else typed.written(self.ends)

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        names, numbers = list(now.present), range(now.state.rules.set + 1)
        # M goes to each opponent in turn, and then takes the last one back.
        callers = [name for name in names if self.player not in now.state.side_of(name)]
        later = callers[callers.index(self.thief) + 1 :] if self.thief in callers else callers
        keys = {later[0] if later else self.thief: "M"}
        thieves = tuple(
            Choice(name, name, keys.get(name, ""), name == self.thief, "gold", spoken=f"Muggins! {name}")
            for name in names
        )
        advice = _("Points") if now.correcting else _("One tap enters the points")
        if self.thief:
            advice = _("{name} steals: tap the missed points").format(name=self.thief)
        amount, doubles = self.text.strip(), [tiles.tile_name(tile) for tile in typed.tiles_in(self.text)]
        groups = [
            ChoiceGroup(PLAYER, advice, now.players([self.player])),
            ChoiceGroup("amount", "", choices(_AMOUNTS, [amount] if self.player else [])),
            *(
                ChoiceGroup(AMOUNT + name, name, choices(_AMOUNTS, [amount] if name == self.player else []))
                for name in names
            ),
            ChoiceGroup("end", _("Or add up the open ends; doubles lie crosswise"), choices(map(str, numbers), ())),
            ChoiceGroup("double", "", choices([f"{pips}-{pips}" for pips in numbers], doubles)),
            ChoiceGroup("ends", _("Open ends"), text=self.text, hint=_("15, or 5-5 + 3 + 2")),
            ChoiceGroup("erase", "", (_erase(),)),
            ChoiceGroup("thief", _("Muggins!"), thieves),
        ]
        return (
            groups
            if now.correcting
            else [*groups, ChoiceGroup("round", "", (Choice("round", _("Round is over"), "R"),))]
        )

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        text = self.text
        draft = replace(self, ends=text, at_once=False)
        if group == "round":
            # The last tile of a round often scores, and leaving would drop those points.
            if (count := typed.ends_sum(text, now.state.rules).pips) and count % 5 == 0:
                raise Refused(_("First enter the {count} points of the open ends, or clear them.").format(count=count))
            return RoundDraft()
        if group == PLAYER:
            return replace(draft, player=value)
        if group == "thief":
            return replace(draft, thief=None if value == self.thief else value)
        if group == "amount" or group.startswith(AMOUNT):
            # A screen with one row of amounts has the player named by the choice before.
            if (player := group.partition(":")[2] or self.player) is None:
                raise Refused(_("Who laid the tile?"))
            return replace(draft, player=player, ends=value, at_once=not now.correcting)
        if group in ("ends", "erase"):
            return replace(draft, ends=value if group == "ends" else typed.without_last(text))
        [end] = typed.terms(value)
        if not isinstance(end, int) and end in typed.tiles_in(text):
            return replace(draft, ends=typed.without_tile(text, end))
        return replace(draft, ends=typed.with_term(text, end))

    def entry(self, now: DraftContext) -> Ends:
        try:
            ends = typed.read_ends(self.ends, now.state.rules) if isinstance(self.ends, str) else self.ends
        except Refused as refusal:
            raise _objection(self.text, refusal.cause) from None
        if self.player is None or self.player not in now.present:
            raise Incomplete(_("Who missed the score?") if self.thief else _("Who laid the tile?"))
        now.state.check_present(self.thief or self.player)
        # A night file may name a partner, and that entry must open as it is.
        if isinstance(self.ends, str) and self.thief in now.state.side_of(self.player):
            raise Refused(_("Only an opponent can call “Muggins!”."))
        if ends is None:
            raise Incomplete(_("Tap the points, or the open ends"))
        return Ends(player=self.player, ends=ends, stolen_by=self.thief)

    def books_at_once(self) -> bool:
        return self.at_once


class DominoLeaveDraft(LeaveDraft, frozen=True):
    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return len(now.present) > now.game.player_range(now.state.rules)[0]
