// A person at the console. What their page knows is read from its socket, so the console needs no hooks for tests.
import assert from "node:assert/strict";
import { after, before } from "node:test";

import { Replica } from "../../../protocol/clients/js/src/index.js";
import { launchBrowser, openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";
import { until } from "../support/until.js";

/** The smallest at which the side panel is on show. With no GPU, every pixel costs. */
const viewport = { width: 780, height: 490 };

/** Runs in the page. Notices fade, so each is noted as it appears. */
function noteNotices() {
  window.notices = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    window.notices.push(...added.filter((node) => node.classList?.contains("notice")).map((node) => node.textContent));
  }).observe(document, { childList: true, subtree: true });
}

/** Runs in the page. Sixty frames a second on several pages would starve the server of a machine with no GPU. */
function slowFrames() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => setTimeout(() => request(callback), 100);
}

class Visitor {
  /** The room, as the messages to the page have it. */
  room = new Replica();
  sent = [];
  /** Of every request and socket. */
  urls = [];

  constructor(page, problems) {
    this.page = page;
    this.problems = problems;
    page.on("request", (request) => this.urls.push(request.url()));
    page.on("websocket", (socket) => {
      this.urls.push(socket.url());
      socket.on("framereceived", ({ payload }) => this.room.receive(JSON.parse(payload)));
      socket.on("framesent", ({ payload }) => this.sent.push(payload));
    });
  }

  /** The last input that it sent. */
  get input() {
    return JSON.parse(this.sent.findLast((text) => text.includes('"input"')) ?? "{}");
  }

  click(name, role = "button") {
    return this.page.getByRole(role, { name, exact: true }).click();
  }

  sees(text, within = "body") {
    return this.page.locator(within).getByText(text).first().waitFor();
  }

  isTold(text) {
    return this.page.waitForFunction((wanted) => window.notices.includes(wanted), text, { polling: 50 });
  }

  isPlaying() {
    return until(() => this.room.state.phase === "playing" && this.room.me);
  }

  /** Holds keys down until the server has applied them and the condition holds. */
  async holds(keys, condition) {
    const before = this.sent.length;
    const applied = () => this.sent.slice(before).some((text) => JSON.parse(text).seq <= this.room.ack);
    for (const key of keys) await this.page.keyboard.down(key);
    await until(() => applied() && this.room.me && condition(this.room.me));
    for (const key of keys) await this.page.keyboard.up(key);
  }

  /** How many of the picture's pixels have exactly this colour, given as #rrggbb. */
  pixelsOf(colour) {
    return this.page.locator(".arena canvas").evaluate(
      (canvas, wanted) => {
        const pixels = new DataView(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        let count = 0;
        for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) >>> 8 === wanted) count++;
        return count;
      },
      parseInt(colour.slice(1), 16),
    );
  }

  /** Takes the errors that Chromium itself logs for a refused request off the list of problems. */
  forgive(pattern) {
    this.problems.splice(0, Infinity, ...this.problems.filter((problem) => !pattern.test(problem)));
  }
}

/** Gives the tests of a `describe` a `server` and a way to `visit` it. A page that logs an error fails its test. */
export function withConsole(serverOptions) {
  let browser;
  const site = {
    /** `address` is relative to the server's. */
    async visit(t, address = "", contextOptions = {}) {
      const { page, problems } = await openPage(browser, "about:blank", { viewport, ...contextOptions });
      page.setDefaultTimeout(60_000);
      const visitor = new Visitor(page, problems);
      t.after(async () => {
        await page.context().close();
        assert.deepEqual(problems, []);
      });
      await Promise.all([noteNotices, slowFrames].map((script) => page.addInitScript(script)));
      await page.goto(new URL(address, site.server.url).href);
      return visitor;
    },
  };
  before(async () => {
    site.server = await startServer(serverOptions);
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    await site.server?.stop();
  });
  return site;
}

/** Whether an entity faces a heading. */
export const faces = (heading) => (entity) => Math.cos(entity.heading - heading) > 0.99;
