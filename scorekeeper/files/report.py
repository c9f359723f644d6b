"""A scored night as plain data and as a sheet of text."""

from collections.abc import Callable
from datetime import date
from typing import Any

from scorekeeper.games import GAMES
from scorekeeper.games.night import Night, Score
from scorekeeper.i18n import _
from scorekeeper.text import DOT, aligned, long_date


def night_heading(night: Night, dated: Callable[[date], str] = long_date) -> str:
    parts = [GAMES[night.game].title, night.title, dated(night.date) if night.date else ""]
    return DOT.join(part for part in parts if part)


def as_data(score: Score) -> dict[str, Any]:
    game = score.game
    rows = [
        {"points": row.points, "warnings": row.warnings, "explanation": game.explanation(row), **game.row_json(row)}
        for row in score.rows
    ]
    return {
        "totals": score.totals,
        "ranks": score.ranks,
        "finished": score.finished,
        "rows": rows,
        "next": None if score.finished else game.next_json(score.state),
    }


def as_text(score: Score) -> str:
    game, names = score.game, list(score.totals)
    table = [["#", "", "", *names, ""]]
    for row in score.rows:
        line = game.line(row)
        totals = [str(row.after.totals[name]) if name in row.points else "" for name in names]
        remarks = [game.explanation(row)] if row.points else []
        remarks += [f"! {text}" for text in game.warning_texts(row)]
        table.append([str(row.number or ""), " ".join(line.caption.split()), line.badge, *totals, " ".join(remarks)])
    table.append(["", _("Total"), "", *(str(total) for total in score.totals.values()), ""])
    table.append(["", _("Place"), "", *(str(rank) for rank in score.ranks.values()), ""])
    lines = aligned(table, left=(1, 2, len(table[0]) - 1))
    return "\n".join([night_heading(score.night), "", *lines, "", game.headline(score.state)])
