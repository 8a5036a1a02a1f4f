// Reads a recording, and gives the room as it was at any tick.
import { Replica } from "./client.js";

/** @import {Members} from "./scene.js" */

const knownFormat = 1;
/** Characters after decompression. The server starts a new part long before. */
const mostCharacters = 256 * 2 ** 20;
/** A copy of the state is kept when the ticks since the last are this many times its size, so a seek replays little. */
const keyframeSpacing = 32;
const sliceBytes = 16384;

/**
 * A file's text, piece by piece. A gzip file that is cut short or damaged gives all that comes before the fault.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function* piecesOf(bytes) {
  const decoder = new TextDecoder();
  const gzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const { readable, writable } = gzip ? new DecompressionStream("gzip") : new TransformStream();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  // A fault discards output that is not read yet. Each write waits until the last one's is, and so the last is empty.
  const feed = async () => {
    for (let from = 0; from < bytes.length; from += sliceBytes)
      await writer.write(bytes.subarray(from, from + sliceBytes));
    await writer.write(new Uint8Array());
    await writer.close();
  };
  feed().catch(() => {});
  for (;;) {
    const { value } = await reader.read().catch(() => ({ value: undefined }));
    if (!value) return;
    yield decoder.decode(value, { stream: true });
  }
}

/** A last line with no newline is left out.
 * @param {Uint8Array<ArrayBuffer>} bytes */
async function* linesOf(bytes) {
  let [rest, characters] = ["", 0];
  for await (const piece of piecesOf(bytes)) {
    if ((characters += piece.length) > mostCharacters)
      throw new Error(`it holds over ${mostCharacters / 2 ** 20} MiB, which no recording does`);
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines.filter((line) => line.trim());
  }
}

/** @param {string} line @returns {Members | undefined} */
function parsed(line) {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {Members | undefined} header */
function welcomeOf(header) {
  if (header?.type !== "recording" || !(header.tickRate > 0))
    throw new Error("it is not a recording; choose a .jsonl.gz file from the server's recordings folder");
  if (header.format !== knownFormat)
    throw new Error(
      `it has format ${JSON.stringify(header.format)}, and this console reads ${knownFormat}; open it on a newer server`,
    );
  return { ...header, type: "welcome" };
}

export class Recording {
  replica = new Replica();
  /** The file's first line. @type {Members} */
  header = {};
  /** Whether it has its last line, and so was not cut short. */
  whole = false;
  firstTick = 0;
  lastTick = 0;
  /** The tick on which play begins, if it does. @type {number | undefined} */
  playTick;

  /** Ticks stay text, which takes a fraction of the memory. @type {{tick: number, line: string}[]} */
  #ticks = [];
  /** Snapshots, each with the index of the tick that follows it. @type {{tick: number, line: string, next: number}[]} */
  #keyframes = [];
  #sinceKeyframe = 0;
  #next = 0;

  /** Rejects with the cause and the remedy.
   * @param {Uint8Array<ArrayBuffer>} bytes Gzip, or plain lines. */
  static async read(bytes) {
    const recording = new Recording();
    const lines = linesOf(bytes);
    const header = parsed((await lines.next()).value ?? "");
    recording.replica.receive((recording.header = welcomeOf(header)));
    for await (const line of lines) {
      const message = parsed(line);
      if (!message) break;
      recording.#take(message, line);
    }
    if (!recording.#keyframes.length) throw new Error("it ends before its first tick");
    recording.firstTick = recording.#keyframes[0].tick;
    recording.lastTick = recording.replica.tick;
    return recording;
  }

  /**
   * Brings the replica to a tick.
   * @param {number} tick
   * @returns {Members[]} The events on the way there, from the nearest keyframe or the last tick.
   */
  seek(tick) {
    const { replica } = this;
    const keyframe = this.#keyframes.reduce((found, other) => (other.tick <= tick ? other : found));
    if (tick < replica.tick || keyframe.next > this.#next + 1) {
      replica.receive(JSON.parse(keyframe.line));
      this.#next = keyframe.next;
    }
    const events = [];
    for (; this.#ticks[this.#next]?.tick <= tick; this.#next++) {
      const message = JSON.parse(this.#ticks[this.#next].line);
      replica.receive(message);
      events.push(message.events ?? []);
    }
    return events.flat();
  }

  /** @param {Members} message @param {string} line */
  #take(message, line) {
    const { replica } = this;
    const keyframe = this.#keyframes.at(-1);
    if (message.type === "end") this.whole = true;
    if (message.type === "tick" && !(keyframe && message.tick >= replica.tick)) return;
    replica.receive(message);
    if (replica.state.phase === "playing") this.playTick ??= replica.tick;
    if (message.type === "tick") {
      this.#next = this.#ticks.push({ tick: message.tick, line });
      this.#sinceKeyframe += line.length;
    }
    if (message.type !== "snapshot" && !(keyframe && this.#sinceKeyframe > keyframeSpacing * keyframe.line.length))
      return;
    const { tick, state } = replica;
    this.#keyframes.push({ tick, line: JSON.stringify({ type: "snapshot", tick, state }), next: this.#next });
    this.#sinceKeyframe = 0;
  }
}
