// What is around the views: the header, the theme, the tabs and the alert.

import { byId, control, html, setAttribute, setText } from "./dom.js";

/** @import { App } from "../app.js" */

export const PREFERS_DARK = matchMedia("(prefers-color-scheme: dark)");

/** @param {boolean} isDark */
export function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

/** @param {App} app */
export function frameView(app) {
  const [first] = app.designs;
  byId("version").textContent = app.page.version;
  if (!first.inside) {
    document.title = `${first.name} · Tic-Tac-Toe Master`;
    byId("tagline").textContent = `The design “${first.name}”, simulated clock cycle by clock cycle.`;
    for (const element of document.querySelectorAll("[data-inside]")) element.remove();
    // With nothing else to see inside, the waveform comes first.
    byId("views").before(byId("waveform"));
  }

  const isDark = () => document.documentElement.dataset.theme === "dark";
  app.onClick(byId("theme"), () => setTheme(!isDark()));
  PREFERS_DARK.addEventListener("change", ({ matches }) => app.perform(() => setTheme(matches)));
  addEventListener("resize", () => app.draw());
  app.onClick(byId("alert-close"), focusBoard);

  const tabs = [...byId("tabs").querySelectorAll("button")];
  tabs.forEach((tab, place) => {
    app.onClick(tab, () => showTab(tab.id));
    tab.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: place - 1, ArrowRight: (place + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      tabs.at(to)?.focus();
      tabs.at(to)?.click();
    });
  });
  showTab(tabs[0].id);

  const settings = ["symbol", "first", "minutes"].map(control);
  for (let minutes = 1; minutes <= 9; minutes += 1) settings[2].append(html("option", {}, String(minutes)));
  const opponent = first.inside && control("opponent");
  opponent?.append(...app.designs.map(({ name }) => html("option", {}, name)));
  const restart = () => {
    const [symbol, starter, minutes] = settings.map((setting) => setting.value);
    app.switchTo(app.newSession(app.design(opponent?.value), { symbol, first: starter, minutes: Number(minutes) }));
  };
  for (const setting of [...settings, opponent]) setting?.addEventListener("change", () => app.perform(restart));

  /** @type {unknown} */
  let shown;
  return () => {
    setAttribute(byId("theme"), "aria-pressed", isDark());
    if (shown === app.session) return;
    shown = app.session;
    const { answers } = app;
    const { design } = app.session;
    [answers.symbol, answers.first, answers.minutes].forEach((it, place) => (settings[place].value = String(it)));
    if (!opponent) return;
    opponent.value = design.name;
    setText(byId("about"), `${design.name}: ${design.inside?.about}.`);
  };
}

/** For a button that hides itself, which would otherwise leave the keyboard's focus nowhere. */
export function focusBoard() {
  byId("board").querySelector("button")?.focus({ preventScroll: true });
}

/** @param {string} id */
export function showTab(id) {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    setAttribute(tab, "aria-selected", tab.id === id);
    tab.tabIndex = tab.id === id ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "").hidden = tab.id !== id;
  }
}
