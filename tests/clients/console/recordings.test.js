// Opening recordings and scrubbing through them.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { constants, gunzipSync, gzipSync } from "node:zlib";

import { colourOfWord } from "../../../server/web/console/draw/colours.js";
import { until } from "../support/until.js";
import { withConsole } from "./visitor.js";

const coins = [2, 4, 6, 8].map((column) => [column, 0]);
const lane = {
  rules: "sandbox",
  map: ["P........."],
  pickups: [{ kind: "coin", at: coins }],
  record: true,
  lobbySeconds: 0,
  countdownSeconds: 0,
};

/** A game with rules of its own and no map, in which one comet is at x = the tick. */
function cometLines(ticks, header = {}) {
  const comet = { kind: "comet", x: 0, y: 0, heading: 0, speed: 20 };
  const state = {
    phase: "playing",
    round: 1,
    players: {},
    entities: { 1: comet },
    modes: {},
    standings: [],
    you: {},
    custom: { orbit: 0 },
  };
  const messages = [
    { type: "recording", format: 1, protocol: 1, game: "sky", rules: "orbits", tickRate: 20, round: 1, ...header },
    { type: "world", rules: "orbits" },
    { type: "snapshot", tick: 0, state },
    ...Array.from({ length: ticks }, (_, index) => {
      const tick = index + 1;
      // Members come and go, so that a seek which leaves one behind shows.
      const patch = {
        entities: { 1: { x: tick } },
        custom: { orbit: tick, [`star${tick % 7}`]: tick % 14 < 7 ? "é" : null },
      };
      return { type: "tick", tick, patch, hash: Math.sin(tick).toString(36) };
    }),
    { type: "end", tick: ticks, reason: "round" },
  ];
  return messages.map((message) => `${JSON.stringify(message)}\n`).join("");
}

describe("a recording", () => {
  const site = withConsole({ games: { lane } });

  async function openFile(visitor, buffer) {
    await visitor.page
      .getByLabel("Recording file")
      .setInputFiles({ name: "sky.jsonl.gz", mimeType: "application/gzip", buffer });
  }

  /** Runs `use(Recording, bytes, argument)` in a page, since browsers' decompression differs from Node's. */
  async function inPage(t, use, buffer, argument) {
    const { page } = await site.visit(t, "#view=recordings");
    const reader = await page.evaluateHandle(
      async () => (await import("./source/server/web/console/recording.js")).Recording,
    );
    return page.evaluate(use, { Recording: reader, bytes: [...buffer], argument });
  }

  test("from the server's list shows the score as it was at each tick", async (t) => {
    const visitor = await site.visit(t, `#create=lane&admin=${site.server.adminToken}`);
    await visitor.isPlaying();
    await visitor.holds(["ArrowRight"], ({ score }) => score === 4);
    const scoredBy = visitor.room.tick;
    await until(() => visitor.room.now > scoredBy + 5);
    await visitor.click("Leave", "link");
    const name = await until(async () => {
      const [first] = (await site.server.admin("GET", "recordings")).recordings;
      const headers = { Authorization: `Bearer ${site.server.adminToken}` };
      const file =
        first &&
        (await (await fetch(`${site.server.url}/api/admin/recordings/${first.name}`, { headers })).arrayBuffer());
      return file && gunzipSync(file, { finishFlush: constants.Z_SYNC_FLUSH }).includes('"type":"end"') && first.name;
    });
    await visitor.click("Recordings", "link");
    await visitor.click(`Open ${name}`, "link");
    for (const [tick, score] of [
      [scoredBy, /^4$/],
      [1, /^0$/],
      [scoredBy, /^4$/],
    ]) {
      await visitor.page.getByLabel("Tick").fill(String(tick));
      await visitor.sees(score, "[aria-label=Standings]");
    }
  });

  test("of anybody's rules opens from a file with no token, is drawn, steps by key and plays to its end", async (t) => {
    const visitor = await site.visit(t, "#view=recordings");
    await openFile(visitor, gzipSync(cometLines(600)));
    await visitor.page.getByLabel("Tick").fill("400");
    await visitor.sees(/^400$/, ".hud");
    await visitor.sees("0:20.0 / 0:30.0");
    assert.ok((await visitor.pixelsOf(colourOfWord("comet"))) > 20);
    await visitor.page.keyboard.press("ArrowLeft");
    await visitor.sees(/^399$/, ".hud");
    await visitor.page.getByLabel("Speed").selectOption("8");
    await visitor.click("Play");
    await visitor.sees(/^600$/, ".hud");
  });

  test("that cannot be read is refused with the cause, and one that is cut short says so", async (t) => {
    const visitor = await site.visit(t, "#view=recordings");
    const files = [
      [Buffer.from(""), "it is not a recording"],
      [gzipSync("<h1>hello</h1>\n"), "it is not a recording"],
      [gzipSync(cometLines(5, { format: 2 })), "it has format 2"],
      [gzipSync(cometLines(5, { protocol: 2 })), "protocol 2"],
      [Buffer.from(cometLines(5).slice(0, 200)), "it ends before its first tick"],
    ];
    for (const [buffer, cause] of files) {
      await openFile(visitor, buffer);
      await visitor.sees(cause, "[role=alert]");
      await visitor.click("All recordings", "link");
    }
    await openFile(visitor, gzipSync(cometLines(600)).subarray(0, 3000));
    await visitor.sees("cut short");
  });

  test("that is cut at any byte keeps every whole tick before the cut", async (t) => {
    const file = gzipSync(cometLines(2500));
    const cuts = Array.from(
      { length: 12 },
      (_, index) => file.length - 1 - Math.floor((index * (file.length - 1000)) / 11),
    );
    const ticks = await inPage(
      t,
      ({ Recording, bytes, argument }) =>
        Promise.all(argument.map(async (cut) => (await Recording.read(new Uint8Array(bytes.slice(0, cut)))).lastTick)),
      file,
      cuts,
    );
    const wholeLines = (cut) =>
      String(gunzipSync(file.subarray(0, cut), { finishFlush: constants.Z_SYNC_FLUSH }))
        .split("\n")
        .slice(0, -1);
    assert.deepEqual(
      ticks,
      cuts.map((cut) => JSON.parse(wholeLines(cut).at(-1)).tick),
    );
  });

  test("gives the same state at a tick, whatever the seeks before it", async (t) => {
    const ticks = [0, 1000, ...Array.from({ length: 200 }, (_, index) => (index ** 3 * 7919) % 1001), 999, 1000, 0, 1];
    const states = await inPage(
      t,
      async ({ Recording, bytes, argument }) => {
        const recording = await Recording.read(new Uint8Array(bytes));
        return argument.map((tick) => recording.seek(tick) && structuredClone(recording.replica.state.custom));
      },
      gzipSync(cometLines(1000)),
      ticks,
    );
    const customAt = (tick) => {
      const custom = { orbit: tick };
      for (let past = Math.max(1, tick - 6); past <= tick; past++) if (past % 14 < 7) custom[`star${past % 7}`] = "é";
      return custom;
    };
    assert.deepEqual(states, ticks.map(customAt));
  });
});
