// The test games, with their expectations ticked off as the cursor passes them.

import { readSitting } from "../games/read.js";
import { replay } from "../games/replay.js";
import { InputError } from "../games/toml.js";
import { MOST_BYTES } from "../games/values.js";
import { Session } from "../session.js";
import { byId, control, html, rebuilt, setAttribute, setText } from "./dom.js";
import { focusBoard, showTab } from "./frame.js";

/** @import { App } from "../app.js" */
/** @import { TestRun } from "../session.js" */

/** A longer replay lists only its last checks, among which is any failure. */
const MOST_CHECKS = 500;
const LOSING_GAME = `title = "The game that beats the 1997 rules"
opponent = "original"
[[game]]
result = "user"
turns = [
  { user = 4, machine = 0, rule = "corner" },
  { user = 8, machine = 1, rule = "impose-side" },
  { user = 2, machine = 5, rule = "block" },
  { user = 6 },
]`;

/** @param {App} app */
export function testsView(app) {
  const encoder = new TextEncoder();
  /** @param {string} name @param {Uint8Array} bytes */
  const run = (name, bytes) => {
    const sitting = readSitting(bytes, app.page);
    const { timeline, checks, passed } = replay(app.design(sitting.opponent), sitting, app.page.timing);
    return new Session(timeline, app.page.timing, sitting, { name, title: sitting.title || name, checks, passed });
  };
  /** @param {string} name @param {Uint8Array} bytes */
  const show = (name, bytes) => {
    app.switchTo(run(name, bytes));
    showTab("tab-tests");
  };
  const watch = () => {
    app.session.seek(0);
    app.session.pace = "run";
    byId("play").scrollIntoView({ block: "nearest" });
  };

  const games = app.page.games.map(({ name, text }) => {
    const verdict = html("span", { class: "verdict" });
    const button = html("button", { type: "button" }, html("span", {}, name), verdict);
    const bytes = encoder.encode(text);
    /** @param {Session} session */
    const note = ({ test }) => (verdict.dataset.verdict = verdict.textContent = test?.passed ? "pass" : "fail");
    const choose = () => {
      show(name, bytes);
      note(app.session);
    };
    app.onClick(button, choose, `${name} cannot be replayed`);
    button.addEventListener("click", () => byId("test").scrollIntoView({ block: "nearest" }));
    byId("games").append(html("li", {}, button));
    const check = () => {
      try {
        return note(run(name, bytes));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return (verdict.dataset.verdict = verdict.textContent = "too long");
      }
    };
    return { name, button, check };
  });
  app.onClick(byId("run-all"), () => {
    const verdicts = games.map(({ check }) => check());
    const [passed, failed, long] = ["pass", "fail", "too long"].map(
      (word) => verdicts.filter((it) => it === word).length,
    );
    byId("tally").textContent = `${passed} passed, ${failed} failed${long ? `, ${long} too long to run here` : ""}`;
  });
  app.onClick(byId("watch"), watch);
  app.onClick(byId("resume"), () => {
    app.session = app.own ?? app.session;
    app.own = undefined;
    focusBoard();
  });
  if (app.designs[0].inside) {
    app.onClick(byId("beat"), () => {
      show("the 1997 rules lose", encoder.encode(LOSING_GAME));
      app.session.seek(app.session.test?.checks[0].cycle ?? 0);
      app.session.pace = "run";
    });
  }

  /** @param {File | undefined} file */
  const open = async (file) => {
    if (!file) return;
    const buffer = await file
      .slice(0, MOST_BYTES + 1)
      .arrayBuffer()
      .catch(() => undefined);
    if (buffer) app.perform(() => show(file.name, new Uint8Array(buffer)), `${file.name} cannot be replayed`);
    else app.complain(`${file.name} cannot be read.`);
  };
  const chooser = control("file");
  byId("open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => open(chooser.files?.[0]).finally(() => (chooser.value = "")));
  // Left to itself, the browser would leave the page for a file that is dropped on it.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
  });

  const linesOf = rebuilt((/** @type {TestRun | undefined} */ test) => listChecks(app, test));
  const reveal = rebuilt((/** @type {HTMLElement | undefined} */ item) => {
    const list = byId("checks");
    const [top, bottom] = item ? [item.offsetTop, item.offsetTop + item.offsetHeight] : [0, 0];
    list.scrollTop = Math.max(Math.min(list.scrollTop, top), bottom - list.clientHeight);
  });
  return () => {
    const { test, cursor, design } = app.session;
    byId("resume").hidden = !app.own;
    if (design.inside) byId("beat").hidden = design.name !== "original";
    if (byId("tests").hidden) return;
    byId("watch").hidden = !test;
    for (const { name, button } of games) setAttribute(button, "aria-current", name === test?.name);
    for (const { check, item, mark } of linesOf(test)) {
      const verdict = cursor.cycle < check.cycle ? "to come" : check.failure ? "fail" : "pass";
      setAttribute(item, "data-verdict", verdict);
      setText(mark, `${verdict}: `);
    }
    reveal(linesOf(test).findLast(({ check }) => check.cycle <= cursor.cycle)?.item);
  };
}

/** @param {App} app @param {TestRun | undefined} test */
function listChecks(app, test) {
  const checks = test?.checks.slice(-MOST_CHECKS) ?? [];
  const lines = checks.map((check) => {
    const mark = html("span", { class: "unseen" });
    const instead = check.failure ? [html("strong", {}, `Instead, ${check.failure}.`)] : [];
    const button = html(
      "button",
      { type: "button" },
      mark,
      check.text.replace(/^./, (it) => it.toUpperCase()),
      ...instead,
    );
    app.onClick(button, () => {
      app.session.pace = "pause";
      app.session.seek(check.cycle);
    });
    return { check, mark, item: html("li", { class: check.isHeading ? "heading" : "" }, button) };
  });
  byId("checks").replaceChildren(...lines.map(({ item }) => item));
  setText(byId("test-title"), test?.title ?? "No test game is open");
  const line = checks.at(-1)?.line;
  let verdict = "Choose one from the list, or open a file of your own.";
  if (test)
    verdict = test.passed ? "Passed. Choose a line to go to its cycle." : `Failed${line ? ` at line ${line}` : ""}.`;
  if (test && test.checks.length > MOST_CHECKS) verdict += ` These are its last ${MOST_CHECKS} checks.`;
  setText(byId("test-verdict"), verdict);
  return lines;
}
