// The console's script time for a frame with 1,000 moving entities on screen, from a real server in Chromium.
// Run it with `node tests/bench/console_frames.js`.
import { setTimeout as sleep } from "node:timers/promises";

import { launchBrowser, openPage } from "../clients/support/browser.js";
import { startServer } from "../clients/support/server.js";

const seconds = 5;
const [width, height] = [80, 50];
const cellAt = (x, y) => (x === 1 && y === 1 ? "P" : x % 8 === 4 && y % 8 > 3 ? "#" : ".");
const crowd = {
  rules: "sandbox",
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

/** Runs in the page. A frame that is drawn starts by filling the whole canvas, and one that is skipped does not count. */
function countFrames() {
  const { prototype } = CanvasRenderingContext2D;
  const { fillRect } = prototype;
  window.drawnFrames = 0;
  prototype.fillRect = function (x, y, wide, tall) {
    if (wide === this.canvas.width) window.drawnFrames++;
    fillRect.call(this, x, y, wide, tall);
  };
}

async function measure(page, session, label) {
  await sleep(2000);
  const images = await page.evaluate(countImages);
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return {
      script: metrics.find(({ name }) => name === "ScriptDuration").value,
      frames: await page.evaluate(() => window.drawnFrames),
    };
  };
  const before = await read();
  await sleep(1000 * seconds);
  const after = await read();
  const frames = after.frames - before.frames;
  const milliseconds = (1000 * (after.script - before.script)) / frames;
  console.log(`${label}: ${milliseconds.toFixed(2)} ms of script a frame (${frames} frames of ${images} images)`);
}

const server = await startServer({ games: { crowd } });
const browser = await launchBrowser();
try {
  const { page } = await openPage(browser, `${server.url}/#create=crowd&admin=${server.adminToken}`, {
    viewport: { width: 1280, height: 720 },
  });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.getByText("Standings").waitFor();
  await page.evaluate(countFrames);
  // Out to the whole map, so that nothing is off the screen.
  await page.locator(".arena canvas").hover();
  for (let notch = 0; notch < 12; notch++) await page.mouse.wheel(0, 100);
  await measure(page, session, "playing");
  await page.getByRole("tab", { name: "Minds" }).click();
  await measure(page, session, "playing, with minds");
} finally {
  await browser.close();
  await server.stop();
}
