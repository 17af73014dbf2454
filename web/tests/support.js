// What the tests share. `cli/tests/commands/page.rs` runs them, in a folder that holds their input.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Design } from "../page/chip/engine.js";

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The chips of a page that `tttm page` wrote. @param {string} path */
export async function chipsOf(path) {
  const json = /<script id="data" type="application\/json">(.*?)<\/script>/s.exec(readFileSync(path, "utf8"));
  /** @type {PageData} */
  const page = JSON.parse(json?.[1] ?? "");
  return { page, designs: await Promise.all(page.chips.map((chip) => Design.compile(chip))) };
}

export async function launchChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH; install it, or name it in CHROMIUM");
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"], timeout: 0 });
}
