// The system's Chromium, driven by Playwright.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

/** Gives a Playwright `Browser`. Call `close()` when done. */
export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH; install Debian's package chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page with storage of its own. `problems` collects its uncaught errors and what it logs as errors. */
export async function openPage(browser, url, contextOptions = {}) {
  const page = await (await browser.newContext(contextOptions)).newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(url);
  return { page, problems };
}
