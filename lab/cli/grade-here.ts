import { InputError } from "../../common/errors.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import { gradePath } from "../app/grade.js";
import { DEFAULT_EXERCISE } from "../installation.js";
import { findExercise } from "../pods/exercises.js";
import { grade, gradeAndPrint, stepNumbers } from "../terminal/grade.js";
import { app } from "./app.js";
import { hostInvocation } from "./invocation.js";
import { chooseEngine, type EngineOptions, type PodOptions } from "./options.js";
import { hostTerminal, interruption } from "./terminal.js";

export interface GradeOptions extends PodOptions, EngineOptions {
  format: ReportFormat;
  cache: boolean;
  plain?: boolean;
  watch?: boolean;
  from?: string;
  exercise?: string;
}

async function gradeFrom(path: string, typed: string[], options: GradeOptions): Promise<number> {
  const exercise = findExercise(options.exercise ?? DEFAULT_EXERCISE);
  const { cache, plain } = options;
  const steps = stepNumbers(exercise, typed);
  return gradeAndPrint(hostTerminal, exercise, steps, options.format, (live) =>
    gradePath(app, path, exercise, chooseEngine(options), { ...live, cache, plain, steps, signal: interruption() }),
  );
}

export async function gradeHere(typed: string[], options: GradeOptions): Promise<number> {
  if (options.from !== undefined) return gradeFrom(options.from, typed, options);
  const invocation = await hostInvocation(typed, options);
  const { exercise } = invocation.learner;
  if (options.exercise !== undefined && findExercise(options.exercise).folder !== exercise.folder) {
    throw new InputError(
      `The pod holds ${exercise.name}, not ${options.exercise}.`,
      "Leave --exercise out, or add --from PATH.",
    );
  }
  return grade(invocation);
}
