// The JavaScript client, which the server serves at the place that it has in the source.
export { Client, GamekeeperError, Replica, Room } from "../../../protocol/clients/js/src/index.js";
