// Writes a timeline as a VCD, in the types of IEEE 1364, under the design's own hierarchy.

/** @import { Timeline } from "./timeline.js" */

const CLOCK_CODE = "!";

/** A name is one word, and none can pass for a keyword. @param {string} name */
const vcdName = (name) => name.replace(/\W/g, "_");

/** @param {number} number */
function vcdCode(number) {
  const letter = String.fromCharCode(97 + (number % 26));
  return letter + (number < 26 ? "" : Math.floor(number / 26));
}

/** The file, in pieces. @param {Timeline} timeline @param {PageData} page */
export function vcdOf(timeline, { version, timing }) {
  const { blocks, signals } = timeline.design.data;
  /** @type {Map<string, { signal: number, code: string, isBit: boolean, value?: bigint }>} */
  const wires = new Map();
  const lines = [`$version tttm ${version} $end`, "$timescale 1 ps $end"];
  /** @type {number[][]} */
  const members = blocks.map(() => []);
  signals.forEach(([, block, , kind], signal) => kind !== "constant" && members[block].push(signal));

  /** @param {number} block */
  const declare = (block) => {
    lines.push(`$scope module ${vcdName(blocks[block][0])} $end`);
    for (const signal of members[block]) {
      const [name, , width, kind, cell] = signals[signal];
      const key = `${cell} ${width}`;
      const wire = wires.get(key) ?? { signal, code: vcdCode(wires.size), isBit: width === 1 };
      if (kind !== "clock") wires.set(key, wire);
      const code = kind === "clock" ? CLOCK_CODE : wire.code;
      const range = width > 1 ? ` [${width - 1}:0]` : "";
      lines.push(`$var wire ${width} ${code} ${vcdName(name)}${range} $end`);
    }
    blocks.forEach(([, parent], child) => parent === block && declare(child));
    lines.push("$upscope $end");
  };
  declare(0);
  const pieces = [`${lines.join("\n")}\n$enddefinitions $end\n`];

  const half = Math.round(1e12 / timing.clockHz / 2);
  for (const { engine, cycle } of timeline.walk(timeline.first, timeline.end)) {
    let text = `#${2 * half * cycle}\n${cycle > 0 ? 1 : 0}${CLOCK_CODE}\n`;
    for (const wire of wires.values()) {
      const value = engine.readWide(wire.signal);
      if (value === wire.value) continue;
      wire.value = value;
      text += wire.isBit ? `${value}${wire.code}\n` : `b${value.toString(2)} ${wire.code}\n`;
    }
    pieces.push(`${text}#${2 * half * cycle + half}\n0${CLOCK_CODE}\n`);
  }
  return pieces;
}
