// Starts the page.

import { App } from "./app.js";
import { Design } from "./chip/engine.js";
import { USUAL_ANSWERS } from "./games/link.js";
import { blockView } from "./views/block.js";
import { boardView } from "./views/board.js";
import { datapathView } from "./views/datapath.js";
import { decisionView } from "./views/decision.js";
import { byId } from "./views/dom.js";
import { PREFERS_DARK, frameView, setTheme } from "./views/frame.js";
import { panelView } from "./views/panel.js";
import { sharingView } from "./views/sharing.js";
import { statesView } from "./views/states.js";
import { testsView } from "./views/tests.js";
import { timeView } from "./views/time.js";
import { waveformView } from "./views/waveform.js";

setTheme(PREFERS_DARK.matches);
try {
  /** @type {PageData} */
  const page = JSON.parse(byId("data").textContent);
  const designs = await Promise.all(page.chips.map((chip) => Design.compile(chip)));
  const app = new App(page, designs, USUAL_ANSWERS);
  const inside = designs[0].inside ? [statesView, datapathView, blockView, decisionView] : [];
  const views = [frameView, boardView, panelView, timeView, ...inside, testsView, waveformView];
  app.views = views.map((view) => view(app));
  sharingView(app);
  app.start();
  document.body.dataset.ready = "";
} catch (error) {
  byId("status").textContent = "The chip cannot start";
  byId("reason").textContent = `This page needs a recent browser, with WebAssembly. (${error})`;
  throw error;
}
