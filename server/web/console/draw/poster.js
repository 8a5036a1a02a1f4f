// A still of a made-up moment under a game's rules, for its card.
import { el } from "../dom.js";
import { Camera } from "./camera.js";
import { drawFigures } from "./figures.js";
import { pictureOf } from "./pictures.js";
import { patch } from "./terrain.js";

/** @import {Members, Scene} from "../scene.js" */

/** @type {(rows: string[]) => Members} */
const gridOf = (rows) => ({ grid: { width: rows[0].length, height: rows.length, rows } });
const sight = { range: 5, angle: 80 };
const rival = { bot: true };
const [red, blue] = [{ team: "red" }, { team: "blue" }];
/** @type {(along: number) => number[]} */
const bend = (along) => [along, 9 * Math.sin(along / 15)];

/** Each has a world, and entities as kind, x, y, heading and more.
 * @type {Record<string, {world: Members, cast: [string, number, number, number?, Members?][]}>} */
const stills = {
  hunt: {
    world: {
      ...gridOf([
        "..#.........#.",
        "..#..##.....#.",
        ".....#........",
        ".....#........",
        "##.......~~~..",
        "....###..~~~.#",
        "....#........#",
      ]),
      seekers: { sight },
    },
    cast: [
      ["hider", 4, 3, -1.6, { team: "hiders" }],
      ["hider", 13, 1, 1.6, { team: "hiders" }],
      ["seeker", 11, 2, 3, { team: "seekers" }],
      ["lure", 8, 3],
    ],
  },
  rail: {
    world: gridOf([
      "###.######.###",
      "#........#.###",
      "#.####.#......",
      "#.####.####.##",
      "............##",
      "####.######.##",
      "####.######...",
    ]),
    cast: [
      ["carriage", 4, 1, 0, rival],
      ["carriage", 3, 4, 0, rival],
      ["carriage", 11, 3, 1.57, rival],
      ["token", 8, 4],
    ],
  },
  sandbox: {
    world: gridOf([
      "........#.....",
      ".~~.....#.....",
      "~~~~....#.....",
      ".~~...........",
      "........#.....",
      "........####.#",
      "..............",
    ]),
    cast: [
      ["player", 5, 4, -0.4, rival],
      ["guard", 12, 1, 2.5, { sight }],
      ["coin", 3, 5],
      ["coin", 6, 1],
      ["gem", 12, 4],
      ["hen", 1.5, 5, 0.3],
      ["key", 10, 0.6],
    ],
  },
  flags: {
    world: gridOf([
      "....#....#....",
      "....#....#....",
      "..............",
      "..............",
      "..............",
      "..##......##..",
      "..............",
    ]),
    cast: [
      ["flag", 1, 2.5, 0, red],
      ["flag", 12, 2.5, 0, blue],
      ["player", 8, 3, -0.2, red],
      ["player", 5, 4.5, 3.5, blue],
      ["guard", 10.5, 4, 3.7, { ...blue, sight }],
    ],
  },
  race: {
    world: {
      road: {
        points: Array.from({ length: 30 }, (_, index) => [...bend(3 * index - 42), 5.5, 5.5]),
        step: 3,
        kerbWidth: 1.2,
        barrier: { offsetM: 2 },
        start: 18,
        finish: 18,
      },
    },
    cast: [
      ["car", -11, -4, 0.35, rival],
      ["car", -2, -3, 0.55, rival],
      ["car", 4, 4, 0.5, rival],
      ["car", 16, 7, 0.25, rival],
    ],
  },
};

/** @param {{name: string, rules: string}} game */
export function posterOf({ name, rules }) {
  const still = rules === "sandbox" && name === "flags" ? name : rules;
  const { world, cast } = Object.hasOwn(stills, still) ? stills[still] : { world: {}, cast: stills.sandbox.cast };
  const figures = cast.map(([kind, x, y, heading = 0, more], index) => ({
    id: String(index + 1),
    entity: { kind, x, y, heading, speed: 0, ...more },
    x,
    y,
    heading,
  }));
  const scene = /** @type {Scene} */ (
    /** @type {unknown} */ ({ world: { rules, ...world }, state: {}, you: {}, figures })
  );
  const picture = pictureOf(scene.world);
  const size = { width: 672, height: 336 };
  const view = world.road ? { centre: { x: 0, y: 0 }, scale: 12 } : { centre: { x: 6.5, y: 3 }, scale: 48 };
  const camera = new Camera({ ...size, ...view, ratio: 2, yUp: picture.yUp });
  const canvas = el("canvas", { ...size, class: "poster", "aria-hidden": "true" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  patch(pen, picture.background, 0, 0, size.width, size.height);
  picture.prepare(scene, 0);
  picture.drawGround(pen, camera, scene);
  drawFigures(pen, camera, picture, scene);
  return canvas;
}
