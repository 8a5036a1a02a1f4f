// The console's script time for a frame with 1,000 moving entities on screen, from a real server in Chromium.
// Run it with `node tests/bench/console_frames.js`.
import { launchBrowser, openPage } from "../clients/support/browser.js";
import { startServer } from "../clients/support/server.js";

const frames = 100;
const tickRate = 20;
const [width, height] = [80, 50];
const cellAt = (x, y) => (x === 1 && y === 1 ? "P" : x % 8 === 4 && y % 8 > 3 ? "#" : ".");
const crowd = {
  rules: "sandbox",
  tickRate,
  map: Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cellAt(x, y)).join("")),
  lobbySeconds: 0,
  countdownSeconds: 0,
  bots: 99,
  npcs: [
    { kind: "guard", count: 100, strategy: "guard" },
    ...["hen", "hare", "villager", "dragon"].map((kind) => ({ kind, count: 200, strategy: "randomWalk" })),
  ],
};

/** Runs in the page: the number of sprites and patches of ground in the next frame. */
async function countImages() {
  const { prototype } = CanvasRenderingContext2D;
  const { drawImage } = prototype;
  let count = 0;
  prototype.drawImage = function (...parts) {
    count++;
    drawImage.apply(this, parts);
  };
  while (count === 0) await new Promise(requestAnimationFrame);
  prototype.drawImage = drawImage;
  return count;
}

/** Runs in the page. */
async function waitFrames(count) {
  while (count-- > 0) await new Promise(requestAnimationFrame);
}

/** Processor time, from Chromium's trace, so that a busy machine changes it little. */
async function measure(browser, page, label) {
  await page.evaluate(waitFrames, frames / 2);
  const images = await page.evaluate(countImages);
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.evaluate(waitFrames, frames);
  const calls = JSON.parse(await browser.stopTracing()).traceEvents.filter(
    ({ name, tdur }) => name === "FunctionCall" && tdur,
  );
  const from = (file) => calls.filter(({ args }) => args.data.url?.endsWith(file)).map(({ tdur }) => tdur / 1000);
  const sum = (times) => times.reduce((total, time) => total + time, 0);
  const times = from("theatre.js").sort((a, b) => a - b);
  const ticks = ((calls.at(-1).ts - calls[0].ts) / 1e6) * tickRate;
  console.table({
    [label]: {
      images,
      frames: times.length,
      "mean ms": Number((sum(times) / times.length).toFixed(2)),
      "95% ms": Number(times[Math.floor(0.95 * times.length)].toFixed(2)),
      "messages, ms a tick": Number((sum(from("connection.js")) / ticks).toFixed(2)),
    },
  });
}

const server = await startServer({ games: { crowd } });
const browser = await launchBrowser();
try {
  const { page } = await openPage(browser, `${server.url}/#create=crowd&admin=${server.adminToken}`, {
    viewport: { width: 1280, height: 720 },
  });
  await page.getByText("Standings").waitFor();
  // Out to the whole map, so that nothing is off the screen.
  await page.locator(".arena canvas").hover();
  for (let notch = 0; notch < 12; notch++) await page.mouse.wheel(0, 100);
  await measure(browser, page, "playing");
  await page.getByRole("tab", { name: "Minds" }).click();
  await measure(browser, page, "playing, with minds");
} finally {
  await browser.close();
  await server.stop();
}
