"""The proposer: the layout that a file's own evidence supports, and a question wherever a rival is as plausible."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.sheets import evidence, limits
from scorekeeper.files.sheets.blocks import Block, find_blocks, header_key
from scorekeeper.files.sheets.columns import Columns
from scorekeeper.files.sheets.dates import date_in, parsed
from scorekeeper.files.sheets.editing import with_tab, with_table
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout, TableLayout, TabReason
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.reader import read_tables
from scorekeeper.files.sheets.rows import Rows
from scorekeeper.files.sheets.table_reader import Evening, TableReader, placed, rows_of, totals_of
from scorekeeper.files.sheets.tabs import Spreadsheet
from scorekeeper.files.sheets.words import COUNTS, MONEY, OF_A_GAME, SUMMARY, is_name
from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.i18n import _
from scorekeeper.limits import PLAYERS
from scorekeeper.text import long_date, signed

_MOST_SHOWN = 10


class Doubt(Struct, frozen=True):
    """A question, and the layouts that answer it, each with its totals in words. The first is the proposed one."""

    text: str
    topic: str | None
    answers: list[tuple[str, SheetLayout]]
    spot: TabSpot | None = None

    @property
    def finding(self) -> Finding:
        results = [result for result, _layout in self.answers]
        text = _("Either {one}; or {other}.") if len(results) > 1 else _("It would give {one}.")
        shown = text.format(one=results[0], other=results[-1]) if results[0] else ""
        return Finding(f"{self.text} {shown}".strip(), self.topic, True, self.spot)


class LayoutProposal(Struct):
    layout: SheetLayout
    doubts: list[Doubt] = []
    findings: list[Finding] = []


def propose(
    sheet: Spreadsheet, choices: Choices, known: Sequence[str] = (), habits: Habits | None = None
) -> LayoutProposal:
    def attempt(running: bool | None) -> _Proposer:
        return _Proposer(sheet, choices, set(map(folded, known)), habits or {}, running)

    try:
        first = attempt(None)
        # A group keeps all its tables one way, so the clear ones speak for a short one.
        doubted = [block for block in first.blocks if any(one.topic == "rows" and one.other for one in block.remarks)]
        clear = {one.table.kind for one in first.blocks if one.sound and not one.remarks and len(one.body) > 2}
        alike = doubted and all(one.sound and one.table.kind == "hands" for one in doubted)
        return (attempt("running" in clear) if alike and clear in ({"hands"}, {"running"}) else first).proposal()
    except Refused as refusal:
        return LayoutProposal(SheetLayout(encoding=sheet.encoding), findings=[Finding(refusal.cause, blocking=True)])


def habits_of(sheet: Spreadsheet, layout: SheetLayout) -> Habits:
    """What of a settled layout holds for the group's next file: all but the rows, and columns that were empty."""
    habits: Habits = {}
    skipped = {name: reason for name, reason in layout.skipped_tabs.items() if reason == "chosen"}
    for table in [table for table in layout.tables if table.tab in sheet.tabs.keys() - layout.skipped_tabs.keys()][:20]:
        rows = rows_of(sheet, table)
        for header in [row for row in rows if row.number == table.header and row.where("word")]:
            used = {at: "ignore" for row in rows for at in row.where("number") if row.at(at).number}
            own = replace(table, columns=used | table.columns, rows={})
            habits[header_key(header, table.turned)] = replace(layout, tables=(own,), skipped_tabs=skipped, date=None)
    return habits


def _result(evenings: Iterable[Evening]) -> frozenset[tuple[str, int]]:
    return frozenset((folded(name), points) for name, points in totals_of(evenings).items() if points)


def _reduced(result: frozenset[tuple[str, int]]) -> frozenset[tuple[str, int]]:
    """The same for a night's points and for what they come to in cents."""
    unit = math.gcd(*dict(result).values()) if len(result) > 2 else 1
    return frozenset((name, points // unit) for name, points in result)


class _Proposer:
    def __init__(
        self, sheet: Spreadsheet, choices: Choices, known: set[str], habits: Habits, running: bool | None
    ) -> None:
        self._sheet, self._choices, self._known, self._habits = sheet, choices, known, habits
        self._layout = SheetLayout(
            encoding=sheet.encoding, names=choices.names, date=choices.date, penalty=choices.penalty
        )
        self._findings: list[Finding] = []
        self._unmatched = [*choices.players, *choices.roles]
        self._skipped: dict[str, TabReason] = {name: "hidden" for name, tab in sheet.tabs.items() if tab.hidden}
        chosen = {folded(name) for name in choices.skipped_tabs}
        self._skipped |= {name: "chosen" for name in sheet.tabs if folded(name) in chosen}
        tabs = [tab for name, tab in sheet.tabs.items() if name not in self._skipped]
        self._found = found = [block for tab in tabs for block in find_blocks(tab, habits)]
        written = {one.date for tab in sheet.tabs.values() for row in tab.rows for one in row.cells}
        if len(found) > limits.NIGHTS or len(written) > limits.NIGHTS * 2:
            raise limits.too_many_nights()
        self._order_dates(written | set(map(date_in, [sheet.name, *sheet.tabs])))
        before: Counter[str] = Counter()
        for block in found:
            self._propose_table(block, before, running)
            before.update(dict(_result(block.evenings)))
        self.blocks = [block for block in found if block.evenings or (block.sound and block.table.having("player"))]

    def proposal(self) -> LayoutProposal:
        self._leave_out_tabs()
        self._leave_out_repeats()
        self._weigh([block for block in self.blocks if block.table.tab not in self._skipped])
        for key in [] if self._choices.skipped_tabs else self._unmatched:
            self._findings.append(Finding(_("There is no column “{column}”.").format(column=key), blocking=True))
        if (self._sheet.encoding or "").lower() in ("macroman", "cp850") and not self._choices.encoding:
            text = _("The text was read as {encoding}. Are the names spelled right?")
            self._findings.append(Finding(text.format(encoding=self._sheet.encoding), "encoding"))
        # Where no points were found, a person needs something to give roles to.
        tabs = {block.table.tab for block in self.blocks or self._found[:1]} or set(list(self._sheet.tabs)[:1])
        tables = [block.table for block in self._found if block.table.tab in tabs] or [
            TableLayout(tab=tab) for tab in tabs
        ]
        for name in {name for name, tab in self._sheet.tabs.items() if tab.rows} - tabs:
            self._skipped.setdefault(name, "no_points")
        layout = replace(self._layout, tables=tuple(tables), skipped_tabs=dict(sorted(self._skipped.items())))
        doubts: list[Doubt] = []
        for block in [block for block in self.blocks if block.table.tab not in self._skipped]:
            for remark in block.remarks:
                finding = placed(block.table, Finding(remark.text, remark.topic), remark.row)
                if remark.other is None:
                    self._findings.append(finding)
                else:
                    doubts += self._doubt(finding, layout, block.table, remark.other, len(doubts) < _MOST_SHOWN)
        return LayoutProposal(layout, doubts, self._findings)

    def _doubt(
        self, asked: Finding, layout: SheetLayout, table: TableLayout, other: dict[str, Any], shown: bool
    ) -> list[Doubt]:
        layouts = [layout, with_tab(layout, table.tab, counts=False)] if asked.topic == "tabs" else [layout]
        if other:
            layouts.append(with_table(layout, table, **other | {"rows": table.rows | other.get("rows", {})}))
        if not shown:
            return [Doubt(asked.text, asked.topic, [("", own) for own in layouts], asked.spot)]
        read = [[one for reader in read_tables(self._sheet, own) for one in reader.evenings] for own in layouts]
        sign = -1 if layout.penalty else 1
        words = [[f"{name} {signed(sign * own)}" for name, own in totals_of(one).items()] for one in read]
        answers = [(", ".join(one[:12]) or "–", own) for one, own in zip(words, layouts, strict=True)]
        results = {tuple(filter(None, (_result([evening]) for evening in one))) for one in read}
        same = len(results) < len(read)
        return [] if same else [Doubt(asked.text, asked.topic, answers, asked.spot)]

    def _order_dates(self, written: set[str]) -> None:
        """01/25/2026 tells how to read the file's 01/02/2026."""
        days = {text: day for text in sorted(written) if re.match(r"\d\d?[-/_]\d", text) and (day := parsed(text))}
        telling = (day.month == int(re.split(r"\D", text)[0]) for text, day in days.items() if day.day > 12)
        month_first = next(telling, None) if self._choices.month_first is None else self._choices.month_first
        for day in [day for day in days.values() if month_first is None and day.day != day.month][:1]:
            text = _("Day and month could be either way round. The date was read as {date}.")
            self._findings.append(Finding(text.format(date=long_date(day)), "date_order"))
        self._layout = replace(self._layout, month_first=bool(month_first))

    def _propose_table(self, block: Block, before: Counter[str], running: bool | None) -> None:
        choices, words = self._choices, re.sub(r"[\W_]", "", block.words + self._sheet.name).lower()
        # A preset's name says which game it is only if it is a phrase: "draw" or "block" can stand on any sheet.
        phrases = ((game.key, key) for game in GAMES.values() for key in game.presets if "_" in key)
        its_game, preset = next((one for one in phrases if one[1].replace("_", "") in words), (DEFAULT_GAME, None))
        game = choices.game or next((key for key in GAMES if key in words), its_game)
        block.set(game=game, preset=preset if game == its_game and not choices.penalty else None)
        columns, settled = Columns(block, self._known), {}
        self._unmatched = [key for key in self._unmatched if not columns.find(key)]
        if (habit := self._habits.get(block.key)) and not choices.players:
            table = habit.tables[0]
            settled, running, block.sound = table.columns, table.kind == "running" or table.carried, True
            block.set(shift=table.shift, kind=table.kind if table.having("name") else "hands")
            block.say(_("The layout that was settled for an earlier file was used again."), "layout")
            self._layout = replace(self._layout, names=habit.names | self._layout.names)
            self._skipped |= {name: why for name, why in habit.skipped_tabs.items() if name in self._sheet.tabs}
        columns.propose(choices, settled)
        names = list(map(block.name, block.table.having("player")))
        prose = not block.sound and not choices.players and 2 * sum(map(is_name, names)) <= len(names) and all(names)
        if len(names) > PLAYERS:
            raise Refused(_("A table has at most {limit} players.").format(limit=PLAYERS))
        if block.table.having("points") or (len(names) > 1 and not prose):
            Rows(block, choices, self._known, before).propose(self._layout.month_first, running)
            block.evenings = TableReader(self._sheet, self._layout, block.table, before).evenings
        else:
            block.set(columns={})

    def _leave_out_tabs(self) -> None:
        """Only beside tabs that do hold nights."""
        reasons: dict[str, set[TabReason | None]] = defaultdict(set)
        for block in self.blocks if len(self._sheet.tabs) > 1 else ():
            name, dated = block.table.tab, any(evening.date for evening in block.evenings)
            reasons[name].add("summary" if SUMMARY.search(name) and not dated else _other_than_points(block))
        if any(None in own for own in reasons.values()):
            self._skipped |= {name: min(filter(None, own)) for name, own in reasons.items() if None not in own}

    def _leave_out_repeats(self) -> None:
        """Rows that repeat a night of another table, a day of it, or the sum of all, are no nights of their own."""
        blocks = [block for block in self.blocks if block.evenings and block.table.tab not in self._skipped]
        if len(blocks) < 2:
            return
        seated = {name for block in blocks if block.table.having("player") for name, _sum in _result(block.evenings)}
        days: dict[object, list[Evening]] = defaultdict(list)
        openings: dict[str, tuple[str, Evening]] = {}
        detailed, overall = set(), [Evening(None)]
        half = {(name, points / 2) for name, points in _result(one for block in blocks for one in block.evenings)}

        def detail(block: Block) -> tuple[int, int, bool]:
            return (
                -max(len(one.entries) for one in block.evenings),
                -len(block.evenings),
                _result(block.evenings) == half,
            )

        for block in sorted(blocks, key=detail):
            lone, kept, tab = all(len(evening.entries) == 1 for evening in block.evenings), [], block.table.tab
            is_course = lone and _result(overall) in (_result(block.evenings[-1:]), _result(block.evenings))
            for evening in block.evenings:
                own, same_day = _result([evening]), days[evening.date] if evening.date else []
                twins = [one for one in same_day if one.players.keys() == evening.players.keys() and lone]
                where, first = openings.setdefault(str([one for one, _note in evening.entries[:3]]), (tab, evening))
                undated = where != tab and not lone and not (first.date and evening.date)
                twins += [first] * (first is not evening and (undated or first in same_day))
                is_ranking = block.table.having("name") and not evening.date and seated & dict(own).keys()
                again = own in [_result(same_day), *(_result([other]) for other in same_day + twins)]
                if own and (is_course or is_ranking or again or (lone and _reduced(own) in detailed)):
                    block.set(rows=block.table.rows | dict.fromkeys(evening.rows, "repeat"))
                    continue
                kept.append(evening)
                if twins:
                    text = _("Another table has a night much like this one. This may be a copy of it.")
                    block.ask(text, "tabs" if tab else "layout")
            for evening in kept:
                detailed |= set() if lone else {_reduced(_result([evening]))}
                days[evening.date].append(evening)
            summed = totals_of([*overall, *kept])
            overall = [Evening(None, players=dict.fromkeys(summed), entries=[(summed, "")])]
            if not kept:
                block.remarks, block.evenings, block.sound = [], [], True

    def _weigh(self, blocks: list[Block]) -> None:
        choices, signs, penalty = self._choices, set(), self._choices.penalty
        regulars = {folded(name) for block in blocks if block.sound for name in totals_of(block.evenings)}
        for block in blocks:
            table, names = block.table, set(map(folded, totals_of(block.evenings)))
            rows = [list(points.values()) for evening in block.evenings for points, _note in evening.entries]
            own = {value > 0 for row in rows for value in row if value}
            signs |= own
            habit, usual = self._habits.get(block.key), table.game == DEFAULT_GAME
            penalty |= bool(habit and habit.penalty and own == {True})
            went_out = len(names) > 2 and own == {True} and sum(row.count(0) == 1 for row in rows) > 0.7 * len(rows)
            if habit and usual and not choices.game and not (len(names) > 3 and evidence.share(rows, 0.5) > 0.6):
                block.set(game=habit.tables[0].game, preset=habit.tables[0].preset)
            elif went_out and not (table.preset or penalty) and (lowest := GAMES[table.game].preset_where_lowest_wins):
                block.set(preset=lowest)
                block.say(_("One player has no points in each round, so the lowest total wins."), "layout")
            if not (habit or choices.players or choices.rows or choices.game or choices.roles or choices.penalty):
                self._confirm(block, rows, regulars, went_out)
            unbalanced = len(own) > 1 and not evidence.balanced(rows) and evidence.share(rows, 1) < 0.7
            if usual and unbalanced and table.having("player"):
                block.say(_("Most rows do not add up to zero. Is a player missing? Imported as written."), "columns")
        self._layout = replace(self._layout, penalty=penalty and True in signs)
        if signs == {True} and not penalty and all(block.table.game == DEFAULT_GAME for block in blocks):
            text = _("All points are plus points, so the highest total wins. Are they penalty points?")
            self._findings.append(Finding(text, "penalty"))

    def _confirm(self, block: Block, rows: list[list[int]], regulars: set[str], went_out: bool) -> None:
        """Points need their shape or a word to confirm them. A sum row is not enough: sales have one too."""
        tab, usual = block.table.tab, block.table.game == DEFAULT_GAME
        names = set(map(folded, totals_of(block.evenings)))
        said = OF_A_GAME.search(" ".join([block.words, self._sheet.name, *(one.text for one in block.header.cells)]))
        shaped = evidence.balanced(rows) or (len(names) > 3 and evidence.share(rows, 2) >= 0.7)
        marks = evidence.are_marks(rows) or (block.table.kind == "players" and _runs_on(block))
        confirmed = (shaped or said or names <= self._known) and (block.sound or not _other_than_points(block))
        lowest = next((game for game in GAMES.values() if game.preset_where_lowest_wins), None)
        if lowest and went_out and usual and not (shaped or marks):
            block.set(game=lowest.key, preset=lowest.preset_where_lowest_wins)
            text = _("One player has no points in each round. Is this {game}, won by the lowest total?")
            block.ask(text.format(game=lowest.title), "game")
        elif regulars and tab and not (names & regulars or said or block.sound):
            self._skipped[tab] = "no_points"
        elif regulars and usual and not block.sound:
            text = _("These numbers are of another kind than the other tables' points.")
            block.ask(text, "tabs" if tab else "layout")
        elif marks or not confirmed:
            block.ask(_("Nothing confirms that these numbers are points."), "rows")


def _runs_on(block: Block) -> bool:
    """Whether a list of players holds running totals."""
    names = list(totals_of(block.evenings))
    rows = [[points.get(name) for name in names] for one in block.evenings for points, _note in one.entries]
    shaped = evidence.share(evidence.steps_of(rows, [0] * len(names)), 1) > max(0.7, evidence.share(rows, 1))
    return shaped or bool(evidence.by_course(rows, nights=False))


def _other_than_points(block: Block) -> TabReason | None:
    """Money says so, though a stake in a title does not. Counts have no minus, and say so, are small or have labels."""
    said = re.search(r"(?i)punkt|point|einsatz|stake", block.words)
    if MONEY.search(block.table.tab) or (MONEY.search(block.words) and not said and not block.sound):
        return "money"
    points = [[row.at(at).number for at in block.table.having("player")] for row in block.body]
    values = [value for row in points for value in row if value]
    first, rows = min(block.table.having("player"), default=0), [row for row in block.body if row.where("number")]
    labels = {re.sub(r"\d", "", row.at(at).text) for row in rows for at in row.where("word")[:1] if at < first}
    keyed = {"date", "number", "night"} & set(block.table.columns.values())
    tallies = (COUNTS.search(block.table.tab) and not said) or evidence.are_marks(points)
    tallies = tallies or (block.table.kind == "nights" and max(values, default=0) < 10)
    labelled = len(labels) == len(rows) > 1 and not keyed and not evidence.balanced(points)
    return "counts" if labelled or (tallies and min(values, default=-1) >= 0) else None
