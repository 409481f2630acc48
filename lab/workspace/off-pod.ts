// Where a reading gets the work that is not in the pod's workspace. Call this with the pod locked.

import { withOffPod } from "../../common/workspace/off-pod.js";
import { digestOf } from "../../common/workspace/workspace.js";
import { withAnswers } from "../../grader/kinds/question/answers-file.js";
import type { MachineLost } from "../../grader/sandbox/observer.js";
import type { Attempt } from "../model/attempt.js";
import type { Read } from "../pods/read.js";
import { sheetOf } from "./answer-sheet.js";
import { readMachineWork } from "./machine-work.js";

/** A pod's workspace, as it was just read. */
export type PodWork = Omit<Read, "leftOut"> & { digest?: string; leftOut?: string[] };

/** All of a learner's work, as a snapshot holds it. */
export interface WholeWork extends Read {
  digest: string;
  /** That of the pod's part, where there is more. */
  podDigest?: string;
  /** The machines that gave no answer. */
  unread: MachineLost[];
  /** When the part off the pod last changed. It is known only after a due time. */
  changedAt?: string;
}

export async function wholeWork(attempt: Attempt, found: PodWork): Promise<WholeWork> {
  const { digest: podDigest = digestOf(found.workspace), leftOut = [] } = found;
  const { answers, given } = sheetOf(attempt);
  const answeredAt = answers.at(-1)?.at;
  if (!attempt.exercise().isHandsOn) {
    const workspace = withAnswers(found.workspace, answers, given);
    const whole = workspace !== found.workspace && { workspace, digest: digestOf(workspace), podDigest };
    return { ...found, digest: podDigest, ...whole, leftOut, unread: [], changedAt: answeredAt };
  }
  const { due } = attempt.assignment.terms;
  const isLate = due !== undefined && attempt.course.now() > due;
  const machines = await readMachineWork(attempt, isLate);
  const workspace = withAnswers(withOffPod(found.workspace, machines.entries), answers, given);
  const machinesAt = machines.changedMs > 0 ? attempt.app.clock(machines.changedMs).toISOString() : undefined;
  return {
    ...found,
    workspace,
    digest: digestOf(workspace),
    podDigest,
    leftOut: [...new Set([...leftOut, ...machines.leftOut])],
    unread: machines.unread,
    changedAt: [machinesAt, answeredAt].filter(Boolean).sort().at(-1),
  };
}
