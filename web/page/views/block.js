// One block: its job, its ports as they are now, and its Verilog.

import { valueOf } from "./datapath.js";
import { byId, html, rebuilt, setText, withCode } from "./dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function blockView(app) {
  /** The block's path, which outlasts a change of opponent. */
  let chosen = "";
  /** @param {Event} event */
  const choose = ({ target }) => {
    const path = target instanceof Element && target.closest("[data-block]")?.getAttribute("data-block");
    if (!path) return;
    app.perform(() => (chosen = path));
    byId("block-name").focus({ preventScroll: true });
    byId("block").scrollIntoView({ block: "nearest" });
  };
  byId("views").addEventListener("click", choose);
  byId("datapath-picture").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(event);
  });
  app.onClick(byId("block-close"), () => {
    byId(byId("states").hidden ? "tab-datapath" : "tab-states").focus();
    chosen = "";
  });

  const portsOf = rebuilt((/** @type {string} */ _key) => describeBlock(app, chosen));
  return () => {
    const ports = portsOf(`${app.session.design.name} ${chosen}`);
    byId("block").hidden = !ports || (byId("datapath").hidden && byId("states").hidden);
    for (const { signals, value } of ports ?? []) setText(value, valueOf(app.session.cursor.engine, signals));
  };
}

/** Returns the cells for the ports' values, if there is such a block. @param {App} app @param {string} path */
function describeBlock({ page, session }, path) {
  const { data, inside } = session.design;
  /** @param {number} parent @param {string} name */
  const child = (parent, name) => data.blocks.findIndex((it) => it[0] === name && it[1] === parent);
  const block = path.split(".").reduce(child, 0);
  const module = page.modules[inside?.moduleOf[block] ?? -1];
  for (const node of byId("datapath-picture").querySelectorAll(".block")) {
    node.classList.toggle("chosen", node.getAttribute("data-block") === path);
  }
  if (!module) return undefined;

  byId("block-name").textContent = path;
  const paragraphs = module.doc.replace(/\[(`[^`]*`)\](\([^)]*\))?/g, "$1").split("\n\n");
  byId("block-job").replaceChildren(...paragraphs.map((text) => html("p", {}, ...withCode(text))));
  const pieces = module.text.split(/(\/\/.*)/).map((it, index) => (index % 2 ? html("span", {}, it) : it));
  byId("verilog").replaceChildren(...pieces);
  const parts = data.blocks.flatMap(([name, parent], index) =>
    parent === block && inside?.moduleOf[index] !== null
      ? html("button", { type: "button", "data-block": `${path}.${name}` }, name)
      : [],
  );
  byId("block-parts").replaceChildren(...(parts.length > 0 ? ["Inside it:", ...parts] : []));

  /** @type {Map<string, { signals: number[], value: HTMLElement }>} */
  const ports = new Map();
  data.signals.forEach(([name, owner, , kind], signal) => {
    if (owner !== block || (kind !== "in" && kind !== "out")) return;
    const label = `${kind} ${name.replace(/\$\d+$/, "").replaceAll("$", ".")}`;
    const port = ports.get(label) ?? { signals: /** @type {number[]} */ ([]), value: html("dd") };
    port.signals.push(signal);
    ports.set(label, port);
  });
  byId("block-ports").replaceChildren(...[...ports].flatMap(([label, { value }]) => [html("dt", {}, label), value]));
  return [...ports.values()];
}
