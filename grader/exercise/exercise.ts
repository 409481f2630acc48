import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { z } from "zod";
import { InputError } from "../../common/errors.js";
import { decode } from "../../common/text.js";
import { within } from "../../common/workspace/archive.js";
import { readFolder } from "../../common/workspace/disk.js";
import { digestOf, overlay, type Workspace } from "../../common/workspace/workspace.js";
import { readDocument } from "./document.js";
import { exerciseSchema, type Step, stepId } from "./schema.js";

export interface Exercise {
  name: string;
  title: string;
  packages: string[];
  steps: Step[];
  folder: string;
  /** Where the workspace stands in a pod. */
  root: string;
  /** Every file of the exercise's folder. */
  content: Workspace;
  /** What a new workspace holds: the scaffold folder and the English lessons. */
  scaffold: Workspace;
  /** Of the content but for its cases, on which no verdict depends. */
  digest: string;
}

export function contentText(exercise: Pick<Exercise, "content">, path: string): string | undefined {
  const entry = exercise.content.get(path);
  return entry?.type === "file" ? decode(entry.data) : undefined;
}

/** Modes depend on the umask of whoever checked the exercise out, so only the execute bit is kept. */
function readContent(folder: string): Workspace {
  const entries = [...readFolder(folder, [".git", "__pycache__"])];
  const modeOf = (type: string, mode: number): number => (type === "symlink" ? 0o777 : mode & 0o100 ? 0o755 : 0o644);
  return new Map(entries.map(([path, entry]) => [path, { ...entry, mode: modeOf(entry.type, entry.mode) }]));
}

function scaffoldIn(content: Workspace): Workspace {
  const files = [...within(content, "scaffold")].filter(([path]) => posix.basename(path) !== ".gitkeep");
  const lessons = [...within(content, "lessons/en")].filter(([path]) => path !== ".");
  return overlay(new Map(files), new Map(lessons.map(([path, entry]) => [`lessons/${path}`, entry])));
}

/** A class asks for its exercise once for each pod, and parsing is the costly part of loading. */
let lastParsed: { text: string; definition: z.infer<typeof exerciseSchema> } | undefined;

export function loadExercise(folder: string): Exercise {
  const file = join(folder, "exercise.yaml");
  if (!existsSync(file))
    throw new InputError(`${folder} has no exercise.yaml.`, "Name the folder that holds the exercise.");
  const content = readContent(folder);
  const text = contentText({ content }, "exercise.yaml") ?? "";
  if (lastParsed?.text !== text) lastParsed = { text, definition: readDocument(file, text, exerciseSchema) };
  const { name, title, packages, steps } = lastParsed.definition;
  const numbered = steps.map((step, index) => ({ ...step, id: stepId(step, index), number: index + 1 }));
  return {
    name,
    title,
    packages,
    steps: numbered,
    folder,
    root: `/root/${name}`,
    content,
    scaffold: scaffoldIn(content),
    digest: digestOf(new Map([...content].filter(([path]) => !/^cases(\/|$)/.test(path)))),
  };
}

export function stepNumbered(exercise: Exercise, given: string | number): Step {
  const step = /^\d+$/.test(String(given)) ? exercise.steps[Number(given) - 1] : undefined;
  if (step) return step;
  throw new InputError(
    `${exercise.name} has no step ${given}.`,
    `Give a number from 1 to ${exercise.steps.length}; \`lab steps\` lists them.`,
  );
}

/** A copy of the scaffold that the caller may change. */
export function scaffoldOf(exercise: Exercise): Workspace {
  return new Map(exercise.scaffold);
}

export function solutionOf(exercise: Exercise, step: Step): Workspace {
  return within(exercise.content, `solution/${step.number}`);
}
