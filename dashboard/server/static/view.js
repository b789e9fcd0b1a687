// Drawing the desk. Users' text only ever goes into textContent.

export const $ = (id) => document.getElementById(id);
const LISTED = 100;
const TROUBLE = {
  offline: "No connection. You can go on judging.",
  server: "The server cannot save just now. You can go on judging, but tell whoever invited you.",
  revoked: "This link is no longer in use. Ask for a new one and open it in this browser.",
};

function element(name, text, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text, dir: "auto" }, properties);
}

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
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
    $("who").textContent = `${study.study} · ${study.name}`;
    $("rules").textContent = study.guidelines;
    for (const { judgment, label } of this.binary ? [...study.choices].reverse() : study.choices) {
      const button = element("button", "", { dir: "ltr" });
      button.dataset.act = judgment;
      button.append(element("span", label), element("kbd", judgment[0].toUpperCase()));
      $("choices").append(button);
      this.labels[judgment] = this.binary ? label : `${judgment}, ${label.toLowerCase()}`;
    }
    $("desk").className = study.scale;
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
      if (act === "dead") button.hidden = !this.binary;
    }
    const said = last && this.labels[desk.answer(last.item).judgment];
    $("last").textContent = said ? `Last: “${last.item.tag}” – ${said}` : item ? "New here? Read the guidelines first." : "";
    Object.assign($("bar"), { max: desk.items.length || 1, value: desk.done });
    $("count").textContent = `${desk.done.toLocaleString("en")} of ${desk.items.length.toLocaleString("en")} done`;
    $("left").textContent = desk.secondsLeft ? timeLeft(desk.secondsLeft) : "";
    this.drawSaving();
  }

  drawItem(item, { judgment, comment }) {
    const remarks = [judgment && `Your answer: ${this.labels[judgment]}.`, comment && `Your comment: ${comment}`];
    $("remark").textContent = remarks.filter(Boolean).join(" ");
    if (item === this.drawn) return; // Redrawing would drop a selection, and a screen reader would start again.
    this.drawn = item;
    $("item").dataset.id = item.id;
    $("item").scrollTop = 0;
    const question = item.title ? "Does this tag name a topic of the document?" : "Does this tag name a topic?";
    $("question").textContent = this.binary ? question : "How often does this tag name the topic of what it is given to?";
    $("tag").textContent = item.tag;
    $("document").hidden = !item.title;
    $("title").textContent = item.title;
    $("link").hidden = !item.url;
    $("link").href = item.url;
    $("address").textContent = item.url;
    $("others").replaceChildren(...item.others.map((tag) => element("li", tag)));
  }

  drawEnd() {
    const { desk, outbox } = this;
    const skipped = this.stopped ? 0 : desk.items.filter((item) => desk.answer(item).judgment === "skip").length;
    const unsent = outbox.pending.size;
    const finished = desk.items.length ? "That was the last one" : "There is nothing for you to judge";
    $("ending").textContent = outbox.closed ? "This study is closed" : this.stopped ? "This link has ended" : finished;
    const thanks = unsent ? "Some answers are not saved yet." : "Thank you. Everything is saved, and you can close this page.";
    $("farewell").textContent = skipped ? `${thanks} You skipped ${plural(skipped, "item")}.` : thanks;
    $("skipped").hidden = !skipped;
  }

  drawSaving() {
    const { pending, refused, trouble, closed, durable } = this.outbox;
    const stuck = pending.size && (trouble || closed || refused.size);
    $("saved").textContent = !pending.size ? "Saved" : stuck ? `${plural(pending.size, "answer")} not saved yet` : "Saving…";
    $("saved").className = !pending.size ? "good" : stuck ? "bad" : "quiet";
    const cause = TROUBLE[trouble] ?? (closed ? "The study was closed: ask for it to be reopened." : "The server did not take some answers: tell whoever invited you.");
    const kept = durable ? "Your answers are kept in this browser and will be sent." : "Keep this page open until they are sent.";
    $("problem").hidden = !stuck && trouble !== "revoked";
    const text = stuck ? `${cause} ${kept}` : cause;
    if ($("problem").textContent !== text) $("problem").textContent = text;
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
    const more = rows.length === LISTED ? "Search to find older answers." : rows.length ? "Choose one to change it." : "None found.";
    $("found").replaceChildren(...rows, element("p", more, { className: "quiet" }));
  }
}
