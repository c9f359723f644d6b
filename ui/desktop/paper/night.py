"""A night on paper: its whole sheet, or just how it stands."""

import math
from collections.abc import Collection, Sequence

from scorekeeper.games.base import AnyRow
from scorekeeper.games.night import Score
from scorekeeper.games.wording import ReportTable
from scorekeeper.i18n import _, ngettext
from scorekeeper.text import DOT, listed, long_date, number
from ui.desktop.paper.grid import CORRECTED, WARNED, NightGrid, name_boxes
from ui.desktop.paper.ink import HEADING, SMALL
from ui.desktop.paper.layout import WIDTH, Printout, Strip, gap
from ui.desktop.paper.parts import Box, chart, labelled, paragraph, row, table

_COLUMNS = 8
# A caption longer than this may be cut short in the grid.
_CAPTION_LETTERS = 50


class _OfNight(Printout):
    def __init__(self, score: Score, money: Sequence[str] = ()) -> None:
        self.score = score
        self.money = money
        night = score.night
        self.title = night.title.strip() or score.game.title
        parts = [score.game.title if night.title.strip() else "", long_date(night.date) if night.date else ""]
        self.subtitle = DOT.join(part for part in (*parts, self._progress()) if part)

    def _progress(self) -> str:
        score = self.score
        if score.finished:
            return _("Final standings")
        if score.state.played:
            return _("Standings after {play}").format(play=score.game.play_name(score.state.played))
        return _("Interim standings")

    def _leaders(self) -> list[str]:
        if not any(row.points for row in self.score.rows):
            return []
        return self.score.leaders

    def _verdict(self) -> list[Strip]:
        leaders = self._leaders()
        if not leaders:
            return []
        if self.score.finished:
            text = ngettext("{names} wins with {total}", "{names} win with {total}", len(leaders))
        else:
            text = ngettext("{names} leads with {total}", "{names} lead with {total}", len(leaders))
        return paragraph(text.format(names=listed(leaders), total=number(self.score.totals[leaders[0]])), HEADING)

    def _money(self) -> list[Strip]:
        return labelled(_("Money"), self.money)

    def _facts(self) -> list[Strip]:
        score, game = self.score, self.score.game
        return [
            *labelled(_("Up next"), [] if score.finished else [game.headline(score.state)]),
            *labelled(_("Still open"), ["; ".join(self._duties())]),
            *labelled(_("Rules"), [game.rules_summary(score.night.rules)]),
        ]

    def _duties(self) -> list[str]:
        """A night ended early shows what was open at that moment."""
        score = self.score
        if score.night.from_paper:
            return []
        ending = next((row for row in score.rows if row.after.ended), None)
        return score.game.open_duties(score.state) or (score.game.open_duties(ending.before) if ending else [])

    def _chart(self, *, coloured: bool = False, optional: bool = False) -> list[Strip]:
        if self.score.night.from_paper:
            return []
        labels = ["0", *(str(row.number or "") for row in self.score.rows if row.points)]
        return chart(_("Course of the night"), self.score.course(), labels, coloured=coloured, optional=optional)


class NightSheet(_OfNight):
    """Every entry with the running totals. `corrected` holds the indexes of the entries that were corrected."""

    def __init__(self, score: Score, money: Sequence[str] = (), corrected: Collection[int] = ()) -> None:
        super().__init__(score, money)
        self.corrected = corrected

    def body(self) -> list[Strip]:
        names = list(self.score.totals)
        size = math.ceil(len(names) / math.ceil(len(names) / _COLUMNS))
        strips = [*self._verdict(), *self._result(size), *self._money()]
        for start in range(0, len(names), size):
            strips += [
                gap(40 if start else 16),
                *NightGrid(self.score, names[start : start + size], self.corrected).strips(),
            ]
        return [
            *strips,
            *self._key(),
            *labelled(_("Notes"), self._notes()),
            *self._facts(),
            *self._chart(optional=True),
        ]

    def _result(self, abreast: int) -> list[Strip]:
        """Places and totals, above the entries so that they are on the first page."""
        score, ranks = self.score, self.score.places
        order, width = score.best_first[: len(ranks)] if self._leaders() else [], WIDTH / min(abreast, len(ranks))
        strips = []
        for start in range(0, len(order), abreast):
            names = order[start : start + abreast]
            heads = name_boxes([f"{ranks[name]}. {name}" for name in names], width)
            above = [
                Box(head.text, head.style, "centre", ranks[name] == 1) for name, head in zip(names, heads, strict=True)
            ]
            below = [Box(number(score.totals[name]), HEADING, "centre", ranks[name] == 1) for name in names]
            strips += [gap(8), *(row(boxes, [width] * len(names), height=46, ruled=True) for boxes in (above, below))]
        return strips

    def _key(self) -> list[Strip]:
        rows = self.score.rows
        badges = dict.fromkeys((line.badge, line.badge_words) for line in map(self.score.game.line, rows))
        parts = [
            (any(row.points for row in rows), _("The columns show running totals")),
            (any(row.winners for row in rows), _("bold on grey: won")),
            (self.score.lowest_wins, _("the lowest total wins")),
            *((True, f"{badge} = {words}") for badge, words in badges if words),
            (any(row.warnings for row in rows), _("{mark} against the rules").format(mark=WARNED)),
            (bool(self.corrected), _("{mark} corrected").format(mark=CORRECTED)),
        ]
        return paragraph(DOT.join(text for shown, text in parts if shown), SMALL)

    def _notes(self) -> list[str]:
        game, notes = self.score.game, []
        for each in self.score.rows:
            caption, note = game.line(each).caption, each.entry.note
            texts = [f"{WARNED} {text}" for text in game.warning_texts(each)]
            if note and (note != caption or len(note) > _CAPTION_LETTERS):
                texts.append(note)
            if texts:
                notes.append(f"{self._whereabouts(each)}: {' '.join(texts)}")
        return notes

    def _whereabouts(self, row: AnyRow) -> str:
        if not row.after.played:
            return _("At the start")
        play = self.score.game.play_name(row.after.played)
        return play if row.number else _("After {play}").format(play=play)


class NightStandings(_OfNight):
    """Places, totals and the chart, in large type. `coloured` is for a picture rather than paper."""

    def __init__(self, score: Score, money: Sequence[str] = (), *, coloured: bool = False) -> None:
        super().__init__(score, money)
        self.coloured = coloured

    def _places(self) -> list[tuple[int, str, int]]:
        ranks = self.score.places
        return [(ranks[name], name, self.score.totals[name]) for name in self.score.best_first if name in ranks]

    def body(self) -> list[Strip]:
        note = _("The lowest total wins.") if self.score.lowest_wins else ""
        standings = ReportTable("", (_("Place"), _("Player"), _("Points")), tuple(self._places()), note=note)
        return [
            *self._verdict(),
            *table(standings, size=52, bold_rows=range(len(self._leaders()))),
            *self._chart(coloured=self.coloured),
            gap(20),
            *self._money(),
            *([] if self.coloured else self._facts()),
        ]

    def as_text(self) -> str:
        places = [f"{rank}. {name}: {number(total)}" for rank, name, total in self._places()]
        return "\n".join([self.name, *places, *([""] if self.money else []), *self.money])
