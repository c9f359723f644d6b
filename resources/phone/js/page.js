// What is on show, and what a tap does at once. Everything that is counted or decided comes from the laptop.
const body = document.body;
const byId = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
// The second half of a double tap must not land on what has taken the button's place.
const DOUBLE_TAP_MS = 350;
let drawer = "";
let clock = null;
let bookedAt = 0;

function showTab(name) {
  all("[data-page]").forEach((page) => (page.hidden = page.dataset.page !== name));
  all("[data-tab]").forEach((tab) => tab.setAttribute("aria-current", tab.dataset.tab === name));
  body.dataset.shown = name;
  if (name === "sheet") document.querySelector("#sheet .totals")?.scrollIntoView({ block: "center" });
}

function showDrawer(name) {
  drawer = [...all("[data-drawer]")].some((one) => one.dataset.drawer === name) ? name : "";
  all("[data-drawer]").forEach((one) => one.classList.toggle("open", one.dataset.drawer === drawer));
  body.classList.toggle("drawn", drawer !== "");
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

const page = {
  follow(event) {
    for (const [id, html] of Object.entries(event.parts)) morph(byId(id), html);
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
    showDrawer(kind() === before ? drawer : "");
  },

  status(state, heardAt, waiting) {
    const time = heardAt?.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short", hourCycle: "h23" });
    byId("as-of").textContent = time ? byId("as-of").dataset.text.replace("{time}", time) : "";
    body.dataset.link = state;
    body.classList.toggle("waiting", waiting.length > 0);
    body.classList.toggle("booking", waiting.some((tap) => tap.do === "book"));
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
  if (blocked || body.classList.contains("booking")) return;
  button.classList.add("taken");
  byId("refusal").hidden = true;
  if (what === "book") {
    bookedAt = Date.now();
    showDrawer("");
    document.activeElement.blur();
  }
  link.tap({ do: what, group, value });
}

function typed(input) {
  link.tap({ do: input.dataset.types, group: input.dataset.group, value: input.value });
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button, [data-closes]");
  if (!button) return;
  const data = button.dataset;
  if (button.closest(".bar") && Date.now() - bookedAt < DOUBLE_TAP_MS) return;
  if (data.tab) showTab(data.tab);
  if (data.do) tap(button);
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

showTab(body.dataset.first);
setInterval(() => clock && showClock(), 250);
link.connect();
