"""What becomes of a spreadsheet's nights. A sheet that was imported before updates the nights that came from it."""

from collections.abc import Callable, Collection, Sequence
from functools import cache

from msgspec import structs

from scorekeeper.app.import_outcomes import Arrival, Choice, Fate, SheetConflict, some_nights
from scorekeeper.app.sameness import ImportTarget, Index, fingerprint, first_fingerprint
from scorekeeper.app.sheet_matching import UNNOTED, Matches, Points, SheetNight, StoredNights
from scorekeeper.app.sheet_versions import agree, update_of
from scorekeeper.files.found import FoundNight
from scorekeeper.files.report import night_heading
from scorekeeper.files.sheets.naming import folded
from scorekeeper.games.night import score
from scorekeeper.games.tally import Tally
from scorekeeper.history.changes import digest
from scorekeeper.i18n import _
from scorekeeper.names import respellings
from scorekeeper.store import Store
from scorekeeper.store.sheet_memory import FROM_SHEET, Said, SheetMemory
from scorekeeper.tournament.standings import Standings


class SheetImport:
    """`remembered` has what each night is to remember from now on, where that is new."""

    def __init__(self, store: Store, index: Index, season: str | None, choice: Callable[[str], Choice | None]) -> None:
        self._index, self._season, self._choice = index, season, choice
        self.remembered: dict[ImportTarget, Said] = {}
        self.notes: list[str] = []
        self._files = 0
        memory, known = SheetMemory(store), {folded(name) for name in store.players.names()}
        self._former = {folded(old): name for old, name in memory.former_names().items() if folded(old) not in known}
        self._key = cache(lambda name: folded(self._former.get(folded(name), name)))
        self._stored, self._by_source, self._held = StoredNights(), dict[str, SheetNight](), set[ImportTarget]()
        for target in index.nights:
            self._hold(target, memory.said_of(target.now.uid, imported=bool(target.source)))

    def _hold(self, target: ImportTarget, said: Said | None) -> None:
        night = target.now.night
        now = Points.of(Said.of(night), self._key) if night.from_paper and not target.now.deleted else None
        if points := Points.of(said, self._key) if said and said.rows else now:
            one = SheetNight(night.game, points, said, target)
            self._stored.add(one, None if said and now == points else now)
            self._held |= {target} if said else set()
            if said and target.source and not said.sheets:
                self._by_source[target.source] = one

    def take(self, nights: Sequence[FoundNight], players: Collection[str]) -> list[Arrival]:
        given = [Tally.of(found.score) for found in nights if not isinstance(found.score, Standings)]
        saids = [Said.of(one.night) for one in given]
        file = [
            SheetNight(one.night.game, Points.of(said, self._key), said) for one, said in zip(given, saids, strict=True)
        ]
        unchanged = self._unchanged_since_an_earlier_release(given)
        matches = self._stored.match(file, unchanged)
        sheet = next(filter(None, matches.sheets), None) or digest(saids)[:12]
        meant, used = self._meanings(given, matches), {old.target for old in matches.pairs.values()}
        arrivals, first_notes = [], dict[SheetNight, Said]()
        self._files += 1
        for at, (found, one, said, new) in enumerate(zip(nights, given, saids, file, strict=True)):
            names = respellings(said.names, players, {name: meant[name] for name in said.names})
            one = one.renamed(names)
            said = structs.replace(said, players=tuple(names.values()), sheets=(sheet,))
            old = matches.pairs.get(at) or self._played_here(one, new, used)
            before = said if at in unchanged or not (old and old.said) else old.said
            arrival = old and self._meet(old, before, said, one, found.dated_by_name, f"{self._files}/{at}")
            if not (old and arrival):
                matches.gone += [old] if old else []
                arrival = self._add(new, said, one)
            elif old.sheets == (UNNOTED,) and arrival.skipped and arrival.fate != "kept" and _same_words(before, said):
                first_notes[old] = said
            elif not arrival.conflict:
                sheets = tuple(dict.fromkeys(filter(None, (*old.sheets, sheet))))
                self._remember(old, structs.replace(said, sheets=sheets, date=said.date or before.date), new.points)
            arrivals.append(arrival)
        self._keep(matches.gone)
        # On their own they would make an import of a file that brings nothing.
        for old, said in first_notes.items() if self.remembered else ():
            self._remember(old, said, Points.of(said, self._key))
        return arrivals

    def _unchanged_since_an_earlier_release(self, given: Sequence[Tally]) -> dict[int, SheetNight]:
        """Its fingerprint knows such a night also where its first version is lost, as after a change of date."""
        waiting = {mark: old for mark, old in self._by_source.items() if old.sheets == (UNNOTED,)}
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

    def _add(self, new: SheetNight, said: Said, file: Tally) -> Arrival:
        fate: Fate = "similar" if self._index.in_company(file.night) else "new"
        new.target = target = ImportTarget.new(file, None, FROM_SHEET, self._season)
        self._index.add(target)
        self._remember(new, said, new.points)
        return Arrival(fate, file, target)

    def _meet(
        self, old: SheetNight, before: Said, said: Said, file: Tally, dated_by_name: bool, key: str
    ) -> Arrival | None:
        """None if the two are said to be two nights."""
        target = old.target
        assert target
        stored, choice = target.now, self._choice(key)
        update = update_of(stored.night, before, said, file.night, dated_by_name)
        if update.kind == "none":
            corrected = old.said and stored.night.from_paper and not agree(stored.night, file.night, dated_by_name)
            return Arrival("deleted" if stored.deleted else "corrected" if corrected else "known", file, target)
        asks, updated = update.kind == "changed" or stored.deleted, Tally.of(score(update.night))
        if asks and choice is None:
            return Arrival("differs", file, target, SheetConflict(key, target.tally, updated, None, stored.deleted))
        if asks and choice != "file":
            return Arrival("kept", file, target) if choice == "stored" else None
        target.now = structs.replace(stored, night=update.night, deleted=False)
        self._index.add(target)
        return Arrival("restored" if stored.deleted else "replaced" if asks else "continued", file, target)

    def _remember(self, night: SheetNight, said: Said, points: Points) -> None:
        assert night.target
        if said != night.said:
            night.said, night.points = said, points
            self.remembered[night.target] = said
            self._held.add(night.target)
            self._stored.add(night)

    def _keep(self, gone: Sequence[SheetNight]) -> None:
        nights = [old.target.now.night for old in gone if old.target and not old.deleted]
        for old in gone:
            # Else every undated night that the sheet gains would be taken for this one, rewritten.
            if old.said and old.said.sheets and not old.said.date:
                self._remember(old, structs.replace(old.said, gone=True), old.points)
        if len(nights) == 1:
            text = _("{night} is no longer in the sheet. It stays stored.")
            self.notes.append(text.format(night=night_heading(nights[0])))
        elif nights:
            text = _("{count} nights are no longer in the sheet, and stay stored: {nights}.")
            self.notes.append(text.format(count=len(nights), nights=some_nights(nights)))


def _same_words(before: Said, now: Said) -> bool:
    return before.date == now.date and sorted(Points.of(before, folded).rows) == sorted(Points.of(now, folded).rows)
