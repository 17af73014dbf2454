// Turns what a visitor played into a test game.

import { ENTER, SWITCHES, buttonBit, changed, inRows, resultOf, squaresIn } from "../chip/pins.js";
import { pinNames } from "./expect.js";
import { replay } from "./replay.js";
import { InputError } from "./toml.js";

/** @import { Moment, Timeline } from "../chip/timeline.js" */
/** @typedef {{ cycle: number, switches: number, before: Outputs, answered?: number }} Press */

/** This many steps stay well within the 1 MiB that a test game may have. */
const MOST_STEPS = 8000;

/** The test game of a whole timeline: as moves if those replay, and else pin by pin.
 * @param {Timeline} timeline @param {Timing} timing */
export function testGameOf(timeline, timing) {
  const { sitting, isWhole } = transcribe(timeline, timeline.end, timing, true);
  if (isWhole && sitting.games.length > 0 && replay(timeline.design, sitting, timing).passed) return toToml(sitting);
  const steps = stepsOf(timeline);
  if (steps.length > MOST_STEPS) throw new InputError("this sitting has too many presses for a test game");
  return toToml({ ...sitting, minuteCycles: timeline.settings.minute, steps, games: [] });
}

/** The games from the last RESET up to cycle `end`, read off the pins.
 * @param {Timeline} timeline @param {number} end @param {Timing} timing @param {boolean} withRefusals */
export function transcribe(timeline, end, timing, withRefusals) {
  if (timeline.first > 0) throw new InputError("the page has run so long that it has forgotten how this sitting began");
  const { inside, name } = timeline.design;
  /** @type {Sitting} */
  const sitting = {
    title: inside ? `A sitting against ${name}` : `A sitting with ${name}`,
    symbol: "red",
    first: "user",
    minutes: 1,
    steps: [],
    games: [],
    opponent: inside && name,
    order: timeline.settings.order ?? undefined,
  };
  const transcriber = new Transcriber(sitting, timing, inside);
  let isWhole = true;
  let earlier = 0;
  /** @type {Press | undefined} */
  let press;
  for (const moment of timeline.walk(0, end)) {
    const { cycle, engine } = moment;
    const rising = engine.inputs & ~earlier;
    if (press && earlier & ~engine.inputs & ENTER) press.answered = cycle + timing.settle;
    earlier = engine.inputs;
    if (press && (cycle === press.answered || rising > SWITCHES)) {
      transcriber.pressed(press, moment, withRefusals);
      press = undefined;
    }
    if (rising & buttonBit("reset")) {
      isWhole &&= sitting.games.length === 0;
      sitting.games = [];
    } else if (rising & ENTER) press = { cycle, switches: engine.inputs & SWITCHES, before: engine.outputs() };
    else if (!press) transcriber.idled(engine.outputs());
  }
  return { sitting, isWhole };
}

/** Writes down each press of ENTER. A replay never pauses for thought, so it counts its cycles too. */
class Transcriber {
  /** @param {Sitting} sitting @param {Timing} timing @param {Inside | undefined} inside */
  constructor(sitting, timing, inside) {
    this.sitting = sitting;
    this.timing = timing;
    this.inside = inside;
    this.pressCycles = timing.switches + timing.hold + timing.settle;
    /** The cycle at which the replay's next press would go down. */
    this.replayed = 0;
  }

  /** @param {Press} press @param {Moment} after @param {boolean} withRefusals */
  pressed({ cycle, switches, before }, { engine }, withRefusals) {
    const { sitting, inside, timing } = this;
    const now = engine.outputs();
    if (before.lamp === "q1") sitting.symbol = switches & 1 ? "green" : "red";
    if (before.lamp === "q2") sitting.first = switches & 1 ? "user" : "machine";
    if (before.lamp === "q3") {
      sitting.minutes = now.time_set;
      const presses = 2 + now.time_set + (now.time_set < 9 ? 2 : 0);
      this.replayed = timing.settle + presses * this.pressCycles + timing.switches;
    }
    const starts = before.lamp === "q4" || resultOf(before) !== undefined;
    if (starts) {
      const hasMode = inside && !inside.twoPeople;
      sitting.games.push({ turns: [], mode: hasMode ? engine.readLabel(inside.mode).toLowerCase() : undefined });
    }
    const game = sitting.games.at(-1);
    if (!game || (!starts && before.lamp !== "your-turn")) return;

    const fresh = changed(starts ? "........." : before.board, now.board);
    const user = fresh.find((at) => now.board[at] === (sitting.symbol === "red" ? "X" : "O"));
    const machine = fresh.find((at) => at !== user);
    const rule = inside && !inside.twoPeople && machine !== undefined ? engine.readLabel(inside.rule) : undefined;
    if (fresh.length > 0) {
      // An opponent's chance comes from a counter, so the replay must press at the same count.
      const period = inside?.chancePeriod ?? 1;
      const cycles = (((cycle - this.replayed) % period) + period) % period;
      if (cycles > 0) game.turns.push({ cycles });
      this.replayed += cycles;
      game.turns.push({ user, machine, rule: rule?.toLowerCase() });
    } else if (!starts) {
      if (!withRefusals || resultOf(now)) return;
      game.turns.push({ switches: squaresIn(switches), refused: true });
    }
    this.replayed += this.pressCycles;
    game.result = resultOf(now);
  }

  /** A game that ends between two presses is a forfeit. @param {Outputs} now */
  idled(now) {
    const game = this.sitting.games.at(-1);
    if (!game || game.result || !resultOf(now)) return;
    game.turns.push({ wait: this.sitting.minutes });
    game.result = resultOf(now);
    this.replayed += this.sitting.minutes * this.timing.testMinute + this.timing.settle;
  }
}

/** A step for each stretch of steady inputs. @param {Timeline} timeline */
function stepsOf(timeline) {
  /** @type {Turn[]} */
  const steps = [];
  let since = 0;
  for (const { cycle, engine } of timeline.walk(1, timeline.end)) {
    const pins = timeline.inputsAt(since);
    if (engine.inputs === pins && cycle < timeline.end) continue;
    engine.drive(pins);
    const { lamp, board } = engine.outputs();
    steps.push({ pins, cycles: cycle - since, expect: { lamp: lamp ? [lamp] : undefined, board: [board] } });
    since = cycle;
  }
  return steps;
}

/** Only the keys that a recording has. @param {Sitting} sitting */
function toToml({ title, symbol, first, minutes, opponent, order, minuteCycles, steps, games }) {
  /** @param {unknown} value @returns {string} */
  const written = (value) => (Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value));
  /** @param {object} keys */
  const pairs = (keys) =>
    Object.entries(keys).flatMap(([key, it]) => (it === undefined ? [] : `${key} = ${written(it)}`));
  /** @param {Turn} turn */
  const line = ({ pins, expect, ...rest }) => {
    const expected = { lamp: expect?.lamp?.[0], board: expect?.board?.map(inRows)[0] };
    return `  { ${pairs({ pins: pins === undefined ? pins : pinNames(pins), ...rest, ...expected }).join(", ")} },`;
  };
  const answers = games.length > 0 ? { symbol, first, minutes } : {};
  const lines = [
    ...pairs({ title, ...answers, opponent, order, minute_cycles: minuteCycles }),
    ...(steps.length > 0 ? ["", "steps = [", ...steps.map(line), "]"] : []),
    ...games.flatMap(({ mode, result, turns }) => [
      "",
      "[[game]]",
      ...pairs({ mode, result }),
      "turns = [",
      ...turns.map(line),
      "]",
    ]),
  ];
  return `${lines.join("\n")}\n`;
}
