"""What an import finds in a file, of whatever kind."""

from msgspec import Struct

from scorekeeper.games.night import Score
from scorekeeper.games.tally import Tally
from scorekeeper.tournament.standings import Standings


class TabSpot(Struct, frozen=True):
    """A cell, a row, a column or a whole tab, as the spreadsheet program counts them, however the table runs."""

    tab: str
    row: int | None = None
    column: int | None = None


class Finding(Struct, frozen=True):
    """`topic` is the choice that bears on it. While a `blocking` finding stands, nothing is imported."""

    text: str
    topic: str | None = None
    blocking: bool = False
    spot: TabSpot | None = None


class FoundNight(Struct, frozen=True):
    """A night or tournament to be imported. A date taken from the file's name does not tell two nights apart."""

    score: Score | Tally | Standings
    tab: str = ""
    from_sheet: bool = False
    dated_by_name: bool = False
    uid: str | None = None
    season: str | None = None


class Reading(Struct):
    """What one file holds. `names` maps each name as written to the one it is stored under."""

    nights: list[FoundNight] = []
    findings: list[Finding] = []
    names: dict[str, str] = {}

    @property
    def questions(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.blocking]
