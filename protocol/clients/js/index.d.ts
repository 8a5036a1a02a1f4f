// All of the package's types. Those under types/ are made from the source's comments when it is packed.
export * from "./protocol.js";
export * from "./types/index.js";
