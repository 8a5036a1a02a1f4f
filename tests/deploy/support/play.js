// A small game, and playing it.
import { startServer } from "../../clients/support/server.js";
import { until } from "../../clients/support/until.js";

/** Nothing moves in it but players, and the host starts it. */
export const yard = {
  rules: "sandbox",
  map: ["P..............."],
  speed: 10,
  bots: 0,
  lobbySeconds: 600,
  countdownSeconds: 0,
  roundSeconds: 600,
};

/** A server of `yard` that stops with the test. */
export async function startYard(test, env = {}) {
  const server = await startServer({ games: { yard }, env });
  test.after(() => server.stop());
  return server;
}

/** Waits for the entry, and disconnects when the test ends. */
export async function entered(test, entry) {
  const room = await entry;
  test.after(() => room.disconnect());
  return room;
}

/** Walks to whichever end of the yard is further, starting the round if need be. */
export async function crossYard(room) {
  if (room.state.phase === "lobby") await room.start();
  const x = () => room.state.entities[room.state.you.entity].x;
  const way = x() < 7.5 ? 1 : -1;
  await until(() => room.input({ move: [way, 0] }) && (x() - 7.5) * way > 7);
  room.input({ move: [0, 0] });
}
