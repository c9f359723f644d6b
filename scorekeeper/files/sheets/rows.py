"""What a table's rows hold: hands, nights or running totals, and the sums and remarks among them."""

import math
import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from scorekeeper.files.sheets.blocks import Block, Ways
from scorekeeper.files.sheets.cells import NO_ROW, NO_VALUE, NUMERIC, TabRow
from scorekeeper.files.sheets.dates import goes_on
from scorekeeper.files.sheets.evidence import Points, agreement, oddness, plus, share, signs, size, steps_of, total
from scorekeeper.files.sheets.layout import BY_PLAYER, PLAYED, Choices, Kind, RowRole
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.roles import kind_words
from scorekeeper.files.sheets.table_reader import label_of, net
from scorekeeper.files.sheets.words import RUNNING, SEPARATE, is_name, meaning
from scorekeeper.i18n import _

# The odds that sizes alone must give. Less will do for rows with a date each: few groups keep their standings so.
_ODDS, _DATED_ODDS = math.log(5000), math.log(15)
_BY_LABEL: dict[str | None, RowRole] = {"sum": "sum", "carry": "carry", "figure": "ignore", "count": "ignore"}
Roles = dict[int, RowRole]


class TableBody:
    """The rows with numbers under the players. If most are `keyed` by a number or a date, the others are `bare`."""

    def __init__(self, block: Block) -> None:
        self.block, table = block, block.table
        self.players = table.having("player") or table.having("points")
        self.counters, self.dates = table.having("number"), table.having("date")
        scoring = {*self.players, *table.having("minus")}
        self.rows = [row for row in block.body if scoring.intersection(row.where(*NUMERIC, "error"))]
        self.values: dict[int, Points] = {r.number: [net(table, r, at) for at in self.players] for r in self.rows}
        self.keyed = {row.number for row in self.rows if self._has_key(row)}
        self.bare = self.values.keys() - self.keyed if len(self.keyed) > 0.55 * len(self.rows) else set()

    def _has_key(self, row: TabRow) -> bool:
        """A year or a month among days may head a subtotal."""
        keys = [row.at(at) for at in self.counters or self.dates if row.at(at).kind in (*NUMERIC, "date")]
        summed = re.search(r"(?i)summe|gesamt|total", " ".join(one.text for one in row.cells[: self.players[0]]))
        return any(self.counters or not (summed or re.fullmatch(r"\D*(19|20)\d\d", key.text)) for key in keys)

    def played(self) -> list[TabRow]:
        rows = [row for row in self.rows if self.block.table.rows.get(row.number, "points") in PLAYED]
        return rows[::-1] if self.block.table.upwards else rows

    def points(self, rows: list[TabRow]) -> list[Points]:
        return [self.values[row.number] for row in rows]

    def nights(self, rows: list[TabRow]) -> list[list[TabRow]]:
        nights: list[list[TabRow]] = []
        columns, key = [*self.dates, *self.block.table.having("night")], list[str]()
        for above, row in pairwise([NO_ROW, *rows]):
            own = [row.at(at).date or row.at(at).text for at in columns]
            new_date = key and own != key and len(columns) == len(self.dates) == 1
            if new_date and goes_on(row.at(columns[0]).text, above.at(columns[0]).text):
                own = key
            marks = {self.block.table.rows.get(at) for at in range(above.number + 1, row.number + 1)[-9:]}
            if not nights or (any(own) and own != key) or marks & {"start", "night"}:
                nights.append([])
            key = own if any(own) else key
            nights[-1].append(row)
        return nights

    def by_words(self, known: Collection[str]) -> None:
        block, roles = self.block, {row.number: role for row in self.rows if (role := self._label(row))}
        if len(roles) == len(self.rows):
            # Nothing but a result, or a "total so far" in every row.
            roles |= {number: "points" for number, role in roles.items() if role == "sum"}
        last = max(self.values.keys() - roles.keys(), default=0)
        for row in block.body:
            if row.number not in roles and (role := self._unlabelled(row, last)):
                roles[row.number] = role
        block.set(rows=roles)
        if block.table.kind not in BY_PLAYER and last:
            self._new_names([row for row in block.body if self.rows[0].number < row.number < last], known)

    def _label(self, row: TabRow) -> RowRole | None:
        words, is_sum = row.where("word", "date"), label_of(row) == "sum"
        if row.number in self.keyed and not is_sum:
            return None
        set_off = row.number in self.bare or (is_sum and row is self.rows[-1])
        labels = (at for at in words if set_off or self.block.table.columns.get(at) not in ("note", "place"))
        roles = ((at, _BY_LABEL.get(meaning(row.at(at).text))) for at in labels)
        return next((role for at, role in roles if role and (at <= self.players[0] or role == "sum")), None)

    def _words(self, row: TabRow) -> dict[int, str]:
        return {at: one.text for at in self.players if (one := row.at(at)).kind == "word" or one.text in NO_VALUE}

    def _unlabelled(self, row: TabRow, last: int) -> RowRole | None:
        words, usual = self._words(row).values(), row.number > (self.block.table.header or 0)
        # Short texts with digits in most players' cells were meant as points. The reader will ask about them.
        garbled = sum(bool(re.fullmatch(r"(?=.*\d).{1,15}", text)) and not meaning(text) for text in words)
        if row.number in self.values:
            self._note_sitting_out(row, words)
        elif garbled * 2 > len(self.players) and row.number <= last + 1:
            return None
        if row.number in self.values or (row.where("number") and not words):
            return None if usual else "points"
        return "night" if row.where("date") and row.number < last and not row.where("number") else "remark"

    def _note_sitting_out(self, row: TabRow, words: Collection[str]) -> None:
        """A word beside a whole hand means sitting out."""
        numbers = sum(row.at(at).kind == "number" for at in self.players)
        if words and not re.search(r"\d", "".join(words)) and numbers > 3 > oddness(self.values[row.number]):
            self.block.set(sitting_out=tuple(sorted({*self.block.table.sitting_out, *words})))

    def _new_names(self, rows: list[TabRow], known: Collection[str]) -> None:
        """Someone may take over a seat. Only a known player does so unasked."""
        for row in [row for row in rows if row.number not in self.values]:
            words, block = self._words(row), self.block
            new = [at for at, text in words.items() if folded(text) != folded(block.name(at))]
            # A remark has several words, or says the same to all.
            plain = all(is_name(words[at]) and words[at].istitle() and words[at].count(" ") < 2 for at in new)
            if new and plain and len(set(words.values())) == len(words):
                remark = block.table.rows | {row.number: "remark"}
                block.set(rows=remark | {row.number: "names"})
                text = _("“{text}” stands in {name}'s column. It may be a new player or a remark.")
                ways: Ways = {_("With {columns}").format(columns=words[new[0]]): {}, _("A remark"): {"rows": remark}}
                if any(folded(words[at]) not in known for at in new):
                    block.ask(text.format(text=words[new[0]], name=block.name(new[0])), "layout", ways, row.number)

    def by_numbering(self) -> None:
        """A 1 begins a night, unless dates run on over it. Up to seven hands without a sum may be one round."""
        roles = dict(self.block.table.rows)
        for old, new in pairwise(self.played() if len(self.counters) == 1 else []):
            between, [at] = range(old.number + 1, new.number)[:9], self.counters
            is_over = (old.at(at).number or 0) > (1 if roles.keys() & between else 7)
            if is_over and new.at(at).number == 1 and (between or not self.dates):
                roles[new.number] = "start"
        self.block.set(rows=roles)

    def doubt_strays(self, points: Sequence[Points], last_is_settled: bool) -> None:
        """Places, beer or money under the points: rows without the others' number, shape or size."""
        played = self.played()
        odd = self._odd(dict(zip((row.number for row in played), points, strict=True)))
        free = (row for row in played[: len(played) - last_is_settled] if row.number not in self.keyed)
        end = max(self.keyed, default=0)
        odd |= {at for at in self.bare if at > end and (oddness(self.values[at]) or at == self.rows[-1].number)}
        if rows := [row for row in free if row.number in odd]:
            without = self.block.table.rows | {row.number: "ignore" for row in rows}
            ways = Ways({_("It counts"): {}, _("Leave it out"): {"rows": without}})
            is_figure = rows[0].where("word") or all((value or 0) > 0 for value in self.values[rows[0].number])
            text = _("These numbers may or may not be points to count.")
            self.block.ask(text, "last_row", dict(reversed(ways.items())) if is_figure else ways, rows[0].number)

    def doubt_restarts(self) -> None:
        roles = self.block.table.rows if self.block.table.kind == "running" else {}
        if "anew" in roles.values() and share(steps_of(self.points(self.played())), 1) == 1:
            ways = Ways({_("Onward"): {"rows": {n: roles[n] for n in roles if roles[n] != "anew"}}, _("Anew"): {}})
            self.block.ask(_("Do the running totals begin again at zero?"), "layout", ways)

    def doubt_blanks(self) -> None:
        """Where no date or number holds them together, two runs of four hands or more may be two nights."""
        table, filled = self.block.table, {row.number for row in self.block.body}
        rows = [row for night in self.block.evenings if not night.date and len(night.rows) > 7 for row in night.rows]
        cuts = [at for at, pair in enumerate(pairwise(rows), 1) if not filled.issuperset(range(*sorted(pair)))]
        if not self.counters and sum(end - start > 3 for start, end in pairwise([0, *cuts, len(rows)])) > 1:
            carried = table.carried or (table.kind == "running" and "anew" not in table.rows.values())
            parted = {"rows": table.rows | {rows[at]: "start" for at in cuts}, "carried": carried}
            ways = Ways({_("A new night begins"): parted, _("The night goes on"): {}})
            self.block.ask(_("There are empty rows between the hands."), "layout", ways, rows[cuts[0]])

    def _odd(self, points: dict[int, Points]) -> set[int]:
        """Unlike the first rows in shape, and at the end, below the sum, or without the others' key."""
        rows, last = list(points.values()), list(points)[-1]
        bar = next((bar for bar in (1, 2) if share(rows[: max(2, len(rows) - 2)], bar) >= 0.7), 0)
        odd = {at for at in points if oddness(points[at]) >= bar}
        end = max((at for at, role in self.block.table.rows.items() if role == "sum"), default=0)
        usual = 1 / 3 <= size(rows[-1:]) * len(rows) / (size(rows) or 1) <= 3 or len(rows) < 4
        tail = takewhile(lambda at: at in odd and (bar or at > end > min(points)), list(points)[:-5:-1])
        return odd & {*tail, *self.bare, 0 if usual else last, min(points) if bar == 1 else 0}


class RowReading(NamedTuple):
    kind: Kind
    carried: bool
    roles: Roles
    points: Sequence[Points]

    @property
    def cost(self) -> float:
        return sum(n * (oddness(row) if any(row) else 0.3) for row, n in Counter(map(tuple, self.points)).items())


def propose_kind(body: TableBody, choices: Choices, before: Points, usually_running: bool | None) -> None:
    """`before` has the players' totals at the end of the tables before."""
    block = body.block
    if choices.last_row == "sum" and body.played()[1:]:
        block.set(rows=block.table.rows | {body.played()[-1].number: "sum"})
    played = body.played()
    sums, unsure = _bare_sums(body, played[: len(played) - bool(choices.last_row)] or played)
    separate, running = _separate(body, played, sums, choices.rows), _running(body, played, before)
    verdict = _is_running(body, separate[0], running[0], bool(sums) and not unsure)
    verdict = choices.rows == "running" if choices.rows else usually_running if verdict is None else verdict
    creeps = len(played) > 2 and size(running[0].points) < 0.55 * size(separate[0].points)
    leads = separate[0].cost - running[0].cost > (-1 if creeps else max(1, 0.3 * separate[0].cost))
    both = running + separate if leads else separate + running
    readings = both if verdict is None else running if verdict else separate
    leans = verdict is None and not (leads or unsure) and _jump_like_nights(separate[0], running[0])
    _offer(body, readings, [] if verdict else unsure, leans)
    block.sound |= share(readings[0].points, 2) >= 0.7 or _meets_sum_row(body, readings[0])
    body.doubt_strays(readings[0].points, bool(choices.last_row))
    body.doubt_restarts()


def _offer(body: TableBody, readings: list[RowReading], unsure: list[int], leans: bool) -> None:
    block, ways = body.block, Ways()
    for one in readings:
        fields = {"kind": one.kind, "carried": one.carried, "rows": block.table.rows | one.roles}
        if unsure and not one.carried and one.kind != "running":
            text = _("{count} rows are sums, such as row {number}") if unsure[1:] else _("Row {number} is a sum")
            ways.setdefault(text.format(count=len(unsure), number=unsure[0]), fields)
            fields = fields | {"rows": block.table.rows | one.roles | dict.fromkeys(unsure, "points")}
        ways[kind_words()[one.kind, one.carried]] = fields
    if leans:
        text = _("Each row was read as one night's result, not as the standings so far.")
        block.ask(text, "rows", ways, blocking=False)
    elif any((one.points, one.kind) != (readings[0].points, readings[0].kind) for one in readings) or unsure:
        topic = "rows" if readings[1:] else "last_row" if unsure == [body.played()[-1].number] else "layout"
        block.ask(_("It is unclear what the rows hold."), topic, ways)
    else:
        block.set(**next(iter(ways.values())))


def _bare_sums(body: TableBody, played: list[TabRow]) -> tuple[Roles, list[int]]:
    """If rows are separate results: those that sum up others, and which of them may be hands too."""
    found: Roles = {}
    unsure, whole, since = list[int](), [0] * len(body.players), 0
    part = zeros = whole
    for night in body.nights(played):
        so_far, under_each = zeros, _total_under_each_hand(body.points(night))
        for above, (row, values) in enumerate(zip(night, body.points(night), strict=True)):
            set_off, is_last = under_each or row.number in body.bare, row is night[-1]
            sums = [so_far] * (above > 1 or under_each) + [part] * (since > 3)
            sums += [part, whole] * (set_off and row not in played[:2])
            if row.number in body.keyed:
                # With a number or date like the others', it must be the exact sum of four rows and three players.
                exact = since > 3 and any(values) and len(values) - values.count(None) > 2
                sums = [one for one in (*sums, part, whole) if exact and one == [own or 0 for own in values]]
            if sums and _sums_up(values, sums, set_off or (is_last and above > 3), is_last):
                found[row.number], part, since = "sum", zeros, 0
                unsure += [row.number] * (oddness(values) < 1 and not set_off)
            else:
                so_far, part, whole, since = plus(so_far, values), plus(part, values), plus(whole, values), since + 1
    return found, unsure


def _total_under_each_hand(rows: list[Points]) -> bool:
    added = [plus(a, b) == plus(c, [0] * len(c)) for a, b, c in zip(rows, rows[1:], rows[2:], strict=False)]
    return len(rows) > 5 and (all(added[::2]) or all(added[1::2]))


def _sums_up(values: Points, sums: list[list[int]], set_off: bool, is_last: bool) -> bool:
    """A sum that is wrong for a few players still is one, if it is set off and is no hand."""
    match, is_hand = max(agreement(values, one) for one in sums), oddness(values) < 1
    return (set_off or is_last or not is_hand) if match == 1 else match >= 0.5 and set_off and not is_hand


def _separate(body: TableBody, played: list[TabRow], sums: Roles, given: Kind | None) -> list[RowReading]:
    """Large results that are no hands, without dates, may be whole nights or the rounds of one."""
    rows = [row for row in played if row.number not in sums]
    points, nights = body.points(rows), len(body.nights(rows))
    handy, large = share(points, 1) >= 0.6, size(points) >= 12 * sum(sum(map(bool, row)) for row in points)
    counted = any(re.match(r"(?i)(spiel|runde|hand|game|round)\b", one.text) for one in body.block.header.cells)
    kinds: list[Kind] = ["nights" if nights > 1 and nights * 3 >= len(rows) * (2 + handy) else "hands"]
    if nights == 1 < len(rows) and large and not (handy or counted or body.dates) and share(points, 2) >= 0.6:
        kinds = ["nights", "hands"]
    return [RowReading(kind, False, sums, points) for kind in ([given] if given else kinds)]


def _echoes(body: TableBody, played: list[TabRow]) -> Roles:
    """If rows are running totals: the row that all start from, and the final standing written again."""
    rows = body.points(played)
    even = len(set(rows[0]) - {None}) == 1 and rows[0].count(None) <= max(0, len(rows[0]) - 4)
    start = takewhile(lambda row: not any(body.values[row.number]) or (even and row is played[0]), played[:-1])
    found: Roles = {row.number: "carry" for row in start if not any(row.at(at).number for at in body.counters)}
    bottom = played[0 if body.block.table.upwards else -1].number
    if rows[1:] and bottom in body.bare and (body.block.table.upwards or not any(steps_of(rows)[-1])):
        found[bottom] = "sum"
    return found


def _running(body: TableBody, played: list[TabRow], before: Points) -> list[RowReading]:
    """The totals begin at zero each night, or go on. Both are given if neither looks more like hands."""
    echoes = _echoes(body, played)
    nights, zeros = body.nights([row for row in played if row.number not in echoes]), [0] * len(before)
    start = next((body.values[at] for at, role in (body.block.table.rows | echoes).items() if role == "carry"), None)
    anew = _steps(body, nights, start or zeros, False, echoes)
    onward = _steps(body, nights, start or before, True, echoes)
    if len(nights) == len(onward.points) > 1:
        afresh = _steps(body, nights, zeros, True, echoes | {nights[0][0].number: "anew"})
        return [min(onward, afresh, key=lambda one: size(one.points))._replace(kind="nights")]
    both = sorted([anew, onward], key=lambda one: (one.cost, size(one.points)))
    return both if both[1].cost - both[0].cost < 1 else both[:1]


def _steps(body: TableBody, nights: list[list[TabRow]], standing: Points, carried: bool, roles: Roles) -> RowReading:
    """After a gap, or at a new number 1, running totals may begin again at zero."""
    steps: list[Points] = []
    roles, zeros = dict(roles), [0] * len(standing)
    for night in nights:
        gaps = {new.number for old, new in pairwise(night) if abs(new.number - old.number) > 1}
        for row, values in zip(night, body.points(night), strict=True):
            [step] = steps_of([values], standing)
            first = set(values) == {0} or any(row.at(at).number == 1 for at in body.counters[-1:])
            set_off = row is not night[0] and (first or (row.number in gaps and len(gaps) * 3 < len(night)))
            if set_off and any(step) and (oddness(values), 2 * size([values])) < (oddness(step), size([step])):
                roles[row.number], step, standing = "anew", list(values), zeros
            steps.append(step)
            standing = plus(standing, step)
        standing = standing if carried else zeros
    return RowReading("running", carried, roles, steps)


def _is_running(body: TableBody, separate: RowReading, running: RowReading, summed: bool) -> bool | None:
    """The first rule that speaks decides, the weightiest first. None if none does."""
    hands, steps = separate.points, running.points
    words = " ".join([body.block.words, *(body.block.header.at(at).text for at in body.players)])
    # An absent player's total is missing from the standings, but not from the sum of a night.
    only_rows_cancel = share(hands, 2) == 1 and len(signs(hands)) > 1 and share(steps, 2) < 1
    # No reading loses on looks while each of its rows is a hand.
    looks = share(steps, 1) < 1 and (summed or only_rows_cancel or _odds(hands) > _ODDS)
    ahead = separate.cost - running.cost * len(hands) / max(1, len(steps))
    # Each rule says whether it speaks for separate results, and whether for running totals.
    rules = [
        (len(hands) < 2 and hands == steps, False),
        (_meets_sum_row(body, separate), _meets_sum_row(body, running)),
        (ahead <= -1 and _alone_gives_hands(hands, steps), ahead >= 1 and _alone_gives_hands(steps, hands)),
        (bool(SEPARATE.search(words)), bool(RUNNING.search(words))),
        (looks, False),
    ]
    return next((for_running for for_separate, for_running in rules if for_separate != for_running), None)


def _alone_gives_hands(rows: Sequence[Points], others: Sequence[Points]) -> bool:
    return share(rows, 1) >= 0.6 and share(others, 1) < 1


def _meets_sum_row(body: TableBody, reading: RowReading) -> bool:
    """One that holds every player's total, and not by chance: it has a label, lacks a key, or sums four rows."""
    points = reading.points
    roles = {at: role for at, role in reading.roles.items() if at in body.bare or points[3:]} | body.block.table.rows
    sums = [plus(body.values[at], [0] * len(body.players)) for at in roles if roles[at] == "sum"]
    return any(agreement(row, list(map(total, zip(*points, strict=True)))) == 1 for row in sums if points)


def _odds(rows: Sequence[Points]) -> float:
    """For results and against running totals, as a logarithm. Results that cancel out scatter around zero."""
    moves = [step for row in steps_of(rows) for step in row if step]
    if len(signs(rows)) < 2:
        # Totals of one sign never fall. Results do about half of the time, and by much.
        falls = sum(move < 0 for move in moves) / (len(moves) or 1)
        return math.inf if 0.2 < falls < 0.8 and size([moves]) > 0.55 * size(rows) else 0
    own = [value for row in rows for value in row if value is not None]
    return (len(own) - len(rows)) * math.log(math.hypot(*moves) / math.hypot(*own)) if share(rows, 2) >= 0.7 else 0


def _jump_like_nights(separate: RowReading, running: RowReading) -> bool:
    """Three or more dated rows in which nobody stands still. It is not one large row alone that makes the odds."""
    rows = separate.points
    if running.kind != "nights" or len(rows) < 3 or _odds(rows) <= _DATED_ODDS or share(running.points, 1) == 1:
        return False
    still = any(old == new for pair in pairwise(rows) for old, new in zip(*pair, strict=True) if new)
    ratios = ((size([step]) or 1) / (size([row]) or 1) for step, row in zip(steps_of(rows), rows, strict=True))
    return not still and math.prod(ratios) > 1.25
