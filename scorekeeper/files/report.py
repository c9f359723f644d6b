"""A scored night as plain data."""

from collections.abc import Callable
from datetime import date
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.night import Night, Score
from scorekeeper.text import DOT, long_date


def night_heading(night: Night, dated: Callable[[date], str] = long_date) -> str:
    parts = [GAMES[night.game].title, night.title, dated(night.date) if night.date else ""]
    return DOT.join(part for part in parts if part)


def as_data(score: Score) -> dict[str, Any]:
    game = score.game
    rows = [
        {
            "points": row.points,
            "warnings": row.warnings,
            "explanation": game.words.explanation(row),
            **game.row_json(row),
        }
        for row in score.rows
    ]
    return {
        "totals": score.totals,
        "ranks": score.ranks,
        "finished": score.finished,
        "rows": rows,
        "next": None if score.finished else game.next_json(score.state),
    }
