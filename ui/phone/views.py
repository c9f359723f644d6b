"""A page is made of parts. Each is drawn once for all phones that show it, and sent only when it has changed."""

from collections.abc import Callable
from html import escape
from typing import Any

from msgspec import Struct

from scorekeeper.app.phones.codes import WATCH
from scorekeeper.app.phones.hall import Hall
from scorekeeper.app.phones.served import Served, Sitting
from scorekeeper.app.phones.slip import Slip
from scorekeeper.app.phones.table import PhoneTable
from scorekeeper.files.report import night_heading
from scorekeeper.games import GAMES
from scorekeeper.i18n import language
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
        self._hall: Hall | None = None
        self._version = -1
        self._shared: dict[tuple[str, bool], Parts] = {}

    def page(self, number: int, code: str) -> str:
        served = self._served
        title = served.desk.title if served.desk else night_heading(self._served.head)
        first = "hall" if served.desk and number == WATCH else "play"
        return render(
            "page.html", served=served, number=number, code=code, title=title, game=served.head.game, first=first
        )

    def entering(self, number: int, slip: Slip | None) -> dict[str, Any]:
        if slip is None:
            return {"play": render("nobody.html", number=number), "revision": 0, "stamp": self._stamp(None)}
        sitting, numbers = self._served.playing(number), self._served.numbers
        play = render("play.html", slip=slip, table=slip.table, numbers=numbers, onward=self._onward(sitting))
        return {"play": play, "revision": slip.table.stored.revision, "stamp": self._stamp(sitting)}

    def outlook(self, viewer: Viewer) -> object:
        """Quick to get, and the same as long as there is no `news`: most of a hall is not concerned by one hand."""
        hall, served = self._now(), self._served
        if hall is None or viewer.everyone:
            return served.version
        table, line = hall.concerning(viewer.name)
        return served.layout, hall.ranking[:TOP], line, served.revision_at(viewer.number or table)

    def news(self, viewer: Viewer) -> News:
        sent: dict[str, object] = {}

        def news(beat: bool) -> dict[str, Any] | None:
            hall, sitting = self._now(), self._served.playing(viewer.number)
            parts = {name: html for name, html in self._parts(viewer).items() if sent.get(name) != html}
            revision = self._served.revision if viewer.number == WATCH else sitting.stored.revision if sitting else 0
            facts = {"revision": revision, "stamp": self._stamp(sitting)}
            # The clock itself is another each second. A phone needs it only when it was set.
            seen = facts, hall and hall.clock_setting
            if not (parts or beat or sent.get("") != seen):
                return None
            sent.update(parts | {"": seen})
            return facts | {"parts": parts, "clock": hall and hall.clock()}

        return news

    def _stamp(self, sitting: Sitting | None) -> str:
        """Another one tells a table's phone to have its draft drawn again."""
        if sitting is None:
            return ""
        return f"{sitting.stored.revision} {self._served.finished} {list(self._onward(sitting).values())}"

    def _onward(self, sitting: Sitting | None) -> dict[str, int]:
        """Where those go whose table has finished."""
        hall = self._now()
        return hall.onward(sitting.score.totals) if hall and sitting and sitting.score.finished else {}

    def _now(self) -> Hall | None:
        served = self._served
        if self._version != served.version:
            self._version, self._hall, self._shared = served.version, Hall(served.desk) if served.desk else None, {}
        return self._hall

    def _parts(self, viewer: Viewer) -> Parts:
        hall, served, table = self._now(), self._served, viewer.number
        if (slot := (language(), viewer.everyone)) not in self._shared:
            self._shared[slot] = self._for_all(hall, viewer.everyone)
        parts = self._shared[slot].copy()
        if hall:
            me = hall.whereabouts(viewer.name) if viewer.name in hall.players else None
            facts = {"me": me, "prizes": hall.scene == "prizes", "over": served.finished}
            parts["me"] = self._part(("me", me and me.name), facts, "me.html", lambda: facts)
            astray = me and table != WATCH and me.round == hall.desk.round and me.table not in (0, table)
            parts["astray"] = render("astray.html", me=me, number=table) if astray and not served.finished else ""
            # One hand moves hundreds of places, so this is a part of its own, and no template.
            parts["place"] = escape(hall.place(viewer.name))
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
                lambda: {"table": sitting and PhoneTable(served.archive, sitting.stored)},
            )
        return parts

    def _for_all(self, hall: Hall | None, everyone: bool) -> Parts:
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
