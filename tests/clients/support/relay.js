// A TCP relay in front of a local server, with which a test breaks the network.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function startRelay(port) {
  const sockets = new Set();
  let refusing = false;
  const listener = createServer((near) => {
    if (refusing) {
      near.destroy();
      return;
    }
    const far = connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.pipe(to);
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Ends every connection, and refuses new ones until `mend`. */
    cut() {
      refusing = true;
      cut();
    },
    mend() {
      refusing = false;
    },
    /** The connections stay open, and carry nothing more. */
    silence: () => sockets.forEach((socket) => socket.unpipe()),
    stop() {
      cut();
      listener.close();
    },
  };
}
