// Holds the session, and tells the views when to draw.

import { ENTER } from "./chip/pins.js";
import { answered } from "./games/link.js";
import { InputError } from "./games/toml.js";
import { Session } from "./session.js";
import { byId } from "./views/dom.js";

/** @import { Design } from "./chip/engine.js" */

export class App {
  /** @param {PageData} page @param {Design[]} designs @param {Answers} answers */
  constructor(page, designs, answers) {
    this.page = page;
    this.designs = designs;
    /** @type {(() => void)[]} */
    this.views = [];
    this.session = this.newSession(this.design(page.first), answers);
    /** What the visitor starts afresh with. A test game's answers never replace these. */
    this.answers = answers;
    /** The game that was set aside, until the visitor goes back to it. @type {Session | undefined} */
    this.own = undefined;
    /** A remark on the latest action, which the next one clears. */
    this.remark = "";
  }

  /** A user's design stands in for every opponent. @param {string} [name] */
  design(name) {
    return this.designs.find((design) => design.name === name) ?? this.designs[0];
  }

  /** @param {Design} design @param {Answers} answers */
  newSession(design, answers) {
    const { bench, isReady } = answered(design, answers, this.page.timing);
    if (isReady) bench.press(ENTER);
    const session = new Session(bench.timeline, this.page.timing, answers);
    session.isFresh = true;
    return session;
  }

  /** Shows another session, and sets the visitor's game aside. @param {Session} session */
  switchTo(session) {
    const { test, isFresh } = this.session;
    // An unplayed game is kept only as a way back from watching, and never in place of another.
    if (!test && (!isFresh || (session.test && !this.own))) this.own = this.session;
    this.session = session;
  }

  /** Does what the visitor asked, or says why not. @param {() => unknown} action @param {string} [failure] */
  perform(action, failure = "That cannot be done") {
    this.remark = "";
    byId("alert").hidden = true;
    const watched = this.session.test && this.session;
    try {
      action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.complain(`${failure}: ${error.line ? `line ${error.line}: ` : ""}${error.message}.`);
    }
    if (watched && !watched.test) this.remark = `You have stopped watching, and play on from here. ${this.remark}`;
    if (!this.session.beganAsTest) this.answers = this.session.answers;
    this.draw();
  }

  /** @param {string} message */
  complain(message) {
    byId("alert").hidden = false;
    byId("alert-text").textContent = message.length > 400 ? `${message.slice(0, 400)}…` : message;
  }

  /** @param {Element} element @param {() => unknown} action @param {string} [failure] */
  onClick(element, action, failure) {
    element.addEventListener("click", () => this.perform(action, failure));
  }

  draw() {
    for (const view of this.views) view();
  }

  /** Runs the clock. It stands still while the page is hidden. */
  start() {
    let before = performance.now();
    /** @param {number} now */
    const frame = (now) => {
      if (this.session.elapse(Math.max(0, Math.min(now - before, 1000)) / 1000)) this.draw();
      before = now;
      requestAnimationFrame(frame);
    };
    this.draw();
    requestAnimationFrame(frame);
  }
}
