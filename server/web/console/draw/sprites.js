// How each kind of entity looks, as bitmaps that are made once for a colour and a size.
import { fill, ink, offscreenPen } from "./pen.js";

/** @import {Pen} from "./pen.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Figure} from "../scene.js" */

/** @type {(x: number, y: number, wide: number, tall?: number) => string} */
const oval = (x, y, wide, tall = wide) =>
  `M${x - wide} ${y}a${wide} ${tall} 0 1 0 ${2 * wide} 0a${wide} ${tall} 0 1 0 ${-2 * wide} 0`;
/** @type {(x: number, y: number, width: number, height: number) => string} */
const slab = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** Stands for the entity's own colour. */
const tint = "";
const gold = "#ffce4a";
const bronze = "#b9801a";
const eyes = [
  ["#fff", oval(4, -3.6, 3) + oval(4, 3.6, 3)],
  [ink, oval(5.2, -3.4, 1.5) + oval(5.2, 3.4, 1.5)],
];
const bolt = "M2 -7L-5 1.5H-1L-2 7L5 -1.5H1z";

/** @typedef {{layers: string[][], turns?: boolean, glows?: boolean}} Sprite */

/** @type {(body: string, beak: string) => Sprite} */
const bird = (body, beak) => ({
  turns: true,
  layers: [
    [body, `${oval(-1.5, 0, 6.5, 5)}M-6 -3L-10 0L-6 3z`],
    [beak, "M7 -2L11 0L7 2z"],
    ["#fff", oval(5, 0, 3)],
  ],
});
/** @type {Sprite} */
const keeper = {
  turns: true,
  layers: [
    [tint, `${oval(-1, 0, 9)}M5 -6.5L12 0L5 6.5z`],
    ["#2a1d1a", oval(-1, 0, 6)],
    ["#5b4238", oval(-1, 0, 3.6)],
  ],
};
/** @type {Sprite} */
const person = { turns: true, layers: [[tint, oval(0, 0, 9)], ...eyes] };
/** @type {Sprite} */
const bystander = {
  turns: true,
  layers: [
    [tint, oval(0, 0, 5, 8.5)],
    ["#f3d3ae", oval(1, 0, 4.4)],
    ["#6b4a32", oval(-0.6, 0, 3.4, 4)],
  ],
};
/** @type {Sprite} */
const charm = {
  glows: true,
  layers: [
    ["#35c5f0", oval(0, 0, 8.5)],
    ["#fff", bolt],
  ],
};

/** Colours and SVG paths from the bottom up, in a square 24 wide around 0, 0. What turns faces right.
 * @type {Map<string, Sprite>} */
const sprites = new Map(
  Object.entries({
    player: person,
    hider: person,
    seeker: keeper,
    guard: keeper,
    villager: bystander,
    pedlar: bystander,
    hen: bird("#c9824a", "#e5484d"),
    goose: bird("#eef1ee", "#ff9f2e"),
    hare: {
      turns: true,
      layers: [
        ["#b89b76", oval(-2, 0, 6.5, 4.6) + oval(6, 0, 3.6, 3)],
        ["#f0dcc4", oval(1, -2, 4.4, 1.2) + oval(1, 2, 4.4, 1.2)],
        ["#fff", oval(-8.5, 0, 2)],
      ],
    },
    car: {
      turns: true,
      layers: [
        ["#111", slab(-9, -5.2, 4.4, 10.4) + slab(4, -5.2, 4, 10.4)],
        [tint, "M-11.5 -4Q-12 0 -11.5 4L-3 4.6L9 4Q12 3 12 0Q12 -3 9 -4L-3 -4.6z"],
        ["#ffffffb0", slab(-11, -0.7, 22.6, 1.4)],
        ["#17222b", "M-6.5 -3L3 -3.6Q6 0 3 3.6L-6.5 3z" + slab(-12, -4.8, 1.8, 9.6)],
        [tint, slab(-4.4, -2.9, 5.4, 5.8)],
      ],
    },
    carriage: {
      turns: true,
      layers: [
        [tint, "M-11 -6.5H7L12 0L7 6.5H-11z"],
        ["#00000055", slab(-2, -3.6, 10, 7.2)],
        ["#f2f6f3", slab(-10, -5.4, 7, 10.8)],
        [ink, oval(5, 0, 2.2)],
        [gold, oval(10, 0, 1.4)],
      ],
    },
    token: {
      glows: true,
      layers: [
        [gold, oval(0, 0, 9)],
        [bronze, "M0 -6.5L1.9 -2.2L6.4 -2L2.9 1L4 5.4L0 3L-4 5.4L-2.9 1L-6.4 -2L-1.9 -2.2z"],
      ],
    },
    coin: {
      layers: [
        [gold, oval(0, 0, 6)],
        [bronze, oval(0, 0, 4)],
        [gold, oval(0, 0, 3)],
      ],
    },
    gem: {
      glows: true,
      layers: [
        ["#c084fc", "M-4.5 -6H4.5L8 -1.5L0 8L-8 -1.5z"],
        ["#ecd9ff", "M-4.5 -6H4.5L3 -1.5L0 8L-3 -1.5z"],
      ],
    },
    crown: {
      glows: true,
      layers: [
        [gold, "M-8 7L-10 -5L-4.5 0L0 -8L4.5 0L10 -5L8 7z"],
        ["#e5484d", oval(0, 3, 1.8)],
      ],
    },
    key: {
      glows: true,
      layers: [
        [gold, `${oval(-5, 0, 4.6)}M-1 -1.4V1.4H4V5H6V1.4H8V5H10V-1.4z`],
        [ink, oval(-5, 0, 1.8)],
      ],
    },
    lever: {
      layers: [
        ["#aab4b8", "M-6 8V4H-1L3 -5L5 -4L1.5 4H6V8z"],
        ["#e5484d", oval(4.4, -5.5, 2.8)],
      ],
    },
    boots: charm,
    boost: charm,
    coal: {
      glows: true,
      layers: [
        ["#ff8a3d", oval(0, 0, 8)],
        ["#23262b", "M-6 3L-4 -3L1 -5.5L6 -1L5 4L-1 5.5z"],
      ],
    },
    lure: { glows: true, layers: [["#f472b6", "M-7 5Q-5 2 -5 -1A5 6 0 0 1 5 -1Q5 2 7 5z" + oval(0, 6, 2)]] },
    flag: {
      glows: true,
      layers: [
        [tint, "M-1 -12L12 -7L-1 -1.5z"],
        ["#f2f6f3", slab(-2.4, -12, 1.8, 19)],
      ],
    },
  }),
);

/** @type {Sprite} */
const stranger = { layers: [[tint, oval(0, 0, 9)]] };

const mostBitmaps = 1024;
/** @type {Map<string, ImageBitmap>} */
const bitmaps = new Map();
/** A bitmap is this much wider than its sprite, which leaves room for a glow. */
const padding = 4 / 3;

/** @param {string} kind @param {string} colour @param {number} pixels */
function paint(kind, colour, pixels) {
  const sprite = sprites.get(kind) ?? stranger;
  const pen = offscreenPen(pixels, pixels);
  pen.setTransform(pixels / 24 / padding, 0, 0, pixels / 24 / padding, pixels / 2, pixels / 2);
  const [groundColour, outline] = sprite.layers[0];
  pen.shadowColor = sprite.glows ? groundColour || colour : "#000000a0";
  pen.shadowBlur = pixels / 8;
  pen.lineJoin = "round";
  pen.lineWidth = 1.8;
  pen.strokeStyle = ink;
  pen.stroke(new Path2D(outline));
  pen.shadowColor = "transparent";
  for (const [layerColour, path] of sprite.layers) fill(pen, new Path2D(path), layerColour || colour);
  if (sprite === stranger) {
    pen.font = "700 11px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillStyle = ink;
    pen.fillText([...kind][0]?.toUpperCase() ?? "", 0, 4);
  }
  return pen.canvas.transferToImageBitmap();
}

/** @param {string} kind @param {string} colour @param {number} pixels */
function bitmapOf(kind, colour, pixels) {
  const size = 8 * Math.min(Math.ceil(pixels / 8), 32);
  const key = `${size}${colour}${kind}`;
  let bitmap = bitmaps.get(key);
  if (!bitmap) {
    if (bitmaps.size >= mostBitmaps) bitmaps.clear();
    bitmaps.set(key, (bitmap = paint(kind, colour, size)));
  }
  return bitmap;
}

/** Whether a kind has a look of its own. Any other is a disc with its initial.
 * @param {string} kind */
export const hasSprite = (kind) => sprites.has(kind);

/**
 * Leaves the pen with a transform of its own.
 * @param {Pen} pen @param {Camera} camera @param {Figure} figure @param {string} colour
 * @param {number} size In the world's units.
 */
export function drawSprite(pen, camera, figure, colour, size) {
  const { kind } = figure.entity;
  const pixels = size * camera.scale * padding;
  const angle = sprites.get(kind)?.turns ? camera.screenHeading(figure.heading) : 0;
  const cosine = Math.cos(angle) * pixels;
  const sine = Math.sin(angle) * pixels;
  pen.setTransform(cosine, sine, -sine, cosine, camera.screenX(figure), camera.screenY(figure));
  pen.drawImage(bitmapOf(kind, colour, pixels), -0.5, -0.5, 1, 1);
}
