// Downloads, and links that carry a position.

import { vcdOf } from "../chip/vcd.js";
import { followLink, fragmentOf } from "../games/link.js";
import { testGameOf } from "../games/record.js";
import { Session } from "../session.js";
import { byId, control, html } from "./dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function sharingView(app) {
  const { page } = app;
  const saveGame = () => download("sitting.toml", [testGameOf(app.session.timeline, page.timing)]);
  app.onClick(byId("save-game"), saveGame, "The test game cannot be written");
  app.onClick(byId("save-vcd"), () => download("sitting.vcd", vcdOf(app.session.timeline, page)));

  const share = () => {
    const { timeline, cursor } = app.session;
    history.replaceState(null, "", fragmentOf(timeline, cursor.cycle, page.timing));
    const field = control("link");
    byId("link-row").hidden = false;
    field.value = location.href;
    field.focus();
    field.select();
  };
  app.onClick(byId("share"), share, "There is no link to this position");

  const follow = () => {
    if (location.hash.length < 2) return;
    const action = () => {
      const { timeline, answers } = followLink(location.hash, app.designs, page);
      app.switchTo(new Session(timeline, page.timing, answers));
    };
    app.perform(action, "The link cannot be followed");
  };
  addEventListener("hashchange", follow);
  follow();
}

/** @param {string} name @param {string[]} pieces */
function download(name, pieces) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
