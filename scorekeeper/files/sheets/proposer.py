"""The proposer: the likeliest layout, and a doubt wherever no evidence tells it from another."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from scorekeeper.errors import Refused
from scorekeeper.files.found import Finding
from scorekeeper.files.sheets import limits
from scorekeeper.files.sheets.blocks import Block, Doubt, LayoutChange, Ways, block_of, find_tables, header_key
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.columns import Group, column_called, column_ways, columns_of, roles_of
from scorekeeper.files.sheets.dates import date_in, parsed
from scorekeeper.files.sheets.evidence import are_marks, oddness, share, signs, steps_of
from scorekeeper.files.sheets.layout import Choices, Habits, SheetLayout, TableLayout, TabReason
from scorekeeper.files.sheets.naming import folded
from scorekeeper.files.sheets.rows import TableBody, propose_kind
from scorekeeper.files.sheets.side_tables import mark_repeats, other_than_points, result_of, side_tabs
from scorekeeper.files.sheets.table_reader import TableReader, placed, totals_of
from scorekeeper.files.sheets.words import OF_A_GAME, is_name, meaning
from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.i18n import _
from scorekeeper.limits import PLAYERS
from scorekeeper.text import listed, long_date

# The games and presets in which one player goes out and the others count what they hold.
_LOWEST_WINS = [(one.key, key) for one in GAMES.values() for key, own in one.presets.items() if one.lowest_wins(own)]
_REMEMBERED = ("shift", "zero_is_absent", "sitting_out")


class LayoutProposal(Struct):
    layout: SheetLayout
    doubts: list[Doubt] = []
    findings: list[Finding] = []


def propose(
    sheet: Spreadsheet, choices: Choices, known: Sequence[str], habits: Habits, within: Sequence[TableLayout] = ()
) -> LayoutProposal:
    """`within` are the tables, if a person has said where they lie."""
    try:
        return _Proposer(sheet, choices, set(map(folded, known)), habits).proposal(within)
    except Refused as refusal:
        return LayoutProposal(SheetLayout(encoding=sheet.encoding), findings=[Finding(refusal.cause, blocking=True)])


class _Proposer:
    def __init__(self, sheet: Spreadsheet, choices: Choices, known: set[str], habits: Habits) -> None:
        self._sheet, self._choices, self._known, self._habits = sheet, choices, known, habits
        self._findings: list[Finding] = []
        self._tab_doubts: list[Doubt] = []
        self._unmatched = [*choices.players, *choices.roles]
        self._skipped: dict[str, TabReason] = {name: "hidden" for name, tab in sheet.tabs.items() if tab.hidden}
        chosen = set(map(folded, choices.skipped_tabs))
        self._skipped |= {name: "chosen" for name in sheet.tabs if folded(name) in chosen}
        order = self._month_first()
        self._layout = SheetLayout(encoding=sheet.encoding, names=choices.names, date=choices.date, month_first=order)
        self._before: Counter[str] = Counter()

    def proposal(self, within: Sequence[TableLayout]) -> LayoutProposal:
        tabs = [tab for name, tab in self._sheet.tabs.items() if name not in self._skipped]
        tables = within or [table for tab in tabs for table in find_tables(tab, self._habits)]
        limits.check_nights(len(tables))
        self._found = [self._propose_table(block_of(self._sheet, table)) for table in tables]
        self.blocks = [block for block in self._found if block.evenings]
        self._skipped |= side_tabs(self.blocks)
        twins = set(map(id, mark_repeats(self._counted())))
        blocks = self._counted()
        regulars = frozenset[str]().union(*(block.names for block in blocks if block.is_shaped))
        for block in blocks:
            self._weigh(block, regulars, id(block) in twins)
        self._weigh_signs(self._counted())
        for key in [] if self._choices.skipped_tabs else self._unmatched:
            self._findings.append(Finding(_("There is no column “{column}”.").format(column=key), blocking=True))
        doubts = self._tab_doubts + [doubt for block in blocks for doubt in block.doubts]
        findings = self._findings + [finding for block in self._counted() for finding in block.findings]
        return LayoutProposal(self._whole_layout(), doubts, findings)

    def _counted(self) -> list[Block]:
        return [block for block in self.blocks if block.evenings and block.table.tab not in self._skipped]

    def _whole_layout(self) -> SheetLayout:
        """Where no points were found, a person needs something to give roles to."""
        tabs = {block.table.tab for block in self.blocks or self._found[:1]} or set(list(self._sheet.tabs)[:1])
        tables = [one.table for one in self._found if one.table.tab in tabs] or [TableLayout(tab=tab) for tab in tabs]
        for name in {name for name, tab in self._sheet.tabs.items() if tab.rows} - tabs:
            self._skipped.setdefault(name, "no_points")
        return replace(self._layout, tables=tuple(tables), skipped_tabs=dict(sorted(self._skipped.items())))

    def _month_first(self) -> bool:
        """01/25/2026 tells how to read the file's 01/02/2026."""
        written = {one.date for tab in self._sheet.tabs.values() for row in tab.rows for one in row.cells}
        limits.check_nights(len(written) // 2)
        written |= set(map(date_in, [self._sheet.name, *self._sheet.tabs]))
        days = {text: day for text in sorted(written) if re.match(r"\d\d?[-/_]\d", text) and (day := parsed(text))}
        telling = (day.month == int(re.split(r"\D", text)[0]) for text, day in days.items() if day.day > 12)
        month_first = next(telling, None) if self._choices.month_first is None else self._choices.month_first
        if month_first is None and (day := next((day for day in days.values() if day.day != day.month), None)):
            text = _("Day and month could be either way round. The date was read as {date}.")
            self._findings.append(Finding(text.format(date=long_date(day)), "date_order"))
        return bool(month_first)

    def _propose_table(self, block: Block) -> Block:
        """Each way to read the columns has its own rows."""
        self._name_game(block)
        ways, block.sound = self._column_ways(block, columns := columns_of(block))
        tries = [block, *(replace(block, findings=[], doubts=[]) for _rival in range(len(ways) - 1))][:6]
        for own, fields in zip(tries, ways.values(), strict=False):
            own.set(**fields)
            self._propose_rows(own)
        if len(ways) > 1:
            tables = {words: asdict(own.table) for words, own in zip(ways, tries, strict=False)}
            block.ask(_("It is unclear which columns hold the points."), "columns", tables)
        names = list(map(block.name, block.table.having("player")))
        named = {one.header for one in columns if one.may_be_name and any(one.values) and not one.role}
        overruled = named - set(names) or block.table.shift or any(map(meaning, names))
        if overruled and names and len(ways) == 1 and not (self._habit(block) or self._choices.players):
            text = _("The header alone does not show the players. By the numbers they are {names}.")
            block.say(text.format(names=listed(names)), "columns")
        if len(signs(block.points)) > 1 and not block.is_shaped and share(block.points, 1) < 0.7:
            block.say(_("Most rows do not add up to zero. Is a player missing? Imported as written."), "columns")
        self._before.update(dict(result_of(block.evenings)))
        return block

    def _name_game(self, block: Block) -> None:
        words = re.sub(r"[\W_]", "", block.words + self._sheet.name).lower()
        named = [pair for pair in _LOWEST_WINS if pair[1].replace("_", "") in words]
        game, preset = named[0] if named else (next((key for key in GAMES if key in words), DEFAULT_GAME), None)
        chosen = self._choices.game or game
        block.set(game=chosen, preset=preset if chosen == game and not self._choices.penalty else None)

    def _habit(self, block: Block) -> SheetLayout | None:
        return None if self._choices.players else self._habits.get(header_key(block.header, block.table.turned))

    def _column_ways(self, block: Block, columns: Group) -> tuple[Ways, bool]:
        choices, habit = self._choices, self._habit(block)
        self._unmatched = [key for key in self._unmatched if not column_called(columns, key)]
        free = self._free(columns, habit.tables[0] if habit else TableLayout())
        if habit:
            return {"": self._as_before(block, habit, columns, free)}, True
        if choices.players or not free:
            players = [one for key in choices.players if (one := column_called(columns, key))]
            return {"": {"columns": roles_of(block, columns, player=players)}}, False
        return column_ways(block, columns, free, self._known)

    def _free(self, columns: Group, settled: TableLayout) -> Group:
        """Gives the columns their chosen and remembered roles, and returns the others that hold numbers."""
        chosen = {one.at: role for key, role in self._choices.roles.items() if (one := column_called(columns, key))}
        given = settled.columns | chosen
        for one in columns:
            one.role = given.get(one.at) or (None if one.role == "date" and "date" in chosen.values() else one.role)
        return [one for one in columns if one.numeric and one.at not in given and one.role not in ("date", "year")]

    def _as_before(self, block: Block, habit: SheetLayout, columns: Group, free: Group) -> dict[str, object]:
        table = habit.tables[0]
        block.say(_("The layout that was settled for an earlier file was used again."), "layout")
        self._layout = replace(self._layout, names=habit.names | self._layout.names)
        self._skipped |= {name: why for name, why in habit.skipped_tabs.items() if name in self._sheet.tabs}
        newcomers = [one for one in free if is_name(one.header) and table.having("player")]
        roles, kind = roles_of(block, columns, player=newcomers), table.kind if table.having("name") else "hands"
        return {"columns": roles, "kind": kind} | {field: getattr(table, field) for field in _REMEMBERED}

    def _propose_rows(self, block: Block) -> None:
        names, habit = list(map(block.name, block.table.having("player"))), self._habit(block)
        prose = not (block.sound or self._choices.players or 2 * sum(map(is_name, names)) > len(names) or "" in names)
        if len(names) > PLAYERS:
            raise Refused(_("A table has at most {limit} players.").format(limit=PLAYERS))
        if not block.table.having("points") and (len(names) < 2 or prose):
            return block.set(columns={})
        body = TableBody(block)
        body.by_words(self._known)
        if names and body.played():
            block.set(upwards=_runs_upwards(body, self._layout.month_first) or _ends_in_first_hand(body))
            body.by_numbering()
            running = habit.tables[0].kind == "running" or habit.tables[0].carried if habit else None
            propose_kind(body, self._choices, [self._before[folded(name)] for name in names], running)
        block.evenings = TableReader(self._sheet, self._layout, block.table, self._before).evenings
        if names and not (self._choices.date or date_in(self._sheet.name)):
            body.doubt_blanks()
        return None if block.table.zero_is_absent else _doubt_zeros(block)

    def _weigh(self, block: Block, regulars: frozenset[str], is_twin: bool) -> None:
        """`regulars` are the players of the file's tables that have the shape of points."""
        choices, usual = self._choices, block.table.game == DEFAULT_GAME
        told = self._habit(block) or choices.players or choices.rows or choices.game or choices.roles or choices.penalty
        is_unlike = bool(regulars) and usual and not (told or block.sound or block.is_shaped)
        if is_unlike and block.table.tab and not regulars & block.names:
            self._skipped[block.table.tab] = "no_points"
        elif is_twin or is_unlike:
            self._doubt_table(block)
        if not self._weigh_game(block, bool(told)) and not (told or is_twin or is_unlike or self._is_confirmed(block)):
            block.ask(_("Nothing confirms that these numbers are points."), "rows", {_("Yes, that is right"): {}})

    def _doubt_table(self, block: Block) -> None:
        text, tab = _("This may be a copy of other nights, or hold something other than points."), block.table.tab
        if not tab or sum(one.table.tab == tab for one in self.blocks) > 1:
            repeat = block.table.rows | {row: "repeat" for evening in block.evenings for row in evening.rows}
            block.ask(text, "layout", {_("Leave it out"): {"rows": repeat}, _("It counts"): {}})
        else:
            self._skipped[tab] = "chosen"
            answers = {_("Leave the tab out"): [], _("The tab counts"): [LayoutChange(None, "skipped_tabs", tab, None)]}
            self._tab_doubts.append(Doubt(placed(block.table, Finding(text, "tabs", True)), answers))

    def _weigh_game(self, block: Block, told: bool) -> bool:
        """Where one player has no points in each round, the lowest total may win. True if it is taken so."""
        table, rows, habit = block.table, block.points, self._habit(block)
        if habit and table.game == DEFAULT_GAME and not self._choices.game and share(rows, 0.5) <= 0.6:
            block.set(game=habit.tables[0].game, preset=habit.tables[0].preset)
        went_out = signs(rows) == {True} and sum(row.count(0) == 1 < len(row) - 1 for row in rows) > 0.7 * len(rows)
        game, preset = max(_LOWEST_WINS, key=lambda pair: pair[0] == table.game)
        if not went_out or table.preset or self._choices.penalty or habit or are_marks(rows):
            return False
        if game == table.game:
            block.set(preset=preset)
            block.say(_("One player has no points in each round, so the lowest total wins."), "layout")
        elif not (told or block.is_shaped):
            ways: Ways = {_("The lowest total wins"): {"game": game, "preset": preset}, _("The highest total wins"): {}}
            block.ask(_("One player has no points in each round."), "game", ways)
        return bool(block.table.preset)

    def _is_confirmed(self, block: Block) -> bool:
        """A sum row needs a word of the game, a minus or dates beside it: sales have one too."""
        rows, names = block.points, block.names
        said = OF_A_GAME.search(" ".join([block.words, self._sheet.name, *(one.text for one in block.header.cells)]))
        if are_marks(rows) or _runs_on(block) or (not block.sound and other_than_points(block)):
            return False
        adds_up = block.sound and bool(said or False in signs(rows) or block.table.having("date"))
        # The game's name alone is no evidence. Its rounds are numbered, or someone has no points in each.
        has_rounds = block.table.game != DEFAULT_GAME and bool(block.table.having("number") or not any(map(all, rows)))
        return block.is_shaped or adds_up or names <= self._known or has_rounds

    def _weigh_signs(self, blocks: list[Block]) -> None:
        used = signs(row for block in blocks for row in block.points)
        habits = filter(None, (self._habit(block) for block in blocks if signs(block.points) == {True}))
        penalty = self._choices.penalty or any(habit.penalty for habit in habits)
        self._layout = replace(self._layout, penalty=penalty and True in used)
        if used == {True} and not penalty and {block.table.game for block in blocks} == {DEFAULT_GAME}:
            text = _("All points are plus points, so the highest total wins. Are they penalty points?")
            self._findings.append(Finding(text, "penalty"))


def _runs_upwards(body: TableBody, month_first: bool) -> bool:
    """Numbers that count down, or dates that go back. Under a date that is written once, the hands follow in order."""
    played = body.played()
    counts = [row.at(at).number or 0 for row in played for at in body.counters[-1:] if row.number in body.keyed]
    days = [day for row in played for at in body.dates[:1] if (day := parsed(row.at(at).date, month_first))]
    if len(counts) > 1 and len(set(days)) < len(played):
        return counts[-2:] == [2, 1] and not GAMES[body.block.table.game].counts_rounds_down
    return len(set(days)) > 1 and days == sorted(days, reverse=True) and len(set(days)) * 3 >= len(played) * 2


def _ends_in_first_hand(body: TableBody) -> bool:
    """Running totals without numbers that only give hands if they are read from the bottom."""
    rows = body.points(body.played())[::-1]
    return not body.counters and len(rows) > 3 and oddness(rows[-1]) >= 1 and share(steps_of(rows), 1) == 1


def _doubt_zeros(block: Block) -> None:
    """Few play a whole night for nothing. Where only one side is written, a run of zeros says little."""
    players, nights = len(block.table.having("player")), block.evenings
    run = 1 if block.table.kind == "nights" else 6 if len(signs(block.points)) > 1 else 16
    idle = sum(sum(name in one for one, _note in night.entries) >= run for night in nights for name in night.idle)
    usual = all(len(night.players) == players for night in nights) and idle >= max(2, 0.08 * players * len(nights))
    if players > 3 and idle and (run > 1 or usual):
        ways: Ways = {_("0 means absent"): {"zero_is_absent": True}, _("0 is a result"): {}}
        block.ask(_("Some players have nothing but 0 in a night."), "zeros", ways)


def _runs_on(block: Block) -> bool:
    """Whether a list of players may hold running totals: its differences look more like hands, or it never falls."""
    names = list(totals_of(block.evenings))[:PLAYERS] if block.table.kind == "players" else []
    rows = [[points.get(name) for name in names] for one in block.evenings for points, _note in one.entries if names]
    return (len(rows) > 2 and len(signs(steps_of(rows))) == 1) or share(steps_of(rows), 1) > max(0.7, share(rows, 1))
