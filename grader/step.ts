import { createHash } from "node:crypto";
import { printable, shorten } from "../common/text.js";
import { lookUp, type Workspace } from "../common/workspace/workspace.js";
import type { Exercise } from "./exercise/exercise.js";
import type { Step } from "./exercise/schema.js";
import { type CheckContext, type Finding, Mistake } from "./kinds/check.js";
import { fillPlaceholders } from "./kinds/placeholders.js";
import { assertionsOf } from "./kinds/registry.js";
import type { CheckReport, Status } from "./report/report.js";
import type { Lease } from "./sandbox/lease.js";
import { RunnerLost } from "./sandbox/runner.js";

/** One step's outcome on its own evidence. This is what is cached. */
export interface Verdict extends Pick<Finding, "breaks" | "suspects" | "transient"> {
  status: Status;
  notes: string[];
  checks: CheckReport[];
}

export interface Subject {
  exercise: Exercise;
  workspace: Workspace;
  plain?: boolean;
  /** Run the checks of steps that are not begun, too. */
  unbegunToo?: boolean;
}

const MAX_SHOWN_CHARACTERS = 2000;

/** The learner's own part of each of the step's files. */
function workOn({ exercise, workspace }: Subject, step: Step): string[] {
  return step.work.flatMap((work) => {
    const path = typeof work === "string" ? work : work.path;
    const [now, atFirst] = [workspace, exercise.scaffold].map((each) =>
      JSON.stringify(lookUp(each, exercise.root, path)),
    );
    if (now === atFirst || now === JSON.stringify({ type: "missing" }) || now === undefined) return [];
    return typeof work === "string" || now.includes(work.mentions) ? [now] : [];
  });
}

/** Expected values are short, so cutting far beyond their length never hides the first difference. */
function shown({ message, file, line, input, expected, actual }: Finding): Partial<CheckReport> {
  const safe = (text: string | undefined, extra = 0): string | undefined =>
    text === undefined ? undefined : printable(shorten(text, MAX_SHOWN_CHARACTERS + extra));
  const length = Math.min(expected?.length ?? 0, 10 * MAX_SHOWN_CHARACTERS);
  return {
    message: safe(message),
    file: safe(file),
    line,
    input: safe(input),
    expected: safe(expected, length),
    actual: safe(actual, length),
  };
}

async function findingOf(verify: () => Promise<void> | void, lease: Lease, retries = 1): Promise<Finding | undefined> {
  try {
    await verify();
    return undefined;
  } catch (error) {
    if (error instanceof Mistake) return error.finding;
    if (!(error instanceof RunnerLost)) throw error;
    await lease.close();
    if (retries > 0) return findingOf(verify, lease, retries - 1);
    if (!error.duringLearnerCode) throw error;
    return {
      message: "Running this code brought the sandbox down twice. Look for something that uses memory without end.",
      transient: true,
    };
  }
}

export async function gradeStep(subject: Subject, step: Step, lease: Lease): Promise<Verdict> {
  const { exercise, workspace, plain = false } = subject;
  const work = workOn(subject, step);
  // The same work meets the same inputs, and code written around those inputs meets new ones.
  const seed = createHash("sha256")
    .update(JSON.stringify([exercise.name, step.number, work]))
    .digest("hex");
  const begun = work.length > 0 || subject.unbegunToo;
  const notes = new Set<string>();
  const context: CheckContext = {
    root: exercise.root,
    content: exercise.content,
    workspace,
    seed,
    plain,
    saved: (path) => lookUp(workspace, exercise.root, path),
    fresh: () => lease.fresh(),
    note: (text) => notes.add(text),
  };
  const checks: CheckReport[] = [];
  let finding: Finding | undefined;
  for (const check of fillPlaceholders(step.checks, seed)) {
    for (const { title, verify } of assertionsOf(check)) {
      const named = { id: check.id ?? check.kind, title };
      if (finding || !begun) {
        checks.push({ ...named, status: "todo" });
        continue;
      }
      finding = await findingOf(() => verify(context), lease);
      checks.push(finding ? { ...named, status: "fail", ...shown(finding) } : { ...named, status: "pass" });
    }
  }
  const status = finding ? "fail" : begun ? "pass" : "todo";
  return {
    status,
    notes: [...notes],
    checks,
    breaks: finding?.breaks,
    suspects: finding?.suspects,
    transient: finding?.transient,
  };
}
