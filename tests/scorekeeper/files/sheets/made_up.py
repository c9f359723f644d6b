"""Sheets in random layouts, with the totals they must give."""

import csv
import io
import random
from collections import Counter

from scorekeeper.files.importing import read_sheet
from scorekeeper.files.sheets.layout import Choices
from scorekeeper.files.sheets.loading import read_cells
from tests.support import ROOT

SHEETS = ROOT / "tests" / "fixtures" / "sheets"
NAMES = [["Anna", "Jürgen", "Max", "Jan", "Özlem", "Mark"], ["A", "B", "C", "D", "E", "F"]]


def read(text, name="sheet", known=(), **choices):
    data = text if isinstance(text, bytes) else text.encode()
    return read_sheet(read_cells(data, name), Choices(**choices), known)


def totals(reading):
    summed = Counter()
    for found in reading.nights:
        summed.update(found.score.totals)
    return dict(summed)


def answers(reading):
    """The totals that each answer to its question gives."""
    return [one.totals for one in reading.question.answers] if reading.question else []


def a_hand(rng, seats, index):
    playing = [seat for seat in range(seats) if (seat - index) % seats >= seats - 4]
    value = rng.choice([0, 1, 1, 2, 2, 3, 4, 4, 6, 8, 12]) * rng.choice([1, -1])
    rng.shuffle(playing)
    shares = (3, -1, -1, -1) if rng.random() < 0.25 else (1, 1, -1, -1)
    points = dict(zip(playing, (share * value for share in shares), strict=True))
    return [points.get(seat) for seat in range(seats)], abs(value)


def made_up(seed, hands=(8, 28)):
    """A CSV file of one night, and its totals."""
    rng = random.Random(seed)
    maybe = lambda chance=0.3: rng.random() < chance  # noqa: E731
    names = NAMES[maybe(0.2)][: rng.choice([4, 4, 5, 6])]
    side, running, out = rng.choice([0, 0, 0, 1, -1]), maybe(0.4), rng.choice(["", "-", "x", "–"])
    hands = [a_hand(rng, len(names), index) for index in range(rng.randint(*hands))]
    mark = rng.choice(["x", "B", 1, 2])
    extras = {
        ("Nr", "#", "", "Spiel", "Lfd. Nr."): lambda at, value: at + 1,
        ("Datum", "", "Tag"): lambda at, value: "09.01.2026",
        ("Geber", "", "G"): lambda at, value: names[at % len(names)],
        ("Wert", "", "W", "Spw", "Punkte"): lambda at, value: value,
        ("Bock", "", "BR"): lambda at, value: mark if at % 9 > 4 else "",
        ("Notiz", "", "Was war"): lambda at, value: rng.choice(["", "", "", "Hochzeit", 120, 90]),
        ("Summe", "Kontrolle", "", "Null"): lambda at, value: 0,
    }
    chosen = [(rng.choice(headers), cell) for headers, cell in extras.items() if maybe()]
    cut = rng.randint(0, len(chosen))
    left, right = chosen[:cut], chosen[cut:]
    rows = [[header for header, _cell in left] + names + [header for header, _cell in right]]
    standing = [0] * len(names)
    if running and maybe():
        rows.append([""] * len(left) + standing)
    repeats = maybe(0.5)
    for at, (points, value) in enumerate(hands):
        points = [None if own is None else side * max(0, own * side) if side else own for own in points]
        standing = [old + (own or 0) for old, own in zip(standing, points, strict=True)]
        shown = zip(points, standing if running else points, strict=True)
        cells = [out if own is None and not (running and repeats) else figure for own, figure in shown]
        rows.append([cell(at, value) for _header, cell in left] + cells + [cell(at, value) for _header, cell in right])
        if maybe(0.03):
            rows.append([])
    if maybe(0.2):
        rows.append(rows[0])
    if maybe(0.5):
        label = [rng.choice(["Summe", "Endstand", "Gesamt:", ""])] + [""] * (len(left) - 1)
        rows += [[]] * maybe() + [label[: len(left)] + standing]
    if maybe():
        rows = [["Doppelkopf bei Bärbel"], ["Einsatz", 5], [], *rows]
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(";,\t"), lineterminator=rng.choice(["\n", "\r\n", "\r"])).writerows(rows)
    data = text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return data, dict(zip(names, standing, strict=True))
