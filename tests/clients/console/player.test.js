// The player's side of the console, on small games that start at once.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, test } from "node:test";

import { until } from "../support/until.js";
import { faces, withConsole } from "./visitor.js";

const markup = '<img src=x onerror="alert(1)"><b>&amp;';
const atOnce = { lobbySeconds: 0, countdownSeconds: 0 };
const yard = { rules: "sandbox", map: ["P.........", ...Array(7).fill("..........")], ...atOnce };
const games = {
  yard,
  duet: { ...yard, seats: 1 },
  oval: {
    rules: "race",
    map: [
      [0, 0],
      [300, 0],
      [300, 200],
      [0, 200],
    ],
    bots: 0,
    ...atOnce,
  },
  stall: {
    ...yard,
    description: markup,
    script: "stall.lua",
    resultsSeconds: 3600,
    npcs: [{ kind: "<i>pedlar", at: [5, 5] }],
  },
};
const stall = `
function game.actions.haggle(ctx)
  ctx.entity.hud.set("price", [[${markup}]])
  ctx.entity.hud.prompt([[${markup}]])
  return false, [[no ${markup}]]
end
function game.actions.shut(ctx)
  ctx.entity.award(7)
  ctx.room.endRound()
end`;

describe("a player", () => {
  const site = withConsole({ games, files: { "stall.lua": stall } });

  test("sees names, script text and errors as they were typed, never as markup", async (t) => {
    const visitor = await site.visit(t);
    await visitor.sees(markup, ".games");
    await visitor.page.getByLabel("Your name").fill(markup);
    await visitor.click("Play stall", "link");
    await visitor.isPlaying();
    await visitor.sees(markup, "[aria-label=Standings]");
    await visitor.page.keyboard.press("Space");
    await visitor.sees(markup, ".hud");
    await visitor.isTold(markup);
    await visitor.isTold(`no ${markup}`);
    await visitor.click("Shut");
    await visitor.sees(markup, ".results h2");
    await visitor.sees(/^7$/, ".results");
    await visitor.click("Messages", "tab");
    await visitor.sees("onerror", ".log");
    assert.equal(await visitor.page.locator("main :is(img, i)").count(), 0);
  });

  test("gets a page whose policy refuses inline script, and that loads nothing from elsewhere", async (t) => {
    const visitor = await site.visit(t, "#play=yard");
    await visitor.isPlaying();
    assert.deepEqual([...new Set(visitor.urls.map((url) => new URL(url).host))], [new URL(site.server.url).host]);
    const policy = (await fetch(site.server.url)).headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'; script-src 'self'; style-src 'self';/);
    assert.equal((await fetch(`${site.server.url}/source/server/games/hunt/game.json`)).status, 404);
  });

  test("opens a private room with options, whose lobby shows the link and lets the host start", async (t) => {
    const host = await site.visit(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
    await host.click("New oval room");
    await host.page.getByLabel("Laps").fill("7");
    await host.page.getByLabel("Difficulty").selectOption("smart");
    await host.click("Create");
    await host.click("Copy link");
    await host.isTold("The link to this room is copied");
    assert.equal(
      await host.page.evaluate(() => navigator.clipboard.readText()),
      `${site.server.url}/#room=${host.room.code}`,
    );
    assert.deepEqual([host.room.state.phase, host.room.state.laps, host.room.state.difficulty], ["lobby", 7, "smart"]);
    await host.click("Start now");
    await host.isPlaying();
    await host.click("Make all bots dumb");
    await until(() => host.room.state.difficulty === "dumb");
  });

  test("keeps the seat over a reload, and gives it up on leaving", async (t) => {
    const visitor = await site.visit(t, "#create=yard&public");
    await visitor.page.waitForURL(/#room=/);
    await visitor.page.reload();
    await visitor.sees("Standings");
    await visitor.holds(["ArrowDown"], ({ y }) => y > 1);
    assert.deepEqual(Object.keys(visitor.room.state.players), ["1"]);
    await visitor.click("Leave", "link");
    await until(async () => !(await (await fetch(`${site.server.url}/api/rooms`)).text()).includes(visitor.room.code));
  });

  test("is offered a full room to watch, and finds it in the list", async (t) => {
    const player = await site.visit(t, "#play=duet");
    await player.isPlaying();
    const late = await site.visit(t, `#room=${player.room.code}`);
    await late.click("Watch instead", "link");
    await late.sees(player.room.state.players[1].name, "[aria-label=Standings]");
    assert.equal(late.room.playerId, undefined);
    await late.click("Leave", "link");
    await late.click(`Watch ${player.room.code}`, "link");
    await late.sees("Standings");
    await player.click("Leave", "link");
    await late.sees("Disconnected");
  });

  test("is told why a room cannot be entered", async (t) => {
    const visitor = await site.visit(t, `#play=${encodeURIComponent("<b>chess")}`);
    await visitor.sees("<b>chess", "[role=alert]");
  });

  test("sends a message by hand and sees the reply, in a log that hides the seat's token", async (t) => {
    const visitor = await site.visit(t, "#create=yard");
    await visitor.click("Messages", "tab");
    const box = visitor.page.getByLabel("Message", { exact: true });
    await box.clear();
    await box.pressSequentially('{"type": "wasd"}');
    await box.press("Enter");
    await visitor.sees("unknown_type", ".log");
    await visitor.sees('"token":"…"', ".log");
    assert.ok(!visitor.sent.some((text) => /"move":\[(?!0,0)/.test(text)), "typing moved the player");
  });

  test("walks with the touch stick, and drives with two fingers on the buttons", async (t) => {
    const visitor = await site.visit(t, "#create=yard", {
      viewport: { width: 360, height: 560 },
      hasTouch: true,
      isMobile: true,
    });
    const session = await visitor.page.context().newCDPSession(visitor.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const spot = async (label, across = 0.5) => {
      const { x, y, width, height } = await visitor.page.getByLabel(label, { exact: true }).boundingBox();
      return { x: x + width * across, y: y + height / 2, id: label.length };
    };
    await visitor.isPlaying();
    await touch("touchStart", await spot("Move", 0.95));
    await until(() => visitor.room.me.x > 1);
    await touch("touchEnd");
    await until(() => visitor.input.move.join() === "0,0");
    await visitor.page.getByRole("button", { name: "Lure" }).tap();
    await until(() => visitor.room.hud.lureReadyAt);
    assert.equal(visitor.sent.filter((text) => text.includes('"lure"')).length, 1);

    await visitor.page.goto(`${site.server.url}/#create=oval`);
    await touch("touchStart", await spot("Go"), await spot("Right"));
    await until(() => visitor.input.throttle === 1 && visitor.input.steer === -1 && visitor.room.me?.speed > 1);
    await touch("touchEnd");
    await until(() => visitor.input.throttle === 0 && visitor.input.steer === 0);
  });

  test("walks, acts and drives with a gamepad", async (t) => {
    const visitor = await site.visit(t, "#create=yard");
    // No browser can be given a gamepad, so the page's way of asking for one is replaced.
    const hold = (axes, depths) =>
      visitor.page.evaluate(
        ([axes, depths]) => {
          const buttons = Array.from({ length: 16 }, (_, index) => ({
            value: depths[index] ?? 0,
            pressed: index in depths,
          }));
          navigator.getGamepads = () => [null, { connected: true, axes, buttons }];
        },
        [axes, depths],
      );
    await visitor.isPlaying();
    await hold([0.05, 0.5], { 0: 1 });
    await until(() => faces(Math.PI / 2)(visitor.room.me) && visitor.room.hud.lureReadyAt);
    assert.deepEqual(visitor.input.move, [0, 0.5]);
    assert.equal(visitor.sent.filter((text) => text.includes('"lure"')).length, 1);
    await hold([0, 0], { 15: 1 });
    await until(() => faces(0)(visitor.room.me));

    await visitor.page.goto(`${site.server.url}/#create=oval`);
    await hold([-0.25, 0], { 7: 0.8 });
    await until(() => visitor.input.throttle === 0.8 && visitor.input.steer === 0.25 && visitor.room.me?.speed > 1);
  });

  test("plays behind a proxy that serves only under a path prefix", async (t) => {
    const strays = [];
    const proxy = createServer((near) => {
      const far = connect(site.server.port, "127.0.0.1");
      near.on("data", (bytes) => {
        const text = bytes.toString("latin1");
        if (/^GET \/(?!play\/here\/)/.test(text)) strays.push(text.split("\r")[0]);
        far.write(Buffer.from(text.replace(/^GET \/play\/here\//, "GET /"), "latin1"));
      });
      far.pipe(near);
      for (const [one, other] of [
        [near, far],
        [far, near],
      ])
        one.on("error", () => {}).on("close", () => other.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    t.after(() => void proxy.close());
    const address = `http://127.0.0.1:${proxy.address().port}/play/here/`;
    const visitor = await site.visit(t, `${address}#create=yard&lobbySeconds=600`);
    await visitor.sees(`${address}#room=`);
    assert.deepEqual(strays, []);
  });
});

describe("a player on a server that wants a JWT", () => {
  const secret = "a secret of at least thirty-two bytes";
  const site = withConsole({ games: { yard }, env: { GAMEKEEPER_JWT_SECRET: secret } });

  test("is asked for one, and again if it is bad", async (t) => {
    const claims = { sub: "ada", exp: Math.floor(Date.now() / 1000) + 3600 };
    const signed = [{ alg: "HS256", typ: "JWT" }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    const visitor = await site.visit(t, "#play=yard");
    for (const key of [`not ${secret}`, secret]) {
      await visitor.page
        .getByLabel("JWT")
        .fill(`${signed}.${createHmac("sha256", key).update(signed).digest("base64url")}`);
      await visitor.click("Continue");
    }
    await visitor.isPlaying();
    await visitor.click("Messages", "tab");
    await visitor.sees('"auth":"…"', ".log");
  });
});
