"""From the players' cells to points: which rows are sums, and whether rows are hands, running totals or nights."""

from functools import reduce
from itertools import accumulate, pairwise

from scorekeeper.files.sheets import shapes
from scorekeeper.files.sheets.blocks import Reporter
from scorekeeper.files.sheets.findings import Choices, RowKind
from scorekeeper.files.sheets.lines import Line, Values
from scorekeeper.i18n import _
from scorekeeper.text import number


class Course:
    """The lines of one table. `carried` is where the players stood at the end of the table before."""

    def __init__(self, lines: list[Line], names: list[str], carried: Values, report: Reporter) -> None:
        self._lines = lines
        self._names = names
        self._carried = carried
        self._report = report
        self._nothing: Values = [None] * len(names)
        self.side = shapes.side_of(line.values for line in self.played)
        self._gaps_are_rare = sum(line.after_gap for line in lines) * 4 <= len(lines)
        starts = [(line.row.number, line.starts_night) for line in self.played] + [(0, True)]
        self._lone = {row for (row, first), (_next, then) in pairwise(starts) if first and then}

    @property
    def played(self) -> list[Line]:
        return [line for line in self._lines if line.role == "points"]

    def mark_bare_sums(self, keyed: set[int], choices: Choices) -> None:
        """Sum rows without a label. `keyed` are the rows with a number or date of their own."""
        self._mark_sum_on_top(keyed)
        self._mark_sums_between()
        played, steps = self.played, self.steps()
        looks_running = self._hand_share(steps) > max(0.6, self._hand_share([line.values for line in played]))
        whole = part = night = self._nothing
        count = 0
        mostly_keyed = len(keyed) * 3 >= len(played) * 2
        for line, step, following in zip(played, steps, [*played[1:], None], strict=False):
            if line.starts_night:
                night = part = self._nothing
            closes = following is None or following.starts_night or following.after_header
            apart = line.after_header or line.after_gap or (mostly_keyed and line.row.number not in keyed)
            odd = not shapes.is_hand(line.values, self.side)
            matches = max(_matches(line.values, sums) for sums in (whole, night, part))
            exact = count >= 2 and matches == 1 and (apart or closes or (odd and count >= 4))
            nearly = count >= 4 and matches >= 0.5 and closes and odd and (apart or not mostly_keyed)
            is_sum = (exact or nearly) and line.count is None and not line.starts_night
            if looks_running and shapes.is_hand(step, self.side):
                is_sum = False
            telling = odd and (count >= 4 or sum(map(bool, line.values)) >= 3)
            doubtful = is_sum and not (apart or telling) and count < 6
            if choices.last_row and (following is None or doubtful):
                is_sum = choices.last_row == "sum"
            elif doubtful:
                self._report.ask(_("This row may be a hand or the sum of the rows above."), "last_row", line.row)
            elif is_sum and not (exact and (apart or odd)):
                self._report.say(_("This row was read as the sum of the rows above."), line.row, "last_row")
            if is_sum:
                line.role, part = "sum", self._nothing
                if following and following.after_header and following.count in (None, 0, 1):
                    following.starts_night = True
            else:
                whole, night, part = (shapes.plus(sums, line.values) for sums in (whole, night, part))
                count += any(line.values)

    def _mark_sum_on_top(self, keyed: set[int]) -> None:
        if len(self.played) < 4:
            return
        first, *rest = self.played
        apart = rest[0].after_gap or rest[0].row.number in keyed or not shapes.is_hand(first.values, self.side)
        summed = reduce(shapes.plus, (line.values for line in rest))
        if apart and first.row.number not in keyed and _matches(first.values, summed) == 1:
            first.role = "sum"

    def _mark_sums_between(self) -> None:
        """As on paper: under each hand, or each but the first, stands the total so far."""
        played = self.played
        for start in (1, 2):
            hands, sums = [*played[: start - 1], *played[start - 1 :: 2]], played[start::2]
            so_far = list(accumulate((line.values for line in hands), shapes.plus))[start - 1 :]
            met = sum(_matches(line.values, one) == 1 for line, one in zip(sums, so_far, strict=False))
            if met >= 3 and met * 4 >= len(sums) * 3:
                for line in sums:
                    line.role = "sum"
                return

    def row_kind(self, one_a_night: bool, counted: bool, default_game: bool) -> RowKind:
        """Hands or nights. `one_a_night` is what dates and headers suggest; `counted`, that a header says "hand"."""
        rows = [line.values for line in self.played]
        if self._hand_share(rows) >= 0.6:
            return "hands"
        if one_a_night:
            return "nights"
        steps = shapes.size(value for row in rows for value in row) / max(1, sum(sum(map(bool, r)) for r in rows))
        undated = not any(line.date for line in self.played)
        if default_game and undated and not counted and len(rows) > 1 and len(self._names) >= 4 and steps >= 12:
            if self.is_balanced(rows):
                text = _("The rows do not look like single hands, so each was read as a whole night.")
                self._report.say(text, topic="rows")
                return "nights"
            self._report.say(_("Each row was read as one hand, though it might be a whole night."), topic="rows")
        return "hands"

    def is_running(self, one_a_night: bool, beside: list[Values]) -> bool | None:
        """None if the numbers leave it open. `beside` are the other columns, among which the game value may be."""
        played = self.played
        rows, steps = [line.values for line in played], self.steps()
        if all(shapes.agree(row, step) for row, step in zip(rows, steps, strict=True)):
            return False
        share, step_share = self._hand_share(rows), self._hand_share(steps)
        if not self.side and max(share, step_share) < 0.6:
            # In a short table one lost minus sign would hide the shape.
            share += sum(map(shapes.is_hand_but_for_a_sign, rows)) / len(rows)
        as_hands, as_running = self._sums_met(rows), self._sums_met(steps)
        if as_hands != as_running and (abs(share - step_share) < 0.5 or len(rows) < 4):
            return as_running > as_hands
        if max(share, step_share) >= 0.6 and share != step_share:
            return step_share > share
        from_zero = not any(rows[0]) and None not in rows[0][:2]
        if share >= 0.6:
            valued = [_has_values(one, beside) for one in (rows, steps)]
            verdict = True if from_zero else None if valued[0] == valued[1] else valued[1]
        elif self.side:
            moves = [value * self.side for step in steps[1:] for value in step if value]
            falls = sum(move < 0 for move in moves)
            verdict = False if falls * 8 > len(moves) else True if len(moves) >= 8 or from_zero else None
        else:
            # Running totals move little from row to row; separate results jump by more than their size.
            pairs = list(zip(rows, steps, strict=True))[1:]
            jump = sum(shapes.size(step) for _row, step in pairs) / max(1, sum(shapes.size(r) for r, _step in pairs))
            steady = (jump < 0.7 and len(rows) >= 6) or _stands_still(rows)
            verdict = True if from_zero or steady else False if jump > 0.9 else None
            if verdict is None and one_a_night and (jump > 0.7 or len(rows) < 3):
                verdict = False
        if verdict is None and one_a_night:
            self._report.say(
                _("Each row was read as one night's result, though it might be a running total."), topic="rows"
            )
            return False
        if verdict and one_a_night:
            self._report.say(_("The rows were read as running totals from night to night."), topic="rows")
        return verdict

    def steps(self) -> list[Values]:
        """Each played line's points if the rows are running totals."""
        steps: list[Values] = []
        before = self._nothing
        for line in self._lines:
            if line.role == "carry" and not steps:
                before = line.values
            if line.role != "points":
                continue
            if not steps and before is self._nothing and self._goes_on(line.values):
                before = self._carried
            elif steps and self._starts_again(line, before):
                before = self._nothing
            steps.append(shapes.minus(line.values, before))
            before = shapes.filled(line.values, before)
        return steps

    def _goes_on(self, first: Values) -> bool:
        step = shapes.minus(first, self._carried)
        return any(self._carried) and shapes.is_hand(step, self.side) and not shapes.is_hand(first, self.side)

    def _starts_again(self, line: Line, before: Values) -> bool:
        step = shapes.minus(line.values, before)
        alone, going_on = shapes.is_hand(line.values, self.side), shapes.is_hand(step, self.side)
        if not any(line.values):
            return line.is_set_off or not going_on
        if not (line.is_set_off or (line.after_gap and self._gaps_are_rare)):
            return False
        if alone != going_on:
            return alone
        if not line.is_set_off or line.row.number in self._lone:
            return False
        if self.side:
            return any(value and value * self.side < 0 for value in step)
        return line.starts_night and shapes.size(line.values) * 2 <= shapes.size(step)

    def _hand_share(self, rows: list[Values]) -> float:
        scored = [row for row in rows if any(row)]
        return sum(shapes.is_hand(row, self.side) for row in scored) / len(scored) if scored else 0

    def is_balanced(self, rows: list[Values]) -> bool:
        scored = [row for row in rows if any(row)]
        return not self.side and sum(not shapes.total(row) for row in scored) * 2 >= len(scored)

    def _sums(self, points: list[Values]) -> list[tuple[Line, list[Values]]]:
        """Each sum row with what it may be the sum of: its night, the table so far, its part, or the whole table."""
        if len(points) == len(self._lines):
            return []
        everything = whole = night = part = carry = self._nothing
        for row in points:
            everything = shapes.plus(everything, row)
        found, rows = [], iter(points)
        for line in self._lines:
            if line.role == "points":
                if line.starts_night:
                    night = part = self._nothing
                row = next(rows)
                whole, night, part = (shapes.plus(sums, row) for sums in (whole, night, part))
            elif line.role == "carry" and whole is self._nothing:
                carry = line.values
            else:
                sums = [everything] if whole is self._nothing else [night, whole, part]
                so_far = everything if whole is self._nothing else whole
                found.append((line, [*sums, shapes.plus(so_far, carry), shapes.plus(so_far, self._carried)]))
                part = self._nothing
        return found

    def _sums_met(self, points: list[Values]) -> int:
        return sum(any(shapes.agree(line.values, one) for one in sums) for line, sums in self._sums(points))

    def check(self, points: list[Values], running: bool, hands: bool) -> None:
        """Report what does not add up. The points stay as they are written."""
        balanced = self.is_balanced(points)
        share = self._hand_share(points) if hands else 0
        shaped, regular, first_played = share >= 0.6, share >= 0.85, self.played[0]
        off = 0
        for line, row in zip(self.played, points, strict=True):
            gap = shapes.total(row) if balanced else 0
            was_off, off = off, off + gap if running else 0
            wrong_side = [name for name, v in zip(self._names, line.values, strict=True) if v and v * self.side < 0]
            if gap and (off or not running):
                self._report.say(self._imbalance(line, off or gap), line.row)
            elif wrong_side:
                text = _("{name} has another sign here than all the other points. Imported as written.")
                self._report.say(text.format(name=wrong_side[0]), line.row)
            elif (
                (regular or (line is first_played and running and shaped))
                and not was_off
                and not shapes.is_hand(row, self.side)
            ):
                self._report.say(_("These points do not look like one hand. Imported as written."), line.row)
        for line, sums in self._sums(points):
            if not any(shapes.agree(line.values, one) for one in sums):
                closest = max(sums, key=lambda one: _matches(line.values, one))
                differences = [
                    _("{name} {written} instead of {counted}").format(
                        name=name, written=number(written), counted=number(counted or 0)
                    )
                    for name, written, counted in zip(self._names, line.values, closest, strict=True)
                    if written is not None and written != (counted or 0)
                ]
                text = _("The sum row differs from the rows: {differences}. The rows count.")
                self._report.say(text.format(differences=", ".join(differences)), line.row)
        first = next((line for line in self._lines if line.role != "sum"), None)
        if first and first.role == "carry" and any(first.values):
            self._report.say(_("Points carried over from earlier nights are not imported."), first.row)

    def _imbalance(self, line: Line, gap: int) -> str:
        suspects = [name for name, value in zip(self._names, line.values, strict=True) if value and value * 2 == gap]
        if len(suspects) == 1 and gap > 0:
            text = _("The points add up to {sum}, not to zero. Has {name} lost a minus sign? Imported as written.")
            return text.format(sum=number(gap), name=suspects[0])
        return _("The points add up to {sum}, not to zero. Imported as written.").format(sum=number(gap))


def _stands_still(rows: list[Values]) -> bool:
    """An absent player's running total is written again; separate results seldom repeat."""
    same = [new == old for above, row in pairwise(rows) for old, new in zip(above, row, strict=True) if new]
    return len(rows[0]) > 4 and sum(same) >= 3 and sum(same) * 8 >= len(same)


def _has_values(rows: list[Values], beside: list[Values]) -> bool:
    values: Values = [min((abs(points) for points in row if points), default=0) for row in rows]
    return any([abs(value or 0) for value in column] == values for column in beside)


def _matches(written: Values, counted: Values) -> float:
    """The share of a row's points that equal the sums."""
    pairs = [(value or 0, other or 0) for value, other in zip(written, counted, strict=True) if value or other]
    return sum(value == other for value, other in pairs) / len(pairs) if pairs else 0
