// A Phaser game on a Tiled map. Phaser draws garden.tmj, and the server plays on the same file.
import { Client } from "gamekeeper-client";
import * as Phaser from "phaser";

const tile = 16;
/** @type {Record<string, number>} Each kind of entity's frame in tiles.png. */
const frames = { coin: 5, player: 6, goose: 7 };

/** @type {(id: string, text: string) => void} */
const show = (id, text) => document.getElementById(id)?.replaceChildren(text);

const client = new Client(new URLSearchParams(location.search).get("server") ?? "http://127.0.0.1:7350");
const enter = async () => (await client.resume()) ?? client.join({ game: "garden", name: "Gardener" });
const room = await enter().catch((error) => {
  show("status", error.message);
  throw error;
});

class Garden extends Phaser.Scene {
  /** @type {Map<string, Phaser.GameObjects.Sprite>} */
  sprites = new Map();
  /** @type {Phaser.Types.Input.Keyboard.CursorKeys | undefined} */
  keys;

  preload() {
    this.load.tilemapTiledJSON("garden", "garden.tmj");
    this.load.spritesheet("tiles", "tiles.png", { frameWidth: tile });
  }

  create() {
    const map = this.make.tilemap({ key: "garden" });
    map.addTilesetImage("tiles");
    for (const layer of ["ground", "walls"]) map.createLayer(layer, "tiles");
    this.keys = this.input.keyboard?.createCursorKeys();

    room.on("added", (entity, id) => {
      const sprite = this.add.sprite(0, 0, "tiles", frames[entity.kind]);
      if (entity.kind === "player" && entity !== room.me) sprite.setTint(0x88aaff);
      this.sprites.set(id, sprite);
    });
    room.on("removed", (_, id) => {
      this.sprites.get(id)?.destroy();
      this.sprites.delete(id);
    });
    room.on("mode.started", ({ mode }) => show("news", `${mode.id} has started`));
    room.on("mode.completed", ({ mode }) => show("news", `${mode.id} is over`));
  }

  update() {
    if (this.keys) {
      const { left, right, up, down } = this.keys;
      room.input({ move: [Number(right.isDown) - Number(left.isDown), Number(down.isDown) - Number(up.isDown)] });
    }

    for (const [id, sprite] of this.sprites) {
      const pose = room.pose(id);
      // The server counts in cells, with a cell's centre on whole numbers.
      if (pose)
        sprite.setPosition((pose.x + 0.5) * tile, (pose.y + 0.5) * tile).setFlipX(Math.cos(pose.heading) < -0.1);
    }

    const seconds = Math.ceil(room.secondsUntil(room.state.phaseEndsAt));
    const playing = `Arrow keys move. Score: ${room.me?.score ?? 0}. ${room.state.phase}: ${seconds} s`;
    show("status", room.error ? `${room.status}: ${room.error.message}` : playing);
  }
}

export const game = new Phaser.Game({
  parent: "game",
  width: 20 * tile,
  height: 13 * tile,
  zoom: 3,
  pixelArt: true,
  scene: Garden,
});
