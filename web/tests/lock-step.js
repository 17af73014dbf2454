// Runs the chips of page.html on the inputs of a native run: every signal and every row must agree.

import assert from "node:assert/strict";
import { test } from "node:test";
import { rowOf } from "../page/chip/rows.js";
import { KEPT_CYCLES, Moment, Timeline } from "../page/chip/timeline.js";
import { chipsOf, readJson } from "./support.js";

const { designs } = await chipsOf("page.html");

/** Each cycle lists the signals and the derived rows that have changed.
 * @type {{ name: string, minute: number, order: number[] | null,
 *   cycles: { inputs: number, signals: string, rows: [number, string][] }[] }[]} */
const runs = readJson("runs.json");
assert.ok(runs.length >= designs.length);

for (const { name, minute, order, cycles } of runs) {
  test(`${name} keeps in step`, () => {
    const design = designs.find((it) => it.name === name);
    assert.ok(design);
    const { groups, signals } = design.data;
    const rows = groups.flatMap((group) =>
      group.rows.filter((row) => row.signal === undefined).map((row) => rowOf(design, row, group.name)),
    );
    const timeline = new Timeline(design, { minute, order });
    const values = signals.map(() => 0n);
    const texts = rows.map(() => "");
    cycles.forEach((native, cycle) => {
      timeline.drive(native.inputs);
      for (const [signal, value] of JSON.parse(native.signals)) values[signal] = BigInt(value);
      for (const [row, text] of native.rows) texts[row] = text;
      const wrong = values.findIndex((value, signal) => timeline.head.engine.readWide(signal) !== value);
      assert.equal(wrong, -1, `signal ${signals[wrong]} on cycle ${cycle}`);
      rows.forEach((row, at) => assert.equal(row.text(timeline.head), texts[at], `${row.label} on cycle ${cycle}`));
      timeline.step();
    });

    const again = new Moment(design, timeline.settings);
    timeline.rewind(again, timeline.end - 1);
    assert.deepEqual(
      values.map((_, signal) => again.engine.readWide(signal)),
      values,
    );
  });
}

test("a long run forgets its beginning, and can still go back", () => {
  const [design] = designs;
  const timeline = new Timeline(design, { minute: 600 });
  // Only the bookkeeping is on trial, so the chip need not run.
  timeline.head.step = () => void (timeline.head.cycle += 1);
  while (timeline.end < 2 * KEPT_CYCLES + 5) timeline.step();
  assert.ok(timeline.end - timeline.first < KEPT_CYCLES && timeline.end - timeline.first > KEPT_CYCLES / 2);
  assert.ok(timeline.checkpoints.length <= KEPT_CYCLES / timeline.spacing);
  assert.deepEqual(
    Array.from(timeline.walk(timeline.first, timeline.first + 1), (it) => it.cycle),
    [timeline.first, timeline.first + 1],
  );
});
