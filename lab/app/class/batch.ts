import pLimit from "p-limit";
import { asLabError } from "../../../common/errors.js";

export interface Outcome<Result = unknown> {
  id: string;
  result?: Result;
  error?: { message: string; fix: string; exitCode: number };
}

export type OnOutcome = (done: number, total: number) => void;

/** Engines start pods fastest a few at a time. */
export const POD_CONCURRENCY = 8;

/** Does the work for each learner. One that fails does not stop the rest. */
export function forEachLearner<Result>(
  ids: string[],
  work: (id: string) => Promise<Result>,
  onOutcome?: OnOutcome,
  concurrency = POD_CONCURRENCY,
): Promise<Outcome<Result>[]> {
  let done = 0;
  return pLimit(concurrency).map(ids, async (id) => {
    try {
      return { id, result: await work(id) };
    } catch (failure) {
      const { message, fix, exitCode } = asLabError(failure);
      return { id, error: { message, fix, exitCode } };
    } finally {
      onOutcome?.(++done, ids.length);
    }
  });
}
