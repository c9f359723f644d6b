"""A round at a glance, totals from paper, and penalties."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper import limits
from scorekeeper.app.desk.tournament_session import TournamentSession
from scorekeeper.errors import Refused
from scorekeeper.games.decoding import checked
from scorekeeper.games.entries import End, Manual
from scorekeeper.games.night import Score
from scorekeeper.i18n import _, language, ngettext
from scorekeeper.records import StoredTable
from scorekeeper.season.paper_night import read_points
from scorekeeper.text import DOT, signed
from scorekeeper.tournament.model import at_table
from scorekeeper.tournament.report import points_format, table_status
from scorekeeper.tournament.reseating import binds_its_players, seated
from scorekeeper.tournament.sheets import (
    TypoGuess,
    is_penalty,
    likely_slips,
    penalised,
    sheet_sum,
    sheet_totals,
    with_entry,
    with_totals,
)
from scorekeeper.tournament.table_play import is_bye, is_result, play_of

TableState = Literal["missing", "playing", "done", "wrong_sum", "bye"]


class TableStatus(Struct, frozen=True, kw_only=True):
    """One table. `status` words its `state`. `lines` are name and total in seat order; '' while nothing is written.

    `progress` is from 0 to 1, where the number of plays is known. `sheet` is what to fill in when it is corrected.
    `notes` has for each line what its total does not tell: a penalty, or that the player has left.
    """

    round: int
    table: int
    night_id: int
    state: TableState
    status: str
    lines: tuple[tuple[str, str], ...]
    progress: float | None
    sheet: tuple[int, ...] | None
    score: Score
    by_phone: bool
    notes: tuple[str, ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        """Those whose totals are typed, in that order."""
        return tuple(name for name, _total in self.lines)


class SheetCheck(Struct, frozen=True):
    """With a `sum` other than 0, `message` says so and asks after the first of `slips`."""

    totals: dict[str, int]
    sum: int = 0
    slips: tuple[TypoGuess, ...] = ()
    message: str = ""


class DeskResults:
    """Any round that has begun can be entered or corrected. The ranking follows, and no seat changes."""

    def __init__(self, session: TournamentSession) -> None:
        self._session = session
        self._wrong: dict[int, tuple[object, list[int]]] = {}
        self._cards: dict[tuple[int, int], tuple[object, TableStatus]] = {}

    def cards(self, round_number: int) -> list[TableStatus]:
        self._session.table(round_number, 1)
        return [self.card(round_number, at + 1) for at in range(len(self._session.standings.scores[round_number - 1]))]

    def card(self, round_number: int, table: int) -> TableStatus:
        stored, place = self._session.night(round_number, table), (round_number, table)
        made_of = stored, self._session.settings, language()
        if place not in self._cards or self._cards[place][0] != made_of:
            self._cards[place] = made_of, self._card(stored, *place)
        return self._cards[place][1]

    def _card(self, stored: StoredTable, round_number: int, table: int) -> TableStatus:
        score = self._session.table(round_number, table)
        points, sheet = points_format(self._session.tournament), sheet_totals(score)
        off = sheet_sum(score)
        state: TableState = "missing" if play_of(score) == "waiting" else "playing"
        if score.finished:
            state = "bye" if is_bye(score.night) else "wrong_sum" if off else "done"
        in_all = score.game.tournament_rules.plays_in_all(score.state)
        written = play_of(score) in ("playing", "played")
        return TableStatus(
            round=round_number,
            table=table,
            night_id=stored.id,
            state=state,
            status=table_status(score, off),
            lines=tuple((name, points(total) if written or total else "") for name, total in score.totals.items()),
            progress=1.0 if score.finished else min(1.0, score.state.played / in_all) if in_all else None,
            sheet=tuple(sheet.values()) if written else None,
            score=score,
            by_phone=bool(stored.by_phone),
            notes=tuple(_note(score, name, total - sheet[name]) for name, total in score.totals.items()),
        )

    def unwritten(self, round_number: int) -> list[int]:
        """The tables without any entry but penalties. They may have begun on paper all the same."""
        return [
            one.table for one in self.cards(round_number) if one.state == "missing" and not binds_its_players(one.score)
        ]

    def wrong_sums(self) -> list[tuple[int, int]]:
        """Round and table of each sheet that was stored although it does not add up."""
        found = []
        for at, scores in enumerate(self._session.standings.scores, 1):
            if at not in self._wrong or self._wrong[at][0] is not scores:
                tables = [table for table, one in enumerate(scores, 1) if one.finished and sheet_sum(one)]
                self._wrong[at] = scores, tables
            found += [(at, table) for table in self._wrong[at][1]]
        return found

    def progress_in_words(self, round_number: int) -> str:
        """'4 of 9 tables are done'."""
        self._session.table(round_number, 1)
        tables = [one for one in self._session.standings.scores[round_number - 1] if not is_bye(one.night)]
        done = sum(one.finished for one in tables)
        if done == len(tables):
            return _("All tables are done")
        text = ngettext("{done} of {count} tables is done", "{done} of {count} tables are done", done)
        return text.format(done=done, count=len(tables))

    def check(self, round_number: int, table: int, typed: Sequence[str | int]) -> SheetCheck:
        """The totals in the order of `TableStatus.players`. Refused is what cannot be stored even by overruling."""
        score = self._playing(round_number, table)
        with at_table(round_number, table):
            return read_sheet(score, typed)

    def enter(self, round_number: int, table: int, typed: Sequence[str | int], overrule: bool = False) -> None:
        """Finish a table with its sheet's totals, or correct them. Penalties stay on top of them."""
        sheet, score = self.check(round_number, table, typed), self._session.table(round_number, table)
        if sheet.sum and not overrule:
            with at_table(round_number, table):
                raise Refused(sheet.message)
        if score.finished and sheet.totals == sheet_totals(score):
            return

        def label() -> str:
            text = (
                _("Correct round {round}, table {table}") if score.finished else _("Enter round {round}, table {table}")
            )
            return text.format(round=round_number, table=table)

        self._session.commit_table(label, round_number, table, with_totals(score.night, sheet.totals))

    def end(self, round_number: int, table: int) -> None:
        """The table is finished as it stands: its time is up, or it cannot go on."""
        score = self._playing(round_number, table)
        if not score.finished:
            night = score.with_entry(End()).night
            if not any(is_result(entry) or is_penalty(entry) for entry in night.entries):
                # Who came or went would make it count as played.
                night = replace(night, entries=(End(),))
            self._session.commit_table(
                lambda: _("End round {round}, table {table}").format(round=round_number, table=table),
                round_number,
                table,
                night,
            )

    def penalise(self, round_number: int, name: str, points: int, reason: str = "") -> None:
        """Worsen one player's result in a round by `points`; a negative number is a bonus. Nobody else gains."""
        session = self._session
        session.table(round_number, 1)
        scores = session.standings.scores[round_number - 1]
        table = next((at for at, one in enumerate(scores, 1) if name in one.totals), None)
        if table is None:
            raise Refused(_("{name} has no seat in round {round}.").format(name=name, round=round_number))
        score = self._playing(round_number, table)
        entry = Manual(points={name: points if score.lowest_wins else -points}, note=reason.strip() or _("Penalty"))
        night = with_entry(score.night, checked(score.game, entry))
        session.commit_table(lambda: _("Penalty for {name}").format(name=name), round_number, table, night)

    def penalties(self, name: str) -> list[tuple[int, int, str]]:
        """Round, points as written, and reason."""
        return [
            (at, row.points[name], row.entry.note)
            for at, tables in enumerate(self._session.standings.scores, 1)
            for table in tables
            if name in table.totals
            for row in table.rows
            if penalised(row.entry) == name
        ]

    def pardon(self, round_number: int, name: str) -> None:
        """Take back a player's penalties in a round."""
        self._session.table(round_number, 1)
        for table, night in enumerate(self._session.tournament.rounds[round_number - 1], 1):
            kept = tuple(entry for entry in night.entries if penalised(entry) != name)
            if kept != night.entries:
                self._session.commit_table(
                    lambda: _("Take back the penalty for {name}").format(name=name),
                    round_number,
                    table,
                    replace(night, entries=kept),
                )

    def _playing(self, round_number: int, table: int) -> Score:
        score = self._session.table(round_number, table)
        if is_bye(score.night):
            with at_table(round_number, table):
                raise Refused(_("A table of one is a bye, and a bye has no entries."))
        return score


def read_sheet(table: Score, typed: Sequence[str | int]) -> SheetCheck:
    if len(typed) != len(table.totals):
        raise Refused(_("This table needs {count} totals.").format(count=len(table.totals)))
    totals = {name: _points(name, str(text)) for name, text in zip(table.totals, typed, strict=True)}
    if not (off := sum(totals.values())) or not table.game.tournament_rules.sums_to_zero(table.night.rules):
        return SheetCheck(totals)
    slips = likely_slips(totals)
    message = _("The sum is {sum} instead of 0.").format(sum=signed(off))
    return SheetCheck(totals, off, tuple(slips), " ".join([message, *(slip.question for slip in slips[:1])]))


def _note(table: Score, name: str, penalty: int) -> str:
    kind = _("Penalty") if (penalty > 0) == table.lowest_wins else _("Bonus")
    return DOT.join([_("has left")] * (name not in seated(table)) + [f"{kind} {signed(penalty)}"] * bool(penalty))


def _points(name: str, text: str) -> int:
    if (points := read_points(text)) is None:
        cause = _("“{text}” is no total. Type a whole number such as −12.")
        raise Refused(f"{name}: {cause.format(text=text[: limits.NAME_LETTERS])}")
    return points
