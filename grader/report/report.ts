export type Status = "pass" | "fail" | "todo";

export interface CheckReport {
  /** The check of the exercise that this line belongs to. */
  id: string;
  title: string;
  /** `todo`: not reached, because the step is not begun or an earlier check failed. */
  status: Status;
  message?: string;
  file?: string;
  line?: number;
  input?: string;
  expected?: string;
  actual?: string;
}

export interface StepReport {
  /** Stays the same when the step is moved. */
  id: string;
  number: number;
  title: string;
  status: Status;
  /** Solved for the learner by a catch-up; it earns no points. */
  given: boolean;
  /** The step at which the cause of this one's failure is reported. */
  blockedBy?: number;
  notes: string[];
  checks: CheckReport[];
}

export interface Report {
  format: 1;
  exercise: string;
  passed: number;
  total: number;
  steps: StepReport[];
}

export function failureOf(step: StepReport): CheckReport | undefined {
  return step.checks.find(({ status }) => status === "fail");
}

export function pointsFor(step: Pick<StepReport, "status" | "given">): number {
  return step.status === "pass" && !step.given ? 1 : 0;
}
