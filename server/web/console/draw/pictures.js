// Chooses a game's picture by what its world holds, so that anybody's own rules get the nearest one.
import { GridPicture, HuntPicture } from "./grid_pictures.js";
import { Picture } from "./picture.js";
import { RacePicture } from "./race_picture.js";
import { railTiles } from "./rails.js";

/** @param {import("../scene.js").World} world @returns {Picture} */
export function pictureOf(world) {
  if (world.road?.points) return new RacePicture(world);
  if (!world.grid?.rows) return new Picture(world);
  if (world.rules === "hunt") return new HuntPicture(world);
  return new GridPicture(world, world.rules === "rail" ? railTiles : undefined);
}
