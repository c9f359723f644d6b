"""The one question that a spreadsheet's doubts come to, with the totals that each answer gives."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from msgspec import Struct, structs

from scorekeeper.files.found import Finding
from scorekeeper.files.sheets.blocks import Doubt, LayoutChange
from scorekeeper.files.sheets.cells import Spreadsheet
from scorekeeper.files.sheets.corrections import corrected
from scorekeeper.files.sheets.layout import SheetLayout
from scorekeeper.files.sheets.loading import OLD_ENCODINGS
from scorekeeper.files.sheets.reader import read
from scorekeeper.games.night import Result
from scorekeeper.i18n import _, plural
from scorekeeper.text import DOT, signed

_MOST_ANSWERS = 6
# The changes that an answer makes, by its words.
_Options = dict[str, list[LayoutChange]]


class SheetAnswer(Struct, frozen=True):
    """`attended` counts each player's nights."""

    words: str
    layout: SheetLayout
    nights: int
    totals: dict[str, int]
    attended: dict[str, int]


class SheetQuestion(Struct, frozen=True):
    """The likeliest answer is the first. `waiting` counts the questions that may follow."""

    text: str
    doubts: list[Doubt]
    answers: list[SheetAnswer]
    waiting: int

    def results(self, answer: SheetAnswer) -> list[str]:
        """Each player's total, with his nights if it is they that differ. Those for whom it matters come first."""
        by_nights = any(doubt.asked.topic == "zeros" for doubt in self.doubts)
        first = next(one for one in self.answers if one.totals == answer.totals)
        if first is not answer and not by_nights:
            return [_("the totals of “{answer}”").format(answer=first.words)]
        names = [name for name in dict.fromkeys(n for one in self.answers for n in one.totals) if name in answer.totals]
        if len(names) > 8:
            names.sort(key=lambda name: len({one.totals.get(name) for one in self.answers}) == 1)
        counts = {name: f"\xa0({answer.attended[name]}×)" * by_nights for name in names}
        return [f"{name[:20]}\xa0{signed(answer.totals[name])}{counts[name]}" for name in names]

    @property
    def finding(self) -> Finding:
        """As the command line asks it."""
        lines = [self.text]
        for number, answer in enumerate(self.answers, 1):
            nights = plural("{count} night", "{count} nights", answer.nights)
            results = ", ".join(self.results(answer)).replace("\xa0", " ") or "–"
            lines.append(f"  {number}. {answer.words}{DOT}{nights}: {results}")
        lines.append("  " + _("Choose with --answer NUMBER. If none of these is right, say how to read the sheet."))
        asked = self.doubts[0].asked
        return Finding("\n".join(lines), asked.topic, True, asked.spot)


def next_question(
    sheet: Spreadsheet, layout: SheetLayout, doubts: Sequence[Doubt], known: Sequence[str] = ()
) -> SheetQuestion | None:
    """The same doubt about several tables is one. Different doubts are asked together while the answers stay few."""
    groups = _grouped(layout, doubts)
    asked: list[tuple[list[Doubt], _Options]] = []
    answers: list[SheetAnswer] = []
    waiting = 0
    for at, group in enumerate(groups):
        if math.prod(len(options) for _group, options in asked) * len(group[0].answers) > _MOST_ANSWERS and asked:
            waiting = len(groups) - at
            break
        options = {words: [change for one in group for change in one.answers[words]] for words in group[0].answers}
        own = _answers(sheet, layout, [options], known)
        # Answers that all give the same leave nothing to ask.
        if len(own) > 1 or len(options) == 1:
            asked.append((group, {one.words: options[one.words] for one in own}))
            answers = own
    if len(asked) > 1:
        answers = _answers(sheet, layout, [options for _group, options in asked], known)
    return _question([group for group, _options in asked], answers, waiting) if asked else None


def _grouped(layout: SheetLayout, doubts: Sequence[Doubt]) -> list[list[Doubt]]:
    """Those about tables that count, by their answers. Which tabs and columns count is asked first."""
    groups: dict[frozenset[str], list[Doubt]] = {}
    for doubt in sorted(doubts, key=lambda one: (bool(one.table), one.asked.topic != "columns")):
        if not doubt.table or doubt.table.tab not in layout.skipped_tabs:
            groups.setdefault(frozenset(doubt.answers), []).append(doubt)
    return list(groups.values())


def _applied(layout: SheetLayout, changes: list[LayoutChange]) -> SheetLayout:
    tables = tuple(_changed(table, [one for one in changes if one.concerns(table)]) for table in layout.tables)
    result: SheetLayout = _changed(structs.replace(layout, tables=tables), [one for one in changes if not one.table])
    return result


def _changed(target: Any, changes: list[LayoutChange]) -> Any:
    fields: dict[str, Any] = {}
    for _table, field, key, value in changes:
        if key is None:
            fields[field] = value
            continue
        if field not in fields:
            fields[field] = dict(getattr(target, field))
        fields[field][key] = value
        if value is None:
            del fields[field][key]
    return structs.replace(target, **fields)


def _looks_garbled(name: str) -> bool:
    """Signs that no name has, or a capital within a word, as a wrong encoding leaves them."""
    inner = "".join(word[1:] for word in re.findall(r"\w+", name) if not word.isupper())
    signs = re.search("[\x80-\xb3\xb5-\xbf×÷ƒˆ˜‚„†-™√-▓]", name)
    return bool(signs) or any(letter.isupper() and not letter.isascii() for letter in inner)


def doubt_letters(sheet: Spreadsheet, names: Iterable[str]) -> list[Doubt]:
    """About a new name with odd signs in it. The answers are its spellings in other encodings, and its own."""
    if not sheet.encoding or not (name := next(filter(_looks_garbled, names), None)):
        return []
    written = name.encode(sheet.encoding, "replace")
    others = {written.decode(other, "replace"): other for other in OLD_ENCODINGS}
    clean = {new: other for new, other in others.items() if not _looks_garbled(new) and "\ufffd" not in new}
    spellings = clean | {name: sheet.encoding}
    answers = {new: [LayoutChange(None, "encoding", None, encoding)] for new, encoding in spellings.items()}
    text = _("The name “{name}” has odd signs in it. The file may be in another encoding.").format(name=name)
    return [Doubt(Finding(text, "encoding", True), answers)]


def _question(groups: list[list[Doubt]], answers: list[SheetAnswer], waiting: int) -> SheetQuestion:
    texts = []
    # That nothing confirms a reading goes without saying where there is a choice.
    for first, *more in [group for group in groups if len(group[0].answers) > 1] or groups:
        also = plural("The same goes for {count} more table.", "The same goes for {count} more tables.", len(more))
        texts += [first.asked.text, also] if more else [first.asked.text]
    return SheetQuestion(" ".join(texts), [doubt for group in groups for doubt in group], answers, waiting)


def _answers(
    sheet: Spreadsheet, layout: SheetLayout, doubts: list[_Options], known: Sequence[str]
) -> list[SheetAnswer]:
    """One for each result that the doubts' answers give together."""
    found: dict[object, SheetAnswer] = {}
    doubts = [options for options in doubts if len(options) > 1] or doubts[:1]
    for chosen in product(*(options.items() for options in doubts)):
        own = _applied(layout, [change for _words, changes in chosen for change in changes])
        scores = [night.score for night in read(corrected(sheet, own), own, known).nights]
        results = sorted(map(_result, scores))
        found.setdefault(str(results), _answer(DOT.join(words for words, _changes in chosen), own, scores))
    return list(found.values())


def _result(score: Result) -> str:
    """Who was there, and each line that holds points."""
    lines = [sorted(line.points.items()) for line in score.lines if any(line.points.values())]
    return str((score.lowest_wins, sorted(score.made), lines))


def _answer(words: str, layout: SheetLayout, scores: Sequence[Result]) -> SheetAnswer:
    totals: Counter[str] = Counter()
    for score in scores:
        totals.update(score.made)
    attended = Counter(name for score in scores for name in score.made)
    return SheetAnswer(words, layout, len(scores), dict(totals), dict(attended))
