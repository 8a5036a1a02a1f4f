// Two people play each bundled game in Chromium, through a restart of the server.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { until } from "../support/until.js";
import { faces, withConsole } from "./visitor.js";

async function walk(visitor) {
  await visitor.holds(["ArrowLeft"], faces(Math.PI));
  await visitor.holds(["KeyS"], faces(Math.PI / 2));
}

async function drive(visitor) {
  const { heading } = await until(() => visitor.room.me);
  await visitor.holds(
    ["ArrowLeft", "ArrowUp"],
    (car) => visitor.input.steer === 1 && visitor.input.throttle === 1 && !faces(heading)(car),
  );
}

async function switchPoints(visitor) {
  for (const [key, turn] of [
    ["ArrowLeft", "left"],
    ["ArrowRight", "right"],
  ]) {
    let shown = false;
    const stop = visitor.room.on("hud", (hud) => (shown ||= hud.turn === turn));
    // A junction can spend a choice in the tick that it is made, and the HUD then never has it.
    await until(async () => shown || void (await visitor.page.keyboard.press(key)));
    stop();
  }
}

/** The options keep a round going for as long as a slow machine needs. `colour` is one that only its picture has. */
const games = {
  hunt: {
    play: walk,
    options: "roundSeconds=3600&difficulty=dumb",
    team: "&team=seekers",
    mode: ["dusk", "Dusk"],
    colour: "#2f5a4c",
  },
  race: { play: drive, options: "laps=100", mode: ["rain", "Rain"], colour: "#34393f" },
  rail: { play: switchPoints, options: "tokensToWin=1000", mode: ["express", "Express"], colour: "#33613f" },
  sandbox: { play: walk, options: "roundSeconds=3600", mode: ["market-day", "Market day"], colour: "#37663f" },
  flags: { play: walk, options: "roundSeconds=3600&difficulty=dumb", mode: ["alarm", "Alarm"], colour: "#4cc2ff" },
};

describe("the bundled games", () => {
  const site = withConsole();

  for (const [game, { play, options, team = "", mode, colour }] of Object.entries(games)) {
    test(`two pages share ${game} by its link, play by keys, see a mode start, and outlast a restart`, async (t) => {
      const host = await site.visit(t, `#create=${game}&lobbySeconds=0&${options}${team}`);
      await host.page.waitForURL(/#room=/);
      const friend = await site.visit(t, host.page.url() + team);
      const both = (act) => Promise.all([host, friend].map(act));
      await both((visitor) => visitor.isPlaying());
      assert.equal(friend.room.code, host.room.code);
      await both(play);
      await until(async () => (await friend.pixelsOf(colour)) > 20);

      await host.click(`Start ${mode[0]}`);
      await both((visitor) => visitor.isTold(`${mode[1]} started`));

      const seats = await both((visitor) => visitor.room.playerId);
      await site.server.kill();
      await both((visitor) => visitor.sees("Connection lost"));
      await site.server.start();
      await both((visitor) => visitor.page.getByText("Connection lost").waitFor({ state: "hidden" }));
      await both(play);
      assert.deepEqual(await both((visitor) => visitor.room.playerId), seats);
      // Chromium logs each attempt that finds the port closed, and no page can stop it.
      await both((visitor) => visitor.forgive(/^WebSocket connection to '.*' failed/));
      await both((visitor) => visitor.click("Leave", "link"));
    });
  }

  test("Play on the first page starts a round with no wait in the lobby", async (t) => {
    const visitor = await site.visit(t);
    await visitor.click("Play race", "link");
    await visitor.sees("km/h");
    await until(() => visitor.sent.some((text) => JSON.parse(text).type === "start"));
    await visitor.isPlaying();
  });
});
