// Holds the page's reader and replay to what `tttm replay` made of the same files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ENTER, buttonBit } from "../page/chip/pins.js";
import { USUAL_ANSWERS, answered, fragmentOf } from "../page/games/link.js";
import { readSitting } from "../page/games/read.js";
import { replay } from "../page/games/replay.js";
import { InputError } from "../page/games/toml.js";
import { chipsOf, readJson } from "./support.js";

const { page, designs } = await chipsOf("page.html");

/** @param {string} path */
function verdictOf(path) {
  try {
    const sitting = readSitting(readFileSync(path), page);
    const design = designs.find(({ name }) => name === sitting.opponent) ?? designs[0];
    const { timeline, checks, passed } = replay(design, sitting, page.timing);
    const { title } = sitting;
    return passed ? { title, cycles: timeline.end } : { title, cycle: timeline.end, line: checks.at(-1)?.line ?? null };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { faultAt: error.line };
  }
}

for (const { path, status, title, cycles, failure, error } of readJson("native.json").files) {
  test(`${path}: ${status}`, () => {
    const verdict = verdictOf(path);
    const about = `${readFileSync(path, "utf8").slice(0, 300)}\n${JSON.stringify({ verdict, error, failure })}`;
    if (status === "pass") assert.deepEqual(verdict, { title, cycles }, about);
    else if (status === "fail") assert.deepEqual(verdict, { title, cycle: failure.cycle, line: failure.line }, about);
    else assert.deepEqual(verdict, { faultAt: Number(/toml:(\d+)/.exec(error)?.[1]) || verdict.faultAt }, about);
  });
}

test("a link holds only what was played since the last RESET, however many there were", () => {
  const { bench } = answered(designs[0], USUAL_ANSWERS, page.timing);
  for (const square of [0, 4, 8]) {
    bench.press(buttonBit("reset"));
    bench.answer("q1", USUAL_ANSWERS);
    bench.press(ENTER);
    bench.press(ENTER | (1 << square));
    assert.match(fragmentOf(bench.timeline, bench.timeline.end, page.timing), new RegExp(`&moves=${square}$`));
  }
});
