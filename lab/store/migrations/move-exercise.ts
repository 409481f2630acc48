// To version 5: the file in which a class kept an exercise becomes its published versions.

import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { InputError } from "../../../common/errors.js";
import { type Exercise, exerciseOf, sourceOf } from "../../../grader/exercise/exercise.js";
import { findExercise } from "../../exercises/find.js";
import { identifySteps, type KnownStep } from "../../exercises/step-ids.js";
import { packFiles, unpackFiles, type Version, versionOf } from "../../exercises/version.js";
import type { Database } from "../database.js";
import { type OldExercise, readFile, takeFile } from "./old-state.js";

export interface MovedExercise {
  /** Absent if the exercise cannot be read. Its records then wait for `lab class up` to name its folder. */
  name?: string;
  /** Where it is edited. */
  source: string;
  /** The one that serves comes last. */
  versions: (Version & { edition: number })[];
}

/** Undefined if it is gone or broken. */
export function readableExercise(reference: string, kept?: OldExercise): Exercise | undefined {
  try {
    if (!kept) return findExercise(reference);
    return exerciseOf(unpackFiles(gzipSync(JSON.stringify(kept.serving.entries))), reference);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function moveExercise(database: Database, reference: string): MovedExercise {
  const file = `exercises/${createHash("sha256").update(reference).digest("hex").slice(0, 16)}.json`;
  const kept = readFile<OldExercise>(database, file, "serving");
  const [exercise, source] = [readableExercise(reference, kept), kept?.source ?? reference];
  if (!exercise) return { source, versions: [] };
  takeFile<OldExercise>(database, file, "serving");
  const serving = kept?.serving.digest ?? exercise.digest;
  const ids = kept?.versions[serving]?.stepIds;
  const steps = identifySteps(exercise, []).map((step, index) => ({ ...step, id: ids?.[index] ?? step.id }));
  const stepsNamed = (id: string): KnownStep[] =>
    (kept?.steps ?? [])
      .filter((step) => step.id === id)
      .map(({ written, title, checks }) => ({ id, written, title, checks, hasId: !/^\d+$/.test(written) }));

  const used = database.values<string>(
    "SELECT DISTINCT json_quote(version) AS value FROM submissions WHERE exercise = ? AND version NOT NULL",
    [reference],
  );
  const regraders = database.values<string>(
    "SELECT DISTINCT value -> 'version' AS value FROM adjustments WHERE exercise = ? AND kind = 'regrade'",
    [reference],
  );
  const earlier = new Set([...Object.keys(kept?.versions ?? {}).reverse(), ...used]);
  earlier.delete(serving);
  const present = versionOf(exercise, steps);
  const versions = [...earlier].map((digest) => {
    const { stepIds, grading = present.grading, edition = 0 } = kept?.versions[digest] ?? {};
    // A regrade's version goes on judging the work from before it, so its steps must fit the files that it gets below.
    const own = regraders.includes(digest) ? undefined : stepIds?.flatMap(stepsNamed);
    return { digest, grading, steps: own ?? steps, edition };
  });
  versions.push({ ...present, digest: serving, edition: kept?.handouts.edition ?? 0 });

  for (const { edition, steps: known, ...version } of versions) {
    // Only the last version's files were kept. An earlier one gets them, without those that were handed out later.
    const later = (kept?.handouts.since ?? [])
      .filter(([, since]) => since > edition)
      .map(([path]) => (path.startsWith("lessons/") ? path.replace("lessons/", "lessons/en/") : `scaffold/${path}`));
    const files = packFiles(new Map([...sourceOf(exercise)].filter(([path]) => !later.includes(path))));
    database.insert("versions", { exercise: exercise.name, ...version, steps: JSON.stringify(known), files });
  }
  return { name: exercise.name, source, versions };
}
