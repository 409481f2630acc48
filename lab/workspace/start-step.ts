import type { Progress } from "../../common/progress.js";
import { stepNumbered } from "../../grader/exercise/exercise.js";
import type { Step } from "../../grader/exercise/schema.js";
import { hasPrepare, isPreparedBy, runPrepare, withPrepared } from "../../grader/hands-on/prepare.js";
import type { Observer } from "../../grader/sandbox/observer.js";
import type { Attempt } from "../model/attempt.js";
import { requireWelcome } from "./login.js";
import { withObservers } from "./machine-work.js";
import { listMachines } from "./machines.js";
import { readAttempt, recordWork } from "./record.js";
import { prune } from "./retention.js";
import { startMachines } from "./start.js";

/** The ids of the steps with `prepare` that have been started on the present machines. */
export function preparedSteps(attempt: Attempt): string[] {
  const { prepared = {} } = attempt.findPodRecord() ?? {};
  return attempt.exercise().steps.flatMap((step) => (hasPrepare(step) && isPreparedBy(prepared, step) ? step.id : []));
}

export const awaitsStart = (attempt: Attempt, step: Step): boolean =>
  hasPrepare(step) && !preparedSteps(attempt).includes(step.id);

/** Runs a step's `prepare` on the learner's machines. It may write over their changes, so those are saved first. */
export async function startStep(attempt: Attempt, number: number | string, progress: Progress): Promise<void> {
  const step = stepNumbered(attempt.exercise(), number);
  if (!hasPrepare(step)) return;
  requireWelcome(attempt);
  await attempt.change(async () => {
    await attempt.requireRunning();
    if ((await listMachines(attempt)).some(({ state }) => state !== "running")) await startMachines(attempt, progress);
    await recordWork(attempt, await readAttempt(attempt, { skipLarge: true }), "edit");
    prune(attempt);
    const named = (machines: Observer[]) => (name: string) => machines.find((each) => each.name === name) as Observer;
    await withObservers(attempt, (machines) => runPrepare(step, named(machines)));
    attempt.updatePod({ prepared: withPrepared(attempt.podRecord().prepared ?? {}, step) });
  });
}
