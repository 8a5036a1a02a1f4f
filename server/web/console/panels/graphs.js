// Graphs of the server's load, from the totals that its nodes report.
import { div, el, svg } from "../dom.js";
import { sizeOf } from "../words.js";

/** @import {Members} from "../scene.js" */

/** @typedef {{tickSeconds: number, players: number, spectators: number, sent: number, received: number}} Sample */

const mostSamples = 120;

/**
 * The load between two readings of /api/admin/nodes. A node that is new, or has restarted, adds to no rate.
 * @param {Members[]} before @param {Members[]} now @param {number} seconds Between them.
 * @returns {Sample} `tickSeconds` is the mean time of one room's tick, and bytes are for each second.
 */
export function sampleOf(before, now, seconds) {
  const total = (key = "") => now.reduce((sum, node) => sum + node[key], 0);
  const growth = (key = "") =>
    now.reduce((sum, node) => {
      const earlier = before.find((other) => other.node === node.node && other.ticks <= node.ticks);
      return sum + (earlier ? Math.max(0, node[key] - earlier[key]) : 0);
    }, 0);
  return {
    tickSeconds: growth("tickSeconds") / (growth("ticks") || 1),
    players: total("players"),
    spectators: total("spectators"),
    sent: growth("bytesSent") / seconds,
    received: growth("bytesReceived") / seconds,
  };
}

/** @type {{title: string, series: [keyof Sample, string][], format: (value: number) => string}[]} */
const graphs = [
  {
    title: "Tick time",
    series: [["tickSeconds", "mean for a room"]],
    format: (seconds) => (seconds < 1e-3 ? `${Math.round(seconds * 1e6)} µs` : `${(seconds * 1e3).toFixed(2)} ms`),
  },
  {
    title: "Players",
    series: [
      ["players", "playing"],
      ["spectators", "watching"],
    ],
    format: String,
  },
  {
    title: "Bandwidth",
    series: [
      ["sent", "out"],
      ["received", "in"],
    ],
    format: (bytes) => `${sizeOf(bytes)}/s`,
  },
];

export class Graphs {
  /** @type {Sample[]} */
  #samples = [];
  /** @type {{nodes: Members[], at: number} | undefined} */
  #last;

  /** @param {Members[]} nodes */
  add(nodes) {
    const at = performance.now() / 1000;
    if (this.#last)
      this.#samples = [...this.#samples.slice(1 - mostSamples), sampleOf(this.#last.nodes, nodes, at - this.#last.at)];
    this.#last = { nodes, at };
  }

  render() {
    const samples = this.#samples;
    const latest = samples.at(-1);
    return graphs.map(({ title, series, format }) => {
      const peak = Math.max(0, ...series.flatMap(([key]) => samples.map((sample) => sample[key])));
      const lines = series.map(([key], order) => {
        const points = samples
          .map((sample, index) => `${index},${(100 - (92 * sample[key]) / (peak || 1)).toFixed(1)}`)
          .join(" ");
        return svg(
          "g",
          { class: `series${order}` },
          svg("polygon", { points: `0,100 ${points} ${Math.max(0, samples.length - 1)},100` }),
          svg("polyline", { points }),
        );
      });
      return el(
        "figure",
        { class: "card graph", "aria-label": title },
        el("figcaption", {}, el("h3", {}, title), el("small", {}, `peak ${format(peak)}`)),
        div(
          "values",
          series.map(([key, label], order) =>
            div(`series${order}`, el("b", {}, latest ? format(latest[key]) : "–"), el("small", {}, label)),
          ),
        ),
        svg("svg", { viewBox: `0 0 ${Math.max(20, samples.length - 1)} 101`, preserveAspectRatio: "none" }, lines),
      );
    });
  }
}
