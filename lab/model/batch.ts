import pLimit from "p-limit";
import { debugError } from "../../common/debug.js";
import { asLabError, type LabError } from "../../common/errors.js";
import type { Attempt } from "./attempt.js";
import type { Course } from "./course.js";

export interface Outcome<Result = unknown> {
  /** A hand-in's name, or a pod's: the learner's id, or in a course ID+EXERCISE. */
  name: string;
  result?: Result;
  error?: LabError;
}

export type AttemptOutcome<Result = unknown> = Outcome<Result> & { id: string };

export interface Batch {
  course: Course;
  attempts: Attempt[];
  onProgress?(done: number, total: number): void;
  signal?: AbortSignal;
}

/** Engines start pods fastest a few at a time. */
export const POD_CONCURRENCY = 8;

/** Does the work for each item, and resolves to what came of it. One that fails does not stop the rest. */
export async function forEach<Item extends { name: string }, Result>(
  items: Item[],
  { onProgress, signal }: Pick<Batch, "onProgress" | "signal">,
  work: (item: Item) => Promise<Result>,
  concurrency: number,
): Promise<Outcome<Result>[]> {
  let done = 0;
  const outcomes = await pLimit(concurrency).map(items, async (item) => {
    const { name } = item;
    if (signal?.aborted) return { name };
    try {
      return { name, result: await work(item) };
    } catch (failure) {
      debugError(failure);
      return { name, error: asLabError(failure) };
    } finally {
      onProgress?.(++done, items.length);
    }
  });
  signal?.throwIfAborted();
  return outcomes;
}

export async function forEachAttempt<Result>(
  { attempts, ...batch }: Omit<Batch, "course">,
  work: (attempt: Attempt) => Promise<Result>,
  concurrency = POD_CONCURRENCY,
): Promise<AttemptOutcome<Result>[]> {
  const outcomes = await forEach(attempts, batch, work, concurrency);
  return outcomes.map((outcome, index) => ({ id: (attempts[index] as Attempt).id, ...outcome }));
}

/** Leaves out those whose pod has yet to be made at its first use. */
export function begun(attempts: Attempt[]): Attempt[] {
  return attempts.filter((attempt) => attempt.findPodRecord() || !attempt.isMadeAtFirstUse());
}
