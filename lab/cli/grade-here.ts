import { InputError } from "../../common/errors.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import { findExercise } from "../exercises/find.js";
import { gradePath } from "../grading/hand-ins.js";
import { DEFAULT_EXERCISE } from "../installation.js";
import { logForPod } from "../people/audit.js";
import { grade, gradeAndPrint, stepNumbers } from "../terminal/grade.js";
import { appOf } from "./app.js";
import type { Cli } from "./cli.js";
import { hostInvocation, terminalInLanguage } from "./invocation.js";
import type { SharedOptions } from "./options.js";

export interface GradeOptions<Format extends string = ReportFormat> extends SharedOptions {
  format: Format;
  watch?: boolean;
  from?: string;
  each?: boolean;
  draw?: string;
  showHidden?: boolean;
}

async function gradeFrom(cli: Cli, path: string, typed: string[], options: GradeOptions): Promise<number> {
  const exercise = findExercise(options.exercise ?? DEFAULT_EXERCISE);
  const { cache, plain, draw, showHidden } = options;
  const steps = stepNumbers(exercise, typed);
  const terminal = terminalInLanguage(cli, exercise);
  return gradeAndPrint(terminal, exercise, steps, options.format, (live) =>
    gradePath(appOf(cli), path, exercise, cli.chooseEngine(), {
      ...live,
      cache,
      plain,
      steps,
      unbegunToo: steps !== undefined,
      draw,
      showHidden,
      signal: cli.host.interruption(),
    }),
  );
}

export async function gradeHere(cli: Cli, typed: string[], options: GradeOptions): Promise<number> {
  if (options.from !== undefined) return gradeFrom(cli, options.from, typed, options);
  const invocation = await hostInvocation(cli, ...typed);
  const exercise = invocation.attempt.exercise();
  if (options.exercise !== undefined && findExercise(options.exercise).folder !== exercise.folder) {
    throw new InputError(
      `The pod holds ${exercise.name}, not ${options.exercise}.`,
      "Leave --exercise out, or add --from PATH.",
    );
  }
  return logForPod(invocation.attempt, { action: "grade" }, () => grade({ ...invocation, watch: options.watch }));
}
