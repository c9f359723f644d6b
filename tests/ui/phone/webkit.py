"""WebKitGTK by WebDriver, behind the part of Playwright's interface that the phone tests use."""

import base64
import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from tests.ui.phone.calling import LOOPBACK, call, until
from tests.ui.phone.relay import Relay

DRIVER = shutil.which("WebKitWebDriver")

_EVALUATE = """const [argument, done] = arguments;
    Promise.resolve().then(() => (%s)).then(found => typeof found === "function" ? found(argument) : found)
        .then(value => done({value}), error => done({failed: String(error)}));"""
_WATCH = """() => {
    window.errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", event => errors.push(event.violatedDirective));
}"""
# With its usual tool bar the window cannot be as narrow as a phone.
_SLIM = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 4px; }"
_SHOWN = "one => one.getClientRects().length > 0"
_IN_VIEW = "one => one.getBoundingClientRect().top < innerHeight && one.getBoundingClientRect().bottom > 0"
_SET = """(one, value) => {
    one.value = value;
    one.dispatchEvent(new Event("input", {bubbles: true}));
}"""


class WebKit:
    def new_context(self, viewport, locale, color_scheme="light", **_touch):
        return Page(viewport, locale, color_scheme)


class Page:
    """A browser of its own, since a driver has only one session. It is its own context too."""

    def __init__(self, viewport, locale, color_scheme):
        self._viewport, self._relay, self._on_error = viewport, Relay(locale), print
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        look = {"GTK_THEME": f"Adwaita:{color_scheme}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        self._home = TemporaryDirectory()
        Path(self._home.name, "gtk-3.0").mkdir()
        Path(self._home.name, "gtk-3.0", "gtk.css").write_text(_SLIM)
        look |= dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], self._home.name)
        command = [DRIVER, f"--port={port}", f"--host={LOOPBACK}"]
        self._driver = subprocess.Popen(command, env=os.environ | look, start_new_session=True)
        self._session = f"http://{LOOPBACK}:{port}"
        try:
            until(self._listens)
            proxy = {"proxyType": "manual", "httpProxy": f"{LOOPBACK}:{self._relay.server_port}"}
            session = self._do("session", capabilities={"alwaysMatch": {"proxy": proxy}})
        except BaseException:
            self._stop()
            raise
        self._session += f"/session/{session['sessionId']}"
        self.touchscreen, self.set_offline = self, self._relay.set_offline

    def _listens(self):
        with suppress(OSError):
            return call(self._session + "/status").status == 200

    def _do(self, command, method="POST", **data):
        reply = call(f"{self._session}/{command}", data if method == "POST" else None, method)
        assert reply.status == 200, (command, reply.body)
        return reply.data["value"]

    def _stop(self):
        os.killpg(self._driver.pid, signal.SIGKILL)
        self._driver.wait()
        self._relay.close()
        self._home.cleanup()

    def close(self):
        try:
            self._report_errors()
        finally:
            self._stop()

    def _report_errors(self):
        for error in self.evaluate("window.errors ?? []") + self._relay.failures:
            self._on_error(error)

    def new_page(self):
        return self

    def on(self, event, listener):
        """Whatever goes wrong is told as the page's error."""
        if event == "pageerror":
            self._on_error = listener

    def route(self, _taps, holder, times):
        self._relay.holders += [holder] * times

    @property
    def url(self):
        return self._do("url", "GET")

    def goto(self, url):
        self._report_errors()
        self._do("url", url=url)
        self.evaluate(_WATCH)
        self.set_viewport_size(self._viewport)
        return SimpleNamespace(status=self._relay.status)

    def reload(self):
        self.goto(self.url)

    def set_viewport_size(self, size):
        """The window is larger by its tool bar."""
        self._viewport, inner = size, "({width: innerWidth, height: innerHeight})"
        if (now := self.evaluate(inner)) != size:
            window = self._do("window/rect", "GET")
            self._do("window/rect", **{side: window[side] + size[side] - now[side] for side in size})
            until(lambda: self.evaluate(inner) == size)

    def evaluate(self, source, argument=None):
        answer = self._do("execute/async", script=_EVALUATE % source, args=[argument])
        assert "failed" not in answer, answer
        return answer.get("value")

    def tap(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._do("actions", actions=[{"type": "pointer", "id": "finger", "actions": steps}])

    def keys(self, text):
        steps = [{"type": kind, "value": letter} for letter in text for kind in ("keyDown", "keyUp")]
        self._do("actions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def screenshot(self):
        return base64.b64decode(self._do("screenshot", "GET"))

    def locator(self, selector):
        return Locator(self, selector)

    def wait_for_selector(self, selector, state="visible"):
        until(self.locator(selector + " >> visible=true" * (state == "visible")).count)


class Locator:
    def __init__(self, page, selector):
        self._page, self._selector = page, selector

    @property
    def first(self):
        return Locator(self._page, self._selector + " >> nth=0")

    def evaluate_all(self, function, argument=None):
        css, _then, only = self._selector.partition(" >> ")
        keep = f"(_, at) => at === {only[4:]}" if only.startswith("nth=") else _SHOWN if only else "() => true"
        source = f"([css, argument]) => ({function})([...document.querySelectorAll(css)].filter({keep}), argument)"
        return self._page.evaluate(source, [css, argument])

    def each(self, function):
        return self.evaluate_all(f"all => all.map({function})")

    def evaluate(self, function, argument=None):
        until(self.count)
        return self.evaluate_all(f"([one], argument) => ({function})(one, argument)", argument)

    def count(self):
        return self.evaluate_all("all => all.length")

    def all_inner_texts(self):
        return self.each("one => one.innerText")

    def all_text_contents(self):
        return self.each("one => one.textContent")

    def inner_text(self):
        return self.evaluate("one => one.innerText")

    def get_attribute(self, name):
        return self.evaluate("(one, name) => one.getAttribute(name)", name)

    def fill(self, text):
        self.evaluate("one => one.focus()")
        self.evaluate(_SET, text)

    def press_sequentially(self, text):
        self._page.keys(text)

    def select_option(self, value):
        until(lambda: value in self.evaluate("one => [...one.options].map(option => option.value)"))
        self.evaluate(_SET, value)


class Expectation:
    """Waits until it holds."""

    def __init__(self, locator):
        self._at = locator

    def _text(self, inner=False):
        return " ".join(" ".join(self._at.all_inner_texts() if inner else self._at.all_text_contents()).split())

    def _wait(self, holds):
        try:
            until(holds)
        except AssertionError:
            raise AssertionError(f"It says: {self._text(inner=True)}") from None

    def to_contain_text(self, text, use_inner_text=False):
        self._wait(lambda: " ".join(text.split()) in self._text(use_inner_text))

    def not_to_contain_text(self, text):
        self._wait(lambda: self._at.count() and text not in self._text())

    def to_have_text(self, text, use_inner_text=False):
        self._wait(lambda: self._at.count() and self._text(use_inner_text) == text)

    def to_be_empty(self):
        self.to_have_text("")

    def to_have_attribute(self, name, value):
        self._wait(lambda: self._at.get_attribute(name) == value)

    def to_have_count(self, count):
        self._wait(lambda: self._at.count() == count)

    def to_be_visible(self):
        self._wait(lambda: self._at.each(_SHOWN) == [True])

    def to_be_hidden(self):
        self._wait(lambda: not any(self._at.each(_SHOWN)))

    def to_be_in_viewport(self):
        self._wait(lambda: self._at.each(_IN_VIEW) == [True])
