import type { StepReport } from "../../../grader/report/report.js";

/** All that the first release kept of a learner's results: each step's latest, by position. */
export interface FirstReleaseProgress {
  steps: Omit<StepReport, "id">[];
  gradedAt?: string;
  since: string;
}

/** The columns of the one submission that such a result becomes. */
export function importedRow({ steps, gradedAt, since }: FirstReleaseProgress) {
  const reports = steps.map((step): StepReport => ({ id: String(step.number), ...step }));
  return {
    takenAt: gradedAt ?? since,
    gradedAt: gradedAt ?? null,
    verdicts: JSON.stringify(reports.map(({ id, status, given }) => ({ id, status, given }))),
    details: JSON.stringify({ steps: reports, since }),
  };
}
