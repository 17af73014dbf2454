// Uses page.html and own.html as a visitor would: in Chromium, from the file, with no network.
//
// What it downloads is left in the folder, for `tttm replay` and a VCD reader to judge.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchChromium } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());
const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 900 } });
context.setDefaultTimeout(300_000);
const tab = await context.newPage();

/** @type {string[]} */
const faults = [];
tab.on("pageerror", (error) => faults.push(String(error.stack)));
tab.on("console", (message) => message.type() === "error" && faults.push(message.text()));
tab.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));

// No frame comes unless a test lets time pass, so nothing depends on the machine's speed.
await tab.addInitScript(() => {
  /** @type {FrameRequestCallback | undefined} */
  let waiting;
  let now = 1e9;
  window.requestAnimationFrame = (callback) => ((waiting = callback), 0);
  addEventListener("second", () => waiting?.((now += 1000)));
});

/** @param {number} seconds */
const pass = (seconds) =>
  tab.evaluate((count) => Array.from({ length: count }, () => dispatchEvent(new Event("second"))), seconds);
/** @param {string} selector */
const text = async (selector) => (await tab.locator(selector).allTextContents()).join("|");
/** @param {string[]} selectors */
async function press(...selectors) {
  for (const selector of selectors) await tab.press(selector, "Enter");
}
/** @param {number[]} squares */
const play = (...squares) => press(...squares.map((square) => `.square >> nth=${square}`));
const board = () => tab.$$eval(".square", (all) => all.map((square) => square.dataset.mark).join(""));
const cycle = async () => Number((await text("#cycle")).replaceAll(",", ""));

/** @param {string} file */
async function open(file = "page.html", fragment = "") {
  // An address that differs only by its fragment would not load the page again.
  if (fragment) await tab.goto("about:blank");
  await tab.goto(pathToFileURL(file).href + fragment);
  await tab.waitForSelector("body[data-ready]");
}

/** @param {string} button @param {string} path */
async function save(button, path) {
  const [download] = await Promise.all([tab.waitForEvent("download"), press(button)]);
  await download.saveAs(path);
}

/** @param {string} name @param {string} contents @param {string} awaited */
async function upload(name, contents, awaited) {
  await tab.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(contents) });
  await tab.waitForSelector(awaited);
}

/** Follows the page's link to its own position, in a fresh page. */
async function assertLinkHolds() {
  await press("#share");
  const before = [await board(), await text("#status")];
  await open("page.html", new URL(await tab.inputValue("#link")).hash);
  assert.deepEqual([await board(), await text("#status")], before);
}

test("it opens ready for a move, and says why it replies", async () => {
  await open();
  assert.equal(await text("#status"), "Your turn");
  await tab.locator(".square").first().dispatchEvent("click");
  assert.equal(await board(), "X...O....");
  assert.match(await text("#reason"), /plays 4 by its rule “centre”: take the centre/);
  await play(4);
  assert.match(await text("#reason"), /refuses square 4/);
  await tab.keyboard.press("8");
  await press("#tab-decision");
  assert.match(await text("#rules .chosen"), /impose-side.*Finds 1, 3, 5, 7; plays 1/);
  assert.equal(await text("#rules .forks .found"), "2|6");
  await play(7, 2, 3);
  assert.equal(await text("#status"), "Game drawn");
  await press("#new-game");
  await play(4);
  await save("#save-game", "saved/moves.toml");
  await save("#save-vcd", "saved.vcd");
  await assertLinkHolds();
});

test("time goes by cycles and by states, both ways, and every view follows", async () => {
  await open();
  await press("#pause");
  await play(0);
  const states = [];
  for (let step = 0; step < 6; step += 1) {
    await press("#next-state");
    states.push(await text(".state.now"));
  }
  assert.deepEqual(states, ["PlaceUser", "MoveRelease", "CheckUser", "Decide", "PlaceMachine", "CheckMachine"]);
  assert.match(await text(".arrow.taken"), /^PlaceMachine → CheckMachine/);
  const at = await cycle();
  await press("#back-cycle", "#back-state", "#tab-datapath");
  assert.deepEqual([await cycle(), await text("#state"), await board()], [at - 2, "Decide", "X........"]);
  assert.match(await text("#datapath .wire.high"), /user 000000001.*→ decide/);
  await press('[data-block="datapath.timer"]');
  assert.match(await text("#block-job"), /32-bit counter/);
  assert.match(await text("#verilog"), /module tttm_timer.*endmodule/s);

  // A move in the past takes the place of the recorded one, until the answer to that is on the board.
  await press("#back-state", "#back-state", "#back-state", "#back-state");
  assert.equal(await text("#state"), "UserTurn");
  await play(8);
  await press("#run");
  await pass(2);
  assert.deepEqual([await board(), await text("#status")], ["....O...X", "Your turn"]);
  await play(0);
  assert.equal(await board(), "XO..O...X");

  await tab.press("#cursor", "Home");
  assert.deepEqual([await cycle(), await text("#state")], [0, "Reset"]);
  await press("#zoom-out", "#slow");
  await pass(2);
  assert.equal(await cycle(), 6);
  await tab.locator("#ruler").evaluate((ruler) => ruler.scrollIntoView({ block: "center" }));
  const ruler = await tab.locator("#ruler").boundingBox();
  assert.ok(ruler);
  await tab.mouse.click(ruler.x + ruler.width - 2, ruler.y + 5);
  assert.ok((await cycle()) > 12);
});

test("what is done in the past keeps nothing of the old future", async () => {
  await open("page.html", "#moves=08");
  /** @param {number} at @param {string[]} buttons */
  const boardAfter = async (at, ...buttons) => {
    // One trip to the browser for each case. The moves of a link follow with no idle cycle between them.
    await tab.evaluate(
      ({ to, selectors }) => {
        dispatchEvent(new Event("hashchange"));
        const slider = /** @type {HTMLInputElement} */ (document.querySelector("#cursor"));
        slider.valueAsNumber = to;
        slider.dispatchEvent(new Event("input"));
        for (const selector of selectors) document.querySelector(selector)?.dispatchEvent(new Event("click"));
        for (let second = 0; second < 3; second += 1) dispatchEvent(new Event("second"));
      },
      { to: at, selectors: [...buttons, "#run"] },
    );
    return board();
  };
  const [two, enter] = [".square:nth-child(3)", "#buttons :last-child"];
  // 0 has been answered by cycle 294, the press for 8 begins at 302, and it has been answered by 320.
  for (const at of [294, 302, 305, 311]) assert.equal(await boardAfter(at, two), "XOX.O....", `cycle ${at}`);
  assert.equal(await boardAfter(320, two), "XOX.O..OX");
  assert.equal(await boardAfter(294, enter), "X...O....");
});

test("the last move is slow only once, digits play from anywhere, and another opponent loses no game", async () => {
  await open("page.html", "#moves=0");
  await press("#again");
  await pass(1);
  assert.equal(await text('#time [aria-pressed="true"]'), "Slow motion");
  await pass(8);
  await tab.keyboard.press("8");
  assert.deepEqual([await board(), await text('#time [aria-pressed="true"]')], ["XO..O...X", "Run"]);
  for (const opponent of ["pic", "original"]) await tab.selectOption("#opponent", opponent);
  await press("#resume");
  assert.deepEqual([await board(), await tab.inputValue("#opponent")], ["XO..O...X", "expert"]);

  // The readout has no row of its own on a laptop, and a phone's waveform reaches the decision.
  const [readout, button] = [await tab.locator(".readout").boundingBox(), await tab.locator("#run").boundingBox()];
  assert.ok(readout && button && readout.y < button.y + button.height);
  await tab.setViewportSize({ width: 375, height: 900 });
  await open("page.html", "#moves=08");
  const ruler = await tab.locator("#ruler").boundingBox();
  assert.ok(ruler);
  await tab.locator("#ruler").evaluate((it) => it.scrollIntoView({ block: "center" }));
  await tab.mouse.click(ruler.x + ruler.width - 2, ((await tab.locator("#ruler").boundingBox())?.y ?? 0) + 5);
  assert.equal(await board(), "XO..O...X");
  await tab.setViewportSize({ width: 1280, height: 900 });
});

test("the panel answers the questions, and the move clock runs out in a real minute", async () => {
  await open();
  await play(0);
  const [reset, enter, zero] = ["#buttons >> text=RESET", "#buttons >> text=ENTER", "#switches button >> nth=0"];
  await press(reset, zero, enter, enter, enter, enter, zero);
  await play(4);
  assert.deepEqual([await board(), await text("#lamps .lit")], ["X...O....", "Your turn (lit)"]);
  await pass(58);
  assert.equal(await text("#status"), "Your turn");
  await pass(4);
  assert.deepEqual([await text("#status"), await text("#reason")], ["The chip won", "The time for the move ran out."]);
  await save("#save-game", "saved/panel.toml");
  await assertLinkHolds();
});

test("games against chance and between two people replay, and have links", async () => {
  await open("page.html", "#opponent=pic&first=machine&moves=wn");
  await pass(1);
  await press("#next-cycle", "#run");
  await play(4);
  await save("#save-game", "saved/pic.toml");
  await assertLinkHolds();
  await tab.selectOption("#opponent", "human");
  await play(4, 0, 8);
  assert.equal(await text("#status"), "Red to move");
  await save("#save-game", "saved/human.toml");
  await assertLinkHolds();
});

test("the test games pass, and one beats the 1997 rules", async () => {
  await open("page.html", "#opponent=original&moves=0");
  await press("#beat");
  assert.match(await text('#checks [data-verdict="to come"]'), /The user wins/);
  assert.equal(
    await text("#status, #watched, #reason"),
    "Watching the 1997 rules lose|The game that beats the 1997 rules|The chip waits for a move.",
  );
  await pass(5);
  assert.notEqual(await text("#reason"), "The user won.");
  await pass(5);
  assert.deepEqual([await text("#reason"), await text('#checks li:not([data-verdict="pass"])')], ["The user won.", ""]);
  await press("#new-game");
  assert.deepEqual([await board(), await tab.inputValue("#minutes")], [".........", "9"]);
  assert.equal(await tab.getAttribute("#digits svg", "aria-label"), "Time set, in minutes: 9");
  await press("#run-all", "#resume");
  assert.deepEqual([await text("#tally"), await board()], ["18 passed, 0 failed", "X...O...."]);
  assert.equal(await text(".square:focus"), "0");

  await press("#games button >> nth=7", "#watch", "#next-state");
  assert.match(await text("#status, #watched, #reason"), /^Watching 08-fork-guard.The fork guard .*The chip asks/);
  await press("#checks button >> text=The user plays 4", "#back-state");
  await play(2);
  assert.equal(await board(), "O.X.X.O..");
  assert.match(await text("#status, #watched, #reason"), /^Your turn..You have stopped watching/);
});

test("a bad file or link loses nothing, and a title stays text", async () => {
  await open("page.html", "#moves=0");
  await upload("bad.toml", "[[game]]\nturns = [{ user = 9 }]", "#alert");
  assert.match(await text("#alert-text"), /^bad.toml .* line 2: `user`: expected a square from 0 to 8, found 9/);
  for (const [fragment, cause] of [
    ["moves=00", "refuses square 0"],
    ["opponent=<b>", 'found "<b>"'],
    ["%", "unknown key"],
  ]) {
    await tab.evaluate((hash) => (location.hash = hash), fragment);
    await tab.waitForSelector(`#alert-text:has-text('${cause}')`);
  }
  assert.equal(await board(), "X...O....");
  const title = "</script><img src=x>";
  await upload("own.toml", `title = '${title}'\n[[game]]\nturns = [{ user = 4, machine = 8 }]`, "#checks strong");
  assert.deepEqual(
    [await text("#test-title"), await text("#checks strong")],
    [title, "Instead, the machine plays 0 by corner."],
  );
  await press("#resume");
  assert.equal(await board(), "X...O....");
});

test("every box of both diagrams has its place, and no arrow runs through one", async () => {
  await open();
  for (const opponent of ["expert", "human"]) {
    await tab.selectOption("#opponent", opponent);
    for (const [view, count] of /** @type {const} */ ([
      ["states", 28],
      ["datapath", 13],
    ])) {
      await press(`#tab-${view}`);
      const found = await tab.$eval(`#${view}-picture`, (picture) => {
        const boxes = [
          .../** @type {NodeListOf<SVGRectElement>} */ (picture.querySelectorAll(".state rect, .block rect")),
        ];
        const crossed = boxes.filter((rectangle) => {
          const box = rectangle.getBBox();
          return [...picture.querySelectorAll("polyline")].some((line) => {
            const points = Array.from({ length: line.getTotalLength() / 20 }, (_, at) =>
              line.getPointAtLength(20 * at),
            );
            return points.some(
              ({ x, y }) => x > box.x + 2 && x < box.x + box.width - 2 && y > box.y + 2 && y < box.y + box.height - 2,
            );
          });
        });
        return [boxes.length, picture.getAttribute("viewBox"), crossed.map((box) => box.parentElement?.textContent)];
      });
      assert.deepEqual(found, [count, "0 0 1000 595", []], `${opponent}, ${view}`);
    }
  }
});

test("axe finds nothing in any view, and a phone need not scroll sideways", async () => {
  await open("page.html", "#moves=08");
  await tab.evaluate(axe.source);
  await press("#share", "#tab-tests", "#games button >> nth=7", "#tab-datapath", '[data-block="datapath.decision"]');
  for (const width of [1280, 360]) {
    await tab.setViewportSize({ width, height: 900 });
    for (const view of ["states", "datapath", "decision", "tests"]) {
      await press(`#tab-${view}`);
      const part = view === "states" ? "html" : `#${view}`;
      const { violations } = /** @type {axe.AxeResults} */ (
        await tab.evaluate(`axe.run("${part}", { resultTypes: ["violations"] })`)
      );
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
        [],
        `${view}, ${width}`,
      );
      assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${view}, ${width}`);
    }
    await press("#theme");
  }
});

test("a user's design has the board, the panel and the waveform", async () => {
  await open("own.html");
  assert.equal(await text("#tabs button"), "Test games");
  await play(0);
  assert.equal(await board(), "X...O....");
  assert.match(await text("#groups dl >> nth=0"), /boardX..\/.O.\/.../);
  await press("#run-all");
  assert.equal(await text("#tally"), "18 passed, 0 failed");
});
