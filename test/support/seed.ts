import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { ROOT } from "./folders.js";

/**
 * For a random test that is too slow for many samples. Each commit that changes these folders draws another, and the
 * same code always draws the same, so that a failure can be seen again. LAB_TEST_SEED chooses one.
 */
export function seedFor(...folders) {
  if (process.env.LAB_TEST_SEED) return Number(process.env.LAB_TEST_SEED);
  const trees = execFileSync("git", ["rev-parse", ...folders.map((folder) => `HEAD:${folder}`)], { cwd: ROOT });
  return createHash("sha256").update(trees).digest().readUIntBE(0, 3);
}
