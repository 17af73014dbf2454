// Remembers what lasts only a cycle: the latest transition, and what each rule found.

import { marked, setOf } from "./pins.js";

/** @import { Engine } from "./engine.js" */

/** @param {Engine} engine @returns {Notes} */
export function firstNotes(engine) {
  const { inside } = engine.design;
  const state = inside ? engine.readLabel(inside.state) : "";
  const newest = { X: 0, O: 0 };
  const board = engine.board();
  return { board, newest, state, previousState: "", decision: undefined, isOld: true };
}

/** The notes after one more clock edge. @param {Notes} before @param {Engine} engine */
export function nextNotes(before, engine) {
  let notes = before;
  const board = engine.board();
  if (board !== before.board) {
    const newest = { ...before.newest };
    for (const mark of /** @type {const} */ (["X", "O"])) {
      const [had, has] = [before.board, board].map((it) => setOf(marked(it, mark)));
      newest[mark] = has & ~had || newest[mark] & has;
    }
    notes = { ...notes, board, newest };
  }

  const { inside } = engine.design;
  if (!inside) return notes;
  const state = engine.readLabel(inside.state);
  if (state !== before.state) {
    notes = { ...notes, state, previousState: before.state };
    if (state === "UserTurn") notes.isOld = true;
    if (state === "NewGame" || state === "Reset") notes.decision = undefined;
  }
  if (state === "Decide") {
    const soFar = before.state === state ? before.decision : undefined;
    notes = { ...notes, decision: followDecision(soFar, engine, inside), isOld: false };
  }
  return notes;
}

/** @param {Decision | undefined} soFar @param {Engine} engine @param {Inside} inside */
function followDecision(soFar, engine, inside) {
  const beginner = engine.read(inside.mode) === 1;
  const probes = beginner ? inside.beginner : inside.expert;
  const rule = engine.read(inside.ruleTried);
  const found = { ...soFar?.found };
  for (const [place, signal] of probes.byRule.entries()) found[probes.firstRule + place] = engine.read(signal);
  if (probes.byRule.length === 0 && rule > 0) {
    found[rule] = probes.candidates === null ? 0 : engine.read(probes.candidates);
  }
  const forks = probes.forks === null ? undefined : engine.read(probes.forks);
  const answer = engine.read(inside.done) * engine.read(inside.square);
  return { beginner, board: engine.board(), found, forks, rule, answer };
}
