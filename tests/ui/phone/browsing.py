"""A phone: Chromium or WebKit at a phone's size, worked by taps alone."""

import shutil
from contextlib import contextmanager

from playwright import sync_api

from tests.ui.phone import webkit
from tests.ui.phone.calling import LAPTOP, LOOPBACK, until

# The shell is the same engine without a browser around it, and much quicker to open a page.
CHROMIUM = next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None)

sync_api.expect.set_options(timeout=20_000)


def expect(locator):
    return webkit.Expectation(locator) if isinstance(locator, webkit.Locator) else sync_api.expect(locator)


@contextmanager
def chromium():
    with sync_api.sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {LAPTOP} {LOOPBACK}, MAP * ~NOTFOUND"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[rules, "--no-proxy-server"])


class Phone:
    def __init__(self, browser, url, size=(360, 640), locale="en-GB", **more):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, locale=locale, has_touch=True, is_mobile=True, **more)
        self.page, self.errors, self.taps = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.page.on("response", lambda reply: reply.status == 500 and self.errors.append(reply.url))
        try:
            self.page.goto(url.replace(LOOPBACK, LAPTOP))
            self.page.wait_for_selector("main section:not([hidden]) :is(.scroll, h1)", state="attached")
        except BaseException:
            self.context.close()
            raise

    def at(self, selector):
        return self.page.locator(selector)

    def tap(self, selector, wait=True):
        """Like a finger, it hits whatever is on top at that place."""
        self.taps += 1
        self.page.touchscreen.tap(*self._ask(_PLACE, selector))
        if wait:
            self.settle()

    def double_tap(self, selector):
        """The second tap comes as the answer to the first is drawn, and the page is told that no time has passed."""
        place = self._ask(_PLACE, selector)
        self.page.touchscreen.tap(*place)
        self.settle()
        self.page.evaluate("lastTap.at = Infinity")
        self.page.touchscreen.tap(*place)
        self.settle()

    def _ask(self, function, selector):
        """About the elements of a CSS selector, in one trip to the browser where a locator makes three."""
        return self.page.evaluate(f"selector => ({function})([...document.querySelectorAll(selector)])", selector)

    def settle(self):
        self.page.evaluate(_SETTLED)

    def reach(self, selector):
        """Open the drawer that has it, or close the one that covers it."""
        wanted, shown = self._ask(_DRAWERS, selector)
        if shown and shown != wanted:
            self.tap(".drawer.open .drawer-head [data-closes]", wait=False)
        if wanted and wanted != shown:
            self.tap(f'[data-opens="{wanted}"]', wait=False)

    def choose(self, group, value, wait=True):
        selector = f'button[data-group="{group}"][data-value="{value}"]'
        self.reach(selector)
        self.tap(selector, wait)

    def type(self, group, text):
        selector = f'input[data-group="{group}"]'
        self.reach(selector)
        self.at(selector).fill("")
        self.at(selector).press_sequentially(text)
        self.settle()

    def open(self, title):
        offers = self._ask(_SELECTORS, '[data-drawer="more"] button[data-do]')
        selector = next(one for text, one in offers if title.lower() in text.lower())
        self.reach(selector)
        self.tap(selector)

    def book(self, wait=True):
        self.tap(".book", wait)

    def book_and_hold(self):
        """Gives the request, which has not reached the laptop yet."""
        held = []
        self.page.route("**/taps", lambda route: held.append(route), times=1)
        self.book(wait=False)
        self.says("Saving …")
        # Playwright hears of the request only during a call.
        until(lambda: self.page.evaluate("true") and held)
        return held[0]

    def delay(self):
        """The page's next request waits, and with it all later taps. Gives the function that lets it go on."""
        held = []
        self.page.route("**/taps", lambda route: held.append(route), times=1)

        def deliver():
            until(lambda: self.page.evaluate("true") and held)
            held[0].continue_()
            self.settle()

        return deliver

    def offline(self, offline=True):
        self.context.set_offline(offline)
        expect(self.at("body")).to_have_attribute("data-link", "lost" if offline else "up")

    def places(self):
        """Where each control in sight is, by its drawer and what it does."""
        return self.page.evaluate(_PLACES)

    def picked(self, group):
        return self._ask(_VALUES, f'[data-group="{group}"][aria-pressed="true"]')

    def offered(self, group):
        return self._ask(_VALUES, f'button[data-group="{group}"]')

    def tab(self, name):
        self.tap(f'[data-tab="{name}"]', wait=False)

    def says(self, text, selector="main"):
        expect(self.at(selector)).to_contain_text(text, use_inner_text=True)

    def faults(self):
        """Sideways scrolling, targets under 44 px, and text that its box cuts off or cannot hold."""
        return self.page.evaluate(_FAULTS)

    def all_text_in_sight(self):
        return self.at(".info").evaluate("one => one.scrollHeight <= one.clientHeight")

    def scrolls(self):
        return self.page.evaluate(_SCROLLS)


# A person is not back at the bar within the time of a double tap, and has seen what came from elsewhere.
_PLACE = """all => {
    const one = all.findLast(one => one.getClientRects().length);
    lastTap = null;
    link.changedAt = 0;
    one.scrollIntoView({block: "nearest"});
    const box = one.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_SETTLED = """async () => {
    for (let tries = 0; document.body.matches(".waiting"); tries++) {
        if (tries > 5000) throw new Error("The taps got no answer.");
        await new Promise(go => setTimeout(go, 4));
    }
}"""
_DRAWERS = """all => [all.at(-1).closest(".drawer"), document.querySelector(".drawer.open")]
    .map(one => one?.dataset.drawer)"""
_SELECTORS = """all => all.map(({textContent, dataset: {do: what, value}}) =>
    [textContent, `[data-drawer="more"] [data-do="${what}"]` + (value ? `[data-value="${value}"]` : "")])"""
_VALUES = "all => all.map(one => one.dataset.value)"
_SCROLLS = """() => [...document.querySelectorAll("#play .scroll, #play .controls")]
    .some(one => getComputedStyle(one).overflowY === "auto" && one.scrollHeight > one.clientHeight)"""
_FAULTS = """async () => await new Promise(requestAnimationFrame)
    && [...document.querySelectorAll("html, body *:not(svg, svg *, .figures)")]
    .filter(one => one.getClientRects().length)
    .filter(one => one.scrollWidth > one.clientWidth + 1 && one.clientWidth && !one.matches("input, select")
        || one.matches(".chip, .book, .fit:not(.info)") && one.scrollHeight > one.clientHeight + 1
        || one.matches("button, input, select") && Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map(one => one.outerHTML.slice(0, 200))"""
_PLACES = """() => Object.fromEntries(
    [...document.querySelectorAll("nav button, #play :is(button, input):not(.hand:disabled)")]
    .filter(one => one.getClientRects().length)
    .map(one => {
        const {do: what, group, value, opens, tab} = one.dataset, box = one.getBoundingClientRect();
        const scrolled = one.closest(".scroll, .drawer-body")?.scrollTop ?? 0;
        const name = [one.closest(".drawer")?.dataset.drawer, one.tagName, what, group, value, opens, tab].join(" ");
        return [name, [box.x, box.y + scrolled, box.width, box.height].map(Math.round)];
    }))"""
