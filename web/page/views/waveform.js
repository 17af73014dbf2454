// The rows of the GTKWave layout, drawn live. The cursor is the cycle that every view shows.

import { rowOf } from "../chip/rows.js";
import { byId, html, rebuilt, setText } from "./dom.js";
import { Painter } from "./painter.js";

/** @import { App } from "../app.js" */
/** @import { Design } from "../chip/engine.js" */
/** @import { Session } from "../session.js" */

/** The least and the most cycles on show. */
const SPANS = { least: 4, most: 4096 };
const MOVE_CYCLES = 18;

/** @param {App} app */
export function waveformView(app) {
  const ruler = /** @type {HTMLCanvasElement} */ (byId("ruler"));
  const view = { from: 0, span: 0 };
  let isDragging = false;

  /** @param {number} factor */
  const zoom = (factor) => {
    const span = Math.max(SPANS.least, Math.min(Math.round(view.span * factor), SPANS.most));
    const centre = Math.min(app.session.cursor.cycle, view.from + view.span - 1);
    view.from = Math.round(centre - ((centre - view.from) * span) / view.span);
    view.span = span;
  };
  app.onClick(byId("zoom-in"), () => zoom(1 / 2));
  app.onClick(byId("zoom-out"), () => zoom(2));

  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, width } = ruler.getBoundingClientRect();
    app.perform(() => {
      app.session.pace = "pause";
      const place = Math.floor(((event.clientX - left) / width) * view.span);
      app.session.seek(view.from + Math.max(0, Math.min(place, view.span - 1)));
    });
  };
  const area = byId("waves");
  area.addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    isDragging = true;
    event.target.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page.
    if (event.pointerType !== "touch") point(event);
  });
  area.addEventListener("pointermove", (event) => isDragging && event.pointerType !== "touch" && point(event));
  area.addEventListener("pointerup", (event) => isDragging && event.pointerType === "touch" && point(event));
  area.addEventListener("lostpointercapture", () => (isDragging = false));
  area.addEventListener("toggle", () => app.draw(), true);

  const groupsOf = rebuilt(listRows);
  /** The texts of the rows at each cycle on show. @type {Map<number, string[][]>} */
  const samples = new Map();
  const forget = rebuilt((/** @type {Session} */ _session) =>
    rebuilt((/** @type {number} */ _revision) => samples.clear()),
  );

  return () => {
    const { session } = app;
    const { timeline, cursor } = session;
    const groups = groupsOf(session.design);
    // At first a whole move fits, unless the screen is too narrow to read one.
    view.span ||= ruler.clientWidth < 400 ? 8 : Math.max(MOVE_CYCLES, Math.round(ruler.clientWidth / 64));
    view.from = firstOnShow(session, view);
    const last = Math.min(view.from + view.span - 1, timeline.end);

    forget(session)(timeline.revision);
    for (const cycle of samples.keys()) if (cycle < view.from || cycle > last) samples.delete(cycle);
    const cycles = Array.from({ length: last - view.from + 1 }, (_, place) => view.from + place);
    const missing = cycles.filter((cycle) => !samples.has(cycle));
    for (const moment of missing.length > 0 ? timeline.walk(missing[0], missing[missing.length - 1]) : []) {
      samples.set(
        moment.cycle,
        groups.map(({ rows }) => rows.map((row) => row.text(moment))),
      );
    }

    new Painter(ruler, view).ruler(cursor.cycle);
    groups.forEach(({ details, canvas, rows, values }, group) => {
      if (!details.open) return;
      const painter = new Painter(canvas, view);
      painter.grid(cursor.cycle);
      rows.forEach((row, place) => {
        setText(values[place], row.kind === "clock" ? "" : row.text(cursor));
        const texts = cycles.map((cycle) => samples.get(cycle)?.[group][place] ?? "");
        painter.row(row.kind, texts, place / rows.length, 1 / rows.length);
      });
    });
  };
}

/** The window follows the cursor. While the chip idles, it stays on the latest move:
 * on its start, or on the reply if there is no room for both.
 * @param {Session} session @param {{ from: number, span: number }} view */
function firstOnShow({ cursor: { cycle }, timeline, pace, isAtEnd, event }, { from, span }) {
  let first = cycle < from ? cycle - Math.floor(span / 2) : Math.max(from, cycle - span + 1);
  if (pace === "run" && isAtEnd) first = Math.min(Math.max(event.start, event.lastMark - span + 1), cycle - span + 1);
  return Math.max(timeline.first, Math.min(first, timeline.end - span + 1));
}

/** @param {Design} design */
function listRows(design) {
  const groups = design.data.groups.map(({ name, open, rows: data }) => {
    const rows = data.map((row) => rowOf(design, row, name));
    const values = rows.map(() => html("dd"));
    const list = html("dl", {}, ...rows.flatMap(({ label }, place) => [html("dt", {}, label), values[place]]));
    const canvas = html("canvas", { role: "img", "aria-label": `The waveforms of the group “${name}”` });
    const details = html(
      "details",
      {},
      html("summary", {}, name),
      html("div", { class: "lanes" }, list, html("div", {}, canvas)),
    );
    details.open = open;
    return { details, canvas, rows, values };
  });
  byId("groups").replaceChildren(...groups.map(({ details }) => details));
  return groups;
}
