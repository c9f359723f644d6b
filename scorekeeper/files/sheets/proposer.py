"""The proposer: the layout that a file's own evidence supports, and a question wherever a rival is as plausible."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, structs

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding
from scorekeeper.files.sheets import evidence, limits
from scorekeeper.files.sheets.blocks import Block, Remark, find_blocks, header_key
from scorekeeper.files.sheets.columns import Columns
from scorekeeper.files.sheets.dates import date_in, parsed
from scorekeeper.files.sheets.editing import with_tab, with_table
from scorekeeper.files.sheets.layout import Choices, Habits, Layout, Table, TabReason
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.reader import Evening, TableReader, placed, read_tables, rows_of
from scorekeeper.files.sheets.rows import Rows
from scorekeeper.files.sheets.tabs import Sheet
from scorekeeper.files.sheets.words import MONEY, OF_A_GAME, SUMMARY, is_name, meaning
from scorekeeper.games import GAMES
from scorekeeper.i18n import _
from scorekeeper.text import long_date, signed

_MOST_DOUBTS = 10


class Doubt(Struct, frozen=True):
    """A question, and the layouts that answer it, each with its totals in words. The first is the proposed one."""

    text: str
    topic: str | None
    answers: list[tuple[str, Layout]]

    @property
    def finding(self) -> Finding:
        results = [result for result, _layout in self.answers]
        text = _("Either {one}; or {other}.") if len(results) > 1 else _("It would give {one}.")
        return Finding(f"{self.text} {text.format(one=results[0], other=results[-1])}", self.topic, blocking=True)


class Proposal(Struct):
    layout: Layout
    doubts: list[Doubt] = []
    findings: list[Finding] = []


def propose(sheet: Sheet, choices: Choices, known: Sequence[str] = (), habits: Habits | None = None) -> Proposal:
    layout = Layout(encoding=sheet.encoding, names=choices.names, date=choices.date)
    try:
        return _Proposer(sheet, layout, choices, {folded(name) for name in known}, habits or {}).proposal()
    except Refused as refusal:
        return Proposal(layout, findings=[Finding(refusal.cause, blocking=True)])


def habits_of(sheet: Sheet, layout: Layout) -> Habits:
    """What of a settled layout holds for the group's next file: all but the rows, and columns that were empty."""
    habits = {}
    for table in [table for table in layout.tables if table.tab in sheet.tabs and table.tab not in layout.skipped_tabs][
        :20
    ]:
        rows = rows_of(sheet, table)
        if header := next((row for row in rows if row.number == table.header and row.where("word")), None):
            used = {at for row in rows for at in row.where("number") if row.at(at).number}
            columns = dict.fromkeys(used, "ignore") | table.columns
            skipped = {name: reason for name, reason in layout.skipped_tabs.items() if reason == "chosen"}
            own = structs.replace(table, columns=columns, rows={})
            habits["|" * table.turned + header_key(header)] = structs.replace(
                layout, tables=(own,), skipped_tabs=skipped, date=None
            )
    return habits


def _totals(evenings: Iterable[Evening]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for evening in evenings:
        totals.update(evening.totals)
    return totals


def _result(totals: Counter[str]) -> frozenset[tuple[str, int]]:
    return frozenset((folded(name), points) for name, points in totals.items() if points)


class _Proposer:
    def __init__(self, sheet: Sheet, layout: Layout, choices: Choices, known: set[str], habits: Habits) -> None:
        self._sheet, self._layout, self._choices, self._known, self._habits = sheet, layout, choices, known, habits
        self._findings: list[Finding] = []
        self._read: list[tuple[Block, list[Evening]]] = []
        self._before: Counter[str] = Counter()
        self._skipped: dict[str, TabReason] = {}
        self._unmatched = dict.fromkeys([*choices.players, *choices.roles])

    def proposal(self) -> Proposal:
        sheet, choices = self._sheet, self._choices
        chosen = {name.strip().casefold() for name in choices.skipped_tabs}
        blocks = []
        for name, tab in sheet.tabs.items():
            if name.strip().casefold() in chosen or tab.hidden:
                self._skipped[name] = "hidden" if tab.hidden else "chosen"
            else:
                blocks += find_blocks(tab, self._habits)
        written = {one.date for tab in sheet.tabs.values() for row in tab.rows for one in row.cells}
        if len(blocks) > limits.NIGHTS or len(written) > limits.NIGHTS * 2:
            raise limits.too_many_nights()
        self._order_dates(written | set(map(date_in, [sheet.name, *sheet.tabs])))
        self._propose_tables(blocks)
        self._leave_out_tabs()
        self._leave_out_repeats()
        counted = [(block, evenings) for block, evenings in self._read if block.table.tab not in self._skipped]
        self._weigh(counted)
        for key in self._unmatched if blocks and not chosen else ():
            self._findings.append(Finding(_("There is no column “{column}”.").format(column=key), blocking=True))
        tables = [block.table for block, _evenings in self._read]
        for name, tab in sheet.tabs.items():
            if name and tab.rows and not any(table.tab == name for table in tables):
                self._skipped.setdefault(name, "no_points")
        if not tables:
            # Something for a person to give roles to.
            tables = [block.table for block in blocks[:1]] or [Table(tab=name) for name in sheet.tabs][:1]
            self._skipped = {
                name: why for name, why in self._skipped.items() if why != "no_points" or name != tables[0].tab
            }
        layout = structs.replace(self._layout, tables=tuple(tables), skipped_tabs=self._skipped)
        doubts: list[Doubt] = []
        for block, _evenings in counted:
            for remark in block.remarks:
                text = placed(remark.text, block.table.tab, remark.row, block.table.turned)
                if remark.other is None:
                    self._findings.append(Finding(text, remark.topic))
                elif len(doubts) < _MOST_DOUBTS:
                    doubts += self._doubt(text, layout, block.table, remark)
        return Proposal(layout, doubts, self._findings)

    def _doubt(self, text: str, layout: Layout, table: Table, remark: Remark) -> list[Doubt]:
        layouts, other = [layout], dict(remark.other or {})
        if remark.topic == "tabs":
            layouts.append(with_tab(layout, table.tab, counts=False))
        elif other:
            layouts.append(with_table(layout, table, **other | {"rows": table.rows | other.get("rows", {})}))
        totals = [
            _totals(one for reader in read_tables(self._sheet, own) for one in reader.evenings) for own in layouts
        ]
        if len(totals) > 1 and _result(totals[0]) == _result(totals[1]):
            return []
        sign = -1 if layout.penalty else 1
        results = [
            ", ".join(f"{name} {signed(sign * points)}" for name, points in list(one.items())[:12]) or "–"
            for one in totals
        ]
        return [Doubt(text, remark.topic, list(zip(results, layouts, strict=True)))]

    def _order_dates(self, written: set[str]) -> None:
        """01/25/2026 tells how to read the file's 01/02/2026."""
        slashed = sorted(text for text in written if re.match(r"\d\d?[-/_]\d", text) and parsed(text))
        open_ = [text for text in slashed if parsed(text) != parsed(text, month_first=True)]
        telling = (
            day.month == int(re.split(r"\D", text)[0]) for text in slashed if (day := parsed(text)) and day.day > 12
        )
        month_first = next(telling, None) if self._choices.month_first is None else self._choices.month_first
        if month_first is None and open_:
            text = _("Day and month could be either way round. The date was read as {date}.")
            self._findings.append(Finding(text.format(date=long_date(parsed(open_[0]))), "date_order"))
        self._layout = structs.replace(self._layout, month_first=bool(month_first))

    def _propose_tables(self, blocks: list[Block]) -> None:
        """A group keeps all its tables one way, so the clear ones speak for a short one."""
        usual: set[tuple[str, bool]] = set()
        undecided = []
        for block in blocks:
            habit = self._habits.get("|" * block.table.turned + header_key(block.header))
            if not self._propose_columns(block, habit):
                continue
            plain = structs.replace(block, remarks=list(block.remarks))
            if Rows(block, self._known, self._before).propose(self._choices, _way(habit.tables[0]) if habit else None):
                undecided.append((len(self._read), plain, self._before.copy()))
            elif block.sound and block.table.kind in ("hands", "running") and len(block.body) > 2:
                usual.add((block.table.kind, block.table.carried))
            self._read.append((block, TableReader(self._sheet, self._layout, block.table, self._before).evenings))
            self._before.update(dict(_result(_totals(self._read[-1][1]))))
        for at, block, before in undecided if len({kind for kind, _carried in usual}) == 1 else ():
            if block.sound and len(self._read[at][1]) == 1:
                Rows(block, self._known, before).propose(self._choices, {"kind": min(usual)[0], "carried": False})
                self._read[at] = block, TableReader(self._sheet, self._layout, block.table, before).evenings
        self._read = [(block, evenings) for block, evenings in self._read if evenings or block.sound]

    def _propose_columns(self, block: Block, habit: Layout | None) -> bool:
        choices, words = self._choices, f"{block.words} {self._sheet.name}".lower()
        columns = Columns(block, self._known)
        self._unmatched = {key: None for key in self._unmatched if not columns.find(key)}
        if habit and not choices.players:
            [table] = habit.tables
            columns.numeric = [at for at in columns.numeric if at not in table.columns]
            block.set(
                columns=block.table.columns | table.columns,
                shift=table.shift,
                kind=table.kind if table.having("name") else "hands",
            )
            block.sound = True
            self._layout = structs.replace(self._layout, names=habit.names | self._layout.names)
            self._skipped |= {name: why for name, why in habit.skipped_tabs.items() if name in self._sheet.tabs}
            self._findings.append(
                Finding(_("The layout that was settled for an earlier file was used again."), "layout")
            )
            for at in [at for at in columns.numeric if at not in columns.roles and is_name(columns.headers[at])]:
                block.set(columns=block.table.columns | {at: "player"})
            columns.numeric, columns.roles = [], {}
        columns.propose(choices, {})
        table = block.table
        found = len(table.having("player")) > 1 or bool(table.having("points"))
        preset = next(
            (
                key
                for key in GAMES["domino"].presets
                if "_" in key and key.replace("_", "") in re.sub(r"[\W_]", "", words)
            ),
            None,
        )
        game = choices.game or next((key for key in GAMES if key in words), "domino" if preset else "doppelkopf")
        block.set(game=game, preset=preset if game == "domino" and not choices.penalty else None)
        return found

    def _leave_out_tabs(self) -> None:
        """Only beside tabs that do hold nights."""
        by_tab: dict[str, list[tuple[Block, list[Evening]]]] = defaultdict(list)
        for block, evenings in self._read:
            by_tab[block.table.tab].append((block, evenings))
        reasons: dict[str, TabReason] = {}
        for name, tables in by_tab.items():
            dated = any(evening.date for _block, evenings in tables for evening in evenings)
            if all(self._is_money(block) for block, _evenings in tables):
                reasons[name] = "money"
            elif SUMMARY.search(name) and not dated:
                reasons[name] = "summary"
            elif all(_counts_things(block) for block, _evenings in tables):
                reasons[name] = "counts"
        if reasons.keys() < by_tab.keys():
            self._skipped = reasons | self._skipped

    def _is_money(self, block: Block) -> bool:
        """A stake in the title of a list of hands does not make it money."""
        titled = MONEY.search(block.words) and not re.search(r"(?i)punkt|point|einsatz|stake", block.words)
        return bool(MONEY.search(block.table.tab) or (titled and not block.sound))

    def _leave_out_repeats(self) -> None:
        """Rows that repeat a night of another table, a day of it, or the sum of all, are no nights of their own."""
        tables = [pair for pair in self._read if pair[1] and pair[0].table.tab not in self._skipped]
        results: set[tuple[object, object]] = set()
        days: dict[object, list[Evening]] = defaultdict(list)
        overall: Counter[str] = Counter()
        for block, evenings in sorted(
            tables, key=lambda pair: (-max(len(one.entries) for one in pair[1]), -len(pair[1]))
        ):
            lone = all(len(evening.entries) == 1 for evening in evenings)
            is_course = (
                lone
                and bool(overall)
                and _result(overall) in (_result(evenings[-1].totals), _result(_totals(evenings)))
            )
            kept = []
            for evening in evenings:
                own, same_day = _result(evening.totals), days[evening.date] if evening.date else []
                again = (evening.date, own) in results and (evening.date or lone)
                if own and (
                    is_course or again or (lone and (None, own) in results) or own == _result(_totals(same_day))
                ):
                    end = next(
                        (one.entries[0][0] for one in evenings if one.entries[0][0] > evening.entries[0][0]), 1 << 30
                    )
                    rows = [row for row, _points, _note in evening.entries]
                    rows += (
                        [row.number for row in block.body if rows[0] < row.number < end]
                        if block.table.having("name")
                        else []
                    )
                    block.set(rows=block.table.rows | dict.fromkeys(rows, "repeat"))
                    continue
                kept.append(evening)
                if any(
                    other.players.keys() == evening.players.keys()
                    and (lone or other.entries[0][1] == evening.entries[0][1])
                    for other in same_day
                ):
                    block.ask(
                        _("Another table has a night with the same date and players. This may be a copy of it."),
                        "tabs" if block.table.tab else "layout",
                    )
            for evening in kept:
                results |= {(evening.date, _result(evening.totals))} | (
                    set() if lone else {(None, _result(evening.totals))}
                )
                days[evening.date].append(evening)
                overall.update(evening.totals)
            if not kept:
                block.remarks, block.sound = [], True

    def _weigh(self, counted: list[tuple[Block, list[Evening]]]) -> None:
        """Numbers that confirm nothing need words that do, and no company that is plainly of another kind."""
        choices = self._choices
        regulars = {folded(name) for block, evenings in counted if block.sound for name in _totals(evenings)}
        signs: set[bool] = set()
        for block, evenings in counted:
            table, names = block.table, set(map(folded, _totals(evenings)))
            rows = [list(points.values()) for evening in evenings for _row, points, _note in evening.entries]
            own = {value > 0 for row in rows for value in row if value}
            signs |= own
            habit = self._habits.get("|" * table.turned + header_key(block.header))
            penalties = len(names) > 2 and own == {True} and sum(row.count(0) == 1 for row in rows) > 0.7 * len(rows)
            if (
                habit
                and not choices.game
                and table.game == "doppelkopf"
                and not (len(names) > 3 and evidence.share(rows, 0.5) > 0.6)
            ):
                block.set(game=habit.tables[0].game, preset=habit.tables[0].preset)
            elif table.game == "domino" and not table.preset and penalties and not choices.penalty:
                block.set(preset="mexican_train")
                block.say(_("One player has no points in each round, so the lowest total wins."), "layout")
            if habit and habit.penalty and own == {True}:
                choices = structs.replace(choices, penalty=True)
            told = choices.players or choices.rows or choices.game or choices.roles or choices.penalty
            said = OF_A_GAME.search(
                " ".join([block.words, self._sheet.name, *(one.text for one in block.header.cells)])
            )
            keyed = any(
                meaning(block.header.at(at).text) or role == "date"
                for at, role in table.columns.items()
                if role in ("date", "number", "night")
            )
            if block.sound or told:
                pass
            elif regulars and table.tab and not names & regulars and not said:
                self._skipped[table.tab] = "no_points"
            elif regulars and table.game == "doppelkopf":
                block.ask(
                    _("These numbers are of another kind than the other tables' points."),
                    "tabs" if table.tab else "layout",
                )
            elif self._is_money(block) or _counts_things(block) or not (said or keyed or names <= self._known):
                block.ask(_("Nothing confirms that these numbers are points."), "rows")
            if (
                table.game == "doppelkopf"
                and len(own) > 1
                and table.having("player")
                and not evidence.balanced(rows)
                and evidence.share(rows, 1) < 0.7
            ):
                block.say(_("Most rows do not add up to zero. Is a player missing? Imported as written."), "columns")
        self._layout = structs.replace(self._layout, penalty=choices.penalty and True in signs)
        if (
            signs == {True}
            and not choices.penalty
            and all(block.table.game == "doppelkopf" for block, _evenings in counted)
        ):
            self._findings.append(
                Finding(_("All points are plus points, so the highest total wins. Are they penalty points?"), "penalty")
            )


def _way(table: Table) -> dict[str, Any]:
    return {"kind": table.kind, "carried": table.carried}


def _counts_things(block: Block) -> bool:
    """Each row has a label of its own, and nothing marks it as a hand or a night."""
    table = block.table
    first = min(table.having("player"), default=0)
    rows = [row for row in block.body if row.where("number")]
    labels = {row.at(at).text for row in rows for at in row.where("word")[:1] if at < first}
    balanced = evidence.balanced([row.at(at).number for at in table.having("player")] for row in rows)
    return (
        len(labels) == len(rows) > 1 and not balanced and not {"date", "number", "night"} & set(table.columns.values())
    )
