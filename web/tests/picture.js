// Takes the manual's picture of the page: node picture.js PAGE.html PICTURE.png

import { pathToFileURL } from "node:url";
import { launchChromium } from "./support.js";

const [page, path] = process.argv.slice(2);
const browser = await launchChromium();
const tab = await browser.newPage({ viewport: { width: 1440, height: 1152 } });
tab.setDefaultTimeout(0);
await tab.goto(`${pathToFileURL(page)}#moves=08`);
await tab.waitForSelector("body[data-ready]");
for (const button of ["#pause", "#back-state", "#back-state", "#back-state"]) await tab.dispatchEvent(button, "click");
await tab.screenshot({ path });
await browser.close();
