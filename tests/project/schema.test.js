// The game file's JSON Schema takes every game that the project shows, and refuses mistakes.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "jsonc-parser";

const read = (path) => readFileSync(path, "utf8");
const schema = JSON.parse(read("docs/game.schema.json"));
const validate = new Ajv({ keywords: ["allowComments"], allowUnionTypes: true }).compile(schema);

const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );

test("every bundled game, starter and example in the docs is valid", () => {
  const games = ["README.md", ...filesUnder("server"), ...filesUnder("docs")].flatMap((path) => {
    if (path.endsWith("/game.json")) return [[path, parse(read(path))]];
    if (!path.endsWith(".md")) return [];
    const blocks = [...read(path).matchAll(/```jsonc?\n([^`]*)```/g)].map((block) => parse(block[1]));
    return blocks.filter((game) => game?.rules && game.map).map((game) => [path, game]);
  });
  assert.ok(games.length > 15);
  for (const [path, game] of games) assert.ok(validate(game), `${path}: ${JSON.stringify(validate.errors)}`);
});

test("a misspelt key or a value out of range is not", () => {
  const mistakes = [{ tickrate: 20 }, { modes: [{ id: "a", duration: -5 }] }, { npcs: [{ strategy: { abProb: 2 } }] }];
  for (const mistake of mistakes) assert.ok(!validate({ rules: "hunt", map: "a.txt", ...mistake }));
});
