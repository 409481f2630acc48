import type { StepVerdict } from "./records.js";

/** Why a submission cannot be graded again. */
export type Loss = "gone" | "damaged" | "import";

/**
 * The verdicts that take a submission's place in a regrade. Work that was damaged or never kept keeps its own, so that
 * nobody pays for that. Work that was pruned held no points, and must not come to hold them once better work is judged anew.
 */
export function verdictsAfterRegrade<Verdict extends StepVerdict>(
  old: Verdict[],
  outcome: Verdict[] | Loss,
): Verdict[] | undefined {
  if (typeof outcome === "string") return outcome === "gone" ? undefined : old;
  const given = old.filter((verdict) => verdict.given).map(({ id }) => id);
  return outcome.map((verdict) => (given.includes(verdict.id) ? { ...verdict, given: true, points: 0 } : verdict));
}
