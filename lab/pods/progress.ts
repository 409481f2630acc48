import type { Exercise } from "../../grader/exercise/exercise.js";
import type { Report, StepReport } from "../../grader/report/report.js";
import { readStored, writeStored } from "./stored.js";

/** Each step's latest result. */
export interface PodProgress {
  steps: StepReport[];
  gradedAt?: string;
  /** When the current step became the current one. */
  since: string;
}

export interface ProgressStore {
  read(): PodProgress | undefined;
  write(progress: PodProgress): void;
}

export function fileProgress(file: string): ProgressStore {
  return { read: () => readStored(file), write: (progress) => writeStored(file, progress, { fsync: false }) };
}

export function currentStep(steps: StepReport[]): StepReport | undefined {
  return steps.find(({ status }) => status !== "pass");
}

export function startingProgress(exercise: Exercise, givenThrough: number): PodProgress {
  const steps = exercise.steps.map(({ id, number, title }): StepReport => {
    const given = number <= givenThrough;
    return { id, number, title, status: given ? "pass" : "todo", given, notes: [], checks: [] };
  });
  return { steps, since: new Date().toISOString() };
}

/** Has a row for each step of the exercise as it is today. */
export function readProgress(store: ProgressStore, exercise: Exercise): PodProgress {
  const [stored, blank] = [store.read(), startingProgress(exercise, 0)];
  return {
    ...blank,
    ...stored,
    steps: blank.steps.map((step, index) => ({ ...step, ...stored?.steps[index], title: step.title })),
  };
}

export function recordReport(store: ProgressStore, exercise: Exercise, report: Report): void {
  const before = readProgress(store, exercise);
  const steps = before.steps.map((step) => report.steps.find(({ number }) => number === step.number) ?? step);
  const now = new Date().toISOString();
  const movedOn = currentStep(steps)?.number !== currentStep(before.steps)?.number;
  store.write({ steps, gradedAt: now, since: movedOn ? now : before.since });
}
