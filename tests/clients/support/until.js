// Waiting for a condition.
import { setTimeout as sleep } from "node:timers/promises";

/** Resolves with the first truthy value of `condition`, which may be async. Its source names it in a failure. */
export async function until(condition, seconds = 30) {
  const deadline = performance.now() + 1000 * seconds;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`not so after ${seconds} s: ${condition}`);
    await sleep(10);
  }
}
