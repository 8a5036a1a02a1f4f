// The admin's side of the console.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { sampleOf } from "../../../server/web/console/panels/graphs.js";
import { until } from "../support/until.js";
import { withConsole } from "./visitor.js";

const atOnce = { lobbySeconds: 0, countdownSeconds: 0 };
const games = {
  // The seeker is walled off, so the round goes on and fog hides it.
  cellar: {
    rules: "hunt",
    map: ["H...#........", "....#........", "....#.......S"],
    bots: 1,
    roundSeconds: 3600,
    modes: [{ id: "boss" }],
    ...atOnce,
  },
  oval: {
    rules: "race",
    map: [
      [0, 0],
      [300, 0],
      [300, 200],
      [0, 200],
    ],
    bots: 1,
    laps: 100,
    ...atOnce,
  },
};
const seekerColour = "#ff8a5c";

describe("an admin", () => {
  const site = withConsole({ games });

  test("gives the token in the fragment, which leaves the address at once and is in no URL that is sent", async (t) => {
    const player = await site.visit(t, "#create=cellar");
    await player.isPlaying();
    const { adminToken } = site.server;
    const admin = await site.visit(t, `#view=admin&admin=${adminToken}`);
    await admin.sees("private", "[aria-label=Rooms]");
    assert.equal(admin.page.url(), `${site.server.url}/#view=admin`);
    await admin.sees(/^[1-9][\d.]* [µm]s$/, "[aria-label='Tick time'] .values");
    await admin.sees(/^[1-9]/, "[aria-label=Players] .values");
    await admin.sees(/^[1-9][\d.]* k?B\/s$/, "[aria-label=Bandwidth] .values");

    await admin.click(`Watch ${player.room.code}`, "link");
    await admin.click("Messages", "tab");
    await admin.sees('"admin":"…"', ".log");
    assert.ok(!(await admin.page.content()).includes(adminToken));
    assert.deepEqual(
      admin.urls.filter((url) => url.split("#")[0].includes(adminToken)),
      [],
    );

    await admin.page.goBack();
    admin.page.once("dialog", (dialog) => dialog.accept());
    await admin.click(`Close ${player.room.code}`);
    await player.sees("Disconnected");
  });

  test("is refused with a wrong token, and can type the right one", async (t) => {
    const admin = await site.visit(t, "#view=admin&admin=wrong");
    for (const token of ["still wröng ☃", site.server.adminToken]) {
      await admin.page.getByLabel("Admin token").fill(token);
      await admin.click("Unlock");
      await admin.sees(token === site.server.adminToken ? "Tick time" : /token/, "main :is(.graphs, [role=alert])");
    }
    await admin.click("Forget the token");
    await admin.page.getByLabel("Admin token").waitFor();
    admin.forgive(/status of 401/);
  });

  test("pauses and steps a room, starts a mode, changes the difficulty and kicks", async (t) => {
    const player = await site.visit(t, "#create=cellar");
    await player.isPlaying();
    const admin = await site.visit(t, `#watch=${player.room.code}&admin=${site.server.adminToken}`);
    const room = () => site.server.admin("GET", `rooms/${player.room.code}`);
    await admin.click("Pause the room");
    await player.sees("Paused", ".clock");
    const { tick } = await room();
    await admin.click("Step the room");
    await admin.sees(`tick ${tick + 1}`);
    assert.equal((await room()).tick, tick + 1);
    await admin.click("Resume the room");
    await until(async () => (await room()).tick > tick + 2);

    await admin.click("Start boss");
    await player.sees("Boss", ".chips");
    await admin.click("Make seekers smart");
    await until(() => player.room.state.teamDifficulty?.seekers === "smart");
    await admin.click(`Kick ${player.room.state.players[1].name}`);
    await player.sees("Disconnected");
  });

  test("who is playing sees through fog and into minds, only while that tab is chosen", async (t) => {
    const admin = await site.visit(t, "#create=cellar");
    await admin.page.waitForURL(/#room=/);
    const { code } = admin.room;
    const spectators = async () =>
      (await site.server.admin("GET", "rooms")).rooms.find(({ room }) => room === code).spectators;
    await admin.click("Minds", "tab");
    assert.equal(await admin.pixelsOf(seekerColour), 0);
    await admin.page.getByLabel("Admin token").fill(site.server.adminToken);
    await admin.click("Unlock");
    await admin.page.locator(".mind button", { hasText: "seeker" }).click();
    await admin.sees("range 7 · angle 120", ".mind dl");
    await until(async () => (await admin.pixelsOf(seekerColour)) > 20);
    await until(async () => (await spectators()) === 1);
    await admin.click("Room", "tab");
    await until(async () => (await spectators()) === 0 && (await admin.pixelsOf(seekerColour)) === 0);
  });

  test("opens a room of bots, and sees the racing line with a driver's mind", async (t) => {
    const admin = await site.visit(t, `#view=admin&admin=${site.server.adminToken}`);
    await admin.click("Open a room of oval");
    const fastest = "#39ef57";
    await admin.sees("Standings");
    assert.equal(await admin.pixelsOf(fastest), 0);
    await admin.click("Minds", "tab");
    await admin.sees("driver", ".mind");
    await until(async () => (await admin.pixelsOf(fastest)) > 20);
    await admin.click("Room", "tab");
    await until(() => admin.sent.some((text) => text.includes('"on":false')));
  });
});

test("a graph's rates come from the growth of each node's totals, and a restarted or new node adds none", () => {
  const node = (name, ticks, players = 2) => ({
    node: name,
    players,
    spectators: 1,
    ticks,
    tickSeconds: ticks / 1024,
    bytesSent: 100 * ticks,
    bytesReceived: ticks,
  });
  const sample = sampleOf(
    [node("a", 100), node("b", 900), node("gone", 5)],
    [node("a", 140), node("b", 10), node("new", 5000, 7)],
    2,
  );
  assert.deepEqual(sample, { tickSeconds: 1 / 1024, players: 11, spectators: 3, sent: 2000, received: 20 });
});
