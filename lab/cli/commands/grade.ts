import { DEBUGGING } from "../../../common/debug.js";
import { InputError } from "../../../common/errors.js";
import type { ReportFormat } from "../../../grader/report/formats.js";
import { gradeByProxy } from "../../server/proxy/client.js";
import type { Cli } from "../cli.js";
import type { GradeOptions } from "../grade-here.js";
import { hostLocale } from "../terminal.js";

type Options = GradeOptions<ReportFormat | "csv">;

async function runEach(cli: Cli, steps: string[], options: Options): Promise<number> {
  const { from, format } = options;
  if (from === undefined) {
    throw new InputError("--each needs a folder of hand-ins.", "Add --from FOLDER. For pods, use `lab class grade`.");
  }
  if (format === "junit" || format === "gradescope") {
    throw new InputError(`A ${format} report is of one hand-in.`, "With --each, use --format text, json or csv.");
  }
  return (await import("../grade-each.js")).gradeEach(cli, from, steps, options);
}

export async function run(cli: Cli, steps: string[], options: Options): Promise<number> {
  if (options.from === undefined && (options.showHidden || options.draw !== undefined)) {
    throw new InputError(
      `${options.showHidden ? "--show-hidden" : "--draw"} is for handed-in work, since a pod's grade is its learner's to see.`,
      "Save the work with `lab export`, and add --from FILE --exercise EXERCISE.",
    );
  }
  if (options.each) return runEach(cli, steps, options);
  const { pod, format, cache, from, exercise, plain, watch, reason, lang } = options;
  if (format === "csv") {
    throw new InputError(
      "--format csv is for a table of hand-ins.",
      "Add --from FOLDER --each, or choose another format.",
    );
  }
  // A watch outlives any agent, and debugging is to show this process's own calls.
  const isOrdinary = from === undefined && exercise === undefined && !plain && !watch && !DEBUGGING;
  const order = { pod, steps, format, cache, reason, language: { asked: lang, locale: hostLocale() } };
  const exitCode = isOrdinary ? await gradeByProxy(order, cli.terminal, cli.host.interruption()) : undefined;
  return exitCode ?? (await import("../grade-here.js")).gradeHere(cli, steps, { ...options, format });
}
