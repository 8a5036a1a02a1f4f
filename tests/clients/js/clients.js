// Clients for tests: each room that one enters is closed when its test ends.
import WebSocket from "ws";

import { Client } from "../../../protocol/clients/js/src/index.js";

/** A `Client` whose `traffic` has every message, parsed, as `{in}` or `{out}`. */
export function clientFor(test, url, options = {}) {
  const traffic = [];
  const onTraffic = (direction, text) => text.startsWith("{") && traffic.push({ [direction]: JSON.parse(text) });
  const client = new Client(url, { WebSocket, onTraffic, ...options });
  for (const entry of ["join", "create", "watch", "resume"]) {
    client[entry] = async (request) => {
      const room = await Client.prototype[entry].call(client, request);
      test.after(() => room?.disconnect());
      return room;
    };
  }
  const of = (direction) => (type) =>
    traffic.map((each) => each[direction]).filter((message) => message?.type === type);
  return Object.assign(client, { traffic, sent: of("out"), received: of("in") });
}

/** Gives a list, which fills with the first argument of each call of the listener. */
export function collect(room, name) {
  const values = [];
  room.on(name, (value) => values.push(value));
  return values;
}

export function memoryStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: items.set.bind(items),
    removeItem: items.delete.bind(items),
  };
}

/** An open field that is played at once. Its script counts in events, from 1, on each tick of play. */
export const meadow = {
  games: {
    meadow: {
      rules: "sandbox",
      map: ["P" + ".".repeat(199), ".".repeat(200)],
      tickRate: 60,
      seats: 3,
      speed: 2,
      lobbySeconds: 0,
      countdownSeconds: 0,
      roundSeconds: 3600,
      holdSeconds: 120,
      script: "meadow.lua",
      modes: [
        { id: "long", duration: 600, cooldown: 300 },
        { id: "brief", duration: 0.1 },
      ],
    },
  },
  files: {
    "meadow.lua": `
      function game.onTick(ctx)
        ctx.room.state.count = (ctx.room.state.count or 0) + 1
        ctx.events.announce("count", ctx.room.state.count)
      end
      function game.actions.echo(ctx, data) ctx.entity.hud.set("echo", data) end
      function game.actions.prompt(ctx) ctx.entity.hud.prompt("Hello", { 1, 2 }) end
      function game.actions.fail(ctx) error("on purpose") end`,
  },
};

/** A game whose world and snapshot each need several parts. */
export const wide = {
  rules: "sandbox",
  map: ["P" + ".".repeat(399), ...Array(399).fill(".".repeat(400))],
  pickups: [
    { kind: "coin", at: Array.from({ length: 1500 }, (_, index) => [5 + (index % 300), 5 + Math.floor(index / 300)]) },
  ],
};

/** Whether the events' counts rise by one, with none lost or repeated. */
export const countsOn = (events) => events.every((event, index) => event.data === events[0].data + index);
