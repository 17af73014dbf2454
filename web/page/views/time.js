// The controls of time.

import { byId, control, setAttribute, setText } from "./dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function timeView(app) {
  const paces = /** @type {const} */ (["run", "slow", "pause"]);
  for (const pace of paces) {
    app.onClick(byId(pace), () => {
      const { session } = app;
      if (pace !== "pause" && session.test && session.isAtEnd) session.seek(0);
      session.pace = pace;
    });
  }
  /** @param {() => void} move */
  const paused = (move) => () => {
    app.session.pace = "pause";
    move();
  };
  app.onClick(
    byId("back-state"),
    paused(() => app.session.backState()),
  );
  app.onClick(
    byId("back-cycle"),
    paused(() => app.session.seek(app.session.cursor.cycle - 1)),
  );
  app.onClick(
    byId("next-cycle"),
    paused(() => app.session.step()),
  );
  app.onClick(
    byId("next-state"),
    paused(() => {
      if (!app.session.stepState()) app.remark = "The chip stays as it is until you make a move or press a button.";
    }),
  );
  app.onClick(byId("again"), () => {
    app.session.seek(app.session.latestPress() ?? 0);
    app.session.pace = "slow";
  });
  const slider = control("cursor");
  slider.addEventListener("input", () => app.perform(paused(() => app.session.seek(slider.valueAsNumber))));

  return () => {
    const { cursor, timeline, pace } = app.session;
    for (const id of paces) setAttribute(byId(id), "aria-pressed", id === pace);
    setText(byId("cycle"), cursor.cycle.toLocaleString("en"));
    setText(byId("state"), cursor.notes.state);
    setAttribute(slider, "min", String(timeline.first));
    setAttribute(slider, "max", String(timeline.end));
    slider.valueAsNumber = cursor.cycle;
  };
}
