// How many tries a step took. There is no engine or database here.
import type { Cause, Submission } from "./records.js";

/** The grades that a learner asks for. */
export const OWN_CAUSES: Cause[] = ["grade", "hint", "watch"];

export interface Spread {
  /** How many learners the figures are of. */
  learners: number;
  fewest: number;
  median: number;
  most: number;
}

/** The learner's own grades of distinct work, up to the first that passed the step. Absent if none did. */
export function attemptsAt(stepId: string, submissions: Submission[]): number | undefined {
  const tried = new Set<string | null>();
  for (const { cause, digest, verdicts } of submissions) {
    const verdict = verdicts.find(({ id }) => id === stepId);
    if (!OWN_CAUSES.includes(cause) || !verdict || verdict.given || verdict.status === "todo") continue;
    tried.add(digest);
    if (verdict.status === "pass") return tried.size;
  }
  return undefined;
}

export function spreadOf(counts: number[]): Spread | undefined {
  if (counts.length === 0) return undefined;
  const sorted = counts.toSorted((left, right) => left - right);
  const at = (index: number): number => sorted[index] as number;
  const last = sorted.length - 1;
  const median = (at(Math.floor(last / 2)) + at(Math.ceil(last / 2))) / 2;
  return { learners: sorted.length, fewest: at(0), median, most: at(last) };
}

export function describeSpread({ fewest, median, most }: Spread): string {
  return fewest === most ? String(median) : `${median} (${fewest} to ${most})`;
}
