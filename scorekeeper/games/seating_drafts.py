"""Drafts of coming and going."""

from typing import Self

from msgspec.structs import replace

from scorekeeper.games.draft import PLAYER, ChoiceGroup, Draft, DraftContext, Incomplete, choices
from scorekeeper.games.seating import Join, Leave
from scorekeeper.i18n import N_, _
from scorekeeper.names import known_spelling


class JoinDraft(Draft, frozen=True):
    name: str = ""
    player: str | None = None

    entry_type = Join
    name_fields = ("name", "player")
    filled_in = ("player",)
    called = N_("Someone joins")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return len(now.present) < now.game.player_range(now.state.rules)[1]

    @classmethod
    def of(cls, now: DraftContext, entry: Join) -> Self:
        return cls(name=entry.player, player=entry.after)

    def _after(self, now: DraftContext) -> str | None:
        return self.player or next(reversed(now.present), None)

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        return [
            ChoiceGroup("name", _("Who is coming?"), choices(now.absent()[:6], [self.name]), text=self.name),
            ChoiceGroup(PLAYER, _("To the left of"), now.players([self._after(now)])),
        ]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        return replace(self, **{group: value})

    def entry(self, now: DraftContext) -> Join:
        if not (name := known_spelling(self.name, [*now.state.totals, *now.known])):
            raise Incomplete(_("Who is coming?"))
        return Join(player=name, after=self._after(now))


class LeaveDraft(Draft, frozen=True):
    player: str | None = None

    entry_type = Leave
    name_fields = ("player",)
    called = N_("Someone leaves")

    @classmethod
    def of(cls, now: DraftContext, entry: Leave) -> Self:
        return cls(player=entry.player)

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        return [ChoiceGroup(PLAYER, _("Who is leaving?"), now.players([self.player]))]

    def entry(self, now: DraftContext) -> Leave:
        if self.player is None:
            raise Incomplete(_("Who is leaving?"))
        return Leave(player=self.player)
