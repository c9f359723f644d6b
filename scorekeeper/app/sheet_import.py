"""What becomes of a spreadsheet's nights. A sheet that was imported before updates the nights that came from it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache

from msgspec import Struct, structs

from scorekeeper.app.hands import Hand, hands_of
from scorekeeper.app.import_outcomes import Arrival, Choice, Fate, SeveralNightsConflict, SheetConflict, some_nights
from scorekeeper.app.sameness import ImportTarget, Index, fingerprint, first_fingerprint
from scorekeeper.app.sheet_matching import EARLIER_RELEASE, Matches, Points, SheetNight, StoredNights
from scorekeeper.app.sheet_moves import exchanging_hands, read_from
from scorekeeper.app.sheet_versions import SheetUpdate, agree, update_of
from scorekeeper.files.found import Reading
from scorekeeper.files.importing import SheetReading
from scorekeeper.files.report import night_heading
from scorekeeper.files.sheets.naming import folded
from scorekeeper.games.night import Result, score
from scorekeeper.games.tally import Tally
from scorekeeper.history.changes import digest
from scorekeeper.i18n import _
from scorekeeper.names import respellings
from scorekeeper.store import Store
from scorekeeper.store.sheet_memory import FROM_SHEET, SheetMemory, SheetVersion
from scorekeeper.text import listed
from scorekeeper.tournament.standings import Standings


class _Pair(Struct, frozen=True):
    """A stored night with what the sheet said of it at the last import, and what the sheet now does to it."""

    night: SheetNight
    target: ImportTarget
    before: SheetVersion
    update: SheetUpdate


class _Incoming(Struct, eq=False):
    """A night of the file. If it is part of a question about several, `choice` is the answer to that."""

    key: str
    tally: Tally
    said: SheetVersion
    night: SheetNight
    dated_by_name: bool
    stored: _Pair | None = None
    choice: Choice | None = None

    def outcome(self) -> Tally:
        return Tally.of(score(self.stored.update.night)) if self.stored else self.tally

    def hands(self) -> tuple[list[Hand], list[Hand]]:
        """As they count now, and as they would."""
        if not self.stored:
            return [], hands_of(self.tally.night)
        now, update = self.stored.target.now, self.stored.update
        if update.kind == "none":
            return [], []
        return [] if now.deleted else hands_of(now.night), hands_of(update.night)


_Asked = dict[_Incoming, SheetConflict | None]


class SheetImport:
    """`remembered` has what each night is to remember from now on, where that is new.

    `put_aside` go among the deleted nights, since their points count in others.
    """

    def __init__(self, store: Store, index: Index, season: str | None, choice: Callable[[str], Choice | None]) -> None:
        self._log, self._index, self._season, self._choice = store.log, index, season, choice
        self.remembered: dict[ImportTarget, SheetVersion] = {}
        self.put_aside: list[ImportTarget] = []
        self.notes: list[str] = []
        self._files = 0
        memory, known = SheetMemory(store), {folded(name) for name in store.players.names()}
        self._former = {folded(old): name for old, name in memory.former_names().items() if folded(old) not in known}
        self._key = cache(lambda name: folded(self._former.get(folded(name), name)))
        self._stored, self._by_source, self._held = StoredNights(), dict[str, SheetNight](), set[ImportTarget]()
        self._moved = [ImportTarget(*one) for one in memory.moved()]
        for target in (*index.nights, *self._moved):
            self._hold(target, memory.said_of(target.now.uid, imported=bool(target.source)))

    def _hold(self, target: ImportTarget, said: SheetVersion | None) -> None:
        night = target.now.night
        now = Points.of(SheetVersion.of(night), self._key) if night.from_paper and not target.now.deleted else None
        if points := Points.of(said, self._key) if said and said.rows else now:
            one = SheetNight(night.game, points, said, target)
            self._stored.add(one, None if said and now == points else now)
            self._held |= {target} if said else set()
            if said and target.source and not said.sheets:
                self._by_source[target.source] = one

    def take(self, reading: Reading, players: Collection[str]) -> list[Arrival]:
        self._files += 1
        nights, matches, sheet = self._paired(reading, players)
        asked, gone = self._joint_questions(reading, nights, matches)
        arrivals, unrecorded = [], list[_Incoming]()
        for one in nights:
            pair = one.stored
            if one in asked:
                target = pair.target if pair else self._add(one).target
                arrivals.append(Arrival("differs", one.tally, target, asked[one]))
            elif pair and (arrival := self._meet(one, pair)):
                arrivals.append(arrival)
                if _is_as_an_earlier_release_left_it(one, pair, arrival):
                    unrecorded.append(one)
                elif not arrival.conflict:
                    self._record(one, sheet)
            elif not pair and (evening := self._index.played_at_tables(one.tally)):
                arrivals.append(Arrival("known", one.tally, evening))
            else:
                gone += [pair.night] if pair else []
                arrivals.append(self._add(one))
        self._keep(gone)
        # On their own they would make an import of a file that brings nothing.
        for one in unrecorded if self.remembered else ():
            self._record(one, sheet)
        return arrivals

    def _joint_questions(
        self, reading: Reading, nights: list[_Incoming], matches: Matches
    ) -> tuple[_Asked, list[SheetNight]]:
        """The nights that are one question with others, and the stored ones that are simply gone from the sheet."""
        misread = self._misread(reading, nights)
        gone = [old for old in matches.gone if old not in misread]
        asked: _Asked = {}
        if misread and not any(one.stored for one in nights):
            text = _("An earlier version of Scorekeeper read this sheet differently.")
            asked |= self._ask_together(text, nights, misread)
        elif misread:
            text = _("An earlier version of Scorekeeper read this sheet differently, and stored: {nights}.")
            headings = listed(night_heading(one.now.night) for one in _counting(misread)[:5])
            self.notes.append(text.format(nights=headings) + " " + _("Delete what counts twice."))
        if doubles := self._from_another_laptop(nights, matches):
            text = _("Two laptops imported different versions of this sheet, so that nights may count twice.")
            asked |= self._ask_together(text, list(doubles), list(doubles.values()))
            gone = [old for old in gone if old not in doubles.values()]
            for old in doubles.values():
                self._remember_as_gone(old)
        return self._with_moved_hands(nights, asked, gone)

    def _with_moved_hands(
        self, nights: list[_Incoming], asked: _Asked, gone: list[SheetNight]
    ) -> tuple[_Asked, list[SheetNight]]:
        left = [old for old in gone if not old.deleted]
        hands = [one.hands() for one in nights] + [(hands_of(one.now.night), []) for one in _counting(left)]
        for group in exchanging_hands(hands):
            own = [nights[at] for at in group if at < len(nights)]
            others = [left[at - len(nights)] for at in group[len(own) :]]
            asked |= self._ask_together(_("In the sheet, hands have moved from one night to another."), own, others)
            gone = [old for old in gone if not (old in others and own[0] in asked)]
        return asked, gone

    def _paired(self, reading: Reading, players: Collection[str]) -> tuple[list[_Incoming], Matches, str]:
        """The file's nights under their players' names, each with its stored self; and the sheet's id."""
        nights = []
        for at, found in enumerate(reading.nights):
            assert not isinstance(found.score, Standings)
            tally = Tally.of(found.score)
            said = SheetVersion.of(tally.night)
            night = SheetNight(tally.night.game, Points.of(said, self._key), said)
            nights.append(_Incoming(f"{self._files}/{at}", tally, said, night, found.dated_by_name))
        given = [one.tally for one in nights]
        unchanged = self._unchanged_since_an_earlier_release(given)
        matches = self._stored.match([one.night for one in nights], unchanged)
        sheet = next(filter(None, matches.sheets), None) or digest([one.said for one in nights])[:12]
        meant, used = self._meanings(given, matches), {old.target for old in matches.pairs.values()}
        for at, one in enumerate(nights):
            names = respellings(one.said.names, players, {name: meant[name] for name in one.said.names})
            one.tally = one.tally.renamed(names)
            one.said = structs.replace(one.said, players=tuple(names.values()), sheets=(sheet,))
            if (old := matches.pairs.get(at) or self._played_here(one.tally, one.night, used)) and old.target:
                before = one.said if at in unchanged or not old.said else old.said
                update = update_of(old.target.now.night, before, one.said, one.tally.night, one.dated_by_name)
                one.stored = _Pair(old, old.target, before, update)
        return nights, matches, sheet

    def _misread(self, reading: Reading, nights: Sequence[_Incoming]) -> list[SheetNight]:
        """Nights that an earlier release took from this sheet, and that match none of those which it has today."""
        if not isinstance(reading, SheetReading) or all(one.stored for one in nights):
            return []
        paired = {one.stored.night for one in nights if one.stored}
        return read_from(reading.sheet, [old for old in self._stored.of_earlier_releases() if old not in paired])

    def _from_another_laptop(self, nights: Sequence[_Incoming], matches: Matches) -> dict[_Incoming, SheetNight]:
        """Second selves of the file's nights. Those with one date were asked about when the laptops met."""
        if self._log.is_one_line():
            return {}
        found = {}
        for at, double in self._stored.doubles([one.night for one in nights], matches).items():
            both = [old.target.now for old in (matches.pairs[at], double) if old.target]
            began = [frozenset(self._log.beginnings(f"night:{one.uid}")) for one in both]
            same_day = len({one.night.date or one.uid for one in both}) == 1
            if all(began) and not (same_day or both[0].deleted) and self._log.concurrent(*began):
                found[nights[at]] = double
        return found

    def _ask_together(
        self, text: str, nights: Sequence[_Incoming], gone: Sequence[SheetNight]
    ) -> dict[_Incoming, SheetConflict | None]:
        """One answer holds for all of them. While there is none, the first has the question."""
        key, others = f"{nights[0].key}/together", _counting(gone)
        if (choice := self._choice(key)) is None:
            own = _counting([one.stored.night for one in nights if one.stored])
            stored: list[Result] = [one.tally for one in (*own, *others)]
            file: list[Result] = [one.outcome() for one in nights]
            conflict = SeveralNightsConflict(
                key, stored[0], file[0], None, text=text, nights={"stored": stored, "file": file}
            )
            return dict.fromkeys(nights) | {nights[0]: conflict}
        for one in nights if choice != "both" else ():
            one.choice = choice
        for target in others if choice == "file" else ():
            self._put_aside(target)
        return {}

    def _put_aside(self, target: ImportTarget) -> None:
        target.now = structs.replace(target.now, deleted=True)
        self.put_aside.append(target)

    def _unchanged_since_an_earlier_release(self, given: Sequence[Tally]) -> dict[int, SheetNight]:
        """Its fingerprint knows such a night also where its first version is lost, as after a change of date."""
        waiting = {mark: old for mark, old in self._by_source.items() if old.sheets == (EARLIER_RELEASE,)}
        found = {}
        for at, one in enumerate(given):
            for mark in (fingerprint(one.night), first_fingerprint(one.night)) if waiting else ():
                if mark in waiting:
                    found[at] = waiting.pop(mark)
        return found

    def _meanings(self, given: Sequence[Tally], matches: Matches) -> dict[str, str]:
        """Whom each name means: whom it meant in this sheet before, else who has it or last had it.

        Two names that stand in one night are two players, in the whole file.
        """
        earlier: dict[str, str] = {}
        for old in matches.pairs.values():
            if old.said and set(old.sheets) & set(matches.sheets):
                earlier |= zip(map(folded, old.said.names), old.said.players, strict=True)
        companies = {tuple(one.totals) for one in given}
        meant = {name: name for company in companies for name in company}
        for name in meant:
            player = earlier.get(folded(name), name)
            meant[name] = self._former.get(folded(name), name) if folded(player) == folded(name) else player
        while clashing := [
            name
            for company in companies
            for name in company
            if meant[name] != name and sum(meant[other] == meant[name] for other in company) > 1
        ]:
            meant |= {name: name for name in clashing}
        return meant

    def _played_here(self, file: Tally, new: SheetNight, used: set[ImportTarget | None]) -> SheetNight | None:
        """A night that was kept at the table or typed in, with this date and these totals."""
        for target in self._index.in_company(file.night):
            if target not in used and target not in self._held and target.tally.totals == file.totals:
                used.add(target)
                return SheetNight(new.game, new.points, None, target)
        return None

    def _add(self, one: _Incoming) -> Arrival:
        fate: Fate = "similar" if self._index.has_similar(one.tally.night) else "new"
        one.night.target = target = ImportTarget.new(one.tally, None, FROM_SHEET, self._season)
        self._index.add(target)
        self._remember(one.night, one.said, one.night.points)
        if one.choice == "stored":
            # Stored as deleted, it is not asked about again.
            self._put_aside(target)
        return Arrival("kept" if target.now.deleted else fate, one.tally, target)

    def _meet(self, one: _Incoming, pair: _Pair) -> Arrival | None:
        """None if the two are said to be two nights."""
        target, update, file = pair.target, pair.update, one.tally
        stored, choice = target.now, one.choice or self._choice(one.key)
        if target in self._moved:
            return Arrival("moved", file, target)
        if update.kind == "none":
            as_said = not (pair.night.said and stored.night.from_paper)
            known = as_said or agree(stored.night, file.night, one.dated_by_name)
            return Arrival("deleted" if stored.deleted else "known" if known else "corrected", file, target)
        asks, outcome = update.kind == "changed" or stored.deleted or one.choice, one.outcome()
        if asks and choice is None:
            return Arrival("differs", file, target, SheetConflict(one.key, target.tally, outcome, None, stored.deleted))
        if asks and choice != "file":
            return Arrival("kept", file, target) if choice == "stored" else None
        target.now = structs.replace(stored, night=update.night, deleted=False)
        self._index.add(target)
        return Arrival("restored" if stored.deleted else "replaced" if asks else "continued", outcome, target)

    def _record(self, one: _Incoming, sheet: str) -> None:
        assert one.stored
        night, date = one.stored.night, one.said.date or one.stored.before.date
        sheets = tuple(dict.fromkeys(filter(None, (*night.sheets, sheet))))
        self._remember(night, structs.replace(one.said, sheets=sheets, date=date), one.night.points)

    def _remember(self, night: SheetNight, said: SheetVersion, points: Points) -> None:
        assert night.target
        if said != night.said:
            night.said, night.points = said, points
            self.remembered[night.target] = said
            self._held.add(night.target)
            self._stored.add(night)

    def _remember_as_gone(self, night: SheetNight) -> None:
        assert night.said
        self._remember(night, structs.replace(night.said, gone=True), night.points)

    def _keep(self, gone: Sequence[SheetNight]) -> None:
        nights = [target.now.night for target in _counting(gone)]
        for old in gone:
            # Else every undated night that the sheet gains would be taken for this one, rewritten.
            if old.said and old.said.sheets and not old.said.date:
                self._remember_as_gone(old)
        if len(nights) == 1:
            text = _("{night} is no longer in the sheet. It stays stored.")
            self.notes.append(text.format(night=night_heading(nights[0])))
        elif nights:
            text = _("{count} nights are no longer in the sheet, and stay stored: {nights}.")
            self.notes.append(text.format(count=len(nights), nights=some_nights(nights)))


def _counting(nights: Sequence[SheetNight]) -> list[ImportTarget]:
    return [night.target for night in nights if night.target and not night.deleted]


def _is_as_an_earlier_release_left_it(one: _Incoming, pair: _Pair, arrival: Arrival) -> bool:
    if pair.night.sheets != (EARLIER_RELEASE,) or not arrival.skipped or arrival.fate == "kept":
        return False
    before, now = Points.of(pair.before, folded), Points.of(one.said, folded)
    return before.date == now.date and sorted(before.rows) == sorted(now.rows)
