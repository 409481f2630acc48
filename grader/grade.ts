import type { Step } from "./exercise/schema.js";
import type { Report, StepReport } from "./report/report.js";
import { Lease } from "./sandbox/lease.js";
import type { OpenSandbox } from "./sandbox/sandbox.js";
import { gradeStep, type Subject, type Verdict } from "./step.js";

/** Verdicts for one workspace, exercise, image and grader, by step number. */
export interface VerdictCache {
  get(step: number): Verdict | undefined;
  set(step: number, verdict: Verdict): void;
}

export interface GradeOptions extends Subject {
  /** Default: all. */
  steps?: Step[];
  /** The ids of the steps that were solved for the learner. */
  given?: string[];
  openSandbox: OpenSandbox;
  sandboxes: number;
  cache?: VerdictCache;
  signal?: AbortSignal;
}

async function verdictsFor(options: GradeOptions, steps: Step[]): Promise<Map<number, Verdict>> {
  const { cache, signal, exercise } = options;
  const verdicts = new Map<number, Verdict>();
  const waiting = [...steps];
  const open: OpenSandbox = () => {
    signal?.throwIfAborted();
    return options.openSandbox();
  };
  const work = async (): Promise<void> => {
    const lease = new Lease(open, options.workspace, exercise.root);
    const cancel = (): void => void lease.close().catch(() => {});
    signal?.addEventListener("abort", cancel);
    try {
      // Later steps tend to be the longest, so they start first.
      for (let step = waiting.pop(); step; step = waiting.pop()) {
        const cached = cache?.get(step.number);
        const verdict = cached ?? (await gradeStep(options, step, lease));
        signal?.throwIfAborted();
        if (!cached && !verdict.transient && verdict.status !== "todo") cache?.set(step.number, verdict);
        verdicts.set(step.number, verdict);
      }
    } finally {
      waiting.length = 0;
      signal?.removeEventListener("abort", cancel);
      await lease.close();
    }
  };
  for (const outcome of await Promise.allSettled(Array.from({ length: options.sandboxes }, work))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
  return verdicts;
}

export async function grade(options: GradeOptions): Promise<Report> {
  const { exercise, given = [] } = options;
  const asked = exercise.steps.filter((step) => options.steps?.includes(step) ?? true);
  const verdicts = await verdictsFor(options, asked);
  const reportedAt = new Map<string, number>();
  const steps = asked.map(({ id, number, title }): StepReport => {
    const { status, notes, checks, breaks = [], suspects = [] } = verdicts.get(number) as Verdict;
    const blockedBy = suspects.map((cause) => reportedAt.get(cause)).find(Boolean);
    for (const cause of breaks) if (!reportedAt.has(cause)) reportedAt.set(cause, blockedBy ?? number);
    return { id, number, title, status, given: given.includes(id), blockedBy, notes, checks };
  });
  const passed = steps.filter(({ status }) => status === "pass").length;
  return { format: 1, exercise: exercise.name, passed, total: steps.length, steps };
}
