// The C# client as a Unity package: what can be checked of it, its samples and its manual with no Unity.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { WebSocket } from "ws";

import { runProgram } from "../support/program.js";
import { projectRoot, startServer } from "../support/server.js";
import { until } from "../support/until.js";
import { compile, newtonsoft, packageRoot, scratch, sourcesIn } from "./mono.js";

const read = (path) => readFileSync(join(packageRoot, path), "utf8");
const manifest = JSON.parse(read("package.json"));
const runtime = sourcesIn(join(packageRoot, "Runtime"));

test("every asset has a .meta with a GUID of its own, without which Unity ignores it in a git package", () => {
  const paths = [
    ...readdirSync(packageRoot),
    ...readdirSync(join(packageRoot, "Runtime")).map((name) => `Runtime/${name}`),
  ];
  const assets = paths.filter((path) => !/(\.meta|~)$/.test(path));
  assert.deepEqual(paths.filter((path) => path.endsWith(".meta")).sort(), assets.map((path) => `${path}.meta`).sort());
  const guids = assets.map((path) => /^guid: ([0-9a-f]{32})$/m.exec(read(`${path}.meta`))[1]);
  assert.equal(new Set(guids).size, assets.length);
});

test("the package has the project's version, and the samples that it lists", () => {
  assert.equal(
    manifest.version,
    /project\(Gamekeeper VERSION (\S+)/.exec(readFileSync(join(projectRoot, "CMakeLists.txt"), "utf8"))[1],
  );
  for (const { path } of manifest.samples) assert.ok(existsSync(join(packageRoot, path)), path);
});

test("the client uses no reflection, whose targets IL2CPP would strip", () => {
  const reflective =
    /System\.Reflection|\b(dynamic|Activator|JsonSerializer|JsonConvert|ToObject|FromObject|Expression)\b/;
  for (const file of runtime) assert.doesNotMatch(readFileSync(file, "utf8"), reflective, file);
});

test("the samples compile for a web build, against the client's public members and a stand-in for Unity", () => {
  const symbols = "-define:UNITY_5_3_OR_NEWER;UNITY_WEBGL";
  const engine = compile("UnityEngine.dll", sourcesIn(join(projectRoot, "tests/clients/csharp/unity")));
  const client = compile("GamekeeperForUnity.dll", [symbols, `-r:${engine}`, ...runtime]);
  const samples = manifest.samples.flatMap(({ path }) => sourcesIn(join(packageRoot, path)));
  assert.ok(existsSync(compile("Samples.dll", [symbols, `-r:${engine}`, `-r:${client}`, ...samples])));
});

test("the manual's whole program plays as typed", async (t) => {
  const modes = [{ id: "rain", every: 1, duration: 0.5 }];
  const race = {
    rules: "race",
    map: [
      [0, 0],
      [300, 0],
      [300, 200],
      [0, 200],
    ],
    lobbySeconds: 0,
    countdownSeconds: 0,
    bots: 0,
    modes,
  };
  const server = await startServer({ games: { race } });
  t.after(() => server.stop());
  const [, source] = /```csharp\n(using System;[^`]*static void Main[^`]*)```/.exec(
    readFileSync(join(projectRoot, "docs/csharp.md"), "utf8"),
  );
  writeFileSync(join(scratch, "Program.cs"), source.replace("http://127.0.0.1:7350", server.url));
  const program = compile("Program.exe", [join(scratch, "Program.cs"), ...runtime]);
  await runProgram(t, "mono", [program], { MONO_PATH: newtonsoft }).says(/mode.started rain, at [1-9]/);
});

/** Loads the plug-in with stand-ins for Emscripten, in which a pointer is a box that holds its text. */
function loadBrowserPlugin() {
  const scope = {
    WebSocket,
    LibraryManager: { library: {} },
    mergeInto: Object.assign,
    lengthBytesUTF8: Buffer.byteLength,
    UTF8ToString: (box) => box.text,
    stringToUTF8: (text, box) => (box.text = text),
    _malloc: () => ({}),
    _free: (box) => delete box.text,
  };
  runInNewContext(
    read("Samples~/WebGL/Gamekeeper.jslib").replace(/\{\{\{ makeDynCall\('viiii', '(\w+)'\) \}\}\}/, "$1"),
    scope,
  );
  scope.gamekeeperSockets = scope.LibraryManager.library.$gamekeeperSockets;
  return scope.LibraryManager.library;
}

test("the browser plug-in reports the opening, each message, and a close with its reason", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const plugin = loadBrowserPlugin();
  const reports = [];
  plugin.GamekeeperOpen(7, { text: server.socketUrl }, (id, report, { text }, length) =>
    reports.push({ id, report, text, length }),
  );
  await until(() => reports.length === 1);
  plugin.GamekeeperSend(7, { text: '{"type":"ping","id":"é"}' });
  await until(() => reports.length === 2);
  plugin.GamekeeperSend(7, { text: " ".repeat(20000) });
  await until(() => reports.length === 3);
  plugin.GamekeeperClose(7);

  assert.deepEqual(
    reports.map(({ id, report }) => [id, report]),
    [
      [7, 0],
      [7, 1],
      [7, 1009],
    ],
  );
  assert.equal(JSON.parse(reports[1].text).id, "é");
  assert.equal(reports[1].length, reports[1].text.length + 1);
  assert.match(reports[2].text, /^too_large/);
  assert.equal(Object.keys(plugin.$gamekeeperSockets).length, 0);
});
