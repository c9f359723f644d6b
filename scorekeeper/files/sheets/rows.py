"""The proposer's third step: what a table's rows hold, and whether they are hands, running totals or nights."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from typing import Any

from scorekeeper.files.sheets import evidence
from scorekeeper.files.sheets.blocks import NUMERIC, Block
from scorekeeper.files.sheets.dates import parsed
from scorekeeper.files.sheets.evidence import Points, agreement, oddness
from scorekeeper.files.sheets.layout import BY_PLAYER, Choices, RowRole
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.reader import label_of
from scorekeeper.files.sheets.tabs import Row
from scorekeeper.files.sheets.words import RUNNING, SEPARATE, is_name, meaning, name_in
from scorekeeper.i18n import _

_BY_LABEL: dict[str | None, RowRole] = {"sum": "sum", "carry": "carry", "figure": "ignore"}


class Rows:
    """`before` has the players' totals at the end of the tables before."""

    def __init__(self, block: Block, known: Collection[str], before: Counter[str]) -> None:
        self.block, table = block, block.table
        self._players = table.having("player") or table.having("points")
        self._names = [name_in(block.header.at(at - table.shift).text) for at in self._players]
        self._known, self._before = known, [before[folded(name)] for name in self._names]
        self._zeros: Points = [0] * len(self._players)
        self._counters, self._dates = table.having("number"), table.having("date")
        self._body = [row for row in block.body if any(row.at(at).kind in (*NUMERIC, "error") for at in self._players)]
        keys = self._counters or self._dates
        keyed = {row.number for row in self._body if any(row.at(at).kind in (*NUMERIC, "date") for at in keys)}
        # Where nearly all rows have a number or a date, one without stands out.
        self._bare = {row.number for row in self._body} - keyed if len(keyed) > 0.55 * len(self._body) else set()
        self._keyed = keyed
        self.roles: dict[int, RowRole] = {}
        self._sitting_out: set[str] = set()

    def _values(self, row: Row) -> Points:
        return [row.at(at).number for at in self._players]

    def _played(self) -> list[Row]:
        rows = [row for row in self._body if self.roles.get(row.number, "points") in ("points", "start")]
        return rows[::-1] if self.block.table.upwards else rows

    def propose(self, choices: Choices, usual: dict[str, Any] | None) -> bool:
        """`usual` is the kind of rows to take if the numbers leave it open. Gives whether they did."""
        self._by_words()
        played, undecided = self._played(), False
        if self.block.table.kind not in BY_PLAYER:
            self._by_order(played)
            if not self.block.table.having("minus"):
                undecided = self._by_numbers(choices, usual)
        self.block.set(rows=dict(sorted(self.roles.items())), sitting_out=tuple(sorted(self._sitting_out)))
        return undecided

    def _label(self, row: Row) -> RowRole | None:
        if row.number in self._keyed and (self._counters or label_of(row) != "sum"):
            words = [at for at in row.where("word") if at < self._players[0]] if not self._counters else []
            return "sum" if any(re.match(r"(?i)summe|gesamt|total", row.at(at).text) for at in words) else None
        words = [
            at
            for at in row.where("word", "date")
            if self.block.table.covers(None, at)
            and (row.number in self._bare or self.block.table.columns.get(at) not in ("note", "place"))
        ]
        said = [_BY_LABEL.get(meaning(row.at(at).text)) for at in words]
        return next(
            (role for at, role in zip(words, said, strict=True) if role and (at <= self._players[0] or role == "sum")),
            None,
        )

    def _by_words(self) -> None:
        block, roles = self.block, self.roles
        labelled = {row.number: role for row in self._body if (role := self._label(row))}
        if len(labelled) == len(self._body):
            # Nothing but a result, or a "total so far" in every row.
            labelled |= {number: "points" for number, role in labelled.items() if role == "sum"}
            block.sound |= len(self._body) == 1
        roles |= labelled
        numbered = {row.number for row in self._body}
        last = max((number for number in numbered if number not in labelled), default=0)
        for row in block.body:
            words = {at: row.at(at).text for at in self._players if row.at(at).kind == "word"}
            if row.number in numbered:
                self._odd_cells(row, words, last)
            elif not any(one.text for at, one in enumerate(row.cells, 1) if block.table.covers(None, at)):
                continue
            elif row.where("date") and row.number < last and not (row.where("number") and self._counters):
                roles[row.number] = "night"
            elif words or not row.where("number"):
                roles[row.number] = "remark"
                self._new_names(row, words, last)
        for row in block.body if block.table.header and block.table.header > block.body[0].number else ():
            roles.setdefault(row.number, "points")

    def _odd_cells(self, row: Row, words: dict[int, str], last: int) -> None:
        if row.number in self.roles:
            return
        kinds = Counter(row.at(at).kind for at in self._players)
        closing = row.number not in self._keyed and row.number >= self._body[-3:][0].number and len(self._body) > 3
        if words and not re.search(r"\d", "".join(words.values())):
            if kinds["number"] >= 4 and oddness(self._values(row)) < 2 and len(self._players) > 4:
                self._sitting_out |= set(words.values())
            elif (
                list(words) == self._players[:1]
                and closing
                and (kinds["number"] == 1 or row.at(self._players[-1] + 1).kind in NUMERIC)
            ):
                self.roles[row.number] = "ignore"
        elif (kinds["fraction"] > 1 and closing) or (
            kinds["error"] > 1 and not kinds["number"] and closing and row.number == last
        ):
            self.roles[row.number] = "ignore"

    def _new_names(self, row: Row, words: dict[int, str], last: int) -> None:
        """Someone may take over a seat. A remark begins in the first column, or says the same to all."""
        names = {
            at: text
            for at, text in words.items()
            if is_name(text) and folded(text) != folded(self._names[self._players.index(at)])
        }
        if (
            names
            and len(set(words.values())) == len(words)
            and self._body[0].number < row.number < last
            and self.block.table.kind not in BY_PLAYER
        ):
            at, name = next(iter(names.items()))
            if all(folded(one) in self._known for one in names.values()):
                self.roles[row.number] = "names"
            elif len(name.split()) == 1 and name[0].isupper():
                self.roles[row.number] = "names"
                text = _("“{text}” stands in {name}'s column. It may be a new player or a remark.")
                self.block.ask(
                    text.format(text=name, name=self._names[self._players.index(at)]),
                    "layout",
                    row,
                    rows={row.number: "remark"},
                )

    def _by_order(self, played: list[Row]) -> None:
        counts = [count for row in played for at in self._counters[-1:] if (count := row.at(at).number) is not None]
        days = [day for row in played for at in self._dates[:1] if (day := parsed(row.at(at).date))]
        down = (
            len(counts) > 2
            and counts[-1] == 1
            and all(old > new for old, new in pairwise(counts))
            and not self.block.table.preset
        )
        back = len(days) > 1 and days[0] > days[-1] and all(old >= new for old, new in pairwise(days))
        self.block.set(upwards=down or (back and (len(set(days)) == len(days) or counts[:2] != sorted(counts[:2]))))
        for old, new in pairwise(played if len(self._counters) == 1 and not self.block.table.upwards else []):
            count, previous = (row.at(self._counters[0]).number for row in (new, old))
            between = range(old.number + 1, new.number)
            if (
                count in (0, 1)
                and (previous or 0) > 1
                and between
                and ((previous or 0) > 7 or any(at in self.roles for at in between))
            ):
                self.roles[new.number] = "start"

    def _nights(self, rows: list[Row]) -> list[list[Row]]:
        nights: list[list[Row]] = []
        marks, key = sorted(at for at, role in self.roles.items() if role == "night"), None
        columns, previous = [*self._dates, *self.block.table.having("night")], 0
        for row in rows:
            own = [row.at(at).date or row.at(at).text for at in columns]
            if (
                not nights
                or (any(own) and own != key)
                or self.roles.get(row.number) == "start"
                or any(previous < at < row.number for at in marks)
            ):
                nights.append([])
            key, previous = own if any(own) else key, row.number
            nights[-1].append(row)
        return nights

    def _bare_sums(self, choices: Choices) -> tuple[dict[int, RowRole], Row | None]:
        """If rows are separate results: those that sum up others or follow the sum, and one that may be a hand too."""
        found: dict[int, RowRole] = {}
        unsure, whole, played = None, self._zeros, self._played()
        for night in self._nights(played):
            rows, so_far, count = list(map(self._values, night)), self._zeros, 0
            alternating = len(rows) > 4 and any(
                all(evidence.plus(rows[at - 2], rows[at - 1]) == list(rows[at]) for at in range(start, len(rows), 2))
                for start in (2, 3)
            )
            for row, values in zip(night, rows, strict=True):
                is_last, bare = row is played[-1], row.number in self._bare
                match = max(
                    agreement(values, so_far) * (count > 1 or alternating),
                    agreement(values, whole) * (bare or is_last) * (row is not played[min(1, len(played) - 1)]),
                )
                is_hand = oddness(values) < 1
                if is_last and choices.last_row:
                    found |= {row.number: "sum"} if choices.last_row == "sum" else {}
                elif row.number in self._keyed:
                    pass
                elif (match == 1 and (bare or alternating or not is_hand)) or (
                    match >= 0.5 and (bare or is_last) and not is_hand and (bare or count > 3)
                ):
                    found[row.number] = "sum"
                elif match == 1 and row is night[-1]:
                    found[row.number] = "sum"
                    unsure = (
                        None
                        if row.number - night[-2:][0].number > 1
                        or (count > 5 and evidence.size([values]) > 3 * evidence.size(rows) / len(rows))
                        else row
                    )
                if row.number not in found:
                    so_far, whole, count = (
                        evidence.plus(so_far, values),
                        evidence.plus(whole, values),
                        count + any(values),
                    )
        rest = [self._values(row) for row in played[1:] if row.number not in found]
        top = self._values(played[0])
        if (
            len(rest) > 2
            and oddness(top) >= 1
            and agreement(top, list(map(evidence.total, zip(*rest, strict=True)))) == 1
        ):
            found[played[0].number] = "sum"
        return found, unsure

    def _afterthoughts(self) -> None:
        """Places, beer and money under the points."""
        played = self._played()
        rows = list(map(self._values, played))
        fits = evidence.balanced(rows)
        for row in played[:-4:-1] if len(played) > 3 else ():
            values, above = self._values(row), rows[: played.index(row)]
            totals = [above[-1], [evidence.total(column) for column in zip(*above, strict=True)]]
            places = any(evidence.are_places(values, one) for one in totals) and (
                fits or evidence.size(above) > 3 * len(above) * evidence.size([values])
            )
            labelled = row.number in self._bare and row.where("word") and fits and oddness(values) > 2
            if row.number in self._keyed or not (places or labelled):
                break
            self.roles[row.number] = "ignore"

    def _by_numbers(self, choices: Choices, usual: dict[str, Any] | None) -> bool:
        self._afterthoughts()
        played = self._played()
        if not played:
            return False
        sums, unsure = self._bare_sums(choices)
        hands = [self._values(row) for row in played if row.number not in sums]
        echoes = self._echoes(played, choices)
        nights = self._nights([row for row in played if row.number not in echoes])
        start = next(
            (self._values(row) for row in self._body if self.roles.get(row.number, echoes.get(row.number)) == "carry"),
            None,
        )
        written = [[self._values(row) for row in night] for night in nights]
        anew = [
            step
            for at, night in enumerate(written)
            for step in evidence.steps(night, (not at and start) or self._zeros)
        ]
        onward = evidence.steps([row for night in written for row in night], start or self._before)
        one_each = len(nights) > 1 and all(len(night) == 1 for night in nights)
        carried = one_each or (_cost(onward), evidence.size(onward)) < (_cost(anew), evidence.size(anew))
        steps = onward if carried else anew
        running = {"kind": "nights" if one_each else "running", "carried": carried}
        verdict = (
            choices.rows == "running"
            if choices.rows
            else self._is_running(hands, steps, one_each, bool(sums) and not unsure)
        )
        undecided = verdict is None
        if verdict is None and usual:
            verdict = usual["kind"] == "running" or usual["carried"]
        self.roles |= echoes if verdict else sums
        points = steps if verdict else hands
        if verdict:
            self.block.set(**running)
        else:
            self.block.set(kind=choices.rows or ("nights" if self._are_nights(hands, len(nights)) else "hands"))
        if verdict is None:
            self.block.ask(
                _("The rows may be separate results or running totals."),
                "rows",
                rows=dict.fromkeys(sums, "points") | echoes,
                **running,
            )
        if unsure and not verdict:
            self.block.ask(
                _("This row may be a hand or the sum of the rows above."),
                "last_row",
                unsure,
                rows={unsure.number: "points"},
            )
        self.block.sound |= bool(sums) or evidence.share(points, 2) >= 0.7
        self._strays(points, choices)
        return undecided

    def _echoes(self, played: list[Row], choices: Choices) -> dict[int, RowRole]:
        """If rows are running totals: the row that all start from, and the final standing written again."""
        found: dict[int, RowRole] = {}
        first = self._values(played[0])
        if (
            len(played) > 1
            and len(set(first) - {None}) == 1
            and None not in first[:2]
            and not any(played[0].at(at).number for at in self._counters)
        ):
            found[played[0].number] = "carry"
        rows = list(map(self._values, played))
        for at in range(len(played) - 1, 0, -1) if played[-1].number not in self._keyed else ():
            standing = [
                next((value for value in column[::-1] if value is not None), 0)
                for column in zip(*rows[:at], strict=True)
            ]
            if agreement(rows[at], standing) < 1 or played[at].number in self._keyed or choices.last_row == "points":
                break
            found[played[at].number] = "sum"
        return found | ({played[-1].number: "sum"} if choices.last_row == "sum" else {})

    def _is_running(
        self, hands: list[Points], steps: list[list[int | None]], one_each: bool, summed: bool
    ) -> bool | None:
        """None if the evidence leaves it open."""
        as_hands, as_running = (
            [evidence.total(column) for column in zip(*rows, strict=True)] for rows in (hands, steps)
        )
        if as_hands == as_running and len(steps) < 2:
            return False
        lead = _cost(hands) - _cost(steps) * len(hands) / max(1, len(steps))
        shaped = evidence.share(steps if lead > 0 else hands, 1) >= 0.6
        sums = [self._values(row) for row in self._body if self.roles.get(row.number) == "sum"]
        met = [any(agreement(row, totals) == 1 for row in sums) for totals in (as_hands, as_running)]
        if met[0] != met[1] and not (shaped and abs(lead) > 4):
            return met[1]
        if shaped and abs(lead) >= 1:
            return lead > 0
        words = " ".join([self.block.words, *(self.block.header.at(at).text for at in self._players)])
        if summed or SEPARATE.search(words) or RUNNING.search(words):
            return not summed and not SEPARATE.search(words)
        for at in self.block.header.where("word"):
            values = [abs(row.at(at).number or 0) for row in self._played()]
            valued = [
                all(value in {abs(own or 0) for own in row} for value, row in zip(values, rows, strict=False))
                for rows in (hands, steps)
            ]
            if at not in self._players and at not in self._counters and any(values) and valued[0] != valued[1]:
                return valued[1]
        return self._by_course(hands, one_each)

    def _by_course(self, rows: list[Points], one_each: bool) -> bool | None:
        """Running totals move little from row to row, and those of one sign never fall."""
        pairs = [
            pair
            for column in zip(*rows, strict=True)
            for pair in pairwise(value for value in column if value is not None)
        ]
        if not pairs:
            return False
        from_zero = not any(rows[0]) and None not in rows[0][:2]
        jump = sum(abs(new - old) for old, new in pairs) / max(1, sum(abs(new) for _old, new in pairs))
        still = sum(old == new != 0 for old, new in pairs) / len(pairs)
        if len({value > 0 for pair in pairs for value in pair if value}) < 2:
            falls = sum(abs(new) < abs(old) for old, new in pairs) / len(pairs)
            if not falls:
                return True if from_zero or len(pairs) >= 18 or (still > 0.2 and len(pairs) >= 8) else None
            large_start = evidence.size(rows[:1]) * len(rows) > 0.6 * evidence.size(rows)
            return False if (jump > 0.5 and falls > 0.15) or (falls > 0.25 and large_start) else None
        if (
            from_zero
            or (jump < 0.5 and len(rows) >= 8)
            or (still >= 0.15 and len(pairs) >= 12 and one_each and jump < 1.2)
        ):
            return True
        return False if jump > (0.85 if one_each else 1) and evidence.share(rows, 1) < 0.6 else None

    def _are_nights(self, rows: list[Points], nights: int) -> bool:
        counted = any(re.match(r"(?i)(spiel|runde|hand|game|round)\b", one.text) for one in self.block.header.cells)
        large = evidence.size(rows) >= 12 * sum(sum(map(bool, row)) for row in rows)
        loose = nights == 1 and not counted and not self._dates and len(rows) > 1 and len(self._players) > 3
        if (
            loose
            and large
            and evidence.share(rows, 1) < 0.6
            and evidence.balanced(rows)
            and self.block.table.game == "doppelkopf"
        ):
            self.block.say(_("The rows do not look like single hands, so each was read as a whole night."), "rows")
            return True
        return nights == len(rows) > 1

    def _strays(self, points: list[Points] | list[list[int | None]], choices: Choices) -> None:
        """A row below the last sum, or without the number that all others have, counts only if it plainly is a hand."""
        played = self._played()
        end = max((number for number, role in self.roles.items() if role == "sum"), default=0)
        fits = evidence.share(points, 2) >= 0.7
        hand_like = evidence.share(points, 1) >= 0.7
        for row, values in zip(played, points, strict=True):
            below = row.number > end > played[0].number and len(played) - played.index(row) < 5
            apart = row.number in self._bare or (below and row.number not in self._keyed)
            alone = (
                row is played[-1]
                and row.number not in self._keyed
                and len(played) > 3
                and hand_like
                and oddness(values) >= 1
            )
            if choices.last_row and row is played[-1]:
                continue
            if apart and below and oddness(values) > 2 and (fits or row.where("word")):
                self.roles[row.number] = "ignore"
            elif (
                apart
                and not (fits and oddness(values) < (1 if hand_like else 2))
                and (row is played[-1] or row.where("word"))
            ) or (alone and evidence.size([values]) > 2 * evidence.size(points) / len(points)):
                self.block.ask(
                    _("This row may or may not hold points to count."),
                    "last_row" if row is played[-1] else "layout",
                    row,
                    rows={row.number: "ignore"},
                )


def _cost(rows: list[Points] | list[list[int | None]]) -> float:
    return sum(map(oddness, rows))
