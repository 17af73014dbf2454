// What is on show: a timeline, the cursor in it, and how time passes.

import { Bench } from "./chip/bench.js";
import { SWITCHES } from "./chip/pins.js";
import { Moment } from "./chip/timeline.js";

/** @import { Timeline } from "./chip/timeline.js" */
/** @typedef {"run" | "slow" | "pause" | "again"} Pace `again` is slow motion for one move. */
/** @typedef {{ name: string, title: string, checks: Check[], passed: boolean }} TestRun */

/** Clock cycles a second: in slow motion; through a recording's moves, questions and long waits; with no real time. */
const RATES = { slow: 3, moves: 11, questions: 40, waiting: 600, unreal: 10 };
/** How far back a search for the previous state goes at a time. */
const STRIDE = 256;

export class Session {
  /** @param {Timeline} timeline @param {Timing} timing @param {Answers} answers @param {TestRun} [test] */
  constructor(timeline, timing, answers, test) {
    this.timeline = timeline;
    this.design = timeline.design;
    this.bench = new Bench(timeline, timing);
    this.answers = answers;
    this.test = test;
    /** This stays so when the visitor plays on: the answers and the minute are still the test game's. */
    this.beganAsTest = test !== undefined;
    /** Every view shows this moment. */
    this.cursor = new Moment(timeline.design, timeline.settings);
    timeline.rewind(this.cursor, timeline.end);
    /** @type {Pace} */
    this.pace = test ? "pause" : "run";
    /** The part of a cycle that is still to be run. */
    this.owed = 0;
    /** Where the pace `again` ends, and the pace that then returns. @type {{ cycle: number, pace: Pace }} */
    this.afterAgain = { cycle: 0, pace: this.pace };
    /** The latest press or forfeit. */
    this.event = this.eventFrom(this.latestPress() ?? timeline.end);
    /** The end of what the visitor has just done, which a slow clock has yet to show. A step back forgets it. */
    this.awaited = 0;
    /** Whether there is nothing here that the visitor would miss. */
    this.isFresh = false;
  }

  /** The rate at which a minute is a real one. A design whose minute is too long for that is left slow. */
  get liveRate() {
    const rate = this.timeline.settings.minute / 60;
    return rate <= RATES.waiting ? rate : RATES.unreal;
  }

  /** The rate through a recording, at which there is time to read each reply. */
  get recordedRate() {
    if (this.latestPress(2 * this.bench.timing.settle) === undefined) return RATES.waiting;
    return this.cursor.engine.outputs().lamp?.startsWith("q") ? RATES.questions : RATES.moves;
  }

  get isAtEnd() {
    return this.cursor.cycle === this.timeline.end;
  }

  /** @param {number} wanted */
  seek(wanted) {
    const { timeline, cursor } = this;
    const cycle = Math.max(timeline.first, Math.min(wanted, timeline.end));
    if (cycle < cursor.cycle) this.awaited = 0;
    const isNear = cycle >= cursor.cycle && cycle - cursor.cycle < timeline.spacing && cursor.cycle >= timeline.first;
    if (isNear) timeline.advance(cursor, cycle);
    else timeline.rewind(cursor, cycle);
  }

  /** One cycle on: through the recording, or at its end into the future. A test game has none. */
  step() {
    if (this.isAtEnd && this.test) this.pace = "pause";
    else if (this.isAtEnd) {
      const { lamp } = this.bench.outputs();
      this.timeline.step();
      if (this.bench.outputs().lamp !== lamp) this.event = this.eventFrom(this.timeline.end - 4);
    }
    this.seek(this.cursor.cycle + 1);
  }

  /** Lets real time pass. Returns whether a cycle did. @param {number} seconds */
  elapse(seconds) {
    if (this.pace === "pause") return false;
    this.owed += seconds * (this.pace !== "run" ? RATES.slow : this.isAtEnd ? this.liveRate : this.recordedRate);
    const due = Math.floor(this.owed);
    this.owed -= due;
    const cycles = this.isAtEnd ? due : Math.min(due, this.timeline.end - this.cursor.cycle);
    for (let left = cycles; left > 0; left -= 1) this.step();
    if (this.pace === "again" && this.cursor.cycle >= this.afterAgain.cycle) this.pace = this.afterAgain.pace;
    if (this.test && this.isAtEnd) this.pace = "pause";
    return due > 0;
  }

  /** Shows the latest press in slow motion, and then goes on at the present pace. */
  showAgain() {
    this.seek(this.latestPress() ?? 0);
    const pace = this.pace === "again" ? this.afterAgain.pace : this.pace;
    this.afterAgain = { cycle: this.endOfPress(this.cursor.cycle + this.bench.timing.switches), pace };
    this.pace = "again";
  }

  /** Goes to the next state. Returns whether there is one: the chip may be waiting for a press. */
  stepState() {
    const from = stateAt(this.cursor);
    const last = this.timeline.end + (this.test ? 0 : this.bench.timing.settle);
    while (this.cursor.cycle < last && stateAt(this.cursor) === from) this.step();
    return stateAt(this.cursor) !== from;
  }

  backState() {
    const { timeline } = this;
    const from = stateAt(this.cursor);
    let found;
    for (let to = this.cursor.cycle; found === undefined && to > timeline.first; to -= STRIDE) {
      for (const moment of timeline.walk(Math.max(timeline.first, to - STRIDE), to)) {
        if (stateAt(moment) !== from) found = moment.cycle;
      }
    }
    this.seek(found ?? timeline.first);
  }

  /** Where the switches went up for the latest press, if that was within so many cycles before `from`. */
  latestPress(within = Infinity, from = this.cursor.cycle) {
    const { timeline } = this;
    const first = Math.max(timeline.first, from - within);
    let cycle = from;
    while (cycle >= first && timeline.inputsAt(cycle) <= SWITCHES) cycle -= 1;
    if (cycle < first) return undefined;
    while (cycle > first && timeline.inputsAt(cycle - 1) > SWITCHES) cycle -= 1;
    return Math.max(first, cycle - this.bench.timing.switches);
  }

  /** Where the chip is sure to have answered the buttons that went down by `cycle`. It stops short of a later press.
   * @param {number} cycle */
  endOfPress(cycle) {
    const { timeline } = this;
    const { settle } = this.bench.timing;
    /** @param {number} at */
    const isDown = (at) => timeline.inputsAt(at) > SWITCHES;
    let end = Math.min(cycle, timeline.end);
    while (end < timeline.end && isDown(end)) end += 1;
    let release = end;
    while (release > Math.max(timeline.first, end - settle) && !isDown(release - 1)) release -= 1;
    while (end < Math.min(timeline.end, release + settle) && !isDown(end + 1)) end += 1;
    return end;
  }

  /** What begins at `start`, with the cycle at which it last changes the board. @param {number} start */
  eventFrom(start) {
    const event = { start, lastMark: start };
    let board;
    for (const { cycle, notes } of this.timeline.walk(start, this.endOfPress(start + this.bench.timing.switches))) {
      if (notes.board !== board) event.lastMark = cycle;
      board = notes.board;
    }
    return event;
  }

  /** Drops a move that is under way, unless its answer is on the board, so that another can take its place. */
  takeBack() {
    const { timeline, cursor } = this;
    const { switches, settle } = this.bench.timing;
    const { lamp = "your-turn" } = cursor.engine.outputs();
    if (this.isAtEnd || lamp !== "your-turn") return;
    const ahead = Math.min(timeline.end, cursor.cycle + switches);
    const start = this.latestPress(Infinity, ahead);
    if (start === undefined || this.latestPress(settle, ahead) === undefined) return;
    const { lastMark } = this.eventFrom(start);
    if (lastMark > start && lastMark <= cursor.cycle) return;
    const [before] = timeline.walk(start, start);
    if (before.engine.outputs().lamp !== "your-turn") return;
    this.seek(start);
    timeline.cut(start);
  }

  /** Moves on past a press that is under way, since the chip may ignore one that follows too soon. */
  finishPress() {
    this.seek(Math.max(this.awaited, this.endOfPress(this.cursor.cycle)));
  }

  /** Works the pins from the cursor on, in place of whatever followed. @param {(bench: Bench) => void} work */
  act(work) {
    const { timeline, cursor } = this;
    const shown = cursor.cycle;
    this.finishPress();
    const start = cursor.cycle;
    timeline.cut(start);
    // The switches of the next recorded press may go up on this very cycle.
    if (start > shown) timeline.drive(timeline.inputsAt(start - 1) & SWITCHES);
    if (this.pace === "again") this.pace = this.afterAgain.pace;
    if (this.test) this.pace = "run";
    this.test = undefined;
    this.isFresh = false;
    work(this.bench);
    if (timeline.end > start) this.event = this.eventFrom(start);
    this.seek(this.pace === "run" ? timeline.end : start);
    this.awaited = timeline.end;
  }
}

/** A design that is known by its pins is in another state when they change. @param {Moment} moment */
function stateAt({ notes, engine }) {
  return notes.state || JSON.stringify(engine.outputs());
}
