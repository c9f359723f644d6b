"""Running a tournament: all that the desk's page, the projector, paper and phones show, and all they can do.

    desk = Desk.create(archive, "doppelkopf", rules, rounds=3, title="Preisdoppelkopf")
    desk = Desk(archive, stored.id)       # a StoredTournament; a StoredTable has `.place.tournament_id`

| Part           | Has |
|----------------|-----|
| `desk`         | `tournament`, `standings`, `stages()`, `next_step()`, `configure`, undo, `listeners` |
| `desk.people`  | sign-up, check-in, Startgeld, apart, fixed, latecomers, withdrawals, the search |
| `desk.rounds`  | the proposed draw, swapping, beginning a round, who sits where |
| `desk.results` | each table's card, totals from paper, penalties |
| `desk.room`    | the clock, a break, hidden standings, the prize-giving, the projector's scene |
| `desk.prizes`  | prizes in kind and fixed sums, ties, the lot |
| `desk.told`    | whether the draw has been printed or shown, and what the players' cards say |

Rounds, tables and seats count from 1. Every action is committed when it returns, or raises `Refused` and has changed
nothing. A table is scored hand by hand with `Table(archive, archive.night(card.night_id))`, like any night.
`tournament.report` words the ranking. Call `close()` when the desk is no longer shown.
"""

from scorekeeper.app.desk.award_lists import read_awards
from scorekeeper.app.desk.clock_and_display import Clock
from scorekeeper.app.desk.desk import Desk, DeskStage, NextStep
from scorekeeper.app.desk.entrants import Entrant, read_entrants
from scorekeeper.app.desk.people import Person, SignedUp
from scorekeeper.app.desk.results import SheetCheck, TableStatus
from scorekeeper.app.desk.rounds import Drawing, Drawn, FoundSeat
from scorekeeper.app.desk.tournament_session import DeskChanged

__all__ = [
    "Clock",
    "Desk",
    "DeskChanged",
    "DeskStage",
    "Drawing",
    "Drawn",
    "Entrant",
    "FoundSeat",
    "NextStep",
    "Person",
    "SheetCheck",
    "SignedUp",
    "TableStatus",
    "read_awards",
    "read_entrants",
]
