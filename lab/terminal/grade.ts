import { type Exercise, stepNumbered } from "../../grader/exercise/exercise.js";
import { formatReport, type ReportFormat } from "../../grader/report/formats.js";
import type { Report } from "../../grader/report/report.js";
import { gradeLearner } from "../app/grade.js";
import type { Invocation } from "./invocation.js";
import { type LiveSteps, withLiveSteps } from "./live-steps.js";
import type { Terminal } from "./terminal.js";

export function stepNumbers(exercise: Exercise, typed: string[]): number[] | undefined {
  return typed.length > 0 ? typed.map((each) => stepNumbered(exercise, each).number) : undefined;
}

/** Returns the exit code. */
export async function gradeAndPrint(
  terminal: Terminal,
  exercise: Exercise,
  asked: number[] | undefined,
  format: ReportFormat,
  work: (live: LiveSteps) => Promise<Report>,
): Promise<number> {
  const steps = exercise.steps.filter(({ number }) => asked?.includes(number) ?? true);
  const report = await withLiveSteps(terminal, steps, work);
  terminal.out(await formatReport(report, format, terminal.screen, exercise.steps.length));
  return report.passed === report.total ? 0 : 1;
}

export async function grade(invocation: Invocation): Promise<number> {
  const { learner, terminal, signal, cache, plain } = invocation;
  const { exercise } = learner;
  const steps = stepNumbers(exercise, invocation.steps);
  if (invocation.watch) return (await import("./watch.js")).watch(invocation, steps);
  return gradeAndPrint(terminal, exercise, steps, invocation.format, (live) =>
    gradeLearner(learner, { ...live, cause: "grade", steps, signal, cache, plain }),
  );
}
