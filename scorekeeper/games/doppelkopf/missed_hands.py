"""Where only losers are written, the hands that someone missed are evened out, so that coming late does not win."""

from msgspec.structs import replace

from scorekeeper.games.common_drafts import POINTS, points_fields, typed_points
from scorekeeper.games.draft import ChoiceGroup, Draft, DraftContext, Incomplete
from scorekeeper.games.entries import Entry, Manual
from scorekeeper.i18n import N_, _
from scorekeeper.text import listed


def _shares(now: DraftContext) -> dict[str, int]:
    # Few groups write only losers, and the others' table need not wait for Python's fractions.
    from scorekeeper.games.doppelkopf.missed_shares import shares

    return shares(now.rows)


def to_even_out(now: DraftContext) -> tuple[str, ...]:
    """Who left is evened out at the end, since he may come back. Who never played did not attend."""
    if now.state.rules.writing != "minus":
        return ()
    if not now.state.finished:
        return tuple(name for name in _shares(now) if name in now.present)
    attended = {name for row in now.rows for name in row.points}
    return tuple(name for name in _shares(now) if name in attended)


class MissedHandsDraft(Draft, frozen=True):
    players: tuple[str, ...] = ()
    typed: dict[str, str] = {}
    # So that what was called off during the night is asked once more.
    at_the_end: bool = False

    name_fields = ("players", "typed")
    called = N_("Even out missed hands")

    @classmethod
    def offered(cls, now: DraftContext) -> bool:
        return False

    @classmethod
    def edits(cls, entry: Entry) -> bool:
        """Once written, it is a free line like any other."""
        return False

    def _texts(self, now: DraftContext) -> dict[str, str]:
        owed = _shares(now)
        return {name: self.typed.get(name, str(owed.get(name, ""))) for name in self.players}

    def groups(self, now: DraftContext) -> list[ChoiceGroup]:
        why = _(
            "Only losers are written here, so missing hands would win. Whoever came late or left early gets the "
            "mean of what the others were written meanwhile. You can change the points, or cancel."
        )
        return [ChoiceGroup("remark", "", hint=why), *points_fields(self._texts(now))]

    def choose(self, now: DraftContext, group: str, value: str) -> Draft:
        return replace(self, typed=self.typed | {group.removeprefix(POINTS): value})

    def entry(self, now: DraftContext) -> Manual:
        if not (points := typed_points(self._texts(now))):
            raise Incomplete(_("Who gets how many points?"))
        return Manual(points=points, note=_("Missed hands: {names}").format(names=listed(points)))
