// Holds the output pins to what a test game expects, and puts a turn into words.

import { SQUARES, buttonsIn, changed, describeLamps, inRows, marked, squaresIn } from "../chip/pins.js";

/** What the pins show instead of `expected`, unless they show it all.
 * @param {Expected | undefined} expected @param {Outputs} before @param {Outputs} now */
export function unmet(expected, before, now) {
  if (!expected) return undefined;
  /** @template T @param {T[] | undefined} choices @param {(choice: T) => boolean} fits */
  const none = (choices, fits) => choices !== undefined && !choices.some(fits);
  /** @param {string} part @param {boolean} differs */
  const moved = (part, differs) => differs && expected.unchanged?.includes(part);
  /** @param {string} lamp */
  const isLit = (lamp) => (lamp === "none" ? !now.lamps[0] : !!now.lamp && [now.lamp, "any"].includes(lamp));

  if (none(expected.lamp, isLit) || moved("lamp", now.lamps.join() !== before.lamps.join())) {
    return describeLamps(now);
  }
  for (const digit of /** @type {const} */ (["time_set", "time_left"])) {
    if (none(expected[digit], (it) => it === now[digit]) || moved(digit, now[digit] !== before[digit])) {
      return `${digit} is ${now[digit]}`;
    }
  }
  const { board } = now;
  const differing = changed(before.board, board);
  const isWrong =
    none(expected.board, (it) => SQUARES.every((at) => board[at] !== "?" && [board[at], "?"].includes(it[at]))) ||
    none(expected.red_marks, (it) => it === marked(board, "X").length) ||
    none(expected.green_marks, (it) => it === marked(board, "O").length) ||
    moved("board", differing.length > 0) ||
    moved(
      "marks",
      differing.some((at) => "XO".includes(before.board[at])),
    );
  return isWrong ? `the board is ${inRows(board)}` : undefined;
}

/** @param {Expected} expected */
export function describeExpected({ board, unchanged, ...others }) {
  const given = Object.entries({ ...others, board: board?.map(inRows) });
  const words = given.flatMap(([key, choices]) => (choices ? `${key} is ${choices.join(" or ")}` : []));
  return [...words, ...(unchanged ?? []).map((part) => `no change of ${part}`)].join(", ");
}

/** The names of the pins that are high. @param {number} inputs */
export const pinNames = (inputs) => [
  ...buttonsIn(inputs).map((button) => `pb_${button}`),
  ...squaresIn(inputs).map((square) => `s${square}`),
];

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Turn} turn @param {string} replier */
export function describeTurn(turn, replier) {
  const { user, switches, press, hold, wait, cycles, pins, machine, rule } = turn;
  const raised = (user === undefined ? switches : [user])?.join(", ");
  const span = [wait && counted(wait, "minute"), cycles && counted(cycles, "cycle")].filter(Boolean).join(" and ");
  const words = [
    press && `${press.join("+").toUpperCase()} is pressed${raised ? `, with ${raised} up` : ""}`,
    !press && user !== undefined && `the user plays ${user}`,
    !press && switches && `ENTER is pressed, with ${raised || "no switch"} up`,
    hold && `it is held for ${counted(hold, "cycle")}`,
    pins !== undefined && `high: ${pinNames(pins).join(", ") || "no pin"}`,
    span && `wait ${turn.until ? "at most " : ""}${span}`,
    turn.until && `until ${describeExpected(turn.until)}`,
    turn.refused !== undefined && `the move is ${turn.refused ? "refused" : "taken"}`,
    (machine !== undefined || rule) &&
      `${replier} plays${machine === undefined ? "" : ` ${machine}`}${rule ? ` by ${rule}` : ""}`,
    turn.expect && describeExpected(turn.expect),
    turn.always && `on every cycle, ${describeExpected(turn.always)}`,
  ];
  return words.filter(Boolean).join("; ") || "no time passes";
}
