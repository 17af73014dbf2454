// What the page says of the lamps and the rules.

/** What is written beside each lamp. @type {Record<string, string>} */
export const LAMP_LABELS = {
  q1: "Red or green?",
  q2: "Do you move first?",
  q3: "Minutes per move?",
  q4: "Ready to play?",
  "your-turn": "Your turn",
  "i-won": "I won",
  "you-won": "You won",
  "game-drawn": "Game drawn",
};

/** How to answer each question. @type {Record<string, string | undefined>} */
export const PROMPTS = {
  q1: "On the panel, leave switch 0 down for red or raise it for green. Then press ENTER.",
  q2: "Raise switch 0 to move first, or lower it to let the chip start. Then press ENTER.",
  q3: "Set the minutes with UP and DOWN. Then press ENTER.",
  q4: "Press ENTER to start the game.",
};

/** @type {Record<string, string | undefined>} */
const RULE_AIMS = {
  win: "Complete a line of its own.",
  block: "Stop you from completing a line.",
  centre: "Take the centre.",
  "impose-side": "Take a side that forces your reply.",
  "impose-corner": "Take a corner that forces your reply.",
  corner: "Take a free corner.",
  side: "Take a free side.",
  list: "Take the first free square of its list.",
  "open-corner": "Open in a corner, chosen by chance.",
  "split-corners": "Answer two opposite corners with a side.",
  "corner-eight": "Answer squares 5 and 7 with square 8.",
  extend: "Add to a line that holds only its own mark.",
};

/** A student's opponent may have rules that are known only by name. @param {string} rule */
export const aimOf = (rule) => RULE_AIMS[rule] ?? "";

/** @type {Record<string, string>} */
export const MARK_NAMES = { X: "red cross", O: "green ring", ".": "empty", "?": "both colours" };
