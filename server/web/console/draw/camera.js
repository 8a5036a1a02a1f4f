// Maps the world onto a canvas's pixels.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box `top` is the least y. */

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** The turn from one heading to another, the short way round.
 * @type {(from: number, to: number) => number} */
export const turnBetween = (from, to) => Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** @param {Iterable<Point>} points @param {number} margin @returns {Box} */
export function boxAround(points, margin) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x - margin);
    box.top = Math.min(box.top, y - margin);
    box.right = Math.max(box.right, x + margin);
    box.bottom = Math.max(box.bottom, y + margin);
  }
  return box;
}

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/** The scale at which a box just fits.
 * @type {(box: Box, width: number, height: number) => number} */
export const scaleToFit = (box, width, height) =>
  Math.min(width / (box.right - box.left), height / (box.bottom - box.top));

/** @type {(box: Box) => Point} */
export const middleOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

export class Camera {
  /**
   * @param {object} view
   * @param {number} view.width The canvas's, in pixels.
   * @param {number} view.height
   * @param {Point} view.centre
   * @param {number} view.scale Pixels to a unit of the world.
   * @param {number} [view.ratio] Pixels to a CSS pixel.
   * @param {number} [view.angle] The heading that points right.
   * @param {boolean} [view.yUp]
   */
  constructor({ width, height, centre, scale, ratio = 1, angle = 0, yUp = false }) {
    this.width = width;
    this.height = height;
    this.centre = centre;
    this.scale = scale;
    this.ratio = ratio;
    this.angle = angle;
    this.flip = yUp ? -1 : 1;
    this.cosine = Math.cos(angle) * scale;
    this.sine = Math.sin(angle) * scale;
    const corners = [0, width].flatMap((x) => [0, height].map((y) => this.toWorld(x, y)));
    /** All of the world that is on the canvas. */
    this.box = boxAround(corners, 0);
  }

  /** @param {Point} point */
  screenX({ x, y }) {
    return this.width / 2 + (x - this.centre.x) * this.cosine + (y - this.centre.y) * this.sine;
  }

  /** @param {Point} point */
  screenY({ x, y }) {
    return this.height / 2 + this.flip * ((y - this.centre.y) * this.cosine - (x - this.centre.x) * this.sine);
  }

  /** @param {number} heading */
  screenHeading(heading) {
    return this.flip * (heading - this.angle);
  }

  /** @param {number} x @param {number} y @returns {Point} */
  toWorld(x, y) {
    const across = (x - this.width / 2) / this.scale ** 2;
    const down = (this.flip * (y - this.height / 2)) / this.scale ** 2;
    return {
      x: this.centre.x + across * this.cosine - down * this.sine,
      y: this.centre.y + across * this.sine + down * this.cosine,
    };
  }

  /** @param {Point} point @param {number} reach */
  shows({ x, y }, reach) {
    const { left, top, right, bottom } = this.box;
    return x + reach >= left && x - reach <= right && y + reach >= top && y - reach <= bottom;
  }

  /** Those nearest to the middle of the canvas.
   * @template {Point} T @param {T[]} points @param {number} most */
  nearest(points, most) {
    if (points.length <= most) return points;
    const away = points.map(({ x, y }) => (x - this.centre.x) ** 2 + (y - this.centre.y) ** 2);
    const furthest = new Float64Array(away).sort()[most - 1];
    return points.filter((_, index) => away[index] <= furthest).slice(0, most);
  }

  /** CSS pixels as a length in the world.
   * @param {number} pixels */
  hair(pixels) {
    return (pixels * this.ratio) / this.scale;
  }

  /** Makes the pen draw in the world's units.
   * @param {CanvasTransform} pen */
  enter(pen) {
    const origin = { x: 0, y: 0 };
    const { cosine, sine, flip } = this;
    pen.setTransform(cosine, -flip * sine, sine, flip * cosine, this.screenX(origin), this.screenY(origin));
  }
}
