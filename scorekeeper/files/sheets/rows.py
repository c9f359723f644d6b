"""The proposer's third step: what a table's rows hold, and whether they are hands, running totals or nights."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise, takewhile

from scorekeeper.files.sheets import evidence
from scorekeeper.files.sheets.blocks import NUMERIC, Block
from scorekeeper.files.sheets.dates import parsed
from scorekeeper.files.sheets.evidence import Points, agreement, oddness, plus, share, size, steps_of, sums_of, total
from scorekeeper.files.sheets.layout import BY_PLAYER, PLAYED, Choices, RowRole
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.table_reader import label_of
from scorekeeper.files.sheets.tabs import TabRow
from scorekeeper.files.sheets.words import RUNNING, SEPARATE, is_name, meaning
from scorekeeper.games import game_named
from scorekeeper.i18n import _

_BY_LABEL: dict[str | None, RowRole] = {"sum": "sum", "carry": "carry", "figure": "ignore", "count": "ignore"}
Roles = dict[int, RowRole]


class Rows:
    """`before` has the players' totals at the end of the tables before."""

    def __init__(self, block: Block, choices: Choices, known: Collection[str], before: Counter[str]) -> None:
        self._block, self._choices, self._known, table = block, choices, known, block.table
        self._players = table.having("player") or table.having("points")
        self._names = {at: block.name(at) for at in self._players}
        self._before, self._zeros = [before[folded(name)] for name in self._names.values()], [0] * len(self._players)
        self._counters, self._dates = table.having("number"), table.having("date")
        self._body = [row for row in block.body if any(row.at(at).kind in (*NUMERIC, "error") for at in self._players)]
        self._values: dict[int, Points] = {r.number: [r.at(at).number for at in self._players] for r in self._body}
        keys = set(self._counters or self._dates)
        # A year or a month among days may head a subtotal.
        keyed = ((row, row.at(at)) for row in self._body for at in keys.intersection(row.where(*NUMERIC, "date")))
        self._keyed = {
            row.number for row, key in keyed if not re.fullmatch(r"\D*(19|20)\d\d", key.text) or self._counters
        }
        # Where most rows have a number or a date, one without stands out.
        self._bare = self._values.keys() - self._keyed if len(self._keyed) > 0.55 * len(self._body) else set()
        self._roles: Roles = {}

    def _played(self) -> list[TabRow]:
        rows = [row for row in self._body if self._roles.get(row.number, "points") in PLAYED]
        return rows[::-1] if self._block.table.upwards else rows

    def _points(self, rows: list[TabRow]) -> list[Points]:
        return [self._values[row.number] for row in rows]

    def propose(self, month_first: bool, usually_running: bool | None) -> None:
        self._by_words()
        if self._block.table.kind not in BY_PLAYER and not self._block.table.having("minus"):
            self._by_order(self._played(), month_first)
            if self._played():
                self._by_numbers(self._played(), usually_running)
        self._block.set(rows=dict(sorted(self._roles.items())))

    def _label(self, row: TabRow) -> RowRole | None:
        table, words = self._block.table, row.where("word", "date")
        if row.number in self._keyed and label_of(row) != "sum":
            left = [row.at(at).text for at in words if at < self._players[0] and not self._counters]
            return "sum" if re.search(r"(?i)summe|gesamt|total", " ".join(left)) else None
        for at in words:
            role = _BY_LABEL.get(meaning(row.at(at).text))
            is_note = table.columns.get(at) in ("note", "place") and row.number not in self._bare
            is_note &= not (row is self._body[-1] and label_of(row) == "sum")
            if role and not is_note and (at <= self._players[0] or role == "sum"):
                return role
        return None

    def _by_words(self) -> None:
        block, roles = self._block, self._roles
        roles |= {row.number: role for row in self._body if (role := self._label(row))}
        if len(roles) == len(self._body):
            # Nothing but a result, or a "total so far" in every row.
            roles |= {number: "points" for number, role in roles.items() if role == "sum"}
            block.sound |= len(self._body) == 1
        last = max(self._values.keys() - roles.keys(), default=0)
        for row in [row for row in block.body if row.number not in roles]:
            words = {at: row.at(at).text for at in self._players if row.at(at).kind == "word"}
            if row.number in self._values:
                if words or None in self._values[row.number]:
                    self._odd_cells(row, words)
            elif row.number <= last + 1 and _garbled(words.values(), len(self._players)):
                continue
            elif row.where("date") and row.number < last and not row.where("number"):
                roles[row.number] = "night"
            elif words or not row.where("number"):
                roles[row.number] = "remark"
                if row.number < last and self._body[0].number < row.number and block.table.kind not in BY_PLAYER:
                    self._new_names(row, words)
            if row.number < (block.table.header or 0):
                roles.setdefault(row.number, "points")

    def _odd_cells(self, row: TabRow, words: dict[int, str]) -> None:
        """A word beside a whole hand means sitting out. Decimals below the points are averages or money."""
        kinds = Counter(row.at(at).kind for at in self._players)
        spelled_out = words and not re.search(r"\d", "".join(words.values()))
        if spelled_out and kinds["number"] >= 4 and oddness(self._values[row.number]) < 2:
            self._block.set(sitting_out=tuple(sorted({*self._block.table.sitting_out, *words.values()})))
        elif kinds["fraction"] > 1 and row.number not in self._keyed and row in self._body[3:][-2:]:
            self._roles[row.number] = "ignore"

    def _new_names(self, row: TabRow, words: dict[int, str]) -> None:
        """Someone may take over a seat. A remark has several words, or says the same to all."""
        names = [(text, self._names[at]) for at, text in words.items() if folded(text) != folded(self._names[at])]
        if names and all(is_name(new) and len(new.split()) < 3 and new[0].isupper() for new, _old in names):
            self._roles[row.number] = "names" if len(set(words.values())) == len(words) else "remark"
            if self._roles[row.number] == "names" and any(folded(new) not in self._known for new, _old in names):
                text = _("“{text}” stands in {name}'s column. It may be a new player or a remark.")
                self._block.ask(text.format(text=names[0][0], name=names[0][1]), "layout", row, {row.number: "remark"})

    def _by_order(self, played: list[TabRow], month_first: bool) -> None:
        counts = [count for row in played for at in self._counters[-1:] if (count := row.at(at).number) is not None]
        days = [day for row in played for at in self._dates[:1] if (day := parsed(row.at(at).date, month_first))]
        down = len(counts) > 2 and counts == list(range(len(counts), 0, -1))
        down = down and not game_named(self._block.table.game).counts_rounds_down
        back = len(set(days)) > 1 and days == sorted(days, reverse=True)
        self._block.set(upwards=down or (back and (len(set(days)) == len(days) or counts[:2] != sorted(counts[:2]))))
        for old, new in pairwise(played if len(self._counters) == 1 and not self._block.table.upwards else []):
            count, previous = new.at(self._counters[0]).number, old.at(self._counters[0]).number or 0
            between = range(old.number + 1, new.number)[:9]
            if count in (0, 1) and between and previous > (1 if self._roles.keys() & set(between) else 7):
                self._roles[new.number] = "start"

    def _nights(self, rows: list[TabRow]) -> list[list[TabRow]]:
        nights: list[list[TabRow]] = []
        columns, key, previous = [*self._dates, *self._block.table.having("night")], None, 0
        for row in rows:
            own = [row.at(at).date or row.at(at).text for at in columns]
            marks = {self._roles.get(at) for at in range(previous + 1, row.number + 1)[-9:]}
            if not nights or (any(own) and own != key) or marks & {"start", "night"}:
                nights.append([])
            key, previous = own if any(own) else key, row.number
            nights[-1].append(row)
        return nights

    def _bare_sums(self, played: list[TabRow]) -> tuple[Roles, TabRow | None]:
        """If rows are separate results: those that sum up others, and one of them that may be a hand too."""
        found: Roles = {}
        unsure, whole, part = None, self._zeros, self._zeros
        for night in self._nights(played):
            rows, so_far, count = self._points(night), self._zeros, 0
            added = [plus(a, b) == plus(c, self._zeros) for a, b, c in zip(rows, rows[1:], rows[2:], strict=False)]
            alternating = len(rows) > 4 and (all(added[::2]) or all(added[1::2]))
            for row, values in zip(night, rows, strict=True):
                bare, is_last, is_hand = row.number in self._bare, row is played[-1], oddness(values) < 1
                match = agreement(values, so_far) if count > 1 or alternating else 0
                if (bare or is_last) and len(played) > 2:
                    match = max(match, agreement(values, whole), agreement(values, part) if bare else 0)
                near = match >= 0.5 and not is_hand and (bare or (is_last and count > 3))
                if row.number in self._keyed or (is_last and self._choices.last_row):
                    pass
                elif near or (match == 1 and (bare or alternating or not is_hand or row is night[-1])):
                    found[row.number], part = "sum", self._zeros
                    set_off = row.number - night[-2:][0].number > 1 or size([values]) * len(rows) > 3 * size(rows)
                    unsure = row if is_hand and not (bare or alternating or set_off) else unsure
                if row.number not in found:
                    so_far, part, whole = (plus(one, values) for one in (so_far, part, whole))
                    count += any(values)
        first, top = played[0].number, self._values[played[0].number]
        apart = first in self._bare or (oddness(top) >= 1 and first not in self._keyed)
        if len(played) > 3 and apart and whole == plus(top, top):
            found[first] = "sum"
        return found, unsure

    def _echoes(self, played: list[TabRow]) -> Roles:
        """If rows are running totals: the row that all start from, and the final standing written again."""
        rows = self._points(played)
        even = len(set(rows[0]) - {None}) == 1 and rows[0].count(None) + 3 <= max(3, len(rows[0]))
        start = takewhile(lambda row: not any(self._values[row.number]) or (even and row is played[0]), played[:-1])
        found: Roles = {row.number: "carry" for row in start if not any(row.at(at).number for at in self._counters)}
        if len(rows) > 1 and played[-1].number in self._bare and not any(steps_of(rows, self._zeros)[-1]):
            found[played[-1].number] = "sum"
        return found

    def _steps(self, nights: list[list[TabRow]], standing: Points, carried: bool) -> tuple[list[Points], Roles]:
        """The points if rows are running totals. After a gap, or at a new number 1, these may begin again at zero."""
        steps: list[Points] = []
        restarts: Roles = {}
        for night in nights:
            gaps = {new.number for old, new in pairwise(night) if abs(new.number - old.number) > 1}
            for row in night:
                values, [step] = self._values[row.number], steps_of([self._values[row.number]], standing)
                first = not any(values) or (self._counters and row.at(self._counters[-1]).number == 1)
                set_off = row is not night[0] and (first or (row.number in gaps and len(gaps) * 3 < len(night)))
                if set_off and (oddness(values), 2 * size([values])) < (oddness(step), size([step])):
                    restarts[row.number], step, standing = "anew", list(values), self._zeros
                steps.append(step)
                standing = plus(standing, step)
            standing = standing if carried else self._zeros
        return steps, restarts

    def _by_numbers(self, played: list[TabRow], usually_running: bool | None) -> None:
        block, choices = self._block, self._choices
        sums, unsure = self._bare_sums(played)
        echoes = self._echoes(played)
        if choices.last_row == "sum" and len(played) > 1:
            sums[played[-1].number] = echoes[played[-1].number] = "sum"
        hands = self._points([row for row in played if row.number not in sums])
        nights = self._nights([row for row in played if row.number not in echoes])
        start = next((self._values[at] for at, role in (self._roles | echoes).items() if role == "carry"), None)
        anew = self._steps(nights, start or self._zeros, False)
        onward = self._steps(nights, start or self._before, True) if nights[1:] or any(self._before) else anew
        one_each = len(nights) > 1 and all(len(night) == 1 for night in nights)
        carried = one_each or (_cost(onward[0]), size(onward[0])) < (_cost(anew[0]), size(anew[0]))
        steps, restarts = onward if carried else anew
        close = not one_each and abs(_cost(onward[0]) - _cost(anew[0])) < 1
        echoes |= restarts
        as_running = {"kind": "nights" if one_each else "running", "carried": carried}
        running = self._is_running(hands, steps, one_each, bool(sums) and not unsure)
        running = choices.rows == "running" if choices.rows else usually_running if running is None else running
        self._roles |= echoes if running else sums
        if running:
            block.set(**as_running)
        else:
            block.set(kind=choices.rows or ("nights" if one_each or self._are_nights(hands, len(nights)) else "hands"))
        if running and close and onward[0] != anew[0]:
            block.ask(_("The totals may begin at zero each night, or go on."), "layout", carried=not carried)
        if running is None:
            other: Roles = dict.fromkeys(sums, "points")
            text = _("The rows may be separate results or running totals.")
            block.ask(text, "rows", None, other | echoes, **as_running)
        if unsure and not running:
            text = _("This row may be a hand or the sum of the rows above.")
            block.ask(text, "last_row", unsure, {unsure.number: "points"})
        block.sound |= bool(sums) or share(steps if running else hands, 2) >= 0.7
        self._strays(self._played(), steps if running else hands)

    def _is_running(self, hands: list[Points], steps: Sequence[Points], one_each: bool, summed: bool) -> bool | None:
        """None if the evidence leaves it open."""
        if len(hands) < 2 and sums_of(hands) == sums_of(steps):
            return False
        lead = _cost(hands) - _cost(steps) * len(hands) / max(1, len(steps))
        shaped = share(steps if lead > 0 else hands, 1) >= 0.6
        sums = [self._values[at] for at, role in self._roles.items() if role == "sum"]
        met = [any(agreement(row, sums_of(rows)) == 1 for row in sums if rows) for rows in (hands, steps)]
        if met[0] != met[1] and not (shaped and abs(lead) > 4):
            return met[1]
        # No reading loses on looks while each of its rows is a hand.
        if shaped and abs(lead) >= 1 and share(hands if lead > 0 else steps, 1) < 1:
            return lead > 0
        words = " ".join([self._block.words, *(self._block.header.at(at).text for at in self._players)])
        if summed or SEPARATE.search(words) or RUNNING.search(words):
            return not summed and not SEPARATE.search(words)
        # An absent player's total is missing from the standings, but not from the sum of a night.
        if any(map(total, steps)) and any(map(any, hands)) and not any(map(total, hands)):
            return False
        course = evidence.by_course(hands, one_each)
        if course is None and one_each and share(steps, 1) < 1 and evidence.lean_to_nights(hands):
            self._block.say(_("Each row was read as one night's result, not as the standings so far."), "rows")
            return False
        return None if course is not None and share(hands if course else steps, 1) == 1 else course

    def _are_nights(self, rows: list[Points], nights: int) -> bool:
        counted = any(re.match(r"(?i)(spiel|runde|hand|game|round)\b", one.text) for one in self._block.header.cells)
        large = size(rows) >= 12 * sum(sum(map(bool, row)) for row in rows) and share(rows, 1) < 0.6 <= share(rows, 2)
        if large and nights == 1 < len(rows) and not (counted or self._dates) and len(self._players) > 3:
            self._block.ask(_("The rows may be whole nights, or parts of one night."), "rows", kind="nights")
        return nights * 3 >= len(rows) * 2 > 3 and share(rows, 1) < 0.6

    def _strays(self, played: list[TabRow], points: Sequence[Points]) -> None:
        """Places, beer or money under the points: rows without the others' number, shape or size are in doubt."""
        end = max((number for number, role in self._roles.items() if role == "sum"), default=0)
        bar = next((bar for bar in (1, 2) if share(points[: max(2, len(points) - 2)], bar) >= 0.7), 0)
        trailing = len(list(takewhile(lambda values: oddness(values) >= bar > 0, points[:-4:-1])))
        for left, row, values in zip(range(len(played), 0, -1), played, points, strict=True):
            if row.number in self._keyed or (left == 1 and self._choices.last_row):
                continue
            odd, bare = oddness(values) >= bar, row.number in self._bare
            below = odd and row.number > end > played[0].number and left <= 4
            unlike = odd and len(played) > 3 and not 1 / 3 <= size([values]) * len(points) / (size(points) or 1) <= 3
            set_off = (bare and row is self._body[-1]) or (odd and (bare or below) and row.where("word"))
            if below and oddness(values) > 2 and (bar or row.where("word")):
                self._roles[row.number] = "ignore"
            elif set_off or left <= trailing or (left == 1 and (below or unlike)):
                text = _("This row may or may not hold points to count.")
                self._block.ask(text, "last_row" if left == 1 else "layout", row, {row.number: "ignore"})


def _garbled(words: Collection[str], players: int) -> bool:
    """Short texts with digits in most players' cells were meant as points. The reader will ask about them."""
    return sum(len(text) < 16 and bool(re.search(r"\d", text)) and not meaning(text) for text in words) * 2 > players


def _cost(rows: Sequence[Points]) -> float:
    return sum(oddness(row) if any(row) else 0.3 for row in rows)
