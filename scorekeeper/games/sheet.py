"""What a night's sheet holds besides its lines, for screen and paper alike."""

from scorekeeper.games.night import Score
from scorekeeper.games.wording import DutyRow, SheetForm


def form_of(score: Score) -> SheetForm:
    """Totals copied from paper say nothing of hands, so they get none of the game's own columns."""
    return SheetForm() if score.night.from_paper else score.game.words.sheet_form(score.night.rules)


def duties_of(score: Score) -> list[DutyRow]:
    return [] if score.night.from_paper else score.game.words.duty_grid(score.rows, score.state)
