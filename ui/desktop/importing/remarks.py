"""What there is to say about an import, each remark with what can be done about it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from scorekeeper.app.import_outcomes import SheetConflict
from scorekeeper.files.found import Finding, TabSpot
from scorekeeper.files.importing import Source
from scorekeeper.files.sheets.editing import with_names
from scorekeeper.files.sheets.layout import SheetLayout
from scorekeeper.files.sheets.naming import likely_player
from scorekeeper.i18n import _
from scorekeeper.text import listed, short_date
from ui.desktop.importing.notices import Action, Notice
from ui.desktop.importing.outcome import ImportSummary

_MOST = 30


class Remarks(Struct, frozen=True):
    """The actions take the file's index first."""

    outcome: ImportSummary
    sources: Sequence[Source]
    known: Sequence[str]
    take: Callable[[int, SheetLayout], object]
    point_at: Callable[[int, TabSpot], object]
    ask_names: Callable[[int], object]
    correct: Callable[[int, TabSpot], object]

    def of(self, at: int, text: str) -> str:
        return f"{self.sources[at].path.name}: {text}" if len(self.sources) > 1 else text

    def notices(self) -> tuple[list[Notice], int]:
        """What stands in the way comes first. With them, how many findings there was no room for."""
        files = list(enumerate(self.outcome.files))
        findings = [(at, one) for at, file in files for one in file.reading.findings]
        nameless = Counter(at for at, one in findings if _is_nameless(one))
        findings = [(at, one) for at, one in findings if not (_is_nameless(one) and nameless[at] > 1)]
        findings.sort(key=lambda pair: not pair[1].blocking)
        notices = [
            Notice(self.of(at, _("Several rows cannot be read.")), True, self._offers(at, file.offers))
            for at, file in files
            if file.offers
        ]
        for at, count in nameless.items():
            if count > 1:
                text = _("{count} players have points but no name.").format(count=count)
                notices.append(Notice(self.of(at, text), True, [(_("Names …"), partial(self.ask_names, at))]))
        notices += [*self._likely_names(), *self._about_the_archive()]
        notices += [self._notice(at, one) for at, one in findings[:_MOST]]
        return sorted(notices, key=lambda notice: not notice.blocking), len(findings[_MOST:])

    def _offers(self, at: int, offers: list[tuple[str, SheetLayout]]) -> list[Action]:
        return [(words, partial(self.take, at, layout)) for words, layout in offers]

    def _notice(self, at: int, finding: Finding) -> Notice:
        actions: list[Action] = []
        if session := self.outcome.files[at].session:
            spot = finding.spot
            if cell := session.unread_cell(finding):
                actions.append((_("Correct …"), partial(self.correct, at, cell)))
            elif spot and (spot.row or spot.column or len(session.sheet.tabs) > 1 or len(self.sources) > 1):
                actions.append((_("Show"), partial(self.point_at, at, spot)))
            if finding.topic == "names":
                actions.append((_("Names …"), partial(self.ask_names, at)))
            actions += self._offers(at, session.remedies(finding))
        return Notice(self.of(at, finding.text), finding.blocking, actions, _advice(finding))

    def _likely_names(self) -> Iterator[Notice]:
        conflicts = [one.conflict for one in self.outcome.arrivals if isinstance(one.conflict, SheetConflict)]
        renamed = {new: old for conflict in conflicts for new, old in conflict.renamed().items()}
        for at, file in enumerate(self.outcome.files):
            names = file.reading.names
            free = [name for name in self.known if name not in names.values()]
            for written, name in [pair for pair in names.items() if pair[1] not in self.known][:_MOST]:
                likely = renamed[name] if renamed.get(name) in free else likely_player(name, free)
                if file.session and likely:
                    offer = (
                        _("Is this {name}?").format(name=likely),
                        with_names(file.session.layout, {written: likely}),
                    )
                    text = _("“{name}” would be a new player.").format(name=name)
                    yield Notice(self.of(at, text), False, self._offers(at, [offer]))

    def _about_the_archive(self) -> Iterator[Notice]:
        yield from map(Notice, self.outcome.notes)
        if similar := [one for one in self.outcome.arrivals if one.fate == "similar"]:
            text = _("Another night with the same players is stored for {dates}. Both would count.")
            dates = dict.fromkeys(short_date(one.score.head.date) for one in similar[:8])
            yield Notice(text.format(dates=listed(dates)))


def _is_nameless(finding: Finding) -> bool:
    return finding.blocking and finding.topic == "names"


def _advice(finding: Finding) -> str:
    """For what stands in the way and has no place that could be shown."""
    if not finding.blocking or (finding.spot and (finding.spot.row or finding.spot.column)):
        return ""
    if finding.topic == "columns":
        return _(
            "Click the second one's letter. Choose “A new table begins here” if tables stand side by side, "
            "or “Who is this?” if two people share the name."
        )
    if finding.topic == "declined":
        return _("Click a column's letter or a row's number to change what it is.")
    if finding.topic == "layout":
        return _("If there are points, click the number of the row with the names and choose “Names and headers”.")
    return ""
