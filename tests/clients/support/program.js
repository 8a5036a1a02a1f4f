// A program that a test runs and listens to.
import { spawn } from "node:child_process";

import { until } from "./until.js";

/** It is ended with the test `t`. `output` has both of its streams. */
export function runProgram(t, command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  const program = {
    output: "",
    ended: false,
    exitCode: null,

    /** Resolves with the first match of `pattern` in what it has printed, or will print. */
    async says(pattern, seconds = 60) {
      await until(() => pattern.test(program.output) || program.ended, seconds).catch(() => {});
      const match = pattern.exec(program.output);
      if (!match) throw new Error(`${command} did not say ${pattern}, but:\n${program.output}`);
      return match;
    },
  };
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (program.output += text));
  child.on("error", (error) => (program.output += `${error.message}; see docker/packages.txt`));
  child.on("close", (exitCode) => Object.assign(program, { ended: true, exitCode }));
  t.after(() => child.kill("SIGKILL"));
  return program;
}
