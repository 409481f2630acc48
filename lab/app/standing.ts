import type { StepReport } from "../../grader/report/report.js";
import type { Learner } from "./learner.js";
import { type Counts, latestVerdicts, ofPresentWork, points, sum } from "./points.js";
import type { Details, StepVerdict, Submission } from "./store/submissions.js";

/** Where a learner stands. */
export interface Standing {
  /** Each step's latest result for the present workspace, for the exercise as it is today. */
  steps: StepReport[];
  /** The first step that does not pass. */
  current?: number;
  /** When it became the current one. */
  since: string;
  gradedAt?: string;
  stepPoints: number[];
  points: number;
}

export function currentStep(steps: StepReport[]): number | undefined {
  return steps.find(({ status }) => status !== "pass")?.number;
}

/** The time of the last submission that changed which step is the first not to pass. */
function lastMove(blank: StepVerdict[], submissions: Submission[]): Submission | undefined {
  const statuses = new Map(blank.map(({ id, status }) => [id, status]));
  const current = (): string | undefined => blank.find(({ id }) => statuses.get(id) !== "pass")?.id;
  return submissions
    .filter(({ verdicts, cause }) => {
      const before = current();
      for (const { id, status } of verdicts) statuses.set(id, status);
      return current() !== before || cause === "import";
    })
    .at(-1);
}

export function standingOf(learner: Learner, counts: Counts = "best"): Standing {
  const { exercise, submissions: store } = learner;
  const { given = [], origin } = learner.pod.intact ?? {};
  const all = store.list();
  const present = ofPresentWork(all, origin);
  const latest = latestVerdicts(present);
  const loaded = new Map<number, Details>();
  const detailsOf = (submission: Submission): Details =>
    loaded.get(submission.id) ?? (loaded.set(submission.id, store.details(submission)).get(submission.id) as Details);

  const blank = exercise.steps.map(({ id, number, title }): StepReport => {
    const isGiven = given.includes(id);
    return { id, number, title, status: isGiven ? "pass" : "todo", given: isGiven, notes: [], checks: [] };
  });
  const steps = blank.map((step): StepReport => {
    const source = latest.get(step.id)?.submission;
    const reports = source ? detailsOf(source).steps : [];
    const report = reports.find(({ id }) => id === step.id);
    if (!report) return step;
    // A stored report has the numbers of its day, and steps may have moved since.
    const blockerId = reports.find(({ number }) => number === report.blockedBy)?.id;
    const blockedBy = blockerId ? blank.find(({ id }) => id === blockerId)?.number : report.blockedBy;
    return { ...report, number: step.number, title: step.title, blockedBy };
  });

  const move = lastMove(blank, present);
  const times = [origin?.at, move && (move.cause === "import" ? detailsOf(move).since : move.takenAt)];
  const stepPoints = points(all, learner.stepIds, counts, origin);
  return {
    steps,
    current: currentStep(steps),
    since: times.filter(Boolean).sort().at(-1) ?? present[0]?.takenAt ?? learner.app.clock().toISOString(),
    gradedAt: present.at(-1)?.gradedAt ?? undefined,
    stepPoints,
    points: sum(stepPoints),
  };
}
