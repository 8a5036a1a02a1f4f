// The fog that the console draws, against what the server really sends.
import assert from "node:assert/strict";
import { test } from "node:test";

import { cellsSeen } from "../../../server/web/console/draw/sight.js";
import { clientFor } from "../js/clients.js";
import { startServer } from "../support/server.js";

const size = 15;
const middle = 7;

/** Scattered walls that shut nothing off, with a marker that hiders cannot take on every floor cell. */
function hall(seed) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const cellAt = (x, y) =>
    x === middle && y === middle ? "H" : x + y === 0 ? "S" : random() < 0.2 && y > 0 && x !== middle ? "#" : ".";
  const map = Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => cellAt(x, y)).join(""));
  const floor = new Map([[`${middle},${middle}`, [middle, middle]]]);
  for (const [x, y] of floor.values()) {
    for (const next of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ])
      if ((map[next[1]]?.[next[0]] ?? "#") !== "#") floor.set(next.join(), next);
  }
  const filled = map.map((row, y) => [...row].map((cell, x) => (floor.has(`${x},${y}`) ? cell : "#")).join(""));
  const sight = { range: 3 + Math.floor(random() * 6), angle: [90, 120, 180, 360][Math.floor(random() * 4)] };
  return {
    rules: "hunt",
    map: filled,
    hiders: { sight },
    pickups: [{ kind: "marker", at: [...floor.values()], team: "seekers" }],
  };
}

test("the fog lifts from exactly the cells whose entities the server sends", async (t) => {
  const games = Object.fromEntries(
    Array.from({ length: 24 }, (_, index) => [`hall${index}`, hall(1234567 * (index + 1))]),
  );
  const server = await startServer({ games });
  t.after(() => server.stop());
  for (const [game, { map }] of Object.entries(games)) {
    const room = await clientFor(t, server.url).create({ game });
    const blocks = (x, y) => (map[y]?.[x] ?? "#") === "#";
    const drawn = cellsSeen(blocks, { ...room.me, sight: room.hud.sight }).filter(({ x, y }) => !blocks(x, y));
    const sent = Object.values(room.state.entities).filter(({ kind }) => kind === "marker");
    const listed = (cells) => cells.map(({ x, y }) => `${x},${y}`).sort();
    assert.deepEqual(listed(drawn), listed(sent), game);
    await room.leave();
  }
});
