// The judging page: keys and taps move the desk, the view draws it, and the outbox tells the server.

import { Desk } from "./desk.js";
import { Outbox } from "./outbox.js";
import { $, View } from "./view.js";

// Nobody reads an item and answers this soon, so such a press was meant for the item before.
const UNSEEN_MS = 250;
// Some remote desktops report a held key as a stream of new presses.
const STREAM_MS = 80;
const KEYS = {
  t: "topical", y: "topical", n: "non-topical", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5",
  s: "skip", d: "dead", u: "undo", c: "comment", a: "review", g: "guidelines", "?": "guidelines", o: "open",
  arrowleft: "back", arrowright: "forward",
};

async function fetchStudy() {
  for (;;) {
    const response = await fetch(`${location.pathname}/items`).catch(() => null);
    const study = response?.ok && (await response.json().catch(() => null));
    if (study) return study;
    Object.assign($("problem"), { hidden: false, textContent: "The study cannot be reached. Trying again…" });
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}

const study = await fetchStudy();
const desk = new Desk([], (fields) => outbox.add(fields));
const outbox = new Outbox(study.outbox, study.since, {
  answer: (answer) => hear([answer]),
  change: () => show(),
  async reply({ answers, deal }) {
    const waiting = new Set([...outbox.pending.values()].map(({ item }) => item));
    hear(answers.filter(({ item }) => !waiting.has(item)));
    if (deal === study.deal) return;
    study.deal = deal;
    desk.deal((await fetchStudy()).items);
    show();
  },
});
const view = new View(study, desk, outbox);
let shown, shownAt, pressedAt, readyTimer;

// Answers from another tab or device. If one is for the open item on show, move on.
function hear(answers) {
  const wasOpen = !desk.item || !desk.answer(desk.item).judgment;
  for (const answer of answers) desk.learn(answer);
  if (wasOpen && !$("comment").open) desk.resume();
  show();
}

function show() {
  view.draw();
  if (desk.item === shown) return;
  [shown, shownAt] = [desk.item, performance.now()];
  $("choices").setAttribute("aria-disabled", true);
  clearTimeout(readyTimer);
  readyTimer = setTimeout(() => $("choices").removeAttribute("aria-disabled"), UNSEEN_MS + 5);
}

function review() {
  view.drawReview((position) => {
    desk.at = position;
    $("review").close();
    show();
  });
}

const ACTS = {
  undo: () => desk.undo(),
  back: () => desk.step(-1),
  forward: () => desk.step(1),
  skipped: () => desk.nextSkipped(0),
  guidelines: () => $("guidelines").showModal(),
  comment() {
    $("words").value = desk.answer(desk.item).comment;
    $("comment").showModal();
  },
  review() {
    $("find").value = "";
    review();
    $("review").showModal();
  },
};

// `time` is when the key went down, which on a busy computer is well before this runs.
function act(name, time) {
  const judges = !(name in ACTS);
  if (judges || name === "undo") {
    const hasty = time - pressedAt < STREAM_MS || (judges && time - shownAt < UNSEEN_MS);
    pressedAt = time;
    if (hasty) return;
  }
  if (judges) desk.judge(name, (time - shownAt) / 1000);
  else ACTS[name]();
  show();
}

function keepComment() {
  const comment = $("words").value.trim();
  if (comment !== desk.answer(desk.item).comment) desk.write(desk.item, { comment }, 0);
  $("comment").close();
  show();
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // On a keyboard with other letters, or with digits behind Shift, go by where the key is.
  const place = /^[a-z]$/i.test(event.key) ? "" : event.code.replace(/^(Key|Digit)/, "");
  const name = KEYS[event.key.toLowerCase()] ?? KEYS[place.toLowerCase()];
  if (document.querySelector("dialog[open]")) {
    if (event.target === $("words") && event.key === "Enter" && !event.shiftKey) keepComment();
    else if ($("guidelines").open && name === "guidelines" && !event.repeat) $("guidelines").close();
    else return;
    return event.preventDefault();
  }
  if (name || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (!name || (event.repeat && !event.key.startsWith("Arrow"))) return;
  if (name === "open") return !view.stopped && desk.item?.url && $("link").click();
  const button = document.querySelector(`[data-act="${name}"]`);
  if (button && !button.disabled && !button.hidden) act(name, event.timeStamp);
});

$("desk").addEventListener("click", (event) => {
  const button = event.target.closest("[data-act]");
  if (!button || button.disabled) return;
  if (event.detail) button.blur(); // Or the space bar, pressed to scroll, would answer again.
  act(button.dataset.act, event.timeStamp);
});
$("keep").onclick = keepComment;
$("find").oninput = review;

for (const answer of [...study.answers, ...outbox.pending.values()]) desk.learn(answer);
desk.deal(study.items);
outbox.closed = study.closed;
show();
outbox.send();
