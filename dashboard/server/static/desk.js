// One cataloguer's items and answers, and where they are among them. Nothing here waits for the server.

const OPEN = { uid: "", judgment: "", comment: "" };
const PACE_OVER = 30; // The time left goes by this many of the latest answers.

export class Desk {
  answers = new Map(); // By item id, the latest last.
  undoable = [];
  times = [];
  at = 0; // The position of the item that is shown; past the last one at the end.

  constructor(items, send) {
    this.send = send;
    this.deal(items);
  }

  get item() {
    return this.items[this.at];
  }

  answer(item) {
    return this.answers.get(item.id) ?? OPEN;
  }

  // Take a new list of items. The one that is shown stays, for a key may be on its way down.
  deal(items) {
    const shown = this.items?.[this.at];
    const answered = items.filter((item) => this.answer(item).judgment);
    const open = items.filter((item) => !this.answer(item).judgment);
    const all = [...answered, ...(shown ? [shown] : []), ...open];
    this.items = all.filter((item) => item === shown || item.id !== shown?.id);
    this.positions = new Map(this.items.map((item, position) => [item.id, position]));
    this.done = this.items.filter((item) => this.answer(item).judgment).length;
    this.at = shown ? this.positions.get(shown.id) : answered.length;
  }

  // Note an answer, wherever it was given.
  learn(answer) {
    const before = this.answers.get(answer.item) ?? OPEN;
    if (before.uid === answer.uid) return;
    if (this.positions.has(answer.item)) this.done += Boolean(answer.judgment) - Boolean(before.judgment);
    if (answer.judgment && !before.judgment && answer.seconds) {
      this.times = [...this.times.slice(1 - PACE_OVER), answer.seconds];
    }
    this.answers.delete(answer.item);
    this.answers.set(answer.item, answer);
  }

  write(item, changes, seconds) {
    const { uid, judgment, comment } = this.answer(item);
    this.learn(this.send({ item: item.id, judgment, comment, ...changes, seconds, replaces: uid }));
  }

  judge(judgment, seconds) {
    const before = this.answer(this.item).judgment;
    // Skipping an item that has an answer only moves on.
    if (judgment !== before && !(judgment === "skip" && before)) {
      this.undoable.push({ item: this.item, judgment: before });
      this.write(this.item, { judgment }, seconds);
    }
    if (before === "skip") this.nextSkipped(this.at + 1);
    else this.resume();
  }

  // The answer that Undo would take back: the last one given here or, on a new page, the last of all.
  get last() {
    if (this.undoable.length) return this.undoable.at(-1);
    const latest = [...this.answers.values()].findLast(({ item, judgment }) => judgment && this.positions.has(item));
    return latest && { item: this.items[this.positions.get(latest.item)], judgment: "" };
  }

  undo() {
    const last = this.last;
    if (!last) return;
    this.undoable.pop();
    this.write(last.item, { judgment: last.judgment }, 0);
    this.at = this.positions.get(last.item.id) ?? this.at;
  }

  // Go to the next item that has no answer, round to the start if need be.
  resume() {
    const size = this.items.length;
    if (this.done === size) this.at = size;
    else while (!this.item || this.answer(this.item).judgment) this.at = (this.at + 1) % (size + 1);
  }

  nextSkipped(from) {
    const found = this.items.findIndex((item, at) => at >= from && this.answer(item).judgment === "skip");
    if (found < 0) this.resume();
    else this.at = found;
  }

  step(by) {
    this.at = Math.max(0, this.at + by);
    if (!this.item) this.resume();
  }

  // By the median, so that a break for lunch does not count.
  get secondsLeft() {
    if (this.times.length < 3) return null;
    return [...this.times].sort((a, b) => a - b)[this.times.length >> 1] * (this.items.length - this.done);
  }
}
