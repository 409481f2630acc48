import type { Attempt } from "../model/attempt.js";
import { countingIn, type Submission } from "../scoring/records.js";
import { score } from "../scoring/score.js";
import { statesOf } from "../scoring/timeline.js";

export interface HistoryEntry extends Submission {
  /** What the learner's work had earned as of this submission. */
  points: number;
  /** A regrade has put another in its place. */
  replaced?: boolean;
}

/** Every submission, in the order of the work. */
export function historyOf(attempt: Attempt): HistoryEntry[] {
  const records = attempt.records();
  const [policy, counting] = [attempt.assignment.policy(records), new Set(countingIn(records))];
  const states = statesOf(records.readings);
  const all = records.submissions.toSorted((left, right) => left.takenAt.localeCompare(right.takenAt));
  return all.map((submission, index) => {
    const submissions = all.slice(0, index + 1).filter((each) => counting.has(each) === counting.has(submission));
    const readings = states.flatMap((state) => (state.since <= submission.takenAt ? state.readings : []));
    const { points } = score({ readings, submissions, adjustments: [] }, policy);
    return { ...submission, points, replaced: counting.has(submission) ? undefined : true };
  });
}
