// A position in the fragment of a link, such as `#opponent=original&moves=48`.
//
// The link holds only what the people did. The chip makes its own moves again.

import { Bench } from "../chip/bench.js";
import { ENTER, SQUARES, describeLamps, resultOf } from "../chip/pins.js";
import { Timeline } from "../chip/timeline.js";
import { transcribe } from "./record.js";
import { InputError } from "./toml.js";
import { oneOf, same } from "./values.js";

/** @import { Design } from "../chip/engine.js" */

export const USUAL_ANSWERS = { symbol: "red", first: "user", minutes: 9 };
const LONGEST_LINK = 2000;
const LONGEST_FORFEIT = 100_000;

/** A chip that has had its questions answered.
 * @param {Design} design @param {Answers} answers @param {Timing} timing */
export function answered(design, answers, timing, order = design.inside?.settings.order) {
  const bench = new Bench(new Timeline(design, { minute: design.data.minute, order }), timing);
  bench.powerUp();
  // A faulty design is left where it went astray, for its author to see.
  return { bench, isReady: bench.answer("q1", answers) };
}

/** @param {Timeline} timeline @param {number} cycle @param {Timing} timing */
export function fragmentOf(timeline, cycle, timing) {
  const { opponent, order, symbol, first, minutes, games } = transcribe(timeline, cycle, timing, false).sitting;
  const twoPeople = timeline.design.inside?.twoPeople;
  const moves = games.map(({ turns }, index) => {
    const tokens = turns.map(({ user, machine, cycles, wait }) =>
      cycles ? "w".repeat(cycles) : wait ? "t" : String(user ?? (twoPeople ? machine : "")),
    );
    const waitsToOpen = first === "machine" && !twoPeople && turns[0]?.cycles;
    tokens.splice(waitsToOpen ? 1 : 0, 0, index > 0 || waitsToOpen ? "n" : "");
    return tokens.join("");
  });
  const keys = { opponent, order: order?.join(""), symbol, first, minutes, moves: moves.join("") };
  const fragment = Object.entries(keys)
    .flatMap(([key, value]) => (value ? `${key}=${value}` : []))
    .join("&");
  if (fragment.length > LONGEST_LINK) throw new InputError("this sitting is too long for a link");
  return `#${fragment}`;
}

/** Plays what a link holds. @param {string} fragment @param {Design[]} designs @param {PageData} page */
export function followLink(fragment, designs, page) {
  if (fragment.length > LONGEST_LINK + 1) throw new InputError("it is too long");
  const given = new URLSearchParams(fragment.slice(1).toLowerCase());
  const known = ["opponent", "order", "symbol", "first", "minutes", "moves"];
  for (const key of given.keys()) {
    if (!known.includes(key)) throw new InputError(`unknown key \`${key}\`; expected ${oneOf(known)}`);
    if (given.getAll(key).length > 1) throw new InputError(`\`${key}\` is given twice`);
  }
  /** @param {string} key @param {string[]} words @param {string | number} usual */
  const choice = (key, words, usual) => {
    const found = words.find((word) => same(word, given.get(key) ?? String(usual)));
    if (!found) throw new InputError(`\`${key}\`: expected ${oneOf(words)}, found "${given.get(key)}"`);
    return found;
  };
  const names = designs.map((design) => design.name);
  const design = designs[designs[0].inside ? names.indexOf(choice("opponent", names, page.first)) : 0];
  const answers = {
    symbol: choice("symbol", ["red", "green"], USUAL_ANSWERS.symbol),
    first: choice("first", ["user", "machine"], USUAL_ANSWERS.first),
    minutes: Number(choice("minutes", [..."123456789"], USUAL_ANSWERS.minutes)),
  };
  const order = given.get("order")?.replaceAll(",", "").split("").map(Number);
  if (order && (order.toSorted().join() !== SQUARES.join() || !design.inside?.settings.aheadOf.length)) {
    throw new InputError("`order` lists each of the squares 0 to 8 once, and goes with `priority`");
  }
  const moves = (given.get("moves") ?? "").replace(/[, ]/g, "");
  const stray = /[^0-8ntw]/u.exec(moves);
  if (stray) throw new InputError(`\`moves\`: expected a square from 0 to 8, found "${stray[0]}"`);

  const { bench } = answered(design, answers, page.timing, order);
  for (const token of /^w*n/.test(moves) ? moves : `n${moves}`) playToken(bench, token);
  return { timeline: bench.timeline, answers };
}

/** @param {Bench} bench @param {string} token */
function playToken(bench, token) {
  const before = bench.outputs();
  if (token === "w") return bench.hold(0, 1);
  if (token === "n" ? before.lamp !== "q4" && !resultOf(before) : before.lamp !== "your-turn") {
    throw new InputError(`the chip cannot take "${token}" while ${describeLamps(before)}`);
  }
  if (token === "t") {
    const cycles = before.time_left * bench.timeline.settings.minute;
    if (cycles > LONGEST_FORFEIT) throw new InputError("this design's minute is too long to wait for");
    return bench.wait(cycles);
  }
  bench.press(token === "n" ? ENTER : ENTER | (1 << Number(token)));
  if (token !== "n" && bench.outputs().board === before.board) throw new InputError(`the chip refuses square ${token}`);
}
