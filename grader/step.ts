import { createHash } from "node:crypto";
import { printable, shorten } from "../common/text.js";
import { type FileState, lookUp, resolvePath, type Workspace } from "../common/workspace/workspace.js";
import type { Exercise } from "./exercise/exercise.js";
import type { Step } from "./exercise/schema.js";
import { type Assertion, type CheckContext, type Finding, Mistake } from "./kinds/check.js";
import { fillPlaceholders } from "./kinds/placeholders.js";
import { assertionsOf } from "./kinds/registry.js";
import type { CheckReport, Status } from "./report/report.js";
import { joinReads, type Lease, type Reads } from "./sandbox/lease.js";
import { RunnerLost } from "./sandbox/runner.js";

/** One step's outcome on its own evidence. This is what is cached. */
export interface Verdict extends Pick<Finding, "breaks" | "suspects" | "transient"> {
  status: Status;
  notes: string[];
  checks: CheckReport[];
  reads: Reads;
}

export interface Subject {
  exercise: Exercise;
  workspace: Workspace;
  /** Run the checks of steps that are not begun, too. */
  unbegunToo?: boolean;
}

/** Of one assertion. `error` is the grader's own failure. */
interface Outcome {
  finding?: Finding;
  error?: unknown;
  notes: string[];
  reads: Reads[];
}

const MAX_SHOWN_CHARACTERS = 2000;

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

/**
 * The grading of one step. Its assertions start in order, and may overlap, since each begins from the snapshot.
 * The verdict is always that of running them one after another, up to the first that fails.
 */
export class StepRun {
  running = 0;
  private readonly seed: string;
  private readonly begun: boolean;
  private readonly assertions: (Assertion & { id: string })[];
  private readonly workReads: Reads[] = [];
  private readonly outcomes: Outcome[] = [];
  private started = 0;

  constructor(
    private readonly subject: Subject,
    readonly step: Step,
  ) {
    const work = this.ownWork();
    // The same work meets the same inputs, and code written around those inputs meets new ones.
    this.seed = createHash("sha256")
      .update(JSON.stringify([subject.exercise.name, step.number, work]))
      .digest("hex");
    this.begun = work.length > 0 || Boolean(subject.unbegunToo);
    this.assertions = fillPlaceholders(step.checks, this.seed).flatMap((check) =>
      assertionsOf(check).map((assertion) => ({ ...assertion, id: check.id ?? check.kind })),
    );
  }

  /** Whether an assertion is left whose outcome could matter. */
  get hasNext(): boolean {
    const isCutShort = this.outcomes.some(({ finding, error }) => finding ?? error);
    return this.begun && !isCutShort && this.started < this.assertions.length;
  }

  async runNext(lease: Lease): Promise<void> {
    const index = this.started++;
    const { verify } = this.assertions[index] as Assertion;
    const outcome: Outcome = { notes: [], reads: [] };
    this.running++;
    try {
      outcome.finding = await findingOf(() => verify(this.contextFor(lease, outcome)), lease);
      outcome.reads.push(await lease.settle().catch(() => lease.close().then(() => lease.settle())));
    } catch (error) {
      outcome.error = error;
      await lease.close();
    }
    this.running--;
    this.outcomes[index] = outcome;
  }

  /** Undefined while it is not yet known. Throws the grader's own failure, if the step depends on that assertion. */
  verdict(): Verdict | undefined {
    const counted: Outcome[] = [];
    while (this.begun && counted.length < this.assertions.length && !counted.at(-1)?.finding) {
      const outcome = this.outcomes[counted.length];
      if (!outcome) return undefined;
      if (outcome.error) throw outcome.error;
      counted.push(outcome);
    }
    const finding = counted.at(-1)?.finding;
    return {
      status: finding ? "fail" : this.begun ? "pass" : "todo",
      notes: [...new Set(counted.flatMap(({ notes }) => notes))],
      checks: this.assertions.map(({ id, title }, index) => {
        const outcome = counted[index];
        if (outcome?.finding) return { id, title, status: "fail", ...shown(outcome.finding) };
        return { id, title, status: outcome ? "pass" : "todo" };
      }),
      breaks: finding?.breaks,
      suspects: finding?.suspects,
      transient: finding?.transient,
      reads: joinReads([...this.workReads, ...counted.flatMap(({ reads }) => reads)]),
    };
  }

  private saved(path: string, reads: Reads[]): FileState {
    const { workspace, exercise } = this.subject;
    const resolved = resolvePath(workspace, exercise.root, path);
    if (typeof resolved === "string") reads.push([resolved]);
    return lookUp(workspace, exercise.root, path);
  }

  /** The learner's own part of each of the step's files. */
  private ownWork(): string[] {
    const { scaffold, root } = this.subject.exercise;
    return this.step.work.flatMap((work) => {
      const path = typeof work === "string" ? work : work.path;
      const state = this.saved(path, this.workReads);
      const now = JSON.stringify(state);
      if (state.type === "missing" || now === JSON.stringify(lookUp(scaffold, root, path))) return [];
      return typeof work === "string" || now.includes(work.mentions) ? [now] : [];
    });
  }

  private contextFor(lease: Lease, { notes, reads }: Outcome): CheckContext {
    const { exercise, workspace } = this.subject;
    return {
      root: exercise.root,
      content: exercise.content,
      seed: this.seed,
      get workspace() {
        reads.push("all");
        return workspace;
      },
      saved: (path) => this.saved(path, reads),
      fresh: () => lease.fresh(),
      note: (text) => notes.push(text),
    };
  }
}
