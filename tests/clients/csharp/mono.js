// Compiling C# with Debian's Mono.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { projectRoot } from "../support/server.js";

export const newtonsoft = "/usr/lib/cli/Newtonsoft.Json-5.0";
export const packageRoot = join(projectRoot, "protocol/clients/csharp");
export const scratch = mkdtempSync(join(tmpdir(), "gamekeeper-csharp-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const sourcesIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".cs") ? [join(folder, name)] : []));

/** Gives the assembly's path. A warning is a failure. */
export function compile(name, args) {
  const assembly = join(scratch, name);
  const target = name.endsWith(".dll") ? "library" : "exe";
  const flags = [
    "-debug",
    "-warnaserror",
    `-r:${newtonsoft}/Newtonsoft.Json.dll`,
    `-target:${target}`,
    `-out:${assembly}`,
  ];
  execFileSync("mcs", [...flags, ...args], { stdio: "inherit" });
  return assembly;
}
