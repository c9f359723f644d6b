"""Random seasons, written in random layouts, read back exactly."""

import csv
import datetime
import io
import os
import random
from collections import Counter
from itertools import zip_longest

import pytest

from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import Choices, SheetLayout, TableLayout, decode_layout, encode_layout
from scorekeeper.files.sheets.loading import read_cells
from tests.scorekeeper.files.sheets.made_up import a_hand, made_up, read, totals

NAMES = ["Anna", "Jürgen", "Max", "Jan", "Özlem", "Mark", "Li", "Karl-Heinz"]
SPELLINGS = ["%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d", "%d %b %Y"]


class Season:
    """`nights` has each night's date and entries, as they must come back."""

    def __init__(self, seed, hands=(3, 20)):
        self.rng = rng = random.Random(seed)
        self.names = rng.sample(NAMES, rng.choice([4, 4, 5, 6]))
        self.kind = rng.choice(["hands", "hands", "running", "running", "nights", "players", "tournament"])
        self.spelling, side = rng.choice(SPELLINGS), rng.choice([0, 0, 0, 1, -1])
        self.nights, self.grid, self.tables = [], [], []
        day = datetime.date(2025, 1, 1)
        for _night in range(1 if self.kind == "tournament" else rng.randint(1, 5)):
            day += datetime.timedelta(rng.randint(2, 40))
            count = rng.randint(2, 4) if self.kind == "tournament" else 1 if self.kind in ("nights", "players") else 0
            entries = [self.points(rng.randint(8, 24), side) for _round in range(count)]
            self.nights.append((day, entries or [self.points(1, side, at) for at in range(rng.randint(*hands))]))
        self.carried = self.kind in ("running", "nights") and self.maybe()
        self.standing = Counter()
        if self.kind in ("players", "tournament"):
            self.write_list()
        elif self.kind != "nights" and self.maybe():
            for night in self.nights:
                self.write_table([night], stacked=True)
        else:
            self.write_table(self.nights, stacked=False)

    def maybe(self, chance=0.3):
        return self.rng.random() < chance

    def points(self, hands, side, start=0):
        summed = Counter()
        for at in range(start, start + hands):
            seats = zip(self.names, a_hand(self.rng, len(self.names), at)[0], strict=True)
            summed.update({name: side * max(0, own * side) if side else own for name, own in seats if own is not None})
        return dict(summed)

    def add(self, title, columns, rows, roles=None, **more):
        first = len(self.grid) + 1
        self.grid += [[title], []] * bool(title)
        self.grid.append([header for header, _role in columns])
        header = len(self.grid)
        self.grid += [*rows, []]
        table = TableLayout(
            kind=self.kind,
            first=first,
            last=len(self.grid),
            header=header,
            columns={at: role for at, (_header, role) in enumerate(columns, 1)},
            rows={header + at: role for at, role in (roles or {}).items()},
            **more,
        )
        self.tables.append(table)

    def write_list(self):
        day, rounds = self.nights[0]
        if self.kind == "tournament":
            columns = [("Name", "name"), *((f"Runde {at + 1}", "points") for at in range(len(rounds)))]
            rows = [[name, *(one[name] for one in rounds), sum(one[name] for one in rounds)] for name in self.names]
            self.add(f"Turnier {day:{self.spelling}}", [*columns, ("Gesamt", "total")], rows)
            return
        rows = [[f"{day:{self.spelling}}", *line] for day, [points] in self.nights for line in points.items()]
        if self.maybe():
            rows.sort(key=lambda row: row[1])
        self.add("", [("Datum", "date"), (self.rng.choice(["Name", "Spieler"]), "name"), ("Punkte", "points")], rows)

    def write_table(self, nights, stacked):
        out, rows, summed = self.rng.choice(["", "-", "x"]), [], Counter()
        numbered, dealer = self.kind != "nights" and self.maybe(0.6), self.kind != "nights" and self.maybe()
        columns = [("Datum", "date")] * (not stacked) + [("Nr", "number")] * numbered + [("Geber", "ignore")] * dealer
        for day, entries in nights:
            self.standing = self.standing if self.carried else Counter()
            for at, points in enumerate(entries):
                self.standing.update(points)
                summed.update(points)
                shown = self.standing if self.carried or self.kind == "running" else points
                beside = {"date": f"{day:{self.spelling}}", "number": at + 1, "ignore": self.names[at % 4]}
                cells = [shown[name] if name in points else out for name in self.names]
                rows.append([beside[role] for _header, role in columns] + cells)
        upwards = not stacked and (numbered or self.kind == "nights") and self.maybe(0.15)
        rows, roles = rows[::-1] if upwards else rows, {}
        if columns and self.maybe(0.4):
            rows.append([self.rng.choice(["Summe", "Gesamt", ""]), *[""] * (len(columns) - 1)])
            rows[-1] += [summed[name] for name in self.names]
            roles[len(rows)] = "sum"
        turned = not stacked and len(rows) < 150 and self.maybe(0.2)
        title = f"Doko am {nights[0][0]:{self.spelling}}" if stacked else "Unsere Runde" * (self.maybe() and not turned)
        columns += [(name, "player") for name in self.names]
        self.add(title, columns, rows, roles, carried=self.carried, upwards=upwards, turned=turned)
        if turned:
            self.grid = list(zip_longest(*self.grid[:-1], fillvalue=""))

    def sheet(self):
        text = io.StringIO()
        csv.writer(text, delimiter=self.rng.choice(";,\t")).writerows(self.grid)
        return read_cells(text.getvalue().encode(self.rng.choice(["utf-8", "utf-8-sig", "utf-16"])), "sheet")


def nights_of(reading):
    nights = [found.score.night for found in reading.nights]
    return sorted(((one.date, [entry.points for entry in one.entries[:-1]]) for one in nights), key=lambda n: str(n[0]))


def scoring(nights):
    """Among running totals, a hand worth nothing looks like a start from zero, or like the standings repeated."""
    return [(day, [one for one in entries if any(one.values())]) for day, entries in nights]


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_with_its_layout_a_season_reads_back_exactly(start):
    for seed in range(start, start + 50):
        season = Season(seed)
        layout = decode_layout(encode_layout(SheetLayout(tables=tuple(season.tables))))
        reading = read_sheet(season.sheet(), Choices(), layout=layout)
        assert (nights_of(reading), reading.questions) == (season.nights, []), seed


def fate_of_season(seed):
    season = Season(seed, (2, 6) if seed % 2 else (3, 20))
    sheet = season.sheet()

    def is_right(reading):
        return scoring(nights_of(reading)) == [night for night in scoring(season.nights) if night[1]]

    return fate(read_sheet(sheet, Choices()), is_right, lambda *chosen: read_sheet(sheet, Choices(answers=chosen)))


def fate_of_night(seed):
    data, expected = made_up(seed, (2, 6) if seed % 2 else (7, 28))

    def is_right(reading):
        return nonzero(totals(reading)) == nonzero(expected)

    return fate(read(data), is_right, lambda *chosen: read(data, answers=chosen))


def nonzero(points):
    return {name: own for name, own in points.items() if own}


def fate(reading, is_right, answered):
    if not reading.questions:
        return "right" if is_right(reading) else "wrong"
    numbers = range(1, len(reading.question.answers) + 1) if reading.question else ()
    return "offered" if any(is_right(answered(number)) for number in numbers) else "stopped"


@pytest.mark.parametrize("fate_of", [fate_of_season, fate_of_night])
def test_without_a_layout_it_is_right_or_asks(fate_of):
    """Every other seed has small tables. SHEET_SEEDS sets how many are tried."""
    seeds = int(os.environ.get("SHEET_SEEDS", 200))
    fates = {seed: fate_of(seed) for seed in range(seeds)}
    counts = Counter(fates.values())
    print(fate_of.__name__, dict(counts))
    assert [seed for seed in fates if fates[seed] == "wrong"] == []
    assert counts["right"] > 0.7 * seeds and counts["stopped"] < 0.02 * seeds


@pytest.mark.parametrize(
    "seed", [566, 635, 891, 1143, 1718, 5894, 7875, 7974, 8794, 9083, 11963, 13922, 31904, 35948, 45498]
)
def test_seasons_with_rare_coincidences(seed):
    season = Season(seed)
    reading = read_sheet(season.sheet(), Choices())
    assert reading.questions or nights_of(reading) == season.nights


@pytest.mark.parametrize("seed", [1485, 1747, 1885, 2456, 4227, 4536])
def test_small_seasons_with_rare_coincidences(seed):
    assert fate_of_season(seed) != "wrong"


@pytest.mark.parametrize("seed", [1, 1277, 1823, 1961, 2333, 2477, 3217, 4467, 4688, 4801, 100739])
def test_nights_with_rare_coincidences(seed):
    assert fate_of_night(seed) != "wrong"
