// What each row of the waveform reads. A test holds these texts to those of the GTKWave layout.

import { buttonsIn, inRows, squaresIn } from "./pins.js";

/** @import { Design } from "./engine.js" */
/** @import { Moment } from "./timeline.js" */
/** @typedef {{ label: string, kind: "clock" | "bit" | "bus", text: (at: Moment) => string }} Row */

export const BLANK = "-";

/** @param {(string | number)[]} items */
const listed = (items, joint = ",") => items.join(joint) || BLANK;

/** @param {Design} design @param {RowData} data @param {string} group @returns {Row} */
export function rowOf(design, { label, signal, radix = 2 }, group) {
  if (signal === undefined) return { label, kind: "bus", text: derived(design, label, group) };
  const [, , width, role] = design.data.signals[signal];
  if (design.data.labels[signal]) {
    return { label, kind: "bus", text: ({ engine }) => engine.readLabel(signal) };
  }
  const digits = radix === 2 ? width : 1;
  return {
    label,
    kind: role === "clock" ? "clock" : width === 1 ? "bit" : "bus",
    text: ({ engine }) => engine.readWide(signal).toString(radix).padStart(digits, "0"),
  };
}

/** @param {Design} design @param {string} label @param {string} group @returns {Row["text"]} */
function derived({ inside, data }, label, group) {
  /** @param {number} side 0 for the user, or for red if the user's colour is not known.
   * @returns {Row["text"]} */
  const played =
    (side) =>
    ({ engine, notes }) => {
      const isGreen = side ^ (inside ? engine.read(inside.userIsGreen) : 0);
      return listed(squaresIn(isGreen ? notes.newest.O : notes.newest.X));
    };
  switch (label) {
    case "switches up":
      return ({ engine }) => listed(squaresIn(engine.inputs));
    case "button down":
      return ({ engine }) => listed(buttonsIn(engine.inputs), "+").toUpperCase();
    case "lamp":
      return ({ engine }) =>
        listed(
          engine.outputs().lamps.map((it) => it.replace("-", "_")),
          "+",
        );
    case "board":
      return ({ engine }) => inRows(engine.board());
    case "user played":
    case "X played":
      return played(0);
    case "machine played":
    case "second person played":
    case "O played":
      return played(1);
  }
  if (!inside) return () => BLANK;

  const names = data.labels[inside.ruleTried] ?? [];
  /** @param {(decision: Decision) => string} text @returns {Row["text"]} */
  const held =
    (text) =>
    ({ notes }) =>
      notes.decision && !notes.isOld ? text(notes.decision) : BLANK;
  if (label === "user's fork squares") {
    return held(({ forks }) => (forks === undefined ? BLANK : squaresIn(forks).join(",") || "none"));
  }
  if (label === "square chosen") {
    return held(({ answer, rule }) => (answer ? `${squaresIn(answer).join(",")}:${names[rule]}` : BLANK));
  }
  const probes = group.includes("beginner") ? inside.beginner : inside.expert;
  const number = names.indexOf(label.replace(/^(rule \d+,|beginner's) /, ""), probes.firstRule);
  return held(({ found, rule, answer }) => {
    const squares = found[number];
    if (squares === undefined || number > rule) return BLANK;
    const chosen = rule === number ? answer : 0;
    return [...squaresIn(chosen), ...squaresIn(squares & ~chosen)].join(",") || "none";
  });
}
