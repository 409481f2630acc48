import { InputError } from "../../../common/errors.js";
import { readSubmission } from "../../../common/workspace/disk.js";
import { type Exercise, stepNumbered } from "../../../grader/exercise/exercise.js";
import { formatReport, type ReportFormat } from "../../../grader/report/formats.js";
import type { Report } from "../../../grader/report/report.js";
import { gradeWorkspace } from "../../app/grade.js";
import { connect } from "../../engines/connect.js";
import { DEFAULT_EXERCISE } from "../../installation.js";
import { findExercise } from "../../pods/exercises.js";
import { type Desk, gradeAt, hostDesk } from "../desk.js";
import { chooseEngine, type EngineOptions, type PodOptions } from "../options.js";
import { hostTerminal, interruption, type Terminal } from "../terminal.js";

interface Options extends PodOptions, EngineOptions {
  format: ReportFormat;
  cache: boolean;
  plain?: boolean;
  watch?: boolean;
  from?: string;
  exercise?: string;
}

function stepNumbers(exercise: Exercise, given: string[]): number[] | undefined {
  return given.length > 0 ? given.map((each) => stepNumbered(exercise, each).number) : undefined;
}

/** Returns the exit code. */
async function printReport(
  terminal: Terminal,
  report: Report,
  format: ReportFormat,
  exercise: Exercise,
): Promise<number> {
  terminal.out(await formatReport(report, format, terminal.screen, exercise.steps.length));
  return report.passed === report.total ? 0 : 1;
}

export async function perform(desk: Desk): Promise<number> {
  const { exercise } = desk.pod;
  const steps = stepNumbers(exercise, desk.steps);
  if (desk.watch) return (await import("../../terminal/watch.js")).watch(desk, steps);
  return printReport(desk.terminal, await gradeAt(desk, steps), desk.format, exercise);
}

async function gradeFrom(path: string, given: string[], options: Options): Promise<number> {
  const exercise = findExercise(options.exercise ?? DEFAULT_EXERCISE);
  const request = {
    cache: options.cache,
    plain: options.plain,
    steps: stepNumbers(exercise, given),
    progress: hostTerminal.progress,
  };
  const workspace = await readSubmission(path, exercise.root);
  const engine = await connect(chooseEngine(options));
  const report = await gradeWorkspace(engine, exercise, workspace, { ...request, signal: interruption() });
  return printReport(hostTerminal, report, options.format, exercise);
}

export async function run(given: string[], options: Options): Promise<number> {
  if (options.from !== undefined) return gradeFrom(options.from, given, options);
  const desk = await hostDesk(given, options);
  const { exercise } = desk.pod;
  if (options.exercise !== undefined && findExercise(options.exercise).folder !== exercise.folder) {
    throw new InputError(
      `The pod holds ${exercise.name}, not ${options.exercise}.`,
      "Leave --exercise out, or add --from PATH.",
    );
  }
  return perform(desk);
}
