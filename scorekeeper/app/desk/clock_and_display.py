"""What the room is shown: the clock, a break, the standings or not, and the prize-giving. None of it is undone."""

import math
import time
from typing import Literal

from msgspec import Struct

from scorekeeper.app.desk.rounds import Rounds
from scorekeeper.app.desk.tournament_session import RoomState, TournamentSession
from scorekeeper.errors import Refused
from scorekeeper.i18n import _, language
from scorekeeper.tournament.prize_giving import Call, calls
from scorekeeper.tournament.report import has_results

Scene = Literal["sign_up", "seating", "round", "break", "prizes"]

# How long into a round people may still be looking for their table.
SEATING_SECONDS = 180


class Clock(Struct, frozen=True):
    """At one moment; ask again each second. `left` is None where rounds have no time, and negative when it is over."""

    elapsed: int
    left: int | None
    paused: bool

    @property
    def over(self) -> bool:
        return self.left is not None and self.left <= 0

    @property
    def text(self) -> str:
        """'07:42': what is left, '+01:10' beyond that, or what has passed where there is no limit."""
        minutes, seconds = divmod(self.elapsed if self.left is None else abs(self.left), 60)
        return f"{'+' if (self.left or 0) < 0 else ''}{minutes:02}:{seconds:02}"


class Room:
    def __init__(self, session: TournamentSession, rounds: Rounds) -> None:
        self._session, self._rounds = session, rounds
        self._calls: tuple[object, str, list[Call]] = None, "", []

    def scene(self) -> tuple[Scene, int]:
        """What the projector shows now, and of which round. 'round' is the clock and the standings."""
        session = self._session
        if self.revealed is not None:
            return "prizes", session.round
        if self.on_break:
            return "break", session.round
        if not session.running and self._rounds.plan:
            return "seating", session.round + 1
        if not session.round:
            return "sign_up", 0
        played = has_results(session.standings.scores[-1])
        return "round" if played or self.clock().elapsed >= SEATING_SECONDS else "seating", session.round

    # The clock goes by the time of day, so it runs on while the program is closed.

    def clock(self) -> Clock:
        state, minutes = self._clock_state, self._session.settings.minutes
        elapsed = math.floor(_elapsed(state))
        return Clock(elapsed, None if minutes is None else minutes * 60 - elapsed, state.since is None)

    @property
    def timed(self) -> bool:
        """A round is running against the clock."""
        return self._session.running and self._session.settings.minutes is not None

    @property
    def _clock_state(self) -> RoomState:
        state = self._session.room_state
        return state if state.round == self._session.round else RoomState()

    def pause(self) -> None:
        self._set_clock(_elapsed(self._clock_state), running=False)

    def resume(self) -> None:
        """Also ends a break."""
        self._set_clock(_elapsed(self._clock_state), running=self._session.running, on_break=False)

    def add_time(self, seconds: int) -> None:
        """More time for this round; less with a negative number."""
        self._set_clock(_elapsed(self._clock_state) - seconds, running=not self.clock().paused)

    def restart_clock(self) -> None:
        self._set_clock(0, running=True)

    def _set_clock(self, seconds: float, running: bool, **others: object) -> None:
        since = time.time() if running else None
        self._session.set_room(round=self._session.round, seconds=seconds, since=since, **others)

    @property
    def on_break(self) -> bool:
        return self._session.room_state.on_break

    def take_break(self) -> None:
        """For lunch or for the night: the clock stands until `resume`, or until the next round begins."""
        self._set_clock(_elapsed(self._clock_state), running=False, on_break=True)

    @property
    def hidden(self) -> bool:
        """The standings are kept from projector and phones. The desk still sees them."""
        return self._session.room_state.hidden and not self.all_revealed

    @property
    def secret(self) -> bool:
        """Hidden, or still to be revealed at the prize-giving."""
        return self.hidden or (self.revealed is not None and not self.all_revealed)

    def hide_standings(self, hidden: bool = True) -> None:
        self._session.set_room(hidden=hidden)

    @property
    def projected(self) -> bool:
        """The projector was left open, and has more to show."""
        return self._session.room_state.projected and not self.all_revealed

    def project(self, projected: bool) -> None:
        self._session.set_room(projected=projected)

    # The prize-giving

    def awards(self) -> list[Call]:
        """The special prizes, the teams, and then from the last place up to the first."""
        if self._calls[0] is not (standings := self._session.standings) or self._calls[1] != language():
            self._calls = standings, language(), calls(standings)[::-1]
        return self._calls[2]

    @property
    def revealed(self) -> int | None:
        """How many of `awards` the room has seen. None outside the prize-giving."""
        revealed = self._session.room_state.revealed
        return None if revealed is None or not self._session.standings.finished else min(revealed, len(self.awards()))

    @property
    def all_revealed(self) -> bool:
        return self.revealed == len(self.awards())

    def reveal(self) -> None:
        """Opens the prize-giving, and then shows one more prize each time."""
        if not self._session.standings.finished:
            raise Refused(self._rounds.missing_in_words() or _("The tournament is not over yet."))
        self._session.set_room(revealed=0 if self.revealed is None else self.revealed + 1, on_break=False)

    def conceal(self) -> None:
        """One step of `reveal` back."""
        self._session.set_room(revealed=self.revealed - 1 if self.revealed else None)


def _elapsed(state: RoomState) -> float:
    return state.seconds + (0 if state.since is None else max(0, time.time() - state.since))
