"""Drafts of the entries that every game has: a stand-in, a free line, and the end."""

from typing import Self

from msgspec.structs import replace

from scorekeeper.games.draft import PLAYER, Draft, DraftContext, Group, Incomplete, choices, typed_number
from scorekeeper.games.entries import End, Manual, StandIn
from scorekeeper.i18n import N_, _
from scorekeeper.names import known_spelling

_POINTS = "points:"


class StandInDraft(Draft, frozen=True):
    player: str | None = None
    name: str = ""

    entry_type = StandIn
    name_fields = ("player",)
    key = "F8"
    called = N_("Someone stands in")

    @classmethod
    def of(cls, now: DraftContext, entry: StandIn) -> Self:
        return cls(player=entry.player, name=entry.name or "")

    def _player(self, now: DraftContext) -> str | None:
        """With one stand-in at the table, the likeliest news is that he gets up again."""
        replaced = [name for name in now.state.stand_ins if name in now.present]
        return self.player or (replaced[0] if len(replaced) == 1 else None)

    def groups(self, now: DraftContext) -> list[Group]:
        groups = [Group(PLAYER, _("For whom?"), now.players([self._player(now)]))]
        if self.player:
            free = [name for name in (*now.state.resting, *now.absent()) if name != self.player]
            groups.append(Group("name", _("Who takes over?"), choices(free[:5], [self.name]), text=self.name))
        return groups

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        return replace(self, **{group: value})

    def entry(self, now: DraftContext) -> StandIn:
        player, name = self._player(now), known_spelling(self.name, [*now.state.totals, *now.known])
        if player is None:
            raise Incomplete(_("Whose place is being taken?"))
        if name and name != player:
            return StandIn(player=player, name=name)
        if player not in now.state.stand_ins:
            raise Incomplete(_("Who plays for {name}?").format(name=player))
        return StandIn(player=player, name=None)


class ManualDraft(Draft, frozen=True):
    typed: dict[str, str] = {}
    offender: str | None = None
    penalty: int = 0

    entry_type = Manual
    name_fields = ("typed", "offender")
    called = N_("Penalty or free line")

    @classmethod
    def of(cls, now: DraftContext, entry: Manual) -> Self:
        return cls(typed={name: str(points) for name, points in entry.points.items()})

    def groups(self, now: DraftContext) -> list[Group]:
        groups = [Group(_POINTS + name, name, text=self.typed.get(name, ""), numeric=True) for name in now.state.totals]
        if penalties := now.game.penalties(now.state):
            sizes = {str(at): penalty.label for at, penalty in enumerate(penalties)}
            who = Group(PLAYER, _("Penalty for"), now.players([self.offender], penalties[0].points))
            return [who, Group("penalty", "", choices(sizes, [str(self.penalty)])), *groups]
        return groups

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group.startswith(_POINTS):
            return replace(self, typed=self.typed | {group.removeprefix(_POINTS): value})
        draft = replace(self, offender=value) if group == PLAYER else replace(self, penalty=int(value))
        points = now.game.penalties(now.state)[draft.penalty].points.get(draft.offender or "")
        return replace(draft, typed={name: str(own) for name, own in points.items() if own}) if points else draft

    def entry(self, now: DraftContext) -> Manual:
        numbers = {name: typed_number(self.typed.get(name, ""), name) for name in now.state.totals}
        points = {name: number for name, number in numbers.items() if number is not None}
        if not points:
            raise Incomplete(_("Who gets how many points?"))
        return Manual(points=points, note=_("Penalty: {name}").format(name=self.offender) if self.offender else "")


class EndDraft(Draft, frozen=True):
    entry_type = End
    called = N_("End the night")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return not now.state.finished

    def groups(self, now: DraftContext) -> list[Group]:
        texts = [
            _("The night ends with the points as they stand. Whatever is still owed is listed on the sheet."),
            _("To go on another day, choose “Adjourn” instead."),
        ]
        return [Group("remark", "", hint="\n".join([*texts, "", *now.game.open_duties(now.state)]).strip())]

    def entry(self, now: DraftContext) -> End:
        return End()
