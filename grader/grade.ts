import type { VerdictCache } from "./cache.js";
import type { Step } from "./exercise/schema.js";
import type { Report, StepReport } from "./report/report.js";
import { type Sandboxes, spread } from "./spread.js";
import { StepRun, type Subject, type Verdict } from "./step.js";

export interface GradeOptions extends Subject, Sandboxes {
  /** Default: all. */
  steps?: Step[];
  /** The ids of the steps that were solved for the learner. */
  given?: string[];
  cache?: VerdictCache;
  /** Hears of each step as soon as its verdict is known. Only the report says which steps wait for others. */
  onStep?(step: StepReport): void;
}

export async function grade(options: GradeOptions): Promise<Report> {
  const { exercise, cache, given = [] } = options;
  const asked = exercise.steps.filter((step) => options.steps?.includes(step) ?? true);
  const verdicts = new Map<Step, Verdict>();
  const reportOf = (step: Step, blockedBy?: number): StepReport => {
    const { id, number, title } = step;
    const { status, notes, checks } = verdicts.get(step) as Verdict;
    return { id, number, title, status, given: given.includes(id), blockedBy, notes, checks };
  };
  const arrive = (step: Step, verdict: Verdict): void => {
    verdicts.set(step, verdict);
    options.onStep?.(reportOf(step));
  };

  const runs = asked.flatMap((step) => {
    const cached = cache?.get(step.number);
    if (cached) arrive(step, cached);
    return cached ? [] : [new StepRun(options, step)];
  });
  await spread(runs, options, (step, verdict) => {
    if (!verdict.transient && verdict.status !== "todo") cache?.set(step.number, verdict);
    arrive(step, verdict);
  });

  const reportedAt = new Map<string, number>();
  const steps = asked.map((step) => {
    const { breaks = [], suspects = [] } = verdicts.get(step) as Verdict;
    const blockedBy = suspects.map((cause) => reportedAt.get(cause)).find(Boolean);
    for (const cause of breaks) if (!reportedAt.has(cause)) reportedAt.set(cause, blockedBy ?? step.number);
    return reportOf(step, blockedBy);
  });
  const passed = steps.filter(({ status }) => status === "pass").length;
  return { format: 1, exercise: exercise.name, passed, total: steps.length, steps };
}
