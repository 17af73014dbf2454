// The board, and what the chip has to say.

import { ENTER, SQUARES, resultOf, squaresIn } from "../chip/pins.js";
import { byId, html, marks, setAttribute, setText } from "./dom.js";
import { LAMP_LABELS, MARK_NAMES, PROMPTS, aimOf } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Session } from "../session.js" */

const TIME_RAN_OUT = "The time for the move ran out.";

/** @param {App} app */
export function boardView(app) {
  const squares = SQUARES.map((square) => {
    const button = html("button", { class: "square", type: "button" }, marks(), html("span", {}, String(square)));
    app.onClick(button, () => playSquare(app, square));
    button.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const step = { ArrowLeft: 8, ArrowRight: 1, ArrowUp: 6, ArrowDown: 3 }[event.key];
      if (!step) return;
      event.preventDefault();
      squares[(square + step) % 9].focus();
    });
    return button;
  });
  byId("board").append(...squares);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !/^[0-8]$/.test(event.key)) return;
    // In a list, a digit chooses an item.
    if (document.activeElement?.matches("select, #link")) return;
    event.preventDefault();
    const typed = squares[Number(event.key)];
    if (byId("board").contains(document.activeElement)) typed.focus();
    typed.click();
  });

  app.onClick(byId("new-game"), () => {
    const { session } = app;
    session.finishPress();
    const now = session.cursor.engine.outputs();
    // ENTER keeps the chip's count of wins and losses. It starts no game in the middle of one.
    if (!session.beganAsTest && (resultOf(now) || now.lamp === "q4")) session.act((bench) => bench.press(ENTER));
    else app.session = app.newSession(session.design, app.answers);
  });

  return () => {
    const { engine, notes } = app.session.cursor;
    const now = engine.outputs();
    const reply = squaresIn(notes.decision?.answer ?? 0);
    squares.forEach((button, square) => {
      setAttribute(button, "data-mark", now.board[square]);
      setAttribute(button, "aria-label", `Square ${square}, ${MARK_NAMES[now.board[square]]}`);
      button.classList.toggle("reply", reply.includes(square));
      button.classList.toggle("raised", squaresIn(engine.inputs).includes(square));
    });
    const { test } = app.session;
    setText(byId("status"), test ? `Watching ${test.name}` : headline(app.session, now));
    setText(byId("watched"), test && test.title !== test.name ? test.title : "");
    setText(byId("reason"), app.remark || (test ? commentary : reason)(app.session, now));
    byId("new-game").classList.toggle("primary", resultOf(now) !== undefined);
  };
}

/** @param {App} app @param {number} square */
function playSquare(app, square) {
  const { session } = app;
  session.takeBack();
  session.finishPress();
  const before = session.cursor.engine.outputs();
  if (before.lamp !== "your-turn") {
    if (resultOf(before)) app.remark = "This game is over. Choose New game to play another.";
    return;
  }
  session.act((bench) => bench.press(ENTER | (1 << square)));
  const after = session.bench.outputs();
  if (session.pace === "pause") {
    app.remark = `Switch ${square} is up, and ENTER follows. Step or run the clock to see the chip answer.`;
  } else if (after.board === before.board && after.lamp === "your-turn") {
    app.remark = `The chip refuses square ${square}${before.board[square] === "." ? "" : ", which is taken"}.`;
  }
}

/** @param {Session} session @param {Outputs} now */
function headline({ design: { inside }, cursor: { engine } }, now) {
  if (!now.lamp) return now.lamps.length > 1 ? "Several lamps are lit" : "The chip is working…";
  if (inside?.twoPeople && now.lamp === "your-turn") {
    const isSeconds = inside.control.some(
      (it) => engine.design.data.signals[it][0].endsWith("machine_turn") && engine.read(it),
    );
    return `${engine.read(inside.userIsGreen) ^ Number(isSeconds) ? "Green" : "Red"} to move`;
  }
  if (now.lamp === "i-won") return inside?.twoPeople ? "The second person won" : "The chip won";
  return now.lamp === "you-won" && inside?.twoPeople ? "The first person won" : LAMP_LABELS[now.lamp];
}

/** @param {Session} session @param {Outputs} now */
function reason(session, now) {
  const { design, cursor, answers } = session;
  const { inside } = design;
  const prompt = PROMPTS[now.lamp ?? ""];
  if (prompt) return prompt;
  if (resultOf(now) && now.time_left === 0) return TIME_RAN_OUT;
  if (now.lamp === "you-won" || now.lamp === "game-drawn") return "Choose New game to play another.";
  const reply = describeReply(session);
  if (reply) return reply;
  if (now.lamp !== "your-turn") return "";
  if (inside?.twoPeople) return "Two people take turns. Choose a square.";
  const isGreen = inside ? cursor.engine.read(inside.userIsGreen) : answers.symbol === "green";
  return `Choose a square. You play the ${MARK_NAMES[isGreen ? "O" : "X"]}.`;
}

/** What happens in a game that plays itself. It asks nothing of the visitor.
 * @param {Session} session @param {Outputs} now */
function commentary(session, now) {
  const { lamp = "" } = now;
  if (PROMPTS[lamp]) return `The chip asks “${LAMP_LABELS[lamp]}”`;
  if (!resultOf(now)) return describeReply(session) || (lamp ? "The chip waits for a move." : "The chip is working…");
  const isUsers = lamp === "you-won" && !session.design.inside?.twoPeople;
  const result = isUsers ? "The user won" : headline(session, now);
  return `${result}. ${now.time_left === 0 ? TIME_RAN_OUT : ""}`.trim();
}

/** The chip's latest move and its rule, if they are known. @param {Session} session */
function describeReply({ design, cursor }) {
  const { decision } = cursor.notes;
  if (!design.inside || !decision?.answer) return "";
  const rule = design.label(design.inside.ruleTried, decision.rule);
  const who = decision.beginner ? "As a beginner, the chip" : "The chip";
  const aim = aimOf(rule).replace(/^./, (first) => `: ${first.toLowerCase()}`) || ".";
  return `${who} plays ${squaresIn(decision.answer).join(" and ")} by its rule “${rule}”${aim}`;
}
