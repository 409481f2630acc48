// Given steps are a fact about the learner. They earn nothing from the time that their solutions are handed over.
import { type Adjustment, latestOf } from "./records.js";

export const givenIn = (adjustments: Adjustment[]): string[] => latestOf(adjustments, "given")?.steps ?? [];

/** Once a workspace that holds the solutions of `brought` is written. Only the instructor's restore `takesBack`. */
export const givenAfter = (given: string[], brought: string[], takesBack: boolean): string[] =>
  takesBack ? brought : [...new Set([...given, ...brought])];

/** A snapshot that may hold the solution of a step which can earn points again is not the learner's to see. */
export const isWithheld = (snapshot: { given: string[] }, given: string[]): boolean =>
  snapshot.given.some((id) => !given.includes(id));
