// The package's entry point.
export { Client } from "./client.js";
export { GamekeeperError } from "./error.js";
export { protocolVersion, Replica } from "./replica.js";
export { Room } from "./room.js";
