import { posix } from "node:path";
import type { z } from "zod";
import { sentences, type Text, t } from "../../../common/language/message.js";
import { oneLine, shorten } from "../../../common/text.js";
import { MAX_READ_BYTES } from "../../../common/workspace/workspace.js";
import { explainLimit } from "../../sandbox/limits.js";
import type { Remote, Run } from "../../sandbox/remote.js";
import { endOf, outputOf, programFields, questionOf, requireWorkFinished, runProgram } from "../authors-program.js";
import { blameOf, placeIn, requireFiles } from "../blame.js";
import { BrokenCheck, type CheckContext, checkOf, type Finding, Mistake } from "../check.js";
import { type Comparison, compare, type TestResult } from "./results.js";

export const schema = checkOf(
  "suite",
  "The author's tests, which write JUnit XML or TAP to $REPORT. Each that the solution passes must pass.",
  programFields,
);
type SuiteCheck = z.infer<typeof schema>;

/** From these pytest takes hooks and options, wherever it finds them. */
const SETTINGS = /^(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml)$/;
const MAX_NAME_LENGTH = 200;

const named = (name: string): string => `"${shorten(oneLine(name), MAX_NAME_LENGTH)}"`;

const REPORT_PATH = "/run/lab-report";

/** JUnit XML or TAP. The parsers load late, since most exercises have no suite. */
export async function resultsOf(report: string): Promise<TestResult[]> {
  const text = report.trim();
  return text.startsWith("<") ? (await import("./junit.js")).readJunit(text) : (await import("./tap.js")).readTap(text);
}

/** $REPORT is a file, or a folder of them. `problem` completes "The tests". */
async function readReport(runner: Remote): Promise<{ results: TestResult[]; problem?: Text }> {
  const top = (await runner.read([REPORT_PATH])).get(REPORT_PATH);
  const inside = top?.type === "directory" ? top.names.filter((name) => /\.(xml|tap)$/.test(name)) : undefined;
  const results: TestResult[][] = [];
  let room = MAX_READ_BYTES;
  for (const path of inside?.map((name) => `${REPORT_PATH}/${name}`) ?? [REPORT_PATH]) {
    const file = inside ? (await runner.read([path])).get(path) : top;
    if (file?.type === "missing") continue;
    room -= file?.type === "file" ? file.text.length : Number.POSITIVE_INFINITY;
    if (file?.type !== "file" || room < 0)
      return {
        results: [],
        problem: t("wrote a report that is over {megabytes} MB, or is no file", { megabytes: MAX_READ_BYTES >> 20 }),
      };
    const read = await resultsOf(file.text).catch(() => undefined);
    if (!read) return { results: [], problem: t("wrote a report that is cut short or damaged") };
    results.push(read);
  }
  return {
    results: results.flat(),
    problem: results.flat().length === 0 ? t("ended without reporting any result") : undefined,
  };
}

/** Unless they are what the check is about, the test runner's settings are as the scaffold has them. */
async function resetSettings(context: CheckContext, runner: Remote, { tests, uses }: SuiteCheck): Promise<void> {
  const isReset = (path: string): boolean => SETTINGS.test(posix.basename(path)) && ![...tests, ...uses].includes(path);
  await runner.remove(context.paths().filter(isReset));
  await runner.write(new Map([...context.scaffold].filter(([path]) => isReset(path))));
}

async function runSuite(context: CheckContext, runner: Remote, check: SuiteCheck) {
  await resetSettings(context, runner, check);
  const run = await runProgram(context, runner, check, { REPORT: REPORT_PATH });
  return { run, ...(run.stopped ? { results: [] } : await readReport(runner)) };
}

async function solutionResults(context: CheckContext, check: SuiteCheck): Promise<Omit<TestResult, "output">[]> {
  const { results, flaw } = await context.ofSolution(questionOf(context, check), async (solved) => {
    const { run, results, problem } = await runSuite(context, solved, check);
    if (compare(results, []).total === 0) {
      const cause = run.stopped
        ? t("were stopped: one {limit}", { limit: explainLimit(run.stopped, run.limits) })
        : (problem ?? t("all fail"));
      throw new BrokenCheck(
        t("With the exercise's own solution, the tests of `{command}` {problem}. They printed: {output}", {
          command: oneLine(check.run),
          problem: cause,
          output: endOf(run),
        }),
        t(
          'Tell the exercise\'s author. The solution must pass the tests, and they must write JUnit XML or TAP to "$REPORT".',
        ),
      );
    }
    const failed = results.find(({ status }) => status === "failed");
    return {
      results: results.map(({ output: _, ...result }) => result),
      flaw:
        failed && `the solution fails the test ${named(failed.name)}, so no learner need pass it:\n${failed.output}`,
    };
  });
  if (flaw) context.flaw(flaw);
  return results;
}

function causeOf({ first, stray }: Comparison, run: Run, problem?: Text): Pick<Finding, "message" | "output"> {
  const { name = "", result } = first ?? {};
  const test = named(name);
  if (result?.status === "failed") return { message: t("The test {test} fails.", { test }), output: result.output };
  if (result)
    return { message: t("The test {test} was skipped, which earns nothing.", { test }), output: result.output };
  if (stray) return { message: t("An error kept the tests from running."), output: stray.output };
  const message = sentences(
    problem ? t("The tests {problem}.", { problem }) : t("The test {test} never ran.", { test }),
    t("Look for an exit, or an error while your code loads."),
  );
  return { message, output: outputOf(run) };
}

/** `others` fail beside the one that is named. */
function tallyOf({ passed, total }: Comparison, others = 0): Text {
  return t(
    "{passed} of {total, plural, one {1 test passes} other {{total} tests {passed, plural, one {passes} other {pass}}}}{others, plural, =0 {} one {, and 1 more does not} other {, and {others} more do not}}.",
    { passed, total, others },
  );
}

export const title = (check: SuiteCheck): Text =>
  check.tests[0] ? t("{file} passes its tests", { file: check.tests[0] }) : t("Your work passes its tests");

export async function verify(context: CheckContext, check: SuiteCheck): Promise<void> {
  requireFiles(context, check);
  const solution = await solutionResults(context, check);
  const { run, results, problem } = await runSuite(context, await context.fresh(), check);
  requireWorkFinished(run, check);
  const comparison = compare(solution, results);
  const { passed, total, first } = comparison;
  if (!first) return;
  const cause = causeOf(comparison, run, problem);
  const others = first.result ? total - passed - 1 : 0;
  throw new Mistake({
    ...blameOf(check),
    ...placeIn(context, check, cause.output ?? ""),
    output: cause.output,
    message: sentences(cause.message, tallyOf(comparison, others)),
    harmless: tallyOf(comparison),
    share: passed / total,
  });
}
