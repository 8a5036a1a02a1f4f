// Stands in for a game's backend: makes keys and signs JWTs, sharing no code with the server.
//   issuer.mjs key TYPE OPTIONS             prints {privateKey, publicKey}
//   issuer.mjs sign ALG KEY HEADER CLAIMS   prints a JWT
import { createHmac, generateKeyPairSync, sign } from "node:crypto";

function makeKey(type, options) {
  const pair = generateKeyPairSync(type, {
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
    ...JSON.parse(options),
  });
  return JSON.stringify(pair);
}

function makeToken(algorithm, key, header, claims) {
  const message = [header, claims].map((part) => Buffer.from(part).toString("base64url")).join(".");
  const signature =
    algorithm === "HS256"
      ? createHmac("sha256", key).update(message).digest()
      : sign(algorithm === "EdDSA" ? null : "sha256", Buffer.from(message), { key, dsaEncoding: "ieee-p1363" });
  return `${message}.${signature.toString("base64url")}`;
}

const [command, ...rest] = process.argv.slice(2);
process.stdout.write(command === "key" ? makeKey(...rest) : makeToken(...rest));
