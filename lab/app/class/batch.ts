import pLimit from "p-limit";
import { debugError } from "../../../common/debug.js";
import { asLabError, type LabError } from "../../../common/errors.js";
import type { Learner } from "../learner.js";
import type { Classroom } from "./classroom.js";

export interface Outcome<Result = unknown> {
  id: string;
  result?: Result;
  error?: LabError;
}

export interface Batch {
  classroom: Classroom;
  ids: string[];
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Engines start pods fastest a few at a time. */
export const POD_CONCURRENCY = 8;

/** Does the work for each learner. One that fails does not stop the rest. */
export async function forEachLearner<Result>(
  { classroom, ids, onProgress, signal }: Batch,
  work: (learner: Learner) => Promise<Result>,
  concurrency = POD_CONCURRENCY,
): Promise<Outcome<Result>[]> {
  let done = 0;
  const outcomes = await pLimit(concurrency).map(ids, async (id) => {
    if (signal?.aborted) return { id };
    try {
      return { id, result: await work(classroom.learner(id)) };
    } catch (failure) {
      debugError(failure);
      return { id, error: asLabError(failure) };
    } finally {
      onProgress?.(++done, ids.length);
    }
  });
  signal?.throwIfAborted();
  return outcomes;
}
