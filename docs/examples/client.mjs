import WebSocket from "ws";

const socket = new WebSocket(process.argv[2] ?? "ws://127.0.0.1:7350/ws");
/** @type {(message: object) => void} */
const send = (message) => socket.send(JSON.stringify(message));
/** @type {(state: any, patch: any) => any} Applies a JSON Merge Patch. */
const merge = (state, patch) => {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const merged = { ...state };
  for (const [key, value] of Object.entries(patch)) value === null ? delete merged[key] : (merged[key] = merge(merged[key], value));
  return merged;
};
/** @type {any} */
let state;
let seq = 0;

socket.on("open", () => send({ type: "join", game: "hunt", name: "Ada", subscribe: ["mode.*", "hunt.*", "round.*"] }));
socket.on("message", (text) => {
  const message = JSON.parse(text.toString());
  if (message.type === "welcome") send({ type: "start" }); // The host may skip the lobby.
  if (message.type === "snapshot") state = message.state;
  if (message.patch) state = merge(state, message.patch);
  if (message.type === "error") console.error(message.message);
  for (const event of message.events ?? []) console.log(event.topic, event.mode?.id ?? "", "| me:", JSON.stringify(state.entities[state.you.entity]));
});
socket.on("close", () => process.exit());
setInterval(() => send({ type: "input", seq: ++seq, move: ["up", "down", "left", "right"][Math.floor(Math.random() * 4)] }), 500);
