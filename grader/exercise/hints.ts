import { join } from "node:path";
import { z } from "zod";
import { readDocument } from "./document.js";
import { contentText, type Exercise } from "./exercise.js";
import type { Step } from "./schema.js";

const ladder = z.array(z.string().min(1)).min(1);
/** By step: one list, or a list for each check's id. */
const hintsSchema = z.record(z.string().regex(/^\d+$/), z.union([ladder, z.record(z.string(), ladder)]));

export const WHOLE_STEP = "step";

export function checkIds(step: Step): string[] {
  return step.checks.map(({ id, kind }) => id ?? kind);
}

/** The step's hints by check id; empty if that language has none. */
export function hintsOf(exercise: Exercise, step: Step, language: string): Map<string, string[]> {
  const path = `hints/${language}.yaml`;
  const text = contentText(exercise, path);
  const hints =
    text === undefined ? {} : (readDocument(join(exercise.folder, path), text, hintsSchema)[step.number] ?? {});
  return new Map(Array.isArray(hints) ? [[WHOLE_STEP, hints]] : Object.entries(hints));
}

/** The hints for a check; if it has none, those of the nearest check before it, or else the first. */
export function ladderFor(
  hints: Map<string, string[]>,
  step: Step,
  checkId: string,
): [id: string, hints: string[]] | undefined {
  const ids = checkIds(step);
  const nearest = ids.slice(0, ids.indexOf(checkId) + 1).findLast((id) => hints.has(id));
  return [...hints].find(([id]) => nearest === undefined || id === nearest);
}
