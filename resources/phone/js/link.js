// The line to the laptop. What is half entered, and every tap that is not answered yet, is kept on the phone.
// This is plain HTTP, so nothing here may need a secure context.
const SILENCE_MS = 25000;
const ANSWER_MS = 8000;
const RETRY_MS = 1000;
const MOST_TAPS = 20;
// A tap this soon after somebody else's entry was meant for what was on show before.
const REACTION_MS = 600;

class Link {
  // `page` has follow(event), enter(answer), status(link, heardAt, waiting) and refuse(cause).
  constructor(page, night, table) {
    Object.assign(this, { page, entering: table !== "0", link: "connecting", shown: { revision: 0 }, before: 0, changedAt: 0 });
    // A player scans several codes of one tournament, and picks his name once.
    Object.assign(this, { store: `scorekeeper-${night}-${table}`, nameStore: `scorekeeper-${night}-name`, name: "" });
    this.kept = { slip: "", taps: [] };
    this.load();
    document.addEventListener("visibilitychange", () => (document.hidden ? this.hangUp() : this.wake()));
    addEventListener("pageshow", (event) => event.persisted && this.wake());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.lose());
  }

  // A browser may be set to store nothing. The page then works until it is closed.
  load() {
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.store)));
      this.name = localStorage.getItem(this.nameStore) ?? "";
    } catch {}
  }

  save() {
    try {
      localStorage.setItem(this.store, JSON.stringify(this.kept));
    } catch {}
  }

  pick(name) {
    this.name = name;
    try {
      localStorage.setItem(this.nameStore, name);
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

  connect() {
    this.hangUp();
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
    this.timer = setTimeout(() => this.connect(), RETRY_MS * (this.link === "gone" ? 10 : 0.5 + Math.random()));
  }

  tell(link = this.link) {
    this.link = link;
    this.page.status(link, this.heardAt, this.kept.taps);
  }

  tap(what) {
    const revision = Date.now() - this.changedAt < REACTION_MS ? this.before : this.shown.revision;
    this.kept.taps.push({ ...what, revision, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
    this.save();
    this.tell();
    this.send();
  }

  // One request at a time, with all the taps that have gathered.
  async send() {
    if (this.sending) return;
    this.sending = true;
    const taps = this.kept.taps.slice(0, MOST_TAPS);
    const asked = this.stamp;
    const reply = await this.post({ slip: this.kept.slip, taps });
    this.sending = false;
    if (!reply) return this.lose();
    this.kept.taps.splice(0, taps.length);
    if (reply.error) this.page.refuse(reply.error);
    else this.kept.slip = reply.slip;
    this.save();
    if (this.kept.taps.length || (reply.error && taps.length)) return this.send();
    if (!reply.error) this.show(reply, taps.length > 0);
    if (this.stamp !== asked && this.stamp !== reply.stamp) this.send();
  }

  show(answer, tapped) {
    if (!tapped && this.shown.revision && answer.revision !== this.shown.revision) {
      this.before = this.shown.revision;
      this.changedAt = Date.now();
    }
    this.shown = answer;
    this.page.enter(answer);
    this.tell();
  }

  // Nothing where it is worth sending again.
  async post(body) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), ANSWER_MS);
    try {
      const request = { method: "POST", body: JSON.stringify(body), signal: patience.signal };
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
