"""One game's season table."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from msgspec import structs

from scorekeeper.games.night import Result
from scorekeeper.games.wording import Statistics
from scorekeeper.i18n import _, ngettext, plural
from scorekeeper.names import alphabetical
from scorekeeper.season.missed import Occasion, occasions, rounded_mean
from scorekeeper.season.nights import Reader, SeasonNight, is_one_sided, ranking_title
from scorekeeper.season.record import Bonus
from scorekeeper.season.rule_words import rule_sentences, value_label
from scorekeeper.season.settings import TableRule
from scorekeeper.season.standing import Standing
from scorekeeper.season.statistics import wins_and_places
from scorekeeper.tables import Cell, ReportTable, cell_text, hundredths, leading_rows
from scorekeeper.text import listed, short_date


class Ranking:
    """The nights of one game that count, oldest first; never empty. Every figure is worked out when first asked for.

    `units` are what gives one result each: the nights, or under the mean per round their rounds.
    """

    def __init__(
        self,
        nights: Sequence[SeasonNight],
        rule: TableRule,
        read: Reader,
        guests: Collection[str] = (),
        bonuses: Iterable[Bonus] = (),
        closed: datetime.date | None = None,
    ) -> None:
        self.nights = tuple(nights)
        self.rule = rule.in_effect()
        self._parts = [night.by_round() if self.by_round else [night] for night in self.nights]
        self.units = tuple(unit for parts in self._parts for unit in parts)
        self.guests = frozenset(guests)
        self.closed = closed
        self._read = read
        first = self.nights[0]
        self.game, self.lowest_wins, self.key = first.game, first.lowest_wins, first.key
        self.title = ranking_title(self.key)
        self.bonuses = sorted((one for one in bonuses if one.key == self.key), key=lambda one: one.date)
        self._point_sign = -1 if self.lowest_wins else 1
        self._sign = 1 if rule.method == "places" else self._point_sign

    @property
    def by_round(self) -> bool:
        return self.rule.method == "round"

    @cached_property
    def units_after(self) -> list[int]:
        """How many `units` there are after each of `nights`."""
        return list(accumulate(map(len, self._parts)))

    @cached_property
    def filler(self) -> int:
        """What too few results are filled up with: 0, or in a one-sided season its worst result."""
        results = [one for unit in self.units if unit.has_points for one in unit.counted.values()]
        if not is_one_sided(results, self.lowest_wins):
            return 0
        return max(results, default=0) if self.lowest_wins else min(results, default=0)

    @cached_property
    def value_label(self) -> str:
        return value_label(self.rule, self.counts_missed)

    @property
    def counts_missed(self) -> bool:
        """Whether a missed night or round can give a result."""
        return self._rule_shown.missed != "never" or self._counts_missed_rounds

    @cached_property
    def occasions(self) -> dict[int, Occasion]:
        return occasions(self.units)

    @cached_property
    def held(self) -> list[int]:
        """How many occasions there were up to each of `units`."""
        return list(accumulate(int(at in self.occasions) for at in range(len(self.units))))

    def scores(self) -> Iterator[Result]:
        """Its nights with their rows, as they are stored now."""
        return (stored.counted() for stored in self._read([night.id for night in self.nights]) if stored)

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """The best first; those without a place last."""
        *_before, lines = self._tally()
        seated = set().union(*(night.totals for night in self.nights))
        for line in lines.values():
            line.value = self._value(line)
        placed = {name for name in seated if self._has_place(lines[name])}
        merits = {name: self._merit(line) for name, line in lines.items()}
        order = sorted(lines, key=lambda name: (name not in placed, merits[name], alphabetical(name)))
        places: dict[tuple[float, ...], int] = {}
        for at, name in enumerate(order[: len(placed)], 1):
            lines[name].place = places.setdefault(merits[name], at)
        return tuple(lines[name] for name in order)

    @property
    def names(self) -> list[str]:
        """Everyone, in the order of the standings."""
        return [standing.name for standing in self.standings]

    @property
    def totals(self) -> dict[str, int]:
        return {standing.name: standing.total for standing in self.standings}

    @property
    def ranks(self) -> dict[str, int]:
        """Only those who have a place."""
        return {standing.name: standing.place for standing in self.standings if standing.place is not None}

    @property
    def leaders(self) -> list[str]:
        """Once it is closed, the champions. Nobody before the first points."""
        return [one.name for one in self.standings if one.place == 1 and one.nights]

    @property
    def winning_figure(self) -> str:
        return f"{self.value_label}: {cell_text(hundredths(self.standings[0].value))}"

    @property
    def unfinished(self) -> int:
        return sum(night.has_points and not night.finished for night in self.nights)

    @cached_property
    def description(self) -> str:
        """How the table is ranked, in a few sentences."""
        sentences = rule_sentences(self._rule_shown, self.lowest_wins, self.filler if self.rule.fill else None)
        if self._counts_missed_rounds:
            sentences.append(_("A missed round counts as it does in its tournament."))
        if not self.rule.rank_guests and (guests := [s.name for s in self.standings if s.guest]):
            sentences.append(_("Guests have no place: {names}.").format(names=listed(guests)))
        if self.rule.method == "hand" and not self.closed and not any(night.hands for night in self.nights):
            sentences.append(_("No hands were recorded, so nobody has a place. Choose another ranking."))
        elif self.by_round:
            sentences.append(plural("{count} round was played.", "{count} rounds were played.", self.held[-1]))
        elif self.rule.drops:
            sentences.append(plural("{count} night was played.", "{count} nights were played.", self.held[-1]))
        else:
            count = sum(self.rule.method != "hand" or bool(night.hands) for night in self.nights if night.has_points)
            sentences.append(plural("{count} night counts.", "{count} nights count.", count))
        return " ".join(filter(None, [*sentences, self.status]))

    @property
    def status(self) -> str:
        """That the table is final, or provisional; else empty."""
        if self.closed:
            final = _("Final table, closed on {date}.").format(date=short_date(self.closed))
            champions = ngettext("Champion: {names}.", "Champions: {names}.", len(self.leaders))
            return f"{final} {champions.format(names=listed(self.leaders))}" if self.leaders else final
        if count := self.unfinished:
            return plural(
                "Provisional: {count} night is not finished.", "Provisional: {count} nights are not finished.", count
            )
        return ""

    @cached_property
    def table(self) -> ReportTable:
        """The standings: place (None if there is none), player, the figure that ranks, then the others."""
        lines = self.standings
        columns: dict[str, list[Cell]] = {self.value_label: list(map(self._figure, lines))}
        columns.setdefault(_("Points"), [one.total for one in lines])
        if self.rule.method == "hand":
            columns[_("Hands")] = [one.played for one in lines]
        elif self.by_round:
            columns[_("Rounds")] = [one.rounds for one in lines]
        elif not self.rule.drops:
            columns.setdefault(_("Mean per night"), [hundredths(one.mean) for one in lines])
        columns |= {_("Nights"): [one.nights for one in lines], _("Wins"): [one.wins for one in lines]}
        if self.bonuses:
            columns[_("Given or taken")] = [one.bonus or None for one in lines]
        struck: frozenset[tuple[int, int]] = frozenset()
        if any(self.dropped.values()):
            columns[_("Dropped")] = [
                sum(self.results[at][name] for at in nights) if nights else None
                for name, nights in self.dropped.items()
            ]
            struck = frozenset((at, len(columns) + 1) for at in range(len(lines)))
        rows = tuple((one.place, one.name, *cells) for one, *cells in zip(lines, *columns.values(), strict=True))
        header, leaders = (_("Place"), _("Player"), *columns), leading_rows([one.place for one in lines])
        return ReportTable(
            self.title, header, rows, note=self.description, struck=struck, strong=leaders, ranked_by=(2,)
        )

    @property
    def short_table(self) -> ReportTable:
        """Place, player, the figure that ranks, and how often each has played."""
        table = self.table.only([0, 1, 2])
        rows = tuple((*row, one.nights) for row, one in zip(table.rows, self.standings, strict=True))
        return structs.replace(table, header=(*table.header, _("Nights")), rows=rows)

    def _figure(self, line: Standing) -> Cell:
        has_none = self.rule.method == "hand" and not line.played and not self.closed
        return None if has_none else hundredths(line.value)

    @cached_property
    def results(self) -> list[dict[str, int]]:
        """What each of `units` gives each player towards the figure that ranks, a missed night included."""
        results = [self._results(unit) for unit in self.units]
        for first, occasion in self._counted_if_missed.items():
            missed = self._missed_result([one for at in occasion.nights for one in results[at].values()])
            results[first] = dict.fromkeys(occasion.missed_by(self._everyone), missed) | results[first]
        return results

    @cached_property
    def dropped(self) -> dict[str, list[int]]:
        """For each of `names`, the indexes of the `units` whose result does not count."""
        return {one.name: one.counted.dropped for one in self.standings}

    @cached_property
    def nights_table(self) -> ReportTable:
        """One row for each of `nights`: its label, then the points of each of `names`; None where absent."""
        names = self.names
        rows: list[tuple[Cell, ...]] = [(night.label, *map(night.totals.get, names)) for night in self.nights]
        return ReportTable(self.title, (_("Night"), *names), tuple(rows))

    def results_table(self, latest: int | None = None) -> ReportTable:
        """`results`, with the dropped ones marked. With `latest`, only so many, the newest first."""
        every, names = range(len(self.units)), self.names
        row_of = {at: row for row, at in enumerate(every[::-1][:latest] if latest else every)}
        rows = tuple((self.units[at].label, *map(self.results[at].get, names)) for at in row_of)
        struck = frozenset(
            (row_of[at], column)
            for column, nights in enumerate(self.dropped.values(), 1)
            for at in nights
            if at in row_of
        )
        title = _("Place points by night") if self.rule.method == "places" else _("Results by night")
        title = _("Results by round") if self.by_round else title
        note = _("Results in brackets are dropped.") if struck else ""
        return ReportTable(title, (_("Night"), *names), rows, note=note, struck=struck)

    @property
    def bonus_table(self) -> ReportTable:
        rows = tuple((short_date(one.date), one.name, one.points, one.note) for one in self.bonuses)
        return ReportTable(_("Points given or taken"), (_("Date"), _("Player"), _("Points"), _("What for")), rows)

    @cached_property
    def course(self) -> dict[str, list[float | None]]:
        """For each of `names`, the figure that ranks after each of `nights`; None before the player has one."""
        course: dict[str, list[float | None]] = {name: [] for name in self.names}
        for lines in self._tally():
            for name, values in course.items():
                values.append(hundredths(self._value(lines[name])) if name in lines else None)
        return course

    @cached_property
    def statistics(self) -> Statistics:
        return self.statistics_of(self.scores())

    def statistics_of(self, scores: Iterable[Result]) -> Statistics:
        """Wins and places, then the game's own figures. `scores` are its nights, for a caller who reads them anyway."""
        common = wins_and_places(self.nights, self.standings, self.lowest_wins)
        own = self.game.words.statistics(rows for score in scores for rows in score.sittings)
        tables = tuple(table for table in (*common.tables, *own.tables) if table.rows)
        return Statistics(tables, (*common.titles, *own.titles))

    @cached_property
    def _everyone(self) -> list[str]:
        return list(dict.fromkeys(name for night in self.nights for name in night.totals))

    @cached_property
    def _counted_if_missed(self) -> dict[int, Occasion]:
        if self.rule.missed != "usual":
            return {} if self.rule.missed == "never" else self.occasions
        one_sided = {
            at for at, night in enumerate(self.nights) if is_one_sided(night.totals.values(), self.lowest_wins)
        }
        return {first: one for first, one in self.occasions.items() if one_sided.issuperset(one.nights)}

    @cached_property
    def _counts_missed_rounds(self) -> bool:
        return self.rule.method in ("total", "mean") and any(night.missed_rounds for night in self.nights)

    @cached_property
    def _rule_shown(self) -> TableRule:
        """Only a table that has nights of both kinds speaks of one-sided ones. One that ended level is no reason."""
        if self.rule.missed != "usual":
            return self.rule
        nights = (self.nights[at] for one in self._counted_if_missed.values() for at in one.nights)
        matters = any(self.rule.drops or any(night.totals.values()) for night in nights)
        if not matters:
            return structs.replace(self.rule, missed="never")
        always = len(self._counted_if_missed) == len(self.occasions)
        return structs.replace(self.rule, missed="worst") if always else self.rule

    def _awards(self, night: SeasonNight) -> dict[str, int]:
        points = self.rule.place_points
        return {name: points[place - 1] if place <= len(points) else 0 for name, place in night.ranks.items()}

    def _results(self, night: SeasonNight) -> dict[str, int]:
        rule = self.rule
        # A rematch that was opened and never played must not halve anyone's mean.
        if not night.has_points:
            return {}
        if rule.method == "hand":
            return {name: night.totals[name] for name in night.hands}
        return self._awards(night) if rule.method == "places" else night.counted

    def _missed_result(self, results: Sequence[int]) -> int:
        if self.rule.missed == "points":
            return self.rule.missed_points
        if self.rule.missed == "mean":
            return rounded_mean(results)
        return min(results) if self._sign > 0 else max(results)

    def _tally(self) -> Iterator[dict[str, Standing]]:
        """Everyone's line after each night. The lines are the same objects throughout."""
        rule, lines, bonuses = self.rule, dict[str, Standing](), self.bonuses[::-1]

        def line(name: str) -> Standing:
            return lines.get(name) or lines.setdefault(name, Standing(name, name in self.guests))

        for at, (night, end) in enumerate(zip(self.nights, self.units_after, strict=True)):
            for name, award in self._awards(night).items():
                one = line(name)
                if night.has_points:
                    self._attend(one, night, award)
            for name in night.winners:
                lines[name].wins += 1
            for unit in range(end - len(self._parts[at]), end):
                for name, result in self.results[unit].items():
                    one = line(name)
                    one.rounds += name in self.units[unit].totals
                    if rule.drops:
                        one.counted.offer(result, unit, self._sign)
                    else:
                        one.counted.add(result, night.hands[name].count if rule.method == "hand" else 1)
                for one in lines.values() if rule.drops else ():
                    one.counted.keep(rule.most_kept(self.held[unit]), self._sign)
            while bonuses and (at == len(self.nights) - 1 or (night.date and bonuses[-1].date <= night.date)):
                bonus = bonuses.pop()
                one = line(bonus.name)
                one.bonus += bonus.points
                one.total += 0 if rule.method == "places" else bonus.points
            yield lines

    def _attend(self, line: Standing, night: SeasonNight, award: int) -> None:
        total = night.totals[line.name]
        line.total += total
        line.nights += 1
        line.place_points += award
        if hands := night.hands.get(line.name):
            line.played += hands.count
        counted = total + night.missed_rounds.get(line.name, 0)
        if line.best is None or (counted - line.best) * self._point_sign > 0:
            line.best = counted

    def _value(self, line: Standing) -> float:
        whole = line.counted.sum + line.bonus
        if not self.rule.is_mean:
            return whole
        mean, lacking = whole / max(1, line.counted.count), self.rule.fill - line.counted.count
        if lacking <= 0:
            return mean
        filled = (whole + lacking * self.filler) / self.rule.fill
        return max(mean, filled) if self.lowest_wins else min(mean, filled)

    def _merit(self, line: Standing) -> tuple[float, ...]:
        """The lower, the better."""
        best = float("-inf") if line.best is None else self._point_sign * line.best
        breaks = {"wins": line.wins, "best": best, "nights": line.nights}
        return -self._sign * line.value, *(-breaks[one] for one in self.rule.tie_breaks)

    def _has_place(self, line: Standing) -> bool:
        if line.guest and not self.rule.rank_guests:
            return False
        results = line.rounds if self.by_round else line.nights
        return not self.rule.is_mean or (results >= self.rule.min_nights and line.counted.count > 0)
