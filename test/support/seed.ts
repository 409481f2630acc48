import { execFileSync } from "node:child_process";
import { ROOT } from "./folders.js";

/**
 * For a random test that is too slow for many samples. Each commit draws another, and one commit always draws the
 * same, so that a failure can be seen again. LAB_TEST_SEED chooses one.
 */
export function commitSeed() {
  const commit = () => execFileSync("git", ["rev-parse", "HEAD"], { cwd: ROOT, encoding: "utf8" });
  return Number(process.env.LAB_TEST_SEED ?? Number.parseInt(commit().slice(0, 7), 16));
}
