"""A page is made of parts. Each is drawn once for all phones that show it, and sent only when it has changed."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from msgspec import Struct

from scorekeeper.app.phones.codes import WATCH
from scorekeeper.app.phones.draft import Brought, PhoneDraft, Tap
from scorekeeper.app.phones.phone_standings import PhoneStandings
from scorekeeper.app.phones.served import Served, Sitting
from scorekeeper.app.phones.table import PhoneTable
from scorekeeper.files.report import night_heading
from scorekeeper.games import GAMES
from scorekeeper.i18n import language
from scorekeeper.tournament.standings import TournamentStanding
from ui.phone.streams import News
from ui.phone.templates import render

# The standings that a phone gets unless it asks for all.
TOP = 20

Parts = dict[str, str]


class Viewer(Struct, frozen=True):
    """`number` is that of the code. In a tournament a phone may have picked a `name`, and want `everyone` ranked."""

    number: int
    name: str = ""
    everyone: bool = False


class Views:
    def __init__(self, served: Served) -> None:
        self._served = served
        self._drawn: dict[tuple[object, ...], tuple[object, str]] = {}
        self._hall: PhoneStandings | None = None
        self._version = self._layout = -1
        self._top: tuple[TournamentStanding, ...] = ()
        self._shared: dict[tuple[str, bool], Parts] = {}

    def page(self, number: int, code: str) -> str:
        served = self._served
        title = served.desk.title if served.desk else night_heading(self._served.head)
        first = "hall" if served.desk and number == WATCH else "play"
        return render(
            "page.html", served=served, number=number, code=code, title=title, game=served.head.game, first=first
        )

    def entering(self, number: int, sealed: str, taps: Sequence[Tap], brought: Brought | None = None) -> dict[str, Any]:
        """A table's page after these taps."""
        served = self._served
        phone = PhoneDraft.after(served, number, sealed, taps)
        moved = PhoneDraft.renumbered(served, number, brought) if brought and not taps else None
        phone, sitting = moved or phone, served.playing(number)
        if phone is None or (phone.stranded and not phone.entered):
            bye, word = served.sitting(number), phone and phone.word
            play = render(
                "nobody.html", served=served, number=number, bye=bye and bye.score.night.players[0], word=word
            )
        else:
            play = render(
                "play.html", phone=phone, table=phone.table, numbers=served.numbers, onward=self._onward(sitting)
            )
        page = {"play": play, "stamp": self._stamp(sitting), "sealed": phone.sealed() if phone else ""}
        return page | {"moved": moved is not None}

    def outlook(self, viewer: Viewer) -> object:
        """Quick to get, and the same as long as there is no `news`: most of a hall is not concerned by one hand."""
        hall = self._now()
        if hall is None or viewer.everyone:
            return self._served.version
        return self._own_outlook(viewer), self._top, hall.line(viewer.name)

    def _own_outlook(self, viewer: Viewer) -> object:
        """The same as long as `_own_parts` and the stamp are."""
        hall, served = self._now(), self._served
        return served.layout, hall and served.revision_at(viewer.number or hall.table(viewer.name))

    def news(self, viewer: Viewer) -> News:
        sent: Parts = {}
        drawn_for: object = None
        facts: dict[str, object] = {}

        def news(beat: bool) -> dict[str, Any] | None:
            nonlocal drawn_for
            hall, shown, outlook = self._now(), self._common_parts(viewer), self._own_outlook(viewer)
            if moved := outlook != drawn_for:
                drawn_for, sitting = outlook, self._served.playing(viewer.number)
                shown |= self._own_parts(viewer)
                facts.update(revision=sitting.stored.revision if sitting else 0, stamp=self._stamp(sitting))
            if viewer.number == WATCH:
                facts["revision"] = self._served.revision
            parts = {name: html for name, html in shown.items() if sent.get(name) != html}
            sent.update(parts)
            return facts | {"parts": parts, "clock": hall and hall.clock()} if parts or moved or beat else None

        return news

    def _stamp(self, sitting: Sitting | None) -> str:
        """Another one tells a table's phone to have its draft drawn again."""
        served = self._served
        if sitting is None:
            return str(served.layout)
        stored, celebrated = sitting.stored, served.desk and served.desk.room.revealed is not None
        return f"{stored.id} {stored.revision} {served.finished} {celebrated} {list(self._onward(sitting).values())}"

    def _onward(self, sitting: Sitting | None) -> dict[str, str]:
        """Where those go whose table has finished."""
        hall = self._now()
        return hall.onward(sitting.score.totals) if hall and sitting and sitting.score.finished else {}

    def _now(self) -> PhoneStandings | None:
        served = self._served
        if self._version != served.version:
            same_seats = self._hall if self._layout == served.layout else None
            self._hall = PhoneStandings(served.desk, same_seats) if served.desk else None
            self._version, self._layout, self._shared = served.version, served.layout, {}
            # Keeping the same tuple spares comparing it for each phone.
            if self._hall and self._top != self._hall.ranking[:TOP]:
                self._top = self._hall.ranking[:TOP]
        return self._hall

    def _common_parts(self, viewer: Viewer) -> Parts:
        """Those that another table's hand can change."""
        hall = self._now()
        if (slot := (language(), viewer.everyone)) not in self._shared:
            self._shared[slot] = self._for_all(hall, viewer.everyone)
        # One hand moves hundreds of places, so this is a part of its own, and no template.
        return self._shared[slot] | ({"place": escape(hall.place(viewer.name))} if hall else {})

    def _own_parts(self, viewer: Viewer) -> Parts:
        hall, served, table = self._now(), self._served, viewer.number
        parts: Parts = {}
        if hall:
            me = hall.whereabouts(viewer.name) if viewer.name in hall.players else None
            facts = {"me": me, "prizes": hall.scene == "prizes", "over": served.over}
            parts["me"] = self._part(("me", me and me.name), facts, "me.html", lambda: facts)
            astray = me and table != WATCH and me.round == hall.desk.round and me.others and me.table != table
            parts["astray"] = render("astray.html", me=me, number=table) if astray and not served.finished else ""
            if table == WATCH and me and not hall.secret and me.round == hall.desk.round:
                table = me.table
        sitting = served.playing(table)
        key = sitting and (sitting.stored.id, sitting.stored.revision)
        parts["sheet"] = self._part(("sheet", table), key, "sheet.html", lambda: {"sitting": sitting})
        if viewer.number == WATCH:
            parts["play"] = self._part(
                ("play", table),
                key,
                "watch.html",
                lambda: {"table": sitting and PhoneTable(served, sitting.stored)},
            )
        return parts

    def _for_all(self, hall: PhoneStandings | None, everyone: bool) -> Parts:
        head = self._served.head
        game, rules = GAMES[head.game], head.rules
        parts = {"rules": self._part(("rules",), rules, "rules.html", lambda: {"game": game, "rules": rules})}
        if hall:
            parts["names"] = self._part(("names",), hall.players, "names.html", lambda: {"names": hall.players})
            parts["standings"] = render("standings.html", hall=hall, lines=hall.ranking[: None if everyone else TOP])
        return parts

    def _part(self, slot: tuple[object, ...], key: object, name: str, context: Callable[[], dict[str, Any]]) -> str:
        slot = (language(), *slot)
        if slot not in self._drawn or self._drawn[slot][0] != key:
            self._drawn[slot] = key, render(name, **context(), numbers=self._served.numbers)
        return self._drawn[slot][1]
