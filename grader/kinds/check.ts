import { z } from "zod";
import type { FileState, Workspace } from "../../common/workspace/workspace.js";
import { explainLimit } from "../sandbox/limits.js";
import type { Run, Runner } from "../sandbox/runner.js";

export interface Finding {
  /** The likely cause, in a teacher's words. */
  message: string;
  file?: string;
  line?: number;
  input?: string;
  expected?: string;
  actual?: string;
  /** What this failure shows to be broken. */
  breaks?: string[];
  /** What would explain this failure, if an earlier step shows it to be broken. */
  suspects?: string[];
  /** A limit ended the run, so the verdict is not cached. */
  transient?: boolean;
}

/** The learner's work is wrong. Any other exception is the grader's own failure. */
export class Mistake extends Error {
  constructor(readonly finding: Finding) {
    super(finding.message);
  }
}

export interface CheckContext {
  /** Where the workspace stands in a pod. */
  root: string;
  /** To look at this makes the verdict depend on every file, so prefer `saved`. */
  readonly workspace: Workspace;
  /** The exercise's own folder. */
  content: Workspace;
  seed: string;
  saved(path: string): FileState;
  fresh(): Promise<Runner>;
  note(text: string): void;
}

/** One sentence about the work. `verify` throws a Mistake unless it holds. */
export interface Assertion {
  title: string;
  verify(context: CheckContext): Promise<void> | void;
}

/** A kind of check: its keys in exercise.yaml, and what one such check asserts. */
export function defineKind<Schema extends z.ZodObject>(
  schema: Schema,
  assertions: (check: z.output<Schema>) => Assertion[],
) {
  return { schema, assertions };
}

export const checkFields = {
  id: z.string().optional().describe("A name that hints can refer to. Default: the kind."),
  title: z.string().optional().describe("Replaces the title of the check's first line in reports."),
};

export const advice = z.string().optional().describe("Told to the learner when this fails: the likely cause.");

export function sentences(...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(" ");
}

export function requireFinished(run: Run, what: string, finding: Partial<Finding> = {}): void {
  if (!run.stopped) return;
  const message = `${what} was stopped: it ${explainLimit(run.stopped, run.limits)}.`;
  throw new Mistake({ ...finding, message, transient: true });
}
