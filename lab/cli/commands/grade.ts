import { InputError } from "../../../grader/errors.js";
import { type Exercise, stepNumbered } from "../../../grader/exercise/exercise.js";
import { formatReport, type ReportFormat } from "../../../grader/report/formats.js";
import type { Report } from "../../../grader/report/report.js";
import { readSubmission } from "../../../grader/workspace/disk.js";
import { connect, type EngineChoice } from "../../engines/connect.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { findExercise } from "../../pods/exercises.js";
import { gradePod, gradeWorkspace } from "../../pods/grading.js";
import { openPod } from "../open-pod.js";
import type { PodOptions } from "../options.js";
import { hostTerminal, interruption, type Terminal } from "../terminal.js";

interface Options extends PodOptions {
  format: ReportFormat;
  cache: boolean;
  plain?: boolean;
  from?: string;
  exercise?: string;
  engine?: EngineChoice["name"];
}

export function stepNumbers(exercise: Exercise, given: string[]): number[] | undefined {
  return given.length > 0 ? given.map((each) => stepNumbered(exercise, each).number) : undefined;
}

/** Returns the exit code. */
export async function printReport(
  terminal: Terminal,
  report: Report,
  format: ReportFormat,
  exercise: Exercise,
): Promise<number> {
  terminal.out(await formatReport(report, format, terminal.screen, exercise.steps.length));
  return report.passed === report.total ? 0 : 1;
}

export async function run(given: string[], options: Options): Promise<number> {
  const request = {
    cache: options.cache,
    plain: options.plain,
    progress: hostTerminal.progress,
    signal: interruption(),
  };
  if (options.from !== undefined) {
    const exercise = findExercise(options.exercise ?? DEFAULT_EXERCISE);
    const steps = stepNumbers(exercise, given);
    const workspace = await readSubmission(options.from, exercise.root);
    const report = await gradeWorkspace(await connect({ name: options.engine ?? "docker" }), exercise, workspace, {
      ...request,
      steps,
    });
    return printReport(hostTerminal, report, options.format, exercise);
  }
  const pod = await openPod(options.pod);
  if (options.exercise !== undefined && findExercise(options.exercise).folder !== pod.exercise.folder) {
    throw new InputError(
      `The pod holds ${pod.exercise.name}, not ${options.exercise}.`,
      "Leave --exercise out, or add --from PATH.",
    );
  }
  const report = await gradePod(pod, { ...request, steps: stepNumbers(pod.exercise, given) });
  return printReport(hostTerminal, report, options.format, pod.exercise);
}
