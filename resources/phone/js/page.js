// What is on show, and what a tap does at once. Everything that is counted or decided comes from the laptop.
const body = document.body;
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
// The second half of a double tap must not land on what has taken the button's place.
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 20;
const TAPS_LISTED = 8;
let drawer = "";
let clock = null;
let lastTap = null;

function showTab(name) {
  all("[data-page]").forEach((page) => (page.hidden = page.dataset.page !== name));
  all("[data-tab]").forEach((tab) => tab.setAttribute("aria-current", tab.dataset.tab === name));
  body.dataset.shown = name;
  fitAll();
  if (name === "sheet") showTotals();
}

function showTotals() {
  document.querySelector("#sheet .totals")?.scrollIntoView({ block: "center" });
}

// Whoever has scrolled back to an earlier hand is left there.
function totalsInSight() {
  const box = document.querySelector("#sheet .totals")?.getBoundingClientRect();
  return !box || box.top < innerHeight;
}

function showDrawer(name) {
  drawer = [...all("[data-drawer]")].some((one) => one.dataset.drawer === name) ? name : "";
  all("[data-drawer]").forEach((one) => one.classList.toggle("open", one.dataset.drawer === drawer));
  body.classList.toggle("drawn", drawer !== "");
  fitAll();
}

function showClock() {
  const left = clock && clock.left - (clock.paused ? 0 : Math.floor((Date.now() - clock.at) / 1000));
  const digits = [Math.abs(left) / 60, Math.abs(left) % 60].map((part) => String(Math.floor(part)).padStart(2, "0"));
  all(".clock").forEach((one) => {
    one.textContent = clock ? (left < 0 ? "+" : "") + digits.join(":") : "";
    one.classList.toggle("over", Boolean(clock) && left <= 0);
    one.classList.toggle("paused", Boolean(clock?.paused));
  });
}

// Without a connection nothing can say what the taps come to, so the last of them are listed as they were made.
function showTaps(taps) {
  const labels = taps.slice(-TAPS_LISTED).map(labelOf).filter(Boolean);
  all(".book .taps").forEach((list) => (list.textContent = (taps.length > TAPS_LISTED ? "… " : "") + labels.join(" · ")));
  fitAll();
}

function labelOf({ do: what, group, value, typed }) {
  if (typed) return value;
  const button = [...all("button[data-do]")].find(({ dataset }) => dataset.do === what && dataset.group === group && dataset.value === value);
  return button?.getAttribute("aria-label") ?? (button?.querySelector(".name") ?? button)?.textContent.trim();
}

const page = {
  follow(event) {
    const following = "sheet" in event.parts && totalsInSight();
    for (const [id, html] of Object.entries(event.parts)) morph(byId(id), html);
    if (body.dataset.shown in event.parts) fitAll();
    if (following && body.dataset.shown === "sheet") showTotals();
    if (byId("name")) {
      if (document.activeElement !== byId("name")) byId("name").value = link.name;
      if (byId("name").selectedIndex < 0) byId("name").value = "";
    }
    all("[data-name]").forEach((line) => line.classList.toggle("own", line.dataset.name === link.name));
    clock = event.clock && { ...event.clock, at: Date.now() };
    showClock();
  },

  enter(answer) {
    const kind = () => document.querySelector("[data-kind]")?.dataset.kind;
    const before = kind();
    morph(byId("play"), answer.play);
    document.querySelector(".info")?.scrollTo(0, 0);
    showDrawer(kind() === before ? drawer : "");
  },

  status(state, heardAt, waiting) {
    const time = heardAt?.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short", hourCycle: "h23" });
    byId("as-of").textContent = time ? byId("as-of").dataset.text.replace("{time}", time) : "";
    body.dataset.link = state;
    body.classList.toggle("waiting", waiting.length > 0);
    const booking = waiting.some((tap) => tap.books);
    const outdated = state === "lost" || document.querySelector('.book[aria-disabled="true"]') !== null;
    body.classList.toggle("booking", booking);
    body.classList.toggle("blind", waiting.length > 0 && outdated && !booking);
    if (state === "lost") showTaps(waiting);
  },

  refuse(cause) {
    Object.assign(byId("refusal"), { textContent: cause, hidden: false });
  },
};

const link = new Link(page, body.dataset.night, body.dataset.table);

function tap(button) {
  const { do: what, group, value } = button.dataset;
  // While earlier taps are on their way, the button cannot know yet that the entry is complete.
  const blocked = button.getAttribute("aria-disabled") === "true" && !link.kept.taps.length;
  if (blocked || link.booking || (document.querySelector(".stranded") && what !== "discard")) return;
  button.classList.add("taken");
  // The drawer hides the tap, and its opener must not go on saying "Normalspiel" about a solo.
  const opener = document.querySelector(`.opener[data-opens="${button.closest(".drawer")?.dataset.drawer}"]`);
  opener?.classList.add("taken");
  if (opener && "closes" in button.dataset) opener.firstChild.textContent = button.textContent;
  byId("refusal").hidden = true;
  if (what === "book") {
    showDrawer("");
    document.activeElement.blur();
  }
  link.tap({ do: what, group, value, books: "books" in button.dataset });
}

function typed(input) {
  link.tap({ do: input.dataset.types, group: input.dataset.group, value: input.value, typed: true });
}

// A key may be hit twice in a row, but not one that books, nor another one that has come to lie in its place.
function isSecondHalf({ clientX: x, clientY: y, timeStamp: at }, data) {
  const now = { x, y, at, books: "books" in data, what: JSON.stringify(data) };
  const last = lastTap;
  const near = last && at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (near && (last.books || last.what !== now.what)) return true;
  lastTap = now;
  return false;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, [data-closes]");
  // A key of the keyboard has no place.
  if (!button || (event.detail && isSecondHalf(event, button.dataset))) return;
  const data = button.dataset;
  if (data.tab) showTab(data.tab);
  if (data.do) tap(button);
  if ("forgets" in data) link.forget();
  if ("closes" in data) showDrawer("");
  if (data.opens) showDrawer(data.opens === drawer ? "" : data.opens);
  if ("sign" in data) {
    const input = button.parentNode.querySelector("input");
    input.value = /^[-−]/.test(input.value) ? input.value.slice(1) : `-${input.value}`;
    input.focus();
    typed(input);
  }
  if ("everyone" in data) {
    link.everyone = true;
    link.connect();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.dataset.types) typed(target);
  if (target.id === "name") link.pick(target.value);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") showDrawer("");
  if (key === "Enter" && target.dataset.types) {
    const fields = [...target.closest(".controls, .drawer").querySelectorAll("input")];
    const next = target.closest(".drawer") ? null : fields[fields.indexOf(target) + 1];
    next ? next.focus() : target.blur();
  }
});

// The alerts lie over the page, and its text makes way for them, so that they move no control.
new ResizeObserver(() => {
  body.style.setProperty("--alerts", `${byId("alerts").offsetHeight}px`);
  fitAll();
}).observe(byId("alerts"));
addEventListener("resize", fitAll);
showTab(body.dataset.first);
setInterval(() => clock && showClock(), 250);
link.connect();
