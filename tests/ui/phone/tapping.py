"""A phone without a browser: it keeps its page and sends its taps as the page's script does."""

import itertools
import re
from html import unescape
from html.parser import HTMLParser

from tests.ui.phone.calling import call

_keys = itertools.count()


class Tapper(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.sealed = url, ""
        self.send()

    def tap(self, do, group="", value=""):
        return {"do": do, "group": group, "value": value, "key": str(next(_keys))}

    def ask(self, sealed, taps):
        reply = call(self.url + "/taps", {"sealed": sealed, "taps": taps})
        assert reply.status == 200, (taps, reply.body)
        return reply.data

    def send(self, *taps):
        answer = self.ask(self.sealed, taps)
        self.sealed, self.html, self.controls, self.picked, self.fields = answer["sealed"], answer["play"], [], [], {}
        self.feed(self.html)
        self.text = " ".join(unescape(re.sub("<[^>]*>", " ", self.html)).split())

    def do(self, *what):
        self.send(self.tap(*what))

    def choices(self, *pairs):
        return [self.tap("choose", *pair.rsplit("=", 1)) for pair in pairs]

    def choose(self, *pairs):
        self.send(*self.choices(*pairs))

    def enter(self, *pairs):
        """All in one request, as after a lost connection."""
        self.send(*self.choices(*pairs), self.tap("book"))

    def offers(self, do):
        return any(one[0] == do for one in self.controls)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if do := found.get("data-do") or found.get("data-types"):
            self.controls.append((do, found.get("data-group", ""), found.get("data-value", ""), tag))
            if tag == "input":
                self.fields[found["data-group"]] = found["value"]
            elif found.get("aria-pressed") == "true":
                self.picked.append(found["data-value"])
