import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { listed } from "../../common/text.js";
import { type Exercise, loadExercise } from "../../grader/exercise/exercise.js";
import { PACKAGE_ROOT } from "../installation.js";

const BUNDLED = join(PACKAGE_ROOT, "exercises");
/** Long enough for a whole class to share one reading, and short enough for a server to see an edit. */
export const FRESH_MS = 1000;
const loaded = new Map<string, { exercise: Exercise; at: number }>();

export function bundledExercises(): string[] {
  return readdirSync(BUNDLED).filter((name) => existsSync(join(BUNDLED, name, "exercise.yaml")));
}

/** `reference` is a bundled exercise's name or a folder. */
export function findExercise(reference: string): Exercise {
  const known = loaded.get(reference);
  if (known && Date.now() - known.at < FRESH_MS) return known.exercise;
  const exercise = loadExercise(requireFolder(reference));
  loaded.set(reference, { exercise, at: Date.now() });
  return exercise;
}

export const isBundled = (reference: string): boolean => bundledExercises().includes(reference);

/** Undefined if there is none. */
export function folderOf(reference: string): string | undefined {
  if (isBundled(reference)) return join(BUNDLED, reference);
  return statSync(reference, { throwIfNoEntry: false })?.isDirectory() ? resolve(reference) : undefined;
}

export function requireFolder(reference: string): string {
  const folder = folderOf(reference);
  if (folder) return folder;
  throw new InputError(
    `There is no exercise or folder named ${reference}.`,
    `Give an exercise's folder, or a bundled name: ${listed(bundledExercises())}.`,
  );
}

/** What to remember of an exercise. A bundled one is found again wherever lab is installed. */
export function referenceTo({ folder, name }: Exercise): string {
  return dirname(folder) === BUNDLED ? name : folder;
}
