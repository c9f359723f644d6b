"""The steps from the nights' points to a season's table, as formulas. Their values are the ranking's own."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from scorekeeper.files.workbook.cells import Area, Formula, Plain, Streamed, Value, award, plus
from scorekeeper.files.workbook.nights import NightsTab
from scorekeeper.files.workbook.worksheet import Format, Mark, Worksheet, column_sums, totals_row
from scorekeeper.i18n import _
from scorekeeper.season.nights import SeasonNight
from scorekeeper.season.ranking import Ranking

FIRST_PLAYER = 2

# The players' cells for one night, given the table they stand in and their row.
Cells = Callable[[Area, int, SeasonNight], Mapping[str, Value]]


class Results:
    """Tables with a row for each night, or round, and the same column for each player. Who was there is no formula."""

    def __init__(self, worksheet: Worksheet, ranking: Ranking, nights: NightsTab) -> None:
        self._ranking, self._nights, self._rule = ranking, nights, ranking.rule
        self.columns = {name: at for at, name in enumerate(ranking.names, FIRST_PLAYER)}
        self._last = FIRST_PLAYER + len(self.columns) - 1
        self.lowest_is_best = ranking.lowest_wins and self._rule.method != "places"
        self.labels: list[Plain] = [night.date or night.label for night in ranking.nights]
        worksheet.heading(ranking.title)
        self.points = self._table(worksheet, _("Points"), self._points, summed=True)
        self._places = self._table(worksheet, _("Places"), self._ranks, decided=True)
        self.rounds = self.points
        if ranking.by_round:
            self._round_numbers = [at for night in ranking.nights for at in range(1, max(1, len(night.rounds)) + 1)]
            self.rounds = self._table(worksheet, _("Points by round"), self._round, ranking.units, summed=True)
        self.results = self.rounds
        if self._rule.method in ("places", "hand") or ranking.counts_missed:
            title = _("Place points") if self._rule.method == "places" else _("Results that count")
            self.results = self._table(worksheet, title, self._results, ranking.units, summed=True)
        if self._rule.drops:
            self._mark_dropped(worksheet)
        self._bonuses = self._bonus_table(worksheet)

    def counted(self, name: str, kept: int, nights: int | None = None) -> str:
        """The sum of his `kept` best results in the first `nights`."""
        cells = self.results.down(self.columns[name], nights and self._ranking.units_after[nights - 1])
        if not (self._rule.drops and kept):
            return f"SUM({cells})"
        last, better = (f"SMALL({cells},{kept})", '"<"') if self.lowest_is_best else (f"LARGE({cells},{kept})", '">"')
        return f"SUMIF({cells},{better}&{last})+({kept}-COUNTIF({cells},{better}&{last}))*{last}"

    def mean(self, whole: str, count: int) -> str:
        """Of `count` results with that sum, filled up as the ranking does."""
        ranking, mean = self._ranking, f"({whole})/{max(1, count)}"
        if count >= self._rule.fill:
            return mean
        worse, filler = "MAX" if ranking.lowest_wins else "MIN", str(ranking.filler)
        if not (self._rule.method == "mean" and any(night.missed_rounds for night in ranking.nights)):
            results = self.rounds.block(range(self.rounds.count), FIRST_PLAYER, self._last)
            one_sided = f"MIN({results})>=0" if ranking.lowest_wins else f"MAX({results})<=0"
            filler = f"IF({one_sided},{worse}({results}),0)"
        return f"{worse}({mean},({whole}+{self._rule.fill - count}*{filler})/{self._rule.fill})"

    def bonus(self, name: str, count: int | None = None) -> str:
        """A further term of a sum, or nothing."""
        return f"+SUM({self._bonuses.down(self.columns[name], count)})" if self._bonuses and count != 0 else ""

    def wins(self, name: str) -> str:
        text = f"COUNTIFS({self._places.down(self.columns[name])},1,{self._places.down(self._last + 1)},1)"
        return plus(text, sum(not night.has_points and name in night.winners for night in self._ranking.nights))

    def course(self, worksheet: Worksheet) -> Area:
        ranking, rule = self._ranking, self._rule
        kept: list[dict[str, int]] = []
        given: list[int] = []
        offered = Counter[str]()
        for night, (start, end) in zip(ranking.nights, pairwise([0, *ranking.units_after]), strict=True):
            for results in ranking.results[start:end]:
                offered.update({name: night.hands[name].count if rule.method == "hand" else 1 for name in results})
            most = rule.most_kept(ranking.held[end - 1])
            kept.append({name: min(count, most) if rule.drops else count for name, count in offered.items()})
            due = sum(one.date <= night.date for one in ranking.bonuses) if night.date else 0
            given.append(max([due, *given[-1:]]))
        given[-1] = len(ranking.bonuses)

        def cells(_area: Area, at: int, _night: SeasonNight) -> dict[str, Value]:
            found: dict[str, Value] = {}
            for name, values in ranking.course.items():
                if (value := values[at]) is not None:
                    count = kept[at].get(name, 0)
                    text = self.counted(name, count, at + 1) + self.bonus(name, given[at])
                    found[name] = Formula(f"ROUND({self.mean(text, count)},2)" if rule.is_mean else text, value)
            return found

        worksheet.heading(ranking.title)
        return self._table(worksheet, _("{figure} after each night").format(figure=ranking.value_label), cells)

    def _table(
        self,
        worksheet: Worksheet,
        title: str,
        cells: Cells,
        units: Sequence[SeasonNight] = (),
        *,
        summed: bool = False,
        decided: bool = False,
    ) -> Area:
        nights = units or self._ranking.nights
        labels: list[Plain] = [one.label for one in units] if units and self._ranking.by_round else self.labels
        worksheet.subheading(title, len(nights))
        area = worksheet.ahead(len(nights))

        def rows() -> Iterator[list[Value]]:
            for at, night in enumerate(nights):
                row = [
                    self._nights.number(self._night_of(at) if units else night),
                    labels[at],
                    *map(cells(area.here, at, night).get, self.columns),
                ]
                if decided:
                    text = f"IF(MAX({area.here.across(at, FIRST_PLAYER, self._last)})>1,1,0)"
                    row.append(Formula(text, int(bool(night.winners))) if night.finished and night.has_points else 0)
                yield row

        header = (_("Night"), _("Date"), *self.columns, *([_("Has a winner")] if decided else []))
        totals = [totals_row(area, column_sums(rows(), self.columns.values()))] if summed else []
        worksheet.table(header, Streamed(len(nights), rows), self._formats(), totals)
        worksheet.gap()
        return area

    def _formats(self) -> dict[int, Format]:
        return dict.fromkeys(self.columns.values(), "points")

    def _points(self, area: Area, at: int, night: SeasonNight) -> Mapping[str, Value]:
        if not night.has_points:
            return {}
        if self._nights.number(night) is None:
            return night.totals
        number = area.cell(at, 0)
        return {name: Formula(self._nights.points(number, name), total) for name, total in night.totals.items()}

    def _night_of(self, unit: int) -> SeasonNight:
        return self._ranking.nights[bisect_right(self._ranking.units_after, unit)]

    def _round(self, area: Area, at: int, unit: SeasonNight) -> Mapping[str, Value]:
        night = self._night_of(at)
        if not night.rounds or self._nights.number(night) is None:
            return unit.totals if night.rounds else self._points(area, at, night)
        points = partial(self._nights.round_points, area.cell(at, 0), night, self._round_numbers[at])
        return {name: Formula(points(name), result) for name, result in unit.totals.items()}

    def _ranks(self, _area: Area, at: int, night: SeasonNight) -> Mapping[str, Value]:
        if not night.has_points:
            return {}
        if night.is_tournament:
            return night.ranks
        points = self.points.here
        among = f"{points.across(at, FIRST_PLAYER, self._last)},{int(night.lowest_wins)}"
        return {
            name: Formula(f"RANK({points.cell(at, self.columns[name])},{among})", place)
            for name, place in night.ranks.items()
        }

    def _results(self, _area: Area, at: int, night: SeasonNight) -> Mapping[str, Value]:
        rule, by_places = self._rule, self._rule.method == "places"
        source, missed = (self._places if by_places else self.rounds).here, self._missed(at)
        found: dict[str, Value] = {}
        for name, result in self._ranking.results[at].items():
            if name in night.totals:
                own = source.cell(at, self.columns[name])
                text = award(own, rule.place_points) if by_places else plus(own, result - night.totals[name])
                found[name] = Formula(text, result)
            else:
                found[name] = Formula(missed, result) if missed else result
        return found

    def _missed(self, at: int) -> str:
        """The formula for whoever missed the occasion that begins with that night; empty where it is a number."""
        rule, occasion = self._rule, self._ranking.occasions.get(at)
        if occasion is None or rule.missed == "points":
            return ""
        if rule.method == "places":
            return self._missed_places(
                [self._places.here.across(one, FIRST_PLAYER, self._last) for one in occasion.nights]
            )
        if any(self._ranking.units[one].missed_rounds for one in occasion.nights):
            return ""
        everyone = ",".join(self.rounds.here.across(one, FIRST_PLAYER, self._last) for one in occasion.nights)
        if rule.missed == "mean":
            return f"ROUND(AVERAGE({everyone}),0)"
        return f"{'MAX' if self.lowest_is_best else 'MIN'}({everyone})"

    def _missed_places(self, rows: list[str]) -> str:
        worth, everyone = self._rule.place_points, ",".join(rows)
        points, places = ("{" + ",".join(map(str, some)) + "}" for some in (worth, range(1, len(worth) + 1)))
        taken = "+".join(f"COUNTIF({row},{places})" for row in rows)
        if self._rule.missed == "mean":
            return f"ROUND(SUMPRODUCT(({taken})*{points})/COUNT({everyone}),0)"
        # Place points need not fall from place to place, so the worst is sought among the places taken.
        return f"IF(MAX({everyone})>{len(worth)},0,SUMPRODUCT(MIN({points}+1000*({taken}=0))))"

    def _mark_dropped(self, worksheet: Worksheet) -> None:
        """Of two equal results the later one is dropped."""
        here = self.results.here
        kept = max(one.counted.count for one in self._ranking.standings)
        first, cells = here.cell(0, FIRST_PLAYER), here.down(FIRST_PLAYER).replace("$C", "C")
        better = f'COUNTIF({cells},"{"<" if self.lowest_is_best else ">"}"&{first})'
        condition = f"{better}+COUNTIF({cells.split(':')[0]}:{first},{first})>{kept}"
        worksheet.marks.append(Mark(here.block(range(here.count), FIRST_PLAYER, self._last), condition, "dropped"))
        worksheet.note(_("Results that are struck through are dropped."))
        worksheet.gap()

    def _bonus_table(self, worksheet: Worksheet) -> Area | None:
        if not (bonuses := self._ranking.bonuses):
            return None
        worksheet.subheading(_("Points given or taken"), len(bonuses))
        rows: list[list[Value]] = [
            [None, one.date, *({one.name: one.points}.get(name) for name in self.columns), one.note or None]
            for one in bonuses
        ]
        totals = totals_row(worksheet.ahead(len(rows)), column_sums(rows, self.columns.values()))
        header = ("", _("Date"), *self.columns, _("What for"))
        return worksheet.table(header, rows, self._formats(), [totals], last_spills=True)
