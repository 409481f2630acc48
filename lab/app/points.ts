// Everything that is computed from submissions. They are given oldest first; there is no engine or database here.
import { pointsFor } from "../../grader/report/report.js";
import type { Origin } from "../pods/pod.js";
import type { Work } from "../pods/snapshots.js";
import type { StepVerdict, Submission } from "./store/submissions.js";

export const COUNTS = ["best", "last"] as const;
export type Counts = (typeof COUNTS)[number];

/** A step's verdict, and the submission that holds it. */
export type Sourced = StepVerdict & { submission: Submission };

const verdictsIn = (submissions: Submission[]): Sourced[] =>
  submissions.flatMap((submission) => submission.verdicts.map((verdict) => ({ ...verdict, submission })));

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** By step id. */
export function latestVerdicts(submissions: Submission[]): Map<string, Sourced> {
  return new Map(verdictsIn(submissions).map((verdict) => [verdict.id, verdict]));
}

/** The submissions that describe the present workspace: those since it was laid, and those of what a restore laid. */
export function ofPresentWork(submissions: Submission[], origin: Origin | undefined): Submission[] {
  if (!origin) return submissions;
  return submissions.filter(
    ({ takenAt, digest }) => takenAt >= origin.at || (origin.by === "restore" && digest === origin.digest),
  );
}

/** Each step's points: the most that any submission earned for it, or what the present work does. */
export function points(submissions: Submission[], stepIds: string[], counts: Counts, origin?: Origin): number[] {
  const counted =
    counts === "best" ? verdictsIn(submissions) : [...latestVerdicts(ofPresentWork(submissions, origin)).values()];
  const earned = new Set(counted.filter(pointsFor).map(({ id }) => id));
  return stepIds.map((id) => Number(earned.has(id)));
}

type Content = Pick<Work, "digest" | "given">;

const isOf = ({ id, given, submission }: Sourced, content: Content): boolean =>
  submission.digest === content.digest && given === content.given.includes(id);

/** Whether, as of the time that it was read, every step's latest verdict is of this very work. */
export function isGraded(submissions: Submission[], stepIds: string[], work: Content & Pick<Work, "takenAt">): boolean {
  const latest = latestVerdicts(submissions.filter(({ takenAt }) => takenAt <= work.takenAt));
  return stepIds.every((id) => {
    const verdict = latest.get(id);
    return verdict !== undefined && isOf(verdict, work);
  });
}

/** What is known of this content by itself. `points` is null if none of its steps was graded. */
export function scoreOf(
  submissions: Submission[],
  stepIds: string[],
  content: Content,
): { points: number | null; gradedSteps: number } {
  const own = verdictsIn(submissions.filter(({ digest }) => digest === content.digest));
  const latest = new Map(own.filter((verdict) => isOf(verdict, content)).map((verdict) => [verdict.id, verdict]));
  const known = stepIds.flatMap((id) => latest.get(id) ?? []);
  return { points: known.length > 0 ? sum(known.map(pointsFor)) : null, gradedSteps: known.length };
}

/** The ids of the snapshots that first earned each point, and of those that earn the present work's. */
export function snapshotsBehindPoints(submissions: Submission[], origin: Origin | undefined): Set<string> {
  const earning = verdictsIn(submissions).filter((verdict) => pointsFor(verdict) && verdict.submission.snapshot);
  const first = new Map(earning.toReversed().map((verdict) => [verdict.id, verdict]));
  const last = [...latestVerdicts(ofPresentWork(submissions, origin)).values()].filter(pointsFor);
  return new Set([...first.values(), ...last].flatMap(({ submission }) => submission.snapshot ?? []));
}
