// Draws a grid of any size: close up from cached patches of tiles, and from afar with a pixel for each cell.
import { offscreenPen, scatter } from "./pen.js";

/** @import {Pen} from "./pen.js" */
/** @import {Box, Camera} from "./camera.js" */

/** @typedef {{width: number, height: number, rows: string[]}} Grid */

/**
 * @typedef {object} Tiles
 * @property {Record<string, string>} colours By a cell's character, as #rrggbb.
 * @property {(pen: Pen, grid: Grid, column: number, row: number) => void} detail Paints over that, from 0, 0 to 1, 1.
 */

/** Off the map is wall.
 * @type {(grid: Grid, column: number, row: number) => string} */
export const cellAt = (grid, column, row) => grid.rows[row]?.[column] ?? "#";

/** @type {(grid: Grid) => Box} */
export const boxOfGrid = ({ width, height }) => ({ left: -0.5, top: -0.5, right: width - 0.5, bottom: height - 0.5 });

/** @param {Pen} pen @param {string} colour @param {number[]} box */
export function patch(pen, colour, ...box) {
  pen.fillStyle = colour;
  pen.fillRect(box[0], box[1], box[2], box[3]);
}

/** Stone walls with a lit top and a shadow, on grass with ponds.
 * @param {Record<string, string>} colours @returns {Tiles} */
export const gardenTiles = (colours) => ({
  colours,
  detail(pen, grid, column, row) {
    const cell = cellAt(grid, column, row);
    const luck = scatter(column, row);
    const wall = (across = 0, down = 0) => cellAt(grid, column + across, row + down) === "#";
    if (cell === "#") {
      patch(pen, `rgba(0,0,0,${luck * 0.06})`, 0, 0, 1, 1);
      if (!wall(0, -1)) patch(pen, "#ffffff30", 0, 0, 1, 0.08);
      if (!wall(-1, 0)) patch(pen, "#ffffff18", 0, 0, 0.08, 1);
      if (!wall(1, 0)) patch(pen, "#00000028", 0.92, 0, 0.08, 1);
      if (!wall(0, 1)) patch(pen, "#00000058", 0, 0.72, 1, 0.28);
      return;
    }
    if (cell === "~") {
      patch(pen, "#ffffff30", 0.1 + luck * 0.4, 0.3, 0.35, 0.06);
      patch(pen, "#ffffff1c", 0.55 - luck * 0.4, 0.7, 0.3, 0.06);
      if (cellAt(grid, column, row - 1) !== "~") patch(pen, "#00000040", 0, 0, 1, 0.16);
    } else {
      if ((column + row) % 2) patch(pen, "#ffffff07", 0, 0, 1, 1);
      if (luck < 0.14)
        for (const step of [0, 0.1, 0.2])
          patch(pen, "#ffffff1a", 0.2 + luck * 3 + step, 0.6 - luck - (step % 0.2), 0.05, 0.16);
    }
    if (wall(0, -1)) patch(pen, "#00000030", 0, 0, 1, 0.2);
    if (wall(-1, 0)) patch(pen, "#00000020", 0, 0, 0.14, 1);
  },
});

/** Below this many pixels a cell has no detail. */
const leastDetailPixels = 8;
const patchPixels = 256;
const mostPatches = 400;

export class Terrain {
  /** @type {Map<number, ImageBitmap>} */
  #patches = new Map();
  #patchScale = 0;
  #overview;

  /** @param {Grid} grid @param {Tiles} tiles */
  constructor(grid, tiles) {
    this.grid = grid;
    this.tiles = tiles;
    this.#overview = this.#paintOverview();
  }

  /** @param {Pen} pen @param {Camera} camera */
  drawFromAfar(pen, camera) {
    camera.enter(pen);
    pen.imageSmoothingEnabled = camera.scale < 2;
    pen.drawImage(this.#overview, -0.5, -0.5);
    pen.imageSmoothingEnabled = true;
  }

  /** @param {Pen} pen @param {Camera} camera Its scale is whole, so that patches meet with no seam. */
  draw(pen, camera) {
    const { scale, box } = camera;
    if (scale < leastDetailPixels) return this.drawFromAfar(pen, camera);
    if (scale !== this.#patchScale || this.#patches.size > mostPatches) this.#patches.clear();
    this.#patchScale = scale;
    const cells = Math.ceil(patchPixels / scale);
    const firstAt = (edge = 0) => Math.max(0, Math.floor((edge + 0.5) / cells) * cells);
    const corner = { x: -0.5, y: -0.5 };
    pen.setTransform(1, 0, 0, 1, Math.round(camera.screenX(corner)), Math.round(camera.screenY(corner)));
    for (let row = firstAt(box.top); row < Math.min(this.grid.height, box.bottom + 1); row += cells) {
      for (let column = firstAt(box.left); column < Math.min(this.grid.width, box.right + 1); column += cells) {
        const key = row * this.grid.width + column;
        const bitmap = this.#patches.get(key) ?? this.#paintPatch(column, row, cells, scale);
        this.#patches.set(key, bitmap);
        pen.drawImage(bitmap, column * scale, row * scale);
      }
    }
  }

  /** @param {number} left @param {number} top @param {number} cells @param {number} scale */
  #paintPatch(left, top, cells, scale) {
    const { grid, tiles } = this;
    const pen = offscreenPen(cells * scale, cells * scale);
    for (let row = top; row < Math.min(top + cells, grid.height); row++) {
      for (let column = left; column < Math.min(left + cells, grid.width); column++) {
        pen.setTransform(scale, 0, 0, scale, (column - left) * scale, (row - top) * scale);
        patch(pen, tiles.colours[cellAt(grid, column, row)], 0, 0, 1, 1);
        tiles.detail(pen, grid, column, row);
      }
    }
    return pen.canvas.transferToImageBitmap();
  }

  #paintOverview() {
    const { width, height, rows } = this.grid;
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    const words = Object.fromEntries(
      Object.entries(this.tiles.colours).map(([cell, colour]) => [cell, parseInt(`${colour.slice(1)}ff`, 16)]),
    );
    rows.forEach((cells, row) => {
      for (let column = 0; column < width; column++) pixels.setUint32(4 * (row * width + column), words[cells[column]]);
    });
    const pen = offscreenPen(width, height);
    pen.putImageData(image, 0, 0);
    return pen.canvas.transferToImageBitmap();
  }
}
