// Answers on their way to the server. Each stays in localStorage until the server says that it is on the disk.
// Each has a key of its own there, so that two tabs never write over one another.

const BATCH = 100;
const QUIET_MS = 20000; // How often an idle page asks for news.
const RETRY_MS = 1500;
const AFTER_DRAWING_MS = 60; // A request would compete with drawing the next item.

export class Outbox {
  pending = new Map();
  refused = new Set();
  trouble = ""; // "", "offline", "server" or "revoked"
  durable = true;

  // `hears.answer` gets what another tab adds, `hears.reply` each reply, and `hears.change` every other change.
  constructor(name, since, hears) {
    Object.assign(this, { prefix: `folklens ${name} `, since, hears });
    this.storage((storage) => {
      const kept = Object.keys(storage).filter((key) => key.startsWith(this.prefix));
      const answers = kept.map((key) => JSON.parse(storage.getItem(key))).filter(Boolean);
      for (const answer of answers.sort((a, b) => a.made - b.made)) this.pending.set(answer.uid, answer);
    });
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(this.prefix) || !newValue) return;
      const answer = JSON.parse(newValue);
      this.pending.set(answer.uid, answer);
      hears.answer(answer);
      this.later(RETRY_MS);
    });
    for (const name of ["online", "focus"]) addEventListener(name, () => this.send());
    addEventListener("beforeunload", (event) => this.pending.size && !this.durable && event.preventDefault());
  }

  storage(use) {
    try {
      use(localStorage);
    } catch {
      this.durable = false;
    }
  }

  add(fields) {
    // crypto.randomUUID needs https, which a server on a local network may not have.
    const uid = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
    const answer = { ...fields, uid, made: Date.now() };
    this.pending.set(uid, answer);
    this.storage((storage) => storage.setItem(this.prefix + uid, JSON.stringify(answer)));
    this.later(AFTER_DRAWING_MS);
    return answer;
  }

  later(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), milliseconds);
  }

  next() {
    return [...this.pending.values()].filter(({ uid }) => !this.refused.has(uid)).slice(0, BATCH);
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    const batch = this.next();
    try {
      const response = await fetch(`${location.pathname}/answers`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({
          since: this.since,
          answers: batch.map((answer) => ({ ...answer, age: (Date.now() - answer.made) / 1000 })),
        }),
        signal: AbortSignal.timeout(15000),
      });
      this.trouble = response.ok ? "" : response.status === 404 ? "revoked" : "server";
      if (response.ok) this.settle(batch, await response.json());
    } catch {
      this.trouble = "offline";
    }
    this.sending = false;
    this.hears.change();
    const stopped = this.closed || this.trouble === "revoked";
    this.later(stopped ? QUIET_MS : this.trouble ? RETRY_MS : this.next().length ? 0 : QUIET_MS);
  }

  settle(batch, reply) {
    for (const uid of reply.saved) {
      this.pending.delete(uid);
      this.storage((storage) => storage.removeItem(this.prefix + uid));
    }
    // What an open study will not take is kept, but must not hold up the rest.
    if (!reply.closed) for (const { uid } of batch) if (this.pending.has(uid)) this.refused.add(uid);
    this.since = reply.since;
    this.closed = reply.closed;
    this.hears.reply(reply);
  }
}
