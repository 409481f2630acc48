import { InputError } from "../../common/errors.js";
import type { ReportFormat } from "../../grader/report/formats.js";
import { findExercise } from "../exercises/find.js";
import { gradePath } from "../grading/hand-ins.js";
import { DEFAULT_EXERCISE } from "../installation.js";
import { logForPod } from "../people/audit.js";
import { grade, gradeAndPrint, stepNumbers } from "../terminal/grade.js";
import { inLanguageOf, preferenceFor } from "../terminal/speaking.js";
import { appOf } from "./app.js";
import type { Host } from "./host.js";
import { hostInvocation } from "./invocation.js";
import { chooseEngine, type EngineOptions, type PodOptions, type ReasonOptions } from "./options.js";
import { hostLocale } from "./terminal.js";

export interface GradeOptions<Format = ReportFormat> extends PodOptions, EngineOptions, ReasonOptions {
  format: Format;
  cache: boolean;
  plain?: boolean;
  watch?: boolean;
  from?: string;
  each?: boolean;
  exercise?: string;
  lang?: string;
  draw?: string;
  showHidden?: boolean;
}

async function gradeFrom(host: Host, path: string, typed: string[], options: GradeOptions): Promise<number> {
  const exercise = findExercise(options.exercise ?? DEFAULT_EXERCISE);
  const { cache, plain, draw, showHidden } = options;
  const steps = stepNumbers(exercise, typed);
  const terminal = inLanguageOf(
    host.terminal,
    exercise,
    preferenceFor(options.format, { asked: options.lang, locale: hostLocale() }),
  );
  return gradeAndPrint(terminal, exercise, steps, options.format, (live) =>
    gradePath(appOf(host), path, exercise, chooseEngine(options), {
      ...live,
      cache,
      plain,
      steps,
      unbegunToo: steps !== undefined,
      draw,
      showHidden,
      signal: host.interruption(),
    }),
  );
}

export async function gradeHere(host: Host, typed: string[], options: GradeOptions): Promise<number> {
  if (options.from !== undefined) return gradeFrom(host, options.from, typed, options);
  const invocation = await hostInvocation(host, typed, options);
  const exercise = invocation.attempt.exercise();
  if (options.exercise !== undefined && findExercise(options.exercise).folder !== exercise.folder) {
    throw new InputError(
      `The pod holds ${exercise.name}, not ${options.exercise}.`,
      "Leave --exercise out, or add --from PATH.",
    );
  }
  return logForPod(invocation.attempt, { action: "grade" }, () => grade(invocation));
}
