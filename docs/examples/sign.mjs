// Signs a JWT for a player, as a game's backend would after a login. Any JWT library will do the same.
//   GAMEKEEPER_JWT_SECRET=... node sign.mjs USER
import { createHmac } from "node:crypto";

const [user] = process.argv.slice(2);
const secret = process.env.GAMEKEEPER_JWT_SECRET;
if (!user || !secret) throw new Error("set GAMEKEEPER_JWT_SECRET, and give a user's id");

const header = { alg: "HS256", typ: "JWT" };
const claims = { sub: user, exp: Math.floor(Date.now() / 1000) + 3600 };
const message = [header, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
console.log(`${message}.${createHmac("sha256", secret).update(message).digest("base64url")}`);
