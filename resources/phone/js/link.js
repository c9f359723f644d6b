// The line to the laptop. The phone keeps the page on show, sealed, and every tap made on it, and sends both
// until it has an answer to all of them.
// This is plain HTTP, so nothing here may need a secure context.
const SILENCE_MS = 25000;
const ANSWER_MS = 8000;
const RETRY_MS = 1000;
const MOST_TAPS = 300;
// A tap this soon after somebody else's entry was meant for what was on show before.
const REACTION_MS = 600;

class Link {
  // `page` has follow(event), enter(answer), status(link, heardAt, waiting) and refuse(cause).
  constructor(page, night, table) {
    Object.assign(this, { page, entering: table !== "0", link: "connecting", shown: {}, before: "", changedAt: 0 });
    // A player scans several codes of one tournament, and picks his name once.
    Object.assign(this, { table, storeOf: (part) => `scorekeeper-${night}-${part}`, name: "" });
    this.kept = { sealed: "", taps: [] };
    this.load();
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("pageshow", (event) => event.persisted && this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.lose());
  }

  // A browser may be set to store nothing. The page then works until it is closed.
  load() {
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.storeOf(this.table))));
      this.name = localStorage.getItem(this.storeOf("name")) ?? "";
    } catch {}
  }

  save(table = this.table, kept = this.kept) {
    try {
      localStorage.setItem(this.storeOf(table), JSON.stringify(kept));
      localStorage.setItem(this.storeOf("last"), this.table);
    } catch {}
  }

  // The desk may have given this table another number, and so this code, in the middle of an entry.
  brought() {
    try {
      const last = localStorage.getItem(this.storeOf("last"));
      if (last && last !== this.table) return { ...JSON.parse(localStorage.getItem(this.storeOf(last))), table: +last };
    } catch {}
  }

  pick(name) {
    this.name = name;
    try {
      localStorage.setItem(this.storeOf("name"), name);
    } catch {}
    this.connect();
  }

  // The code may have been scanned again, into another tab.
  wake() {
    if (!this.sending) this.load();
    this.connect();
  }

  hangUp() {
    this.source?.close();
    clearTimeout(this.timer);
  }

  // A browser has six connections for all its tabs, so a hidden one holds no stream. It only delivers what waits.
  connect() {
    this.hangUp();
    if (document.hidden) return void (this.kept.taps.length && this.send());
    const query = new URLSearchParams({ name: this.name, ...(this.everyone && { everyone: 1 }) });
    const source = (this.source = new EventSource(`${location.pathname}/events?${query}`));
    let first = true;
    this.timer = setTimeout(() => this.lose(), ANSWER_MS);
    source.onmessage = (message) => {
      const event = JSON.parse(message.data);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.lose(), SILENCE_MS);
      this.heardAt = new Date();
      this.tell("up");
      this.page.follow(event);
      this.stamp = event.stamp;
      if (this.entering && (first || event.stamp !== this.shown.stamp)) this.send();
      first = false;
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      this.lose();
      if (refused) fetch(location.pathname, { method: "HEAD" }).then((reply) => reply.status === 404 && this.tell("gone"), () => {});
    };
  }

  lose() {
    this.hangUp();
    if (this.link !== "gone") this.tell("lost");
    this.timer = setTimeout(() => (document.hidden ? this.wake() : this.connect()), RETRY_MS * (this.link === "gone" ? 10 : 0.5 + Math.random()));
  }

  tell(link = this.link) {
    this.link = link;
    this.page.status(link, this.heardAt, this.kept.taps);
  }

  // An entry is on its way. Until it is answered the page takes no other tap, which could only be a second try.
  get booking() {
    return this.kept.taps.some((tap) => tap.books);
  }

  tap(what) {
    const taps = this.kept.taps;
    if (this.booking || taps.length >= MOST_TAPS) return;
    if (!taps.length && Date.now() - this.changedAt < REACTION_MS) this.kept.sealed = this.before;
    // A field's value is its whole text, so only the latest counts.
    if (what.typed && taps.at(-1)?.typed && taps.at(-1).group === what.group) taps.pop();
    taps.push({ ...what, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
    this.save();
    this.tell();
    this.send();
  }

  // Taps that book nothing have left no trace on the laptop, so the page is again as it was drawn.
  forget() {
    if (this.booking) return;
    this.kept.taps = [];
    this.save();
    this.page.enter(this.shown);
    this.tell();
  }

  // One request at a time. An answer that a later tap has overtaken is dropped: that tap was made on the old page.
  async send() {
    if (this.sending) return;
    this.sending = true;
    const sent = JSON.stringify(this.kept);
    const asked = this.stamp;
    const brought = this.shown.stamp ? undefined : this.brought();
    const reply = await this.post(JSON.stringify({ ...this.kept, brought }));
    this.sending = false;
    if (!reply) return this.lose();
    if (document.hidden) this.load();
    if (JSON.stringify(this.kept) !== sent) return document.hidden ? this.connect() : this.send();
    const tapped = this.kept.taps.length > 0;
    if (!tapped && this.shown.stamp && !reply.error && reply.stamp !== this.shown.stamp) {
      Object.assign(this, { before: this.kept.sealed, changedAt: Date.now() });
    }
    if (tapped) this.changedAt = 0;
    this.kept = { sealed: reply.sealed ?? this.kept.sealed, taps: [] };
    this.save();
    if (reply.moved) this.save(brought.table, { sealed: "", taps: [] });
    this.tell();
    if (reply.error) this.page.refuse(reply.error);
    else this.page.enter((this.shown = reply));
    if (reply.error ? tapped : this.stamp !== asked && this.stamp !== reply.stamp) this.send();
  }

  // Nothing where it is worth sending again.
  async post(body) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ANSWER_MS);
    try {
      const request = { method: "POST", body, signal: patience.signal };
      const reply = await fetch(`${location.pathname}/taps`, request);
      if (reply.status === 500) return { error: document.getElementById("refusal").dataset.failed };
      return [200, 400, 413].includes(reply.status) ? await reply.json() : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }
}
