import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readFolder } from "../../common/workspace/disk.js";
import { digestOf } from "../../common/workspace/workspace.js";
import type { CacheStore } from "../../grader/cache.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import { type Image, identityOf } from "../engines/engine.js";
import { labHome } from "../home.js";
import { PACKAGE_ROOT, VERSION } from "../installation.js";

const KEPT_VERDICTS = 20_000;
const WRITES_BETWEEN_SWEEPS = 1000;
const KEPT_DAYS = 14;
// Taken at load, so that it describes the code that runs even if lab is upgraded under a server.
const GRADER_DIGESTS = ["grader", "common"].map((folder) => digestOf(readFolder(join(PACKAGE_ROOT, "dist", folder))));

function dropOld(folder: string): void {
  const names = readdirSync(folder);
  if (names.length < KEPT_VERDICTS) return;
  const isOld = (name: string): boolean =>
    (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - KEPT_DAYS * 86_400_000;
  for (const name of names.filter(isOld)) rmSync(join(folder, name), { force: true });
}

let writes = 0;

/** Beside the workspace, a verdict can depend on the exercise and its draw, the image and the grader. */
export function verdictStore(exercise: Exercise, image: Image): CacheStore {
  const folder = join(labHome(), "cache/verdicts");
  const { digest, draw } = exercise;
  const scope = [digest, JSON.stringify(draw?.values), identityOf(image), ...GRADER_DIGESTS, VERSION].join(" ");
  const fileFor = (key: string): string =>
    join(folder, `${createHash("sha256").update(`${scope} ${key}`).digest("hex")}.json`);
  return {
    get(key) {
      try {
        return JSON.parse(readFileSync(fileFor(key), "utf8"));
      } catch {
        // If in doubt, run again.
        return undefined;
      }
    },
    set(key, value) {
      mkdirSync(folder, { recursive: true });
      writeFileAtomic.sync(fileFor(key), JSON.stringify(value), { mode: 0o600, fsync: false });
      if (writes++ % WRITES_BETWEEN_SWEEPS === 0) dropOld(folder);
    },
  };
}
