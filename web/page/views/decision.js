// The machine's latest decision: what each rule found, on a small board.

import { SQUARES, squaresIn } from "../chip/pins.js";
import { byId, html, marks, rebuilt, setText } from "./dom.js";
import { aimOf } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Design } from "../chip/engine.js" */

/** @param {App} app */
export function decisionView(app) {
  const drawFor = rebuilt((/** @type {Design} */ design) =>
    rebuilt((/** @type {Decision | undefined} */ decision) => drawDecision(design, decision)),
  );
  return () => {
    if (!byId("decision").hidden) drawFor(app.session.design)(app.session.cursor.notes.decision);
  };
}

/** @param {Design} design @param {Decision | undefined} decision */
function drawDecision({ inside, data }, decision) {
  if (!inside) return;
  const names = data.labels[inside.ruleTried] ?? [];
  const { expert, beginner } = inside;
  const probes = decision?.beginner ? beginner : expert;
  const end = probes.firstRule < beginner.firstRule ? beginner.firstRule : names.length;
  const board = decision?.board ?? ".........";

  const cards = names.slice(probes.firstRule, end).map((name, place) => {
    const number = probes.firstRule + place;
    const found = decision?.found[number] ?? 0;
    const answer = decision?.rule === number ? decision.answer : 0;
    const isReached = decision !== undefined && number <= decision.rule;
    const squares = squaresIn(found).join(", ");
    let outcome = squares ? `Finds ${squares}` : "Finds nothing";
    if (answer)
      outcome = `${found === answer || !found ? "Plays" : `${outcome}; plays`} ${squaresIn(answer).join(", ")}`;
    else if (!isReached) outcome = squares ? `Not needed; has ${squares}` : "Not needed";
    const look = answer ? "chosen" : isReached ? "" : "unused";
    return card(look, `${place + 1}. ${name}`, aimOf(name), smallBoard(board, found, answer), decision ? outcome : "");
  });
  if (probes.forks !== null) {
    const forks = decision?.forks ?? 0;
    const outcome = decision ? squaresIn(forks).join(", ") || "None" : "";
    const aim = "Where you could make two threats at once.";
    cards.push(card("forks", "Your fork squares", aim, smallBoard(board, forks, 0), outcome));
  }
  byId("rules").replaceChildren(...cards);

  let summary = "The rules are tried in order, and the first that finds a square decides.";
  if (!decision) summary += " Make a move to see them work.";
  if (decision?.beginner) summary += " The chip is now a beginner, which neither blocks nor imposes.";
  setText(
    byId("decision-summary"),
    inside.twoPeople ? "Two people are playing, so the chip decides nothing." : summary,
  );
}

/** @param {string} look @param {string} title @param {string} aim @param {Element} board @param {string} outcome */
function card(look, title, aim, board, outcome) {
  const result = html("p", { class: "outcome" }, outcome);
  return html("li", { class: look }, html("h3", {}, title), html("p", { class: "aim" }, aim), board, result);
}

/** The words beside it say the same. @param {string} board @param {number} found @param {number} answer */
function smallBoard(board, found, answer) {
  const squares = SQUARES.map((square) => {
    const look = (answer >> square) & 1 ? "answer" : (found >> square) & 1 ? "found" : "";
    return html("span", { class: look, "data-mark": board[square] }, look ? String(square) : marks());
  });
  return html("div", { class: "small-board", "aria-hidden": "true" }, ...squares);
}
