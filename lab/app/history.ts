import { pointsFor } from "../../grader/report/report.js";
import type { Learner } from "./learner.js";
import { sum } from "./points.js";
import type { Submission } from "./store/submissions.js";

export interface HistoryEntry extends Submission {
  /** The learner's points as of this submission. */
  points: number;
}

/** Every submission, in the order of the work. */
export function historyOf(learner: Learner): HistoryEntry[] {
  const best = new Map(learner.stepIds.map((id) => [id, 0]));
  return learner.submissions.list().map((submission) => {
    for (const verdict of submission.verdicts) {
      const before = best.get(verdict.id);
      if (before !== undefined) best.set(verdict.id, Math.max(before, pointsFor(verdict)));
    }
    return { ...submission, points: sum([...best.values()]) };
  });
}
