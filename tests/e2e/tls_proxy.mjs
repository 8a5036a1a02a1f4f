// Puts TLS in front of a port on loopback, and prints its own address as `serve` does.
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";

const [port, key, cert] = process.argv.slice(2);
const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (client) => {
  pipeline(client, connect(Number(port), "127.0.0.1"), client, () => {});
});
proxy.listen(0, "127.0.0.1", () => console.log(`wss://127.0.0.1:${proxy.address().port}/ws`));
