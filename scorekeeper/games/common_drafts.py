"""Drafts of the entries that every game has: a stand-in, a free line, and the end."""

from collections.abc import Mapping
from functools import partial
from typing import Self

from msgspec.structs import replace

from scorekeeper.games.draft import PLAYER, ChoiceGroup, Draft, DraftContext, Incomplete, choices, typed_number
from scorekeeper.games.entries import End, Manual, StandIn
from scorekeeper.i18n import N_, _, in_every_language
from scorekeeper.names import known_spelling
from scorekeeper.text import signed

# With a player's name after it, the id of his field.
POINTS = "points:"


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

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        groups = [ChoiceGroup(PLAYER, _("For whom?"), now.players([self._player(now)]))]
        if self.player:
            free = [name for name in (*now.state.resting, *now.absent()) if name != self.player]
            groups.append(ChoiceGroup("name", _("Who takes over?"), choices(free[:5], [self.name]), text=self.name))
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


def points_fields(texts: Mapping[str, str]) -> list[ChoiceGroup]:
    return [ChoiceGroup(POINTS + name, name, text=text, numeric=True) for name, text in texts.items()]


def typed_points(texts: Mapping[str, str]) -> dict[str, int]:
    return {name: number for name, text in texts.items() if (number := typed_number(text, name)) is not None}


def _penalty_note(name: str) -> str:
    return _("Penalty: {name}").format(name=name)


class ManualDraft(Draft, frozen=True):
    """What is `typed` takes the place of a player's points in the ready-made `penalty`."""

    typed: dict[str, str] = {}
    offender: str | None = None
    penalty: int = 0
    # That penalty's points as they were shown, since the next hand may have other players.
    ready: dict[str, int] = {}

    entry_type = Manual
    name_fields = ("typed", "offender", "ready")
    called = N_("Penalty or free line")

    @classmethod
    def of(cls, now: DraftContext, entry: Manual) -> Self:
        return cls(typed={name: str(points) for name, points in entry.points.items()})

    @classmethod
    def reopened(cls, now: DraftContext, entry: Manual) -> Self:
        """A note that the program wrote gives the offender back, and so follows when he is changed."""
        named = [name for name in now.present if entry.note in in_every_language(partial(_penalty_note, name)).values()]
        for name in named or now.present:
            lines = now.game.penalties(now.state, name)
            if entry.note and entry.points in lines:
                return cls({}, name, lines.index(entry.points), note="" if named else entry.note)._made_ready(now)
            if lines and named and entry.points:
                draft = cls(dict.fromkeys(lines[0], "") | cls.of(now, entry).typed, name)
                if draft._penalised(entry.points) == name:
                    return draft._made_ready(now)
        return super().reopened(now, entry)

    def released(self) -> Self:
        return replace(super().released(), ready={} if self.taken_back else self.ready)

    def _made_ready(self, now: DraftContext) -> Self:
        lines = now.game.penalties(now.state, self.offender) if self.offender else []
        return replace(self, ready=lines[self.penalty] if lines else {})

    def _texts(self, now: DraftContext) -> dict[str, str]:
        ready = {name: str(points) for name, points in (self.ready or self._made_ready(now).ready).items()}
        return dict.fromkeys(now.state.totals, "") | ready | self.typed

    def _penalised(self, points: Mapping[str, int]) -> str | None:
        """The offender, unless the typed points have since moved the penalty to someone else."""
        if self.offender is None or points.get(self.offender, 0) <= min(0, *points.values()):
            return self.offender
        losers = [name for name in points if points[name] < 0]
        return losers[0] if len(losers) == 1 else None

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        fields = points_fields(self._texts(now))
        playing = (name for name in now.present if name not in now.state.resting)
        if not (lines := now.game.penalties(now.state, self.offender or next(playing, ""))):
            return fields
        sizes = {str(at): " / ".join(map(signed, line.values())) for at, line in enumerate(lines)}
        who = ChoiceGroup(PLAYER, _("Penalty for"), now.players([self.offender]))
        return [who, ChoiceGroup("penalty", "", choices(sizes, [str(self.penalty)])), *fields]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        if group.startswith(POINTS):
            return replace(self, typed=self.typed | {group.removeprefix(POINTS): value})
        draft = replace(self, offender=value) if group == PLAYER else replace(self, penalty=int(value))
        return replace(draft, typed={})._made_ready(now) if draft.offender else draft

    def entry(self, now: DraftContext) -> Manual:
        if not (points := typed_points(self._texts(now))):
            raise Incomplete(_("Who gets how many points?"))
        name = self._penalised(points)
        return Manual(points=points, note=_penalty_note(name) if name else "")


class EndDraft(Draft, frozen=True):
    entry_type = End
    called = N_("End the night")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return not now.state.finished

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        texts = [
            _("The night ends with the points as they stand. Whatever is still owed is listed on the sheet."),
            _("To go on another day, choose “Adjourn” instead."),
        ]
        if now.in_round:
            texts = [_("The round ends at this table with the points as they stand.")]
        return [ChoiceGroup("remark", "", hint="\n".join([*texts, "", *now.game.words.open_duties(now.state)]).strip())]

    def entry(self, now: DraftContext) -> End:
        return End()
