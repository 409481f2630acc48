// The use cases, for many learners at once.
import { type Progress, SILENT } from "../../../common/progress.js";
import type { Report } from "../../../grader/report/report.js";
import type { SaveOptions } from "../../pods/oversize.js";
import type { Saved } from "../../pods/save.js";
import { gradeLearner } from "../grade.js";
import { startIfWelcome } from "../login.js";
import { type Purged, purge } from "../purge.js";
import { prepareReset, reset } from "../reset.js";
import { type Restored, restore } from "../restore.js";
import { stop } from "../up.js";
import { type Batch, forEachLearner, type Outcome } from "./batch.js";

export function startLearners(batch: Batch): Promise<Outcome[]> {
  return forEachLearner(batch, startIfWelcome);
}

export function stopLearners(batch: Batch): Promise<Outcome[]> {
  return forEachLearner(batch, async (learner) => learner.pod.stored && stop(learner));
}

export async function gradeLearners(batch: Batch, { cache = true }, progress: Progress): Promise<Outcome<Report>[]> {
  const { classroom, signal } = batch;
  const engine = await classroom.engine();
  await engine.provideImage(classroom.exercise.packages, progress);
  const concurrency = await classroom.app.scheduler.concurrency(engine);
  const request = { cause: "class", cache, signal, progress: SILENT, background: true } as const;
  return forEachLearner(batch, (learner) => gradeLearner(learner, request), concurrency);
}

export async function resetLearners(
  batch: Batch,
  toStep: number,
  options: SaveOptions,
  progress: Progress,
): Promise<Outcome<Saved>[]> {
  const { classroom } = batch;
  classroom.requireOpen();
  const fresh = await prepareReset(await classroom.engine(), classroom.exercise, toStep, progress);
  return forEachLearner(batch, (learner) => reset(learner, fresh, options));
}

export function restoreLearners(
  batch: Batch,
  snapshot: string | undefined,
  options: SaveOptions,
): Promise<Outcome<Restored>[]> {
  batch.classroom.requireOpen();
  return forEachLearner(batch, (learner) => restore(learner, snapshot, options));
}

/** Ends the class, unless a pod could not be removed. */
export async function purgeClass(
  batch: Omit<Batch, "ids">,
  options: SaveOptions & { grade: boolean },
): Promise<Outcome<Purged>[]> {
  const { classroom, signal } = batch;
  classroom.set({ purging: true });
  const outcomes = await forEachLearner({ ...batch, ids: classroom.ids }, (learner) =>
    purge(learner, { ...options, signal }),
  );
  if (outcomes.every(({ error }) => !error)) classroom.set({ purged: true });
  return outcomes;
}
