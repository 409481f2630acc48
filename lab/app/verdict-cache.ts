import { createHash } from "node:crypto";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readFolder } from "../../common/workspace/disk.js";
import { digestOf } from "../../common/workspace/workspace.js";
import type { Exercise } from "../../grader/exercise/exercise.js";
import type { VerdictCache } from "../../grader/grade.js";
import type { Verdict } from "../../grader/step.js";
import type { Image } from "../engines/engine.js";
import { PACKAGE_ROOT, VERSION } from "../installation.js";
import { labHome } from "../pods/home.js";
import { readStored, writeStored } from "../pods/stored.js";

const KEPT_VERDICTS = 20_000;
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

/** The key covers all that a verdict can depend on: the workspace, the exercise, the image and the grader. */
export function verdictCache(workspaceDigest: string, exercise: Exercise, image: Image): VerdictCache {
  const folder = join(labHome(), "cache/verdicts");
  const parts = [workspaceDigest, exercise.digest, image.identity, ...GRADER_DIGESTS, VERSION];
  const key = createHash("sha256").update(parts.join(" ")).digest("hex");
  const fileFor = (step: number): string => join(folder, `${key}-${step}.json`);
  return {
    get(step) {
      try {
        return readStored<Verdict>(fileFor(step), "status");
      } catch {
        // If in doubt, run again.
        return undefined;
      }
    },
    set(step, verdict) {
      writeStored(fileFor(step), verdict, { disposable: true });
      if (step === 1) dropOld(folder);
    },
  };
}
