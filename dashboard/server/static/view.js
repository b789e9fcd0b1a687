// Drawing the desk. Users' text only ever goes into textContent.

export const $ = (id) => document.getElementById(id);
const number = new Intl.NumberFormat("en").format;
const LISTED = 100;
const TROUBLE = {
  offline: "No connection. You can go on judging.",
  server: "The server cannot save just now. You can go on judging, but tell whoever invited you.",
  revoked: "This link is no longer in use. Ask for a new one and open it in this browser.",
  closed: "The study was closed: ask for it to be reopened.",
  refused: "The server did not take some answers: tell whoever invited you.",
};

function element(name, text, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text, dir: "auto" }, properties);
}

// Writing the same text again would lay it out again, and a screen reader would repeat it.
function put(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function timeLeft(seconds) {
  if (seconds < 60) return "under a minute left";
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 90 ? plural(minutes, "minute") : plural(Math.round(minutes / 60), "hour")} left`;
}

export class View {
  constructor(study, desk, outbox) {
    Object.assign(this, { desk, outbox, binary: study.scale === "binary" });
    this.labels = { skip: "Skipped", dead: "Page is dead" };
    put("who", `${study.study} · ${study.name}`);
    put("rules", study.guidelines);
    for (const { judgment, label } of this.binary ? [...study.choices].reverse() : study.choices) {
      const button = element("button", "", { dir: "ltr" });
      button.dataset.act = judgment;
      button.append(element("span", label), element("kbd", judgment[0].toUpperCase()));
      $("choices").append(button);
      this.labels[judgment] = this.binary ? label : `${judgment}, ${label.toLowerCase()}`;
    }
    $("desk").className = study.scale;
    $("item").addEventListener("scroll", () => (this.scrolled = true), { passive: true });
    document.querySelector('[data-act="dead"]').hidden = !this.binary;
  }

  get stopped() {
    return this.outbox.closed || this.outbox.trouble === "revoked";
  }

  draw() {
    const { desk } = this;
    const item = this.stopped ? undefined : desk.item;
    const answer = item ? desk.answer(item) : {};
    $("item").hidden = $("choices").hidden = !item;
    $("end").hidden = Boolean(item);
    if (item) this.drawItem(item, answer);
    else this.drawEnd();
    const last = desk.last;
    const usable = { undo: last, back: desk.at > 0, review: desk.answers.size, skipped: true };
    for (const button of document.querySelectorAll("[data-act]")) {
      const { act } = button.dataset;
      button.disabled = act !== "guidelines" && (this.stopped || !(act in usable ? usable[act] : item));
      if (act in this.labels) button.setAttribute("aria-pressed", act === answer.judgment);
    }
    const said = last && this.labels[desk.answer(last.item).judgment];
    const welcome = item && !desk.done ? "New here? Read the guidelines first." : "";
    put("last", said ? `Last: “${last.item.tag}” – ${said}` : welcome);
    Object.assign($("bar"), { max: desk.items.length || 1, value: desk.done });
    put("count", `${number(desk.done)} of ${number(desk.items.length)} done`);
    put("left", desk.secondsLeft ? timeLeft(desk.secondsLeft) : "");
    this.drawSaving();
  }

  drawItem(item, { judgment, comment }) {
    const remarks = [judgment && `Your answer: ${this.labels[judgment]}.`, comment && `Your comment: ${comment}`];
    put("remark", remarks.filter(Boolean).join(" "));
    if (item === this.drawn) return; // Redrawing would drop a selection, and a screen reader would start again.
    this.drawn = item;
    $("item").dataset.id = item.id;
    if (this.scrolled) $("item").scrollTop = 0; // Only if need be, for it lays the page out an extra time.
    const question = item.title ? "Does this tag name a topic of the document?" : "Does this tag name a topic?";
    put("question", this.binary ? question : "How often does this tag name the topic of what it is given to?");
    put("tag", item.tag);
    $("document").hidden = !item.title;
    put("title", item.title);
    $("link").hidden = !item.url;
    $("link").href = item.url;
    put("address", item.url);
    $("others").replaceChildren(...item.others.map((tag) => element("li", tag)));
  }

  drawEnd() {
    const { desk, outbox } = this;
    const skipped = this.stopped ? 0 : desk.items.filter((item) => desk.answer(item).judgment === "skip").length;
    const unsent = outbox.pending.size;
    const finished = desk.items.length ? "That was the last one" : "There is nothing for you to judge";
    put("ending", outbox.closed ? "This study is closed" : this.stopped ? "This link has ended" : finished);
    const thanks = unsent ? "Some answers are not saved yet." : "Thank you. Everything is saved.";
    put("farewell", skipped ? `${thanks} You skipped ${plural(skipped, "item")}.` : thanks);
    $("skipped").hidden = !skipped;
  }

  drawSaving() {
    const { pending, refused, trouble, closed, durable } = this.outbox;
    const stuck = pending.size && (trouble || closed || refused.size);
    put("saved", !pending.size ? "Saved" : stuck ? `${plural(pending.size, "answer")} not saved yet` : "Saving…");
    $("saved").className = !pending.size ? "good" : stuck ? "bad" : "quiet";
    const cause = TROUBLE[trouble || (closed ? "closed" : "refused")];
    const kept = durable ? "Your answers are kept in this browser and will be sent." : "Keep this page open.";
    $("problem").hidden = !stuck && trouble !== "revoked";
    put("problem", stuck ? `${cause} ${kept}` : cause);
  }

  // The latest answers that hold the words in the search box.
  drawReview(open) {
    const { desk } = this;
    const words = $("find").value.toLowerCase().trim();
    const rows = [];
    for (const { item: id, judgment, comment } of [...desk.answers.values()].reverse()) {
      const item = desk.items[desk.positions.get(id)];
      const parts = item && judgment ? [item.tag, this.labels[judgment], comment || item.title] : [];
      if (!parts.length || !`${parts.join(" ")} ${item.title}`.toLowerCase().includes(words)) continue;
      const row = element("button", "", { dir: "ltr", onclick: () => open(desk.positions.get(id)) });
      row.append(...parts.map((part) => element("span", part)));
      if (rows.push(row) === LISTED) break;
    }
    const some = rows.length === LISTED ? "Search to find older answers." : "Choose one to change it.";
    const more = rows.length ? some : "None found.";
    $("found").replaceChildren(...rows, element("p", more, { className: "quiet" }));
  }
}
